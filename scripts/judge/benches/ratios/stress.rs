//! What `judge stress` costs beside the four programs of each run.

use crate::measure::{Bench, Goal, JUDGE, quiet, ratio, repository, timed};

const RUNS: usize = 300;

pub fn run(bench: &mut Bench) {
    let example = |role: &str| repository(&format!("problems/lights/examples/lights-{role}.rs"));
    let sources = [
        ("generator", example("generate")),
        ("validator", example("validate")),
        ("reference", example("reference")),
        ("source", repository("problems/lights/src/main.rs")),
    ];
    let [generator, readers @ ..] =
        sources.each_ref().map(|(role, source)| bench.compile(source, role));
    let input = repository("cases/1.in");
    let one_run = |run: usize| {
        let arguments = [run, 1 + 99 * run / RUNS].map(|number| number.to_string());
        let reading: f64 =
            readers.iter().map(|reader| timed(&mut quiet(reader, Some(&input)), 0)).sum();
        timed(quiet(&generator, None).args(arguments), 0) + reading
    };
    let mut judge = quiet(JUDGE, None);
    judge.args(["stress", "-j", "1", "--cases", "found", "--runs", &RUNS.to_string()]);
    sources.iter().for_each(|(role, source)| _ = judge.arg(format!("--{role}")).arg(source));
    let share = ratio(7, || (0..RUNS).map(one_run).sum(), || timed(&mut judge, 0));
    bench.row(
        "stress, -j 1: runs a second against spawning alone",
        100.0 * share,
        "%",
        Goal::AtLeast(60.0),
    );
}
