//! Plans a rule on single values, as a guard on its last field. A guard on sizes alone also becomes
//! a ceiling, and one on a text may become a bound on its length.

use super::conditions::Conditions;
use super::context::Context;
use super::extremes::{measured_text, uses_only_length, with_length, with_names_for_lengths};
use super::roles::Role;
use super::rules::{Ceiling, Guard, Rules};
use super::split::{Parts, split};
use crate::description::syntax::Operator::*;
use crate::description::syntax::{Expr, Loop, Slot};

/// Adds guards for the parts of a condition that are on single values, and returns the others.
pub fn require<'a>(rules: &mut Rules, context: &Context<'a>, condition: Expr) -> Conditions<'a> {
    let mut parts = Parts::default();
    split(context, condition, &mut parts);
    for (slot, condition) in parts.on_values {
        add_guard(rules, context, slot, condition);
    }
    parts.on_lists
}

/// Has a field drawn again, or its range narrowed, until `condition` holds.
pub fn add_guard(rules: &mut Rules, context: &Context, slot: Slot, condition: Expr) {
    let field = &context.syntax.fields[slot];
    let is_on_length = field.pattern().is_some() && uses_only_length(&condition, slot);
    let can_narrow = (field.range().is_some() || is_on_length) && is_steady(&condition, slot);
    if can_narrow && let Some(bounds) = as_two_bounds(&condition) {
        for bound in bounds {
            add_guard(rules, context, slot, bound);
        }
        return;
    }
    if let Expr::Binary(Less | AtMost, sides) = &condition {
        if sides[1].constant().is_some()
            && sides[0].names().len() > 1
            && grows_with_sizes(context, &sides[0])
        {
            add_ceiling(rules, &sides[0], field.loops.len(), &sides[1]);
        }
        if can_narrow && is_on_length {
            let bound = with_length(&condition, slot, &Expr::Name(slot));
            rules.length_bounds[slot].push(bound);
        }
    }
    rules.guards[slot].push(Guard {
        condition,
        line: context.line,
    });
}

pub fn add_ceiling(rules: &mut Rules, term: &Expr, from: usize, limit: &Expr) {
    let [term, limit] = [term, limit].map(with_names_for_lengths);
    rules.ceilings.push(Ceiling { term, from, limit });
}

/// Whether `term` has only sizes and lengths of texts, and grows with each of them.
pub fn grows_with_sizes(context: &Context, term: &Expr) -> bool {
    let has_pattern = |slot: Slot| context.syntax.fields[slot].pattern().is_some();
    match term {
        Expr::Constant(_) => true,
        Expr::Name(slot) => context.roles.of[*slot] == Role::Size,
        Expr::Call(..) => measured_text(term).is_some_and(has_pattern),
        Expr::Binary(Distance | Gcd | Index, _) => false,
        Expr::Binary(Subtract, sides) if sides[1].constant().is_none() => false,
        Expr::Binary(_, sides) => sides.iter().all(|side| grows_with_sizes(context, side)),
    }
}

/// Whether a field's values can be changed after its loop, as nothing in there is tied to them.
pub fn is_free(rules: &Rules, context: &Context, slot: Slot, each: &Loop) -> bool {
    let fields = &context.syntax.fields;
    let field = &fields[slot];
    let depends_on_turn = field.needs().iter().any(|need| each.slots.contains(need));
    let relies_on_it = |other: Slot| {
        let mut guards = rules.guards[other].iter();
        fields[other].needs().contains(&slot) || guards.any(|guard| guard.condition.uses(slot))
    };
    field.pattern().is_none()
        && context.roles.of[slot] != Role::Size
        && !depends_on_turn
        && !each.slots.clone().any(relies_on_it)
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
