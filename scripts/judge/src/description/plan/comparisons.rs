//! Plans a comparison of a cell, a count or a sum with something that is known before its list.

use super::context::Context;
use super::guards::require;
use super::mends::{Bounds, Comparison, FixedCell, Side};
use super::rules::Rules;
use super::sums::plan_sums;
use crate::description::syntax::Operator::*;
use crate::description::syntax::pattern::Step;
use crate::description::syntax::{Expr, Function, Slot, Syntax};

/// The side that names the latest field is the subject.
pub fn plan_comparison(rules: &mut Rules, context: &Context, rule: &Expr) {
    let Expr::Binary(operator @ (Equal | Unequal | Less | AtMost), sides) = rule else {
        return;
    };
    let Some(last) = rule.last_name() else {
        return;
    };
    let [left, right] = &**sides;
    let drawn = context.drawn_with(last);
    let (subject, side, other) = if right.mentions(&drawn) {
        (right, Side::Right, left)
    } else {
        (left, Side::Left, right)
    };
    if other.mentions(&drawn) {
        return;
    }
    let comparison = Comparison {
        operator: *operator,
        side,
    };
    match (subject, subject.parts(), comparison.bounds(other)) {
        (Expr::Call(Function::Count, _), [Expr::Name(list), item], Some(bounds)) => {
            plan_count(rules, context, *list, item, bounds);
        }
        (Expr::Call(Function::Sum, _) | Expr::Binary(Add, _), _, Some(bounds)) => {
            plan_sums(rules, context, subject, bounds, last);
        }
        (Expr::Binary(Index, _), [list, index], _) => {
            plan_cell(rules, context, [list, index], comparison, other);
        }
        _ => {}
    }
}

fn plan_cell(
    rules: &mut Rules,
    context: &Context,
    [list, index]: [&Expr; 2],
    comparison: Comparison,
    other: &Expr,
) {
    // The rows of a grid are texts, or lists of their own.
    let is_grid = |slot: Slot| {
        let field = &context.syntax.fields[slot];
        let depth = field.loops.len() + usize::from(field.pattern().is_some());
        depth >= context.depth() + 2
    };
    let (slot, row, column) = match (list, list.parts()) {
        (Expr::Binary(Index, _), [Expr::Name(grid), row]) => (*grid, Some(row), Some(index)),
        (Expr::Name(grid), _) if is_grid(*grid) => (*grid, Some(index), None),
        (Expr::Name(list), _) => (*list, None, Some(index)),
        _ => return,
    };
    let cell = FixedCell {
        row: row.cloned(),
        column: column.cloned(),
        comparison,
        other: other.clone(),
    };
    rules.mends[context.owner(slot)]
        .list_mut(slot)
        .cells
        .push(cell);
}

/// A cell that is fixed in each row must stay so when the whole grid is mended, so the grid's loop
/// gets that mend too.
pub fn keep_cells_of_rows(rules: &mut Rules, syntax: &Syntax) {
    for (inner, field) in syntax.fields.iter().enumerate().rev() {
        let Some(&outer_loop) = field.loops.last() else {
            continue;
        };
        let (before, from_inner) = rules.mends.split_at_mut(inner);
        let outer = &mut before[syntax.loops[outer_loop].length];
        for row in &from_inner[0].lists {
            let mut distinct = outer.distinct.iter().flatten();
            if outer.list(row.slot).is_some() || distinct.any(|&slot| slot == row.slot) {
                let cells = row.cells.iter().filter(|cell| cell.row.is_none());
                outer.list_mut(row.slot).cells.extend(cells.cloned());
            }
        }
    }
}

fn plan_count(rules: &mut Rules, context: &Context, slot: Slot, item: &Expr, bounds: Bounds) {
    if let Some(cells) = most_cells(context, slot) {
        require(rules, context, bounds.least.clone().join(AtMost, cells));
    }
    let counts = &mut rules.mends[context.owner(slot)].list_mut(slot).counts;
    // Two bounds on the count of one item are met together.
    match counts.iter_mut().find(|(counted, _)| counted == item) {
        Some((_, earlier)) => earlier.tighten(&bounds),
        None => counts.push((item.clone(), bounds)),
    }
}

/// How many numbers or letters a field can have in all, if that is easy to tell.
fn most_cells(context: &Context, slot: Slot) -> Option<Expr> {
    let values = match context.loop_over(slot) {
        Some(_) => context.value_count(slot)?,
        None => Expr::number(1),
    };
    let Some(pattern) = context.syntax.fields[slot].pattern() else {
        return Some(values);
    };
    let [Step::Run { length, .. }] = &pattern.steps[..] else {
        return None;
    };
    let [_, longest] = length;
    Some(values.join(Multiply, longest.clone()))
}
