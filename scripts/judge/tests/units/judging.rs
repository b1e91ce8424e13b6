//! Comparing outputs, and reading how a program died.

use std::io::{self, Read, Seek};
use std::time::Duration;

use judge::judging::compare::{Difference, Tolerance, streams, values};
use judge::judging::{Crash, Finding, Trap, Verdict, classify, trap};
use judge::language::Program;
use judge::problem::settings::Compare;
use judge::process::{Exit, Limit, Limits, Outcome, Usage};
use judge::support::json::{Value, parse};
use judge::support::random::Random;

const SIGABRT: i32 = 6;
const SIGFPE: i32 = 8;
const SIGKILL: i32 = 9;
const SIGSEGV: i32 = 11;
const RUST_PANIC: i32 = 101;
const WINDOWS_ACCESS_VIOLATION: i32 = 0xc000_0005_u32 as i32;

/// A text that comes a few bytes at a time, so that a buffer may end anywhere.
struct Trickle<'a> {
    text: io::Cursor<&'a str>,
    most: usize,
}

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = buffer.len().min(self.most);
        self.text.read(&mut buffer[..length])
    }
}

impl Seek for Trickle<'_> {
    fn seek(&mut self, place: io::SeekFrom) -> io::Result<u64> {
        self.text.seek(place)
    }
}

fn compare(expected: &str, got: &str, how: Compare, most: usize) -> Option<Difference> {
    let trickle = |text| Trickle {
        text: io::Cursor::new(text),
        most,
    };
    streams(trickle(expected), trickle(got), how).unwrap()
}

/// A short text, and the same with up to two pieces dropped or replaced.
fn similar_texts(random: &mut Random) -> (String, String) {
    const PIECES: [&str; 9] = ["a", "b", "가", "각", " ", " ", "\n", "\r\n", "\t"];
    let length = 1 + random.below(8);
    let mut pieces: Vec<&str> = (0..length).map(|_| random.pick(&PIECES)).collect();
    let original = pieces.concat();
    for _ in 0..random.below(3) {
        let at = random.below(length);
        let is_dropped = random.below(4) == 0;
        pieces[at] = if is_dropped { "" } else { random.pick(&PIECES) };
    }
    (original, pieces.concat())
}

fn trimmed_lines(text: &str) -> Vec<&str> {
    text.trim_end().split('\n').map(str::trim_end).collect()
}

#[test]
fn agrees_with_the_plain_definitions_at_any_buffer_size() {
    let mut random = Random(2);
    for _ in 0..10_000 {
        let (expected, got) = similar_texts(&mut random);
        let same_tokens = expected.split_whitespace().eq(got.split_whitespace());
        let definitions = [
            (Compare::Exact, expected == got),
            (
                Compare::Lines,
                trimmed_lines(&expected) == trimmed_lines(&got),
            ),
            (Compare::Tokens, same_tokens),
        ];
        for (how, is_same) in definitions {
            let buffer_size = 1 + random.below(12);
            let found = compare(&expected, &got, how, buffer_size);
            assert_eq!(found.is_none(), is_same, "{how:?} {expected:?} {got:?}");
            if let Some(difference) = found {
                assert_eq!(
                    difference.only_whitespace, same_tokens,
                    "{how:?} {expected:?} {got:?}"
                );
            }
        }
    }
}

#[test]
fn columns_count_characters() {
    let found = compare("x\n사과 가\n", "x\n사과 각\n", Compare::Lines, 64).unwrap();
    assert_eq!((found.line, found.column), (2, 4));
    assert_eq!(found.got.previous_line.as_deref(), Some("x"));
    assert_eq!(found.got.before, "사과 ");
    assert_eq!(found.got.after, "각");
}

#[test]
fn a_long_token_is_not_two() {
    let half = "7".repeat(4096);
    let one = half.repeat(2);
    let two = format!("{half} {half}");
    assert!(compare(&one, &two, Compare::Tokens, 64).is_some());
    assert!(compare(&one, &format!(" {one}\n"), Compare::Float(1e-6), 64).is_none());
}

fn compare_values(expected: &str, got: &str) -> Option<String> {
    let difference = values(&parse(expected).unwrap(), &parse(got).unwrap(), None)?;
    Some(difference.to_string())
}

#[test]
fn spelling_does_not_matter() {
    assert_eq!(compare_values("[1,2,\"가\"]", "[1, 2.0, '\\uac00']"), None);
    assert_eq!(
        compare_values(r#"{"a":1,"b":[]}"#, r#"{"b":[],"a":1}"#),
        None
    );
}

#[test]
fn names_the_path_to_a_difference() {
    for (expected, got, words) in [
        ("[[1],[2,3]]", "[[1],[2,4]]", "at [1][1]: expected 3, got 4"),
        ("[1,2]", "[1]", "expected [1, 2], got [1] (length 1, not 2)"),
        (
            "1",
            "\"1\"",
            "expected 1, got \"1\" (if the site wants a string, put quotes around the answer)",
        ),
        ("1", "true", "expected 1, got true"),
        (
            "[9007199254740993]",
            "[9007199254740992]",
            "at [0]: expected 9007199254740993, got 9007199254740992",
        ),
    ] {
        assert_eq!(compare_values(expected, got).unwrap(), words);
    }
}

fn same(expected: &str, got: &str, tolerance: Option<f64>) -> bool {
    let number = |text: &str| Value::Number(text.to_owned());
    let tolerance = tolerance.map(Compare::Float).and_then(Tolerance::of);
    values(&number(expected), &number(got), tolerance).is_none()
}

#[test]
fn numbers_without_a_tolerance() {
    for (a, b) in [("1", "1.0"), ("100", "1e2"), ("0", "-0.0"), ("0.5", "5e-1")] {
        assert!(same(a, b, None) && same(b, a, None), "{a} {b}");
    }
    for (a, b) in [
        ("9007199254740993", "9007199254740992.0"),
        ("1", "-1"),
        ("10", "1"),
    ] {
        assert!(!same(a, b, None) && !same(b, a, None), "{a} {b}");
    }
}

#[test]
fn numbers_with_a_tolerance() {
    let same = |expected, got| same(expected, got, Some(1e-6));
    assert!(same("1.0", "1.000001") && same("2", "2.0000001") && same("1e9", "1000000001"));
    assert!(!same("1.0", "1.0000011") && !same("1000000000", "1000000001.0"));
    assert!(!same("1.0", "NaN") && !same("1e308", "inf") && !same("1.0", "1.0x"));
}

fn outcome(exit: Exit, stderr: &str) -> Outcome {
    let mut outcome = Outcome::new(exit, Usage::default(), Duration::ZERO);
    outcome.stderr = stderr.to_owned();
    outcome
}

fn finding(outcome: &Outcome) -> Finding {
    classify(outcome, &Program::default(), &Limits::default()).unwrap()
}

#[test]
fn tells_a_bug_from_a_refusal() {
    let python =
        |error| format!("Traceback (most recent call last):\n  File \"v.py\", line 1\n{error}\n");
    let node = |error| format!("{error}\n    at main (v.js:1:1)\n");
    let failed = Exit::Status(1);
    let bugs = [
        outcome(Exit::Signal(SIGSEGV), ""),
        outcome(Exit::Signal(SIGFPE), ""),
        outcome(Exit::Status(WINDOWS_ACCESS_VIOLATION), ""),
        outcome(failed, &python("NameError: name 'm' is not defined")),
        outcome(failed, &python("ModuleNotFoundError: No module named 'x'")),
        outcome(failed, &node("ReferenceError: m is not defined")),
        outcome(failed, &node("TypeError: a.sum is not a function")),
    ];
    for bug in &bugs {
        assert_eq!(finding(bug).crash, Some(Crash::Bug), "{bug:?}");
    }
    let refusals = [
        outcome(failed, ""),
        outcome(Exit::Status(3), "NameError: no such name in the list\n"),
        outcome(
            Exit::Signal(SIGABRT),
            "v: v.c:3: main: Assertion `n > 0' failed.\n",
        ),
        outcome(
            Exit::Status(RUST_PANIC),
            "thread 'main' panicked at v.rs:1:1:\nno\n",
        ),
        outcome(failed, &python("AssertionError")),
        outcome(failed, &python("ValueError: not enough values to unpack")),
        outcome(failed, &node("Error: n is too large")),
    ];
    for refusal in &refusals {
        assert_eq!(
            finding(refusal).crash,
            Some(Crash::Deliberate),
            "{refusal:?}"
        );
    }
}

#[test]
fn the_remark_on_a_busy_machine_can_be_taken_back() {
    let mut starved = outcome(Exit::Signal(SIGKILL), "");
    starved.exceeded = Some(Limit::Wall);
    starved.starved = true;
    let mut finding = finding(&starved);
    assert!(finding.detail.contains("the machine was busy"));
    finding.drop_busy_remark();
    assert_eq!(finding.detail, "still running after 0 s");
}

#[test]
fn reads_a_failed_allocation_in_libcxx() {
    for words in ["with", "due to"] {
        let start = format!("libc++abi: terminating {words} uncaught exception of type");
        let verdict = |thrown| {
            finding(&outcome(
                Exit::Signal(SIGABRT),
                &format!("{start} {thrown}\n"),
            ))
            .verdict
        };
        assert_eq!(verdict("std::bad_alloc: std::bad_alloc"), Verdict::Mle);
        assert_eq!(verdict("std::out_of_range: vector"), Verdict::Re);
    }
}

#[test]
fn reads_panics_old_and_new() {
    let new = "\nthread 'main' (7) panicked at a.rs:17:5:\nattempt to add with overflow\nnote: …\n";
    let old = "thread 'main' panicked at 'attempt to add with overflow', a.rs:17:5\nnote: …\n";
    for stderr in [new, old] {
        let detail = finding(&outcome(Exit::Status(RUST_PANIC), stderr)).detail;
        assert_eq!(
            detail,
            "exit status 101: attempt to add with overflow at a.rs:17"
        );
    }
}

#[test]
fn an_illegal_instruction_is_a_trap_only_inside_libcxx() {
    let trap_in = |frame: &str| {
        let report = format!(
            "==7==ERROR: AddressSanitizer: ILL on unknown address\n    #0 0x1 in {frame}\n"
        );
        trap::read(&report, &Program::default()).map(|sighting| sighting.trap)
    };
    let words =
        "with sanitizers: a check in the library failed, as on a bad index or an empty container";
    let in_library = trap_in("operator[] /usr/include/c++/v1/vector:9:3");
    assert_eq!(in_library, Some(Trap::Undefined(words.to_owned())));
    assert_eq!(trap_in("main Main.cc:5:14"), None);
}
