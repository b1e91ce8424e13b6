//! What is asked of a keeper, and what it answers.

use std::ffi::OsStr;
use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;
use std::time::Duration;

use super::platform::{Exit, Usage};

/// The variables that toolchains and the system need in order to start. Each is the start of a
/// name, so `RUSTUP_` stands for `RUSTUP_HOME` too.
const ESSENTIAL_VARIABLES: &[&str] = &[
    "PATH",
    "HOME",
    "LANG",
    "LC_",
    "RUSTUP_",
    "CARGO_HOME",
    "JAVA_HOME",
    "SDKROOT",
    "DEVELOPER_DIR",
    "SYSTEMROOT",
    "SYSTEMDRIVE",
    "TEMP",
    "TMP",
    "USERPROFILE",
    "PROGRAMFILES",
    "PROGRAMDATA",
];

/// A backtrace costs 40 MB, unbuffered Python would hide a missing flush, and Node would colour
/// the numbers that it prints.
const HARMFUL_VARIABLES: [&str; 3] = ["RUST_BACKTRACE", "PYTHONUNBUFFERED", "FORCE_COLOR"];

/// `cargo judge` sets these for the judge's own package, and `env!` would find them only here.
static SET_BY_CARGO: LazyLock<Vec<String>> = LazyLock::new(|| {
    let names = std::env::vars_os().filter_map(|(name, _)| name.into_string().ok());
    names
        .filter(|name| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_"))
        .collect()
});

/// What a program may use. Sizes are in bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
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
    /// The first limit that is passed by a program that has written so many bytes.
    pub(super) fn exceeded(&self, usage: &Usage, wall: Duration, written: u64) -> Option<Limit> {
        let cpu = match usage.cpu {
            Some(cpu) => cpu,
            // Wine counts no CPU time, so wall time stands in for it.
            None if cfg!(windows) => wall,
            None => Duration::ZERO,
        };
        if cpu > self.cpu {
            Some(Limit::Cpu)
        } else if wall > self.wall {
            Some(Limit::Wall)
        } else if usage.memory.is_some_and(|memory| memory > self.memory) {
            Some(Limit::Memory)
        } else if written > self.output {
            Some(Limit::Output)
        } else {
            None
        }
    }
}

/// One run of a program.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Job {
    /// The program, and then its arguments.
    pub command: Vec<String>,
    pub limits: Limits,
    /// The file for stdin. Without one there is no input.
    pub input: Option<PathBuf>,
    /// The file for stdout. Without one the output is dropped.
    pub output: Option<PathBuf>,
    pub directory: Option<PathBuf>,
    /// Variables to set, beyond those that the program inherits.
    pub environment: Vec<(String, String)>,
    /// The program inherits only the essential variables, as on a site.
    pub isolated: bool,
    /// The command is a Python interpreter, a helper's script and its arguments. The keeper may run
    /// the script in a fork of an interpreter that has started already.
    pub warm_start: bool,
    /// A program to talk to, in place of `input`.
    pub interactor: Option<Box<Job>>,
}

impl Job {
    /// The command with its arguments, environment and directory. Its streams are left to the caller.
    pub(super) fn to_command(&self) -> Command {
        let mut command = Command::new(&self.command[0]);
        command.args(&self.command[1..]);
        if let Some(directory) = &self.directory {
            command.current_dir(directory);
        }
        if self.isolated {
            command.env_clear();
            command.envs(std::env::vars_os().filter(|(name, _)| is_essential(name)));
        }
        for name in HARMFUL_VARIABLES {
            command.env_remove(name);
        }
        for name in &*SET_BY_CARGO {
            command.env_remove(name);
        }
        command.env("PYTHONUTF8", "1");
        if self.warm_start {
            // Forks share one order of sets. With this, a seed gives the same input in every keeper.
            command.env("PYTHONHASHSEED", "0");
        }
        command.envs(self.environment.iter().cloned());
        #[cfg(target_os = "linux")]
        super::platform::suit_memory_limit(&mut command, self.limits.memory);
        command
    }
}

fn is_essential(variable: &OsStr) -> bool {
    let name = variable.to_string_lossy().to_uppercase();
    ESSENTIAL_VARIABLES
        .iter()
        .any(|start| name.starts_with(start))
}

/// How a job went.
#[derive(Debug)]
pub struct Outcome {
    pub exit: Exit,
    pub exceeded: Option<Limit>,
    pub usage: Usage,
    pub wall: Duration,
    /// The output was still growing when the program ended.
    pub printing: bool,
    /// Past its time limit, the program was mostly ready to run and waiting for a core.
    pub starved: bool,
    /// The start and the end of what the program wrote to stderr.
    pub stderr: String,
    /// A job with an interactor has it.
    pub dialogue: Option<Box<Dialogue>>,
}

impl Outcome {
    /// The outcome of a run that passed no limit, and about which nothing more is known.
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

/// The interactor's side of a run.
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
