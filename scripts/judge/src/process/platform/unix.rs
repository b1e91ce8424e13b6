//! Signals, process groups and resource usage on Linux and macOS.

use std::ffi::{c_int, c_long, c_ulong};
use std::io;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};
use std::sync::Once;
use std::sync::atomic::{AtomicI32, Ordering};
use std::time::Duration;

use super::{Exit, Usage, procfs};

const SIGHUP: c_int = 1;
const SIGINT: c_int = 2;
const SIGKILL: c_int = 9;
const SIGTERM: c_int = 15;
const SIG_DFL: usize = 0;
const SIG_IGN: usize = 1;
const RLIMIT_STACK: c_int = 3;
const RLIMIT_CORE: c_int = 4;
const WNOHANG: c_int = 1;

#[repr(C)]
#[derive(Default)]
struct Timeval {
    seconds: c_long,
    #[cfg(not(target_os = "macos"))]
    microseconds: c_long,
    #[cfg(target_os = "macos")]
    microseconds: c_int,
}

#[repr(C)]
#[derive(Default)]
struct Rusage {
    times: [Timeval; 2],
    max_rss: c_long,
    unused: [c_long; 13],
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
    safe fn localtime_r(unix_seconds: &c_long, local: &mut CalendarTime) -> *mut CalendarTime;
    safe fn kill(pid: c_int, signal: c_int) -> c_int;
    safe fn raise(signal: c_int) -> c_int;
    safe fn getrlimit(resource: c_int, soft_and_hard: &mut [c_ulong; 2]) -> c_int;
    safe fn setrlimit(resource: c_int, soft_and_hard: &[c_ulong; 2]) -> c_int;
    safe fn wait4(pid: c_int, status: &mut c_int, options: c_int, usage: &mut Rusage) -> c_int;
    fn signal(signal: c_int, handler: usize) -> usize;
    #[cfg(target_os = "linux")]
    fn prctl(option: c_int, ...) -> c_int;
}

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
            unsafe {
                if signal(number, catch as *const () as usize) == SIG_IGN && number == SIGHUP {
                    signal(number, SIG_IGN); // Under nohup.
                }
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

/// Prepares this process to run others: no core files, and on Linux their orphans come to it.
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
pub fn set_stack_limit(bytes: u64) {
    // Each thread reserves as much, and the system refuses to reserve more than it has.
    let bytes = bytes.clamp(1 << 20, 1 << 30);
    set_soft_limit(RLIMIT_STACK, bytes.next_multiple_of(1 << 16) as c_ulong);
}

fn set_soft_limit(resource: c_int, value: c_ulong) {
    let mut limits = [0; 2];
    if getrlimit(resource, &mut limits) == 0 {
        setrlimit(resource, &[value.min(limits[1]), limits[1]]);
    }
}

pub fn shield_from_ctrl_c(command: &mut Command) -> &mut Command {
    command.process_group(0)
}

/// Starts a program so that `kill_group` reaches it and its descendants.
pub fn spawn_group(command: &mut Command) -> io::Result<Child> {
    command.process_group(0).spawn()
}

/// A spawned child's peak memory starts at all that its parent has mapped, 4 or 5 MB. A forked one
/// starts at what the parent has written, but takes longer to start.
pub fn lower_memory_floor(command: &mut Command) {
    // SAFETY: the hook does nothing. Having one makes std fork.
    unsafe { command.pre_exec(|| Ok(())) };
}

/// Starts a program that shares the user's terminal, and its Ctrl-C.
pub fn spawn_attached(command: &mut Command) -> io::Result<Child> {
    command.spawn()
}

pub fn kill_group(pid: u32) {
    kill(-(pid as c_int), SIGKILL);
    kill(pid as c_int, SIGKILL); // It may have left its group.
}

/// Waits for the child to end, then kills the rest of its group.
pub fn wait(child: Child) -> io::Result<(Exit, Usage)> {
    let pid = child.id() as c_int;
    let (status, usage) = reap(pid, 0)?.ok_or(io::ErrorKind::NotFound)?;
    kill(-pid, SIGKILL);
    let exit = status
        .signal()
        .map_or(Exit::Status(status.code().unwrap_or(-1)), Exit::Signal);
    Ok((exit, usage))
}

/// Kills and reaps every child that is left, and returns what they used.
pub fn sweep() -> Usage {
    let mut total = Usage::default();
    while let Ok(reaped) = reap(-1, WNOHANG) {
        if let Some((_, usage)) = reaped {
            total = total.and(usage);
            continue;
        }
        let orphans = procfs::children(std::process::id());
        if !orphans
            .into_iter()
            .fold(false, |any, pid| (kill(pid as c_int, SIGKILL) == 0) | any)
        {
            break;
        }
        std::thread::sleep(Duration::from_micros(200));
    }
    total
}

/// The seconds since midnight on the user's clock.
pub fn local_seconds_of_day(unix_seconds: u64) -> u64 {
    let mut local = CalendarTime::default();
    localtime_r(&(unix_seconds as c_long), &mut local);
    (3600 * local.hour + 60 * local.minute + local.second) as u64
}

fn reap(pid: c_int, options: c_int) -> io::Result<Option<(ExitStatus, Usage)>> {
    let (mut status, mut raw) = (0, Rusage::default());
    match wait4(pid, &mut status, options, &mut raw) {
        -1 => return Err(io::Error::last_os_error()),
        0 => return Ok(None),
        _ => {}
    }
    let time = |t: &Timeval| Duration::new(t.seconds as u64, t.microseconds as u32 * 1000);
    let unit = if cfg!(target_os = "macos") { 1 } else { 1024 };
    let (cpu, memory) = (raw.times.iter().map(time).sum(), raw.max_rss as u64 * unit);
    let usage = Usage {
        cpu: Some(cpu),
        memory: Some(memory),
        stack: 0,
    };
    Ok(Some((ExitStatus::from_raw(status), usage)))
}
