//! Remembers that the end of an answer file may be words that only explain the sample.
//!
//! A copied page does not always show where an output ends. The import then keeps all of it in
//! `1.out`, and writes `.1.out.doubt` with the first doubtful line and a checksum of the answer.
//! So the doubt lapses as soon as the user edits the answer.

use std::fs;
use std::path::{Path, PathBuf};

use crate::problem::batch::Batch;
use crate::support::error::Result;
use crate::support::files::{self, MB};
use crate::support::text;

/// No page is larger than this.
const MAX_ANSWER: u64 = 64 * MB;

/// Gives the line of an answer file, counted from 1, from which it may be an explanation.
pub fn explanation_from(answer: &Path) -> Option<usize> {
    let record = fs::read_to_string(record_of(answer)).ok()?;
    let (line, recorded) = record.trim().split_once(' ')?;
    let bytes = files::read(answer, MAX_ANSWER).ok()?;
    if recorded != checksum(&bytes) {
        return None;
    }
    line.parse().ok()
}

/// Records, through the batch, a doubt about the file `answer`, which will hold `bytes`.
pub fn record(answer: &Path, bytes: &[u8], line: usize, batch: &mut Batch) -> Result<()> {
    let draft = batch.draft(format!("{line} {}\n", checksum(bytes)))?;
    let place = record_of(answer);
    if place.exists() {
        batch.replace(draft, place);
    } else {
        batch.create(draft, place);
    }
    Ok(())
}

/// Replaces a doubtful `answer` with the sample's `exact` one, if that is its sure lines followed by
/// none, some or all of its doubtful ones. It says whether it did.
pub fn settle(answer: &Path, exact: &[u8], batch: &mut Batch) -> Result<bool> {
    let Some(line) = explanation_from(answer) else {
        return Ok(false);
    };
    let stored = files::read(answer, MAX_ANSWER)?;
    let exact_lines = trimmed_lines(exact);
    let has_sure_lines = exact_lines.len() + 1 >= line;
    if !has_sure_lines || !trimmed_lines(&stored).starts_with(&exact_lines) {
        return Ok(false);
    }
    let draft = batch.draft(exact)?;
    batch.replace(draft, answer.to_owned());
    batch.remove(record_of(answer));
    Ok(true)
}

fn trimmed_lines(bytes: &[u8]) -> Vec<&[u8]> {
    let lines = text::lines(bytes.trim_ascii_end());
    lines.map(<[u8]>::trim_ascii_end).collect()
}

fn record_of(answer: &Path) -> PathBuf {
    answer.with_file_name(format!(".{}.doubt", files::name_of(answer)))
}

/// FNV-1a, which is the same in every release. It skips CR, which git may add.
fn checksum(bytes: &[u8]) -> String {
    let mut hash: u64 = 0xcbf2_9ce4_8422_2325;
    for &byte in bytes.iter().filter(|&&byte| byte != b'\r') {
        hash = (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    }
    format!("{hash:016x}")
}
