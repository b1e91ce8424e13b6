//! Running processes as Linux shows them in `/proc`. Without it, nothing is found.

use std::fs;
use std::time::Duration;

use super::Usage;

/// `/proc` counts CPU time in hundredths of a second, whatever the kernel's own tick.
const TICK: Duration = Duration::from_millis(10);

pub fn children(pid: u32) -> Vec<u32> {
    let threads = fs::read_dir(format!("/proc/{pid}/task"))
        .into_iter()
        .flatten()
        .flatten();
    let lists =
        threads.filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok());
    lists
        .collect::<String>()
        .split_whitespace()
        .filter_map(|pid| pid.parse().ok())
        .collect()
}

/// Some thread of it, or of a descendant, is running or waiting for a core.
pub fn is_runnable(pid: u32) -> bool {
    let threads = fs::read_dir(format!("/proc/{pid}/task"))
        .into_iter()
        .flatten()
        .flatten();
    let mut states =
        threads.filter_map(|thread| fs::read_to_string(thread.path().join("stat")).ok());
    states.any(|stat| {
        stat.rsplit_once(')')
            .is_some_and(|(_, rest)| rest.starts_with(" R"))
    }) || children(pid).into_iter().any(is_runnable)
}

/// What a running process and its descendants have used so far.
pub fn sample(pid: u32) -> Usage {
    // The parent is read first, so a child reaped in between is missed rather than counted twice.
    let own = own_usage(pid).unwrap_or_default();
    children(pid).into_iter().map(sample).fold(own, Usage::and)
}

fn own_usage(pid: u32) -> Option<Usage> {
    let read = |file| {
        Some(String::from_utf8_lossy(&fs::read(format!("/proc/{pid}/{file}")).ok()?).into_owned())
    };
    let (stat, status) = (read("stat")?, read("status")?);
    // utime, stime, cutime and cstime, after a name that may hold spaces and brackets.
    let times = stat.rsplit_once(')')?.1.split_whitespace().skip(11).take(4);
    let ticks: u32 = times.filter_map(|ticks| ticks.parse::<u32>().ok()).sum();
    let bytes = |label: &str| {
        let kb = status.lines().find_map(|line| line.strip_prefix(label))?;
        Some(kb.split_whitespace().next()?.parse::<u64>().ok()? * 1024)
    };
    Some(Usage {
        cpu: Some(ticks * TICK),
        memory: bytes("VmHWM:"),
        stack: bytes("VmStk:")?,
    })
}
