//! Makes inputs from a description, and hands out none that is illegal.
//!
//! This description serves as the example:
//!
//! ```text
//! n:1..1000 k:1..n
//! a[n]:1..50
//! where k != 2 and sum(a) <= 2000 and a[1] * a[n] % 2 == 0
//! ```
//!
//! 1. **Plan**, once for a description. `n` is a size, `k` is an index and `a` holds items. `k !=
//!    2` becomes a *guard*, which is tested as soon as `k` is drawn. The sum becomes a *mend*,
//!    which changes `a` once all of it is drawn. Nothing can build the product, so it is left to
//!    luck.
//! 2. **Recipe**, once for an input. At size 20, `n` is at most 5. Each field gets a *mode*, such
//!    as "sorted, and near zero".
//! 3. **Draw.** `walk` goes through the description in the order of the input. `field` gives each
//!    number a value by its mode, and `text` does so for a pattern. Say that `n` is 4, `k` is 3 and
//!    `a` is `7 9 9 41`.
//! 4. **Mend**, at the end of each loop. If `a` adds up to more than 2000, its items are lowered.
//! 5. **Check and retry.** The walk checks each `where` as it is written, whatever the plan did for
//!    it. Here `7 * 41` is odd, so the walk is *stuck*, and it blames the fields that the rule
//!    names. It goes back to one of them and raises their *looseness*, which lets them stray
//!    further from their modes each time. After too much `work` it gives up, and names the rule's
//!    line.
//! 6. **Write and read back.** `build` writes the values as text. Unless the description is plain,
//!    the text is read again as a user's case would be, and one that does not fit is drawn anew.
//!
//! All choices come from one seeded stream of random numbers. A change to the order in which they
//! are taken changes the input that a seed gives.

mod build;
mod field;
mod lengths;
mod looseness;
mod sometimes;
mod stuck;
mod text;
mod turns;
mod walk;
mod work;

use super::fault::Fault;
use super::plan::Plan;
use super::recipe::Recipe;
use super::recipe::largest::{Shape, largest_recipe};
use super::recipe::small::any_recipe;
use super::value::Value;
use super::write::write;
use crate::support::random::Random;
pub use build::Generated;
use build::build;
use sometimes::{Coins, with_sometimes};
use walk::Walk;
use work::Effort;

/// When no input of this size or less is found, no smaller one is tried.
const LAST_RESORT_SIZE: usize = 8;

/// Makes an input below the largest size. A rule that is met by luck may only be met by a smaller
/// input, which then has to do.
pub fn small(plan: &Plan, seed: u64, size: usize) -> Result<Generated, Fault> {
    let make = |plan: &Plan, effort| {
        let mut random = Random(Random(seed).bits() ^ size as u64);
        let recipe = any_recipe(plan, &mut random, size);
        build(plan, &recipe, random, effort)
    };
    match with_sometimes(plan, Coins::for_small(seed, size), make) {
        Err(_) if size > LAST_RESORT_SIZE => small(plan, seed, size / 3),
        result => result,
    }
}

/// Makes the input of one shape, with its counts at `share` of their limits. The seeds from 1 go
/// through `shapes` in rounds.
pub fn largest(plan: &Plan, shapes: &[Shape], seed: u64, share: f64) -> Result<Generated, Fault> {
    let count = shapes.len() as u64;
    // Seed 1 is the first shape of the first round, and seed 0 is the last shape.
    let index = seed.checked_sub(1).unwrap_or(count - 1);
    let shape = index % count;
    let round = index / count;
    let make = |plan: &Plan, effort| {
        let recipe = largest_recipe(plan, &shapes[shape as usize], share);
        build(plan, &recipe, Random(seed), effort)
    };
    match with_sometimes(plan, Coins::for_largest(shape, round), make) {
        // A description is not at fault if its rules only rule out one shape, as `a % b == 0`
        // does for a small `a` beside a large `b`. The first shape stands in.
        Err(_) if shape > 0 => largest(plan, shapes, 1, share),
        result => result,
    }
}

/// Returns the legal input that is nearest to `model`, if one is found at the first try.
pub fn follow(plan: &Plan, recipe: &Recipe, model: &[Value]) -> Option<Vec<u8>> {
    let mut walk = Walk::new(plan, recipe, Random(0), Effort::USUAL);
    let values = walk.follow(model).ok()?;
    Some(write(&plan.syntax, &values))
}
