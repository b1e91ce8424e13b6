//! Makes the mends that work cell by cell: a symmetry, fixed cells, counts and sums. This file
//! works out what each rule asks for in this input, and a `Grid` makes the change.

use super::coding::Coding;
use super::grid::Grid;
use super::sort::sort_list;
use super::sum::{set_sum, set_total};
use crate::description::plan::Plan;
use crate::description::plan::mends::{FixedCell, ListMends, Mends, Total};
use crate::description::scope::Scope;
use crate::description::syntax::{Expr, Syntax};
use crate::description::value::{Int, Value};
use crate::support::random::Random;

pub fn mend_cells(syntax: &Syntax, mends: &Mends, scope: &mut Scope, random: &mut Random) {
    for list in &mends.lists {
        let has_amounts = !list.counts.is_empty() || !list.sums.is_empty();
        let has_work = list.is_symmetric || !list.cells.is_empty() || has_amounts;
        if has_work && let Some(grid) = mended_grid(syntax, mends, list, scope, random) {
            store(&grid, &mut scope.values[list.slot]);
        }
    }
}

/// Brings the total of several lists within its bounds, if they have the room. Their own mends are
/// made again first, which pins the cells that those rely on.
pub fn mend_total(
    plan: &Plan,
    total: &Total,
    scope: &mut Scope,
    random: &mut Random,
) -> Option<()> {
    let (least, most) = scope.bounds(&total.bounds.least, &total.bounds.most)?;
    let mut grids = Vec::new();
    for (&slot, &owner) in total.slots.iter().zip(&total.owners) {
        let mends = &plan.rules.mends[owner];
        grids.push(mended_grid(
            &plan.syntax,
            mends,
            mends.list(slot)?,
            scope,
            random,
        )?);
    }
    set_total(&mut grids, least, most, random)?;
    for (grid, &slot) in grids.iter().zip(&total.slots) {
        store(grid, &mut scope.values[slot]);
    }
    Some(())
}

/// The cells of a list with its mends made, if its values can be cells.
fn mended_grid<'a>(
    syntax: &'a Syntax,
    mends: &Mends,
    list: &ListMends,
    scope: &Scope,
    random: &mut Random,
) -> Option<Grid<'a>> {
    let mut grid = Grid::open(syntax, list.slot, scope)?;
    grid.is_distinct = mends.distinct.iter().any(|slots| *slots == [list.slot]);
    if !matches!(grid.coding, Coding::Letters(_)) {
        grid.order = list.order;
    }
    if list.is_symmetric {
        grid.make_symmetric();
    }
    for cell in &list.cells {
        fix_cells(&mut grid, cell, scope, random);
    }
    for (item, bounds) in &list.counts {
        if let Ok(item) = scope.value(item)
            && let Some(wanted) = grid.coding.cells_of(&item)
            && !wanted.is_empty()
            && let Some((least, most)) = scope.bounds(&bounds.least, &bounds.most)
        {
            grid.count(&wanted, least, most, random);
        }
    }
    for bounds in &list.sums {
        if let Some((least, most)) = scope.bounds(&bounds.least, &bounds.most) {
            set_sum(&mut grid, least, most, random);
        }
    }
    Some(grid)
}

/// Returns `None` at the first cell that is not there or cannot pass.
fn fix_cells(grid: &mut Grid, cell: &FixedCell, scope: &Scope, random: &mut Random) -> Option<()> {
    let row_number = |row: &Expr| scope.number(row).unwrap_or(0);
    let only_row = cell.row.as_ref().map(row_number);
    let columns = match &cell.column {
        Some(column) => scope.value(column).ok()?,
        None => Value::Small(1),
    };
    let others = scope.value(&cell.other).ok()?;
    for row in 0..grid.rows() {
        if only_row.is_some_and(|only| only != row as Int + 1) {
            continue;
        }
        // The column and the other side are each one value for all rows, or a list with one for
        // each.
        let column = columns.at(&[row]).unwrap_or(&columns);
        let other = match cell.column {
            Some(_) => grid.coding.cells_of(others.at(&[row]).unwrap_or(&others))?,
            None => grid.row_like(row, &others)?,
        };
        let start = grid.place(row, column, other.len())?;
        for (at, other) in (start..).zip(other) {
            grid.fix(at, cell.comparison, other, random)?;
        }
    }
    Some(())
}

/// A count may have disturbed the order, so a sorted list is sorted again.
fn store(grid: &Grid, list: &mut Value) {
    grid.store(list);
    if let Some(direction) = grid.order {
        sort_list(list, direction);
    }
}
