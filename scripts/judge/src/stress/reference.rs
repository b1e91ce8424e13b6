//! A reference is expected to be slow. It is asked for as long as it keeps up.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use crate::judging::{OrFinding, Verdict, launch};
use crate::language::Program;
use crate::process::{Job, Keeper, Limits};
use crate::support::error::Result;
use crate::support::files;

/// For one answer, and for all the time that it loses against the solution.
const ONE_RUN: Duration = Duration::from_secs(2);
const BUDGET: Duration = Duration::from_secs(3);

#[derive(Clone, Copy, PartialEq)]
pub enum Patience {
    /// It gets a checker's limits, and passing them is JE.
    Required,
    /// It gets those limits, and may pass them.
    Long,
    /// It gets `ONE_RUN`.
    Short,
    /// The same, and it is not asked where it has already proved too slow.
    Paced,
    /// It is not asked.
    None,
}

pub struct Reference {
    program: Program,
    limits: Limits,
    pace: Mutex<Pace>,
}

struct Pace {
    lost: Duration,
    /// Its quickest run, which is about what starting it costs.
    start_up: Duration,
    /// The bytes of the shortest input that it could not answer.
    too_long: u64,
}

impl Reference {
    pub fn new(program: Program, limits: Limits) -> Reference {
        let pace = Pace {
            lost: Duration::ZERO,
            start_up: ONE_RUN,
            too_long: u64::MAX,
        };
        Reference {
            program,
            limits,
            pace: Mutex::new(pace),
        }
    }

    fn pace(&self) -> MutexGuard<'_, Pace> {
        self.pace.lock().expect("no holder panics")
    }

    /// The file with its answer and the time that it took, if it answers. A crash is JE.
    pub fn answer(
        &self,
        input: &Path,
        patience: Patience,
        keeper: &mut Keeper,
    ) -> Result<OrFinding<Option<(PathBuf, Duration)>>> {
        let bytes = files::size(input)?;
        let has_given_up = |pace: MutexGuard<Pace>| pace.lost > BUDGET || bytes >= pace.too_long;
        let limits = match patience {
            Patience::Required | Patience::Long => self.limits,
            Patience::None => return Ok(Ok(None)),
            Patience::Paced if has_given_up(self.pace()) => return Ok(Ok(None)),
            Patience::Paced | Patience::Short => Limits {
                cpu: ONE_RUN,
                wall: 2 * ONE_RUN,
                ..self.limits
            },
        };
        let job = Job {
            input: Some(input.to_owned()),
            limits,
            ..Job::default()
        };
        let run = launch(&self.program, job, "expected", keeper)?;
        let took = run.outcome.map(|outcome| outcome.wall).unwrap_or_default();
        Ok(match run.failure {
            None => Ok(Some((run.output, took))),
            Some(failure)
                if patience == Patience::Required
                    || matches!(failure.verdict, Verdict::Re | Verdict::Je) =>
            {
                Err(failure.blame("reference").into())
            }
            Some(_) => {
                let mut pace = self.pace();
                (pace.lost, pace.too_long) = (pace.lost + took, pace.too_long.min(bytes));
                Ok(None)
            }
        })
    }

    /// Charges it what one answer took beyond a few times the solution's run and its own start.
    pub fn charge(&self, took: Duration, solution: Duration) {
        let mut pace = self.pace();
        pace.start_up = pace.start_up.min(took);
        let free = 3 * (solution + pace.start_up.min(ONE_RUN / 20)) + ONE_RUN / 200;
        pace.lost += took.saturating_sub(free);
    }
}
