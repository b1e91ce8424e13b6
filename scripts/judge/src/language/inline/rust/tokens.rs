//! A Rust source as a list of tokens, which are referred to by their index.

use std::borrow::Cow;
use std::ops::Range;

use crate::language::inline::mask::{Piece, Syntax, is_word, lines, pieces};

/// A token is a word, a literal, or any other byte of code alone. So `::` is two tokens.
pub struct Tokens<'a> {
    pub source: &'a [u8],
    /// The bytes of each comment.
    pub comments: Vec<Range<usize>>,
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
        let mut comments = Vec::new();
        let mut spans = Vec::new();
        for (piece, bytes) in pieces(source, Syntax::Rust) {
            if piece == Piece::Comment {
                comments.push(bytes);
            } else if !source[bytes.start].is_ascii_whitespace() {
                spans.push(bytes);
            }
        }
        let closers = match_brackets(source, &spans);
        Tokens {
            source,
            comments,
            spans,
            closers,
        }
    }

    pub fn len(&self) -> usize {
        self.spans.len()
    }

    /// A token's text, which is empty past the last one.
    pub fn get(&self, index: usize) -> &'a [u8] {
        match self.spans.get(index) {
            Some(span) => &self.source[span.clone()],
            None => &[],
        }
    }

    pub fn text(&self, index: usize) -> Cow<'a, str> {
        String::from_utf8_lossy(self.get(index))
    }

    /// Whether a token is a name or a keyword.
    pub fn is_name(&self, index: usize) -> bool {
        match self.get(index) {
            [] | [b'0'..=b'9', ..] => false,
            token => is_word(token[0]) && !token.contains(&b'"'),
        }
    }

    /// What stands between the quotes, if a token is a string.
    pub fn string(&self, index: usize) -> Option<&'a str> {
        let (_, rest) = str::from_utf8(self.get(index)).ok()?.split_once('"')?;
        Some(rest.rsplit_once('"')?.0)
    }

    /// Whether the tokens just before `index` are these.
    pub fn follows(&self, index: usize, expected: &str) -> bool {
        let count = 1 + expected.bytes().filter(|&byte| byte == b' ').count();
        index >= count && self.are(index - count, expected)
    }

    /// The tokens that start within these bytes.
    pub fn within(&self, bytes: &Range<usize>) -> Range<usize> {
        let first_from = |at: usize| self.spans.partition_point(|span| span.start < at);
        first_from(bytes.start)..first_from(bytes.end)
    }

    /// The tokens of a range that are not inside brackets. A bracket is given by its opening.
    pub fn outermost(&self, range: Range<usize>) -> impl Iterator<Item = usize> {
        let next = |&index: &usize| Some(self.closing(index) + 1);
        std::iter::successors(Some(range.start), next).take_while(move |&index| index < range.end)
    }

    /// The tokens between the bracket at `open` and its partner.
    pub fn inside(&self, open: usize) -> Range<usize> {
        open + 1..self.closing(open).max(open + 1)
    }

    /// Whether the tokens from `index` on are these, which have spaces between them.
    #[inline]
    pub fn are(&self, index: usize, expected: &str) -> bool {
        // This is asked of every token, and nearly always the first byte settles it.
        if self.get(index).first() != expected.as_bytes().first() {
            return false;
        }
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

    /// The bytes from the first of these tokens to the last.
    pub fn bytes(&self, tokens: Range<usize>) -> Range<usize> {
        self.start(tokens.start)..self.end(tokens.end - 1)
    }

    /// The token that closes the bracket at `index`, or `index` itself if it opens none.
    pub fn closing(&self, index: usize) -> usize {
        self.closers.get(index).copied().unwrap_or(index)
    }

    /// Whether the braces at `open` are those of `A<{ N + 1 }>`, and so are no item's body.
    pub fn is_const_argument(&self, open: usize) -> bool {
        matches!(self.get(self.closing(open) + 1), b">" | b",")
    }

    /// Whether the name at `index` is a macro's variable, as in `$name`.
    pub fn is_macro_variable(&self, index: usize) -> bool {
        self.follows(index, "$") && !self.are(index, "crate")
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

    /// The bytes of the attribute, outer or inner, that starts at `hash`.
    pub fn attribute_bytes(&self, hash: usize) -> Range<usize> {
        let bracket = hash + if self.are(hash, "# !") { 2 } else { 1 };
        self.start(hash)..self.end(self.closing(bracket))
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
fn match_brackets(source: &[u8], spans: &[Range<usize>]) -> Vec<usize> {
    let mut closers: Vec<usize> = (0..spans.len()).collect();
    let mut open = Vec::new();
    for (index, span) in spans.iter().enumerate() {
        match source[span.start] {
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
