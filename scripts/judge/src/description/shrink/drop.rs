//! The edits that make an input shorter. They choose what goes, and `removal` takes it out.

use std::ops::Range;

use super::removal::Pointers;
use super::things::{Size, Things};
use super::{Progress, Shrinker};
use crate::description::generate::roles::Role;
use crate::description::syntax::{Field, Slot};
use crate::description::value::Value;

impl<E> Shrinker<'_, E> {
    /// Goes through the fields in their order, so that whole tests go before their parts.
    pub fn drop_parts(&mut self) -> Progress<E> {
        let mut progress = false;
        for (slot, field) in self.plan.description.fields.iter().enumerate() {
            if self.plan.roles.of[slot] == Role::Size {
                for path in self.paths(slot) {
                    let size = Size { slot, path: &path };
                    progress |= self.drop_things(size)?;
                    progress |= self.contract_edges(size)?;
                }
            } else if may_lose_letters(field) {
                for path in self.paths(slot) {
                    progress |= self.drop_letters(slot, &path)?;
                }
            }
        }
        Ok(progress)
    }

    /// Drops stretches of the things that a size counts.
    fn drop_things(&mut self, size: Size) -> Progress<E> {
        let has_pointers = !self.things(size).pointers().is_empty();
        let drop_stretch = |shrinker: &mut Self, gone: Range<usize>| {
            let heirs = shrinker.things(size).heirs_after_dropping(gone);
            if shrinker.offer_without(size, &heirs, Pointers::Renumbered)? {
                return Ok(true);
            }
            // A field that only looks like a pointer, such as an amount up to n, is better left.
            Ok(has_pointers && shrinker.offer_without(size, &heirs, Pointers::Unchanged)?)
        };
        self.try_stretches(|shrinker| shrinker.things(size).count(), drop_stretch)
    }

    /// Merges the two ends of each edge in a stretch, which keeps a tree a tree.
    fn contract_edges(&mut self, size: Size) -> Progress<E> {
        let mut progress = false;
        for ends in self.things(size).pairs() {
            let edges = |shrinker: &Self| shrinker.things(size).edges(ends);
            let contract = |shrinker: &mut Self, stretch: Range<usize>| {
                let contracted = &edges(shrinker)[stretch];
                let heirs = shrinker.things(size).heirs_after_contracting(contracted);
                shrinker.offer_without(size, &heirs, Pointers::Renumbered)
            };
            progress |= self.try_stretches(|shrinker| edges(shrinker).len(), contract)?;
        }
        Ok(progress)
    }

    /// Drops stretches of the letters of one text.
    fn drop_letters(&mut self, slot: Slot, path: &[usize]) -> Progress<E> {
        let letters = |shrinker: &Self| {
            let text = shrinker.values[slot].at(path);
            text.and_then(Value::letters).unwrap_or_default().to_vec()
        };
        let drop_stretch = |shrinker: &mut Self, gone: Range<usize>| {
            let mut shorter = letters(shrinker);
            shorter.drain(gone);
            let mut values = shrinker.values.clone();
            if let Some(text) = values[slot].at_mut(path) {
                *text = shorter.into();
            }
            shrinker.offer(&values)
        };
        self.try_stretches(|shrinker| letters(shrinker).len(), drop_stretch)
    }

    fn offer_without(&mut self, size: Size, heirs: &[usize], pointers: Pointers) -> Progress<E> {
        let Some(values) = self.things(size).remove(heirs, pointers) else {
            self.count_edit()?;
            return Ok(false);
        };
        self.offer(&values)
    }

    fn things<'a>(&'a self, size: Size<'a>) -> Things<'a> {
        Things {
            plan: self.plan,
            values: &self.values,
            input_bytes: self.bytes,
            size,
        }
    }
}

/// Whether a field is a text that may have another length without any other field changing.
fn may_lose_letters(field: &Field) -> bool {
    let Some(pattern) = field.pattern() else {
        return false;
    };
    pattern.steps.len() > 1 || pattern.lengths().any(|[low, high]| low != high)
}
