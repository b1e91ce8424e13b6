//! The values of one field as cells, which can be fixed, counted and summed to order.

use super::modes::between;
use crate::spec::pattern::Pattern;
use crate::spec::scope::occurrences;
use crate::spec::value::{Int, Value};
use crate::support::random::Random;

/// How values become cells: numbers stay, a choice is its index, and a text is a row of letters.
pub enum Coding<'a> {
    Range(Int, Int),
    Options(Vec<Value>),
    Letters(&'a Pattern),
}

/// All values of one field, in one row after another.
pub struct Grid<'a> {
    pub coding: Coding<'a>,
    pub cells: Vec<Int>,
    /// Where each row starts, and the last ends.
    pub starts: Vec<usize>,
    /// Cells that an earlier rule relies on.
    pub pinned: Vec<bool>,
    /// Values that an earlier rule counted.
    pub counted: Vec<Int>,
    /// 1 if ascending, -1 if descending.
    pub slope: Int,
    pub distinct: bool,
    pub symmetric: bool,
}

impl Coding<'_> {
    pub fn encode(&self, value: &Value, cells: &mut Vec<Int>) -> Option<()> {
        match self {
            Coding::Range(..) => cells.push(value.number()?),
            Coding::Options(options) => cells.push(options.binary_search(value).ok()? as Int),
            Coding::Letters(_) => {
                cells.extend(value.letters()?.iter().map(|&c| Int::from(u32::from(c))))
            }
        }
        Some(())
    }
}

impl Grid<'_> {
    pub fn store(&self, value: &mut Value) {
        let mut cells = self.cells.iter().copied();
        value.change_leaves(&mut |leaf| {
            let new = match (&self.coding, leaf.letters()) {
                (Coding::Letters(_), Some(old)) => {
                    let letters = cells
                        .by_ref()
                        .take(old.len())
                        .filter_map(|cell| char::from_u32(cell as u32));
                    Some(letters.collect::<Vec<_>>().into())
                }
                (Coding::Options(options), _) => cells
                    .next()
                    .and_then(|cell| options.get(cell as usize).cloned()),
                _ => cells.next().map(Value::from),
            };
            *leaf = new.unwrap_or_else(|| leaf.clone());
        });
    }

    /// The lowest cell and how many there are, unless they are letters.
    pub fn span(&self) -> Option<(Int, Int)> {
        match &self.coding {
            Coding::Range(low, high) => Some((
                *low,
                high.checked_sub(*low)?
                    .checked_add(1)
                    .filter(|&span| span > 0)?,
            )),
            Coding::Options(options) => Some((0, options.len() as Int)),
            Coding::Letters(_) => None,
        }
    }

    /// The letters that this cell may hold.
    fn class(&self, at: usize) -> &[char] {
        let Coding::Letters(pattern) = self.coding else {
            return &[];
        };
        let row = self.starts.partition_point(|&start| start <= at);
        pattern.class_at(
            at - self.starts[row - 1],
            self.starts[row] - 1 - at,
            self.cells[at] as u32,
        )
    }

    pub fn allows(&self, at: usize, cell: Int) -> bool {
        match self.span() {
            Some((low, span)) => (low..=low + (span - 1)).contains(&cell),
            None => self
                .class(at)
                .binary_search_by_key(&cell, |&c| u32::from(c).into())
                .is_ok(),
        }
    }

    pub fn other_than(&self, at: usize, unwanted: Int, random: &mut Random) -> Option<Int> {
        let class = self.class(at);
        let (low, span) = self
            .span()
            .or((!class.is_empty()).then_some((0, class.len() as Int)))?;
        let start = between(0, span - 1, random.bits());
        let cell = |index: Int| {
            class
                .get(index as usize)
                .map_or(low + index, |&c| u32::from(c).into())
        };
        let mut cells = (0..span).map(|by| cell(start.saturating_add(by) % span));
        cells.find(|cell| *cell != unwanted && !self.counted.contains(cell))
    }

    /// The cell that must equal this one.
    pub fn twin(&self, at: usize) -> usize {
        let side = self.starts.len() - 1;
        if self.symmetric {
            at % side * side + at / side
        } else {
            at
        }
    }

    pub fn set(&mut self, at: usize, cell: Int, pinned: bool) {
        for at in [at, self.twin(at)] {
            (self.cells[at], self.pinned[at]) = (cell, pinned);
        }
    }

    /// Sets one cell, and moves others out of its way.
    pub fn fix(&mut self, at: usize, cell: Int) {
        if self.slope != 0 {
            for (other, held) in self.cells.iter_mut().enumerate() {
                let ahead = (other as Int - at as Int) * self.slope;
                let bound = cell.saturating_add(if self.distinct { ahead } else { 0 });
                *held = if ahead > 0 {
                    bound.max(*held)
                } else {
                    bound.min(*held)
                };
            }
        } else if self.distinct
            && let Some(other) = self.cells.iter().position(|&held| held == cell)
        {
            self.cells.swap(at, other);
        }
        self.set(at, cell, true);
    }

    pub fn count(&mut self, wanted: &[Int], (least, most): (Int, Int), random: &mut Random) {
        let (mut found, mut places, width) = (Vec::new(), Vec::new(), wanted.len());
        for row in self.starts.windows(2) {
            found.extend(occurrences(&self.cells[row[0]..row[1]], wanted).map(|at| row[0] + at));
        }
        let mut missing = (found.len() as Int).min(most).max(least);
        if missing > found.len() as Int {
            let rows = self.starts.windows(2);
            places.extend(
                rows.flat_map(|row| (row[0]..(row[1] + 1).saturating_sub(width)).step_by(width)),
            );
        }
        // Keep those that cannot go, then others that are there, and then add new ones.
        random.shuffle(&mut found);
        found.sort_by_key(|&at| !self.pinned[at..at + width].iter().all(|&pinned| pinned));
        random.shuffle(&mut places);
        let mut taken = vec![false; self.cells.len()];
        for at in found.iter().chain(&places).copied() {
            let worth = if self.twin(at) == at { 1 } else { 2 };
            let fits = |(at, &cell): (usize, &Int)| {
                !taken[at]
                    && (self.cells[at] == cell || (!self.pinned[at] && self.allows(at, cell)))
            };
            if worth <= missing && (at..).zip(wanted).all(fits) {
                for (at, &cell) in (at..).zip(wanted) {
                    self.set(at, cell, true);
                    (taken[at], taken[self.twin(at)]) = (true, true);
                }
                missing -= worth;
            }
        }
        for row in 1..self.starts.len() {
            for start in self.starts[row - 1]..(self.starts[row] + 1).saturating_sub(width) {
                if self.cells[start..start + width] == *wanted
                    && let Some(at) = (start..start + width).rfind(|&at| !self.pinned[at])
                    && let Some(cell) = self.other_than(at, self.cells[at], random)
                {
                    self.set(at, cell, false);
                }
            }
        }
        self.counted.extend(wanted.iter().filter(|_| width == 1));
    }

    /// Moves every cell the same share of its way to a bound, which keeps their order.
    pub fn sum(&mut self, (least, most): (Int, Int), random: &mut Random) -> Option<()> {
        let Coding::Range(low, high) = self.coding else {
            return None;
        };
        let sum = self
            .cells
            .iter()
            .try_fold(0, |sum: Int, &cell| sum.checked_add(cell))?;
        let change = sum.min(most).max(least).checked_sub(sum)?;
        let (sign, mut left) = (
            change.signum(),
            change.checked_abs().filter(|&left| left > 0)?,
        );
        let mut order: Vec<usize> = (0..self.cells.len())
            .filter(|&at| self.twin(at) >= at)
            .collect();
        random.shuffle(&mut order);
        order.sort_by_key(|&at| self.cells[at].saturating_mul(-sign));
        // How far each can go, from the one nearest to the bound.
        let (mut bound, mut rooms) = (if sign > 0 { high } else { low }, Vec::new());
        for &at in &order {
            while self.counted.contains(&bound) {
                bound = bound.checked_sub(sign)?;
            }
            let room = if self.pinned[at] {
                0
            } else {
                (bound.checked_sub(self.cells[at])?.checked_mul(sign)?).max(0)
            };
            if self.pinned[at] && (self.distinct || self.slope != 0) {
                bound = self.cells[at];
            }
            bound = bound.checked_sub(if self.distinct { sign } else { 0 })?;
            rooms.push((at, room, if self.twin(at) == at { 1 } else { 2 }));
        }
        let all = rooms.iter().try_fold(0, |all: Int, &(_, room, worth)| {
            all.checked_add(room.checked_mul(worth)?)
        })?;
        let needed = Some(left).filter(|&left| left <= all)?;
        for round in 0..2 {
            for (at, room, worth) in &mut rooms {
                let share = room
                    .checked_mul(needed)
                    .map_or(*room / (all / needed + 1), |product| product / all);
                let by = if round == 0 {
                    share
                } else {
                    (*room).min(left / *worth)
                };
                self.set(*at, self.cells[*at] + sign * by, self.pinned[*at]);
                (*room, left) = (*room - by, left - by * *worth);
            }
        }
        Some(())
    }
}
