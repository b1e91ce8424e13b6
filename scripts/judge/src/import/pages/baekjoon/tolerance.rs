//! Finds the error that a statement allows, as in `절대/상대 오차는 10^-4까지 허용한다`.

use crate::problem::settings::Compare;

/// A sentence about a tolerance has one of these words, and one of the next.
const ERROR: [&str; 2] = ["오차", "error"];
const ALLOWS: [&str; 10] = [
    "허용", "정답", "인정", "맞", "absolute", "relative", "accept", "correct", "allow", "toler",
];
/// With these, it promises something of the input instead.
const OF_THE_INPUT: [&str; 2] = ["주어지", "주어진다"];

/// Gives the tolerance, unless the statement has none or several, as its subtasks may.
pub fn stated(statement: &str) -> Option<Compare> {
    let sentences = statement.lines().flat_map(|line| line.split(". "));
    let mut tolerances = sentences.filter_map(of_sentence);
    let mut stated = tolerances.next()?;
    for other in tolerances {
        match (stated, other) {
            _ if other == stated => {}
            // A sample's explanation may repeat the figure alone, and an absolute error holds then.
            (Compare::Absolute(one), Compare::Float(other)) if one == other => {}
            (Compare::Float(one), Compare::Absolute(same)) if one == same => stated = other,
            _ => return None,
        }
    }
    Some(stated)
}

fn of_sentence(sentence: &str) -> Option<Compare> {
    let sentence = sentence.to_lowercase();
    let has_any = |words: &[&str]| words.iter().any(|word| sentence.contains(word));
    if !has_any(&ERROR) || !has_any(&ALLOWS) || has_any(&OF_THE_INPUT) {
        return None;
    }
    let plain = plain_numbers(&sentence);
    let is_of_number = |c: char| c.is_ascii_digit() || ".-e*".contains(c);
    let error = plain.split(|c| !is_of_number(c)).find_map(small_number)?;
    if has_any(&["절대", "absolute"]) && !has_any(&["상대", "relative"]) {
        return Some(Compare::Absolute(error));
    }
    Some(Compare::Float(error))
}

/// Writes a power of ten as a copy flattens it, however it was marked: `10-4`.
fn plain_numbers(sentence: &str) -> String {
    const RAISED: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";
    let mut plain = String::new();
    for c in sentence
        .replace("\\times", "*")
        .replace("\\cdot", "*")
        .chars()
    {
        match c {
            '^' | '{' | '}' | '(' => {}
            '−' | '–' | '⁻' => plain.push('-'),
            '×' | '·' => plain.push('*'),
            _ => match RAISED.chars().position(|raised| raised == c) {
                Some(digit) => plain += &digit.to_string(),
                None => plain.push(c),
            },
        }
    }
    let joined = plain.replace(" *", "*").replace("* ", "*");
    joined.replace("10 -", "10-")
}

/// Reads `10-4`, `5*10-4`, `1e-4` or `0.0001`.
fn small_number(word: &str) -> Option<f64> {
    let word = word.trim_end_matches('.');
    let scientific = match word.strip_prefix("10-") {
        Some(exponent) => format!("1e-{exponent}"),
        None => word.replace("*10-", "e-"),
    };
    let number: f64 = scientific.parse().ok()?;
    (0.0 < number && number < 1.0).then_some(number)
}
