//! What a report says beside the verdict, and what `paste` must not lose.

use super::{LONG_LIST, REFERENCE, SHORT_LIST, SUM, problem, sum_but, sum_wrong_if};
use crate::support::{Desk, Running};

#[test]
fn nearly_always_the_same_answer_gets_a_note_that_suggests_sometimes() {
    let impossible_unless_zero = sum_wrong_if("all[1..].iter().sum::<i64>() != 0");
    let desk = problem("n:5..50\na[n]:1..1e9\n", &impossible_unless_zero);
    let ran = desk.judge("stress a --runs 30");
    ran.status(0)
        .has("30 of 30 inputs have the same answer, `-1`")
        .has("sometimes");
    desk.rust("problems/a/src/main.rs", SUM);
    desk.judge("stress a --runs 30")
        .status(0)
        .lacks("same answer");
}

#[test]
#[ignore = "needs a long run"]
fn a_quadratic_pass_on_programmers_gets_its_growth_and_a_warning() {
    const QUADRATIC: &str = "let n = numbers(&input())[0];
        let mut state = 1u64;
        for _ in 0..n * n { state = black_box(state.wrapping_mul(3) ^ 1) }";
    let desk = problem("n:1..20_000\n", QUADRATIC);
    desk.rust(REFERENCE, "");
    let ran = desk.judge("stress a --largest --site programmers --time-limit 10");
    ran.status(0)
        .has("; about n²")
        .has("efficiency tests are stricter");
}

#[test]
fn a_counter_example_from_a_description_says_that_the_description_may_be_too_wide() {
    let desk = problem(SHORT_LIST, &sum_but("n >= 2", "abort()"));
    let advice = "if the statement forbids this input, tighten the description";
    desk.judge("stress a --no-save").status(1).has(advice);
    desk.judge("stress a --no-save --json")
        .status(1)
        .says(advice);
}

#[test]
fn a_short_input_is_shown_however_it_fails() {
    let desk = problem(
        "n:1..1e9",
        "if numbers(&input())[0] > 1000 { loop { black_box(1); } }",
    );
    desk.case("cases/a/1", "1\n", "");
    let shown = "input      1000000000\n";
    desk.judge("stress a --largest --time-limit 0.05")
        .status(1)
        .has(shown);
    desk.judge("paste a --time-limit 0.05")
        .status(1)
        .says(shown);

    desk.case("cases/a/1", "1\n".repeat(27), "other");
    desk.judge("test a")
        .status(1)
        .has("input      1\n")
        .lacks("bytes)");
}

#[test]
fn the_command_that_paste_gives_works_on_a_draft() {
    let desk = problem("n:1..?\na[n]:1..9", &sum_but("n >= 2", "abort()"));
    desk.case("cases/a/1", "1\n5\n", "5");
    desk.write("problems/a/examples/a-large.txt", "2\n1 2\n");
    let ran = desk.judge("paste a");
    ran.status(1).says("still a draft");
    desk.judge(&ran.command("shrink it")).status(1).has("RE");
}

#[test]
#[cfg(unix)]
fn a_rerun_line_with_unusual_characters_runs_as_printed() {
    let desk = Desk::new();
    desk.rust("a.rs", "").case("c/a\u{2005}b", "", "other");
    let arguments = desk.test("").status(1).command("rerun");
    let mut shell = std::process::Command::new("sh");
    shell.arg("-c").arg(format!("printf '[%s]' {arguments}"));
    crate::support::run(shell, "").has("[--case][a\u{2005}b]");
}

#[test]
fn watch_draws_a_divider_with_the_time_before_each_further_round() {
    let desk = Desk::new();
    desk.rust("a.rs", "").case("c/1", "", "");
    let judge = Running::start(desk.command("--cases c --source a.rs --watch"));
    assert!(!judge.until("Waiting").contains('─'));
    desk.write("c/1.out", "other");
    let round = judge.until("Waiting");
    let divider = round
        .lines()
        .find(|line| line.starts_with('─'))
        .expect(&round);
    let clock = divider
        .trim_matches(['─', ' '])
        .replace(char::is_numeric, "0");
    assert_eq!(clock, "00:00:00");
}

#[test]
fn a_forced_paste_gets_past_a_description_that_cannot_be_generated_from() {
    let desk = problem(LONG_LIST, SUM);
    desk.case("cases/a/1", "1\n5\n", "5");
    for (description, error) in [
        ("n:1..1e9\na[n]:1..9", "30 million"),
        ("n:1..1,000", "line 1"),
    ] {
        desk.write("problems/a/input.spec", description);
        desk.judge("paste a").refused(error);
        let forced = desk.judge("paste a --force");
        forced
            .status(0)
            .has("fn main")
            .says("warning: ")
            .says(error);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn an_output_file_is_as_before_if_writing_it_fails() {
    let desk = Desk::new();
    let long_comment = format!("// {}\n", "x".repeat(100_000));
    desk.rust("a.rs", &long_comment).case("c/1", "", "");
    let arguments = "paste --cases c --source a.rs --output Main.rs";
    desk.judge(arguments).status(0);
    desk.write("Main.rs", "an earlier paste");

    // The build is cached by now, so the text is the only large file that is written.
    let judge = desk.command(arguments);
    let mut limited = std::process::Command::new("sh");
    limited.args(["-c", r#"trap '' XFSZ; ulimit -f 50; exec "$@""#, "sh"]);
    limited.arg(judge.get_program()).args(judge.get_args());
    limited.current_dir(desk.path(""));
    limited.envs(
        judge
            .get_envs()
            .filter_map(|(name, value)| Some((name, value?))),
    );
    crate::support::run(limited, "").refused("Main.rs");
    assert_eq!(desk.read("Main.rs"), "an earlier paste");
}
