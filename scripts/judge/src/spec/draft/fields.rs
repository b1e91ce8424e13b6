//! The text of one field, from the words seen in its place.

use std::collections::BTreeSet;

use super::Word;
use super::layout::Record;
use crate::spec::value::{Int, show_number};

/// Stands on both sides of a number that is to be shown as `?`.
pub const HOLE: char = '\0';

pub type Cell<'a> = (&'a Record<'a>, &'a Word<'a>);

/// The least and the greatest value, and their decimal places, unless one is no number.
pub fn range(cells: &[Cell]) -> Option<(Int, Int, u32)> {
    let places = |cell: &Cell| {
        cell.1
            .text()
            .split_once('.')
            .map_or(0, |(_, digits)| digits.len())
    };
    let places = cells.iter().map(places).max().unwrap_or(0).min(18) as u32;
    let numbers = cells.iter().map(|cell| cell.1.number(places));
    Some((
        numbers.clone().min().unwrap_or(Some(0))?,
        numbers.max().unwrap_or(Some(0))?,
        places,
    ))
}

pub fn letters(cells: &[Cell]) -> BTreeSet<char> {
    let mut letters = BTreeSet::new();
    letters.extend(cells.iter().flat_map(|cell| cell.1.text().chars()));
    letters
}

/// The two holes of a range, which is also noted as seen.
pub fn holes(
    what: &str,
    (low, high, places): (Int, Int, u32),
    seen: &mut Vec<String>,
) -> [String; 2] {
    let [low, high] = [low, high].map(|number| show_number(number, places));
    seen.push(format!("{what} {low}..{high}"));
    [low, high].map(|number| format!("{HOLE}{number}{HOLE}"))
}

pub fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

/// The words as a choice, if they are few and each comes several times.
pub fn choice(cells: &[Cell]) -> Option<String> {
    let words: BTreeSet<&str> = cells.iter().map(|cell| cell.1.text()).collect();
    let is_plain =
        |word: &&str| (1..=12).contains(&word.len()) && word.chars().all(char::is_alphabetic);
    let is_few = (2..=6.min(cells.len() / 2)).contains(&words.len()) && words.iter().all(is_plain);
    is_few.then(|| words.into_iter().map(quoted).collect::<Vec<_>>().join("|"))
}

/// A class of the letters seen, and of a whole alphabet where much of it was.
pub fn class(cells: &[Cell]) -> String {
    let (mut letters, mut class) = (letters(cells), String::new());
    for (first, last, enough) in [('a', 'z', 6), ('A', 'Z', 6), ('0', '9', 5), ('가', '힣', 6)] {
        if letters.range(first..=last).count() >= enough {
            letters.retain(|letter| !(first..=last).contains(letter));
            class.extend([first, '-', last]);
        }
    }
    // A description cannot hold other control codes, so a sample with one will not fit.
    for letter in letters
        .into_iter()
        .filter(|&letter| letter == '\t' || !letter.is_control())
    {
        match letter {
            '\t' => class += "\\t",
            '\\' | '[' | ']' | '^' | '-' | '/' => class.extend(['\\', letter]),
            _ => class.push(letter),
        }
    }
    format!("[{}]", if class.is_empty() { "a-z" } else { &class })
}
