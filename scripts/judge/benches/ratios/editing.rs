//! What a user waits for: a verdict after an edit, and the import of a large case.

use std::cell::Cell;
use std::fs;
use std::process::Command;

use crate::measure::{Bench, Goal, JUDGE, peak_memory, quiet, ratio, timed};

pub fn run(bench: &mut Bench) {
    bench.write(
        "Cargo.toml",
        "[workspace]\nmembers = ['problems/*']\nresolver = '2'\n",
    );
    bench.write("problems/.keep", "");
    timed(quiet(JUDGE, None).args(["new", "sum"]), 0);
    after_an_edit(bench);

    bench.write("large/big.in", "123456789\n".repeat(10 << 20));
    bench.write("one/1.in", "");
    let memory = peak_memory("one", &[JUDGE, "add", "sum", "large"]);
    assert_eq!(fs::metadata("cases/sum/big.in").unwrap().len(), 100 << 20);
    bench.row(
        "adding a 100 MB case: the judge's peak memory",
        memory,
        " MB",
        Goal::AtMost(32.0),
    );
}

/// A sum on the scaffold: right with `i64`, and with `i32` wrong by an overflow.
fn after_an_edit(bench: &mut Bench) {
    const MAIN: &str = "problems/sum/src/main.rs";
    bench.write("cases/sum/1.in", "2000000000 2000000000\n");
    bench.write("cases/sum/1.out", "4000000000\n");
    let scaffold = fs::read_to_string(MAIN).unwrap();
    let (start, end) = (
        scaffold.find("    while input").unwrap(),
        scaffold.find("\n}\n").unwrap(),
    );
    let edits = Cell::new(0);
    let judge = |right: bool| {
        let (kind, edit) = (
            if right { "i64" } else { "i32" },
            edits.replace(edits.get() + 1),
        );
        let body = format!("out.line(input.read::<{kind}>() + input.read::<{kind}>()) // {edit}");
        fs::write(MAIN, [&scaffold[..start], &body, &scaffold[end..]].concat()).unwrap();
        timed(quiet(JUDGE, None).arg("sum"), i32::from(!right))
    };
    let rustc = || {
        timed(
            Command::new("rustc").args(["--edition", "2021", "-O", "-o", "bare", MAIN]),
            0,
        )
    };
    // After a failure the judge builds for the next one ahead, so the verdict before matters.
    for (work, before, right, most) in [
        ("AC, after an AC", true, true, 1.1),
        ("AC, after a WA", false, true, 1.1),
        ("an explained WA, after an AC", true, false, 1.5),
        ("an explained WA, after a WA", false, false, 1.5),
    ] {
        let edit = || {
            if before != right {
                judge(before);
            }
            judge(right)
        };
        let work = format!("from an edit to {work}: against `rustc -O`");
        bench.row(&work, ratio(11, edit, rustc), "×", Goal::AtMost(most));
    }
    let report = Command::new(JUDGE).arg("sum").output().unwrap().stdout;
    assert!(String::from_utf8_lossy(&report).contains("with overflow at main.rs"));
}
