//! The two solutions against their references, and against an empty program.

use std::hint::black_box;
use std::path::Path;

use judge::support::random::Random;

use crate::measure::{Bench, Goal, peak_memory, quiet, ratio, repository, seconds, timed};

#[allow(dead_code)]
#[path = "../../../../problems/forklift/src/main.rs"]
mod forklift;
#[allow(dead_code)]
#[path = "../../../../problems/forklift/examples/forklift-reference.rs"]
mod forklift_reference;
#[allow(dead_code)]
#[path = "../../../../problems/lights/src/main.rs"]
mod lights;
#[allow(dead_code)]
#[path = "../../../../problems/lights/examples/lights-reference.rs"]
mod lights_reference;

type Yard = (Vec<String>, Vec<String>);

/// Random letters, and random requests of which about `cranes` in 100 are cranes.
fn yard(random: &mut Random, side: usize, requests: usize, letters: usize, cranes: usize) -> Yard {
    let letter = |random: &mut Random| char::from(b'A' + random.below(letters) as u8);
    let storage = (0..side)
        .map(|_| (0..side).map(|_| letter(random)).collect())
        .collect();
    let request = |_| {
        letter(random)
            .to_string()
            .repeat(1 + usize::from(random.below(100) < cranes))
    };
    (storage, (0..requests).map(request).collect())
}

fn as_input((storage, requests): &Yard) -> String {
    format!("{storage:?}\n{requests:?}\n")
}

fn against_flood(yards: &[Yard]) -> f64 {
    let time = |solution: fn(Vec<String>, Vec<String>) -> i32| {
        let yards = yards.to_vec();
        seconds(|| {
            yards
                .into_iter()
                .for_each(|yard| _ = black_box(solution(yard.0, yard.1)))
        })
    };
    ratio(
        21,
        || time(forklift_reference::solution),
        || time(forklift::solution),
    )
}

pub fn run(bench: &mut Bench) {
    let random = &mut Random(1);
    let boards: Vec<lights::Board> = (0..2000)
        .map(|_| std::array::from_fn(|_| random.below(1024) as u16))
        .collect();
    let search = || {
        seconds(|| {
            boards
                .iter()
                .for_each(|b| _ = black_box(lights_reference::fewest_presses(black_box(b))))
        })
    };
    let table = || {
        seconds(|| {
            boards
                .iter()
                .for_each(|b| _ = black_box(lights::fewest_presses(black_box(b))))
        })
    };
    bench.row(
        "lights function: speed-up over 1,024 chases",
        ratio(21, search, table),
        "×",
        Goal::AtLeast(100.0),
    );

    // Many different yards, so that the branch predictor cannot learn one.
    let mixed: Vec<Yard> = (0..200)
        .map(|i| yard(random, 50, 100, [3, 5, 10, 26][i % 4], 5 * (i % 5)))
        .collect();
    bench.row(
        "forklift function, 50×50: speed-up over a flood per request",
        against_flood(&mixed),
        "×",
        Goal::AtLeast(15.0),
    );
    let hard: Vec<Yard> = (0..200).map(|_| yard(random, 50, 100, 26, 50)).collect();
    bench.row(
        "  the same with 26 letters and half the requests cranes",
        against_flood(&hard),
        "×",
        Goal::None,
    );

    let empty = bench.compile(&bench.write("empty.rs", "fn main() {}"), "empty");
    let lights = bench.compile(&repository("problems/lights/src/main.rs"), "lights");
    let forklift = bench.compile(&repository("problems/forklift/src/main.rs"), "forklift");
    let process = |program: &Path, input: &Path| timed(&mut quiet(program, Some(input)), 0);
    let full = bench.write("full.in", as_input(&yard(random, 50, 100, 26, 10)));
    for (name, program, input, most) in [
        ("lights", &lights, repository("cases/1.in"), 1.1),
        ("forklift", &forklift, full, 1.2),
    ] {
        let figure = ratio(
            2001,
            || process(program, &input),
            || process(&empty, &input),
        );
        bench.row(
            &format!("{name} process: time against an empty program"),
            figure,
            "×",
            Goal::AtMost(most),
        );
    }

    // Without cranes the flood works its way through the whole yard.
    let huge = bench.write("huge/1.in", as_input(&yard(random, 2000, 100_000, 26, 0)));
    let tenth = bench.write("tenth.in", as_input(&yard(random, 632, 10_000, 26, 0)));
    let figure = ratio(
        11,
        || process(&forklift, &huge),
        || process(&forklift, &tenth),
    );
    bench.row(
        "forklift, 2000×2000 and 100,000 requests: time against a tenth",
        figure,
        "×",
        Goal::AtMost(20.0),
    );
    let memory = peak_memory("huge", &[forklift.to_str().unwrap()]);
    bench.row("  its peak memory", memory, " MB", Goal::AtMost(64.0));
}
