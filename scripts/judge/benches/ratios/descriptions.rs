//! Generating the largest inputs, and shrinking one.

use judge::description::Description;
use judge::language::Style;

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

/// In these two, `EDGES` stands for the largest number of edges.
const TREE: &str = "\
n:2..EDGES+1
repeat n-1
  u:1..n v:1..n
where tree(u, v)";
const GRAPH: &str = "\
n:2..EDGES/2 m:1..EDGES
repeat m
  u:1..n v:1..n
where simple(u, v) and connected(u, v)";

pub fn run(bench: &mut Bench) {
    a_million_numbers(bench);
    large_graph(bench, "a tree", TREE);
    large_graph(bench, "a simple connected graph", GRAPH);
    shrinking_a_tree(bench);
}

/// The arguments that print the random shape of a description's largest input.
fn generating(file: &str) -> [&str; 7] {
    ["generate", "--spec", file, "--size", "100", "--seed", "2"]
}

fn time_to_generate(file: &str) -> f64 {
    timed(quiet(JUDGE, None).args(generating(file)), 0)
}

fn a_million_numbers(bench: &mut Bench) {
    let in_c = bench.compile_c(&bench.write("numbers.c", NUMBERS_IN_C), "numbers");
    bench.write("numbers.spec", "n:1..1e6\na[n]:1..1e9");
    let judge = || time_to_generate("numbers.spec");
    let printf = || timed(&mut quiet(&in_c, None), 0);
    let work = "generating a million numbers: time against printf";
    bench.row(work, ratio(15, judge, printf), "×", Goal::AtMost(2.0));
}

fn large_graph(bench: &mut Bench, name: &str, description: &str) {
    bench.write("large.spec", description.replace("EDGES", "2e6"));
    bench.write("small.spec", description.replace("EDGES", "2e5"));
    let large = || time_to_generate("large.spec");
    let small = || time_to_generate("small.spec");
    let work = format!("generating {name}: time of 2e6 edges against 2e5");
    bench.row(&work, ratio(5, large, small), "×", Goal::AtMost(15.0));

    bench.write("nothing/1.in", "");
    let mut command = vec![JUDGE];
    command.extend(generating("large.spec"));
    let memory = peak_memory("nothing", &command);
    bench.row("  its peak memory", memory, " MB", Goal::AtMost(300.0));
}

fn shrinking_a_tree(bench: &mut Bench) {
    let description = TREE.replace("EDGES", "1999");
    let tree = Description::parse(description.as_bytes(), Style::Stdin).unwrap();
    // At full size, each seed gives another shape.
    let seeds = 1..=tree.shapes().len() as u64;
    let most_runs = seeds.map(|seed| runs_to_shrink(&tree, seed)).max().unwrap();
    let work = "shrinking a 2,000-vertex tree to 4: runs, on the worst shape";
    bench.row(work, most_runs as f64, "", Goal::AtMost(1500.0));
}

/// Stands for a solution that fails where a vertex has three neighbours.
fn has_a_fork(input: &[u8]) -> bool {
    let mut ends: Vec<&[u8]> = input.split(u8::is_ascii_whitespace).skip(1).collect();
    ends.sort();
    ends.windows(3).any(|three| three[0] == three[2])
}

fn runs_to_shrink(tree: &Description, seed: u64) -> usize {
    let input = tree.generate(seed, 100).unwrap();
    if !has_a_fork(&input) {
        return 0;
    }
    let mut runs = 0;
    let mut smallest = input.clone();
    let mut still_fails = |candidate: &[u8]| {
        runs += 1;
        let fails = has_a_fork(candidate);
        if fails {
            smallest = candidate.to_vec();
        }
        Ok::<bool, ()>(fails)
    };
    tree.shrink(&input, &mut still_fails).unwrap();
    assert!(smallest.starts_with(b"4\n"));
    runs
}
