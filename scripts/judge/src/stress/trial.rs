//! Judges the solution on one input: the references, the site's build, then the checked build.

use std::path::Path;

use super::references::{Consensus, Patience};
use super::rig::write_input;
use super::validator::Legality;
use super::{Counterexample, Rig, Source};
use crate::judging::{Examiner, Finding, Trap, Verdict};
use crate::problem::store::MAX_FILE;
use crate::process::{Keeper, Limits};
use crate::support::error::Result;
use crate::support::files::{self, MB};

/// An output of up to this many bytes is kept, to see whether nearly all answers are the same.
const SHORT_ANSWER: usize = 64;

pub enum Trial {
    Passed(Box<Pass>),
    Failed(Box<Counterexample>),
    /// The validator rejects one of the description's inputs, for this reason. That is its job.
    Filtered(String),
}

pub struct Pass {
    /// It is AC if the answer was checked, and else NA.
    pub finding: Finding,
    pub bytes: usize,
    /// What the solution printed, if that is short.
    pub short_answer: Option<String>,
    /// No reference answered, but one might with more patience.
    pub is_postponed: bool,
    /// The JE for a reference that crashed on this input, which is large.
    pub reference_crash: Option<Box<Counterexample>>,
}

/// How closely one input is looked at.
#[derive(Clone, Copy)]
pub struct Scrutiny {
    pub patience: Patience,
    pub checks: Checks,
    pub limits: Limits,
    /// A brute force may well crash on a large input, so the trial goes on and leaves it to the hunt
    /// what to make of that. On any other input, a crash is JE at once.
    pub survives_reference_crash: bool,
}

/// When the checked build runs too, after the site's build has passed.
#[derive(Clone, Copy, PartialEq)]
pub enum Checks {
    Never,
    IfUnanswered,
    Always,
}

impl Scrutiny {
    /// The same without a reference and without the checked build.
    pub fn for_limits_only(self) -> Scrutiny {
        Scrutiny {
            patience: Patience::None,
            checks: Checks::Never,
            ..self
        }
    }
}

impl Trial {
    fn failed(input: &[u8], finding: Finding) -> Trial {
        Trial::Failed(Box::new(Counterexample::on(input.to_vec(), finding)))
    }
}

impl Rig<'_> {
    /// The scrutiny that a hunt gives an input with so many bytes.
    pub(super) fn scrutiny(&self, source: &Source, bytes: usize) -> Scrutiny {
        let is_large = source.is_large(bytes);
        let patience = match source {
            Source::Case(_) => Patience::Full,
            _ if is_large => Patience::Glance,
            _ => Patience::Small,
        };
        // An array that is one too short gives the right answer, and only on the largest input.
        let may_be_at_a_limit =
            source.is_largest() || self.lists_all_inputs() || matches!(source, Source::Case(_));
        Scrutiny {
            patience,
            checks: if may_be_at_a_limit {
                Checks::Always
            } else {
                Checks::IfUnanswered
            },
            limits: self.examiner.limits,
            survives_reference_crash: is_large,
        }
    }

    /// Checks that an input is legal, and judges the solution on it.
    pub(super) fn try_input(
        &self,
        source: &Source,
        input: &[u8],
        scrutiny: Scrutiny,
        keeper: &mut Keeper,
    ) -> Result<Trial> {
        let path = write_input(input, keeper)?;
        // Stored cases were read and validated before the hunt.
        if let Source::Case(case) = source {
            return self.judge(input, &path, case.answer.as_deref(), scrutiny, keeper);
        }
        if !source.is_from_description()
            && let Some(description) = &self.description
            && let Some(misfit) = description.misfit(input)
        {
            let detail = format!("the generated input does not fit the description: {misfit}");
            return Ok(Trial::failed(input, Finding::new(Verdict::Je, detail)));
        }
        match self.validate(&path, keeper)? {
            Legality::Legal => self.judge(input, &path, None, scrutiny, keeper),
            // For a description, the validator holds the rules that it cannot state.
            Legality::Rejected { reason, .. } if source.is_from_description() => {
                Ok(Trial::Filtered(reason))
            }
            Legality::Rejected { finding, .. } => Ok(Trial::failed(input, *finding)),
            Legality::Unknown(finding) => Ok(Trial::failed(input, *finding)),
        }
    }

    /// Judges a legal input, which lies at `path`. `known` is its answer file, if it has one.
    pub(super) fn judge(
        &self,
        input: &[u8],
        path: &Path,
        known: Option<&Path>,
        scrutiny: Scrutiny,
        keeper: &mut Keeper,
    ) -> Result<Trial> {
        let patience = if known.is_some() {
            Patience::None
        } else {
            scrutiny.patience
        };
        let mut consensus = match self.consult(path, input.len(), patience, keeper)? {
            Ok(consensus) => consensus,
            Err(finding) => return Ok(Trial::failed(input, *finding)),
        };
        if !scrutiny.survives_reference_crash
            && let Some(crash) = consensus.crash.take()
        {
            return Ok(Trial::failed(input, *crash));
        }

        let answer = known.or(consensus.answer());
        let mut terms = self.examiner.terms();
        terms.limits = scrutiny.limits;
        if consensus.is_loose {
            terms = terms.by_tokens();
        }
        let mut finding = self.examiner.judge_on(terms, path, answer, keeper)?;
        self.charge(&consensus, patience, input.len(), finding.time());
        self.run_checked_build(&mut finding, path, answer, scrutiny.checks, keeper)?;
        if finding.is_clean() {
            return Ok(passed(input, finding, consensus, keeper));
        }

        // Before the solution is blamed, every reference gets its full time.
        if consensus.is_hasty && patience != Patience::None && could_be_cleared(&finding) {
            let patience = Patience::Full;
            return self.judge(
                input,
                path,
                known,
                Scrutiny {
                    patience,
                    ..scrutiny
                },
                keeper,
            );
        }
        let mut failure = Counterexample::on(input.to_vec(), finding);
        failure.has_loose_answer = consensus.is_loose;
        if let Some(answer) = answer {
            failure.expected = Some(files::read(answer, MAX_FILE)?);
        }
        if failure.finding.wall.is_some() {
            let output = keeper.file(Examiner::OUTPUT);
            failure.output = Some(files::read_start(&output, MB as usize)?);
        }
        Ok(Trial::Failed(Box::new(failure)))
    }

    /// Turns the finding into RE if the checked build runs into a fault.
    fn run_checked_build(
        &self,
        finding: &mut Finding,
        input: &Path,
        answer: Option<&Path>,
        checks: Checks,
        keeper: &mut Keeper,
    ) -> Result<()> {
        let is_wanted = match finding.verdict {
            Verdict::Na => checks != Checks::Never,
            Verdict::Ac => checks == Checks::Always,
            _ => false,
        };
        if !is_wanted {
            return Ok(());
        }
        let Some(checked) = self.native.checked_build(keeper)? else {
            return Ok(());
        };
        let Some(trap) = self.native.trap(&checked, input, answer, keeper)? else {
            return Ok(());
        };
        // A right answer clears an overflow, as in a hash that is meant to wrap around.
        if finding.passed() && matches!(trap, Trap::Overflow(_)) {
            return Ok(());
        }
        finding.verdict = Verdict::Re;
        finding.detail = trap.to_string();
        finding.trap = Some(trap);
        Ok(())
    }
}

/// Whether the word of one more reference could change this failure.
fn could_be_cleared(finding: &Finding) -> bool {
    matches!(finding.verdict, Verdict::Wa | Verdict::Pe)
        || matches!(finding.trap, Some(Trap::Overflow(_)))
}

fn passed(input: &[u8], finding: Finding, consensus: Consensus, keeper: &Keeper) -> Trial {
    let is_postponed = !finding.passed() && consensus.is_hasty;
    let reference_crash = consensus
        .crash
        .map(|crash| Box::new(Counterexample::on(input.to_vec(), *crash)));
    Trial::Passed(Box::new(Pass {
        finding,
        bytes: input.len(),
        short_answer: short_answer(keeper),
        is_postponed,
        reference_crash,
    }))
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
