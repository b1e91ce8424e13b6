//! Splits a condition into parts that can each be planned: those on single values, which become
//! guards, and those on whole lists.
//!
//! A part is rewritten into the form that is easiest to meet, and it brings along what it demands
//! of earlier fields. With `a:1..9 b:1..9`, the rule `a < b` gives the guards `a < 9` and `a < b`.

use std::ops::Range;

use super::conditions::Conditions;
use super::context::Context;
use super::extremes::{uses_only_length, with_length};
use crate::description::syntax::Operator::*;
use crate::description::syntax::pattern::extreme_length;
use crate::description::syntax::{End, Expr, Field, Function, Kind, Slot, Syntax};

#[derive(Default)]
pub struct Parts<'a> {
    /// Each condition on single values, with the last field that it names.
    pub on_values: Vec<(Slot, Expr)>,
    pub on_lists: Conditions<'a>,
}

pub fn split<'a>(context: &Context<'a>, condition: Expr, parts: &mut Parts<'a>) {
    let condition = with_plain_lengths(context, &condition);
    let Some(last) = condition.last_name() else {
        return;
    };
    if let Expr::Binary(And, both) = condition {
        for part in *both {
            split(context, part, parts);
        }
        return;
    }
    let field = &context.syntax.fields[last];
    // A rule in a loop that names only earlier fields cannot be met by anything in that loop.
    if !field.loops.starts_with(&context.loops) {
        return;
    }
    let condition = merge_sums(context.syntax, &bound_each_item(condition));
    if matches!(field.kind, Kind::Derived) {
        if let Some((moved, list_context)) = moved_into_list(context, &condition) {
            split(&list_context, moved, parts);
        }
    } else if needs_whole_list(&condition, &context.drawn_with(last)) {
        parts.on_lists.push((condition, context.clone()));
    } else {
        if let Some(implied) = with_kindest_value(&condition, field, last) {
            split(context, implied, parts);
        }
        parts
            .on_values
            .push((last, item_by_item(context, &condition, last)));
    }
}

/// What a bound demands of earlier fields: it must hold for the least or the greatest value of its
/// last field, or for the shortest or the longest text.
fn with_kindest_value(condition: &Expr, field: &Field, slot: Slot) -> Option<Expr> {
    let Expr::Binary(order @ (Less | AtMost), sides) = condition else {
        return None;
    };
    let [left, right] = &**sides;
    if let Some(pattern) = field.pattern() {
        let subtracts_it = |part: &Expr| {
            matches!(
                part,
                Expr::Binary(Subtract | Divide | Remainder | Distance, _)
            ) && part.uses(slot)
        };
        if !uses_only_length(condition, slot) || condition.any(&subtracts_it) {
            return None;
        }
        let at = |side: &Expr, end| with_length(side, slot, &extreme_length(&pattern.steps, end));
        return Some(at(left, End::Lower).join(*order, at(right, End::Upper)));
    }
    let (low, high) = field.range()?;
    if right.name() == Some(slot) && !left.uses(slot) {
        Some(left.clone().join(*order, high.clone()))
    } else if left.name() == Some(slot) && !right.uses(slot) {
        Some(low.clone().join(*order, right.clone()))
    } else {
        None
    }
}

/// Tells the two meanings of `len` apart. For a single text it becomes `Lengths`, and for a
/// list the count of its loop.
fn with_plain_lengths(context: &Context, condition: &Expr) -> Expr {
    let syntax = context.syntax;
    condition.replace(&|part| {
        let Expr::Call(Function::Len, argument) = part else {
            return None;
        };
        let field = &syntax.fields[argument[0].name()?];
        match field.loops.iter().find(|id| !context.loops.contains(id)) {
            None if field.pattern().is_some() => {
                Some(Expr::Call(Function::Lengths, argument.clone()))
            }
            Some(&id) if field.branch.is_none() => Some(syntax.loops[id].count.clone()),
            _ => None,
        }
    })
}

/// While the items of `last` are drawn, an earlier list stands for its item in the same turn.
fn item_by_item(context: &Context, condition: &Expr, last: Slot) -> Expr {
    let Syntax { fields, loops, .. } = context.syntax;
    condition.replace(&|part| match part {
        // What is in a call or an index stays as it is.
        Expr::Call(..) | Expr::Binary(Index, _) => Some(part.clone()),
        Expr::Name(list) if !fields[last].loops.starts_with(&fields[*list].loops) => {
            let counter = loops[context.loop_over(last)?].counter();
            Some(part.clone().join(Index, Expr::Name(counter)))
        }
        _ => None,
    })
}

/// `sum(n) + sum(m)` is one sum, if both are over the same turns.
fn merge_sums(syntax: &Syntax, condition: &Expr) -> Expr {
    let turns = |term: &Expr| {
        let last = &syntax.fields[term.last_name()?];
        Some((&last.loops, last.branch))
    };
    condition.replace(&|part| match (part, part.parts()) {
        (Expr::Binary(Add, _), [Expr::Call(Function::Sum, a), Expr::Call(Function::Sum, b)])
            if turns(&a[0]) == turns(&b[0]) =>
        {
            let term = a[0].clone().join(Add, b[0].clone());
            Some(Expr::Call(Function::Sum, vec![term]))
        }
        _ => None,
    })
}

/// `max(a) <= 9` says the same as `a <= 9`, which a guard can meet. The same goes for `min`.
fn bound_each_item(condition: Expr) -> Expr {
    let Expr::Binary(order @ (Less | AtMost), sides) = &condition else {
        return condition;
    };
    match &**sides {
        [Expr::Call(Function::Max, list), bound] => list[0].clone().join(*order, bound.clone()),
        [bound, Expr::Call(Function::Min, list)] => bound.clone().join(*order, list[0].clone()),
        _ => condition,
    }
}

/// Whether the condition calls a function on the `drawn` fields, or picks an item of them.
fn needs_whole_list(condition: &Expr, drawn: &Range<Slot>) -> bool {
    condition.any(&|part| match part {
        Expr::Call(Function::Lengths, _) => false,
        Expr::Call(..) => part.mentions(drawn),
        Expr::Binary(Index, sides) => sides[0].mentions(drawn),
        _ => false,
    })
}

/// `repeat n as i` over `where p[i] <= i` is a rule within the loop of `p`, if that is as long.
fn moved_into_list<'a>(context: &Context<'a>, condition: &Expr) -> Option<(Expr, Context<'a>)> {
    let Syntax { fields, loops, .. } = context.syntax;
    let (&rule_id, outside) = context.loops.split_last()?;
    let rule_loop = &loops[rule_id];
    let names = condition.names().into_iter();
    let list = names.filter(|&slot| slot < rule_loop.length).max()?;
    let list_id = *fields[list].loops.strip_prefix(outside)?.first()?;
    let list_loop = &loops[list_id];

    let counter = Expr::Name(rule_loop.counter());
    let is_list = |part: &Expr| part.name().is_some_and(|it| list_loop.slots.contains(&it));
    let is_item = |part: &Expr| match part {
        Expr::Binary(Index, sides) => is_list(&sides[0]) && sides[1] == counter,
        _ => false,
    };
    let without_items = condition.replace(&|part| is_item(part).then(|| counter.clone()));
    if list_loop.count != rule_loop.count || without_items.any(&is_list) {
        return None;
    }

    let moved = condition.replace(&|part| {
        if is_item(part) {
            Some(part.parts()[0].clone())
        } else if *part == counter {
            Some(Expr::Name(list_loop.counter()))
        } else {
            None
        }
    });
    let loops = [outside, &[list_id]].concat();
    Some((moved, Context { loops, ..*context }))
}
