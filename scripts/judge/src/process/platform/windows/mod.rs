//! Console events, and starting and ending programs, on Windows.

mod group;

use std::collections::BTreeMap;
use std::io;
use std::os::windows::io::{AsHandle, BorrowedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, Once, OnceLock};

use super::usage::{Exit, Usage};
use group::Group;

const CREATE_SUSPENDED: u32 = 0x4;
const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
const SEM_FAILCRITICALERRORS: u32 = 0x1;
const STATUS_CONTROL_C_EXIT: i32 = 0xc000_013a_u32 as i32;
const TRUE: i32 = 1;

#[link(name = "kernel32")]
unsafe extern "system" {
    safe fn GetCurrentProcess() -> BorrowedHandle<'static>;
    safe fn SetConsoleCtrlHandler(handler: extern "system" fn(u32) -> i32, add: i32) -> i32;
    safe fn SetErrorMode(mode: u32) -> u32;
    safe fn FileTimeToLocalFileTime(utc: &u64, local: &mut u64) -> i32;
}

#[link(name = "ntdll")]
unsafe extern "system" {
    /// `ResumeThread` needs the main thread's handle, which stable Rust does not give.
    safe fn NtResumeProcess(process: BorrowedHandle) -> i32;
}

static CAUGHT: AtomicBool = AtomicBool::new(false);

/// Handles the first event only, so a second Ctrl-C kills.
extern "system" fn catch(_event: u32) -> i32 {
    let is_first = !CAUGHT.swap(true, Ordering::Relaxed);
    i32::from(is_first)
}

/// From now on Ctrl-C and Ctrl-Break only set `interrupted`, which leaves time to clean up.
pub fn defer_interrupts() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        SetConsoleCtrlHandler(catch, TRUE);
    });
}

pub fn interrupted() -> bool {
    CAUGHT.load(Ordering::Relaxed)
}

/// Ends as the deferred Ctrl-C would have, if there was one.
pub fn resume_interrupt() {
    if interrupted() {
        std::process::exit(STATUS_CONTROL_C_EXIT);
    }
}

/// Prepares this process to run others: a missing DLL opens no dialog, and they die with it.
pub fn become_keeper() {
    SetErrorMode(SEM_FAILCRITICALERRORS);
    // Children are born into this job, which covers the moment before they join their own.
    static OWN_GROUP: OnceLock<io::Result<Group>> = OnceLock::new();
    OWN_GROUP.get_or_init(|| Group::around(GetCurrentProcess()));
}

/// It does nothing, because the stack's size is fixed when a program is linked.
pub fn set_stack_limit(_bytes: u64) {}

/// Keeps the console's Ctrl-C from the program that `command` starts.
pub fn shield_from_ctrl_c(command: &mut Command) {
    command.creation_flags(CREATE_NEW_PROCESS_GROUP);
}

/// Starts a program so that `kill_group` reaches it and its descendants.
pub fn spawn_group(command: &mut Command) -> io::Result<Child> {
    // Suspended, it can start no child before it has joined its job.
    let mut child = command.creation_flags(CREATE_SUSPENDED).spawn()?;
    if let Err(error) = enrol_and_resume(&child) {
        if child.kill().is_ok() {
            let _ = child.wait();
        }
        let message = format!("it cannot start inside a job object: {error}");
        return Err(io::Error::other(message));
    }
    Ok(child)
}

/// Like `spawn_group`, for a program that uses the console. A job does not take it from there.
pub fn spawn_attached(command: &mut Command) -> io::Result<Child> {
    spawn_group(command)
}

fn enrol_and_resume(suspended: &Child) -> io::Result<()> {
    let process = suspended.as_handle();
    let mut group = Group::around(process)?;
    group.add_member(suspended.id(), process.try_clone_to_owned()?);
    let status = NtResumeProcess(process);
    if status < 0 {
        return Err(io::Error::other(format!("status {status:#x}")));
    }
    groups().insert(suspended.id(), group);
    Ok(())
}

/// The group of each running child, by its id.
fn groups() -> MutexGuard<'static, BTreeMap<u32, Group>> {
    static GROUPS: Mutex<BTreeMap<u32, Group>> = Mutex::new(BTreeMap::new());
    GROUPS.lock().expect("no holder panics")
}

pub fn kill_group(pid: u32) {
    if let Some(group) = groups().get(&pid) {
        group.kill();
    }
}

/// What a running program and its descendants have used so far.
pub fn sample(pid: u32) -> Usage {
    match groups().get_mut(&pid) {
        Some(group) => group.sample(),
        None => Usage::default(),
    }
}

/// This is not looked into on Windows, so a busy machine is never named there.
pub fn is_runnable(_pid: u32) -> bool {
    false
}

/// Waits for the child to end, then kills the rest of its group.
pub fn wait(mut child: Child) -> io::Result<(Exit, Usage)> {
    let status = child.wait();
    let group = groups().remove(&child.id());
    let mut group = group.ok_or(io::ErrorKind::NotFound)?;
    let usage = group.sample();
    group.kill();
    // Killing takes a moment, during which the processes still hold the case's files.
    group.wait_for_members();
    let exit = Exit::Status(status?.code().unwrap_or(-1));
    Ok((exit, usage))
}

/// Nothing leaves a job, so `wait` has left no orphans.
pub fn sweep(_spared: &[u32]) -> Usage {
    Usage::default()
}

/// The seconds since midnight on the user's clock.
pub fn local_seconds_of_day(unix_seconds: u64) -> u64 {
    // Windows counts tenths of a microsecond from the start of 1601.
    const SECONDS_UNTIL_1970: u64 = 11_644_473_600;
    const TICKS_A_SECOND: u64 = 10_000_000;
    const SECONDS_A_DAY: u64 = 24 * 3600;
    let utc = (unix_seconds + SECONDS_UNTIL_1970) * TICKS_A_SECOND;
    let mut local = utc;
    FileTimeToLocalFileTime(&utc, &mut local);
    local / TICKS_A_SECOND % SECONDS_A_DAY
}
