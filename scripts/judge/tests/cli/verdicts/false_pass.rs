//! A wrong solution is never passed, and a pass never claims more than was checked.

use super::tools::doubling;
use crate::support::{Desk, detail_has, run};
use crate::workspace::three;

const STRESS: &str = "stress --cases c --source a.rs --generator g.rs --runs 10 --no-save";

#[test]
fn a_checker_is_asked_even_without_an_answer() {
    let desk = doubling("println!(\"{}\", 2 * numbers(&line())[0]);");
    desk.rust("g.rs", "println!(\"{}\", arg(2));");
    for tools in ["--checker k.rs", "--checker k.rs --interactor i.rs"] {
        for refusal in [
            "exit(1)",
            "eprintln!(\"FAIL the jury's answer is illegal\"); exit(3)",
        ] {
            desk.rust("k.rs", refusal).expect(tools, "WA");
            assert_eq!(
                desk.judge(&format!("{STRESS} {tools} --json"))
                    .status(1)
                    .verdicts(),
                ["WA"]
            );
        }
        // It gets the output as EXPECTED, and its word alone is no pass.
        desk.rust(
            "k.rs",
            "assert_eq!(fs::read(arg(2)).unwrap(), fs::read(arg(3)).unwrap());",
        )
        .expect(tools, "NA");
        desk.judge(&format!("{STRESS} {tools}"))
            .status(0)
            .has("0 answers checked");
    }
}

#[test]
fn an_interactors_output_that_nobody_reads_gets_a_warning() {
    let desk = Desk::new();
    desk.rust("a.rs", "")
        .rust("i.rs", "fs::write(arg(2), \"4\").unwrap();");
    detail_has(
        &desk.case("c/1", "", "3").expect("--interactor i.rs", "AC"),
        "no checker read it",
    );
    let row = desk
        .case("c/1", "", "4\n")
        .expect("--interactor i.rs", "AC");
    assert_eq!(row["detail"].as_str(), Some(""));
}

#[test]
fn an_edited_or_removed_file_gives_a_new_build() {
    let desk = Desk::new();
    let file = desk.case("c/1", "", "3").path("lib/x y.rs");
    for source in [
        "#[path = \"lib/x y.rs\"] mod x; fn main() { println!(\"{}\", x::N) }".to_owned(),
        format!("include!({file:?}); fn main() {{ println!(\"{{N}}\") }}"),
    ] {
        desk.write("a.rs", source)
            .write("lib/x y.rs", "pub const N: u8 = 3;")
            .expect("", "AC");
        desk.write("lib/x y.rs", "pub const N: u8 = 4;")
            .expect("", "WA");
        desk.write("lib/x y.rs", "pub const N: u8 = 3;")
            .expect("", "AC");
        std::fs::remove_file(&file).unwrap();
        detail_has(&desk.expect("", "CE"), "x y.rs");
    }
    desk.rust("a.rs", "println!(\"{}\", env!(\"ANSWER\"));");
    for (answer, status) in [("3", 0), ("4", 1)] {
        let mut command = desk.command("--cases c --source a.rs");
        command.env("ANSWER", answer);
        run(command, "").status(status);
    }
}

#[test]
#[ignore = "needs g++"]
fn an_edited_or_removed_header_gives_a_new_build() {
    let desk = Desk::new();
    let header = desk.case("c/1", "", "3").path("lib/x.h");
    for (variable, include) in [
        ("CPATH", "#include <x.h>".to_owned()),
        ("CPLUS_INCLUDE_PATH", "#include \"x.h\"".to_owned()),
        ("UNUSED", format!("#include\"{}\"", header.display())),
        (
            "UNUSED",
            format!("#define H <{}>\n#include H", header.display()),
        ),
    ] {
        desk.write(
            "a.cpp",
            format!("{include}\n#include <cstdio>\nint main() {{ printf(\"%d\", N); }}"),
        );
        let judge = |arguments: &str| {
            let mut command = desk.command(&format!("{arguments} --cases c --source a.cpp"));
            command.env(variable, desk.path("lib"));
            run(command, "")
        };
        for (value, verdict) in [(4, "WA"), (3, "AC")] {
            desk.write("lib/x.h", format!("const int N = {value};"));
            assert_eq!(judge("--json").verdicts(), [verdict], "{include}");
        }
        // Only the one that was inlined can be pasted.
        match include.starts_with("#include\"") {
            true => _ = judge("paste").status(0).has("const int N = 3;"),
            false => assert_eq!(judge("paste").status(1).says("x.h").out, ""),
        }
        std::fs::remove_file(&header).unwrap();
        assert_eq!(judge("--json").verdicts(), ["CE"], "{include}");
    }
}

#[test]
fn text_that_needs_this_machine_is_not_pasted() {
    let desk = three();
    let file = desk.write("input.txt", "3").path("input.txt");
    for (body, named) in [
        (
            "print!(\"{}\", fs::read_to_string(\"input.txt\").unwrap());".to_owned(),
            "input.txt",
        ),
        (
            format!("print!(\"{{}}\", fs::read_to_string({file:?}).unwrap());"),
            "input.txt",
        ),
        (
            format!("print!(\"{{}}\", include_str!({file:?}));"),
            "input.txt",
        ),
        (
            "if env::var(\"XDG_CACHE_HOME\").is_ok() { print!(\"3\") }".to_owned(),
            "WA",
        ),
    ] {
        // A Windows path is spelled with doubled backslashes, which the search for it does not undo.
        let body = body.replace("\\\\", "/");
        desk.rust("problems/three/src/main.rs", &body)
            .judge("three")
            .status(0);
        assert_eq!(desk.judge("paste three").status(1).says(named).out, "");
    }
    // Naming a file that only a local run reads does no harm.
    desk.rust(
        "problems/three/src/main.rs",
        &format!("let _ = fs::read({file:?}); print!(\"3\");"),
    );
    assert_eq!(
        desk.judge("paste three").status(0).out,
        desk.read("problems/three/src/main.rs")
    );
}

#[test]
#[ignore = "needs python3"]
fn a_python_module_from_outside_gets_a_warning() {
    let desk = three();
    desk.write("a.py", "import os.path, heapq\ntry:\n  from numpy.linalg import det\nexcept ImportError: pass\nprint(3)");
    desk.judge("paste three --source a.py")
        .status(0)
        .says("it imports numpy, from outside");
    desk.write("a.py", "import sys # import numpy\nprint(3)")
        .judge("paste three --source a.py")
        .status(0)
        .lacks("warning");
    desk.write("a.py", "print(open('input.txt').read())")
        .write("input.txt", "3");
    desk.judge("paste three --source a.py")
        .status(1)
        .says("input.txt");
}

#[test]
fn a_generator_that_ignores_its_seed_is_noticed() {
    let desk = Desk::new();
    desk.rust("a.rs", "").rust("g.rs", "println!(\"7\");");
    desk.judge(STRESS)
        .status(0)
        .has("warning: only 1 distinct input;");
    assert_eq!(
        desk.judge(&format!("{STRESS} --json")).rows()[0]["distinct"].as_int(),
        Some(1)
    );
    desk.rust("g.rs", "println!(\"{}\", arg(1));")
        .judge(STRESS)
        .status(0)
        .has("10 distinct")
        .lacks("warning");
}

#[test]
fn a_validator_that_returns_false_rejects() {
    let desk = Desk::new();
    desk.rust("a.rs", "abort()")
        .rust("g.rs", "println!(\"7\");")
        .rust("v.rs", "println!(\"false\");");
    let ran = desk.judge(&format!(
        "{STRESS} --style function --validator v.rs --json"
    ));
    assert_eq!(ran.verdicts(), ["JE"]);
    detail_has(&ran.rows()[0], "returned false");
}

#[test]
#[ignore = "needs python3"]
fn a_python_validator_is_called_as_a_function() {
    let desk = Desk::new();
    desk.rust("a.rs", "println!(\"1\")")
        .rust("g.rs", "println!(\"7\");");
    let stress = format!("{STRESS} --style function --validator v.py");
    desk.write("v.py", "def solution(n): return n < 7")
        .judge(&stress)
        .status(1)
        .has("returned false");
    desk.write("v.py", "def solution(n): return n == 7")
        .judge(&stress)
        .status(0);
    desk.write("v.py", "assert input() == '7'")
        .judge(&stress)
        .status(0);
}

#[test]
fn cases_in_subfolders_are_said_to_be_left_out() {
    let desk = Desk::new();
    desk.rust("a.rs", "")
        .case("c/1", "", "")
        .write("c/notes/a.txt", "")
        .test("")
        .status(0)
        .lacks("left out");
    desk.case("c/hard/deep/1", "", "3")
        .test("")
        .status(0)
        .has("the cases in hard/ were left out");
    desk.test("--json").status(0).says("hard/");
}

#[test]
fn an_overflow_without_an_answer_is_named_and_not_pasted() {
    let desk = three();
    let sum = "let sum: i32 = numbers(&input()).iter().map(|&n| n as i32).fold(3, |a, b| a + b);\nprintln!(\"{sum}\");";
    desk.rust("problems/three/src/main.rs", sum)
        .write("cases/three/big.in", "2000000000 2000000000");
    let ran = desk.judge("three --json");
    assert_eq!(ran.status(1).verdicts(), ["AC", "NA"]);
    detail_has(&ran.rows()[1], "attempt to add with overflow at main.rs:2");
    assert_eq!(
        desk.judge("paste three")
            .status(1)
            .says("with overflow")
            .out,
        ""
    );
}
