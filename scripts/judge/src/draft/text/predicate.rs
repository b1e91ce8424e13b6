//! What a clause says of its subject: `1 이상 100 이하인 자연수입니다`.
//!
//! A predicate is covered from left to right with the facets of `wordings.rs`. One word that is no
//! facet may be a "not" or an "except", so a predicate that cannot be covered says nothing.

use super::cursor::{Cursor, is_latin};
use super::wordings::{FACETS, Facet, GRIDS, LENGTH_UNITS, UNITS};
use crate::draft::formula::{Formula, Int};
use crate::draft::statement::{Head, Quality, Sign, Statement, Step, Term};

#[derive(Clone, Default)]
pub struct Predicate {
    bounds: Vec<Bound>,
    qualities: Vec<Quality>,
    alphabets: Vec<&'static str>,
    values: Vec<String>,
    /// What the next bound is about, if not the subject itself.
    measure: Option<Step>,
    /// The last facet was an alphabet, which the next may narrow: `알파벳 소문자`.
    follows_alphabet: bool,
    is_about_items: bool,
    has_alternatives: bool,
    /// The last facet was a word for a kind of value.
    pub ends_with_noun: bool,
}

#[derive(Clone)]
struct Bound {
    measure: Option<Step>,
    side: Side,
    sign: Sign,
    limit: Formula<Term>,
}

/// Where the subject stands in a comparison.
#[derive(Clone, Copy)]
enum Side {
    Left,
    Right,
}

/// A formula in a predicate, and the measure that its unit implies.
#[derive(Clone)]
struct Amount {
    formula: Formula<Term>,
    measure: Option<Step>,
}

impl Predicate {
    /// Covers all the rest of the clause, or gives None.
    pub fn whole(mut cursor: Cursor, subjects: &[Term]) -> Option<Predicate> {
        let mut predicate = Predicate::default();
        if !subjects.is_empty() && subjects.iter().all(Term::is_length) {
            predicate.measure = subjects[0].steps.last().copied();
        }
        while !cursor.at_end() {
            if !predicate.read_facet(&mut cursor) {
                return None;
            }
        }
        Some(predicate)
    }

    /// Takes in the next facet, and tells whether there was one.
    pub fn read_facet(&mut self, cursor: &mut Cursor) -> bool {
        if self.follows_alphabet && cursor.enclosed('(', ')').is_some() {
            return true;
        }
        self.ends_with_noun = false;
        if let Some(sides) = cursor.attempt(sides) {
            for side in sides {
                self.bound(Side::Left, Sign::Equal, side);
            }
            return true;
        }
        let mut after_facet = *cursor;
        let facet = after_facet.look_up_with(FACETS, amount);
        let is_longer = |after: Cursor| after.rest.len() < after_facet.rest.len();

        let mut after_length = *cursor;
        if self.measure.is_some_and(Step::is_length) || sees_length(*cursor) {
            if let Some(length) = amount(&mut after_length)
                && is_longer(after_length)
            {
                self.bound(Side::Left, Sign::Equal, length);
                *cursor = after_length;
                return true;
            }
        } else if let Some(names) = cursor.attempt(row_names) {
            self.qualities.push(Quality::Row(names));
            return true;
        }
        if let Some(words) = cursor.attempt(bare_words) {
            self.values.extend(words);
            return true;
        }
        let mut after_value = *cursor;
        if let Some(value) = value(&mut after_value)
            && after_value.rest.len() <= after_facet.rest.len()
        {
            self.narrow_alphabet();
            self.values.push(value);
            *cursor = after_value;
            return true;
        }
        let Some((facet, amounts)) = facet else {
            return false;
        };

        *cursor = after_facet;
        if matches!(facet, Facet::Measure(_)) {
            cursor.skip_gloss();
        }
        self.add(facet, amounts);
        true
    }

    fn add(&mut self, facet: &Facet, mut amounts: Vec<Amount>) {
        match facet {
            Facet::AtLeast => self.bound(Side::Right, Sign::AtMost, amounts.remove(0)),
            Facet::AtMost => self.bound(Side::Left, Sign::AtMost, amounts.remove(0)),
            Facet::Above => self.bound(Side::Right, Sign::Less, amounts.remove(0)),
            Facet::Below => self.bound(Side::Left, Sign::Less, amounts.remove(0)),
            Facet::Equal => self.bound(Side::Left, Sign::Equal, amounts.remove(0)),
            Facet::Unequal => self.bound(Side::Left, Sign::Differs, amounts.remove(0)),
            Facet::Between => {
                self.measure = amounts[1].measure.or(self.measure);
                self.bound(Side::Right, Sign::AtMost, amounts.remove(0));
                self.bound(Side::Left, Sign::AtMost, amounts.remove(0));
            }

            Facet::Within(least, greatest) => {
                self.bound_value(Side::Right, *least);
                self.bound_value(Side::Left, *greatest);
            }
            Facet::NotNegative => self.bound_value(Side::Right, 0),
            Facet::Measure(step) => self.measure = Some(*step),
            Facet::EndOfMeasure => self.measure = None,
            Facet::Has(quality) => self.qualities.push(quality.clone()),
            Facet::Letters(letters) => {
                self.narrow_alphabet();
                self.alphabets.push(letters);
                self.measure = None;
            }
            Facet::MadeOf => self.is_about_items = true,
            Facet::Or => self.has_alternatives = true,
            Facet::And | Facet::Noun | Facet::Filler => {}
        }
        self.follows_alphabet = matches!(facet, Facet::Letters(_));
        self.ends_with_noun = matches!(
            facet,
            Facet::Noun | Facet::Letters(_) | Facet::Has(Quality::Positive)
        );
    }

    fn narrow_alphabet(&mut self) {
        if self.follows_alphabet {
            self.alphabets.pop();
            self.follows_alphabet = false;
        }
    }

    fn bound(&mut self, side: Side, sign: Sign, amount: Amount) {
        self.bounds.push(Bound {
            measure: amount.measure.or(self.measure),
            side,
            sign,
            limit: amount.formula,
        });
    }

    fn bound_value(&mut self, side: Side, limit: Int) {
        self.bounds.push(Bound {
            measure: None,
            side,
            sign: Sign::AtMost,
            limit: Formula::Number(limit),
        });
    }

    /// Whether it has a bound, a quality or an alphabet. Values alone may mean anything.
    pub fn restricts(&self) -> bool {
        let has_choice = self.is_about_items && self.values.len() > 1;
        has_choice
            || !(self.bounds.is_empty() && self.qualities.is_empty() && self.alphabets.is_empty())
    }

    /// What it says of these subjects. None if its facets do not add up to one meaning.
    pub fn about(&self, subjects: &[Term]) -> Option<Vec<Statement>> {
        let bounds_value = self.bounds.iter().any(|bound| bound.measure.is_none());
        let is_lone_value = self.values.len() == 1 && self.alphabets.is_empty();
        let has_choice = self.has_alternatives || !self.values.is_empty();
        let is_either_or = self.has_alternatives && self.alphabets.len() + self.values.len() < 2;
        let is_row = matches!(self.qualities[..], [Quality::Row(_), ..]);
        if (bounds_value && has_choice) || is_either_or || (is_lone_value && !is_row) {
            return None;
        }
        if subjects.len() > 1 && subjects.iter().any(|term| term.steps.contains(&Step::Sum)) {
            return None;
        }

        let mut statements = Vec::new();
        for subject in subjects {
            for bound in &self.bounds {
                let term = Formula::Variable(match bound.measure {
                    Some(step) => subject.then(step),
                    None if self.is_about_items => subject.then(Step::Item),
                    None => subject.clone(),
                });
                let limit = bound.limit.clone();
                statements.push(match bound.side {
                    Side::Left => Statement::Compare(term, bound.sign, limit),
                    Side::Right => Statement::Compare(limit, bound.sign, term),
                });
            }
        }
        for quality in &self.qualities {
            statements.push(Statement::Are(subjects.to_vec(), quality.clone()));
        }
        if !self.alphabets.is_empty() || self.values.len() > 1 {
            let among = Quality::Among {
                letters: self.alphabets.concat(),
                values: self.values.clone(),
            };
            let things = subjects.iter().map(Term::without_length).collect();
            statements.push(Statement::Are(things, among));
        }
        Some(statements)
    }
}

fn amount(cursor: &mut Cursor) -> Option<Amount> {
    let formula = cursor.formula()?;
    let is_length = cursor.eat(LENGTH_UNITS) || (!cursor.sees("자연수") && cursor.eat("자"));
    if !is_length && !cursor.sees("초과") {
        cursor.eat(UNITS);
    }
    let measure = is_length.then_some(Step::Length);
    Some(Amount { formula, measure })
}

/// The length and the width in `n × m 배열`.
fn sides(cursor: &mut Cursor) -> Option<[Amount; 2]> {
    let side = |cursor: &mut Cursor, step| {
        let formula = match cursor.number() {
            Some(number) => number,
            None => Formula::Variable(Term::of(Head::Name(cursor.name()?))),
        };
        let measure = Some(step);
        Some(Amount { formula, measure })
    };
    let length = side(cursor, Step::Length)?;
    if !cursor.eat("×|*|x") {
        return None;
    }
    let width = side(cursor, Step::Width)?;
    cursor.eat(GRIDS).then_some([length, width])
}

/// Whether an amount follows whose unit makes it a length: `3글자`.
fn sees_length(mut cursor: Cursor) -> bool {
    amount(&mut cursor).is_some_and(|amount| amount.measure.is_some())
}

/// A text in quotes, an integer, or a capital letter by itself.
fn value(cursor: &mut Cursor) -> Option<String> {
    for quote in ['"', '\''] {
        if let Some(text) = cursor.enclosed(quote, quote) {
            return Some(text.to_owned());
        }
    }
    let word = cursor.run(|letter| letter.is_ascii_alphanumeric() || "-_".contains(letter))?;
    let is_capital =
        word.len() == 1 && word.starts_with(|letter: char| letter.is_ascii_uppercase());
    // In `C digits`, a capital letter is a count.
    let is_counting = cursor.rest.trim_start().starts_with(is_latin) && !cursor.sees("and|or");
    let is_integer = word
        .parse::<i64>()
        .is_ok_and(|number| number.to_string() == word);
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
    const MAX_NAMES: usize = 10;
    const MAX_LETTERS: usize = 30;
    let inside = cursor.enclosed('[', ']')?;
    let names: Vec<String> = inside
        .split(',')
        .map(|name| name.trim().to_owned())
        .collect();
    let is_name = |name: &String| {
        name.starts_with(char::is_alphabetic)
            && name
                .chars()
                .all(|c| c.is_alphanumeric() || " _".contains(c))
            && name.chars().count() <= MAX_LETTERS
    };
    ((2..=MAX_NAMES).contains(&names.len()) && names.iter().all(is_name)).then_some(names)
}
