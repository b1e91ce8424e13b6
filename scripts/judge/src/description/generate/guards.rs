//! Plans a rule on single values, as a guard on its last field. A guard on sizes alone also becomes
//! a ceiling, and one on a text may become a bound on its length.

use super::lengths::{measured_text, uses_only_length, with_length, with_names_for_lengths};
use super::roles::Role;
use super::rules::{Ceiling, Guard, Planner, RulePlace};
use crate::description::syntax::Operator::*;
use crate::description::syntax::{Expr, Slot};

impl Planner<'_> {
    /// `a < b` also keeps `a` below the greatest `b`, so that there is a value left for `b`.
    pub fn leave_room_for(&mut self, last: Slot, condition: &Expr, site: &RulePlace) {
        let Expr::Binary(order @ (Less | AtMost), sides) = condition else {
            return;
        };
        let Some((low, high)) = self.description.fields[last].range() else {
            return;
        };
        let [left, right] = &**sides;
        if right.name() == Some(last) && !left.uses(last) {
            self.require(left.clone().join(*order, high.clone()), site);
        } else if left.name() == Some(last) && !right.uses(last) {
            self.require(low.clone().join(*order, right.clone()), site);
        }
    }

    /// Has a field drawn again, or its range narrowed, until `condition` holds.
    pub fn guard(&mut self, slot: Slot, condition: Expr, line: usize) {
        let field = &self.description.fields[slot];
        let is_on_length = field.pattern().is_some() && uses_only_length(&condition, slot);
        let can_narrow = (field.range().is_some() || is_on_length) && is_steady(&condition, slot);
        if can_narrow && let Some(bounds) = as_two_bounds(&condition) {
            for bound in bounds {
                self.guard(slot, bound, line);
            }
            return;
        }
        if let Expr::Binary(Less | AtMost, sides) = &condition {
            if sides[1].constant().is_some() && sides[0].names().len() > 1 {
                self.ceiling(&sides[0], field.loops.len(), &sides[1]);
            }
            if can_narrow && is_on_length {
                let bound = with_length(&condition, slot, &Expr::Name(slot));
                self.rules.length_bounds[slot].push(bound);
            }
        }
        self.rules.guards[slot].push(Guard { condition, line });
    }

    /// Notes a ceiling, if `term` is fit for one.
    pub fn ceiling(&mut self, term: &Expr, from: usize, limit: &Expr) {
        if self.grows_with_sizes(term) {
            self.note_ceiling(with_names_for_lengths(term), from, limit);
        }
    }

    /// In the term of a ceiling, the name of a text stands for its length.
    pub fn note_ceiling(&mut self, term: Expr, from: usize, limit: &Expr) {
        let limit = with_names_for_lengths(limit);
        self.rules.ceilings.push(Ceiling { term, from, limit });
    }

    /// Whether `term` has only sizes and lengths of texts, and grows with each of them.
    pub fn grows_with_sizes(&self, term: &Expr) -> bool {
        let has_pattern = |slot: Slot| self.description.fields[slot].pattern().is_some();
        match term {
            Expr::Constant(_) => true,
            Expr::Name(slot) => self.roles.of[*slot] == Role::Size,
            Expr::Call(..) => measured_text(term).is_some_and(has_pattern),
            Expr::Binary(Distance | Gcd | Index, _) => false,
            Expr::Binary(Subtract, sides) if sides[1].constant().is_none() => false,
            Expr::Binary(_, sides) => sides.iter().all(|side| self.grows_with_sizes(side)),
        }
    }
}

/// Luck would rarely meet `a == b` or `abs(a - b) <= 5`, but two bounds narrow a range to it.
fn as_two_bounds(condition: &Expr) -> Option<[Expr; 2]> {
    let Expr::Binary(operator, sides) = condition else {
        return None;
    };
    let at_most = |a: &Expr, b: &Expr| a.clone().join(AtMost, b.clone());
    match (operator, &**sides) {
        (Equal, [left, right]) => Some([at_most(left, right), at_most(right, left)]),
        (Less | AtMost, [Expr::Binary(Distance, ends), limit]) => {
            let [a, b] = &**ends;
            let exceeds_by_little = |a: &Expr, b: &Expr| {
                let difference = a.clone().join(Subtract, b.clone());
                difference.join(*operator, limit.clone())
            };
            Some([exceeds_by_little(a, b), exceeds_by_little(b, a)])
        }
        _ => None,
    }
}

/// Whether the values of a field that meet the condition are likely to be one stretch, which
/// bisection finds.
pub fn is_steady(condition: &Expr, slot: Slot) -> bool {
    let jumps = |part: &Expr| matches!(part, Expr::Binary(Remainder | Gcd | Index, _));
    !condition.any(&|part| jumps(part) && part.uses(slot))
}
