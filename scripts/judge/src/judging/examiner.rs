//! Judges one solution, a case at a time.
//!
//! Each method runs programs through the `Keeper` that it is given, and writes only in that keeper's
//! scratch folder and the cache of builds. After a failure, `local_files` may run the solution again,
//! to learn whether it missed a file such as `input.txt`.

use std::path::Path;
use std::time::Duration;

use super::checked::{CheckedBuilds, CheckedRun, Checks};
use super::entry::{Checking, Entry};
use super::finding::{Finding, Label, OrFinding, Verdict};
use super::jobs::{self, INTERACTION};
use super::launch::{self, launch};
use super::local_files::{Attempt, LocalFiles};
use super::output_judge::OutputJudge;
use super::remarks::{self, FEW_LINES, MANY_LINES};
use super::testlib::{self, CaseFiles};
use super::{explain, output, unset};
use crate::language::{Program, Style};
use crate::problem::settings::{Compare, Settings, Site};
use crate::process::{Job, Keeper, Limits, Outcome, Pool};
use crate::support::error::Result;
use crate::support::files;

/// A run this short is over sooner in an unoptimised build, which is sooner made.
const SHORT_RUN: Duration = Duration::from_millis(15);

/// A built solution, ready to be judged. Several workers may share it, each with its own keeper.
pub struct Examiner<'a> {
    pub entry: Entry<'a>,
    pub program: Program,
    pub limits: Limits,
    pub output_judge: OutputJudge<'a>,
    interactor: Option<Program>,
    checked_builds: CheckedBuilds<'a>,
    local_files: LocalFiles,
}

/// The limits and the comparison that apply to one case.
#[derive(Clone, Copy)]
pub struct Terms {
    pub limits: Limits,
    /// A checker or an interactor, where there is one, takes its place.
    pub compare: Compare,
}

impl Terms {
    /// The same terms, except that spacing does not count. It never does with a tolerance.
    pub fn by_tokens(self) -> Terms {
        let compare = match self.compare {
            Compare::Lines | Compare::Exact => Compare::Tokens,
            other => other,
        };
        Terms { compare, ..self }
    }
}

impl<'a> Examiner<'a> {
    /// The scratch file in which `judge` leaves the solution's answer.
    pub const OUTPUT: &'static str = "output";

    /// Builds everything that judging needs. The inner error is a JE or a CE.
    pub fn prepare(entry: Entry<'a>, pool: &mut Pool) -> Result<OrFinding<Self>> {
        Examiner::build(entry, Checking::OnDemand, pool)
    }

    /// The same as `prepare`, for a caller that is sure to `check` a finding.
    pub fn prepare_with_checks(entry: Entry<'a>, pool: &mut Pool) -> Result<OrFinding<Self>> {
        Examiner::build(entry, Checking::Ahead, pool)
    }

    fn build(entry: Entry<'a>, checking: Checking, pool: &mut Pool) -> Result<OrFinding<Self>> {
        let programs = match entry.build_all(checking, pool)? {
            Ok(programs) => programs,
            Err(failure) => return Ok(Err(failure)),
        };
        Ok(Ok(Examiner {
            entry,
            program: programs.solution,
            limits: entry.settings.limits(entry.solution.language()),
            output_judge: OutputJudge::new(entry.settings, programs.checker),
            interactor: programs.interactor,
            checked_builds: CheckedBuilds::new(entry),
            local_files: LocalFiles::default(),
        }))
    }

    /// Whether an AC takes an answer file. Only an interactor with no checker can do without one.
    pub fn needs_answer(&self) -> bool {
        self.interactor.is_none() || self.output_judge.has_checker()
    }

    /// The problem's own terms.
    pub fn terms(&self) -> Terms {
        Terms {
            limits: self.limits,
            compare: self.entry.settings.compare(),
        }
    }

    /// Runs the solution on a case, and judges it on the problem's own terms.
    pub fn judge(
        &self,
        input: &Path,
        answer: Option<&Path>,
        keeper: &mut Keeper,
    ) -> Result<Finding> {
        self.judge_on(self.terms(), input, answer, keeper)
    }

    /// Runs the solution on a case, and judges it on the given terms.
    pub fn judge_on(
        &self,
        terms: Terms,
        input: &Path,
        answer: Option<&Path>,
        keeper: &mut Keeper,
    ) -> Result<Finding> {
        if let Some(broken) = self.unreadable_input(input)? {
            return Ok(broken);
        }
        let mut job = self.job(input, answer, keeper)?;
        job.limits = terms.limits;
        let run = launch(&self.program, job.clone(), Self::OUTPUT, keeper)?;
        let ending = run.failure.as_ref().map(|failure| failure.verdict);
        let Some(outcome) = run.outcome else {
            return Ok(run.failure.expect("a program that never ran has a failure"));
        };

        let case = CaseFiles {
            input,
            output: &run.output,
            answer,
        };
        let finding = match (&self.interactor, run.failure) {
            (Some(interactor), failure) => {
                self.after_interaction(interactor, &outcome, failure, case, keeper)?
            }
            (None, Some(failure)) => self.after_failure(failure, &outcome, case)?,
            (None, None) => self.output_judge.judge_by(terms.compare, case, keeper)?,
        };
        let mut finding = self.with_remarks(finding, &outcome, keeper)?;
        let is_in_doubt = match finding.verdict {
            Verdict::Ac | Verdict::Je => false,
            Verdict::Na => answer.is_some(),
            _ => true,
        };
        if is_in_doubt
            && self.entry.settings.style() == Style::Stdin
            && let Some(source) = self.entry.solution.submission()
        {
            let attempt = Attempt {
                source,
                program: &self.program,
                job: &job,
                ending,
                output: &run.output,
            };
            self.local_files.blame(&mut finding, &attempt, keeper)?;
        }
        Ok(finding)
    }

    /// Takes a finding that is no failure through the checked build. `keeper` must have judged the
    /// case last.
    ///
    /// A trap or a read of unset memory makes it RE. Otherwise an AC stays, and an NA becomes RAN.
    pub fn check(
        &self,
        mut finding: Finding,
        input: &Path,
        answer: Option<&Path>,
        keeper: &mut Keeper,
    ) -> Result<Finding> {
        if !finding.is_clean() {
            return Ok(finding);
        }
        let mut checks = Checks::None;
        let mut trap = None;
        if let Some(checked) = self.checked_builds.thorough(keeper)? {
            let job = self.job(input, answer, keeper)?;
            let run = self.checked_builds.run(&checked, job.clone(), keeper)?;
            checks = self.checks();
            match run {
                CheckedRun::Trapped(found) => trap = Some(found),
                CheckedRun::Failed(_) => checks = Checks::Unavailable,
                CheckedRun::Ended(output) => {
                    let case = CaseFiles {
                        input,
                        output: &output,
                        answer,
                    };
                    if self.may_read_unset_memory(finding.time(), case, keeper)? {
                        trap = unset::confirm(&self.program, &checked, &job, &output, keeper)?;
                    }
                }
            }
        } else if self.entry.has_checked_build() {
            checks = Checks::Unavailable;
        }
        if let Some(trap) = trap {
            finding.verdict = Verdict::Re;
            finding.detail = trap.to_string();
            finding.trap = Some(trap);
            finding.difference = None;
        } else if finding.verdict == Verdict::Na {
            finding.verdict = Verdict::Ran;
            finding.detail = format!("{}; nothing checked its answer", checks.shown());
            self.warn_of_extra_time(&mut finding);
        }
        Ok(finding)
    }

    /// The checks that have really run so far.
    pub fn checks(&self) -> Checks {
        self.checked_builds.checks()
    }

    /// Whether `case.output`, which a checked build gave, is wrong where the site's build was clean.
    fn may_read_unset_memory(
        &self,
        time: Duration,
        case: CaseFiles,
        keeper: &mut Keeper,
    ) -> Result<bool> {
        let plain_output = keeper.file(Self::OUTPUT);
        if self.checks() != Checks::Sanitizers || output::are_identical(case.output, &plain_output)?
        {
            return Ok(false);
        }
        let source = self.entry.solution.submission();
        if source.is_some_and(|source| unset::may_race_the_clock(source, time)) {
            return Ok(false);
        }
        let answer = case.answer.or(Some(&plain_output));
        let how = self.terms().by_tokens().compare;
        let finding = self
            .output_judge
            .judge_by(how, CaseFiles { answer, ..case }, keeper)?;
        Ok(finding.verdict == Verdict::Wa)
    }

    /// Whether a run of this length passes only by Baekjoon's extra time, which the problem neither
    /// grants nor denies.
    pub fn counts_on_extra_time(&self, time: Duration) -> bool {
        let settings = self.entry.settings;
        if settings.site != Some(Site::Baekjoon) || settings.extra_time.is_some() {
            return false;
        }
        let strict = Settings {
            extra_time: Some(false),
            ..settings.clone()
        };
        time > strict.limits(self.entry.solution.language()).cpu
    }

    fn warn_of_extra_time(&self, finding: &mut Finding) {
        if self.counts_on_extra_time(finding.time()) {
            finding.add_detail("it holds only if the page grants extra time");
        }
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
        if let Some(checked) = self.build_to_explain(finding, keeper)? {
            let job = self.job(input, answer, keeper)?;
            if let CheckedRun::Trapped(trap) = self.checked_builds.run(&checked, job, keeper)? {
                causes.push(trap.to_string());
                finding.trap = Some(trap);
            }
        }
        if finding.verdict == Verdict::Mle
            && let Some(probe) = self.program.probe(self.limits.memory)
        {
            let mut job = self.job(input, answer, keeper)?;
            job.limits = self.entry.settings.tool_limits();
            causes.extend(explain::what_filled_memory(&probe, job, keeper)?);
        }
        if self.entry.settings.style() == Style::Stdin {
            causes.append(&mut explain::odd_line_ends(finding.verdict, input, answer)?);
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
            return self.checked_builds.soonest(keeper);
        }
        self.checked_builds.thorough(keeper)
    }

    /// Adds all that the solution printed, within reason, on the case that `keeper` judged last.
    pub fn with_output(&self, finding: Finding, keeper: &Keeper) -> Result<Finding> {
        let never_ran = finding.wall.is_none();
        if never_ran || self.interactor.is_some() {
            return Ok(finding);
        }
        let output = remarks::preview(&keeper.file(Self::OUTPUT), MANY_LINES)?;
        let finding = finding.without(Label::Got).with(Label::Output, output);
        remarks::with_prints(
            finding.without(Label::Printed),
            &self.program,
            MANY_LINES,
            keeper,
        )
    }

    /// A JE, if a function's case is not JSON. A driver's case is parsed on its way in, so this
    /// only looks at the case of a function that reads it for itself.
    fn unreadable_input(&self, input: &Path) -> Result<Option<Finding>> {
        let reads_for_itself =
            self.entry.settings.style() == Style::Function && !self.program.driven;
        if !reads_for_itself || files::size(input)? > launch::MAX_VALUE {
            return Ok(None);
        }
        Ok(launch::arguments_of(input)?.err().map(|broken| *broken))
    }

    fn job(&self, input: &Path, answer: Option<&Path>, keeper: &Keeper) -> Result<Job> {
        let mut job = jobs::for_solution(&self.entry, self.limits, input, keeper)?;
        if let Some(interactor) = &self.interactor {
            jobs::add_interactor(&mut job, interactor, self.entry.settings, answer, keeper)?;
        }
        Ok(job)
    }

    /// The verdict on a program that crashed or passed a limit, with no interactor.
    fn after_failure(
        &self,
        mut failure: Finding,
        outcome: &Outcome,
        case: CaseFiles,
    ) -> Result<Finding> {
        let Some(answer) = case.answer else {
            return Ok(failure);
        };
        let compares_values =
            !self.output_judge.has_checker() && self.entry.settings.style() == Style::Function;
        if compares_values && let Err(broken) = output::expected_value(answer)? {
            return Ok(*broken);
        }
        remarks::notice_endless_output(&mut failure, outcome, case.output, answer)?;
        Ok(failure)
    }

    fn after_interaction(
        &self,
        interactor: &Program,
        outcome: &Outcome,
        failure: Option<Finding>,
        case: CaseFiles,
        keeper: &mut Keeper,
    ) -> Result<Finding> {
        let limits = self.entry.settings.tool_limits();
        let mut finding = testlib::interaction(outcome, failure, interactor, &limits);
        if finding.passed() {
            let written = keeper.file(INTERACTION);
            let case = CaseFiles {
                output: &written,
                ..case
            };
            finding = self.output_judge.judge_interaction(case, keeper)?;
        }
        Ok(finding.with(Label::Transcript, remarks::transcript(outcome)))
    }

    /// Adds what every finding on a run of the solution has.
    fn with_remarks(
        &self,
        mut finding: Finding,
        outcome: &Outcome,
        keeper: &Keeper,
    ) -> Result<Finding> {
        remarks::record_run(&mut finding, &self.program, outcome, keeper)?;
        let written = files::size(&keeper.file(Self::OUTPUT))?;
        if finding.passed() {
            self.warn_of_extra_time(&mut finding);
            remarks::warn_near_limits(&mut finding, &self.limits, written);
            return Ok(finding);
        }
        let hints = remarks::hints(&self.entry, &self.program, finding.verdict, written);
        remarks::with_prints(
            finding.with(Label::Hint, hints),
            &self.program,
            FEW_LINES,
            keeper,
        )
    }
}
