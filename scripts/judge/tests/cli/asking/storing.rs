//! What a reply that holds leaves in the problem, and what `stress` makes of it.

use super::{BRUTE, give, reply, top, top_with};

const CREDIT: &str = "# This file was written by a language model, for `judge ask`.\n";

#[test]
#[ignore = "needs python3"]
fn plain_stress_uses_a_stored_reply() {
    let desk = top();
    let ran = give(&desk, &reply(&[("../src/main.rs", "gone")]));
    ran.status(0)
        .prints("")
        .says("brute.py and fast.py agree on");
    ran.says("../src/main.rs was not asked for");
    let names = [
        "top-generate-model.py",
        "top-reference-brute.py",
        "top-reference-fast.py",
    ];
    assert_eq!(desk.list("problems/top/examples"), names);
    let brute = desk.read("problems/top/examples/top-reference-brute.py");
    assert_eq!(brute, format!("{CREDIT}{BRUTE}\n"));
    assert!(desk.read("problems/top/input.spec").starts_with(CREDIT));

    let ran = desk.judge("stress top");
    ran.status(1).has("WA").has("language model");
    assert_eq!(desk.read("cases/top/stress.in"), "2\n0 1\n");
    assert_eq!(desk.read("cases/top/stress.out"), "1\n");
}

#[test]
#[ignore = "needs python3"]
fn what_it_replaces_is_kept_and_the_users_programs_stay() {
    let desk = top_with("compare = 'tokens'");
    desk.write("problems/top/input.spec", "n:?..?\n");
    desk.write("problems/top/examples/top-reference.py", "mine");
    desk.write("problems/top/examples/top-validate.py", "pass");
    let ran = give(
        &desk,
        &reply(&[("validate.py", "1 / 0"), ("compare.txt", "exact")]),
    );
    ran.status(0)
        .says("input.spec to problems/top/replaced/1/input.spec");
    ran.says("validate.py is left out");
    assert_eq!(desk.read("problems/top/replaced/1/input.spec"), "n:?..?\n");
    assert!(!desk.read("problems/top/Cargo.toml").contains("exact"));

    let ran = give(&desk, &reply(&[("fast.py", ""), ("generate.py", "")]));
    ran.status(0).says("one reference stands alone");
    assert_eq!(desk.list("problems/top/replaced/2").len(), 4);
    let left = [
        "top-reference-brute.py",
        "top-reference.py",
        "top-validate.py",
    ];
    assert_eq!(desk.list("problems/top/examples"), left);
    assert_eq!(desk.read("problems/top/examples/top-reference.py"), "mine");
    assert_eq!(desk.read("problems/top/examples/top-validate.py"), "pass");
}

#[test]
#[ignore = "needs python3"]
fn a_checker_and_a_tolerance_reach_the_manifest() {
    let desk = top_with("special-judge = true");
    desk.write("padded.py", "print('07')");
    assert_eq!(
        desk.judge("top --source padded.py --json").verdicts(),
        ["NA"]
    );
    let checker = "import sys\n\
        _, got, due = (open(p).read().strip().lstrip('0') for p in sys.argv[1:])\n\
        sys.exit(got != due)";
    give(&desk, &reply(&[("checker.py", checker)])).status(0);
    assert_eq!(
        desk.judge("top --source padded.py --json").verdicts(),
        ["AC"]
    );

    let desk = top();
    let package = "[package]\nname = 'top'\nedition = '2021'";
    let inline_table = format!("{package}\nmetadata = {{ judge = {{}} }}");
    desk.write("problems/top/Cargo.toml", inline_table);
    give(&desk, &reply(&[("compare.txt", "float:1e-3")])).refused("needs to set compare");
    assert!(!desk.path("problems/top/input.spec").exists());

    desk.write("problems/top/Cargo.toml", package);
    desk.write("near.py", "print(7.0001)");
    give(&desk, &reply(&[("compare.txt", "float:1e-3")])).status(0);
    assert_eq!(desk.judge("top --source near.py --json").verdicts(), ["AC"]);
}

#[test]
#[ignore = "needs python3"]
fn in_function_style_references_are_functions() {
    let desk = top_with("style = 'function'\nsource = 'first.py'");
    desk.case("cases/top/1", "[7, 1]\n", "7\n");
    desk.write("problems/top/first.py", "def solution(a):\n    return a[0]");
    let files = [
        ("input.spec", "a[1..6]:0..9"),
        ("brute.py", "def solution(a):\n    return sorted(a)[-1]"),
        ("fast.py", "def solution(a):\n    return max(a)"),
        ("validate.py", "def solution(a):\n    return 0 not in a"),
        ("generate.py", "print([9, 9])"),
    ];
    give(&desk, &reply(&files)).status(0);
    desk.judge("stress top").status(1).has("WA");
    assert_eq!(desk.read("cases/top/stress.out").trim(), "2");
}

#[test]
#[cfg(target_os = "linux")]
fn without_python_it_asks_for_rust() {
    let desk = top_with("style = 'function'");
    desk.case("cases/top/1", "[7, 1]\n", "7\n");
    let ask = |arguments: &str, reply: &str| {
        let mut command = desk.command(arguments);
        let path = desk.path_with_only(&["cargo", "rustc"]);
        command.env("PATH", path);
        crate::support::run(command, reply)
    };
    let prompt = ask("ask top", "");
    prompt.has("`brute.rs`").lacks("Python");
    prompt.has("`fn solution(arg1: Vec<i64>) -> i64`");

    let reply = "# file: input.spec\na[1..2]:0|1|7\n\
        // file: brute.rs\nfn solution(a: Vec<i64>) -> i64 { a[0].max(a[a.len() - 1]) }";
    ask("ask top --reply -", reply).status(0);
    let stored = desk.read("problems/top/examples/top-reference-brute.rs");
    assert!(stored.starts_with("// This file was written by a language model"));
    let ran = desk.judge("top --source problems/top/examples/top-reference-brute.rs");
    ran.status(0);
}
