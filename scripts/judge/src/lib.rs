//! A local judge for Baekjoon and Programmers problems.
//!
//! A part imports only those before it: support, process, language, problem, description, draft,
//! judging, reference, import, stress, ask, paste, report, cli.
//! The command line is the interface; what is public here is so for the tests and the benchmark.

pub mod ask;
mod cli;
pub mod description;
pub mod draft;
pub mod import;
pub mod judging;
pub mod language;
pub mod paste;
pub mod problem;
pub mod process;
pub mod reference;
mod report;
pub mod stress;
pub mod support;

use std::process::ExitCode;

use process::platform;
use support::error::{Error, Result, fail};

/// What a shell reports of any program that a closed pipe ends.
const STOPPED: u8 = 141;

pub fn main() -> ExitCode {
    let result = dispatch();
    platform::resume_interrupt();
    let status = match result {
        Ok(true) => 0,
        Ok(false) => 1,
        Err(Error::Message(message)) => {
            report::error(&message);
            2
        }
        Err(Error::Stopped) => STOPPED,
    };
    ExitCode::from(status)
}

/// Runs as a keeper or as the judge. Gives false when the verdict was not AC.
fn dispatch() -> Result<bool> {
    let mut arguments = Vec::new();
    for word in std::env::args_os().skip(1) {
        match word.into_string() {
            Ok(word) => arguments.push(word),
            Err(word) => return fail(format!("{word:?} is not UTF-8")),
        }
    }
    if let [flag, scratch] = &arguments[..]
        && flag == process::SERVE_FLAG
    {
        process::serve(scratch.into())?;
        return Ok(true);
    }
    cli::run(&arguments)
}
