//! The values of one field as rows of numbered cells, which can be fixed, counted and summed to
//! order. A list is a grid of one row, and a text is a row of letters.
//!
//! A cell that a rule relies on is *pinned*, and later rules work around it.

mod sum;

use std::ops::Range;

use super::mend::{Direction, Test};
use super::modes::between;
use crate::description::pattern::Pattern;
use crate::description::scope::occurrences;
use crate::description::value::{Int, Value};
use crate::support::random::Random;

/// How values become cells.
pub enum Coding<'a> {
    /// A number within these bounds is its own cell.
    Range(Int, Int),
    /// A value is its index among these.
    Options(Vec<Value>),
    /// Each letter of a text is its code point.
    Letters(&'a Pattern),
}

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
    pinned: Vec<bool>,
    /// The values that an earlier rule counted, which no other cell may become.
    counted: Vec<Int>,
}

/// `count` numbers in a row, from `low`.
#[derive(Clone, Copy)]
pub struct Span {
    pub low: Int,
    pub count: Int,
}

impl Coding<'_> {
    /// The cells that stand for a value, if the field can hold it.
    pub fn cells_of(&self, value: &Value) -> Option<Vec<Int>> {
        match self {
            Coding::Letters(_) => Some(value.letters()?.iter().copied().map(code).collect()),
            _ => Some(vec![self.cell_of(value)?]),
        }
    }

    /// The cell for a value that takes just one.
    fn cell_of(&self, value: &Value) -> Option<Int> {
        match self {
            Coding::Range(..) => value.number(),
            Coding::Options(options) => Some(options.binary_search(value).ok()? as Int),
            Coding::Letters(_) => None,
        }
    }
}

fn code(letter: char) -> Int {
    u32::from(letter).into()
}

impl<'a> Grid<'a> {
    /// Returns `None` if `value` holds something that the coding has no cell for.
    pub fn new(coding: Coding<'a>, value: &Value) -> Option<Grid<'a>> {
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
            pinned: vec![false; cells.len()],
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
            if let Some(changed) = self.decode(leaf, &mut cells) {
                *leaf = changed;
            }
        });
    }

    /// Takes as many cells as `old` had, and returns what they stand for now.
    fn decode(&self, old: &Value, cells: &mut impl Iterator<Item = Int>) -> Option<Value> {
        match &self.coding {
            Coding::Range(..) => cells.next().map(Value::from),
            Coding::Options(options) => options.get(cells.next()? as usize).cloned(),
            Coding::Letters(_) => {
                let codes = cells.take(old.letters()?.len());
                let text: Vec<char> = codes.filter_map(|it| char::from_u32(it as u32)).collect();
                Some(text.into())
            }
        }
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

    fn allows(&self, at: usize, cell: Int) -> bool {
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
        let mut cells = (0..count).map(|step| cell(start.saturating_add(step) % count));
        cells.find(|cell| *cell != unwanted && !self.counted.contains(cell))
    }

    /// A value for this cell that passes `test` against `other`: the one that it has, or else the
    /// nearest to `other`. Failing that, it is any value that differs from `other`.
    pub fn passing(&self, at: usize, test: Test, other: Int, random: &mut Random) -> Option<Int> {
        if test.passes(self.cells[at], other) {
            return Some(self.cells[at]);
        }
        for cell in [other, other.saturating_add(1), other.saturating_sub(1)] {
            if self.allows(at, cell) && test.passes(cell, other) {
                return Some(cell);
            }
        }
        self.other_than(at, other, random)
    }

    /// The cell that must equal this one, which is itself unless the grid is symmetric.
    fn twin(&self, at: usize) -> usize {
        if !self.is_symmetric {
            return at;
        }
        let side = self.rows();
        at % side * side + at / side
    }

    /// How many cells change when this one does.
    fn worth(&self, at: usize) -> Int {
        if self.twin(at) == at { 1 } else { 2 }
    }

    fn set(&mut self, at: usize, cell: Int) {
        let twin = self.twin(at);
        self.cells[at] = cell;
        self.cells[twin] = cell;
    }

    fn pin(&mut self, at: usize, cell: Int) {
        self.set(at, cell);
        let twin = self.twin(at);
        self.pinned[at] = true;
        self.pinned[twin] = true;
    }

    /// Mirrors the upper half of a square grid into the lower half.
    pub fn make_symmetric(&mut self) {
        self.is_symmetric = (0..self.rows()).all(|row| self.row(row).len() == self.rows());
        for at in 0..self.cells.len() {
            self.set(at, self.cells[at]);
        }
    }

    /// Pins one cell, and moves others out of its way, so that they stay sorted or distinct.
    pub fn fix(&mut self, at: usize, cell: Int) {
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
        self.pin(at, cell);
    }

    /// Makes `wanted` occur from `least` to `most` times.
    pub fn count(&mut self, wanted: &[Int], least: Int, most: Int, random: &mut Random) {
        let width = wanted.len();
        let mut places = self.find(wanted);
        let found = places.len() as Int;
        let goal = found.min(most).max(least);

        // Those that cannot go are kept first, then others that are there, and then come new ones.
        random.shuffle(&mut places);
        places.sort_by_key(|&at| self.pinned[at..at + width].contains(&false));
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
                let is_possible =
                    self.cells[at] == cell || (!self.pinned[at] && self.allows(at, cell));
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
                    && let Some(at) = places.rfind(|&at| !self.pinned[at])
                    && let Some(cell) = self.other_than(at, self.cells[at], random)
                {
                    self.set(at, cell);
                }
            }
        }
    }
}
