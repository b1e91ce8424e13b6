//! `judge stress`

use judge::support::json::{self, Value};

use crate::support::{Desk, Ran, detail_has};
use crate::teeth::{CHAIN_REACTION, judge_source, mistaken};

const KADANE: &str = "let (mut best, mut run) = (0, 0);
    for x in &numbers(&input())[1..] { run = (run + x).max(0); best = best.max(run); }
    println!(\"{best}\");";

/// The largest sum of a non-empty stretch. The generator always prints 50 numbers.
fn maximum_subarray(solution: &str) -> Desk {
    let desk = Desk::new();
    let generator = "let mut s: u64 = arg(1).parse().unwrap();
        let mut next = |n: u64| { s = s.wrapping_mul(6364136223846793005).wrapping_add(1); ((s >> 33) % n) as i64 };
        let top = next(120) - 20;
        println!(\"50\\n{}\", (0..50).map(|_| (top - next(900)).to_string()).collect::<Vec<_>>().join(\" \"));";
    let reference = "let a = numbers(&input()).split_off(1); let (a, n) = (&a, a.len());
        println!(\"{}\", (0..n).flat_map(|i| (i..n).map(move |j| a[i..=j].iter().sum::<i64>())).max().unwrap());";
    let validator = "let (n, a) = (numbers(&line()), numbers(&line()));
        assert!(n == [a.len() as i64] && !a.is_empty() && input().is_empty());";
    desk.rust("g.rs", generator)
        .rust("r.rs", reference)
        .rust("v.rs", validator)
        .rust("a.rs", solution);
    desk
}

fn stress(desk: &Desk, flags: &str) -> Ran {
    desk.judge(&format!(
        "stress --cases c --source a.rs --generator g.rs {flags}"
    ))
}

fn failure(desk: &Desk, flags: &str, verdict: &str) -> Value {
    let ran = stress(desk, &format!("--json {flags}"));
    assert_eq!(ran.status(1).verdicts(), [verdict], "{}", ran.out);
    ran.rows().remove(0)
}

const BOTH: &str = "--reference r.rs --validator v.rs";

#[test]
fn a_chain_reaction_shrinks_to_3_by_3_and_one_request() {
    for seed in 1..=3 {
        let arguments = format!("stress forklift --json --no-save --seed {seed}");
        let row = judge_source(&arguments, &mistaken("forklift", CHAIN_REACTION))
            .status(1)
            .rows()
            .remove(0);
        let input = row["input"].as_str().unwrap();
        let lines: Vec<Value> = input
            .lines()
            .map(|line| json::parse(line).unwrap())
            .collect();
        let widths: Vec<usize> = lines[0]
            .items()
            .iter()
            .map(|row| row.as_str().unwrap().len())
            .collect();
        assert_eq!(
            (widths, lines[1].items().len(), &row["saved"]),
            (vec![3; 3], 1, &Value::Null),
            "{input}"
        );
    }
}

#[test]
fn the_solutions_here_survive() {
    for (problem, source) in [
        (
            "lights",
            include_str!("../../../../problems/lights/src/main.rs"),
        ),
        (
            "forklift",
            include_str!("../../../../problems/forklift/src/main.rs"),
        ),
    ] {
        let ran = judge_source(
            &format!("stress {problem} --json --no-save --runs 300"),
            source,
        );
        assert!(
            ran.status(0)
                .out
                .starts_with("{\"verdict\":\"AC\",\"runs\":300,"),
            "{}",
            ran.out
        );
        assert!(
            ran.rows()[0]["compared"].as_int() > Some(200),
            "{}",
            ran.out
        );
    }
}

#[test]
fn a_list_shrinks_with_its_count_and_is_saved_once() {
    let desk = maximum_subarray(KADANE);
    desk.case("c/stress", "1\n5\n", "5\n");
    let row = failure(&desk, BOTH, "WA");
    let fields = ["input", "expected", "output"].map(|field| row[field].as_str().unwrap());
    assert_eq!(fields, ["1\n-1\n", "-1\n", "0\n"]);
    assert_eq!(
        [
            desk.read(row["saved"].as_str().unwrap()),
            desk.read("c/stress-2.out")
        ],
        ["1\n-1\n", "-1\n"]
    );
    stress(&desk, BOTH)
        .status(1)
        .has("it is case stress-2 already")
        .has("--seed 1")
        .has("expected   -1");
    assert_eq!(
        (desk.list("c").len(), &*desk.read("c/stress.in")),
        (4, "1\n5\n")
    );
}

#[test]
fn the_number_of_workers_changes_nothing_and_the_seed_does() {
    let desk = maximum_subarray(KADANE);
    let hunt = |flags| failure(&desk, &format!("--reference r.rs --no-save {flags}"), "WA");
    let [alone, many] = ["--seed 9 -j 1", "--seed 9 -j 7"].map(hunt);
    assert_eq!(
        (&alone["input"], &alone["runs"]),
        (&many["input"], &many["runs"])
    );
    assert_eq!(alone["seed"], Value::Int(9));
    assert_ne!(alone["input"], hunt("--seed 10")["input"]);
    assert!(!desk.path("c").exists());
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
    assert_eq!(
        (row["input"].as_str(), &row["expected"]),
        (Some("1\n-500\n"), &Value::Null)
    );
    assert_eq!(desk.list("c"), ["stress.in"]);
    let row = failure(
        desk.rust("a.rs", "loop {}"),
        "--validator v.rs --time-limit 0.1",
        "TLE",
    );
    detail_has(&row, "0.1 s");
    let passed = stress(desk.rust("a.rs", ""), "--runs 5");
    passed
        .status(0)
        .has("answers were not checked")
        .has("5 runs passed");
}

#[test]
fn shrinking_keeps_the_verdict_and_explains_an_overflow() {
    let desk = maximum_subarray(
        "let a = numbers(&input()); assert!(a.len() > 3);\nprintln!(\"{}\", a[0] as u8 - 200);",
    );
    let row = failure(&desk, BOTH, "WA");
    assert_eq!(row["input"].as_str(), Some("3\n0 0 0\n"));
    detail_has(&row, "attempt to subtract with overflow at a.rs:3");
}

#[test]
fn sizes_run_from_1_to_100_and_the_checker_is_used() {
    let desk = Desk::new();
    desk.rust("g.rs", "println!(\"{}\", arg(2));")
        .rust("a.rs", "")
        .rust("r.rs", "println!(\"other\");");
    desk.rust(
        "k.rs",
        "let log = fs::File::options().append(true).create(true).open(\"sizes\");
        log.unwrap().write_all(&fs::read(arg(1)).unwrap()).unwrap();",
    );
    stress(&desk, "--reference r.rs --checker k.rs --runs 4 -j 1").status(0);
    assert_eq!(desk.read("sizes"), "1\n34\n67\n100\n");
}
