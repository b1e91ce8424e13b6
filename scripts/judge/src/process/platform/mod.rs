//! What differs between operating systems. All `unsafe` code is here.

use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

use crate::support::error::{Error, Result};

#[cfg_attr(windows, allow(dead_code))]
mod procfs;
#[cfg(unix)]
#[allow(unsafe_code)]
mod unix;
#[cfg(windows)]
#[allow(unsafe_code)]
mod windows;

pub use procfs::is_runnable;
#[cfg(windows)]
pub use windows::*;
#[cfg(unix)]
pub use {procfs::sample, unix::*};

/// What a user types to end an input.
pub const END_OF_INPUT: &str = if cfg!(windows) {
    "Ctrl-Z and Enter"
} else {
    "Ctrl-D"
};

/// Waits for the next message, or for a Ctrl-C that was deferred. None once there can be no more.
pub fn unless_interrupted<T>(messages: &Receiver<T>) -> Result<Option<T>> {
    while !interrupted() {
        match messages.recv_timeout(Duration::from_millis(50)) {
            Err(RecvTimeoutError::Timeout) => {}
            received => return Ok(received.ok()),
        }
    }
    Err(Error::Stopped)
}

/// What a process and its descendants have used. `None` cannot be measured here.
#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    pub cpu: Option<Duration>,
    /// Peak resident bytes of the largest process.
    pub memory: Option<u64>,
    /// Bytes of the largest main stack that a sample saw.
    pub stack: u64,
}

impl Usage {
    /// The usage of two processes together.
    pub fn and(self, other: Usage) -> Usage {
        Usage {
            cpu: [self.cpu, other.cpu]
                .into_iter()
                .flatten()
                .reduce(|a, b| a + b),
            memory: self.memory.max(other.memory),
            stack: self.stack.max(other.stack),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Exit {
    Status(i32),
    Signal(i32),
}
