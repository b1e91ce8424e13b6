//! Programs that loop, flood, crash or do not compile, on any system.

use judge::support::json::Value;

use crate::support::{Desk, detail_has};
use crate::workspace::PRINT_THREE;

/// Judges a program on a case whose answer is 3, and returns its row. Unless `flags` sets one,
/// the time limit is so long that a busy machine cannot reach it.
#[track_caller]
pub fn program(body: &str, flags: &str, verdict: &str) -> Value {
    let desk = Desk::new();
    desk.rust("a.rs", body);
    desk.case("c/1", "", "3\n");
    desk.expect(&format!("--time-limit 20 {flags}"), verdict)
}

#[test]
fn a_loop_is_tle() {
    program("loop {}", "--time-limit 0.1", "TLE");
}

#[test]
fn endless_sleep_is_tle() {
    let body = format!("{PRINT_THREE} loop {{ park() }}");
    program(&body, "--time-limit 0.1", "TLE");
}

#[test]
fn endless_output_is_ole() {
    let in_blocks = "loop { stdout().write_all(&[b'x'; 65536]).unwrap() }";
    program(in_blocks, "", "OLE");
    // Short lines use up the time first.
    program(
        r#"loop { println!("spam and spam") }"#,
        "--time-limit 0.2",
        "OLE",
    );
    let one_byte_too_many = r#"print!("{}", "x".repeat((1 << 20) + 1))"#;
    program(one_byte_too_many, "--output-limit 1", "OLE");
}

#[test]
fn a_flood_on_stderr_is_harmless() {
    let flood = "for _ in 0..64 { stderr().write_all(&[b'x'; 65536]).unwrap() }";
    program(&format!("{flood} {PRINT_THREE}"), "--output-limit 1", "AC");
    let row = program(&format!(r#"{flood} panic!("last words");"#), "", "RE");
    detail_has(&row, "last words");
}

#[test]
fn input_and_output_never_block_each_other() {
    let large = "x".repeat(1 << 20);
    let desk = Desk::new();
    desk.rust("a.rs", PRINT_THREE);
    desk.case("c/1", &large, "3").expect("", "AC");

    let writes_before_reading = r#"
        print!("{}", "x".repeat(1 << 20));
        assert_eq!(input().len(), 1 << 20);"#;
    desk.rust("a.rs", writes_before_reading);
    desk.case("c/1", &large, &large).expect("", "AC");
}

#[test]
fn input_ends() {
    let desk = Desk::new();
    desk.rust("a.rs", r#"println!("{}", stdin().lines().count());"#);
    desk.case("c/1", "a\nb\nc", "3").expect("", "AC");
}

#[test]
fn memory_that_is_only_reserved_is_free() {
    let body = format!("black_box(vec![0u8; 1 << 30]); {PRINT_THREE}");
    program(&body, "", "AC");
}

#[test]
fn a_failed_allocation_is_mle() {
    program("black_box(vec![1u8; 1 << 60]);", "", "MLE");
}

#[test]
fn the_right_answer_with_a_bad_status_is_re() {
    let row = program(&format!("{PRINT_THREE} exit(1);"), "", "RE");
    detail_has(&row, "exit status 1");
}

#[test]
#[cfg(unix)]
fn a_signal_is_named() {
    detail_has(&program("abort();", "", "RE"), "SIGABRT");
    let wild_write = "unsafe { (8 as *mut u8).write_volatile(1) }";
    detail_has(&program(wild_write, "", "RE"), "SIGSEGV");
}

#[test]
fn a_compile_error_is_one_row_with_the_message() {
    let row = program(r#"let x: u8 = "3";"#, "", "CE");
    assert_eq!(row["case"], Value::Null);
    detail_has(&row, "mismatched types");
    detail_has(&row, "a.rs:2:");
}
