//! The ways in which the generator meets a rule.
//!
//! | A rule such as | Becomes | Which means |
//! |---|---|---|
//! | `u != v`, `l <= r` | a `Guard` | Its last field is drawn until it holds |
//! | `len(s) <= 100` | a guard, and a length bound | The text's choices keep it that short |
//! | `ascending(a)`, `a[1] == 0`, `sum(a) == s` | `Mends` | The finished list is changed |
//! | `distinct(name)`, where no mend can do it | a `Unique` | A turn that repeats is drawn again |
//! | `sum(n) <= 2e5`, where no mend can do it | a `Budget` | Each turn gets what the others leave |
//! | `n * m <= 1e6`, on sizes alone | also a `Ceiling` | The recipe shares it out beforehand |
//! | `tree(u, v)` | a `Graph` | The edges are built, in place of those drawn |

use super::mends::Mends;
use crate::description::scope::Scope;
use crate::description::syntax::{End, Expr, Function, Slot};
use crate::description::value::Int;

pub struct Rules {
    /// The guards of each field, by its slot.
    pub guards: Vec<Vec<Guard>>,
    /// For each text, by its slot, the bounds on its length: `len(s) <= 100` is kept as `s <= 100`.
    pub length_bounds: Vec<Vec<Expr>>,
    /// The mends of each text by its slot, and of each loop by the slot of its `length`.
    pub mends: Vec<Mends>,
    pub graphs: Vec<Graph>,
    pub uniques: Vec<Unique>,
    pub budgets: Vec<Budget>,
    pub ceilings: Vec<Ceiling>,
}

/// A condition that a field is drawn to meet.
pub struct Guard {
    pub condition: Expr,
    pub line: usize,
}

/// Fields whose values must differ from those of every earlier turn of the loop `over`.
pub struct Unique {
    pub slots: Vec<Slot>,
    pub over: usize,
    pub line: usize,
}

/// A bound on the sum of `term` over the turns of a loop. Each turn gets what the others leave.
pub struct Budget {
    pub over: usize,
    pub term: Expr,
    pub limit: Expr,
    /// The end of the sum's range that `limit` is.
    pub end: End,
    /// What each later turn takes at least, or for a lower limit gives at most.
    pub reserve: Expr,
    /// A slot after those of the fields, which holds the limit of this turn.
    pub allowance: Slot,
}

/// `term`, summed over the loops around it from the depth `from`, is at most `limit`. The name
/// of a text stands for its length.
pub struct Ceiling {
    pub term: Expr,
    pub from: usize,
    pub limit: Expr,
}

/// Two fields that are the ends of edges, with the rules on them.
pub struct Graph {
    /// The loop that lists the edges.
    pub over: usize,
    pub ends: [Slot; 2],
    /// The first and the last vertex.
    pub vertices: [Expr; 2],
    pub rules: Vec<Function>,
}

impl Rules {
    /// No rules, for so many fields.
    pub fn new(fields: usize) -> Rules {
        Rules {
            guards: (0..fields).map(|_| Vec::new()).collect(),
            length_bounds: vec![Vec::new(); fields],
            mends: (0..fields).map(|_| Mends::default()).collect(),
            graphs: Vec::new(),
            uniques: Vec::new(),
            budgets: Vec::new(),
            ceilings: Vec::new(),
        }
    }

    /// Whether a rule makes just these fields distinct.
    pub fn is_distinct(&self, slots: &[Slot]) -> bool {
        let same = |others: &[Slot]| {
            others.len() == slots.len() && slots.iter().all(|slot| others.contains(slot))
        };
        let mends_them = |mends: &Mends| {
            mends.distinct.iter().any(|others| same(others))
                || mends.forests.iter().any(|forest| same(&[forest.child]))
        };
        self.uniques.iter().any(|unique| same(&unique.slots)) || self.mends.iter().any(mends_them)
    }

    /// The most letters that a rule such as `len(s) <= 100` leaves a text.
    pub fn most_letters(&self, slot: Slot, scope: &Scope) -> Int {
        let allowances = scope.values.len()..Slot::MAX;
        let limit = |bound: &Expr| match bound.parts() {
            [_, limit] if limit.mentions(&allowances) => None,
            [length, limit] if length.name() == Some(slot) => scope.number(limit).ok(),
            _ => None,
        };
        let limits = self.length_bounds[slot].iter().filter_map(limit);
        limits.min().unwrap_or(Int::MAX).max(0)
    }
}
