//! Jobs and outcomes as the lines of JSON that pass between the judge and a keeper.
//! Each is the list of its fields.

use std::path::PathBuf;
use std::time::Duration;

use super::{Dialogue, Exit, Job, Limit, Limits, Outcome, Usage};
use crate::support::files;
use crate::support::json::Value;

fn microseconds(time: Duration) -> u64 {
    time.as_micros() as u64
}

fn number(value: &Value) -> Option<u64> {
    value.as_int()?.try_into().ok()
}

fn time(value: &Value) -> Option<Duration> {
    number(value).map(Duration::from_micros)
}

impl Job {
    pub(super) fn encode(&self) -> Value {
        let path = |path: &Option<PathBuf>| path.as_deref().map(files::text_of).into();
        let Limits {
            cpu,
            wall,
            memory,
            stack,
            output,
        } = self.limits;
        Value::List(vec![
            Value::list(self.command.iter().map(String::as_str)),
            Value::list([microseconds(cpu), microseconds(wall), memory, stack, output]),
            path(&self.input),
            path(&self.output),
            path(&self.directory),
            Value::object(
                self.environment
                    .iter()
                    .map(|(name, value)| (&**name, (**value).into())),
            ),
            Value::Bool(self.isolated),
            self.interactor.as_deref().map(Job::encode).into(),
        ])
    }

    pub(super) fn decode(value: &Value) -> Option<Job> {
        let [
            command,
            limits,
            input,
            output,
            directory,
            environment,
            isolated,
            interactor,
        ] = value.items()
        else {
            return None;
        };
        let [cpu, wall, memory, stack, written] = limits.items() else {
            return None;
        };
        let path = |path: &Value| path.as_str().map(PathBuf::from);
        let variables = environment.fields().iter();
        Some(Job {
            command: command.items().iter().map(Value::unquoted).collect(),
            limits: Limits {
                cpu: time(cpu)?,
                wall: time(wall)?,
                memory: number(memory)?,
                stack: number(stack)?,
                output: number(written)?,
            },
            input: path(input),
            output: path(output),
            directory: path(directory),
            environment: variables
                .map(|(name, value)| (name.clone(), value.unquoted()))
                .collect(),
            isolated: isolated.is_true(),
            interactor: Job::decode(interactor).map(Box::new),
        })
    }
}

impl Outcome {
    pub(super) fn encode(&self) -> Value {
        let (signalled, code) = match self.exit {
            Exit::Status(status) => (false, status),
            Exit::Signal(signal) => (true, signal),
        };
        let Usage { cpu, memory, stack } = self.usage;
        Value::List(vec![
            Value::Bool(signalled),
            Value::Int(code.into()),
            self.exceeded.map(|limit| limit as u64).into(),
            Value::list([cpu.map(microseconds), memory, Some(stack)]),
            microseconds(self.wall).into(),
            Value::list([self.printing, self.starved].map(Value::Bool)),
            self.stderr.as_str().into(),
            self.dialogue.as_deref().map(Dialogue::encode).into(),
        ])
    }

    pub(super) fn decode(value: &Value) -> Option<Outcome> {
        let [
            signalled,
            code,
            exceeded,
            usage,
            wall,
            signs,
            stderr,
            dialogue,
        ] = value.items()
        else {
            return None;
        };
        let ([cpu, memory, stack], [printing, starved]) = (usage.items(), signs.items()) else {
            return None;
        };
        let code = code.as_int()? as i32;
        let limits = [Limit::Cpu, Limit::Wall, Limit::Memory, Limit::Output];
        Some(Outcome {
            exit: if signalled.is_true() {
                Exit::Signal(code)
            } else {
                Exit::Status(code)
            },
            exceeded: limits
                .into_iter()
                .find(|&limit| number(exceeded) == Some(limit as u64)),
            usage: Usage {
                cpu: time(cpu),
                memory: number(memory),
                stack: number(stack)?,
            },
            wall: time(wall)?,
            printing: printing.is_true(),
            starved: starved.is_true(),
            stderr: stderr.unquoted(),
            dialogue: Dialogue::decode(dialogue).map(Box::new),
        })
    }
}

impl Dialogue {
    fn encode(&self) -> Value {
        Value::List(vec![
            self.interactor.encode(),
            Value::Bool(self.interactor_left_first),
            Value::Bool(self.backlog),
            self.transcript.as_str().into(),
        ])
    }

    fn decode(value: &Value) -> Option<Dialogue> {
        let [interactor, left_first, backlog, transcript] = value.items() else {
            return None;
        };
        Some(Dialogue {
            interactor: Outcome::decode(interactor)?,
            interactor_left_first: left_first.is_true(),
            backlog: backlog.is_true(),
            transcript: transcript.unquoted(),
        })
    }
}
