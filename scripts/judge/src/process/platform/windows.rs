//! Job objects, console events and resource usage on Windows.

use std::collections::BTreeMap;
use std::ffi::c_void;
use std::io;
use std::os::windows::io::{AsHandle, BorrowedHandle, HandleOrNull, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, Once, OnceLock};
use std::time::Duration;

use super::{Exit, Usage};

const CREATE_SUSPENDED: u32 = 0x4;
const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
const JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION: u32 = 0x400;
const JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE: u32 = 0x2000;
const PROCESS_QUERY_INFORMATION: u32 = 0x400;
const SYNCHRONIZE: u32 = 0x10_0000;
const SEM_FAILCRITICALERRORS: u32 = 0x1;
const STATUS_CONTROL_C_EXIT: i32 = 0xc000_013a_u32 as i32;

/// A structure of integers alone, which a job gives or takes under the number `CLASS`.
trait JobInformation: Default {
    const CLASS: i32;
}

/// `JOBOBJECT_BASIC_ACCOUNTING_INFORMATION`
#[repr(C)]
#[derive(Default)]
struct Accounting {
    /// User and kernel time, in units of 100 ns.
    times: [u64; 2],
    period_times: [u64; 2],
    page_faults: u32,
    process_counts: [u32; 3],
}

impl JobInformation for Accounting {
    const CLASS: i32 = 1;
}

/// `JOBOBJECT_BASIC_PROCESS_ID_LIST`. Processes past its room are killed, but not sampled.
#[repr(C)]
#[derive(Default)]
struct ProcessList {
    assigned: u32,
    listed: u32,
    pids: [usize; 32],
}

impl JobInformation for ProcessList {
    const CLASS: i32 = 3;
}

/// `JOBOBJECT_EXTENDED_LIMIT_INFORMATION`
#[repr(C)]
#[derive(Default)]
struct JobLimits {
    times: [u64; 2],
    flags: u32,
    working_set: [usize; 2],
    processes: u32,
    affinity: usize,
    classes: [u32; 2],
    io_counters: [u64; 6],
    committed: [usize; 4],
}

impl JobInformation for JobLimits {
    const CLASS: i32 = 9;
}

/// `PROCESS_MEMORY_COUNTERS`
#[repr(C)]
#[derive(Default)]
struct MemoryCounters {
    size: u32,
    page_faults: u32,
    peak_working_set: usize,
    unused: [usize; 7],
}

#[link(name = "kernel32")]
unsafe extern "system" {
    safe fn CreateJobObjectW(attributes: Option<&c_void>, name: Option<&c_void>) -> HandleOrNull;
    safe fn AssignProcessToJobObject(job: BorrowedHandle, process: BorrowedHandle) -> i32;
    safe fn IsProcessInJob(process: BorrowedHandle, job: BorrowedHandle, is: &mut i32) -> i32;
    safe fn TerminateJobObject(job: BorrowedHandle, status: u32) -> i32;
    safe fn GetCurrentProcess() -> BorrowedHandle<'static>;
    safe fn OpenProcess(access: u32, inherit: i32, pid: u32) -> HandleOrNull;
    safe fn WaitForSingleObject(process: BorrowedHandle, milliseconds: u32) -> u32;
    safe fn SetConsoleCtrlHandler(handler: extern "system" fn(u32) -> i32, add: i32) -> i32;
    safe fn FileTimeToLocalFileTime(utc: &u64, local: &mut u64) -> i32;
    safe fn SetErrorMode(mode: u32) -> u32;
    fn K32GetProcessMemoryInfo(process: BorrowedHandle, to: &mut MemoryCounters, size: u32) -> i32;
    fn SetInformationJobObject(job: BorrowedHandle, class: i32, from: &JobLimits, size: u32)
    -> i32;
    fn QueryInformationJobObject(
        job: BorrowedHandle,
        class: i32,
        to: *mut c_void,
        size: u32,
        written: Option<&mut u32>,
    ) -> i32;
}

#[link(name = "ntdll")]
unsafe extern "system" {
    /// `ResumeThread` needs the main thread's handle, which stable Rust does not give.
    safe fn NtResumeProcess(process: BorrowedHandle) -> i32;
}

static CAUGHT: AtomicBool = AtomicBool::new(false);

/// Handles the first event only, so a second Ctrl-C kills.
extern "system" fn catch(_event: u32) -> i32 {
    i32::from(!CAUGHT.swap(true, Ordering::Relaxed))
}

/// From now on Ctrl-C and Ctrl-Break only set `interrupted`, which leaves time to clean up.
pub fn defer_interrupts() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| _ = SetConsoleCtrlHandler(catch, 1));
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
    static OWN: OnceLock<io::Result<Group>> = OnceLock::new();
    OWN.get_or_init(|| Group::around(GetCurrentProcess()));
}

/// The stack's size is fixed when a program is linked.
pub fn set_stack_limit(_bytes: u64) {}

pub fn shield_from_ctrl_c(command: &mut Command) -> &mut Command {
    command.creation_flags(CREATE_NEW_PROCESS_GROUP)
}

/// Starts a program so that `kill_group` reaches it and its descendants.
pub fn spawn_group(command: &mut Command) -> io::Result<Child> {
    // Suspended, it can start no child before it has joined its job.
    let mut child = command.creation_flags(CREATE_SUSPENDED).spawn()?;
    match enrol(&child) {
        Ok(()) => Ok(child),
        Err(error) => {
            let _ = child.kill().and_then(|()| child.wait());
            Err(io::Error::other(format!(
                "it cannot start inside a job object: {error}"
            )))
        }
    }
}

/// Like `spawn_group`, for a program that uses the console. A job does not take it from there.
pub fn spawn_attached(command: &mut Command) -> io::Result<Child> {
    spawn_group(command)
}

fn enrol(suspended: &Child) -> io::Result<()> {
    let mut group = Group::around(suspended.as_handle())?;
    group
        .members
        .insert(suspended.id(), suspended.as_handle().try_clone_to_owned()?);
    match NtResumeProcess(suspended.as_handle()) {
        0.. => _ = groups().insert(suspended.id(), group),
        status => return Err(io::Error::other(format!("status {status:#x}"))),
    }
    Ok(())
}

pub fn kill_group(pid: u32) {
    if let Some(group) = groups().get(&pid) {
        group.kill();
    }
}

/// Waits for the child to end, then kills the rest of its group.
pub fn wait(mut child: Child) -> io::Result<(Exit, Usage)> {
    let status = child.wait();
    let mut group = groups()
        .remove(&child.id())
        .ok_or(io::ErrorKind::NotFound)?;
    let usage = group.sample();
    group.kill();
    // Killing takes a moment, during which they still hold the case's files.
    for member in group.members.values() {
        WaitForSingleObject(member.as_handle(), 1000);
    }
    Ok((Exit::Status(status?.code().unwrap_or(-1)), usage))
}

/// Nothing leaves a job, so `wait` has left no orphans.
pub fn sweep() -> Usage {
    Usage::default()
}

/// What a running program and its descendants have used so far.
pub fn sample(pid: u32) -> Usage {
    groups()
        .get_mut(&pid)
        .map(Group::sample)
        .unwrap_or_default()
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

/// The group of each running child, by its id.
fn groups() -> MutexGuard<'static, BTreeMap<u32, Group>> {
    static GROUPS: Mutex<BTreeMap<u32, Group>> = Mutex::new(BTreeMap::new());
    GROUPS.lock().expect("no holder panics")
}

/// A process and its descendants. They die when this is dropped, or when its owner is killed.
struct Group {
    job: OwnedHandle,
    /// Every process seen so far. While its handle is open, its peak can be read after its end.
    members: BTreeMap<u32, OwnedHandle>,
    /// Kept between samples, as Wine forgets the peak of a process that has ended.
    memory: Option<u64>,
}

impl Group {
    fn around(process: BorrowedHandle) -> io::Result<Group> {
        let job = OwnedHandle::try_from(CreateJobObjectW(None, None))
            .map_err(|_| io::Error::last_os_error())?;
        // Without the second flag, a crash waits for Windows Error Reporting and reads as TLE.
        let flags =
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        let (limits, size) = (
            JobLimits {
                flags,
                ..JobLimits::default()
            },
            size_of::<JobLimits>(),
        );
        // SAFETY: `size` is that of `limits`.
        let set = unsafe {
            SetInformationJobObject(job.as_handle(), JobLimits::CLASS, &limits, size as u32)
        };
        if set == 0 || AssignProcessToJobObject(job.as_handle(), process) == 0 {
            return Err(io::Error::last_os_error());
        }
        Ok(Group {
            job,
            members: BTreeMap::new(),
            memory: None,
        })
    }

    fn kill(&self) {
        TerminateJobObject(self.job.as_handle(), 1);
    }

    /// What the system does not fill in stays zero.
    fn query<T: JobInformation>(&self) -> T {
        let mut information = T::default();
        let (to, size) = ((&raw mut information).cast(), size_of::<T>() as u32);
        // SAFETY: `to` has room for `size` bytes, and any bytes are valid integers.
        unsafe { QueryInformationJobObject(self.job.as_handle(), T::CLASS, to, size, None) };
        information
    }

    fn sample(&mut self) -> Usage {
        let list: ProcessList = self.query();
        for pid in list
            .pids
            .into_iter()
            .take(list.listed as usize)
            .map(|pid| pid as u32)
        {
            if !self.members.contains_key(&pid) {
                self.members
                    .extend(self.open(pid).map(|process| (pid, process)));
            }
        }
        // The job's own peak would count memory that is committed and never touched.
        self.memory = self
            .memory
            .max(self.members.values().filter_map(peak_working_set).max());
        Usage {
            cpu: self.query::<Accounting>().cpu(),
            memory: self.memory,
            stack: 0,
        }
    }

    fn open(&self, pid: u32) -> Option<OwnedHandle> {
        let process = OpenProcess(PROCESS_QUERY_INFORMATION | SYNCHRONIZE, 0, pid);
        let process = OwnedHandle::try_from(process).ok()?;
        // Since it was listed, its id may have passed to a stranger.
        let mut is_member = 0;
        IsProcessInJob(process.as_handle(), self.job.as_handle(), &mut is_member);
        (is_member != 0).then_some(process)
    }
}

impl Accounting {
    /// A short run can take no tick of the clock, but none runs without a page fault. A system
    /// that counts neither, such as Wine, keeps no accounts.
    fn cpu(&self) -> Option<Duration> {
        let time = Duration::from_nanos(100 * self.times.iter().sum::<u64>());
        (self.page_faults > 0 || !time.is_zero()).then_some(time)
    }
}

fn peak_working_set(process: &OwnedHandle) -> Option<u64> {
    let size = size_of::<MemoryCounters>() as u32;
    let mut counters = MemoryCounters {
        size,
        ..MemoryCounters::default()
    };
    // SAFETY: `size` is that of `counters`.
    unsafe { K32GetProcessMemoryInfo(process.as_handle(), &mut counters, size) };
    Some(counters.peak_working_set as u64).filter(|&bytes| bytes > 0)
}

/// The sizes in the system's headers.
#[cfg(target_pointer_width = "64")]
const _: () = assert!(
    size_of::<Accounting>() == 48
        && size_of::<JobLimits>() == 144
        && size_of::<MemoryCounters>() == 72
);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_tick_is_no_time_only_where_accounts_are_kept() {
        let cpu = |times, page_faults| {
            Accounting {
                times,
                page_faults,
                ..<_>::default()
            }
            .cpu()
        };
        assert_eq!(
            cpu([10_000_000, 156_250], 900),
            Some(Duration::from_micros(1_015_625))
        );
        assert_eq!(cpu([0, 0], 900), Some(Duration::ZERO));
        assert_eq!(cpu([0, 0], 0), None);
    }
}
