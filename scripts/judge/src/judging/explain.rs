//! Looks for the cause of a failure, which mostly takes a further run.
//!
//! The site's build wraps around, or reads past an array, in silence. A *checked build* of the same
//! source stops there and names the line.

use std::path::Path;
use std::sync::MutexGuard;
use std::time::Duration;

use super::stderr::{self, Kind};
use super::trap::{self, Sighting};
use super::{Examiner, Finding, Trap, Verdict, launch};
use crate::language::{Built, Language, Program, Purpose, Style};
use crate::process::{Job, Keeper};
use crate::support::error::Result;
use crate::support::files;

/// A run this short is over sooner in an unoptimised build, which is sooner made.
const SHORT_RUN: Duration = Duration::from_millis(15);

/// The scratch file for the output of a further run, which leaves the judged output as it is.
const FURTHER_OUTPUT: &str = "checked-output";

/// Each build is made when it is first needed.
#[derive(Default)]
pub(super) struct CheckedBuilds {
    thorough: Option<Built>,
    /// It is not optimised.
    quick: Option<Built>,
}

impl Examiner<'_> {
    /// The checked build that is fit for many runs, or long ones. It is None if the language has
    /// no checks, or if the sanitizers do not link here.
    pub fn checked_build(&self, keeper: &mut Keeper) -> Result<Option<Program>> {
        if !self.has_checks() {
            return Ok(None);
        }
        let mut builds = self.checked_builds();
        if builds.thorough.is_none() {
            builds.thorough = Some(
                self.entry
                    .build(Purpose::Checked { quick: false }, keeper)?,
            );
        }
        Ok(program_of(&builds.thorough))
    }

    /// The checked build that is had soonest.
    fn quick_checked_build(&self, keeper: &mut Keeper) -> Result<Option<Program>> {
        if !self.has_checks() {
            return Ok(None);
        }
        let mut builds = self.checked_builds();
        if builds.thorough.is_some() {
            return Ok(program_of(&builds.thorough));
        }
        if builds.quick.is_none() {
            if let Some(submission) = self.entry.solution.submission() {
                self.entry.builder.note_failure(submission);
            }
            builds.quick = Some(self.entry.build(Purpose::Checked { quick: true }, keeper)?);
        }
        Ok(program_of(&builds.quick))
    }

    fn has_checks(&self) -> bool {
        self.program.language.and_then(Language::native).is_some()
    }

    fn checked_builds(&self) -> MutexGuard<'_, CheckedBuilds> {
        self.checked_builds.lock().expect("no holder panics")
    }

    /// Whether a checked build was wanted, and could not be made.
    pub fn checks_failed(&self) -> bool {
        let builds = self.checked_builds();
        matches!(builds.thorough, Some(Err(_))) || matches!(builds.quick, Some(Err(_)))
    }

    /// What the checked build runs into on this input.
    pub fn trap(
        &self,
        checked: &Program,
        input: &Path,
        answer: Option<&Path>,
        keeper: &mut Keeper,
    ) -> Result<Option<Trap>> {
        let job = self.checked_job(checked, input, answer, keeper)?;
        let Some(sighting) = look_for_trap(checked, job, keeper)? else {
            return Ok(None);
        };
        // `sum` and `pow` panic inside std. Only a backtrace, which is slow, has the user's line.
        if matches!(sighting.trap, Trap::Overflow(_)) && !sighting.is_placed {
            let mut job = self.checked_job(checked, input, answer, keeper)?;
            job.environment
                .push(("RUST_BACKTRACE".to_owned(), "1".to_owned()));
            if let Some(traced) = look_for_trap(checked, job, keeper)? {
                return Ok(Some(traced.trap));
            }
        }
        Ok(Some(sighting.trap))
    }

    fn checked_job(
        &self,
        checked: &Program,
        input: &Path,
        answer: Option<&Path>,
        keeper: &Keeper,
    ) -> Result<Job> {
        let mut job = self.job(input, answer, keeper)?;
        job.environment = Program::environment_for_checks();
        job.limits = checked.room_for_checks(job.limits);
        // An unoptimised build and a backtrace need still more.
        job.limits.cpu += self.limits.wall;
        job.limits.wall = 2 * job.limits.cpu;
        job.limits.memory += 128 * files::MB;
        job.limits.stack *= 4;
        Ok(job)
    }

    /// Adds to a finding's detail what may have caused it, and returns those causes. The verdict
    /// stays as it is.
    pub fn explain(
        &self,
        finding: &mut Finding,
        input: &Path,
        answer: Option<&Path>,
        keeper: &mut Keeper,
    ) -> Result<Vec<String>> {
        let mut causes = Vec::new();
        if let Some(checked) = self.build_to_explain(finding, keeper)?
            && let Some(trap) = self.trap(&checked, input, answer, keeper)?
        {
            causes.push(trap.to_string());
            finding.trap = Some(trap);
        }
        if finding.verdict == Verdict::Mle
            && let Some(cause) = self.what_filled_memory(input, answer, keeper)?
        {
            causes.push(cause);
        }
        if self.entry.settings.style() == Style::Stdin {
            causes.append(&mut odd_line_ends(finding.verdict, input, answer)?);
        }
        for cause in &causes {
            finding.add_detail(cause);
        }
        Ok(causes)
    }

    /// The checked build that may say more than the finding does.
    fn build_to_explain(&self, finding: &Finding, keeper: &mut Keeper) -> Result<Option<Program>> {
        let is_explained = finding.trap.is_some() || finding.failed_assertion;
        if is_explained || !matches!(finding.verdict, Verdict::Wa | Verdict::Re | Verdict::Na) {
            return Ok(None);
        }
        if finding.time() < SHORT_RUN {
            return self.quick_checked_build(keeper);
        }
        self.checked_build(keeper)
    }

    /// Runs Java again with so little room that it says whether the stack or the heap ran out.
    fn what_filled_memory(
        &self,
        input: &Path,
        answer: Option<&Path>,
        keeper: &mut Keeper,
    ) -> Result<Option<String>> {
        let Some(probe) = self.program.probe(self.limits.memory) else {
            return Ok(None);
        };
        let mut job = self.job(input, answer, keeper)?;
        job.limits = self.entry.settings.tool_limits();
        let Some(outcome) = launch(&probe, job, FURTHER_OUTPUT, keeper)?.outcome else {
            return Ok(None);
        };
        let Some(cause) = stderr::cause(&probe.in_users_words(&outcome.stderr)) else {
            return Ok(None);
        };
        let lead_in = match cause.kind {
            Kind::Stack => "with a 32 MB stack, a stack overflow",
            Kind::Memory => "with the heap at the limit",
            _ => return Ok(None),
        };
        Ok(Some(format!("{lead_in}: {}", cause.words)))
    }
}

fn program_of(build: &Option<Built>) -> Option<Program> {
    build.clone()?.ok()
}

fn look_for_trap(checked: &Program, job: Job, keeper: &mut Keeper) -> Result<Option<Sighting>> {
    match launch(checked, job, FURTHER_OUTPUT, keeper)?.outcome {
        Some(outcome) if !outcome.succeeded() => Ok(trap::read(&outcome.stderr, checked)),
        _ => Ok(None),
    }
}

#[derive(PartialEq)]
enum LineEnds {
    Lf,
    Crlf,
    CrOnly,
}

impl LineEnds {
    fn of(path: &Path) -> Result<LineEnds> {
        const BYTES_READ: usize = 64 << 10;
        let start = files::read_start(path, BYTES_READ)?;
        if !start.contains(&b'\r') {
            return Ok(LineEnds::Lf);
        }
        if start.windows(2).any(|pair| pair == b"\r\n") {
            return Ok(LineEnds::Crlf);
        }
        Ok(LineEnds::CrOnly)
    }
}

/// Names the line ends of a case, where they may be what the solution or the comparison tripped on.
fn odd_line_ends(verdict: Verdict, input: &Path, answer: Option<&Path>) -> Result<Vec<String>> {
    let mut causes = Vec::new();
    if !matches!(verdict, Verdict::Wa | Verdict::Pe | Verdict::Re) {
        return Ok(causes);
    }
    match LineEnds::of(input)? {
        LineEnds::Crlf if verdict != Verdict::Pe => {
            causes.push("the input has CRLF line ends".to_owned())
        }
        LineEnds::CrOnly => causes.push("the input has CR-only line ends".to_owned()),
        _ => {}
    }
    if let Some(answer) = answer
        && LineEnds::of(answer)? == LineEnds::CrOnly
    {
        causes.push("the answer file has CR-only line ends".to_owned());
    }
    Ok(causes)
}
