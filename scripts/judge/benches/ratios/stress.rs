//! What `judge stress` costs beside the programs of each run.

use crate::measure::{Bench, Goal, JUDGE, quiet, ratio, repository, timed};

const RUNS: usize = 1000;

pub fn run(bench: &mut Bench) {
    let sources = [
        (
            "reference",
            repository("problems/lights/examples/lights-reference.rs"),
        ),
        ("source", repository("problems/lights/src/main.rs")),
    ];
    let programs = sources
        .each_ref()
        .map(|(role, source)| bench.compile(source, role));
    let input = repository("cases/1.in");
    let one_run = |_| {
        programs
            .iter()
            .map(|program| timed(&mut quiet(program, Some(&input)), 0))
            .sum::<f64>()
    };
    let mut judge = quiet(JUDGE, None);
    judge.args([
        "stress",
        "-j",
        "1",
        "--cases",
        "found",
        "--runs",
        &RUNS.to_string(),
    ]);
    judge
        .arg("--spec")
        .arg(repository("problems/lights/input.spec"));
    sources
        .iter()
        .for_each(|(role, source)| _ = judge.arg(format!("--{role}")).arg(source));
    let share = ratio(7, || (0..RUNS).map(one_run).sum(), || timed(&mut judge, 0));
    bench.row(
        "stress, -j 1: runs a second against spawning alone",
        100.0 * share,
        "%",
        Goal::AtLeast(70.0),
    );
}
