//! Checkers and interactors.

use crate::support::{Desk, detail_has};

/// A checker that wants two numbers whose sum is the input. It also sees that it got the answer.
const CHECK_SUM: &str = r#"
    let read = |argument| numbers(&fs::read_to_string(arg(argument)).unwrap());
    let output = read(2);
    if output.len() != 2 {
        exit(2);
    }
    if output[0] + output[1] != read(1)[0] {
        eprintln!("a wrong sum");
        exit(1);
    }
    assert!(read(3) == [1, 4]);"#;

/// An interactor that says the input's number, and wants its double.
const ASK_FOR_DOUBLE: &str = r#"
    let number = numbers(&fs::read_to_string(arg(1)).unwrap())[0];
    println!("{number}");
    let said = line();
    fs::write(arg(2), &said).unwrap();
    if numbers(&said) != [2 * number] {
        eprintln!("not the double");
        exit(1);
    }
    println!("ok");"#;

/// The solution that satisfies that interactor.
pub const DOUBLE_IT: &str = r#"println!("{}", 2 * numbers(&line())[0]);"#;

/// A desk with that interactor in `i.rs`, `solution` in `a.rs`, and a case without an answer.
pub fn doubling(solution: &str) -> Desk {
    let desk = Desk::new();
    desk.rust("i.rs", ASK_FOR_DOUBLE);
    desk.rust("a.rs", solution);
    desk.write("c/1.in", "21");
    desk
}

/// A desk whose `a.rs` prints nothing, which is the answer of its only case.
pub fn passing() -> Desk {
    let desk = Desk::new();
    desk.rust("a.rs", "");
    desk.case("c/1", "", "");
    desk
}

#[test]
fn a_checker_decides() {
    let desk = Desk::new();
    desk.rust("k.rs", CHECK_SUM);
    desk.case("c/1", "5", "1 4");
    let printing = |text: &str| desk.rust("a.rs", &format!("println!({text:?});"));
    printing("2 3").expect("--checker k.rs", "AC");
    printing("5").expect("--checker k.rs", "PE");
    let row = printing("2 2").expect("--checker k.rs", "WA");
    detail_has(&row, "a wrong sum");
}

#[test]
fn on_baekjoon_a_checker_sees_no_blanks_at_line_ends() {
    let wanting_both_trimmed = r#"
        for argument in [2, 3] {
            if fs::read(arg(argument)).unwrap() != b" 1\n\n2\n" {
                exit(1);
            }
        }"#;
    let desk = Desk::new();
    desk.rust("k.rs", wanting_both_trimmed);
    desk.rust("a.rs", r#"print!(" 1 \n \n2\n\n");"#);
    desk.case("c/1", "", " 1\r\n\r\n2 ");
    desk.expect("--checker k.rs --site baekjoon", "AC");
    desk.expect("--checker k.rs --site baekjoon --compare exact", "WA");
    desk.expect("--checker k.rs", "WA");
}

#[test]
fn paths_may_have_hangul_and_spaces() {
    let desk = Desk::new();
    desk.rust("별 찍기/검사 기.rs", CHECK_SUM);
    desk.rust("별 찍기/내 풀이.rs", r#"println!("2 3");"#);
    desk.case("별 찍기/예제 1", "5", "1 4");
    let programs = "--source 별~찍기/내~풀이.rs --checker 별~찍기/검사~기.rs";
    let ran = desk.judge(&format!("--cases 별~찍기 {programs} --json"));
    assert_eq!(ran.status(0).column("case"), ["예제 1"]);
}

#[test]
fn a_broken_checker_is_je() {
    let desk = passing();
    for checker in ["panic!()", "abort()", "exit(3)", "no such code"] {
        desk.rust("k.rs", checker);
        detail_has(&desk.expect("--checker k.rs", "JE"), "checker");
    }
    desk.rust("a.rs", "nor this").expect("--checker k.rs", "JE");
}

#[test]
#[ignore = "needs a long run"]
fn a_hanging_checker_is_je() {
    let desk = passing();
    desk.rust("k.rs", "loop { park() }");
    let ran = desk.test("--checker k.rs --time-limit 0.3 --json");
    assert_eq!(ran.status(1).verdicts(), ["JE"]);
}

#[test]
fn an_interactor_decides() {
    let desk = doubling(DOUBLE_IT);
    desk.expect("--interactor i.rs", "AC");

    // A checker then compares what the interactor wrote with the answer.
    let checker = "if fs::read(arg(2)).unwrap() != fs::read(arg(3)).unwrap() { exit(2) }";
    let both = "--interactor i.rs --checker k.rs";
    desk.rust("k.rs", checker).expect(both, "NA");
    desk.write("c/1.out", "42").expect(both, "AC");
    desk.write("c/1.out", "43").expect(both, "PE");
}

#[test]
fn the_side_that_fails_first_is_blamed() {
    // After its wrong reply, this one crashes too, on the closed input.
    let wrong_reply = doubling(r#"line(); println!("1"); line();"#);
    let row = wrong_reply.expect("--interactor i.rs", "WA");
    detail_has(&row, "not the double");

    doubling("line(); panic!();").expect("--interactor i.rs", "RE");

    let desk = doubling("line();");
    desk.rust("i.rs", "abort()");
    desk.expect("--interactor i.rs", "JE");
}

#[test]
#[ignore = "needs a long run"]
fn a_hanging_interactor_is_je() {
    let desk = doubling("line();");
    desk.rust("i.rs", "loop { park() }");
    desk.expect("--interactor i.rs --time-limit 0.2", "JE");
}

#[test]
fn a_missing_flush_is_tle_with_the_transcript() {
    let desk = doubling(r#"print!("{}", 2 * numbers(&line())[0]); line();"#);
    let flags = "--interactor i.rs --time-limit 0.3";
    let ran = desk.test(flags);
    ran.status(1).has("\n  TLE ").has("flush the output");
    ran.has("interactor > 21");
}
