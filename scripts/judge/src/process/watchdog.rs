//! A thread that looks at the running programs every few milliseconds, and stops those past a limit.
//!
//! The keeper's main thread only waits for them, so a short run costs no extra wake-up.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::{Child, Command};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread;
use std::time::{Duration, Instant};

use super::disk::Disk;
use super::job::{Job, Limit, Limits, Outcome};
use super::log::Log;
use super::platform::{self, Exit, Usage};
use crate::support::error::{Context, Result};
use crate::support::files::{self, MB};

/// The time between two looks.
pub const TICK: Duration = Duration::from_millis(10);

/// A program whose output grew this shortly before its end was still printing.
const STILL_PRINTING: Duration = Duration::from_millis(250);

/// Trimming under a running program can lose what it writes at that instant, so it happens only
/// past this size, to protect the disk.
const MAX_STDERR: u64 = 256 * MB;

/// This is all that the thread shares. It never ends, so it must hold no file open between jobs:
/// on Windows that would keep the scratch folder from being removed.
type Programs = Arc<Mutex<Vec<Watched>>>;

pub struct Watchdog {
    programs: Programs,
    disk: Arc<Disk>,
}

/// A running program, and what the looks at it have shown so far.
struct Watched {
    pid: u32,
    started: Instant,
    limits: Limits,
    log: Log,
    disk: Arc<Disk>,
    output: Option<PathBuf>,
    written: u64,
    last_written: Option<Instant>,
    largest_stack: u64,
    /// These two count the looks after the time limit, by how they found the program.
    looks_ready_to_run: u32,
    looks_asleep: u32,
    exceeded: Option<Limit>,
}

impl Watchdog {
    pub fn start(disk: Arc<Disk>) -> Watchdog {
        let programs = Programs::default();
        let shared = Arc::clone(&programs);
        thread::spawn(move || {
            loop {
                thread::sleep(TICK);
                look_at_all(&mut shared.lock().expect("no holder panics"));
            }
        });
        Watchdog { programs, disk }
    }

    fn programs(&self) -> MutexGuard<'_, Vec<Watched>> {
        self.programs.lock().expect("no holder panics")
    }

    /// Starts a program, and watches it until `wait` has seen its end.
    pub fn spawn(&self, command: &mut Command, job: &Job, log: &Log) -> io::Result<Child> {
        let started = Instant::now();
        let child = platform::spawn_group(command)?;
        self.watch_since(started, child.id(), job, log);
        Ok(child)
    }

    /// Watches a program that another process has just started, until `conclude` or `forget`.
    pub fn watch(&self, pid: u32, job: &Job, log: &Log) {
        self.watch_since(Instant::now(), pid, job, log);
    }

    fn watch_since(&self, started: Instant, pid: u32, job: &Job, log: &Log) {
        self.programs().push(Watched {
            pid,
            started,
            limits: job.limits,
            log: log.clone(),
            disk: Arc::clone(&self.disk),
            output: job.output.clone(),
            written: 0,
            last_written: None,
            largest_stack: 0,
            looks_ready_to_run: 0,
            looks_asleep: 0,
            exceeded: None,
        });
    }

    /// Leaves whatever still runs one more second.
    pub fn hurry(&self) {
        for program in self.programs().iter_mut() {
            program.limits.wall = program.started.elapsed() + Duration::from_secs(1);
        }
    }

    /// Waits for a child of `spawn`.
    pub fn wait(&self, child: Child) -> Result<Outcome> {
        let pid = child.id();
        let ending = platform::wait(child).inspect_err(|_| self.forget(pid));
        let (exit, usage) = ending.at("cannot wait for a program")?;
        self.conclude(pid, exit, usage)
    }

    /// The outcome of a watched program that has just ended.
    pub fn conclude(&self, pid: u32, exit: Exit, usage: Usage) -> Result<Outcome> {
        let ended = Instant::now();
        let program = self.release(pid);
        // This comes before the log is emptied, which makes room.
        self.disk.probe();

        let mut outcome = Outcome::new(exit, usage, ended - program.started);
        outcome.usage.stack = program.largest_stack;
        outcome.exceeded = program.exceeded;
        outcome.printing = program
            .last_written
            .is_some_and(|time| ended - time < STILL_PRINTING);
        outcome.starved = program.looks_ready_to_run > program.looks_asleep;
        outcome.stderr = program.log.take().at("the stderr file")?;
        Ok(outcome)
    }

    pub fn forget(&self, pid: u32) {
        self.release(pid);
    }

    fn release(&self, pid: u32) -> Watched {
        let mut programs = self.programs();
        let index = programs.iter().position(|program| program.pid == pid);
        programs.remove(index.expect("every child is watched"))
    }
}

fn look_at_all(programs: &mut [Watched]) {
    if programs.is_empty() {
        return;
    }
    // The empty line lets the judge notice Ctrl-C, and fails once the judge has gone.
    let is_abandoned = io::stdout().write_all(b"\n").is_err() || platform::interrupted();
    for program in programs {
        program.look();
        if is_abandoned || program.exceeded.is_some() {
            platform::kill_group(program.pid);
        }
    }
}

impl Watched {
    fn look(&mut self) {
        let usage = platform::sample(self.pid);
        self.largest_stack = self.largest_stack.max(usage.stack);
        if let Some(output) = &self.output
            && let Ok(size) = files::size(output)
            && size > self.written
        {
            self.written = size;
            self.last_written = Some(Instant::now());
        }
        let wall = self.started.elapsed();
        if wall > self.limits.cpu {
            if platform::is_runnable(self.pid) {
                self.looks_ready_to_run += 1;
            } else {
                self.looks_asleep += 1;
            }
        }
        // Another worker may have made room again by the time that the program ends.
        self.disk.probe();
        let _ = self.log.trim(MAX_STDERR);
        if self.exceeded.is_none() {
            self.exceeded = self.limits.exceeded(&usage, wall, self.written);
        }
    }
}
