//! What each field seems to be for, which decides how it is drawn and shrunk.
//!
//! A role is a guess. A wrong one gives a less useful input, but never an illegal one.

use crate::description::syntax::{Field, Kind, Loop, Slot, Syntax};
use crate::description::value::Int;
use crate::language::Style;

/// A part of a pattern that comes at most this often is an option, and no length.
pub const OPTIONAL_LENGTH: Int = 2;

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// A count, a length, or the number of things that other fields point at.
    Size,
    /// A number that is bounded by an earlier field, as a vertex or a position is.
    Index,
    /// A number that occurs once in a test, so it may be the whole size of the problem.
    Lone,
    /// Anything else, such as the values of a list.
    Item,
}

pub struct Roles {
    /// For each field, its role.
    pub of: Vec<Role>,
    /// For each field, whether it ends a pair with the one before it, such as an edge or an
    /// interval.
    pub second: Vec<bool>,
    /// For each loop, whether it has sizes of its own inside.
    pub open: Vec<bool>,
    /// For each loop, whether its turns seem to be separate tests.
    pub tests: Vec<bool>,
}

impl Roles {
    pub fn new(syntax: &Syntax) -> Roles {
        let Syntax { fields, loops, .. } = syntax;
        let sizes = find_sizes(syntax);
        let is_open = |each: &Loop| {
            let mut slots = each.slots.clone();
            slots.any(|slot| sizes.contains(&slot) || stretches(&fields[slot]))
        };
        let open = loops.iter().map(is_open).collect();
        let tests: Vec<bool> = loops
            .iter()
            .map(|each| repeats_tests(syntax, each))
            .collect();
        let role = |(slot, field): (Slot, &Field)| match field.range() {
            _ if sizes.contains(&slot) => Role::Size,
            Some((_, high)) if high.constant().is_none() => Role::Index,
            Some(_) if field.loops.iter().all(|&id| tests[id]) => Role::Lone,
            _ => Role::Item,
        };
        let of: Vec<Role> = fields.iter().enumerate().map(role).collect();
        let second = find_pairs(fields, &of);
        Roles {
            of,
            second,
            open,
            tests,
        }
    }

    /// Whether any loop is a list of items, and no series of tests.
    pub fn has_lists(&self) -> bool {
        self.tests.contains(&false)
    }

    /// Whether the field begins a pair with the one after it.
    pub fn is_first(&self, slot: Slot) -> bool {
        self.second.get(slot + 1) == Some(&true)
    }
}

/// The numbers that give a count or a length, or that bound the items of a list.
fn find_sizes(syntax: &Syntax) -> Vec<Slot> {
    let Syntax { fields, loops, .. } = syntax;
    let mut sizes: Vec<Slot> = loops.iter().flat_map(|each| each.count.names()).collect();
    for (slot, field) in fields.iter().enumerate() {
        let is_length = loops.iter().any(|each| each.length == slot);
        if is_length || field.pattern().is_some() {
            sizes.extend(field.needs());
        } else if let Some((_, high)) = field.range() {
            let is_outside = |&name: &Slot| fields[name].loops.len() < field.loops.len();
            sizes.extend(high.names().into_iter().filter(is_outside));
        }
    }
    sizes.retain(|&slot| {
        let field = &fields[slot];
        matches!(field.kind, Kind::Range(..) | Kind::Choice(_)) && !field.is_text()
    });
    sizes
}

/// Whether this is a `repeat` in stdin style whose count has no name, or a name that people give
/// to a number of tests.
fn repeats_tests(syntax: &Syntax, each: &Loop) -> bool {
    if syntax.style != Style::Stdin || each.within_line {
        return false;
    }
    let Some(count) = each.count.name() else {
        return false;
    };
    let name = syntax.fields[count].name.to_lowercase();
    matches!(name.as_str(), "" | "t" | "tc") || name.contains("test") || name.contains("case")
}

/// For each field, whether it is the second of a pair. No field is in two pairs.
fn find_pairs(fields: &[Field], roles: &[Role]) -> Vec<bool> {
    let mut is_second = vec![false; fields.len()];
    for slot in 1..fields.len() {
        let has_size = roles[slot - 1..=slot].contains(&Role::Size);
        is_second[slot] = !has_size && !is_second[slot - 1] && are_alike(fields, slot - 1, slot);
    }
    is_second
}

/// Whether two numbers stand on one line, and either share an upper bound or one bounds the other.
fn are_alike(fields: &[Field], first: Slot, second: Slot) -> bool {
    let u = &fields[first];
    let v = &fields[second];
    let (Some((_, u_high)), Some((_, v_high))) = (u.range(), v.range()) else {
        return false;
    };
    let are_together = u.place.line == v.place.line && u.loops == v.loops && u.branch == v.branch;
    are_together && (u_high == v_high || v.needs().contains(&first))
}

/// Whether the field is a text that chooses its own length, beyond an optional letter or two.
pub fn stretches(field: &Field) -> bool {
    let Some(pattern) = field.pattern() else {
        return false;
    };
    pattern.lengths().any(|[low, high]| {
        let is_option = high.constant().is_some_and(|high| high <= OPTIONAL_LENGTH);
        low != high && !is_option
    })
}
