//! The committed cases are legal, have the reference's answers, and reject plausible mistakes.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

use judge::description::Description;
use judge::language::Style;

use crate::support::{Desk, Ran, repository, run};

/// A wrong solution, as edits to the problem's reference.
#[derive(Clone, Copy)]
pub struct Mistake {
    name: &'static str,
    /// Each is a text that the reference has exactly once, and what takes its place.
    edits: &'static [[&'static str; 2]],
    found_by: FoundBy,
}

#[derive(Clone, Copy, PartialEq)]
enum FoundBy {
    /// Both the committed cases and the inputs of the description must find it.
    RandomInputs,
    /// It shows on so few inputs that only the committed cases must find it.
    CasesOnly,
}

const NO_FIRST_ROW: Mistake = Mistake {
    name: "never presses the first row",
    edits: &[["(0..1024)", "(0..1)"]],
    found_by: FoundBy::RandomInputs,
};

const LIGHTS: [Mistake; 7] = [
    NO_FIRST_ROW,
    Mistake {
        name: "tries nine columns",
        edits: &[["(0..1024)", "(0..512)"]],
        found_by: FoundBy::RandomInputs,
    },
    Mistake {
        name: "skips the full first row",
        edits: &[["(0..1024)", "(0..1023)"]],
        found_by: FoundBy::CasesOnly,
    },
    Mistake {
        name: "ignores the last row",
        edits: &[["if press != 0", "if false"]],
        found_by: FoundBy::RandomInputs,
    },
    Mistake {
        name: "wraps around the sides",
        edits: &[["(press << 1)", "(press << 1 | press >> 9) ^ (press << 9)"]],
        found_by: FoundBy::RandomInputs,
    },
    Mistake {
        name: "takes 100 for infinity",
        edits: &[[".min()", ".min().filter(|&best| best < 100)"]],
        found_by: FoundBy::CasesOnly,
    },
    Mistake {
        name: "takes 0 for not found",
        edits: &[[".min()", ".min().filter(|&best| best > 0)"]],
        found_by: FoundBy::CasesOnly,
    },
];

pub const CHAIN_REACTION: Mistake = Mistake {
    name: "chain reaction",
    edits: &[["next] = EMPTY;", "next] = EMPTY; stack.push(next);"]],
    found_by: FoundBy::RandomInputs,
};

const FORKLIFT: [Mistake; 8] = [
    CHAIN_REACTION,
    Mistake {
        name: "any hole is outside",
        edits: &[[
            "stack.push(0)",
            "stack.extend((0..yard.len()).filter(|&cell| yard[cell] == EMPTY))",
        ]],
        found_by: FoundBy::RandomInputs,
    },
    Mistake {
        name: "holes never open",
        edits: &[
            ["*cell = EMPTY", "*cell = 0"],
            ["cell != EMPTY", "cell >= b'A'"],
        ],
        found_by: FoundBy::RandomInputs,
    },
    Mistake {
        name: "diagonal gaps",
        edits: &[["cell + width]", "cell + width, cell + width + 1]"]],
        found_by: FoundBy::RandomInputs,
    },
    Mistake {
        name: "floods only down and right",
        edits: &[["[above, left, ", "["]],
        found_by: FoundBy::RandomInputs,
    },
    Mistake {
        name: "skips a repeated request",
        edits: &[["&requests", "requests.chunk_by(String::eq).map(|r| &r[0])"]],
        found_by: FoundBy::RandomInputs,
    },
    Mistake {
        name: "stops at 99 requests",
        edits: &[["&requests", "requests.iter().take(99)"]],
        found_by: FoundBy::CasesOnly,
    },
    Mistake {
        name: "forgets Z",
        edits: &[["bytes()[0];", "bytes()[0]; if wanted == b'Z' { continue }"]],
        found_by: FoundBy::CasesOnly,
    },
];

const PROBLEMS: [(&str, &[Mistake]); 2] = [("lights", &LIGHTS), ("forklift", &FORKLIFT)];

fn reference(problem: &str) -> String {
    let path = format!("problems/{problem}/examples/{problem}-reference.rs");
    fs::read_to_string(repository().join(path)).unwrap()
}

/// The source of the problem's reference, with the mistake in it.
pub fn mistaken(problem: &str, mistake: Mistake) -> String {
    let mut source = reference(problem);
    for [right, wrong] in mistake.edits {
        assert_eq!(source.matches(right).count(), 1, "{}", mistake.name);
        source = source.replace(right, wrong);
    }
    source
}

/// The judge, ready to run in the repository. It keeps its builds on the desk.
fn in_repository(desk: &Desk, arguments: &str) -> Command {
    let mut command = desk.command(arguments);
    command.current_dir(repository());
    command.env("CARGO_TARGET_DIR", desk.path("target"));
    command
}

/// Runs the judge in the repository, with `source` as the solution.
pub fn judge_source(arguments: &str, source: &str) -> Ran {
    let desk = Desk::new();
    desk.write("a.rs", source);
    let mut command = in_repository(&desk, arguments);
    command.arg("--source").arg(desk.path("a.rs"));
    run(command, "")
}

/// Builds one program that makes whichever mistake its argument names. That is several times
/// quicker than a build for each.
fn build_together(desk: &Desk, problem: &str, mistakes: &[Mistake]) -> PathBuf {
    let mut modules = String::new();
    let mut arms = String::new();
    for (index, &mistake) in mistakes.iter().enumerate() {
        let source = mistaken(problem, mistake).replace("fn main", "pub fn main");
        modules += &format!("mod m{index} {{\n{source}}}\n");
        arms += &format!("{:?} => m{index}::main(),\n", mistake.name);
    }
    let choice = format!("match arg(1).as_str() {{ {arms} _ => unreachable!() }}");
    desk.rust("mistakes.rs", &format!("{modules}{choice}"));

    let mut rustc = Command::new("rustc");
    rustc.args(["--edition", "2021", "-Cdebug-assertions=off", "mistakes.rs"]);
    rustc.current_dir(desk.path(""));
    run(rustc, "").status(0);
    desk.path(&format!("mistakes{EXE_SUFFIX}"))
}

#[test]
fn every_mistake_is_rejected() {
    for (problem, mistakes) in PROBLEMS {
        let desk = Desk::new();
        let program = build_together(&desk, problem, mistakes);
        for mistake in mistakes {
            let mut command = in_repository(&desk, &format!("{problem} --json --"));
            command.arg(&program).arg(mistake.name);
            let verdicts = run(command, "").verdicts();
            let is_rejected = verdicts.iter().any(|verdict| verdict == "WA");
            assert!(is_rejected, "{}: {verdicts:?}", mistake.name);
        }
    }
}

#[test]
fn the_lights_sample_alone_would_pass_a_mistake() {
    judge_source("lights --case 1", &mistaken("lights", NO_FIRST_ROW)).status(0);
}

#[test]
fn every_case_is_legal_and_has_the_references_answer() {
    for (problem, _) in PROBLEMS {
        let source = reference(problem);
        let ran = judge_source(&format!("{problem} --json"), &source);
        assert!(ran.status(0).rows().len() >= 15);
        // `stress` first reads every case against the description.
        judge_source(&format!("stress {problem} --runs 1 --only 1"), &source).status(0);
    }
}

#[test]
#[ignore = "needs a long run"]
fn the_descriptions_alone_catch_the_mistakes_that_random_inputs_can() {
    for (problem, mistakes) in PROBLEMS {
        let desk = Desk::new();
        let program = build_together(&desk, problem, mistakes);
        for mistake in mistakes {
            if mistake.found_by == FoundBy::CasesOnly {
                continue;
            }
            // With a folder of cases that is empty, no stored case can do the catching.
            let arguments = format!("stress {problem} --runs 1000 --json --no-save");
            let mut command = in_repository(&desk, &arguments);
            command.arg("--cases").arg(desk.path("none"));
            command.arg("--").arg(&program).arg(mistake.name);
            let ran = run(command, "");
            assert_eq!(ran.verdicts(), ["WA"], "{}: {}", mistake.name, ran.all());
        }
    }
}

#[track_caller]
fn assert_illegal(problem: &str, style: Style, inputs: &[String]) {
    let path = repository().join(format!("problems/{problem}/input.spec"));
    let spec = Description::parse(&fs::read(path).unwrap(), style).unwrap();
    for input in inputs {
        assert!(spec.read(input.as_bytes()).is_err(), "{input}");
    }
}

#[test]
fn the_description_of_lights_rejects_what_is_outside_the_limits() {
    let row = "##########\n";
    let board = row.repeat(10);
    let nine_rows = row.repeat(9);
    let short_row = board.replacen('#', "", 1);
    let small_letters = board.replace('#', "o");
    let boards = [nine_rows, short_row, small_letters];
    assert_illegal("lights", Style::Stdin, &boards);
}

#[test]
fn the_description_of_forklift_rejects_what_is_outside_the_limits() {
    let yard = |rows: usize, columns: usize, requests: &[&str]| {
        let storage = vec!["A".repeat(columns); rows];
        format!("{storage:?}\n{requests:?}\n")
    };
    let uneven_rows = yard(2, 3, &["A"]).replacen('A', "", 1);
    let yards = [
        yard(1, 2, &["A"]),
        yard(2, 1, &["A"]),
        yard(51, 2, &["A"]),
        yard(2, 51, &["A"]),
        yard(2, 2, &[]),
        yard(2, 2, &["A"; 101]),
        yard(2, 2, &["AB"]),
        yard(2, 2, &["a"]),
        yard(2, 2, &[""]),
        uneven_rows,
    ];
    assert_illegal("forklift", Style::Function, &yards);
}
