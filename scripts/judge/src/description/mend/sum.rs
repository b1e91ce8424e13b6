//! Changes the sum of a grid's numbers, and keeps what earlier rules made of them.

use super::coding::Coding;
use super::grid::{Grid, Hold};
use crate::description::value::Int;
use crate::support::random::Random;

/// How far one cell can move towards a bound.
struct Leeway {
    at: usize,
    room: Int,
}

/// Brings the sum within `least` and `most`. Every cell moves the same share of its way to a
/// bound, which keeps their order. Returns `None` if nothing changes.
pub fn set_sum(grid: &mut Grid, least: Int, most: Int, random: &mut Random) -> Option<()> {
    let change = change_of(sum_of(grid)?, least, most)?;
    let sign = change.signum();
    let needed = change.abs();
    let mut leeways = leeways(grid, sign, random)?;
    let available = total_room(grid, &leeways).filter(|&room| room >= needed)?;

    let mut left = needed;
    for leeway in &mut leeways {
        let share = match leeway.room.checked_mul(needed) {
            Some(product) => product / available,
            None => leeway.room / (available / needed + 1),
        };
        grid.set(leeway.at, grid.cells[leeway.at] + sign * share);
        leeway.room -= share;
        left -= share * grid.worth(leeway.at);
    }
    // The shares were rounded down. The first cells that have room take the rest.
    for Leeway { at, room } in leeways {
        let step = room.min(left / grid.worth(at));
        grid.set(at, grid.cells[at] + sign * step);
        left -= step * grid.worth(at);
    }
    Some(())
}

/// The same for the total of several grids. Each gives way in proportion to what it can.
pub fn set_total(grids: &mut [Grid], least: Int, most: Int, random: &mut Random) -> Option<()> {
    let sums: Vec<Int> = grids.iter().map(sum_of).collect::<Option<_>>()?;
    let total = sums.iter().copied().fold(0, Int::saturating_add);
    let change = change_of(total, least, most)?;
    let mut room = |grid: &Grid| total_room(grid, &leeways(grid, change.signum(), random)?);
    let rooms: Vec<Int> = grids.iter().map(|grid| room(grid).unwrap_or(0)).collect();
    let shares = in_proportion(change.abs(), &rooms);
    for ((grid, sum), share) in grids.iter_mut().zip(sums).zip(shares) {
        let goal = sum.saturating_add(change.signum() * share);
        set_sum(grid, goal, goal, random);
    }
    Some(())
}

/// By how much a sum must change. Returns `None` if it need not, or if that overflows.
fn change_of(sum: Int, least: Int, most: Int) -> Option<Int> {
    let change = sum.min(most).max(least).checked_sub(sum)?;
    (change.checked_abs()? > 0).then_some(change)
}

/// Splits an amount in proportion to the rooms, with no share above its room.
fn in_proportion(amount: Int, rooms: &[Int]) -> Vec<Int> {
    let mut left = amount;
    let mut later_room = rooms.iter().copied().fold(0, Int::saturating_add);
    let mut shares = Vec::new();
    for &room in rooms {
        let fair = (left as f64 * room as f64 / later_room.max(1) as f64) as Int;
        later_room -= room;
        let share = fair.min(left).max(left - later_room).min(room);
        left -= share;
        shares.push(share);
    }
    shares
}

/// The sum of the cells, unless it overflows.
fn sum_of(grid: &Grid) -> Option<Int> {
    grid.cells.iter().copied().try_fold(0, Int::checked_add)
}

/// How far each cell can move in the direction of `sign`, from the one nearest to that bound.
/// Returns `None` if the cells are no numbers, or if that overflows.
fn leeways(grid: &Grid, sign: Int, random: &mut Random) -> Option<Vec<Leeway>> {
    let Coding::Range(low, high) = grid.coding else {
        return None;
    };
    let mut bound = if sign > 0 { high } else { low };
    let places = 0..grid.cells.len();
    let mut places: Vec<usize> = places.filter(|&at| grid.twin(at) >= at).collect();
    random.shuffle(&mut places);
    places.sort_by_key(|&at| grid.cells[at].saturating_mul(-sign));
    let mut leeways = Vec::new();
    for at in places {
        while grid.counted.contains(&bound) {
            bound = bound.checked_sub(sign)?;
        }
        let mut room = 0;
        if grid.holds[at] != Hold::Pinned {
            let furthest = within_limits(grid, at, bound, sign);
            room = furthest
                .checked_sub(grid.cells[at])?
                .checked_mul(sign)?
                .max(0);
        } else if grid.is_distinct || grid.order.is_some() {
            // The cells behind a pinned one cannot pass it.
            bound = grid.cells[at];
        }
        if grid.is_distinct {
            bound = bound.checked_sub(sign)?;
        }
        leeways.push(Leeway { at, room });
    }
    Some(leeways)
}

/// The value nearest to `bound` that a cell can move to, in the direction of `sign`, without
/// crossing one that its limits forbid.
fn within_limits(grid: &Grid, at: usize, mut bound: Int, sign: Int) -> Int {
    let cell = grid.cells[at];
    for &(comparison, other) in grid.limits_of(at) {
        for value in [other, other.saturating_add(sign)] {
            let is_on_the_way = (cell.min(bound)..=cell.max(bound)).contains(&value);
            if is_on_the_way && !comparison.passes(value, other) {
                bound = value.saturating_sub(sign);
            }
        }
    }
    bound
}

fn total_room(grid: &Grid, leeways: &[Leeway]) -> Option<Int> {
    let mut total: Int = 0;
    for leeway in leeways {
        total = total.checked_add(leeway.room.checked_mul(grid.worth(leeway.at))?)?;
    }
    Some(total)
}
