//! What a clause says of its subject. In `s는 길이가 1 이상 9 이하인 알파벳 소문자 문자열입니다`, the
//! predicate is all that follows `s는`. It is read from left to right, a piece at a time:
//!
//! | Piece | What it does |
//! |---|---|
//! | `길이가` | The next bounds are about the subject's length. That is their *measure* |
//! | `1 이상`, `9 이하` | Each adds a bound |
//! | `인` | The next bounds are about the subject itself again |
//! | `알파벳` | Adds an alphabet |
//! | `소문자` | Takes its place, as it follows at once and so narrows it |
//! | `문자열`, `입니다` | Nothing |
//!
//! [`Predicate::about`] then gives the statements `1 ≤ length of s`, `length of s ≤ 9`, and that `s`
//! is made of those letters.
//!
//! One word that is no piece may be a "not" or an "except". So a predicate that has such a word says
//! nothing, and neither does one whose pieces have no single meaning.

use super::cursor::Cursor;
use super::pieces::{self, Amount, BareAmount, Piece};
use super::wordings::{Comparison, Facet};
use crate::draft::formula::{Formula, Int};
use crate::draft::statement::{Quality, Sign, Statement, Step, Term};

/// Words for "except" and "not", with which a remark takes letters out of an alphabet.
const EXCEPTIONS: [&str; 8] = ["제외", "빼", "없", "않", "아닌", "아니", "except", "not"];

#[derive(Default)]
pub struct Predicate {
    bounds: Vec<Bound>,
    qualities: Vec<Quality>,
    alphabets: Vec<&'static str>,
    /// The values or the letters that it lists one by one.
    values: Vec<String>,
    /// It says what the subject is made of, so its bounds are about the items.
    is_about_items: bool,
    /// It has an "or".
    has_alternatives: bool,

    /// What the next bound is about, if not the subject itself.
    measure: Option<Step>,
    last_piece: LastPiece,
}

/// "The subject's `measure` is `comparison` `limit`", such as "its length is at most 9".
struct Bound {
    measure: Option<Step>,
    comparison: Comparison,
    limit: Formula<Term>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum LastPiece {
    Alphabet,
    /// Any other word for a value, such as 정수 or 자연수.
    Noun,
    #[default]
    Other,
}

impl Predicate {
    /// Reads all the rest of a clause about these subjects. None if it has a word that is no piece.
    pub fn whole(mut cursor: Cursor, subjects: &[Term]) -> Option<Predicate> {
        let mut predicate = Predicate::default();
        if !subjects.is_empty() && subjects.iter().all(Term::is_length) {
            predicate.measure = subjects[0].steps.last().copied();
        }
        while !cursor.at_end() {
            if !predicate.read_piece(&mut cursor) {
                return None;
            }
        }
        Some(predicate)
    }

    /// Takes in the next piece, and tells whether there was one.
    pub fn read_piece(&mut self, cursor: &mut Cursor) -> bool {
        // The parentheses of `소문자(a-z)` only spell the alphabet out.
        if self.last_piece == LastPiece::Alphabet
            && let Some(remark) = cursor.enclosed('(', ')')
        {
            return !EXCEPTIONS.iter().any(|word| remark.contains(word));
        }
        let bare = match self.measure {
            Some(step) if step.is_length() => BareAmount::Length,
            _ => BareAmount::Value,
        };
        let Some(piece) = pieces::next(cursor, bare) else {
            return false;
        };
        let last_piece = LastPiece::of(&piece);
        match piece {
            Piece::Facet(facet, amounts) => self.add_facet(facet, &amounts),
            Piece::Lengths(lengths) => {
                for length in &lengths {
                    self.add_bound(Comparison::Equal, length);
                }
            }
            Piece::Row(names) => self.qualities.push(Quality::Row(names)),
            Piece::Values(values) => {
                self.drop_wider_alphabet();
                self.values.extend(values);
            }
        }
        self.last_piece = last_piece;
        true
    }

    /// `amounts` has one for each `#` in the facet's wording.
    fn add_facet(&mut self, facet: &Facet, amounts: &[Amount]) {
        match *facet {
            Facet::Bound(comparison) => self.add_bound(comparison, &amounts[0]),
            Facet::Between => {
                // The unit of `1 ~ 9글자` is that of both ends.
                self.measure = amounts[1].measure.or(self.measure);
                self.add_bound(Comparison::AtLeast, &amounts[0]);
                self.add_bound(Comparison::AtMost, &amounts[1]);
            }
            Facet::Within(least, greatest) => {
                self.bound_the_value(Comparison::AtLeast, least);
                self.bound_the_value(Comparison::AtMost, greatest);
            }
            Facet::NotNegative => self.bound_the_value(Comparison::AtLeast, 0),
            Facet::Measure(step) => self.measure = Some(step),
            Facet::EndOfMeasure => self.measure = None,
            Facet::Has(ref quality) => self.qualities.push(quality.clone()),
            Facet::Letters(letters) => {
                self.drop_wider_alphabet();
                self.alphabets.push(letters);
                self.measure = None;
            }
            Facet::MadeOf => self.is_about_items = true,
            Facet::Or => self.has_alternatives = true,
            Facet::Noun | Facet::Filler => {}
        }
    }

    /// In `알파벳 소문자` and in `대문자 A, B`, the first word only leads up to what follows it.
    fn drop_wider_alphabet(&mut self) {
        if self.last_piece == LastPiece::Alphabet {
            self.alphabets.pop();
        }
    }

    fn add_bound(&mut self, comparison: Comparison, amount: &Amount) {
        self.bounds.push(Bound {
            measure: amount.measure.or(self.measure),
            comparison,
            limit: amount.formula.clone(),
        });
    }

    /// Adds a bound on the subject itself, whatever the measure is.
    fn bound_the_value(&mut self, comparison: Comparison, limit: Int) {
        self.bounds.push(Bound {
            measure: None,
            comparison,
            limit: Formula::Number(limit),
        });
    }

    /// Whether it restricts a value and ends in a noun, as `100 이하의 자연수` does before a name.
    pub fn can_precede_a_name(&self) -> bool {
        // Values alone may mean anything.
        let has_choice = self.is_about_items && self.values.len() > 1;
        let says_nothing_else =
            self.bounds.is_empty() && self.qualities.is_empty() && self.alphabets.is_empty();
        self.last_piece != LastPiece::Other && (has_choice || !says_nothing_else)
    }

    /// What it says of these subjects. None if that is not clear.
    pub fn about(&self, subjects: &[Term]) -> Option<Vec<Statement>> {
        // `a와 b의 합` is one sum, and not `a` beside the sum of `b`.
        let has_sum = subjects.iter().any(|term| term.steps.contains(&Step::Sum));
        if !self.has_one_meaning() || (has_sum && subjects.len() > 1) {
            return None;
        }
        let mut statements = Vec::new();
        for subject in subjects {
            for bound in &self.bounds {
                let term = match bound.measure {
                    Some(step) => subject.then(step),
                    None if self.is_about_items => subject.then(Step::Item),
                    None => subject.clone(),
                };
                statements.push(bound.on(term));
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

    fn has_one_meaning(&self) -> bool {
        // `-1 또는 1 이상`: a range beside other values.
        let bounds_the_value = self.bounds.iter().any(|bound| bound.measure.is_none());
        if bounds_the_value && (self.has_alternatives || !self.values.is_empty()) {
            return false;
        }
        // `홀수 또는 0`: an "or" between things that are not all letters or values.
        if self.has_alternatives && self.alphabets.len() + self.values.len() < 2 {
            return false;
        }
        // `0입니다`: one value by itself is likelier an example or an answer.
        let is_lone_value = self.values.len() == 1 && self.alphabets.is_empty();
        !is_lone_value || matches!(self.qualities[..], [Quality::Row(_), ..])
    }
}

impl Bound {
    /// A statement has its smaller side on the left.
    fn on(&self, term: Term) -> Statement {
        let term = Formula::Variable(term);
        let limit = self.limit.clone();
        match self.comparison {
            Comparison::AtLeast => Statement::Compare(limit, Sign::AtMost, term),
            Comparison::Above => Statement::Compare(limit, Sign::Less, term),
            Comparison::AtMost => Statement::Compare(term, Sign::AtMost, limit),
            Comparison::Below => Statement::Compare(term, Sign::Less, limit),
            Comparison::Equal => Statement::Compare(term, Sign::Equal, limit),
            Comparison::Unequal => Statement::Compare(term, Sign::Differs, limit),
        }
    }
}

impl LastPiece {
    fn of(piece: &Piece) -> LastPiece {
        match piece {
            Piece::Facet(Facet::Letters(_), _) => LastPiece::Alphabet,
            Piece::Facet(Facet::Noun | Facet::Has(Quality::Positive), _) => LastPiece::Noun,
            _ => LastPiece::Other,
        }
    }
}
