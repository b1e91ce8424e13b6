//! The range of a field, and its two ends.

use std::collections::BTreeSet;

use super::formula::{Formula, Int};
use super::outline::FieldId;

#[derive(Clone, Default)]
pub struct Range {
    /// None is a `?`.
    pub low: Option<Formula<FieldId>>,
    pub high: Option<Formula<FieldId>>,
    /// Why a bound that the page gives is a `?` all the same.
    pub doubts: BTreeSet<String>,
    /// Only the samples suggest it.
    pub is_guess: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum End {
    Low,
    High,
}

impl Range {
    pub fn exactly(value: Formula<FieldId>) -> Range {
        Range {
            low: Some(value.clone()),
            high: Some(value),
            ..Range::default()
        }
    }

    /// Its one value, if both ends are the same.
    pub fn only(&self) -> Option<&Formula<FieldId>> {
        if self.low == self.high {
            self.low.as_ref()
        } else {
            None
        }
    }
}

impl End {
    pub fn other(self) -> End {
        match self {
            End::Low => End::High,
            End::High => End::Low,
        }
    }

    /// Whether `value` leaves fewer values to a field than `other` does, as a bound at this end.
    pub fn is_tighter(self, value: Int, other: Int) -> bool {
        match self {
            End::Low => value > other,
            End::High => value < other,
        }
    }
}

/// Adds a bound to others for the same end. Of `n` and `n-1`, only the tighter stays.
pub fn keep_tighter(bounds: &mut Vec<Formula<FieldId>>, new: Formula<FieldId>, end: End) {
    let (base, offset) = new.without_offset();
    match bounds.iter_mut().find(|old| old.without_offset().0 == base) {
        Some(old) if end.is_tighter(offset, old.without_offset().1) => *old = new,
        Some(_) => {}
        None => bounds.push(new),
    }
}
