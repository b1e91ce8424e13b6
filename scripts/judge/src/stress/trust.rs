//! Establishes, before a hunt, what may be believed.
//!
//! The stored cases are the only ground truth, so everything is held against them, in this order:
//!
//! 1. The cases must fit the description. The validator should accept them.
//! 2. Each reference must give their answers. One that does not is dropped, if another is left.
//! 3. The solution must pass them.

use std::ops::ControlFlow;

use super::references::{Patience, Reference, Reply};
use super::rig::write_input;
use super::source::SMALL_BYTES;
use super::trial::{Checks, Trial};
use super::validator::Legality;
use super::{Counterexample, Origin, Rig, Source};
use crate::judging::{Finding, Verdict};
use crate::problem::cases::Case;
use crate::problem::store::MAX_FILE;
use crate::process::{Keeper, Pool};
use crate::support::error::Result;
use crate::support::{files, text};

/// What is held against the cases.
#[derive(Clone, Copy, PartialEq)]
pub enum Inquiry {
    Everything,
    /// The solution is not, as the user asked for particular inputs.
    HelpersOnly,
    /// The solution has been judged already. A case that does not fit the description is only a
    /// warning, as it may be past the limits on purpose.
    BeforePasting,
}

pub struct Trust {
    pub standing: Standing,
    pub warnings: Vec<String>,
    pub notes: Vec<String>,
}

pub enum Standing {
    /// The hunt may begin.
    Sound,
    /// A case does not fit the description, at this place.
    Misfit(String),
    /// A helper program fails on a case, which is JE; or the solution does, with its verdict.
    Failed(Box<Counterexample>),
}

/// How a reference did on the cases.
enum Grade {
    /// It gave no wrong answer. It may have passed a limit before it gave any.
    Right,
    /// It printed the right tokens with other spacing.
    Loose,
    Wrong(Box<Counterexample>),
    /// The checker failed on its answer, which is not the reference's fault.
    Ungraded(Box<Counterexample>),
}

/// Leaves in `rig` only the references that can be believed.
pub fn establish_trust(
    rig: &mut Rig,
    cases: &[Case],
    inquiry: Inquiry,
    pool: &mut Pool,
) -> Result<Trust> {
    let mut cases = cases.to_vec();
    cases.retain(|case| !case.is_blank());
    let mut trust = Trust {
        standing: Standing::Sound,
        warnings: Vec::new(),
        notes: std::mem::take(&mut rig.notes),
    };
    trust.standing = trust.inquire(rig, &cases, inquiry, pool)?;
    Ok(trust)
}

impl Trust {
    fn inquire(
        &mut self,
        rig: &mut Rig,
        cases: &[Case],
        inquiry: Inquiry,
        pool: &mut Pool,
    ) -> Result<Standing> {
        if let Some(description) = &rig.description
            && let Some(misfit) = description.first_misfit(cases)?
        {
            if inquiry != Inquiry::BeforePasting {
                return Ok(Standing::Misfit(misfit));
            }
            self.warnings.push(format!(
                "a case does not fit the description, whose largest inputs may be wrong: {misfit}"
            ));
        }
        if let Some(failure) = self.validate_cases(rig, cases, pool)? {
            return Ok(Standing::Failed(failure));
        }
        if let Some(failure) = self.sift_references(rig, cases, pool)? {
            return Ok(Standing::Failed(failure));
        }
        if inquiry == Inquiry::Everything
            && let Some(failure) = judge_solution(rig, cases, pool)?
        {
            return Ok(Standing::Failed(failure));
        }
        Ok(Standing::Sound)
    }

    /// Warns of cases that the validator rejects. Gives the JE if it fails by a fault of its own.
    fn validate_cases(
        &mut self,
        rig: &Rig,
        cases: &[Case],
        pool: &mut Pool,
    ) -> Result<Option<Box<Counterexample>>> {
        if rig.validator.is_none() {
            return Ok(None);
        }
        let work = |keeper: &mut Keeper, case: &Case| {
            let path = write_input(&files::read(&case.input, MAX_FILE)?, keeper)?;
            rig.validate(&path, keeper)
        };
        let mut rejected = Vec::new();
        for (case, legality) in cases.iter().zip(pool.map(cases, work, |_| Ok(()))?) {
            match legality {
                Legality::Legal => {}
                Legality::Rejected { reason, .. } => rejected.push((&case.name, reason)),
                Legality::Unknown(finding) => return Ok(Some(failure_on(case, *finding)?)),
            }
        }
        if let Some((name, reason)) = rejected.first() {
            let mut which = format!("case {name}");
            if rejected.len() > 1 {
                which += &format!(" and {}", text::count(rejected.len() - 1, "other"));
            }
            self.warnings
                .push(format!("the validator rejects {which}: {reason}"));
        }
        Ok(None)
    }

    /// Drops the references that fail a case. Gives the JE of the first if that leaves none.
    fn sift_references(
        &mut self,
        rig: &mut Rig,
        cases: &[Case],
        pool: &mut Pool,
    ) -> Result<Option<Box<Counterexample>>> {
        let mut by_length = cases.to_vec();
        by_length.sort_by_cached_key(|case| files::size(&case.input).unwrap_or(0));
        let references = std::mem::take(&mut rig.references);
        let work =
            |keeper: &mut Keeper, reference: &Reference| grade(rig, reference, &by_length, keeper);
        let grades = pool.map(&references, work, |_| Ok(()))?;

        let mut failures = Vec::new();
        for (mut reference, grade) in references.into_iter().zip(grades) {
            reference.is_loose = matches!(grade, Grade::Loose);
            match grade {
                Grade::Right | Grade::Loose => rig.references.push(reference),
                Grade::Wrong(failure) => failures.push((reference.name(), failure)),
                Grade::Ungraded(failure) => return Ok(Some(failure)),
            }
        }
        // The answer that is shown and saved is the first reference's.
        rig.references.sort_by_key(|reference| reference.is_loose);
        let Some(first) = rig.references.first() else {
            return Ok(failures.into_iter().next().map(|(_, failure)| failure));
        };
        if first.is_loose {
            self.notes.push(format!(
                "{} spaces its answers otherwise than the cases do, so they are compared by tokens",
                first.name()
            ));
        }
        for (name, failure) in failures {
            let cause = failure.finding.detail.lines().next().unwrap_or_default();
            self.notes.push(format!("{name} was left out: {cause}"));
        }
        Ok(None)
    }
}

/// Runs a reference on the cases that have an answer, from the shortest up, until it passes a limit.
fn grade(
    rig: &Rig,
    reference: &Reference,
    by_length: &[Case],
    keeper: &mut Keeper,
) -> Result<Grade> {
    let mut grade = Grade::Right;
    for case in by_length {
        let Some(answer) = &case.answer else {
            continue;
        };
        let input = files::read(&case.input, MAX_FILE)?;
        let path = write_input(&input, keeper)?;
        let output = match reference.ask(&path, Patience::Full, rig.tool_limits(), keeper)? {
            Reply::Answer { output, .. } => output,
            Reply::Crash(crash) if input.len() <= SMALL_BYTES => {
                let mut finding = crash.blame("reference");
                finding.detail =
                    format!("{}: {}", either_is_wrong(reference, case), finding.detail);
                return Ok(Grade::Wrong(failure_on(case, finding)?));
            }
            Reply::Crash(_) | Reply::OverALimit(_) => break,
        };
        let terms = rig.examiner.terms();
        let finding = rig
            .examiner
            .judge_output(terms, &path, &output, answer, keeper)?;
        match finding.verdict {
            Verdict::Ac => {}
            Verdict::Pe => grade = Grade::Loose,
            Verdict::Je => return Ok(Grade::Ungraded(failure_on(case, finding)?)),
            _ => {
                let cause = either_is_wrong(reference, case);
                let detail = format!("{cause}: it gives another answer: {}", finding.detail);
                return Ok(Grade::Wrong(failure_on(
                    case,
                    Finding::new(Verdict::Je, detail),
                )?));
            }
        }
    }
    Ok(grade)
}

fn either_is_wrong(reference: &Reference, case: &Case) -> String {
    format!(
        "either case {} or the reference {} is wrong",
        case.name,
        reference.name()
    )
}

/// The solution's failure on the first case that it fails.
fn judge_solution(
    rig: &Rig,
    cases: &[Case],
    pool: &mut Pool,
) -> Result<Option<Box<Counterexample>>> {
    let work = |keeper: &mut Keeper, index: usize| {
        let source = Source::Case(cases[index].clone());
        let input = files::read(&cases[index].input, MAX_FILE)?;
        let mut scrutiny = rig.scrutiny(&source, input.len());
        // A case without an answer only has to run cleanly. An overflow on it is left to the hunt
        // if there is a reference, whose answer might clear it.
        scrutiny.patience = Patience::None;
        scrutiny.checks = if rig.has_reference() {
            Checks::Never
        } else {
            Checks::IfUnanswered
        };
        rig.try_input(&source, &input, scrutiny, keeper)
    };
    let mut found = None;
    pool.run(cases.len(), work, |index, trial| {
        let Trial::Failed(mut failure) = trial else {
            return Ok(ControlFlow::Continue(()));
        };
        failure.origin = Some(origin_of(&cases[index]));
        found = Some(failure);
        Ok(ControlFlow::Break(()))
    })?;
    Ok(found)
}

fn failure_on(case: &Case, finding: Finding) -> Result<Box<Counterexample>> {
    let mut failure = Counterexample::on(files::read(&case.input, MAX_FILE)?, finding);
    failure.origin = Some(origin_of(case));
    Ok(Box::new(failure))
}

fn origin_of(case: &Case) -> Origin {
    Origin {
        run: None,
        source: Source::Case(case.clone()),
    }
}
