//! Judges one solution, a case at a time.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::launch::{self, Run, launch, without_bom};
use super::method::{self, Method, build_tool};
use super::{Finding, OrFinding, Solution, Verdict, output, stderr};
use crate::language::{Builder, Built, Harness, Program, Purpose, Request, Style};
use crate::problem::settings::{Compare, Settings, Site};
use crate::process::{Job, Keeper, Limits, Outcome, Pool};
use crate::support::error::{Context, Result};
use crate::support::files::{self, MB};
use crate::support::text;

/// The scratch file that an interactor gets as OUTPUT.
const INTERACTION: &str = "interaction";
const UNREAD: &str = "warning: what the interactor wrote to OUTPUT differs from the answer file, \
    and no checker read it";

/// A solution, and the terms on which it is judged.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    pub solution: &'a Solution,
    pub settings: &'a Settings,
    pub builder: &'a Builder,
    /// As on the site: in an empty folder, and without the user's environment.
    pub isolated: bool,
}

pub struct Examiner<'a> {
    pub entry: Entry<'a>,
    pub program: Program,
    pub limits: Limits,
    method: Method,
    /// The thorough and the quick checked build, each made when it is first needed.
    pub(super) checked: Mutex<[Option<Built>; 2]>,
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

/// A program to build.
enum Need<'a> {
    Tool(&'static str, &'a Path),
    Solution(Purpose),
}

impl Entry<'_> {
    pub fn build(&self, purpose: Purpose, keeper: &mut Keeper) -> Result<Built> {
        let (style, site) = (self.settings.style(), self.settings.site);
        match self.solution {
            Solution::Command(command) => Ok(Ok(Program::command(command.clone()))),
            Solution::Submitted(submission) => self.builder.build(
                Request {
                    submission,
                    purpose,
                    style,
                    site,
                },
                keeper,
            ),
        }
    }

    pub fn compile_error(&self, message: &str) -> Finding {
        Finding::new(Verdict::Ce, message.trim_end()).with("hint", self.style_hint(false))
    }

    /// For a file with a `solution` that is judged on stdin, and has no `main` or prints nothing.
    fn style_hint(&self, silent: bool) -> Vec<String> {
        let submission = self
            .solution
            .submission()
            .filter(|_| self.settings.style() == Style::Stdin);
        let is_function =
            submission.is_some_and(|it| it.names_solution() && (silent || !it.mentions("main")));
        let hint = "it defines `solution`; to have that called, give --style function";
        Vec::from_iter(is_function.then(|| hint.to_owned()))
    }
}

impl<'a> Examiner<'a> {
    /// The scratch file in which `judge` leaves the solution's answer.
    pub const OUTPUT: &'static str = "output";

    /// Builds everything. The inner error is JE or CE.
    pub fn prepare(entry: Entry<'a>, pool: &mut Pool) -> Result<OrFinding<Self>> {
        let (settings, purpose) = (
            entry.settings,
            if entry.isolated {
                Purpose::Paste
            } else {
                Purpose::Solution
            },
        );
        let tools = [
            ("checker", &settings.checker),
            ("interactor", &settings.interactor),
        ];
        let tools = tools
            .into_iter()
            .filter_map(|(role, path)| Some(Need::Tool(role, path.as_deref()?)));
        let mut needs: Vec<Need> = tools.chain([Need::Solution(purpose)]).collect();
        let required = needs.len();
        // A failure mostly follows a failure, and its explanation need not then wait for a compiler.
        let failed_last_time = entry
            .solution
            .submission()
            .is_some_and(|it| entry.builder.take_failure(it));
        needs.extend(
            (failed_last_time && pool.is_parallel())
                .then_some(Need::Solution(Purpose::Checked { quick: true })),
        );
        let build = |keeper: &mut Keeper, need: &Need| match *need {
            Need::Tool(role, path) => build_tool(role, path, Style::Stdin, entry.builder, keeper),
            Need::Solution(purpose) => Ok(entry
                .build(purpose, keeper)?
                .map_err(|message| entry.compile_error(&message).into())),
        };
        let mut built = pool.map(&needs, build, |_| Ok(()))?;
        built.truncate(required);
        Ok(built
            .into_iter()
            .collect::<OrFinding<Vec<Program>>>()
            .map(|mut programs| {
                let program = programs.pop().expect("the solution comes last");
                let interactor = settings.interactor.as_ref().and_then(|_| programs.pop());
                let (method, limits) = (
                    Method::of(programs.pop(), interactor),
                    settings.limits(entry.solution.language()),
                );
                Examiner {
                    entry,
                    program,
                    limits,
                    method,
                    checked: Mutex::default(),
                }
            }))
    }

    pub fn needs_answer(&self) -> bool {
        self.method.needs_answer()
    }

    pub(super) fn job(&self, input: &Path, answer: Option<&Path>, keeper: &Keeper) -> Result<Job> {
        let input = without_bom(input, keeper.file("clean-input"))?;
        let mut job = Job {
            limits: self.limits,
            isolated: self.entry.isolated,
            ..Job::default()
        };
        if self.entry.isolated {
            let empty = job.directory.insert(keeper.file("empty"));
            let _ = fs::remove_dir_all(&empty);
            fs::create_dir(&empty).at(empty.display())?;
        }
        let Method::Interactor { interactor, .. } = &self.method else {
            return Ok(Job {
                input: Some(input),
                ..job
            });
        };
        // An interactor needs no answer file, and gets an empty one in its place.
        let (result, nothing) = (keeper.file(INTERACTION), keeper.file("no-answer"));
        files::replace(&result, "").and(files::replace(&nothing, ""))?;
        let answer = clean_answer(answer, keeper)?.unwrap_or(nothing);
        let mut interactor = method::job(
            interactor,
            [&input, &result, &answer],
            self.entry.settings.tool_limits(),
        );
        interactor.limits.wall += self.limits.wall;
        Ok(Job {
            interactor: Some(Box::new(interactor)),
            ..job
        })
    }

    pub fn judge(
        &self,
        input: &Path,
        answer: Option<&Path>,
        keeper: &mut Keeper,
    ) -> Result<Finding> {
        self.judge_within(self.limits, input, answer, keeper)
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

    /// The problem's own terms.
    pub fn terms(&self) -> Terms {
        Terms {
            limits: self.limits,
            compare: self.entry.settings.compare(),
        }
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
        match &self.method {
            Method::Comparison => {
                output::against_answer(output, answer, self.entry.settings.style(), terms.compare)
            }
            Method::Checker(checker) => self.check(checker, [input, output], Some(answer), keeper),
            Method::Interactor { .. } => {
                Ok(Finding::new(Verdict::Na, "only the interactor can tell"))
            }
        }
    }

    /// Runs the solution on a case, and judges it on other terms than the problem's own.
    pub fn judge_on(
        &self,
        terms: Terms,
        input: &Path,
        answer: Option<&Path>,
        keeper: &mut Keeper,
    ) -> Result<Finding> {
        let limits = terms.limits;
        // A driven function's case is parsed on its way in.
        if self.entry.settings.style() == Style::Function
            && !self.program.driven
            && files::size(input)? <= launch::MAX_VALUE
            && let Err(failure) = launch::arguments_of(input)?
        {
            return Ok(*failure);
        }
        let job = Job {
            limits,
            ..self.job(input, answer, keeper)?
        };
        let Run {
            outcome,
            failure,
            output,
        } = launch(&self.program, job, Self::OUTPUT, keeper)?;
        let Some(outcome) = outcome else {
            return Ok(failure.expect("it failed to run"));
        };
        let mut finding = self.decide(
            terms.compare,
            &outcome,
            failure,
            [input, &output],
            answer,
            keeper,
        )?;
        (finding.usage, finding.wall) = (outcome.usage, Some(outcome.wall));
        finding.stderr = stderr::tail(&self.program.in_users_words(&outcome.stderr));
        finding.chatty = !finding.stderr.is_empty()
            || (self.program.driven && files::size(&keeper.file(launch::PRINTED))? > 0);
        let written = files::size(&output)?;
        if finding.passed() {
            self.warn_near_limits(&mut finding, written);
            return Ok(finding);
        }
        let mut hints = self.entry.style_hint(finding.verdict == Verdict::Wa);
        hints.retain(|_| written == 0);
        let has_driver = self
            .program
            .language
            .is_some_and(|it| matches!(it.harness, Harness::Driver(..)));
        if has_driver && !self.program.driven && self.entry.settings.style() == Style::Function {
            hints.push("the file's own main ran; remove it to have `solution` called".to_owned());
        }
        self.with_prints(finding.with("hint", hints), 5, keeper)
    }

    fn decide(
        &self,
        how: Compare,
        outcome: &Outcome,
        failure: Option<Finding>,
        [input, output]: [&Path; 2],
        answer: Option<&Path>,
        keeper: &mut Keeper,
    ) -> Result<Finding> {
        let settings = self.entry.settings;
        match (&self.method, failure) {
            (
                Method::Interactor {
                    interactor,
                    checker,
                },
                failure,
            ) => {
                let dialogue = outcome
                    .dialogue
                    .as_ref()
                    .expect("the job had an interactor");
                let mut finding = method::interaction(
                    outcome,
                    failure,
                    interactor,
                    dialogue,
                    &settings.tool_limits(),
                );
                let written = keeper.file(INTERACTION);
                match (checker, answer) {
                    _ if !finding.passed() => {}
                    (Some(checker), _) => {
                        finding = self.check(checker, [input, &written], answer, keeper)?
                    }
                    (None, Some(answer)) if output::disagree(&written, answer, settings)? => {
                        finding.add_detail(UNREAD)
                    }
                    (None, _) => {}
                }
                let said = Some(&*dialogue.transcript).filter(|said| !said.is_empty());
                Ok(finding.with(
                    "transcript",
                    text::tail(said.unwrap_or("(neither said anything)"), 10),
                ))
            }
            (Method::Checker(_), Some(failure)) => endless_output(outcome, output, answer, failure),
            (Method::Checker(checker), None) => {
                self.check(checker, [input, output], answer, keeper)
            }
            (Method::Comparison, Some(failure)) => match output::unreadable(answer, settings)? {
                Some(broken) => Ok(broken),
                None => endless_output(outcome, output, answer, failure),
            },
            (Method::Comparison, None) => match answer {
                Some(answer) => output::against_answer(output, answer, settings.style(), how),
                None => unanswered(output),
            },
        }
    }

    fn check(
        &self,
        checker: &Program,
        [input, output]: [&Path; 2],
        answer: Option<&Path>,
        keeper: &mut Keeper,
    ) -> Result<Finding> {
        let (settings, mut checked) = (self.entry.settings, output.to_owned());
        let (input, mut answer) = (
            without_bom(input, keeper.file("clean-input"))?,
            clean_answer(answer, keeper)?,
        );
        // Baekjoon ignores blanks at line ends, and the checkers that are written for it count on that.
        if settings.site == Some(Site::Baekjoon) && settings.compare() != Compare::Exact {
            checked = output::trimmed(output, keeper.file("trimmed-output"))?;
            answer = answer
                .map(|answer| output::trimmed(&answer, keeper.file("trimmed-answer")))
                .transpose()?;
        }
        let finding = method::check(
            checker,
            [&input, &checked],
            answer.as_deref(),
            settings.tool_limits(),
            keeper,
        )?;
        match (finding.passed(), answer) {
            (true, Some(_)) => Ok(finding),
            (true, None) => unanswered(output),
            (false, _) => Ok(finding.with("got", preview(output, 5)?)),
        }
    }

    fn with_prints(&self, mut finding: Finding, lines: usize, keeper: &Keeper) -> Result<Finding> {
        finding.evidence.retain(|(label, _)| *label != "printed");
        let printed = if self.program.driven {
            preview(&keeper.file(launch::PRINTED), lines)?
        } else {
            Vec::new()
        };
        Ok(finding.with("printed", printed))
    }

    /// Adds all that the solution printed, within reason, on the case that `keeper` judged last.
    pub fn with_output(&self, mut finding: Finding, keeper: &Keeper) -> Result<Finding> {
        const LINES: usize = 100;
        if finding.wall.is_none() || matches!(self.method, Method::Interactor { .. }) {
            return Ok(finding);
        }
        finding.evidence.retain(|(label, _)| *label != "got");
        self.with_prints(
            finding.with("output", preview(&keeper.file(Self::OUTPUT), LINES)?),
            LINES,
            keeper,
        )
    }

    fn warn_near_limits(&self, finding: &mut Finding, written: u64) {
        for (name, share) in [
            ("time", finding.time().div_duration_f64(self.limits.cpu)),
            (
                "memory",
                finding.usage.memory.unwrap_or(0) as f64 / self.limits.memory as f64,
            ),
            ("output", written as f64 / self.limits.output as f64),
        ] {
            if share > 0.5 {
                finding.add_detail(&format!(
                    "warning: used {:.0}% of the {name} limit",
                    100.0 * share
                ));
            }
        }
    }
}

fn clean_answer(answer: Option<&Path>, keeper: &Keeper) -> Result<Option<PathBuf>> {
    answer
        .map(|answer| without_bom(answer, keeper.file("clean-answer")))
        .transpose()
}

fn unanswered(output: &Path) -> Result<Finding> {
    Ok(Finding::new(Verdict::Na, "no answer file to compare with")
        .with("got", preview(output, 10)?))
}

/// Short lines, each flushed, use up the time before the output limit. It is still an OLE.
fn endless_output(
    outcome: &Outcome,
    output: &Path,
    answer: Option<&Path>,
    mut failure: Finding,
) -> Result<Finding> {
    let Some(answer) = answer.filter(|_| failure.verdict == Verdict::Tle && outcome.printing)
    else {
        return Ok(failure);
    };
    let (written, expected) = (files::size(output)?, files::size(answer)?);
    if written > 4 * expected + MB / 16 {
        failure.verdict = Verdict::Ole;
        failure.detail =
            format!("never stopped printing: {written} bytes, where the answer has {expected}");
    }
    Ok(failure)
}

fn preview(path: &Path, lines: usize) -> Result<Vec<String>> {
    Ok(text::head(files::read_start(path, 16 << 10)?, lines))
}
