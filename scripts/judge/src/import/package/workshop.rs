//! Builds and runs a package's programs, before the problem that they are for exists.

use std::path::{Path, PathBuf};

use crate::judging::{OrFinding, launch};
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
    /// This counts the runs, so that each has an output file of its own.
    pub runs: usize,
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

    /// Runs a program on an input, and gives the file with its output.
    pub fn run_on(&mut self, program: &Program, input: &Path) -> Result<OrFinding<PathBuf>> {
        let job = Job {
            input: Some(input.to_owned()),
            ..Job::default()
        };
        self.run(program, job)
    }

    /// Runs a program with arguments and no input, and gives the file with its output.
    pub fn run_with(
        &mut self,
        program: &Program,
        arguments: &[String],
    ) -> Result<OrFinding<PathBuf>> {
        let job = Job {
            command: arguments.to_vec(),
            ..Job::default()
        };
        self.run(program, job)
    }

    fn run(&mut self, program: &Program, mut job: Job) -> Result<OrFinding<PathBuf>> {
        self.runs += 1;
        job.limits = self.limits;
        let output = format!("output-{}", self.runs);
        let run = launch(program, job, &output, self.keeper)?;
        match run.failure {
            Some(failure) => Ok(Err(failure.into())),
            None => Ok(Ok(run.output)),
        }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cause_is_found_in_a_compilers_and_in_a_scripts_complaint() {
        let of_gcc = "/a/b.cpp:3:10: fatal error: x.hpp: No such file\n    3 | #include <x.hpp>";
        assert_eq!(first_error(of_gcc), "error: x.hpp: No such file");
        let of_python = "  File \"b.py\", line 2\n    (\n    ^\nSyntaxError: invalid syntax";
        assert_eq!(first_error(of_python), "SyntaxError: invalid syntax");
    }
}
