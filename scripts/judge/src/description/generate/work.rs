//! Counts the work on one input, and says when the input is too large or the search too long.

use super::looseness::Looseness;
use super::stuck::{Drawn, Stuck, Why};
use crate::description::recipe::modes::Turn;
use crate::description::scope::Scope;
use crate::description::value::{Int, MAX_VALUES};

/// No `Effort` allows more work than this for the values of an input.
const MAX_EXTRA_WORK: f64 = 2.0 * MAX_VALUES as f64;

/// Past this much work an input counts as too large, even if no rule has failed.
const MAX_WORK: usize = 4 * MAX_VALUES;

/// A rule can look at this many items in the time that one draw takes.
const LOOKS_PER_DRAW: usize = 8;

/// How much work is done before the generator gives up.
#[derive(Clone, Copy)]
pub struct Effort {
    /// The work that any input may take, however small it is.
    pub base_work: f64,
    /// A large input may also draw each of its values this many times.
    pub draws_per_value: f64,
}

impl Effort {
    pub const USUAL: Effort = Effort {
        base_work: 300_000.0,
        draws_per_value: 40.0,
    };
}

pub struct Work {
    /// How many values were drawn so far, kept or not.
    pub done: usize,
    effort: Effort,
    /// How many values the largest loop so far has, which says how much work is reasonable.
    volume: f64,
}

impl Work {
    pub fn new(effort: Effort) -> Work {
        Work {
            done: 0,
            effort,
            volume: 0.0,
        }
    }

    /// Whether it is time to give up. What the rules have looked at in `scope` counts too.
    pub fn is_spent(&self, scope: &Scope) -> bool {
        let extra_work = (self.effort.draws_per_value * self.volume).min(MAX_EXTRA_WORK);
        let done = self.done + scope.work.get() / LOOKS_PER_DRAW;
        done as f64 > self.effort.base_work + extra_work
    }

    /// Refuses `count` values, if as many in each of the turns to come would pass the limit.
    pub fn check_room(
        &mut self,
        count: Int,
        turns: &[Turn],
        looseness: &Looseness,
        line: usize,
    ) -> Drawn<()> {
        let turns_left = |turn: &Turn| (turn.count - turn.index) as f64;
        let times: f64 = turns.iter().map(turns_left).product();
        let volume = count as f64 * times;
        let fits = volume <= MAX_VALUES as f64 && self.done <= MAX_WORK;
        if !fits {
            return Err(Stuck::new(line, Why::TooLarge, Vec::new()));
        }
        // A small input earns no more work by growing in search of luck.
        if volume > self.volume && !looseness.has_grown_for_luck() {
            self.volume = volume;
        }
        Ok(())
    }
}
