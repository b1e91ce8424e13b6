//! How far each field may stray from its mode. At 0 it does not stray, and it is loosened a step
//! each time that it is blamed.

use super::stuck::Why;
use crate::description::plan::roles::Role;
use crate::description::syntax::Slot;

/// One field is drawn this many times for its guards, a step looser each time, before earlier
/// fields are drawn again.
pub const TRIES: u32 = 16;

/// Looseness wraps around here. Luck is likelier among few values, so a field starts over near its
/// mode once it has strayed far.
pub const LOOSENESS_CYCLE: u32 = 32;

/// The step of looseness for a value that must find a free place among those of other turns.
const CROWDED_STEP: u32 = 8;

/// The step of looseness for all fields, after an input has not read back.
const MISFIT_STEP: u32 = 4;

/// For a rule's sake, a size of a largest input gets no looser than this, which is half its limit.
/// An input that was lucky only by being small would pass for what it is not.
const MAX_LARGEST_LOOSENESS: u32 = 5;

pub struct Looseness<'a> {
    /// The looseness of each field, by its slot.
    pub of: Vec<u32>,
    roles: &'a [Role],
    is_largest: bool,
}

impl Looseness<'_> {
    pub fn new(roles: &[Role], is_largest: bool) -> Looseness<'_> {
        Looseness {
            of: vec![0; roles.len()],
            roles,
            is_largest,
        }
    }

    pub fn loosen(&mut self, slot: Slot, why: Why) {
        let before = self.of[slot];
        self.of[slot] = match (self.roles[slot], why) {
            (Role::Size, Why::Rule) if self.is_largest => (before + 1).min(MAX_LARGEST_LOOSENESS),
            (Role::Size | Role::Lone, _) => before + 1,
            (_, Why::Crowded) => before + CROWDED_STEP,
            _ => before % LOOSENESS_CYCLE + 1,
        };
    }

    /// Loosens every field but the sizes of a largest input, for when nothing says which to blame.
    pub fn loosen_all(&mut self) {
        for (looseness, &role) in self.of.iter_mut().zip(self.roles) {
            if role != Role::Size || !self.is_largest {
                *looseness = *looseness % LOOSENESS_CYCLE + MISFIT_STEP;
            }
        }
    }

    /// Whether this is a small input that may have grown in search of luck.
    pub fn has_grown_for_luck(&self) -> bool {
        !self.is_largest && self.of.iter().any(|&looseness| looseness > 0)
    }
}
