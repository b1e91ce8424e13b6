//! Moving through the text. A method named `eat…` reads something if it comes next and tells
//! whether it did, and one named `expect…` makes a fault of its absence.

use std::mem::replace;

use crate::description::fault::{Fault, LineColumn, Parsed};
use crate::support::text;

const MAX_DEPTH: usize = 12;

/// Signs and words of other languages, and what a description has in their place.
#[rustfmt::skip]
const HABITS: &[(&[&str], &str)] = &[
    (&[" ", "\t"], "write a field without spaces, as in n:1..9"),
    (&["&", "|"], "join conditions with and or or"),
    (&["!"], "write not before a condition, or != between two values"),
    (&["=", "≤", "≥", "≠"], "write n:1..9 for a field, and ==, !=, <= or >= to compare"),
    (&["<", ">"], "write a comparison on a line of its own, after where"),
    (&["'", "“", "`"], "write a text in double quotes"),
    (&["[", "\\"], "write a pattern between slashes, as in s:/[a-z]{1,9}/"),
    (&["."], "write a range as 1..9, and a decimal as 0.5"),
    (&[":", ";", ",", "times", "end"], "leave it out"),
    (&["true", "false"], "write 1 for true and 0 for false"),
    (&["int", "long", "float"], "write a range, as in 1..100 or 0.00..1.00"),
    (&["str", "string", "char"], "write a pattern, as in /[a-z]{1,9}/"),
    (&["for", "while", "until"], "write repeat n as i, or repeat 1..9 until \"0\", over a block"),
    (&["if", "else"], "write either and or for the forms of a line, or where not a or b"),
    (&["in"], "write x:in(a) or x:1|2|3 for a field, or x == 1 or x == 2 for a rule"),
    (&["where", "sometimes", "repeat"], "start a new line with it"),
];

/// A line that is neither empty nor a comment, with its indentation.
#[derive(Clone, Copy, Default)]
pub struct SourceLine<'a> {
    pub number: usize,
    pub text: &'a str,
}

#[derive(Default)]
pub struct Cursor<'a> {
    /// The lines that are still to come.
    pub lines: &'a [SourceLine<'a>],
    pub line: SourceLine<'a>,
    /// What is left of that line.
    pub rest: &'a str,
    pub surrounding: Surrounding,
    /// How many blocks and brackets are open.
    depth: usize,
    /// The first `?`. It is read as 1, so that any other fault of a draft is still found.
    pub unfilled: Option<LineColumn>,
}

/// Where an expression stands, which decides what a space and a comma mean in it.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Surrounding {
    /// Among the fields of a line, where a space ends a field.
    #[default]
    Fields,
    /// Within brackets or after a keyword, where spaces are free.
    Enclosed,
    /// The same, but a comma may end the expression, as in `min(5,100)`.
    Arguments,
}

impl<'a> Cursor<'a> {
    pub fn new(lines: &'a [SourceLine<'a>]) -> Cursor<'a> {
        Cursor {
            lines,
            ..Cursor::default()
        }
    }

    pub fn start_next_line(&mut self) {
        self.line = self.lines[0];
        self.lines = &self.lines[1..];
        self.rest = self.line.text.trim_start();
    }

    pub fn place(&self) -> LineColumn {
        let before = &self.line.text[..self.line.text.len() - self.rest.len()];
        LineColumn {
            line: self.line.number,
            column: 1 + before.chars().count(),
        }
    }

    pub fn fault_here(&self, cause: impl Into<String>) -> Fault {
        self.place().fault(cause)
    }

    pub fn expected(&self, what: &str) -> Fault {
        let next_word = self.rest.split([' ', '\t']).next().unwrap_or_default();
        let found = if self.rest.is_empty() {
            "the end of the line".to_owned()
        } else if next_word.is_empty() {
            "a space".to_owned()
        } else {
            format!("`{}`", text::visible(text::clip(next_word, 20)))
        };
        let advice = self.advice().map(|advice| format!(": {advice}"));
        let advice = advice.unwrap_or_default();
        self.fault_here(format!("expected {what}, found {found}{advice}"))
    }

    /// What to write in place of the next word or sign, if that is one of the `HABITS`.
    fn advice(&self) -> Option<&'static str> {
        let found = match self.word() {
            "" => self.rest.split_inclusive(|_| true).next()?,
            word => word,
        };
        let (_, advice) = HABITS.iter().find(|(habits, _)| habits.contains(&found))?;
        Some(advice)
    }

    pub fn eat(&mut self, sign: &str) -> bool {
        let Some(rest) = self.rest.strip_prefix(sign) else {
            return false;
        };
        self.rest = rest;
        true
    }

    /// Reads a sign or a whole word, and the free spaces after it.
    pub fn eat_token(&mut self, token: &str) -> bool {
        let word = self.word();
        let is_other_word = !word.is_empty() && word != token;
        if is_other_word || !self.eat(token) {
            return false;
        }
        self.skip_free_spaces();
        true
    }

    /// Reads a keyword and the spaces after it, unless it is misused as the name of a field.
    pub fn eat_keyword(&mut self, keyword: &str) -> bool {
        if self.word() != keyword || self.at_declaration() {
            return false;
        }
        self.rest = self.after_word().trim_start();
        true
    }

    pub fn expect(&mut self, sign: &str, what: &str) -> Parsed<()> {
        if !self.eat(sign) {
            return Err(self.expected(what));
        }
        Ok(())
    }

    pub fn expect_letter(&mut self, what: &str) -> Parsed<char> {
        let mut letters = self.rest.chars();
        let letter = letters.next().ok_or_else(|| self.expected(what))?;
        self.rest = letters.as_str();
        Ok(letter)
    }

    pub fn expect_end(&mut self) -> Parsed<()> {
        if !self.at_end() {
            return Err(self.expected("the end of the line"));
        }
        Ok(())
    }

    pub fn skip_spaces(&mut self) {
        self.rest = self.rest.trim_start();
    }

    /// Skips spaces, unless a space would end a field here.
    pub fn skip_free_spaces(&mut self) {
        if self.surrounding != Surrounding::Fields {
            self.skip_spaces();
        }
    }

    /// Skips spaces, and tells whether at most a comment is left.
    pub fn at_end(&mut self) -> bool {
        self.skip_spaces();
        self.rest.is_empty() || self.rest.starts_with('#')
    }

    /// Whether the name of a new field or list comes next, as in `n:` and `a[`.
    pub fn at_declaration(&self) -> bool {
        self.after_word().starts_with([':', '['])
    }

    /// The letters and digits that come next, which stay unread.
    pub fn word(&self) -> &'a str {
        &self.rest[..self.rest.len() - self.after_word().len()]
    }

    pub fn after_word(&self) -> &'a str {
        self.rest
            .trim_start_matches(|c: char| c.is_alphanumeric() || c == '_')
    }

    /// Reads something one level deeper. The limit keeps the recursion within the stack.
    pub fn nested<T>(&mut self, inner: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth == MAX_DEPTH {
            let cause = format!("expected at most {MAX_DEPTH} levels of nesting: write it flatter");
            return Err(self.fault_here(cause));
        }
        self.depth += 1;
        let result = inner(self);
        self.depth -= 1;
        result
    }

    /// Reads something in which spaces are free.
    pub fn enclosed<T>(&mut self, inner: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.within(Surrounding::Enclosed, inner)
    }

    /// Reads something in which spaces are free, and which a comma may end.
    pub fn argument<T>(&mut self, inner: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.within(Surrounding::Arguments, inner)
    }

    fn within<T>(
        &mut self,
        surrounding: Surrounding,
        inner: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Parsed<T> {
        let outside = replace(&mut self.surrounding, surrounding);
        self.skip_spaces();
        let result = self.nested(inner);
        self.surrounding = outside;
        result
    }
}
