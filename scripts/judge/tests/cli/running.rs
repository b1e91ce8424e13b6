//! `judge run`, and what `test` shows of a run.

use std::io::Write;

use crate::support::{Desk, Running, detail_has, run};
use crate::workspace::three;

const DOUBLE: &str =
    "let n: i32 = line().parse().unwrap(); eprintln!(\"read\");\nprintln!(\"{}\", n * 2);";

#[test]
fn it_runs_the_checked_build_on_what_is_piped() {
    let desk = Desk::new();
    let judge = |input| run(desk.command("run --source a.rs"), input);
    desk.rust("a.rs", DOUBLE);
    assert_eq!(
        judge("21\n")
            .status(0)
            .says("read\n")
            .says("ended")
            .says(" MB")
            .out,
        "42\n"
    );
    judge("2000000000\n")
        .status(1)
        .says("a.rs:3")
        .says("with overflow")
        .says("RE");
    desk.rust("a.rs", "debug_assert!(false);");
    judge("").status(1);
    desk.rust("a.rs", "oops");
    judge("").status(1).says("CE").says("a.rs:2");
    desk.rust("a.rs", "loop {}")
        .judge("run --source a.rs --time-limit 0.2")
        .status(1)
        .says("TLE");
}

#[test]
fn it_can_be_played_by_hand_and_waiting_is_no_tle() {
    let desk = Desk::new();
    desk.rust("a.rs", "println!(\"guess\"); println!(\"got {}\", line());");
    let mut judge = Running::start(desk.command("run --source a.rs --time-limit 0.1"));
    judge.until("guess");
    std::thread::sleep(std::time::Duration::from_millis(1400));
    writeln!(judge.child.stdin.as_ref().unwrap(), "7").unwrap();
    assert!(judge.until("ended").contains("got 7") && judge.child.wait().unwrap().success());
}

#[test]
fn a_saved_input_gets_the_references_answer_or_else_what_was_printed() {
    let desk = three();
    desk.rust("problems/three/src/main.rs", DOUBLE);
    let save = |input| run(desk.command("run three --save mine"), input);
    assert_eq!(
        save("4\nunread\n")
            .status(0)
            .says("with what was printed")
            .out,
        "8\n"
    );
    save("x\n").status(1).says("mine-2.in, without an answer");
    desk.rust(
        "problems/three/examples/three-reference.rs",
        "println!(\"sure\")",
    );
    save("5\n").status(0).says("with the reference's answer");
    let read = |name| desk.read(&format!("cases/three/{name}"));
    assert_eq!(
        ["mine.in", "mine.out", "mine-3.out"].map(read),
        ["4\nunread\n", "8\n", "sure\n"]
    );
    assert_eq!(desk.judge("run three --case mine").status(0).out, "8\n");
    desk.judge("run three --save ../x")
        .refused("cannot name a case");
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs script, from util-linux"]
fn what_is_typed_on_a_terminal_is_saved() {
    let desk = three();
    desk.rust("problems/three/src/main.rs", DOUBLE);
    let mut script = std::process::Command::new("script");
    let line = format!("'{}' run three --save typed", env!("CARGO_BIN_EXE_judge"));
    script
        .args(["-qec", &line, "/dev/null"])
        .current_dir(desk.path(""))
        .env("SHELL", "sh");
    run(script, "4\n").status(0).has("Type the input");
    assert_eq!(
        [
            desk.read("cases/three/typed.in"),
            desk.read("cases/three/typed.out")
        ],
        ["4\n", "8\n"]
    );
}

#[test]
#[ignore = "needs python3 and g++"]
fn a_function_is_called_and_c_has_sanitizers() {
    let desk = Desk::new();
    desk.write("a.py", "def solution(a, b):\n  print('hi')\n  return a + b");
    desk.write(
        "a.cpp",
        "#include <cstdio>\nint solution(int a, int b) { puts(\"hi\"); return a + b; }",
    );
    for file in ["a.py", "a.cpp"] {
        let ran = run(
            desk.command(&format!("run --source {file} --style function")),
            "1, 2",
        );
        assert_eq!(ran.status(0).out, "hi\n3\n");
    }
    desk.write(
        "a.c",
        "int a[3];\nint main(int n, char** _) { return a[n + 2]; }",
    );
    desk.judge("run --source a.c")
        .status(1)
        .says("a.c:2")
        .says("out of bounds");
}

#[test]
fn prints_are_marked_shown_on_request_and_warned_of() {
    let desk = three();
    desk.judge("three").status(0).lacks("debug prints");
    desk.rust(
        "problems/three/src/main.rs",
        "eprintln!(\"hmm\"); println!(\"3\");",
    );
    desk.judge("three")
        .status(0)
        .has("debug prints: see -v")
        .lacks("hmm");
    desk.judge("three -v")
        .status(0)
        .has("output     3\n")
        .has("stderr     hmm\n");
    assert_eq!(desk.judge("three --json").column("stderr"), ["hmm\n"]);
    desk.judge("paste three")
        .status(0)
        .says("warning: it has leftover debug prints");
}

#[test]
fn warnings_are_shown_once_and_again_with_a_failure() {
    let desk = Desk::new();
    desk.write("a.rs", "fn main() {\n let spare = 1; }")
        .case("c/1", "", "");
    let warning = "warning    a.rs:2:6: unused variable: `spare`";
    desk.test("").status(0).has(warning);
    desk.test("").status(0).lacks("spare");
    desk.case("c/1", "", "3").test("").status(1).has(warning);
    desk.write("a.rs", "use std::fs;\nfn main() { let _: u8 = \"\"; }")
        .test("")
        .has("mismatched")
        .lacks("unused");
}

#[test]
#[ignore = "needs g++"]
fn a_cpp_failure_is_explained_by_warnings_and_sanitizers() {
    let desk = Desk::new();
    let test = |source: &str| {
        desk.write("a.cpp", source)
            .case("c/1", "", "3")
            .judge("--cases c --source a.cpp")
    };
    test("int f() {\n}\nint main() { f(); }")
        .status(1)
        .has("a.cpp:2:1: no return statement");
    test("#include <cstdio>\nint main(int n, char**) {\n printf(\"%d\", 2147483647 + n); }")
        .has("signed integer overflow")
        .has("at a.cpp:3");
    test(
        "#include <vector>\nint main(int n, char**) { std::vector<int> v(1);\n return v[n] & 0; }",
    )
    .has("with sanitizers")
    .has("at a.cpp:3");
}

#[test]
fn a_wrong_answer_that_a_tolerance_would_pass_says_so() {
    let desk = Desk::new();
    desk.rust("a.rs", "println!(\"0.3333333\");");
    detail_has(
        &desk.case("c/1", "", "0.333333333").expect("", "WA"),
        "compare = \"float:1e-6\"",
    );
    desk.test("--style function").has("float:1e-6");
    desk.case("c/1", "", "0.5").test("").lacks("float");
}

#[test]
fn a_problem_is_named_by_where_one_is_or_by_a_path() {
    let desk = three();
    desk.problem("other", "", "")
        .write("problems/three/input.spec", "blank");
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
    inside("test").refused("other has no cases");
    desk.judge("paste").refused("name a problem");
    // Another source in the folder is itself what is judged.
    desk.rust("problems/three/brute.rs", "")
        .judge("problems/three/brute.rs")
        .status(1)
        .has("brute.rs: WA");
}

#[test]
fn a_problem_named_like_a_command_is_still_judged() {
    let desk = three();
    desk.problem("run", "", "").case("cases/run/1", "", "");
    assert_eq!(
        desk.judge("run --json").status(0).column("problem"),
        ["run"]
    );
    desk.judge("run three").status(0).prints("3\n");
}

#[test]
fn paste_can_write_a_file_but_not_over_a_problems() {
    let desk = three();
    for _ in 0..2 {
        desk.judge("paste three --output Main.rs")
            .status(0)
            .has("Written to Main.rs");
    }
    assert_eq!(
        desk.read("Main.rs"),
        desk.read("problems/three/src/main.rs")
    );
    desk.judge("paste three --output cases/three/1.out")
        .refused("would overwrite");
    desk.judge("paste three --source Main.rs --output Main.rs")
        .refused("would overwrite");
}
