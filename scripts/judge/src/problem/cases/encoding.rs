//! Tells the files that an editor or a shell saved in another encoding, which no solution can pass.

use std::path::Path;

use crate::support::error::{Result, fail};
use crate::support::files;

/// Of an answer, this much is searched for CP949.
const SEARCHED: usize = 64 << 10;

/// Fails if a case's input or answer is UTF-16, or its answer CP949. An input that is only not
/// UTF-8 passes, since a problem may be about such bytes.
pub fn check(input: &Path, answer: Option<&Path>) -> Result<()> {
    if is_utf16(&files::read_start(input, 64)?) {
        return refuse(input, "UTF-16");
    }
    let Some(answer) = answer else {
        return Ok(());
    };
    let bytes = files::read_start(answer, SEARCHED)?;
    if is_utf16(&bytes[..bytes.len().min(64)]) {
        return refuse(answer, "UTF-16");
    }
    if is_cp949(&bytes) {
        return refuse(answer, "CP949 (EUC-KR)");
    }
    Ok(())
}

fn refuse(file: &Path, encoding: &str) -> Result<()> {
    let file = files::from_here(file);
    fail(format!("{file} is saved as {encoding}; save it as UTF-8"))
}

/// Without its mark, UTF-16 shows by a zero byte on the same side of each ASCII character.
fn is_utf16(start: &[u8]) -> bool {
    if start.starts_with(b"\xff\xfe") || start.starts_with(b"\xfe\xff") {
        return true;
    }
    let is_text = |byte: u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
    let has_zeros_at = |side: usize| {
        let mut units = start.chunks_exact(2);
        units.all(|unit| unit[side] == 0 && is_text(unit[1 - side]))
    };
    start.len() >= 4 && (has_zeros_at(0) || has_zeros_at(1))
}

/// Whether the bytes are not UTF-8, and all that are not ASCII pair up as CP949 has them. One pair
/// must be of its common characters, whose two bytes are both high, unlike a letter of Latin-1.
fn is_cp949(bytes: &[u8]) -> bool {
    let Err(error) = str::from_utf8(bytes) else {
        return false;
    };
    let is_only_cut = error.error_len().is_none() && bytes.len() == SEARCHED;
    if is_only_cut {
        return false;
    }
    let mut has_common = false;
    let mut rest = bytes.iter();
    while let Some(lead) = rest.find(|byte| !byte.is_ascii()) {
        match (lead, rest.next()) {
            (0xa1..=0xfe, Some(0xa1..=0xfe)) => has_common = true,
            (0x81..=0xfe, Some(0x41..=0xfe) | None) => {}
            _ => return false,
        }
    }
    has_common
}
