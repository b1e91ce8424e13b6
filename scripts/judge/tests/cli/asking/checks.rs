//! Each way in which a reply fails. Its evidence is in the next prompt, and no file changes.

use super::{STATEMENT, give, reply, snapshot, top, top_with};
use crate::support::Desk;

#[track_caller]
fn fails_on(desk: &Desk, changes: &[(&str, &str)], evidence: &[&str]) {
    let before = snapshot(desk);
    let ran = give(desk, &reply(changes));
    ran.status(1).has(STATEMENT).says("Nothing was changed");
    let (_, failures) = ran.out.split_once("Your last reply failed").unwrap();
    for words in evidence {
        assert!(failures.contains(words), "no {words:?} in:\n{failures}");
    }
    assert_eq!(snapshot(desk), before);
}

#[track_caller]
fn fails(changes: &[(&str, &str)], evidence: &[&str]) {
    fails_on(&top(), changes, evidence);
}

#[test]
fn a_text_that_is_no_reply() {
    let desk = top();
    let before = snapshot(&desk);
    give(&desk, "I cannot help.")
        .status(1)
        .has("The reply has no file");
    give(&desk, &desk.judge("ask top").out).refused("that is the prompt");
    desk.write("long", vec![b'x'; (1 << 20) + 1]);
    desk.judge("ask top --reply long").refused("limit of 1 MB");
    desk.write("wide", b"\xff\xfe#\0");
    desk.judge("ask top --reply wide").refused("must be UTF-8");
    assert_eq!(snapshot(&desk), before);
}

#[test]
#[ignore = "needs python3"]
fn a_file_is_missing_or_does_not_compile() {
    fails(&[("brute.py", "")], &["no brute.py"]);
    fails(
        &[("input.spec", ""), ("generate.py", "")],
        &["nothing makes inputs"],
    );
    fails_on(&top_with("special-judge = true"), &[], &["no checker.py"]);
    fails(&[("compare.txt", "close")], &["compare is `close`"]);
    fails(&[("fast.py", "print(")], &["fast.py: ", "SyntaxError"]);
}

#[test]
#[ignore = "needs python3"]
fn the_description() {
    fails(
        &[("input.spec", "n:1..6\na[m]:0..9")],
        &["input.spec, line 2", "The line: a[m]"],
    );
    fails(
        &[("input.spec", "n:1..2\na[n]:0..9")],
        &["does not fit sample 1"],
    );
    let only_the_sample = "n:1..6\na[n]:0..1e9\nwhere sum(a * a * a) == 352";
    fails(
        &[("input.spec", only_the_sample)],
        &["input.spec gives no input"],
    );
}

#[test]
#[ignore = "needs python3"]
fn the_validator() {
    let with = |validator, evidence: &str| fails(&[("validate.py", validator)], &[evidence]);
    with("raise SystemExit('odd')", "rejects sample 1: odd");
    with("unknown()", "NameError");
    with(
        "assert input() != '2'",
        "rejects the generator's input for SEED 1 and SIZE 1",
    );
    let picky = "input()\nif input() != '1 7 2':\n    raise SystemExit('not mine')";
    fails(
        &[("validate.py", picky), ("generate.py", "")],
        &["random inputs from input.spec, the first with: not mine"],
    );
}

#[test]
#[ignore = "needs python3"]
fn the_generator() {
    fails(
        &[("generate.py", "1 / 0")],
        &["SEED 1 and SIZE 1", "ZeroDivisionError"],
    );
    let too_long = "import sys\nn = 7 if sys.argv[2] == '100' else 1\nprint(n)\nprint(*[1] * n)";
    fails(
        &[("generate.py", too_long)],
        &["does not fit", "SIZE 100", "7\n1 1 1"],
    );
}

#[test]
#[ignore = "needs python3"]
fn a_reference() {
    fails(
        &[("brute.py", "print(1)")],
        &["brute.py fails sample 1", "expected `7`, got `1`"],
    );
    fails(
        &[("fast.py", "print(' 7')")],
        &["fast.py spaces its output"],
    );
    let needs_two = "input()\nprint(max(*map(int, input().split())))";
    fails(
        &[("fast.py", needs_two)],
        &["TypeError", "it is fast.py", "The input:\n```\n1\n"],
    );
    let none = "print(7 if input() == '3' else None)";
    fails(&[("brute.py", none), ("fast.py", none)], &["gives `None`"]);
    let slow = "n = input()\nwhile input() != '1 7 2':\n    while True: pass\nprint(7)";
    fails(&[("brute.py", slow)], &["finished only 0 of"]);
    let endless = "while True: pass";
    fails(
        &[("brute.py", endless), ("fast.py", "")],
        &["No reference finishes a sample"],
    );
}

#[test]
#[ignore = "needs python3"]
fn references_that_disagree_are_shown_on_a_shrunk_input() {
    let blind_to_nine = "input()\nprint(min(8, max(map(int, input().split()))))";
    let evidence =
        "The input:\n```\n1\n9\n```\nbrute.py says:\n```\n9\n```\nfast.py says:\n```\n8\n";
    fails(&[("fast.py", blind_to_nine)], &[evidence]);
}

#[test]
#[ignore = "needs python3"]
fn one_round_names_several_failures() {
    let changes = [
        ("input.spec", "n"),
        ("brute.py", "print(1)"),
        ("generate.py", "1 / 0"),
    ];
    fails(
        &changes,
        &["input.spec, line 1", "brute.py fails", "ZeroDivisionError"],
    );
}

#[test]
#[ignore = "needs python3"]
fn the_checker() {
    let with = |body: &str, evidence: &str| {
        let reading = "import sys\n_, got, due = (open(p).read() for p in sys.argv[1:])";
        fails(
            &[("checker.py", &format!("{reading}\n{body}"))],
            &[evidence],
        );
    };
    with(
        "sys.exit('never')",
        "does not accept the answer of sample 1",
    );
    with(
        "sys.exit(int(got) != 7)",
        "The judge finds: rejected by the checker",
    );
    with("pass", "accepts an empty output");
    with("sys.exit(not got)", "accepts another input's answer");
    with(
        "sys.exit(int(got) != int(due))",
        "Given an empty output, the checker failed",
    );
}
