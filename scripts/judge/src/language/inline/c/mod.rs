//! Replaces each `#include "x.h"` with the header's text.
//!
//! A header is left out where an earlier copy is sure to have been compiled. That is so if every
//! `#if` branch around the earlier copy is still open.

mod directives;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::inliner::{Inliner, folder_of, real};
use crate::support::json::Value;
use directives::Scanned;

/// The `#if` branches around a line, outermost first, each by a number of its own.
type Branches = Vec<usize>;

struct Walk<'a> {
    inliner: &'a mut Inliner,
    branches: Branches,
    branches_seen: usize,
    /// For each header's real path, the branches around each of its copies.
    copies: HashMap<PathBuf, Vec<Branches>>,
}

pub fn expand(inliner: &mut Inliner, path: &Path, source: &[u8]) {
    let mut walk = Walk {
        inliner,
        branches: Vec::new(),
        branches_seen: 0,
        copies: HashMap::new(),
    };
    walk.file(path, &Scanned::new(source.to_vec()));
}

impl Walk<'_> {
    fn file(&mut self, path: &Path, file: &Scanned) {
        let outer_branches = self.branches.len();
        // A guard is no branch: what is inside it is always there.
        let mut is_before_guard = file.has_guard();
        for line in file.lines() {
            let Some(directive) = line.directive() else {
                self.inliner.copy(line.source);
                continue;
            };
            if directive.ends_branch() && self.branches.len() > outer_branches {
                self.branches.pop();
            }
            if directive.starts_branch() && !std::mem::take(&mut is_before_guard) {
                self.branches_seen += 1;
                self.branches.push(self.branches_seen);
            }

            let name = directive.quoted_header();
            if let Some(header) = name.and_then(|name| self.find(name, path)) {
                self.include(&header);
                self.inliner.skip(line.source);
            } else if directive.is_pragma_once() && self.inliner.is_in_library() {
                self.inliner.skip(line.source);
            } else {
                self.inliner.copy(line.source);
            }
        }
        self.branches.truncate(outer_branches);
    }

    /// A header that is not there may be the system's, as `"stdio.h"` is. The compiler will know.
    fn find(&mut self, name: &str, includer: &Path) -> Option<PathBuf> {
        let header = folder_of(includer).join(name);
        self.inliner.note(&header);
        header.is_file().then_some(header)
    }

    fn include(&mut self, header: &Path) {
        let key = real(header);
        let earlier = self.copies.get(&key).cloned().unwrap_or_default();
        let is_there = earlier.iter().any(|copy| self.branches.starts_with(copy));
        let is_cycle = self.inliner.is_open(header) && !is_protected(header);
        if is_there && !is_cycle {
            return;
        }
        let file = match self.inliner.read(header) {
            Ok(source) => Scanned::new(source),
            Err(obstacle) => {
                let quoted = Value::from(obstacle.to_string());
                self.inliner.insert(format!("#error {quoted}\n"));
                return;
            }
        };

        // Under `#if`, only the compiler can tell whether this copy or a later one is the first.
        let needs_guard = !self.branches.is_empty() || !earlier.is_empty();
        if needs_guard {
            let guard = format!("INLINED_HEADER_{}", self.inliner.note(&key));
            let opening = format!("#ifndef {guard}\n#define {guard}\n");
            self.inliner.insert(opening);
        }
        let copies = self.copies.entry(key).or_default();
        copies.push(self.branches.clone());
        let outer = self.inliner.enter(header);
        self.file(header, &file);
        self.inliner.leave(outer);
        if needs_guard {
            self.inliner.insert("#endif\n");
        }
    }
}

/// Whether including the header a second time does nothing.
fn is_protected(header: &Path) -> bool {
    let file = Scanned::new(std::fs::read(header).unwrap_or_default());
    file.has_guard() || file.has_pragma_once()
}
