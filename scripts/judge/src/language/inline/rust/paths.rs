//! The paths that a stretch of code mentions, and what its `use` declarations import.

use std::ops::Range;

use super::tokens::Tokens;
use crate::language::inline::inliner::MAX_DEPTH;
use crate::language::inline::mask::is_word;

/// `a::b::c`, or a name alone.
#[derive(Clone, Default)]
pub struct CodePath {
    /// The token of each name.
    pub segments: Vec<usize>,
    /// It starts with `::`, so its first name is a crate's.
    pub is_global: bool,
}

/// One thing that a `use` brings in. `use a::{b, c::*}` has two.
pub struct Import {
    pub path: CodePath,
    /// The token of the name that it goes by, or None for `*`.
    pub name: Option<usize>,
}

#[derive(Default)]
pub struct Mentions {
    pub paths: Vec<CodePath>,
    pub imports: Vec<Import>,
}

impl Mentions {
    pub fn read(tokens: &Tokens, range: Range<usize>) -> Mentions {
        let mut mentions = Mentions::default();
        let mut index = range.start;
        while index < range.end {
            if tokens.get(index) == b"use" {
                index = mentions.read_use_tree(tokens, index + 1, CodePath::default());
            } else if tokens.is_name(index) {
                let mut path = CodePath {
                    segments: Vec::new(),
                    is_global: follows_leading_colons(tokens, index),
                };
                index = path.read_segments(tokens, index);
                mentions.paths.push(path);
            } else {
                index += 1;
            }
        }
        mentions
    }

    /// Reads what follows `use`, or one part between its braces. Returns the token after that.
    fn read_use_tree(&mut self, tokens: &Tokens, mut index: usize, mut path: CodePath) -> usize {
        if tokens.are(index, ": :") {
            path.is_global = true;
            index += 2;
        }
        if tokens.are(index, "$ crate") {
            index += 1;
        }
        if tokens.is_name(index) {
            index = path.read_segments(tokens, index);
            if !tokens.are(index, ": :") {
                return self.add_named(tokens, index, path);
            }
            index += 2;
        }

        if tokens.are(index, "*") && !path.segments.is_empty() {
            self.imports.push(Import { path, name: None });
            return index + 1;
        }
        let is_too_deep = path.segments.len() > MAX_DEPTH || tokens.follows(index, "{ {");
        if !tokens.are(index, "{") || is_too_deep {
            // A macro's argument goes on from here, as in `use $crate::a::$b`.
            if !path.segments.is_empty() {
                self.imports.push(Import { path, name: None });
            }
            return index;
        }
        for part in tokens.outermost(tokens.inside(index)) {
            if part == index + 1 || tokens.follows(part, ",") {
                self.read_use_tree(tokens, part, path.clone());
            }
        }
        tokens.closing(index) + 1
    }

    /// Adds the import whose path ends before `index`. Returns the token after it.
    fn add_named(&mut self, tokens: &Tokens, index: usize, path: CodePath) -> usize {
        if tokens.are(index, "as") {
            let name = Some(index + 1);
            self.imports.push(Import { path, name });
            return index + 2;
        }
        // `a::{self}` goes by `a`.
        let mut backwards = path.segments.iter().copied().rev();
        let name = backwards.find(|&segment| !tokens.are(segment, "self"));
        self.imports.push(Import { path, name });
        index
    }
}

impl CodePath {
    /// The token of its last name.
    pub fn last(&self) -> usize {
        self.segments[self.segments.len() - 1]
    }

    /// Adds the names from `index` on, and returns the token after the last.
    fn read_segments(&mut self, tokens: &Tokens, mut index: usize) -> usize {
        self.segments.push(index);
        while tokens.are(index + 1, ": :") && tokens.is_name(index + 3) {
            index += 3;
            self.segments.push(index);
        }
        index + 1
    }
}

/// Tells `::a` from `<T>::a` and from `x: a`.
fn follows_leading_colons(tokens: &Tokens, index: usize) -> bool {
    if !tokens.follows(index, ": :") {
        return false;
    }
    let before = &tokens.source[..tokens.start(index - 2)];
    let goes_on = |&byte: &u8| is_word(byte) || byte == b'>';
    !before.last().is_some_and(goes_on)
}
