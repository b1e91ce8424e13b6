//! Letters and words in the language of descriptions.

use std::collections::BTreeSet;

use super::text::{DIGITS, LOWER, UPPER};

/// A class of these letters, such as `[a-z0-9_]`.
pub fn class(letters: &BTreeSet<char>) -> String {
    let mut rest = letters.clone();
    let mut class = String::new();
    for (alphabet, range) in [(LOWER, "a-z"), (UPPER, "A-Z"), (DIGITS, "0-9")] {
        if alphabet.chars().all(|letter| rest.contains(&letter)) {
            rest.retain(|&letter| !alphabet.contains(letter));
            class += range;
        }
    }
    for letter in rest {
        if "\\[]^-/".contains(letter) {
            class.push('\\');
        }
        class.push(letter);
    }
    format!("[{class}]")
}

pub fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}
