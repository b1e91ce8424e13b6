//! Calling `solution` in other languages than Rust, in the file as it is pasted.

use crate::support::{Desk, Ran, detail_has};

use Expected::{Fails, Returns};

/// What a call of `solution` must lead to.
enum Expected<'a> {
    Returns(&'a str),
    /// RE, with these words in its detail.
    Fails(&'a str),
}

/// Every kind of character that the harnesses must unescape, pass through or escape again.
const WORDS: &str = r#"[["사과 😀", "", "a\"b\\n\n\t\u0000\u0085", "], ["], []]"#;
const EXTREMES: &str = "[-9223372036854775808, 9007199254740993, 9223372036854775807]";
const FRACTIONS: &str = "[0.1, 0.30000000000000004, -1e-300, 3, 1.7976931348623157e308]";

fn judge(desk: &Desk, file: &str, source: &str) -> Ran {
    let flags = "--style function --time-limit 20 --memory-limit 1024 --json";
    desk.write(file, source);
    desk.judge(&format!("--cases c --source {file} {flags}"))
}

/// Each call is its arguments, and what they must lead to.
#[track_caller]
fn check(file: &str, source: &str, calls: &[(&str, Expected)]) {
    let desk = Desk::new();
    for (number, (arguments, expected)) in calls.iter().enumerate() {
        let answer = match expected {
            Returns(value) => value,
            Fails(_) => "0",
        };
        desk.case(&format!("c/{number}"), arguments, answer);
    }
    let ran = judge(&desk, file, source);
    let rows = ran.rows();
    assert_eq!(rows.len(), calls.len(), "{}", ran.all());
    for (row, (_, expected)) in rows.iter().zip(calls) {
        let (verdict, detail) = match expected {
            Returns(_) => ("AC", ""),
            Fails(cause) => ("RE", *cause),
        };
        assert_eq!(row["verdict"].as_str(), Some(verdict), "{row}");
        detail_has(row, detail);
    }
}

/// For a file whose overloads, one for each number of arguments, return their first.
fn every_type(file: &str, source: &str) {
    let large = format!("[{}1]", "9007199254740993, ".repeat(300_000));
    let calls = [
        (WORDS, Returns(WORDS)),
        ("[]", Returns("[]")),
        (&format!("{EXTREMES} -2147483648"), Returns(EXTREMES)),
        (&format!("{large} 0"), Returns(&large)),
        (&format!("{FRACTIONS} 1 2"), Returns(FRACTIONS)),
        (r#"[true, false] true "x" "y""#, Returns("[true, false]")),
        (r#""\"" 0 0 0 0"#, Returns(r#""\"""#)),
        ("0.1 0 0 0 0 0", Returns("0.1")),
        (
            "1 2 3 4 5 6 7",
            Fails("the case has 7 arguments, but solution takes"),
        ),
        ("[[1]]", Fails("argument 1 of solution: expected")),
        (r#"["a"]"#, Fails("found a string")),
        ("[] [1]", Fails("found a list")),
        ("[] 2147483648", Fails("found 2147483648")),
        (
            "[9223372036854775808] 0",
            Fails("found 9223372036854775808"),
        ),
        ("[] 1.5", Fails("argument 2 of solution: expected")),
        ("[] null", Fails("found null")),
        ("[1e999] 1 2", Fails("found 1e999")),
        (r#"[] 1 "x" "y""#, Fails("found 1")),
        (r#""ab" 0 0 0 0"#, Fails("found a string")),
    ];
    check(file, source, &calls);
}

/// For a file whose `solution` returns its argument plus 1.
fn a_wrong_answer_is_wa(file: &str, source: &str) {
    let desk = Desk::new();
    desk.case("c/1", "9007199254740992", "9007199254740993");
    desk.case("c/2", "9007199254740992", "9007199254740992");
    assert_eq!(judge(&desk, file, source).verdicts(), ["AC", "WA"]);
}

#[test]
#[ignore = "needs g++"]
fn cpp_takes_and_returns_every_type() {
    let source = r#"#include <iostream>
        #include <string>
        #include <vector>
        using namespace std;
        auto solution(const vector<vector<string>>& a) { cout << "[1]"; return a; }
        vector<long long>& solution(vector<long long>& a, int) { return a; }
        vector<double> solution(vector<double> a, const long&, unsigned) { return a; }
        vector<bool> solution(vector<bool> a, bool, string&&, const string) { return a; }
        char solution(char a, int, int, int, int) { return a; }
        float solution(float a, int, int, int, int, int) { return a; }"#;
    every_type("a.cpp", source);
    a_wrong_answer_is_wa("a.cpp", "long long solution(long long n) { return n + 1; }");
}

#[test]
#[ignore = "needs g++"]
fn cpp_bears_with_macros_globals_and_helpers() {
    let source = "#include <vector>
        #define int long long
        #define double long double
        #define endl '\\n'
        #define value second
        #define size(v) 0
        #define T 1
        using namespace std;
        int y1, count_, string, read;
        struct Node { Node(int) {} };
        int solution(Node* node) { return node == nullptr; }
        int solution(vector<int> a, int depth = 2) { return a[0] * depth; }";
    check("a.cc", source, &[("[4000000000]", Returns("8000000000"))]);
}

#[test]
#[ignore = "needs g++"]
fn cpp_names_what_it_cannot_call() {
    for (source, cause) in [
        (
            "int answer(int n) { return n; }",
            "no single function named solution",
        ),
        ("void solution(int) {}", "not void"),
        (
            "struct A {}; A solution(int) { return {}; }",
            "solution must return a number",
        ),
    ] {
        check("a.cpp", source, &[("1", Fails(cause))]);
    }
}

#[test]
#[ignore = "needs g++"]
fn a_cpp_file_with_its_own_main_is_run() {
    for parameters in ["", "int, char**"] {
        let source = format!(
            r#"#include <cstdio>
            int solution(int) {{ return 1; }}
            int main({parameters}) {{ std::puts("2"); }}"#
        );
        check("a.cpp", &source, &[("0", Returns("2"))]);
    }
}

#[test]
#[ignore = "needs java"]
fn java_takes_and_returns_every_type() {
    let source = r#"import java.util.*;
        class Solution {
            public List<List<String>> solution(List<List<String>> a) {
                System.out.print("[1]");
                return a;
            }
            static long[] solution(long[] a, int b) { return a; }
            private Deque<Double> solution(ArrayList<Double> a, Long b, Integer c) {
                return new ArrayDeque<>(a);
            }
            boolean[] solution(boolean[] a, boolean b, String c, String d) { return a; }
            char solution(char a, int b, int c, int d, int e) { return a; }
            float solution(float a, int b, int c, int d, int e, int f) { return a; }
        }"#;
    every_type("a.java", source);
    let plus_one = "class Solution { long solution(long n) { return n + 1; } }";
    a_wrong_answer_is_wa("a.java", plus_one);
}

#[test]
#[ignore = "needs java"]
fn java_bears_with_classes_and_helpers() {
    let source = "class List {} class Array {} class Number {} class Character {} class Type {}
        public class Solution {
            private Solution() {}
            private int solution(long[][] a) { return 0; }
            public StringBuilder solution(int[][] a) {
                return new StringBuilder().append(a[1][0]);
            }
            public int solution(Type helper) { return 0; }
        }";
    check("풀이.java", source, &[("[[], [7]]", Returns("\"7\""))]);
}

#[test]
#[ignore = "needs java"]
fn java_names_what_it_cannot_call() {
    for (members, cause) in [
        (
            "int answer(int n) { return n; }",
            "no method named solution",
        ),
        ("void solution(int n) {}", "not void"),
        (
            "Object solution(int n) { return this; }",
            "solution must return a number",
        ),
        (
            "int solution(int n) { return 0; } int solution(long n) { return 0; }",
            "several methods",
        ),
        (
            "Solution(int n) {} int solution(int n) { return 0; }",
            "made without arguments",
        ),
    ] {
        let source = format!("class Solution {{ {members} }}");
        check("a.java", &source, &[("1", Fails(cause))]);
    }
}

#[test]
#[ignore = "needs java"]
fn a_java_exception_shows_only_the_users_lines() {
    let desk = Desk::new();
    desk.case("c/1", "0", "0");
    let source = "class Solution {\n int solution(int n) { return 1 / n; } }";
    let row = judge(&desk, "a.java", source).row();
    detail_has(&row, "ArithmeticException");
    let stderr = row["stderr"].as_str().unwrap();
    assert!(stderr.contains(".java:2"), "{stderr}");
    assert!(!stderr.contains("JudgeCall"), "{stderr}");
}
