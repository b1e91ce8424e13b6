//! From the text of `limits.txt` to sentences and clauses in one spelling.

use super::cursor::is_hangul;
use super::wordings::SPELLINGS;
use crate::support::hangul;

const SUPERSCRIPTS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

/// The sentences of a page. None has a line break or any other control code.
pub fn split(page: &str) -> Vec<String> {
    let mut sentences = Vec::new();
    for line in page.split(['\n', '\r']) {
        let line = respell(line);
        let mut rest = without_bullet(&line);
        while !rest.is_empty() {
            let (sentence, after) = rest.split_at(sentence_length(rest));
            if sentence.contains(char::is_alphanumeric) {
                sentences.push(sentence.trim().to_owned());
            }
            rest = after;
        }
    }
    sentences
}

fn respell(line: &str) -> String {
    let mut plain = String::new();
    let mut previous = ' ';
    for letter in hangul::compose(line).chars() {
        if let Some(digit) = SUPERSCRIPTS.iter().position(|&raised| raised == letter) {
            if !SUPERSCRIPTS.contains(&previous) {
                plain.push('^');
            }
            plain += &digit.to_string();
        } else if letter.is_whitespace() || letter.is_control() {
            plain.push(' ');
        } else if !is_invisible(letter) {
            plain.push(letter);
        }
        previous = letter;
    }
    for (spelling, sign) in SPELLINGS {
        if plain.contains(spelling) {
            plain = plain.replace(spelling, sign);
        }
    }
    plain.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A byte order mark, a space of no width, or a mark that turns the direction of writing.
fn is_invisible(letter: char) -> bool {
    matches!(
        letter,
        '\u{feff}' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}'
    )
}

/// A dash before a digit may be a minus, so it stays, and the line is then not understood.
fn without_bullet(line: &str) -> &str {
    let line = line.trim_start_matches(['•', '◦', '▪', '*', '※', ' ']);
    match line.strip_prefix("- ") {
        Some(rest) if !rest.starts_with(|letter: char| letter.is_ascii_digit()) => rest,
        _ => line,
    }
}

/// A sentence ends at a full stop, or after the parentheses that follow its full stop.
fn sentence_length(text: &str) -> usize {
    let mut has_stopped = false;
    for at in outside_parentheses(text) {
        let (before, after) = text.split_at(at);
        let follows_stop = before.ends_with('.')
            && (after.starts_with([' ', '(']) || after.starts_with(is_hangul));
        has_stopped |= follows_stop;
        if has_stopped && !after.trim_start().starts_with('(') {
            return at;
        }
    }
    text.len()
}

/// The places in a text that no parentheses enclose. One in quotes is only a letter.
fn outside_parentheses(text: &str) -> impl Iterator<Item = usize> {
    let mut depth = 0_usize;
    text.char_indices().filter_map(move |(at, letter)| {
        let is_outside = depth == 0;
        let is_quoted =
            || text[..at].ends_with(['"', '\'']) && text[at + 1..].starts_with(['"', '\'']);
        match letter {
            '(' if !is_quoted() => depth += 1,
            ')' if !is_quoted() => depth = depth.saturating_sub(1),
            _ => {}
        }
        is_outside.then_some(at)
    })
}

/// Cuts a text at the places outside parentheses where `is_cut(before, after)` holds.
pub fn cut(text: &str, is_cut: impl Fn(&str, &str) -> bool) -> Vec<&str> {
    let mut pieces = Vec::new();
    let mut start = 0;
    for at in outside_parentheses(text) {
        if at > start && is_cut(&text[start..at], &text[at..]) {
            pieces.push(&text[start..at]);
            start = at;
        }
    }
    pieces.push(&text[start..]);
    pieces
}

pub fn ends_with_any(text: &str, endings: &str) -> bool {
    endings.split('|').any(|ending| text.ends_with(ending))
}
