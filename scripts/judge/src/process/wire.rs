//! Jobs and outcomes as the lines of JSON that pass between the judge and a keeper.
//!
//! Both ends are the same binary, so the form is free to change. Times are in microseconds, and a
//! missing value is null.

use std::path::PathBuf;
use std::time::Duration;

use super::{Dialogue, Exit, Job, Limit, Limits, Outcome, Usage};
use crate::support::files;
use crate::support::json::Value;

impl Job {
    pub(super) fn encode(&self) -> Value {
        let variables = self.environment.iter();
        let variables = variables.map(|(name, value)| (name.as_str(), value.as_str().into()));
        Value::object([
            (
                "command",
                Value::list(self.command.iter().map(String::as_str)),
            ),
            ("limits", self.limits.encode()),
            ("input", encode_path(&self.input)),
            ("output", encode_path(&self.output)),
            ("directory", encode_path(&self.directory)),
            ("environment", Value::object(variables)),
            ("isolated", Value::Bool(self.isolated)),
            ("warm_start", Value::Bool(self.warm_start)),
            (
                "interactor",
                self.interactor.as_deref().map(Job::encode).into(),
            ),
        ])
    }

    pub(super) fn decode(job: &Value) -> Option<Job> {
        let limits = Limits::decode(&job["limits"])?;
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
            interactor: Job::decode(&job["interactor"]).map(Box::new),
        })
    }
}

impl Limits {
    fn encode(&self) -> Value {
        Value::object([
            ("cpu", encode_time(self.cpu)),
            ("wall", encode_time(self.wall)),
            ("memory", self.memory.into()),
            ("stack", self.stack.into()),
            ("output", self.output.into()),
        ])
    }

    fn decode(limits: &Value) -> Option<Limits> {
        Some(Limits {
            cpu: decode_time(&limits["cpu"])?,
            wall: decode_time(&limits["wall"])?,
            memory: decode_number(&limits["memory"])?,
            stack: decode_number(&limits["stack"])?,
            output: decode_number(&limits["output"])?,
        })
    }
}

impl Outcome {
    pub(super) fn encode(&self) -> Value {
        let exit = match self.exit {
            Exit::Status(status) => ("status", Value::Int(status.into())),
            Exit::Signal(signal) => ("signal", Value::Int(signal.into())),
        };
        Value::object([
            exit,
            ("exceeded", self.exceeded.map(|limit| limit as u64).into()),
            ("cpu", self.usage.cpu.map(encode_time).into()),
            ("memory", self.usage.memory.into()),
            ("stack", self.usage.stack.into()),
            ("wall", encode_time(self.wall)),
            ("printing", Value::Bool(self.printing)),
            ("starved", Value::Bool(self.starved)),
            ("stderr", self.stderr.as_str().into()),
            (
                "dialogue",
                self.dialogue.as_deref().map(Dialogue::encode).into(),
            ),
        ])
    }

    pub(super) fn decode(outcome: &Value) -> Option<Outcome> {
        let exit = match outcome["signal"].as_int() {
            Some(signal) => Exit::Signal(signal as i32),
            None => Exit::Status(outcome["status"].as_int()? as i32),
        };
        Some(Outcome {
            exit,
            exceeded: decode_limit(&outcome["exceeded"]),
            usage: Usage {
                cpu: decode_time(&outcome["cpu"]),
                memory: decode_number(&outcome["memory"]),
                stack: decode_number(&outcome["stack"])?,
            },
            wall: decode_time(&outcome["wall"])?,
            printing: outcome["printing"].is_true(),
            starved: outcome["starved"].is_true(),
            stderr: outcome["stderr"].unquoted(),
            dialogue: Dialogue::decode(&outcome["dialogue"]).map(Box::new),
        })
    }
}

impl Dialogue {
    fn encode(&self) -> Value {
        Value::object([
            ("interactor", self.interactor.encode()),
            ("left_first", Value::Bool(self.interactor_left_first)),
            ("backlog", Value::Bool(self.backlog)),
            ("transcript", self.transcript.as_str().into()),
        ])
    }

    fn decode(dialogue: &Value) -> Option<Dialogue> {
        Some(Dialogue {
            interactor: Outcome::decode(&dialogue["interactor"])?,
            interactor_left_first: dialogue["left_first"].is_true(),
            backlog: dialogue["backlog"].is_true(),
            transcript: dialogue["transcript"].unquoted(),
        })
    }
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
