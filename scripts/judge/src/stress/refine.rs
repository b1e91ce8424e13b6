//! Makes a failure as telling as it can be.
//!
//! A hunt often meets a bug on a large input first, although a tiny one shows it too. So small
//! inputs are tried before anything is shrunk. What is left after that is shrunk, unless it is over a
//! limit on an input that is large on purpose: then the growth of its cost says more.

use std::time::{Duration, Instant};

use super::counterexample::{Counterexample, Shrinking};
use super::inputs::{Input, Inputs};
use super::observer::Observer;
use super::options::Options;
use super::pace::Ask;
use super::schedule::Schedule;
use super::source::Source;
use super::trial::{Check, Tester, Trial, TrialOptions};
use super::validator::Legality;
use super::{growth, shrink};
use crate::problem::cases::Case;
use crate::process::Keeper;
use crate::support::error::{Error, Result};

/// The look among small inputs ends after so many of them, or after this time.
const SMALL_INPUTS: usize = 150;
const TIME_FOR_SMALL_INPUTS: Duration = Duration::from_secs(2);

pub fn refine(
    tester: &Tester,
    inputs: &Inputs,
    cases: &[Case],
    options: &Options,
    found: &mut Counterexample,
    keeper: &mut Keeper,
    observer: &mut dyn Observer,
) -> Result<()> {
    let schedule = Schedule::new(inputs, options);
    unless_interrupted(look_among_small_ones(
        tester, inputs, &schedule, found, keeper,
    ))?;
    if !found.is_about_size() {
        shrink::shrink(tester, inputs, cases, found, keeper, observer)?;
        return unless_interrupted(add_cause(tester, found, keeper));
    }
    unless_interrupted(move_to_a_largest_input(
        tester, inputs, &schedule, found, keeper,
    ))?;
    unless_interrupted(growth::add_to_failure(
        tester.examiner,
        inputs,
        found,
        keeper,
    ))
}

/// Ctrl-C ends a step early, and the failure is still shown and saved.
fn unless_interrupted(step: Result<()>) -> Result<()> {
    match step {
        Err(Error::Stopped) => Ok(()),
        other => other,
    }
}

/// Explains a failure as `refine` would, but leaves its input as it is.
pub fn explain_as_it_is(
    tester: &Tester,
    inputs: &Inputs,
    found: &mut Counterexample,
    keeper: &mut Keeper,
) -> Result<()> {
    if found.is_about_size() {
        return growth::add_to_failure(tester.examiner, inputs, found, keeper);
    }
    add_cause(tester, found, keeper)
}

/// Adds the explanation that `judge test` would give.
fn add_cause(tester: &Tester, found: &mut Counterexample, keeper: &mut Keeper) -> Result<()> {
    let input = Input::write(found.input.as_deref().unwrap_or_default(), keeper)?;
    tester
        .native
        .explain(&mut found.finding, &input.path, None, keeper)?;
    Ok(())
}

/// Replaces a failure on a large generated input with one on a small input, if it finds one.
fn look_among_small_ones(
    tester: &Tester,
    inputs: &Inputs,
    schedule: &Schedule,
    found: &mut Counterexample,
    keeper: &mut Keeper,
) -> Result<()> {
    if !found.is_on_a_large_generated_input() {
        return Ok(());
    }
    let check = match found.finding.trap {
        Some(_) => Check::Always,
        None => Check::IfUnanswered,
    };
    let options = tester.options(Ask::Small, check);
    let started = Instant::now();
    let mut tried = Vec::new();
    for source in schedule.small_ones(SMALL_INPUTS) {
        if started.elapsed() > TIME_FOR_SMALL_INPUTS {
            break;
        }
        let Ok(input) = inputs.make(&source, keeper)? else {
            continue;
        };
        if source.is_large(input.len()) || input.len() > found.bytes() || tried.contains(&input) {
            continue;
        }
        if let Some(mut smaller) = failure_on(tester, inputs, &source, &input, options, keeper)?
            && smaller.blames_solution()
        {
            smaller.origin = found.origin.take();
            smaller.shrinking = Some(Shrinking {
                from_bytes: found.bytes(),
                attempts: tried.len() + 1,
                has_changed: true,
                caveats: Vec::new(),
            });
            *found = *smaller;
            break;
        }
        tried.push(input);
    }
    Ok(())
}

/// Replaces a passed limit on a middling input with one on a largest input, whose growth can be
/// measured. The run's number stays, as replaying it leads here again.
fn move_to_a_largest_input(
    tester: &Tester,
    inputs: &Inputs,
    schedule: &Schedule,
    found: &mut Counterexample,
    keeper: &mut Keeper,
) -> Result<()> {
    if found.source().is_some_and(Source::is_largest) {
        return Ok(());
    }
    for source in schedule.largest() {
        let Ok(input) = inputs.make(source, keeper)? else {
            continue;
        };
        let options = tester.options(Ask::Nobody, Check::Never);
        if let Some(mut larger) = failure_on(tester, inputs, source, &input, options, keeper)?
            && larger.is_over_a_limit()
        {
            larger.origin = found.origin.take();
            if let Some(origin) = &mut larger.origin {
                origin.source = source.clone();
            }
            *found = *larger;
            break;
        }
    }
    Ok(())
}

/// How the solution fails on an input, if that is legal and it does.
fn failure_on(
    tester: &Tester,
    inputs: &Inputs,
    source: &Source,
    input: &[u8],
    options: TrialOptions,
    keeper: &mut Keeper,
) -> Result<Option<Box<Counterexample>>> {
    let input = Input::write(input, keeper)?;
    if !matches!(inputs.legality(source, &input, keeper)?, Legality::Legal) {
        return Ok(None);
    }
    match tester.judge(&input, None, options, keeper)? {
        Trial::Failed(failure) => Ok(Some(failure)),
        Trial::Passed(_) => Ok(None),
    }
}
