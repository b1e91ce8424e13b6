//! Generating the largest inputs, and shrinking one.

use std::process::Command;

use judge::language::Style;
use judge::spec::Spec;

use crate::measure::{Bench, Goal, JUDGE, peak_memory, quiet, ratio, timed};

const NUMBERS_IN_C: &str = r#"#include <stdio.h>
int main(void) {
    unsigned long long state = 1;
    puts("1000000");
    for (int i = 0; i < 1000000; i++) {
        state = state * 6364136223846793005ULL + 1442695040888963407ULL;
        printf("%d ", (int)((state >> 33) % 1000000000) + 1);
    }
}
"#;

const TREE: &str = "n:2..EDGES+1\nrepeat n-1\n  u:1..n v:1..n\nwhere tree(u, v)";
const GRAPH: &str = "n:2..EDGES/2 m:1..EDGES\nrepeat m\n  u:1..n v:1..n\n\
                     where simple(u, v) and connected(u, v)";

/// The arguments that print the random shape of a description's largest input.
fn generating(file: &str) -> [&str; 7] {
    ["generate", "--spec", file, "--size", "100", "--seed", "2"]
}

pub fn run(bench: &mut Bench) {
    let time = |file: &str| timed(quiet(JUDGE, None).args(generating(file)), 0);
    let (c, source) = (
        bench.folder.join("numbers"),
        bench.write("numbers.c", NUMBERS_IN_C),
    );
    timed(
        Command::new("gcc").args(["-O2", "-o"]).arg(&c).arg(source),
        0,
    );
    bench.write("numbers.spec", "n:1..1e6\na[n]:1..1e9");
    let figure = ratio(
        15,
        || time("numbers.spec"),
        || timed(&mut quiet(&c, None), 0),
    );
    bench.row(
        "generating a million numbers: time against printf",
        figure,
        "×",
        Goal::AtMost(2.0),
    );

    bench.write("nothing/1.in", "");
    for (name, text) in [("a tree", TREE), ("a simple connected graph", GRAPH)] {
        bench.write("large.spec", text.replace("EDGES", "2e6"));
        bench.write("small.spec", text.replace("EDGES", "2e5"));
        let figure = ratio(5, || time("large.spec"), || time("small.spec"));
        let work = format!("generating {name}: time of 2e6 edges against 2e5");
        bench.row(&work, figure, "×", Goal::AtMost(15.0));
        let memory = peak_memory(
            "nothing",
            &[&[JUDGE], &generating("large.spec")[..]].concat(),
        );
        bench.row("  its peak memory", memory, " MB", Goal::AtMost(300.0));
    }

    let tree = Spec::parse(TREE.replace("EDGES", "1999").as_bytes(), Style::Stdin).unwrap();
    let runs = (1..=tree.shapes().len() as u64)
        .map(|seed| runs_to_shrink(&tree, seed))
        .max();
    let work = "shrinking a 2,000-vertex tree to 4: runs, on the worst shape";
    bench.row(work, runs.unwrap() as f64, "", Goal::AtMost(1500.0));
}

/// For a solution that fails where a vertex has three neighbours.
fn runs_to_shrink(tree: &Spec, seed: u64) -> usize {
    let fails = |input: &[u8]| {
        let mut ends: Vec<&[u8]> = input.split(u8::is_ascii_whitespace).skip(1).collect();
        ends.sort();
        ends.windows(3).any(|three| three[0] == three[2])
    };
    let (input, mut runs) = (tree.generate(seed, 100).unwrap(), 0);
    if fails(&input) {
        let mut least = input.clone();
        let mut run = |candidate: &[u8]| {
            runs += 1;
            Ok::<_, ()>(
                fails(candidate)
                    .then(|| least = candidate.to_vec())
                    .is_some(),
            )
        };
        tree.shrink(&input, &mut run).unwrap();
        assert!(least.starts_with(b"4\n"));
    }
    runs
}
