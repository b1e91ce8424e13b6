//! Changes the sum of a grid's numbers, and keeps what earlier rules made of them.

use super::{Coding, Grid};
use crate::description::value::Int;
use crate::support::random::Random;

/// How far one cell can move towards a bound.
struct Leeway {
    at: usize,
    room: Int,
}

impl Grid<'_> {
    /// Brings the sum within `least` and `most`. Every cell moves the same share of its way to a
    /// bound, which keeps their order.
    pub fn sum(&mut self, least: Int, most: Int, random: &mut Random) {
        let Some(change) = self.change_of_sum(least, most) else {
            return;
        };
        let sign = change.signum();
        let needed = change.abs();
        let Some(mut leeways) = self.leeways(sign, random) else {
            return;
        };
        let Some(available) = self.total_room(&leeways).filter(|&room| room >= needed) else {
            return;
        };

        let mut left = needed;
        for leeway in &mut leeways {
            let share = match leeway.room.checked_mul(needed) {
                Some(product) => product / available,
                None => leeway.room / (available / needed + 1),
            };
            self.set(leeway.at, self.cells[leeway.at] + sign * share);
            leeway.room -= share;
            left -= share * self.worth(leeway.at);
        }
        // The shares were rounded down. The first cells that have room take the rest.
        for Leeway { at, room } in leeways {
            let step = room.min(left / self.worth(at));
            self.set(at, self.cells[at] + sign * step);
            left -= step * self.worth(at);
        }
    }

    /// The sum of the cells, unless it overflows.
    pub fn total(&self) -> Option<Int> {
        self.cells.iter().copied().try_fold(0, Int::checked_add)
    }

    /// How far the sum can move in the direction of `sign`, unless that overflows.
    pub fn room(&self, sign: Int, random: &mut Random) -> Option<Int> {
        self.total_room(&self.leeways(sign, random)?)
    }

    /// By how much the sum must change. Returns `None` if it need not, or if that overflows.
    fn change_of_sum(&self, least: Int, most: Int) -> Option<Int> {
        let sum = self.total()?;
        let change = sum.min(most).max(least).checked_sub(sum)?;
        (change.checked_abs()? > 0).then_some(change)
    }

    /// How far each cell can move in the direction of `sign`, from the one nearest to that bound.
    /// Returns `None` if the cells are no numbers, or if that overflows.
    fn leeways(&self, sign: Int, random: &mut Random) -> Option<Vec<Leeway>> {
        let Coding::Range(low, high) = self.coding else {
            return None;
        };
        let mut bound = if sign > 0 { high } else { low };
        let places = 0..self.cells.len();
        let mut places: Vec<usize> = places.filter(|&at| self.twin(at) >= at).collect();
        random.shuffle(&mut places);
        places.sort_by_key(|&at| self.cells[at].saturating_mul(-sign));
        let mut leeways = Vec::new();
        for at in places {
            while self.counted.contains(&bound) {
                bound = bound.checked_sub(sign)?;
            }
            let mut room = 0;
            if !self.pinned[at] {
                room = bound.checked_sub(self.cells[at])?.checked_mul(sign)?.max(0);
            } else if self.is_distinct || self.order.is_some() {
                // The cells behind a pinned one cannot pass it.
                bound = self.cells[at];
            }
            if self.is_distinct {
                bound = bound.checked_sub(sign)?;
            }
            leeways.push(Leeway { at, room });
        }
        Some(leeways)
    }

    fn total_room(&self, leeways: &[Leeway]) -> Option<Int> {
        let mut total: Int = 0;
        for leeway in leeways {
            total = total.checked_add(leeway.room.checked_mul(self.worth(leeway.at))?)?;
        }
        Some(total)
    }
}
