//! From the text of a description to its syntax. This file moves through one line.

mod expression;
mod layout;
mod lines;
mod pattern;

use super::Fault;
use super::syntax::{Description, Field, Loop, Place, Slot};
use crate::language::Style;
use crate::support::text;

const MAX_BYTES: usize = 64 << 10;
const MAX_WIDTH: usize = 1000;
const MAX_FIELDS: usize = 1000;
const MAX_DEPTH: usize = 12;

type Parsed<T> = Result<T, Fault>;

struct Parser<'a> {
    style: Style,
    /// The lines still to come, each with its number, the next one last.
    lines: Vec<(usize, &'a str)>,
    line: (usize, &'a str),
    rest: &'a str,
    fields: Vec<Field>,
    loops: Vec<Loop>,
    /// The loops that have begun and not ended.
    open: Vec<usize>,
    branch: Option<(Slot, usize)>,
    depth: usize,
    /// Letters in the classes so far.
    letters: usize,
    /// Outside brackets, a space ends a field.
    spaces_allowed: bool,
    commas_separate: bool,
    unfilled: Option<Place>,
}

pub fn parse(bytes: &[u8], style: Style) -> Parsed<Description> {
    let start = Place { line: 1, column: 1 };
    if bytes.len() > MAX_BYTES {
        return Err(start.fault("a description has at most 64 KB"));
    }
    let mut lines = Vec::new();
    for (line, bytes) in (1..).zip(text::lines(text::without_bom(bytes))) {
        let fault = |before: &[u8], cause| {
            Place {
                line,
                column: String::from_utf8_lossy(before).chars().count() + 1,
            }
            .fault(cause)
        };
        let text = str::from_utf8(bytes)
            .map_err(|error| fault(&bytes[..error.valid_up_to()], "expected UTF-8 text"))?
            .trim_end();
        if let Some(at) = text.find('\r') {
            return Err(fault(
                &bytes[..at],
                "a line ends in CR alone: save it with LF or CRLF",
            ));
        } else if !text.is_empty() && !text.trim_start().starts_with('#') {
            if text.chars().count() > MAX_WIDTH {
                return Err(fault(&[], "a line has at most 1,000 characters"));
            }
            lines.push((line, text));
        }
    }
    lines.reverse();
    let mut parser = Parser {
        style,
        lines,
        line: (1, ""),
        rest: "",
        fields: Vec::new(),
        loops: Vec::new(),
        open: Vec::new(),
        branch: None,
        depth: 0,
        letters: 0,
        spaces_allowed: false,
        commas_separate: false,
        unfilled: None,
    };
    let block = parser.all_lines()?;
    let description = Description {
        style,
        fields: parser.fields,
        loops: parser.loops,
        block,
    };
    layout::check(&description)?;
    match parser.unfilled {
        Some(place) => Err(Fault {
            unfilled: true,
            ..place.fault("expected a number in place of ?")
        }),
        None => Ok(description),
    }
}

impl<'a> Parser<'a> {
    fn place(&self) -> Place {
        let (line, text) = self.line;
        Place {
            line,
            column: text[..text.len() - self.rest.len()].chars().count() + 1,
        }
    }

    fn expected(&self, what: &str) -> Fault {
        let found = match self.rest.split([' ', '\t']).next() {
            _ if self.rest.is_empty() => "the end of the line".to_owned(),
            None | Some("") => "a space".to_owned(),
            Some(word) => format!("`{}`", text::visible(text::clip(word, 20))),
        };
        self.place()
            .fault(format!("expected {what}, found {found}"))
    }

    fn eat(&mut self, sign: &str) -> bool {
        self.rest
            .strip_prefix(sign)
            .map(|rest| self.rest = rest)
            .is_some()
    }

    fn expect(&mut self, sign: &str, what: &str) -> Parsed<()> {
        if self.eat(sign) {
            Ok(())
        } else {
            Err(self.expected(what))
        }
    }

    fn skip_spaces(&mut self) {
        self.rest = self.rest.trim_start();
    }

    fn gap(&mut self) {
        if self.spaces_allowed {
            self.skip_spaces();
        }
    }

    /// A sign or a whole word, and the gap after it.
    fn eat_token(&mut self, token: &str) -> bool {
        let found = (self.word().is_empty() || self.word() == token) && self.eat(token);
        if found {
            self.gap();
        }
        found
    }

    /// Skips spaces, and tells whether only a comment is left.
    fn at_end(&mut self) -> bool {
        self.skip_spaces();
        self.rest.is_empty() || self.rest.starts_with('#')
    }

    /// The letters and digits that come next.
    fn word(&self) -> &'a str {
        self.rest
            .split(|c: char| !c.is_alphanumeric() && c != '_')
            .next()
            .unwrap_or("")
    }

    fn known_name(&mut self) -> Parsed<Slot> {
        let name = self.word();
        if name.is_empty() {
            return Err(self.expected("a number or a name"));
        }
        let slot = self.fields.iter().position(|field| field.name == name);
        let slot = slot.ok_or_else(|| self.expected("an earlier name, or a text in quotes"))?;
        self.eat(name);
        Ok(slot)
    }

    fn quoted(&mut self) -> Parsed<String> {
        self.expect("\"", "a text in quotes")?;
        let mut text = String::new();
        while !self.eat("\"") {
            if self.rest.starts_with("\\\"") || self.rest.starts_with("\\\\") {
                self.eat("\\");
            }
            let letter = self
                .rest
                .chars()
                .next()
                .ok_or_else(|| self.expected("a closing quote"))?;
            text.push(letter);
            self.rest = &self.rest[letter.len_utf8()..];
        }
        Ok(text)
    }

    fn nested<T>(&mut self, inner: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth == MAX_DEPTH {
            return Err(self
                .place()
                .fault(format!("expected at most {MAX_DEPTH} levels of nesting")));
        }
        self.depth += 1;
        let result = inner(self);
        self.depth -= 1;
        result
    }

    /// Something within brackets, where spaces are free.
    fn enclosed<T>(
        &mut self,
        commas: bool,
        inner: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Parsed<T> {
        let outside = (self.spaces_allowed, self.commas_separate);
        (self.spaces_allowed, self.commas_separate) = (true, commas);
        self.skip_spaces();
        let result = self.nested(inner);
        (self.spaces_allowed, self.commas_separate) = outside;
        result
    }
}
