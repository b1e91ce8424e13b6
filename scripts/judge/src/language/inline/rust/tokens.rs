//! A Rust source as a list of tokens, which are referred to by their index.

use std::ops::Range;

use crate::language::inline::inliner::lines;
use crate::language::inline::mask::{Syntax, is_word, mask};

/// A token is a word, or any other byte of code alone. So `::` is two tokens, and so is a string:
/// its first and its last byte.
pub struct Tokens<'a> {
    pub source: &'a [u8],
    masked: Vec<u8>,
    spans: Vec<Range<usize>>,
    /// For a token that opens a bracket, the token that closes it. For any other, itself.
    closers: Vec<usize>,
}

/// What stands before an item's keyword.
pub struct Head {
    /// The `#` of each attribute.
    pub attributes: Vec<usize>,
    /// The first token after the attributes and the visibility.
    pub keyword: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(source: &'a [u8]) -> Self {
        let masked = mask(source, Syntax::Rust);
        let mut spans = Vec::new();
        let mut at = 0;
        for run in masked.chunk_by(|&a, &b| is_word(a) && is_word(b)) {
            if !run[0].is_ascii_whitespace() {
                spans.push(at..at + run.len());
            }
            at += run.len();
        }
        let closers = match_brackets(&masked, &spans);
        Tokens {
            source,
            masked,
            spans,
            closers,
        }
    }

    pub fn len(&self) -> usize {
        self.spans.len()
    }

    /// A token's text, which is empty past the last one.
    pub fn get(&self, index: usize) -> &[u8] {
        match self.spans.get(index) {
            Some(span) => &self.masked[span.clone()],
            None => &[],
        }
    }

    /// Whether the tokens from `index` on are these, which have spaces between them.
    pub fn are(&self, index: usize, expected: &str) -> bool {
        let mut pairs = (index..).zip(expected.as_bytes().split(|&byte| byte == b' '));
        pairs.all(|(index, token)| self.get(index) == token)
    }

    /// The position in the source at which a token starts.
    pub fn start(&self, index: usize) -> usize {
        let span = self.spans.get(index);
        span.map_or(self.source.len(), |span| span.start)
    }

    pub fn end(&self, index: usize) -> usize {
        let span = self.spans.get(index);
        span.map_or(self.source.len(), |span| span.end)
    }

    /// The token that closes the bracket at `index`, or `index` itself if it opens none.
    pub fn closing(&self, index: usize) -> usize {
        self.closers.get(index).copied().unwrap_or(index)
    }

    /// Reads the attributes and the visibility that start at `index`.
    pub fn head(&self, mut index: usize) -> Head {
        let mut attributes = Vec::new();
        while self.are(index, "# [") {
            attributes.push(index);
            index = self.closing(index + 1) + 1;
        }
        if self.are(index, "pub (") {
            index = self.closing(index + 1) + 1;
        } else if self.are(index, "pub") {
            index += 1;
        }
        Head {
            attributes,
            keyword: index,
        }
    }

    /// The `#` of the first attribute whose tokens start with these.
    pub fn attribute(&self, head: &Head, expected: &str) -> Option<usize> {
        let mut attributes = head.attributes.iter().copied();
        attributes.find(|hash| self.are(hash + 2, expected))
    }

    /// The bytes of the item with these first and last tokens, and of the doc comments above it.
    pub fn item_bytes(&self, first: usize, last: usize) -> Range<usize> {
        let gap_start = if first == 0 { 0 } else { self.end(first - 1) };
        let mut start = self.start(first);
        for line in lines(&self.source[gap_start..start]).rev() {
            let is_indentation = line.trim_ascii().is_empty() && !line.ends_with(b"\n");
            if !is_indentation && !line.trim_ascii().starts_with(b"///") {
                break;
            }
            start -= line.len();
        }
        start..self.end(last)
    }
}

/// A bracket that is never closed ends with the last token.
fn match_brackets(masked: &[u8], spans: &[Range<usize>]) -> Vec<usize> {
    let mut closers: Vec<usize> = (0..spans.len()).collect();
    let mut open = Vec::new();
    for (index, span) in spans.iter().enumerate() {
        match masked[span.start] {
            b'(' | b'[' | b'{' => open.push(index),
            b')' | b']' | b'}' => {
                if let Some(opener) = open.pop() {
                    closers[opener] = index;
                }
            }
            _ => {}
        }
    }
    for opener in open {
        closers[opener] = spans.len() - 1;
    }
    closers
}
