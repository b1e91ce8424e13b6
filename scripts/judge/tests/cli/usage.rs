//! The command line itself.

use std::io;
use std::process::Stdio;

use crate::support::{Desk, Running, run};

#[test]
fn every_command_has_help_with_an_example() {
    let desk = Desk::new();
    let overview = desk.judge("--help");
    for verb in [
        "test", "run", "stress", "describe", "generate", "new", "add", "listen", "paste",
    ] {
        overview.status(0).has(&format!("\n  {verb} "));
        let help = desk.judge(&format!("{verb} --help"));
        help.status(0).has(&format!("Example: judge {verb}"));
    }
}

#[test]
fn a_wrong_call_says_what_is_valid() {
    let desk = Desk::new();
    desk.rust("a.rs", "");
    desk.write("a.go", "");
    desk.case("c/1", "", "");
    for (flags, message) in [
        ("--wacth", "--watch"),
        (
            "--compare float",
            "lines, tokens, exact, absolute:EPS or float:EPS",
        ),
        ("--time-limit nan", "a number of seconds"),
        ("--memory-limit -1", "a number of MB"),
        ("-j 0", "from 1 to 256"),
        ("--case", "--case needs a value"),
        ("--case 2", "the cases include: 1"),
        ("--source a.go", ".rs, .c, .cpp, .cc, .cxx, .java, .py, .js"),
        ("--source b.rs", "b.rs"),
        ("--checker k.rs", "k.rs"),
        ("--cases none", "has no cases"),
        ("-- cat", "not both"),
    ] {
        desk.test(flags).refused(message);
    }
    for (arguments, message) in [
        ("--cases c", "--source FILE"),
        ("--cases c -- no-such-program", "cannot run no-such-program"),
        ("", "no workspace"),
    ] {
        desk.judge(arguments).refused(message);
    }
    desk.write("c/2.out", "");
    desk.test("").refused("2.out has no input");
}

#[test]
fn any_command_can_be_judged_and_json_has_its_fields() {
    let desk = Desk::new();
    desk.write("c/input1.txt", "");
    desk.write("c/output1.txt", "judge 0.1.0");
    let mut command = desk.command("--cases c --json --");
    command.args([env!("CARGO_BIN_EXE_judge"), "--version"]);
    let row = run(command, "").status(0).row();
    let fields: Vec<&str> = row.fields().iter().map(|(key, _)| key.as_str()).collect();
    let expected = "problem source case verdict cpu_ms wall_ms memory_kb detail stderr";
    assert_eq!(fields.join(" "), expected);
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let desk = Desk::new();
    desk.rust("a.rs", "");
    desk.case("c/1", "", "");
    let (reader, writer) = io::pipe().unwrap();
    drop(reader);
    let mut command = desk.command("--cases c --source a.rs --json");
    command.stdout(writer).stderr(Stdio::piped());
    let output = command.output().unwrap();
    // A shell reports this status for a program that SIGPIPE ends.
    assert_eq!(output.status.code(), Some(141));
    assert_eq!(output.stderr, b"");
    // The system's own tools may leave files there too.
    let mut left = desk.list("tmp");
    left.retain(|name| name.starts_with(".judge-"));
    assert!(left.is_empty(), "{left:?}");
}

#[test]
fn watch_reruns_with_the_last_failure_first() {
    let desk = Desk::new();
    desk.rust("a.rs", r#"println!("1");"#);
    desk.case("c/a", "", "1");
    desk.case("c/b", "", "2");
    let judge = Running::start(desk.command("--cases c --source a.rs --watch"));
    assert!(judge.until("Waiting").contains("a.rs\n  AC   a"));

    desk.write("c/b.out", "1\n");
    let round = judge.until("Waiting");
    assert!(round.contains("a.rs\n  AC   b"), "{round}");
    assert!(round.contains("2 passed"), "{round}");

    desk.rust("a.rs", r#"println!("22");"#);
    assert!(judge.until("Waiting").contains("0 passed, 2 failed"));
}
