//! Has the references that a model wrote answer some hundreds of its inputs, on which they must agree.
//! `Inputs::make` and `Inputs::validate` leave each input in the worker's `input_file`, where they read it.
//!
//! The brute force is expected to be slow. Each class of sizes allows a reference a few runs that
//! pass their time or, for the brute force on large inputs, crash. After those it is not asked about
//! that class again.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use super::evidence::{self, cause, on_input};
use super::inputs::{Draw, Inputs, Made, Maker, input_file};
use crate::description::{BRUTE_SIZE, LARGEST_SIZE};
use crate::judging::Finding;
use crate::process::{Keeper, Pool};
use crate::reference::{Ending, References, Response};
use crate::stress::Legality;
use crate::support::error::Result;
use crate::support::files::{self, MB};

/// Past this, only the essential inputs are still tried.
const TIME_BUDGET: Duration = Duration::from_secs(6);
const TIME_TO_SHRINK: Duration = Duration::from_secs(2);
/// The CPU time for an answer of the brute force, and of the fast reference.
const BRUTE_TIME: Duration = Duration::from_millis(400);
const FAST_TIME: Duration = Duration::from_secs(1);

/// The references must agree on this many inputs, or on half of them where there are few.
const FEWEST_AGREED: usize = 20;
/// The validator must accept one in this many of the description's inputs.
const RAREST_LEGAL: usize = 20;
const EXAMPLES_KEPT: usize = 30;

#[derive(Default)]
pub struct Tally {
    /// The distinct inputs that every reference answered.
    pub agreed: usize,
    /// Some small ones of them.
    pub examples: Vec<Example>,
    /// The first failure of each kind.
    pub failures: Vec<String>,
}

pub struct Example {
    pub input: Vec<u8>,
    pub answer: Vec<u8>,
}

#[derive(Clone, Copy, PartialEq)]
enum SizeClass {
    Small,
    Middling,
    Largest,
}

/// One failure of each kind is enough for a prompt.
#[derive(Clone, Copy, PartialEq)]
enum Fault {
    Making(Maker),
    Answering,
    Disagreement,
}

/// What came of one draw.
enum Trial {
    /// It repeats an earlier input, or its maker has failed already.
    Skipped,
    Filtered(String),
    /// Some reference gave no answer.
    Unanswered,
    Agreed(Option<Example>),
    Failed(Fault, String),
    Disagreed(Vec<u8>),
}

/// What the workers share.
struct Panel<'a> {
    inputs: &'a Inputs,
    references: &'a References<'a>,
    seen: Mutex<HashSet<u64>>,
    /// These are not run again, as a maker may fail by hanging.
    failed_makers: Mutex<Vec<Maker>>,
    /// An entry for each time that a reference, by its index, gave no answer.
    misses: Mutex<Vec<(usize, SizeClass)>>,
}

impl SizeClass {
    fn of(size: usize) -> SizeClass {
        match size {
            ..=BRUTE_SIZE => SizeClass::Small,
            LARGEST_SIZE => SizeClass::Largest,
            _ => SizeClass::Middling,
        }
    }

    fn allowed_misses(self) -> usize {
        match self {
            SizeClass::Small => 8,
            SizeClass::Middling | SizeClass::Largest => 2,
        }
    }
}

pub fn try_inputs(
    inputs: &Inputs,
    references: &References,
    pool: &mut Pool,
    progress: &mut dyn FnMut(&str) -> Result<()>,
) -> Result<Tally> {
    let panel = Panel {
        inputs,
        references,
        seen: Mutex::default(),
        failed_makers: Mutex::default(),
        misses: Mutex::default(),
    };
    let (draws, essential) = inputs.draws();
    let started = Instant::now();
    let mut trials = Vec::new();
    let mut has_failed = false;
    let work = |keeper: &mut Keeper, index: usize| panel.try_draw(draws[index], keeper);
    pool.run(draws.len(), work, |index, trial| {
        progress(&format!("checking input {} of {}", index + 1, draws.len()))?;
        has_failed |= matches!(trial, Trial::Failed(..) | Trial::Disagreed(_));
        trials.push((draws[index], trial));
        if index + 1 >= essential && (has_failed || started.elapsed() > TIME_BUDGET) {
            return Ok(ControlFlow::Break(()));
        }
        Ok(ControlFlow::Continue(()))
    })?;

    let mut failures = Vec::new();
    let mut faults = Vec::new();
    for (draw, trial) in &trials {
        match trial {
            Trial::Failed(fault, failure) if !faults.contains(fault) => {
                faults.push(*fault);
                failures.push(failure.clone());
            }
            Trial::Disagreed(input) if !faults.contains(&Fault::Disagreement) => {
                faults.push(Fault::Disagreement);
                progress("shrinking an input on which the references disagree")?;
                failures.push(panel.disagreement(*draw, input, pool.keeper()?)?);
            }
            _ => {}
        }
    }
    if failures.is_empty() {
        failures.extend(too_few_legal(&trials));
        failures.extend(too_few_answered(&trials, references));
    }
    let mut tally = Tally {
        failures,
        ..Tally::default()
    };
    for (_, trial) in trials {
        if let Trial::Agreed(example) = trial {
            tally.agreed += 1;
            tally.examples.extend(example);
        }
    }
    tally.examples.truncate(EXAMPLES_KEPT);
    Ok(tally)
}

impl Panel<'_> {
    fn try_draw(&self, draw: Draw, keeper: &mut Keeper) -> Result<Trial> {
        if locked(&self.failed_makers).contains(&draw.maker) {
            return Ok(Trial::Skipped);
        }
        let input = match self.inputs.make(draw, keeper)? {
            Made::Legal(input) => input,
            Made::Filtered(reason) => return Ok(Trial::Filtered(reason)),
            Made::Failed(failure) => {
                locked(&self.failed_makers).push(draw.maker);
                return Ok(Trial::Failed(Fault::Making(draw.maker), failure));
            }
        };
        if !locked(&self.seen).insert(files::hash(&input)) {
            return Ok(Trial::Skipped);
        }
        let failed = |finding: &Finding| {
            let failure = format!("On {draw}, {}", cause(finding));
            Trial::Failed(Fault::Answering, on_input(&failure, &input))
        };

        let class = SizeClass::of(draw.size);
        let responses = self.responses(class, keeper)?;
        if let Some(crash) = self.references.first_crash(&responses) {
            return Ok(failed(&crash));
        }
        let path = input_file(keeper);
        let Ok(answer) = self.references.compare(&path, &responses, keeper)? else {
            return Ok(Trial::Disagreed(input));
        };
        let all_answered = responses.len() == self.references.all().len();
        let Some(answer) = answer.filter(|_| all_answered) else {
            return Ok(Trial::Unanswered);
        };
        // An empty answer is often right for a small input, though no sample has one.
        let answer = files::read_start(&answer.file, MB as usize)?;
        if class != SizeClass::Small || answer.trim_ascii().is_empty() {
            return Ok(Trial::Agreed(None));
        }
        if let Err(finding) = self.references.confirm(&path, &responses, keeper)? {
            return Ok(failed(&finding));
        }
        Ok(Trial::Agreed(Some(Example { input, answer })))
    }

    /// Asks about the keeper's `input_file`. Only answers are given, and crashes that are faults.
    fn responses(&self, class: SizeClass, keeper: &mut Keeper) -> Result<Vec<Response>> {
        let mut responses = Vec::new();
        for (index, reference) in self.references.all().iter().enumerate() {
            if self.has_given_up(index, class) {
                continue;
            }
            let is_brute = reference.name.starts_with("brute");
            let time = if is_brute { BRUTE_TIME } else { FAST_TIME };
            let path = input_file(keeper);
            let response = self.references.ask(index, &path, time, keeper)?;
            let is_miss = match response.ending {
                Ending::Answered(_) => false,
                Ending::OverALimit(_) => true,
                Ending::Crashed(_) => is_brute && class != SizeClass::Small,
            };
            if is_miss {
                locked(&self.misses).push((index, class));
            } else {
                responses.push(response);
            }
        }
        Ok(responses)
    }

    fn has_given_up(&self, reference: usize, class: SizeClass) -> bool {
        let misses = locked(&self.misses);
        let own = misses.iter().filter(|miss| **miss == (reference, class));
        own.count() >= class.allowed_misses()
    }

    /// The failure for an input on which the references disagree, shown on the smallest such input
    /// that is soon found.
    fn disagreement(&self, draw: Draw, input: &[u8], keeper: &mut Keeper) -> Result<String> {
        let first_shown = self.who_says_what(input, keeper)?;
        let mut shown = first_shown.unwrap_or_else(|| {
            on_input("They did not do so again, so one of them is random.", input)
        });
        if let Some(description) = &self.inputs.description {
            let started = Instant::now();
            // The error is None when the time is up.
            let ended = description.shrink(input, &mut |smaller| {
                if started.elapsed() > TIME_TO_SHRINK {
                    return Err(None);
                }
                let Some(said) = self.who_says_what(smaller, keeper).map_err(Some)? else {
                    return Ok(false);
                };
                shown = said;
                Ok(true)
            });
            if let Err(Some(error)) = ended {
                return Err(error);
            }
        }
        Ok(format!(
            "The references' answers do not match. One of them or the checker is wrong, or this input \
             must be forbidden. It is {draw}, or was shrunk from that.\n{shown}"
        ))
    }

    /// The input with both answers, if it is legal and they disagree.
    fn who_says_what(&self, input: &[u8], keeper: &mut Keeper) -> Result<Option<String>> {
        if !matches!(self.inputs.validate(input, keeper)?, Legality::Legal) {
            return Ok(None);
        }
        let path = input_file(keeper);
        let mut responses = Vec::new();
        for index in 0..self.references.all().len() {
            responses.push(self.references.ask(index, &path, FAST_TIME, keeper)?);
        }
        let Err(finding) = self.references.compare(&path, &responses, keeper)? else {
            return Ok(None);
        };
        // Of a disagreement's detail, only this line says more than the answers do.
        let mut lines = finding.detail.lines();
        let difference = lines.find_map(|line| line.strip_prefix("against the first of them, "));
        let difference = difference.map_or_else(|| cause(&finding), String::from);
        let mut shown = on_input(&format!("The judge finds: {difference}"), input);
        for response in responses {
            if let Ending::Answered(file) = response.ending {
                let name = &self.references.all()[response.reference].name;
                shown += &evidence::output(&format!("{name} says"), &file)?;
            }
        }
        Ok(Some(shown))
    }
}

fn locked<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().expect("no holder panics")
}

fn too_few_legal(trials: &[(Draw, Trial)]) -> Option<String> {
    let mut drawn = 0;
    let mut reasons = Vec::new();
    for (draw, trial) in trials {
        drawn += usize::from(draw.maker == Maker::Description);
        if let Trial::Filtered(reason) = trial {
            reasons.push(reason);
        }
    }
    if (drawn - reasons.len()) * RAREST_LEGAL >= drawn {
        return None;
    }
    Some(format!(
        "The validator rejects {} of {drawn} random inputs from input.spec, the first with: {}\n\
         Tighten input.spec or, if it cannot state the promise, leave it out.",
        reasons.len(),
        reasons[0]
    ))
}

fn too_few_answered(trials: &[(Draw, Trial)], references: &References) -> Option<String> {
    let mut agreed = 0;
    let mut unanswered = 0;
    for (_, trial) in trials {
        agreed += usize::from(matches!(trial, Trial::Agreed(_)));
        unanswered += usize::from(matches!(trial, Trial::Unanswered));
    }
    // With no reference left, the samples have shown the failure.
    if agreed >= FEWEST_AGREED.min(unanswered) || references.is_empty() {
        return None;
    }
    Some(format!(
        "The references finished only {agreed} of {} inputs in time. Make the brute force \
         quicker, or the generator's small inputs smaller.",
        agreed + unanswered
    ))
}
