//! The text under construction, and the files that are being copied into it.

use std::fmt;
use std::path::{Path, PathBuf};

use super::inlined::Inlined;
use super::mask::lines;
use super::origins::{Origins, Place};
use crate::support::files::{self, MB};
use crate::support::text;

pub const MAX_SOURCE: u64 = 16 * MB;
pub const MAX_DEPTH: usize = 64;
const MAX_FILES: usize = 10_000;

pub struct Inliner {
    text: Vec<u8>,
    origins: Origins,
    /// The file and the line that have been reached.
    place: Place,
    /// The real paths of the files under way, outermost first.
    open: Vec<PathBuf>,
    files_read: usize,
}

/// Why a file cannot be inlined. Each variant has the file's name.
pub enum Obstacle {
    Cycle(String),
    PastLimits(String),
    Unreadable(String),
    /// A module has both `x.rs` and `x/mod.rs`.
    TwoFiles(String),
    /// Only the preprocessor could tell which headers that macro guards.
    OnceInMacro(String),
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Obstacle::Cycle(name) => write!(f, "a cycle: {name} comes back to itself here"),
            Obstacle::PastLimits(name) => write!(
                f,
                "{name} is past the limit of {MAX_DEPTH} levels, {MAX_FILES} files or {} MB",
                MAX_SOURCE / MB
            ),
            Obstacle::Unreadable(name) => write!(f, "cannot read {name}"),
            Obstacle::TwoFiles(name) => write!(f, "both {name} and its mod.rs exist"),
            Obstacle::OnceInMacro(name) => write!(
                f,
                "{name} has _Pragma(once) in a macro, which cannot be inlined; write #pragma once"
            ),
        }
    }
}

impl Obstacle {
    pub fn cycle(path: &Path) -> Obstacle {
        Obstacle::Cycle(name_of(path))
    }
}

impl Inliner {
    /// Starts on the source at `path`.
    pub fn new(path: &Path) -> Inliner {
        Inliner {
            text: Vec::new(),
            origins: Origins::of_file(path),
            place: Place::start_of(0),
            open: vec![real(path)],
            files_read: 0,
        }
    }

    pub fn finish(self) -> Inlined {
        Inlined {
            text: self.text,
            origins: self.origins,
        }
    }

    /// The text so far.
    pub fn text(&self) -> &[u8] {
        &self.text
    }

    /// Adds text of our own, which counts as part of the line that has been reached.
    pub fn insert(&mut self, bytes: impl AsRef<[u8]>) {
        for line in lines(bytes.as_ref()) {
            if self.is_at_line_start() {
                self.origins.lines.push(self.place);
            }
            self.text.extend(line);
        }
    }

    /// Passes the next bytes of the file, and leaves them out.
    pub fn skip(&mut self, bytes: &[u8]) {
        self.place.line += bytes.iter().filter(|&&byte| byte == b'\n').count();
    }

    /// Passes the next bytes of the file, and keeps them.
    pub fn copy(&mut self, bytes: &[u8]) {
        for line in lines(bytes) {
            self.insert(line);
            self.skip(line);
        }
    }

    fn is_at_line_start(&self) -> bool {
        self.text.is_empty() || self.text.ends_with(b"\n")
    }

    fn end_line(&mut self) {
        if !self.is_at_line_start() {
            self.text.push(b'\n');
        }
    }

    /// Notes a file that matters, whether or not it exists, and gives its index.
    pub fn note(&mut self, path: &Path) -> usize {
        self.origins.note(path)
    }

    /// Notes a header that the text goes on including.
    pub fn leave_out(&mut self, path: &Path) {
        self.origins.left_out.push(files::absolute(path));
    }

    /// Notes what may be the cause if the text does not compile.
    pub fn hint(&mut self, hint: String) {
        if !self.origins.hints.contains(&hint) {
            self.origins.hints.push(hint);
        }
    }

    pub fn is_in_library(&self) -> bool {
        self.open.len() > 1
    }

    /// How many of the files under way are this one.
    pub fn times_open(&self, real_path: &Path) -> usize {
        self.open.iter().filter(|open| *open == real_path).count()
    }

    /// Reads a file that is to be inlined.
    pub fn read(&mut self, path: &Path) -> Result<Vec<u8>, Obstacle> {
        self.note(path);
        self.files_read += 1;
        let is_past_limits = self.open.len() > MAX_DEPTH
            || self.files_read > MAX_FILES
            || self.text.len() as u64 > MAX_SOURCE;
        if is_past_limits {
            return Err(Obstacle::PastLimits(name_of(path)));
        }
        match files::read(path, MAX_SOURCE) {
            Ok(source) => Ok(text::without_bom(&source).to_vec()),
            Err(_) => Err(Obstacle::Unreadable(name_of(path))),
        }
    }

    /// Starts on the file at `path`, on a new line. `leave` takes the place that this returns.
    pub fn enter(&mut self, path: &Path, real_path: PathBuf) -> Place {
        let outer = self.place;
        self.place = Place::start_of(self.note(path));
        self.open.push(real_path);
        self.end_line();
        outer
    }

    pub fn leave(&mut self, outer: Place) {
        self.end_line();
        self.open.pop();
        self.place = outer;
    }
}

/// A path that is the same for every way to spell it.
pub fn real(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or(path.to_owned())
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new(""))
}

fn name_of(path: &Path) -> String {
    files::from_here(&files::absolute(path))
}
