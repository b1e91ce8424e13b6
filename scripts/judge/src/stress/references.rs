//! Gets the answer to an input from a problem's references.
//!
//! All references that keep up are asked, and they must agree. How long each is waited for depends
//! on the `Patience`. Small and large inputs have separate budgets, so time that a brute force loses
//! on large inputs never costs a small input its check.
//!
//! A large input gets only a glance at first, as small runs are waiting behind it. The hunt comes
//! back to it after its last run, if the reference did not answer.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use super::Rig;
use super::pace::Pace;
use crate::judging::{Finding, OrFinding, Verdict, launch};
use crate::language::Program;
use crate::process::{Job, Keeper, Limits};
use crate::support::error::Result;
use crate::support::{files, text};

/// The CPU time for one answer.
const ONE_ANSWER: Duration = Duration::from_secs(2);
/// The CPU time, beside its start, for a first answer to a large input.
const GLANCE: Duration = Duration::from_millis(400);
/// A start that takes longer than this counts as lost time.
const SLOWEST_START: Duration = Duration::from_millis(500);
/// Only a reference that sleeps or waits meets this.
const WALL_LIMIT: Duration = Duration::from_secs(8);

/// The time that a reference may lose on small inputs, on glances, and on postponed inputs.
const SMALL_BUDGET: Duration = Duration::from_secs(3);
const GLANCE_BUDGET: Duration = GLANCE;
const POSTPONED_BUDGET: Duration = ONE_ANSWER;

#[derive(Clone, Copy, PartialEq)]
pub enum Patience {
    /// No reference is asked.
    None,
    /// For a small input of a hunt: `ONE_ANSWER`, within that budget.
    Small,
    /// For a large input of a hunt: a `GLANCE`, within that budget.
    Glance,
    /// For the same input after the last run: `ONE_ANSWER`, until that budget is spent.
    Postponed,
    /// For the shrinker's many attempts: only the first reference is asked, for `ONE_ANSWER`.
    FirstOnly,
    /// Before the solution is blamed: all are asked, for `ONE_ANSWER`.
    Full,
    /// For a run that is replayed: all are asked, within a checker's limits.
    Long,
}

pub struct Reference {
    pub path: PathBuf,
    program: Program,
    /// On the stored cases it printed the right tokens, with other spacing.
    pub is_loose: bool,
    record: Mutex<Record>,
}

/// How a reference has done so far.
struct Record {
    /// Its quickest answer, which is about what starting it costs.
    quickest: Option<Duration>,
    small: Pace,
    glances: Pace,
    postponed: Pace,
}

/// What one reference made of one input.
pub enum Reply {
    Answer { output: PathBuf, cpu: Duration },
    OverALimit(Box<Finding>),
    Crash(Box<Finding>),
}

/// What the references together made of one input.
#[derive(Default)]
pub struct Consensus {
    answers: Vec<Answer>,
    /// Only the tokens of the answer can be trusted.
    pub is_loose: bool,
    /// Some reference was not asked or ran out of time, and might answer with more patience.
    pub is_hasty: bool,
    /// The JE for the first reference that crashed.
    pub crash: Option<Box<Finding>>,
}

struct Answer {
    reference: usize,
    output: PathBuf,
    cpu: Duration,
}

impl Consensus {
    /// The file with the answer.
    pub fn answer(&self) -> Option<&Path> {
        self.answers.first().map(|answer| answer.output.as_path())
    }
}

impl Record {
    fn start_up(&self) -> Duration {
        self.quickest.unwrap_or_default().min(SLOWEST_START)
    }

    fn pace(&mut self, patience: Patience) -> Option<&mut Pace> {
        match patience {
            Patience::Small => Some(&mut self.small),
            Patience::Glance => Some(&mut self.glances),
            Patience::Postponed => Some(&mut self.postponed),
            _ => None,
        }
    }
}

impl Reference {
    pub fn new(path: PathBuf, program: Program) -> Reference {
        let record = Record {
            quickest: None,
            small: Pace::with_budget(SMALL_BUDGET),
            glances: Pace::with_budget(GLANCE_BUDGET),
            postponed: Pace::with_budget(POSTPONED_BUDGET),
        };
        Reference {
            path,
            program,
            is_loose: false,
            record: Mutex::new(record),
        }
    }

    pub fn name(&self) -> String {
        files::name_of(&self.path)
    }

    fn record(&self) -> MutexGuard<'_, Record> {
        self.record.lock().expect("no holder panics")
    }

    fn has_ever_answered(&self) -> bool {
        self.record().quickest.is_some()
    }

    fn is_worth_asking(&self, patience: Patience, bytes: usize) -> bool {
        let record = self.record();
        match patience {
            Patience::None => false,
            Patience::Small => record.small.allows(bytes),
            Patience::Glance => record.glances.allows(bytes),
            Patience::Postponed => record.postponed.is_within_budget(),
            Patience::FirstOnly | Patience::Full | Patience::Long => true,
        }
    }

    fn limits(&self, patience: Patience, of_a_tool: Limits) -> Limits {
        let cpu = match patience {
            Patience::Long => return of_a_tool,
            // It must answer one small input, or else it is taken to hang.
            Patience::Small if !self.has_ever_answered() => return of_a_tool,
            Patience::Glance => GLANCE + self.record().start_up(),
            _ => ONE_ANSWER,
        };
        Limits {
            cpu,
            wall: WALL_LIMIT.min(of_a_tool.wall),
            ..of_a_tool
        }
    }

    /// Runs it on an input.
    pub fn ask(
        &self,
        input: &Path,
        patience: Patience,
        of_a_tool: Limits,
        keeper: &mut Keeper,
    ) -> Result<Reply> {
        let job = Job {
            input: Some(input.to_owned()),
            limits: self.limits(patience, of_a_tool),
            ..Job::default()
        };
        let output = format!("answer-{:x}", files::hash(&self.path));
        let run = launch(&self.program, job, &output, keeper)?;
        if let Some(failure) = run.failure {
            let has_crashed = matches!(failure.verdict, Verdict::Re | Verdict::Je);
            let failure = Box::new(failure);
            return Ok(if has_crashed {
                Reply::Crash(failure)
            } else {
                Reply::OverALimit(failure)
            });
        }
        let outcome = run.outcome.expect("it ran");
        let cpu = outcome.usage.cpu.unwrap_or(outcome.wall);
        let mut record = self.record();
        record.quickest = Some(record.quickest.unwrap_or(cpu).min(cpu));
        Ok(Reply::Answer {
            output: run.output,
            cpu,
        })
    }

    fn lose(&self, patience: Patience, time: Duration, bytes: usize) {
        if let Some(pace) = self.record().pace(patience) {
            pace.lose(time, bytes);
        }
    }

    /// The JE for a way in which it failed.
    fn blame(&self, failure: Finding) -> Box<Finding> {
        let mut finding = failure.blame("reference");
        finding.add_detail(&format!("it is {}", self.name()));
        Box::new(finding)
    }
}

impl Rig<'_> {
    /// Asks the references about an input. The inner error is JE: they disagree, or one hangs.
    pub(super) fn consult(
        &self,
        input: &Path,
        bytes: usize,
        patience: Patience,
        keeper: &mut Keeper,
    ) -> Result<OrFinding<Consensus>> {
        let mut consensus = Consensus::default();
        for (index, reference) in self.references.iter().enumerate() {
            if patience == Patience::FirstOnly && consensus.answer().is_some() {
                break;
            }
            if !reference.is_worth_asking(patience, bytes) {
                consensus.is_hasty = true;
                continue;
            }
            match reference.ask(input, patience, self.tool_limits(), keeper)? {
                Reply::Answer { output, cpu } => consensus.answers.push(Answer {
                    reference: index,
                    output,
                    cpu,
                }),
                Reply::Crash(failure) => {
                    consensus.crash.get_or_insert(reference.blame(*failure));
                }
                Reply::OverALimit(failure) => {
                    if patience == Patience::Small && !reference.has_ever_answered() {
                        return Ok(Err(reference.blame(*failure)));
                    }
                    // It is charged a full answer, so one glance that times out spends that budget.
                    reference.lose(patience, ONE_ANSWER, bytes);
                    consensus.is_hasty |= patience == Patience::Glance;
                }
            }
        }
        self.compare_answers(consensus, input, keeper)
    }

    fn compare_answers(
        &self,
        mut consensus: Consensus,
        input: &Path,
        keeper: &mut Keeper,
    ) -> Result<OrFinding<Consensus>> {
        let Some((first, others)) = consensus.answers.split_first() else {
            return Ok(Ok(consensus));
        };
        consensus.is_loose = self.references[first.reference].is_loose;
        for other in others {
            let terms = self.examiner.terms();
            let finding =
                self.examiner
                    .judge_output(terms, input, &other.output, &first.output, keeper)?;
            match finding.verdict {
                Verdict::Ac => {}
                // Both spaced the stored answers alike, so nothing tells whose spacing is right.
                Verdict::Pe => consensus.is_loose |= !self.references[other.reference].is_loose,
                Verdict::Je => return Ok(Err(Box::new(finding))),
                _ => return Ok(Err(self.disagreement(&consensus.answers, &finding)?)),
            }
        }
        Ok(Ok(consensus))
    }

    /// The JE that shows who said what.
    fn disagreement(&self, answers: &[Answer], difference: &Finding) -> Result<Box<Finding>> {
        const SHOWN_BYTES: usize = 200;
        const SHOWN_LINES: usize = 3;
        let mut detail = "the references disagree, so one of them is wrong".to_owned();
        for answer in answers {
            let name = self.references[answer.reference].name();
            let start = files::read_start(&answer.output, SHOWN_BYTES)?;
            let said = text::head(start, SHOWN_LINES).join(" / ");
            detail += &format!("\n{name} says: {said}");
        }
        detail += &format!("\nagainst the first of them, {}", difference.detail);
        let folder = self.references[0].path.parent().unwrap_or(Path::new("."));
        let folder = files::from_here(folder);
        detail += &format!("\nTo drop the wrong one, delete it or move it out of {folder}.");
        Ok(Box::new(Finding::new(Verdict::Je, detail)))
    }

    /// Charges each reference what its answer took beyond a fair time. That is three times the
    /// solution's time and, for the first reference only, three times its own start.
    pub(super) fn charge(
        &self,
        consensus: &Consensus,
        patience: Patience,
        bytes: usize,
        solution: Duration,
    ) {
        const NOISE: Duration = Duration::from_millis(5);
        for answer in &consensus.answers {
            let reference = &self.references[answer.reference];
            let mut fair = 3 * solution + NOISE;
            if answer.reference == 0 {
                fair += 3 * reference.record().start_up();
            }
            reference.lose(patience, answer.cpu.saturating_sub(fair), bytes);
        }
    }

    /// Whether any reference still has time for postponed inputs.
    pub(super) fn has_time_for_postponed(&self) -> bool {
        let mut references = self.references.iter();
        references.any(|reference| reference.is_worth_asking(Patience::Postponed, 0))
    }
}
