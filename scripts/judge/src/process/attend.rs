//! Runs one program on the user's own terminal, which a keeper cannot reach.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use super::disk;
use super::job::{Job, Limit, Limits, Outcome};
use super::platform::{self, Usage};
use super::watchdog::TICK;
use crate::support::error::{Context, Error, Result};

/// Without `job.input` the program reads the judge's stdin, and what it gets is copied to `typed`.
/// What it prints is shown at once, and copied to `job.output`. Its stderr is not captured.
pub fn attend(job: &Job, typed: Option<&Path>) -> Result<Outcome> {
    let create = |path: &Path| File::create(path).at(path.display());
    let input_copy = typed.map(create).transpose()?;
    let output_copy = job.output.as_deref().map(create).transpose()?;

    let started = Instant::now();
    let mut child = start(job, typed)?;
    if let (Some(stdin), Some(copy)) = (child.stdin.take(), input_copy) {
        // It may wait for the keyboard until the judge ends, so nothing waits for it.
        thread::spawn(move || tee(io::stdin(), stdin, copy));
    }
    let mut showing = None;
    if let (Some(stdout), Some(copy)) = (child.stdout.take(), output_copy) {
        showing = Some(thread::spawn(move || tee(stdout, io::stdout(), copy)));
    }

    let outcome = wait(child, job.limits, started)?;
    if platform::interrupted() {
        return Err(Error::Stopped);
    }
    if let Some(showing) = showing
        && let Err(error) = showing.join().expect("it does not panic")
        && disk::means_full(&error)
    {
        return Err(error).at("cannot keep what the program printed");
    }
    Ok(outcome)
}

fn start(job: &Job, typed: Option<&Path>) -> Result<Child> {
    let mut command = job.to_command();
    if let Some(input) = &job.input {
        command.stdin(File::open(input).at(input.display())?);
    } else if typed.is_some() {
        command.stdin(Stdio::piped());
    }
    if job.output.is_some() {
        command.stdout(Stdio::piped());
    }
    platform::set_stack_limit(job.limits.stack);
    platform::spawn_attached(&mut command).at(format_args!("cannot run {}", job.command[0]))
}

fn wait(child: Child, limits: Limits, started: Instant) -> Result<Outcome> {
    let pid = child.id();
    // The watch ends when the sender is dropped.
    let (running, has_ended) = mpsc::channel();
    let watching = thread::spawn(move || watch(pid, limits, has_ended));
    let (exit, usage) = platform::wait(child).at("cannot wait for the program")?;
    let mut outcome = Outcome::new(exit, usage, started.elapsed());
    drop(running);

    let seen = watching.join().expect("it does not panic");
    outcome.usage.stack = seen.stack;
    outcome.exceeded = seen.exceeded.or(exceeded(&limits, &usage));
    Ok(outcome)
}

/// What only samples of a running program can show.
#[derive(Default)]
struct Seen {
    stack: u64,
    exceeded: Option<Limit>,
}

/// Samples the program until it has ended, and kills it at a limit or a Ctrl-C.
fn watch(pid: u32, limits: Limits, has_ended: Receiver<()>) -> Seen {
    let mut seen = Seen::default();
    while has_ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
        let usage = platform::sample(pid);
        seen.stack = seen.stack.max(usage.stack);
        seen.exceeded = seen.exceeded.or(exceeded(&limits, &usage));
        if seen.exceeded.is_some() || platform::interrupted() {
            platform::kill_group(pid);
        }
    }
    seen
}

/// Only CPU time and memory count. Wall time is the user's own, spent at the keyboard.
fn exceeded(limits: &Limits, usage: &Usage) -> Option<Limit> {
    limits.exceeded(usage, Duration::ZERO, 0)
}

/// Passes bytes on as soon as they come, and keeps a copy.
fn tee(mut from: impl Read, mut to: impl Write, mut copy: File) -> io::Result<()> {
    let mut buffer = vec![0; 64 << 10];
    loop {
        let length = from.read(&mut buffer)?;
        if length == 0 {
            return Ok(());
        }
        copy.write_all(&buffer[..length])?;
        to.write_all(&buffer[..length])?;
        to.flush()?;
    }
}
