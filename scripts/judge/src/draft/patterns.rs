//! Letters and words in the language of descriptions.

use std::collections::BTreeSet;

/// A class that has all the letters of one of these shows them as a range.
const RANGES: [(char, char); 4] = [('a', 'z'), ('A', 'Z'), ('0', '9'), ('가', '힣')];

pub fn letters_of(texts: &BTreeSet<String>) -> BTreeSet<char> {
    // Collecting would first copy every letter into one vector.
    let mut letters = BTreeSet::new();
    letters.extend(texts.iter().flat_map(|text| text.chars()));
    letters
}

/// Adds the first letter of each alphabet that some of these letters are from.
pub fn add_first_letters(letters: &mut BTreeSet<char>) {
    for (first, last) in RANGES {
        if letters.range(first..=last).next().is_some() {
            letters.insert(first);
        }
    }
}

/// A class of these letters, such as `[a-z0-9_]`.
pub fn class(letters: &BTreeSet<char>) -> String {
    let mut rest = letters.clone();
    let mut class = String::new();
    for (first, last) in RANGES {
        if (first..=last).all(|letter| rest.contains(&letter)) {
            rest.retain(|letter| !(first..=last).contains(letter));
            class.extend([first, '-', last]);
        }
    }
    for letter in rest {
        match letter {
            '\t' => class += "\\t",
            '\\' | '[' | ']' | '^' | '-' | '/' => class.extend(['\\', letter]),
            // A description cannot hold other control codes, so a sample with one will not fit.
            _ if letter.is_control() => {}
            _ => class.push(letter),
        }
    }
    format!("[{class}]")
}

pub fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}
