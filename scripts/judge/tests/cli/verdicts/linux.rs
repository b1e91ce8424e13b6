//! What only Linux can measure and enforce.

mod forks;

use std::ops::Range;
use std::path::Path;
use std::process::Command;

use judge::support::json::Value;

use super::running::program;
use crate::support::{Desk, Running, detail_has, eventually, run};
use crate::workspace::PRINT_THREE;

/// It writes the program's id to the file `pid`, which appears whole or not at all. The input names
/// the folder.
const NOTE_PID: &str = r#"
    env::set_current_dir(input()).unwrap();
    fs::write("draft", id().to_string()).unwrap();
    fs::rename("draft", "pid").unwrap();"#;

/// Reaching a limit takes time in proportion to it.
const SMALL_LIMIT: &str = "--memory-limit 64";

const ALLOCATE_FOREVER: &str = "loop { black_box(vec![1u8; 1 << 20].leak()); }";

/// It takes about a kilobyte of stack for each level.
const DIVE: &str = "
    fn dive(levels: u64) {
        let frame = [1u8; 1000];
        black_box(&frame);
        if levels > 0 {
            dive(levels - 1);
        }
        black_box(&frame);
    }";

/// Writes a case whose input is the desk's own folder.
fn name_the_desk(desk: &Desk, answer: &str) {
    desk.case("c/1", desk.path("").to_str().unwrap(), answer);
}

fn is_running(desk: &Desk) -> bool {
    Path::new("/proc").join(desk.read("pid")).exists()
}

/// A program that writes to this many MB, and then prints 3.
fn touching(megabytes: usize) -> String {
    format!("black_box(vec![1u8; {megabytes} << 20]); {PRINT_THREE}")
}

#[track_caller]
fn assert_megabytes(row: &Value, expected: Range<f64>) {
    let megabytes = row["memory_kb"].as_int().unwrap() as f64 / 1024.0;
    assert!(expected.contains(&megabytes), "{row}");
}

#[test]
fn ignoring_sigterm_does_not_help() {
    let ignore_sigterm = r#"
        extern "C" {
            fn signal(number: i32, handler: usize);
        }
        const SIGTERM: i32 = 15;
        const SIG_IGN: usize = 1;
        unsafe { signal(SIGTERM, SIG_IGN) };"#;
    let desk = Desk::new();
    desk.rust("a.rs", &format!("{NOTE_PID} {ignore_sigterm} loop {{}}"));
    name_the_desk(&desk, "");
    let row = desk.expect("--time-limit 0.1", "TLE");
    assert!(row["cpu_ms"].as_int() > Some(0));
    assert!(!is_running(&desk));
}

#[test]
fn a_child_that_holds_stdout_is_killed_even_outside_the_group() {
    for leave_the_group in ["", "sleeper.process_group(0);"] {
        let body = format!(
            r#"use std::os::unix::process::CommandExt;
            let mut sleeper = Command::new("sleep");
            {leave_the_group}
            let child = sleeper.arg("1000").spawn().unwrap();
            fs::write(input() + "pid", child.id().to_string()).unwrap();
            println!("3");"#
        );
        let desk = Desk::new();
        desk.rust("a.rs", &body);
        name_the_desk(&desk, "3");
        desk.expect("", "AC");
        assert!(!is_running(&desk));
    }
}

#[test]
fn nothing_outlives_the_judge() {
    for signal in ["INT", "TERM", "KILL"] {
        let desk = Desk::new();
        desk.rust("a.rs", &format!("{NOTE_PID} loop {{ park() }}"));
        name_the_desk(&desk, "");
        let mut judge = Running::start(desk.command("--cases c --source a.rs --time-limit 1000"));
        eventually(|| desk.path("pid").exists());
        judge.signal(signal);
        assert_eq!(judge.child.wait().unwrap().code(), None);

        // A judge that is killed cannot wait for the clean-up, which its keeper does later.
        let is_clean = || !is_running(&desk) && desk.list("tmp").is_empty();
        if signal == "KILL" {
            eventually(is_clean);
        }
        assert!(is_clean());
    }
}

#[test]
fn touched_memory_counts() {
    program(&touching(100), SMALL_LIMIT, "MLE");
    let row = program(&touching(40), SMALL_LIMIT, "AC");
    assert_megabytes(&row, 40.0..50.0);
    detail_has(&row, "% of the memory limit");
}

#[test]
fn endless_allocation_is_stopped_early() {
    assert_megabytes(&program(ALLOCATE_FOREVER, SMALL_LIMIT, "MLE"), 0.0..1024.0);
}

#[test]
fn limits_hold_behind_a_wrapper() {
    let desk = Desk::new();
    desk.rust("a.rs", ALLOCATE_FOREVER);
    desk.case("c/1", "", "");
    let mut rustc = Command::new("rustc");
    rustc.arg("a.rs").current_dir(desk.path(""));
    run(rustc, "").status(0);

    // With a second command to run, the shell stays as the program's parent.
    let ran = desk.judge(&format!("--cases c {SMALL_LIMIT} --json -- sh -c ./a;true"));
    assert_eq!(ran.verdicts(), ["MLE"]);
    assert_megabytes(&ran.row(), 64.0..1024.0);
}

#[test]
fn a_large_case_does_not_inflate_the_next() {
    let print_blocks = "
        for _ in 0..numbers(&input())[0] {
            stdout().write_all(&[b'x'; 65536]).unwrap();
        }";
    let desk = Desk::new();
    desk.rust("a.rs", print_blocks);
    desk.case("c/1", "144", "x".repeat(9 << 20));
    desk.case("c/2", "0", "");
    let rows = desk.test("--json -j 1 --memory-limit 32").status(0).rows();
    assert_megabytes(&rows[1], 0.49..8.0);
}

#[test]
fn the_judges_own_size_does_not_break_a_tiny_limit() {
    program(PRINT_THREE, "--memory-limit 4", "AC");
    program(&touching(4), "--memory-limit 4", "MLE");
}

#[test]
fn the_stack_may_grow_to_the_memory_limit() {
    let body = format!("{DIVE} dive(42_000); {PRINT_THREE}");
    let row = program(&body, SMALL_LIMIT, "AC");
    assert_megabytes(&row, 40.0..64.0);
}

#[test]
fn a_stack_overflow_is_named() {
    let in_main = format!("{DIVE} dive(u64::MAX);");
    detail_has(&program(&in_main, SMALL_LIMIT, "MLE"), "stack overflow");
    let in_a_thread = format!("{DIVE} spawn(|| dive(u64::MAX)).join().unwrap();");
    detail_has(&program(&in_a_thread, "", "RE"), "stack overflow");
}

#[test]
fn sleep_is_not_cpu_time() {
    let body = format!("sleep(Duration::from_millis(600)); {PRINT_THREE}");
    let row = program(&body, "--time-limit 0.5", "AC");
    assert!(row["cpu_ms"].as_int() < Some(250), "{row}");
    assert!(row["wall_ms"].as_int() >= Some(600), "{row}");
}

#[test]
fn stderr_does_not_fill_the_disk() {
    // It ends only once the judge has cut the file back.
    let body = r#"
        for _ in 0..300 {
            stderr().write_all(&[b'x'; 1 << 20]).unwrap();
        }
        while fs::metadata("/dev/stderr").unwrap().len() > 256 << 20 {
            sleep(Duration::from_millis(5));
        }"#;
    let desk = Desk::new();
    desk.rust("a.rs", body);
    desk.case("c/1", "", "");
    desk.test("--time-limit 20").status(0);
    assert!(desk.list("tmp").is_empty());
}
