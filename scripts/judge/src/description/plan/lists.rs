//! Plans a function that is a rule by itself, such as `distinct`, `ascending` or `tree`, and what
//! it demands of the counts before it: `distinct(a)` needs a list that is no longer than its range.

use super::context::Context;
use super::extremes::{extremes, pairs};
use super::forest::find_forest;
use super::guards::{is_free, require};
use super::mends::Direction;
use super::rules::{Graph, Rules, Unique};
use crate::description::syntax::Operator::*;
use crate::description::syntax::pattern::{Pattern, Step};
use crate::description::syntax::{Expr, Function, Kind, Slot, Syntax};
use crate::description::value::Int;

/// Texts that can be this long are not counted, since there are surely enough of them.
const UNCOUNTED_LENGTH: Int = 30;

/// More texts of one length than any input can hold.
const PLENTY: Int = 1 << 40;

/// `all` has every rule on whole lists, this one included.
pub fn plan_function(rules: &mut Rules, context: &Context, rule: &Expr, all: &[&Expr]) {
    let Expr::Call(function, arguments) = rule else {
        return;
    };
    let (Some(first), Some(last)) = (arguments[0].name(), rule.last_name()) else {
        return;
    };
    // Several lists go together only if all are bare names within equally many loops.
    let fields = &context.syntax.fields;
    let is_as_deep = |&slot: &Slot| fields[slot].loops.len() == fields[last].loops.len();
    let slot = |argument: &Expr| argument.name().filter(is_as_deep);
    let mends = &mut rules.mends[context.owner(first)];
    match (function, context.loop_over(last)) {
        (Function::Ascending, _) => mends.list_mut(first).order = Some(Direction::Up),
        (Function::Descending, _) => mends.list_mut(first).order = Some(Direction::Down),
        // With no loop, the list is the letters of one text.
        (_, None) => mends.distinct.push(vec![first]),
        (Function::Symmetric, _) => mends.list_mut(first).is_symmetric = true,
        (Function::Distinct, Some(over)) => {
            if let Some(slots) = arguments.iter().map(slot).collect() {
                plan_distinct(rules, context, slots, over, all);
            }
        }
        (_, Some(over)) => {
            if let (Some(u), Some(v)) = (slot(&arguments[0]), slot(&arguments[1])) {
                plan_graph(rules, context, *function, [u, v], over);
            }
        }
    }
}

fn plan_distinct(
    rules: &mut Rules,
    context: &Context,
    mut slots: Vec<Slot>,
    over: usize,
    all: &[&Expr],
) {
    let each = &context.syntax.loops[over];
    let rows = context.value_count(slots[0]);
    let mut variety = row_variety(context, &slots);
    if slots
        .iter()
        .all(|&slot| is_free(rules, context, slot, each))
    {
        rules.mends[each.length].distinct.push(slots);
    } else if let [child] = slots[..]
        && let Some(forest) = find_forest(rules, context, child, each, all)
    {
        variety = Some(numbers_within(forest.children.clone()));
        rules.mends[each.length].forests.push(forest);
    } else {
        // Lists from earlier loops only add to the ways in which rows can differ.
        slots.retain(|slot| each.slots.contains(slot));
        let line = context.line;
        rules.uniques.push(Unique { slots, over, line });
    }
    if let (Some(rows), Some(variety)) = (rows, variety) {
        require(rules, context, rows.join(AtMost, variety));
    }
}

fn plan_graph(
    rules: &mut Rules,
    context: &Context,
    rule: Function,
    [u, v]: [Slot; 2],
    over: usize,
) {
    let Syntax { fields, loops, .. } = context.syntax;
    if u == v || fields[u].loops != fields[v].loops {
        return;
    }
    let range = |end| extremes(context.syntax, end, &loops[over]);
    let (Some([u_low, u_high]), Some([v_low, v_high])) = (range(u), range(v)) else {
        return;
    };
    let first = u_low.join(Min, v_low);
    let last = u_high.join(Max, v_high);
    let tree_edges = last.clone().join(Subtract, first.clone());
    let is_same = |graph: &&mut Graph| graph.ends == [u, v] || graph.ends == [v, u];
    if let Some(graph) = rules.graphs.iter_mut().find(is_same) {
        graph.rules.push(rule);
        // Only this rule cares which end is which.
        if rule == Function::Acyclic {
            graph.ends = [u, v];
        }
    } else {
        rules.graphs.push(Graph {
            over,
            ends: [u, v],
            vertices: [first, last],
            rules: vec![rule],
        });
    }

    let Some(edges) = context.value_count(u) else {
        return;
    };
    let has_room = match rule {
        Function::Simple => edges.join(AtMost, pairs(&tree_edges.plus(1))),
        Function::Connected => tree_edges.join(AtMost, edges),
        Function::Tree => tree_edges.join(Equal, edges),
        _ => return,
    };
    require(rules, context, has_room);
}

/// How many different rows these lists can make, if that is easy to tell.
fn row_variety(context: &Context, slots: &[Slot]) -> Option<Expr> {
    let syntax = context.syntax;
    let variety = |&slot: &Slot| match &syntax.fields[slot].kind {
        Kind::Choice(options) => Some(Expr::number(options.len() as Int)),
        Kind::In(list) => Some(Expr::Call(Function::Len, vec![Expr::Name(*list)])),
        Kind::Pattern(pattern) => count_texts(pattern).map(Expr::number),
        _ => {
            let each = &syntax.loops[context.loop_over(slot)?];
            extremes(syntax, slot, each).map(numbers_within)
        }
    };
    let varieties: Vec<Expr> = slots.iter().map(variety).collect::<Option<_>>()?;
    varieties.into_iter().reduce(|a, b| a.join(Multiply, b))
}

fn numbers_within([low, high]: [Expr; 2]) -> Expr {
    high.join(Subtract, low).plus(1)
}

/// How many texts match a pattern that is one short run of letters, such as `/[a-c]{1,3}/`.
fn count_texts(pattern: &Pattern) -> Option<Int> {
    let [Step::Run { class, length, .. }] = &pattern.steps[..] else {
        return None;
    };
    let shortest = length[0].constant()?;
    let longest = length[1].constant()?;
    if longest >= UNCOUNTED_LENGTH {
        return None;
    }
    let letters = class.len() as Int;
    let texts_of = |length: Int| letters.saturating_pow(length as u32).min(PLENTY);
    Some((shortest..=longest).map(texts_of).sum())
}
