//! Sources other than Rust.

use crate::support::{Desk, Ran, detail_has, repository, run};
use crate::verdicts::passing;

fn test(desk: &Desk, file: &str, text: &str, flags: &str) -> Ran {
    desk.write(file, text);
    desk.judge(&format!("--cases c --source {file} --json {flags}"))
}

/// `text` prints a square root. It must pass as Windows saves it, and be CE with a stray bracket.
#[track_caller]
fn passes_and_fails_to_compile(file: &str, text: &str) {
    let desk = Desk::new();
    desk.case("c/1", "16\n", "4\n");
    let as_on_windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    test(&desk, file, &as_on_windows, "").status(0);

    let broken = test(&desk, file, &format!("{text}\n)"), "");
    assert_eq!(broken.status(1).verdicts(), ["CE"]);
    detail_has(&broken.row(), file);
}

#[test]
#[ignore = "needs gcc and g++"]
fn c_and_cpp() {
    let main = r#"int main() {
        double x;
        scanf("%lf", &x);
        printf("%.0f\n", sqrt(x));
    }"#;
    for (file, includes) in [
        ("a.c", "#include <math.h>\n#include <stdio.h>"),
        ("a.cpp", "#include <cmath>\n#include <cstdio>"),
    ] {
        passes_and_fails_to_compile(file, &format!("{includes}\n{main}"));
    }
}

#[test]
#[ignore = "needs g++"]
fn a_checker_may_include_a_header_beside_it() {
    let desk = passing();
    desk.write("k.cpp", "#include \"lib.h\"\nint main() { return STATUS; }");
    for (status, verdict) in [(0, "AC"), (1, "WA")] {
        desk.write("lib.h", format!("#define STATUS {status}"));
        desk.expect("--checker k.cpp", verdict);
    }
}

#[test]
#[ignore = "needs python3 and node"]
fn python_and_javascript() {
    // The file is named like a module that it imports, and must not hide that.
    let in_python = "from heapq import heappop\nprint(int(int(input()) ** 0.5))";
    passes_and_fails_to_compile("heapq.py", in_python);
    let in_javascript = "console.log(Math.sqrt(require('fs').readFileSync(0, 'utf8')))";
    passes_and_fails_to_compile("a.js", in_javascript);
}

#[test]
#[ignore = "needs python3 and node"]
fn a_script_that_crashes_as_a_checker_is_je() {
    let desk = passing();
    for (file, source, verdict) in [
        ("k.py", "1 / 0", "JE"),
        ("k.js", "null.x", "JE"),
        ("k.py", "raise SystemExit(1)", "WA"),
    ] {
        desk.write(file, source);
        desk.expect(&format!("--checker {file}"), verdict);
    }
}

#[test]
#[ignore = "needs python3 and node"]
fn a_pasted_function_is_called_and_may_print() {
    let arguments = "\u{feff}['사과'], 9007199254740993\ttrue\r\n";
    let desk = Desk::new();
    desk.case("c/1", arguments, r#"[["사과"], 9007199254740993, true]"#);
    let in_python = "\
print(1)
def solution(a, b, c):
    print(a)
    return (a, b, c)
if __name__ == '__main__':
    1 / 0";
    let declared = "function solution(a, b, c) { console.log(a); return [a, b, c] } // end";
    let assigned = "
        const fs = require('fs');
        const solution = (...all) => {
            fs.writeSync(1, 'x');
            return all;
        }";
    for (file, text) in [("a.py", in_python), ("a.js", declared), ("b.js", assigned)] {
        test(&desk, file, text, "--style function").status(0);
    }
}

#[test]
#[ignore = "needs python3 and node"]
fn a_failing_function_is_explained() {
    let desk = Desk::new();
    desk.case("c/1", "1", "null");
    let check = |file: &str, text: &str, verdict: &str, detail: &str| {
        let ran = test(&desk, file, text, "--style function");
        assert_eq!(ran.verdicts(), [verdict], "{text}");
        detail_has(&ran.row(), detail);
    };
    for (text, detail) in [
        ("def solve(n): pass", "no function named solution"),
        ("def solution(n): return {n}", "returned a set"),
        ("def solution(n): return [][n]", "IndexError"),
        ("def solution(n): return solution(n)", "stack overflow"),
    ] {
        check("a.py", text, "RE", detail);
    }
    let endless = "function solution(n) { return solution(n) }";
    for (text, verdict, detail) in [
        ("function solve(n) {}", "RE", "no function named solution"),
        (endless, "RE", "stack overflow"),
        ("function solution(n) { return NaN }", "WA", "NaN"),
        ("function solution(n) {}", "WA", "undefined"),
    ] {
        check("a.js", text, verdict, detail);
    }
}

#[test]
#[ignore = "needs python3"]
fn the_forklift_port_is_judged_with_its_rust() {
    let desk = Desk::new();
    let mut command = desk.command("forklift --json");
    command.current_dir(repository());
    let mut sources = run(command, "").status(0).column("source");
    sources.dedup();
    let expected = [
        "problems/forklift/src/main.rs",
        "problems/forklift/programmers.py",
    ];
    assert_eq!(sources, expected);
}
