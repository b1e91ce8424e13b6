//! Moving through the words of a line, or the tokens of JSON that is known to be well formed.

use std::borrow::Cow;

use super::{Miss, Read, Reader};
use crate::spec::scope::Trouble;
use crate::support::{json, text};

fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\r')
}

impl<'a> Reader<'a> {
    /// Splits the rest at the first byte for which `stop` holds.
    pub fn split(&self, stop: impl Fn(u8) -> bool) -> (&'a str, &'a str) {
        self.rest
            .split_at(self.rest.bytes().position(stop).unwrap_or(self.rest.len()))
    }

    /// Skips to the next word, and tells whether the line or JSON list ends instead.
    pub fn at_end(&mut self) -> bool {
        self.rest = match self.json {
            true => self
                .rest
                .trim_start_matches(|c: char| c.is_whitespace() || c == ','),
            false => self.split(|byte| !is_blank(byte)).1,
        };
        self.rest
            .bytes()
            .next()
            .is_none_or(|byte| byte == if self.json { b']' } else { b'\n' })
    }

    /// Stops at the start of a line, as a text may begin with spaces.
    pub fn skip_blank_lines(&mut self) {
        let (blanks, rest) = self.split(|byte| !is_blank(byte) && byte != b'\n');
        let lines = if rest.is_empty() {
            blanks.len()
        } else {
            blanks.rfind('\n').map_or(0, |end| end + 1)
        };
        self.rest = &self.rest[lines..];
        if self.json {
            self.at_end();
        }
    }

    /// The next word or JSON token, which stays unread.
    pub fn word(&self) -> &'a str {
        let mut escaped = false;
        match self.rest.as_bytes() {
            _ if !self.json => self.split(|byte| is_blank(byte) || byte == b'\n').0,
            [quote @ (b'"' | b'\''), inside @ ..] => {
                let end = inside.iter().position(|byte| {
                    let closes = byte == quote && !escaped;
                    escaped = *byte == b'\\' && !escaped;
                    closes
                });
                &self.rest[..end.map_or(self.rest.len(), |end| end + 2)]
            }
            [b'[' | b']' | b'{', ..] => &self.rest[..1],
            _ => {
                self.split(|byte| !byte.is_ascii_alphanumeric() && !b"+-.".contains(&byte))
                    .0
            }
        }
    }

    /// The text that a word stands for: in JSON, only a string has one.
    pub fn text(&self, word: &'a str) -> Option<Cow<'a, str>> {
        if self.json {
            Some(json::parse(word).ok()?.as_str()?.to_owned().into())
        } else {
            Some(word.into())
        }
    }

    pub fn miss(&self, spec_line: usize, cause: String) -> Box<Miss> {
        Box::new(Miss {
            left: self.rest.len(),
            spec_line,
            cause,
        })
    }

    pub fn expected(&mut self, spec_line: usize, what: &str) -> Box<Miss> {
        let found = match self.at_end() {
            true if self.rest.is_empty() => "the end of the input".to_owned(),
            true if !self.json => "the end of the line".to_owned(),
            _ => format!("`{}`", text::visible(text::clip(self.word(), 30))),
        };
        self.miss(spec_line, format!("expected {what}, found {found}"))
    }

    pub fn trouble(&self, spec_line: usize, trouble: Trouble) -> Box<Miss> {
        self.miss(
            spec_line,
            format!("the description's line has no meaning here: {trouble}"),
        )
    }

    /// Reads the words of `text`, however they are spaced, or nothing.
    pub fn eat_words(&mut self, text: &str) -> bool {
        let start = self.rest;
        let found = text.split_ascii_whitespace().all(|word| {
            let found = !self.at_end() && self.word() == word;
            self.rest = &self.rest[if found { word.len() } else { 0 }..];
            found
        });
        self.rest = if found { self.rest } else { start };
        found
    }

    pub fn bracket(&mut self, spec_line: usize, bracket: char) -> Read<()> {
        self.at_end();
        let what = if bracket == '[' {
            "a list"
        } else {
            "the end of the list"
        };
        self.rest = self
            .rest
            .strip_prefix(bracket)
            .ok_or_else(|| self.expected(spec_line, what))?;
        Ok(())
    }

    pub fn end_line(&mut self, spec_line: usize, what: &str) -> Read<()> {
        if !self.at_end() {
            return Err(self.expected(spec_line, what));
        }
        self.rest = self.rest.get(1..).unwrap_or("");
        Ok(())
    }
}
