//! Searches, within a budget, for a smaller input that fails in the same way.
//!
//! Candidates come from the description's shrinker if there is a description, from `guess` if there
//! is a validator, and else from the generator with other seeds. This module only tests them: a
//! candidate becomes the new best if it is legal and gets the same verdict.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use super::references::Patience;
use super::refine::add_cause;
use super::rig::write_input;
use super::trial::{Checks, Scrutiny, Trial};
use super::validator::Legality;
use super::{Counterexample, Rig, Shrinking, Source, guess};
use crate::judging::Verdict;
use crate::process::Keeper;
use crate::support::error::{Error, Result};
use crate::support::files::{self, MB};

const MOST_ATTEMPTS: usize = 5000;
const MOST_TIME: Duration = Duration::from_secs(20);
/// A longer input is not taken apart by guessing, as each candidate would cost too much.
const MOST_GUESSED_BYTES: usize = 16 * MB as usize;
/// How many other seeds a generator gets.
const OTHER_SEEDS: usize = 300;

const NO_ANSWERS: &str = "without a reference nothing tells the answer of a smaller input";
const CANNOT_GUESS: &str = "the input was not edited, as it is over 16 MB or is not UTF-8";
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
    rig: &'a Rig<'a>,
    keeper: &'a mut Keeper,
    progress: &'a mut dyn FnMut(usize) -> Result<()>,
    best: &'a mut Counterexample,
    shrinking: Shrinking,
    scrutiny: Scrutiny,
    started: Instant,
    /// The hashes of the candidates so far.
    tried: HashSet<u64>,
}

/// Replaces `found` with the smallest such failure that it can find. After Ctrl-C, that is the best
/// so far.
pub fn shrink(
    rig: &Rig,
    found: &mut Counterexample,
    keeper: &mut Keeper,
    mut progress: impl FnMut(usize) -> Result<()>,
) -> Result<()> {
    let shrinking = found.shrinking.take().unwrap_or(Shrinking {
        from_bytes: found.bytes(),
        attempts: 0,
        has_changed: false,
        caveats: Vec::new(),
    });
    let mut search = Search {
        rig,
        keeper,
        progress: &mut progress,
        scrutiny: scrutiny_for(rig, found),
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

fn is_about_the_answer(found: &Counterexample) -> bool {
    matches!(found.finding.verdict, Verdict::Wa | Verdict::Pe)
}

/// A candidate is looked at no more closely than it takes to show the same failure.
fn scrutiny_for(rig: &Rig, found: &Counterexample) -> Scrutiny {
    let mut limits = rig.examiner.limits;
    // An input that only just passes the limit would fail one day and pass the next.
    if found.finding.verdict == Verdict::Tle {
        limits.wall += limits.cpu;
        limits.cpu = limits.cpu * 3 / 2;
    }
    Scrutiny {
        patience: if is_about_the_answer(found) {
            Patience::FirstOnly
        } else {
            Patience::None
        },
        checks: if found.finding.trap.is_some() {
            Checks::Always
        } else {
            Checks::Never
        },
        limits,
        survives_reference_crash: true,
    }
}

impl Search<'_> {
    fn run(&mut self) -> Result<()> {
        match self.try_candidates() {
            Ok(()) => {}
            Err(Stop::Budget) => self.shrinking.caveats.push(OUT_OF_BUDGET),
            Err(Stop::Error(error)) => return Err(error),
        }
        self.confirm()?;
        add_cause(self.rig, self.best, self.keeper)
    }

    fn try_candidates(&mut self) -> OrStop<()> {
        let rig = self.rig;
        let was_compared = is_about_the_answer(self.best) && self.best.expected.is_some();
        if was_compared && rig.examiner.needs_answer() && !rig.has_reference() {
            self.shrinking.caveats.push(NO_ANSWERS);
            return Ok(());
        }
        let input = self.best.input.clone().unwrap_or_default();
        if let Some(description) = &rig.description {
            return description
                .spec
                .shrink(&input, &mut |candidate| self.attempt(candidate));
        }
        if rig.validator.is_none() {
            self.shrinking.caveats.push(NO_RULES);
            return self.try_other_seeds();
        }
        match str::from_utf8(&input) {
            Ok(text) if text.len() <= MOST_GUESSED_BYTES => {
                let style = rig.examiner.entry.settings.style();
                guess::shrink(text, style, &mut |candidate| {
                    self.attempt(candidate.as_bytes())
                })
            }
            _ => {
                self.shrinking.caveats.push(CANNOT_GUESS);
                self.try_other_seeds()
            }
        }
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
            if let Ok(input) = self.rig.make(&source, self.keeper)?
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
        (self.progress)(self.best.bytes())?;
        let path = write_input(candidate, self.keeper)?;
        // A guess may be so far from legal that the validator crashes. That rejects it too.
        if !matches!(self.rig.validate(&path, self.keeper)?, Legality::Legal) {
            return Ok(false);
        }
        match self
            .rig
            .judge(candidate, &path, None, self.scrutiny, self.keeper)?
        {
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
        let rests_on_one_of_several = self.shrinking.has_changed && self.rig.references.len() > 1;
        if self.best.expected.is_some() && !rests_on_one_of_several {
            return Ok(());
        }
        let scrutiny = Scrutiny {
            patience: Patience::Full,
            limits: self.rig.examiner.limits,
            ..self.scrutiny
        };
        let input = self.best.input.clone().unwrap_or_default();
        let path = write_input(&input, self.keeper)?;
        match self.rig.judge(&input, &path, None, scrutiny, self.keeper)? {
            // Where the references disagree, a crash is still the solution's, but a WA may not be.
            Trial::Failed(again) if again.blames_solution() || is_about_the_answer(self.best) => {
                self.adopt(*again);
            }
            Trial::Passed(_) if self.best.finding.trap.is_some() => {
                self.shrinking.caveats.push(CLEARED);
            }
            _ => {}
        }
        Ok(())
    }
}
