//! A program's stderr, of which only the start and the end are kept.
//!
//! It is a file, not a pipe, so it never blocks the program, and no thread has to wake for it.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::{Arc, Mutex};

use crate::support::error::{Context, Result};

/// Bytes kept of each end.
const KEPT: usize = 8 << 10;

#[derive(Clone)]
pub struct Log(Arc<Shared>);

struct Shared {
    appender: File,
    reader: File,
    kept: Mutex<Vec<u8>>,
}

impl Log {
    pub fn create(path: &Path) -> Result<Log> {
        let appender = File::options()
            .append(true)
            .create(true)
            .open(path)
            .at(path.display())?;
        let reader = File::options()
            .read(true)
            .write(true)
            .open(path)
            .at(path.display())?;
        Ok(Log(Arc::new(Shared {
            appender,
            reader,
            kept: Mutex::default(),
        })))
    }

    pub fn writer(&self) -> io::Result<File> {
        self.0.appender.try_clone()
    }

    /// Empties the file if it holds more than `most` bytes, keeping its two ends.
    pub fn trim(&self, most: u64) -> io::Result<()> {
        let mut file = &self.0.reader;
        if file.metadata()?.len() <= most {
            return Ok(());
        }
        let mut kept = self.0.kept.lock().expect("no holder panics");
        file.rewind()?;
        let start = file.take(2 * KEPT as u64).read_to_end(&mut kept)? as u64;
        let end = file.metadata()?.len().saturating_sub(2 * KEPT as u64);
        file.seek(SeekFrom::Start(start.max(end)))?;
        file.take(2 * KEPT as u64).read_to_end(&mut kept)?;
        file.set_len(0)?;
        if let Some(end) = kept.len().checked_sub(KEPT).filter(|&end| end > KEPT) {
            kept.splice(KEPT..end, "\n…\n".bytes());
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
