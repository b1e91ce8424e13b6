//! Reads an input against a description, and gives the value of every field or the first misfit.
//!
//! `reader` walks through the description, `field` reads one value, `matching` fits a text to a
//! pattern, and `cursor` moves through the input.

mod cursor;
mod field;
mod matching;
mod reader;

use super::fault::Misfit;
use super::syntax::{Notation, Syntax};
use super::value::Value;
use crate::support::{json, text};

/// The value of every field.
pub fn read(syntax: &Syntax, input: &[u8]) -> Result<Vec<Value>, Misfit> {
    let input = checked_text(syntax, text::without_bom(input))?;
    let miss = match reader::read_values(syntax, input) {
        Ok(values) => return Ok(values),
        Err(miss) => miss,
    };

    let is_one_line = syntax.notation() == Notation::Words && !input.contains('\n');
    if is_one_line && let Some(at) = input.trim_end().find('\r') {
        let cause = "a line ends in CR alone: save it with LF or CRLF";
        return Err(misfit_after(
            &input.as_bytes()[..at],
            miss.description_line,
            cause,
        ));
    }
    let before = &input.as_bytes()[..input.len() - miss.bytes_left];
    Err(misfit_after(before, miss.description_line, &miss.cause))
}

/// The input as text. In function style it is checked to be JSON, which the reader relies on.
fn checked_text<'a>(syntax: &Syntax, input: &'a [u8]) -> Result<&'a str, Misfit> {
    let description_line = syntax.fields.first().map_or(1, |field| field.place.line);
    let text = str::from_utf8(input).map_err(|error| {
        let before = &input[..error.valid_up_to()];
        misfit_after(before, description_line, "expected UTF-8 text")
    })?;
    if syntax.notation() == Notation::Json
        && let Err(error) = json::parse_sequence(text)
    {
        return Err(Misfit {
            line: error.line,
            column: error.column,
            description_line,
            cause: error.cause,
        });
    }
    Ok(text)
}

/// A misfit at the place that follows the text `before`.
fn misfit_after(before: &[u8], description_line: usize, cause: &str) -> Misfit {
    let is_line_break = |byte: &u8| *byte == b'\n';
    let last_line = before.rsplit(is_line_break).next().unwrap_or_default();
    Misfit {
        line: before.split(is_line_break).count(),
        column: 1 + String::from_utf8_lossy(last_line).chars().count(),
        description_line,
        cause: cause.to_owned(),
    }
}
