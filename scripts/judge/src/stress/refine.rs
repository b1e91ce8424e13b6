//! Makes a failure as telling as it can be.
//!
//! A hunt often meets a bug on a large input first, although a tiny one shows it too. So small
//! inputs are tried before anything is shrunk. What is left after that is shrunk, unless it is over a
//! limit on an input that is large on purpose: then the growth of its cost says more.

use std::time::{Duration, Instant};

use super::rig::write_input;
use super::schedule::Schedule;
use super::trial::Trial;
use super::{Counterexample, HuntOptions, Rig, Shrinking, Source, growth, shrink};
use crate::judging::Verdict;
use crate::process::Keeper;
use crate::support::error::{Error, Result};

/// The look among small inputs ends after so many of them, or after this time.
const SMALL_INPUTS: usize = 150;
const TIME_FOR_SMALL_INPUTS: Duration = Duration::from_secs(1);

/// `progress` hears the bytes of the smallest failing input so far.
pub fn refine(
    rig: &Rig,
    options: &HuntOptions,
    found: &mut Counterexample,
    keeper: &mut Keeper,
    progress: impl FnMut(usize) -> Result<()>,
) -> Result<()> {
    if !found.blames_solution() {
        return Ok(());
    }
    let schedule = Schedule::new(rig, options);
    unless_interrupted(look_among_small_ones(rig, &schedule, found, keeper))?;
    if !found.is_about_size() {
        return shrink::shrink(rig, found, keeper, progress);
    }
    unless_interrupted(move_to_a_largest_input(rig, &schedule, found, keeper))?;
    unless_interrupted(growth::add_to_failure(rig, found, keeper))
}

/// Ctrl-C ends a step early, and the failure is still shown and saved.
fn unless_interrupted(step: Result<()>) -> Result<()> {
    match step {
        Err(Error::Stopped) => Ok(()),
        other => other,
    }
}

/// Explains a failure as `refine` would, but leaves its input as it is.
pub fn explain_as_it_is(rig: &Rig, found: &mut Counterexample, keeper: &mut Keeper) -> Result<()> {
    if found.is_about_size() {
        return growth::add_to_failure(rig, found, keeper);
    }
    add_cause(rig, found, keeper)
}

/// Adds the explanation that `judge test` would give.
pub(super) fn add_cause(rig: &Rig, found: &mut Counterexample, keeper: &mut Keeper) -> Result<()> {
    let input = write_input(found.input.as_deref().unwrap_or_default(), keeper)?;
    rig.native
        .explain(&mut found.finding, &input, None, keeper)?;
    Ok(())
}

/// Replaces a failure on a large generated input with one on a small input, if it finds one.
fn look_among_small_ones(
    rig: &Rig,
    schedule: &Schedule,
    found: &mut Counterexample,
    keeper: &mut Keeper,
) -> Result<()> {
    let is_generated = !matches!(found.source(), Some(Source::Case(_)));
    let is_large = found
        .source()
        .is_some_and(|source| source.is_large(found.bytes()));
    if !is_generated || !is_large {
        return Ok(());
    }
    let started = Instant::now();
    let mut tried = Vec::new();
    for source in schedule.small_ones(SMALL_INPUTS) {
        if started.elapsed() > TIME_FOR_SMALL_INPUTS {
            break;
        }
        let Ok(input) = rig.make(&source, keeper)? else {
            continue;
        };
        if source.is_large(input.len()) || input.len() > found.bytes() || tried.contains(&input) {
            continue;
        }
        let scrutiny = rig.scrutiny(&source, input.len());
        if let Trial::Failed(mut smaller) = rig.try_input(&source, &input, scrutiny, keeper)?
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
    rig: &Rig,
    schedule: &Schedule,
    found: &mut Counterexample,
    keeper: &mut Keeper,
) -> Result<()> {
    if found.source().is_some_and(Source::is_largest) {
        return Ok(());
    }
    for source in schedule.largest() {
        let Ok(input) = rig.make(source, keeper)? else {
            continue;
        };
        let scrutiny = rig.scrutiny(source, input.len()).for_limits_only();
        if let Trial::Failed(mut larger) = rig.try_input(source, &input, scrutiny, keeper)?
            && matches!(larger.finding.verdict, Verdict::Tle | Verdict::Mle)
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
