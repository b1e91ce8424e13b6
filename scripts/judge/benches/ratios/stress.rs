//! What `judge stress` costs beside the programs of each run, and how long a pass takes.

use std::fs;

use crate::measure::{Bench, Goal, JUDGE, quiet, ratio, repository, timed};
use crate::planted::reply;

const RUNS: usize = 1000;

pub fn run(bench: &mut Bench) {
    against_spawning(bench);
    on_a_reply(bench);
}

/// A pass with default flags on a problem that `judge ask` has equipped, with nothing built yet.
fn on_a_reply(bench: &mut Bench) {
    let workspace = "[workspace]\nmembers = [\"problems/*\"]\nresolver = \"2\"\n";
    bench.write("reply/Cargo.toml", workspace);
    bench.write("reply/cases/pairs/1.in", "3\n3 1 2\n");
    bench.write("reply/cases/pairs/1.out", "2\n");
    for (name, text) in reply::FILES {
        bench.write(&format!("reply/problems/pairs/{name}"), text);
    }
    let folder = bench.folder.join("reply");
    let mut judge = quiet(JUDGE, None);
    judge.args(["stress", "pairs", "-j", "2"]);
    judge.current_dir(&folder).env_remove("CARGO_TARGET_DIR");
    let mut seconds = Vec::new();
    for _ in 0..3 {
        let _ = fs::remove_dir_all(folder.join("target"));
        seconds.push(timed(&mut judge, 0));
    }
    seconds.sort_by(f64::total_cmp);
    let work = "stress, -j 2: a pass of C++ against a reply in Python, building included";
    bench.row(work, seconds[1], " s", Goal::AtMost(15.0));
}

fn against_spawning(bench: &mut Bench) {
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
