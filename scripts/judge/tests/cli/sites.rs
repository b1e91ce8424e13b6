//! The sites' languages and allowances.

use crate::importing::{PAGE, cargo_builds_without_warnings, new_from};
use crate::support::{Desk, detail_has, run};
use crate::workspace::three;

/// Its first column is named with a keyword of most languages.
const TABLE: &str = "class\tnames\tresult\n3000000000\t[[\"가\"]]\t[0.5]\n";

#[test]
#[ignore = "needs java"]
fn java_has_any_name_and_its_failures_have_their_lines() {
    let desk = Desk::new();
    desk.case("c/1", "", "별");
    let check = |body: &str, flags: &str, verdict: &str, detail: &str| {
        let source = format!(
            "public class Main {{
                static int dive() {{ return dive() + 1; }}
                public static void main(String[] args) {{
                    {body}
                }}
            }}"
        );
        desk.write("별 찍기.java", source);
        let usual = "--cases c --source 별~찍기.java --json --time-limit 10";
        let ran = desk.judge(&format!("{usual} {flags}"));
        assert_eq!(ran.verdicts(), [verdict], "{}", ran.out);
        detail_has(&ran.row(), detail);
    };
    check(r#"System.out.println("별");"#, "", "AC", "");
    check(r#"int x = "";"#, "", "CE", "별 찍기.java:4");

    let not_a_number = r#"NumberFormatException: For input string: "x" at 별 찍기.java:4"#;
    check(r#"Integer.parseInt("x");"#, "", "RE", not_a_number);

    let out_of_stack = "StackOverflowError at 별 찍기.java:2";
    check("dive();", "--memory-limit 128", "MLE", out_of_stack);

    let out_of_heap = "OutOfMemoryError: Java heap space at 별 찍기.java:4";
    check("long[] x = new long[2000000000];", "", "MLE", out_of_heap);
}

#[test]
#[ignore = "needs java"]
fn baekjoon_starts_the_class_main_and_programmers_solution() {
    let source = r#"class Solution {
        public static void main(String[] args) { System.out.print("별"); }
    }"#;
    let desk = Desk::new();
    desk.case("c/1", "", "별");
    desk.write("a.java", source);
    let ran = desk.judge("--cases c --source a.java");
    ran.status(1).has("the site starts the class Main");
    let ran = desk.judge("--cases c --source a.java --site programmers");
    ran.status(0);
}

#[test]
#[ignore = "needs g++"]
fn cpp_gets_the_oldest_standard_that_compiles_it() {
    let only_in_20 = "[]() consteval {}();";
    let only_in_23 = "if consteval {} static_assert(__cplusplus > 202002);";
    let desk = three();
    for (file, statement, standard) in [
        ("a.cc", "", "C++17"),
        ("a.cxx", only_in_20, "C++20"),
        ("a.cpp", only_in_23, "C++23"),
    ] {
        let main = format!(r#"int main() {{ {statement} puts("3"); }}"#);
        desk.write(file, format!("#include <cstdio>\n{main}"));
        let pasted = desk.judge(&format!("paste three --source {file}"));
        pasted.status(0).says(&format!("Submit it as {standard}."));
    }
    // A standard that the user names is the only one tried.
    let ran = desk.judge("three --source a.cxx --lang c++17");
    ran.status(1).has("CE");
    let pasted = desk.judge("paste three --source a.cc --lang c++20");
    pasted.status(0).says("as C++20");
}

#[test]
#[ignore = "needs pypy3"]
fn lang_chooses_pypy() {
    let right_only_on_pypy = "import sys\nprint(3 if sys.implementation.name == 'pypy' else 4)";
    let desk = three();
    desk.write("a.py", right_only_on_pypy);
    desk.judge("three --source a.py").status(1);
    let pasted = desk.judge("paste three --source a.py --lang pypy");
    pasted.status(0).says("as PyPy3");
}

#[test]
fn a_missing_toolchain_says_what_to_install() {
    let desk = Desk::new();
    desk.case("c/1", "", "");
    desk.write("a.java", "");
    let mut command = desk.command("--cases c --source a.java");
    command.env("PATH", desk.path("none"));
    run(command, "").refused("javac is not installed, or not on PATH; install a JDK");
}

#[test]
#[ignore = "needs python3 and node"]
fn baekjoon_gives_extra_only_where_it_is_written_as_the_site() {
    let desk = Desk::new();
    desk.case("c/1", "", "3");
    let judge = |flags| desk.judge(&format!("--cases c --time-limit 0.3 {flags}"));

    let half_a_second = "import time\nwhile time.process_time() < 0.5: pass\nprint(3)";
    desk.write("a.py", half_a_second);
    let ran = judge("--source a.py");
    ran.status(1).has("time limit of 0.3 s").lacks("extra");
    let ran = judge("--source a.py --site baekjoon");
    ran.status(0).has("2.9 s, 544 MB with Baekjoon's extra");
    let ran = judge("--source a.py --site baekjoon --extra-time false");
    ran.status(1).has("time limit of 0.3 s");

    // Baekjoon also gives Node a larger stack.
    let deep = "
        const dive = (levels) => (levels ? dive(levels - 1) + 0 : 3);
        console.log(dive(200000));";
    desk.write("a.js", deep);
    let ran = judge("--source a.js --time-limit 2");
    ran.status(1).has("stack overflow");
    judge("--source a.js --site baekjoon").status(0);
}

#[test]
fn new_writes_the_site() {
    let desk = Desk::workspace();
    let ran = desk.judge("new a --url https://www.acmicpc.net/problem/1");
    ran.status(0).has(r#"site = "baekjoon""#);

    let no_extra_time = PAGE.replace("0.5 초", "0.5 초 (추가 시간 없음)");
    new_from(&desk, "b", &no_extra_time).has("extra-time = false");

    let ran = new_from(&desk, "c", TABLE);
    ran.has(r#"site = "programmers""#).has("time-limit = 10");
    ran.has("compare the signature with the site's");

    new_from(&desk, "d --lang c", TABLE).refused("cannot call `solution` in C11");
}

#[test]
#[ignore = "needs gcc, g++, java, python3 and node"]
fn a_problem_can_be_in_any_language() {
    let desk = Desk::workspace();
    desk.write("page", PAGE);
    for lang in ["c", "c++20", "java", "py", "js"] {
        let name = lang.replace('+', "p");
        let new = format!("new {name} --from page --lang {lang} --time-limit 5");
        desk.judge(&new).status(0);
        let verdicts = desk.judge(&format!("{name} --json")).verdicts();
        assert_eq!(verdicts, ["WA", "WA"], "{lang}");
    }

    let product = "a, b = map(int, input().split())\nprint(a * b)";
    desk.write("problems/py/src/main.py", product);
    desk.write("problems/py/input.spec", "a:1..1e5 b:1..1e5");
    for command in [
        "test py",
        "run py --case 1",
        "stress py --runs 5",
        "paste py",
    ] {
        desk.judge(command).status(0);
    }
    cargo_builds_without_warnings(&desk);
}

#[test]
#[ignore = "needs g++, java, python3 and node"]
fn a_function_can_be_in_any_language_and_have_ports_in_any() {
    let in_cpp = "vector<double> solution(long long class_, vector<vector<string>> names)";
    let in_java = "public double[] solution(long class_, String[][] names)";
    let desk = Desk::workspace();
    desk.write("table", TABLE);
    for (lang, extension, declaration) in [
        ("c++20", "cpp", in_cpp),
        ("java", "java", in_java),
        ("py", "py", "def solution(class_, names)"),
        ("js", "js", "function solution(class_, names)"),
    ] {
        let ran = desk.judge(&format!("new {extension} --from table --lang {lang}"));
        ran.status(0).has(declaration);
        // Each skeleton also becomes a port of the first problem.
        let skeleton = desk.read(&format!("problems/{extension}/src/main.{extension}"));
        desk.write(&format!("problems/cpp/programmers.{extension}"), skeleton);
    }
    assert_eq!(desk.judge("cpp --json").verdicts(), ["WA"; 5]);
    cargo_builds_without_warnings(&desk);
}

#[test]
#[ignore = "needs gcc, g++, java and python3"]
fn a_function_that_is_judged_on_stdin_gets_a_hint() {
    let desk = Desk::new();
    desk.case("c/1", "1", "1");
    let on_stdin = |file: &str| desk.judge(&format!("--cases c --source {file}"));
    let as_function =
        |file: &str| desk.judge(&format!("--cases c --source {file} --style function"));

    let identity = "int solution(int n) { return n; }";
    for (file, source) in [
        ("a.py", "def solution(n): return n"),
        ("a.cpp", identity),
        ("a.java", &format!("class Solution {{ public {identity} }}")),
    ] {
        desk.write(file, source);
        on_stdin(file).status(1).has("give --style function");
        as_function(file).status(0);
    }
    desk.write("a.c", identity);
    let ran = as_function("a.c");
    ran.status(1).has("cannot call `solution` in C11");

    // With a main of its own it reads the case itself, but cannot be pasted.
    desk.write("a.cpp", "#include <cstdio>\nint main() { puts(\"1\"); }");
    as_function("a.cpp").status(0);
    let pasted = desk.judge("paste --cases c --source a.cpp --style function");
    pasted.refused("a main of its own");
    desk.case("c/1", "1", "2");
    as_function("a.cpp").has("own main ran");
}
