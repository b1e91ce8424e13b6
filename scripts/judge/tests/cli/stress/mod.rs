//! `judge stress`, and the largest inputs of `judge paste`.

mod advice;
mod breadth;
mod descriptions;
mod drafts;
mod generators;
mod models;
mod pace;
mod trust;

use judge::support::json::Value;

use crate::support::Desk;

const REFERENCE: &str = "problems/a/examples/a-reference.rs";
const VALIDATOR: &str = "problems/a/examples/a-validate.rs";

const SHORT_LIST: &str = "n:1..50\na[n]:1..9\n";
const LONG_LIST: &str = "n:1..3000\na[n]:1..9\n";

/// The right answer to a list.
const SUM: &str = r#"println!("{}", numbers(&input())[1..].iter().sum::<i64>());"#;

/// A sum that first runs `action` if `condition` holds. Both may use the count, `n`.
fn sum_but(condition: &str, action: &str) -> String {
    format!(
        r#"let all = numbers(&input());
        let n = all[0];
        if {condition} {{ {action}; }}
        println!("{{}}", all[1..].iter().sum::<i64>());"#
    )
}

/// A sum that prints -1 if `condition` holds.
fn sum_wrong_if(condition: &str) -> String {
    sum_but(condition, r#"return println!("-1")"#)
}

/// A workspace whose problem `a` has this description and this solution, and no cases.
fn problem(description: &str, solution: &str) -> Desk {
    let desk = Desk::workspace();
    desk.problem("a", "time-limit = 1", solution);
    desk.write("problems/a/input.spec", description);
    desk
}

/// A statement that adds a line to the file `log` of a desk, from whichever folder it is run in.
/// `line` is the arguments of `format!`.
fn log(line: &str) -> String {
    format!(
        r#"let log = env::temp_dir().join("../log");
        let log = fs::File::options().append(true).create(true).open(log);
        log.unwrap().write_all((format!({line}) + "\n").as_bytes()).unwrap()"#
    )
}

/// The JSON of a stress run on `a`, which must end with this verdict.
#[track_caller]
fn outcome(desk: &Desk, flags: &str, verdict: &str) -> Value {
    let ran = desk.judge(&format!("stress a --json {flags}"));
    assert_eq!(ran.verdicts(), [verdict], "{}", ran.all());
    let has_passed = ["AC", "RAN"].contains(&verdict);
    ran.status(if has_passed { 0 } else { 1 }).row()
}

#[track_caller]
fn number(row: &Value, field: &str) -> i64 {
    row[field].as_int().unwrap()
}

#[track_caller]
fn text<'a>(row: &'a Value, field: &str) -> &'a str {
    row[field].as_str().unwrap()
}
