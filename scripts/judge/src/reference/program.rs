//! One reference, built, and the two ways to run it: plainly, and in its checked build.

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use crate::judging::{
    CheckedRun, Finding, OrFinding, Verdict, build_tool, empty_folder, launch, run_checked,
    without_bom,
};
use crate::language::{Builder, Program};
use crate::problem::settings::Settings;
use crate::process::{Job, Keeper, Limits};
use crate::support::error::Result;
use crate::support::files;

/// On a longer input a right reference may crash, as a brute force does that recurses too deep.
pub const SMALL_BYTES: usize = 4096;

pub struct Reference {
    pub path: PathBuf,
    /// What messages call it. That is the name of its file, unless the caller changes it.
    pub name: String,
    /// How many of the stored cases it answered rightly. One that it could not finish is not among them.
    pub cases_passed: usize,
    /// On the stored cases it printed the right tokens, with other spacing.
    pub is_loose: bool,
    program: Program,
    /// It is made when it is first needed. The inner None is for a language without checks.
    checked: Mutex<Option<Option<Program>>>,
}

/// How a run of a reference ended.
pub enum Ending {
    /// Its answer lies in this scratch file, until the same keeper runs this reference again.
    Answered(PathBuf),
    OverALimit(Box<Finding>),
    Crashed(Box<Finding>),
}

impl Reference {
    /// The inner error is the JE for a reference that does not compile.
    pub fn build(
        path: &Path,
        settings: &Settings,
        builder: &Builder,
        keeper: &mut Keeper,
    ) -> Result<OrFinding<Reference>> {
        let built = build_tool("reference", path, settings.style(), builder, keeper)?;
        Ok(built.map(|program| Reference::new(path, program)))
    }

    /// Takes a program that was built from the source at `path`.
    pub fn new(path: &Path, program: Program) -> Reference {
        Reference {
            path: path.to_owned(),
            name: files::name_of(path),
            cases_passed: 0,
            is_loose: false,
            program,
            checked: Mutex::new(None),
        }
    }

    /// Runs it on an input, and gives the CPU time that it took too.
    pub(super) fn run(
        &self,
        input: &Path,
        limits: Limits,
        keeper: &mut Keeper,
    ) -> Result<(Ending, Duration)> {
        let job = job(input, limits, keeper)?;
        let output = format!("answer-{:x}", files::hash(&self.path));
        let run = launch(&self.program, job, &output, keeper)?;
        let time = match &run.outcome {
            Some(outcome) => outcome.usage.cpu.unwrap_or(outcome.wall),
            None => Duration::ZERO,
        };
        let ending = match run.failure {
            None => Ending::Answered(run.output),
            Some(failure) if matches!(failure.verdict, Verdict::Re | Verdict::Je) => {
                Ending::Crashed(Box::new(failure))
            }
            Some(failure) => Ending::OverALimit(Box::new(failure)),
        };
        Ok((ending, time))
    }

    /// Runs its checked build on an input. Gives None if it has none.
    pub(super) fn run_checked(
        &self,
        input: &Path,
        settings: &Settings,
        builder: &Builder,
        keeper: &mut Keeper,
    ) -> Result<Option<CheckedRun>> {
        let mut build = self.checked.lock().expect("no holder panics");
        if build.is_none() {
            *build = Some(builder.checked_tool(&self.path, settings.style(), keeper)?);
        }
        let Some(checked) = build.clone().flatten() else {
            return Ok(None);
        };
        drop(build);
        let job = job(input, settings.tool_limits(), keeper)?;
        Ok(Some(run_checked(&checked, job, "checked-answer", keeper)?))
    }

    /// The JE for a way in which it failed.
    pub fn blame(&self, failure: &Finding) -> Box<Finding> {
        let mut finding = failure.clone().blame("reference");
        finding.add_detail(&format!("it is {}", self.name));
        Box::new(finding)
    }
}

/// A reference runs in an empty folder as a solution does, since an accepted solution may read a
/// local `input.txt` wherever it finds one.
fn job(input: &Path, limits: Limits, keeper: &Keeper) -> Result<Job> {
    let input = without_bom(input, keeper.file("reference-input"))?;
    Ok(Job {
        input: Some(files::absolute(&input)),
        directory: Some(empty_folder(keeper)?),
        limits,
        ..Job::default()
    })
}

/// The limits of a helper program, with no more than this CPU time.
pub(super) fn limits_with(time: Duration, settings: &Settings) -> Limits {
    let of_a_helper = settings.tool_limits();
    let cpu = time.min(of_a_helper.cpu);
    // Only a reference that sleeps or waits should meet the wall limit, however busy the machine.
    let wall = of_a_helper.wall.min(4 * cpu + Duration::from_secs(6));
    Limits {
        cpu,
        wall,
        ..of_a_helper
    }
}
