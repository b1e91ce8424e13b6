//! What the words in one place of the samples have in common.

use std::collections::BTreeSet;
use std::ops::{Range, RangeInclusive};

use super::layout::{Record, Row};
use super::word::Word;
use crate::description::value::Int;

const MAX_PLACES: usize = 18;
const MAX_CHOICES: usize = 6;
/// The most bytes in a word that is one of a choice.
const LONGEST_CHOICE: usize = 12;

/// Each alphabet, and how many of its letters must be seen for all of it to be guessed.
const ALPHABETS: [(RangeInclusive<char>, usize); 4] = [
    ('a'..='z', 6),
    ('A'..='Z', 6),
    ('0'..='9', 5),
    ('가'..='힣', 6),
];

/// One word, and the record in which its counts are to be found.
#[derive(Clone, Copy)]
pub struct Cell<'a> {
    pub record: &'a Record<'a>,
    pub word: &'a Word<'a>,
}

/// The least and the greatest of some numbers, in units of their last decimal place.
#[derive(Clone, Copy)]
pub struct Span {
    pub low: Int,
    pub high: Int,
    pub places: u32,
}

impl Span {
    pub fn of_sizes(sizes: &[usize]) -> Span {
        Span {
            low: sizes.iter().min().map_or(0, |&size| size as Int),
            high: sizes.iter().max().map_or(0, |&size| size as Int),
            places: 0,
        }
    }

    /// None if one of the words is no number.
    pub fn of(cells: &[Cell]) -> Option<Span> {
        let places_of = |cell: &Cell| match cell.word.text().split_once('.') {
            Some((_, digits)) => digits.len().min(MAX_PLACES) as u32,
            None => 0,
        };
        let places = cells.iter().map(places_of).max().unwrap_or(0);
        let Some(first) = cells.first() else {
            return Some(Span::of_sizes(&[]));
        };
        let mut low = first.word.number(places)?;
        let mut high = low;
        for cell in cells {
            let number = cell.word.number(places)?;
            low = low.min(number);
            high = high.max(number);
        }
        Some(Span { low, high, places })
    }
}

/// The words in some columns of these rows.
pub fn cells<'a>(rows: &[Row<'a>], columns: Range<usize>) -> Vec<Cell<'a>> {
    let mut cells = Vec::new();
    for &Row { record, words } in rows {
        for word in words.iter().take(columns.end).skip(columns.start) {
            cells.push(Cell { record, word });
        }
    }
    cells
}

pub fn letters(cells: &[Cell]) -> BTreeSet<char> {
    // Collecting would first copy every letter into one vector.
    let mut letters = BTreeSet::new();
    letters.extend(cells.iter().flat_map(|cell| cell.word.text().chars()));
    letters
}

pub fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

/// The words as a choice, if they are few and each comes several times.
pub fn choice(cells: &[Cell]) -> Option<String> {
    let words: BTreeSet<&str> = cells.iter().map(|cell| cell.word.text()).collect();
    let is_plain = |word: &&str| {
        (1..=LONGEST_CHOICE).contains(&word.len()) && word.chars().all(char::is_alphabetic)
    };
    let most = MAX_CHOICES.min(cells.len() / 2);
    if !(2..=most).contains(&words.len()) || !words.iter().all(is_plain) {
        return None;
    }
    let words: Vec<String> = words.into_iter().map(quoted).collect();
    Some(words.join("|"))
}

/// A class of the letters seen, and of a whole alphabet where much of it was.
pub fn class(cells: &[Cell]) -> String {
    let mut letters = letters(cells);
    let mut class = String::new();
    for (alphabet, enough) in ALPHABETS {
        if letters.range(alphabet.clone()).count() >= enough {
            letters.retain(|letter| !alphabet.contains(letter));
            class.extend([*alphabet.start(), '-', *alphabet.end()]);
        }
    }
    for letter in letters {
        match letter {
            '\t' => class += "\\t",
            '\\' | '[' | ']' | '^' | '-' | '/' => class.extend(['\\', letter]),
            // A description cannot hold other control codes, so a sample with one will not fit.
            _ if letter.is_control() => {}
            _ => class.push(letter),
        }
    }
    if class.is_empty() {
        class += "a-z";
    }
    format!("[{class}]")
}
