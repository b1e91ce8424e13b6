//! Stress runs on a generator program, and on the problems of this repository.

use judge::support::json::{self, Value};

use super::{number, text};
use crate::support::{Desk, Ran, detail_has};
use crate::teeth::{CHAIN_REACTION, judge_source, mistaken};

/// It takes an empty stretch for an answer, which is wrong if all numbers are negative.
const KADANE: &str = r#"let mut best = 0;
    let mut run = 0;
    for x in &numbers(&input())[1..] {
        run = (run + x).max(0);
        best = best.max(run);
    }
    println!("{best}");"#;

/// It always prints 50 numbers, and at times all are negative.
const GENERATOR: &str = r#"let mut state: u64 = arg(1).parse().unwrap();
    let mut below = |bound: u64| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1);
        ((state >> 33) % bound) as i64
    };
    let top = below(120) - 20;
    let list: Vec<String> = (0..50).map(|_| (top - below(900)).to_string()).collect();
    println!("50\n{}", list.join(" "));"#;

const BRUTE_FORCE: &str = r#"let list = numbers(&input()).split_off(1);
    let mut best = i64::MIN;
    for start in 0..list.len() {
        for end in start..list.len() {
            best = best.max(list[start..=end].iter().sum());
        }
    }
    println!("{best}");"#;

const VALIDATOR: &str = "let count = numbers(&line());
    let list = numbers(&line());
    assert!(count == [list.len() as i64] && !list.is_empty() && input().is_empty());";

const BOTH: &str = "--reference r.rs --validator v.rs";

/// The problem is the largest sum of a non-empty stretch.
fn maximum_subarray(solution: &str) -> Desk {
    let desk = Desk::new();
    desk.rust("g.rs", GENERATOR);
    desk.rust("r.rs", BRUTE_FORCE);
    desk.rust("v.rs", VALIDATOR);
    desk.rust("a.rs", solution);
    desk
}

fn stress(desk: &Desk, flags: &str) -> Ran {
    desk.judge(&format!(
        "stress --cases c --source a.rs --generator g.rs {flags}"
    ))
}

#[track_caller]
fn failure(desk: &Desk, flags: &str, verdict: &str) -> Value {
    let ran = stress(desk, &format!("--json {flags}"));
    assert_eq!(ran.status(1).verdicts(), [verdict], "{}", ran.out);
    ran.row()
}

#[test]
#[ignore = "needs a long run"]
fn a_chain_reaction_shrinks_to_3_by_3_and_one_request() {
    let source = mistaken("forklift", CHAIN_REACTION);
    for seed in 1..=3 {
        // Without the stored cases, it is a generated input that is shrunk.
        let arguments = format!("stress forklift --cases none --json --no-save --seed {seed}");
        let row = judge_source(&arguments, &source).status(1).row();
        let input = text(&row, "input");
        let arguments = json::parse_sequence(input).unwrap();
        let rows = arguments[0].items().iter();
        let widths: Vec<usize> = rows.map(|row| row.as_str().unwrap().len()).collect();
        assert_eq!(widths, [3, 3, 3], "{input}");
        assert_eq!(arguments[1].items().len(), 1, "{input}");
        assert_eq!(row["saved"], Value::Null);
    }
}

#[test]
#[ignore = "needs a long run"]
fn the_solutions_here_survive() {
    for (problem, source) in [
        (
            "lights",
            include_str!("../../../../../problems/lights/src/main.rs"),
        ),
        (
            "forklift",
            include_str!("../../../../../problems/forklift/src/main.rs"),
        ),
    ] {
        let ran = judge_source(
            &format!("stress {problem} --json --no-save --runs 100"),
            source,
        );
        let start = r#"{"verdict":"AC","runs":100,"#;
        assert!(ran.status(0).out.starts_with(start), "{}", ran.out);
        assert!(number(&ran.row(), "compared") > 65, "{}", ran.out);
    }
}

#[test]
fn a_list_shrinks_with_its_count_and_is_saved_once() {
    let desk = maximum_subarray(KADANE);
    desk.case("c/stress", "1\n5\n", "5\n");
    let row = failure(&desk, BOTH, "WA");
    let texts = ["input", "expected", "output"].map(|field| text(&row, field));
    assert_eq!(texts, ["1\n-1\n", "-1\n", "0\n"]);
    assert_eq!(desk.read(text(&row, "saved")), "1\n-1\n");
    assert_eq!(desk.read("c/stress-2.out"), "-1\n");

    let again = stress(&desk, BOTH);
    again.status(1).has("it is case stress-2 already");
    again.has("--seed 1").has("expected   -1");
    assert_eq!(desk.list("c").len(), 4);
    assert_eq!(desk.read("c/stress.in"), "1\n5\n");
}

#[test]
fn the_number_of_workers_changes_nothing_and_the_seed_does() {
    let desk = maximum_subarray(KADANE);
    let hunt = |flags| failure(&desk, &format!("{BOTH} --no-save {flags}"), "WA");
    let alone = hunt("--seed 9 -j 1");
    let many = hunt("--seed 9 -j 7");
    assert_eq!(alone["input"], many["input"]);
    assert_eq!(alone["runs"], many["runs"]);
    assert_eq!(alone["seed"], Value::Int(9));
    assert!(!desk.path("c").exists());

    // A JE is not shrunk, so it shows the first input as it was generated.
    desk.rust("v.rs", "exit(1)");
    let first_input =
        |seed| failure(&desk, &format!("{BOTH} --seed {seed}"), "JE")["input"].clone();
    assert_ne!(first_input(9), first_input(10));
}

#[test]
fn without_a_validator_only_generated_inputs_are_tried() {
    let desk = maximum_subarray(KADANE);
    stress(&desk, "--reference r.rs")
        .status(1)
        .has("without a validator");
    assert!(desk.read("c/stress.in").starts_with("50\n"));
}

#[test]
fn a_broken_helper_is_never_blamed_on_the_solution() {
    for (file, role) in [
        ("g.rs", "generator"),
        ("r.rs", "reference"),
        ("v.rs", "validator"),
    ] {
        let desk = maximum_subarray("abort()");
        for body in ["exit(1)", "no such code"] {
            detail_has(&failure(desk.rust(file, body), BOTH, "JE"), role);
        }
        assert!(!desk.path("c").exists());
    }
    failure(&maximum_subarray("no such code"), "", "CE");
}

#[test]
fn without_a_reference_it_still_finds_crashes_and_loops() {
    let desk = maximum_subarray("assert!(numbers(&input()).iter().all(|&x| x > -500));");
    let row = failure(&desk, "--validator v.rs", "RE");
    assert_eq!(text(&row, "input"), "1\n-500\n");
    assert_eq!(row["expected"], Value::Null);
    assert_eq!(desk.list("c"), ["stress.in"]);

    desk.rust("a.rs", "loop {}");
    detail_has(
        &failure(&desk, "--validator v.rs --time-limit 0.1", "TLE"),
        "0.1 s",
    );

    let passed = stress(desk.rust("a.rs", ""), "--runs 5");
    passed
        .status(0)
        .has("answers were not checked")
        .has("RAN  9 runs ended cleanly")
        .has("--reference FILE");
}

#[test]
fn shrinking_keeps_the_verdict_and_explains_an_overflow() {
    let desk = maximum_subarray(
        r#"let a = numbers(&input()); assert!(a.len() > 3);
        println!("{}", a[0] as u8 - 200);"#,
    );
    let row = failure(&desk, BOTH, "WA");
    assert_eq!(text(&row, "input"), "3\n0 0 0\n");
    detail_has(&row, "attempt to subtract with overflow at a.rs:3");
}

#[test]
fn sizes_run_from_1_to_100_and_the_checker_is_used() {
    const LOGS_ITS_INPUT: &str = r#"let log = fs::File::options().append(true).create(true).open("sizes");
        log.unwrap().write_all(&fs::read(arg(1)).unwrap()).unwrap();"#;
    let desk = Desk::new();
    desk.rust("g.rs", r#"println!("{}", arg(2));"#);
    desk.rust("a.rs", "");
    desk.rust("r.rs", r#"println!("other");"#);
    desk.rust("k.rs", LOGS_ITS_INPUT);
    stress(&desk, "--reference r.rs --checker k.rs --runs 8 -j 1").status(0);
    assert_eq!(desk.read("sizes"), "1\n10\n20\n30\n100\n");
}
