//! Builds and runs a package's programs, before the problem that they are for exists.

use std::path::PathBuf;

use crate::judging::launch;
use crate::language::{Builder, Built, Program, Purpose, Request, Style, Submission};
use crate::process::{Job, Keeper, Limits};
use crate::support::error::Result;
use crate::support::{files, text};

/// The files that a workshop writes last as long as its keeper.
pub struct Workshop<'a> {
    /// The `examples` folder that the programs are going to be in.
    pub examples: PathBuf,
    pub builder: &'a Builder,
    pub keeper: &'a mut Keeper,
    pub limits: Limits,
}

impl Workshop<'_> {
    /// Writes a scratch file. All lie side by side, so a program finds the header that it includes.
    pub fn write(&self, name: &str, bytes: &[u8]) -> Result<PathBuf> {
        let path = self.keeper.file(name);
        files::replace(&path, bytes)?;
        Ok(path)
    }

    /// Builds a program that was written here as `name`. If it does not build, or its compiler is
    /// missing, the inner error is one line that says why.
    pub fn build(&mut self, name: &str) -> Result<Built> {
        let mut submission = Submission::read(&self.keeper.file(name), None)?;
        if let Err(missing) = submission.language.compiler.find() {
            return Ok(Err(missing.to_string()));
        }
        // Built under its future path, it is in the cache when `stress` asks for it. But a header
        // in angle brackets is sought beside that path, where there is nothing yet.
        if !submission.mentions("<testlib.h>") {
            submission.path = self.examples.join(name);
        }
        // As a tool, a script would be run from its future place.
        let purpose = match submission.language.native() {
            Some(_) => Purpose::Tool,
            None => Purpose::Solution,
        };
        let request = Request {
            submission: &submission,
            purpose,
            style: Style::Stdin,
            site: None,
        };
        let built = self.builder.build(request, self.keeper)?;
        Ok(built.map_err(|complaint| first_error(&complaint)))
    }

    /// Runs a generator with a seed, and gives the file with its output unless it fails.
    pub fn generate(&mut self, generator: &Program, seed: usize) -> Result<Option<PathBuf>> {
        let job = Job {
            command: vec![seed.to_string()],
            limits: self.limits,
            ..Job::default()
        };
        let run = launch(generator, job, &format!("generated-{seed}"), self.keeper)?;
        Ok(run.failure.is_none().then_some(run.output))
    }
}

/// Picks from a compiler's complaint the words that tell the cause, without the file's path.
fn first_error(complaint: &str) -> String {
    const MOST_CHARACTERS: usize = 100;
    let cause = match complaint.find("error") {
        Some(start) => complaint[start..].lines().next(),
        // Python and Node have a line such as `SyntaxError: invalid syntax`.
        None => complaint.lines().find(|line| line.contains("Error")),
    };
    let cause = cause.or(complaint.lines().next()).unwrap_or_default();
    text::clip(cause.trim(), MOST_CHARACTERS)
}
