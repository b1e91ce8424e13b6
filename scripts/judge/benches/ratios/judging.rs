//! What `judge test` costs beside the programs that it runs.

use std::path::PathBuf;
use std::process::{Command, Stdio};

use crate::measure::{Bench, Goal, JUDGE, peak_memory, quiet, ratio, seconds, timed};

const ADD: &str = r#"fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    println!("{}", text.split_whitespace().map(|n| n.parse::<i64>().unwrap()).sum::<i64>());
}"#;

/// Prints 50 MB: 5,000,000 lines of ten bytes.
const FLOOD: &str = r#"use std::io::Write;
fn main() {
    let block: String = (0..5000).map(|n| format!("{n:4} {n:04}\n")).collect();
    (0..1000).for_each(|_| std::io::stdout().write_all(block.as_bytes()).unwrap());
}"#;

pub fn run(bench: &mut Bench) {
    tiny_cases(bench);
    large_output(bench);
}

fn judge(cases: &str, source: &str, status: i32) -> f64 {
    timed(
        quiet(JUDGE, None).args(["-j", "1", "--cases", cases, "--source", source]),
        status,
    )
}

fn tiny_cases(bench: &mut Bench) {
    let add = bench.compile(&bench.write("add.rs", ADD), "add");
    let case = |n: usize| {
        bench.write(&format!("tiny/{n}.out"), format!("{}\n", n + 1));
        bench.write(&format!("tiny/{n}.in"), format!("{n} 1\n"))
    };
    let inputs: Vec<PathBuf> = (0..500).map(case).collect();
    let judge = || judge("tiny", "add.rs", 0);
    let spawn = || {
        inputs
            .iter()
            .map(|input| timed(&mut quiet(&add, Some(input)), 0))
            .sum()
    };
    bench.row(
        "500 tiny cases, -j 1: time against spawning alone",
        ratio(15, judge, spawn),
        "×",
        Goal::AtMost(1.5),
    );

    if Command::new("oj").arg("--help").output().is_err() {
        return println!("  not measured beside `oj test`: oj is not on PATH");
    }
    // A fresh note of its last update check keeps oj off the network.
    let now = std::time::UNIX_EPOCH.elapsed().unwrap().as_secs();
    let checked = format!(r#"{{"time": {now}, "version": "0.0"}}"#);
    bench.write(
        "online-judge-tools/pypi.json",
        format!(r#"{{"online-judge-tools": {checked}, "online-judge-api-client": {checked}}}"#),
    );
    let oj = || {
        timed(
            quiet("oj", None)
                .args(["test", "-d", "tiny", "-c", "./add"])
                .stderr(Stdio::null()),
            0,
        )
    };
    bench.row(
        "  speed-up over `oj test`",
        ratio(7, oj, judge),
        "×",
        Goal::None,
    );
    let parallel = || {
        timed(
            quiet(JUDGE, None).args(["--cases", "tiny", "--source", "add.rs"]),
            0,
        )
    };
    bench.row(
        "  the same with both tools' default flags",
        ratio(3, oj, parallel),
        "×",
        Goal::None,
    );
}

fn large_output(bench: &mut Bench) {
    let flood = bench.compile(&bench.write("flood.rs", FLOOD), "flood");
    let mut answer = Command::new(&flood).output().unwrap().stdout;
    bench.write("one/1.in", "");
    for (name, status) in [("right", 0), ("wrong", 1)] {
        let last_digit = answer.len() - 2;
        answer[last_digit] -= status as u8;
        bench.write(&format!("{name}/1.in"), "");
        let expected = bench.write(&format!("{name}/1.out"), &answer);
        let pipe = || {
            seconds(|| {
                let mut program = Command::new(&flood).stdout(Stdio::piped()).spawn().unwrap();
                timed(
                    quiet("cmp", None)
                        .arg("-")
                        .arg(&expected)
                        .stdin(program.stdout.take().unwrap()),
                    status,
                );
                program.wait().unwrap();
            })
        };
        let figure = ratio(11, || judge(name, "flood.rs", status), pipe);
        bench.row(
            &format!("50 MB of output, {name} in its last line: time against `| cmp`"),
            figure,
            "×",
            Goal::AtMost(3.0),
        );
        let memory = peak_memory("one", &[JUDGE, "--cases", name, "--source", "flood.rs"]);
        bench.row(
            "  the judge's peak memory",
            memory,
            " MB",
            Goal::AtMost(32.0),
        );
    }
}
