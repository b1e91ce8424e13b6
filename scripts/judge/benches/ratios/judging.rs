//! What `judge test` costs beside the programs that it runs.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::UNIX_EPOCH;

use crate::measure::{Bench, Goal, JUDGE, peak_memory, quiet, ratio, seconds, timed};

const ADD: &str = r#"fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers = text.split_whitespace().map(|n| n.parse::<i64>().unwrap());
    println!("{}", numbers.sum::<i64>());
}"#;

/// Prints 50 MB: 5,000,000 lines of ten bytes.
const FLOOD: &str = r#"use std::io::Write;
fn main() {
    let block: String = (0..5000).map(|n| format!("{n:4} {n:04}\n")).collect();
    for _ in 0..1000 {
        std::io::stdout().write_all(block.as_bytes()).unwrap();
    }
}"#;

pub fn run(bench: &mut Bench) {
    tiny_cases(bench);
    beside_oj(bench);
    large_output(bench);
}

/// The seconds that the judge takes with one worker.
fn judge_in_turn(cases: &str, source: &str, status: i32) -> f64 {
    let arguments = ["-j", "1", "--cases", cases, "--source", source];
    timed(quiet(JUDGE, None).args(arguments), status)
}

fn tiny_cases(bench: &mut Bench) {
    let add = bench.compile(&bench.write("add.rs", ADD), "add");
    let mut inputs = Vec::new();
    for n in 0..500 {
        inputs.push(bench.write(&format!("tiny/{n}.in"), format!("{n} 1\n")));
        bench.write(&format!("tiny/{n}.out"), format!("{}\n", n + 1));
    }
    let judge = || judge_in_turn("tiny", "add.rs", 0);
    let spawn = |input: &Path| timed(&mut quiet(&add, Some(input)), 0);
    let spawn_all = || inputs.iter().map(|input| spawn(input)).sum();
    let work = "500 tiny cases, -j 1: time against spawning alone";
    bench.row(work, ratio(15, judge, spawn_all), "×", Goal::AtMost(1.5));
}

/// Compares with online-judge-tools, on the cases and the program that `tiny_cases` has left.
fn beside_oj(bench: &mut Bench) {
    if Command::new("oj").arg("--help").output().is_err() {
        println!("  not measured beside `oj test`: oj is not on PATH");
        return;
    }
    // A fresh note of its last update check keeps oj off the network.
    let now = UNIX_EPOCH.elapsed().unwrap().as_secs();
    let checked = format!(r#"{{"time": {now}, "version": "0.0"}}"#);
    bench.write(
        "online-judge-tools/pypi.json",
        format!(r#"{{"online-judge-tools": {checked}, "online-judge-api-client": {checked}}}"#),
    );
    let oj = || {
        let mut oj = quiet("oj", None);
        oj.args(["test", "-d", "tiny", "-c", "./add"]);
        timed(oj.stderr(Stdio::null()), 0)
    };

    let in_turn = || judge_in_turn("tiny", "add.rs", 0);
    let work = "  speed-up over `oj test`";
    bench.row(work, ratio(7, oj, in_turn), "×", Goal::None);

    let arguments = ["--cases", "tiny", "--source", "add.rs"];
    let in_parallel = || timed(quiet(JUDGE, None).args(arguments), 0);
    let work = "  the same with both tools' default flags";
    bench.row(work, ratio(3, oj, in_parallel), "×", Goal::None);
}

/// The seconds that `program | cmp - expected` takes.
fn pipe_to_cmp(program: &Path, expected: &Path, status: i32) -> f64 {
    seconds(|| {
        let mut writer = Command::new(program);
        let mut writer = writer.stdout(Stdio::piped()).spawn().unwrap();
        let mut cmp = quiet("cmp", None);
        cmp.arg("-").arg(expected);
        cmp.stdin(writer.stdout.take().unwrap());
        timed(&mut cmp, status);
        writer.wait().unwrap();
    })
}

fn large_output(bench: &mut Bench) {
    let flood = bench.compile(&bench.write("flood.rs", FLOOD), "flood");
    let right = Command::new(&flood).output().unwrap().stdout;
    let mut wrong = right.clone();
    let last_digit = wrong.len() - 2;
    wrong[last_digit] -= 1;

    bench.write("one/1.in", "");
    for (name, answer, status) in [("right", right, 0), ("wrong", wrong, 1)] {
        bench.write(&format!("{name}/1.in"), "");
        let expected = bench.write(&format!("{name}/1.out"), answer);
        let judge = || judge_in_turn(name, "flood.rs", status);
        let cmp = || pipe_to_cmp(&flood, &expected, status);
        let work = format!("50 MB of output, {name} in its last line: time against `| cmp`");
        bench.row(&work, ratio(11, judge, cmp), "×", Goal::AtMost(3.0));

        let memory = peak_memory("one", &[JUDGE, "--cases", name, "--source", "flood.rs"]);
        let work = "  the judge's peak memory";
        bench.row(work, memory, " MB", Goal::AtMost(32.0));
    }
}
