//! A doubtful text gets a remark, and one that cannot be read an error that names its place.

use judge::import::pages::parse;
use judge::support::random::Random;

use crate::{COMPANION, FORMS, PAGE, STDIN, TABLE, damaged, read};

#[track_caller]
fn gets_remark(text: &str, remark: &str) {
    let remarks = read(text).remarks;
    assert!(remarks[0].contains(remark), "{remarks:?}");
}

#[test]
fn what_may_be_misread_in_a_page_gets_a_remark() {
    for (part, replacement, remark) in [
        ("시간 제한", "", "no time-limit"),
        ("#\n출처", "#\n한 칸이다.\n출처", "left the explanation out"),
        ("계단\n", "계단 스페셜 저지\n", "only a checker can tell"),
        ("계단\n", "계단\n인터랙티브\n", "write an interactor"),
    ] {
        gets_remark(&PAGE.replace(part, replacement), remark);
    }
    let other_times = PAGE.replace("추가 시간 없음", "하단 참고");
    gets_remark(&other_times, "time-limit differs for some languages");
    let other_memory = PAGE.replace("MB", "MB (하단 참고)");
    gets_remark(&other_memory, "memory-limit differs for some languages");
}

#[test]
fn a_problem_that_uses_files_gets_a_remark() {
    for (field, remark) in [
        (r#""input": {"type": "file", "fileName": "a.in"}"#, "(a.in)"),
        (r#""output": {"type": "file"}"#, "a file for output"),
    ] {
        gets_remark(&COMPANION.replacen('{', &format!("{{{field},"), 1), remark);
    }
}

#[test]
fn what_may_be_misread_in_a_table_gets_a_remark() {
    let contradicting = "n\tresult\n[1,2]\t1\n[]\t1\n[1, 2]\t2";
    gets_remark(contradicting, "rows 1 and 3 have equal arguments");
    let two_tables = format!("입출력 예\n{TABLE}그리고\n{TABLE}");
    gets_remark(&two_tables, "only the first table");
    let reversed = "result\tn\n1\t2";
    gets_remark(reversed, "the last column, n, was taken for the result");
}

#[track_caller]
fn refuses(text: impl AsRef<[u8]>, message: &str) {
    let error = parse(text.as_ref()).unwrap_err();
    assert!(error.contains(message), "{error}");
}

#[test]
fn an_error_in_a_table_names_its_place() {
    let short_row = "row 2 of the table: expected 3 values, found 2";
    refuses(TABLE.replace("\t0", ""), short_row);
    let two_values = "row 1 of the table, column budget: expected nothing after the value";
    refuses(TABLE.replace("\t4", "\t4 000"), two_values);
    let not_a_list = "row 2 of the table, column prices";
    refuses(TABLE.replace("[5]", "five"), not_a_list);

    for (table, column) in [
        ("n\tresult\n1,00\t1", "n"),
        ("n\tresult\n1\tTRUE", "result"),
        ("s\tresult\n“a”\t1", "s"),
        ("그룹\t총점\n가\t절반", "그룹"),
    ] {
        refuses(table, &format!("row 1 of the table, column {column}"));
    }
    let with_a_power = "<table><tr><th>n<th>result</tr><tr><td>2<sup>3</sup><td>1</tr></table>";
    refuses(with_a_power, "`^3`");
}

#[test]
fn a_table_of_another_kind_is_refused() {
    let (_, without_names) = TABLE.split_once('\n').unwrap();
    let after_prose = format!("입출력 예\n입력: 다섯\n출력: 1\n입출력 예 설명\n{TABLE}");
    for (text, message) in [
        (without_names, "row of column names"),
        ("1,000\t2,000\n3\t4", "row of column names"),
        ("a\tb\n1\t2\n그리고\nc\td\n3\t4\n", "several tables"),
        ("no\tresult\n1\t5", "needs a column for an argument"),
        (&after_prose, "are prose"),
        ("n\t5\t6\nresult\t1\t2", "transposed"),
        ("ID\tAGE\n1\t2\n나이를 찾는 SQL문을 쓴다", "SQL problem"),
    ] {
        refuses(text, message);
    }
}

#[test]
fn an_error_in_another_form_names_its_place() {
    for (form, part, replacement, message) in [
        (PAGE, "출력 1", "출력 3", "line 9: expected 예제 출력 1"),
        (PAGE, "예제 출력 2", "", "line 13: no 예제 출력 2"),
        (STDIN, "출력 #1", "출력 #3", "line 5: expected 출력 #1"),
        (COMPANION, r#""3""#, "3", "tests[0]"),
        (COMPANION, "1500", "[]", "timeLimit"),
    ] {
        refuses(form.replace(part, replacement), message);
    }
}

#[test]
fn a_text_in_no_form_or_past_the_limits_is_refused() {
    refuses("", "found no samples");
    refuses("문제\n더한다\n입력\n두 수\n출력\n합", "found no samples");
    refuses(r#"{"name": "some-package"}"#, "a list `tests`");
    refuses(b"\xff\xfea\0", "UTF-8");

    let too_deep = TABLE.replace("[5]", &"[".repeat(500));
    refuses(too_deep, "at most 100 levels");
    let too_many = TABLE.to_owned() + &"[]\t0\t[]\n".repeat(9_999);
    refuses(too_many, "the limit of 10000 samples");
}

#[test]
fn a_damaged_text_gives_whole_samples_or_an_error() {
    let mut random = Random(5);
    for text in FORMS.repeat(200) {
        match parse(damaged(text, &mut random).as_bytes()) {
            Ok(import) => {
                assert!(import.samples.iter().all(|sample| sample.answer.is_some()));
                assert!(!import.samples.is_empty() || !import.remarks.is_empty());
            }
            Err(message) => assert!(!message.is_empty()),
        }
    }
}
