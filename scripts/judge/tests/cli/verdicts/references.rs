//! A reference is believed only as far as it was checked, and `stress` says what it checked.
//!
//! The problem is to add two numbers. Its sample is `1 2`.

use judge::support::json::Value;

use crate::support::{Desk, Ran, detail_has, run};

const MAIN: &str = "problems/sum/src/main.rs";
const REFERENCE: &str = "problems/sum/examples/sum-reference.rs";
const SAMPLE: [&str; 2] = ["1.in", "1.out"];

const RIGHT: &str = r#"let n = numbers(&input()); println!("{}", n[0] + n[1]);"#;
/// The addition is on line 2 of its file.
const IN_32_BITS: &str = r#"let n = numbers(&input()); println!("{}", n[0] as i32 + n[1] as i32);"#;
const THREE: &str = r#"println!("3");"#;

fn sum(settings: &str, solution: &str) -> Desk {
    let desk = Desk::workspace();
    desk.problem("sum", settings, solution);
    desk.write("problems/sum/input.spec", "a:1..2e9 b:1..2e9\n");
    desk.case("cases/sum/1", "1 2\n", "3\n");
    desk
}

/// A program that passes the sample, and does `otherwise` on any other input.
fn only_the_sample(otherwise: &str) -> String {
    format!(r#"if numbers(&input()) == [1, 2] {{ {THREE} }} else {{ {otherwise} }}"#)
}

#[track_caller]
fn stress(desk: &Desk, flags: &str, verdict: &str) -> Value {
    let ran = desk.judge(&format!("stress sum --runs 20 --json {flags}"));
    assert_eq!(ran.verdicts(), [verdict], "{}", ran.all());
    let has_passed = ["AC", "RAN"].contains(&verdict);
    ran.status(if has_passed { 0 } else { 1 }).row()
}

fn save(desk: &Desk, input: &str) -> Ran {
    run(desk.command("run sum --save mine"), input)
}

#[test]
fn with_no_answer_compared_it_is_ran_with_the_command_that_gets_a_reference() {
    let desk = sum("", THREE);
    assert_eq!(stress(&desk, "", "RAN")["compared"], Value::Int(0));
    let ran = desk.judge("stress sum --runs 20");
    ran.status(0).has("\n  RAN ").lacks("AC");
    ran.has("only crashes, overflows and limits");
    assert_eq!(ran.command("next"), "ask sum");
}

#[test]
#[ignore = "needs javac"]
fn the_report_on_java_does_not_claim_to_have_looked_for_overflows() {
    let desk = sum("", "");
    let main = "public static void main(String[] a) { System.out.println(3); }";
    desk.write("Main.java", format!("public class Main {{ {main} }}"));
    let ran = desk.judge("stress sum --source Main.java --runs 2");
    ran.status(0)
        .has("only crashes and limits")
        .lacks("overflow");
}

#[test]
fn an_overflow_in_both_the_solution_and_the_reference_is_never_a_pass() {
    let desk = sum("", IN_32_BITS);
    desk.rust(REFERENCE, IN_32_BITS);
    let row = stress(&desk, "", "RE");
    detail_has(&row, "overflow at main.rs:2");
    assert_eq!(row["expected"], Value::Null);
    assert_eq!(desk.list("cases/sum"), ["1.in", "1.out", "stress.in"]);
}

#[test]
fn a_reference_that_overflows_is_je_with_its_line_unless_another_is_clean() {
    let desk = sum("", RIGHT);
    desk.rust(REFERENCE, IN_32_BITS);
    detail_has(&stress(&desk, "", "JE"), "overflow at sum-reference.rs:2");
    assert_eq!(desk.list("cases/sum"), SAMPLE);

    let ran = save(&desk, "2000000000 2000000000\n");
    ran.says("sum-reference.rs:2").says("without an answer");
    assert!(!desk.path("cases/sum/mine.out").exists());

    desk.rust("problems/sum/examples/sum-reference-2.rs", RIGHT);
    stress(&desk, "", "AC");
}

#[test]
fn run_saves_nothing_from_a_reference_that_fails_the_sample() {
    let desk = sum("", RIGHT);
    desk.rust(REFERENCE, r#"println!("0");"#);
    let ran = save(&desk, "5 6\n");
    ran.status(0)
        .says("either case 1 or the reference sum-reference.rs is wrong");
    assert_eq!(desk.list("cases/sum"), ["1.in", "1.out", "mine.in"]);
}

#[test]
fn a_reference_that_prints_nothing_is_je_unless_a_case_has_such_an_answer() {
    let desk = sum("", RIGHT);
    desk.rust(REFERENCE, &only_the_sample(""));
    detail_has(&stress(&desk, "", "JE"), "gives an empty answer");
    assert_eq!(desk.list("cases/sum"), SAMPLE);

    desk.case("cases/sum/2", "7 7\n", "");
    stress(&desk, "--largest --no-save", "WA");
}

#[test]
#[ignore = "needs python3"]
fn a_reference_that_returns_none_is_je() {
    let desk = sum("style = 'function'", "");
    desk.write("problems/sum/input.spec", "a:1..9\nb:1..9\n");
    desk.case("cases/sum/1", "1, 2\n", "3\n");
    desk.write("a.py", "def solution(a, b):\n    return a + b\n");
    desk.write(
        "r.py",
        "def solution(a, b):\n    if a < b:\n        return a + b\n",
    );
    detail_has(
        &stress(&desk, "--source a.py --reference r.py", "JE"),
        "`null`",
    );
    assert_eq!(desk.list("cases/sum"), SAMPLE);
}

#[test]
fn the_checker_judges_the_references_answer_before_the_solution_is_blamed() {
    const TRUSTS_THE_ANSWER: &str = r#"let count = |n| numbers(&fs::read_to_string(arg(n)).unwrap()).len();
        if count(2) > count(3) { eprintln!("too many"); exit(1) }
        if count(2) != 2 { eprintln!("two are due"); exit(1) }"#;
    let desk = sum("checker = 'check.rs'", r#"println!("3 3");"#);
    desk.rust("problems/sum/check.rs", TRUSTS_THE_ANSWER);
    desk.case("cases/sum/1", "1 2\n", "3 3\n");
    let one_number = r#"println!("{}", if numbers(&input()) == [1, 2] { "3 3" } else { "3" });"#;
    desk.rust(REFERENCE, one_number);
    let row = stress(&desk, "", "JE");
    detail_has(&row, "the checker refuses the answer of the reference");
    detail_has(&row, "two are due");
    assert_eq!(desk.list("cases/sum"), SAMPLE);
}

#[test]
fn a_special_judge_without_a_checker_is_ran_and_no_answer_is_saved() {
    let desk = sum("special-judge = true", THREE);
    desk.rust(REFERENCE, RIGHT);
    let ran = desk.judge("stress sum --runs 20");
    ran.status(0).has("\n  RAN ").has("no checker");
    assert_eq!(ran.command("next"), "ask sum");

    save(&desk, "5 6\n").says("without an answer");
    desk.rust(MAIN, &only_the_sample("abort()"));
    stress(&desk, "--largest", "RE");
    let cases = desk.list("cases/sum");
    assert_eq!(cases, ["1.in", "1.out", "mine.in", "stress.in"]);
}

#[test]
fn an_import_compares_accepted_solutions_as_the_problem_does() {
    let desk = sum("compare = 'float:1e-3'", RIGHT);
    desk.write("t/metadata.yaml", "timeLimitMs: 1000\n");
    desk.case("t/sample_1", "1 2\n", "3\n");
    desk.write("t/additional.in", "5 6\n");
    desk.rust("t/correct_a.rs", RIGHT);
    desk.rust("t/correct_b.rs", &RIGHT.replace("{}", "{}.00001"));
    let ran = desk.judge("add sum t");
    ran.status(0).lacks("left out").lacks("disagree");
    assert_eq!(desk.read("cases/sum/additional.out"), "11\n");
}

#[test]
fn a_reference_under_another_name_is_named_with_the_name_that_it_needs() {
    let desk = sum("", RIGHT);
    for file in ["reference.py", "sum_reference.py", "notes.py"] {
        desk.write(&format!("problems/sum/examples/{file}"), "");
    }
    let ran = desk.judge("stress sum --runs 2");
    for file in ["/reference.py", "/sum_reference.py"] {
        ran.has(&format!(
            "{file} is not used; to use it, name it sum-reference.py"
        ));
    }
    ran.lacks("notes.py");
}

#[test]
#[ignore = "needs g++"]
fn a_bad_index_on_a_small_input_is_re_though_the_answer_is_right() {
    const PAST_THE_END: &str = "#include <cstdio>
        #include <vector>
        int main() { long long a, b; scanf(\"%lld %lld\", &a, &b);
            std::vector<int> one(1);
            volatile int unused = one[a > 2 && a < 100 && b != 2];
            printf(\"%lld\\n\", a + b); }";
    let desk = sum("", "");
    desk.write("a.cpp", PAST_THE_END).rust(REFERENCE, RIGHT);
    desk.write("problems/sum/input.spec", "a:1..2e9 b:1..2\n");
    detail_has(&stress(&desk, "--source a.cpp", "RE"), "at a.cpp:5");
}

#[test]
#[ignore = "needs gcc"]
fn memory_that_was_never_set_fails_a_solution_and_discredits_a_reference() {
    const UNSET: &str = "#include <stdio.h>
        #include <stdlib.h>
        int main() { long long a, b; volatile long long *sum = malloc(1 << 20);
            scanf(\"%lld %lld\", &a, &b);
            printf(\"%lld\\n\", sum[9] + a + b); }";
    let desk = sum("", THREE);
    desk.write("a.c", UNSET).rust(REFERENCE, RIGHT);
    detail_has(
        &stress(&desk, "--source a.c --no-save", "RE"),
        "unset memory",
    );
    detail_has(&stress(&desk, "--reference a.c", "JE"), "unset memory");
}

#[test]
fn add_keeps_a_source_that_passes_the_cases_as_a_reference_under_a_free_name() {
    let desk = sum("", THREE);
    desk.rust("blog.rs", RIGHT);
    for verb in ["created", "had"] {
        desk.judge("add sum blog.rs").status(0).has(verb);
    }
    assert_eq!(desk.read(REFERENCE), desk.read("blog.rs"));
    stress(&desk, "--no-save", "WA");

    // Cargo builds the copy, which has no `part.rs` beside it.
    desk.write("part.rs", "pub const SUM: u8 = 3;");
    desk.write(
        "other.rs",
        r#"mod part; fn main() { println!("{}", part::SUM) }"#,
    );
    desk.judge("add sum other.rs").status(0);
    assert!(
        desk.read("problems/sum/examples/sum-reference-2.rs")
            .contains("u8 = 3")
    );
    assert_eq!(desk.read(REFERENCE), desk.read("blog.rs"));
}

#[test]
fn add_keeps_no_source_that_fails_a_case_or_that_no_case_can_try() {
    let desk = sum("", RIGHT);
    for (body, cause) in [
        (r#"println!("0");"#, "gives another answer"),
        ("abort()", "the reference failed"),
        ("no such code", "does not compile"),
    ] {
        desk.rust("blog.rs", body);
        desk.judge("add sum blog.rs").status(1).has(cause);
    }
    desk.problem("bare", "", "").rust("blog.rs", RIGHT);
    desk.judge("add bare blog.rs")
        .refused("no case with an answer");
    assert!(!desk.path("problems/sum/examples").exists());
}
