//! Judges one solution, a case at a time.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::entry::FUNCTION_STYLE_HINT;
use super::explain::CheckedBuilds;
use super::launch::{self, launch, without_bom};
use super::method::{self, Attempt, Method};
use super::{Entry, Finding, Label, OrFinding, Verdict, output, stderr};
use crate::language::{Harness, Program, Style};
use crate::problem::settings::{Compare, Site};
use crate::process::{Job, Keeper, Limits, Outcome, Pool};
use crate::support::error::{Context, Result};
use crate::support::files::{self, MB};
use crate::support::text;

/// The scratch file that an interactor gets as OUTPUT.
const INTERACTION: &str = "interaction";
const UNREAD_INTERACTION: &str = "warning: what the interactor wrote to OUTPUT differs from the \
    answer file, and no checker read it";
const OWN_MAIN_HINT: &str = "the file's own main ran; remove it to have `solution` called";

/// How many lines are shown of an output: beside a failure, in place of a verdict, and on request.
const FEW_LINES: usize = 5;
const SOME_LINES: usize = 10;
const MANY_LINES: usize = 100;

/// A built solution, ready to be judged. Several workers may share it, each with its own keeper.
pub struct Examiner<'a> {
    pub entry: Entry<'a>,
    pub program: Program,
    pub limits: Limits,
    method: Method,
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

    pub fn judge_within(
        &self,
        limits: Limits,
        input: &Path,
        answer: Option<&Path>,
        keeper: &mut Keeper,
    ) -> Result<Finding> {
        let terms = Terms {
            limits,
            ..self.terms()
        };
        self.judge_on(terms, input, answer, keeper)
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

        let attempt = Attempt {
            input,
            output: &run.output,
            answer,
        };
        let mut finding = match (&self.method, run.failure) {
            (
                Method::Interactor {
                    interactor,
                    checker,
                },
                failure,
            ) => {
                let limits = self.entry.settings.tool_limits();
                let ruling = method::interaction(&outcome, failure, interactor, &limits);
                let finding =
                    self.after_interaction(ruling, checker.as_deref(), attempt, keeper)?;
                finding.with(Label::Transcript, transcript(&outcome))
            }
            (_, Some(failure)) => self.after_failure(failure, &outcome, attempt)?,
            (_, None) => self.assess(terms, attempt, keeper)?,
        };
        self.record_run(&mut finding, &outcome, keeper)?;

        let written = files::size(&run.output)?;
        if finding.passed() {
            self.warn_near_limits(&mut finding, written);
            return Ok(finding);
        }
        let hints = self.hints(finding.verdict, written);
        self.with_prints(finding.with(Label::Hint, hints), FEW_LINES, keeper)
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
            Attempt {
                input,
                output,
                answer,
            },
            keeper,
        )
    }

    /// Adds all that the solution printed, within reason, on the case that `keeper` judged last.
    pub fn with_output(&self, finding: Finding, keeper: &Keeper) -> Result<Finding> {
        let never_ran = finding.wall.is_none();
        if never_ran || matches!(self.method, Method::Interactor { .. }) {
            return Ok(finding);
        }
        let output = preview(&keeper.file(Self::OUTPUT), MANY_LINES)?;
        let finding = finding.without(Label::Got).with(Label::Output, output);
        self.with_prints(finding.without(Label::Printed), MANY_LINES, keeper)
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
        let attempt = Attempt {
            input,
            output: &output,
            answer: Some(&answer),
        };
        Ok(method::job(interactor, attempt, limits))
    }

    /// The verdict on the output of a program that ended well.
    fn assess(&self, terms: Terms, attempt: Attempt, keeper: &mut Keeper) -> Result<Finding> {
        let style = self.entry.settings.style();
        match (&self.method, attempt.answer) {
            (Method::Comparison, Some(answer)) => {
                output::against_answer(attempt.output, answer, style, terms.compare)
            }
            (Method::Comparison, None) => unanswered(attempt.output),
            (Method::Checker(checker), _) => self.check(checker, attempt, keeper),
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
        attempt: Attempt,
    ) -> Result<Finding> {
        let Some(answer) = attempt.answer else {
            return Ok(failure);
        };
        let compares_values = matches!(self.method, Method::Comparison)
            && self.entry.settings.style() == Style::Function;
        if compares_values && let Err(broken) = output::expected_value(answer)? {
            return Ok(*broken);
        }
        // Short lines, each flushed, use up the time before the output limit. That is still an OLE.
        if failure.verdict == Verdict::Tle && outcome.printing {
            let written = files::size(attempt.output)?;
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
        attempt: Attempt,
        keeper: &mut Keeper,
    ) -> Result<Finding> {
        if !ruling.passed() {
            return Ok(ruling);
        }
        let written = keeper.file(INTERACTION);
        if let Some(checker) = checker {
            return self.check(
                checker,
                Attempt {
                    output: &written,
                    ..attempt
                },
                keeper,
            );
        }
        if let Some(answer) = attempt.answer
            && output::disagree(&written, answer, self.entry.settings.compare())?
        {
            ruling.add_detail(UNREAD_INTERACTION);
        }
        Ok(ruling)
    }

    fn check(&self, checker: &Program, attempt: Attempt, keeper: &mut Keeper) -> Result<Finding> {
        let settings = self.entry.settings;
        let input = clean_input(attempt.input, keeper)?;
        let mut output = attempt.output.to_owned();
        let mut answer = match attempt.answer {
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
        let cleaned = Attempt {
            input: &input,
            output: &output,
            answer: answer.as_deref(),
        };
        let finding = method::check(checker, cleaned, settings.tool_limits(), keeper)?;
        if !finding.passed() {
            return Ok(finding.with(Label::Got, preview(attempt.output, FEW_LINES)?));
        }
        if answer.is_none() {
            return unanswered(attempt.output);
        }
        Ok(finding)
    }

    /// Notes what the solution used and what it said on the side, whoever gave the verdict.
    fn record_run(&self, finding: &mut Finding, outcome: &Outcome, keeper: &Keeper) -> Result<()> {
        finding.usage = outcome.usage;
        finding.wall = Some(outcome.wall);
        finding.stderr = stderr::tail(&self.program.in_users_words(&outcome.stderr));
        let has_printed = self.program.driven && files::size(&keeper.file(launch::PRINTED))? > 0;
        finding.chatty = has_printed || !finding.stderr.is_empty();
        Ok(())
    }

    fn warn_near_limits(&self, finding: &mut Finding, written: u64) {
        let memory = finding.usage.memory.unwrap_or(0);
        let shares = [
            ("time", finding.time().div_duration_f64(self.limits.cpu)),
            ("memory", memory as f64 / self.limits.memory as f64),
            ("output", written as f64 / self.limits.output as f64),
        ];
        for (name, share) in shares {
            let percent = 100.0 * share;
            if percent > 50.0 {
                finding.add_detail(&format!("warning: used {percent:.0}% of the {name} limit"));
            }
        }
    }

    /// Advice for a failure that may only come from judging the source in the wrong style.
    fn hints(&self, verdict: Verdict, written: u64) -> Vec<String> {
        let mut hints = Vec::new();
        let was_never_called = match verdict {
            _ if written > 0 => false,
            Verdict::Wa => self.entry.is_uncalled_function(),
            _ => self.entry.is_function_without_main(),
        };
        if was_never_called {
            hints.push(FUNCTION_STYLE_HINT.to_owned());
        }
        let language = self.program.language;
        let has_driver = language.is_some_and(|row| matches!(row.harness, Harness::Driver(..)));
        if has_driver && !self.program.driven && self.entry.settings.style() == Style::Function {
            hints.push(OWN_MAIN_HINT.to_owned());
        }
        hints
    }

    /// Adds what a driven function printed, which is apart from the value that it returned.
    fn with_prints(&self, finding: Finding, lines: usize, keeper: &Keeper) -> Result<Finding> {
        if !self.program.driven {
            return Ok(finding);
        }
        let printed = preview(&keeper.file(launch::PRINTED), lines)?;
        Ok(finding.with(Label::Printed, printed))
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

fn preview(path: &Path, lines: usize) -> Result<Vec<String>> {
    const MOST_BYTES: usize = 16 << 10;
    Ok(text::head(files::read_start(path, MOST_BYTES)?, lines))
}
