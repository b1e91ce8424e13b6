//! The job that gives a case to any build of a solution. `launch` adds the command.

use std::path::Path;

use super::entry::Entry;
use super::launch::{empty_folder, without_bom};
use super::testlib::{self, CaseFiles};
use crate::language::Program;
use crate::problem::settings::Settings;
use crate::process::{Job, Keeper, Limits};
use crate::support::error::Result;
use crate::support::files;

/// The scratch file that an interactor gets as OUTPUT.
pub const INTERACTION: &str = "interaction";

pub fn for_solution(entry: &Entry, limits: Limits, input: &Path, keeper: &Keeper) -> Result<Job> {
    let mut job = Job {
        limits,
        input: Some(without_bom(input, keeper.file("clean-input"))?),
        isolated: entry.isolated,
        ..Job::default()
    };
    // A user's command may name files, so it stays where the user is.
    if entry.solution.submission().is_some() {
        job.directory = Some(empty_folder(keeper)?);
    }
    Ok(job)
}

/// Gives a solution's input to an interactor, to which the solution then talks.
pub fn add_interactor(
    job: &mut Job,
    interactor: &Program,
    settings: &Settings,
    answer: Option<&Path>,
    keeper: &Keeper,
) -> Result<()> {
    let input = job.input.take().expect("a solution's job has an input");
    let output = keeper.file(INTERACTION);
    files::replace(&output, "")?;
    let answer = match answer {
        Some(answer) => without_bom(answer, keeper.file("clean-answer"))?,
        // An interactor needs no answer file, and gets an empty one in its place.
        None => {
            let empty = keeper.file("no-answer");
            files::replace(&empty, "")?;
            empty
        }
    };
    let mut limits = settings.tool_limits();
    limits.wall += job.limits.wall;
    let case = CaseFiles {
        input: &input,
        output: &output,
        answer: Some(&answer),
    };
    job.interactor = Some(Box::new(testlib::job(interactor, case, limits)));
    Ok(())
}
