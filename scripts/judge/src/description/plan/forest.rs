//! Recognises a forest as statements give it: each child has one parent, which has a lower number.
//!
//! That is `u < v and distinct(v)`. Drawing each child again until it is new fails when nearly all
//! are taken, so such pairs are drawn freely and mended afterwards.

use super::context::Context;
use super::extremes::{extreme, extremes};
use super::mends::Forest;
use super::rules::Rules;
use crate::description::syntax::Operator::*;
use crate::description::syntax::{End, Expr, Function, Loop, Slot};
use crate::description::value::Int;

/// The forest that `child` makes with another field, if nothing but their order ties the two.
/// `all` has every rule on whole lists.
pub fn find_forest(
    rules: &Rules,
    context: &Context,
    child: Slot,
    each: &Loop,
    all: &[&Expr],
) -> Option<Forest> {
    let (parent, parent_end, gap) = each.slots.clone().find_map(|other| {
        let as_lower = gap(rules, context, other, child).map(|gap| (other, End::Lower, gap));
        as_lower.or(gap(rules, context, child, other).map(|gap| (other, End::Upper, gap)))
    })?;
    if !is_only_tied_to(rules, context, child, parent, each)
        || !is_only_tied_to(rules, context, parent, child, each)
        || !has_no_other_rule(all, child, parent)
    {
        return None;
    }
    let [low, high] = extremes(context.syntax, child, each)?;
    let root = extreme(context.syntax, &Expr::Name(parent), each, parent_end)?;
    let children = match parent_end {
        End::Lower => [low.join(Max, root.plus(gap)), high],
        End::Upper => [low, high.join(Min, root.plus(-gap))],
    };
    Some(Forest {
        child,
        parent,
        parent_end,
        gap,
        children,
        root,
    })
}

/// How far `upper` is above `lower` at least, if their ranges or a guard say so.
fn gap(rules: &Rules, context: &Context, lower: Slot, upper: Slot) -> Option<Int> {
    let fields = &context.syntax.fields;
    let (_, lower_high) = fields[lower].range()?;
    let (upper_low, _) = fields[upper].range()?;
    let mut gaps = Vec::new();
    if let Some((name, shift)) = upper_low.shifted_name()
        && name == lower
    {
        gaps.push(shift);
    }
    if let Some((name, shift)) = lower_high.shifted_name()
        && name == upper
    {
        gaps.push(shift.checked_neg()?);
    }
    for guard in &rules.guards[lower.max(upper)] {
        if let Expr::Binary(order @ (Less | AtMost), sides) = &guard.condition
            && **sides == [Expr::Name(lower), Expr::Name(upper)]
        {
            gaps.push(Int::from(*order == Less));
        }
    }
    gaps.into_iter().max().filter(|&gap| gap >= 0)
}

/// Whether a field comes once a turn, and nothing in the turn but `partner` limits or uses it.
fn is_only_tied_to(
    rules: &Rules,
    context: &Context,
    slot: Slot,
    partner: Slot,
    each: &Loop,
) -> bool {
    let fields = &context.syntax.fields;
    let field = &fields[slot];
    let Some((partner_low, partner_high)) = fields[partner].range() else {
        return false;
    };
    if field.branch.is_some() || field.loops.len() != context.depth() + 1 {
        return false;
    }
    let mut needs = field.needs();
    needs.retain(|need| each.slots.contains(need));
    // The order itself is a guard, and so is what it implies, such as `u < n`.
    let partner_terms = [&Expr::Name(partner), partner_low, partner_high];
    let keeps_order = |condition: &Expr| {
        let is_known = |side: &Expr| match side.shifted_name() {
            Some((name, _)) if name == slot => true,
            _ => partner_terms.contains(&side),
        };
        matches!(condition, Expr::Binary(Less | AtMost, sides) if sides.iter().all(is_known))
    };
    let relies_on_it = |other: Slot| {
        let mut guards = rules.guards[other].iter().map(|guard| &guard.condition);
        let is_needed = other != partner && fields[other].needs().contains(&slot);
        is_needed || guards.any(|guard| guard.uses(slot) && !keeps_order(guard))
    };
    let is_counted = |inner: &Loop| inner.count.uses(slot);
    (needs.is_empty() || needs == [partner])
        && !each.slots.clone().any(relies_on_it)
        && !context.syntax.loops.iter().any(is_counted)
}

/// Whether no rule on whole lists would be broken by moving children and parents.
fn has_no_other_rule(all: &[&Expr], child: Slot, parent: Slot) -> bool {
    all.iter().all(|rule| match rule {
        Expr::Call(Function::Distinct, lists) => !rule.uses(parent) || lists.len() > 1,
        Expr::Call(..) => true,
        // A fixed item is set later, and a sum or a count is worked out turn by turn.
        _ => !rule
            .any(&|part| matches!(part, Expr::Call(..)) && (part.uses(child) || part.uses(parent))),
    })
}
