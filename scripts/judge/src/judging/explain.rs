//! What takes a further run to find. The site's build wraps around, or reads past an array, silently.

use std::path::Path;
use std::time::Duration;

use super::stderr::{self, Kind};
use super::{Examiner, Finding, Trap, Verdict, launch};
use crate::language::{Program, Purpose, Style};
use crate::process::Keeper;
use crate::support::error::Result;
use crate::support::files;

/// A run this short is over sooner in an unoptimised build, which is sooner made.
const SHORT: Duration = Duration::from_millis(15);

impl Examiner<'_> {
    /// The build with checks. None if the language has none, or sanitizers do not link here.
    pub fn checked(&self, quick: bool, keeper: &mut Keeper) -> Result<Option<Program>> {
        if self
            .program
            .language
            .and_then(|language| language.native())
            .is_none()
        {
            return Ok(None);
        }
        let mut builds = self.checked.lock().expect("no holder panics");
        let index = usize::from(quick && builds[0].is_none());
        if builds[index].is_none() {
            if let Some(submission) = self.entry.solution.submission().filter(|_| quick) {
                self.entry.builder.note_failure(submission);
            }
            builds[index] = Some(self.entry.build(Purpose::Checked { quick }, keeper)?);
        }
        Ok(builds[index].clone().and_then(|built| built.ok()))
    }

    /// A checked build was wanted, and could not be made.
    pub fn checks_failed(&self) -> bool {
        self.checked
            .lock()
            .expect("no holder panics")
            .iter()
            .flatten()
            .any(|built| built.is_err())
    }

    /// What the checked build runs into on this input.
    pub fn trap(
        &self,
        checked: &Program,
        input: &Path,
        answer: Option<&Path>,
        keeper: &mut Keeper,
    ) -> Result<Option<Trap>> {
        let mut run = |backtrace: &str| -> Result<_> {
            let mut job = self.job(input, answer, keeper)?;
            job.limits = checked.room_for_checks(job.limits);
            // Room for an unoptimised build, and for the backtrace.
            job.limits.cpu += self.limits.wall;
            job.limits.wall = 2 * job.limits.cpu;
            job.limits.memory += 128 * files::MB;
            job.limits.stack *= 4;
            job.environment = Program::environment_for_checks();
            job.environment
                .push(("RUST_BACKTRACE".to_owned(), backtrace.to_owned()));
            let outcome = launch(checked, job, "checked-output", keeper)?
                .outcome
                .filter(|run| !run.succeeded());
            Ok(outcome.and_then(|outcome| stderr::trap(&outcome.stderr, checked)))
        };
        // `sum` and `pow` panic inside std. Only a backtrace, which is slow, has the user's line.
        let found = match run("0")? {
            found @ Some((Trap::Overflow(_), false)) => run("1")?.or(found),
            found => found,
        };
        Ok(found.map(|(trap, _)| trap))
    }

    /// Adds to a finding's detail what may have caused it, and gives the same back. The verdict stays.
    pub fn explain(
        &self,
        finding: &mut Finding,
        input: &Path,
        answer: Option<&Path>,
        keeper: &mut Keeper,
    ) -> Result<Vec<String>> {
        let mut causes = Vec::new();
        if matches!(finding.verdict, Verdict::Wa | Verdict::Re | Verdict::Na)
            && finding.trap.is_none()
            && !finding.detail.contains("Assertion")
            && let Some(checked) = self.checked(finding.time() < SHORT, keeper)?
        {
            finding.trap = self.trap(&checked, input, answer, keeper)?;
            causes.extend(finding.trap.as_ref().map(Trap::to_string));
        }
        if let Some(probe) = self
            .program
            .probe(self.limits.memory)
            .filter(|_| finding.verdict == Verdict::Mle)
        {
            let mut job = self.job(input, answer, keeper)?;
            job.limits = self.entry.settings.tool_limits();
            let said = launch(&probe, job, "checked-output", keeper)?
                .outcome
                .map(|outcome| outcome.stderr);
            let cause = stderr::cause(&probe.in_users_words(&said.unwrap_or_default()), false);
            causes.extend(cause.and_then(|cause| match cause.kind {
                Kind::Stack => Some(format!(
                    "with a 32 MB stack, a stack overflow: {}",
                    cause.words
                )),
                Kind::Memory => Some(format!("with the heap at the limit: {}", cause.words)),
                _ => None,
            }));
        }
        if matches!(finding.verdict, Verdict::Wa | Verdict::Pe | Verdict::Re)
            && self.entry.settings.style() == Style::Stdin
        {
            let of_input =
                line_ends(input)?.filter(|&ends| finding.verdict != Verdict::Pe || ends != "CRLF");
            causes.extend(of_input.map(|ends| format!("the input has {ends} line ends")));
            let of_answer = answer
                .map(line_ends)
                .transpose()?
                .flatten()
                .filter(|&ends| ends != "CRLF");
            causes.extend(of_answer.map(|ends| format!("the answer file has {ends} line ends")));
        }
        causes.iter().for_each(|cause| finding.add_detail(cause));
        Ok(causes)
    }
}

/// Their name, unless they are plain line feeds.
fn line_ends(path: &Path) -> Result<Option<&'static str>> {
    let start = files::read_start(path, 64 << 10)?;
    let is_crlf = start.windows(2).any(|pair| pair == b"\r\n");
    Ok(start
        .contains(&b'\r')
        .then_some(if is_crlf { "CRLF" } else { "CR-only" }))
}
