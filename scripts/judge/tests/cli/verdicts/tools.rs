//! Checkers and interactors.

use crate::support::{Desk, detail_has};

const CHECK_SUM: &str = "let read = |n| numbers(&fs::read_to_string(arg(n)).unwrap());
    if read(2).len() != 2 { exit(2) }
    if read(2).iter().sum::<i64>() != read(1)[0] { eprintln!(\"a wrong sum\"); exit(1) }
    assert_eq!(read(3), [1, 4]);";

#[test]
fn a_checker_decides() {
    let desk = Desk::new();
    desk.rust("k.rs", CHECK_SUM).case("c/1", "5", "1 4");
    desk.rust("a.rs", "println!(\"2 3\");")
        .expect("--checker k.rs", "AC");
    desk.rust("a.rs", "println!(\"5\");")
        .expect("--checker k.rs", "PE");
    let row = desk
        .rust("a.rs", "println!(\"2 2\");")
        .expect("--checker k.rs", "WA");
    detail_has(&row, "a wrong sum");
}

#[test]
fn on_baekjoon_a_checker_sees_no_blanks_at_line_ends() {
    let desk = Desk::new();
    desk.rust(
        "k.rs",
        "exit(![2, 3].iter().all(|&n| fs::read(arg(n)).unwrap() == b\" 1\\n\\n2\\n\") as i32)",
    );
    desk.rust("a.rs", "print!(\" 1 \\n \\n2\\n\\n\");")
        .case("c/1", "", " 1\r\n\r\n2 ");
    desk.expect("--checker k.rs --site baekjoon", "AC");
    desk.expect("--checker k.rs --site baekjoon --compare exact", "WA");
    desk.expect("--checker k.rs", "WA");
}

#[test]
fn paths_may_have_hangul_and_spaces() {
    let desk = Desk::new();
    desk.rust("별 찍기/검사 기.rs", CHECK_SUM)
        .rust("별 찍기/내 풀이.rs", "println!(\"2 3\");");
    desk.case("별 찍기/예제 1", "5", "1 4");
    let ran = desk
        .judge("--cases 별~찍기 --source 별~찍기/내~풀이.rs --checker 별~찍기/검사~기.rs --json");
    assert_eq!(ran.status(0).column("case"), ["예제 1"]);
}

#[test]
fn a_broken_checker_is_je() {
    let desk = Desk::new();
    desk.rust("a.rs", "").case("c/1", "", "");
    for body in ["panic!()", "abort()", "exit(3)", "no such code"] {
        detail_has(
            &desk.rust("k.rs", body).expect("--checker k.rs", "JE"),
            "checker",
        );
    }
    desk.rust("a.rs", "nor this").expect("--checker k.rs", "JE");
}

#[test]
fn a_hanging_checker_is_je() {
    let desk = Desk::new();
    desk.rust("a.rs", "")
        .rust("k.rs", "loop { park() }")
        .case("c/1", "", "");
    assert_eq!(
        desk.test("--checker k.rs --time-limit 0.3 --json")
            .status(1)
            .verdicts(),
        ["JE"]
    );
}

/// Says a number, and wants its double.
pub fn doubling(solution: &str) -> Desk {
    let desk = Desk::new();
    let interactor = "let n = numbers(&fs::read_to_string(arg(1)).unwrap())[0]; println!(\"{n}\");
        let said = line(); fs::write(arg(2), &said).unwrap();
        if numbers(&said) != [2 * n] { eprintln!(\"not the double\"); exit(1) } println!(\"ok\");";
    desk.rust("i.rs", interactor)
        .rust("a.rs", solution)
        .write("c/1.in", "21");
    desk
}

#[test]
fn an_interactor_decides() {
    let desk = doubling("println!(\"{}\", 2 * numbers(&line())[0]);");
    desk.expect("--interactor i.rs", "AC");
    desk.rust(
        "k.rs",
        "exit((fs::read(arg(2)).unwrap() != fs::read(arg(3)).unwrap()) as i32 * 2)",
    );
    desk.expect("--interactor i.rs --checker k.rs", "NA");
    desk.write("c/1.out", "42")
        .expect("--interactor i.rs --checker k.rs", "AC");
    desk.write("c/1.out", "43")
        .expect("--interactor i.rs --checker k.rs", "PE");
}

#[test]
fn the_side_that_fails_first_is_blamed() {
    let row = doubling("line(); println!(\"1\"); line();").expect("--interactor i.rs", "WA");
    detail_has(&row, "not the double");
    doubling("line(); panic!();").expect("--interactor i.rs", "RE");
    doubling("line();")
        .rust("i.rs", "abort()")
        .expect("--interactor i.rs", "JE");
    doubling("line();")
        .rust("i.rs", "loop { park() }")
        .expect("--interactor i.rs --time-limit 0.2", "JE");
}

#[test]
fn a_missing_flush_is_tle_with_the_transcript() {
    let desk = doubling("print!(\"{}\", 2 * numbers(&line())[0]); line();");
    detail_has(
        &desk.expect("--interactor i.rs --time-limit 0.3", "TLE"),
        "flush",
    );
    desk.test("--interactor i.rs --time-limit 0.3")
        .has("interactor > 21");
}
