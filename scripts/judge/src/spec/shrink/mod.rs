//! Shrinks a failing input by editing the values of its fields. The generator then follows the
//! edited values as far as the description allows, so an edit need not be legal by itself.

mod drop;
mod lower;

use std::collections::HashSet;
use std::hash::BuildHasher;
use std::ops::Range;

use super::generate::{Plan, Recipe};
use super::read::read;
use super::syntax::{Kind, Slot};
use super::value::Value;
use crate::support::random::Random;

/// Bytes of input that may be edited in a row without giving a candidate. The caller's budget
/// counts only candidates, so it would not end a search that finds none.
const MAX_WASTE: usize = 100 << 20;
/// What even the shortest edit costs, in bytes.
const EDIT_COST: usize = 200;

struct Shrinker<'a, E> {
    plan: &'a Plan,
    /// For the smallest input, which fills any gap in an edit.
    recipe: Recipe,
    /// Those of the least input that fails, with a gap for each turn that took another branch.
    values: Vec<Value>,
    weight: Weight,
    bytes: usize,
    offered: HashSet<u64>,
    waste: usize,
    fails: &'a mut dyn FnMut(&[u8]) -> Result<bool, E>,
}

/// How many numbers and letters an input has, and then how far they are from 0.
type Weight = (usize, u128);

enum Stop<E> {
    Caller(E),
    Wasteful,
}

/// Whether the input has become smaller.
type Step<E> = Result<bool, Stop<E>>;

pub fn shrink<E>(
    plan: &Plan,
    input: &[u8],
    fails: &mut dyn FnMut(&[u8]) -> Result<bool, E>,
) -> Result<(), E> {
    let Ok(values) = read(&plan.description, input) else {
        return Ok(());
    };
    let (recipe, weight) = (plan.any_recipe(&mut Random(0), 1), weigh(plan, &values));
    let (values, bytes, offered) = (with_gaps(plan, values), input.len(), HashSet::new());
    let mut shrinker = Shrinker {
        plan,
        recipe,
        values,
        weight,
        bytes,
        offered,
        waste: 0,
        fails,
    };
    loop {
        match shrinker
            .drop_parts()
            .and_then(|dropped| Ok(dropped || shrinker.lower_values()?))
        {
            Ok(true) => {}
            Ok(false) | Err(Stop::Wasteful) => return Ok(()),
            Err(Stop::Caller(error)) => return Err(error),
        }
    }
}

fn weigh(plan: &Plan, values: &[Value]) -> Weight {
    let fields = plan.description.fields.iter().zip(values);
    let leaves = fields
        .filter(|(field, _)| !matches!(field.kind, Kind::Derived))
        .flat_map(|(_, value)| value.leaves());
    leaves.fold((0, 0), |(count, size), leaf| {
        let letters = leaf.letters().unwrap_or(&[]);
        let own = leaf.number().map_or(
            letters.iter().map(|&c| u128::from(c)).sum(),
            i128::unsigned_abs,
        );
        (count + 1 + letters.len(), size.saturating_add(own))
    })
}

/// Makes the lists of a branch as long as their loop, so that one index means one turn in all.
fn with_gaps(plan: &Plan, mut values: Vec<Value>) -> Vec<Value> {
    fn align(own: &Value, taken: &Value, branch: &Value) -> Value {
        let Value::List(turns) = taken else {
            return own.clone();
        };
        let mut items = own.items().iter();
        let item = |taken: &Value| match taken.number().is_none() || taken == branch {
            true => align(items.next().unwrap_or(&Value::Unset), taken, branch),
            false => Value::Unset,
        };
        turns.iter().map(item).collect::<Vec<_>>().into()
    }
    for (slot, field) in plan.description.fields.iter().enumerate() {
        if let Some((either, branch)) = field.branch {
            values[slot] = align(&values[slot], &values[either], &Value::Small(branch as i64));
        }
    }
    values
}

impl<E> Shrinker<'_, E> {
    fn offer(&mut self, edited: Option<Vec<Value>>) -> Step<E> {
        self.waste += self.bytes + EDIT_COST;
        if self.waste > MAX_WASTE {
            return Err(Stop::Wasteful);
        }
        let edited = edited.filter(|edited| *edited != self.values);
        let Some(text) = edited.and_then(|model| self.plan.follow(&self.recipe, &model)) else {
            return Ok(false);
        };
        let Ok(values) = read(&self.plan.description, &text) else {
            return Ok(false);
        };
        let weight = weigh(self.plan, &values);
        let hash = self.offered.hasher().hash_one(&text);
        if weight >= self.weight || !self.offered.insert(hash) {
            return Ok(false);
        }
        self.waste = 0;
        let fails = (self.fails)(&text).map_err(Stop::Caller)?;
        if fails {
            (self.values, self.weight, self.bytes) =
                (with_gaps(self.plan, values), weight, text.len());
        }
        Ok(fails)
    }

    /// Tries `edit` on ever shorter stretches of `0..length`, from the end.
    fn halve(
        &mut self,
        length: impl Fn(&Self) -> usize,
        mut edit: impl FnMut(&mut Self, Range<usize>) -> Step<E>,
    ) -> Step<E> {
        let (mut width, mut changed) = (length(self), false);
        // Where all stretches give the same few inputs, other edits get their turn.
        let too_much = self.waste + MAX_WASTE / 8;
        while width > 0 {
            let mut end = length(self);
            while end > 0 && self.waste < too_much {
                let start = end.saturating_sub(width);
                changed |= edit(self, start..end)?;
                end = start.min(length(self));
            }
            width = if width <= 4 {
                width - 1
            } else {
                width.div_ceil(2)
            }
            .min(length(self));
        }
        Ok(changed)
    }

    /// The turns of the loops around each value of a field, the last first.
    fn paths(&self, slot: Slot) -> Vec<Vec<usize>> {
        let mut paths = vec![Vec::new()];
        for _ in &self.plan.description.fields[slot].loops {
            for path in std::mem::take(&mut paths) {
                let turns = self.values[slot]
                    .at(&path)
                    .map_or(0, |list| list.items().len());
                paths.extend((0..turns).rev().map(|turn| [&path[..], &[turn]].concat()));
            }
        }
        paths
    }
}

/// Calls `change` on each value that is `depth` lists deep.
fn each_at(value: &mut Value, depth: usize, change: &mut impl FnMut(&mut Value)) {
    if depth == 0 {
        change(value);
    } else if let Some(items) = value.items_mut() {
        items
            .iter_mut()
            .for_each(|item| each_at(item, depth - 1, change));
    }
}
