//! Plans a bound on a sum, or on several together, such as `sum(x) + sum(y) <= 2e5`.
//!
//! A list of numbers that nothing in its loop relies on is mended after that loop. Several such
//! lists are *loose* if nothing later relies on them either, and are then mended together once the
//! last is drawn. Any other sum, such as one of counts, is *tied*. It gets a budget, of what the
//! other sums leave, and a ceiling shares the limit out among the sizes.

use super::context::Context;
use super::extremes::{extreme, pairs};
use super::guards::{add_ceiling, add_guard, grows_with_sizes, is_free, require};
use super::mends::{Bounds, Total};
use super::rules::{Budget, Rules};
use crate::description::syntax::Operator::*;
use crate::description::syntax::{End, Expr, Function, Slot};

/// The sum of `term` over the turns of a loop.
struct Sum<'a> {
    term: &'a Expr,
    /// The latest field of the term.
    last: Slot,
    over: usize,
    /// Whether the term is one number that can be changed after the loop.
    is_mended: bool,
}

/// Plans bounds on `total`, which is made of sums and of numbers that are known before them.
pub fn plan_sums(
    rules: &mut Rules,
    context: &Context,
    total: &Expr,
    mut bounds: Bounds,
    last: Slot,
) {
    let mut sums = Vec::new();
    for addend in addends(total) {
        if let Expr::Call(Function::Sum, term) = addend
            && let Some(parts) = parts_of_sum(rules, context, &term[0])
        {
            sums.extend(parts);
        } else if addend.mentions(&context.drawn_with(last)) {
            return;
        } else {
            bounds = bounds.less(addend);
        }
    }
    if let [only] = &sums[..] {
        return plan_sum(rules, context, only, bounds);
    }

    sums.sort_by_key(|sum| sum.last);
    keep_within_reach(rules, context, &sums, &bounds);
    if let Some(limit) = bounds.limit(End::Upper) {
        share_among_sizes(rules, context, &sums, limit);
    }
    let (loose, tied): (Vec<&Sum>, Vec<&Sum>) =
        sums.iter().partition(|it| is_loose(rules, context, it));
    for sum in &tied {
        plan_tied(rules, context, sum, &sums, &bounds);
    }
    if !loose.is_empty() {
        let slots: Vec<Slot> = loose.iter().map(|sum| sum.last).collect();
        let owners: Vec<Slot> = slots.iter().map(|&slot| context.owner(slot)).collect();
        // Each list gets mends of its own, if only empty ones.
        for (&slot, &owner) in slots.iter().zip(&owners) {
            rules.mends[owner].list_mut(slot);
        }
        let bounds = bounds.less(&added(tied.into_iter().map(value_of)));
        let total = Total {
            slots,
            owners,
            bounds,
        };
        rules.mends[context.owner(last)].totals.push(total);
    }
}

/// A sum of free numbers is mended after its loop. Any other gets a budget for each limit.
fn plan_sum(rules: &mut Rules, context: &Context, sum: &Sum, bounds: Bounds) {
    if sum.is_mended {
        let list = rules.mends[context.owner(sum.last)].list_mut(sum.last);
        list.sums.push(bounds.clone());
    }
    for end in [End::Lower, End::Upper] {
        if let Some(limit) = bounds.limit(end) {
            plan_limit(rules, context, sum, limit.clone(), end);
        }
    }
}

fn plan_limit(rules: &mut Rules, context: &Context, sum: &Sum, limit: Expr, end: End) {
    // The loop's count must leave the limit within reach.
    if let Some(best) = best_sum(rules, context, sum, end) {
        require(rules, context, within(best, limit.clone(), end));
    }
    if end == End::Upper && grows_with_sizes(context, sum.term) {
        add_ceiling(rules, sum.term, context.depth(), &limit);
    }

    let fields = &context.syntax.fields;
    let is_once_a_turn = fields[sum.last].loops.len() == context.depth() + 1;
    if sum.is_mended || !is_once_a_turn {
        return;
    }
    let reserve = match (reserve(context, sum, end), end) {
        (Some(reserve), _) => reserve,
        (None, End::Upper) => Expr::number(0),
        (None, End::Lower) => return,
    };
    let allowance = fields.len() + rules.budgets.len();
    guard_allowance(rules, context, sum, allowance, end);
    rules.budgets.push(Budget {
        over: sum.over,
        term: sum.term.clone(),
        limit,
        end,
        reserve,
        allowance,
    });
}

/// Keeps a term within its allowance. In `x + y`, the `x` must leave enough for the `y`.
fn guard_allowance(rules: &mut Rules, context: &Context, sum: &Sum, allowance: Slot, end: End) {
    let each = &context.syntax.loops[sum.over];
    let mut parts = addends(sum.term);
    parts.sort_by_key(|part| part.last_name());
    for drawn in 1..parts.len() {
        let (so_far, to_come) = parts.split_at(drawn);
        let kindest = |part: &&Expr| extreme(context.syntax, part, each, end.opposite());
        if let Some(latest) = so_far[drawn - 1].last_name()
            && (each.slots.start..sum.last).contains(&latest)
            && let Some(to_come) = to_come.iter().map(kindest).collect::<Option<Vec<Expr>>>()
        {
            let term = added(so_far.iter().copied().cloned().chain(to_come));
            let leaves_enough = within(term, Expr::Name(allowance), end);
            add_guard(rules, context, latest, leaves_enough);
        }
    }
    let is_allowed = within(sum.term.clone(), Expr::Name(allowance), end);
    add_guard(rules, context, sum.last, is_allowed);
}

/// A sum that cannot be mended later gets what the finished ones have left, less what the
/// others will need. A lower limit only concerns the very last sum.
fn plan_tied(rules: &mut Rules, context: &Context, sum: &Sum, all: &[Sum], bounds: &Bounds) {
    let mut own = bounds.clone();
    let later = context.syntax.loops[sum.over].counter()..Slot::MAX;
    for other in all.iter().filter(|other| !std::ptr::eq(*other, sum)) {
        if other.over < sum.over && !is_loose(rules, context, other) {
            own = own.less(&value_of(other));
            continue;
        }
        own = Bounds::at_most(own.most);
        if let Some(least) = best_sum(rules, context, other, End::Upper)
            && !least.mentions(&later)
        {
            own = own.less(&least);
        }
    }
    plan_sum(rules, context, sum, own);
}

/// The counts of the loops must leave each limit within reach.
fn keep_within_reach(rules: &mut Rules, context: &Context, sums: &[Sum], bounds: &Bounds) {
    for end in [End::Lower, End::Upper] {
        let bests = sums.iter().map(|sum| best_sum(rules, context, sum, end));
        if let Some(bests) = bests.collect::<Option<Vec<Expr>>>()
            && let Some(limit) = bounds.limit(end)
        {
            require(rules, context, within(added(bests), limit.clone(), end));
        }
    }
}

/// Notes a ceiling on what the sums take together.
fn share_among_sizes(rules: &mut Rules, context: &Context, sums: &[Sum], limit: &Expr) {
    let branch = |sum: &Sum| context.syntax.fields[sum.last].branch;
    let are_alternatives = |a: &Sum, b: &Sum| match (branch(a), branch(b)) {
        (Some(a), Some(b)) => a.0 == b.0 && a != b,
        _ => false,
    };
    // A turn takes only one line of an `either`, so only the neediest of them counts.
    let mut needs = Vec::new();
    for alternatives in sums.chunk_by(are_alternatives) {
        let each = alternatives.iter().filter_map(|sum| need(context, sum));
        needs.extend(each.reduce(|a, b| a.join(Max, b)));
    }
    // The counts are in the term already, so no loop is to multiply it.
    add_ceiling(rules, &added(needs), usize::MAX, limit);
}

/// What a sum takes in all turns: its sizes, or else its least items if those are above 0.
fn need(context: &Context, sum: &Sum) -> Option<Expr> {
    let mut need = if grows_with_sizes(context, sum.term) {
        sum.term.clone()
    } else {
        reserve(context, sum, End::Upper)?
    };
    if need.constant().is_some_and(|need| need <= 0) {
        return None;
    }
    for &id in &context.syntax.fields[sum.last].loops[context.depth()..] {
        need = need.join(Multiply, context.syntax.loops[id].count.clone());
    }
    Some(need)
}

/// `sum(x + y)` is two sums if both lists can be mended, and otherwise one.
fn parts_of_sum<'e>(rules: &Rules, context: &Context, term: &'e Expr) -> Option<Vec<Sum<'e>>> {
    let terms = addends(term);
    let parts = terms.iter().filter_map(|part| sum_of(rules, context, part));
    let loose: Vec<Sum> = parts.filter(|sum| is_loose(rules, context, sum)).collect();
    let has_twice = (1..terms.len()).any(|index| terms[..index].contains(&terms[index]));
    if loose.len() == terms.len() && !has_twice {
        return Some(loose);
    }
    Some(vec![sum_of(rules, context, term)?])
}

/// The sum of a term, if that names a field of a loop that has ended.
fn sum_of<'e>(rules: &Rules, context: &Context, term: &'e Expr) -> Option<Sum<'e>> {
    let last = term.last_name()?;
    let over = context.loop_over(last)?;
    let is_mended = term.name().is_some()
        && context.syntax.fields[last].range().is_some()
        && is_free(rules, context, last, &context.syntax.loops[over]);
    Some(Sum {
        term,
        last,
        over,
        is_mended,
    })
}

/// Whether the list can still be changed after later loops, as nothing is drawn from it.
fn is_loose(rules: &Rules, context: &Context, sum: &Sum) -> bool {
    let mut fields = context.syntax.fields.iter();
    let mut guards = rules.guards.iter().flatten();
    sum.is_mended
        && !fields.any(|field| field.needs().contains(&sum.last))
        && !guards.any(|guard| guard.condition.uses(sum.last))
}

/// The term that is kindest to a limit at `end`, if every turn has one and it is known.
fn reserve(context: &Context, sum: &Sum, end: End) -> Option<Expr> {
    if context.syntax.fields[sum.last].branch.is_some() {
        return None;
    }
    let each = &context.syntax.loops[sum.over];
    extreme(context.syntax, sum.term, each, end.opposite())
}

/// The sum when every term is the reserve, or as near to that as distinct terms can be.
fn best_sum(rules: &Rules, context: &Context, sum: &Sum, end: End) -> Option<Expr> {
    let terms = context.value_count(sum.last)?;
    let best = terms.clone().join(Multiply, reserve(context, sum, end)?);
    if sum.term.name().is_none() || !rules.is_distinct(&[sum.last]) {
        return Some(best);
    }
    Some(match end {
        End::Lower => best.join(Subtract, pairs(&terms)),
        End::Upper => best.join(Add, pairs(&terms)),
    })
}

/// The parts of `a + b + c`.
fn addends(expr: &Expr) -> Vec<&Expr> {
    match expr {
        Expr::Binary(Add, sides) => sides.iter().flat_map(addends).collect(),
        _ => vec![expr],
    }
}

fn added(parts: impl IntoIterator<Item = Expr>) -> Expr {
    let sum = parts.into_iter().reduce(|a, b| a.join(Add, b));
    sum.unwrap_or(Expr::number(0))
}

fn value_of(sum: &Sum) -> Expr {
    Expr::Call(Function::Sum, vec![sum.term.clone()])
}

/// The condition that `amount` keeps a limit at this end of its range.
fn within(amount: Expr, limit: Expr, end: End) -> Expr {
    match end {
        End::Lower => limit.join(AtMost, amount),
        End::Upper => amount.join(AtMost, limit),
    }
}
