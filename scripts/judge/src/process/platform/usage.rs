//! How a process ended, and what it used.

use std::time::Duration;

/// What a process and its descendants have used. A figure is None where it cannot be measured.
#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    pub cpu: Option<Duration>,
    /// The peak resident bytes of the largest process.
    pub memory: Option<u64>,
    /// The bytes of the largest main stack that a sample saw. Only Linux shows it.
    pub stack: u64,
}

impl Usage {
    /// The usage of two processes together.
    pub fn and(self, other: Usage) -> Usage {
        let cpu = match (self.cpu, other.cpu) {
            (Some(own), Some(others)) => Some(own + others),
            (own, others) => own.or(others),
        };
        Usage {
            cpu,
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

/// The CPU time in a Windows job's accounts, whose unit is 100 ns. A short run can take no tick of
/// the clock, but none runs without a page fault. A system that counts neither, such as Wine, keeps
/// no accounts.
pub fn accounted_cpu(time: u64, page_faults: u32) -> Option<Duration> {
    if time == 0 && page_faults == 0 {
        return None;
    }
    Some(Duration::from_nanos(100 * time))
}
