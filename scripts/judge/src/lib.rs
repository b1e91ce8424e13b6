//! A local judge for Baekjoon and Programmers problems.
//!
//! A part imports only those before it: support, process, language, problem, spec, limits, judging,
//! import, stress, report, cli.
//! The command line is the interface; what is public here is so for the tests and the benchmark.

mod cli;
pub mod import;
mod judging;
pub mod language;
pub mod limits;
pub mod problem;
pub mod process;
mod report;
pub mod spec;
mod stress;
pub mod support;

use std::ffi::OsString;
use std::process::ExitCode;

use process::platform;
use support::error::{Error, Result};

pub fn main() -> ExitCode {
    let result = dispatch();
    platform::resume_interrupt();
    ExitCode::from(match result {
        Ok(true) => 0,
        Ok(false) => 1,
        Err(Error::Message(message)) => {
            report::error(&message);
            2
        }
        // What a shell reports of any program that a closed pipe ends.
        Err(Error::Stopped) => 141,
    })
}

fn dispatch() -> Result<bool> {
    let text = |word: OsString| {
        word.into_string()
            .map_err(|word| format!("{word:?} is not UTF-8"))
    };
    let arguments: Vec<String> = std::env::args_os()
        .skip(1)
        .map(text)
        .collect::<std::result::Result<_, _>>()?;
    match &arguments[..] {
        [flag, scratch] if flag == process::SERVE_FLAG => {
            process::serve(scratch.into()).map(|()| true)
        }
        _ => cli::run(&arguments),
    }
}
