//! Hunts for an input on which a solution fails, and makes it small.

mod growth;
mod guess;
mod plan;
mod reference;
mod rig;
mod shrink;

use std::collections::HashSet;
use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

pub use growth::growth;
pub use plan::{Plan, Recipe};
pub use rig::{Description, Helpers, Rig};
pub use shrink::{Shrinking, shrink};

use crate::judging::{Finding, Verdict};
use crate::process::{Keeper, Pool};
use crate::support::error::Result;
use crate::support::files;
use rig::Trial;

pub struct Counterexample {
    pub finding: Finding,
    /// Each is None if the run did not get that far. The output is cut at 1 MB.
    pub input: Option<Vec<u8>>,
    pub expected: Option<Vec<u8>>,
    pub output: Option<Vec<u8>>,
    /// The run that found it, counted from 1, and how its input was made.
    pub origin: Option<(usize, Recipe)>,
    pub shrinking: Option<Shrinking>,
}

impl From<Finding> for Counterexample {
    fn from(finding: Finding) -> Self {
        Counterexample {
            finding,
            input: None,
            expected: None,
            output: None,
            origin: None,
            shrinking: None,
        }
    }
}

impl Counterexample {
    /// It is over a limit on an input that is large on purpose. A smaller one would tell less.
    pub fn is_about_size(&self) -> bool {
        matches!(self.finding.verdict, Verdict::Tle | Verdict::Mle)
            && self
                .origin
                .as_ref()
                .is_some_and(|(_, recipe)| recipe.is_large())
    }
}

/// What the runs so far have shown, the failing one included.
#[derive(Default)]
pub struct Proof {
    pub runs: usize,
    /// Of the runs: those of the largest inputs, and those whose answer was checked.
    pub largest: usize,
    pub compared: usize,
    /// Inputs that the validator filtered out. They are no runs.
    pub filtered: usize,
    inputs: HashSet<u64>,
    /// The worst of each, and the input that it was on.
    pub time: Option<(Duration, Recipe)>,
    pub memory: Option<(u64, Recipe)>,
}

impl Proof {
    pub fn distinct(&self) -> usize {
        self.inputs.len()
    }

    fn count(&mut self, finding: &Finding, input: Option<u64>, recipe: &Recipe) {
        self.runs += 1;
        self.largest += usize::from(recipe.is_largest());
        self.compared += usize::from(matches!(
            finding.verdict,
            Verdict::Ac | Verdict::Wa | Verdict::Pe
        ));
        self.inputs.extend(input);
        if finding.wall.is_some()
            && self
                .time
                .as_ref()
                .is_none_or(|(worst, _)| finding.time() > *worst)
        {
            self.time = Some((finding.time(), recipe.clone()));
        }
        if finding.usage.memory > self.memory.as_ref().map(|(worst, _)| *worst) {
            self.memory = finding.usage.memory.map(|bytes| (bytes, recipe.clone()));
        }
    }
}

/// Tries the plan's inputs up to the first failure in its order, whichever worker meets one first.
pub fn hunt(
    rig: &Rig,
    plan: &Plan,
    pool: &mut Pool,
    mut progress: impl FnMut(usize, usize) -> Result<()>,
) -> Result<(Proof, Option<Counterexample>)> {
    let mut proof = Proof::default();
    let [small, largest] = plan.phases(rig)?;
    let total = largest.end.max(small.end);
    let mut phase = |runs: Range<usize>| {
        let earliest = AtomicUsize::new(usize::MAX);
        let work = |keeper: &mut Keeper, offset: usize| {
            if offset > earliest.load(Ordering::Relaxed) {
                return Ok(Trial::Filtered);
            }
            let index = runs.start + offset;
            let trial =
                rig.try_recipe(&plan.recipe(rig, index), plan.patience(rig, index), keeper)?;
            if matches!(trial, Trial::Failed(_)) {
                earliest.fetch_min(offset, Ordering::Relaxed);
            }
            Ok(trial)
        };
        let mut found = None;
        pool.run(runs.len(), work, |offset, trial| {
            let (run, recipe) = (
                runs.start + offset + 1,
                plan.recipe(rig, runs.start + offset),
            );
            match trial {
                Trial::Filtered => proof.filtered += 1,
                Trial::Passed(finding, input) => proof.count(&finding, Some(input), &recipe),
                Trial::Failed(failure) => {
                    proof.count(
                        &failure.finding,
                        failure.input.as_ref().map(files::hash),
                        &recipe,
                    );
                    found = Some(Counterexample {
                        origin: Some((run, recipe)),
                        ..*failure
                    });
                    return Ok(ControlFlow::Break(()));
                }
            }
            progress(run, total).map(ControlFlow::Continue)
        })?;
        Ok(found)
    };
    let middling = small
        .clone()
        .find(|&run| plan.recipe(rig, run).is_large())
        .unwrap_or(small.end);
    let mut found = phase(small.start..middling)?;
    if found.is_none() && middling < small.end {
        // A description that asks for too much is refused now, not after sizes that near the limit.
        if let Some(description) = rig.description.as_ref().filter(|_| !largest.is_empty())
            && let Recipe::Description { seed, size } = plan.recipe(rig, largest.start)
        {
            description.generate(seed, size)?;
        }
        found = phase(middling..small.end)?;
    }
    let found: Result<_> = match found {
        // The largest inputs say more about what is too slow.
        Some(slow) if slow.is_about_size() => Ok(phase(largest)?.or(Some(slow))),
        None => phase(largest),
        found => Ok(found),
    };
    let nothing_ran = || {
        let detail = "the validator rejects every generated input; it or the description is wrong";
        Finding::new(Verdict::Je, detail).into()
    };
    let found = found?.or_else(|| (proof.runs == 0).then(nothing_ran));
    Ok((proof, found))
}
