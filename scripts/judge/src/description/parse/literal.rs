//! Numbers and texts that are written out.

use super::cursor::{Cursor, Surrounding};
use super::types::{INTEGER, Item, MAX_PLACES, Typed};
use crate::description::fault::{LineColumn, Parsed};
use crate::description::value::Int;

/// The digits of a number such as `1.5e3`, without underscores.
#[derive(Default)]
struct Numeral {
    whole: String,
    fraction: String,
    exponent: Option<String>,
}

pub fn quoted(cursor: &mut Cursor) -> Parsed<String> {
    cursor.expect("\"", "a text in quotes")?;
    let mut text = String::new();
    while !cursor.eat("\"") {
        if cursor.rest.starts_with(r#"\""#) || cursor.rest.starts_with(r"\\") {
            cursor.eat("\\");
        }
        text.push(cursor.expect_letter("a closing quote")?);
    }
    Ok(text)
}

pub fn numeral(cursor: &mut Cursor) -> Parsed<Typed> {
    let place = cursor.place();
    let mut numeral = Numeral {
        whole: digits(cursor),
        ..Numeral::default()
    };
    // The point of `1..9` is none.
    if let [b'.', b'0'..=b'9', ..] = cursor.rest.as_bytes() {
        cursor.eat(".");
        numeral.fraction = digits(cursor);
    }
    if cursor.eat("e") || cursor.eat("E") {
        numeral.exponent = Some(digits(cursor));
    }

    if at_thousands_comma(cursor) {
        return Err(place.fault("write a number without commas: 100000, 100_000 or 1e5"));
    }
    if numeral.exponent.as_deref() == Some("") {
        return Err(cursor.expected("a power of ten, as in 2e5; a decimal is written 0.001"));
    }
    if !cursor.word().is_empty() {
        return Err(cursor.expected("an operator, as in 2*n"));
    }
    numeral.value(place)
}

/// Among arguments, `5,100` is two numbers. `5,000` is taken for one everywhere.
fn at_thousands_comma(cursor: &Cursor) -> bool {
    let [b',', first @ b'0'..=b'9', b'0'..=b'9', b'0'..=b'9', ..] = cursor.rest.as_bytes() else {
        return false;
    };
    *first == b'0' || cursor.surrounding != Surrounding::Arguments
}

fn digits(cursor: &mut Cursor) -> String {
    let is_digit = |c: char| c.is_ascii_digit() || c == '_';
    let after = cursor.rest.trim_start_matches(is_digit);
    let digits = &cursor.rest[..cursor.rest.len() - after.len()];
    cursor.rest = after;
    digits.replace('_', "")
}

impl Numeral {
    /// With an exponent it is an integer. Without one it has as many places as are written.
    fn value(&self, place: LineColumn) -> Parsed<Typed> {
        let Some(scaled) = self.without_point() else {
            let cause = "expected a number below 10^38, of at most 18 places: \
                         write a longer one as a pattern, such as /[1-9]\\d{0,99}/";
            return Err(place.fault(cause));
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
