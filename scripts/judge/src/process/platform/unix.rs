//! Signals, process groups and resource usage on Linux and macOS.

use std::ffi::{c_int, c_long, c_ulong};
use std::io;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};
use std::sync::Once;
use std::sync::atomic::{AtomicI32, Ordering};
use std::time::Duration;

#[cfg(target_os = "macos")]
use super::macos as running;
#[cfg(not(target_os = "macos"))]
use super::procfs as running;
use super::usage::{Exit, Usage};
use crate::support::files::MB;

pub use running::is_runnable;

const SIGHUP: c_int = 1;
const SIGINT: c_int = 2;
const SIGKILL: c_int = 9;
const SIGTERM: c_int = 15;
const SIG_DFL: usize = 0;
const SIG_IGN: usize = 1;
const RLIMIT_STACK: c_int = 3;
const RLIMIT_CORE: c_int = 4;
const WNOHANG: c_int = 1;
const ANY_CHILD: c_int = -1;

/// `struct timeval`
#[repr(C)]
#[derive(Default)]
struct Timeval {
    seconds: c_long,
    #[cfg(not(target_os = "macos"))]
    microseconds: c_long,
    #[cfg(target_os = "macos")]
    microseconds: c_int,
}

/// `struct rusage`
#[repr(C)]
#[derive(Default)]
struct Rusage {
    user_time: Timeval,
    system_time: Timeval,
    peak_resident: c_long,
    unused: [c_long; 13],
}

/// `struct rlimit`
#[repr(C)]
#[derive(Default)]
struct Rlimit {
    soft: c_ulong,
    hard: c_ulong,
}

/// `struct tm`
#[repr(C)]
#[derive(Default)]
struct CalendarTime {
    second: c_int,
    minute: c_int,
    hour: c_int,
    date: [c_int; 6],
    zone: [c_long; 2],
}

unsafe extern "C" {
    safe fn kill(pid: c_int, signal: c_int) -> c_int;
    safe fn raise(signal: c_int) -> c_int;
    safe fn getrlimit(resource: c_int, limit: &mut Rlimit) -> c_int;
    safe fn setrlimit(resource: c_int, limit: &Rlimit) -> c_int;
    safe fn wait4(pid: c_int, status: &mut c_int, options: c_int, usage: &mut Rusage) -> c_int;
    safe fn localtime_r(unix_seconds: &c_long, local: &mut CalendarTime) -> *mut CalendarTime;
    fn signal(signal: c_int, handler: usize) -> usize;
    #[cfg(target_os = "linux")]
    fn prctl(option: c_int, ...) -> c_int;
}

/// The number of the signal that was deferred, or 0.
static CAUGHT: AtomicI32 = AtomicI32::new(0);

extern "C" fn catch(number: c_int) {
    CAUGHT.store(number, Ordering::Relaxed);
    // SAFETY: `signal` may be called from a handler. With the default back, a second Ctrl-C kills.
    unsafe { signal(number, SIG_DFL) };
}

/// From now on Ctrl-C and its kin only set `interrupted`, which leaves time to clean up.
pub fn defer_interrupts() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        for number in [SIGHUP, SIGINT, SIGTERM] {
            // SAFETY: `catch` has a handler's signature, and does only what a handler may.
            let previous = unsafe { signal(number, catch as *const () as usize) };
            let is_under_nohup = number == SIGHUP && previous == SIG_IGN;
            if is_under_nohup {
                // SAFETY: ignoring a signal runs no code.
                unsafe { signal(number, SIG_IGN) };
            }
        }
    });
}

pub fn interrupted() -> bool {
    CAUGHT.load(Ordering::Relaxed) != 0
}

/// Dies of the deferred signal, if there was one, as the calling shell expects.
pub fn resume_interrupt() {
    if interrupted() {
        raise(CAUGHT.load(Ordering::Relaxed));
    }
}

/// Prepares this process to run others: they leave no core files, and on Linux it adopts their
/// orphans.
pub fn become_keeper() {
    set_soft_limit(RLIMIT_CORE, 0);
    #[cfg(target_os = "linux")]
    // SAFETY: the first option takes an integer, and the second copies a C string.
    unsafe {
        const PR_SET_NAME: c_int = 15;
        const PR_SET_CHILD_SUBREAPER: c_int = 36;
        prctl(PR_SET_CHILD_SUBREAPER, 1 as c_ulong);
        // Under another name it outlives `killall -9 judge`, and can clean up.
        prctl(PR_SET_NAME, c"keeper".as_ptr());
    }
}

/// Sets the stack limit that children inherit. Setting it in the child would force a slower fork.
/// macOS caps it at about 64 MB, so a program that needs more there must be linked with more.
pub fn set_stack_limit(bytes: u64) {
    const LARGEST_PAGE: u64 = 64 << 10;
    // Each thread reserves as much, and the system refuses to reserve more than it has.
    let bytes = bytes.clamp(MB, 1024 * MB);
    set_soft_limit(
        RLIMIT_STACK,
        bytes.next_multiple_of(LARGEST_PAGE) as c_ulong,
    );
}

/// A value above the hard limit would be refused, so the hard limit then takes its place.
fn set_soft_limit(resource: c_int, value: c_ulong) {
    let mut limit = Rlimit::default();
    if getrlimit(resource, &mut limit) == 0 {
        limit.soft = value.min(limit.hard);
        setrlimit(resource, &limit);
    }
}

/// A spawned child's peak memory starts at all that its parent has mapped, 4 or 5 MB, which matters
/// under a small limit. A forked one starts at what the parent has written, but is slower to start.
#[cfg(target_os = "linux")]
pub fn suit_memory_limit(command: &mut Command, limit: u64) {
    const SMALL_LIMIT: u64 = 32 * MB;
    if limit <= SMALL_LIMIT {
        // SAFETY: the hook does nothing. Having one makes std fork.
        unsafe { command.pre_exec(|| Ok(())) };
    }
}

/// Keeps the terminal's Ctrl-C from the program that `command` starts.
pub fn shield_from_ctrl_c(command: &mut Command) {
    command.process_group(0);
}

/// Starts a program so that `kill_group` reaches it and its descendants.
pub fn spawn_group(command: &mut Command) -> io::Result<Child> {
    command.process_group(0).spawn()
}

/// Starts a program that shares the user's terminal, and its Ctrl-C.
pub fn spawn_attached(command: &mut Command) -> io::Result<Child> {
    command.spawn()
}

pub fn kill_group(pid: u32) {
    kill(-(pid as c_int), SIGKILL);
    // The program itself may have left its group.
    kill(pid as c_int, SIGKILL);
}

/// What a running process and its descendants have used so far.
pub fn sample(pid: u32) -> Usage {
    // The parent is read first, so a child reaped in between is missed rather than counted twice.
    let mut usage = running::own_usage(pid).unwrap_or_default();
    for child in running::children(pid) {
        usage = usage.and(sample(child));
    }
    usage
}

/// Waits for the child to end, then kills the rest of its group.
pub fn wait(child: Child) -> io::Result<(Exit, Usage)> {
    let pid = child.id() as c_int;
    let reaped = reap(pid, 0)?.ok_or(io::ErrorKind::NotFound)?;
    kill(-pid, SIGKILL);
    Ok((reaped.exit, reaped.usage))
}

/// Kills and reaps every child but the `spared`, and returns what they used.
pub fn sweep(spared: &[u32]) -> Usage {
    let mut total = Usage::default();
    // Reaping fails once there is no child left.
    while let Ok(reaped) = reap(ANY_CHILD, WNOHANG) {
        match reaped {
            Some(child) if spared.contains(&child.pid) => {}
            Some(child) => total = total.and(child.usage),
            None if kill_children(spared) == 0 => break,
            None => std::thread::sleep(Duration::from_micros(200)),
        }
    }
    total
}

/// Returns how many it could kill.
fn kill_children(spared: &[u32]) -> usize {
    let mut killed = 0;
    for pid in running::children(std::process::id()) {
        if !spared.contains(&pid) && kill(pid as c_int, SIGKILL) == 0 {
            killed += 1;
        }
    }
    killed
}

struct Reaped {
    pid: u32,
    exit: Exit,
    usage: Usage,
}

/// Collects a child that has ended. With `WNOHANG` it gives None if they all still run.
fn reap(pid: c_int, options: c_int) -> io::Result<Option<Reaped>> {
    let mut status = 0;
    let mut usage = Rusage::default();
    match wait4(pid, &mut status, options, &mut usage) {
        -1 => Err(io::Error::last_os_error()),
        0 => Ok(None),
        pid => Ok(Some(Reaped {
            pid: pid as u32,
            exit: exit_of(ExitStatus::from_raw(status)),
            usage: usage.into(),
        })),
    }
}

fn exit_of(status: ExitStatus) -> Exit {
    match status.signal() {
        Some(signal) => Exit::Signal(signal),
        None => Exit::Status(status.code().unwrap_or(-1)),
    }
}

impl Timeval {
    fn duration(&self) -> Duration {
        Duration::from_secs(self.seconds as u64) + Duration::from_micros(self.microseconds as u64)
    }
}

impl From<Rusage> for Usage {
    fn from(raw: Rusage) -> Usage {
        const MEMORY_UNIT: u64 = if cfg!(target_os = "macos") { 1 } else { 1024 };
        Usage {
            cpu: Some(raw.user_time.duration() + raw.system_time.duration()),
            memory: Some(raw.peak_resident as u64 * MEMORY_UNIT),
            stack: 0,
        }
    }
}

/// The seconds since midnight on the user's clock.
pub fn local_seconds_of_day(unix_seconds: u64) -> u64 {
    let mut local = CalendarTime::default();
    localtime_r(&(unix_seconds as c_long), &mut local);
    (3600 * local.hour + 60 * local.minute + local.second) as u64
}
