//! Runs one program within limits, and measures it.
//!
//! The judge starts no judged program itself. Each worker has a *keeper*: a second, small `judge` process
//! that starts programs on request. A child's peak memory starts from its parent's, so only a
//! small parent measures it rightly; and a keeper outlives a killed judge, to clean up after it.

mod attend;
mod dialogue;
mod keeper;
mod log;
pub mod platform;
mod pool;
mod serve;
mod watchdog;
mod wire;

use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

pub use attend::attend;
pub use keeper::Keeper;
pub use pool::Pool;
pub use serve::{SERVE_FLAG, serve};

pub use platform::{Exit, Usage};

/// Sizes are in bytes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Limits {
    pub cpu: Duration,
    pub wall: Duration,
    pub memory: u64,
    pub stack: u64,
    pub output: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Limit {
    Cpu,
    Wall,
    Memory,
    Output,
}

impl Limits {
    /// The first limit that is passed. Where CPU time is unavailable, wall time stands in for it.
    fn exceeded(&self, usage: &Usage, wall: Duration, output: u64) -> Option<Limit> {
        let cpu = usage.cpu.or(cfg!(windows).then_some(wall));
        let checks = [
            (Limit::Cpu, cpu > Some(self.cpu)),
            (Limit::Wall, wall > self.wall),
            (Limit::Memory, usage.memory > Some(self.memory)),
            (Limit::Output, output > self.output),
        ];
        checks
            .into_iter()
            .find(|(_, passed)| *passed)
            .map(|(limit, _)| limit)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Job {
    pub command: Vec<String>,
    pub limits: Limits,
    /// Files for stdin and stdout. Without one, there is no input or the output is dropped.
    pub input: Option<PathBuf>,
    pub output: Option<PathBuf>,
    pub directory: Option<PathBuf>,
    pub environment: Vec<(String, String)>,
    /// Of the user's environment it gets only `ESSENTIAL`, as on a site.
    pub isolated: bool,
    /// A program to talk to, in place of `input`.
    pub interactor: Option<Box<Job>>,
}

/// What toolchains and the system need in order to start. A name may go on, as `RUSTUP_HOME` does.
const ESSENTIAL: &str = "PATH HOME LANG LC_ RUSTUP_ CARGO_HOME JAVA_HOME SDKROOT DEVELOPER_DIR \
    SYSTEMROOT SYSTEMDRIVE TEMP TMP USERPROFILE PROGRAMFILES PROGRAMDATA";

/// A backtrace costs 40 MB, unbuffered Python would hide a missing flush, and Node would colour
/// the numbers that it prints.
const HARMFUL: [&str; 3] = ["RUST_BACKTRACE", "PYTHONUNBUFFERED", "FORCE_COLOR"];

impl Job {
    fn to_command(&self) -> Command {
        let mut command = Command::new(&self.command[0]);
        if self.isolated {
            let essential = std::env::vars_os().filter(|(name, _)| {
                let name = name.to_string_lossy().to_uppercase();
                ESSENTIAL.split(' ').any(|start| name.starts_with(start))
            });
            command.env_clear().envs(essential);
        }
        HARMFUL
            .iter()
            .fold(&mut command, Command::env_remove)
            .env("PYTHONUTF8", "1");
        command
            .args(&self.command[1..])
            .envs(self.environment.iter().cloned());
        #[cfg(unix)]
        if self.limits.memory <= 32 * crate::support::files::MB {
            platform::lower_memory_floor(&mut command);
        }
        if let Some(directory) = &self.directory {
            command.current_dir(directory);
        }
        command
    }
}

#[derive(Debug)]
pub struct Outcome {
    pub exit: Exit,
    pub exceeded: Option<Limit>,
    pub usage: Usage,
    pub wall: Duration,
    /// The output was still growing when the program ended.
    pub printing: bool,
    /// Past its time limit, it was mostly ready to run and waiting for a core.
    pub starved: bool,
    /// Its start and its end.
    pub stderr: String,
    pub dialogue: Option<Box<Dialogue>>,
}

impl Outcome {
    pub fn new(exit: Exit, usage: Usage, wall: Duration) -> Outcome {
        Outcome {
            exit,
            exceeded: None,
            usage,
            wall,
            printing: false,
            starved: false,
            stderr: String::new(),
            dialogue: None,
        }
    }

    pub fn succeeded(&self) -> bool {
        self.exit == Exit::Status(0) && self.exceeded.is_none()
    }
}

#[derive(Debug)]
pub struct Dialogue {
    pub interactor: Outcome,
    /// The interactor closed its output before the solution did.
    pub interactor_left_first: bool,
    /// The solution said more than the interactor had read.
    pub backlog: bool,
    /// The last lines of both sides.
    pub transcript: String,
}
