//! What is not the solution's fault is not put down to it.

use std::fs;

use super::running::program;
use super::tools::passing;
use crate::support::{Desk, detail_has, run};
use crate::workspace::three;

#[test]
fn a_checker_whose_main_returns_an_error_is_je() {
    let desk = passing();
    let main = "fn main() -> Result<(), Box<dyn std::error::Error>>";
    for body in [
        r#"Err("no".into())"#,
        r#""x".parse::<u8>()?; Ok(())"#,
        r#"std::fs::read("none")?; Ok(())"#,
    ] {
        desk.write("k.rs", format!("{main} {{ {body} }}"));
        desk.expect("--checker k.rs", "JE");
    }
    // A checker may begin its own rejection with the same word as Rust's.
    desk.rust("k.rs", r#"eprintln!("Error: The sum is wrong"); exit(1)"#);
    desk.expect("--checker k.rs", "WA");
}

#[test]
#[ignore = "needs java"]
fn a_java_checker_that_throws_is_je() {
    let desk = passing();
    for (body, verdict) in [
        (r#"Integer.parseInt("x");"#, "JE"),
        ("System.exit(1);", "WA"),
        ("", "AC"),
    ] {
        let main = format!("public static void main(String[] args) {{ {body} }}");
        desk.write("K.java", format!("public class K {{ {main} }}"));
        desk.expect("--checker K.java", verdict);
    }
}

#[test]
#[ignore = "needs a long run"]
fn flooding_a_slow_interactor_is_tle() {
    let desk = Desk::new();
    desk.write("c/1.in", "");
    let answering = r#"println!("=");"#;
    for (pause, reply) in [(0, answering), (0, ""), (5, answering)] {
        let interactor = format!(
            "for _ in stdin().lines() {{
                sleep(Duration::from_millis(50));
                {reply}
            }}"
        );
        let solution = format!(
            r#"loop {{
                println!("? {{:099}}", 1);
                sleep(Duration::from_millis({pause}));
            }}"#
        );
        desk.rust("i.rs", &interactor);
        desk.rust("a.rs", &solution);
        let ran = desk.test("--interactor i.rs --time-limit 0.3 --json");
        assert_eq!(ran.verdicts(), ["TLE"], "{pause} {reply}");
    }
}

#[test]
fn a_debug_print_is_not_the_cause_of_a_crash() {
    let body = r#"eprintln!("memory allocation of 3\nRecursionError"); panic!("real");"#;
    detail_has(&program(body, "", "RE"), "exit status 101: real at a.rs:2");
}

#[test]
#[ignore = "needs python3"]
fn python_is_judged_by_its_real_exception() {
    let desk = Desk::new();
    desk.case("c/1", "", "");
    for (source, verdict, cause) in [
        (
            "MyMemoryError",
            "RE",
            "exit status 1: NameError: name 'MyMemoryError' is not defined",
        ),
        (
            "import sys\nprint('RecursionError', file=sys.stderr)\n1 / 0",
            "RE",
            "1: ZeroDivisionError: division by zero at a.py:3",
        ),
        ("x = [0] * 10**14", "MLE", "MemoryError at a.py:1"),
        ("def f(): f()\nf()", "RE", "stack overflow"),
    ] {
        desk.write("a.py", source);
        let ran = desk.judge("--cases c --source a.py --json");
        assert_eq!(ran.verdicts(), [verdict]);
        detail_has(&ran.row(), cause);
    }
}

/// Node would take a file below this `package.json` for a module, and would colour its numbers.
#[test]
#[ignore = "needs node"]
fn node_is_not_swayed_by_its_surroundings() {
    let desk = Desk::new();
    desk.case("c/1", "1", "1\n2");
    desk.write("package.json", r#"{"type": "module"}"#);
    let mut sources = vec!["require('fs'); console.log(1); console.log(2)"];
    if cfg!(unix) {
        sources.push(r"for (const n of '12') require('fs').writeFileSync('/dev/stdout', n + '\n')");
    }
    for source in sources {
        desk.write("a.js", source);
        let mut command = desk.command("--cases c --source a.js --style stdin");
        command.env("FORCE_COLOR", "1");
        run(command, "").status(0);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn opening_dev_stdout_loses_nothing() {
    for (texts, verdict) in [(["3", "\n"], "AC"), (["1", "3"], "WA")] {
        let body =
            format!(r#"for text in {texts:?} {{ fs::write("/dev/stdout", text).unwrap() }}"#);
        program(&body, "", verdict);
    }
}

#[test]
#[ignore = "needs python3 and node"]
fn a_huge_memory_limit_does_not_keep_threads_from_starting() {
    let in_a_thread = "import threading\nthreading.Thread(target=lambda: print(3)).start()";
    let desk = Desk::new();
    desk.case("c/1", "", "3");
    for (file, source) in [("a.js", "console.log(3)"), ("a.py", in_a_thread)] {
        desk.write(file, source);
        let arguments = format!("--cases c --source {file} --memory-limit 65536");
        desk.judge(&arguments).status(0);
    }
}

#[test]
fn a_functions_case_that_is_not_json_is_je() {
    let desk = Desk::new();
    desk.rust("a.rs", "panic!()");
    for (input, answer) in [("[1,", "1"), ("1", "[1,")] {
        desk.case("c/1", input, answer);
        detail_has(&desk.expect("--style function", "JE"), "JSON");
    }
}

/// It loops at the lowest priority, on the first core that it may use.
#[cfg(target_os = "linux")]
const LOOP_ON_ONE_CORE: &str = r#"
    extern "C" {
        fn sched_getaffinity(process: i32, bytes: usize, mask: *mut u64) -> i32;
        fn sched_setaffinity(process: i32, bytes: usize, mask: *const u64) -> i32;
        fn nice(increment: i32) -> i32;
    }
    let mut allowed = [0u64; 16];
    unsafe { sched_getaffinity(0, 128, allowed.as_mut_ptr()) };
    let word = allowed.iter().position(|&cores| cores != 0).unwrap();
    let mut first = [0u64; 16];
    first[word] = 1 << allowed[word].trailing_zeros();
    unsafe { sched_setaffinity(0, 128, first.as_ptr()) };
    unsafe { nice(19) };
    loop {
        black_box(1);
    }"#;

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs a long run"]
fn a_busy_machine_is_named() {
    let desk = Desk::new();
    desk.rust("a.rs", LOOP_ON_ONE_CORE);
    for number in 0..12 {
        desk.case(&format!("c/{number}"), "", "");
    }
    let ran = desk.test("--time-limit 0.5 -j 12 --json");
    assert_eq!(ran.verdicts(), ["TLE"; 12]);
    let details = ran.column("detail").join("\n");
    assert!(details.contains("the machine was busy"), "{details}");

    // A program that sleeps has little CPU time too, but by its own doing.
    let row = program("loop { park() }", "--time-limit 0.3", "TLE");
    detail_has(&row, "asleep");
}

#[test]
fn a_clean_case_without_an_answer_does_not_block_a_paste() {
    let desk = three();
    desk.write("cases/three/timing.in", "9");
    desk.judge("three").status(1);
    let pasted = desk.judge("paste three");
    pasted.status(0).has("fn main");
    pasted.says("no answer was checked on case timing");

    // With no answer at all, nothing speaks for the solution.
    fs::remove_file(desk.path("cases/three/1.out")).unwrap();
    desk.judge("paste three").status(1).prints("");
}

#[test]
fn cr_only_line_ends_are_named() {
    let desk = Desk::new();
    desk.rust("a.rs", r#"println!("{}\n2", stdin().lines().count());"#);

    let row = desk.case("c/1", "a\rb\r", "2\n2\n").expect("", "WA");
    detail_has(&row, "the input has CR-only line ends");
    let row = desk.case("c/1", "a\nb\n", "2\r2\r").expect("", "PE");
    detail_has(&row, "the answer file has CR-only line ends");

    // CRLF gets no such remark.
    let row = desk.case("c/1", "a\nb\n", "3\r\n2\r\n").expect("", "WA");
    let place = "line 1, column 1: expected `3`, got `2`";
    assert_eq!(row["detail"].as_str(), Some(place));
}
