//! Tries the scheduled inputs until one fails, or until there have been enough runs or enough time.
//!
//! A hunt has three stages: the opening, then its large inputs that no reference answered at a
//! glance, and then the rest. Only the last stage has a time budget, so the largest inputs are always
//! tried, and a run has the same number however fast the machine is.
//!
//! Workers run inputs side by side, but their results are taken in the order of the draws. So the
//! failure that is reported is the first in the schedule, whichever worker meets one first.

use std::ops::{ControlFlow, Range};
use std::time::{Duration, Instant};

use super::counterexample::{Counterexample, Origin};
use super::gate::{Arrival, Gate};
use super::growth;
use super::inputs::{Input, Inputs};
use super::observer::Observer;
use super::options::{Options, Selection};
use super::pace::Ask;
use super::proof::Proof;
use super::schedule::Schedule;
use super::source::Source;
use super::tally::Tally;
use super::trial::{Check, Tester, Trial, TrialOptions};
use super::validator::Legality;
use crate::judging::{Finding, OrFinding, Verdict};
use crate::problem::store::MAX_FILE;
use crate::process::{Keeper, Pool};
use crate::support::error::{Result, fail};
use crate::support::files;

/// Without `--runs`, no new input is drawn this long after the command began.
const TIME_BUDGET: Duration = Duration::from_secs(10);
/// The last stage gets this much, however long building and the largest inputs took.
const LEAST_TIME_FOR_THE_REST: Duration = Duration::from_secs(2);
/// The pool gets this many draws at a time, as the number that will be needed is not known.
const DRAWS_IN_A_BATCH: usize = 250;
/// After the opening, one answered run in so many goes through the checked build too.
const CHECKED_EVERY: usize = 11;

/// Gives what the runs proved, and the failure if there was one.
pub fn hunt(
    tester: &Tester,
    inputs: &Inputs,
    options: &Options,
    pool: &mut Pool,
    observer: &mut dyn Observer,
) -> Result<(Proof, Option<Counterexample>)> {
    let mut tally = Tally::default();
    if let Selection::Case(case) = &options.selection {
        let origin = Origin {
            run: None,
            source: Source::Case(case.clone()),
        };
        let keeper = pool.keeper()?;
        let bytes = files::read(&case.input, MAX_FILE)?;
        let input = Input::write(&bytes, keeper)?;
        let trial_options = TrialOptions {
            is_large: origin.source.is_large(bytes.len()),
            ..tester.options(Ask::Everyone, Check::Always)
        };
        let trial = tester.judge(&input, case.answer.as_deref(), trial_options, keeper)?;
        tally.take(origin, trial);
        return Ok((tally.proof, tally.failure));
    }

    let mut hunt = Hunt::new(tester, inputs, options);
    let opening = hunt.schedule.opening();
    hunt.run(0..opening, &mut tally, pool, observer)?;
    hunt.return_to_postponed(&mut tally, pool, observer)?;
    if options.runs.is_none() && options.only.is_none() {
        let soonest = Instant::now() + LEAST_TIME_FOR_THE_REST;
        hunt.deadline = Some(soonest.max(options.started + TIME_BUDGET));
    }
    let mut first = opening;
    while tally.failure.is_none() && !hunt.gate.is_closed() {
        hunt.run(first..first + DRAWS_IN_A_BATCH, &mut tally, pool, observer)?;
        first += DRAWS_IN_A_BATCH;
    }
    let runs = hunt.gate.runs();
    if let Some(only) = options.only
        && only > runs
    {
        return fail(format!("--only is {only}, and there are {runs} runs"));
    }

    let mut proof = tally.proof;
    proof.ending = hunt.gate.ending();
    let mut failure = tally.failure.or(tally.reference_crash);
    if failure.is_none() && options.selection != Selection::BeforePasting {
        failure = nothing_was_legal(&proof);
    }
    if failure.is_none()
        && let Some(slowest) = &proof.slowest_shape
    {
        proof.growth = growth::of_a_pass(tester.examiner, inputs, slowest, pool.keeper()?)?;
    }
    Ok((proof, failure))
}

/// The JE for a hunt that ran nothing, because the validator rejected all its inputs.
fn nothing_was_legal(proof: &Proof) -> Option<Counterexample> {
    if proof.runs > 0 {
        return None;
    }
    let reason = proof.commonest_rejection()?;
    let detail = format!(
        "the validator rejects every generated input; it or the description is wrong: {reason}"
    );
    let finding = Finding::new(Verdict::Je, detail);
    Some(Counterexample::without_input(finding))
}

/// What the workers share.
struct Hunt<'a> {
    tester: &'a Tester<'a>,
    inputs: &'a Inputs,
    options: &'a Options,
    schedule: Schedule<'a>,
    gate: Gate,
    deadline: Option<Instant>,
}

/// What came of one draw.
enum Drawn {
    /// It was a repeat, or came too late, or is not the run that `--only` asks for.
    Skipped,
    /// The validator rejects one of the description's inputs, for this reason. That is its job.
    Filtered(String),
    Tried {
        origin: Origin,
        trial: Trial,
        /// The references got only a glance at it.
        was_hasty: bool,
    },
}

impl<'a> Hunt<'a> {
    fn new(tester: &'a Tester<'a>, inputs: &'a Inputs, options: &'a Options) -> Hunt<'a> {
        let schedule = Schedule::new(inputs, options);
        let wanted_runs = Some(options.most_runs()).filter(|_| !inputs.are_all_listed());
        Hunt {
            tester,
            inputs,
            options,
            gate: Gate::new(wanted_runs, schedule.largest().len()),
            schedule,
            deadline: None,
        }
    }

    fn run(
        &self,
        draws: Range<usize>,
        tally: &mut Tally,
        pool: &mut Pool,
        observer: &mut dyn Observer,
    ) -> Result<()> {
        let work = |keeper: &mut Keeper, offset: usize| {
            let result = self.draw(draws.start + offset, keeper);
            if self.is_ended_by(&result) {
                self.gate.close();
            }
            result
        };
        pool.run(draws.len(), work, |_, drawn| {
            match drawn {
                Drawn::Skipped => return Ok(ControlFlow::Continue(())),
                Drawn::Filtered(reason) => tally.proof.count_rejection(reason),
                Drawn::Tried {
                    origin,
                    trial,
                    was_hasty,
                } => {
                    if was_hasty {
                        tally.postpone_if_unanswered(&origin, &trial);
                    }
                    tally.take(origin, trial);
                }
            }
            observer.progress(&format!("{} runs", tally.proof.runs))?;
            Ok(tally.flow())
        })
    }

    fn is_ended_by(&self, result: &Result<Drawn>) -> bool {
        match result {
            Ok(Drawn::Skipped) => false,
            Ok(Drawn::Tried {
                trial: Trial::Failed(_),
                ..
            }) => true,
            Ok(_) => self.options.only.is_some(),
            Err(_) => true,
        }
    }

    /// Makes the input of one draw, and tries it if the gate lets it in.
    fn draw(&self, draw: usize, keeper: &mut Keeper) -> Result<Drawn> {
        if self.deadline.is_some_and(|end| Instant::now() > end) {
            self.gate.run_out_of_time();
        }
        let source = match self.schedule.source(draw) {
            Some(source) if self.gate.may_admit(&source) => source,
            _ => {
                self.gate.pass(draw, Arrival::Nothing);
                return Ok(Drawn::Skipped);
            }
        };
        // Even an error must pass the gate, or later draws would wait for ever.
        let made = self.inputs.make(&source, keeper);
        let hash = match &made {
            Ok(Ok(input)) => Some(files::hash(input)),
            _ => None,
        };
        let arrival = if source.is_largest() {
            Arrival::Largest(hash)
        } else {
            Arrival::Ordinary(hash)
        };
        let Some(run) = self.gate.pass(draw, arrival) else {
            return Ok(Drawn::Skipped);
        };
        let made = made?;
        if self.options.only.is_some_and(|only| only != run) {
            return Ok(Drawn::Skipped);
        }
        let origin = Origin {
            run: Some(run),
            source,
        };
        self.try_input(draw, origin, made, keeper)
    }

    fn try_input(
        &self,
        draw: usize,
        origin: Origin,
        made: OrFinding<Vec<u8>>,
        keeper: &mut Keeper,
    ) -> Result<Drawn> {
        let source = &origin.source;
        let mut was_hasty = false;
        let trial = match made {
            Err(finding) => Trial::Failed(Box::new(Counterexample::without_input(*finding))),
            Ok(bytes) => {
                let input = Input::write(&bytes, keeper)?;
                match self.inputs.legality(source, &input, keeper)? {
                    Legality::Legal => {
                        let options = self.trial_options(draw, source, bytes.len());
                        was_hasty = options.ask == Ask::Glance;
                        self.tester.judge(&input, None, options, keeper)?
                    }
                    // For a description, the validator holds the rules that it cannot state.
                    Legality::Rejected { reason, .. } if source.is_from_description() => {
                        return Ok(Drawn::Filtered(reason));
                    }
                    Legality::Rejected { finding, .. } | Legality::Unknown(finding) => {
                        Trial::failed(&bytes, *finding)
                    }
                }
            }
        };
        Ok(Drawn::Tried {
            origin,
            trial,
            was_hasty,
        })
    }

    fn trial_options(&self, draw: usize, source: &Source, bytes: usize) -> TrialOptions {
        let is_opening = draw < self.schedule.opening();
        let is_large = source.is_large(bytes);
        let ask = if self.options.only.is_some() {
            Ask::Replay
        } else if !is_large {
            Ask::Small
        } else if is_opening && self.tester.pace.is_worth_postponing() {
            Ask::Glance
        } else {
            full_time_for(source)
        };
        // An array that is one too short gives the right answer, and only at the limits.
        let may_be_at_a_limit = source.is_near_the_limits() || self.inputs.are_all_listed();
        let check = if is_opening || may_be_at_a_limit || draw.is_multiple_of(CHECKED_EVERY) {
            Check::Always
        } else {
            Check::IfUnanswered
        };
        TrialOptions {
            is_large,
            ..self.tester.options(ask, check)
        }
    }

    /// Gives the references their full time for the inputs that were postponed. The smaller ones come
    /// first, so that a brute force falls behind where that costs least.
    fn return_to_postponed(
        &self,
        tally: &mut Tally,
        pool: &mut Pool,
        observer: &mut dyn Observer,
    ) -> Result<()> {
        if tally.failure.is_some() || self.tester.references.is_empty() {
            return Ok(());
        }
        let mut postponed = std::mem::take(&mut tally.postponed);
        postponed.sort_by_key(|(origin, bytes)| (origin.source.is_near_the_limits(), *bytes));
        let work = |keeper: &mut Keeper, index: usize| {
            let (origin, bytes) = &postponed[index];
            self.try_again(&origin.source, *bytes, keeper)
        };
        pool.run(postponed.len(), work, |index, trial| {
            if let Some(trial) = trial {
                tally.take_again(postponed[index].0.clone(), trial);
            }
            let all = postponed.len();
            observer.progress(&format!("{} of {all} large inputs answered", index + 1))?;
            Ok(tally.flow())
        })
    }

    /// Makes a postponed input anew and judges it. Gives None if all references have fallen behind.
    fn try_again(
        &self,
        source: &Source,
        bytes: usize,
        keeper: &mut Keeper,
    ) -> Result<Option<Trial>> {
        let ask = full_time_for(source);
        if !self.tester.pace.would_ask_anyone(ask, bytes) {
            return Ok(None);
        }
        let Ok(bytes) = self.inputs.make(source, keeper)? else {
            return Ok(None);
        };
        let input = Input::write(&bytes, keeper)?;
        // A generator that ignores its seed has made another input this time.
        if !source.is_from_description()
            && !matches!(
                self.inputs.legality(source, &input, keeper)?,
                Legality::Legal
            )
        {
            return Ok(None);
        }
        let options = TrialOptions {
            is_large: true,
            ..self.tester.options(ask, Check::Never)
        };
        Ok(Some(self.tester.judge(&input, None, options, keeper)?))
    }
}

fn full_time_for(large: &Source) -> Ask {
    Ask::Large {
        is_near_the_limits: large.is_near_the_limits(),
    }
}
