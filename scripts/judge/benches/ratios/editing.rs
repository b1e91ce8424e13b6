//! What a user waits for: a verdict after an edit, and the import of a large case.

use std::fs;
use std::process::Command;

use crate::measure::{Bench, Goal, JUDGE, peak_memory, quiet, ratio, timed};

const WORKSPACE: &str = "[workspace]\nmembers = ['problems/*']\nresolver = '2'\n";
const MAIN: &str = "problems/sum/src/main.rs";

pub fn run(bench: &mut Bench) {
    bench.write("Cargo.toml", WORKSPACE);
    bench.write("problems/.keep", "");
    timed(quiet(JUDGE, None).args(["new", "sum"]), 0);
    after_an_edit(bench);
    adding_a_large_case(bench);
}

/// The two versions of the solution, which adds two numbers.
#[derive(Clone, Copy, PartialEq)]
enum Sum {
    Right,
    Overflowing,
}

/// Edits the body of `solve` in the file that `judge new` wrote.
struct Editor {
    before_body: String,
    after_body: String,
    edits: usize,
}

impl Editor {
    fn open() -> Editor {
        let scaffold = fs::read_to_string(MAIN).unwrap();
        let solve = scaffold.find("\nfn solve").unwrap();
        let start = solve + scaffold[solve..].find("{\n").unwrap() + "{\n".len();
        let end = solve + scaffold[solve..].find("\n}\n").unwrap();
        Editor {
            before_body: scaffold[..start].to_owned(),
            after_body: scaffold[end..].to_owned(),
            edits: 0,
        }
    }

    /// Saves a text that was never built before, and returns the seconds that judging it takes.
    fn save_and_judge(&mut self, sum: Sum) -> f64 {
        let (integer, status) = match sum {
            Sum::Right => ("i64", 0),
            Sum::Overflowing => ("i32", 1),
        };
        self.edits += 1;
        let read = format!("input.read::<{integer}>()");
        let body = format!("out.line({read} + {read}) // {}", self.edits);
        let text = format!("{}{body}{}", self.before_body, self.after_body);
        fs::write(MAIN, text).unwrap();
        timed(quiet(JUDGE, None).arg("sum"), status)
    }
}

fn bare_rustc() -> f64 {
    let mut rustc = Command::new("rustc");
    rustc.args(["--edition", "2021", "-O", "-o", "bare", MAIN]);
    timed(&mut rustc, 0)
}

fn after_an_edit(bench: &mut Bench) {
    use Sum::{Overflowing, Right};
    bench.write("cases/sum/1.in", "2000000000 2000000000\n");
    bench.write("cases/sum/1.out", "4000000000\n");
    let mut editor = Editor::open();
    // After a failure the judge builds ahead for the next one, so the verdict before matters.
    for (verdicts, before, now, most) in [
        ("AC, after an AC", Right, Right, 1.1),
        ("AC, after a WA", Overflowing, Right, 1.4),
        ("an explained WA, after an AC", Right, Overflowing, 2.0),
        ("an explained WA, after a WA", Overflowing, Overflowing, 1.5),
    ] {
        let edit = || {
            if before != now {
                editor.save_and_judge(before);
            }
            editor.save_and_judge(now)
        };
        let work = format!("from an edit to {verdicts}: against `rustc -O`");
        bench.row(&work, ratio(11, edit, bare_rustc), "×", Goal::AtMost(most));
    }
    // The WA that was timed did come with its explanation.
    let report = Command::new(JUDGE).arg("sum").output().unwrap().stdout;
    assert!(String::from_utf8_lossy(&report).contains("with overflow at main.rs"));
}

fn adding_a_large_case(bench: &mut Bench) {
    bench.write("large/big.in", "123456789\n".repeat(10 << 20));
    bench.write("one/1.in", "");
    let memory = peak_memory("one", &[JUDGE, "add", "sum", "large"]);
    assert_eq!(fs::metadata("cases/sum/big.in").unwrap().len(), 100 << 20);
    let work = "adding a 100 MB case: the judge's peak memory";
    bench.row(work, memory, " MB", Goal::AtMost(32.0));
}
