//! Searches, within a budget, for a smaller input that fails in the same way.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use super::reference::Patience;
use super::rig::{Checks, Scrutiny, Trial};
use super::{Counterexample, Rig, guess};
use crate::judging::Verdict;
use crate::process::{Keeper, Limits};
use crate::support::error::{Error, Result};
use crate::support::files::{self, MB};

const MAX_TRIES: usize = 5000;
const MAX_TIME: Duration = Duration::from_secs(20);
/// A larger input is not taken apart by guessing: each candidate would cost too much.
const MAX_GUESSED: usize = 16 * MB as usize;
const REGENERATIONS: usize = 300;

pub struct Shrinking {
    pub from_bytes: usize,
    pub tries: usize,
    /// Why a smaller input may exist, and what else to know.
    pub caveats: Vec<&'static str>,
}

enum Stop {
    Budget,
    Error(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Stop::Error(error)
    }
}

struct Search<'a> {
    rig: &'a Rig<'a>,
    scrutiny: Scrutiny,
    keeper: &'a mut Keeper,
    best: &'a mut Counterexample,
    progress: &'a mut dyn FnMut(usize) -> Result<()>,
    started: Instant,
    tried: HashSet<u64>,
}

/// Replaces `found` with the smallest such failure that it can find. On Ctrl-C that is the best so far.
pub fn shrink(
    rig: &Rig,
    found: &mut Counterexample,
    keeper: &mut Keeper,
    mut progress: impl FnMut(usize) -> Result<()>,
) -> Result<()> {
    let (input, verdict, limits) = (
        found.input.clone().unwrap_or_default(),
        found.finding.verdict,
        rig.examiner.limits,
    );
    let is_about_the_answer = matches!(verdict, Verdict::Wa | Verdict::Pe);
    let scrutiny = Scrutiny {
        is_largest: false,
        patience: if is_about_the_answer {
            Patience::Short
        } else {
            Patience::None
        },
        checks: found.finding.trap.as_ref().map(|_| Checks::Always),
        // An input that only just passes the limit would fail one day and pass the next.
        limits: match verdict {
            Verdict::Tle => Limits {
                cpu: limits.cpu * 3 / 2,
                wall: limits.wall + limits.cpu,
                ..limits
            },
            _ => limits,
        },
    };
    let lacks_answers = is_about_the_answer
        && found.expected.is_some()
        && !rig.has_reference()
        && rig.examiner.needs_answer();
    let (started, tried) = (Instant::now(), HashSet::new());
    let mut search = Search {
        rig,
        scrutiny,
        keeper,
        best: found,
        progress: &mut progress,
        started,
        tried,
    };
    let mut caveats = Vec::new();
    let ended = match (&rig.description, str::from_utf8(&input)) {
        _ if lacks_answers => {
            caveats.push("without a reference nothing tells the answer of a smaller input");
            Ok(())
        }
        (Some(description), _) => description
            .spec
            .shrink(&input, &mut |input| search.attempt(input)),
        (None, Ok(text)) if rig.validator.is_some() && text.len() <= MAX_GUESSED => {
            guess::shrink(text, rig.examiner.entry.settings.style(), &mut |text| {
                search.attempt(text.as_bytes())
            })
        }
        (None, _) => {
            caveats.push(match rig.validator {
                Some(_) => "the input was not edited, as it is over 16 MB or is not UTF-8",
                None => {
                    "the input was not edited: without a validator or a description nothing \
                     tells which are legal"
                }
            });
            search.regenerate()
        }
    };
    let tries = search.tried.len();
    let finished = match ended {
        Ok(()) => search.conclude(&mut caveats),
        Err(Stop::Budget) => {
            caveats.push("the budget for shrinking ran out; this is the best so far");
            search.conclude(&mut caveats)
        }
        Err(Stop::Error(error)) => Err(error),
    };
    match finished {
        Err(Error::Stopped) => caveats.push("it was interrupted; this is the best so far"),
        finished => finished?,
    }
    found.shrinking = Some(Shrinking {
        from_bytes: input.len(),
        tries,
        caveats,
    });
    Ok(())
}

impl Search<'_> {
    fn check_budget(&self) -> std::result::Result<(), Stop> {
        if self.tried.len() < MAX_TRIES && self.started.elapsed() < MAX_TIME {
            Ok(())
        } else {
            Err(Stop::Budget)
        }
    }

    /// The failure on `input`, if it is legal and there is one.
    fn failure(&mut self, input: &[u8], scrutiny: Scrutiny) -> Result<Option<Counterexample>> {
        if self.rig.objection(input, false, self.keeper)?.is_some() {
            return Ok(None);
        }
        Ok(
            match self
                .rig
                .judge(input.to_vec(), None, scrutiny, self.keeper)?
            {
                Trial::Failed(failure) => Some(Counterexample {
                    origin: self.best.origin.clone(),
                    ..*failure
                }),
                Trial::Passed(..) | Trial::Filtered => None,
            },
        )
    }

    /// Whether `input` is legal and fails in the same way. If so it is the new best.
    fn attempt(&mut self, input: &[u8]) -> std::result::Result<bool, Stop> {
        self.check_budget()?;
        if !self.tried.insert(files::hash(input)) {
            return Ok(false);
        }
        let length = self.best_length();
        (self.progress)(length)?;
        let failure = self.failure(input, self.scrutiny)?;
        let same = failure.filter(|failure| failure.finding.verdict == self.best.finding.verdict);
        Ok(same.map(|failure| *self.best = failure).is_some())
    }

    fn best_length(&self) -> usize {
        self.best.input.as_ref().map_or(0, Vec::len)
    }

    /// Tries other seeds, at sizes up to the one that failed.
    fn regenerate(&mut self) -> std::result::Result<(), Stop> {
        for recipe in self
            .best
            .origin
            .clone()
            .map(|(_, recipe)| recipe.variations(REGENERATIONS))
            .unwrap_or_default()
        {
            self.check_budget()?;
            if let Ok(input) = self.rig.make(&recipe, self.keeper)?
                && input.len() < self.best_length()
            {
                self.attempt(&input)?;
            }
        }
        Ok(())
    }

    /// Judges the best input under the real limits and with the reference, and explains it.
    fn conclude(&mut self, caveats: &mut Vec<&'static str>) -> Result<()> {
        if self.scrutiny.patience == Patience::None && self.best.expected.is_none() {
            let scrutiny = Scrutiny {
                patience: Patience::Short,
                limits: self.rig.examiner.limits,
                ..self.scrutiny
            };
            match self.failure(&self.best.input.clone().unwrap_or_default(), scrutiny)? {
                Some(again) if again.finding.verdict != Verdict::Je => *self.best = again,
                None if self.best.finding.trap.is_some() => caveats.push(
                    "this answer is right all the same, but a larger one could not be checked; \
                     if it is meant to wrap around, say so in the code",
                ),
                _ => {}
            }
        }
        self.rig.explain(self.best, self.keeper)
    }
}
