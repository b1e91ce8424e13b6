//! What only Linux can measure and enforce.

use std::fs;
use std::path::Path;
use std::process::Command;

use super::running::program;
use crate::support::{Desk, Running, detail_has, eventually};

const NOTE_PID: &str =
    "fs::write(\"p\", id().to_string()).unwrap(); fs::rename(\"p\", \"pid\").unwrap();";

fn is_running(desk: &Desk) -> bool {
    Path::new("/proc").join(desk.read("pid")).exists()
}

#[test]
fn ignoring_sigterm_does_not_help() {
    let ignore = "extern \"C\" { fn signal(n: i32, h: usize); } unsafe { signal(15, 1) };";
    let desk = Desk::new();
    desk.rust("a.rs", &format!("{NOTE_PID} {ignore} loop {{}}"))
        .case("c/1", "", "");
    let row = desk.expect("--time-limit 0.3", "TLE");
    assert!(row["cpu_ms"].as_int() > Some(0) && !is_running(&desk));
}

#[test]
fn a_child_that_holds_stdout_is_killed_even_outside_the_group() {
    for leave_group in ["", ".process_group(0)"] {
        let body = format!(
            "use std::os::unix::process::CommandExt;
            let child = Command::new(\"sleep\").arg(\"1000\"){leave_group}.spawn().unwrap();
            fs::write(\"pid\", child.id().to_string()).unwrap(); println!(\"3\");"
        );
        let desk = Desk::new();
        desk.rust("a.rs", &body)
            .case("c/1", "", "3")
            .expect("", "AC");
        assert!(!is_running(&desk));
    }
}

#[test]
fn nothing_outlives_the_judge() {
    for signal in ["INT", "TERM", "KILL"] {
        let desk = Desk::new();
        desk.rust("a.rs", &format!("{NOTE_PID} loop {{ park() }}"))
            .case("c/1", "", "");
        let mut judge = Running::start(desk.command("--cases c --source a.rs --time-limit 1000"));
        eventually(|| desk.path("pid").exists());
        judge.signal(signal);
        assert_eq!(judge.child.wait().unwrap().code(), None);
        let clean = || !is_running(&desk) && desk.list("tmp").is_empty();
        assert!(signal == "KILL" || clean());
        eventually(clean);
    }
}

#[test]
fn touched_memory_counts() {
    program(
        "black_box(vec![1u8; 400 << 20]); println!(\"3\");",
        "",
        "MLE",
    );
    let row = program(
        "black_box(vec![1u8; 150 << 20]); println!(\"3\");",
        "",
        "AC",
    );
    assert!(
        (150 << 10..160 << 10).contains(&row["memory_kb"].as_int().unwrap()),
        "{row}"
    );
    detail_has(&row, "% of the memory limit");
}

#[test]
fn endless_allocation_is_stopped_early() {
    let row = program("loop { black_box(vec![1u8; 1 << 20].leak()); }", "", "MLE");
    assert!(row["memory_kb"].as_int().unwrap() < 1 << 20, "{row}");
}

#[test]
fn limits_hold_behind_a_wrapper() {
    let desk = Desk::new();
    desk.rust("a.rs", "loop { black_box(vec![1u8; 1 << 20].leak()); }")
        .case("c/1", "", "");
    assert!(
        Command::new("rustc")
            .arg("-Awarnings")
            .arg("a.rs")
            .current_dir(desk.path(""))
            .status()
            .unwrap()
            .success()
    );
    let ran = desk.judge("--cases c --json -- sh -c ./a;true");
    assert_eq!(ran.verdicts(), ["MLE"]);
    assert!((256 << 10..1 << 20).contains(&ran.rows()[0]["memory_kb"].as_int().unwrap()));
}

#[test]
fn a_large_case_does_not_inflate_the_next() {
    let desk = Desk::new();
    desk.rust(
        "a.rs",
        "for _ in 0..numbers(&input())[0] { stdout().write_all(&[b'x'; 65536]).unwrap() }",
    );
    desk.case("c/1", "800", "x".repeat(50 << 20))
        .case("c/2", "0", "");
    let rows = desk.test("--json -j 1 --memory-limit 32").status(0).rows();
    assert!(
        (500..8 << 10).contains(&rows[1]["memory_kb"].as_int().unwrap()),
        "{}",
        rows[1]
    );
}

#[test]
fn the_judges_own_size_does_not_break_a_tiny_limit() {
    program("println!(\"3\");", "--memory-limit 4", "AC");
    program(
        "black_box(vec![1u8; 4 << 20]); println!(\"3\");",
        "--memory-limit 4",
        "MLE",
    );
}

const DIVE: &str = "fn dive(n: u64) { let frame = [1u8; 1000]; black_box(&frame); if n > 0 { dive(n - 1) } black_box(&frame); }";

#[test]
fn the_stack_may_grow_to_the_memory_limit() {
    let row = program(&format!("{DIVE} dive(105_000); println!(\"3\");"), "", "AC");
    assert!(row["memory_kb"].as_int().unwrap() > 100 << 10, "{row}");
}

#[test]
fn a_stack_overflow_is_named() {
    detail_has(
        &program(&format!("{DIVE} dive(u64::MAX);"), "", "MLE"),
        "stack overflow",
    );
    let in_thread = format!("{DIVE} spawn(|| dive(u64::MAX)).join().unwrap();");
    detail_has(&program(&in_thread, "", "RE"), "stack overflow");
}

#[test]
fn sleep_is_not_cpu_time() {
    let row = program(
        "sleep(Duration::from_millis(1100)); println!(\"3\");",
        "",
        "AC",
    );
    assert!(
        row["cpu_ms"].as_int() < Some(500) && row["wall_ms"].as_int() >= Some(1100),
        "{row}"
    );
}

#[test]
fn stderr_does_not_fill_the_disk() {
    let desk = Desk::new();
    let body = "for _ in 0..300 { stderr().write_all(&[b'x'; 1 << 20]).unwrap() }
        while fs::metadata(\"/dev/stderr\").unwrap().len() > 256 << 20 { sleep(Duration::from_millis(5)) }";
    desk.rust("a.rs", body)
        .case("c/1", "", "")
        .test("--time-limit 20")
        .status(0);
    assert_eq!(fs::read_dir(desk.path("tmp")).unwrap().count(), 0);
}
