//! Jobs and outcomes as the lines of JSON that pass between the judge and a keeper, and between
//! a keeper and `templates/warm.py`.
//!
//! All ends are in the same binary, so the form is free to change. Times are in microseconds, and a
//! missing value is null.

use std::path::PathBuf;
use std::time::Duration;

use super::job::{Dialogue, Job, Limit, Limits, Outcome};
use super::platform::{Exit, Usage};
use crate::support::files;
use crate::support::json::Value;

pub fn encode_job(job: &Job) -> Value {
    let variables = job.environment.iter();
    let variables = variables.map(|(name, value)| (name.as_str(), value.as_str().into()));
    Value::object([
        ("command", encode_words(&job.command)),
        ("limits", encode_limits(&job.limits)),
        ("input", encode_path(&job.input)),
        ("output", encode_path(&job.output)),
        ("directory", encode_path(&job.directory)),
        ("environment", Value::object(variables)),
        ("isolated", Value::Bool(job.isolated)),
        ("warm_start", Value::Bool(job.warm_start)),
        (
            "interactor",
            job.interactor.as_deref().map(encode_job).into(),
        ),
    ])
}

pub fn decode_job(job: &Value) -> Option<Job> {
    let limits = decode_limits(&job["limits"])?;
    let variables = job["environment"].fields().iter();
    let variables = variables.map(|(name, value)| (name.clone(), value.unquoted()));
    Some(Job {
        command: job["command"].items().iter().map(Value::unquoted).collect(),
        limits,
        input: decode_path(&job["input"]),
        output: decode_path(&job["output"]),
        directory: decode_path(&job["directory"]),
        environment: variables.collect(),
        isolated: job["isolated"].is_true(),
        warm_start: job["warm_start"].is_true(),
        interactor: decode_job(&job["interactor"]).map(Box::new),
    })
}

fn encode_limits(limits: &Limits) -> Value {
    Value::object([
        ("cpu", encode_time(limits.cpu)),
        ("wall", encode_time(limits.wall)),
        ("memory", limits.memory.into()),
        ("stack", limits.stack.into()),
        ("output", limits.output.into()),
    ])
}

fn decode_limits(limits: &Value) -> Option<Limits> {
    Some(Limits {
        cpu: decode_time(&limits["cpu"])?,
        wall: decode_time(&limits["wall"])?,
        memory: decode_number(&limits["memory"])?,
        stack: decode_number(&limits["stack"])?,
        output: decode_number(&limits["output"])?,
    })
}

pub fn encode_outcome(outcome: &Outcome) -> Value {
    let exit = match outcome.exit {
        Exit::Status(status) => ("status", Value::Int(status.into())),
        Exit::Signal(signal) => ("signal", Value::Int(signal.into())),
    };
    Value::object([
        exit,
        (
            "exceeded",
            outcome.exceeded.map(|limit| limit as u64).into(),
        ),
        ("cpu", outcome.usage.cpu.map(encode_time).into()),
        ("memory", outcome.usage.memory.into()),
        ("stack", outcome.usage.stack.into()),
        ("wall", encode_time(outcome.wall)),
        ("printing", Value::Bool(outcome.printing)),
        ("starved", Value::Bool(outcome.starved)),
        ("stderr", outcome.stderr.as_str().into()),
        (
            "dialogue",
            outcome.dialogue.as_deref().map(encode_dialogue).into(),
        ),
    ])
}

pub fn decode_outcome(outcome: &Value) -> Option<Outcome> {
    Some(Outcome {
        exit: decode_exit(outcome)?,
        exceeded: decode_limit(&outcome["exceeded"]),
        usage: decode_usage(outcome)?,
        wall: decode_time(&outcome["wall"])?,
        printing: outcome["printing"].is_true(),
        starved: outcome["starved"].is_true(),
        stderr: outcome["stderr"].unquoted(),
        dialogue: decode_dialogue(&outcome["dialogue"]).map(Box::new),
    })
}

fn encode_dialogue(dialogue: &Dialogue) -> Value {
    Value::object([
        ("interactor", encode_outcome(&dialogue.interactor)),
        ("left_first", Value::Bool(dialogue.interactor_left_first)),
        ("backlog", Value::Bool(dialogue.backlog)),
        ("transcript", dialogue.transcript.as_str().into()),
    ])
}

fn decode_dialogue(dialogue: &Value) -> Option<Dialogue> {
    Some(Dialogue {
        interactor: decode_outcome(&dialogue["interactor"])?,
        interactor_left_first: dialogue["left_first"].is_true(),
        backlog: dialogue["backlog"].is_true(),
        transcript: dialogue["transcript"].unquoted(),
    })
}

/// The request to run `argv`, which is the job's script and its arguments, in a fork.
pub fn encode_fork(job: &Job, argv: &[String]) -> Value {
    Value::object([
        ("command", encode_words(&job.command)),
        ("argv", encode_words(argv)),
        ("input", encode_path(&job.input)),
        ("output", encode_path(&job.output)),
        ("directory", encode_path(&job.directory)),
    ])
}

pub fn decode_exit(outcome: &Value) -> Option<Exit> {
    match outcome["signal"].as_int() {
        Some(signal) => Some(Exit::Signal(signal as i32)),
        None => Some(Exit::Status(outcome["status"].as_int()? as i32)),
    }
}

pub fn decode_usage(outcome: &Value) -> Option<Usage> {
    Some(Usage {
        cpu: decode_time(&outcome["cpu"]),
        memory: decode_number(&outcome["memory"]),
        stack: decode_number(&outcome["stack"])?,
    })
}

fn encode_words(words: &[String]) -> Value {
    Value::list(words.iter().map(String::as_str))
}

fn encode_path(path: &Option<PathBuf>) -> Value {
    path.as_deref().map(files::text_of).into()
}

fn decode_path(value: &Value) -> Option<PathBuf> {
    value.as_str().map(PathBuf::from)
}

fn encode_time(time: Duration) -> Value {
    Value::from(time.as_micros() as u64)
}

fn decode_time(value: &Value) -> Option<Duration> {
    decode_number(value).map(Duration::from_micros)
}

fn decode_number(value: &Value) -> Option<u64> {
    value.as_int()?.try_into().ok()
}

fn decode_limit(value: &Value) -> Option<Limit> {
    let number = decode_number(value)?;
    let limits = [Limit::Cpu, Limit::Wall, Limit::Memory, Limit::Output];
    limits.into_iter().find(|&limit| limit as u64 == number)
}
