//! Neither a checker's wording nor the state of the machine may change who is blamed.

use crate::support::{Desk, detail_has};

#[test]
#[ignore = "needs g++, python3 and node"]
fn a_checker_that_says_error_and_exits_1_rejects() {
    let desk = Desk::new();
    desk.rust("a.rs", "").case("c/1", "", "");
    let checkers = [
        (
            "k.cpp",
            "#include <cstdio>\nint main() { std::fputs(\"Error: Mismatch\\n\", stderr); return 1; }",
        ),
        ("k.py", "import sys\nsys.exit('Error: Mismatch')"),
        ("stdout.py", "print('Error: Mismatch')\nraise SystemExit(1)"),
        ("k.js", "console.error('Error: Mismatch'); process.exit(1);"),
    ];
    for (name, source) in checkers {
        desk.write(name, source);
        let row = desk.expect(&format!("--checker {name}"), "WA");
        detail_has(&row, "the checker says: Error: Mismatch");
    }
}

/// A library to preload. Once the file FULL exists, no write to a file succeeds.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
const FULL_DISK: &str = r#"
extern "C" {
    fn access(path: *const u8, mode: i32) -> i32;
    fn lseek(file: i32, offset: isize, whence: i32) -> isize;
    fn __write(file: i32, bytes: *const u8, length: usize) -> isize;
    fn __errno_location() -> *mut i32;
}

#[no_mangle]
unsafe extern "C" fn write(file: i32, bytes: *const u8, length: usize) -> isize {
    let is_pipe = lseek(file, 0, 1) < 0;
    if is_pipe || access("FULL\0".as_ptr(), 0) != 0 {
        return __write(file, bytes, length);
    }
    *__errno_location() = 28;
    -1
}
"#;

#[test]
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn a_full_disk_is_a_broken_setup() {
    use crate::support::run;

    let desk = Desk::new();
    let full = desk.path("full").display().to_string();
    desk.write("disk.rs", FULL_DISK.replace("FULL", &full));
    let mut rustc = std::process::Command::new("rustc");
    rustc.args(["--crate-type", "cdylib", "disk.rs"]);
    rustc.current_dir(desk.path(""));
    run(rustc, "").status(0);

    // The solution crashes when its write fails, or takes no notice, as C does.
    let body = r#"fs::File::create("FULL").unwrap();
        if input() == "crash" { println!("1") } else { stdout().write_all(b"1\n"); }"#;
    desk.rust("a.rs", &body.replace("FULL", &full));
    for input in ["crash", "go on"] {
        desk.case("c/1", input, "1");
        let mut judge = desk.command("test --cases c --source a.rs --json");
        judge.env("LD_PRELOAD", desk.path("libdisk.so"));
        let ran = run(judge, "");
        ran.refused("the disk is full");
        assert_eq!(ran.out, "");
        std::fs::remove_file(desk.path("full")).unwrap();
    }
}
