//! A wrong solution is never passed, and a pass never claims more than was checked.

use std::fs;

use super::tools::{DOUBLE_IT, doubling, passing};
use crate::support::{Desk, detail_has, run};
use crate::workspace::{THREE_MAIN, three};

const STRESS: &str = "stress --cases c --source a.rs --generator g.rs --runs 10 --no-save";
const ALWAYS_SEVEN: &str = r#"println!("7");"#;

#[test]
fn a_checker_is_asked_even_without_an_answer() {
    let rejecting = "exit(1)";
    let blaming_the_jury = r#"eprintln!("FAIL the jury's answer is illegal"); exit(3)"#;
    let wanting_equal_files = "assert_eq!(fs::read(arg(2)).unwrap(), fs::read(arg(3)).unwrap());";

    let desk = doubling(DOUBLE_IT);
    desk.rust("g.rs", r#"println!("{}", arg(2));"#);
    for tools in ["--checker k.rs", "--checker k.rs --interactor i.rs"] {
        for checker in [rejecting, blaming_the_jury] {
            desk.rust("k.rs", checker).expect(tools, "WA");
            let ran = desk.judge(&format!("{STRESS} {tools} --json"));
            assert_eq!(ran.status(1).verdicts(), ["WA"]);
        }
        // It gets the output as EXPECTED, and its word alone is no pass.
        desk.rust("k.rs", wanting_equal_files).expect(tools, "NA");
        let ran = desk.judge(&format!("{STRESS} {tools}"));
        ran.status(0).has("0 answers checked");
    }
}

#[test]
fn an_interactors_output_that_nobody_reads_gets_a_warning() {
    let desk = Desk::new();
    desk.rust("a.rs", "");
    desk.rust("i.rs", r#"fs::write(arg(2), "4").unwrap();"#);

    desk.case("c/1", "", "3");
    let row = desk.expect("--interactor i.rs", "AC");
    detail_has(&row, "no checker read it");

    // An output that equals the answer leaves no doubt.
    desk.case("c/1", "", "4\n");
    let row = desk.expect("--interactor i.rs", "AC");
    assert_eq!(row["detail"].as_str(), Some(""));
}

#[test]
fn an_edited_or_removed_file_gives_a_new_build() {
    let desk = Desk::new();
    desk.case("c/1", "", "3");
    let library = desk.path("lib/x y.rs");
    let as_a_module = r#"#[path = "lib/x y.rs"] mod x; use x::N;"#;
    let as_an_include = format!("include!({library:?});");
    let main = r#"fn main() { println!("{N}") }"#;
    for import in [as_a_module, &as_an_include] {
        desk.write("a.rs", format!("{import}\n{main}"));
        for (value, verdict) in [(3, "AC"), (4, "WA"), (3, "AC")] {
            desk.write("lib/x y.rs", format!("pub const N: u8 = {value};"));
            desk.expect("", verdict);
        }
        fs::remove_file(&library).unwrap();
        detail_has(&desk.expect("", "CE"), "x y.rs");
    }
}

#[test]
fn a_changed_variable_that_the_compiler_read_gives_a_new_build() {
    let desk = Desk::new();
    desk.case("c/1", "", "3");
    desk.rust("a.rs", r#"println!("{}", env!("ANSWER"));"#);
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
    desk.case("c/1", "", "3");
    let header = desk.path("lib/x.h");
    let by_its_path = format!("#include\"{}\"", header.display());
    let by_a_macro = format!("#define H <{}>\n#include H", header.display());
    let main = "#include <cstdio>\nint main() { printf(\"%d\", N); }";
    for (variable, include) in [
        ("CPATH", "#include <x.h>"),
        ("CPLUS_INCLUDE_PATH", "#include \"x.h\""),
        ("UNUSED", &by_its_path),
        ("UNUSED", &by_a_macro),
    ] {
        desk.write("a.cpp", format!("{include}\n{main}"));
        let judge = |arguments: &str| {
            let mut command = desk.command(&format!("{arguments} --cases c --source a.cpp"));
            command.env(variable, desk.path("lib"));
            run(command, "")
        };
        for (value, verdict) in [(4, "WA"), (3, "AC")] {
            desk.write("lib/x.h", format!("const int N = {value};"));
            assert_eq!(judge("--json").verdicts(), [verdict], "{include}");
        }
        // A header that a macro names cannot be inlined, so that text is not pasted.
        if include == by_a_macro {
            judge("paste").status(1).says("x.h").prints("");
        } else {
            judge("paste").status(0).has("const int N = 3;");
        }
        fs::remove_file(&header).unwrap();
        assert_eq!(judge("--json").verdicts(), ["CE"], "{include}");
    }
}

#[test]
fn text_that_needs_this_machine_is_not_pasted() {
    let desk = three();
    desk.write("input.txt", "3");
    // In a literal, a Windows path has doubled backslashes, which the search for it does not undo.
    let file = desk.path("input.txt").to_str().unwrap().replace('\\', "/");
    let by_path = format!("fs::read_to_string({file:?}).unwrap()");
    let included = format!("include_str!({file:?})");
    let by_variable = r#"if env::var("XDG_CACHE_HOME").is_ok() { "3" } else { "" }"#;
    for (answer, complaint) in [
        (by_path.as_str(), "input.txt"),
        (&included, "input.txt"),
        (by_variable, "WA"),
    ] {
        desk.rust(THREE_MAIN, &format!(r#"print!("{{}}", {answer});"#));
        desk.judge("three").status(0);
        let pasted = desk.judge("paste three");
        pasted.status(1).says(complaint).prints("");
    }

    // Naming a file that only a local run reads does no harm.
    let harmless = format!(r#"let _ = fs::read({file:?}); print!("3");"#);
    desk.rust(THREE_MAIN, &harmless);
    let pasted = desk.judge("paste three");
    pasted.status(0).prints(&desk.read(THREE_MAIN));
}

#[test]
#[ignore = "needs python3"]
fn a_python_module_from_outside_gets_a_warning() {
    let desk = three();
    let paste = |source: &str| {
        desk.write("a.py", source)
            .judge("paste three --source a.py")
    };
    let with_numpy = "\
import os.path, heapq
try:
    from numpy.linalg import det
except ImportError:
    pass
print(3)";
    let pasted = paste(with_numpy);
    pasted.status(0).says("it imports numpy, from outside");

    let pasted = paste("import sys # import numpy\nprint(3)");
    pasted.status(0).lacks("warning");

    desk.write("input.txt", "3");
    let pasted = paste("print(open('input.txt').read())");
    pasted.status(1).says("input.txt");
}

#[test]
fn a_generator_that_ignores_its_seed_is_noticed() {
    let desk = Desk::new();
    desk.rust("a.rs", "");
    desk.rust("g.rs", ALWAYS_SEVEN);
    let ran = desk.judge(STRESS);
    ran.status(0).has("warning: only 1 distinct input;");
    let row = desk.judge(&format!("{STRESS} --json")).row();
    assert_eq!(row["distinct"].as_int(), Some(1));

    desk.rust("g.rs", r#"println!("{}", arg(1));"#);
    // These are runs enough to hold all the largest inputs.
    let ran = desk.judge(&format!("{STRESS} --runs 20"));
    ran.status(0).has("20 distinct").lacks("warning");
}

#[test]
fn a_validator_that_returns_false_rejects() {
    let desk = Desk::new();
    desk.rust("a.rs", "abort()");
    desk.rust("g.rs", ALWAYS_SEVEN);
    desk.rust("v.rs", r#"println!("false");"#);
    let flags = "--style function --validator v.rs --json";
    let ran = desk.judge(&format!("{STRESS} {flags}"));
    assert_eq!(ran.verdicts(), ["JE"]);
    detail_has(&ran.row(), "returned false");
}

#[test]
#[ignore = "needs python3"]
fn a_python_validator_is_called_as_a_function() {
    let desk = Desk::new();
    desk.rust("a.rs", r#"println!("1");"#);
    desk.rust("g.rs", ALWAYS_SEVEN);
    let stress_with = |validator: &str| {
        desk.write("v.py", validator);
        desk.judge(&format!("{STRESS} --style function --validator v.py"))
    };
    let ran = stress_with("def solution(n): return n < 7");
    ran.status(1).has("returned false");
    stress_with("def solution(n): return n == 7").status(0);
    stress_with("assert input() == '7'").status(0);
}

#[test]
fn cases_in_subfolders_are_said_to_be_left_out() {
    let desk = passing();
    desk.write("c/notes/a.txt", "");
    desk.test("").status(0).lacks("left out");

    desk.case("c/hard/deep/1", "", "3");
    let ran = desk.test("");
    ran.status(0).has("the cases in hard/ were left out");
    desk.test("--json").status(0).says("hard/");
}

#[test]
fn an_overflow_without_an_answer_is_named_and_not_pasted() {
    let three_plus_all = r#"let mut sum: i32 = 3;
        for number in numbers(&input()) { sum += number as i32 }
        println!("{sum}");"#;
    let desk = three();
    desk.rust(THREE_MAIN, three_plus_all);
    desk.write("cases/three/big.in", "2000000000 2000000000");
    let ran = desk.judge("three --json");
    assert_eq!(ran.status(1).verdicts(), ["AC", "NA"]);
    detail_has(&ran.rows()[1], "attempt to add with overflow at main.rs:3");
    let pasted = desk.judge("paste three");
    pasted.status(1).says("with overflow").prints("");
}
