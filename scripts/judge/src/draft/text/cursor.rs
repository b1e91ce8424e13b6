//! Moving through a sentence: wordings, words and numbers.

use super::wordings::MAGNITUDES;
use crate::draft::formula::{Formula, Int, LostPower, Operator};
use crate::draft::statement::Term;

/// The most digits that a number may have.
const MAX_DIGITS: usize = 30;

/// A place in a sentence. A method that finds nothing leaves it where it was.
#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    pub rest: &'a str,
    /// The names that need not be one Latin word, as those of a row's fields.
    pub names: &'a [String],
    /// How many brackets of a formula are open.
    pub depth: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str, names: &'a [String]) -> Self {
        Cursor {
            rest: text,
            names,
            depth: 0,
        }
    }

    pub fn at_end(&self) -> bool {
        self.rest.trim_start().is_empty()
    }

    /// The text between an earlier place and this one.
    pub fn since(&self, earlier: Cursor<'a>) -> &'a str {
        &earlier.rest[..earlier.rest.len() - self.rest.len()]
    }

    /// Moves on only if `read` finds something.
    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        let found = read(&mut ahead)?;
        *self = ahead;
        Some(found)
    }

    pub fn eat_sign(&mut self, sign: char) -> bool {
        let Some(rest) = self.rest.trim_start().strip_prefix(sign) else {
            return false;
        };
        self.rest = rest;
        true
    }

    /// Passes this very text, whatever its spaces, unless it ends within a Latin word.
    pub fn eat_text(&mut self, text: &str) -> bool {
        let mut rest = self.rest;
        for wanted in text.chars().filter(|&letter| letter != ' ') {
            let mut letters = rest.trim_start_matches(' ').chars();
            if !letters
                .next()
                .is_some_and(|letter| letter.eq_ignore_ascii_case(&wanted))
            {
                return false;
            }
            rest = letters.as_str();
        }
        if text.ends_with(is_latin) && rest.starts_with(is_latin) {
            return false;
        }
        self.rest = rest;
        true
    }

    /// Passes the longest of some wordings that have no `#`.
    pub fn eat(&mut self, wordings: &str) -> bool {
        if !self.may_see(wordings) {
            return false;
        }
        let start = *self;
        for wording in wordings.split('|') {
            let mut ahead = start;
            if ahead.eat_text(wording) && ahead.rest.len() < self.rest.len() {
                *self = ahead;
            }
        }
        self.rest.len() < start.rest.len()
    }

    /// Whether the next letter is anywhere in these wordings. Most rows are ruled out by this.
    fn may_see(&self, wordings: &str) -> bool {
        let next = self.rest.trim_start().chars().next();
        next.is_some_and(|letter| wordings.contains(letter.to_ascii_lowercase()))
    }

    pub fn sees(mut self, wordings: &str) -> bool {
        self.eat(wordings)
    }

    /// Passes the longest wording of a table that has no `#`, and gives its meaning.
    pub fn look_up<T>(&mut self, table: &'static [(&str, T)]) -> Option<&'static T> {
        let (meaning, _) = self.look_up_with(table, |_| None::<()>)?;
        Some(meaning)
    }

    /// The same for any table. It also gives what `blank` read in the place of each `#`.
    pub fn look_up_with<T, B: Clone>(
        &mut self,
        table: &'static [(&str, T)],
        blank: impl Fn(&mut Self) -> Option<B>,
    ) -> Option<(&'static T, Vec<B>)> {
        let start = *self;
        // Many wordings begin with a blank, so it is read once for them all.
        let mut after_blank = start;
        let first_blank = blank(&mut after_blank);
        let mut longest = None;
        for (wordings, meaning) in table {
            let may_fit_blank = first_blank.is_some() && wordings.contains('#');
            if !may_fit_blank && !start.may_see(wordings) {
                continue;
            }
            for wording in wordings.split('|') {
                let (mut ahead, mut blanks, wording) = match wording.strip_prefix('#') {
                    None => (start, Vec::new(), wording),
                    Some(_) if first_blank.is_none() => continue,
                    Some(rest) => (after_blank, Vec::from_iter(first_blank.clone()), rest),
                };
                let fits = ahead.eat_wording(wording, &blank, &mut blanks);
                if fits && ahead.rest.len() < self.rest.len() {
                    *self = ahead;
                    longest = Some((meaning, blanks));
                }
            }
        }
        longest
    }

    fn eat_wording<B>(
        &mut self,
        wording: &str,
        blank: &impl Fn(&mut Self) -> Option<B>,
        blanks: &mut Vec<B>,
    ) -> bool {
        for (index, text) in wording.split('#').enumerate() {
            if index > 0 {
                let Some(filled) = blank(self) else {
                    return false;
                };
                blanks.push(filled);
            }
            if !self.eat_text(text) {
                return false;
            }
        }
        true
    }

    /// Passes the letters for which `belongs` holds, if there are any.
    pub fn run(&mut self, belongs: impl Fn(char) -> bool) -> Option<&'a str> {
        let text = self.rest.trim_start();
        let rest = text.trim_start_matches(belongs);
        if rest.len() == text.len() {
            return None;
        }
        self.rest = rest;
        Some(&text[..text.len() - rest.len()])
    }

    /// Passes one word of either script, or else one sign.
    pub fn skip_word(&mut self) {
        if self.run(is_latin).is_none() && self.run(is_hangul).is_none() {
            let mut letters = self.rest.trim_start().chars();
            letters.next();
            self.rest = letters.as_str();
        }
    }

    /// The text between two signs, of which the first comes next.
    pub fn enclosed(&mut self, open: char, close: char) -> Option<&'a str> {
        let after_open = self.rest.trim_start().strip_prefix(open)?;
        let (inside, rest) = after_open.split_once(close)?;
        self.rest = rest;
        Some(inside)
    }

    /// A whole number: `1000`, `1,000`, `1 000`, `1e3` or `1천`.
    pub fn number(&mut self) -> Option<Formula<Term>> {
        self.attempt(|cursor| {
            let first = cursor.run(|letter| letter.is_ascii_digit())?;
            let mut digits = first.to_owned();
            while first.len() <= 3
                && let Some(group) = cursor.thousands()
            {
                digits += group;
            }
            let is_padded = first.len() > 1 && first.starts_with('0');
            if digits.len() > MAX_DIGITS || is_padded || cursor.has_odd_tail() {
                return None;
            }
            let written: Int = digits.parse().ok()?;
            let number = cursor.scaled(written)?;
            let is_plain = number == written && digits == first && !cursor.sees("^");
            match LostPower::of(first) {
                Some(power) if is_plain => Some(Formula::LostPower(power)),
                _ => Some(Formula::Number(number)),
            }
        })
    }

    /// Whether decimal places follow, or a group that is not of three digits and begins no chain.
    fn has_odd_tail(&self) -> bool {
        let Some(tail) = self.rest.strip_prefix(['.', ',']) else {
            return false;
        };
        let after_digits = tail.trim_start_matches(|c: char| c.is_ascii_digit() || c == ' ');
        let begins_chain = self.rest.starts_with(',') && after_digits.starts_with(['≤', '<']);
        starts_with_digit(tail) && !begins_chain
    }

    /// A further group of three digits, with the sign before it.
    fn thousands(&mut self) -> Option<&'a str> {
        let text = self.rest.strip_prefix([',', ' ', '\''])?;
        let rest = text.trim_start_matches(|letter: char| letter.is_ascii_digit());
        if text.len() - rest.len() != 3 {
            return None;
        }
        self.rest = rest;
        Some(&text[..3])
    }

    /// The number times the `e9` or `만` that follows it, unless that is too large.
    fn scaled(&mut self, mut number: Int) -> Option<Int> {
        if let Some(exponent) = self.rest.strip_prefix('e')
            && starts_with_digit(exponent)
        {
            self.rest = exponent;
            let exponent = self.run(|letter| letter.is_ascii_digit())?.parse().ok()?;
            return Operator::Multiply.apply(number, Operator::Power.apply(10, exponent)?);
        }
        while !self.rest.starts_with(' ')
            && let Some(magnitude) = self.look_up(MAGNITUDES)
        {
            number = Operator::Multiply.apply(number, *magnitude)?;
        }
        Some(number)
    }
}

fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|letter: char| letter.is_ascii_digit())
}

/// Whether a letter can be part of a name.
pub fn is_latin(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_'
}

pub fn is_hangul(letter: char) -> bool {
    matches!(letter, '가'..='힣')
}

/// Whether `word` stands in the text, and not as a part of a longer Latin word.
pub fn has_word(text: &str, word: &str) -> bool {
    text.match_indices(word).any(|(at, _)| {
        let joins_before = word.starts_with(is_latin) && text[..at].ends_with(is_latin);
        let joins_after = word.ends_with(is_latin) && text[at + word.len()..].starts_with(is_latin);
        !joins_before && !joins_after
    })
}

/// Whether one of some wordings stands anywhere in the text.
pub fn mentions(text: &str, wordings: &str) -> bool {
    let text = text.to_ascii_lowercase();
    wordings.split('|').any(|word| has_word(&text, word))
}
