//! Moving through the words of a line, or the tokens of JSON that is known to be well formed.

use std::borrow::Cow;

use crate::description::syntax::{Notation, Trouble};
use crate::support::{json, text};

/// A misfit that is placed by how many bytes of the input are left. Finding its line takes longer,
/// and most of them only send an `either` on to its next line.
pub struct Miss {
    pub bytes_left: usize,
    pub description_line: usize,
    pub cause: String,
}

pub type Read<T> = Result<T, Box<Miss>>;

pub struct Cursor<'a> {
    /// What is still to be read.
    pub rest: &'a str,
    pub notation: Notation,
    /// Whether these are the words within one JSON string.
    pub is_within_string: bool,
    /// The bytes that were left when the last line began. A broken rule is placed there.
    pub left_at_line_start: usize,
}

fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\r')
}

/// The start of `text`, as far as `belongs` holds for its bytes.
fn prefix(text: &str, belongs: impl Fn(u8) -> bool) -> &str {
    let end = text.bytes().position(|byte| !belongs(byte));
    &text[..end.unwrap_or(text.len())]
}

/// The JSON token at the start of `text`. A string keeps its quotes.
fn json_token(text: &str) -> &str {
    match text.as_bytes() {
        [quote @ (b'"' | b'\''), ..] => json_string(text, *quote),
        [b'[' | b']' | b'{', ..] => &text[..1],
        _ => prefix(text, |byte| {
            byte.is_ascii_alphanumeric() || b"+-.".contains(&byte)
        }),
    }
}

fn json_string(text: &str, quote: u8) -> &str {
    let mut is_escaped = false;
    for (at, byte) in text.bytes().enumerate().skip(1) {
        if byte == quote && !is_escaped {
            return &text[..=at];
        }
        is_escaped = byte == b'\\' && !is_escaped;
    }
    text
}

impl<'a> Cursor<'a> {
    pub fn advance(&mut self, over: &str) {
        self.rest = &self.rest[over.len()..];
    }

    /// Skips to the next word of this line, or to the next JSON token.
    pub fn skip_separators(&mut self) {
        match self.notation {
            Notation::Words => self.advance(prefix(self.rest, is_blank)),
            Notation::Json => {
                let is_separator = |c: char| c.is_whitespace() || c == ',';
                self.rest = self.rest.trim_start_matches(is_separator);
            }
        }
    }

    /// Skips separators, and tells whether the line or the JSON list ends there.
    pub fn at_end(&mut self) -> bool {
        self.skip_separators();
        let end = match self.notation {
            Notation::Words => b'\n',
            Notation::Json => b']',
        };
        self.rest.bytes().next().is_none_or(|byte| byte == end)
    }

    /// It stops at the start of a line, since a text may begin with spaces.
    pub fn skip_blank_lines(&mut self) {
        let blanks = prefix(self.rest, |byte| is_blank(byte) || byte == b'\n');
        if blanks.len() == self.rest.len() {
            self.advance(blanks);
        } else if let Some(last_break) = blanks.rfind('\n') {
            self.advance(&blanks[..=last_break]);
        }
        if self.notation == Notation::Json {
            self.skip_separators();
        }
    }

    /// The next word or JSON token, which stays unread.
    pub fn word(&self) -> &'a str {
        match self.notation {
            Notation::Words => prefix(self.rest, |byte| !is_blank(byte) && byte != b'\n'),
            Notation::Json => json_token(self.rest),
        }
    }

    /// The rest of this line, which stays unread.
    pub fn rest_of_line(&self) -> &'a str {
        prefix(self.rest, |byte| byte != b'\n').trim_end_matches('\r')
    }

    /// The text that a word stands for. In JSON, only a string has one.
    pub fn text(&self, word: &'a str) -> Option<Cow<'a, str>> {
        match self.notation {
            Notation::Words => Some(word.into()),
            Notation::Json => Some(json::parse(word).ok()?.as_str()?.to_owned().into()),
        }
    }

    /// Reads the words of `text`, however they are spaced, or else reads nothing.
    pub fn eat_words(&mut self, text: &str) -> bool {
        let start = self.rest;
        for word in text.split_ascii_whitespace() {
            if self.at_end() || self.word() != word {
                self.rest = start;
                return false;
            }
            self.advance(word);
        }
        true
    }

    pub fn open_list(&mut self, description_line: usize) -> Read<()> {
        self.bracket("[", description_line, "a list")
    }

    pub fn close_list(&mut self, description_line: usize) -> Read<()> {
        self.bracket("]", description_line, "the end of the list")
    }

    fn bracket(&mut self, bracket: &str, description_line: usize, what: &str) -> Read<()> {
        self.skip_separators();
        if !self.rest.starts_with(bracket) {
            return Err(self.expected(description_line, what));
        }
        self.advance(bracket);
        Ok(())
    }

    /// Reads a line break, for which the end of the input will do.
    pub fn end_line(&mut self, description_line: usize, what: &str) -> Read<()> {
        if !self.at_end() {
            return Err(self.expected(description_line, what));
        }
        self.rest = self.rest.get(1..).unwrap_or_default();
        Ok(())
    }

    pub fn miss(&self, description_line: usize, cause: String) -> Box<Miss> {
        Box::new(Miss {
            bytes_left: self.rest.len(),
            description_line,
            cause,
        })
    }

    pub fn miss_at_line_start(&self, description_line: usize, cause: String) -> Box<Miss> {
        let mut miss = self.miss(description_line, cause);
        miss.bytes_left = self.left_at_line_start;
        miss
    }

    pub fn expected(&mut self, description_line: usize, what: &str) -> Box<Miss> {
        let at_end = self.at_end();
        let found = if self.rest.is_empty() && self.is_within_string {
            "the end of the string".to_owned()
        } else if self.rest.is_empty() {
            "the end of the input".to_owned()
        } else if at_end && self.notation == Notation::Words {
            "the end of the line".to_owned()
        } else {
            format!("`{}`", text::visible(text::clip(self.word(), 30)))
        };
        self.miss(description_line, format!("expected {what}, found {found}"))
    }

    pub fn meaningless(&self, description_line: usize, trouble: Trouble) -> Box<Miss> {
        let cause = format!("the description's line has no meaning here: {trouble}");
        self.miss(description_line, cause)
    }
}
