//! Moving through one line. A method named `eat…` reads something if it comes next and tells
//! whether it did, and one named `expect…` makes a fault of its absence.

use std::mem::replace;

use super::{MAX_DEPTH, Parsed, Parser};
use crate::description::Fault;
use crate::description::syntax::Place;
use crate::support::text;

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

impl<'a> Parser<'a> {
    pub fn place(&self) -> Place {
        let before = &self.line.text[..self.line.text.len() - self.rest.len()];
        Place {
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
        self.fault_here(format!("expected {what}, found {found}"))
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
        if self.context != Surrounding::Fields {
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
            return Err(self.fault_here(format!("expected at most {MAX_DEPTH} levels of nesting")));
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
        context: Surrounding,
        inner: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Parsed<T> {
        let outside = replace(&mut self.context, context);
        self.skip_spaces();
        let result = self.nested(inner);
        self.context = outside;
        result
    }
}
