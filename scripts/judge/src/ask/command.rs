//! Has a command of the user's, such as a model's client, answer a prompt.

use std::time::Duration;

use super::reply::MAX_REPLY;
use crate::process::{Exit, Job, Keeper, Limit, Limits};
use crate::support::error::{Result, fail};
use crate::support::files::{self, MB};
use crate::support::text;

/// A model that runs on this machine takes every core and much memory, so only the wait and the
/// length of the reply are limited.
const ANY_CPU_TIME: Duration = Duration::from_secs(1 << 30);
const ANY_MEMORY: u64 = 1024 * 1024 * MB;
const USUAL_STACK: u64 = 8 * MB;

const SHELL: [&str; 2] = if cfg!(windows) {
    ["cmd", "/C"]
} else {
    ["sh", "-c"]
};

/// Runs a command line with the prompt on stdin, and gives its stdout.
pub fn reply_of(line: &str, prompt: &str, wait: Duration, keeper: &mut Keeper) -> Result<Vec<u8>> {
    let input = keeper.file("prompt");
    let output = keeper.file("reply");
    files::replace(&input, prompt)?;
    let job = Job {
        command: vec![SHELL[0].to_owned(), SHELL[1].to_owned(), line.to_owned()],
        limits: Limits {
            cpu: ANY_CPU_TIME,
            wall: wait,
            memory: ANY_MEMORY,
            stack: USUAL_STACK,
            output: MAX_REPLY,
        },
        input: Some(input),
        output: Some(output.clone()),
        ..Job::default()
    };
    let outcome = keeper.run(&job)?;
    if outcome.succeeded() {
        return files::read(&output, MAX_REPLY);
    }
    let cause = match (outcome.exceeded, outcome.exit) {
        (Some(Limit::Output), _) => "printed more than the limit of 1 MB".to_owned(),
        (Some(_), _) => format!(
            "did not end in {} s; to wait longer, give --wait SECONDS",
            wait.as_secs()
        ),
        (None, Exit::Status(status)) => format!("failed with exit status {status}"),
        (None, _) => "was killed".to_owned(),
    };
    let mut message = format!("the command `{line}` {cause}");
    for said in text::tail(&outcome.stderr, 8) {
        message += &format!("\n{said}");
    }
    fail(message)
}
