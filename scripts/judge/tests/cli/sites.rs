//! The sites' languages and allowances.

use crate::importing::PAGE;
use crate::support::{Desk, Ran, detail_has, run};
use crate::workspace::three;

const TABLE: &str = "class\tnames\tresult\n3000000000\t[[\"가\"]]\t[0.5]\n";

fn java(desk: &Desk, body: &str, flags: &str) -> Ran {
    let source = format!(
        "public class Main {{ static int f() {{ return f() + 1; }}\npublic static void main(String[] a) {{\n{body}\n}} }}"
    );
    desk.write("별 찍기.java", source).judge(&format!(
        "--cases c --source 별~찍기.java --json --time-limit 10 {flags}"
    ))
}

#[test]
#[ignore = "needs java"]
fn java_has_any_name_and_its_failures_have_their_lines() {
    let desk = Desk::new();
    desk.case("c/1", "", "별");
    for (body, flags, verdict, words) in [
        ("System.out.println(\"별\");", "", "AC", ""),
        (
            "Integer.parseInt(\"x\");",
            "",
            "RE",
            "NumberFormatException: For input string: \"x\" at 별 찍기.java:3",
        ),
        (
            "f();",
            "--memory-limit 128",
            "MLE",
            "StackOverflowError at 별 찍기.java:1",
        ),
        (
            "long[] x = new long[2000000000];",
            "",
            "MLE",
            "OutOfMemoryError: Java heap space at 별 찍기.java:3",
        ),
        ("int x = \"\";", "", "CE", "별 찍기.java:3"),
    ] {
        let ran = java(&desk, body, flags);
        assert_eq!(ran.verdicts(), [verdict], "{}", ran.out);
        detail_has(&ran.rows()[0], words);
    }
    // Baekjoon starts Main, and Programmers Solution.
    desk.write(
        "a.java",
        "class Solution { public static void main(String[] a) { System.out.print(\"별\"); } }",
    );
    desk.judge("--cases c --source a.java")
        .status(1)
        .has("the site starts the class Main");
    desk.judge("--cases c --source a.java --site programmers")
        .status(0);
}

#[test]
#[ignore = "needs g++"]
fn cpp_gets_the_oldest_standard_that_compiles_it() {
    let desk = three();
    for (file, body, standard) in [
        ("a.cc", "", "C++17"),
        ("a.cxx", "[]() consteval {}();", "C++20"),
        (
            "a.cpp",
            "if consteval {} static_assert(__cplusplus > 202002);",
            "C++23",
        ),
    ] {
        desk.write(
            file,
            format!("#include <cstdio>\nint main() {{ {body} puts(\"3\"); }}"),
        );
        desk.judge(&format!("paste three --source {file}"))
            .status(0)
            .says(&format!("Submit it as {standard}."));
    }
    desk.judge("three --source a.cxx --lang c++17")
        .status(1)
        .has("CE");
    desk.judge("paste three --source a.cc --lang c++20")
        .status(0)
        .says("as C++20");
}

#[test]
#[ignore = "needs pypy3"]
fn lang_chooses_pypy() {
    let desk = three();
    desk.write(
        "a.py",
        "import sys\nprint(3 if sys.implementation.name == 'pypy' else 4)",
    );
    desk.judge("three --source a.py").status(1);
    desk.judge("paste three --source a.py --lang pypy")
        .status(0)
        .says("as PyPy3");
}

#[test]
fn a_missing_toolchain_says_what_to_install() {
    let desk = Desk::new();
    let mut command = desk
        .case("c/1", "", "")
        .write("a.java", "")
        .command("--cases c --source a.java");
    command.env("PATH", desk.path("none"));
    run(command, "").refused("javac is not installed, or not on PATH; install a JDK");
}

#[test]
#[ignore = "needs python3 and node"]
fn baekjoon_gives_extra_only_where_it_is_written_as_the_site() {
    let desk = Desk::new();
    desk.case("c/1", "", "3").write(
        "a.py",
        "import time\nwhile time.process_time() < 0.5: pass\nprint(3)",
    );
    let judge = |flags| desk.judge(&format!("--cases c --time-limit 0.3 {flags}"));
    judge("--source a.py")
        .status(1)
        .has("time limit of 0.3 s")
        .lacks("extra");
    judge("--source a.py --site baekjoon")
        .status(0)
        .has("2.9 s, 544 MB with Baekjoon's extra");
    judge("--source a.py --site baekjoon --extra-time false")
        .status(1)
        .has("time limit of 0.3 s");
    desk.write(
        "a.js",
        "const f = (n) => (n ? f(n - 1) + 0 : 3); console.log(f(200000))",
    );
    judge("--source a.js --time-limit 2")
        .status(1)
        .has("stack overflow");
    judge("--source a.js --site baekjoon").status(0);
}

#[test]
fn new_writes_the_site() {
    let desk = Desk::workspace();
    desk.judge("new a --url https://www.acmicpc.net/problem/1")
        .status(0)
        .has("site = \"baekjoon\"");
    desk.write("page", PAGE.replace("0.5 초", "0.5 초 (추가 시간 없음)"))
        .judge("new b --from page")
        .has("extra-time = false");
    let ran = desk.write("table", TABLE).judge("new c --from table");
    ran.has("site = \"programmers\"")
        .has("time-limit = 10")
        .has("compare the signature with the site's");
    desk.judge("new d --from table --lang c")
        .refused("cannot call `solution` in C11");
}

#[test]
#[ignore = "needs gcc, g++, java, python3 and node"]
fn a_problem_can_be_in_any_language_and_have_ports_in_any() {
    let desk = Desk::workspace();
    desk.write("page", PAGE).write("table", TABLE);
    for (lang, declared, port) in [
        ("c", "", ""),
        (
            "c++20",
            "vector<double> solution(long long class_, vector<vector<string>> names)",
            "cpp",
        ),
        (
            "java",
            "public double[] solution(long class_, String[][] names)",
            "java",
        ),
        ("py", "def solution(class_, names)", "py"),
        ("js", "function solution(class_, names)", "js"),
    ] {
        let name = &lang.replace('+', "p");
        desk.judge(&format!(
            "new {name} --from page --lang {lang} --time-limit 5"
        ))
        .status(0);
        assert_eq!(
            desk.judge(&format!("{name} --json")).verdicts(),
            ["WA", "WA"],
            "{lang}"
        );
        if !port.is_empty() {
            desk.judge(&format!("new f{name} --from table --lang {lang}"))
                .status(0)
                .has(declared);
            desk.write(
                &format!("problems/fcpp20/programmers.{port}"),
                desk.read(&format!("problems/f{name}/src/main.{port}")),
            );
        }
    }
    assert_eq!(desk.judge("fcpp20 --json").verdicts(), ["WA"; 5]);
    desk.write(
        "problems/py/src/main.py",
        "a, b = map(int, input().split())\nprint(a * b)",
    );
    desk.write("problems/py/input.spec", "a:1..1e5 b:1..1e5");
    for command in [
        "test py",
        "run py --case 1",
        "stress py --runs 5",
        "paste py",
    ] {
        desk.judge(command).status(0);
    }
    crate::importing::cargo_builds_without_warnings(&desk);
}

#[test]
#[ignore = "needs gcc, g++, java and python3"]
fn a_function_that_is_judged_on_stdin_gets_a_hint() {
    let desk = Desk::new();
    desk.case("c/1", "1", "1");
    for (file, source) in [
        ("a.py", "def solution(n): return n"),
        ("a.cpp", "int solution(int n) { return n; }"),
        (
            "a.java",
            "class Solution { public int solution(int n) { return n; } }",
        ),
    ] {
        desk.write(file, source)
            .judge(&format!("--cases c --source {file}"))
            .status(1)
            .has("give --style function");
        desk.judge(&format!("--cases c --source {file} --style function"))
            .status(0);
    }
    desk.write("a.c", "int solution(int n) { return n; }");
    desk.judge("--cases c --source a.c --style function")
        .status(1)
        .has("cannot call `solution` in C11");
    // With a main of its own it reads the case itself, but cannot be pasted.
    desk.write("a.cpp", "#include <cstdio>\nint main() { puts(\"1\"); }");
    desk.judge("--cases c --source a.cpp --style function")
        .status(0);
    desk.judge("paste --cases c --source a.cpp --style function")
        .refused("a main of its own");
    desk.case("c/1", "1", "2")
        .judge("--cases c --source a.cpp --style function")
        .has("own main ran");
}
