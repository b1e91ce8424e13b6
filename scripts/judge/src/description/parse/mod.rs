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
//! They move a `Cursor` through the text, and note fields and loops in the `Declarations`. When all
//! is read, `layout` checks the whole. Every fault says what to write instead.

mod blocks;
mod calls;
mod cursor;
mod declarations;
mod expression;
mod fields;
mod layout;
mod literal;
mod pattern;
mod types;

use super::fault::{LineColumn, Parsed};
use super::syntax::Syntax;
use crate::language::Style;
use crate::support::text;
use cursor::{Cursor, SourceLine};
use declarations::Declarations;

const MAX_BYTES: usize = 64 << 10;
const MAX_WIDTH: usize = 1000;

pub fn parse(bytes: &[u8], style: Style) -> Parsed<Syntax> {
    let start = LineColumn { line: 1, column: 1 };
    if bytes.len() > MAX_BYTES {
        return Err(start.fault("a description has at most 64 KB: write repeat for like lines"));
    }
    let lines = source_lines(text::without_bom(bytes))?;
    if lines.is_empty() {
        return Err(start.fault("expected a line of fields, such as n:1..100"));
    }
    let mut cursor = Cursor::new(&lines);
    let mut declared = Declarations::default();
    let block = blocks::top_block(&mut cursor, &mut declared)?;
    let syntax = Syntax {
        style,
        fields: declared.fields,
        loops: declared.loops,
        block,
        sometimes: declared.sometimes,
    };
    layout::check(&syntax)?;
    if let Some(place) = cursor.unfilled {
        let mut fault = place
            .fault("expected a number in place of ?, or at the start of a pattern its letters");
        fault.unfilled = true;
        return Err(fault);
    }
    Ok(syntax)
}

fn source_lines(bytes: &[u8]) -> Parsed<Vec<SourceLine<'_>>> {
    let mut lines = Vec::new();
    for (number, bytes) in (1..).zip(text::lines(bytes)) {
        let place = |offset: usize| LineColumn {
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
            return Err(place(0).fault("a line has at most 1,000 characters: write a list"));
        }
        lines.push(SourceLine { number, text });
    }
    Ok(lines)
}
