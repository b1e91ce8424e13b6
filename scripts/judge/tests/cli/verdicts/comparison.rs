//! Comparing an output with its answer, in each way of comparing.

use crate::support::{Desk, detail_has};

/// A desk whose `a.rs` prints its input.
fn echo() -> Desk {
    let desk = Desk::new();
    desk.rust("a.rs", "copy(&mut stdin(), &mut stdout()).unwrap();");
    desk
}

/// The answer, what the program prints, and the verdict.
type Row<'a> = (&'a [u8], &'a [u8], &'a str);

#[track_caller]
fn check(flags: &str, rows: &[Row]) {
    let desk = echo();
    for (answer, printed, verdict) in rows {
        desk.case("c/1", printed, answer).expect(flags, verdict);
    }
}

#[test]
fn lines() {
    let rows: &[Row] = &[
        (b"3\r\n", b"3\n", "AC"),
        (b"3\n", b"3\r\n", "AC"),
        (b"\xef\xbb\xbf3", b"3", "AC"),
        (b"1 2\n3\n", b"1 2 \n3", "AC"),
        (b"1 2\n3\n", b"1 2\n3\n\n \n", "AC"),
        (b" *\n**", b"*\n**", "PE"),
        (b"1 2\n3", b"1\n2 3", "PE"),
        (b"12", b"1 2", "WA"),
        (b"3", b"", "WA"),
        (b"3", b"3 0", "WA"),
        (b"", b"\n", "AC"),
        ("가".as_bytes(), "가".as_bytes(), "AC"),
        ("가".as_bytes(), b"\xb0\xa1", "WA"),
    ];
    check("", rows);
}

#[test]
fn tokens() {
    let rows: &[Row] = &[(b"1 2\n3", b"1\n2 3", "AC"), (b"1", b"1.0", "WA")];
    check("--compare tokens", rows);
}

#[test]
fn exact() {
    let rows: &[Row] = &[
        (b"3\n", b"3\n", "AC"),
        (b"3\n", b"3", "PE"),
        (b"3", b"4", "WA"),
    ];
    check("--compare exact", rows);
}

#[test]
fn floats() {
    let rows: &[Row] = &[
        (b"0.333333333", b"0.3333334", "AC"),
        (b"YES 1000000000.0", b"YES\n1000000001.5", "AC"),
        (b"0.333333333", b"0.33334", "WA"),
        (b"1.0", b"nan", "WA"),
        (b"1.0", b"inf", "WA"),
        (b"NaN -inf", b"nan -Infinity", "AC"),
        (b"inf", b"-inf", "WA"),
        (b"NaN", b"0", "WA"),
        (b"1.0", b"1.0 1.0", "WA"),
        (b"1000000000", b"1000000001", "WA"),
    ];
    check("--compare float:1e-6", rows);
}

#[test]
fn an_absolute_error_does_not_grow_with_the_number() {
    let rows: &[Row] = &[(b"18.0", b"18.1", "AC"), (b"18.0", b"19.0", "WA")];
    check("--compare absolute:0.1", rows);
}

#[test]
fn a_case_in_another_encoding_is_refused_by_test_and_paste() {
    let desk = echo();
    for (input, answer, cause) in [
        (&b"\xff\xfe3\0"[..], &b"3"[..], "UTF-16"),
        (b"3", b"\xff\xfe3\0", "UTF-16"),
        (b"3", b"\xb0\xa1", "CP949"),
    ] {
        desk.case("c/1", input, answer).test("").refused(cause);
        desk.judge("paste --cases c --source a.rs").refused(cause);
    }
}

#[test]
fn values() {
    let rows: &[Row] = &[
        (b"[1,2]\r\n", b"[1, 2]", "AC"),
        (b"9007199254740993", b"9007199254740992", "WA"),
        (b"\"a b\"", b"\"a  b\"", "WA"),
        (b"1", b"2\n1", "WA"),
        (b"[1,", b"1", "JE"),
    ];
    check("--style function", rows);
    let rows: &[Row] = &[(b"[0.5]", b"[0.5001]", "AC")];
    check("--style function --compare float:1e-3", rows);
}

#[test]
fn a_case_without_an_answer_is_shown_and_does_not_pass() {
    let desk = echo();
    desk.write("c/1.in", "forty-two").expect("", "NA");
    let ran = desk.test("");
    ran.has("got        forty-two").has("0 passed, 1 failed");
}

#[test]
fn an_invalid_byte_is_escaped_and_later_cases_run() {
    let desk = echo();
    desk.case("c/1", b"\xff", "3");
    desk.case("c/2", "3", "3");
    let ran = desk.test("--json");
    assert_eq!(ran.status(1).verdicts(), ["WA", "AC"]);
    detail_has(&ran.row(), r"expected `3`, got `\xff`");
}

#[test]
fn one_wrong_line_of_200_000_is_found() {
    let answer: String = (1..=200_000).map(|n| format!("line {n}\n")).collect();
    let printed = answer.replace("line 123456", "line 123X56");
    let desk = echo();
    let row = desk.case("c/1", printed, answer).expect("", "WA");
    let place = "line 123456, column 9: expected `123456`, got `123X56`";
    detail_has(&row, place);
    assert!(desk.test("").out.lines().count() < 15);
}

#[test]
fn cases_are_reported_in_natural_order() {
    // The cases end in the opposite order.
    let sleeper = "sleep(Duration::from_millis(numbers(&input())[0] as u64));";
    let desk = Desk::new();
    desk.rust("a.rs", sleeper);
    desk.case("c/1", "200", "");
    desk.case("c/2", "100", "");
    desk.case("c/10", "0", "");
    let ran = desk.test("--json -j 3");
    assert_eq!(ran.status(0).column("case"), ["1", "2", "10"]);
}

#[test]
fn a_bom_in_the_input_does_not_reach_the_program() {
    echo().case("c/1", "\u{feff}3\n", "3\n").expect("", "AC");
}
