//! `judge paste` on a Rust function.

use std::process::Command;

use crate::importing::{EVERY_TYPE, EVERY_TYPE_BODY, fill};
use crate::support::{Desk, Ran, run};
use crate::teeth::judge_source;

fn paste(source: &str, input: &str, answer: &str) -> Ran {
    let desk = Desk::workspace();
    desk.problem("a", "style = 'function'\ntime-limit = 10", "")
        .case("cases/a/1", input, answer);
    desk.write("mine.rs", source)
        .judge("paste a --source mine.rs")
}

#[test]
#[ignore = "needs node and the wasm32-unknown-unknown target"]
fn forklift_is_small_and_runs_alone() {
    let pasted = judge_source(
        "paste forklift",
        include_str!("../../../../problems/forklift/src/main.rs"),
    );
    assert!(pasted.status(0).out.len() <= 64_000);
    let call = "console.log(solution(['AZWQY', 'CAABX', 'BBDDA', 'ACACA'], ['A', 'BB', 'A']))";
    assert_eq!(run(Command::new("node"), &(pasted.out + call)).out, "11\n");
}

#[test]
#[ignore = "needs node and the wasm32-unknown-unknown target"]
fn every_type_crosses_in_both_directions() {
    let desk = Desk::workspace();
    desk.write("table", EVERY_TYPE)
        .judge("new a --from table")
        .status(0);
    fill(&desk, "problems/a/src/main.rs", EVERY_TYPE_BODY);
    desk.judge("paste a").status(0);
    for (kind, value) in [
        ("Vec<Vec<f64>>", "[[0.1, -2, 1e300], []]"),
        ("Vec<bool>", "[true, false]"),
        (
            "Vec<i64>",
            "[-9223372036854775808, 9223372036854775807, 1152921504606846976]",
        ),
        ("Vec<usize>", "[7]"),
    ] {
        let source = format!("// */ ` \u{2028} oops\nfn solution(a: {kind}) -> {kind} {{ a }}");
        paste(&source, value, value).status(0);
    }
}

#[test]
#[ignore = "needs node and the wasm32-unknown-unknown target"]
fn deep_recursion_gets_a_large_stack() {
    let source = "fn solution(n: i64) -> i64 {
        if n == 0 { return 0 }
        let kept = [n; 4];
        std::hint::black_box(&kept);
        solution(n - 1) + std::hint::black_box(&kept)[0]
    }";
    paste(source, "1000000", "500000500000").status(0);
    let panicked = paste(
        &source.replace(
            "return 0",
            "if std::hint::black_box(true) { panic!(\"바닥\") }",
        ),
        "300000",
        "0",
    );
    assert!(
        panicked.status(1).err.contains("바닥 at mine.rs:2"),
        "{}",
        panicked.err
    );
}

#[test]
#[ignore = "needs node and the wasm32-unknown-unknown target"]
fn a_failure_is_explained_and_nothing_is_handed_over() {
    for (source, words) in [
        (
            "fn solution(a: Vec<i64>) -> i64 {\na[5] }",
            "the len is 1 but the index is 5 at mine.rs:2",
        ),
        (
            "fn solution(a: String) -> String { a }",
            "expected a string",
        ),
        (
            "fn solution(a: Vec<i64>, b: i64) -> i64 { b }",
            "takes 2 arguments",
        ),
        (
            "fn solution(a: &[i64]) -> i64 { 1 }",
            "must take and return owned",
        ),
        ("fn solution(a: Vec<i64>) -> i64 { a }", "mismatched types"),
    ] {
        let ran = paste(source, "[1]", "1");
        assert!(
            ran.status(1).out.is_empty() && ran.err.contains(words),
            "{}",
            ran.err
        );
    }
}

#[test]
#[ignore = "needs node and the wasm32-unknown-unknown target"]
fn a_module_is_exported_too_and_names_its_own_line() {
    let desk = Desk::workspace();
    desk.write("table", "n\tresult\n1\t5")
        .judge("new a --from table")
        .status(0);
    let main = "problems/a/src/main.rs";
    fill(&desk, main, "x::pick(n)");
    desk.write(main, desk.read(main) + "mod x;").write(
        "problems/a/src/x.rs",
        "pub fn pick(n: i64) -> i64 {\n[4, 5][n as usize] }",
    );
    desk.judge("paste a").status(0).has("// pub fn pick");
    desk.case("cases/a/2", "2", "6")
        .judge("paste a")
        .status(1)
        .says("at problems/a/src/x.rs:2")
        .lacks("usize has 32");
}

#[test]
#[ignore = "needs node and the wasm32-unknown-unknown target"]
fn only_what_fails_in_the_export_alone_is_put_down_to_it_and_is_rerun_there() {
    let desk = Desk::workspace();
    desk.write("table", "n\tresult\n100000\t10000000000")
        .judge("new a --from table")
        .status(0);
    fill(
        &desk,
        "problems/a/src/main.rs",
        "(n as usize * n as usize) as i64",
    );
    let ran = desk.judge("paste a");
    desk.judge(&ran.status(1).says("usize has 32 bits").command("rerun"))
        .status(1)
        .says("as JavaScript");
    // The largest inputs are checked for overflow in the Rust that it is made from.
    fill(&desk, "problems/a/src/main.rs", "n * n");
    desk.write("problems/a/input.spec", "n:1..1e10")
        .judge("paste a")
        .status(1)
        .says("multiply with overflow");
}

#[test]
#[cfg(unix)]
fn without_the_target_the_error_gives_the_command_and_the_port() {
    let desk = Desk::workspace();
    desk.problem("a", "style = 'function'", "")
        .case("cases/a/1", "1", "1")
        .write("problems/a/programmers.py", "");
    // The real compiler, with a sysroot that has no targets.
    let path = std::env::var("PATH").unwrap();
    desk.script(
        "bin/rustc",
        &format!("PATH='{path}' exec rustc --sysroot . \"$@\""),
    );
    let mut command = desk.command("paste a");
    command.env("PATH", desk.path("bin"));
    let ran = run(command, "");
    ran.refused("rustup target add wasm32-unknown-unknown");
    ran.refused("--source problems/a/programmers.py");
}
