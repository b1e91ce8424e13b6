//! Replaces each `#include` of one of the user's headers with the header's text.
//!
//! The text must mean what the files meant, whichever macros the site defines. So a header is copied
//! to every place that includes it, with its guard, and the compiler passes over the later copies.
//! `#pragma once` means nothing within one file, and so becomes a guard of ours.
//!
//! To keep the text short, a copy is left out where it is sure to be passed over. That is so if the
//! header has a guard or the pragma, and every `#if` branch around an earlier copy is still open.

mod directives;
mod search;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::inlined::Inlined;
use super::inliner::{Inliner, Obstacle, real};
use crate::support::json::Value;
use directives::{Directive, Line, Scanned};
pub use search::{Compiler, Dialect};
use search::{Header, Search};

/// A header that is no more than partly guarded may rightly come back to itself, but only once.
const MOST_TIMES_OPEN: usize = 2;

/// The `#if` branches around a line, outermost first, each by a number of its own.
type Branches = Vec<usize>;

/// What is known of a header that has been copied.
#[derive(Default)]
struct Copied {
    /// The branches around each copy that makes later ones needless.
    branches: Vec<Branches>,
    /// The macro of its guard, unless it also has `#pragma once`.
    guard: Option<Vec<u8>>,
}

struct Walk<'a> {
    inliner: Inliner,
    search: Search<'a>,
    branches: Branches,
    branches_seen: usize,
    /// By each header's real path.
    copied: HashMap<PathBuf, Copied>,
    /// For each macro, the real path of the file that defined it first.
    definers: HashMap<Vec<u8>, PathBuf>,
    /// How many of the headers under way were found through `CPATH` or its like.
    installed_open: usize,
    /// An installed library has proved too large, or computes the names of its headers.
    gave_up: bool,
}

pub fn inline(path: &Path, source: &[u8], compiler: &Compiler) -> Inlined {
    let source = Scanned::new(source.to_vec());
    let mut walk = Walk::new(path, compiler, Search::with_installed(compiler));
    walk.file(path, &source);
    // Such a library, as Boost is, still works where it is installed. `paste` then refuses it.
    if walk.gave_up {
        walk = Walk::new(path, compiler, Search::beside_only(compiler));
        walk.file(path, &source);
    }
    walk.inliner.finish()
}

impl<'a> Walk<'a> {
    fn new(path: &Path, compiler: &Compiler, search: Search<'a>) -> Walk<'a> {
        let from_no_file = |name: &str| (name.as_bytes().to_vec(), PathBuf::new());
        Walk {
            inliner: Inliner::new(path),
            search,
            branches: Vec::new(),
            branches_seen: 0,
            copied: HashMap::new(),
            definers: compiler.macros().map(from_no_file).collect(),
            installed_open: 0,
            gave_up: false,
        }
    }

    fn file(&mut self, path: &Path, file: &Scanned) {
        let real_path = real(path);
        let outer_branches = self.branches.len();
        // A guard is no branch, since what is inside it is always there. But `#ifndef BOJ` is one
        // even if it looks like a guard, because that macro is defined elsewhere.
        let mut is_before_guard = file.guard().is_some_and(|name| {
            let definer = self.definers.get(name);
            definer.is_none_or(|definer| *definer == real_path)
        });
        for line in file.lines() {
            if self.gave_up {
                return;
            }
            let Some(directive) = line.directive() else {
                self.copy(&line, path);
                continue;
            };
            if directive.ends_branch() && self.branches.len() > outer_branches {
                self.branches.pop();
            }
            if directive.starts_branch() && is_before_guard {
                is_before_guard = false;
            } else if directive.starts_branch() {
                self.branches_seen += 1;
                self.branches.push(self.branches_seen);
            }
            self.note_macro(&directive, &real_path);
            self.gave_up = self.installed_open > 0 && directive.is_computed_include();

            let name = directive.included_header();
            if let Some(name) = name
                && let Some(header) = self.search.find(name, path, &mut self.inliner)
            {
                self.include(&header);
                self.inliner.skip(line.source);
            } else if directive.is_pragma_once() && self.inliner.is_in_library() {
                self.inliner.skip(line.source);
            } else {
                self.copy(&line, path);
            }
        }
        self.branches.truncate(outer_branches);
    }

    /// Copies a line. The user's headers are there, though the compiler will no longer find them,
    /// so `__has_include` of one becomes 1.
    fn copy(&mut self, line: &Line, path: &Path) {
        let mut passed = 0;
        for (bytes, name) in line.header_tests() {
            if self.search.find(name, path, &mut self.inliner).is_some() {
                self.inliner.copy(&line.source[passed..bytes.start]);
                self.inliner.insert("(1)");
                passed = bytes.end;
                self.inliner.skip(&line.source[bytes]);
            }
        }
        self.inliner.copy(&line.source[passed..]);
    }

    fn note_macro(&mut self, directive: &Directive, file: &Path) {
        if let Some(name) = directive.macro_of(b"define") {
            let definer = self.definers.entry(name.to_vec());
            definer.or_insert_with(|| file.to_owned());
        }
        // A header whose guard is taken away counts again.
        if let Some(name) = directive.macro_of(b"undef") {
            self.copied
                .retain(|_, copied| copied.guard.as_deref() != Some(name));
        }
    }

    fn include(&mut self, header: &Header) {
        match header {
            Header::Beside(path) => self.include_file(path),
            Header::Installed(path) => {
                self.installed_open += 1;
                self.include_file(path);
                self.installed_open -= 1;
            }
        }
    }

    fn include_file(&mut self, path: &Path) {
        let real_path = real(path);
        let copied = self.copied.entry(real_path.clone()).or_default();
        let is_still_open = |earlier: &Branches| self.branches.starts_with(earlier);
        if copied.branches.iter().any(is_still_open) {
            return;
        }
        if self.inliner.times_open(&real_path) >= MOST_TIMES_OPEN {
            return self.refuse(Obstacle::cycle(path));
        }
        let file = match self.inliner.read(path) {
            Ok(source) => Scanned::new(source),
            Err(obstacle) => return self.refuse(obstacle),
        };

        let is_once = file.has_pragma_once();
        let guard = file.guard();
        if is_once || guard.is_some() {
            copied.branches.push(self.branches.clone());
        }
        if !is_once {
            copied.guard = guard.map(<[u8]>::to_vec);
        }
        // A first copy outside all branches is the only one. Among others, the compiler chooses.
        let is_only_copy = copied.branches == [Branches::new()];
        let needs_our_guard = is_once && !is_only_copy;
        if needs_our_guard {
            let name = format!("INLINED_HEADER_{}", self.inliner.note(&real_path));
            let opening = format!("#ifndef {name}\n#define {name}\n");
            self.inliner.insert(opening);
        }
        let outer = self.inliner.enter(path, real_path);
        self.file(path, &file);
        self.inliner.leave(outer);
        if needs_our_guard {
            self.inliner.insert("#endif\n");
        }
    }

    fn refuse(&mut self, obstacle: Obstacle) {
        self.gave_up = self.installed_open > 0;
        let quoted = Value::from(obstacle.to_string());
        self.inliner.insert(format!("#error {quoted}\n"));
    }
}
