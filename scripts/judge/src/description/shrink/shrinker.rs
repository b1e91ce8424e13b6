//! The least failing input so far, and the test that an edit must pass to take its place.

use std::collections::HashSet;
use std::hash::BuildHasher;
use std::ops::Range;

use crate::description::generate::follow;
use crate::description::plan::Plan;
use crate::description::read::read;
use crate::description::recipe::{Recipe, small};
use crate::description::syntax::{Kind, Slot, Syntax};
use crate::description::value::Value;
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

pub struct Shrinker<'a> {
    pub plan: &'a Plan,
    /// The recipe of the smallest input, which fills any gap in an edit.
    recipe: Recipe,
    /// The values of the least input that fails. See [`with_gaps`].
    pub values: Vec<Value>,
    /// The weight of that input.
    weight: Weight,
    /// The length of that input.
    pub bytes: usize,
    /// The hashes of the candidates so far.
    offered: HashSet<u64>,
    /// The bytes that were edited since the last candidate.
    waste: usize,
    fails: Fails<'a>,
}

/// The measure of an input. The fields are compared in their order.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
struct Weight {
    /// How many numbers, texts and letters the input has.
    parts: usize,
    /// How far they all are from 0, where a letter counts as its code.
    distance: u128,
}

/// The search ends before it has run out of edits, by the caller's wish or for too much waste.
pub struct Halt;

/// Says whether a candidate fails.
pub type Fails<'a> = &'a mut dyn FnMut(&[u8]) -> Result<bool, Halt>;

/// Whether the least input has become smaller.
pub type Progress = Result<bool, Halt>;

impl<'a> Shrinker<'a> {
    /// Returns `None` if the input does not fit.
    pub fn new(plan: &'a Plan, input: &[u8], fails: Fails<'a>) -> Option<Self> {
        let values = read(&plan.syntax, input).ok()?;
        Some(Shrinker {
            plan,
            recipe: small::any_recipe(plan, &mut Random(0), 1),
            weight: Weight::of(&plan.syntax, &values),
            values: with_gaps(&plan.syntax, values),
            bytes: input.len(),
            offered: HashSet::new(),
            waste: 0,
            fails,
        })
    }

    /// Offers a copy of the least input's values, after `edit` has changed it.
    pub fn offer_edit(&mut self, edit: impl FnOnce(&mut [Value])) -> Progress {
        let mut values = self.values.clone();
        edit(&mut values);
        self.offer(&values)
    }

    /// Makes a candidate from edited values, and keeps it if it is legal, lighter and still fails.
    pub fn offer(&mut self, edited: &[Value]) -> Progress {
        self.count_edit()?;
        if edited == self.values {
            return Ok(false);
        }
        let syntax = &self.plan.syntax;
        let Some(candidate) = follow(self.plan, &self.recipe, edited) else {
            return Ok(false);
        };
        let Ok(values) = read(syntax, &candidate) else {
            return Ok(false);
        };
        let weight = Weight::of(syntax, &values);
        if weight >= self.weight {
            return Ok(false);
        }
        let hash = self.offered.hasher().hash_one(&candidate);
        let is_new = self.offered.insert(hash);
        if !is_new {
            return Ok(false);
        }

        self.waste = 0;
        let fails = (self.fails)(&candidate)?;
        if fails {
            self.values = with_gaps(syntax, values);
            self.weight = weight;
            self.bytes = candidate.len();
        }
        Ok(fails)
    }

    /// Counts an edit as waste, which it is until it gives a candidate.
    pub fn count_edit(&mut self) -> Result<(), Halt> {
        self.waste += self.bytes + EDIT_COST;
        if self.waste > MAX_WASTE {
            return Err(Halt);
        }
        Ok(())
    }

    /// Tries `edit` on the whole of `0..length`, then on its halves, its quarters and so on, each
    /// time from the end. `length` is asked anew after each edit, which may have changed it.
    pub fn try_stretches(
        &mut self,
        length: impl Fn(&Self) -> usize,
        mut edit: impl FnMut(&mut Self, Range<usize>) -> Progress,
    ) -> Progress {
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
    pub fn paths(&self, slot: Slot) -> Vec<Vec<usize>> {
        let mut paths = vec![Vec::new()];
        for _ in &self.plan.syntax.fields[slot].loops {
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
    fn of(syntax: &Syntax, values: &[Value]) -> Weight {
        let mut weight = Weight::default();
        for (field, value) in syntax.fields.iter().zip(values) {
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
fn with_gaps(syntax: &Syntax, mut values: Vec<Value>) -> Vec<Value> {
    for (slot, field) in syntax.fields.iter().enumerate() {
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
