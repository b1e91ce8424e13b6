use judge::support::json::Value;

use crate::support::{Desk, detail_has};

/// The row of a program that should print 3.
#[track_caller]
pub fn program(body: &str, flags: &str, verdict: &str) -> Value {
    Desk::new()
        .rust("a.rs", body)
        .case("c/1", "", "3\n")
        .expect(flags, verdict)
}

#[test]
fn a_loop_is_tle() {
    program("loop {}", "--time-limit 0.3", "TLE");
}

#[test]
fn endless_sleep_is_tle() {
    program(
        "println!(\"3\"); loop { park() }",
        "--time-limit 0.3",
        "TLE",
    );
}

#[test]
fn endless_output_is_ole() {
    program(
        "loop { stdout().write_all(&[b'x'; 65536]).unwrap() }",
        "",
        "OLE",
    );
    program("loop { println!(\"spam\") }", "", "OLE");
    program(
        "print!(\"{}\", \"x\".repeat((1 << 20) + 1))",
        "--output-limit 1",
        "OLE",
    );
}

#[test]
fn a_flood_on_stderr_is_harmless() {
    let flood = "for _ in 0..1600 { stderr().write_all(&[b'x'; 65536]).unwrap() }";
    program(&format!("{flood} println!(\"3\");"), "", "AC");
    detail_has(
        &program(&format!("{flood} panic!(\"last words\");"), "", "RE"),
        "last words",
    );
}

#[test]
fn input_and_output_never_block_each_other() {
    let (desk, large) = (Desk::new(), "x".repeat(20 << 20));
    desk.rust("a.rs", "println!(\"3\");")
        .case("c/1", &large, "3")
        .expect("", "AC");
    desk.rust(
        "a.rs",
        "print!(\"{}\", \"x\".repeat(20 << 20)); assert_eq!(input().len(), 20 << 20);",
    );
    desk.case("c/1", &large, &large).expect("", "AC");
}

#[test]
fn input_ends() {
    let desk = Desk::new();
    desk.rust("a.rs", "println!(\"{}\", stdin().lines().count());");
    desk.case("c/1", "a\nb\nc", "3").expect("", "AC");
}

#[test]
fn memory_that_is_only_reserved_is_free() {
    program("black_box(vec![0u8; 1 << 30]); println!(\"3\");", "", "AC");
}

#[test]
fn a_failed_allocation_is_mle() {
    program("black_box(vec![1u8; 1 << 60]);", "", "MLE");
}

#[test]
fn the_right_answer_with_a_bad_status_is_re() {
    detail_has(
        &program("println!(\"3\"); exit(1);", "", "RE"),
        "exit status 1",
    );
}

#[test]
#[cfg(unix)]
fn a_signal_is_named() {
    detail_has(&program("abort();", "", "RE"), "SIGABRT");
    detail_has(
        &program("unsafe { (8 as *mut u8).write_volatile(1) }", "", "RE"),
        "SIGSEGV",
    );
}

#[test]
fn a_compile_error_is_one_row_with_the_message() {
    let row = program("let x: u8 = \"3\";", "", "CE");
    assert_eq!(row["case"], Value::Null);
    detail_has(&row, "mismatched types");
    detail_has(&row, "a.rs:2:");
}
