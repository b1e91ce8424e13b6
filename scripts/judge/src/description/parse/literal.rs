//! Numbers and texts that are written out.

use super::cursor::Surrounding;
use super::types::{INTEGER, Item, MAX_PLACES, Typed};
use super::{Parsed, Parser};
use crate::description::syntax::Place;
use crate::description::value::Int;

/// The digits of a number such as `1.5e3`, without underscores.
#[derive(Default)]
struct Numeral {
    whole: String,
    fraction: String,
    exponent: Option<String>,
}

impl Parser<'_> {
    pub fn quoted(&mut self) -> Parsed<String> {
        self.expect("\"", "a text in quotes")?;
        let mut text = String::new();
        while !self.eat("\"") {
            if self.rest.starts_with(r#"\""#) || self.rest.starts_with(r"\\") {
                self.eat("\\");
            }
            text.push(self.expect_letter("a closing quote")?);
        }
        Ok(text)
    }

    pub fn numeral(&mut self) -> Parsed<Typed> {
        let place = self.place();
        let mut numeral = Numeral {
            whole: self.digits(),
            ..Numeral::default()
        };
        // The point of `1..9` is none.
        if let [b'.', b'0'..=b'9', ..] = self.rest.as_bytes() {
            self.eat(".");
            numeral.fraction = self.digits();
        }
        if self.eat("e") || self.eat("E") {
            numeral.exponent = Some(self.digits());
        }

        if self.at_thousands_comma() {
            return Err(place.fault("write a number without commas: 100000, 100_000 or 1e5"));
        }
        if numeral.exponent.as_deref() == Some("") {
            return Err(self.expected("a power of ten, as in 2e5; a decimal is written 0.001"));
        }
        if !self.word().is_empty() {
            return Err(self.expected("an operator, as in 2*n"));
        }
        numeral.value(place)
    }

    /// Among arguments, `5,100` is two numbers. `5,000` is taken for one everywhere.
    fn at_thousands_comma(&self) -> bool {
        let [b',', first @ b'0'..=b'9', b'0'..=b'9', b'0'..=b'9', ..] = self.rest.as_bytes() else {
            return false;
        };
        *first == b'0' || self.context != Surrounding::Arguments
    }

    fn digits(&mut self) -> String {
        let is_digit = |c: char| c.is_ascii_digit() || c == '_';
        let after = self.rest.trim_start_matches(is_digit);
        let digits = &self.rest[..self.rest.len() - after.len()];
        self.rest = after;
        digits.replace('_', "")
    }
}

impl Numeral {
    /// With an exponent it is an integer. Without one it has as many places as are written.
    fn value(&self, place: Place) -> Parsed<Typed> {
        let Some(scaled) = self.without_point() else {
            return Err(place.fault("expected a number below 10^38, of at most 18 places"));
        };
        let places = self.fraction.len() as u32;
        if self.exponent.is_none() {
            return Ok(Typed::constant(scaled, Item::Number(places)));
        }
        let unit = Int::pow(10, places);
        if scaled % unit != 0 {
            return Err(place.fault("expected an integer; a decimal is written without e"));
        }
        Ok(Typed::constant(scaled / unit, INTEGER))
    }

    /// The number that it would be if it had no point, unless that is past the limits.
    fn without_point(&self) -> Option<Int> {
        if self.fraction.len() > MAX_PLACES as usize {
            return None;
        }
        let digits: Int = format!("{}{}", self.whole, self.fraction).parse().ok()?;
        let exponent = self.exponent.as_deref().unwrap_or("0").parse().ok()?;
        digits.checked_mul(Int::checked_pow(10, exponent)?)
    }
}
