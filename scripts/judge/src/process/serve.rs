//! The keeper process: reads a job, runs it, writes its outcome.

use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use super::log::Log;
use super::watchdog::Watchdog;
use super::{Job, Outcome, dialogue};
use crate::process::platform;
use crate::support::error::{Context, Error, Result};
use crate::support::files::Temporary;
use crate::support::json::{self, Value};

/// `judge --keeper SCRATCH` is a keeper. It is not for users.
pub const SERVE_FLAG: &str = "--keeper";

/// Serves until the judge has gone, then removes the scratch folder.
pub fn serve(scratch: PathBuf) -> Result<()> {
    platform::defer_interrupts();
    platform::become_keeper();
    let scratch = Temporary::adopt(scratch)?;
    let logs = [
        Log::create(&scratch.0.join("stderr"))?,
        Log::create(&scratch.0.join("stderr-2"))?,
    ];
    let watchdog = Watchdog::start();
    for line in io::stdin().lines().map_while(io::Result::ok) {
        let Some(job) = json::parse(line).ok().as_ref().and_then(Job::decode) else {
            break;
        };
        let reply = match run(&job, &watchdog, &logs) {
            Ok(outcome) => outcome.encode(),
            Err(Error::Message(error)) => Value::Text(error),
            Err(Error::Stopped) => break,
        };
        if platform::interrupted()
            || io::stdout()
                .write_all(format!("{reply}\n").as_bytes())
                .is_err()
        {
            break;
        }
    }
    Ok(())
}

fn create(path: &Path) -> Result<File> {
    let _ = fs::remove_file(path);
    File::create_new(path).at(path.display())
}

fn run(job: &Job, watchdog: &Watchdog, logs: &[Log; 2]) -> Result<Outcome> {
    let output = job.output.as_deref().map(create).transpose()?;
    let outcome = match &job.interactor {
        None => run_alone(job, output, watchdog, &logs[0]),
        Some(interactor) => run_pair([job, interactor], output, watchdog, logs),
    };
    let orphans = platform::sweep();
    let mut outcome = outcome?;
    outcome.usage = outcome.usage.and(orphans);
    let written = job
        .output
        .as_ref()
        .and_then(|path| fs::metadata(path).ok())
        .map_or(0, |m| m.len());
    outcome.exceeded =
        outcome
            .exceeded
            .or(job.limits.exceeded(&outcome.usage, outcome.wall, written));
    Ok(outcome)
}

fn run_alone(job: &Job, output: Option<File>, watchdog: &Watchdog, log: &Log) -> Result<Outcome> {
    let start = |stdout: Stdio| {
        let input = job
            .input
            .as_ref()
            .map(|path| File::open(path).at(path.display()));
        start(
            job,
            input.transpose()?.map_or_else(Stdio::null, Stdio::from),
            stdout,
            watchdog,
            log,
        )
    };
    let Some((mut file, path)) = output.zip(job.output.as_ref()) else {
        return watchdog.wait(start(Stdio::null())?);
    };
    let outcome = watchdog.wait(start(file.try_clone().at(path.display())?.into())?)?;
    let reopened = file.stream_position().ok() != file.metadata().ok().map(|file| file.len());
    if !(cfg!(target_os = "linux") && reopened && outcome.succeeded()) {
        return Ok(outcome);
    }
    // It opened /dev/stdout itself, which empties a file each time. A pipe loses nothing, but is
    // slower, so only such a program gets one.
    platform::sweep();
    let (mut child, mut file) = (start(Stdio::piped())?, create(path)?);
    let (mut pipe, (copying, copied)) =
        (child.stdout.take().expect("it is piped"), mpsc::channel());
    thread::spawn(move || copying.send(io::copy(&mut pipe, &mut file)));
    let outcome = watchdog.wait(child);
    platform::sweep();
    let _ = copied.recv_timeout(Duration::from_secs(5));
    outcome
}

fn run_pair(
    jobs: [&Job; 2],
    copy: Option<File>,
    watchdog: &Watchdog,
    logs: &[Log; 2],
) -> Result<Outcome> {
    let piped = |side: usize| {
        start(
            jobs[side],
            Stdio::piped(),
            Stdio::piped(),
            watchdog,
            &logs[side],
        )
    };
    let mut interactor = piped(1)?;
    let mut solution = match piped(0) {
        Ok(solution) => solution,
        Err(error) => {
            platform::kill_group(interactor.id());
            return watchdog.wait(interactor).and(Err(error));
        }
    };
    let relay = dialogue::Relay::connect(&mut solution, &mut interactor, copy);
    let mut outcome = watchdog.wait(solution)?;
    if outcome.exceeded.is_some() {
        relay.solution_was_stopped();
        watchdog.hurry();
    }
    let interactor = watchdog.wait(interactor)?;
    outcome.dialogue = Some(Box::new(relay.finish(interactor)));
    Ok(outcome)
}

fn start(job: &Job, stdin: Stdio, stdout: Stdio, watchdog: &Watchdog, log: &Log) -> Result<Child> {
    let mut command = job.to_command();
    command
        .stdin(stdin)
        .stdout(stdout)
        .stderr(log.writer().at("the stderr file")?);
    platform::set_stack_limit(job.limits.stack);
    let child = watchdog.spawn(&mut command, job, log);
    child.at(format_args!("cannot run {}", job.command[0]))
}
