//! The lines of a C or C++ source that speak to the preprocessor.

use crate::language::inline::inliner::lines;
use crate::language::inline::mask::{Syntax, mask, split_word};

/// One line of a source. A comment over several lines makes them one.
pub struct Line<'a> {
    pub source: &'a [u8],
    /// The same bytes, without comments and the insides of literals.
    pub masked: &'a [u8],
}

pub struct Directive<'a> {
    /// The word after `#`.
    pub name: &'a [u8],
    /// The rest of the line, masked and trimmed.
    pub argument: &'a [u8],
    /// The rest of the line as it was written.
    pub written: &'a [u8],
}

/// A source with its mask.
pub struct Scanned {
    source: Vec<u8>,
    masked: Vec<u8>,
}

impl Scanned {
    pub fn new(source: Vec<u8>) -> Scanned {
        let masked = mask(&source, Syntax::C);
        Scanned { source, masked }
    }

    pub fn lines(&self) -> impl Iterator<Item = Line<'_>> {
        let mut start = 0;
        lines(&self.masked).map(move |masked| {
            let source = &self.source[start..start + masked.len()];
            start += masked.len();
            Line { source, masked }
        })
    }

    fn directives(&self) -> impl Iterator<Item = Directive<'_>> {
        self.lines().filter_map(|line| line.directive())
    }

    /// Whether it starts with `#ifndef X` and a bare `#define X`.
    pub fn has_guard(&self) -> bool {
        let mut directives = self.directives().filter(|found| found.name != b"pragma");
        let (Some(test), Some(definition)) = (directives.next(), directives.next()) else {
            return false;
        };
        test.name == b"ifndef"
            && definition.name == b"define"
            && test.argument == definition.argument
    }

    pub fn has_pragma_once(&self) -> bool {
        self.directives().any(|found| found.is_pragma_once())
    }
}

impl<'a> Line<'a> {
    pub fn directive(&self) -> Option<Directive<'a>> {
        let after_hash = self.masked.trim_ascii_start().strip_prefix(b"#")?;
        let (name, rest) = split_word(after_hash.trim_ascii_start());
        let start = self.masked.len() - rest.trim_ascii_start().len();
        Some(Directive {
            name,
            argument: rest.trim_ascii(),
            written: &self.source[start..],
        })
    }
}

impl Directive<'_> {
    pub fn is_pragma_once(&self) -> bool {
        self.name == b"pragma" && self.argument == b"once"
    }

    pub fn starts_branch(&self) -> bool {
        matches!(self.name, b"if" | b"ifdef" | b"ifndef" | b"elif" | b"else")
    }

    pub fn ends_branch(&self) -> bool {
        matches!(self.name, b"elif" | b"else" | b"endif")
    }

    /// The name in `#include "name"`.
    pub fn quoted_header(&self) -> Option<&str> {
        if self.name != b"include" {
            return None;
        }
        let rest = self.written.strip_prefix(b"\"")?;
        str::from_utf8(rest.split(|&byte| byte == b'"').next()?).ok()
    }
}
