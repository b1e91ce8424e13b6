//! Which inputs a hunt tries, and in what order.

use std::collections::HashSet;

use super::{LONG_LIST, REFERENCE, SUM, log, number, outcome, problem, sum_wrong_if, text};
use crate::support::Desk;

/// Its reference, which runs once for each input, adds a line with that input to the file `log`.
fn logging(description: &str) -> Desk {
    let desk = problem(description, "");
    desk.rust(REFERENCE, &log(r#""{:?}", input()"#));
    desk
}

/// The inputs of a stress run, in the order in which they were run.
fn inputs(desk: &Desk, flags: &str) -> Vec<String> {
    outcome(desk.write("log", ""), flags, "AC");
    desk.read("log").lines().map(String::from).collect()
}

#[test]
fn a_bug_at_the_largest_size_is_met_in_the_first_runs() {
    let desk = problem("n:1..300\na[n]:1..1\n", &sum_wrong_if("n == 300"));
    desk.rust(REFERENCE, SUM);
    assert!(number(&outcome(&desk, "--no-save", "WA"), "runs") <= 10);
}

#[test]
fn after_a_failure_on_a_large_input_a_small_one_is_looked_for() {
    // Nothing between the two sizes fails, so shrinking alone could not get from one to the other.
    let desk = problem(
        LONG_LIST,
        &sum_wrong_if("n == 3000 || all[1..] == [1, 1, 1]"),
    );
    let ran = desk.rust(REFERENCE, SUM).judge("stress a --no-save");
    ran.status(1).has("the largest input (").has("to 8 bytes");
    let replayed = desk.judge(&format!("{} --json", ran.command("replay")));
    assert_eq!(text(&replayed.row(), "input"), "3\n1 1 1\n");
    assert_eq!(number(&replayed.row(), "runs"), 1);
}

#[test]
fn no_input_is_run_twice_and_the_workers_change_none() {
    let desk = logging("n:1..40\na[n]:0..1\n");
    let alone = inputs(&desk, "--runs 60 -j 1");
    let distinct: HashSet<&String> = alone.iter().collect();
    assert_eq!((alone.len(), distinct.len()), (60, 60));
    let together = inputs(&desk, "--runs 60 -j 5");
    assert_eq!(together.iter().collect::<HashSet<_>>(), distinct);
    assert_eq!(inputs(&desk, "--runs 60 --only 37"), [alone[36].clone()]);
    desk.judge("stress a --runs 60 --only 61")
        .refused("there are 60 runs");
}

#[test]
fn few_legal_inputs_are_each_run_once_and_the_report_says_whether_that_was_all() {
    let desk = logging("n:1..14");
    let ran = desk.judge("stress a");
    ran.status(0)
        .has("14 runs passed")
        .has("all the legal inputs");
    assert_eq!(desk.read("log").lines().count(), 14);

    let capped = desk
        .write("problems/a/input.spec", "n:1..1e9")
        .judge("stress a --max-size 5");
    capped
        .status(0)
        .has("only repeats came; that may not be all of them");
}
