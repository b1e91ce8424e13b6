//! `stress` and `paste` on descriptions that were drafted from a page.

use judge::support::json::Value;

use super::{SUM, outcome, problem, sum_but};
use crate::support::Desk;

const SPEC: &str = "problems/a/input.spec";

/// A problem without a description, whose page says this about its input.
fn from_page(limits: &str) -> Desk {
    let desk = Desk::workspace();
    desk.problem("a", "", &sum_but("n >= 4", "abort()"));
    desk.case("cases/a/1", "3\n5 2 7\n", "14")
        .case("cases/a/2", "2\n4 4\n", "8");
    desk.write("problems/a/limits.txt", limits);
    desk
}

const COUNT_LINE: &str = "첫째 줄에 N이 주어진다. (1 ≤ N ≤ 100)\n";

#[test]
fn a_complete_draft_is_shown_written_and_hunted_with() {
    let items = "둘째 줄에 N개의 정수가 주어진다. 각 수는 절댓값이 1,000보다 작거나 같다.\n";
    let desk = from_page(&format!("{COUNT_LINE}{items}"));
    desk.judge("paste a").status(0);
    let unsaved = desk.judge("stress a --no-save --json");
    assert_eq!(unsaved.status(1).says("1..100").verdicts(), ["RE"]);
    assert!(!desk.path(SPEC).exists());

    desk.judge("stress a")
        .status(1)
        .has("created")
        .has("1..100");
    assert!(desk.read(SPEC).contains("1..100"));
    assert!(desk.read("cases/a/stress.in").starts_with("4\n"));
}

#[test]
fn of_a_draft_with_a_gap_only_the_open_lines_are_listed() {
    let desk = from_page(&format!("{COUNT_LINE}둘째 줄에 N개의 정수가 주어진다.\n"));
    let ran = desk.judge("stress a");
    ran.says("?..?")
        .says("N개의 정수")
        .lacks("1..100")
        .refused("judge describe a");
    assert!(!desk.path(SPEC).exists());
    desk.judge("describe a").status(0);
    desk.judge("stress a")
        .says("N개의 정수")
        .lacks("1..100")
        .refused("?..?");
}

#[test]
fn while_a_line_is_unread_a_failure_is_not_saved_and_paste_only_warns() {
    let description = "n:1..50\na[n]:1..9\n# unread: 답이 있는 경우만 주어진다.\n";
    let desk = problem(description, &sum_but("n >= 4", "abort()"));
    desk.case("cases/a/1", "1\n5\n", "5");
    desk.judge("stress a")
        .status(1)
        .has("unread     답이 있는 경우만");
    assert_eq!(outcome(&desk, "", "RE")["saved"], Value::Null);
    assert_eq!(desk.list("cases/a").len(), 2);
    desk.judge("paste a")
        .status(0)
        .has("fn main")
        .says("warning: it fails on one of the largest");

    desk.rust("problems/a/src/main.rs", SUM);
    desk.judge("paste a").status(0).lacks("warning:");
}
