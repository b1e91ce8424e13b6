//! Notices that the disk with the scratch files is full.
//!
//! A program whose output does not fit either crashes, or goes on as if nothing had happened. Both
//! would read as its own fault. So the keeper tries a small write of its own whenever it looks at a
//! program, and when the program has ended.

use std::fs::File;
use std::io::{self, Seek, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::support::error::{Context, Result};

/// It is more than a block, so that it cannot fit in what a failed write has left over.
static TRIAL: [u8; 16 << 10] = [0; 16 << 10];

pub struct Disk {
    trial_file: File,
    was_full: AtomicBool,
}

impl Disk {
    pub fn under(scratch: &Path) -> Result<Disk> {
        let path = scratch.join("room");
        Ok(Disk {
            trial_file: File::create(&path).at(path.display())?,
            was_full: AtomicBool::new(false),
        })
    }

    /// Tries a write, and remembers if there was no room for it.
    pub fn probe(&self) {
        let mut file = &self.trial_file;
        if file
            .write_all(&TRIAL)
            .is_err_and(|error| means_full(&error))
        {
            self.was_full.store(true, Ordering::Relaxed);
        }
        let _ = file.set_len(0);
        let _ = file.rewind();
    }

    /// Whether a probe has found no room since the last call.
    pub fn take_was_full(&self) -> bool {
        self.was_full.swap(false, Ordering::Relaxed)
    }
}

pub fn means_full(error: &io::Error) -> bool {
    matches!(
        error.kind(),
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded
    )
}
