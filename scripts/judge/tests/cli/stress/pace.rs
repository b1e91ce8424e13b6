//! References that are slow, or that cannot take large inputs.

use super::{LONG_LIST, REFERENCE, SUM, log, number, outcome, problem, sum_but, sum_wrong_if};
use crate::support::detail_has;

const ENDLESS: &str = "loop { black_box(1); }";

#[test]
#[ignore = "needs a long run"]
fn a_brute_force_that_times_out_on_large_inputs_still_answers_every_small_one() {
    let desk = problem(LONG_LIST, SUM);
    desk.rust(REFERENCE, &sum_but("n > 50", ENDLESS));
    let ran = desk.judge("stress a --runs 40 --max-size 30 -j 1");
    let line = ran
        .status(0)
        .out
        .lines()
        .find(|line| line.contains(" at the limits"))
        .unwrap();
    let largest: usize = line.split_whitespace().nth(3).unwrap().parse().unwrap();
    let checked = 40 - largest;
    ran.has(&format!(
        "AC   40 runs passed; {checked} of 40 answers checked, up to size "
    ));
    ran.has(&format!(
        "did not keep up, so {largest} answers not checked"
    ));
}

#[test]
#[ignore = "needs a long run"]
fn a_slow_reference_is_left_behind_on_a_generators_large_inputs() {
    const GENERATOR: &str = r#"let n = arg(2);
        println!("{n}\n{}", "1 ".repeat(n.parse().unwrap()));"#;
    let desk = problem(LONG_LIST, SUM);
    desk.rust(REFERENCE, &sum_but("n > 99", ENDLESS))
        .rust("g.rs", GENERATOR);
    let ran = desk.judge("stress a --runs 20 --generator g.rs -j 1 --json");
    ran.status(0).says("did not keep up");
    assert!(number(&ran.row(), "compared") >= 5, "{}", ran.out);
}

#[test]
#[ignore = "needs a long run"]
fn a_reference_that_needs_more_than_a_glance_checks_large_inputs_in_the_end() {
    // It spins until it is stopped, the first time that it gets each large input.
    let slow_once = r#"let mark = env::temp_dir().join(format!("seen-{}", all.iter().sum::<i64>()));
        while fs::File::create_new(&mark).is_ok() { loop { black_box(1); } }"#;
    let desk = problem(LONG_LIST, &sum_wrong_if("n == 3000"));
    desk.rust(REFERENCE, &sum_but("n == 3000", slow_once));
    outcome(&desk, "--runs 4 --max-size 30 --no-save -j 1", "WA");
}

#[test]
#[ignore = "needs python3"]
fn a_reference_that_is_slow_to_start_answers_every_small_input() {
    const SLOW_START: &str = "import time
while time.process_time() < 0.04:
    pass
input()
print(sum(map(int, input().split())))
";
    let desk = problem(LONG_LIST, SUM);
    desk.write("r.py", SLOW_START);
    let row = outcome(&desk, "--runs 120 --reference r.py", "AC");
    assert_eq!(number(&row, "compared"), 120);
}

#[test]
fn a_crash_of_the_reference_is_a_note_on_the_largest_inputs_and_je_on_others() {
    let desk = problem(LONG_LIST, SUM);
    desk.rust(REFERENCE, &sum_but("n > 50", r#"panic!("out of room")"#));
    for flags in ["--largest", "--runs 20 --max-size 10"] {
        let ran = desk.judge(&format!("stress a {flags}"));
        ran.status(0).has("out of room").lacks("did not keep up");
    }
    detail_has(&outcome(&desk, "--runs 60", "JE"), "the reference failed");
    desk.write("cases/a/long.in", format!("60\n{}\n", ["1"; 60].join(" ")));
    outcome(&desk, "--case long", "JE");

    // That crash does not hide what the reference can still show.
    desk.rust("problems/a/src/main.rs", &sum_wrong_if("n == 7"));
    outcome(&desk, "--no-save --runs 1000", "WA");
}

#[test]
#[ignore = "needs a long run"]
fn a_reference_that_hangs_is_je() {
    let desk = problem(LONG_LIST, SUM);
    desk.rust(REFERENCE, "loop { park() }");
    detail_has(
        &outcome(&desk, "--time-limit 0.1 -j 1", "JE"),
        "a-reference.rs",
    );
}

#[test]
fn a_brute_force_is_not_asked_about_large_inputs_that_a_fast_reference_answers() {
    let desk = problem(LONG_LIST, SUM);
    desk.rust(REFERENCE, &sum_but("true", &log(r#""{n}""#)));
    desk.rust("problems/a/examples/a-reference-fast.rs", SUM);
    let row = outcome(&desk, "--runs 50", "AC");
    assert_eq!(number(&row, "compared"), 50);
    let asked = desk.read("log");
    let counts: Vec<usize> = asked.lines().map(|n| n.parse().unwrap()).collect();
    assert!(counts.len() > 15, "{asked}");
    assert!(counts.iter().all(|&n| n <= 50), "{asked}");
}

#[test]
#[ignore = "needs python3, and a long run"]
fn a_reference_that_needs_seconds_at_the_limits_checks_every_input() {
    const SLOW_AT_THE_LIMITS: &str = "import time
start = time.process_time()
n = int(input())
while n > 2990 and time.process_time() < start + 1.2:
    pass
print(sum(map(int, input().split())))
";
    let desk = problem("n:1..3000\na[n]:1..2\n", SUM);
    desk.write("r.py", SLOW_AT_THE_LIMITS);
    let row = outcome(&desk, "--runs 60 --reference r.py", "AC");
    assert_eq!(number(&row, "compared"), 60);
}

#[test]
#[ignore = "needs a long run"]
fn without_a_number_of_runs_it_stops_at_its_time_budget_and_says_how_to_go_on() {
    // A thousand runs would sleep for 50 s.
    let desk = problem(
        LONG_LIST,
        &sum_but("true", "sleep(Duration::from_millis(50))"),
    );
    desk.rust(REFERENCE, SUM);
    let ran = desk.judge("stress a -j 1");
    ran.status(0).has("it stopped at its time budget");
    ran.has("up to the largest size").lacks("1000 runs");
    assert!(ran.command("go on").ends_with("--runs 1000 --seed 2"));
}
