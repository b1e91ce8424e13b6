//! Sources other than Rust.

use crate::support::{Desk, Ran, detail_has, repository};

fn test(desk: &Desk, file: &str, text: &str, flags: &str) -> Ran {
    desk.write(file, text)
        .judge(&format!("--cases c --source {file} --json {flags}"))
}

#[track_caller]
fn passes_and_fails_to_compile(file: &str, text: &str) {
    let desk = Desk::new();
    desk.case("c/1", "16\n", "4\n");
    test(
        &desk,
        file,
        &format!("\u{feff}{}", text.replace('\n', "\r\n")),
        "",
    )
    .status(0);
    let broken = test(&desk, file, &format!("{text}\n)"), "");
    assert_eq!(broken.status(1).verdicts(), ["CE"]);
    detail_has(&broken.rows()[0], file);
}

#[test]
#[ignore = "needs gcc and g++"]
fn c_and_cpp() {
    let main = "int main() { double x; scanf(\"%lf\", &x); printf(\"%.0f\\n\", sqrt(x)); }";
    passes_and_fails_to_compile(
        "a.c",
        &format!("#include <math.h>\n#include <stdio.h>\n{main}"),
    );
    passes_and_fails_to_compile(
        "a.cpp",
        &format!("#include <cmath>\n#include <cstdio>\n{main}"),
    );
}

#[test]
#[ignore = "needs g++"]
fn a_checker_may_include_a_header_beside_it() {
    let desk = Desk::new();
    desk.rust("a.rs", "").case("c/1", "", "");
    desk.write("k.cpp", "#include \"lib.h\"\nint main() { return STATUS; }");
    desk.write("lib.h", "#define STATUS 0")
        .expect("--checker k.cpp", "AC");
    desk.write("lib.h", "#define STATUS 1")
        .expect("--checker k.cpp", "WA");
}

#[test]
#[ignore = "needs python3 and node"]
fn python_and_javascript() {
    passes_and_fails_to_compile(
        "heapq.py",
        "from heapq import heappop\nprint(int(int(input()) ** 0.5))",
    );
    passes_and_fails_to_compile(
        "a.js",
        "console.log(Math.sqrt(require('fs').readFileSync(0, 'utf8')))",
    );
}

#[test]
#[ignore = "needs python3 and node"]
fn a_script_that_crashes_as_a_checker_is_je() {
    let desk = Desk::new();
    desk.rust("a.rs", "").case("c/1", "", "");
    desk.write("k.py", "1 / 0").expect("--checker k.py", "JE");
    desk.write("k.js", "null.x").expect("--checker k.js", "JE");
    desk.write("k.py", "raise SystemExit(1)")
        .expect("--checker k.py", "WA");
}

#[test]
#[ignore = "needs python3 and node"]
fn a_pasted_function_is_called_and_may_print() {
    let desk = Desk::new();
    desk.case(
        "c/1",
        "\u{feff}['사과'], 9007199254740993\ttrue\r\n",
        "[[\"사과\"], 9007199254740993, true]",
    );
    for (file, text) in [
        (
            "a.py",
            "print(1)\ndef solution(a, b, c):\n  print(a)\n  return (a, b, c)\nif __name__ == '__main__': 1 / 0",
        ),
        (
            "a.js",
            "function solution(a, b, c) { console.log(a); return [a, b, c] } // end",
        ),
        (
            "b.js",
            "const fs = require('fs'); const solution = (...all) => (fs.writeSync(1, 'x'), all)",
        ),
    ] {
        test(&desk, file, text, "--style function").status(0);
    }
}

#[test]
#[ignore = "needs python3 and node"]
fn a_failing_function_is_explained() {
    let desk = Desk::new();
    desk.case("c/1", "1", "null");
    for (file, text, verdict, words) in [
        (
            "a.py",
            "def solve(n): pass",
            "RE",
            "no function named solution",
        ),
        (
            "a.py",
            "def solution(n): return {n}",
            "RE",
            "returned a set",
        ),
        ("a.py", "def solution(n): return [][n]", "RE", "IndexError"),
        (
            "a.py",
            "def solution(n): return solution(n)",
            "RE",
            "stack overflow",
        ),
        (
            "a.js",
            "function solve(n) {}",
            "RE",
            "no function named solution",
        ),
        (
            "a.js",
            "function solution(n) { return solution(n) }",
            "RE",
            "stack overflow",
        ),
        ("a.js", "function solution(n) { return NaN }", "WA", "NaN"),
        ("a.js", "function solution(n) {}", "WA", "undefined"),
    ] {
        let ran = test(&desk, file, text, "--style function");
        assert_eq!(ran.verdicts(), [verdict], "{text}");
        detail_has(&ran.rows()[0], words);
    }
}

#[test]
#[ignore = "needs python3"]
fn the_forklift_port_is_judged_with_its_rust() {
    let mut command = Desk::new().command("forklift --json");
    command.current_dir(repository()).env_remove("TMPDIR");
    let mut sources = crate::support::run(command, "").status(0).column("source");
    sources.dedup();
    assert_eq!(
        sources,
        [
            "problems/forklift/src/main.rs",
            "problems/forklift/programmers.py"
        ]
    );
}
