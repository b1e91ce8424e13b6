//! `judge new` and `judge add`

use std::process::Command;

use crate::support::{Desk, run};

pub const PAGE: &str = "곱\n시간 제한\t메모리 제한\n0.5 초\t128 MB\n예제 입력 1 복사\n2 3\n예제 출력 1 복사\n6\n\
    예제 입력 2 복사\n100000 100000\n예제 출력 2 복사\n10000000000\n출처\n";

/// Every kind of value that a signature can have.
pub const EVERY_TYPE: &str = "i\tf\tb\ts\tl\tresult\n\
    -9007199254740993\t0.5\ttrue\t'사\\\"\\\\\\n\\u0001\\ud83d\\ude00'\t[[1], []]\t\
    [\"-9007199254740993 0.5 true [[1], []]\", \"사\\\"\\\\\\n\\u0001😀\"]\n";
pub const EVERY_TYPE_BODY: &str = "vec![format!(\"{i} {f} {b} {l:?}\"), s]";

/// Puts `body` in the first function of a problem that `new` made.
pub fn fill(desk: &Desk, file: &str, body: &str) {
    let source = desk.read(file);
    let start = source.find("\nfn ").unwrap();
    let (open, close) = (
        start + source[start..].find("{\n").unwrap(),
        start + source[start..].find("\n}\n").unwrap(),
    );
    desk.write(
        file,
        format!("{}{{\n{body}{}", &source[..open], &source[close..]),
    );
}

pub fn cargo_builds_without_warnings(desk: &Desk) {
    let mut cargo = Command::new(env!("CARGO"));
    // The rustc on PATH may be one that is too old for this Cargo.
    let own = std::path::Path::new(env!("CARGO"))
        .with_file_name(format!("rustc{}", std::env::consts::EXE_SUFFIX));
    cargo.envs(own.exists().then_some(("RUSTC", own)));
    cargo
        .args(["check", "--offline", "--all-targets"])
        .env("CARGO_TARGET_DIR", desk.path("target"))
        .current_dir(desk.path(""));
    let ran = run(cargo, "");
    assert!(!ran.status(0).err.contains("warning"), "{}", ran.err);
}

#[test]
fn a_bare_problem_is_judged_at_once_and_takes_samples_later() {
    let desk = Desk::workspace();
    desk.judge("new 1000")
        .status(0)
        .has("problems/p1000/src/main.rs");
    assert_eq!(desk.judge("1000 --json").status(1).verdicts(), ["NA"]);
    run(desk.command("add 1000 -"), PAGE)
        .status(0)
        .has("time-limit = 0.5");
    assert_eq!(desk.list("cases/p1000"), ["1.in", "1.out", "2.in", "2.out"]);
    assert!(
        desk.read("problems/p1000/Cargo.toml")
            .contains("memory-limit = 128\n")
    );
    assert_eq!(desk.judge("1000 --json").verdicts(), ["WA", "WA"]);
}

#[test]
fn nothing_is_overwritten_or_added_twice() {
    let desk = Desk::workspace();
    desk.write("page", PAGE)
        .judge("new a --from page --time-limit 3")
        .status(0);
    desk.write("problems/a/src/main.rs", "mine")
        .case("cases/a/1", "2 3 \r\n", "7");
    let manifest = desk.read("problems/a/Cargo.toml");
    desk.judge("new A --from page").refused("a exists already");
    desk.judge("add a page")
        .status(0)
        .has("another answer")
        .has("2.in already")
        .has("time-limit = 0.5");
    assert_eq!(
        (
            desk.list("cases/a").len(),
            desk.read("problems/a/Cargo.toml")
        ),
        (4, manifest)
    );
    assert_eq!(
        [
            desk.read("problems/a/src/main.rs"),
            desk.read("cases/a/1.out")
        ],
        ["mine", "7"]
    );
    desk.write("table", EVERY_TYPE)
        .judge("add a table")
        .refused("a is stdin style");
}

#[test]
fn a_folder_is_imported_under_free_names() {
    let desk = Desk::workspace();
    desk.write("page", PAGE)
        .judge("new a --from page")
        .status(0);
    desk.write("d/1.in", "\u{feff}4 5\r\n")
        .write("d/1.ans", "20\r\n")
        .case("d/big", "9 9", "81")
        .case("d/same", "2 3", "6");
    desk.write("d/input7.txt", "1 1")
        .write("d/output7.txt", "1")
        .write("d/input.txt", "0 0")
        .write("d/output.txt", "0");
    for _ in 0..2 {
        desk.judge("add a d").status(0);
        let inputs: Vec<String> = desk
            .list("cases/a")
            .into_iter()
            .filter(|name| name.ends_with(".in"))
            .collect();
        assert_eq!(
            inputs,
            ["1.in", "2.in", "3.in", "7.in", "big.in", "input.in"]
        );
    }
    assert_eq!(
        [desk.read("cases/a/3.in"), desk.read("cases/a/3.out")],
        ["4 5\n", "20\n"]
    );
}

#[test]
fn a_failed_import_leaves_nothing_behind() {
    let desk = Desk::workspace();
    desk.write("cases", "a file in the way").write("text", "");
    let before = desk.list("");
    for (text, message) in [
        (PAGE.to_owned(), "cases"),
        (PAGE.replace("0.5 초", "0 초"), "time-limit"),
        (
            "a\tresult\n1\t2\n'x'\t2".to_owned(),
            "a: i64 is mixed with String",
        ),
        (
            format!("{{\"tests\": {}", "[".repeat(100_000)),
            "levels of nesting",
        ),
        (" ".repeat((64 << 20) + 1), "limit of 64 MB"),
    ] {
        desk.write("text", text)
            .judge("new a --from text")
            .refused(message);
    }
    desk.judge("new a --from missing").refused("missing");
    assert_eq!(
        (desk.list(""), desk.list("problems")),
        (before, vec![".keep".to_owned()])
    );
}

#[test]
fn names_titles_and_urls_stay_text() {
    let desk = Desk::workspace();
    for name in ["../a", "a/b", "a\"b", ".", "a\u{202e}", &"a".repeat(51)] {
        desk.judge(&format!("new {name}"))
            .refused("cannot name a problem");
    }
    for name in ["judge", "build", "COM1"] {
        desk.judge(&format!("new {name}")).refused("reserved");
    }
    let hostile = r#""x\"\n[dependencies]\nfn broken( \r\\ \u001b \u202e */""#;
    let sent = format!(
        r#"{{"name": {hostile}, "url": {hostile}, "tests": [{{"input": "1", "output": "1"}}]}}"#
    );
    desk.write("sent", sent)
        .judge("new 별~찍기 --from sent")
        .status(0);
    desk.judge("별~찍기").status(0);
    for name in ["match", "test", "std", "self", "_"] {
        desk.judge(&format!("new {name}")).status(0);
    }
    cargo_builds_without_warnings(&desk);
}

#[test]
fn the_adapter_carries_every_type_and_names_bad_input() {
    let desk = Desk::workspace();
    let signature =
        "fn solution(i: i64, f: f64, b: bool, s: String, l: Vec<Vec<i64>>) -> Vec<String>";
    desk.write("table", EVERY_TYPE)
        .judge("new a --from table")
        .status(0)
        .has(signature);
    fill(&desk, "problems/a/src/main.rs", EVERY_TYPE_BODY);
    let typed = EVERY_TYPE
        .lines()
        .nth(1)
        .unwrap()
        .rsplit_once('\t')
        .unwrap()
        .0;
    desk.case(
        "cases/a/2",
        format!("{}\r\n", typed.replacen('\t', ", ", 2)),
        desk.read("cases/a/1.out"),
    );
    desk.judge("a").status(0).has("2 passed");
    desk.case("cases/a/3", "1\n2\n77", "[]")
        .case("cases/a/4", format!("{typed} 1"), "[]");
    desk.judge("a")
        .status(1)
        .has("expected bool, found \"77\"")
        .has("expected no more arguments");
}

#[test]
fn stress_programs_are_scaffolded_for_both_styles() {
    let desk = Desk::workspace();
    desk.write("table", EVERY_TYPE)
        .judge("new f --from table")
        .status(0);
    desk.judge("stress f").refused("judge describe f");
    desk.judge("new f --stress").status(0).has("f-generate.rs");
    desk.judge("new s --stress").status(0).has("s-validate.rs");
    cargo_builds_without_warnings(&desk);
    for (name, legal, reference) in [
        ("f", "true", EVERY_TYPE_BODY),
        ("s", "Ok(())", "writeln!(out, \"?\")"),
    ] {
        desk.judge(&format!("stress {name}"))
            .has("generate.rs is still the untouched stub")
            .refused("no generator");
        let generator = format!("problems/{name}/examples/{name}-generate.rs");
        desk.write(
            &generator,
            desk.read(&generator)
                .replace("range(1, size)", "range(1, size + 1)"),
        );
        let ran = desk.judge(&format!("stress {name} --runs 5"));
        ran.status(0)
            .has("validate.rs is still the")
            .has("reference.rs is still the")
            .has("0 answers checked");
        fill(
            &desk,
            &format!("problems/{name}/examples/{name}-validate.rs"),
            legal,
        );
        fill(
            &desk,
            &format!("problems/{name}/examples/{name}-reference.rs"),
            reference,
        );
        desk.judge(&format!("new {name} --stress"))
            .status(0)
            .has("reference.rs already");
        desk.judge(&format!("stress {name}")).status(1).has("WA");
    }
}

#[test]
fn a_signature_has_the_types_of_all_rows_and_names_that_compile() {
    let desk = Desk::workspace();
    let table = "a\tb\tc\tresult\n[[]]\t1\t[]\t'x'\n[[], [true]]\t0.5\t[]\t''";
    let ran = desk.write("table", table).judge("new a --from table");
    ran.has("solution(a: Vec<Vec<bool>>, b: f64, c: Vec<i64>) -> String")
        .has("the whole type of c; assumed Vec<i64>");
    let table = "N\tn\ttype\t가격\tmaxLoad\tx){}//\tresult\n1\t1\t1\t1\t1\t1\t1";
    let ran = desk.write("table", table).judge("new b --from table");
    assert!(
        ran.out
            .replace(": i64", "")
            .contains("solution(n, n_, type_, arg4, max_load, x) -> i64"),
        "{}",
        ran.out
    );
    // Only what the parameters need of the adapter is there.
    assert!(desk.read("problems/b/src/main.rs").lines().count() < 45);
    cargo_builds_without_warnings(&desk);
    desk.write("table", "a\tresult\n1\t99999999999999999999")
        .judge("new c --from table")
        .refused("the result");
}
