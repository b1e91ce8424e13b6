//! What each function comes to. The parser has checked the number and types of its arguments.

use super::operators::gcd;
use super::{Scope, Trouble};
use crate::description::graph;
use crate::description::syntax::{Expr, Function};
use crate::description::value::{Int, Value};

impl Scope {
    pub(super) fn call(&self, function: Function, arguments: &[Expr]) -> Result<Value, Trouble> {
        let first = &arguments[0];
        let value = match function {
            Function::Len => (self.value(first)?.length() as Int).into(),
            Function::Lengths => {
                let lengths = lengths(&self.value(first)?);
                self.spend(lengths.length())?;
                lengths
            }
            Function::Gcd => {
                let list = self.value(first)?;
                self.spend(list.length())?;
                let divisor = list.numbers().try_fold(0, gcd);
                divisor.ok_or(Trouble::Overflow)?.into()
            }
            Function::Sum => self.summary(first)?.sum.ok_or(Trouble::Overflow)?.into(),
            Function::Min => {
                let least = self.summary(first)?.sorted.first().cloned();
                least.ok_or(Trouble::EmptyList)?
            }
            Function::Max => {
                let greatest = self.summary(first)?.sorted.last().cloned();
                greatest.ok_or(Trouble::EmptyList)?
            }
            Function::Count => (self.count(first, &arguments[1])? as Int).into(),
            Function::Distinct if arguments.len() == 1 => {
                let sorted = &self.summary(first)?.sorted;
                sorted.is_sorted_by(|a, b| a < b).into()
            }
            _ => self.obeys(function, arguments)?.into(),
        };
        Ok(value)
    }

    /// How often a number occurs among numbers, or a text within texts.
    fn count(&self, list: &Expr, wanted: &Expr) -> Result<usize, Trouble> {
        let all = self.value(list)?;
        let wanted = self.value(wanted)?;
        let Some(wanted_letters) = wanted.letters() else {
            let sorted = &self.summary(list)?.sorted;
            let start = sorted.partition_point(|item| *item < wanted);
            let end = sorted.partition_point(|item| *item <= wanted);
            return Ok(end - start);
        };
        let mut count = 0;
        for text in all.leaves().into_iter().filter_map(Value::letters) {
            self.spend(text.len())?;
            count += occurrences(text, wanted_letters).count();
        }
        Ok(count)
    }

    /// Checks a rule for which the order of the items matters, so that a summary is of no use.
    fn obeys(&self, rule: Function, arguments: &[Expr]) -> Result<bool, Trouble> {
        let items = self.list(&arguments[0])?;
        self.spend(items.len())?;
        match rule {
            Function::Ascending => Ok(items.is_sorted()),
            Function::Descending => Ok(items.iter().rev().is_sorted()),
            Function::Symmetric => Ok(is_symmetric(&items)),
            Function::Distinct => Ok(has_distinct_rows(&columns(&self.all(arguments)?)?)),
            _ => self.is_graph(rule, arguments),
        }
    }

    fn is_graph(&self, rule: Function, arguments: &[Expr]) -> Result<bool, Trouble> {
        let (ends, bounds) = arguments.split_at(2);
        let ends = self.all(ends)?;
        let ends = columns(&ends)?;
        let vertex = |end: &Value| end.number().unwrap_or(0);
        let edges = ends[0].iter().zip(&ends[1]);
        let edges = edges.map(|(u, v)| (vertex(u), vertex(v)));
        match rule {
            Function::Simple => return Ok(graph::is_simple(edges)),
            Function::Acyclic => return Ok(graph::is_acyclic(edges.collect())),
            _ => {}
        }

        let (lows, highs) = bounds.split_at(2);
        let (first, last) = self.hull(lows, highs)?;
        let tree_edges = last.saturating_sub(first).max(0);
        // Counting comes first, since the vertices may be far too many to list.
        let has_enough_edges = match rule {
            Function::Tree => edges.len() as Int == tree_edges,
            _ => edges.len() as Int >= tree_edges,
        };
        Ok(has_enough_edges && graph::is_connected(first, tree_edges as usize + 1, edges))
    }

    fn all(&self, exprs: &[Expr]) -> Result<Vec<Value>, Trouble> {
        exprs.iter().map(|expr| self.value(expr)).collect()
    }
}

/// The same lists, with its length in place of each text.
fn lengths(texts: &Value) -> Value {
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
