//! The values of one field as rows of numbered cells, which can be fixed, counted and summed to
//! order. A list is a grid of one row, and a text is a row of letters.
//!
//! A cell that a rule relies on is *pinned*, and later rules work around it. One that a rule only
//! *limits*, as `a[1] != 0` does, may still change to another value that the rule allows.

use std::collections::BTreeMap;
use std::ops::Range;

use super::coding::{Coding, code};
use crate::description::plan::mends::{Comparison, Direction};
use crate::description::recipe::modes::between;
use crate::description::scope::{Scope, occurrences};
use crate::description::syntax::{Operator, Slot, Syntax};
use crate::description::value::{Int, Value};
use crate::support::random::Random;

/// A cell is offered so many values from a random one on, when it must give up its own.
const MAX_OFFERS: Int = 100;

/// All values of one field, in one row after another.
pub struct Grid<'a> {
    pub coding: Coding<'a>,
    pub cells: Vec<Int>,
    /// The order that the cells are in, and must stay in.
    pub order: Option<Direction>,
    pub is_distinct: bool,
    is_symmetric: bool,
    /// Where each row starts, and then where the last one ends.
    starts: Vec<usize>,
    pub holds: Vec<Hold>,
    /// For each limited cell, what it is compared with, and how.
    limits: BTreeMap<usize, Vec<(Comparison, Int)>>,
    /// The values that an earlier rule counted, which no other cell may become.
    pub counted: Vec<Int>,
}

/// How firmly the rules so far hold a cell, from the firmest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hold {
    Pinned,
    Limited,
    Free,
}

/// `count` numbers in a row, from `low`.
#[derive(Clone, Copy)]
pub struct Span {
    pub low: Int,
    pub count: Int,
}

impl<'a> Grid<'a> {
    /// The values of a field as cells, if its kind can be coded so.
    pub fn open(syntax: &'a Syntax, slot: Slot, scope: &Scope) -> Option<Grid<'a>> {
        let coding = Coding::of(syntax, slot, scope)?;
        let value = &scope.values[slot];
        let mut cells = Vec::new();
        let mut starts = vec![0];
        if let Coding::Letters(_) = coding {
            for text in value.leaves() {
                cells.extend(text.letters()?.iter().copied().map(code));
                starts.push(cells.len());
            }
        } else {
            let rows = match value.items() {
                rows @ [Value::List(_), ..] => rows,
                _ => std::slice::from_ref(value),
            };
            for row in rows {
                for leaf in row.leaves() {
                    cells.push(coding.cell_of(leaf)?);
                }
                starts.push(cells.len());
            }
        }
        Some(Grid {
            coding,
            holds: vec![Hold::Free; cells.len()],
            limits: BTreeMap::new(),
            cells,
            order: None,
            is_distinct: false,
            is_symmetric: false,
            starts,
            counted: Vec::new(),
        })
    }

    /// Writes the cells back into the value that they came from.
    pub fn store(&self, value: &mut Value) {
        let mut cells = self.cells.iter().copied();
        value.change_leaves(&mut |leaf| {
            if let Some(changed) = self.coding.decode(leaf, &mut cells) {
                *leaf = changed;
            }
        });
    }

    pub fn rows(&self) -> usize {
        self.starts.len() - 1
    }

    fn row(&self, row: usize) -> Range<usize> {
        self.starts[row]..self.starts[row + 1]
    }

    /// The cells that a whole row is compared with: a text, a list, or one value in every column.
    pub fn row_like(&self, row: usize, other: &Value) -> Option<Vec<Int>> {
        if let Coding::Letters(_) = self.coding {
            return self.coding.cells_of(other);
        }
        if let Value::List(_) = other {
            let leaves = other.leaves().into_iter();
            return leaves.map(|leaf| self.coding.cell_of(leaf)).collect();
        }
        Some(vec![self.coding.cell_of(other)?; self.row(row).len()])
    }

    /// The places in a row at which `width` cells can start.
    fn starts_in(&self, row: usize, width: usize) -> Range<usize> {
        let row = self.row(row);
        row.start..(row.end + 1).saturating_sub(width)
    }

    /// The place of a column, which is counted from 1, if the row has `width` cells from there.
    pub fn place(&self, row: usize, column: &Value, width: usize) -> Option<usize> {
        let offset = usize::try_from(column.number()?).ok()?.checked_sub(1)?;
        let at = self.starts[row].checked_add(offset)?;
        self.starts_in(row, width).contains(&at).then_some(at)
    }

    /// The values that a cell may have, unless they are letters, or none, or too many to count.
    pub fn span(&self) -> Option<Span> {
        match &self.coding {
            Coding::Range(low, high) if low <= high => Some(Span {
                low: *low,
                count: high.checked_sub(*low)?.checked_add(1)?,
            }),
            Coding::Options(options) => Some(Span {
                low: 0,
                count: options.len() as Int,
            }),
            _ => None,
        }
    }

    /// The letters that this cell may hold.
    fn class(&self, at: usize) -> &[char] {
        let Coding::Letters(pattern) = self.coding else {
            return &[];
        };
        let row = self.row(self.starts.partition_point(|&start| start <= at) - 1);
        pattern.class_at(at - row.start, row.end - 1 - at, self.cells[at] as u32)
    }

    fn keeps_limits(&self, at: usize, cell: Int) -> bool {
        let passes = |(comparison, other): &(Comparison, Int)| comparison.passes(cell, *other);
        self.holds[at] == Hold::Free || self.limits_of(at).iter().all(passes)
    }

    pub fn limits_of(&self, at: usize) -> &[(Comparison, Int)] {
        self.limits.get(&at).map_or(&[], Vec::as_slice)
    }

    fn allows(&self, at: usize, cell: Int) -> bool {
        if !self.keeps_limits(at, cell) {
            return false;
        }
        if let Some(Span { low, count }) = self.span() {
            return (low..=low + (count - 1)).contains(&cell);
        }
        let class = self.class(at);
        class.binary_search_by_key(&cell, |&it| code(it)).is_ok()
    }

    /// A random value for this cell that is neither `unwanted` nor counted.
    fn other_than(&self, at: usize, unwanted: Int, random: &mut Random) -> Option<Int> {
        let class = self.class(at);
        let Span { low, count } = match self.span() {
            Some(span) => span,
            None if class.is_empty() => return None,
            None => Span {
                low: 0,
                count: class.len() as Int,
            },
        };
        let cell = |index: Int| match class.get(index as usize) {
            Some(&letter) => code(letter),
            None => low + index,
        };
        let start = between(0, count - 1, random.bits());
        let is_wanted = |cell: Int| cell != unwanted && !self.counted.contains(&cell);
        let mut index = start;
        for _ in 0..count.min(MAX_OFFERS) {
            let offer = cell(index);
            if is_wanted(offer) && self.keeps_limits(at, offer) {
                return Some(offer);
            }
            index = if index + 1 < count { index + 1 } else { 0 };
        }
        // A tight limit leaves only values near the one that the cell has.
        let near = [-1, 1].map(|step| self.cells[at].saturating_add(step));
        near.into_iter()
            .find(|&cell| is_wanted(cell) && self.allows(at, cell))
    }

    /// A value for this cell that passes against `other`: the one that it has, or else the
    /// nearest to `other`. Failing that, it is any value that differs from `other`.
    fn passing(
        &self,
        at: usize,
        comparison: Comparison,
        other: Int,
        random: &mut Random,
    ) -> Option<Int> {
        if comparison.passes(self.cells[at], other) {
            return Some(self.cells[at]);
        }
        for cell in [other, other.saturating_add(1), other.saturating_sub(1)] {
            if self.allows(at, cell) && comparison.passes(cell, other) {
                return Some(cell);
            }
        }
        self.other_than(at, other, random)
    }

    /// The cell that must equal this one, which is itself unless the grid is symmetric.
    pub fn twin(&self, at: usize) -> usize {
        if !self.is_symmetric {
            return at;
        }
        let side = self.rows();
        at % side * side + at / side
    }

    /// How many cells change when this one does.
    pub fn worth(&self, at: usize) -> Int {
        if self.twin(at) == at { 1 } else { 2 }
    }

    pub fn set(&mut self, at: usize, cell: Int) {
        let twin = self.twin(at);
        self.cells[at] = cell;
        self.cells[twin] = cell;
    }

    fn pin(&mut self, at: usize, cell: Int) {
        self.set(at, cell);
        let twin = self.twin(at);
        self.holds[at] = Hold::Pinned;
        self.holds[twin] = Hold::Pinned;
    }

    /// Mirrors the upper half of a square grid into the lower half.
    pub fn make_symmetric(&mut self) {
        self.is_symmetric = (0..self.rows()).all(|row| self.row(row).len() == self.rows());
        for at in 0..self.cells.len() {
            self.set(at, self.cells[at]);
        }
    }

    /// Makes one cell pass against `other`, or returns `None` if no value does.
    pub fn fix(
        &mut self,
        at: usize,
        comparison: Comparison,
        other: Int,
        random: &mut Random,
    ) -> Option<()> {
        let cell = self.passing(at, comparison, other, random)?;
        if comparison.operator == Operator::Equal || self.order.is_some() || self.is_distinct {
            self.make_way(at, cell);
            self.pin(at, cell);
            return Some(());
        }
        self.set(at, cell);
        for at in [at, self.twin(at)] {
            self.holds[at] = self.holds[at].min(Hold::Limited);
            self.limits.entry(at).or_default().push((comparison, other));
        }
        Some(())
    }

    /// Moves other cells out of the way of a new value, so that they stay sorted or distinct.
    fn make_way(&mut self, at: usize, cell: Int) {
        if let Some(direction) = self.order {
            for (other, held) in self.cells.iter_mut().enumerate() {
                let places_above = match direction {
                    Direction::Up => other as Int - at as Int,
                    Direction::Down => at as Int - other as Int,
                };
                let gap = if self.is_distinct { places_above } else { 0 };
                let bound = cell.saturating_add(gap);
                *held = if places_above > 0 {
                    bound.max(*held)
                } else {
                    bound.min(*held)
                };
            }
        } else if self.is_distinct
            && let Some(other) = self.cells.iter().position(|&held| held == cell)
        {
            self.cells.swap(at, other);
        }
    }

    /// Makes `wanted` occur from `least` to `most` times.
    pub fn count(&mut self, wanted: &[Int], least: Int, most: Int, random: &mut Random) {
        let width = wanted.len();
        let mut places = self.find(wanted);
        let found = places.len() as Int;
        let goal = found.min(most).max(least);

        // Those that cannot go are kept first, then others that are there, and then come new ones.
        random.shuffle(&mut places);
        places.sort_by_key(|&at| self.holds[at..at + width].iter().copied().max());
        if goal > found {
            let starts = |row| self.starts_in(row, width).step_by(width);
            let mut new_places: Vec<usize> = (0..self.rows()).flat_map(starts).collect();
            random.shuffle(&mut new_places);
            places.extend(new_places);
        }
        self.pin_occurrences(wanted, &places, goal);
        self.break_other_occurrences(wanted, random);
        if let [cell] = wanted {
            self.counted.push(*cell);
        }
    }

    fn find(&self, wanted: &[Int]) -> Vec<usize> {
        let mut found = Vec::new();
        for row in 0..self.rows() {
            let offsets = occurrences(&self.cells[self.row(row)], wanted);
            found.extend(offsets.map(|offset| self.starts[row] + offset));
        }
        found
    }

    /// Pins `wanted` at the first of `places` that can take it, until it is there `goal` times.
    fn pin_occurrences(&mut self, wanted: &[Int], places: &[usize], goal: Int) {
        let mut missing = goal;
        let mut taken = vec![false; self.cells.len()];
        for &start in places {
            let fits = |(at, &cell): (usize, &Int)| {
                let is_possible = self.cells[at] == cell
                    || (self.holds[at] != Hold::Pinned && self.allows(at, cell));
                is_possible && !taken[at]
            };
            if self.worth(start) > missing || !(start..).zip(wanted).all(fits) {
                continue;
            }
            for (at, &cell) in (start..).zip(wanted) {
                self.pin(at, cell);
                taken[at] = true;
                taken[self.twin(at)] = true;
            }
            missing -= self.worth(start);
        }
    }

    /// Changes the last free cell of each occurrence that is not wholly pinned.
    fn break_other_occurrences(&mut self, wanted: &[Int], random: &mut Random) {
        for row in 0..self.rows() {
            for start in self.starts_in(row, wanted.len()) {
                let mut places = start..start + wanted.len();
                if self.cells[places.clone()] == *wanted
                    && let Some(at) = places.rfind(|&at| self.holds[at] != Hold::Pinned)
                    && let Some(cell) = self.other_than(at, self.cells[at], random)
                {
                    self.set(at, cell);
                }
            }
        }
    }
}
