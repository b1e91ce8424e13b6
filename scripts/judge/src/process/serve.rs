//! The keeper process: it reads a job, runs it, and writes its outcome, until the judge has gone.

use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Stdio};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

use super::dialogue::Relay;
use super::disk::Disk;
use super::job::{Job, Outcome};
use super::log::Log;
use super::warm::Interpreters;
use super::watchdog::Watchdog;
use super::{platform, wire};
use crate::support::error::{Context, Error, Result, fail};
use crate::support::files::{self, Temporary};
use crate::support::json::{self, Value};

/// `judge --keeper SCRATCH` is a keeper. It is not for users.
pub const SERVE_FLAG: &str = "--keeper";

/// Serves until the judge has gone, then removes the scratch folder.
pub fn serve(scratch: PathBuf) -> Result<()> {
    platform::defer_interrupts();
    platform::become_keeper();
    let scratch = Temporary::adopt(scratch)?;
    let mut runner = Runner::new(&scratch.0)?;
    while let Some(job) = next_job() {
        let reply = match runner.run(&job) {
            Ok(outcome) => wire::encode_outcome(&outcome),
            Err(Error::Message(error)) => Value::Text(error),
            Err(Error::Stopped) => break,
        };
        let line = format!("{reply}\n");
        if platform::interrupted() || io::stdout().write_all(line.as_bytes()).is_err() {
            break;
        }
    }
    Ok(())
}

/// There is none once the judge has closed its end of the pipe.
fn next_job() -> Option<Job> {
    let line = io::stdin().lines().next()?.ok()?;
    wire::decode_job(&json::parse(line).ok()?)
}

/// What a keeper sets up once, and uses for every job.
struct Runner {
    watchdog: Watchdog,
    disk: Arc<Disk>,
    program_log: Log,
    interactor_log: Log,
    interpreters: Interpreters,
}

impl Runner {
    fn new(scratch: &Path) -> Result<Runner> {
        let disk = Arc::new(Disk::under(scratch)?);
        Ok(Runner {
            watchdog: Watchdog::start(Arc::clone(&disk)),
            disk,
            program_log: Log::create(&scratch.join("stderr"))?,
            interactor_log: Log::create(&scratch.join("stderr-2"))?,
            interpreters: Interpreters::new(scratch),
        })
    }

    fn run(&mut self, job: &Job) -> Result<Outcome> {
        let outcome = match &job.interactor {
            Some(interactor) => self.run_pair(job, interactor),
            None if job.warm_start && cfg!(unix) => self.run_in_fork(job),
            None => self.run_afresh(job),
        };
        let orphans = self.sweep();
        if self.disk.take_was_full() {
            let folder = files::text_of(&std::env::temp_dir());
            return fail(format!(
                "the disk is full, so what a program prints would be cut short; make room in {folder}"
            ));
        }
        let mut outcome = outcome?;
        outcome.usage = outcome.usage.and(orphans);
        // A limit may have been passed after the watchdog's last look.
        if outcome.exceeded.is_none() {
            outcome.exceeded = job
                .limits
                .exceeded(&outcome.usage, outcome.wall, written_by(job));
        }
        Ok(outcome)
    }

    /// Ends all that a job has left running, and returns what that used.
    fn sweep(&self) -> platform::Usage {
        platform::sweep(&self.interpreters.process_ids())
    }

    fn run_in_fork(&mut self, job: &Job) -> Result<Outcome> {
        if let Some(output) = &job.output {
            create(output)?;
        }
        if let Some(outcome) = self
            .interpreters
            .run(job, &self.watchdog, &self.program_log)
        {
            return Ok(outcome);
        }
        self.sweep();
        self.run_afresh(job)
    }

    fn run_afresh(&self, job: &Job) -> Result<Outcome> {
        match &job.output {
            Some(output) => self.run_into_file(job, output),
            None => self.run_alone(job, Stdio::null()),
        }
    }

    fn run_alone(&self, job: &Job, stdout: Stdio) -> Result<Outcome> {
        let child = self.start(job, stdin_of(job)?, stdout, &self.program_log)?;
        self.watchdog.wait(child)
    }

    fn run_into_file(&self, job: &Job, path: &Path) -> Result<Outcome> {
        let mut file = create(path)?;
        let stdout = file.try_clone().at(path.display())?;
        let outcome = self.run_alone(job, stdout.into())?;
        // On Linux, a program that opens /dev/stdout itself empties the file each time. It shows
        // by not having written through our handle. A pipe loses nothing, but is slower.
        if cfg!(target_os = "linux") && outcome.succeeded() && !is_at_end(&mut file) {
            self.sweep();
            return self.run_through_pipe(job, path);
        }
        Ok(outcome)
    }

    fn run_through_pipe(&self, job: &Job, path: &Path) -> Result<Outcome> {
        let mut file = create(path)?;
        let mut child = self.start(job, stdin_of(job)?, Stdio::piped(), &self.program_log)?;
        let mut pipe = child.stdout.take().expect("it is piped");
        let (copying, copied) = mpsc::channel();
        thread::spawn(move || copying.send(io::copy(&mut pipe, &mut file)));
        let outcome = self.watchdog.wait(child);
        // The copy ends once no orphan holds the pipe open.
        self.sweep();
        let _ = copied.recv_timeout(Duration::from_secs(5));
        self.disk.probe();
        outcome
    }

    fn run_pair(&self, job: &Job, interactor_job: &Job) -> Result<Outcome> {
        let copy = job.output.as_deref().map(create).transpose()?;
        let start_piped = |job, log| self.start(job, Stdio::piped(), Stdio::piped(), log);
        let mut interactor = start_piped(interactor_job, &self.interactor_log)?;
        let mut solution = match start_piped(job, &self.program_log) {
            Ok(solution) => solution,
            Err(error) => {
                platform::kill_group(interactor.id());
                self.watchdog.wait(interactor)?;
                return Err(error);
            }
        };
        let relay = Relay::connect(&mut solution, &mut interactor, copy);
        let mut outcome = self.watchdog.wait(solution)?;
        if outcome.exceeded.is_some() {
            relay.solution_was_stopped();
            self.watchdog.hurry();
        }
        let interactor_outcome = self.watchdog.wait(interactor)?;
        outcome.dialogue = Some(Box::new(relay.finish(interactor_outcome)));
        Ok(outcome)
    }

    fn start(&self, job: &Job, stdin: Stdio, stdout: Stdio, log: &Log) -> Result<Child> {
        let stderr = log.writer().at("the stderr file")?;
        let mut command = job.to_command();
        command.stdin(stdin).stdout(stdout).stderr(stderr);
        platform::set_stack_limit(job.limits.stack);
        let child = self.watchdog.spawn(&mut command, job, log);
        child.at(format_args!("cannot run {}", job.command[0]))
    }
}

/// The bytes that are in the output file by now.
fn written_by(job: &Job) -> u64 {
    let path = job.output.as_deref();
    path.and_then(|path| files::size(path).ok()).unwrap_or(0)
}

fn stdin_of(job: &Job) -> Result<Stdio> {
    match &job.input {
        Some(path) => Ok(File::open(path).at(path.display())?.into()),
        None => Ok(Stdio::null()),
    }
}

/// Makes the file anew. Truncating the old one instead would make ext4 flush it to disk.
fn create(path: &Path) -> Result<File> {
    let _ = fs::remove_file(path);
    File::create_new(path).at(path.display())
}

fn is_at_end(file: &mut File) -> bool {
    let length = file.metadata().map(|metadata| metadata.len());
    file.stream_position().ok() == length.ok()
}
