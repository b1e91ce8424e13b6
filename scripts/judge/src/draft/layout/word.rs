//! The lines and words of the samples. A function's arguments are made into lines of words too.

use std::borrow::Cow;

use crate::description::value::read_number;
use crate::draft::formula::Int;

/// A word of this many characters is text, whatever they are.
const TOO_LONG_FOR_A_NUMBER: usize = 40;
/// So is a number this large, which has over 30 digits.
const TOO_LARGE_FOR_A_NUMBER: Int = Int::pow(10, 30);
/// The most decimal places that a description allows.
const MAX_PLACES: usize = 18;

#[derive(PartialEq)]
pub enum Word<'a> {
    /// A word as it stands in a line, where it may be a number.
    Bare(Cow<'a, str>),
    Quoted(&'a str),
    Bool,
}

pub struct Line<'a> {
    /// The words with the spaces between them. It is empty where the words are JSON values.
    pub text: &'a str,
    pub words: Vec<Word<'a>>,
}

/// The lines of a sample that are not blank.
pub fn lines(sample: &str) -> Vec<Line<'_>> {
    let lines = sample.lines().map(Line::split);
    lines.filter(|line| !line.words.is_empty()).collect()
}

impl<'a> Line<'a> {
    pub fn split(text: &'a str) -> Line<'a> {
        let words = text.split_ascii_whitespace();
        Line {
            text: text.trim_ascii(),
            words: words.map(|word| Word::Bare(word.into())).collect(),
        }
    }
}

impl Word<'_> {
    pub fn text(&self) -> &str {
        match self {
            Word::Bare(text) => text,
            Word::Quoted(text) => text,
            Word::Bool => "",
        }
    }

    pub fn integer(&self) -> Option<Int> {
        self.number(0)
    }

    pub fn is_number(&self) -> bool {
        self.number(self.places()).is_some()
    }

    /// How many decimal places it has, if it is a number.
    pub fn places(&self) -> u32 {
        let (_, fraction) = self.text().split_once('.').unwrap_or_default();
        fraction.len().min(MAX_PLACES) as u32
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
