//! Decides which references are asked about an input, and how long each is waited for.
//!
//! Nothing says which reference is a brute force, so their times must show it. An answer is *costly*
//! if it takes far longer than the solution and the reference's own start. A reference that has
//! *fallen behind* is asked only about inputs that are shorter than all those that were costly for it.
//! Small and large inputs are counted apart, so a brute force never loses the small ones to the large.
//!
//! - On a small input all references are asked. One falls behind when its costly answers have lost
//!   `SMALL_BUDGET`.
//! - On a large input they are asked until one answers. One falls behind only by running out of time,
//!   so one that needs seconds at the limits still checks every input.
//!
//! In the *opening*, which is the first runs, a large input mostly gets only a glance, as small runs
//! are waiting behind it. If no reference answered, it is asked about again afterwards.
//!
//! All times are CPU times, so a busy machine changes nothing.

use std::cmp::Reverse;
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use crate::reference::Reference;
use crate::support::files::MB;

/// The time for an answer to a small input, and for a second opinion before a solution is blamed.
const ONE_ANSWER: Duration = Duration::from_secs(2);
/// The time for an answer at the problem's limits.
const LONGEST_ANSWER: Duration = Duration::from_secs(4);
/// The time, beside its start, for an answer that the hunt can do without for now.
const GLANCE: Duration = Duration::from_millis(400);
/// A start is taken to cost no more than this.
const SLOWEST_START: Duration = Duration::from_millis(500);
/// An answer is never costly if it takes only this much more than is fair.
const NOISE: Duration = Duration::from_millis(30);
const SMALL_BUDGET: Duration = Duration::from_secs(2);

/// Why the references are asked about an input.
#[derive(Clone, Copy, PartialEq)]
pub enum Ask {
    Nobody,
    Small,
    /// It is large, and the hunt can come back to it.
    Glance,
    Large {
        is_near_the_limits: bool,
    },
    /// It is one of the shrinker's many attempts, for which one answer will do.
    Anyone,
    /// The solution may be blamed for it.
    Everyone,
    /// The user has asked for this very run, and will wait.
    Replay,
}

/// Several workers may share it.
pub struct Pace(Mutex<State>);

struct State {
    records: Vec<Record>,
    slowest_solution: Duration,
}

/// How a reference has done so far. Lengths are those of inputs, in bytes.
struct Record {
    /// Its name ends in `-fast`, which says that it is meant for the largest inputs.
    is_called_fast: bool,
    has_answered: bool,
    /// Its quickest answer, which is about what starting it costs.
    quickest: Duration,
    lost_on_small: Duration,
    shortest_costly_small: usize,
    is_behind_on_large: bool,
    shortest_costly_large: usize,
    /// The shortest large input on which it ran out of time, in a glance too.
    shortest_missed: usize,
}

impl Pace {
    pub fn of(references: &[Reference]) -> Pace {
        let record = |reference: &Reference| {
            let stem = reference.path.file_stem().unwrap_or_default();
            Record {
                is_called_fast: stem.to_string_lossy().ends_with("-fast"),
                has_answered: reference.cases_passed > 0,
                quickest: SLOWEST_START,
                lost_on_small: Duration::ZERO,
                shortest_costly_small: usize::MAX,
                is_behind_on_large: false,
                shortest_costly_large: usize::MAX,
                shortest_missed: usize::MAX,
            }
        };
        Pace(Mutex::new(State {
            records: references.iter().map(record).collect(),
            slowest_solution: Duration::ZERO,
        }))
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().expect("no holder panics")
    }

    /// The indexes of the references, the likeliest to answer a large input first.
    pub fn order(&self) -> Vec<usize> {
        let records = &self.state().records;
        let mut order: Vec<usize> = (0..records.len()).collect();
        order.sort_by_key(|&index| {
            let record = &records[index];
            Reverse((record.shortest_missed, record.is_called_fast))
        });
        order
    }

    pub fn has_anyone_answered(&self) -> bool {
        let records = &self.state().records;
        records.iter().any(|record| record.has_answered)
    }

    /// Whether a large input of the opening should get only a glance. Coming back to it runs the
    /// solution again, and a reference that is called fast would be waited for anyway.
    pub fn is_worth_postponing(&self) -> bool {
        let state = self.state();
        let has_a_fast_one = state.records.iter().any(|record| record.is_called_fast);
        !has_a_fast_one && state.slowest_solution < GLANCE
    }

    /// How long a reference is waited for on an input of so many bytes, or None if it is not asked.
    /// `is_answered` says whether another has answered that input already.
    pub fn time_for(
        &self,
        reference: usize,
        ask: Ask,
        bytes: usize,
        is_answered: bool,
    ) -> Option<Duration> {
        let records = &self.state().records;
        let record = &records[reference];
        let glance = GLANCE + record.quickest;
        match ask {
            Ask::Nobody => None,
            Ask::Replay if !is_answered => Some(Duration::MAX),
            Ask::Everyone | Ask::Replay if is_answered => Some(ONE_ANSWER),
            Ask::Small if !record.keeps_up_on_small(bytes) => None,
            // A second opinion has room for one more start, as a short run's time is mostly that.
            Ask::Small if is_answered => Some(glance + record.quickest),
            // If it misses this one too, it is taken to hang.
            Ask::Small if !records.iter().any(|record| record.has_answered) => Some(LONGEST_ANSWER),
            Ask::Small => Some(ONE_ANSWER),
            _ if is_answered => None,
            Ask::Anyone | Ask::Everyone | Ask::Replay => Some(LONGEST_ANSWER),
            _ if !record.keeps_up_on_large(bytes) => None,
            Ask::Glance if bytes >= record.shortest_missed => None,
            Ask::Glance => Some(glance),
            Ask::Large { is_near_the_limits } => {
                let has_a_fast_one = records.iter().any(|record| record.is_called_fast);
                if record.is_called_fast || (is_near_the_limits && !has_a_fast_one) {
                    return Some(LONGEST_ANSWER);
                }
                Some(time_by_length(bytes))
            }
        }
    }

    pub fn would_ask_anyone(&self, ask: Ask, bytes: usize) -> bool {
        let mut references = self.order().into_iter();
        references.any(|reference| self.time_for(reference, ask, bytes, false).is_some())
    }

    /// Notes that a reference answered after `time`, where the solution took `solution`.
    pub fn count_answer(
        &self,
        reference: usize,
        ask: Ask,
        bytes: usize,
        time: Duration,
        solution: Duration,
    ) {
        let record = &mut self.state().records[reference];
        record.has_answered = true;
        record.quickest = record.quickest.min(time);
        let fair = 3 * (solution + record.quickest) + NOISE;
        if time > fair {
            record.count_cost(ask, bytes, time - fair);
        }
    }

    /// Notes that a reference gave no answer, after `time`.
    pub fn count_miss(&self, reference: usize, ask: Ask, bytes: usize, time: Duration) {
        let record = &mut self.state().records[reference];
        record.count_cost(ask, bytes, time.max(GLANCE));
        if matches!(ask, Ask::Glance | Ask::Large { .. }) {
            record.shortest_missed = record.shortest_missed.min(bytes);
            record.is_behind_on_large |= ask != Ask::Glance;
        }
    }

    pub fn count_solution(&self, time: Duration) {
        let mut state = self.state();
        state.slowest_solution = state.slowest_solution.max(time);
    }
}

impl Record {
    fn keeps_up_on_small(&self, bytes: usize) -> bool {
        self.lost_on_small < SMALL_BUDGET || bytes < self.shortest_costly_small
    }

    fn keeps_up_on_large(&self, bytes: usize) -> bool {
        !self.is_behind_on_large || bytes < self.shortest_costly_large
    }

    fn count_cost(&mut self, ask: Ask, bytes: usize, lost: Duration) {
        match ask {
            Ask::Small => {
                self.lost_on_small += lost;
                self.shortest_costly_small = self.shortest_costly_small.min(bytes);
            }
            Ask::Glance | Ask::Large { .. } => {
                self.shortest_costly_large = self.shortest_costly_large.min(bytes);
            }
            Ask::Nobody | Ask::Anyone | Ask::Everyone | Ask::Replay => {}
        }
    }
}

/// What an efficient script may need for an input of this length: a second, and two for each MB.
fn time_by_length(bytes: usize) -> Duration {
    let megabytes = bytes as f64 / MB as f64;
    Duration::from_secs_f64(1.0 + 2.0 * megabytes).min(LONGEST_ANSWER)
}
