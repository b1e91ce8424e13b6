//! The lines of a C or C++ source that speak to the preprocessor.

use std::ops::Range;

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

#[derive(Clone, Copy)]
pub enum HeaderName<'a> {
    /// `"x.h"`
    Quoted(&'a str),
    /// `<x.h>`
    Angled(&'a str),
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

    /// The macro of its guard, if `#ifndef X` encloses all its code and defines `X`.
    pub fn guard(&self) -> Option<&[u8]> {
        let mut lines = self.lines().filter(Line::matters);
        let name = lines.next()?.directive()?.tests_for_absence()?;
        let mut is_defined = false;
        let mut depth = 1;
        for line in &mut lines {
            let Some(directive) = line.directive() else {
                continue;
            };
            is_defined |= depth == 1 && directive.macro_of(b"define") == Some(name);
            if directive.ends_branch() {
                depth -= 1;
            }
            if depth == 0 {
                let is_guard = is_defined && directive.name == b"endif" && lines.next().is_none();
                return is_guard.then_some(name);
            }
            if directive.starts_branch() {
                depth += 1;
            }
        }
        None
    }

    pub fn has_pragma_once(&self) -> bool {
        self.directives().any(|found| found.is_pragma_once())
    }
}

impl<'a> Line<'a> {
    /// Blank lines, comments and pragmas may stand outside a guard.
    fn matters(&self) -> bool {
        match self.directive() {
            Some(directive) => directive.name != b"pragma",
            None => !self.masked.trim_ascii().is_empty(),
        }
    }

    /// Each `__has_include(…)` in the line: its bytes, and the header that it asks about.
    pub fn header_tests(&self) -> Vec<(Range<usize>, HeaderName<'a>)> {
        const TEST: &[u8] = b"__has_include";
        let mut tests = Vec::new();
        let mut at = 0;
        while at < self.masked.len() {
            let (word, rest) = split_word(&self.masked[at..]);
            let start = at;
            at += word.len().max(1);
            if word == TEST
                && let Some(inside) = rest.trim_ascii_start().strip_prefix(b"(")
                && let Some(length) = inside.iter().position(|&byte| byte == b')')
            {
                let inside_start = self.masked.len() - inside.len();
                at = inside_start + length + 1;
                if let Some(name) = HeaderName::read(&self.source[inside_start..at]) {
                    tests.push((start..at, name));
                }
            }
        }
        tests
    }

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

impl<'a> Directive<'a> {
    pub fn is_pragma_once(&self) -> bool {
        self.name == b"pragma" && self.argument == b"once"
    }

    pub fn starts_branch(&self) -> bool {
        matches!(self.name, b"if" | b"ifdef" | b"ifndef" | b"else")
            || self.name.starts_with(b"elif")
    }

    pub fn ends_branch(&self) -> bool {
        matches!(self.name, b"else" | b"endif") || self.name.starts_with(b"elif")
    }

    /// The macro that this names, if it is a directive of the given kind.
    pub fn macro_of(&self, kind: &[u8]) -> Option<&'a [u8]> {
        (self.name == kind).then_some(split_word(self.argument).0)
    }

    /// The `X` of `#ifndef X` or `#if !defined(X)`.
    fn tests_for_absence(&self) -> Option<&'a [u8]> {
        if self.name != b"if" {
            return self.macro_of(b"ifndef");
        }
        let test = self.argument.strip_prefix(b"!")?.trim_ascii_start();
        let mut name = test.strip_prefix(b"defined")?.trim_ascii_start();
        if let Some(inside) = name.strip_prefix(b"(") {
            name = inside.strip_suffix(b")")?.trim_ascii();
        }
        let (name, rest) = split_word(name);
        rest.is_empty().then_some(name)
    }

    pub fn included_header(&self) -> Option<HeaderName<'a>> {
        if self.name != b"include" {
            return None;
        }
        HeaderName::read(self.written)
    }

    /// Whether it includes a header that only the preprocessor can name, as `#include MACRO` does.
    pub fn is_computed_include(&self) -> bool {
        self.name.starts_with(b"include") && self.included_header().is_none()
    }
}

impl HeaderName<'_> {
    fn read(text: &[u8]) -> Option<HeaderName<'_>> {
        let (opening, rest) = text.trim_ascii_start().split_first()?;
        let up_to = |end: u8| str::from_utf8(rest.split(|&byte| byte == end).next()?).ok();
        match opening {
            b'"' => up_to(b'"').map(HeaderName::Quoted),
            b'<' => up_to(b'>').map(HeaderName::Angled),
            _ => None,
        }
    }
}
