//! Makes one field of an ordered pair distinct, as in `u < v` with `distinct(v)`.
//!
//! That is how statements give a forest: each child has one parent, which has a lower number.
//! Drawing each child again until it is new fails when nearly all are taken. So the pairs are drawn
//! freely, equal children are pushed apart, and a parent that is then out of order is drawn again.

use super::lists::plus;
use super::mend::spread;
use super::modes::between;
use super::rules::{End, Planner, RulePlace};
use super::walk::Generator;
use crate::description::syntax::Operator::*;
use crate::description::syntax::{Expr, Function, Loop, Slot};
use crate::description::value::{Int, Value};

#[derive(Clone)]
pub struct Forest {
    /// The field that must be distinct.
    pub child: Slot,
    parent: Slot,
    /// Whether a parent is the lower or the upper of its pair.
    parent_end: End,
    /// How far apart the two are at least.
    gap: Int,
    /// The least and the greatest child that can have a parent.
    pub children: [Expr; 2],
    /// The parent that is furthest from the children.
    root: Expr,
}

impl Planner<'_> {
    /// The forest that `child` makes with another field, if nothing but their order ties the two.
    pub fn forest(&self, child: Slot, each: &Loop, site: &RulePlace) -> Option<Forest> {
        let (parent, parent_end, gap) = each.slots.clone().find_map(|other| {
            let as_lower = self.gap(other, child).map(|gap| (other, End::Lower, gap));
            as_lower.or(self.gap(child, other).map(|gap| (other, End::Upper, gap)))
        })?;
        if !self.is_only_tied_to(child, parent, each, site)
            || !self.is_only_tied_to(parent, child, each, site)
            || !self.has_no_other_rule(child, parent)
        {
            return None;
        }
        let low = self.extreme(&Expr::Name(child), each, End::Lower)?;
        let high = self.extreme(&Expr::Name(child), each, End::Upper)?;
        let root = self.extreme(&Expr::Name(parent), each, parent_end)?;
        let children = match parent_end {
            End::Lower => [low.join(Max, plus(&root, gap)), high],
            End::Upper => [low, high.join(Min, plus(&root, -gap))],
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
    fn gap(&self, lower: Slot, upper: Slot) -> Option<Int> {
        let fields = &self.description.fields;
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
        for guard in &self.rules.guards[lower.max(upper)] {
            if let Expr::Binary(order @ (Less | AtMost), sides) = &guard.condition
                && **sides == [Expr::Name(lower), Expr::Name(upper)]
            {
                gaps.push(Int::from(*order == Less));
            }
        }
        gaps.into_iter().max().filter(|&gap| gap >= 0)
    }

    /// Whether a field comes once a turn, and nothing in the turn but `partner` limits or uses it.
    fn is_only_tied_to(&self, slot: Slot, partner: Slot, each: &Loop, site: &RulePlace) -> bool {
        let fields = &self.description.fields;
        let field = &fields[slot];
        let Some((partner_low, partner_high)) = fields[partner].range() else {
            return false;
        };
        if field.branch.is_some() || field.loops.len() != site.depth() + 1 {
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
            let mut guards = self.rules.guards[other]
                .iter()
                .map(|guard| &guard.condition);
            let is_needed = other != partner && fields[other].needs().contains(&slot);
            is_needed || guards.any(|guard| guard.uses(slot) && !keeps_order(guard))
        };
        let is_counted = |inner: &Loop| inner.count.uses(slot);
        (needs.is_empty() || needs == [partner])
            && !each.slots.clone().any(relies_on_it)
            && !self.description.loops.iter().any(is_counted)
    }

    /// Whether no rule on whole lists would be broken by moving children and parents.
    fn has_no_other_rule(&self, child: Slot, parent: Slot) -> bool {
        self.list_rules.iter().all(|rule| match rule {
            Expr::Call(Function::Distinct, lists) => !rule.uses(parent) || lists.len() > 1,
            Expr::Call(..) => true,
            // A fixed item is set later, and a sum or a count is worked out turn by turn.
            _ => !rule.any(&|part| {
                matches!(part, Expr::Call(..)) && (part.uses(child) || part.uses(parent))
            }),
        })
    }
}

impl Generator<'_> {
    pub fn make_forest(&mut self, forest: &Forest) {
        let [low, high] = &forest.children;
        let (Some((low, high)), Ok(root)) =
            (self.bounds(low, high), self.scope.number(&forest.root))
        else {
            return;
        };
        let mut children: Vec<Int> = self.scope.values[forest.child].numbers().collect();
        if children.len() as Int - 1 > high.saturating_sub(low) {
            return;
        }
        self.push_apart(&mut children, high);

        let mut parents: Vec<Int> = self.scope.values[forest.parent].numbers().collect();
        for (parent, &child) in parents.iter_mut().zip(&children) {
            let (least, most) = match forest.parent_end {
                End::Lower => (root, child - forest.gap),
                End::Upper => (child + forest.gap, root),
            };
            if !(least..=most).contains(parent) {
                *parent = between(least, most.max(least), self.random.bits());
            }
        }
        self.scope.values[forest.child] = list_of(children);
        self.scope.values[forest.parent] = list_of(parents);
    }

    /// Makes numbers distinct, with none above `high`. Equal ones end up in a random order.
    fn push_apart(&mut self, numbers: &mut [Int], high: Int) {
        let mut order: Vec<usize> = (0..numbers.len()).collect();
        self.random.shuffle(&mut order);
        order.sort_by_key(|&at| numbers[at]);
        let mut sorted: Vec<Int> = order.iter().map(|&at| numbers[at]).collect();
        spread(&mut sorted, high);
        for (at, number) in order.into_iter().zip(sorted) {
            numbers[at] = number;
        }
    }
}

fn list_of(numbers: Vec<Int>) -> Value {
    let items: Vec<Value> = numbers.into_iter().map(Value::from).collect();
    items.into()
}
