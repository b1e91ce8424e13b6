//! Holds all the programs of a stress run against the stored cases, which are the only ground truth.
//!
//! Each function gives the failure that ends the run, if there is one.

use std::ops::ControlFlow;

use super::counterexample::{Counterexample, Origin};
use super::inputs::{Input, Inputs};
use super::observer::Observer;
use super::pace::Ask;
use super::source::Source;
use super::trial::{Check, Tester, Trial};
use super::validator::Legality;
use crate::judging::Finding;
use crate::problem::cases::Case;
use crate::problem::store::MAX_FILE;
use crate::process::{Keeper, Pool};
use crate::reference::{Reference, References, TIME_FOR_A_CASE};
use crate::support::error::Result;
use crate::support::{files, text};

/// Warns of cases that the validator rejects. It fails only by a fault of its own.
pub fn validate(
    inputs: &Inputs,
    cases: &[Case],
    pool: &mut Pool,
    observer: &mut dyn Observer,
) -> Result<Option<Counterexample>> {
    let Some(validator) = &inputs.validator else {
        return Ok(None);
    };
    let work = |keeper: &mut Keeper, case: &Case| validator.validate(&case.input, keeper);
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
        observer.warn(&format!("the validator rejects {which}: {reason}"))?;
    }
    Ok(None)
}

/// Admits the references that pass. The others are left out with a note, unless that leaves none.
pub fn vet(
    candidates: Vec<Reference>,
    references: &mut References,
    cases: &[Case],
    pool: &mut Pool,
    observer: &mut dyn Observer,
) -> Result<Option<Counterexample>> {
    let rejections = references.admit(candidates, cases, TIME_FOR_A_CASE, pool)?;
    let Some(first) = references.all().first() else {
        return match rejections.into_iter().next() {
            Some(rejection) => Ok(Some(failure_on(&rejection.case, *rejection.finding)?)),
            None => Ok(None),
        };
    };
    if first.is_loose {
        observer.note(&format!(
            "{} spaces its answers otherwise than the cases do, so they are compared by tokens",
            first.name
        ))?;
    }
    for rejection in rejections {
        let cause = rejection.finding.detail.lines().next().unwrap_or_default();
        observer.note(&format!("{} was left out: {cause}", rejection.name))?;
    }
    Ok(None)
}

/// Runs the solution on the cases, until it fails one.
pub fn judge_solution(
    tester: &Tester,
    cases: &[Case],
    pool: &mut Pool,
) -> Result<Option<Counterexample>> {
    // A case without an answer only has to run cleanly. An overflow on it is left to the hunt if
    // there is a reference, whose answer might clear it.
    let check = if tester.references.is_empty() {
        Check::IfUnanswered
    } else {
        Check::Never
    };
    let options = tester.options(Ask::Nobody, check);
    let work = |keeper: &mut Keeper, index: usize| {
        let bytes = files::read(&cases[index].input, MAX_FILE)?;
        let input = Input::write(&bytes, keeper)?;
        tester.judge(&input, cases[index].answer.as_deref(), options, keeper)
    };
    let mut found = None;
    pool.run(cases.len(), work, |index, trial| {
        let Trial::Failed(mut failure) = trial else {
            return Ok(ControlFlow::Continue(()));
        };
        failure.origin = Some(origin_of(&cases[index]));
        found = Some(*failure);
        Ok(ControlFlow::Break(()))
    })?;
    Ok(found)
}

fn failure_on(case: &Case, finding: Finding) -> Result<Counterexample> {
    let mut failure = Counterexample::on(files::read(&case.input, MAX_FILE)?, finding);
    failure.origin = Some(origin_of(case));
    Ok(failure)
}

fn origin_of(case: &Case) -> Origin {
    Origin {
        run: None,
        source: Source::Case(case.clone()),
    }
}
