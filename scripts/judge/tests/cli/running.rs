//! `judge run`, and what `test` shows of a run.

use std::io::Write;
use std::thread;
use std::time::Duration;

use crate::support::{Desk, Running, detail_has, run};
use crate::workspace::{THREE_MAIN, three};

/// The multiplication is on line 4 of its file.
const DOUBLE: &str = r#"let n: i32 = line().parse().unwrap();
    eprintln!("read");
    println!("{}", n * 2);"#;

#[test]
fn it_runs_the_checked_build_on_what_is_piped() {
    let desk = Desk::new();
    let run_on = |input| run(desk.command("run --source a.rs"), input);

    desk.rust("a.rs", DOUBLE);
    let ran = run_on("21\n");
    ran.status(0).prints("42\n");
    ran.says("read\n").says("ended").says(" MB");

    let ran = run_on("2000000000\n");
    ran.status(1).says("RE");
    ran.says("with overflow").says("a.rs:4");

    desk.rust("a.rs", "debug_assert!(false);");
    run_on("").status(1);

    desk.rust("a.rs", "oops");
    run_on("").status(1).says("CE").says("a.rs:2");

    desk.rust("a.rs", "loop {}");
    let ran = desk.judge("run --source a.rs --time-limit 0.2");
    ran.status(1).says("TLE");
}

#[test]
fn it_can_be_played_by_hand_and_waiting_is_no_tle() {
    let desk = Desk::new();
    desk.rust("a.rs", r#"println!("guess"); println!("got {}", line());"#);
    let mut judge = Running::start(desk.command("run --source a.rs --time-limit 0.1"));
    judge.until("guess");
    // This is longer than `test` would wait.
    thread::sleep(Duration::from_millis(1400));
    writeln!(judge.child.stdin.as_ref().unwrap(), "7").unwrap();
    assert!(judge.until("ended").contains("got 7"));
    assert!(judge.child.wait().unwrap().success());
}

#[test]
fn a_saved_input_gets_the_references_answer_or_else_what_was_printed() {
    let desk = three();
    desk.rust(THREE_MAIN, DOUBLE);
    let save = |input| run(desk.command("run three --save mine"), input);

    let ran = save("4\nunread\n");
    ran.status(0).prints("8\n").says("with what was printed");
    save("x\n").status(1).says("mine-2.in, without an answer");

    let reference = "problems/three/examples/three-reference.rs";
    desk.rust(
        reference,
        r#"println!("{}", match &*input() { "5\n" => "sure", "4\nunread\n" => "8", _ => "3" })"#,
    );
    save("5\n").status(0).says("with the reference's answer");

    assert_eq!(desk.read("cases/three/mine.in"), "4\nunread\n");
    assert_eq!(desk.read("cases/three/mine.out"), "8\n");
    assert_eq!(desk.read("cases/three/mine-3.out"), "sure\n");
    desk.judge("run three --case mine").status(0).prints("8\n");

    let ran = desk.judge("run three --save ../x");
    ran.refused("cannot name a case");
}

/// A shell that runs `line` on a terminal of its own. `$JUDGE` is the judge.
#[cfg(target_os = "linux")]
pub fn on_a_terminal(desk: &Desk, line: &str) -> std::process::Command {
    let mut script = std::process::Command::new("script");
    script
        .args(["-qec", line, "/dev/null"])
        .current_dir(desk.path(""))
        .env("SHELL", "sh")
        .env("JUDGE", env!("CARGO_BIN_EXE_judge"));
    script
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs script, from util-linux"]
fn what_is_typed_on_a_terminal_is_saved() {
    let desk = three();
    desk.rust(THREE_MAIN, DOUBLE);
    let terminal = on_a_terminal(&desk, r#""$JUDGE" run three --save typed"#);
    run(terminal, "4\n").status(0).has("Type the input");
    assert_eq!(desk.read("cases/three/typed.in"), "4\n");
    assert_eq!(desk.read("cases/three/typed.out"), "8\n");
}

#[test]
#[ignore = "needs python3 and g++"]
fn a_function_is_called_and_c_has_sanitizers() {
    let in_python = "def solution(a, b):\n  print('hi')\n  return a + b";
    let in_cpp = r#"#include <cstdio>
        int solution(int a, int b) { puts("hi"); return a + b; }"#;
    let desk = Desk::new();
    for (file, source) in [("a.py", in_python), ("a.cpp", in_cpp)] {
        desk.write(file, source);
        let command = desk.command(&format!("run --source {file} --style function"));
        let ran = run(command, "1, 2");
        assert_eq!(ran.status(0).out.replace("\r\n", "\n"), "hi\n3\n");
    }

    let past_the_end = "int a[3];
        int main(int argc, char** argv) { return a[argc + 2]; }";
    let ran = desk.write("a.c", past_the_end).judge("run --source a.c");
    ran.status(1).says("a.c:2").says("out of bounds");
}

#[test]
fn prints_are_marked_shown_on_request_and_warned_of() {
    let desk = three();
    desk.judge("three").status(0).lacks("debug prints");

    desk.rust(THREE_MAIN, r#"eprintln!("hmm"); println!("3");"#);
    let quiet = desk.judge("three");
    quiet.status(0).has("debug prints: see -v").lacks("hmm");

    let verbose = desk.judge("three -v");
    verbose.status(0).has("output     3\n");
    verbose.has("stderr     hmm\n");
    assert_eq!(desk.judge("three --json").column("stderr"), ["hmm\n"]);

    let warning = "warning: it has leftover debug prints";
    desk.judge("paste three").status(0).says(warning);
}

#[test]
fn warnings_are_shown_once_and_again_with_a_failure() {
    let desk = Desk::new();
    desk.write("a.rs", "fn main() {\n let spare = 1; }");
    desk.case("c/1", "", "");
    let warning = "warning    a.rs:2:6: unused variable: `spare`";
    desk.test("").status(0).has(warning);
    desk.test("").status(0).lacks("spare");
    desk.case("c/1", "", "3").test("").status(1).has(warning);

    // Beside an error, warnings are only in the way.
    desk.write("a.rs", "use std::fs;\nfn main() { let _: u8 = \"\"; }");
    desk.test("").has("mismatched").lacks("unused");
}

#[test]
#[ignore = "needs g++"]
fn a_cpp_failure_is_explained_by_warnings_and_sanitizers() {
    let desk = Desk::new();
    desk.case("c/1", "", "3");
    let test = |source: &str| {
        desk.write("a.cpp", source)
            .judge("--cases c --source a.cpp")
    };

    let ran = test("int f() {\n}\nint main() { f(); }");
    ran.status(1).has("a.cpp:2:1: no return statement");

    let overflowing = r#"#include <cstdio>
        int main(int argc, char**) {
            printf("%d", 2147483647 + argc);
        }"#;
    let ran = test(overflowing);
    ran.has("signed integer overflow").has("at a.cpp:3");

    let past_the_end = "#include <vector>
        int main(int argc, char**) {
            std::vector<int> one(1);
            return one[argc] & 0;
        }";
    test(past_the_end).has("with sanitizers").has("at a.cpp:4");
}

#[test]
fn a_wrong_answer_that_a_tolerance_would_pass_says_so() {
    let desk = Desk::new();
    desk.rust("a.rs", r#"println!("0.3333333");"#);
    let row = desk.case("c/1", "", "0.333333333").expect("", "WA");
    detail_has(&row, r#"compare = "float:1e-6""#);
    desk.test("--style function").has("float:1e-6");
    desk.case("c/1", "", "0.5").test("").lacks("float");
}

#[test]
fn a_problem_is_named_by_where_one_is_or_by_a_path() {
    let desk = three();
    desk.problem("other", "", "");
    desk.write("problems/three/input.spec", "blank");
    let inside = |arguments| {
        let mut command = desk.command(arguments);
        command.current_dir(desk.path("problems/three/src"));
        run(command, "")
    };
    for arguments in [
        "run",
        "paste",
        "stress --runs 2",
        "test .",
        "..",
        "main.rs",
        "run main.rs",
    ] {
        inside(arguments).status(0);
    }
    // A bare `test` means every problem, wherever one is.
    inside("test").refused("other has no cases");
    desk.judge("paste").refused("name a problem");

    // Another source in the folder is itself what is judged.
    desk.rust("problems/three/brute.rs", "");
    let ran = desk.judge("problems/three/brute.rs");
    ran.status(1).has("brute.rs: WA");
}

#[test]
fn a_problem_named_like_a_command_is_still_judged() {
    let desk = three();
    desk.problem("run", "", "");
    desk.case("cases/run/1", "", "");
    let ran = desk.judge("test run --json");
    assert_eq!(ran.status(0).column("problem"), ["run"]);
    desk.judge("run three").status(0).prints("3\n");
}

#[test]
fn paste_can_write_a_file_but_not_over_a_problems() {
    let desk = three();
    for _ in 0..2 {
        let ran = desk.judge("paste three --output Main.rs");
        ran.status(0).has("Written to Main.rs");
    }
    assert_eq!(desk.read("Main.rs"), desk.read(THREE_MAIN));
    for flags in [
        "--output cases/three/1.out",
        "--source Main.rs --output Main.rs",
    ] {
        let ran = desk.judge(&format!("paste three {flags}"));
        ran.refused("would overwrite");
    }
}
