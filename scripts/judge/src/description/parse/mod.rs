//! Turns the text of a description into its syntax, or into the first fault.
//!
//! This is a recursive descent over the characters of each line, with no tokens between. It follows
//! the grammar in `docs/descriptions.md`, and it resolves names and checks types as it goes.
//!
//! | File | Reads |
//! |---|---|
//! | `blocks` | Indentation and statements |
//! | `fields` | The fields, lists and groups of a line |
//! | `pattern` | What stands between two slashes |
//! | `expression`, `literal`, `calls` | Bounds and conditions, which `types` checks |
//!
//! `cursor` has the moves through a line. When all is read, `layout` checks the whole.

mod blocks;
mod calls;
mod cursor;
mod expression;
mod fields;
mod layout;
mod literal;
mod pattern;
mod types;

use super::Fault;
use super::syntax::{Field, Loop, Place, Slot, Sometimes, Syntax};
use crate::language::Style;
use crate::support::text;
use cursor::Surrounding;

const MAX_BYTES: usize = 64 << 10;
const MAX_WIDTH: usize = 1000;
const MAX_FIELDS: usize = 1000;
const MAX_DEPTH: usize = 12;

type Parsed<T> = Result<T, Fault>;

/// A line that is neither empty nor a comment, with its indentation.
#[derive(Clone, Copy, Default)]
struct SourceLine<'a> {
    number: usize,
    text: &'a str,
}

#[derive(Default)]
struct Parser<'a> {
    /// The lines that are still to come.
    lines: &'a [SourceLine<'a>],
    line: SourceLine<'a>,
    /// What is left of that line.
    rest: &'a str,
    context: Surrounding,
    /// How many blocks and brackets are open.
    depth: usize,
    /// Whether the description is in stdin style, which alone has `until`.
    allows_until: bool,

    fields: Vec<Field>,
    loops: Vec<Loop>,
    sometimes: Vec<Sometimes>,
    /// The loops that have begun and not ended, outermost first.
    open_loops: Vec<usize>,
    /// The `either` that is being read, and which of its lines.
    branch: Option<(Slot, usize)>,
    /// How many letters the classes of all patterns so far hold.
    class_letters: usize,
    /// The first `?`. It is read as 1, so that any other fault of a draft is still found.
    unfilled: Option<Place>,
}

pub fn parse(bytes: &[u8], style: Style) -> Parsed<Syntax> {
    let start = Place { line: 1, column: 1 };
    if bytes.len() > MAX_BYTES {
        return Err(start.fault("a description has at most 64 KB"));
    }
    let lines = source_lines(text::without_bom(bytes))?;
    if lines.is_empty() {
        return Err(start.fault("expected a line of fields, such as n:1..100"));
    }
    let mut parser = Parser {
        lines: &lines,
        allows_until: style == Style::Stdin,
        ..Parser::default()
    };
    let block = parser.top_block()?;
    let description = Syntax {
        style,
        fields: parser.fields,
        loops: parser.loops,
        block,
        sometimes: parser.sometimes,
    };
    layout::check(&description)?;
    if let Some(place) = parser.unfilled {
        let mut fault = place
            .fault("expected a number in place of ?, or at the start of a pattern its letters");
        fault.unfilled = true;
        return Err(fault);
    }
    Ok(description)
}

fn source_lines(bytes: &[u8]) -> Parsed<Vec<SourceLine<'_>>> {
    let mut lines = Vec::new();
    for (number, bytes) in (1..).zip(text::lines(bytes)) {
        let place = |offset: usize| Place {
            line: number,
            column: 1 + String::from_utf8_lossy(&bytes[..offset]).chars().count(),
        };
        let text = match str::from_utf8(bytes) {
            Ok(text) => text.trim_end(),
            Err(error) => return Err(place(error.valid_up_to()).fault("expected UTF-8 text")),
        };
        if let Some(at) = text.find('\r') {
            return Err(place(at).fault("a line ends in CR alone: save it with LF or CRLF"));
        }
        if text.is_empty() || text.trim_start().starts_with('#') {
            continue;
        }
        if text.chars().count() > MAX_WIDTH {
            return Err(place(0).fault("a line has at most 1,000 characters"));
        }
        lines.push(SourceLine { number, text });
    }
    Ok(lines)
}
