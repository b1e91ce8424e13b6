//! The pieces that a predicate is made of: the wordings of `FACETS`, and the values between them.
//!
//! `3글자 "ab" 또는 "cd"입니다` is a length, a value, the facet `Or`, a value and the facet `Filler`.

use super::cursor::{Cursor, is_latin};
use super::terms;
use super::wordings::{FACETS, Facet, GRIDS, LENGTH_UNITS, UNITS};
use crate::draft::formula::Formula;
use crate::draft::statement::{Head, Step, Term};

const MAX_ROW_NAMES: usize = 10;
const MAX_NAME_LETTERS: usize = 30;

pub enum Piece {
    /// A wording, with the amount that stood for each of its `#`.
    Facet(&'static Facet, Vec<Amount>),
    /// Amounts that are lengths by themselves: `3글자`, or the two of `n × m 배열`.
    Lengths(Vec<Amount>),
    /// The names in `[from, to, cost]`.
    Row(Vec<String>),
    /// `"up"`, `7`, or the words of `up, down 중 하나`.
    Values(Vec<String>),
}

/// A formula, and the measure that its unit implies.
#[derive(Clone)]
pub struct Amount {
    pub formula: Formula<Term>,
    pub measure: Option<Step>,
}

/// What an amount without a unit is, where no wording takes it.
#[derive(Clone, Copy, PartialEq)]
pub enum BareAmount {
    /// As in `길이는 3입니다`.
    Length,
    /// As in `0 또는 1입니다`.
    Value,
}

/// Passes the next piece. Where a wording and something else begin alike, the longer is taken.
pub fn next(cursor: &mut Cursor, bare: BareAmount) -> Option<Piece> {
    if let Some(sides) = cursor.attempt(sides) {
        return Some(Piece::Lengths(sides));
    }
    let mut after_facet = *cursor;
    let facet = after_facet.look_up_with(FACETS, amount);

    let mut after_amount = *cursor;
    let is_length = |amount: &Amount| bare == BareAmount::Length || amount.measure.is_some();
    if let Some(length) = amount(&mut after_amount).filter(is_length)
        && after_amount.rest.len() < after_facet.rest.len()
    {
        *cursor = after_amount;
        return Some(Piece::Lengths(vec![length]));
    }
    if bare == BareAmount::Value
        && let Some(names) = cursor.attempt(row_names)
    {
        return Some(Piece::Row(names));
    }
    if let Some(words) = cursor.attempt(bare_words) {
        return Some(Piece::Values(words));
    }
    let mut after_value = *cursor;
    if let Some(value) = value(&mut after_value)
        && after_value.rest.len() <= after_facet.rest.len()
    {
        *cursor = after_value;
        return Some(Piece::Values(vec![value]));
    }

    let (facet, amounts) = facet?;
    *cursor = after_facet;
    if matches!(facet, Facet::Measure(_)) {
        terms::skip_gloss(cursor);
    }
    Some(Piece::Facet(facet, amounts))
}

fn amount(cursor: &mut Cursor) -> Option<Amount> {
    let formula = terms::formula(cursor)?;
    // 자 and 초 are units, unless they begin 자연수 and 초과.
    let is_length = cursor.eat(LENGTH_UNITS) || (!cursor.sees("자연수") && cursor.eat("자"));
    if !is_length && !cursor.sees("초과") {
        cursor.eat(UNITS);
    }
    let measure = is_length.then_some(Step::Length);
    Some(Amount { formula, measure })
}

/// The length and the width in `n × m 배열`.
fn sides(cursor: &mut Cursor) -> Option<Vec<Amount>> {
    let length = side(cursor, Step::Length)?;
    if !cursor.eat("×|*|x") {
        return None;
    }
    let width = side(cursor, Step::Width)?;
    cursor.eat(GRIDS).then_some(vec![length, width])
}

fn side(cursor: &mut Cursor, step: Step) -> Option<Amount> {
    let formula = match cursor.number() {
        Some(number) => number,
        None => Formula::Variable(Term::of(Head::Name(terms::name(cursor)?))),
    };
    let measure = Some(step);
    Some(Amount { formula, measure })
}

/// A text in quotes, an integer, or a capital letter by itself.
fn value(cursor: &mut Cursor) -> Option<String> {
    for quote in ['"', '\''] {
        if let Some(text) = cursor.enclosed(quote, quote) {
            return Some(text.to_owned());
        }
    }
    let word = cursor.run(|letter| is_latin(letter) || letter == '-')?;
    let is_capital = matches!(word.as_bytes(), [b'A'..=b'Z']);
    let is_integer = word.parse().is_ok_and(|n: i64| n.to_string() == word);
    // In `C digits`, a capital letter is a count.
    let is_counting = cursor.rest.trim_start().starts_with(is_latin) && !cursor.sees("and|or");
    ((is_capital || is_integer) && !is_counting).then_some(word.to_owned())
}

/// The words in `up, down 중 하나` or `up, down만`.
fn bare_words(cursor: &mut Cursor) -> Option<Vec<String>> {
    let mut words = Vec::new();
    loop {
        let word = cursor.run(|letter| letter.is_ascii_alphabetic())?;
        if word.len() < 2 || cursor.names.iter().any(|name| name == word) {
            return None;
        }
        words.push(word.to_owned());
        if !cursor.eat(",|또는") {
            return (words.len() > 1 && cursor.sees("만|중")).then_some(words);
        }
    }
}

/// The names in `[from, to, cost]`.
pub fn row_names(cursor: &mut Cursor) -> Option<Vec<String>> {
    let inside = cursor.enclosed('[', ']')?;
    let names: Vec<&str> = inside.split(',').map(str::trim).collect();
    let is_allowed = |letter: char| letter.is_alphanumeric() || " _".contains(letter);
    let is_name = |name: &&str| {
        name.starts_with(char::is_alphabetic)
            && name.chars().all(is_allowed)
            && name.chars().count() <= MAX_NAME_LETTERS
    };
    if !(2..=MAX_ROW_NAMES).contains(&names.len()) || !names.iter().all(is_name) {
        return None;
    }
    Some(names.into_iter().map(String::from).collect())
}
