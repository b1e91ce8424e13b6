//! What differs between operating systems. All `unsafe` code is here.
//!
//! `unix` and `windows` offer the same functions. A *group* is a program with all its descendants:
//! a process group in the one, and a job object in the other. Looking at a program that still runs
//! differs among the Unixes too, and is left to `procfs` and `macos`.

use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

use crate::support::error::{Error, Result};

#[cfg(target_os = "macos")]
#[allow(unsafe_code)]
mod macos;
#[cfg(all(unix, not(target_os = "macos")))]
mod procfs;
#[cfg(unix)]
#[allow(unsafe_code)]
mod unix;
mod usage;
#[cfg(windows)]
#[allow(unsafe_code)]
mod windows;

#[cfg(unix)]
pub use unix::*;
pub use usage::{Exit, Usage, accounted_cpu};
#[cfg(windows)]
pub use windows::*;

/// What a user types to end an input.
pub const END_OF_INPUT: &str = if cfg!(windows) {
    "Ctrl-Z and Enter"
} else {
    "Ctrl-D"
};

/// Waits for the next message, or for a Ctrl-C that was deferred. It gives None once there can be
/// no more messages.
pub fn unless_interrupted<T>(messages: &Receiver<T>) -> Result<Option<T>> {
    while !interrupted() {
        match messages.recv_timeout(Duration::from_millis(50)) {
            Ok(message) => return Ok(Some(message)),
            Err(RecvTimeoutError::Disconnected) => return Ok(None),
            Err(RecvTimeoutError::Timeout) => {}
        }
    }
    Err(Error::Stopped)
}
