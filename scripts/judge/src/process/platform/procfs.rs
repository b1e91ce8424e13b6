//! Running processes as Linux shows them in `/proc`. On a system without it, nothing is found.

use std::fs;
use std::path::Path;
use std::time::Duration;

use super::usage::Usage;

/// `/proc` counts CPU time in hundredths of a second, whatever the kernel's own tick.
const TICK: Duration = Duration::from_millis(10);

/// Among the fields of `stat` that follow the name: the state, and then the user and system time
/// of the process and of the children that it has reaped.
const STATE: usize = 0;
const TIMES: std::ops::Range<usize> = 11..15;

pub fn children(pid: u32) -> Vec<u32> {
    let lists = thread_files(pid, "children").concat();
    lists
        .split_whitespace()
        .filter_map(|child| child.parse().ok())
        .collect()
}

/// Whether some thread of the process, or of a descendant, is running or waiting for a core.
pub fn is_runnable(pid: u32) -> bool {
    let is_running = |stat: &String| stat_fields(stat).get(STATE) == Some(&"R");
    thread_files(pid, "stat").iter().any(is_running) || children(pid).into_iter().any(is_runnable)
}

/// What a running process has used so far, with the CPU time of the children that it has reaped.
pub fn own_usage(pid: u32) -> Option<Usage> {
    let stat = read(format!("/proc/{pid}/stat"))?;
    let status = read(format!("/proc/{pid}/status"))?;
    let mut ticks = 0;
    for time in stat_fields(&stat).get(TIMES)? {
        ticks += time.parse::<u32>().unwrap_or(0);
    }
    Some(Usage {
        cpu: Some(ticks * TICK),
        memory: bytes_in(&status, "VmHWM:"),
        stack: bytes_in(&status, "VmStk:")?,
    })
}

/// A process's name need not be UTF-8.
fn read(path: impl AsRef<Path>) -> Option<String> {
    let bytes = fs::read(path).ok()?;
    Some(String::from_utf8_lossy(&bytes).into_owned())
}

/// The file of this name for each thread of the process.
fn thread_files(pid: u32, name: &str) -> Vec<String> {
    let Ok(threads) = fs::read_dir(format!("/proc/{pid}/task")) else {
        return Vec::new();
    };
    threads
        .flatten()
        .filter_map(|thread| read(thread.path().join(name)))
        .collect()
}

/// The fields after the name, which is in brackets and may itself hold spaces and brackets.
fn stat_fields(stat: &str) -> Vec<&str> {
    let after_name = stat.rsplit(')').next().unwrap_or_default();
    after_name.split_whitespace().collect()
}

/// The size in a line of `status`, such as `VmHWM:  4712 kB`.
fn bytes_in(status: &str, label: &str) -> Option<u64> {
    let rest = status.lines().find_map(|line| line.strip_prefix(label))?;
    let kilobytes: u64 = rest.split_whitespace().next()?.parse().ok()?;
    Some(kilobytes * 1024)
}
