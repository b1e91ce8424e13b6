//! Shrinks a failing input to a smaller one that is legal and still fails.
//!
//! The shrinker never edits text. It reads the input into the values of its fields, edits those,
//! and has the generator *follow* the edited values: the generator keeps each value that the
//! description allows, and puts the nearest legal one in place of any other. So an edit need not
//! be legal by itself. With `n:1..9` and `a[n]:1..9`, one step goes like this:
//!
//! ```text
//! the least input so far     3 / 7 5 8      n = 3, a = [7, 5, 8]
//! an edit clears an item                    n = 3, a = [7, 5, 0]
//! the generator follows      3 / 7 5 1      this is the candidate
//! ```
//!
//! Every edit ends in [`Shrinker::offer`]. That reads the candidate back, so the caller sees only
//! legal inputs. It also requires the candidate to be new and to have a lower `Weight`, which is
//! why shrinking ends. If the caller says that the candidate fails, it is the new least input.
//!
//! The edits come in two families, and the second is tried only when the first achieves nothing.
//! After any progress the search starts over, until neither family helps.
//!
//! | File | Its edits |
//! |---|---|
//! | `drop` | Make the input shorter: take out items, tests, rows, vertices or letters |
//! | `lower` | Make it simpler: move numbers towards 0, and letters towards the first of a class |
//!
//! `drop` chooses what goes. `things` finds what else in the input refers to that, and `removal`
//! builds the values that are left. A new kind of edit is a function that builds values and calls
//! `offer`, and it is called from `drop_parts` or `lower_values`. It has an effect only if it
//! lowers the weight: one that just sorts a list would also need a new field in `Weight`.

mod drop;
mod lower;
mod removal;
mod shrinker;
mod things;

use super::plan::Plan;
use shrinker::{Halt, Progress, Shrinker};

/// Offers ever smaller legal inputs to `fails`, until none helps or it returns an error.
pub fn shrink<E>(
    plan: &Plan,
    input: &[u8],
    fails: &mut dyn FnMut(&[u8]) -> Result<bool, E>,
) -> Result<(), E> {
    let mut result = Ok(());
    let mut ask = |candidate: &[u8]| {
        fails(candidate).map_err(|error| {
            result = Err(error);
            Halt
        })
    };
    if let Some(mut shrinker) = Shrinker::new(plan, input, &mut ask) {
        while let Ok(true) = try_edits(&mut shrinker) {}
    }
    result
}

fn try_edits(shrinker: &mut Shrinker) -> Progress {
    Ok(drop::drop_parts(shrinker)? || lower::lower_values(shrinker)?)
}
