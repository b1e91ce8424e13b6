//! Tests that exist already: contest archives, and made-up folders in the form of testcase.ac.

use crate::support::Desk;

const ECHO: &str = "print!(\"{}\", input());";

#[test]
fn further_namings_and_nested_folders_are_read() {
    for (files, names) in [
        (&["01", "01.a", "02", "02.a"][..], ["01", "02"]),
        (
            &["task.in.1", "task.out.1", "task.in.2a", "task.out.2a"],
            ["task.1", "task.2a"],
        ),
        (
            &["in/01.txt", "out/01.txt", "in/b.txt", "out/b.txt"],
            ["01", "b"],
        ),
        (
            &[
                "data/sample/1.in",
                "data/sample/1.ans",
                "data/secret/g/1.in",
                "data/secret/g/1.ans",
            ],
            ["sample/1", "secret/g/1"],
        ),
    ] {
        let desk = Desk::workspace();
        for (index, file) in files.iter().enumerate() {
            desk.write(&format!("c/{file}"), format!("{}\r\n", index / 2));
        }
        desk.write("c/libx.a", "")
            .write("c/1.in.bak", "")
            .write("c/__MACOSX/9.in", "");
        assert_eq!(
            desk.rust("a.rs", ECHO)
                .test("--json")
                .status(0)
                .column("case"),
            names
        );
        desk.judge("new a --from c").status(0);
        assert_eq!(
            desk.judge("a --json").status(0).column("case"),
            names.map(|name| name.replace('/', "-"))
        );
    }
}

#[test]
fn a_saved_case_does_not_hide_an_archives_own() {
    let desk = Desk::new();
    desk.rust("a.rs", "assert!(line() != \"2\");")
        .case("c/data/1", "1", "")
        .write("s", "n:1..2");
    let ran = desk.judge("stress --cases c --source a.rs --spec s");
    desk.judge(&ran.status(1).command("rerun")).status(1);
    assert_eq!(
        desk.test("--json").column("case"),
        ["data/1", "saved/stress"]
    );
}

#[test]
fn add_takes_the_subfolders_too() {
    let desk = Desk::workspace();
    desk.case("c/1", "1", "1")
        .case("c/more/1", "2", "2")
        .write("c/1000", "a program");
    desk.judge("new a --from c").status(0);
    assert_eq!(
        desk.list("cases/a"),
        ["1.in", "1.out", "more-1.in", "more-1.out"]
    );
}

#[test]
fn a_workspace_without_problems_takes_one() {
    for members in [
        None,
        Some("[workspace]\nmembers = ['problems/*', 'scripts/judge']\nresolver = '2'"),
    ] {
        let desk = Desk::workspace();
        std::fs::remove_dir_all(desk.path("problems")).unwrap();
        members.map(|manifest| desk.write("Cargo.toml", manifest));
        desk.judge("").refused("has no problems");
        desk.judge("new a").status(0);
        assert_eq!(desk.judge("a --json").verdicts(), ["NA"]);
    }
    Desk::new()
        .judge("new a")
        .refused("clone the judge's repository");
}

/// The larger of two numbers.
fn package() -> Desk {
    let desk = Desk::workspace();
    let metadata = "title: \"큰 수: #1\"\r\nexternalLink: https://www.acmicpc.net/problem/7 # here\r\nauthors:\r\n  title: no\r\ntimeLimitMs: 1500\r\nmemoryLimitMb: 64\r\n";
    desk.write("clone/t/7/metadata.yaml", metadata)
        .case("clone/t/7/sample_1", "1 2\n", "2\n");
    desk.write("clone/t/7/additional_1.in", "3 4\n")
        .write("clone/t/7/testcase_2.txt", "5 6\n");
    desk.rust(
        "clone/t/7/correct_b.rs",
        "println!(\"{}\", numbers(&input()).iter().max().unwrap());",
    );
    desk.rust("clone/t/7/correct_a.rs", "does not compile")
        .write("clone/t/7/correct.go", "");
    desk.rust(
        "clone/t/7/generator_rising.rs",
        "println!(\"1 {}\", arg(1));",
    );
    desk.rust(
        "clone/t/7/generator_flat.rs",
        "println!(\"{0} {0}\", arg(1));",
    );
    desk.rust(
        "clone/t/7/singlegen_1.rs",
        "println!(\"4000000000 4000000001\");",
    )
    .write("clone/t/7/singlegen_1.rs.out", "4000000001");
    desk
}

#[test]
fn a_package_reads_the_same_with_any_line_ends() {
    for end in ["\n", "\r\n", "\r"] {
        let desk = Desk::workspace();
        let metadata = ["title: x", "timeLimitMs: 1500", "memoryLimitMb: 64", ""].join(end);
        desk.write("t/7/metadata.yaml", metadata)
            .case("t/7/sample_1", "1 2\n", "2\n");
        desk.judge("new 7 --from t/7")
            .status(0)
            .has("time-limit = 1.5")
            .has("memory-limit = 64");
    }
}

#[test]
fn a_package_gives_all_that_stress_needs_and_outlives_its_clone() {
    let desk = package();
    let ran = desk.judge("new 7 --from clone/t/7");
    ran.status(0)
        .has("runs the folder's code")
        .has("time-limit = 1.5")
        .has("memory-limit = 64")
        .has("site = \"baekjoon\"");
    assert!(
        desk.read("problems/p7/src/main.rs")
            .starts_with("//! # 큰 수: #1\n")
    );
    assert!(
        desk.read("problems/p7/examples/ORIGIN.txt")
            .contains("p7-reference.rs  <-  correct_b.rs")
    );
    assert_eq!(
        ["additional_1", "testcase_2"].map(|case| desk.read(&format!("cases/p7/{case}.out"))),
        ["4\n", "6\n"]
    );
    desk.judge("add 7 clone/t/7")
        .status(0)
        .lacks("created")
        .lacks("added");
    std::fs::remove_dir_all(desk.path("clone")).unwrap();

    let stress = |kind: &str, answer: &str| {
        let body = format!(
            "let a: Vec<{kind}> = input().split_whitespace().map(|n| n.parse().unwrap()).collect(); println!(\"{{}}\", {answer});"
        );
        desk.rust("problems/p7/src/main.rs", &body)
            .judge("stress 7 --runs 20 --no-save")
    };
    stress("i64", "a[1]").status(0).has("20 answers checked");
    stress("i64", "a[0]").status(1).has("p7-generate-rising.rs");
    stress("i64", "if a[0] == a[1] { 0 } else { a[1] }")
        .status(1)
        .has("p7-generate-flat.rs");
    stress("i32", "a[1]").status(1).has("p7-large-1.rs");
}

#[test]
fn a_package_without_tests_gets_some_from_its_generator() {
    let desk = package();
    for file in [
        "sample_1.in",
        "sample_1.out",
        "additional_1.in",
        "testcase_2.txt",
    ] {
        std::fs::remove_file(desk.path("clone/t/7").join(file)).unwrap();
    }
    desk.judge("new 7 --from clone/t/7")
        .status(0)
        .has("no samples");
    assert_eq!(
        ["in", "out"].map(|side| desk.read(&format!("cases/p7/generated-3.{side}"))),
        ["3 3\n", "3\n"]
    );
}

#[test]
fn a_package_says_what_it_lacks() {
    let desk = package();
    for file in ["correct_b.rs", "sample_1.in", "sample_1.out"] {
        std::fs::remove_file(desk.path("clone/t/7").join(file)).unwrap();
    }
    desk.judge("new 7 --from clone/t/7")
        .status(0)
        .has("no accepted solution")
        .has("no samples");
    assert_eq!(desk.list("cases/p7"), ["additional_1.in", "testcase_2.in"]);
}

#[test]
#[cfg(unix)]
#[ignore = "needs g++"]
fn its_cpp_programs_get_the_clones_header_and_are_compiled_once() {
    let desk = package();
    desk.write(
        "clone/third_party/testlib/testlib.h",
        "#include <cstdio>\nconst int FINE = 0;",
    )
    .write("clone/LICENSE", "the terms");
    desk.write(
        "clone/t/7/validator.cpp",
        "#include \"testlib.h\"\nint main() { return FINE; }",
    );
    desk.write(
        "clone/t/7/checker.cpp",
        "#include <testlib.h>\nint main() { return FINE; }",
    );
    desk.write(
        "clone/t/7/correct_0.cpp",
        "#include <cstdio>\nint main() { puts(\"0\"); }",
    );
    let (log, path) = (desk.path("log"), std::env::var("PATH").unwrap());
    desk.script(
        "bin/g++",
        &format!(
            "echo run >> '{}'\nPATH='{path}' exec g++ \"$@\"",
            log.display()
        ),
    );
    for arguments in [
        "new 7 --from clone/t/7",
        "stress 7 --runs 4",
        "stress 7 --runs 4",
        "7",
    ] {
        let mut command = desk.command(arguments);
        command.env("PATH", format!("{}:{path}", desk.path("bin").display()));
        crate::support::run(command, "").status(0);
    }
    assert_eq!(desk.read("log").lines().count(), 3);
    assert!(
        desk.read("problems/p7/examples/ORIGIN.txt")
            .contains("the terms")
    );
}
