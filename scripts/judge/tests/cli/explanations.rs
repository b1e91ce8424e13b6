//! What the judge says about a failure.

use crate::support::{Desk, detail_has};

#[test]
fn a_wrong_answer_shows_input_place_and_rerun() {
    let desk = Desk::new();
    desk.rust("a.rs", r#"eprintln!("thinking"); println!("ok\n별 12");"#);
    desk.case("c/x", "7 8\n", "ok\n별 13\n");
    desk.test("").status(1).has(
        "line 2, column 4: expected `13`, got `12`
       input      7 8
       line 1     ok
       expected   별 13
       got        별 12
                      ^
       stderr     thinking
       rerun      cargo judge test --cases c --source a.rs --time-limit 1 --case x

0 passed, 1 failed
  c  a.rs: WA x
",
    );
}

#[test]
fn whitespace_is_made_visible() {
    let desk = Desk::new();
    desk.rust("a.rs", r#"println!("1\t2");"#);
    desk.case("c/1", "", "1  2");
    desk.test("").has("expected   1··2").has(r"got        1\t2");
}

#[test]
fn no_control_code_reaches_the_terminal() {
    let noisy = r#"
        let codes = "\x1b[2J\x07\r\u{9b}";
        print!("{codes}");
        if input().len() > 3 {
            panic!("{codes}");
        }"#;
    let desk = Desk::new();
    desk.rust("a.rs", noisy);
    desk.case("c/1", "", "3");
    desk.case("c/2", "\x1b[2J", "3");
    desk.write("c/3.in", "");
    // Windows allows no control code in a file's name.
    if cfg!(unix) {
        desk.case("c/4\x1b[2J", "", "3");
    }
    for flags in ["", "--json", "--style function", "--case \x1b[2J"] {
        let shown = desk.test(flags).all();
        assert!(shown.contains("[2J"), "{shown:?}");
        let is_harmless = |c: char| c == '\n' || !c.is_control();
        assert!(shown.chars().all(is_harmless), "{shown:?}");
    }
}

#[test]
fn an_overflow_is_traced_to_the_users_line() {
    let mut mistakes = vec![
        (r#"println!("{}", n * n);"#, "WA"),
        ("assert_eq!(n * n % 10, 0);", "RE"),
    ];
    // Finding the caller of `pow` takes a backtrace with line numbers.
    if cfg!(target_os = "linux") {
        mistakes.push((r#"println!("{}", n.pow(2));"#, "WA"));
    }
    let desk = Desk::new();
    desk.case("c/1", "100000", "10000000000");
    let reading = "let n: i32 = input().parse().unwrap();";
    for (squaring, verdict) in mistakes {
        desk.rust("a.rs", &format!("{reading}\n{squaring}"));
        detail_has(&desk.expect("", verdict), "with overflow at a.rs:3");
    }
    // The cause has a line of its own, so that the verdict is not kept waiting for it.
    let cause = "with overflow checks: attempt to multiply with overflow at a.rs:3";
    desk.test("").has(&format!("\n       cause      {cause}"));
}

#[test]
fn an_overflow_that_cancels_out_still_passes() {
    let body = r#"
        let n: u8 = input().parse().unwrap();
        println!("{}", n - 9 + 10);"#;
    let desk = Desk::new();
    desk.rust("a.rs", body);
    desk.case("c/1", "2", "3").expect("", "AC");
}

#[test]
fn a_crash_on_crlf_names_it() {
    let expects_lf = r"input().trim_end_matches('\n').parse::<u8>().unwrap();";
    let desk = Desk::new();
    desk.rust("a.rs", expects_lf);
    let row = desk.case("c/1", "3\r\n", "").expect("", "RE");
    detail_has(&row, "at a.rs:2");
    detail_has(&row, "CRLF");
}
