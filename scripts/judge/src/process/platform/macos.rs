//! Running processes as macOS shows them through `libproc`.

use std::ffi::{c_char, c_int, c_void};
use std::sync::OnceLock;
use std::time::Duration;

use super::usage::Usage;

const RUSAGE_INFO_V1: c_int = 1;

/// `struct rusage_info_v1`. Its times are in ticks of the machine's clock.
#[repr(C)]
#[derive(Default)]
struct ResourceUsage {
    uuid: [u8; 16],
    user_time: u64,
    system_time: u64,
    wakeups_and_paging: [u64; 3],
    wired_size: u64,
    resident_size: u64,
    footprint: u64,
    start_and_exit: [u64; 2],
    /// These two count the children that the process has reaped.
    child_user_time: u64,
    child_system_time: u64,
    child_unused: [u64; 4],
}

/// The size in the system's headers.
const _: () = assert!(size_of::<ResourceUsage>() == 144);

unsafe extern "C" {
    fn proc_pid_rusage(pid: c_int, flavor: c_int, usage: &mut ResourceUsage) -> c_int;
    fn proc_listchildpids(parent: c_int, pids: *mut c_int, size: c_int) -> c_int;
    fn sysctlbyname(
        name: *const c_char,
        value: *mut c_void,
        size: &mut usize,
        new_value: *mut c_void,
        new_size: usize,
    ) -> c_int;
}

/// Children past the first 64 are not sampled.
pub fn children(pid: u32) -> Vec<u32> {
    let mut pids: [c_int; 64] = [0; 64];
    let size = size_of_val(&pids) as c_int;
    // SAFETY: `pids` has room for `size` bytes.
    unsafe { proc_listchildpids(pid as c_int, pids.as_mut_ptr(), size) };
    let listed = pids.into_iter().filter(|&child| child > 0);
    listed.map(|child| child as u32).collect()
}

/// This is not looked into on macOS, so a busy machine is never named there.
pub fn is_runnable(_pid: u32) -> bool {
    false
}

/// What a running process has used so far, with the CPU time of the children that it has reaped.
/// The memory is that of this instant. Its peak is known only when the process has ended.
pub fn own_usage(pid: u32) -> Option<Usage> {
    let mut raw = ResourceUsage::default();
    // SAFETY: `raw` has the layout that this flavor fills in.
    if unsafe { proc_pid_rusage(pid as c_int, RUSAGE_INFO_V1, &mut raw) } != 0 {
        return None;
    }
    let ticks = raw.user_time + raw.system_time + raw.child_user_time + raw.child_system_time;
    Some(Usage {
        cpu: Some(Duration::from_secs_f64(
            ticks as f64 / ticks_a_second() as f64,
        )),
        memory: Some(raw.resident_size),
        stack: 0,
    })
}

/// A tick is a nanosecond on Intel, and about 42 ns on Apple silicon. `mach_timebase_info` gives
/// Intel's ratio under Rosetta, while the kernel counts in its own, so the kernel is asked.
fn ticks_a_second() -> u64 {
    static FREQUENCY: OnceLock<u64> = OnceLock::new();
    *FREQUENCY.get_or_init(|| {
        const NANOSECONDS_A_SECOND: u64 = 1_000_000_000;
        let mut frequency = 0_u64;
        let mut size = size_of::<u64>();
        let name = c"hw.tbfrequency".as_ptr();
        let value = (&raw mut frequency).cast();
        // SAFETY: `name` is a C string, `value` has room for `size` bytes, and nothing is set.
        unsafe { sysctlbyname(name, value, &mut size, std::ptr::null_mut(), 0) };
        // The shortest tick can only make a sample too low, which never stops a program early.
        if frequency == 0 {
            NANOSECONDS_A_SECOND
        } else {
            frequency
        }
    })
}
