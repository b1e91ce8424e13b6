//! `judge list`, and naming a problem by its title.

use crate::importing::PAGE;
use crate::support::{Desk, run};

#[test]
fn each_problem_has_a_row_and_nothing_is_run() {
    let desk = Desk::workspace();
    run(desk.command("new fresh --from - --stress"), PAGE).status(0);
    desk.write("problems/fresh/input.spec", "n:1..?");
    desk.problem(
        "full",
        "title = '두 수'\nchecker = 'c.py'",
        "does not compile",
    );
    desk.case("cases/full/1", "1", "1");
    desk.write("problems/full/input.spec", "n:1..9");
    desk.write("problems/full/examples/full-reference.py", "");
    desk.problem("bare", "title = \"a\\u001b[2J\"", "");
    desk.problem("typo", "time = 1", "");

    let ran = desk.judge("list");
    ran.status(0).lacks("\x1b");
    let row = |name: &str| {
        let line = ran.out.lines().find(|line| line.starts_with(name)).unwrap();
        let cells = line
            .split("  ")
            .map(str::trim)
            .filter(|cell| !cell.is_empty());
        cells.collect::<Vec<_>>()
    };
    assert_eq!(row("fresh")[2..], ["not started", "samples"]);
    let means = "samples, description, reference, checker";
    assert_eq!(row("full"), ["full", "두 수", "started", means]);
    assert_eq!(row("bare")[2..], ["started", "nothing"]);
    assert_eq!(row("typo")[2], "broken");
    assert!(row("typo")[3].contains("unknown key `time`"));
    assert!(!desk.path("target").exists());
}

#[test]
fn a_title_names_a_problem() {
    let desk = Desk::workspace();
    for (name, title) in [
        ("a", "불 끄기"),
        ("b", "a"),
        ("c", "A/B"),
        ("d", "Twin"),
        ("e", "twin"),
    ] {
        desk.problem(name, &format!("title = '{title}'"), "");
        desk.write(
            &format!("problems/{name}/input.spec"),
            format!("\"{name}\""),
        );
    }
    for (typed, name) in [
        ("불~끄기", "a\n"),
        ("불끄기", "a\n"),
        ("a", "a\n"),
        ("a/b", "c\n"),
    ] {
        desk.judge(&format!("generate {typed}"))
            .status(0)
            .prints(name);
    }
    desk.judge("generate twin").refused("could be any of: d, e");
}
