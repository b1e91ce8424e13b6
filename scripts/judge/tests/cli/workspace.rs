//! Finding problems and their cases, and building only what changed.

use std::fs::File;

use crate::support::{Desk, repository, run};

/// The solution of the problem that `three` makes.
pub const THREE_MAIN: &str = "problems/three/src/main.rs";
pub const PRINT_THREE: &str = r#"println!("3");"#;

/// A workspace with one problem, `three`, whose solution passes its only case by printing 3.
pub fn three() -> Desk {
    let url = "url = 'https://example.com/problem/77'";
    let desk = Desk::workspace();
    desk.problem("three", url, PRINT_THREE);
    desk.case("cases/three/1", "", "3");
    desk
}

#[test]
fn every_problem_here_passes_its_cases() {
    let desk = Desk::new();
    let mut command = desk.command("");
    command.current_dir(repository().join("cases"));
    let ran = run(command, "");
    ran.status(0);
    ran.has("lights  problems/lights/src/main.rs");
    ran.has("forklift  ");
}

#[test]
fn a_wrong_solution_fails_and_no_stale_binary_hides_it() {
    let desk = three();
    desk.judge("").status(0);

    // The edit keeps the file's size and its time.
    let main = desk.path(THREE_MAIN);
    let modified = main.metadata().unwrap().modified().unwrap();
    desk.rust(THREE_MAIN, r#"println!("4");"#);
    let file = File::options().write(true).open(main).unwrap();
    file.set_modified(modified).unwrap();
    let ran = desk.judge("");
    ran.status(1).has("expected `3`, got `4`");
    ran.has("main.rs: WA 1");

    desk.rust(THREE_MAIN, "oops");
    desk.judge("").status(1).has("main.rs: CE");
}

#[test]
#[cfg(unix)]
fn nothing_changed_runs_no_compiler() {
    let desk = three();
    let path = desk.log_calls_of("rustc");
    for compiler_runs in [1, 0] {
        desk.write("log", "");
        let mut command = desk.command("");
        command.env("PATH", &path);
        run(command, "").status(0);
        assert_eq!(desk.read("log").lines().count(), compiler_runs);
    }
}

#[test]
fn a_problem_is_found_by_name_folder_or_number() {
    let desk = three();
    for name in ["three", "test three", "problems/three/", "77"] {
        desk.judge(name).status(0).has("1 passed");
    }
    for name in ["tree-sum", "alpha", "beta", "gamma", "omega"] {
        desk.problem(name, "", "");
    }
    let ran = desk.judge("tree");
    ran.lacks("gamma").refused("the nearest names are: three, ");
}

#[test]
fn flags_override_metadata_and_paths_start_at_the_problem() {
    let desk = three();
    desk.problem("three", "compare = 'exact'", PRINT_THREE);
    desk.judge("").status(1).has("PE");
    desk.judge("--compare lines").status(0);

    desk.rust("problems/three/k.rs", "exit(1)");
    desk.problem("three", "checker = 'k.rs'", PRINT_THREE);
    desk.judge("").status(1).has("rejected by the checker");
}

#[test]
fn a_broken_set_up_says_what_to_do() {
    let desk = three();
    desk.problem("three", "time_limit = 1", "");
    desk.judge("").refused("unknown key `time_limit`");

    let desk = three();
    desk.problem("bare", "", "");
    desk.judge("").refused("bare has no cases; put 1.in");

    for (case, advice) in [
        ("cases/tree/1", "cases/tree belongs to no problem"),
        ("cases/2", "move it into cases/PROBLEM/"),
    ] {
        three().case(case, "", "").judge("").refused(advice);
    }
    for (file, advice) in [
        ("old/src/notes", "problems/old has no Cargo.toml"),
        ("new/Cargo.toml", "problems/new is not in the workspace"),
    ] {
        let desk = three();
        desk.write(&format!("problems/{file}"), "");
        desk.judge("").refused(advice);
    }
}

#[test]
#[cfg(unix)]
fn without_python_a_port_is_skipped_with_the_reason() {
    let desk = three();
    desk.write("problems/three/programmers.py", "");
    // This leaves `bin` with a compiler and nothing else.
    desk.log_calls_of("rustc");
    let mut command = desk.command("three");
    command.env("PATH", desk.path("bin"));
    let ran = run(command, "");
    ran.status(0).has("skipped: python3 is not installed");
    ran.has("1 skipped");
}

#[test]
fn an_untouched_scaffold_is_not_started_and_is_not_built() {
    let desk = three();
    desk.judge("new fresh").status(0);
    desk.case("cases/fresh/1", "1 2", "7");
    let ran = desk.judge("");
    ran.status(0)
        .has("1 passed, 0 failed, 1 not started")
        .lacks("fresh");
    assert_eq!(desk.judge("--json").status(0).column("problem"), ["three"]);

    desk.rust("problems/fresh/src/main.rs", PRINT_THREE);
    desk.judge("").status(1).has("1 passed, 1 failed\n");
}
