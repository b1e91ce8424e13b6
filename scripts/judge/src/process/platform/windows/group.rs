//! A job object, which holds a program with its descendants and keeps their accounts.

use std::collections::BTreeMap;
use std::ffi::c_void;
use std::io;
use std::os::windows::io::{AsHandle, BorrowedHandle, HandleOrNull, OwnedHandle};

use crate::process::platform::usage::{Usage, accounted_cpu};

const JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION: u32 = 0x400;
const JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE: u32 = 0x2000;
const PROCESS_QUERY_INFORMATION: u32 = 0x400;
const SYNCHRONIZE: u32 = 0x10_0000;
const FALSE: i32 = 0;

/// A structure of integers alone, which a job gives or takes under the number `CLASS`.
trait JobInformation: Default {
    const CLASS: i32;
}

/// `JOBOBJECT_BASIC_ACCOUNTING_INFORMATION`. Its times are in units of 100 ns.
#[repr(C)]
#[derive(Default)]
struct Accounting {
    user_time: u64,
    kernel_time: u64,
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

/// The sizes in the system's headers.
#[cfg(target_pointer_width = "64")]
const _: () = {
    assert!(size_of::<Accounting>() == 48);
    assert!(size_of::<JobLimits>() == 144);
    assert!(size_of::<MemoryCounters>() == 72);
};

#[link(name = "kernel32")]
unsafe extern "system" {
    safe fn CreateJobObjectW(attributes: Option<&c_void>, name: Option<&c_void>) -> HandleOrNull;
    safe fn AssignProcessToJobObject(job: BorrowedHandle, process: BorrowedHandle) -> i32;
    safe fn IsProcessInJob(process: BorrowedHandle, job: BorrowedHandle, is: &mut i32) -> i32;
    safe fn TerminateJobObject(job: BorrowedHandle, status: u32) -> i32;
    safe fn OpenProcess(access: u32, inherit: i32, pid: u32) -> HandleOrNull;
    safe fn WaitForSingleObject(process: BorrowedHandle, milliseconds: u32) -> u32;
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

/// A process and its descendants. They die when this is dropped, or when its owner is killed.
pub struct Group {
    job: OwnedHandle,
    /// Every process seen so far. While its handle is open, its peak can be read after its end.
    members: BTreeMap<u32, OwnedHandle>,
    /// It is kept between samples, because Wine forgets the peak of a process that has ended.
    peak_memory: Option<u64>,
}

impl Group {
    /// Puts the process in a new job.
    pub fn around(process: BorrowedHandle) -> io::Result<Group> {
        let Ok(job) = OwnedHandle::try_from(CreateJobObjectW(None, None)) else {
            return Err(io::Error::last_os_error());
        };
        // Without the second flag, a crash waits for Windows Error Reporting and reads as TLE.
        let flags =
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        let limits = JobLimits {
            flags,
            ..JobLimits::default()
        };
        let size = size_of::<JobLimits>() as u32;
        // SAFETY: `size` is that of `limits`.
        let is_set =
            unsafe { SetInformationJobObject(job.as_handle(), JobLimits::CLASS, &limits, size) };
        if is_set == FALSE || AssignProcessToJobObject(job.as_handle(), process) == FALSE {
            return Err(io::Error::last_os_error());
        }
        Ok(Group {
            job,
            members: BTreeMap::new(),
            peak_memory: None,
        })
    }

    pub fn add_member(&mut self, pid: u32, process: OwnedHandle) {
        self.members.insert(pid, process);
    }

    pub fn kill(&self) {
        TerminateJobObject(self.job.as_handle(), 1);
    }

    /// Gives each process that was seen up to a second to end.
    pub fn wait_for_members(&self) {
        for member in self.members.values() {
            WaitForSingleObject(member.as_handle(), 1000);
        }
    }

    pub fn sample(&mut self) -> Usage {
        self.find_new_members();
        // The job's own peak would count memory that is committed and never touched.
        let largest = self.members.values().filter_map(peak_working_set).max();
        self.peak_memory = self.peak_memory.max(largest);
        let accounts = self.query::<Accounting>();
        let time = accounts.user_time + accounts.kernel_time;
        Usage {
            cpu: accounted_cpu(time, accounts.page_faults),
            memory: self.peak_memory,
            stack: 0,
        }
    }

    fn find_new_members(&mut self) {
        let list: ProcessList = self.query();
        for pid in list.pids.into_iter().take(list.listed as usize) {
            let pid = pid as u32;
            if !self.members.contains_key(&pid)
                && let Some(process) = self.open_member(pid)
            {
                self.add_member(pid, process);
            }
        }
    }

    fn open_member(&self, pid: u32) -> Option<OwnedHandle> {
        let process = OpenProcess(PROCESS_QUERY_INFORMATION | SYNCHRONIZE, FALSE, pid);
        let process = OwnedHandle::try_from(process).ok()?;
        // Since it was listed, its id may have passed to a stranger.
        let mut is_member = FALSE;
        IsProcessInJob(process.as_handle(), self.job.as_handle(), &mut is_member);
        if is_member == FALSE {
            return None;
        }
        Some(process)
    }

    /// What the system does not fill in stays zero.
    fn query<T: JobInformation>(&self) -> T {
        let mut information = T::default();
        let to = (&raw mut information).cast();
        let size = size_of::<T>() as u32;
        // SAFETY: `to` has room for `size` bytes, and any bytes are valid integers.
        unsafe { QueryInformationJobObject(self.job.as_handle(), T::CLASS, to, size, None) };
        information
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
    match counters.peak_working_set {
        0 => None,
        bytes => Some(bytes as u64),
    }
}
