//! The Windows judge under Wine, on the verdicts that Wine can show. `.ci/wine` runs these.
//! Every run also checks that no process and no scratch folder is left.
#![cfg(target_os = "linux")]

mod desk;

use std::fs;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use desk::{Desk, detail_has, eventually};
use judge::process::platform::accounted_cpu;
use judge::support::json::Value;

/// The row of a program that should print 3.
#[track_caller]
fn program(steps: &str, flags: &str, verdict: &str) -> Value {
    Desk::new("", "3\n").expect(steps, flags, verdict)
}

fn megabytes(row: &Value) -> i64 {
    row["memory_kb"].as_int().unwrap() >> 10
}

#[test]
fn no_tick_is_no_time_only_where_accounts_are_kept() {
    assert_eq!(accounted_cpu(0, 0), None);
    assert_eq!(accounted_cpu(0, 900), Some(Duration::ZERO));
    let time = Duration::from_micros(1_015_625);
    assert_eq!(accounted_cpu(10_156_250, 900), Some(time));
}

#[test]
#[ignore = "needs wine, from .ci/wine"]
fn output_with_crlf_is_compared_rightly() {
    let rows: [(&[u8], &[u8], &str, &str); 15] = [
        (b"3\n", b"3\r\n", "lines", "AC"),
        (b"3\r\n", b"3\n", "lines", "AC"),
        (b"\xef\xbb\xbf3", b"3\r\n", "lines", "AC"),
        (b"1 2\n3\n", b"1 2 \r\n3\r\n\r\n", "lines", "AC"),
        (b" *\n**", b"*\r\n**", "lines", "PE"),
        (b"1 2\n3", b"1\r\n2 3", "lines", "PE"),
        (b"1 2\n3", b"1\r\n2 3", "tokens", "AC"),
        (b"3", b"", "lines", "WA"),
        (b"3", b"3 0\r\n", "lines", "WA"),
        (b"", b"\r\n", "lines", "AC"),
        (b"3", b"\xff\r\n", "lines", "WA"),
        ("가\n".as_bytes(), "가\r\n".as_bytes(), "lines", "AC"),
        (b"0.333333333", b"0.3333334\r\n", "float:1e-6", "AC"),
        (b"1.0", b"nan\r\n", "float:1e-6", "WA"),
        (b"1000000000", b"1000000001\r\n", "float:1e-6", "WA"),
    ];
    for (answer, printed, compare, verdict) in rows {
        Desk::new(printed, answer).expect("echo", &format!("--compare {compare}"), verdict);
    }
}

#[test]
#[ignore = "needs wine, from .ci/wine"]
fn a_wrong_line_is_shown_without_its_line_end() {
    let printed = "1\r\n".repeat(150_000) + "2\r\n" + &"1\r\n".repeat(49_999);
    let row = Desk::new(printed, "1\n".repeat(200_000)).expect("echo", "", "WA");
    detail_has(&row, "line 150001");
    detail_has(&row, "got `2`");
}

#[test]
#[ignore = "needs wine, from .ci/wine"]
fn cases_come_in_order_and_one_without_an_answer_is_na() {
    let desk = Desk::new("1", "1");
    desk.case("c/2", "1", "2");
    desk.case("c/10", "1", "");
    fs::remove_file(desk.path("c/10.out")).unwrap();
    let arguments = "--cases c --time-limit 30 -- ./program.exe echo";
    let rows = desk.rows(arguments, &["AC", "WA", "NA"]);
    assert_eq!(rows[2]["case"].as_str(), Some("10"));
}

#[test]
#[ignore = "needs wine, from .ci/wine"]
fn a_loop_or_endless_sleep_is_tle() {
    program("spin", "--time-limit 0.5", "TLE");
    program("say=3 hang", "--time-limit 0.5", "TLE");
    program("wrap=spin", "--time-limit 0.5", "TLE");
}

#[test]
#[ignore = "needs wine, from .ci/wine"]
fn cpu_time_is_unavailable_rather_than_wrong() {
    let row = program("sleep=300 say=3", "", "AC");
    assert_eq!(row["cpu_ms"], Value::Null);
    assert!(row["wall_ms"].as_int() >= Some(300), "{row}");
}

// Wine gives a peak only while the process runs, so these programs linger for a sample.
#[test]
#[ignore = "needs wine, from .ci/wine"]
fn touched_memory_counts() {
    program("touch=100 sleep=500 say=3", "--memory-limit 32", "MLE");
    program("wrap=touch=100,sleep=500 say=3", "--memory-limit 32", "MLE");
    let row = program("touch=100 sleep=500 say=3", "", "AC");
    assert!((100..132).contains(&megabytes(&row)), "{row}");
}

#[test]
#[ignore = "needs wine, from .ci/wine"]
fn untouched_memory_is_free() {
    for step in ["reserve", "commit"] {
        let steps = format!("{step}=1024 sleep=500 say=3");
        let row = program(&steps, "--memory-limit 32", "AC");
        assert!((1..32).contains(&megabytes(&row)), "{row}");
    }
}

#[test]
#[ignore = "needs wine, from .ci/wine"]
fn memory_without_end_is_stopped_early() {
    let row = program("grow", "", "MLE");
    assert!((256..1024).contains(&megabytes(&row)), "{row}");
    program("touch=1000000000", "", "MLE");
}

#[test]
#[ignore = "needs wine, from .ci/wine"]
fn a_large_case_does_not_inflate_the_next() {
    let large = "x".repeat(50 << 20);
    let desk = Desk::new(&large, &large);
    desk.case("c/2", "", "");
    let limits = "--time-limit 30 --memory-limit 32";
    let arguments = format!("--cases c -j 1 {limits} -- ./program.exe echo sleep=200");
    desk.rows(&arguments, &["AC", "AC"]);
}

#[test]
#[ignore = "needs wine, from .ci/wine"]
fn deep_recursion_passes_and_an_overflow_is_named() {
    let row = program("recurse=100 sleep=500 say=3", "", "AC");
    assert!(megabytes(&row) >= 100, "{row}");
    detail_has(&program("recurse-in-thread", "", "RE"), "stack overflow");
    program("recurse=200 sleep=500", "--memory-limit 32", "MLE");
    // Wine ends an overflow of the main stack with status 0, so this gives Windows's own.
    const STATUS_STACK_OVERFLOW: u32 = 0xc000_00fd;
    let row = program(&format!("exit={STATUS_STACK_OVERFLOW}"), "", "RE");
    detail_has(&row, "stack overflow");
}

#[test]
#[ignore = "needs wine, from .ci/wine"]
fn too_much_output_is_ole() {
    program("flood", "", "OLE");
    program("print=2", "--output-limit 1", "OLE");
}

#[test]
#[ignore = "needs wine, from .ci/wine"]
fn no_stream_blocks_the_program() {
    program("log=100 say=3", "", "AC");
    let large = "x".repeat(20 << 20);
    Desk::new(&large, "3").expect("say=3", "", "AC");
    let answer = format!("{large}{}", large.len());
    Desk::new(&large, answer).expect("print=20 count", "", "AC");
}

#[test]
#[ignore = "needs wine, from .ci/wine"]
fn a_crash_is_re_with_its_status() {
    detail_has(&program("say=3 exit=1", "", "RE"), "exit status 1");
    detail_has(&program("panic", "", "RE"), "last words");
    detail_has(&program("abort", "", "RE"), "0xc0000409");
    detail_has(&program("segfault", "", "RE"), "0xc0000005");
}

#[test]
#[ignore = "needs wine, from .ci/wine"]
fn a_leftover_child_is_killed() {
    program("leave=hang say=3", "", "AC");
    program("wrap=leave=hang say=3", "", "AC");
}

/// A judge whose program has started a child, and which has no reason to end.
fn hanging(desk: &Desk) -> Child {
    let mut command = desk.command("--cases c --time-limit 1000 -- ./program.exe wrap=mark,hang");
    let judge = command
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn();
    eventually("the program runs", || desk.path("mark").exists());
    assert_eq!(desk.scratch_folders(), 1);
    judge.unwrap()
}

fn signal(name: &str, pid: &str) {
    let kill = format!("kill -{name} {pid}");
    let status = Command::new("sh").args(["-c", &kill]).status().unwrap();
    assert!(status.success());
}

#[test]
#[ignore = "needs wine, from .ci/wine"]
fn ctrl_c_waits_for_the_clean_up() {
    let desk = Desk::new("", "");
    let mut judge = hanging(&desk);
    // Wine makes this a Ctrl-C event.
    signal("INT", &judge.id().to_string());
    // Linux shows the last byte of STATUS_CONTROL_C_EXIT.
    assert_eq!(judge.wait().unwrap().code(), Some(0x3a));
    assert_eq!(desk.scratch_folders(), 0);
    eventually("nothing runs", || desk.is_clean());
}

#[test]
#[ignore = "needs wine, from .ci/wine"]
fn nothing_outlives_a_killed_judge() {
    let desk = Desk::new("", "");
    let mut judge = hanging(&desk);
    judge.kill().unwrap();
    judge.wait().unwrap();
    eventually("all is cleaned up", || desk.is_clean());
}

#[test]
#[ignore = "needs wine, from .ci/wine"]
fn nothing_outlives_a_killed_keeper() {
    let desk = Desk::new("", "");
    let mut judge = hanging(&desk);
    let mut processes = desk.processes().into_iter();
    let keeper = processes.find(|process| process.command_line.contains("--keeper"));
    signal("KILL", &keeper.unwrap().id);
    eventually("nothing runs", || desk.processes().is_empty());
    assert_eq!(judge.wait().unwrap().code(), Some(2));
}

#[test]
#[ignore = "needs wine, from .ci/wine"]
fn a_checker_decides_and_a_broken_one_is_je() {
    let desk = Desk::new("5", "1 4");
    for name in ["checker.exe", "segfault.exe", "hang.exe"] {
        desk.program(name);
    }
    desk.expect("say=2~3", "--checker checker.exe", "AC");
    desk.expect("say=5", "--checker checker.exe", "PE");
    let row = desk.expect("say=2~2", "--checker checker.exe", "WA");
    detail_has(&row, "a wrong sum");
    desk.expect("say=2~3", "--checker segfault.exe", "JE");
    desk.expect("say=2~3", "--checker hang.exe --time-limit 1", "JE");
}

#[test]
#[ignore = "needs wine, from .ci/wine"]
fn an_interactor_decides() {
    let desk = Desk::new("21", "");
    desk.program("interactor.exe").program("segfault.exe");
    let flags = "--interactor interactor.exe";
    desk.expect("double", flags, "AC");
    detail_has(&desk.expect("listen say=1", flags, "WA"), "not the double");
    desk.expect("listen panic", flags, "RE");
    desk.expect("listen", "--interactor segfault.exe", "JE");
    let row = desk.expect("listen listen", &format!("{flags} --time-limit 1"), "TLE");
    detail_has(&row, "flush");
}

#[test]
#[ignore = "needs wine, from .ci/wine"]
fn paths_may_have_hangul_and_spaces() {
    let desk = Desk::new("", "");
    desk.case("별 찍기/예제 1", "5", "1 4");
    desk.program("별 찍기/program.exe");
    desk.program("별 찍기/검사 기.exe");
    let flags = "--cases 별~찍기 --checker 별~찍기\\검사~기.exe --time-limit 30";
    let rows = desk.rows(&format!("{flags} -- 별~찍기\\program.exe say=2~3"), &["AC"]);
    assert_eq!(rows[0]["case"].as_str(), Some("예제 1"));
}
