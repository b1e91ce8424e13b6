//! Searches, within a budget, for a smaller input that fails in the same way.
//!
//! Candidates come from the description's shrinker if there is a description, from a layout that
//! `draft` infers if there is a validator, and else from the generator with other seeds. This module only tests them: a
//! candidate becomes the new best if it is legal and gets the same verdict.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use super::counterexample::{Counterexample, Shrinking};
use super::inputs::{Input, Inputs};
use super::observer::Observer;
use super::pace::Ask;
use super::source::{SMALL_BYTES, Source};
use super::trial::{Check, Tester, Trial, TrialOptions};
use super::validator::Legality;
use crate::draft;
use crate::judging::Verdict;
use crate::problem::cases::Case;
use crate::process::Keeper;
use crate::support::error::{Error, Result};
use crate::support::files;

const MOST_ATTEMPTS: usize = 5000;
const MOST_TIME: Duration = Duration::from_secs(20);
/// So many short cases help to tell the layout of an input that has no description.
const CASES_FOR_A_LAYOUT: usize = 4;
/// How many other seeds a generator gets.
const OTHER_SEEDS: usize = 300;

const NO_ANSWERS: &str = "without a reference nothing tells the answer of a smaller input";
const NO_LAYOUT: &str = "without a description, an input this long or not in UTF-8 is not edited";
const NO_RULES: &str =
    "the input was not edited: without a validator or a description nothing tells which are legal";
const OUT_OF_BUDGET: &str = "the budget for shrinking ran out; this is the best so far";
const INTERRUPTED: &str = "it was interrupted; this is the best so far";
const CLEARED: &str = "this answer is right all the same, but a larger one could not be checked; \
    if it is meant to wrap around, say so in the code";

/// Why the search ended before it ran out of candidates.
enum Stop {
    Budget,
    Error(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Stop::Error(error)
    }
}

type OrStop<T> = std::result::Result<T, Stop>;

struct Search<'a> {
    tester: &'a Tester<'a>,
    inputs: &'a Inputs,
    cases: &'a [Case],
    keeper: &'a mut Keeper,
    observer: &'a mut dyn Observer,
    best: &'a mut Counterexample,
    shrinking: Shrinking,
    options: TrialOptions,
    started: Instant,
    /// The hashes of the candidates so far.
    tried: HashSet<u64>,
}

/// Replaces `found` with the smallest such failure that it can find. After Ctrl-C, that is the best
/// so far.
pub fn shrink(
    tester: &Tester,
    inputs: &Inputs,
    cases: &[Case],
    found: &mut Counterexample,
    keeper: &mut Keeper,
    observer: &mut dyn Observer,
) -> Result<()> {
    let shrinking = found.shrinking.take().unwrap_or(Shrinking {
        from_bytes: found.bytes(),
        attempts: 0,
        has_changed: false,
        caveats: Vec::new(),
    });
    let mut search = Search {
        tester,
        inputs,
        cases,
        keeper,
        observer,
        options: options_for(tester, found),
        best: found,
        shrinking,
        started: Instant::now(),
        tried: HashSet::new(),
    };
    match search.run() {
        Ok(()) => {}
        Err(Error::Stopped) => search.shrinking.caveats.push(INTERRUPTED),
        Err(error) => return Err(error),
    }
    search.best.shrinking = Some(search.shrinking);
    Ok(())
}

/// A candidate is looked at no more closely than it takes to show the same failure.
fn options_for(tester: &Tester, found: &Counterexample) -> TrialOptions {
    let mut limits = tester.examiner.limits;
    // An input that only just passes the limit would fail one day and pass the next.
    if found.finding.verdict == Verdict::Tle {
        limits.wall += limits.cpu;
        limits.cpu = limits.cpu * 3 / 2;
    }
    TrialOptions {
        ask: if found.is_about_the_answer() {
            Ask::Anyone
        } else {
            Ask::Nobody
        },
        check: if found.finding.trap.is_some() {
            Check::Always
        } else {
            Check::Never
        },
        limits,
        is_large: true,
    }
}

impl Search<'_> {
    fn run(&mut self) -> Result<()> {
        match self.try_candidates() {
            Ok(()) => {}
            Err(Stop::Budget) => self.shrinking.caveats.push(OUT_OF_BUDGET),
            Err(Stop::Error(error)) => return Err(error),
        }
        self.confirm()
    }

    fn try_candidates(&mut self) -> OrStop<()> {
        let Search { tester, inputs, .. } = *self;
        let was_compared = self.best.is_about_the_answer() && self.best.expected.is_some();
        if was_compared && tester.examiner.needs_answer() && tester.references.is_empty() {
            self.shrinking.caveats.push(NO_ANSWERS);
            return Ok(());
        }
        let input = self.best.input.clone().unwrap_or_default();
        if let Some(file) = &inputs.description {
            return file
                .description
                .shrink(&input, &mut |candidate| self.attempt(candidate));
        }
        if inputs.validator.is_none() {
            self.shrinking.caveats.push(NO_RULES);
            return self.try_other_seeds();
        }
        if input.len() > draft::MAX_SHRUNK_BYTES || str::from_utf8(&input).is_err() {
            self.shrinking.caveats.push(NO_LAYOUT);
            return self.try_other_seeds();
        }
        let style = tester.examiner.entry.settings.style();
        let cases = short_inputs(self.cases)?;
        draft::shrink(&input, &cases, style, &mut |candidate| {
            self.attempt(candidate)
        })
    }

    /// Runs the generator that made the input again, at sizes up to the one that failed.
    fn try_other_seeds(&mut self) -> OrStop<()> {
        let Some(&Source::Generator { index, seed, size }) = self.best.source() else {
            return Ok(());
        };
        for step in 0..OTHER_SEEDS {
            self.check_budget()?;
            let source = Source::Generator {
                index,
                // These bits change, so the seed still fits a C `int`.
                seed: seed ^ (step as u64 + 1),
                size: size.map(|size| 1 + size * step / OTHER_SEEDS),
            };
            if let Ok(input) = self.inputs.make(&source, self.keeper)?
                && input.len() < self.best.bytes()
            {
                self.attempt(&input)?;
            }
        }
        Ok(())
    }

    fn check_budget(&self) -> OrStop<()> {
        if self.tried.len() >= MOST_ATTEMPTS || self.started.elapsed() >= MOST_TIME {
            return Err(Stop::Budget);
        }
        Ok(())
    }

    /// Gives whether the candidate is legal and fails in the same way. If so, it is the new best.
    fn attempt(&mut self, candidate: &[u8]) -> OrStop<bool> {
        self.check_budget()?;
        if !self.tried.insert(files::hash(candidate)) {
            return Ok(false);
        }
        self.shrinking.attempts += 1;
        let status = format!("shrinking: {} bytes", self.best.bytes());
        self.observer.progress(&status)?;
        let input = Input::write(candidate, self.keeper)?;
        // A candidate may be so far from legal that the validator crashes. That rejects it too.
        if !matches!(
            self.inputs.validate(&input.path, self.keeper)?,
            Legality::Legal
        ) {
            return Ok(false);
        }
        match self.tester.judge(&input, None, self.options, self.keeper)? {
            Trial::Failed(failure) if failure.finding.verdict == self.best.finding.verdict => {
                self.shrinking.has_changed = true;
                self.adopt(*failure);
                Ok(true)
            }
            _ => Ok(false),
        }
    }

    fn adopt(&mut self, mut failure: Counterexample) {
        failure.origin = self.best.origin.take();
        *self.best = failure;
    }

    /// Judges the best input once more, under the real limits and with all the references. That
    /// gives it an answer to save, which is not the word of the first reference alone.
    fn confirm(&mut self) -> Result<()> {
        let rests_on_one_of_several =
            self.shrinking.has_changed && self.tester.references.all().len() > 1;
        if self.best.expected.is_some() && !rests_on_one_of_several {
            return Ok(());
        }
        let options = TrialOptions {
            ask: Ask::Everyone,
            limits: self.tester.examiner.limits,
            ..self.options
        };
        let bytes = self.best.input.clone().unwrap_or_default();
        let input = Input::write(&bytes, self.keeper)?;
        match self.tester.judge(&input, None, options, self.keeper)? {
            // Where the references disagree, a crash is still the solution's, but a WA may not be.
            Trial::Failed(again) if again.blames_solution() || self.best.is_about_the_answer() => {
                self.adopt(*again);
            }
            Trial::Failed(fault) => {
                self.best.reference_fault = fault.finding.detail.lines().next().map(String::from);
                self.best.expected = None;
            }
            Trial::Passed(_) if self.best.finding.trap.is_some() => {
                self.shrinking.caveats.push(CLEARED);
            }
            Trial::Passed(_) => {}
        }
        Ok(())
    }
}

fn short_inputs(cases: &[Case]) -> Result<Vec<Vec<u8>>> {
    let mut inputs = Vec::new();
    for case in cases {
        let start = files::read_start(&case.input, SMALL_BYTES + 1)?;
        if start.len() <= SMALL_BYTES {
            inputs.push(start);
        }
        if inputs.len() == CASES_FOR_A_LAYOUT {
            break;
        }
    }
    Ok(inputs)
}
