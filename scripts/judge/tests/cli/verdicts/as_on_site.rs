//! A solution is built and run as on the site.

use crate::support::{Desk, Ran, detail_has, run};

/// Judges a source for a problem of the workspace that has these settings and this one case.
fn judge(settings: &str, file: &str, source: &str, case: (&str, &str)) -> Ran {
    let desk = Desk::workspace();
    let metadata = format!("{settings}\ntime-limit = 20\nsource = '{file}'");
    desk.problem("a", &metadata, "")
        .case("cases/a/1", case.0, case.1);
    desk.write(&format!("problems/a/{file}"), source);
    desk.judge("a --json")
}

const PROGRAMMERS: &str = "site = 'programmers'\nstyle = 'function'";

#[test]
#[ignore = "needs python 3.11 or later"]
fn only_the_driver_may_pass_pythons_limit_on_digits() {
    let converts = "def solution(n):\n    return len(str(10 ** n))\n";
    let ran = judge(PROGRAMMERS, "a.py", converts, ("5000", "5001"));
    assert_eq!(ran.verdicts(), ["RE"]);
    detail_has(&ran.row(), "ValueError");

    let long = "7".repeat(5000);
    let passes_on = "def solution(n):\n    return n\n";
    judge(PROGRAMMERS, "a.py", passes_on, (&long, &long)).status(0);
}

#[test]
#[ignore = "needs java"]
fn java_has_a_large_stack_only_where_the_site_gives_one() {
    let depth = "static int solution(int n) { return n == 0 ? 0 : solution(n - 1) + 1; }";
    let case = ("100000", "100000");
    let function = format!("class Solution {{ {depth} }}");
    let ran = judge(PROGRAMMERS, "a.java", &function, case);
    assert_eq!(ran.verdicts(), ["RE"]);
    detail_has(&ran.row(), "StackOverflowError");

    let main = "public static void main(String[] words) { System.out.print(solution(100000)); }";
    let program = |class: &str| format!("class {class} {{ {depth} {main} }}");
    judge("site = 'baekjoon'", "a.java", &program("Main"), case).status(0);
    let on_swea = judge("site = 'swea'", "a.java", &program("Solution"), case);
    assert_eq!(on_swea.verdicts(), ["RE"]);
}

#[test]
#[ignore = "needs g++"]
fn native_code_has_no_more_stack_than_the_site_gives() {
    let kilobyte_a_call = "int solution(int n) {
        volatile char kept[1000];
        kept[n % 1000] = 1;
        return n == 0 ? 0 : solution(n - 1) + kept[n % 1000];
    }";
    let shallow = ("3000", "3000");
    let deep = ("50000", "50000");
    judge(PROGRAMMERS, "a.cpp", kilobyte_a_call, shallow).status(0);
    assert_eq!(
        judge(PROGRAMMERS, "a.cpp", kilobyte_a_call, deep).verdicts(),
        ["RE"]
    );

    let main = r#"int main() { int n; scanf("%d", &n); printf("%d", solution(n)); }"#;
    let program = format!("#include <stdio.h>\n{kilobyte_a_call}\n{main}");
    judge("site = 'baekjoon'", "a.c", &program, deep).status(0);
    assert_eq!(
        judge("site = 'swea'", "a.c", &program, shallow).verdicts(),
        ["RE"]
    );
}

#[test]
#[ignore = "needs gcc 12 or later"]
fn a_checked_build_poisons_memory_that_was_never_set() {
    let source = r#"#include <stdio.h>
        #include <stdlib.h>
        int main(void) {
            volatile int local[4000];
            volatile int* heap = malloc(4000000);
            printf("%d %d", local[0] != 0, heap[900000] != 0);
        }"#;
    let desk = Desk::new();
    desk.write("a.c", source);
    desk.judge("run --source a.c").status(0).prints("1 1");
}

#[test]
#[cfg(unix)]
fn a_change_of_rust_toolchain_toml_gives_a_new_build() {
    let desk = Desk::new();
    let path = std::env::var("PATH").unwrap();
    // Like rustup, it chooses by that file. The variable keeps the real rustup from reading it.
    let proxy = format!(
        "PATH='{path}'; chosen=$(cat rust-toolchain.toml); RUSTUP_TOOLCHAIN=${{RUSTUP_TOOLCHAIN:-stable}} \
         exec rustc --cfg \"$chosen\" \"$@\""
    );
    desk.script("bin/rustc", &proxy);
    desk.rust("a.rs", r#"print!("{}", cfg!(newer))"#);
    for (toolchain, answer) in [("older", "false"), ("newer", "true")] {
        desk.write("rust-toolchain.toml", toolchain)
            .case("c/1", "", answer);
        let mut command = desk.command("--cases c --source a.rs");
        command.env("PATH", format!("{}:{path}", desk.path("bin").display()));
        run(command, "").status(0);
    }
}

#[test]
fn cargos_variables_for_the_judge_do_not_reach_a_solution() {
    let desk = Desk::new();
    desk.rust("a.rs", r#"print!("{}", env!("CARGO_PKG_NAME"))"#);
    desk.case("c/1", "", "judge");
    let mut command = desk.command("--cases c --source a.rs --json");
    command.env("CARGO_PKG_NAME", "judge");
    let ran = run(command, "");
    assert_eq!(ran.verdicts(), ["CE"]);
    detail_has(&ran.row(), "CARGO_PKG_NAME");
}

#[test]
#[ignore = "needs python3 and node"]
fn a_script_is_told_why_it_cannot_import_the_file_beside_it() {
    let desk = Desk::new();
    desk.write("tools.py", "")
        .write("tools.js", "")
        .case("c/1", "", "");
    for (file, source, tools) in [
        ("a.py", "import sys, tools", "tools.py"),
        ("a.js", "require('./tools')", "tools.js"),
    ] {
        desk.write(file, source);
        let ran = desk.judge(&format!("--cases c --source {file} --json"));
        assert_eq!(ran.verdicts(), ["RE"]);
        detail_has(&ran.row(), "the site takes one file");
        detail_has(&ran.row(), tools);
    }
    let ran = desk.judge("run --source a.py");
    ran.status(1)
        .says("the site takes one file")
        .says("tools.py");

    desk.write(
        "a.py",
        "try:\n    import tools\nexcept ImportError:\n    pass",
    );
    desk.judge("--cases c --source a.py")
        .status(0)
        .lacks("one file");
    desk.write("a.py", "import absent");
    desk.judge("--cases c --source a.py")
        .status(1)
        .lacks("one file");
}

#[test]
fn paste_warns_of_what_baekjoons_firewall_refuses() {
    let desk = Desk::workspace();
    desk.write("problems/a/src/x.rs", "\n\n// 3 --> 0\n");
    for (site, is_warned) in [("baekjoon", true), ("codeforces", false)] {
        desk.problem("a", &format!("site = '{site}'"), "");
        desk.write("problems/a/src/main.rs", "mod x;\nfn main() {}");
        let pasted = desk.case("cases/a/1", "", "").judge("paste a");
        pasted.status(0).has("-->");
        if is_warned {
            pasted.says("x.rs:3: Baekjoon's firewall").says("`-- >`");
        } else {
            pasted.lacks("firewall");
        }
    }
}
