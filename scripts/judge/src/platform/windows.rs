//! Windows, with std alone: programs run and are stopped, but CPU time and memory are unavailable.

use std::io;
use std::os::windows::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use super::{Exit, Usage};

/// Ctrl-C ends the judge at once. Its keepers notice, and clean up.
pub fn defer_interrupts() {}

pub fn interrupted() -> bool {
    false
}

pub fn resume_interrupt() {}

pub fn become_keeper() {}

/// The stack's size is fixed when a program is linked.
pub fn set_stack_limit(_bytes: u64) {}

pub fn own_group(command: &mut Command) -> &mut Command {
    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
    command.creation_flags(CREATE_NEW_PROCESS_GROUP)
}

pub fn kill_group(pid: u32) {
    let mut taskkill = Command::new("taskkill");
    taskkill.args(["/F", "/T", "/PID", &pid.to_string()]);
    let _ = taskkill.stdin(Stdio::null()).output();
}

pub fn wait(mut child: Child) -> io::Result<(Exit, Usage)> {
    Ok((Exit::Status(child.wait()?.code().unwrap_or(-1)), Usage::default()))
}

pub fn sweep() -> Usage {
    Usage::default()
}

pub fn sample(_pid: u32) -> Usage {
    Usage::default()
}

pub fn create_private_folder(path: &Path) -> io::Result<()> {
    std::fs::create_dir(path)
}
