//! The judge's end of a keeper.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use super::job::{Job, Outcome};
use super::serve::SERVE_FLAG;
use super::{platform, wire};
use crate::support::error::{Context, Error, Result, fail};
use crate::support::files::Temporary;
use crate::support::json::{self, Value};

const LOST: &str = "the process that runs programs has gone";

/// The fields are dropped in this order: closing the pipes ends the keeper, then that end is
/// awaited, and only then is the scratch folder removed.
pub struct Keeper {
    requests: ChildStdin,
    replies: BufReader<ChildStdout>,
    _process: Awaited,
    scratch: Temporary,
}

/// A child that is waited for when this is dropped.
struct Awaited(Child);

impl Drop for Awaited {
    fn drop(&mut self) {
        let _ = self.0.wait();
    }
}

impl Keeper {
    pub fn start() -> Result<Keeper> {
        platform::defer_interrupts();
        let scratch = Temporary::inside(&std::env::temp_dir())?;
        let judge = std::env::current_exe().at("the judge's own path")?;
        let mut command = Command::new(judge);
        command.arg(SERVE_FLAG).arg(&scratch.0);
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        platform::shield_from_ctrl_c(&mut command);
        let mut process = command.spawn().at("cannot start a keeper")?;
        Ok(Keeper {
            requests: process.stdin.take().expect("stdin is piped"),
            replies: BufReader::new(process.stdout.take().expect("stdout is piped")),
            _process: Awaited(process),
            scratch,
        })
    }

    /// A folder that only this keeper's worker uses.
    pub fn scratch(&self) -> &Path {
        &self.scratch.0
    }

    /// The path of a file in the scratch folder.
    pub fn file(&self, name: &str) -> PathBuf {
        self.scratch().join(name)
    }

    /// Runs a job to its end. A program that fails still has an outcome: the error is for one that
    /// cannot be started, a full disk and a Ctrl-C.
    pub fn run(&mut self, job: &Job) -> Result<Outcome> {
        let request = format!("{}\n", wire::encode_job(job));
        self.requests.write_all(request.as_bytes()).at(LOST)?;
        let reply = json::parse(self.next_reply()?).at(LOST)?;
        if let Value::Text(error) = reply {
            return fail(error);
        }
        match wire::decode_outcome(&reply) {
            Some(outcome) => Ok(outcome),
            None => fail(LOST),
        }
    }

    /// Empty lines arrive every few milliseconds while a job runs, so a Ctrl-C is soon noticed.
    fn next_reply(&mut self) -> Result<String> {
        loop {
            let mut line = String::new();
            self.replies.read_line(&mut line).at(LOST)?;
            if platform::interrupted() {
                return Err(Error::Stopped);
            }
            match line.as_str() {
                "" => return fail(LOST),
                "\n" => {}
                _ => return Ok(line),
            }
        }
    }
}
