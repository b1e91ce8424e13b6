//! Interrupted and broken work leaves the user's files whole.

use std::process::Command;

use crate::support::{Desk, Running, eventually, run};
use crate::workspace::three;

#[test]
#[cfg(unix)]
fn an_interrupted_import_leaves_no_cut_file() {
    use std::{fs, io::Write};
    let answer = "123456789\n".repeat(40_000);
    for (signal, command) in [
        ("INT", "add a d"),
        ("TERM", "new b --from d"),
        ("KILL", "add a d"),
        ("KILL", "new b --from d"),
    ] {
        let desk = Desk::workspace();
        (1..=4).for_each(|n| _ = desk.case(&format!("d/{n}"), n.to_string(), &answer));
        desk.judge("new a").status(0);
        // The last answer is a pipe, which holds the judge in the middle of that file.
        let (before, last) = (desk.list(""), desk.path("d/4.out"));
        fs::remove_file(&last).unwrap();
        assert!(
            Command::new("mkfifo")
                .arg(&last)
                .status()
                .unwrap()
                .success()
        );
        let mut judge = Running::start(desk.command(command));
        let mut pipe = fs::File::options()
            .read(true)
            .write(true)
            .open(&last)
            .unwrap();
        let half = answer[..answer.len() / 2].to_owned();
        let writer = std::thread::spawn(move || pipe.write_all(half.as_bytes()).map(|()| pipe));
        eventually(|| writer.is_finished());
        let pipe = writer.join().unwrap().unwrap();
        judge.signal(signal);
        drop(pipe);
        assert_eq!(judge.child.wait().unwrap().code(), None);
        assert_eq!(
            (desk.list("cases"), desk.list("cases/a")),
            (vec!["a".into()], vec!["1.in".into()])
        );
        assert!(signal == "KILL" || desk.list("") == before);

        fs::remove_file(&last).unwrap();
        desk.write("d/4.out", &answer).judge(command).status(0);
        let folder = if command.starts_with("add") {
            "cases/a"
        } else {
            "cases/b"
        };
        assert!(desk.list(folder).len() == 8 && desk.read(&format!("{folder}/4.out")) == answer);
    }
}

#[test]
fn an_import_that_fails_while_renaming_is_taken_back() {
    let desk = Desk::workspace();
    desk.case("d/1", "1", "1")
        .case("d/2", "2", "2")
        .write("problems/b/notes.md", "mine");
    desk.judge("new b --from d").refused("is in the way");
    assert!(!desk.path("cases").exists() && desk.read("problems/b/notes.md") == "mine");
    // Beside its cases, the blank one comes back too.
    desk.write("cases/b/1.in", "")
        .judge("new b --from d")
        .refused("is in the way");
    assert_eq!(
        (desk.list("cases/b"), desk.read("cases/b/1.in")),
        (vec!["1.in".into()], String::new())
    );
}

#[test]
fn an_import_that_was_killed_between_two_files_is_completed() {
    let desk = Desk::workspace();
    desk.case("d/1", "1", "1")
        .case("d/2", "2", "2")
        .write("cases/b/1.in", "1\n");
    desk.judge("new b --from d").status(0);
    assert_eq!(desk.list("cases/b"), ["1.in", "1.out", "2.in", "2.out"]);
}

#[test]
#[cfg(unix)]
fn ctrl_c_while_shrinking_keeps_the_best_so_far() {
    let desk = Desk::new();
    let solution = "let n = numbers(&input()).len();
        if fs::metadata(\"smaller\").is_ok() { fs::write(\"stalled\", \"\").unwrap(); loop { park() } }
        if n < 20 { return } else if n < 100 { fs::write(\"smaller\", \"\").unwrap() } panic!()";
    desk.rust("a.rs", solution)
        .write("s", "n:1..99\na[n]:1..9")
        .write("c/big.in", format!("99\n{}\n", ["5"; 99].join(" ")));
    let mut judge = Running::start(
        desk.command("stress --cases c --source a.rs --spec s --case big --time-limit 100"),
    );
    eventually(|| desk.path("stalled").exists());
    judge.signal("INT");
    let shown = judge.until("replay");
    assert!(
        shown.contains("it was interrupted") && judge.child.wait().unwrap().code().is_none(),
        "{shown}"
    );
    assert!((20..100).contains(&desk.read("c/stress.in").split_whitespace().count()));
}

#[test]
fn replay_and_rerun_give_the_same_run() {
    let desk = Desk::new();
    desk.rust("a.rs", "assert!(numbers(&input())[0] % 7 != 5);")
        .write("s", "n:1..1000");
    let first = desk.judge("stress --cases c --source a.rs --spec s --runs 200 --seed 4 --no-save");
    let again = desk.judge(&first.status(1).command("replay"));
    let line =
        |out: &str| out.lines().find(|line| line.contains(" run ")).unwrap()[..16].to_owned();
    assert_eq!(
        (line(&again.status(1).out), again.command("replay")),
        (line(&first.out), first.command("replay"))
    );
    assert!(!desk.path("c").exists());
    let saved = desk.judge("stress --cases c --source a.rs --spec s --time-limit 3");
    desk.judge(&saved.command("rerun"))
        .status(1)
        .has("RE   stress");
}

#[test]
fn other_folders_among_the_problems_change_nothing() {
    let desk = three();
    for stray in [
        "notes/a.md",
        ".vscode/settings.json",
        "gone/__pycache__/a.pyc",
        "three/__pycache__/a.pyc",
    ] {
        desk.write(&format!("problems/{stray}"), "");
    }
    desk.write("scripts/templates/main.rs", "")
        .judge("")
        .status(0);
    let mut cargo = Command::new(env!("CARGO"));
    cargo
        .args(["run", "--offline", "-p", "three"])
        .current_dir(desk.path(""))
        .env("CARGO_TARGET_DIR", desk.path("target"));
    assert_eq!(run(cargo, "").status(0).out, "3\n");
}

#[test]
fn a_broken_problem_does_not_keep_the_rest_from_being_judged() {
    let desk = three();
    desk.problem("bare", "", "")
        .problem("typo", "time_limit = 1", "");
    let ran = desk.judge("--json");
    assert_eq!(
        ran.says("bare has no cases")
            .says("unknown key `time_limit`")
            .status(2)
            .verdicts(),
        ["AC"]
    );
}

#[test]
fn a_workspace_that_cargo_cannot_read_names_the_folder() {
    let desk = three();
    desk.problem("bad", "oops", "")
        .judge("three")
        .refused("mend problems/bad/Cargo.toml");
    desk.write(
        "problems/bad/Cargo.toml",
        desk.read("problems/three/Cargo.toml"),
    );
    desk.judge("three")
        .refused("problems/bad and problems/three have the same package name");
}

#[test]
fn watch_follows_a_checker_and_a_module_that_are_added() {
    let desk = three();
    let judge = Running::start(desk.command("three --watch"));
    assert!(judge.until("Waiting").contains("1 passed"));
    let manifest = desk.read("problems/three/Cargo.toml") + "\nchecker = 'k.rs'";
    desk.rust("problems/three/k.rs", "exit(1)")
        .write("problems/three/Cargo.toml", manifest);
    judge.until("rejected by the checker");
    desk.rust("problems/three/k.rs", "exit(2)");
    judge.until("PE   1");
    desk.write("problems/three/src/main.rs", "mod x; fn main() { x::f() }");
    judge.until("CE");
    desk.write("problems/three/src/x.rs", "pub fn f() { panic!() }");
    judge.until("RE   1");
}

#[test]
#[cfg(target_os = "linux")]
fn edits_do_not_pile_up_in_the_cache() {
    fn size(path: &std::path::Path) -> u64 {
        let inside = path
            .read_dir()
            .into_iter()
            .flatten()
            .map(|entry| size(&entry.unwrap().path()));
        path.metadata().unwrap().len() + inside.sum::<u64>()
    }
    let desk = Desk::new();
    desk.case("c/1", "", "");
    // The size is steady from the second edit on, so ten stand for any number.
    let sizes = (0..10).map(|edit| {
        desk.rust("a.rs", &format!("println!(\"{edit}\");"))
            .test("")
            .status(1);
        size(&desk.path("cache"))
    });
    let sizes: Vec<u64> = sizes.collect();
    assert!(
        sizes[9] < 20 << 20 && sizes[9] < sizes[1] + (64 << 10),
        "{sizes:?}"
    );
}

#[test]
fn a_build_in_use_outlives_later_edits() {
    let desk = Desk::new();
    desk.rust("a.rs", "fs::write(\"started\", \"\").unwrap(); while fs::metadata(\"go\").is_err() { sleep(Duration::from_millis(5)) }");
    desk.case("c/1", "", "")
        .case("c/2", "", "")
        .case("d/1", "", "");
    let judge = Running::start(desk.command("--cases c --source a.rs -j 1 --time-limit 100"));
    eventually(|| desk.path("started").exists());
    for edit in 0..3 {
        desk.rust("a.rs", &format!("// {edit}"))
            .judge("--cases d --source a.rs")
            .status(0);
    }
    desk.write("go", "");
    assert!(judge.until("passed").contains("2 passed"));
}
