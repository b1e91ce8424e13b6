//! Replaces each `#include` of one of the user's headers with the header's text.
//!
//! The text must mean what the files meant, whichever macros the site defines. So a header is copied
//! to every place that includes it, with its guard, and the compiler passes over the later copies.
//! `#pragma once` means nothing within one file, and so becomes a guard of ours.
//!
//! To keep the text short, a copy is left out where it is sure to be passed over. That is so if the
//! header has a guard or the pragma, and every `#if` branch around an earlier copy is still open.
//!
//! `__has_include` of one of the user's headers becomes 0, since the site does not have that file.
//! So a debug header that is included under such a test stays out of the text.
//!
//! An installed library may prove too large, or compute the names of its headers, as Boost does.
//! The walk then starts again, and leaves that library's `#include`s as they are. Such a text works
//! on this machine, and `paste` refuses it.

mod directives;
mod search;
mod standard;

use std::collections::HashMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::inlined::Inlined;
use super::inliner::{Inliner, Obstacle, real};
use crate::support::json::Value;
use crate::support::{files, text};
use directives::{Directive, HeaderName, Line, Scanned};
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
    search: &'a Search<'a>,
    /// The installed libraries on which earlier walks gave up.
    too_hard: &'a [String],
    branches: Branches,
    branches_seen: usize,
    /// By each header's real path.
    copied: HashMap<PathBuf, Copied>,
    /// For each macro, the real path of the file that defined it first.
    definers: HashMap<Vec<u8>, PathBuf>,
    /// Each header that an open `#if` has asked about, with the number of branches around that.
    tested: Vec<(PathBuf, usize)>,
    /// The outermost installed library that is under way.
    library: Option<String>,
    /// The installed library that has proved impossible to inline. This ends the walk.
    gave_up_on: Option<String>,
}

pub fn inline(path: &Path, source: &[u8], compiler: &Compiler) -> Inlined {
    let source = Scanned::new(source.to_vec());
    let search = Search::new(compiler);
    let from_no_file = |name: &str| (name.as_bytes().to_vec(), PathBuf::new());
    let mut too_hard = Vec::new();
    loop {
        let mut walk = Walk {
            inliner: Inliner::new(path),
            search: &search,
            too_hard: &too_hard,
            branches: Vec::new(),
            branches_seen: 0,
            copied: HashMap::new(),
            definers: compiler.macros().map(from_no_file).collect(),
            tested: Vec::new(),
            library: None,
            gave_up_on: None,
        };
        walk.file(path, &source);
        match walk.gave_up_on {
            Some(library) => too_hard.push(library),
            None => return walk.inliner.finish(),
        }
    }
}

impl Walk<'_> {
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
            if self.gave_up_on.is_some() {
                return;
            }
            let Some(directive) = line.directive() else {
                self.copy(&line, path);
                continue;
            };
            if directive.ends_branch() && self.branches.len() > outer_branches {
                self.branches.pop();
            }
            if directive.name == b"endif" {
                self.tested
                    .retain(|(_, depth)| *depth <= self.branches.len());
            }
            if directive.starts_branch() && is_before_guard {
                is_before_guard = false;
            } else if directive.starts_branch() {
                self.branches_seen += 1;
                self.branches.push(self.branches_seen);
            }
            self.note_macro(&directive, &real_path);
            if directive.is_computed_include() {
                self.gave_up_on = self.library.clone();
            }
            if self.inliner.is_in_library() && line.once_operator().is_some() {
                self.refuse(Obstacle::OnceInMacro(files::from_here(path)));
            }
            match directive.included_header() {
                Some(name) => self.include(name, &line, path),
                None => self.copy(&line, path),
            }
        }
        self.branches.truncate(outer_branches);
    }

    /// Copies a line, without `#pragma once`, and with 0 for each test for a header of the user's.
    fn copy(&mut self, line: &Line, path: &Path) {
        let mut changes: Vec<(Range<usize>, &str)> = Vec::new();
        if self.inliner.is_in_library()
            && let Some(bytes) = line.pragma_once()
        {
            changes.push((bytes, ""));
        } else if line.directive().is_some() {
            for (bytes, name) in line.header_tests() {
                if self.is_absent_on_site(name, path) {
                    changes.push((bytes, "(0)"));
                }
            }
        }
        if changes.is_empty() {
            return self.inliner.copy(line.original);
        }
        let mut passed = 0;
        for (bytes, text) in changes {
            self.inliner.insert(&line.source[passed..bytes.start]);
            self.inliner.insert(text);
            passed = bytes.end;
        }
        self.inliner.insert(&line.source[passed..]);
        self.inliner.skip(line.original);
    }

    /// Whether the header that `__has_include` asks about is one of the user's. If so, it is noted.
    fn is_absent_on_site(&mut self, name: HeaderName, includer: &Path) -> bool {
        let path = match self.search.find(name, includer, &mut self.inliner) {
            None => return false,
            Some(Header::Beside(path)) => path,
            Some(Header::Installed(path)) => {
                let name = text::visible(name.path());
                self.inliner.hint(format!(
                    "`__has_include` of {name} is false, as on the site; \
                     to have it inlined, include it without that test"
                ));
                path
            }
        };
        self.tested.push((path, self.branches.len()));
        true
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

    /// Puts a header's text in the place of the line that includes it, or else copies that line.
    fn include(&mut self, name: HeaderName, line: &Line, includer: &Path) {
        let Some(header) = self.search.find(name, includer, &mut self.inliner) else {
            return self.inliner.copy(line.original);
        };
        let (Header::Beside(path) | Header::Installed(path)) = &header;
        if self.tested.iter().any(|(tested, _)| tested == path) {
            return self.inliner.copy(line.original);
        }
        let is_installed = matches!(header, Header::Installed(_));
        if is_installed
            && self
                .too_hard
                .iter()
                .any(|library| library == name.library())
        {
            self.inliner.leave_out(path);
            return self.inliner.copy(line.original);
        }
        if is_installed && self.library.is_none() {
            self.library = Some(name.library().to_owned());
            self.include_file(path);
            self.library = None;
        } else {
            self.include_file(path);
        }
        self.inliner.skip(line.original);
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
        self.gave_up_on = self.library.clone();
        let quoted = Value::from(obstacle.to_string());
        self.inliner.insert(format!("#error {quoted}\n"));
    }
}
