//! `judge new` and `judge add`.

use std::env::consts::EXE_SUFFIX;
use std::path::Path;
use std::process::Command;

use crate::support::{Desk, Ran, run};

/// A page as it is copied from Baekjoon. The task is to multiply two numbers.
pub const PAGE: &str = "\
곱
시간 제한\t메모리 제한
0.5 초\t128 MB
예제 입력 1 복사
2 3
예제 출력 1 복사
6
예제 입력 2 복사
100000 100000
예제 출력 2 복사
10000000000
출처
";

/// A table of examples with every kind of value that a signature can have.
pub const EVERY_TYPE: &str = concat!(
    "i\tf\tb\ts\tl\tresult\n",
    "-9007199254740993\t0.5\ttrue\t",
    r#"'사\"\\\n\u0001\ud83d\ude00'"#,
    "\t[[1], []]\t",
    r#"["-9007199254740993 0.5 true [[1], []]", "사\"\\\n\u0001😀"]"#,
    "\n",
);

/// The body of the `solution` that passes that table.
pub const EVERY_TYPE_BODY: &str = r#"vec![format!("{i} {f} {b} {l:?}"), s]"#;

/// Puts `body` in the first function of a file that `new` made.
pub fn fill(desk: &Desk, file: &str, body: &str) {
    let source = desk.read(file);
    let function = source.find("\nfn ").unwrap();
    let opening = function + source[function..].find("{\n").unwrap();
    let closing = function + source[function..].find("\n}\n").unwrap();
    let before = &source[..opening];
    let after = &source[closing..];
    desk.write(file, format!("{before}{{\n{body}{after}"));
}

/// Makes the problem `name` from a copied text.
pub fn new_from(desk: &Desk, name: &str, text: &str) -> Ran {
    desk.write("text", text);
    desk.judge(&format!("new {name} --from text"))
}

pub fn cargo_builds_without_warnings(desk: &Desk) {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["check", "--offline", "--all-targets"]);
    cargo.current_dir(desk.path(""));
    cargo.env("CARGO_TARGET_DIR", desk.path("target"));
    // The rustc on PATH may be one that is too old for this Cargo.
    let own_rustc = Path::new(env!("CARGO")).with_file_name(format!("rustc{EXE_SUFFIX}"));
    if own_rustc.exists() {
        cargo.env("RUSTC", own_rustc);
    }
    run(cargo, "").status(0).lacks("warning");
}

#[test]
fn a_bare_problem_is_judged_at_once_and_takes_samples_later() {
    let desk = Desk::workspace();
    let created = desk.judge("new 1000");
    created.status(0).has("problems/p1000/src/main.rs");
    assert_eq!(desk.judge("1000 --json").status(1).verdicts(), ["NA"]);

    let added = run(desk.command("add 1000 -"), PAGE);
    added.status(0).has("time-limit = 0.5");
    assert_eq!(desk.list("cases/p1000"), ["1.in", "1.out", "2.in", "2.out"]);
    let manifest = desk.read("problems/p1000/Cargo.toml");
    assert!(manifest.contains("memory-limit = 128\n"));
    assert_eq!(desk.judge("1000 --json").verdicts(), ["WA", "WA"]);
}

#[test]
fn nothing_is_overwritten_or_added_twice() {
    let desk = Desk::workspace();
    desk.write("page", PAGE);
    desk.judge("new a --from page --time-limit 3").status(0);
    desk.write("problems/a/src/main.rs", "mine");
    desk.case("cases/a/1", "2 3 \r\n", "7");
    let manifest = desk.read("problems/a/Cargo.toml");

    desk.judge("new A --from page").refused("a exists already");
    let added = desk.judge("add a page");
    added.status(0).has("another answer").has("2.in already");
    added.has("time-limit = 0.5");
    assert_eq!(desk.list("cases/a").len(), 4);
    assert_eq!(desk.read("cases/a/1.out"), "7");
    assert_eq!(desk.read("problems/a/Cargo.toml"), manifest);
    assert_eq!(desk.read("problems/a/src/main.rs"), "mine");

    desk.write("table", EVERY_TYPE);
    desk.judge("add a table").refused("a is stdin style");
}

#[test]
fn a_folder_is_imported_under_free_names() {
    let desk = Desk::workspace();
    new_from(&desk, "a", PAGE).status(0);
    for (input_file, input, answer_file, answer) in [
        ("1.in", "\u{feff}4 5\r\n", "1.ans", "20\r\n"),
        ("big.in", "9 9", "big.out", "81"),
        ("same.in", "2 3", "same.out", "6"),
        ("input7.txt", "1 1", "output7.txt", "1"),
        ("input.txt", "0 0", "output.txt", "0"),
    ] {
        desk.write(&format!("d/{input_file}"), input);
        desk.write(&format!("d/{answer_file}"), answer);
    }
    for _ in 0..2 {
        desk.judge("add a d").status(0);
        let mut inputs = desk.list("cases/a");
        inputs.retain(|name| name.ends_with(".in"));
        let expected = ["1.in", "2.in", "3.in", "7.in", "big.in", "input.in"];
        assert_eq!(inputs, expected);
    }
    assert_eq!(desk.read("cases/a/3.in"), "4 5\n");
    assert_eq!(desk.read("cases/a/3.out"), "20\n");
}

#[test]
fn a_failed_import_leaves_nothing_behind() {
    let desk = Desk::workspace();
    desk.write("cases", "a file in the way");
    desk.write("text", "");
    let before = desk.list("");

    let no_time = PAGE.replace("0.5 초", "0 초");
    let too_deep = format!(r#"{{"tests": {}"#, "[".repeat(100_000));
    let too_long = " ".repeat((64 << 20) + 1);
    for (text, message) in [
        (PAGE, "cases"),
        (&no_time, "time-limit"),
        ("a\tresult\n1\t2\n'x'\t2", "a: i64 is mixed with String"),
        (&too_deep, "levels of nesting"),
        (&too_long, "limit of 64 MB"),
    ] {
        new_from(&desk, "a", text).refused(message);
    }
    desk.judge("new a --from missing").refused("missing");
    assert_eq!(desk.list(""), before);
    assert_eq!(desk.list("problems"), [".keep"]);
}

#[test]
fn names_titles_and_urls_stay_text() {
    let desk = Desk::workspace();
    for name in ["../a", "a/b", "a\"b", ".", "a\u{202e}", &"a".repeat(51)] {
        let ran = desk.judge(&format!("new {name}"));
        ran.refused("cannot name a problem");
    }
    for name in ["judge", "build", "COM1"] {
        desk.judge(&format!("new {name}")).refused("reserved");
    }

    // This would break out of a string in a manifest, and out of a comment in a source.
    let odd = r#""x\"\n[dependencies]\nfn broken( \r\\ \u001b \u202e */""#;
    let tests = r#"[{"input": "1", "output": "1"}]"#;
    let sent = format!(r#"{{"name": {odd}, "url": {odd}, "tests": {tests}}}"#);
    new_from(&desk, "별~찍기", &sent).status(0);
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
    new_from(&desk, "a", EVERY_TYPE).status(0).has(signature);
    fill(&desk, "problems/a/src/main.rs", EVERY_TYPE_BODY);

    // The same arguments again, as a user might type them.
    let row = EVERY_TYPE.lines().nth(1).unwrap();
    let (arguments, _) = row.rsplit_once('\t').unwrap();
    let typed = arguments.replacen('\t', ", ", 2) + "\r\n";
    desk.case("cases/a/2", typed, desk.read("cases/a/1.out"));
    desk.judge("a").status(0).has("2 passed");

    desk.case("cases/a/3", "1\n2\n77", "[]");
    desk.case("cases/a/4", format!("{arguments} 1"), "[]");
    let ran = desk.judge("a");
    ran.status(1).has(r#"expected bool, found "77""#);
    ran.has("expected no more arguments");
}

/// Completes the three stubs of a problem one by one, and sees what `stress` says at each step.
fn complete_the_stubs(desk: &Desk, name: &str, validator: &str, reference: &str) {
    let stub = |role: &str| format!("problems/{name}/examples/{name}-{role}.rs");
    let stress = format!("stress {name} --runs 5");

    let ran = desk.judge(&stress);
    ran.has("generate.rs is still the untouched stub");
    ran.refused("no generator");

    let generator = desk.read(&stub("generate"));
    let edited = generator.replace("range(1, size)", "range(1, size + 1)");
    desk.write(&stub("generate"), edited);
    let ran = desk.judge(&stress);
    ran.status(0).has("0 answers checked");
    ran.has("validate.rs is still the");
    ran.has("reference.rs is still the");

    fill(desk, &stub("validate"), validator);
    fill(desk, &stub("reference"), reference);
    let again = desk.judge(&format!("new {name} --stress"));
    again.status(0).has("reference.rs already");
    desk.judge(&stress).status(1).has("WA");
}

#[test]
#[ignore = "needs a long run"]
fn stress_programs_are_scaffolded_for_both_styles() {
    let desk = Desk::workspace();
    new_from(&desk, "f", EVERY_TYPE).status(0);
    desk.judge("stress f").refused("judge describe f");
    desk.judge("new f --stress").status(0).has("f-generate.rs");
    desk.judge("new s --stress").status(0).has("s-validate.rs");
    cargo_builds_without_warnings(&desk);

    let right_on_its_sample = r#"vec!["-9007199254740993 0.5 true [[1], []]".into(), s]"#;
    fill(&desk, "problems/f/src/main.rs", right_on_its_sample);
    complete_the_stubs(&desk, "f", "true", EVERY_TYPE_BODY);
    complete_the_stubs(&desk, "s", "Ok(())", r#"writeln!(out, "?")"#);
}

#[test]
fn a_signature_has_the_types_of_all_rows_and_names_that_compile() {
    let desk = Desk::workspace();
    let partly_known = "\
        a\tb\tc\tresult\n\
        [[]]\t1\t[]\t'x'\n\
        [[], [true]]\t0.5\t[]\t''";
    let ran = new_from(&desk, "a", partly_known);
    ran.has("solution(a: Vec<Vec<bool>>, b: f64, c: Vec<i64>) -> String");
    ran.has("the whole type of c; assumed Vec<i64>");

    let oddly_named = "\
        N\tn\ttype\t가격\tmaxLoad\tx){}//\tresult\n\
        1\t1\t1\t1\t1\t1\t1";
    let untyped = new_from(&desk, "b", oddly_named).out.replace(": i64", "");
    let expected = "solution(n, n_, type_, arg4, max_load, x) -> i64";
    assert!(untyped.contains(expected), "{untyped}");
    // Only what the parameters need of the adapter is there.
    let main = desk.read("problems/b/src/main.rs");
    assert!(main.contains("fn scalar"), "{main}");
    for unused in ["fn list", "fn string"] {
        assert!(!main.contains(unused), "{main}");
    }
    cargo_builds_without_warnings(&desk);

    let too_large = "a\tresult\n1\t99999999999999999999";
    new_from(&desk, "c", too_large).refused("the result");
}
