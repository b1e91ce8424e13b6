//! Tries the scheduled inputs until one fails.
//!
//! Workers run inputs side by side, but their results are taken in the order of the draws. So the
//! failure that is reported is the first in the schedule, whichever worker meets one first.

use std::ops::ControlFlow;

use super::gate::{Arrival, Gate};
use super::references::Patience;
use super::schedule::Schedule;
use super::source::{LARGEST_SIZE, SMALL_BYTES};
use super::trial::{Checks, Pass, Trial};
use super::{Counterexample, Origin, Proof, Rig, Source, growth};
use crate::judging::{Finding, OrFinding, Verdict};
use crate::problem::cases::Case;
use crate::process::{Keeper, Pool};
use crate::support::error::{Result, fail};
use crate::support::files;

/// The pool gets this many draws at a time, as the number that will be needed is not known.
const DRAWS_IN_A_BATCH: usize = 250;
/// From this size on, a generated input is as good as one of the largest.
const NEARLY_LARGEST_SIZE: usize = 90;

pub struct HuntOptions {
    pub seed: u64,
    pub runs: usize,
    pub max_size: usize,
    pub selection: Selection,
    /// Only the run with this number is made.
    pub only: Option<usize>,
}

/// Which inputs a hunt tries.
#[derive(Clone, PartialEq)]
pub enum Selection {
    AllSizes,
    Largest,
    Case(Case),
}

impl Default for HuntOptions {
    fn default() -> Self {
        HuntOptions {
            seed: 1,
            runs: 1000,
            max_size: LARGEST_SIZE,
            selection: Selection::AllSizes,
            only: None,
        }
    }
}

#[derive(Default)]
pub struct Hunt {
    pub proof: Proof,
    pub found: Option<Counterexample>,
    /// The runs whose answer no reference gave in a glance.
    postponed: Vec<Origin>,
    /// A reference crashed on an input of a middling size. That is JE, but only in the end: it
    /// should not hide what the reference can still show on small inputs.
    reference_crash: Option<Counterexample>,
}

/// An input that got through the gate, and what came of it.
struct Tried {
    origin: Origin,
    trial: Trial,
}

/// `progress` hears how many runs are done.
pub fn hunt(
    rig: &Rig,
    options: &HuntOptions,
    pool: &mut Pool,
    progress: impl FnMut(usize) -> Result<()>,
) -> Result<Hunt> {
    let mut hunt = Hunt::default();
    if let Selection::Case(case) = &options.selection {
        let origin = Origin {
            run: None,
            source: Source::Case(case.clone()),
        };
        let keeper = pool.keeper()?;
        let made = rig.make(&origin.source, keeper)?;
        hunt.take(attempt(rig, options, origin, made, keeper)?);
        return Ok(hunt);
    }
    hunt.run_schedule(rig, options, pool, progress)?;
    if hunt.found.is_none() {
        hunt.check_postponed(rig, pool)?;
    }
    if hunt.found.is_none() {
        hunt.found = hunt.reference_crash.take();
    }
    if hunt.found.is_none()
        && let Some(slowest) = &hunt.proof.slowest_shape
    {
        hunt.proof.growth = growth::of_a_pass(rig, slowest, pool.keeper()?)?;
    }
    Ok(hunt)
}

impl Hunt {
    /// The JE for a hunt that ran nothing, because the validator rejected all its inputs.
    pub fn nothing_was_legal(&self) -> Option<Counterexample> {
        if self.proof.runs > 0 {
            return None;
        }
        let reason = self.proof.commonest_rejection()?;
        let detail = format!(
            "the validator rejects every generated input; it or the description is wrong: {reason}"
        );
        Some(Counterexample::without_input(Finding::new(
            Verdict::Je,
            detail,
        )))
    }

    fn run_schedule(
        &mut self,
        rig: &Rig,
        options: &HuntOptions,
        pool: &mut Pool,
        mut progress: impl FnMut(usize) -> Result<()>,
    ) -> Result<()> {
        let schedule = Schedule::new(rig, options);
        let wanted_runs = if rig.lists_all_inputs() {
            None
        } else {
            Some(options.runs)
        };
        let gate = Gate::new(wanted_runs, schedule.largest().len());
        let mut first_draw = 0;
        while !gate.is_closed() {
            let work = |keeper: &mut Keeper, offset: usize| {
                let result = draw(rig, options, &schedule, &gate, first_draw + offset, keeper);
                if ends_the_hunt(&result, options) {
                    gate.close();
                }
                result
            };
            pool.run(DRAWS_IN_A_BATCH, work, |_, attempt| {
                if let Some(attempt) = attempt {
                    self.take(attempt);
                    progress(self.proof.runs)?;
                }
                if self.found.is_some() {
                    return Ok(ControlFlow::Break(()));
                }
                Ok(ControlFlow::Continue(()))
            })?;
            first_draw += DRAWS_IN_A_BATCH;
        }
        self.proof.ending = gate.ending();
        if let Some(run) = options.only
            && run > gate.runs()
        {
            return fail(format!(
                "--only is {run}, and there are {} runs",
                gate.runs()
            ));
        }
        Ok(())
    }

    fn take(&mut self, Tried { origin, trial }: Tried) {
        match trial {
            Trial::Filtered(reason) => self.proof.count_rejection(reason),
            Trial::Passed(pass) => self.take_pass(*pass, origin),
            Trial::Failed(mut failure) => {
                let bytes = failure.input.as_ref().map(Vec::len);
                self.proof
                    .count_run(&failure.finding, bytes, &origin.source);
                failure.origin = Some(origin);
                self.found = Some(*failure);
            }
        }
    }

    fn take_pass(&mut self, pass: Pass, origin: Origin) {
        self.proof
            .count_run(&pass.finding, Some(pass.bytes), &origin.source);
        if let Some(answer) = pass.short_answer {
            self.proof.count_answer(answer);
        }
        if let Some(crash) = pass.reference_crash {
            self.take_reference_crash(*crash, &pass.finding, origin);
        } else if pass.is_postponed && origin.source.is_large(pass.bytes) {
            self.postponed.push(origin);
        }
    }

    /// A crash near the limits is only a note. Any other is the JE of the hunt, if nothing else
    /// fails. `finding` is the solution's on the same input.
    fn take_reference_crash(
        &mut self,
        mut crash: Counterexample,
        finding: &Finding,
        origin: Origin,
    ) {
        let is_forgiven =
            crash.bytes() > SMALL_BYTES || origin.source.size() >= Some(NEARLY_LARGEST_SIZE);
        if !is_forgiven {
            crash.origin = Some(origin);
            self.reference_crash.get_or_insert(crash);
            return;
        }
        self.proof
            .reference_crash
            .get_or_insert(crash.finding.detail);
        if !finding.passed() {
            self.proof.unchecked_for_crashes += 1;
        }
    }

    /// Gives the references their full time for the large inputs, until they have lost too much.
    fn check_postponed(&mut self, rig: &Rig, pool: &mut Pool) -> Result<()> {
        let postponed = std::mem::take(&mut self.postponed);
        let work =
            |keeper: &mut Keeper, index: usize| try_again(rig, &postponed[index].source, keeper);
        pool.run(postponed.len(), work, |index, trial| {
            let origin = postponed[index].clone();
            match trial {
                Some(Trial::Passed(pass)) => {
                    self.proof
                        .count_comparison(&pass.finding, pass.bytes, &origin.source);
                    if let Some(crash) = pass.reference_crash {
                        self.take_reference_crash(*crash, &pass.finding, origin);
                    }
                }
                Some(Trial::Failed(mut failure)) => {
                    self.proof
                        .count_comparison(&failure.finding, failure.bytes(), &origin.source);
                    failure.origin = Some(origin);
                    self.found = Some(*failure);
                    return Ok(ControlFlow::Break(()));
                }
                Some(Trial::Filtered(_)) | None => {}
            }
            Ok(ControlFlow::Continue(()))
        })
    }
}

/// Makes the input of one draw, and tries it if the gate lets it in.
fn draw(
    rig: &Rig,
    options: &HuntOptions,
    schedule: &Schedule,
    gate: &Gate,
    draw: usize,
    keeper: &mut Keeper,
) -> Result<Option<Tried>> {
    let source = match schedule.source(draw) {
        Some(source) if gate.may_admit(&source) => source,
        _ => {
            gate.pass(draw, Arrival::Nothing);
            return Ok(None);
        }
    };
    // Even an error must pass the gate, or later draws would wait for ever.
    let made = rig.make(&source, keeper);
    let hash = match &made {
        Ok(Ok(input)) => Some(files::hash(input)),
        _ => None,
    };
    let arrival = if source.is_largest() {
        Arrival::Largest(hash)
    } else {
        Arrival::Ordinary(hash)
    };
    let Some(run) = gate.pass(draw, arrival) else {
        return Ok(None);
    };
    let made = made?;
    if options.only.is_some_and(|only| only != run) {
        return Ok(None);
    }
    let origin = Origin {
        run: Some(run),
        source,
    };
    Ok(Some(attempt(rig, options, origin, made, keeper)?))
}

fn attempt(
    rig: &Rig,
    options: &HuntOptions,
    origin: Origin,
    made: OrFinding<Vec<u8>>,
    keeper: &mut Keeper,
) -> Result<Tried> {
    let trial = match made {
        Ok(input) => {
            let mut scrutiny = rig.scrutiny(&origin.source, input.len());
            if options.only.is_some() {
                scrutiny.patience = Patience::Long;
            }
            rig.try_input(&origin.source, &input, scrutiny, keeper)?
        }
        Err(finding) => Trial::Failed(Box::new(Counterexample::without_input(*finding))),
    };
    Ok(Tried { origin, trial })
}

fn ends_the_hunt(result: &Result<Option<Tried>>, options: &HuntOptions) -> bool {
    match result {
        Ok(None) => false,
        Ok(Some(attempt)) => options.only.is_some() || matches!(attempt.trial, Trial::Failed(_)),
        Err(_) => true,
    }
}

/// Makes a postponed input anew and judges it. Gives None if the references are out of time.
fn try_again(rig: &Rig, source: &Source, keeper: &mut Keeper) -> Result<Option<Trial>> {
    if !rig.has_time_for_postponed() {
        return Ok(None);
    }
    let Ok(input) = rig.make(source, keeper)? else {
        return Ok(None);
    };
    let mut scrutiny = rig.scrutiny(source, input.len());
    scrutiny.patience = Patience::Postponed;
    scrutiny.checks = Checks::Never;
    Ok(Some(rig.try_input(source, &input, scrutiny, keeper)?))
}
