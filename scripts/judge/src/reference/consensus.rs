//! The references of one problem, and the answer that they agree on.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::program::{Ending, Reference, SMALL_BYTES, limits_with};
use super::vetting::{self, Rejection};
use crate::judging::{CaseFiles, CheckedRun, Finding, OrFinding, OutputJudge, Verdict};
use crate::language::Builder;
use crate::problem::cases::{Case, encoding};
use crate::problem::settings::{Compare, Settings};
use crate::process::{Keeper, Pool};
use crate::support::error::Result;
use crate::support::{files, text};

/// Several workers may share them, each with its own keeper.
pub struct References<'a> {
    settings: &'a Settings,
    builder: &'a Builder,
    output_judge: OutputJudge<'a>,
    /// Those that space their answers as the cases do come first.
    admitted: Vec<Reference>,
    /// The answers such as `None` that stored cases have, and that are therefore real ones.
    usual_non_answers: Vec<&'static str>,
}

/// What one reference made of one input.
pub struct Response {
    /// Its index in `References::all`.
    pub reference: usize,
    pub ending: Ending,
    /// The CPU time that it took.
    pub time: Duration,
}

pub struct Answer {
    /// A scratch file, which lasts until the same keeper runs the references again.
    pub file: PathBuf,
    /// Only its tokens can be trusted. Saved, it would fail a right solution for its spacing.
    pub is_loose: bool,
    /// The sources of the references that gave it.
    pub given_by: Vec<PathBuf>,
}

/// A reference, and the file with its answer.
#[derive(Clone, Copy)]
struct Said<'a> {
    reference: &'a Reference,
    file: &'a Path,
}

impl Response {
    pub fn has_answer(&self) -> bool {
        matches!(self.ending, Ending::Answered(_))
    }
}

impl<'a> References<'a> {
    /// There are none, until `admit` adds some.
    pub fn new(
        settings: &'a Settings,
        builder: &'a Builder,
        output_judge: OutputJudge<'a>,
    ) -> Self {
        References {
            settings,
            builder,
            output_judge,
            admitted: Vec::new(),
            usual_non_answers: Vec::new(),
        }
    }

    pub fn all(&self) -> &[Reference] {
        &self.admitted
    }

    pub fn is_empty(&self) -> bool {
        self.admitted.is_empty()
    }

    /// Adds the candidates that fail none of the cases, and says why the others were left out. One
    /// that needs more than `time` for a case skips that case and the longer ones.
    pub fn admit(
        &mut self,
        candidates: Vec<Reference>,
        cases: &[Case],
        time: Duration,
        pool: &mut Pool,
    ) -> Result<Vec<Rejection>> {
        if candidates.is_empty() {
            return Ok(Vec::new());
        }
        for case in cases {
            if let Some(answer) = &case.answer {
                encoding::check(&case.input, Some(answer))?;
                self.usual_non_answers.extend(vetting::non_answer(answer)?);
            }
        }
        let mut cases = cases.to_vec();
        cases.sort_by_cached_key(|case| files::size(&case.input).unwrap_or(0));
        let limits = limits_with(time, self.settings);
        let work = |keeper: &mut Keeper, candidate: &Reference| {
            vetting::vet(candidate, &cases, limits, &self.output_judge, keeper)
        };
        let results = pool.map(&candidates, work, |_| Ok(()))?;

        let mut rejections = Vec::new();
        for (mut candidate, result) in candidates.into_iter().zip(results) {
            match result {
                Ok(passed) => {
                    candidate.cases_passed = passed.cases;
                    candidate.is_loose = passed.is_loose;
                    self.admitted.push(candidate);
                }
                Err(rejection) => rejections.push(rejection),
            }
        }
        self.admitted.sort_by_key(|reference| reference.is_loose);
        Ok(rejections)
    }

    /// Runs the reference with this index, for at most `time` and within a checker's limits.
    pub fn ask(
        &self,
        reference: usize,
        input: &Path,
        time: Duration,
        keeper: &mut Keeper,
    ) -> Result<Response> {
        let limits = limits_with(time, self.settings);
        let (ending, time) = self.admitted[reference].run(input, limits, keeper)?;
        Ok(Response {
            reference,
            ending,
            time,
        })
    }

    /// Asks them all, each for at most `time`, and confirms what they say. The inner error is the JE
    /// that says why there is no answer to keep.
    pub fn answer(
        &self,
        input: &Path,
        time: Duration,
        keeper: &mut Keeper,
    ) -> Result<OrFinding<Answer>> {
        let mut responses = Vec::new();
        for reference in 0..self.admitted.len() {
            responses.push(self.ask(reference, input, time, keeper)?);
        }
        // A crash on a small input is a sign that the input is illegal, whatever the others say.
        if files::size(input)? <= SMALL_BYTES as u64
            && let Some(crash) = self.first_crash(&responses)
        {
            return Ok(Err(crash));
        }
        match self.confirm(input, &responses, keeper)? {
            Ok(Some(answer)) => Ok(Ok(answer)),
            Ok(None) => Ok(Err(self.why_none_answered(&responses))),
            Err(fault) => Ok(Err(fault)),
        }
    }

    /// The JE for the first of these responses that is a crash.
    pub fn first_crash(&self, responses: &[Response]) -> Option<Box<Finding>> {
        responses
            .iter()
            .find_map(|response| match &response.ending {
                Ending::Crashed(crash) => Some(self.admitted[response.reference].blame(crash)),
                _ => None,
            })
    }

    /// The JE for responses of which none is an answer.
    pub fn why_none_answered(&self, responses: &[Response]) -> Box<Finding> {
        for response in responses {
            if let Ending::Crashed(failure) | Ending::OverALimit(failure) = &response.ending {
                return self.admitted[response.reference].blame(failure);
            }
        }
        judge_error("there is no reference".to_owned())
    }

    /// Gives the answer of these responses, or None if none has one. The inner error is a JE: they
    /// disagree, or the checker is broken.
    pub fn compare(
        &self,
        input: &Path,
        responses: &[Response],
        keeper: &mut Keeper,
    ) -> Result<OrFinding<Option<Answer>>> {
        self.agreed(input, &self.answers_among(responses), keeper)
    }

    /// The same as `compare`, for an answer that is to blame or clear a solution, or to be saved.
    ///
    /// It must be a real answer, the checker must accept it, and a reference that gave it must be
    /// clean in its checked build. One that is not clean has no say, if another is.
    pub fn confirm(
        &self,
        input: &Path,
        responses: &[Response],
        keeper: &mut Keeper,
    ) -> Result<OrFinding<Option<Answer>>> {
        let answers = self.answers_among(responses);
        let are_unanimous = self.agreed(input, &answers, keeper)?.is_ok();
        let mut clean = Vec::new();
        let mut first_fault = None;
        for said in answers {
            // Where all agree, one clean run is enough, and spares the others their builds.
            let needs_run = !are_unanimous || clean.is_empty();
            if needs_run && let Some(fault) = self.hidden_fault(input, said, keeper)? {
                first_fault.get_or_insert(fault);
                continue;
            }
            clean.push(said);
        }
        if clean.is_empty()
            && let Some(fault) = first_fault
        {
            return Ok(Err(fault));
        }
        for &said in &clean {
            if let Some(fault) = self.illegality(input, said, keeper)? {
                return Ok(Err(fault));
            }
        }
        self.agreed(input, &clean, keeper)
    }

    fn answers_among<'r>(&'r self, responses: &'r [Response]) -> Vec<Said<'r>> {
        let mut responses: Vec<&Response> = responses.iter().collect();
        responses.sort_by_key(|response| response.reference);
        let mut answers = Vec::new();
        for response in responses {
            if let Ending::Answered(file) = &response.ending {
                let reference = &self.admitted[response.reference];
                answers.push(Said { reference, file });
            }
        }
        answers
    }

    /// Holds each further answer against the first.
    fn agreed(
        &self,
        input: &Path,
        answers: &[Said],
        keeper: &mut Keeper,
    ) -> Result<OrFinding<Option<Answer>>> {
        let Some((first, others)) = answers.split_first() else {
            return Ok(Ok(None));
        };
        let mut is_loose = first.reference.is_loose;
        for other in others {
            let case = CaseFiles {
                input,
                output: other.file,
                answer: Some(first.file),
            };
            let finding = self.output_judge.judge(case, keeper)?;
            match finding.verdict {
                Verdict::Ac => {}
                // If both spaced the stored answers alike, nothing tells whose spacing is right.
                Verdict::Pe if !self.output_judge.has_checker() => {
                    is_loose |= !other.reference.is_loose;
                }
                Verdict::Je => return Ok(Err(Box::new(finding))),
                _ => return Ok(Err(disagreement(answers, other, &finding)?)),
            }
        }
        let sources = answers.iter().map(|said| said.reference.path.clone());
        Ok(Ok(Some(Answer {
            file: first.file.to_owned(),
            is_loose,
            given_by: sources.collect(),
        })))
    }

    /// The JE for what a reference's checked build shows on this input, if it shows anything.
    fn hidden_fault(
        &self,
        input: &Path,
        said: Said,
        keeper: &mut Keeper,
    ) -> Result<Option<Box<Finding>>> {
        let Said { reference, file } = said;
        let cause = match reference.run_checked(input, self.settings, self.builder, keeper)? {
            None | Some(CheckedRun::Failed(_)) => return Ok(None),
            Some(CheckedRun::Trapped(trap)) => trap.to_string(),
            Some(CheckedRun::Ended(output)) => {
                let case = CaseFiles {
                    input,
                    output: &output,
                    answer: Some(file),
                };
                let how = match self.settings.compare() {
                    Compare::Lines | Compare::Exact => Compare::Tokens,
                    other => other,
                };
                if self.output_judge.judge_by(how, case, keeper)?.verdict != Verdict::Wa {
                    return Ok(None);
                }
                // A checker may refuse both outputs alike, which is for `illegality` to say.
                if self.output_judge.has_checker()
                    && self.illegality(input, said, keeper)?.is_some()
                {
                    return Ok(None);
                }
                "its checked build gives another answer, so it likely reads unset memory".to_owned()
            }
        };
        let name = &reference.name;
        Ok(Some(judge_error(format!(
            "the reference {name} cannot be believed on this input: {cause}"
        ))))
    }

    /// The JE for an output that is no answer, or that the checker refuses.
    fn illegality(
        &self,
        input: &Path,
        said: Said,
        keeper: &mut Keeper,
    ) -> Result<Option<Box<Finding>>> {
        let name = &said.reference.name;
        if let Some(word) = vetting::non_answer(said.file)?
            && !self.usual_non_answers.contains(&word)
        {
            let given = match word {
                "" => "an empty answer".to_owned(),
                word => format!("`{word}`"),
            };
            return Ok(Some(judge_error(format!(
                "the reference {name} gives {given}, and no case has such an answer; \
                 if it is right, add this input as a case"
            ))));
        }
        let case = CaseFiles {
            input,
            output: said.file,
            answer: Some(said.file),
        };
        let finding = self.output_judge.judge(case, keeper)?;
        if finding.is_clean() {
            return Ok(None);
        }
        let refuser = if self.output_judge.has_checker() {
            "the checker refuses"
        } else {
            "the judge cannot read"
        };
        Ok(Some(judge_error(format!(
            "{refuser} the answer of the reference {name}: {}",
            finding.detail
        ))))
    }
}

/// The JE that shows who said what. `other` differs from the first of the answers.
fn disagreement(answers: &[Said], other: &Said, difference: &Finding) -> Result<Box<Finding>> {
    const SHOWN_BYTES: usize = 200;
    const SHOWN_LINES: usize = 3;
    let first = &answers[0].reference.name;
    let mut detail = format!("{first} and {} disagree", other.reference.name);
    if difference.verdict != Verdict::Na {
        detail += ", so one of these references is wrong";
    }
    for said in answers {
        let start = files::read_start(said.file, SHOWN_BYTES)?;
        let words = text::head(start, SHOWN_LINES).join(" / ");
        detail += &format!("\n{} says: {words}", said.reference.name);
    }
    detail += &format!("\nagainst the first of them, {}", difference.detail);
    detail += "\nTo drop the wrong one, delete its file.";
    Ok(judge_error(detail))
}

fn judge_error(detail: String) -> Box<Finding> {
    Box::new(Finding::new(Verdict::Je, detail))
}
