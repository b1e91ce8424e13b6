//! `examples/ORIGIN.txt`, the record of which of a problem's programs were imported.
//!
//! The file is first a credit for people to read. Its lines of the form
//! `p7-reference.cpp  <-  correct_a.cpp` are also a stored format, which `stress` relies on.

use std::path::Path;

use crate::support::files::{self, MB};
use crate::support::text;

pub const FILE: &str = "ORIGIN.txt";
const ARROW: &str = "  <-  ";

/// The line that records one file, with its name here and its name where it came from.
pub fn line(name: &str, original: &str) -> String {
    format!("{name}{ARROW}{original}\n")
}

/// The names of the imported files in an `examples` folder.
pub fn files_in(examples: &Path) -> Vec<String> {
    let bytes = files::read_start(&examples.join(FILE), MB as usize).unwrap_or_default();
    files_named_by(&bytes)
}

/// Gives the `old` record with the `new` one after it, or `None` if that lists no further file.
pub fn extended(old: &[u8], new: &[u8]) -> Option<Vec<u8>> {
    let listed = files_named_by(old);
    if files_named_by(new).iter().all(|name| listed.contains(name)) {
        return None;
    }
    Some([old, b"\n", new].concat())
}

fn files_named_by(record: &[u8]) -> Vec<String> {
    String::from_utf8_lossy(text::without_bom(record))
        .split(['\r', '\n'])
        .filter_map(|line| line.split_once(ARROW))
        .map(|(name, _)| name.to_owned())
        .collect()
}
