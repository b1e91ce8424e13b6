//! A verdict says what was checked, and a solution runs where the site would run it.

use judge::problem::batch::Batch;
use judge::problem::cases::doubt;

use crate::support::{Desk, detail_has};
use crate::workspace::{THREE_MAIN, three};

/// A program that prints 3 plus all its numbers, which it adds up in `integer`.
fn three_plus_all(integer: &str) -> String {
    format!(
        r#"let mut sum: {integer} = 3;
        for number in numbers(&input()) {{ sum += number as {integer} }}
        println!("{{sum}}");"#
    )
}

#[test]
fn a_saved_crash_is_re_until_it_is_fixed_and_then_ran() {
    let desk = three();
    desk.write("cases/three/stress.in", "2000000000 2000000000");
    desk.write("cases/three/stress-2.in", "1");
    desk.rust(THREE_MAIN, &three_plus_all("i32"));
    let ran = desk.judge("three --json");
    assert_eq!(ran.status(1).verdicts(), ["AC", "RE", "RAN"]);
    detail_has(&ran.rows()[1], "attempt to add with overflow at main.rs:3");
    desk.judge("paste three").status(1).prints("");

    desk.rust(THREE_MAIN, &three_plus_all("i64"));
    let ran = desk.judge("three --json");
    assert_eq!(ran.status(0).verdicts(), ["AC", "RAN", "RAN"]);
    detail_has(
        &ran.rows()[1],
        "no crash or overflow; nothing checked its answer",
    );
    let ran = desk.judge("three");
    ran.status(0).has("\n  RAN  stress ").lacks("rerun");
    ran.has("1 passed, 0 failed, 2 ran unchecked");
    desk.judge("three --case stress").status(0).has("0 passed");
    let pasted = desk.judge("paste three");
    pasted
        .status(0)
        .says("no answer was checked on case stress, stress-2");

    desk.write("cases/three/stressful.in", "1");
    let ran = desk.judge("three --case stressful --json");
    assert_eq!(ran.status(1).verdicts(), ["NA"]);
}

#[test]
#[cfg(unix)]
fn an_ac_makes_no_checked_build() {
    let desk = three();
    desk.case("cases/three/stress", "", "3");
    let mut command = desk.command("three");
    command.env("PATH", desk.log_calls_of("rustc"));
    crate::support::run(command, "").status(0).has("2 passed");
    let with_stress_case = desk.read("log");

    let desk = three();
    let mut command = desk.command("three");
    command.env("PATH", desk.log_calls_of("rustc"));
    crate::support::run(command, "").status(0);
    assert_eq!(with_stress_case, desk.read("log"));
}

/// Judges a source on one case that `stress` could have saved.
fn on_a_saved_crash(file: &str, source: &str) -> (Desk, String) {
    let desk = Desk::new();
    desk.write(file, source).write("c/stress.in", "1 2");
    (desk, format!("--cases c --source {file} --json"))
}

#[test]
#[ignore = "needs python3"]
fn ran_claims_no_check_that_the_language_lacks() {
    let (desk, arguments) = on_a_saved_crash("a.py", "print(3)");
    let ran = desk.judge(&arguments);
    assert_eq!(ran.status(0).verdicts(), ["RAN"]);
    assert_eq!(
        ran.column("detail"),
        ["no crash; nothing checked its answer"]
    );
}

#[test]
#[cfg(all(target_os = "linux", target_pointer_width = "64"))]
#[ignore = "needs gcc"]
fn ran_claims_no_sanitizers_that_cannot_start() {
    let (desk, arguments) = on_a_saved_crash("a.c", "int main() {}");
    detail_has(
        &desk.judge(&arguments).row(),
        "no crash, overflow or bad index",
    );

    let judge = desk.command(&arguments);
    let mut limited = std::process::Command::new("sh");
    limited.args(["-c", r#"ulimit -v 8000000; exec "$0" "$@""#]);
    limited.arg(judge.get_program()).args(judge.get_args());
    limited.current_dir(desk.path(""));
    limited.env("XDG_CACHE_HOME", desk.path("cache"));
    let ran = crate::support::run(limited, "");
    assert_eq!(ran.status(0).verdicts(), ["RAN"]);
    detail_has(&ran.row(), "no crash, but the checked build could not run");
}

#[test]
#[ignore = "needs gcc"]
fn unset_memory_is_named_and_chance_is_not_taken_for_it() {
    let unset = "int *sum = malloc(400); printf(\"%d\", sum[50] == 0);";
    let unset_local = "volatile int a[999]; printf(\"%d\", a[500] == (int)0xfefefefe || a[500] == (int)0xaaaaaaaa);";
    let by_process = "printf(\"%d\", getpid());";
    let by_coin = "printf(\"%d\", fgetc(fopen(\"/dev/urandom\", \"r\")) % 2);";
    for (body, verdict) in [
        (unset, "RE"),
        (unset_local, "RE"),
        (by_process, "RAN"),
        (by_coin, "RAN"),
    ] {
        let headers = "#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>";
        let (desk, arguments) =
            on_a_saved_crash("a.c", &format!("{headers}\nint main() {{ {body} }}"));
        for number in 2..6 {
            desk.write(&format!("c/stress-{number}.in"), "");
        }
        let ran = desk.judge(&arguments);
        assert_eq!(ran.verdicts(), [verdict; 5], "{body}");
        assert_eq!(
            ran.out.contains("likely reads unset memory"),
            verdict == "RE"
        );
    }
}

#[test]
fn paste_ends_with_what_it_did_not_try() {
    let desk = three();
    let pasted = desk.judge("paste three");
    let last_lines = "\
Not tried: any input but 1 case, not even the largest that the limits allow.
To get a description and references: cargo judge ask three
To try more: cargo judge stress three
";
    assert!(pasted.status(0).err.ends_with(last_lines), "{}", pasted.err);

    desk.rust(
        "problems/three/examples/three-large.rs",
        r#"println!("9");"#,
    );
    let pasted = desk.judge("paste three");
    pasted.says("Not tried: any input but 1 case and the largest ones.");
    pasted.says("To get references: cargo judge ask three");
}

#[test]
fn another_answer_to_a_special_judge_is_na_and_is_pasted_with_a_warning() {
    let desk = Desk::workspace();
    desk.problem("pair", "special-judge = true", r#"println!("2 3");"#);
    desk.case("cases/pair/1", "5", "1 4");
    let ran = desk.judge("pair");
    ran.status(1).has("\n  NA ").has("cargo judge ask pair");
    ran.has("expected   1 4\n       got        2 3\n")
        .lacks("put the right answer");

    let pasted = desk.judge("paste pair");
    pasted
        .status(0)
        .has("fn main")
        .says("warning: its answer differs on case 1");
    pasted.says("a checker: cargo judge ask pair");

    desk.judge("pair --special-judge false")
        .status(1)
        .has("\n  WA ");
    desk.rust("k.rs", "exit(1)");
    desk.judge("pair --checker k.rs").status(1).has("\n  WA ");
    desk.case("cases/pair/1", "5", "2 3");
    desk.judge("pair").status(0).lacks("checker");
}

#[test]
#[ignore = "needs python3"]
fn an_ac_says_when_it_counts_on_extra_time() {
    let desk = Desk::new();
    desk.write("a.py", "import time\nwhile time.process_time() < 0.1: pass");
    desk.case("c/1", "", "");
    let judge =
        |flags: &str| desk.judge(&format!("--cases c --source a.py --site baekjoon {flags}"));
    let remark = "it holds only if the page grants extra time";
    judge("--time-limit 0.05")
        .status(0)
        .has(remark)
        .has("추가 시간 없음");
    judge("--time-limit 0.05 --extra-time true")
        .status(0)
        .lacks(remark);
    judge("--time-limit 0.05 --extra-time false")
        .status(1)
        .has("TLE");
    judge("--time-limit 20").status(0).lacks(remark);
}

#[test]
fn a_source_runs_in_an_empty_folder_except_under_run() {
    let desk = Desk::new();
    desk.rust(
        "a.rs",
        r#"print!("{}", fs::read_to_string("input.txt").unwrap());"#,
    );
    desk.case("c/1", "3", "3").write("input.txt", "3");
    detail_has(&desk.expect("", "RE"), "it reads the file input.txt");
    desk.rust("g.rs", r#"println!("3");"#);
    let ran = desk.judge("stress --cases c --source a.rs --generator g.rs --runs 1 --no-save");
    ran.status(1).has("RE").has("input.txt");
    desk.judge("run --source a.rs").status(0).has("3");
    if cfg!(unix) {
        desk.judge("--cases c -- cat input.txt").status(0);
    }
}

#[test]
fn what_one_case_leaves_in_the_folder_is_gone_for_the_next() {
    let desk = Desk::new();
    desk.rust("a.rs", r#"fs::create_dir(".left").unwrap();"#);
    desk.case("c/1", "", "").case("c/2", "", "");
    desk.test("-j 1").status(0);
}

#[test]
fn a_solution_that_writes_to_a_file_overwrites_no_answer() {
    let desk = Desk::new();
    desk.rust("a.rs", r#"fs::write("1.out", "4").unwrap();"#);
    desk.case("1", "", "3");
    let ran = desk.judge("--cases . --source a.rs");
    ran.status(1).has("WA").has("it wrote the file 1.out");
    assert_eq!(desk.read("1.out"), "3");
}

#[test]
#[ignore = "needs gcc"]
fn a_freopen_that_fails_is_re_and_one_that_is_guarded_is_not_blamed() {
    let reading = r#"freopen("input.txt", "r", stdin);"#;
    let from_above = r#"freopen("../data/input.txt", "r", stdin);"#;
    let both = format!(r#"{reading} freopen("output.txt", "w", stdout);"#);
    let guarded = format!("\n#ifndef ONLINE_JUDGE\n{reading}\n#endif\n");
    let if_there = format!(r#"if (fopen("input.txt", "r")) {{ {both} puts("debug"); }}"#);
    let desk = Desk::new();
    desk.case("c/1", "1 2", "3");
    for (start, verdict) in [
        (reading, "RE"),
        (from_above, "RE"),
        (&both, "RE"),
        (&guarded, "WA"),
        (&if_there, "WA"),
    ] {
        let wrong_sum = r#"int a = 0, b = 0; scanf("%d %d", &a, &b); printf("%d", a * b);"#;
        desk.write(
            "a.c",
            format!("#include <stdio.h>\nint main() {{ {start} {wrong_sum} }}"),
        );
        let ran = desk.judge("--cases c --source a.c --json");
        assert_eq!(ran.verdicts(), [verdict], "{start}");
        assert_eq!(ran.out.contains("input.txt"), verdict == "RE");
    }
}

#[test]
fn a_mismatch_in_what_may_be_an_explanation_is_not_wa() {
    let answer = "3\nOne and two make three.\n";
    let desk = Desk::new();
    desk.rust("a.rs", "copy(&mut stdin(), &mut stdout()).unwrap();");
    desk.case("c/1", "", answer);
    let mut batch = Batch::near(&desk.path("c")).unwrap();
    doubt::record(&desk.path("c/1.out"), answer.as_bytes(), 2, &mut batch).unwrap();
    batch.commit().unwrap();

    for printed in ["3", "3\n", "3\nOne and two make four.\n"] {
        let row = desk.write("c/1.in", printed).expect("", "NA");
        detail_has(&row, "from line 2 on, 1.out may only explain the sample");
    }
    for (printed, verdict) in [("4\n", "WA"), ("", "WA"), (answer, "AC")] {
        desk.write("c/1.in", printed).expect("", verdict);
    }
}
