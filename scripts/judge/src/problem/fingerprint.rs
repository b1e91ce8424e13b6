//! Tells whether two files hold the same input or answer, however each was saved.

use std::fs::File;
use std::hash::{DefaultHasher, Hasher};
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use crate::language::Style;
use crate::support::error::{Context, Result};
use crate::support::files::{self, MB};
use crate::support::{json, text};

/// Up to this size, a function's case is known by its values and not by their spelling.
const MAX_RESPELLED: u64 = MB / 2;
/// Bytes are hashed in blocks of about this size, which is much faster than one by one.
const BLOCK: usize = 4096;
const BUFFER: usize = 64 << 10;

/// A hash that a BOM, the kind of line ends, and white space at the end of a line or of the file
/// do not change.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Fingerprint(u64);

impl Fingerprint {
    pub fn of(path: &Path, style: Style) -> Result<Fingerprint> {
        if style == Style::Function
            && files::size(path)? <= MAX_RESPELLED
            && let Ok(values) = json::parse_sequence(files::read(path, MAX_RESPELLED)?)
        {
            let respelled = json::Value::List(values).to_string();
            return Ok(Fingerprint(files::hash(respelled)));
        }
        let hash = hash_text(path).at(path.display())?;
        Ok(Fingerprint(hash))
    }
}

/// Opens a file, and skips its BOM if it has one.
pub fn open_after_bom(path: &Path) -> io::Result<BufReader<File>> {
    let mut reader = BufReader::with_capacity(BUFFER, File::open(path)?);
    if reader.fill_buf()?.starts_with(text::BOM.as_bytes()) {
        reader.consume(text::BOM.len());
    }
    Ok(reader)
}

/// What counts of the white space between two tokens: its line ends, and what follows the last.
#[derive(Default, PartialEq)]
struct Gap {
    line_ends: u64,
    /// A rolling hash of the white space since the last line end.
    indent: u64,
}

fn hash_text(path: &Path) -> io::Result<u64> {
    let mut hasher = DefaultHasher::new();
    let mut block = Vec::new();
    let mut gap = Gap::default();
    for byte in open_after_bom(path)?.bytes() {
        let byte = byte?;
        if byte == b'\n' {
            gap.line_ends += 1;
            gap.indent = 0;
        } else if byte.is_ascii_whitespace() {
            gap.indent = gap.indent.wrapping_mul(257).wrapping_add(byte.into());
        } else {
            if gap != Gap::default() {
                block.push(b' ');
                block.extend((gap.indent ^ gap.line_ends.rotate_right(32)).to_le_bytes());
                gap = Gap::default();
            }
            block.push(byte);
        }
        if block.len() >= BLOCK {
            hasher.write(&block);
            block.clear();
        }
    }
    hasher.write(&block);
    Ok(hasher.finish())
}
