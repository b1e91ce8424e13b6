//! Judges one solution, a case at a time.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::explain::CheckedBuilds;
use super::launch::{self, launch, without_bom};
use super::method::{self, CaseFiles, Method};
use super::remarks::{FEW_LINES, SOME_LINES, preview};
use super::{Entry, Finding, Label, OrFinding, Verdict, output};
use crate::language::{Program, Style};
use crate::problem::settings::{Compare, Site};
use crate::process::{Job, Keeper, Limits, Outcome, Pool};
use crate::support::error::{Context, Result};
use crate::support::files::{self, MB};
use crate::support::text;

/// The scratch file that an interactor gets as OUTPUT.
const INTERACTION: &str = "interaction";
const UNREAD_INTERACTION: &str = "warning: what the interactor wrote to OUTPUT differs from the \
    answer file, and no checker read it";

/// A built solution, ready to be judged. Several workers may share it, each with its own keeper.
pub struct Examiner<'a> {
    pub entry: Entry<'a>,
    pub program: Program,
    pub limits: Limits,
    pub(super) method: Method,
    pub(super) checked_builds: Mutex<CheckedBuilds>,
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
        let (program, method) = match entry.build_all(pool)? {
            Ok(built) => built,
            Err(failure) => return Ok(Err(failure)),
        };
        Ok(Ok(Examiner {
            entry,
            program,
            limits: entry.settings.limits(entry.solution.language()),
            method,
            checked_builds: Mutex::default(),
        }))
    }

    pub fn needs_answer(&self) -> bool {
        self.method.needs_answer()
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
        let run = launch(&self.program, job, Self::OUTPUT, keeper)?;
        let Some(outcome) = run.outcome else {
            return Ok(run.failure.expect("a program that never ran has a failure"));
        };

        let case = CaseFiles {
            input,
            output: &run.output,
            answer,
        };
        let finding = match (&self.method, run.failure) {
            (
                Method::Interactor {
                    interactor,
                    checker,
                },
                failure,
            ) => {
                let limits = self.entry.settings.tool_limits();
                let ruling = method::interaction(&outcome, failure, interactor, &limits);
                let finding = self.after_interaction(ruling, checker.as_deref(), case, keeper)?;
                finding.with(Label::Transcript, transcript(&outcome))
            }
            (_, Some(failure)) => self.after_failure(failure, &outcome, case)?,
            (_, None) => self.assess(terms, case, keeper)?,
        };
        self.with_remarks(finding, &outcome, keeper)
    }

    /// Judges an output that some other program wrote, such as a reference. An interactive problem
    /// has no output to judge, and gives NA.
    pub fn judge_output(
        &self,
        terms: Terms,
        input: &Path,
        output: &Path,
        answer: &Path,
        keeper: &mut Keeper,
    ) -> Result<Finding> {
        let answer = Some(answer);
        self.assess(
            terms,
            CaseFiles {
                input,
                output,
                answer,
            },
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

    /// The job that gives a case to a build of the solution. `launch` adds the command.
    pub(super) fn job(&self, input: &Path, answer: Option<&Path>, keeper: &Keeper) -> Result<Job> {
        let input = clean_input(input, keeper)?;
        let mut job = Job {
            limits: self.limits,
            isolated: self.entry.isolated,
            ..Job::default()
        };
        if self.entry.isolated {
            job.directory = Some(empty_folder(keeper)?);
        }
        if let Method::Interactor { interactor, .. } = &self.method {
            let partner = self.interactor_job(interactor, &input, answer, keeper)?;
            job.interactor = Some(Box::new(partner));
        } else {
            job.input = Some(input);
        }
        Ok(job)
    }

    fn interactor_job(
        &self,
        interactor: &Program,
        input: &Path,
        answer: Option<&Path>,
        keeper: &Keeper,
    ) -> Result<Job> {
        let output = keeper.file(INTERACTION);
        files::replace(&output, "")?;
        let answer = match answer {
            Some(answer) => clean_answer(answer, keeper)?,
            // An interactor needs no answer file, and gets an empty one in its place.
            None => {
                let empty = keeper.file("no-answer");
                files::replace(&empty, "")?;
                empty
            }
        };
        let mut limits = self.entry.settings.tool_limits();
        limits.wall += self.limits.wall;
        let case = CaseFiles {
            input,
            output: &output,
            answer: Some(&answer),
        };
        Ok(method::job(interactor, case, limits))
    }

    /// The verdict on the output of a program that ended well.
    fn assess(&self, terms: Terms, case: CaseFiles, keeper: &mut Keeper) -> Result<Finding> {
        let style = self.entry.settings.style();
        match (&self.method, case.answer) {
            (Method::Comparison, Some(answer)) => {
                output::against_answer(case.output, answer, style, terms.compare)
            }
            (Method::Comparison, None) => unanswered(case.output),
            (Method::Checker(checker), _) => self.check(checker, case, keeper),
            (Method::Interactor { .. }, _) => {
                Ok(Finding::new(Verdict::Na, "only the interactor can tell"))
            }
        }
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
        let compares_values = matches!(self.method, Method::Comparison)
            && self.entry.settings.style() == Style::Function;
        if compares_values && let Err(broken) = output::expected_value(answer)? {
            return Ok(*broken);
        }
        // Short lines, each flushed, use up the time before the output limit. That is still an OLE.
        if failure.verdict == Verdict::Tle && outcome.printing {
            let written = files::size(case.output)?;
            let expected = files::size(answer)?;
            let far_more_than_expected = 4 * expected + MB / 16;
            if written > far_more_than_expected {
                failure.verdict = Verdict::Ole;
                failure.calm_detail = None;
                failure.detail = format!(
                    "never stopped printing: {written} bytes, where the answer has {expected}"
                );
            }
        }
        Ok(failure)
    }

    /// Once an interactor has accepted, what it wrote to OUTPUT may still have to be checked.
    fn after_interaction(
        &self,
        mut ruling: Finding,
        checker: Option<&Program>,
        case: CaseFiles,
        keeper: &mut Keeper,
    ) -> Result<Finding> {
        if !ruling.passed() {
            return Ok(ruling);
        }
        let written = keeper.file(INTERACTION);
        if let Some(checker) = checker {
            return self.check(
                checker,
                CaseFiles {
                    output: &written,
                    ..case
                },
                keeper,
            );
        }
        if let Some(answer) = case.answer
            && output::disagree(&written, answer, self.entry.settings.compare())?
        {
            ruling.add_detail(UNREAD_INTERACTION);
        }
        Ok(ruling)
    }

    fn check(&self, checker: &Program, case: CaseFiles, keeper: &mut Keeper) -> Result<Finding> {
        let settings = self.entry.settings;
        let input = clean_input(case.input, keeper)?;
        let mut output = case.output.to_owned();
        let mut answer = match case.answer {
            Some(answer) => Some(clean_answer(answer, keeper)?),
            None => None,
        };
        // Baekjoon ignores blanks at line ends, and the checkers that are written for it count on that.
        if settings.site == Some(Site::Baekjoon) && settings.compare() != Compare::Exact {
            output = output::trimmed(&output, keeper.file("trimmed-output"))?;
            if let Some(answer) = &mut answer {
                *answer = output::trimmed(answer, keeper.file("trimmed-answer"))?;
            }
        }
        let cleaned = CaseFiles {
            input: &input,
            output: &output,
            answer: answer.as_deref(),
        };
        let finding = method::check(checker, cleaned, settings.tool_limits(), keeper)?;
        if !finding.passed() {
            return Ok(finding.with(Label::Got, preview(case.output, FEW_LINES)?));
        }
        if answer.is_none() {
            return unanswered(case.output);
        }
        Ok(finding)
    }
}

fn clean_input(input: &Path, keeper: &Keeper) -> Result<PathBuf> {
    without_bom(input, keeper.file("clean-input"))
}

fn clean_answer(answer: &Path, keeper: &Keeper) -> Result<PathBuf> {
    without_bom(answer, keeper.file("clean-answer"))
}

/// A folder that holds nothing, not even what the run before left there.
fn empty_folder(keeper: &Keeper) -> Result<PathBuf> {
    let folder = keeper.file("empty");
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir(&folder).at(folder.display())?;
    Ok(folder)
}

fn unanswered(output: &Path) -> Result<Finding> {
    let finding = Finding::new(Verdict::Na, "no answer file to compare with");
    Ok(finding.with(Label::Got, preview(output, SOME_LINES)?))
}

fn transcript(outcome: &Outcome) -> Vec<String> {
    match &outcome.dialogue {
        Some(dialogue) if !dialogue.transcript.is_empty() => {
            text::tail(&dialogue.transcript, SOME_LINES)
        }
        _ => vec!["(neither said anything)".to_owned()],
    }
}
