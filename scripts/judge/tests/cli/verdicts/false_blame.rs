//! What is not the solution's fault is not put down to it.

use super::running::program;
use crate::support::{Desk, detail_has, run};
use crate::workspace::three;

#[test]
fn a_checker_whose_main_returns_an_error_is_je() {
    let desk = Desk::new();
    desk.rust("a.rs", "").case("c/1", "", "");
    for error in [
        "Err(\"no\".into())",
        "\"x\".parse::<u8>()?; Ok(())",
        "std::fs::read(\"none\")?; Ok(())",
    ] {
        desk.write(
            "k.rs",
            format!("fn main() -> Result<(), Box<dyn std::error::Error>> {{ {error} }}"),
        );
        desk.expect("--checker k.rs", "JE");
    }
    desk.rust("k.rs", "eprintln!(\"Error: The sum is wrong\"); exit(1)")
        .expect("--checker k.rs", "WA");
}

#[test]
#[ignore = "needs java"]
fn a_java_checker_that_throws_is_je() {
    let desk = Desk::new();
    desk.rust("a.rs", "").case("c/1", "", "");
    for (body, verdict) in [
        ("Integer.parseInt(\"x\");", "JE"),
        ("System.exit(1);", "WA"),
        ("", "AC"),
    ] {
        desk.write(
            "K.java",
            format!("public class K {{ public static void main(String[] a) {{ {body} }} }}"),
        );
        desk.expect("--checker K.java", verdict);
    }
}

#[test]
fn flooding_a_slow_interactor_is_tle() {
    let desk = Desk::new();
    desk.write("c/1.in", "");
    for (pause, reply) in [(0, "println!(\"=\");"), (0, ""), (5, "println!(\"=\");")] {
        desk.rust(
            "i.rs",
            &format!("for _ in stdin().lines() {{ sleep(Duration::from_millis(50)); {reply} }}"),
        );
        desk.rust(
            "a.rs",
            &format!(
                "loop {{ println!(\"? {:099}\"); sleep(Duration::from_millis({pause})) }}",
                1
            ),
        );
        assert_eq!(
            desk.test("--interactor i.rs --time-limit 0.3 --json")
                .verdicts(),
            ["TLE"],
            "{pause} {reply}"
        );
    }
}

#[test]
fn a_debug_print_is_not_the_cause_of_a_crash() {
    let row = program(
        "eprintln!(\"memory allocation of 3\\nRecursionError\"); panic!(\"real\");",
        "",
        "RE",
    );
    detail_has(&row, "exit status 101: real at a.rs:2");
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
        let ran = desk
            .write("a.py", source)
            .judge("--cases c --source a.py --json");
        assert_eq!(ran.verdicts(), [verdict]);
        detail_has(&ran.rows()[0], cause);
    }
}

#[test]
#[ignore = "needs node"]
fn node_is_not_swayed_by_its_surroundings() {
    let desk = Desk::new();
    desk.case("c/1", "1", "1\n2")
        .write("package.json", r#"{"type": "module"}"#);
    for (source, style) in [
        ("require('fs'); console.log(1); console.log(2)", "stdin"),
        (
            "for (const n of '12') require('fs').writeFileSync('/dev/stdout', n + '\\n')",
            "stdin",
        ),
    ] {
        let mut command = desk
            .write("a.js", source)
            .command(&format!("--cases c --source a.js --style {style}"));
        command.env("FORCE_COLOR", "1");
        run(command, "").status(0);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn opening_dev_stdout_loses_nothing() {
    program(
        "for text in [\"3\", \"\\n\"] { fs::write(\"/dev/stdout\", text).unwrap() }",
        "",
        "AC",
    );
    program(
        "for text in [\"1\", \"3\"] { fs::write(\"/dev/stdout\", text).unwrap() }",
        "",
        "WA",
    );
}

#[test]
#[ignore = "needs python3 and node"]
fn a_huge_memory_limit_does_not_keep_threads_from_starting() {
    let desk = Desk::new();
    desk.case("c/1", "", "3").write("a.js", "console.log(3)");
    desk.write(
        "a.py",
        "import threading\nthreading.Thread(target=lambda: print(3)).start()",
    );
    for file in ["a.js", "a.py"] {
        desk.judge(&format!("--cases c --source {file} --memory-limit 65536"))
            .status(0);
    }
}

#[test]
fn a_functions_case_that_is_not_json_is_je() {
    let desk = Desk::new();
    desk.rust("a.rs", "panic!()");
    for (input, answer) in [("[1,", "1"), ("1", "[1,")] {
        detail_has(
            &desk
                .case("c/1", input, answer)
                .expect("--style function", "JE"),
            "JSON",
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_busy_machine_is_named() {
    // Twelve programs share one core.
    let body = "extern \"C\" { fn sched_getaffinity(p: i32, n: usize, m: *mut u64) -> i32; fn sched_setaffinity(p: i32, n: usize, m: *const u64) -> i32; }
        let mut all = [0u64; 16]; unsafe { sched_getaffinity(0, 128, all.as_mut_ptr()) };
        let (mut one, at) = ([0u64; 16], all.iter().position(|&m| m != 0).unwrap());
        one[at] = 1 << all[at].trailing_zeros(); unsafe { sched_setaffinity(0, 128, one.as_ptr()) };
        extern \"C\" { fn nice(n: i32) -> i32; } unsafe { nice(19) };
        loop { black_box(1); }";
    let desk = Desk::new();
    (0..12).for_each(|n| _ = desk.case(&format!("c/{n}"), "", ""));
    let ran = desk
        .rust("a.rs", body)
        .test("--time-limit 0.5 -j 12 --json");
    assert_eq!(ran.verdicts(), ["TLE"; 12]);
    assert!(
        ran.column("detail")
            .iter()
            .any(|detail| detail.contains("the machine was busy")),
        "{}",
        ran.out
    );
    detail_has(
        &program("loop { park() }", "--time-limit 0.3", "TLE"),
        "asleep",
    );
}

#[test]
fn a_clean_case_without_an_answer_does_not_block_a_paste() {
    let desk = three();
    desk.write("cases/three/timing.in", "9")
        .judge("three")
        .status(1);
    desk.judge("paste three")
        .status(0)
        .has("fn main")
        .says("no answer was checked on case timing");
    std::fs::remove_file(desk.path("cases/three/1.out")).unwrap();
    assert_eq!(desk.judge("paste three").status(1).out, "");
}

#[test]
fn cr_only_line_ends_are_named() {
    let desk = Desk::new();
    desk.rust("a.rs", "println!(\"{}\\n2\", stdin().lines().count());");
    detail_has(
        &desk.case("c/1", "a\rb\r", "2\n2\n").expect("", "WA"),
        "the input has CR-only line ends",
    );
    detail_has(
        &desk.case("c/1", "a\nb\n", "2\r2\r").expect("", "PE"),
        "the answer file has CR-only line ends",
    );
    let row = desk.case("c/1", "a\nb\n", "3\r\n2\r\n").expect("", "WA");
    assert_eq!(
        row["detail"].as_str(),
        Some("line 1, column 1: expected `3`, got `2`")
    );
}
