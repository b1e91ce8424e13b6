//! The words of the samples. A function's arguments are made into lines of words too.

use std::borrow::Cow;

use crate::description::value::{Int, read_number};

/// A word of this many characters is text, whatever they are.
const TOO_LONG_FOR_A_NUMBER: usize = 40;
/// So is a number this large, which has about 20 digits.
const TOO_LARGE_FOR_A_NUMBER: Int = 1 << 66;

#[derive(PartialEq)]
pub enum Word<'a> {
    /// A word as it stands in a line, where it may be a number.
    Bare(Cow<'a, str>),
    Quoted(String),
    Bool,
}

pub type Line<'a> = Vec<Word<'a>>;

pub fn words(line: &str) -> Line<'_> {
    let words = line.split_ascii_whitespace();
    words.map(|word| Word::Bare(word.into())).collect()
}

impl Word<'_> {
    pub fn text(&self) -> &str {
        match self {
            Word::Bare(text) => text,
            Word::Quoted(text) => text,
            Word::Bool => "",
        }
    }

    pub fn letter_count(&self) -> usize {
        self.text().chars().count()
    }

    pub fn integer(&self) -> Option<Int> {
        self.number(0)
    }

    /// Its value in units of the last of so many decimal places, if it is a number.
    pub fn number(&self, places: u32) -> Option<Int> {
        let Word::Bare(text) = self else {
            return None;
        };
        if text.len() >= TOO_LONG_FOR_A_NUMBER {
            return None;
        }
        let number = read_number(text, places)?;
        let whole_part = number.abs() / Int::pow(10, places);
        (whole_part < TOO_LARGE_FOR_A_NUMBER).then_some(number)
    }
}
