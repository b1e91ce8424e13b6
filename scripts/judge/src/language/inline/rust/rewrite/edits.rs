//! A list of changes to a Rust text. Positions are always those of the unchanged text.

use std::ops::Range;

use crate::language::inline::inlined::Edit;
use crate::language::inline::rust::tokens::Tokens;

pub struct Edits<'a> {
    tokens: &'a Tokens<'a>,
    list: Vec<Edit>,
}

impl<'a> Edits<'a> {
    pub fn new(tokens: &'a Tokens<'a>) -> Edits<'a> {
        let list = Vec::new();
        Edits { tokens, list }
    }

    pub fn into_list(self) -> Vec<Edit> {
        self.list
    }

    pub fn replace_bytes(&mut self, bytes: Range<usize>, text: impl Into<String>) {
        let text = text.into();
        self.list.push(Edit { bytes, text });
    }

    pub fn replace_tokens(&mut self, tokens: Range<usize>, text: impl Into<String>) {
        self.replace_bytes(self.tokens.bytes(tokens), text);
    }

    pub fn insert(&mut self, byte: usize, text: impl Into<String>) {
        self.replace_bytes(byte..byte, text);
    }

    /// If the bytes fill their lines, those lines go too, with the blank ones after them. Otherwise
    /// a space stays, to keep the neighbours apart.
    pub fn remove_bytes(&mut self, bytes: Range<usize>) {
        let source = self.tokens.source;
        let before = source[..bytes.start].iter().rev();
        let indentation = before
            .take_while(|byte| matches!(byte, b' ' | b'\t'))
            .count();
        let line_start = bytes.start - indentation;
        let starts_a_line = source[..line_start].ends_with(b"\n");

        let after = &source[bytes.end..];
        let blank = &after[..after.len() - after.trim_ascii_start().len()];
        let last_line_end = blank.iter().rposition(|&byte| byte == b'\n');
        match last_line_end {
            Some(end) if starts_a_line => self.replace_bytes(line_start..bytes.end + end + 1, ""),
            _ => self.replace_bytes(bytes, " "),
        }
    }
}
