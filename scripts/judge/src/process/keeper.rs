//! The judge's end of a keeper.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use super::{Job, Outcome, SERVE_FLAG};
use crate::process::platform;
use crate::support::error::{Context, Error, Result, fail};
use crate::support::files::Temporary;
use crate::support::json::{self, Value};

/// Dropping it closes the pipes, which ends the keeper, and then waits for that.
pub struct Keeper {
    requests: ChildStdin,
    replies: BufReader<ChildStdout>,
    _process: Awaited,
    scratch: Temporary,
}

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
        let mut command = Command::new(std::env::current_exe().at("the judge's own path")?);
        command
            .arg(SERVE_FLAG)
            .arg(&scratch.0)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped());
        let mut process = platform::shield_from_ctrl_c(&mut command)
            .spawn()
            .at("cannot start a keeper")?;
        let requests = process.stdin.take().expect("stdin is piped");
        let replies = BufReader::new(process.stdout.take().expect("stdout is piped"));
        Ok(Keeper {
            requests,
            replies,
            _process: Awaited(process),
            scratch,
        })
    }

    /// A folder that only this keeper's worker uses.
    pub fn scratch(&self) -> &Path {
        &self.scratch.0
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.scratch().join(name)
    }

    pub fn run(&mut self, job: &Job) -> Result<Outcome> {
        const LOST: &str = "the process that runs programs has gone";
        self.requests
            .write_all(format!("{}\n", job.encode()).as_bytes())
            .at(LOST)?;
        let mut line = String::new();
        // Empty lines arrive every few milliseconds while the job runs.
        while line.len() <= 1 {
            line.clear();
            let length = self.replies.read_line(&mut line).at(LOST)?;
            if platform::interrupted() {
                return Err(Error::Stopped);
            } else if length == 0 {
                return fail(LOST);
            }
        }
        match json::parse(line).at(LOST)? {
            Value::Text(error) => fail(error),
            reply => Outcome::decode(&reply).map_or_else(|| fail(LOST), Ok),
        }
    }
}
