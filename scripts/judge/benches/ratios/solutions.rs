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

pub fn run(bench: &mut Bench) {
    let random = &mut Random(1);
    lights_function(bench, random);
    forklift_function(bench, random);

    let lights = bench.compile(&repository("problems/lights/src/main.rs"), "lights");
    let forklift = bench.compile(&repository("problems/forklift/src/main.rs"), "forklift");
    whole_processes(bench, random, &lights, &forklift);
    huge_yard(bench, random, &forklift);
}

fn lights_function(bench: &mut Bench, random: &mut Random) {
    let mut board = || std::array::from_fn(|_| random.below(1024) as u16);
    let boards: Vec<lights::Board> = (0..2000).map(|_| board()).collect();
    let search = || time_on_boards(&boards, lights_reference::fewest_presses);
    let table = || time_on_boards(&boards, lights::fewest_presses);
    let work = "lights function: speed-up over 1,024 chases";
    bench.row(work, ratio(21, search, table), "×", Goal::AtLeast(100.0));
}

fn time_on_boards<T>(boards: &[lights::Board], solve: impl Fn(&lights::Board) -> T) -> f64 {
    seconds(|| {
        for board in boards {
            black_box(solve(black_box(board)));
        }
    })
}

/// An input of forklift.
#[derive(Clone)]
struct Yard {
    storage: Vec<String>,
    requests: Vec<String>,
}

/// What a random yard is like.
struct YardKind {
    side: usize,
    requests: usize,
    letters: usize,
    percent_of_cranes: usize,
}

/// The largest size that the problem allows.
const FULL_SIZE: YardKind = YardKind {
    side: 50,
    requests: 100,
    letters: 26,
    percent_of_cranes: 10,
};

impl Yard {
    fn draw(kind: &YardKind, random: &mut Random) -> Yard {
        let letter = |random: &mut Random| char::from(b'A' + random.below(kind.letters) as u8);
        let mut storage = Vec::new();
        for _ in 0..kind.side {
            storage.push((0..kind.side).map(|_| letter(random)).collect());
        }
        let mut requests = Vec::new();
        for _ in 0..kind.requests {
            let wanted = letter(random).to_string();
            let is_crane = random.below(100) < kind.percent_of_cranes;
            requests.push(if is_crane { wanted.repeat(2) } else { wanted });
        }
        Yard { storage, requests }
    }

    fn text(&self) -> String {
        format!("{:?}\n{:?}\n", self.storage, self.requests)
    }
}

fn forklift_function(bench: &mut Bench, random: &mut Random) {
    // Many different yards, so that the branch predictor cannot learn one.
    let mut mixed = Vec::new();
    for index in 0..200 {
        let kind = YardKind {
            letters: [3, 5, 10, 26][index % 4],
            percent_of_cranes: 5 * (index % 5),
            ..FULL_SIZE
        };
        mixed.push(Yard::draw(&kind, random));
    }
    let work = "forklift function, 50×50: speed-up over a flood per request";
    bench.row(work, speed_up_on(&mixed), "×", Goal::AtLeast(15.0));

    let kind = YardKind {
        percent_of_cranes: 50,
        ..FULL_SIZE
    };
    let hard: Vec<Yard> = (0..200).map(|_| Yard::draw(&kind, random)).collect();
    let work = "  the same with 26 letters and half the requests cranes";
    bench.row(work, speed_up_on(&hard), "×", Goal::None);
}

fn speed_up_on(yards: &[Yard]) -> f64 {
    let time = |solution: fn(Vec<String>, Vec<String>) -> i32| {
        // A solution consumes its arguments, and copying them is not timed.
        let copies = yards.to_vec();
        seconds(|| {
            for yard in copies {
                black_box(solution(yard.storage, yard.requests));
            }
        })
    };
    let reference = || time(forklift_reference::solution);
    ratio(21, reference, || time(forklift::solution))
}

fn time_process(program: &Path, input: &Path) -> f64 {
    timed(&mut quiet(program, Some(input)), 0)
}

fn whole_processes(bench: &mut Bench, random: &mut Random, lights: &Path, forklift: &Path) {
    let empty = bench.compile(&bench.write("empty.rs", "fn main() {}"), "empty");
    let full_yard = bench.write("full.in", Yard::draw(&FULL_SIZE, random).text());
    for (name, program, input, most) in [
        ("lights", lights, repository("cases/1.in"), 1.1),
        ("forklift", forklift, full_yard, 1.2),
    ] {
        let solving = || time_process(program, &input);
        let idling = || time_process(&empty, &input);
        let work = format!("{name} process: time against an empty program");
        bench.row(&work, ratio(2001, solving, idling), "×", Goal::AtMost(most));
    }
}

fn huge_yard(bench: &mut Bench, random: &mut Random, forklift: &Path) {
    // Without cranes the flood works its way through the whole yard.
    let huge = YardKind {
        side: 2000,
        requests: 100_000,
        letters: 26,
        percent_of_cranes: 0,
    };
    let tenth = YardKind {
        side: 632,
        requests: 10_000,
        ..huge
    };
    let huge = bench.write("huge/1.in", Yard::draw(&huge, random).text());
    let tenth = bench.write("tenth.in", Yard::draw(&tenth, random).text());
    let on_huge = || time_process(forklift, &huge);
    let on_tenth = || time_process(forklift, &tenth);
    let work = "forklift, 2000×2000 and 100,000 requests: time against a tenth";
    bench.row(work, ratio(11, on_huge, on_tenth), "×", Goal::AtMost(20.0));

    let memory = peak_memory("huge", &[forklift.to_str().unwrap()]);
    bench.row("  its peak memory", memory, " MB", Goal::AtMost(64.0));
}
