//! Runs Python helpers in forks of an interpreter that has started already.
//!
//! A hunt runs its helpers hundreds of times, and Python takes far longer to start than most of them
//! to run. So a keeper keeps `templates/warm.py` running, which forks for each job and waits for the
//! fork. The watchdog looks at the fork as at any program. Whatever goes wrong here, the job can
//! still be started afresh, so nothing in this file is an error.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, ChildStdout, Stdio};
use std::time::Duration;

use super::job::{Job, Limits, Outcome};
use super::log::Log;
use super::watchdog::Watchdog;
use super::{platform, wire};
use crate::support::files;
use crate::support::json::{self, Value};

const SERVER: &str = include_str!("../../templates/warm.py");

/// An interpreter that is not ready by then is given up.
const TIME_TO_START: Duration = Duration::from_secs(30);

/// A keeper's interpreters: one for each way in which its jobs would have started theirs.
pub struct Interpreters {
    server: PathBuf,
    running: Vec<Interpreter>,
    /// One of them could not start, or has died. No more are tried.
    has_failed: bool,
}

impl Interpreters {
    pub fn new(scratch: &Path) -> Interpreters {
        Interpreters {
            server: scratch.join("warm.py"),
            running: Vec::new(),
            has_failed: false,
        }
    }

    pub fn process_ids(&self) -> Vec<u32> {
        self.running.iter().map(|one| one.process.id()).collect()
    }

    /// Runs a job whose output file exists. Without an outcome, the job must be started afresh.
    pub fn run(&mut self, job: &Job, watchdog: &Watchdog, log: &Log) -> Option<Outcome> {
        if self.has_failed {
            return None;
        }
        // The interpreter's options are followed by the script, whose path is absolute.
        let is_script = |&index: &usize| Path::new(&job.command[index]).is_absolute();
        let script = (1..job.command.len()).find(is_script)?;
        let (options, argv) = job.command.split_at(script);

        let startup = self.startup(job, options);
        let interpreter = self.find_or_start(startup, watchdog, log);
        let Some(ending) = interpreter.and_then(|one| one.fork(job, argv, watchdog, log)) else {
            self.has_failed = true;
            self.running.clear();
            // What the interpreter said as it failed is not the job's.
            let _ = log.take();
            return None;
        };
        // Its output is cut, so it is run again through a pipe. Nobody reads a failed run's output.
        if ending.has_reopened_stdout && ending.outcome.succeeded() {
            return None;
        }
        Some(ending.outcome)
    }

    /// The job that starts an interpreter for `job`, with all that a fork cannot change.
    fn startup(&self, job: &Job, options: &[String]) -> Job {
        let mut command = options.to_vec();
        command.push(files::text_of(&self.server));
        Job {
            command,
            limits: Limits {
                cpu: TIME_TO_START,
                wall: TIME_TO_START,
                memory: u64::MAX,
                stack: job.limits.stack,
                output: 0,
            },
            environment: job.environment.clone(),
            isolated: job.isolated,
            warm_start: true,
            ..Job::default()
        }
    }

    fn find_or_start(
        &mut self,
        startup: Job,
        watchdog: &Watchdog,
        log: &Log,
    ) -> Option<&mut Interpreter> {
        if let Some(index) = self.running.iter().position(|one| one.startup == startup) {
            return self.running.get_mut(index);
        }
        files::replace(&self.server, SERVER).ok()?;
        let interpreter = Interpreter::start(startup, watchdog, log)?;
        self.running.push(interpreter);
        self.running.last_mut()
    }
}

struct Interpreter {
    startup: Job,
    process: Child,
    requests: ChildStdin,
    replies: BufReader<ChildStdout>,
}

/// How a fork ended.
struct Ending {
    outcome: Outcome,
    /// It opened `/dev/stdout` itself, which may have lost some of its output.
    has_reopened_stdout: bool,
}

impl Interpreter {
    fn start(startup: Job, watchdog: &Watchdog, log: &Log) -> Option<Interpreter> {
        let mut command = startup.to_command();
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        command.stderr(log.writer().ok()?);
        // The keeper sets it on itself, and the interpreter inherits it.
        platform::set_stack_limit(startup.limits.stack);
        let mut process = watchdog.spawn(&mut command, &startup, log).ok()?;
        let mut interpreter = Interpreter {
            startup,
            requests: process.stdin.take().expect("stdin is piped"),
            replies: BufReader::new(process.stdout.take().expect("stdout is piped")),
            process,
        };
        let greeting = interpreter.next_reply();
        watchdog.forget(interpreter.process.id());
        (greeting?.as_str() == Some("ready")).then_some(interpreter)
    }

    fn fork(
        &mut self,
        job: &Job,
        argv: &[String],
        watchdog: &Watchdog,
        log: &Log,
    ) -> Option<Ending> {
        let request = format!("{}\n", wire::encode_fork(job, argv));
        self.requests.write_all(request.as_bytes()).ok()?;
        let fork = u32::try_from(self.next_reply()?.as_int()?).ok()?;
        watchdog.watch(fork, job, log);
        let Some(reply) = self.next_reply() else {
            watchdog.forget(fork);
            platform::kill_group(fork);
            return None;
        };
        let ending = wire::decode_exit(&reply).zip(wire::decode_usage(&reply));
        let (exit, usage) = ending.expect("warm.py writes both");
        Some(Ending {
            outcome: watchdog.conclude(fork, exit, usage).ok()?,
            has_reopened_stdout: reply["reopened"].is_true(),
        })
    }

    fn next_reply(&mut self) -> Option<Value> {
        let mut line = String::new();
        self.replies.read_line(&mut line).ok()?;
        json::parse(line).ok()
    }
}

impl Drop for Interpreter {
    fn drop(&mut self) {
        // The keeper may have reaped it among leftover processes, and its id may be another's by now.
        if let Ok(None) = self.process.try_wait() {
            platform::kill_group(self.process.id());
            let _ = self.process.wait();
        }
    }
}
