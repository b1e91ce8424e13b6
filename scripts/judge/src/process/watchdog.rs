//! A thread that looks at the running programs every few milliseconds, and stops those past a limit.
//! The keeper's main thread only waits for them, so a short run costs no extra wake-up.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::{Child, Command};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};
use std::{fs, thread};

use super::log::Log;
use super::{Job, Limit, Limits, Outcome};
use crate::process::platform;
use crate::support::error::{Context, Result};
use crate::support::files::MB;

pub const TICK: Duration = Duration::from_millis(10);

/// Trimming under a running program can lose what it writes at that instant, so it happens only
/// past this size, to protect the disk.
const MAX_STDERR: u64 = 256 * MB;

#[derive(Clone, Default)]
pub struct Watchdog(Arc<Mutex<Vec<Watched>>>);

struct Watched {
    pid: u32,
    started: Instant,
    limits: Limits,
    log: Log,
    output: Option<PathBuf>,
    written: u64,
    last_written: Option<Instant>,
    stack: u64,
    /// Past the time limit: the looks that found it ready to run, less those that found it asleep.
    readiness: i64,
    exceeded: Option<Limit>,
}

impl Watchdog {
    pub fn start() -> Watchdog {
        let watchdog = Watchdog::default();
        let shared = watchdog.clone();
        thread::spawn(move || {
            loop {
                thread::sleep(TICK);
                shared.tick();
            }
        });
        watchdog
    }

    fn watched(&self) -> MutexGuard<'_, Vec<Watched>> {
        self.0.lock().expect("no holder panics")
    }

    fn tick(&self) {
        let mut watched = self.watched();
        if watched.is_empty() {
            return;
        }
        // The empty line lets the judge notice Ctrl-C, and fails once the judge has gone.
        let abandoned = io::stdout().write_all(b"\n").is_err() || platform::interrupted();
        for program in watched.iter_mut() {
            program.inspect();
            if abandoned || program.exceeded.is_some() {
                platform::kill_group(program.pid);
            }
        }
    }

    pub fn spawn(&self, command: &mut Command, job: &Job, log: &Log) -> io::Result<Child> {
        let started = Instant::now();
        let child = platform::spawn_group(command)?;
        self.watched().push(Watched {
            pid: child.id(),
            started,
            limits: job.limits,
            log: log.clone(),
            output: job.output.clone(),
            written: 0,
            last_written: None,
            stack: 0,
            readiness: 0,
            exceeded: None,
        });
        Ok(child)
    }

    /// Leaves whatever still runs one more second.
    pub fn hurry(&self) {
        for program in self.watched().iter_mut() {
            program.limits.wall = program.started.elapsed() + Duration::from_secs(1);
        }
    }

    /// Waits for a child of `spawn`.
    pub fn wait(&self, child: Child) -> Result<Outcome> {
        let pid = child.id();
        let ended = platform::wait(child);
        let now = Instant::now();
        let program = self
            .watched()
            .extract_if(.., |program| program.pid == pid)
            .next();
        let program = program.expect("every child is watched");
        let (exit, usage) = ended.at("cannot wait for a program")?;
        Ok(Outcome {
            exit,
            exceeded: program.exceeded,
            usage: platform::Usage {
                stack: program.stack,
                ..usage
            },
            wall: now - program.started,
            printing: program
                .last_written
                .is_some_and(|time| now - time < 25 * TICK),
            starved: program.readiness > 0,
            stderr: program.log.take().at("the stderr file")?,
            dialogue: None,
        })
    }
}

impl Watched {
    fn inspect(&mut self) {
        let usage = platform::sample(self.pid);
        self.stack = self.stack.max(usage.stack);
        let output = self
            .output
            .as_ref()
            .and_then(|path| fs::metadata(path).ok());
        if let Some(output) = output.filter(|output| output.len() > self.written) {
            (self.written, self.last_written) = (output.len(), Some(Instant::now()));
        }
        if self.started.elapsed() > self.limits.cpu {
            self.readiness += if platform::is_runnable(self.pid) {
                1
            } else {
                -1
            };
        }
        let _ = self.log.trim(MAX_STDERR);
        let exceeded = self
            .limits
            .exceeded(&usage, self.started.elapsed(), self.written);
        self.exceeded = self.exceeded.or(exceeded);
    }
}
