//! Makes and runs checked builds.
//!
//! The site's build wraps around, or reads past an array, in silence. A *checked build* of the same
//! source stops there and names the line. Rust, C and C++ have one.

use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard};

use super::entry::Entry;
use super::finding::Finding;
use super::launch::launch;
use super::trap::{self, Trap};
use crate::language::{Built, Program, Purpose, RUST};
use crate::process::{Job, Keeper, Limits};
use crate::support::error::Result;
use crate::support::files::MB;

/// How a run of a checked build went.
pub enum CheckedRun {
    /// It ended well, and left its answer in this file.
    Ended(PathBuf),
    Trapped(Trap),
    /// It passed a limit, crashed as any build may, or could not start. That proves nothing.
    Failed(Box<Finding>),
}

/// Runs a checked build as `job` describes, and has its answer go to the scratch file `output`.
/// The job's limits are those of the plain build, and are widened here.
pub fn run_checked(
    checked: &Program,
    mut job: Job,
    output: &str,
    keeper: &mut Keeper,
) -> Result<CheckedRun> {
    job.environment.extend(Program::environment_for_checks());
    job.limits = widened(job.limits, checked);
    let run = launch(checked, job.clone(), output, keeper)?;
    let Some(failure) = run.failure else {
        return Ok(CheckedRun::Ended(run.output));
    };
    let sighting = run
        .outcome
        .and_then(|outcome| trap::read(&outcome.stderr, checked));
    let Some(sighting) = sighting else {
        return Ok(CheckedRun::Failed(Box::new(failure)));
    };
    // `sum` and `pow` panic inside std. Only a backtrace, which is slow, has the user's line.
    if matches!(sighting.trap, Trap::Overflow(_)) && !sighting.is_placed {
        job.environment
            .push(("RUST_BACKTRACE".to_owned(), "1".to_owned()));
        if let Some(outcome) = launch(checked, job, output, keeper)?.outcome
            && let Some(traced) = trap::read(&outcome.stderr, checked)
        {
            return Ok(CheckedRun::Trapped(traced.trap));
        }
    }
    Ok(CheckedRun::Trapped(sighting.trap))
}

fn widened(plain: Limits, checked: &Program) -> Limits {
    let mut limits = checked.room_for_checks(plain);
    // An unoptimised build and a backtrace need still more.
    limits.cpu += plain.wall;
    limits.wall = 2 * limits.cpu;
    limits.memory += 128 * MB;
    limits.stack *= 4;
    limits
}

/// The checks that a solution has really been through.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Checks {
    /// Its language has no checked build, or none was asked for.
    None,
    /// A checked build was asked for, but it did not link, or none of its runs came to an end.
    Unavailable,
    /// Rust's checks for overflows.
    Overflows,
    /// The sanitizers of C and C++, for overflows and bad indexes, with unset memory poisoned.
    Sanitizers,
}

impl Checks {
    /// What a clean run under these checks has shown.
    pub fn shown(self) -> &'static str {
        match self {
            Checks::None => "no crash",
            Checks::Unavailable => "no crash, but the checked build could not run",
            Checks::Overflows => "no crash or overflow",
            Checks::Sanitizers => "no crash, overflow or bad index",
        }
    }
}

/// The checked builds of one solution. Each is made when it is first needed.
pub(super) struct CheckedBuilds<'a> {
    entry: Entry<'a>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    thorough: Option<Built>,
    /// It is not optimised.
    quick: Option<Built>,
    /// Some run ended well or was trapped, so the checks work on this machine.
    has_worked: bool,
}

impl<'a> CheckedBuilds<'a> {
    pub fn new(entry: Entry<'a>) -> Self {
        CheckedBuilds {
            entry,
            state: Mutex::default(),
        }
    }

    /// The build that is fit for many runs, or long ones. It is None if the language has no checks,
    /// or if the sanitizers do not link here.
    pub fn thorough(&self, keeper: &mut Keeper) -> Result<Option<Program>> {
        if !self.entry.has_checked_build() {
            return Ok(None);
        }
        let mut state = self.state();
        if state.thorough.is_none() {
            state.thorough = Some(
                self.entry
                    .build(Purpose::Checked { quick: false }, keeper)?,
            );
        }
        Ok(program_of(&state.thorough))
    }

    /// The build that is had soonest.
    pub fn soonest(&self, keeper: &mut Keeper) -> Result<Option<Program>> {
        if !self.entry.has_checked_build() {
            return Ok(None);
        }
        let mut state = self.state();
        if state.thorough.is_some() {
            return Ok(program_of(&state.thorough));
        }
        if state.quick.is_none() {
            if let Some(submission) = self.entry.solution.submission() {
                self.entry.builder.note_failure(submission);
            }
            state.quick = Some(self.entry.build(Purpose::Checked { quick: true }, keeper)?);
        }
        Ok(program_of(&state.quick))
    }

    /// Runs one of these builds, and notes whether its checks work.
    pub fn run(&self, checked: &Program, job: Job, keeper: &mut Keeper) -> Result<CheckedRun> {
        let run = run_checked(checked, job, "checked-output", keeper)?;
        if !matches!(run, CheckedRun::Failed(_)) {
            self.state().has_worked = true;
        }
        Ok(run)
    }

    pub fn checks(&self) -> Checks {
        let state = self.state();
        if state.thorough.is_none() && state.quick.is_none() {
            return Checks::None;
        }
        if !state.has_worked {
            return Checks::Unavailable;
        }
        if self.entry.solution.language() == Some(&RUST) {
            return Checks::Overflows;
        }
        Checks::Sanitizers
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect("no holder panics")
    }
}

fn program_of(build: &Option<Built>) -> Option<Program> {
    build.clone()?.ok()
}
