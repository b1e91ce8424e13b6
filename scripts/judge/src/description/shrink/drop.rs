//! The edits that make an input shorter. They choose what goes, and `removal` takes it out.

use std::ops::Range;

use super::removal::{Pointers, remove};
use super::shrinker::{Progress, Shrinker};
use super::things::{Size, Things};
use crate::description::plan::roles::Role;
use crate::description::syntax::{Field, Slot};
use crate::description::value::Value;

/// Goes through the fields in their order, so that whole tests go before their parts.
pub fn drop_parts(shrinker: &mut Shrinker) -> Progress {
    let mut progress = false;
    for (slot, field) in shrinker.plan.syntax.fields.iter().enumerate() {
        if shrinker.plan.roles.of[slot] == Role::Size {
            for path in shrinker.paths(slot) {
                let size = Size { slot, path: &path };
                progress |= drop_things(shrinker, size)?;
                progress |= contract_edges(shrinker, size)?;
            }
        } else if may_lose_letters(field) {
            for path in shrinker.paths(slot) {
                progress |= drop_letters(shrinker, slot, &path)?;
            }
        }
    }
    Ok(progress)
}

/// Drops stretches of the things that a size counts.
fn drop_things(shrinker: &mut Shrinker, size: Size) -> Progress {
    let has_pointers = !things(shrinker, size).pointers().is_empty();
    let drop_stretch = |shrinker: &mut Shrinker, gone: Range<usize>| {
        let heirs = things(shrinker, size).heirs_after_dropping(gone);
        if offer_without(shrinker, size, &heirs, Pointers::Renumbered)? {
            return Ok(true);
        }
        // A field that only looks like a pointer, such as an amount up to n, is better left.
        Ok(has_pointers && offer_without(shrinker, size, &heirs, Pointers::Unchanged)?)
    };
    shrinker.try_stretches(|shrinker| things(shrinker, size).count(), drop_stretch)
}

/// Merges the two ends of each edge in a stretch, which keeps a tree a tree.
fn contract_edges(shrinker: &mut Shrinker, size: Size) -> Progress {
    let mut progress = false;
    for ends in things(shrinker, size).pairs() {
        let edges = |shrinker: &Shrinker| things(shrinker, size).edges(ends);
        let contract = |shrinker: &mut Shrinker, stretch: Range<usize>| {
            let contracted = &edges(shrinker)[stretch];
            let heirs = things(shrinker, size).heirs_after_contracting(contracted);
            offer_without(shrinker, size, &heirs, Pointers::Renumbered)
        };
        progress |= shrinker.try_stretches(|shrinker| edges(shrinker).len(), contract)?;
    }
    Ok(progress)
}

/// Drops stretches of the letters of one text.
fn drop_letters(shrinker: &mut Shrinker, slot: Slot, path: &[usize]) -> Progress {
    let letters = |shrinker: &Shrinker| {
        let text = shrinker.values[slot].at(path);
        text.and_then(Value::letters).unwrap_or_default().to_vec()
    };
    let drop_stretch = |shrinker: &mut Shrinker, gone: Range<usize>| {
        let mut shorter = letters(shrinker);
        shorter.drain(gone);
        shrinker.offer_edit(|values| {
            if let Some(text) = values[slot].at_mut(path) {
                *text = shorter.into();
            }
        })
    };
    shrinker.try_stretches(|shrinker| letters(shrinker).len(), drop_stretch)
}

fn offer_without(
    shrinker: &mut Shrinker,
    size: Size,
    heirs: &[usize],
    pointers: Pointers,
) -> Progress {
    let Some(values) = remove(&things(shrinker, size), heirs, pointers) else {
        shrinker.count_edit()?;
        return Ok(false);
    };
    shrinker.offer(&values)
}

fn things<'a>(shrinker: &'a Shrinker, size: Size<'a>) -> Things<'a> {
    Things {
        plan: shrinker.plan,
        values: &shrinker.values,
        input_bytes: shrinker.bytes,
        size,
    }
}

/// Whether a field is a text that may have another length without any other field changing.
fn may_lose_letters(field: &Field) -> bool {
    let Some(pattern) = field.pattern() else {
        return false;
    };
    pattern.steps.len() > 1 || pattern.lengths().any(|[low, high]| low != high)
}
