//! Tests that exist already: contest archives, and made-up folders in the form of testcase.ac.

use std::fs;

use crate::support::Desk;

/// `files` lists the input and then the answer of each case, and `names` what they are called.
#[track_caller]
fn is_read_as(files: [&str; 4], names: [&str; 2]) {
    let desk = Desk::workspace();
    for (index, file) in files.iter().enumerate() {
        let case_number = index / 2;
        desk.write(&format!("c/{file}"), format!("{case_number}\r\n"));
    }
    for stray in ["c/libx.a", "c/1.in.bak", "c/__MACOSX/9.in"] {
        desk.write(stray, "");
    }
    desk.rust("a.rs", r#"print!("{}", input());"#);
    assert_eq!(desk.test("--json").status(0).column("case"), names);

    // An import puts them all in one folder. A new problem's solution prints its input too.
    desk.judge("new a --from c").status(0);
    let flat_names = names.map(|name| name.replace('/', "-"));
    assert_eq!(desk.judge("a --json").status(0).column("case"), flat_names);
}

#[test]
fn further_namings_and_nested_folders_are_read() {
    is_read_as(["01", "01.a", "02", "02.a"], ["01", "02"]);
    is_read_as(
        ["task.in.1", "task.out.1", "task.in.2a", "task.out.2a"],
        ["task.1", "task.2a"],
    );
    is_read_as(
        ["in/01.txt", "out/01.txt", "in/b.txt", "out/b.txt"],
        ["01", "b"],
    );
    let nested = [
        "data/sample/1.in",
        "data/sample/1.ans",
        "data/secret/g/1.in",
        "data/secret/g/1.ans",
    ];
    is_read_as(nested, ["sample/1", "secret/g/1"]);
}

#[test]
fn a_saved_case_does_not_hide_an_archives_own() {
    let desk = Desk::new();
    desk.rust("a.rs", r#"assert!(line() != "2");"#);
    desk.case("c/data/1", "1", "");
    desk.write("s", "n:1..2");
    let ran = desk.judge("stress --cases c --source a.rs --spec s");
    desk.judge(&ran.status(1).command("rerun")).status(1);
    let cases = desk.test("--json").column("case");
    assert_eq!(cases, ["data/1", "saved/stress"]);
}

#[test]
fn add_takes_the_subfolders_too() {
    let desk = Desk::workspace();
    desk.case("c/1", "1", "1");
    desk.case("c/more/1", "2", "2");
    desk.write("c/1000", "a program");
    desk.judge("new a --from c").status(0);
    let expected = ["1.in", "1.out", "more-1.in", "more-1.out"];
    assert_eq!(desk.list("cases/a"), expected);
}

#[test]
fn a_workspace_without_problems_takes_one() {
    let today = Desk::workspace();
    let older = Desk::workspace();
    let manifest = "[workspace]\nmembers = ['problems/*', 'scripts/judge']\nresolver = '2'";
    older.write("Cargo.toml", manifest);
    for desk in [today, older] {
        fs::remove_dir_all(desk.path("problems")).unwrap();
        desk.judge("").refused("has no problems");
        desk.judge("new a").status(0);
        assert_eq!(desk.judge("a --json").verdicts(), ["NA"]);
    }
    let outside = Desk::new().judge("new a");
    outside.refused("clone the judge's repository");
}

/// The folder of a made-up problem, in a made-up clone of testcase.ac.
const PACKAGE: &str = "clone/t/7";
const IMPORT: &str = "new 7 --from clone/t/7";

const METADATA: &str = r#"title: "큰 수: #1"
externalLink: https://www.acmicpc.net/problem/7 # here
authors:
  title: no
timeLimitMs: 1500
memoryLimitMb: 64
"#;

/// The task is to print the larger of two numbers.
fn package() -> Desk {
    let desk = Desk::workspace();
    for (file, text) in [
        ("metadata.yaml", METADATA.replace('\n', "\r\n").as_str()),
        ("sample_1.in", "1 2\n"),
        ("sample_1.out", "2\n"),
        ("additional_1.in", "3 4\n"),
        ("testcase_2.txt", "5 6\n"),
        ("singlegen_1.rs.out", "4000000001"),
        ("correct.go", ""),
    ] {
        desk.write(&format!("{PACKAGE}/{file}"), text);
    }
    let larger = r#"let pair = numbers(&input()); println!("{}", pair[0].max(pair[1]));"#;
    for (file, body) in [
        ("correct_a.rs", "does not compile"),
        ("correct_b.rs", larger),
        ("generator_rising.rs", r#"println!("1 {}", arg(1));"#),
        ("generator_flat.rs", r#"println!("{0} {0}", arg(1));"#),
        ("singlegen_1.rs", r#"println!("4000000000 4000000001");"#),
    ] {
        desk.rust(&format!("{PACKAGE}/{file}"), body);
    }
    desk
}

/// The same package, with no sample and without `files`.
fn package_without_samples_and(files: &[&str]) -> Desk {
    let desk = package();
    for file in files.iter().chain(&["sample_1.in", "sample_1.out"]) {
        fs::remove_file(desk.path(PACKAGE).join(file)).unwrap();
    }
    desk
}

#[test]
fn a_package_reads_the_same_with_any_line_ends() {
    let metadata = "title: x\ntimeLimitMs: 1500\nmemoryLimitMb: 64\n";
    for line_end in ["\n", "\r\n", "\r"] {
        let desk = Desk::workspace();
        desk.write("t/7/metadata.yaml", metadata.replace('\n', line_end));
        desk.case("t/7/sample_1", "1 2\n", "2\n");
        let ran = desk.judge("new 7 --from t/7");
        ran.status(0).has("time-limit = 1.5");
        ran.has("memory-limit = 64");
    }
}

#[test]
fn a_package_gives_its_settings_and_answers_once() {
    let desk = package();
    let ran = desk.judge(IMPORT);
    ran.status(0).has("runs the folder's code");
    ran.has("time-limit = 1.5").has("memory-limit = 64");
    ran.has(r#"site = "baekjoon""#);

    let main = desk.read("problems/p7/src/main.rs");
    assert!(main.starts_with("//! # 큰 수: #1\n"));
    let origin = desk.read("problems/p7/examples/ORIGIN.txt");
    assert!(origin.contains("p7-reference.rs  <-  correct_b.rs"));
    assert_eq!(desk.read("cases/p7/additional_1.out"), "4\n");
    assert_eq!(desk.read("cases/p7/testcase_2.out"), "6\n");

    let again = desk.judge(&format!("add 7 {PACKAGE}"));
    again.status(0).lacks("created").lacks("added");
}

#[test]
#[ignore = "needs a long run"]
fn a_package_gives_all_that_stress_needs_and_outlives_its_clone() {
    let desk = package();
    desk.judge(IMPORT).status(0);
    fs::remove_dir_all(desk.path("clone")).unwrap();

    let stress = |answer: &str| {
        let body = format!(
            r#"let pair = numbers(&input());
            let (a, b) = (pair[0], pair[1]);
            println!("{{}}", {answer});"#
        );
        desk.rust("problems/p7/src/main.rs", &body);
        desk.judge("stress 7 --runs 20 --no-save")
    };
    stress("b").status(0).has("20 answers checked");
    // Each of these passes the stored cases, and only one generator shows it to be wrong.
    for (answer, generator) in [
        (
            "if a == 1 && b != 2 { a } else { b }",
            "p7-generate-rising.rs",
        ),
        ("if a == b { 0 } else { b }", "p7-generate-flat.rs"),
        (
            "if b == 4000000001 { b as i32 as i64 } else { b }",
            "p7-large-1.rs",
        ),
    ] {
        stress(answer).status(1).has(generator);
    }
}

#[test]
fn a_package_without_tests_gets_some_from_its_generator() {
    let desk = package_without_samples_and(&["additional_1.in", "testcase_2.txt"]);
    desk.judge(IMPORT).status(0).has("no samples");
    assert_eq!(desk.read("cases/p7/generated-3.in"), "3 3\n");
    assert_eq!(desk.read("cases/p7/generated-3.out"), "3\n");
}

#[test]
fn a_package_says_what_it_lacks() {
    let desk = package_without_samples_and(&["correct_b.rs"]);
    let ran = desk.judge(IMPORT);
    ran.status(0).has("no accepted solution").has("no samples");
    assert_eq!(desk.list("cases/p7"), ["additional_1.in", "testcase_2.in"]);
}

#[test]
#[cfg(unix)]
#[ignore = "needs g++"]
fn its_cpp_programs_get_the_clones_header_and_are_compiled_once() {
    let desk = package();
    let header = "#include <cstdio>\nconst int FINE = 0;";
    desk.write("clone/third_party/testlib/testlib.h", header);
    desk.write("clone/LICENSE", "the terms");
    for (file, include, body) in [
        ("checker.cpp", r#""testlib.h""#, "return FINE;"),
        ("validator.cpp", "<testlib.h>", "return FINE;"),
        ("correct_0.cpp", "<cstdio>", r#"puts("0");"#),
    ] {
        let source = format!("#include {include}\nint main() {{ {body} }}");
        desk.write(&format!("{PACKAGE}/{file}"), source);
    }

    let path = desk.log_calls_of("g++");
    // With `-E`, the judge only asks where the compiler's headers are.
    let logging = desk
        .read("bin/g++")
        .replace("echo run", r#"[ "$1" = -E ] || echo run"#);
    desk.write("bin/g++", logging);
    for arguments in [IMPORT, "stress 7 --runs 4", "stress 7 --runs 4", "7"] {
        let mut command = desk.command(arguments);
        command.env("PATH", &path);
        crate::support::run(command, "").status(0);
    }
    // The three programs, and the checked build of the accepted solution.
    assert_eq!(desk.read("log").lines().count(), 4);
    let origin = desk.read("problems/p7/examples/ORIGIN.txt");
    assert!(origin.contains("the terms"));
}
