//! A program's stderr, of which only the start and the end are kept.
//!
//! It is a file, not a pipe, so it never blocks the program, and no thread has to wake for it.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::{Arc, Mutex};

use crate::support::error::{Context, Result};

/// The bytes that are kept of each end.
const KEPT: usize = 8 << 10;
/// It stands where the middle was left out.
const GAP: &str = "\n…\n";

/// One file serves every job of a keeper, and is emptied after each.
#[derive(Clone)]
pub struct Log(Arc<Shared>);

struct Shared {
    /// The program appends, so it goes on at the start once the file has been emptied.
    appender: File,
    reader: File,
    /// The two ends of all that was emptied out of the file.
    kept: Mutex<Vec<u8>>,
}

impl Log {
    pub fn create(path: &Path) -> Result<Log> {
        let appender = File::options().append(true).create(true).open(path);
        let appender = appender.at(path.display())?;
        let reader = File::options().read(true).write(true).open(path);
        let reader = reader.at(path.display())?;
        let kept = Mutex::default();
        Ok(Log(Arc::new(Shared {
            appender,
            reader,
            kept,
        })))
    }

    /// A handle to give to a program as its stderr.
    pub fn writer(&self) -> io::Result<File> {
        self.0.appender.try_clone()
    }

    /// Empties the file if it holds more than `most` bytes, and keeps its two ends.
    pub fn trim(&self, most: u64) -> io::Result<()> {
        let file = &self.0.reader;
        if file.metadata()?.len() <= most {
            return Ok(());
        }
        let mut kept = self.0.kept.lock().expect("no holder panics");
        append_ends(file, &mut kept)?;
        file.set_len(0)?;
        if kept.len() > 2 * KEPT {
            let middle = KEPT..kept.len() - KEPT;
            kept.splice(middle, GAP.bytes());
        }
        Ok(())
    }

    /// What was written since the last call.
    pub fn take(&self) -> io::Result<String> {
        self.trim(0)?;
        let kept = std::mem::take(&mut *self.0.kept.lock().expect("no holder panics"));
        Ok(String::from_utf8_lossy(&kept).replace("\r\n", "\n"))
    }
}

/// Reads more of each end than is kept, so that a file whose middle is skipped always gets a gap.
fn append_ends(mut file: &File, bytes: &mut Vec<u8>) -> io::Result<()> {
    const READ: u64 = 2 * KEPT as u64;
    file.rewind()?;
    let head_length = file.take(READ).read_to_end(bytes)? as u64;
    let tail_start = file.metadata()?.len().saturating_sub(READ);
    file.seek(SeekFrom::Start(tail_start.max(head_length)))?;
    file.take(READ).read_to_end(bytes)?;
    Ok(())
}
