//! What is held against the stored cases before a hunt, and what the references must agree on.

use judge::support::json::Value;

use super::{
    REFERENCE, SHORT_LIST, SUM, VALIDATOR, number, outcome, problem, sum_but, sum_wrong_if, text,
};
use crate::support::{Desk, detail_has};

const SECOND_REFERENCE: &str = "problems/a/examples/a-reference-2.rs";

/// The sum of a short list, with a sample of three numbers.
fn with_sample(solution: &str) -> Desk {
    let desk = problem(SHORT_LIST, solution);
    desk.case("cases/a/sample", "3\n7 8 9\n", "24\n");
    desk
}

#[test]
fn a_solution_that_fails_a_stored_case_gets_that_verdict_with_or_without_a_reference() {
    let desk = with_sample(&sum_wrong_if("all[1..] == [7, 8, 9]"));
    for _ in ["without a reference", "with one"] {
        let row = outcome(&desk, "--seed 5", "WA");
        let texts = ["input", "expected", "output"].map(|field| text(&row, field));
        assert_eq!(texts, ["3\n7 8 9\n", "24\n", "-1\n"]);
        assert_eq!(number(&row, "seed"), 5);
        assert_eq!(number(&row, "runs"), 0);
        assert_eq!(row["saved"], Value::Null);
        desk.rust(REFERENCE, SUM);
    }
    assert_eq!(desk.list("cases/a").len(), 2);
    assert_eq!(number(&outcome(&desk, "--case sample", "WA"), "runs"), 1);

    desk.case("cases/a/other", "1\n1\n", "1\n");
    for particular in ["--only 1", "--case other", "--largest"] {
        outcome(&desk, particular, "AC");
    }
}

#[test]
fn a_stored_case_that_fails_is_shrunk_and_the_result_is_saved_once() {
    let desk = with_sample(&sum_wrong_if("n >= 2"));
    desk.rust(REFERENCE, SUM);
    assert_eq!(text(&outcome(&desk, "", "WA"), "input"), "2\n1 1\n");
    assert_eq!(outcome(&desk, "", "WA")["saved"], Value::Null);
    assert_eq!(desk.list("cases/a").len(), 4);
}

#[test]
fn a_case_without_an_answer_only_has_to_run_cleanly_and_a_blank_one_is_skipped() {
    let desk = problem(SHORT_LIST, &sum_but("all[1..] == [7, 8, 9]", "abort()"));
    desk.write("cases/a/1.in", "");
    outcome(&desk, "--runs 2", "RAN");
    desk.write("cases/a/2.in", "1\n4\n");
    outcome(&desk, "--runs 2", "RAN");
    desk.write("cases/a/3.in", "3\n7 8 9\n");
    outcome(&desk, "--runs 2 --no-save", "RE");
}

#[test]
fn a_reference_that_fails_a_stored_case_is_je_and_nothing_is_saved() {
    let desk = with_sample(SUM);
    for reference in [sum_wrong_if("n >= 2"), sum_but("n >= 2", "abort()")] {
        let row = outcome(desk.rust(REFERENCE, &reference), "", "JE");
        detail_has(
            &row,
            "either case sample or the reference a-reference.rs is wrong",
        );
        assert_eq!(desk.list("cases/a").len(), 2);
    }
}

#[test]
fn a_reference_that_passes_a_limit_only_skips_that_case() {
    let floods = r#"loop { print!("{}", "x".repeat(1 << 20)) }"#;
    let desk = with_sample(SUM);
    desk.rust(REFERENCE, &sum_but("all[1..] == [7, 8, 9]", floods));
    let row = outcome(&desk, "--runs 2", "AC");
    assert_eq!(row["compared"], row["runs"]);
}

#[test]
fn a_validator_that_rejects_a_stored_case_is_a_warning() {
    let desk = with_sample(SUM);
    desk.rust(
        VALIDATOR,
        r#"if numbers(&input())[1..] == [7, 8, 9] { eprintln!("no rise"); exit(3) }"#,
    );
    let ran = desk.judge("stress a --runs 2");
    ran.status(0)
        .has("warning: the validator rejects case sample: no rise");
}

#[test]
fn a_validator_that_dies_of_its_own_bug_is_je_and_does_not_filter() {
    let bad_access = "unsafe { (black_box(8usize) as *mut u8).write_volatile(1) }";
    let desk = problem(SHORT_LIST, SUM);
    desk.rust(VALIDATOR, &sum_but("n >= 2", bad_access));
    let row = outcome(&desk, "", "JE");
    detail_has(&row, "the validator failed");
    assert_eq!(number(&row, "filtered"), 0);
}

#[test]
#[ignore = "needs python3"]
fn a_python_validator_rejects_by_an_assertion_and_is_broken_by_a_wrong_name() {
    let desk = problem(SHORT_LIST, SUM);
    for (bug, name) in [
        ("print(m)", "NameError"),
        ("n.size", "AttributeError"),
        ("import nothing", "nothing"),
    ] {
        desk.write("v.py", format!("n = int(input())\nif n > 1:\n    {bug}\n"));
        detail_has(&outcome(&desk, "--validator v.py", "JE"), name);
    }
    desk.write("v.py", "assert int(input()) < 5, 'too long'\n");
    let ran = desk.judge("stress a --validator v.py --runs 10");
    ran.status(0).has("most often with: ").has("too long");
}

#[test]
fn a_validator_that_crashes_on_a_guess_only_rejects_it() {
    const TRUSTS_THE_COUNT: &str = "let all = numbers(&input());
        if all.len() < 2 || all.len() as i64 != all[0] + 1 {
            unsafe { (black_box(8usize) as *mut u8).write_volatile(1) }
        }";
    let desk = Desk::workspace();
    desk.problem("a", "", &sum_wrong_if("n >= 2"));
    desk.rust(REFERENCE, SUM).rust(VALIDATOR, TRUSTS_THE_COUNT);
    desk.case("cases/a/sample", "3\n7 8 9\n", "24\n");
    assert_eq!(
        text(&outcome(&desk, "--case sample", "WA"), "input"),
        "2\n0 0\n"
    );
}

#[test]
fn the_report_gives_the_share_of_rejected_inputs_and_the_commonest_reason() {
    const VALIDATES: &str = r#"let n = numbers(&input())[0];
        if n == 10 { eprintln!("ten"); exit(1) }
        if n > 6 { eprintln!("{n} is too large"); exit(3) }"#;
    let desk = problem("n:1..10", "");
    let ran = desk.rust(VALIDATOR, VALIDATES).judge("stress a --json");
    ran.status(0)
        .says("filtered out 4 of 10 inputs (40%)")
        .says(" is too large");
    assert_eq!(number(&ran.row(), "filtered"), 4);
    assert_eq!(number(&ran.row(), "runs"), 6);
}

#[test]
fn a_reference_with_other_spacing_is_compared_by_tokens_and_its_answer_is_not_saved() {
    let echo = |gap: &str, most: usize| {
        format!(r#"for x in numbers(&input())[1..].iter().take({most}) {{ print!("{{x}}{gap}") }}"#)
    };
    let desk = problem(SHORT_LIST, &echo(" ", 99));
    desk.case("cases/a/sample", "3\n7 8 9\n", "7 8 9\n");
    desk.rust(REFERENCE, &echo(r"\n", 99));
    desk.judge("stress a --runs 10")
        .status(0)
        .has("compared by tokens");

    desk.rust("problems/a/src/main.rs", &echo(" ", 3));
    desk.judge("stress a")
        .status(1)
        .has("WA")
        .has("without an answer");
    assert_eq!(
        desk.list("cases/a"),
        ["sample.in", "sample.out", "stress.in"]
    );
}

#[test]
fn a_reference_that_fails_a_case_or_does_not_build_is_dropped_if_another_is_left() {
    let desk = with_sample(SUM);
    desk.rust(REFERENCE, &sum_wrong_if("n >= 2"))
        .rust(SECOND_REFERENCE, SUM);
    desk.rust("problems/a/examples/a-reference-3.rs", "no such code");
    let ran = desk.judge("stress a --runs 10");
    ran.status(0)
        .has("a-reference.rs was left out: either case sample");
    ran.has("a-reference-3.rs was left out, as it does not build here");
}

#[test]
fn references_that_disagree_are_je_whichever_the_solution_sides_with() {
    let wrong = sum_wrong_if("n >= 5");
    for (first, second) in [(SUM, wrong.as_str()), (wrong.as_str(), SUM)] {
        let desk = with_sample(SUM);
        desk.rust(REFERENCE, first).rust(SECOND_REFERENCE, second);
        let row = outcome(&desk, "", "JE");
        for words in [
            "a-reference.rs says: ",
            "a-reference-2.rs says: ",
            "says: -1",
            "To drop",
        ] {
            detail_has(&row, words);
        }
        assert_eq!(desk.list("cases/a").len(), 2);
    }
}

#[test]
fn an_imported_generator_gets_only_the_seed_and_one_that_does_not_build_is_left_out() {
    let desk = Desk::workspace();
    desk.write("t/7/metadata.yaml", "timeLimitMs: 1000\n");
    desk.case("t/7/sample_1", "1\n5\n", "5\n")
        .rust("t/7/correct.rs", SUM);
    desk.rust(
        "t/7/generator.rs",
        r#"assert_eq!(env::args().len(), 2); println!("1\n{}", arg(1));"#,
    );
    desk.judge("new 7 --from t/7").status(0);
    desk.rust("problems/p7/src/main.rs", SUM);
    desk.judge("stress 7 --runs 3")
        .status(0)
        .has("3 answers checked");

    // As the judge of an earlier release imported it, on a machine that had the library.
    let origin = "problems/p7/examples/ORIGIN.txt";
    let listed = "p7-generate-boost.rs  <-  generator_boost.rs\np7-generate.rs  <-";
    desk.write(
        origin,
        desk.read(origin).replace("p7-generate.rs  <-", listed),
    );
    desk.rust("problems/p7/examples/p7-generate-boost.rs", "no such code");
    desk.judge("stress 7 --runs 3")
        .status(0)
        .has("p7-generate-boost.rs was left out");
}
