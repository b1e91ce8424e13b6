//! Makes one text of a source and the user's own modules or headers.
//!
//! What cannot be inlined becomes an error for the compiler to raise. So it is a CE that names its
//! line, and only where that line is compiled.

pub mod c;
mod mask;
pub mod rust;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::submission::{MAX_SOURCE, Origins};
use crate::support::{files, text};

const MAX_DEPTH: usize = 64;
const MAX_INLINED: usize = 10_000;

#[derive(Default)]
pub struct Inliner {
    text: Vec<u8>,
    origins: Origins,
    /// The files under way, outermost first: each one's real path, and its index in `origins`.
    open: Vec<(PathBuf, usize)>,
    /// The line that has been reached in the innermost one.
    line: usize,
    inlined: usize,
    /// The `#if` branches that are open, each by a number of its own, and the last number given.
    branches: Vec<usize>,
    last_branch: usize,
    /// The branches under which each header was inlined.
    headers: HashMap<PathBuf, Vec<Vec<usize>>>,
}

impl Inliner {
    pub fn run(
        expand: fn(&mut Inliner, &Path, &[u8]),
        path: &Path,
        source: &[u8],
    ) -> (Vec<u8>, Origins) {
        let mut inliner = Inliner {
            line: 1,
            open: vec![(real(path), 0)],
            ..Inliner::default()
        };
        inliner.origins.files.push(path.to_owned());
        expand(&mut inliner, path, source);
        (inliner.text, inliner.origins)
    }

    /// Adds text of our own, which counts as part of the line that has been reached.
    fn insert(&mut self, bytes: impl AsRef<[u8]>) {
        for line in bytes.as_ref().split_inclusive(|&byte| byte == b'\n') {
            if self.text.last().is_none_or(|&last| last == b'\n') {
                self.origins
                    .lines
                    .push((self.open[self.open.len() - 1].1, self.line));
            }
            self.text.extend(line);
        }
    }

    /// Passes the next bytes of the file, and leaves them out.
    fn skip(&mut self, bytes: &[u8]) {
        self.line += bytes.iter().filter(|&&byte| byte == b'\n').count();
    }

    /// Passes the next bytes of the file, and keeps them.
    fn copy(&mut self, bytes: &[u8]) {
        for line in bytes.split_inclusive(|&byte| byte == b'\n') {
            self.insert(line);
            self.skip(line);
        }
    }

    fn end_line(&mut self) {
        self.text.extend(
            self.text
                .last()
                .is_some_and(|&last| last != b'\n')
                .then_some(b'\n'),
        );
    }

    /// Notes a file that matters, whether or not it exists, and gives its index.
    fn note(&mut self, path: &Path) -> usize {
        let (path, known) = (files::absolute(path), &mut self.origins.files);
        known
            .iter()
            .position(|file| *file == path)
            .unwrap_or_else(|| {
                known.push(path);
                known.len() - 1
            })
    }

    fn is_open(&self, path: &Path) -> bool {
        let path = real(path);
        self.open.iter().any(|(open, _)| *open == path)
    }

    /// The text of a file that is to be inlined, or why it cannot be.
    fn read(&mut self, path: &Path) -> Result<Vec<u8>, String> {
        self.note(path);
        self.inlined += 1;
        let name = files::from_here(&files::absolute(path));
        if self.is_open(path) {
            Err(format!("a cycle: {name} comes back to itself here"))
        } else if self.open.len() > MAX_DEPTH
            || self.inlined > MAX_INLINED
            || self.text.len() as u64 > MAX_SOURCE
        {
            Err(format!(
                "{name} is past the limit of {MAX_DEPTH} levels, {MAX_INLINED} files or 16 MB"
            ))
        } else {
            let source =
                files::read(path, MAX_SOURCE).map_err(|_| format!("cannot read {name}"))?;
            Ok(text::without_bom(&source).to_vec())
        }
    }

    /// Goes through the file at `path` with `expand`, on lines of its own.
    fn enter(&mut self, path: &Path, expand: impl FnOnce(&mut Inliner)) {
        let (line, index) = (std::mem::replace(&mut self.line, 1), self.note(path));
        self.open.push((real(path), index));
        self.end_line();
        expand(self);
        self.end_line();
        self.open.pop();
        self.line = line;
    }
}

/// The same for every way to spell the path.
fn real(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or(path.to_owned())
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new(""))
}
