//! Tells a program that reads unset memory from one that is merely random.
//!
//! A checked build of C or C++ fills unset memory with a pattern, where the site's build often
//! finds zeros. So a program that reads such memory gives one answer in the checked build, always
//! the same, and another in the site's. A random program may do so once, but not time after time.

use std::path::Path;
use std::time::{Duration, Instant};

use super::checked::{CheckedRun, run_checked};
use super::launch::launch;
use super::output::are_identical;
use super::trap::Trap;
use crate::language::{Program, Submission};
use crate::process::{Job, Keeper};
use crate::support::error::Result;

const CAUSE: &str = "the checked build gives another answer, so it likely reads unset memory: \
    a variable, an array or a result of malloc or new that was given no value";

/// A coin that is tossed in both builds survives this many rounds once in a million times.
const ROUNDS: usize = 10;
/// A slow program gets fewer rounds, but at least `FEWEST_ROUNDS`.
const TIME_BUDGET: Duration = Duration::from_secs(3);
const FEWEST_ROUNDS: usize = 2;

/// Gives a trap if the checked build keeps giving `checked_output`, and the site's build never does.
pub fn confirm(
    plain: &Program,
    checked: &Program,
    job: &Job,
    checked_output: &Path,
    keeper: &mut Keeper,
) -> Result<Option<Trap>> {
    const REPEATED: &str = "repeated-output";
    let start = Instant::now();
    for round in 1..=ROUNDS {
        // The builds take turns, so that a seed from the clock cannot keep them apart.
        let run = launch(plain, job.clone(), REPEATED, keeper)?;
        if run.failure.is_some() || are_identical(&run.output, checked_output)? {
            return Ok(None);
        }
        let CheckedRun::Ended(output) = run_checked(checked, job.clone(), REPEATED, keeper)? else {
            return Ok(None);
        };
        if !are_identical(&output, checked_output)? {
            return Ok(None);
        }
        if round >= FEWEST_ROUNDS && start.elapsed() > TIME_BUDGET {
            break;
        }
    }
    Ok(Some(Trap::Undefined(CAUSE.to_owned())))
}

/// Whether the program may search until its time is up. The slower build then gets less far.
pub fn may_race_the_clock(source: &Submission, time: Duration) -> bool {
    const SHORTEST_SEARCH: Duration = Duration::from_millis(50);
    const CLOCKS: [&str; 3] = ["clock", "gettimeofday", "time("];
    time >= SHORTEST_SEARCH && CLOCKS.iter().any(|clock| source.mentions(clock))
}
