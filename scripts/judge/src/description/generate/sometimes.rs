//! Makes about half of the inputs meet each `sometimes` rule.
//!
//! Every input is first made without those rules. Then a coin is tossed for each rule, and the
//! input is made again by a plan in which the chosen ones are `where` rules, so they are built just
//! as those are. The first input stands if the second cannot be made, or is not of the same size.

use super::build::Generated;
use super::work::Effort;
use crate::description::fault::Fault;
use crate::description::plan::Plan;
use crate::support::random::Random;

/// A rule may well be impossible at some size, and that must not slow down a thousand inputs.
const BRIEF_EFFORT: Effort = Effort {
    base_work: 5_000.0,
    draws_per_value: 10.0,
};

/// Two inputs are of the same size if one has at most `SIZE_FACTOR` times the values of the other,
/// and `SIZE_SLACK` more. So `sometimes n >= 1000` gives no brute force a long list, and
/// `sometimes n == 1` leaves the largest inputs large.
const SIZE_FACTOR: usize = 4;
const SIZE_SLACK: usize = 20;

/// One bit for each rule, which says whether an input is to meet it.
#[derive(Clone, Copy)]
pub struct Coins(u64);

impl Coins {
    pub fn for_small(seed: u64, size: usize) -> Coins {
        // The seed is inverted to keep these apart from the numbers that draw the input.
        Coins(Random(Random(!seed).bits() ^ size as u64).bits())
    }

    /// There are too few shapes to leave this to luck. The first rule is met by every second shape,
    /// and each round of the shapes turns all coins of the round before.
    pub fn for_largest(shape: u64, round: u64) -> Coins {
        let coins = (Random(shape).bits() << 1) | (shape % 2);
        Coins(if round % 2 == 1 { !coins } else { coins })
    }

    fn chooses(self, rule: usize) -> bool {
        self.0.rotate_right(rule as u32) & 1 == 1
    }
}

/// Returns what `make` gives for the rules that the coins choose, or else what it gives for none.
pub fn with_sometimes(
    plan: &Plan,
    coins: Coins,
    make: impl Fn(&Plan, Effort) -> Result<Generated, Fault>,
) -> Result<Generated, Fault> {
    let ordinary = make(plan, Effort::USUAL)?;
    let rules = 0..plan.syntax.sometimes.len();
    let mut chosen: Vec<usize> = rules.filter(|&rule| coins.chooses(rule)).collect();
    Random(coins.0).shuffle(&mut chosen);
    while !chosen.is_empty() {
        let strict = Plan::new(plan.syntax.requiring(&chosen));
        if let Ok(special) = make(&strict, BRIEF_EFFORT)
            && are_of_one_size(&special, &ordinary)
        {
            return Ok(special);
        }
        // The rules may only contradict each other, so half of them get another try.
        chosen.truncate(chosen.len() / 2);
    }
    Ok(ordinary)
}

fn are_of_one_size(a: &Generated, b: &Generated) -> bool {
    a.values.max(b.values) <= SIZE_FACTOR * a.values.min(b.values) + SIZE_SLACK
}
