//! What `judge stress` costs beside the programs of each run.

use crate::measure::{Bench, Goal, JUDGE, quiet, ratio, repository, timed};

const RUNS: usize = 1000;

pub fn run(bench: &mut Bench) {
    let reference = repository("problems/lights/examples/lights-reference.rs");
    let solution = repository("problems/lights/src/main.rs");
    let programs = [
        bench.compile(&reference, "reference"),
        bench.compile(&solution, "source"),
    ];
    let input = repository("cases/1.in");
    let spawn_alone = || {
        let mut total = 0.0;
        for _ in 0..RUNS {
            for program in &programs {
                total += timed(&mut quiet(program, Some(&input)), 0);
            }
        }
        total
    };

    let description = repository("problems/lights/input.spec");
    let mut judge = quiet(JUDGE, None);
    judge.args(["stress", "-j", "1", "--cases", "found"]);
    judge.arg("--runs").arg(RUNS.to_string());
    judge.arg("--spec").arg(description);
    judge.arg("--reference").arg(reference);
    judge.arg("--source").arg(solution);

    let share = ratio(7, spawn_alone, || timed(&mut judge, 0));
    let work = "stress, -j 1: runs a second against spawning alone";
    bench.row(work, 100.0 * share, "%", Goal::AtLeast(70.0));
}
