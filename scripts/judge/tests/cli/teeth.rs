//! The committed cases are legal, have the reference's answers, and reject plausible mistakes.

use std::fs;

use judge::language::Style;
use judge::spec::Spec;

use crate::support::{Desk, Ran, repository, run};

/// What the mistake is, and the edits to the reference that make it.
pub type Mistake = (&'static str, &'static [[&'static str; 2]]);

const LIGHTS: [Mistake; 7] = [
    ("never presses the first row", &[["(0..1024)", "(0..1)"]]),
    ("tries nine columns", &[["(0..1024)", "(0..512)"]]),
    ("skips the full first row", &[["(0..1024)", "(0..1023)"]]),
    (
        "ignores the last row",
        &[["(press == 0).then_some(count)", "Some(count)"]],
    ),
    (
        "wraps around the sides",
        &[["(press << 1)", "(press << 1 | press >> 9) ^ (press << 9)"]],
    ),
    (
        "takes 100 for infinity",
        &[[".min()", ".min().filter(|&best| best < 100)"]],
    ),
    (
        "takes 0 for not found",
        &[[".min()", ".min().filter(|&best| best > 0)"]],
    ),
];

pub const CHAIN_REACTION: Mistake = (
    "chain reaction",
    &[[
        "yard[next] = EMPTY;",
        "yard[next] = EMPTY; stack.push(next);",
    ]],
);

const FORKLIFT: [Mistake; 8] = [
    CHAIN_REACTION,
    (
        "any hole is outside",
        &[[
            ".push(0)",
            ".extend((0..yard.len()).filter(|&c| yard[c] == EMPTY))",
        ]],
    ),
    (
        "holes never open",
        &[
            ["*cell = EMPTY", "*cell = 0"],
            ["cell != EMPTY", "cell >= b'A'"],
        ],
    ),
    (
        "diagonal gaps",
        &[["cell + width]", "cell + width, cell + width + 1]"]],
    ),
    (
        "floods only down and right",
        &[["cell.wrapping_sub(width), cell.wrapping_sub(1), ", ""]],
    ),
    (
        "skips a repeated request",
        &[["&requests", "requests.chunk_by(String::eq).map(|r| &r[0])"]],
    ),
    (
        "stops at 99 requests",
        &[["&requests", "requests.iter().take(99)"]],
    ),
    (
        "forgets Z",
        &[[
            "as_bytes()[0];",
            "as_bytes()[0]; if wanted == b'Z' { continue }",
        ]],
    ),
];

fn example(problem: &str, role: &str) -> String {
    fs::read_to_string(
        repository().join(format!("problems/{problem}/examples/{problem}-{role}.rs")),
    )
    .unwrap()
}

pub fn mistaken(problem: &str, (name, edits): Mistake) -> String {
    edits
        .iter()
        .fold(example(problem, "reference"), |source, [right, wrong]| {
            assert_eq!(source.matches(right).count(), 1, "{name}");
            source.replace(right, wrong)
        })
}

/// Runs the judge in the repository, with `source` as the solution.
pub fn judge_source(arguments: &str, source: &str) -> Ran {
    let desk = Desk::new();
    let mut command = desk.write("a.rs", source).command(arguments);
    command
        .arg("--source")
        .arg(desk.path("a.rs"))
        .current_dir(repository())
        .env("CARGO_TARGET_DIR", desk.path("target"));
    run(command, "")
}

#[test]
fn every_mistake_is_rejected() {
    for (problem, mistakes) in [("lights", &LIGHTS[..]), ("forklift", &FORKLIFT)] {
        for &mistake in mistakes {
            let verdicts =
                judge_source(&format!("{problem} --json"), &mistaken(problem, mistake)).verdicts();
            assert!(
                verdicts.contains(&"WA".to_owned()),
                "{}: {verdicts:?}",
                mistake.0
            );
        }
    }
}

#[test]
fn the_lights_sample_alone_would_pass_a_mistake() {
    judge_source("lights --case 1", &mistaken("lights", LIGHTS[0])).status(0);
}

#[test]
fn every_case_is_legal_and_has_the_references_answer() {
    for problem in ["lights", "forklift"] {
        assert!(
            judge_source(&format!("{problem} --json"), &example(problem, "reference"))
                .status(0)
                .rows()
                .len()
                >= 15
        );
        // `stress` first reads every case against the description.
        judge_source(
            &format!("stress {problem} --runs 1 --only 1"),
            &example(problem, "reference"),
        )
        .status(0);
    }
}

#[test]
fn the_descriptions_alone_catch_the_mistakes_that_random_inputs_can() {
    for (problem, mistakes) in [("lights", &LIGHTS[..6]), ("forklift", &FORKLIFT[..6])] {
        for &mistake in mistakes
            .iter()
            .filter(|(name, _)| !name.contains("full first") && !name.contains("100"))
        {
            let ran = judge_source(
                &format!("stress {problem} --json --no-save"),
                &mistaken(problem, mistake),
            );
            assert_eq!(ran.verdicts(), ["WA"], "{}", mistake.0);
        }
    }
}

#[test]
fn the_descriptions_reject_what_is_outside_the_limits() {
    let board = "##########\n".repeat(10);
    let yard = |n: usize, m: usize, request: &str, count: usize| {
        format!("{:?}\n{:?}\n", vec!["A".repeat(m); n], vec![request; count])
    };
    let boards = vec![
        board[11..].to_owned(),
        board[1..].to_owned(),
        board.replace('#', "o"),
    ];
    let mut yards = vec![
        yard(1, 2, "A", 1),
        yard(2, 1, "A", 1),
        yard(51, 2, "A", 1),
        yard(2, 51, "A", 1),
    ];
    yards.extend(
        [("A", 0), ("A", 101), ("AB", 1), ("a", 1), ("", 1)]
            .map(|(request, count)| yard(2, 2, request, count)),
    );
    yards.push(yard(2, 3, "A", 1).replacen('A', "", 1));
    for (problem, style, inputs) in [
        ("lights", Style::Stdin, boards),
        ("forklift", Style::Function, yards),
    ] {
        let text = fs::read(repository().join(format!("problems/{problem}/input.spec"))).unwrap();
        let spec = Spec::parse(&text, style).unwrap();
        inputs
            .iter()
            .for_each(|input| assert!(spec.read(input.as_bytes()).is_err(), "{input}"));
    }
}
