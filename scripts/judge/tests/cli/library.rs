//! The user's own modules, crates and headers.

mod crates;
mod headers;

use std::env::consts::EXE_SUFFIX;
use std::process::Command;

use judge::language::Submission;

use crate::support::{Desk, detail_has, run};

/// What `source` prints, built by `compiler` with no other file near it.
pub fn alone(compiler: &[&str], file: &str, source: &str, input: &str) -> String {
    let site = Desk::new();
    site.write(file, source);
    let binary = format!("Main{EXE_SUFFIX}");
    let mut compile = Command::new(compiler[0]);
    compile.args(&compiler[1..]).args([file, "-o", &binary]);
    compile.current_dir(site.path(""));
    assert_eq!(run(compile, "").status(0).err, "", "{source}");
    let ran = run(Command::new(site.path(&binary)), input);
    ran.status(0);
    ran.out
}

pub const RUSTC: &[&str] = &["rustc", "--edition", "2021", "-O"];

const MAIN: &str = r##"// mod ghost;
/* /* nested */ mod ghost; */
#[allow(dead_code)]
#[path = "../lib/mod.rs"]
pub(crate) mod library;
mod plain;
mod outer { pub mod r#inner; }
/// Only for tests.
#[cfg(test)]
mod missing;
#[cfg(any())] mod absent;
fn id<'a>(s: &'a str) -> &'a str { let _ = ('"', '\'', b'{'); s }
fn main() {
    let sum = library::deep::N + plain::child::N + outer::inner::N;
    println!("{sum} {} {}", id("mod ghost; \" mod ghost;").len(), r#"" mod ghost; "#.len());
}
#[cfg(test)]
mod tests { #[test] fn secret() { let _ = '}'; } }
"##;

#[test]
fn modules_are_inlined_at_any_depth() {
    let desk = Desk::new();
    desk.write("src/a.rs", MAIN.replace('\n', "\r\n"))
        .case("c/1", "", "7 23 13");
    desk.write(
        "lib/mod.rs",
        "\u{feff}//! Mine.\n#![allow(unused)]\npub mod deep; // no line end",
    );
    desk.write(
        "lib/deep.rs",
        "pub const N: u8 = 1;\n#[cfg(test)] mod tests { fn secret() {} }",
    );
    desk.write("src/plain.rs", "pub mod child;")
        .write("src/plain/child/mod.rs", "pub const N: u8 = 2;");
    desk.write("src/outer/inner.rs", "pub const N: u8 = 4;");
    desk.judge("--cases c --source src/a.rs").status(0);
    assert_eq!(
        desk.judge("run --source src/a.rs").status(0).out,
        "7 23 13\n"
    );
    let pasted = desk.judge("paste --cases c --source src/a.rs");
    pasted
        .status(0)
        .lacks("secret")
        .lacks("#[path")
        .lacks("Only for tests")
        .has("// mod ghost;");
    assert_eq!(alone(RUSTC, "Main.rs", &pasted.out, ""), "7 23 13\n");
}

#[test]
fn errors_and_panics_name_the_librarys_own_line() {
    let desk = Desk::new();
    let main = "
        mod x;

        fn main() {
            x::f(std::env::args().count() as u8);
            panic!(\"later\") }";
    desk.write("a.rs", main).case("c/1", "", "");

    desk.write("x.rs", "\n\npub fn f(_: u8) {\n panic!(\"deep\") }");
    detail_has(&desk.expect("", "RE"), "deep at x.rs:4");
    desk.judge("run --source a.rs").status(1).says("x.rs:4");

    desk.write("x.rs", "\n\n\n\npub fn f(_: u8) {}");
    detail_has(&desk.expect("", "RE"), "later at a.rs:6");

    desk.write("x.rs", "\npub fn f(n: u8) { print!(\"{}\", n - 2) }");
    detail_has(&desk.expect("", "RE"), "overflow at x.rs:2");

    desk.write("x.rs", "pub fn f(_: u8) {\n let _: u8 = \"\"; }");
    let row = desk.expect("", "CE");
    detail_has(&row, "--> x.rs:2:14");
    detail_has(&row, "\n2 |  let _: u8");
}

#[test]
fn a_cycle_or_a_missing_module_is_a_clear_error() {
    let desk = Desk::new();
    desk.write("a.rs", "mod x;\nfn main() {}");
    desk.case("c/1", "", "");
    detail_has(&desk.expect("", "CE"), "mod x: cannot read x.rs");

    desk.write("x.rs", "\n#[path = \"x.rs\"] mod again;");
    let row = desk.expect("", "CE");
    detail_has(&row, "a cycle: x.rs");
    detail_has(&row, "x.rs:2");
}

#[test]
fn a_source_that_is_cut_off_anywhere_is_read_without_a_panic() {
    let desk = Desk::new();
    let c = "#ifndef A\n#define \\\nA\n_Pragma(\"once\")\n#include \"math.h\"\n#else\nR\"a(x)a\" 1'0 '\\'' /* */\n#endif\n#endif";
    for (file, source) in [("a.rs", MAIN), ("a.cpp", c)] {
        for cut in 0..source.len() {
            for piece in [&source[..cut], &source[cut..]] {
                desk.write(file, piece);
                let read = Submission::read(&desk.path(file), None).unwrap();
                let is_changed = piece.contains("mod") || piece.ends_with("\\\n");
                assert!(is_changed || read.text == piece.as_bytes());
            }
        }
    }
}

#[test]
fn the_compiler_chooses_among_a_modules_files() {
    let desk = Desk::new();
    let main = r#"
        #[cfg_attr(any(), path = "missing.rs")]
        #[cfg_attr(all(), cfg_attr(not(any()), path = "lib/second.rs"))]
        #[cfg_attr(all(), path = "lib/third.rs")]
        pub mod chosen;
        #[cfg_attr(any(), path = "lib/second.rs")]
        mod usual;
        fn main() { print!("{} {}", chosen::inner::N, usual::N) }"#;
    desk.write("a.rs", main).case("c/1", "", "2 4");
    desk.write("lib/second.rs", "pub mod inner;");
    desk.write("lib/inner.rs", "pub const N: u8 = 2;");
    desk.write("lib/third.rs", "pub mod inner { pub const N: u8 = 3; }");
    desk.write("usual.rs", "pub const N: u8 = 4;");
    let pasted = desk.judge("paste --cases c --source a.rs");
    pasted.status(0).lacks("path =");
    assert_eq!(alone(RUSTC, "Main.rs", &pasted.out, ""), "2 4");
}

#[test]
fn only_the_solutions_own_unused_code_gives_a_warning() {
    let desk = Desk::new();
    desk.write("a.rs", "mod x;\nfn forgotten() {}\nfn main() {}");
    desk.write("x.rs", "pub fn spare() {}\npub struct Spare;");
    desk.case("c/1", "", "");
    for command in ["test --cases c --source a.rs", "run --source a.rs"] {
        let judged = desk.judge(command);
        judged.status(0).lacks("pare");
        assert!(judged.all().contains("`forgotten` is never used"));
    }
}

#[test]
fn new_starts_from_the_users_template() {
    let desk = Desk::workspace();
    let rust = "fn main() {} // mine";
    let cpp = "// also mine";
    desk.write("scripts/templates/main.rs", rust);
    desk.write("scripts/templates/main.cc", cpp);

    desk.judge("new a").status(0);
    assert_eq!(desk.read("problems/a/src/main.rs"), rust);
    desk.judge("new b --lang cpp").status(0);
    assert_eq!(desk.read("problems/b/src/main.cpp"), cpp);
    let function = desk.judge("new f --style function");
    function.status(0).has("fn solution(");
}

#[test]
fn a_longer_name_is_not_taken_for_solution() {
    let desk = Desk::new();
    for (source, expected) in [
        ("def resolution(n): pass", false),
        ("def solution(n): pass", true),
    ] {
        desk.write("a.py", source);
        let read = Submission::read(&desk.path("a.py"), None).unwrap();
        assert_eq!(read.names_solution(), expected, "{source}");
    }
}
