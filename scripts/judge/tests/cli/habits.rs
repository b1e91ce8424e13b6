//! What people's own templates hold: macros, debug switches and class names.

use crate::support::{Desk, detail_has};

#[test]
#[ignore = "needs g++"]
fn a_solutions_macros_do_not_reach_the_driver() {
    // These are names in the driver, in the headers that it includes, and keywords.
    let names = "length value type size c_str push_back value_type const_iterator out at count \
                 main exit fprintf std const static sizeof true";
    let mut source = "#include <string>\n#include \"own.h\"\n\
                      std::string solution(std::string text) { return text + text; }\n"
        .to_owned();
    for name in names.split(' ') {
        source += &format!("#define {name} 5\n");
    }
    let desk = Desk::new();
    desk.write(
        "own.h",
        "#define input 5\ntemplate <class... T> void write(T...);",
    );
    desk.write("a.cpp", source);
    desk.case("c/1", "\"ab\"", "\"abab\"");
    for command in ["test", "run --case 1"] {
        let flags = "--cases c --source a.cpp --style function";
        desk.judge(&format!("{command} {flags}")).status(0);
    }
}

#[test]
fn run_defines_a_cfg_for_rust() {
    let desk = Desk::new();
    desk.rust(
        "a.rs",
        r#"print!("{} {}", cfg!(LOCAL), cfg!(WHO = "a \"b\""));"#,
    );
    desk.judge(r#"run --source a.rs -D LOCAL -DWHO=a~"b""#)
        .status(0)
        .prints("true true");
    desk.judge("run --source a.rs")
        .status(0)
        .prints("false false");
}

#[test]
fn run_refuses_what_it_cannot_define() {
    let desk = Desk::new();
    desk.rust("a.rs", "").write("a.py", "");
    desk.judge("run --source a.rs -D 1x")
        .refused("expected NAME or NAME=VALUE");
    desk.judge("run --source a.rs -D").refused("needs a value");
    desk.judge("run --source a.py -D LOCAL")
        .refused("Python 3 has nothing to define");
}

#[test]
#[ignore = "needs g++"]
fn run_defines_macros_for_cpp() {
    let source = r#"#include <cstdio>
        #if defined(LOCAL) && defined(ONLINE_JUDGE)
        #include "debug.h"
        #endif
        int solution(int n) { debug(); return n * length; }"#;
    let desk = Desk::new();
    desk.write(
        "debug.h",
        r#"#define debug() std::fputs("debugging", stderr)"#,
    );
    desk.write("a.cpp", source).case("c/1", "7", "35");
    let run = "run --cases c --case 1 --source a.cpp --style function -DLOCAL -D length=5";
    desk.judge(run).status(0).prints("35\n").says("debugging");
}

#[test]
#[ignore = "needs java"]
fn run_defines_properties_for_java() {
    let source = r#"class Main { public static void main(String[] words) {
        System.out.print(System.getProperty("WHO") + System.getProperty("ONLINE_JUDGE")); } }"#;
    let desk = Desk::new();
    desk.write("a.java", source);
    desk.judge("run --source a.java --time-limit 20 -D WHO=me")
        .status(0)
        .prints("me1");
}

/// A problem whose answer is empty, with a Java class of this declaration that has a `main`.
fn java_problem(desk: &Desk, site: &str, declaration: &str) {
    let metadata = format!("site = '{site}'\ntime-limit = 20\nsource = 'Main.java'");
    let source = format!(
        "class Helper {{}}\n{declaration} {{ public static void main(String[] words) {{}} }}"
    );
    desk.problem("a", &metadata, "");
    desk.write("problems/a/Main.java", source);
    desk.case("cases/a/1", "", "");
}

#[test]
#[ignore = "needs java"]
fn a_class_of_the_wrong_name_gets_the_sites_rule() {
    let desk = Desk::workspace();
    for (site, declaration, rule) in [
        ("baekjoon", "public class Foo", "starts the class Main"),
        ("swea", "public class Main", "starts the class Solution"),
        ("swea", "class Main", "starts the class Solution"),
    ] {
        java_problem(&desk, site, declaration);
        let ran = desk.judge("a --json");
        assert_eq!(ran.lacks("should be declared").verdicts(), ["CE"]);
        detail_has(&ran.row(), rule);
    }
}

#[test]
#[ignore = "needs java"]
fn swea_starts_solution_and_codeforces_any_class() {
    let desk = Desk::workspace();
    for (site, declaration) in [
        ("swea", "public class Solution"),
        ("codeforces", "public final class Foo"),
        ("codeforces", "public class Empty {}\nclass Zoo"),
    ] {
        java_problem(&desk, site, declaration);
        desk.judge("a").status(0);
    }
    // This time the class to start is read from the cache.
    desk.judge("a").status(0);
}
