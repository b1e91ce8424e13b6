//! The functions that go through whole lists. The parser has checked their arguments.

use crate::description::graph;
use crate::description::syntax::{Function, Trouble};
use crate::description::value::{Int, Value};

/// Checks a rule for which the order of the items matters. `items` are those of the first argument.
pub fn obeys(rule: Function, items: &[Value], arguments: &[Value]) -> Result<bool, Trouble> {
    match rule {
        Function::Ascending => Ok(items.is_sorted()),
        Function::Descending => Ok(items.iter().rev().is_sorted()),
        Function::Symmetric => Ok(is_symmetric(items)),
        Function::Distinct => Ok(has_distinct_rows(&columns(arguments)?)),
        _ => is_graph(rule, arguments),
    }
}

fn is_graph(rule: Function, arguments: &[Value]) -> Result<bool, Trouble> {
    let (ends, bounds) = arguments.split_at(2);
    let ends = columns(ends)?;
    let vertex = |end: &Value| end.number().unwrap_or(0);
    let edges = ends[0].iter().zip(&ends[1]);
    let edges = edges.map(|(u, v)| (vertex(u), vertex(v)));
    match rule {
        Function::Simple => return Ok(graph::is_simple(edges)),
        Function::Acyclic => return Ok(graph::is_acyclic(edges.collect())),
        _ => {}
    }

    let (lows, highs) = bounds.split_at(2);
    let first = lows
        .iter()
        .flat_map(Value::numbers)
        .fold(Int::MAX, Int::min);
    let last = highs
        .iter()
        .flat_map(Value::numbers)
        .fold(Int::MIN, Int::max);
    let tree_edges = last.saturating_sub(first).max(0);
    // Counting comes first, since the vertices may be far too many to list.
    let has_enough_edges = match rule {
        Function::Tree => edges.len() as Int == tree_edges,
        _ => edges.len() as Int >= tree_edges,
    };
    Ok(has_enough_edges && graph::is_connected(first, tree_edges as usize + 1, edges))
}

/// The same lists, with its length in place of each text.
pub fn lengths(texts: &Value) -> Value {
    match texts {
        Value::List(items) => items.iter().map(lengths).collect::<Vec<_>>().into(),
        text => (text.length() as Int).into(),
    }
}

/// The leaves of each list, as the columns of one table.
fn columns(lists: &[Value]) -> Result<Vec<Vec<&Value>>, Trouble> {
    let columns: Vec<Vec<&Value>> = lists.iter().map(Value::leaves).collect();
    if columns.iter().any(|other| other.len() != columns[0].len()) {
        return Err(Trouble::UnequalLengths);
    }
    Ok(columns)
}

fn has_distinct_rows(columns: &[Vec<&Value>]) -> bool {
    let row = |index: usize| columns.iter().map(move |column| column[index]);
    let mut order: Vec<usize> = (0..columns[0].len()).collect();
    order.sort_unstable_by(|&a, &b| row(a).cmp(row(b)));
    order.is_sorted_by(|&a, &b| row(a).lt(row(b)))
}

/// The rows are all texts or all lists.
fn is_symmetric(rows: &[Value]) -> bool {
    let mirrors = |r: usize, c: usize| match (rows[r].letters(), rows[c].letters()) {
        (Some(row), Some(other)) => row[c] == other[r],
        _ => rows[r].items().get(c) == rows[c].items().get(r),
    };
    let is_square = rows.iter().all(|row| row.length() == rows.len());
    is_square && (0..rows.len()).all(|r| (0..r).all(|c| mirrors(r, c)))
}

/// Where `wanted` starts in `items`, from the left and without overlaps.
pub fn occurrences<T: PartialEq>(items: &[T], wanted: &[T]) -> impl Iterator<Item = usize> {
    let mut from = 0;
    std::iter::from_fn(move || {
        let mut windows = items[from..].windows(wanted.len().max(1));
        let start = from + windows.position(|window| window == wanted)?;
        from = start + wanted.len();
        Some(start)
    })
}
