//! What each field seems to be for, which decides how it is drawn and shrunk.

use crate::language::Style;
use crate::spec::syntax::{Description, Field, Kind, Loop, Slot};

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// A count, a length, or the number of things that other fields point at.
    Size,
    /// Bounded by an earlier field, as a vertex or a position is.
    Index,
    /// Occurs once in a test, so it may be the whole size of the problem.
    Lone,
    Item,
}

pub struct Roles {
    pub of: Vec<Role>,
    /// Whether it ends a pair with the field before it, such as an edge or an interval.
    pub second: Vec<bool>,
    /// For each loop, whether it has sizes of its own inside.
    pub open: Vec<bool>,
    /// For each loop, whether its turns seem to be separate tests.
    pub tests: Vec<bool>,
}

impl Roles {
    pub fn new(description: &Description) -> Roles {
        let Description { fields, loops, .. } = description;
        let mut sizes: Vec<Slot> = loops.iter().flat_map(|each| each.count.names()).collect();
        for (slot, field) in fields.iter().enumerate() {
            if field.pattern().is_some() || loops.iter().any(|each| each.length == slot) {
                sizes.extend(field.needs());
            } else if let Some((_, high)) = field.range() {
                let is_above = |&name: &Slot| fields[name].loops.len() < field.loops.len();
                sizes.extend(high.names().into_iter().filter(is_above));
            }
        }
        sizes.retain(|&slot| {
            matches!(fields[slot].kind, Kind::Range(..) | Kind::Choice(_))
                && !fields[slot].is_text()
        });
        let is_open = |each: &Loop| {
            each.slots
                .clone()
                .any(|s| sizes.contains(&s) || stretches(&fields[s]))
        };
        let open: Vec<bool> = loops.iter().map(is_open).collect();
        let is_tests = |each: &Loop| {
            let name = each
                .count
                .name()
                .map(|slot| fields[slot].name.to_lowercase());
            let named = |name: String| {
                ["", "t", "tc"].contains(&&*name) || name.contains("test") || name.contains("case")
            };
            description.style == Style::Stdin && !each.within_line && name.is_some_and(named)
        };
        let tests: Vec<bool> = loops.iter().map(is_tests).collect();
        let role = |(slot, field): (Slot, &Field)| match field.range() {
            _ if sizes.contains(&slot) => Role::Size,
            Some((_, high)) if high.constant().is_none() => Role::Index,
            Some(_) if field.loops.iter().all(|&id| tests[id]) => Role::Lone,
            _ => Role::Item,
        };
        let of: Vec<Role> = fields.iter().enumerate().map(role).collect();
        let mut second = vec![false; fields.len()];
        for slot in 1..fields.len() {
            let (u, v) = (&fields[slot - 1], &fields[slot]);
            let alike = u.range().zip(v.range()).is_some_and(|(u_range, v_range)| {
                u_range.1 == v_range.1 || v.needs().contains(&(slot - 1))
            });
            let together =
                u.place.line == v.place.line && u.loops == v.loops && u.branch == v.branch;
            second[slot] = alike
                && together
                && !second[slot - 1]
                && !of[slot - 1..=slot].contains(&Role::Size);
        }
        Roles {
            of,
            second,
            open,
            tests,
        }
    }

    pub fn is_first(&self, slot: Slot) -> bool {
        self.second.get(slot + 1) == Some(&true)
    }
}

/// Whether it is a text that chooses its own length, beyond an optional letter or two.
pub fn stretches(field: &Field) -> bool {
    let mut lengths = field
        .pattern()
        .into_iter()
        .flat_map(|pattern| pattern.lengths());
    lengths.any(|[low, high]| low != high && high.constant().is_none_or(|high| high > 2))
}
