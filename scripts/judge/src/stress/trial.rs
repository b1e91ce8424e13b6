//! Judges the solution on one legal input.
//!
//! The references answer, the site's build runs, and then perhaps the checked build. If all is well,
//! that is the end. Otherwise the references' answer is confirmed before the solution is blamed by
//! it, and before it clears an overflow.

use std::path::Path;
use std::time::Duration;

use super::counterexample::Counterexample;
use super::inputs::Input;
use super::pace::{Ask, Pace};
use crate::judging::{CaseFiles, Examiner, Finding, OrFinding, Terms, Verdict};
use crate::problem::store::MAX_FILE;
use crate::process::{Keeper, Limits};
use crate::reference::{Answer, Ending, References, Response};
use crate::support::error::Result;
use crate::support::files::{self, MB};

/// An output of up to this many bytes is kept, to see whether nearly all answers are the same.
const SHORT_ANSWER: usize = 64;

/// Several workers may share it, each with its own keeper.
pub struct Tester<'a> {
    pub examiner: &'a Examiner<'a>,
    /// The one whose checked build is run.
    pub native: &'a Examiner<'a>,
    pub references: &'a References<'a>,
    pub pace: Pace,
}

#[derive(Clone, Copy)]
pub struct TrialOptions {
    pub ask: Ask,
    pub check: Check,
    pub limits: Limits,
    /// A brute force may well crash on a large input, so the trial goes on and leaves it to the hunt
    /// what to make of that. On any other input, a crash is JE at once.
    pub is_large: bool,
}

/// When the checked build runs too, after the site's build has passed.
#[derive(Clone, Copy, PartialEq)]
pub enum Check {
    Never,
    IfUnanswered,
    Always,
}

pub enum Trial {
    Passed(Box<Pass>),
    Failed(Box<Counterexample>),
}

pub struct Pass {
    /// It is AC if the answer was checked.
    pub finding: Finding,
    pub bytes: usize,
    /// What the solution printed, if that is short.
    pub short_answer: Option<String>,
    /// The JE for a reference that crashed on this input, which is large, where no other answered.
    pub reference_crash: Option<Box<Counterexample>>,
}

/// What the solution did on an input.
struct Run {
    /// The finding on the site's build.
    plain: Finding,
    /// The RE of the checked build, where the site's build was clean.
    trapped: Option<Finding>,
}

impl Trial {
    pub fn failed(input: &[u8], finding: Finding) -> Trial {
        Trial::Failed(Box::new(Counterexample::on(input.to_vec(), finding)))
    }
}

impl Run {
    fn has_overflow(&self) -> bool {
        self.trapped.as_ref().is_some_and(Finding::is_only_overflow)
    }

    fn is_wrong(&self) -> bool {
        matches!(self.plain.verdict, Verdict::Wa | Verdict::Pe)
    }

    fn into_failure(self) -> Finding {
        self.trapped.unwrap_or(self.plain)
    }
}

impl Tester<'_> {
    /// The options for a small input, under the solution's own limits.
    pub fn options(&self, ask: Ask, check: Check) -> TrialOptions {
        TrialOptions {
            ask,
            check,
            limits: self.examiner.limits,
            is_large: false,
        }
    }

    /// `known` is the input's answer file, if it is a stored case that has one.
    pub fn judge(
        &self,
        input: &Input,
        known: Option<&Path>,
        options: TrialOptions,
        keeper: &mut Keeper,
    ) -> Result<Trial> {
        if let Some(known) = known {
            return self.judge_case(input, known, options, keeper);
        }
        let mut responses = Vec::new();
        self.ask(input, options.ask, &mut responses, keeper)?;
        let answer = match self.first_answer(input, &responses, options, keeper)? {
            Ok(answer) => answer,
            Err(fault) => return Ok(Trial::failed(input.bytes, *fault)),
        };
        let terms = self.terms(options, answer.as_ref());
        let file = answer.as_ref().map(|answer| answer.file.as_path());
        let run = self.run(input, file, terms, options.check, keeper)?;
        self.count_times(&responses, options.ask, input, run.plain.time());
        if run.plain.is_clean() && run.trapped.is_none() {
            return Ok(self.passed(input, run.plain, &responses, keeper));
        }

        let needs_more_say = run.is_wrong() || (run.has_overflow() && answer.is_none());
        if needs_more_say && matches!(options.ask, Ask::Small | Ask::Glance | Ask::Large { .. }) {
            self.ask(input, Ask::Everyone, &mut responses, keeper)?;
        }
        self.settle(input, run, &responses, options, keeper)
    }

    fn judge_case(
        &self,
        input: &Input,
        answer: &Path,
        options: TrialOptions,
        keeper: &mut Keeper,
    ) -> Result<Trial> {
        let terms = self.terms(options, None);
        let run = self.run(input, Some(answer), terms, options.check, keeper)?;
        // A right answer clears an overflow, as in a hash that is meant to wrap around.
        let is_cleared = run.has_overflow() && run.plain.passed();
        if is_cleared || (run.plain.is_clean() && run.trapped.is_none()) {
            return Ok(self.passed(input, run.plain, &[], keeper));
        }
        let mut failure = blame(input, run.into_failure(), keeper)?;
        failure.expected = Some(files::read(answer, MAX_FILE)?);
        Ok(Trial::Failed(failure))
    }

    /// Adds the responses of the references that `pace` allows, and that have not had their say.
    fn ask(
        &self,
        input: &Input,
        ask: Ask,
        responses: &mut Vec<Response>,
        keeper: &mut Keeper,
    ) -> Result<()> {
        responses.retain(|response| !matches!(response.ending, Ending::OverALimit(_)));
        let bytes = input.bytes.len();
        for reference in self.pace.order() {
            if responses
                .iter()
                .any(|response| response.reference == reference)
            {
                continue;
            }
            let is_answered = responses.iter().any(Response::has_answer);
            let Some(time) = self.pace.time_for(reference, ask, bytes, is_answered) else {
                continue;
            };
            let response = self.references.ask(reference, &input.path, time, keeper)?;
            // A crash that comes soon costs nothing, and the hunt counts each one.
            let is_a_miss = match response.ending {
                Ending::Answered(_) => false,
                Ending::OverALimit(_) => true,
                Ending::Crashed(_) => response.time > time / 2,
            };
            if is_a_miss {
                self.pace.count_miss(reference, ask, bytes, response.time);
            }
            responses.push(response);
        }
        Ok(())
    }

    /// The answer to judge by, which is not confirmed yet. The inner error is a JE.
    fn first_answer(
        &self,
        input: &Input,
        responses: &[Response],
        options: TrialOptions,
        keeper: &mut Keeper,
    ) -> Result<OrFinding<Option<Answer>>> {
        if let Some(crash) = self.fatal_crash(responses, options) {
            return Ok(Err(crash));
        }
        // References that cannot answer even one small input are taken to hang.
        let have_all_missed = !responses.is_empty() && !responses.iter().any(Response::has_answer);
        if options.ask == Ask::Small && have_all_missed && !self.pace.has_anyone_answered() {
            return Ok(Err(self.references.why_none_answered(responses)));
        }
        match self.references.compare(&input.path, responses, keeper)? {
            Ok(answer) => Ok(Ok(answer)),
            // Their checked builds may tell which of them is wrong.
            Err(_) => self.references.confirm(&input.path, responses, keeper),
        }
    }

    fn fatal_crash(&self, responses: &[Response], options: TrialOptions) -> Option<Box<Finding>> {
        if options.is_large {
            return None;
        }
        self.references.first_crash(responses)
    }

    fn terms(&self, options: TrialOptions, answer: Option<&Answer>) -> Terms {
        let terms = Terms {
            limits: options.limits,
            ..self.examiner.terms()
        };
        if answer.is_some_and(|answer| answer.is_loose) {
            return terms.by_tokens();
        }
        terms
    }

    fn run(
        &self,
        input: &Input,
        answer: Option<&Path>,
        terms: Terms,
        check: Check,
        keeper: &mut Keeper,
    ) -> Result<Run> {
        let plain = self.examiner.judge_on(terms, &input.path, answer, keeper)?;
        let is_wanted = match check {
            Check::Never => false,
            Check::IfUnanswered => !plain.passed(),
            Check::Always => true,
        };
        let mut trapped = None;
        if is_wanted && plain.is_clean() {
            let checked = self
                .native
                .check(plain.clone(), &input.path, answer, keeper)?;
            if !checked.is_clean() {
                trapped = Some(checked);
            }
        }
        Ok(Run { plain, trapped })
    }

    fn count_times(&self, responses: &[Response], ask: Ask, input: &Input, solution: Duration) {
        self.pace.count_solution(solution);
        for response in responses.iter().filter(|response| response.has_answer()) {
            let bytes = input.bytes.len();
            self.pace
                .count_answer(response.reference, ask, bytes, response.time, solution);
        }
    }

    /// Gives the verdict on a run that was not clean, by what the references can confirm.
    fn settle(
        &self,
        input: &Input,
        mut run: Run,
        responses: &[Response],
        options: TrialOptions,
        keeper: &mut Keeper,
    ) -> Result<Trial> {
        if let Some(crash) = self.fatal_crash(responses, options) {
            return Ok(Trial::failed(input.bytes, *crash));
        }
        let answer = match self.references.confirm(&input.path, responses, keeper)? {
            Ok(Some(answer)) => answer,
            Ok(None) => return Ok(Trial::Failed(blame(input, run.into_failure(), keeper)?)),
            Err(fault) if run.is_wrong() || run.plain.verdict == Verdict::Je => {
                return Ok(Trial::failed(input.bytes, *fault));
            }
            // A crash or an overflow is the solution's own, whatever is wrong with the answer.
            Err(fault) => {
                let mut failure = blame(input, run.into_failure(), keeper)?;
                failure.reference_fault = fault.detail.lines().next().map(String::from);
                return Ok(Trial::Failed(failure));
            }
        };
        if run.is_wrong() || run.has_overflow() {
            let terms = self.terms(options, Some(&answer));
            self.judge_again(input, &mut run.plain, &answer, terms, keeper)?;
            // A right answer clears an overflow, and a wrong one says more than the overflow does.
            run.trapped = None;
            if run.plain.is_clean() {
                return Ok(self.passed(input, run.plain, responses, keeper));
            }
        }
        let mut failure = blame(input, run.into_failure(), keeper)?;
        failure.expected = Some(files::read(&answer.file, MAX_FILE)?);
        failure.has_loose_answer = answer.is_loose;
        failure.answered_by = answer.given_by;
        Ok(Trial::Failed(failure))
    }

    /// Judges the output that the solution left by the confirmed answer, which may be a new one.
    fn judge_again(
        &self,
        input: &Input,
        finding: &mut Finding,
        answer: &Answer,
        terms: Terms,
        keeper: &mut Keeper,
    ) -> Result<()> {
        let case = CaseFiles {
            input: &input.path,
            output: &keeper.file(Examiner::OUTPUT),
            answer: Some(&answer.file),
        };
        let output_judge = &self.examiner.output_judge;
        let again = output_judge.judge_by(terms.compare, case, keeper)?;
        let is_the_same =
            again.verdict == finding.verdict && finding.detail.starts_with(&again.detail);
        if !is_the_same {
            finding.verdict = again.verdict;
            finding.detail = again.detail;
            finding.difference = again.difference;
        }
        Ok(())
    }

    fn passed(
        &self,
        input: &Input,
        finding: Finding,
        responses: &[Response],
        keeper: &Keeper,
    ) -> Trial {
        let mut reference_crash = None;
        if !finding.passed()
            && let Some(crash) = self.references.first_crash(responses)
        {
            reference_crash = Some(Box::new(Counterexample::on(input.bytes.to_vec(), *crash)));
        }
        Trial::Passed(Box::new(Pass {
            finding,
            bytes: input.bytes.len(),
            short_answer: short_answer(keeper),
            reference_crash,
        }))
    }
}

/// The solution's failure, with what it printed.
fn blame(input: &Input, finding: Finding, keeper: &Keeper) -> Result<Box<Counterexample>> {
    let mut failure = Counterexample::on(input.bytes.to_vec(), finding);
    if failure.finding.wall.is_some() {
        let output = keeper.file(Examiner::OUTPUT);
        failure.output = Some(files::read_start(&output, MB as usize)?);
    }
    Ok(Box::new(failure))
}

fn short_answer(keeper: &Keeper) -> Option<String> {
    // An interactive solution leaves no output.
    let start = files::read_start(&keeper.file(Examiner::OUTPUT), SHORT_ANSWER + 1).ok()?;
    let answer = start.trim_ascii();
    if answer.is_empty() || start.len() > SHORT_ANSWER {
        return None;
    }
    Some(String::from_utf8_lossy(answer).into_owned())
}
