//! Makes numbers, rows or letters distinct. Equal ones are pushed apart, which keeps the order of
//! all that differ, and so the mode that they were drawn in.

use std::collections::HashSet;

use super::grid::Grid;
use crate::description::plan::mends::Forest;
use crate::description::recipe::modes::between;
use crate::description::scope::Scope;
use crate::description::syntax::pattern::Pattern;
use crate::description::syntax::{End, Slot, Syntax};
use crate::description::value::{Int, Value};
use crate::support::random::Random;

/// Each turn's values in these fields are taken as one number, with a digit for each field.
/// Returns `None` where the rows cannot be numbered, or there are too few different ones.
pub fn make_rows_distinct(
    syntax: &Syntax,
    slots: &[Slot],
    scope: &mut Scope,
    random: &mut Random,
) -> Option<()> {
    let open = |&slot: &Slot| Grid::open(syntax, slot, scope);
    let mut grids: Vec<Grid> = slots.iter().map(open).collect::<Option<_>>()?;
    let mut rows: Vec<Int> = vec![0; grids[0].cells.len()];
    let mut possible_rows: Int = 1;
    for grid in &grids {
        if grid.cells.len() != rows.len() {
            return None;
        }
        let span = grid.span()?;
        possible_rows = possible_rows.checked_mul(span.count)?;
        for (row, cell) in rows.iter_mut().zip(&grid.cells) {
            *row = *row * span.count + (cell - span.low);
        }
    }
    push_apart(&mut rows, 0, possible_rows - 1, random)?;
    for (grid, &slot) in grids.iter_mut().zip(slots).rev() {
        let span = grid.span()?;
        for (cell, row) in grid.cells.iter_mut().zip(&mut rows) {
            *cell = span.low + *row % span.count;
            *row /= span.count;
        }
        grid.store(&mut scope.values[slot]);
    }
    Some(())
}

/// Pushes equal children apart, and draws again each parent that is then out of order.
pub fn make_forest(forest: &Forest, scope: &mut Scope, random: &mut Random) -> Option<()> {
    let (low, high) = scope.bounds(&forest.children[0], &forest.children[1])?;
    let root = scope.number(&forest.root).ok()?;
    let mut children: Vec<Int> = scope.values[forest.child].numbers().collect();
    push_apart(&mut children, low, high, random)?;

    let mut parents: Vec<Int> = scope.values[forest.parent].numbers().collect();
    for (parent, &child) in parents.iter_mut().zip(&children) {
        let (least, most) = match forest.parent_end {
            End::Lower => (root, child - forest.gap),
            End::Upper => (child + forest.gap, root),
        };
        if !(least..=most).contains(parent) {
            *parent = between(least, most.max(least), random.bits());
        }
    }
    scope.values[forest.child] = Value::from_iter(children);
    scope.values[forest.parent] = Value::from_iter(parents);
    Some(())
}

/// Replaces each letter that the text has had before, or drops it when no other is left.
pub fn make_letters_distinct(text: &mut Value, pattern: &Pattern, random: &mut Random) {
    let mut spare: Vec<char> = pattern.classes().flatten().copied().collect();
    random.shuffle(&mut spare);
    let mut seen = HashSet::new();
    let mut letters = Vec::new();
    for &letter in text.letters().unwrap_or(&[]) {
        let mut candidates = std::iter::once(letter).chain(std::iter::from_fn(|| spare.pop()));
        if let Some(fresh) = candidates.find(|&candidate| seen.insert(candidate)) {
            letters.push(fresh);
        }
    }
    *text = letters.into();
}

/// Makes numbers from `low` to `high` distinct, or returns `None` if they are too many. Equal ones
/// end up in a random order, so that the list does not come out sorted.
fn push_apart(numbers: &mut [Int], low: Int, high: Int, random: &mut Random) -> Option<()> {
    let key = |(at, &number): (usize, &Int)| (number, random.bits() as u32, at as u32);
    let mut keys: Vec<(Int, u32, u32)> = numbers.iter().enumerate().map(key).collect();
    if numbers.len() as Int - 1 > high.saturating_sub(low) {
        return None;
    }
    keys.sort_unstable();
    let mut sorted: Vec<Int> = keys.iter().map(|&(number, ..)| number).collect();
    spread(&mut sorted, high);
    for (&(.., at), number) in keys.iter().zip(sorted) {
        numbers[at as usize] = number;
    }
    Some(())
}

/// Makes ascending `numbers` distinct, with none above `high`.
pub fn spread(numbers: &mut [Int], mut high: Int) {
    for at in 1..numbers.len() {
        numbers[at] = numbers[at].max(numbers[at - 1].saturating_add(1));
    }
    for number in numbers.iter_mut().rev() {
        *number = high.min(*number);
        high = number.saturating_sub(1);
    }
}
