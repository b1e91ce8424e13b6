//! `judge paste` on a Rust function, which it exports as JavaScript with WebAssembly inside.

use std::process::Command;

use crate::importing::{EVERY_TYPE, EVERY_TYPE_BODY, fill, new_from};
use crate::support::{Desk, Ran, run};
use crate::teeth::judge_source;

const MAIN: &str = "problems/a/src/main.rs";

/// Pastes `source`, from the file `mine.rs`, for a problem with one case.
fn paste(source: &str, input: &str, answer: &str) -> Ran {
    let desk = Desk::workspace();
    desk.problem("a", "style = 'function'\ntime-limit = 10", "");
    desk.case("cases/a/1", input, answer);
    desk.write("mine.rs", source);
    desk.judge("paste a --source mine.rs")
}

/// A workspace with the problem `a`, made from `table`, whose `solution` has this body.
fn solved(table: &str, body: &str) -> Desk {
    let desk = Desk::workspace();
    new_from(&desk, "a", table).status(0);
    fill(&desk, MAIN, body);
    desk
}

#[test]
#[ignore = "needs node and the wasm32-unknown-unknown target"]
fn forklift_is_small_and_runs_alone() {
    let source = include_str!("../../../../problems/forklift/src/main.rs");
    let pasted = judge_source("paste forklift", source);
    assert!(pasted.status(0).out.len() <= 64_000);
    let call = "console.log(solution(['AZWQY', 'CAABX', 'BBDDA', 'ACACA'], ['A', 'BB', 'A']))";
    run(Command::new("node"), &(pasted.out + call)).prints("11\n");
}

#[test]
#[ignore = "needs node and the wasm32-unknown-unknown target"]
fn every_type_crosses_in_both_directions() {
    let desk = solved(EVERY_TYPE, EVERY_TYPE_BODY);
    desk.judge("paste a").status(0);

    // The export quotes the source in comments, which this must not end.
    let comment = "// */ ` \u{2028} oops";
    let extremes = "[-9223372036854775808, 9223372036854775807, 1152921504606846976]";
    for (kind, value) in [
        ("Vec<Vec<f64>>", "[[0.1, -2, 1e300], []]"),
        ("Vec<bool>", "[true, false]"),
        ("Vec<i64>", extremes),
        ("Vec<usize>", "[7]"),
    ] {
        let identity = format!("{comment}\nfn solution(a: {kind}) -> {kind} {{ a }}");
        paste(&identity, value, value).status(0);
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

    let panic = r#"if std::hint::black_box(true) { panic!("바닥") }"#;
    let pasted = paste(&source.replace("return 0", panic), "300000", "0");
    pasted.status(1).says("바닥 at mine.rs:2");
}

#[test]
#[ignore = "needs node and the wasm32-unknown-unknown target"]
fn a_failure_is_explained_and_nothing_is_handed_over() {
    let out_of_bounds = "the len is 1 but the index is 5 at mine.rs:2";
    for (function, words) in [
        ("(a: Vec<i64>) -> i64 {\na[5] }", out_of_bounds),
        ("(a: String) -> String { a }", "expected a string"),
        ("(a: Vec<i64>, b: i64) -> i64 { b }", "takes 2 arguments"),
        ("(a: &[i64]) -> i64 { 1 }", "must take and return owned"),
        ("(a: Vec<i64>) -> i64 { a }", "mismatched types"),
    ] {
        let pasted = paste(&format!("fn solution{function}"), "[1]", "1");
        pasted.status(1).prints("").says(words);
    }
}

#[test]
#[ignore = "needs node and the wasm32-unknown-unknown target"]
fn a_module_is_exported_too_and_names_its_own_line() {
    let module = "pub fn pick(n: i64) -> i64 {
        [4, 5][n as usize]
    }";
    let desk = solved("n\tresult\n1\t5", "x::pick(n)");
    desk.write(MAIN, desk.read(MAIN) + "mod x;");
    desk.write("problems/a/src/x.rs", module);
    desk.judge("paste a").status(0).has("// pub fn pick");

    desk.case("cases/a/2", "2", "6");
    let pasted = desk.judge("paste a");
    pasted.status(1).says("at problems/a/src/x.rs:2");
    pasted.lacks("usize has 32");
}

#[test]
#[ignore = "needs node and the wasm32-unknown-unknown target"]
fn only_what_fails_in_the_export_alone_is_put_down_to_it_and_is_rerun_there() {
    let square_in_usize = "(n as usize * n as usize) as i64";
    let desk = solved("n\tresult\n100000\t10000000000", square_in_usize);
    let pasted = desk.judge("paste a");
    pasted.status(1).says("usize has 32 bits");
    let rerun = desk.judge(&pasted.command("rerun"));
    rerun.status(1).says("as JavaScript");

    // The largest inputs are checked for overflow in the Rust that it is made from.
    fill(&desk, MAIN, "n * n");
    desk.write("problems/a/input.spec", "n:1..1e10");
    let pasted = desk.judge("paste a");
    pasted.status(1).says("multiply with overflow");
}

#[test]
#[cfg(unix)]
fn without_the_target_the_error_gives_the_command_and_the_port() {
    let desk = Desk::workspace();
    desk.problem("a", "style = 'function'", "");
    desk.case("cases/a/1", "1", "1");
    desk.write("problems/a/programmers.py", "");
    // The real compiler, with a sysroot that has no targets.
    let path = std::env::var("PATH").unwrap();
    let without_targets = format!(r#"PATH='{path}' exec rustc --sysroot . "$@""#);
    desk.script("bin/rustc", &without_targets);

    let mut command = desk.command("paste a");
    command.env("PATH", desk.path("bin"));
    let ran = run(command, "");
    ran.refused("rustup target add wasm32-unknown-unknown");
    ran.refused("--source problems/a/programmers.py");
}
