//! Finding problems and their cases, and building only what changed.

use std::fs;

use crate::support::{Desk, repository, run};

pub fn three() -> Desk {
    let desk = Desk::workspace();
    desk.problem(
        "three",
        "url = 'https://example.com/problem/77'",
        "println!(\"3\");",
    );
    desk.case("cases/three/1", "", "3");
    desk
}

#[test]
fn every_problem_here_passes_its_cases() {
    let desk = Desk::new();
    let mut command = desk.command("");
    command.current_dir(repository().join("cases"));
    run(command, "")
        .status(0)
        .has("lights  problems/lights/src/main.rs")
        .has("forklift  ");
}

#[test]
fn a_wrong_solution_fails_and_no_stale_binary_hides_it() {
    let desk = three();
    desk.judge("").status(0);
    let main = desk.path("problems/three/src/main.rs");
    let modified = main.metadata().unwrap().modified().unwrap();
    desk.rust("problems/three/src/main.rs", "println!(\"4\");");
    fs::File::options()
        .write(true)
        .open(main)
        .unwrap()
        .set_modified(modified)
        .unwrap();
    desk.judge("")
        .status(1)
        .has("expected `3`, got `4`")
        .has("main.rs: WA 1");
    desk.rust("problems/three/src/main.rs", "oops")
        .judge("")
        .status(1)
        .has("main.rs: CE");
}

/// Puts a `rustc` in `bin` that notes each run in `log`.
#[cfg(unix)]
fn wrap_rustc(desk: &Desk) {
    let (log, path) = (desk.path("log"), std::env::var("PATH").unwrap());
    desk.script(
        "bin/rustc",
        &format!(
            "echo run >> '{}'\nPATH='{path}' exec rustc \"$@\"",
            log.display()
        ),
    );
}

#[test]
#[cfg(unix)]
fn nothing_changed_runs_no_compiler() {
    let (desk, path) = (three(), std::env::var("PATH").unwrap());
    wrap_rustc(&desk);
    let compiler_runs = || {
        let mut command = desk.write("log", "").command("");
        command.env("PATH", format!("{}:{path}", desk.path("bin").display()));
        run(command, "").status(0);
        desk.read("log").lines().count()
    };
    assert_eq!([compiler_runs(), compiler_runs()], [1, 0]);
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
    desk.judge("tree")
        .lacks("gamma")
        .refused("the nearest names are: three, ");
}

#[test]
fn flags_override_metadata_and_paths_start_at_the_problem() {
    let desk = three();
    desk.problem("three", "compare = 'exact'", "println!(\"3\");")
        .judge("")
        .status(1)
        .has("PE");
    desk.judge("--compare lines").status(0);
    desk.rust("problems/three/k.rs", "exit(1)").problem(
        "three",
        "checker = 'k.rs'",
        "println!(\"3\");",
    );
    desk.judge("").status(1).has("rejected by the checker");
}

#[test]
fn a_broken_set_up_says_what_to_do() {
    three()
        .problem("three", "time_limit = 1", "")
        .judge("")
        .refused("unknown key `time_limit`");
    three()
        .problem("bare", "", "")
        .judge("")
        .refused("bare has no cases; put 1.in");
    three()
        .case("cases/tree/1", "", "")
        .judge("")
        .refused("cases/tree belongs to no problem");
    three()
        .case("cases/2", "", "")
        .judge("")
        .refused("move it into cases/PROBLEM/");
    three()
        .write("problems/old/src/notes", "")
        .judge("")
        .refused("problems/old has no Cargo.toml");
    three()
        .write("problems/new/Cargo.toml", "")
        .judge("")
        .refused("problems/new is not in the workspace");
}

#[test]
#[cfg(unix)]
fn without_python_a_port_is_skipped_with_the_reason() {
    let desk = three();
    let mut command = desk
        .write("problems/three/programmers.py", "")
        .command("three");
    wrap_rustc(&desk);
    command.env("PATH", desk.path("bin"));
    run(command, "")
        .status(0)
        .has("skipped: python3 is not installed")
        .has("1 skipped");
}
