//! Gives a result its quotes, where Programmers' table shows a string of digits as a number.
//!
//! The table cannot tell `11` from `"11"`, and the site takes only one of them. So this takes
//! evidence from the rest of the page.

use crate::import::form::Import;
use crate::support::json::{self, Value};

/// How the editor's starting code shows that it returns a string, without its spaces.
const STARTING_CODE: [&str; 5] = [
    "Stringsolution(",
    "stringsolution(",
    "char*solution(",
    "):answer=''returnanswer",
    "){varanswer='';returnanswer",
];

/// How a statement says so, without its spaces. Those of 124 나라 leave it to their starting code.
const STATEMENTS: [&str; 5] = [
    "문자열로return하도록solution",
    "문자열로return하는solution",
    "문자열을return하도록solution",
    "문자열을return하는solution",
    "124나라",
];

/// Turns the results into strings, if they are all integers and the page shows that they should be.
pub fn restore(page: &str, import: &mut Import) {
    let mut quoted = Vec::new();
    for sample in &import.samples {
        let answer = sample.answer.as_deref().unwrap_or_default();
        let digits = String::from_utf8_lossy(answer.trim_ascii());
        if json::parse(answer).is_err()
            || digits.contains(|c: char| !c.is_ascii_digit() && c != '-')
        {
            return;
        }
        quoted.push(format!("{}\n", Value::from(digits.as_ref())));
    }
    let text: String = page.replace("&#39;", "'").split_whitespace().collect();
    let shows = |signs: &[&str]| signs.iter().any(|sign| text.contains(sign));
    if !shows(&STARTING_CODE) && !shows(&STATEMENTS) {
        return;
    }
    for (sample, answer) in import.samples.iter_mut().zip(quoted) {
        sample.answer = Some(answer.into_bytes());
    }
    import.remark("read the results as strings, as the page shows, though they have no quotes");
}
