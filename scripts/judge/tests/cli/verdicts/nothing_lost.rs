//! Interrupted and broken work leaves the user's files whole.

use std::process::Command;

use crate::support::{Desk, Ran, Running, eventually, run};
use crate::workspace::{THREE_MAIN, three};

/// Starts an import, and sends it `signal` while it is half way through the file `d/4.out`.
#[cfg(unix)]
fn interrupt_in_the_last_answer(desk: &Desk, import: &str, answer: &str, signal: &str) {
    use std::io::Write;
    use std::{fs, thread};

    // The file is a named pipe, which holds the judge until more is written.
    let last = desk.path("d/4.out");
    fs::remove_file(&last).unwrap();
    let mut mkfifo = Command::new("mkfifo");
    mkfifo.arg(&last);
    run(mkfifo, "").status(0);

    let mut judge = Running::start(desk.command(import));
    let mut options = fs::File::options();
    let mut pipe = options.read(true).write(true).open(&last).unwrap();
    let half = answer[..answer.len() / 2].to_owned();
    // Half is more than a pipe holds, so the write ends only once the judge is reading.
    let writer = thread::spawn(move || {
        pipe.write_all(half.as_bytes()).unwrap();
        pipe
    });
    eventually(|| writer.is_finished());
    let pipe = writer.join().unwrap();
    judge.signal(signal);
    drop(pipe);
    assert_eq!(judge.child.wait().unwrap().code(), None);

    fs::remove_file(&last).unwrap();
    fs::write(&last, answer).unwrap();
}

#[test]
#[cfg(unix)]
fn an_interrupted_import_leaves_no_cut_file() {
    let answer = "123456789\n".repeat(40_000);
    for (signal, import, cases) in [
        ("INT", "add a d", "cases/a"),
        ("TERM", "new b --from d", "cases/b"),
        ("KILL", "add a d", "cases/a"),
        ("KILL", "new b --from d", "cases/b"),
    ] {
        let desk = Desk::workspace();
        for number in 1..=4 {
            desk.case(&format!("d/{number}"), number.to_string(), &answer);
        }
        desk.judge("new a").status(0);
        let before = desk.list("");

        interrupt_in_the_last_answer(&desk, import, &answer, signal);
        assert_eq!(desk.list("cases"), ["a"]);
        assert_eq!(desk.list("cases/a"), ["1.in"]);
        // A judge that is killed cannot remove its unfinished files.
        if signal != "KILL" {
            assert_eq!(desk.list(""), before);
        }

        desk.judge(import).status(0);
        assert_eq!(desk.list(cases).len(), 8);
        assert!(desk.read(&format!("{cases}/4.out")) == answer);
    }
}

/// A workspace beside the folder `d`, which has two cases to import.
fn two_to_import() -> Desk {
    let desk = Desk::workspace();
    desk.case("d/1", "1", "1");
    desk.case("d/2", "2", "2");
    desk
}

#[test]
fn an_import_that_fails_while_renaming_is_taken_back() {
    let desk = two_to_import();
    desk.write("problems/b/notes.md", "mine");
    desk.judge("new b --from d").refused("is in the way");
    assert!(!desk.path("cases").exists());
    assert_eq!(desk.read("problems/b/notes.md"), "mine");

    // A blank case, which the import would replace, comes back too.
    desk.write("cases/b/1.in", "");
    desk.judge("new b --from d").refused("is in the way");
    assert_eq!(desk.list("cases/b"), ["1.in"]);
    assert_eq!(desk.read("cases/b/1.in"), "");
}

#[test]
fn an_import_that_was_killed_between_two_files_is_completed() {
    let desk = two_to_import();
    desk.write("cases/b/1.in", "1\n");
    desk.judge("new b --from d").status(0);
    assert_eq!(desk.list("cases/b"), ["1.in", "1.out", "2.in", "2.out"]);
}

/// Starts the judge with the desk's path in `DESK`, so that a solution can leave files there.
fn start_with_desk(desk: &Desk, arguments: &str) -> Running {
    let mut command = desk.command(arguments);
    command.env("DESK", desk.path(""));
    Running::start(command)
}

#[test]
#[cfg(unix)]
fn ctrl_c_while_shrinking_keeps_the_best_so_far() {
    // It fails on 20 numbers or more. Once the shrinker has found a smaller failure, it stalls.
    let solution = r#"
        env::set_current_dir(env::var("DESK").unwrap()).unwrap();
        let count = numbers(&input()).len();
        if fs::metadata("smaller").is_ok() {
            fs::write("stalled", "").unwrap();
            loop { park() }
        }
        if (20..100).contains(&count) {
            fs::write("smaller", "").unwrap();
        }
        if count >= 20 {
            panic!();
        }"#;
    let desk = Desk::new();
    desk.rust("a.rs", solution);
    desk.write("s", "n:1..99\na[n]:1..9");
    desk.write("c/big.in", format!("99\n{}\n", ["5"; 99].join(" ")));
    let stress = "stress --cases c --source a.rs --spec s --case big --time-limit 100";
    let mut judge = start_with_desk(&desk, stress);
    eventually(|| desk.path("stalled").exists());
    judge.signal("INT");

    let shown = judge.until("replay");
    assert!(shown.contains("it was interrupted"), "{shown}");
    assert_eq!(judge.child.wait().unwrap().code(), None);
    let saved = desk.read("c/stress.in");
    assert!((20..100).contains(&saved.split_whitespace().count()));
}

/// The start of the line that names the failing run, short of its time and memory.
fn failing_run(ran: &Ran) -> &str {
    let line = ran.out.lines().find(|line| line.contains(" run "));
    &line.expect(&ran.out)[..16]
}

#[test]
fn replay_and_rerun_give_the_same_run() {
    let stress = "stress --cases c --source a.rs --spec s";
    let desk = Desk::new();
    desk.rust("a.rs", "assert!(numbers(&input())[0] % 7 != 5);");
    desk.write("s", "n:1..1000");

    let first = desk.judge(&format!("{stress} --runs 200 --seed 4 --no-save"));
    let replay = first.status(1).command("replay");
    let again = desk.judge(&replay);
    again.status(1);
    assert_eq!(failing_run(&again), failing_run(&first));
    assert_eq!(again.command("replay"), replay);
    assert!(!desk.path("c").exists());

    let saved = desk.judge(&format!("{stress} --time-limit 3"));
    let rerun = desk.judge(&saved.command("rerun"));
    rerun.status(1).has("RE   stress");
}

#[test]
fn other_folders_among_the_problems_change_nothing() {
    let desk = three();
    for stray in [
        "problems/notes/a.md",
        "problems/.vscode/settings.json",
        "problems/gone/__pycache__/a.pyc",
        "problems/three/__pycache__/a.pyc",
        "scripts/templates/main.rs",
    ] {
        desk.write(stray, "");
    }
    desk.judge("").status(0);

    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["run", "--offline", "-p", "three"]);
    cargo.current_dir(desk.path(""));
    cargo.env("CARGO_TARGET_DIR", desk.path("target"));
    run(cargo, "").status(0).prints("3\n");
}

#[test]
fn a_broken_problem_does_not_keep_the_rest_from_being_judged() {
    let desk = three();
    desk.problem("bare", "", "");
    desk.problem("typo", "time_limit = 1", "");
    let ran = desk.judge("--json");
    ran.status(2).says("bare has no cases");
    ran.says("unknown key `time_limit`");
    assert_eq!(ran.verdicts(), ["AC"]);
}

#[test]
fn a_workspace_that_cargo_cannot_read_names_the_folder() {
    let desk = three();
    desk.problem("bad", "oops", "");
    desk.judge("three").refused("mend problems/bad/Cargo.toml");

    let copied = desk.read("problems/three/Cargo.toml");
    desk.write("problems/bad/Cargo.toml", copied);
    let clash = "problems/bad and problems/three have the same package name";
    desk.judge("three").refused(clash);
}

#[test]
fn watch_follows_a_checker_and_a_module_that_are_added() {
    let desk = three();
    let judge = Running::start(desk.command("three --watch"));
    assert!(judge.until("Waiting").contains("1 passed"));

    let manifest = desk.read("problems/three/Cargo.toml") + "\nchecker = 'k.rs'";
    desk.rust("problems/three/k.rs", "exit(1)");
    desk.write("problems/three/Cargo.toml", manifest);
    judge.until("rejected by the checker");
    desk.rust("problems/three/k.rs", "exit(2)");
    judge.until("PE   1");

    desk.write(THREE_MAIN, "mod x; fn main() { x::f() }");
    judge.until("CE");
    desk.write("problems/three/src/x.rs", "pub fn f() { panic!() }");
    judge.until("RE   1");
}

#[cfg(target_os = "linux")]
fn bytes_under(path: &std::path::Path) -> u64 {
    let mut bytes = path.metadata().unwrap().len();
    if path.is_dir() {
        for entry in path.read_dir().unwrap() {
            bytes += bytes_under(&entry.unwrap().path());
        }
    }
    bytes
}

#[test]
#[cfg(target_os = "linux")]
fn edits_do_not_pile_up_in_the_cache() {
    let desk = Desk::new();
    desk.case("c/1", "", "");
    // The size is steady from the second edit on, so five stand for any number.
    let mut sizes = Vec::new();
    for edit in 0..5 {
        desk.rust("a.rs", &format!(r#"println!("{edit}");"#));
        desk.test("").status(1);
        sizes.push(bytes_under(&desk.path("cache")));
    }
    assert!(sizes[4] < 20 << 20, "{sizes:?}");
    assert!(sizes[4] < sizes[1] + (64 << 10), "{sizes:?}");
}

#[test]
fn a_build_in_use_outlives_later_edits() {
    let waiting = r#"
        env::set_current_dir(env::var("DESK").unwrap()).unwrap();
        fs::write("started", "").unwrap();
        while fs::metadata("go").is_err() {
            sleep(Duration::from_millis(5));
        }"#;
    let desk = Desk::new();
    desk.rust("a.rs", waiting);
    for case in ["c/1", "c/2", "d/1"] {
        desk.case(case, "", "");
    }
    let judge = start_with_desk(&desk, "--cases c --source a.rs -j 1 --time-limit 100");
    eventually(|| desk.path("started").exists());
    for edit in 0..3 {
        desk.rust("a.rs", &format!("// {edit}"));
        desk.judge("--cases d --source a.rs").status(0);
    }
    // The first judge still has to start its build on the second case.
    desk.write("go", "");
    assert!(judge.until("passed").contains("2 passed"));
}
