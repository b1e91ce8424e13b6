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
//! legal inputs. It also requires the candidate to be new and to have a lower [`Weight`], which is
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
//! builds the values that are left. A new kind of edit is a method that builds values and calls
//! `offer`, and it is called from `drop_parts` or `lower_values`. It has an effect only if it
//! lowers the weight: one that just sorts a list would also need a new field in [`Weight`].

mod drop;
mod lower;
mod removal;
mod things;

use std::collections::HashSet;
use std::hash::BuildHasher;
use std::ops::Range;

use super::generate::{Plan, Recipe};
use super::read::read;
use super::syntax::{Kind, Slot, Syntax};
use super::value::Value;
use crate::support::random::Random;

/// The bytes of input that may be edited in a row without giving a candidate. The caller's budget
/// counts only candidates, so it would not end a search that finds none.
const MAX_WASTE: usize = 100 << 20;
/// The share of that which one call of `try_stretches` may use, so that others get their turn.
const MAX_WASTE_OF_STRETCHES: usize = MAX_WASTE / 8;
/// What even the shortest edit costs, in bytes.
const EDIT_COST: usize = 200;
/// From this width down, stretches of every width are tried.
const NARROW_STRETCH: usize = 4;

struct Shrinker<'a, E> {
    plan: &'a Plan,
    /// The recipe of the smallest input, which fills any gap in an edit.
    recipe: Recipe,
    /// The values of the least input that fails. See [`with_gaps`].
    values: Vec<Value>,
    /// The weight of that input.
    weight: Weight,
    /// The length of that input.
    bytes: usize,
    /// The hashes of the candidates so far.
    offered: HashSet<u64>,
    /// The bytes that were edited since the last candidate.
    waste: usize,
    fails: &'a mut dyn FnMut(&[u8]) -> Result<bool, E>,
}

/// The measure of an input. The fields are compared in their order.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
struct Weight {
    /// How many numbers, texts and letters the input has.
    parts: usize,
    /// How far they all are from 0, where a letter counts as its code.
    distance: u128,
}

/// Why the search ends before it has run out of edits.
enum Halt<E> {
    Caller(E),
    Wasteful,
}

/// Whether the least input has become smaller.
type Progress<E> = Result<bool, Halt<E>>;

/// Offers ever smaller legal inputs to `fails`, until none helps or it returns an error.
pub fn shrink<E>(
    plan: &Plan,
    input: &[u8],
    fails: &mut dyn FnMut(&[u8]) -> Result<bool, E>,
) -> Result<(), E> {
    let Ok(values) = read(&plan.description, input) else {
        return Ok(());
    };
    let mut shrinker = Shrinker {
        plan,
        recipe: plan.any_recipe(&mut Random(0), 1),
        weight: Weight::of(&plan.description, &values),
        values: with_gaps(&plan.description, values),
        bytes: input.len(),
        offered: HashSet::new(),
        waste: 0,
        fails,
    };
    match shrinker.search() {
        Ok(()) | Err(Halt::Wasteful) => Ok(()),
        Err(Halt::Caller(error)) => Err(error),
    }
}

impl<E> Shrinker<'_, E> {
    fn search(&mut self) -> Result<(), Halt<E>> {
        loop {
            let progress = self.drop_parts()? || self.lower_values()?;
            if !progress {
                return Ok(());
            }
        }
    }

    /// Makes a candidate from edited values, and keeps it if it is legal, lighter and still fails.
    fn offer(&mut self, edited: &[Value]) -> Progress<E> {
        self.count_edit()?;
        if edited == self.values {
            return Ok(false);
        }
        let description = &self.plan.description;
        let Some(candidate) = self.plan.follow(&self.recipe, edited) else {
            return Ok(false);
        };
        let Ok(values) = read(description, &candidate) else {
            return Ok(false);
        };
        let weight = Weight::of(description, &values);
        if weight >= self.weight {
            return Ok(false);
        }
        let hash = self.offered.hasher().hash_one(&candidate);
        let is_new = self.offered.insert(hash);
        if !is_new {
            return Ok(false);
        }

        self.waste = 0;
        let fails = (self.fails)(&candidate).map_err(Halt::Caller)?;
        if fails {
            self.values = with_gaps(description, values);
            self.weight = weight;
            self.bytes = candidate.len();
        }
        Ok(fails)
    }

    /// Counts an edit as waste, which it is until it gives a candidate.
    fn count_edit(&mut self) -> Result<(), Halt<E>> {
        self.waste += self.bytes + EDIT_COST;
        if self.waste > MAX_WASTE {
            return Err(Halt::Wasteful);
        }
        Ok(())
    }

    /// Tries `edit` on the whole of `0..length`, then on its halves, its quarters and so on, each
    /// time from the end. `length` is asked anew after each edit, which may have changed it.
    fn try_stretches(
        &mut self,
        length: impl Fn(&Self) -> usize,
        mut edit: impl FnMut(&mut Self, Range<usize>) -> Progress<E>,
    ) -> Progress<E> {
        let mut waste_of_others = self.waste;
        let mut progress = false;
        let mut width = length(self);
        while width > 0 {
            let mut end = length(self);
            while end > 0 && self.waste < waste_of_others + MAX_WASTE_OF_STRETCHES {
                let start = end.saturating_sub(width);
                progress |= edit(self, start..end)?;
                // A candidate sets the waste back to 0.
                waste_of_others = waste_of_others.min(self.waste);
                end = start.min(length(self));
            }
            let narrower = if width <= NARROW_STRETCH {
                width - 1
            } else {
                width.div_ceil(2)
            };
            width = narrower.min(length(self));
        }
        Ok(progress)
    }

    /// The path to each value of a field, which is its turn in each loop around it. The last value
    /// comes first, so that dropping one leaves the paths to come as they were.
    fn paths(&self, slot: Slot) -> Vec<Vec<usize>> {
        let mut paths = vec![Vec::new()];
        for _ in &self.plan.description.fields[slot].loops {
            for path in std::mem::take(&mut paths) {
                let Some(list) = self.values[slot].at(&path) else {
                    continue;
                };
                for turn in (0..list.items().len()).rev() {
                    paths.push([&path[..], &[turn]].concat());
                }
            }
        }
        paths
    }
}

impl Weight {
    fn of(description: &Syntax, values: &[Value]) -> Weight {
        let mut weight = Weight::default();
        for (field, value) in description.fields.iter().zip(values) {
            if matches!(field.kind, Kind::Derived) {
                continue;
            }
            for leaf in value.leaves() {
                let letters = leaf.letters().unwrap_or_default();
                let distance = match leaf.number() {
                    Some(number) => number.unsigned_abs(),
                    None => letters.iter().map(|&letter| u128::from(letter)).sum(),
                };
                weight.parts += 1 + letters.len();
                weight.distance = weight.distance.saturating_add(distance);
            }
        }
        weight
    }
}

/// Makes one index mean one turn in all lists of a loop. As it is read, a field in a line of an
/// `either` has items only for the turns that took its line. Here it gets a gap for the others.
///
/// ```text
/// repeat 3                  the input    the lines taken   [0, 1, 0]
///   either "add" x:1..9     add 7        x as it is read   [7, 4]
///   or "pop"                pop          x with gaps       [7, unset, 4]
///                           add 4
/// ```
fn with_gaps(description: &Syntax, mut values: Vec<Value>) -> Vec<Value> {
    for (slot, field) in description.fields.iter().enumerate() {
        if let Some((either, line)) = field.branch {
            values[slot] = align(&values[slot], &values[either], line);
        }
    }
    values
}

/// Spreads the items of a field in `line` over the turns, where `taken` says which line each took.
fn align(own: &Value, taken: &Value, line: usize) -> Value {
    let Value::List(turns) = taken else {
        return own.clone();
    };
    let mut items = own.items().iter();
    let mut aligned = Vec::with_capacity(turns.len());
    for turn in turns.iter() {
        let took_another = turn.number().is_some_and(|taken| taken as usize != line);
        if took_another {
            aligned.push(Value::Unset);
        } else {
            let item = items.next().unwrap_or(&Value::Unset);
            aligned.push(align(item, turn, line));
        }
    }
    aligned.into()
}
