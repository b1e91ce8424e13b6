//! The lines of a C or C++ source that speak to the preprocessor.

use std::ops::Range;

use crate::language::inline::mask::{Syntax, lines, mask, split_word};

/// One line of a source. A comment over several lines makes them one, and so does a `\` at an end.
pub struct Line<'a> {
    /// Its bytes in the file.
    pub original: &'a [u8],
    /// Those bytes without each `\` that continues the line, and without the line's end after it.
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
    original: Vec<u8>,
    /// The original with its continued lines joined, which is the preprocessor's first step.
    source: Vec<u8>,
    masked: Vec<u8>,
    /// For each join, its position in `source`, and how many bytes it took out.
    joins: Vec<(usize, usize)>,
}

impl Scanned {
    pub fn new(original: Vec<u8>) -> Scanned {
        let mut source = Vec::with_capacity(original.len());
        let mut joins = Vec::new();
        for line in lines(&original) {
            match line.trim_ascii_end().strip_suffix(b"\\") {
                Some(start) if line.ends_with(b"\n") => {
                    source.extend(start);
                    joins.push((source.len(), line.len() - start.len()));
                }
                _ => source.extend(line),
            }
        }
        let masked = mask(&source, Syntax::C);
        Scanned {
            original,
            source,
            masked,
            joins,
        }
    }

    pub fn lines(&self) -> impl Iterator<Item = Line<'_>> {
        let mut start = 0;
        let mut original_start = 0;
        let mut joins = self.joins.iter().peekable();
        lines(&self.masked).map(move |masked| {
            let end = start + masked.len();
            let mut original_end = original_start + masked.len();
            while let Some((_, taken_out)) = joins.next_if(|(at, _)| *at < end) {
                original_end += taken_out;
            }
            let line = Line {
                original: &self.original[original_start..original_end],
                source: &self.source[start..end],
                masked,
            };
            start = end;
            original_start = original_end;
            line
        })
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
        // Few headers hold the word at all, and a search for it is quicker than reading each line.
        let holds_the_word = String::from_utf8_lossy(&self.source).contains("once");
        holds_the_word && self.lines().any(|line| line.pragma_once().is_some())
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
        let mut tests = Vec::new();
        for (bytes, argument) in self.calls(b"__has_include") {
            if let Some(name) = HeaderName::read(argument) {
                tests.push((bytes, name));
            }
        }
        tests
    }

    /// The bytes of `#pragma once`, or of its other spelling, `_Pragma("once")`.
    pub fn pragma_once(&self) -> Option<Range<usize>> {
        match self.directive() {
            Some(found) if found.name == b"pragma" && found.argument == b"once" => {
                Some(0..self.source.len())
            }
            Some(_) => None,
            None => self.once_operator(),
        }
    }

    /// The bytes of `_Pragma("once")`.
    pub fn once_operator(&self) -> Option<Range<usize>> {
        let mut calls = self.calls(b"_Pragma").into_iter();
        let (bytes, _) = calls.find(|(_, argument)| argument.trim_ascii() == b"\"once\"")?;
        Some(bytes)
    }

    /// Each `name(…)` in the line: its bytes, and what stands between its brackets.
    fn calls(&self, name: &[u8]) -> Vec<(Range<usize>, &'a [u8])> {
        let mut calls = Vec::new();
        // This is asked of every line, and most lack even the name's first character.
        if !self.masked.contains(&name[0]) {
            return calls;
        }
        let mut at = 0;
        while at < self.masked.len() {
            let (word, rest) = split_word(&self.masked[at..]);
            let start = at;
            at += word.len().max(1);
            if word == name
                && let Some(inside) = rest.trim_ascii_start().strip_prefix(b"(")
            {
                let Some(length) = inside.iter().position(|&byte| byte == b')') else {
                    break;
                };
                let inside_start = self.masked.len() - inside.len();
                at = inside_start + length + 1;
                calls.push((start..at, &self.source[inside_start..at - 1]));
            }
        }
        calls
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

impl<'a> HeaderName<'a> {
    pub fn path(self) -> &'a str {
        let (HeaderName::Quoted(path) | HeaderName::Angled(path)) = self;
        path
    }

    /// The first part of the path, such as the `boost` of `<boost/config.hpp>`.
    pub fn library(self) -> &'a str {
        self.path().split('/').next().unwrap_or_default()
    }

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
