//! Changes a list or a text that has been drawn, as little as makes a rule hold.
//!
//! Changes are made in the order of `Change::rank`, and each keeps what the earlier ones made. One
//! that cannot be made is skipped. The check of its rule then fails, and the list is drawn again.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use super::forest::Forest;
use super::grid::{Coding, Grid};
use super::sums::Summand;
use super::walk::Generator;
use crate::description::syntax::{Expr, Field, Kind, Loop, Operator, Slot};
use crate::description::value::{Int, Value};

/// A change to the values of one field.
#[derive(Clone)]
pub struct Mend {
    pub slot: Slot,
    pub change: Change,
}

#[derive(Clone)]
pub enum Change {
    /// No two turns have the same values in all of these fields.
    Distinct(Vec<Slot>),
    Forest(Forest),
    Sort(Direction),
    Symmetric,
    Cell(Cell),
    Count {
        item: Expr,
        bounds: Bounds,
    },
    Sum(Bounds),
    /// The total of several lists, of which some may belong to earlier loops.
    Sums {
        lists: Vec<Summand>,
        bounds: Bounds,
    },
}

#[derive(Clone, Copy, PartialEq)]
pub enum Direction {
    Up,
    Down,
}

/// A rule on one item, such as `g[1][m] == "."`.
#[derive(Clone)]
pub struct Cell {
    /// Without a row, the rule is about every row.
    pub row: Option<Expr>,
    /// Without a column, the rule is about a whole row.
    pub column: Option<Expr>,
    pub test: Test,
    pub other: Expr,
}

/// A comparison, with the side of its operator that the subject stands on.
#[derive(Clone, Copy)]
pub struct Test {
    pub operator: Operator,
    pub side: Side,
}

#[derive(Clone, Copy)]
pub enum Side {
    Left,
    Right,
}

/// What a count or a sum may come to, with both ends included.
#[derive(Clone)]
pub struct Bounds {
    pub least: Expr,
    pub most: Expr,
}

/// The fields that are being changed cell by cell, by their slots.
pub type Grids<'a> = BTreeMap<Slot, Grid<'a>>;

/// One turn's values in several fields, as a number with a digit for each field.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct RowKey {
    number: Int,
    /// A random order among equal rows, so that the list does not come out sorted.
    tie_break: u32,
    turn: u32,
}

impl Change {
    pub fn rank(&self) -> u8 {
        match self {
            Change::Distinct(_) | Change::Forest(_) => 0,
            Change::Sort(_) => 1,
            Change::Symmetric => 2,
            Change::Cell(_) => 3,
            Change::Count { .. } => 4,
            Change::Sum(_) => 5,
            Change::Sums { .. } => 6,
        }
    }

    /// The bounds of this change, if it counts `counted`.
    pub fn bounds_on_count(&mut self, counted: &Expr) -> Option<&mut Bounds> {
        match self {
            Change::Count { item, bounds } if item == counted => Some(bounds),
            _ => None,
        }
    }
}

impl Test {
    pub fn passes(self, subject: Int, other: Int) -> bool {
        let (left, right) = match self.side {
            Side::Left => (subject, other),
            Side::Right => (other, subject),
        };
        self.operator.apply(&left.into(), &right.into()) == Ok(true.into())
    }
}

impl Bounds {
    pub fn tighten(&mut self, other: &Bounds) {
        self.least = self.least.clone().join(Operator::Max, other.least.clone());
        self.most = self.most.clone().join(Operator::Min, other.most.clone());
    }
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

impl<'a> Generator<'a> {
    /// Mends the lists of a loop that has ended. They have been made distinct before this.
    pub fn mend_loop(&mut self, each: &Loop, mends: &[Mend]) {
        let mut grids = Grids::new();
        let mut are_turns_sorted = false;
        for mend in mends {
            match mend.change {
                Change::Distinct(_) | Change::Forest(_) | Change::Sums { .. } => {}
                // Only the first order can move whole turns. A later one would undo it.
                Change::Sort(direction) if are_turns_sorted => self.sort(mend.slot, direction),
                Change::Sort(direction) => {
                    self.sort_turns(each, mend.slot, direction);
                    are_turns_sorted = true;
                }
                _ => self.mend_cells(mend, mends, &mut grids),
            }
        }
        self.store(grids);
        for mend in mends {
            if let Change::Sums { lists, bounds } = &mend.change {
                self.mend_sums(lists, bounds);
            }
        }
    }

    /// Opens the grid of a list that has been mended, with the cells pinned that its mends rely on.
    pub fn reopen(&mut self, slot: Slot, mends: &[Mend], grids: &mut Grids<'a>) {
        if let Some(grid) = self.ordered_grid(slot, mends) {
            grids.insert(slot, grid);
        }
        for mend in mends.iter().filter(|mend| mend.slot == slot) {
            self.mend_cells(mend, mends, grids);
        }
    }

    /// Mends the letters of a text that has just been drawn.
    pub fn mend_text(&mut self, slot: Slot) {
        let mends = &self.plan.rules.mends[slot];
        if mends.is_empty() {
            return;
        }
        let mut grids = Grids::new();
        for mend in mends {
            match mend.change {
                Change::Distinct(_) => self.make_letters_distinct(slot),
                Change::Sort(direction) => self.sort_letters(slot, direction),
                _ => self.mend_cells(mend, mends, &mut grids),
            }
        }
        self.store(grids);
    }

    fn sort_letters(&mut self, slot: Slot, direction: Direction) {
        let mut letters = self.scope.values[slot].letters().unwrap_or(&[]).to_vec();
        letters.sort_unstable();
        if direction == Direction::Down {
            letters.reverse();
        }
        self.scope.values[slot] = letters.into();
    }

    /// Replaces each letter that the text has had before, or drops it when no other is left.
    fn make_letters_distinct(&mut self, slot: Slot) {
        let Some(pattern) = self.plan.description.fields[slot].pattern() else {
            return;
        };
        let mut spare: Vec<char> = pattern.classes().flatten().copied().collect();
        self.random.shuffle(&mut spare);
        let mut seen = HashSet::new();
        let mut letters = Vec::new();
        for &letter in self.scope.values[slot].letters().unwrap_or(&[]) {
            let mut candidates = std::iter::once(letter).chain(std::iter::from_fn(|| spare.pop()));
            if let Some(fresh) = candidates.find(|&candidate| seen.insert(candidate)) {
                letters.push(fresh);
            }
        }
        self.scope.values[slot] = letters.into();
    }

    /// Pushes equal rows apart, which keeps the order of all that differ.
    pub fn make_distinct(&mut self, slots: &[Slot]) {
        let grids: Option<Vec<Grid>> = slots.iter().map(|&slot| self.grid(slot)).collect();
        let Some(mut grids) = grids else {
            return;
        };
        let Some((mut keys, possible_rows)) = self.row_keys(&grids) else {
            return;
        };
        if keys.len() as Int > possible_rows {
            return;
        }
        keys.sort_unstable();
        let mut numbers: Vec<Int> = keys.iter().map(|key| key.number).collect();
        spread(&mut numbers, possible_rows - 1);
        for (grid, &slot) in grids.iter_mut().zip(slots).rev() {
            let Some(span) = grid.span() else {
                return;
            };
            for (number, key) in numbers.iter_mut().zip(&keys) {
                grid.cells[key.turn as usize] = span.low + *number % span.count;
                *number /= span.count;
            }
            grid.store(&mut self.scope.values[slot]);
        }
    }

    /// The key of each turn and how many keys there can be, unless the rows cannot be numbered.
    fn row_keys(&mut self, grids: &[Grid]) -> Option<(Vec<RowKey>, Int)> {
        let new_key = |turn: usize| RowKey {
            number: 0,
            tie_break: self.random.bits() as u32,
            turn: turn as u32,
        };
        let mut keys: Vec<RowKey> = (0..grids[0].cells.len()).map(new_key).collect();
        let mut possible_rows: Int = 1;
        for grid in grids {
            if grid.cells.len() != keys.len() {
                return None;
            }
            let span = grid.span()?;
            possible_rows = possible_rows.checked_mul(span.count)?;
            for (key, cell) in keys.iter_mut().zip(&grid.cells) {
                key.number = key.number * span.count + (cell - span.low);
            }
        }
        Some((keys, possible_rows))
    }

    /// Sorts one list, and leaves the other fields of its loop where they are.
    fn sort(&mut self, slot: Slot, direction: Direction) {
        self.sort_by(slot, direction, slot..slot + 1);
    }

    /// Moves whole turns if it can, so that what holds within a turn still does.
    fn sort_turns(&mut self, each: &Loop, key: Slot, direction: Direction) {
        let fields = &self.plan.description.fields;
        let is_movable =
            |field: &Field| field.branch.is_none() && !field.needs().contains(&each.counter());
        if fields[each.slots.clone()].iter().all(is_movable) {
            self.sort_by(key, direction, each.counter() + 1..each.slots.end);
        } else {
            self.sort(key, direction);
        }
    }

    /// Puts the lists in `moved` into the order that sorts the list `key`.
    fn sort_by(&mut self, key: Slot, direction: Direction, moved: Range<Slot>) {
        let keys = self.scope.values[key].items();
        let mut order: Vec<usize> = (0..keys.len()).collect();
        match direction {
            Direction::Up => order.sort_by(|&a, &b| keys[a].cmp(&keys[b])),
            Direction::Down => order.sort_by(|&a, &b| keys[b].cmp(&keys[a])),
        }
        for list in &mut self.scope.values[moved] {
            let items = list.items();
            if items.len() == order.len() {
                let sorted: Vec<Value> = order.iter().map(|&at| items[at].clone()).collect();
                *list = sorted.into();
            }
        }
    }

    /// Makes one of `mends` on the grid of its field, which is opened if this is the first.
    fn mend_cells(&mut self, mend: &Mend, mends: &[Mend], grids: &mut Grids<'a>) {
        let opened = grids.remove(&mend.slot);
        let Some(mut grid) = opened.or_else(|| self.ordered_grid(mend.slot, mends)) else {
            return;
        };
        match &mend.change {
            Change::Symmetric => grid.make_symmetric(),
            Change::Cell(cell) => self.fix_cells(&mut grid, cell),
            Change::Count { item, bounds } => {
                if let Ok(item) = self.scope.value(item)
                    && let Some(wanted) = grid.coding.cells_of(&item)
                    && !wanted.is_empty()
                    && let Some((least, most)) = self.bounds(&bounds.least, &bounds.most)
                {
                    grid.count(&wanted, least, most, &mut self.random);
                }
            }
            Change::Sum(bounds) => {
                if let Some((least, most)) = self.bounds(&bounds.least, &bounds.most) {
                    grid.sum(least, most, &mut self.random);
                }
            }
            Change::Distinct(_) | Change::Forest(_) | Change::Sort(_) | Change::Sums { .. } => {}
        }
        grids.insert(mend.slot, grid);
    }

    fn fix_cells(&mut self, grid: &mut Grid, cell: &Cell) {
        let row_number = |row: &Expr| self.scope.number(row).unwrap_or(0);
        let only_row = cell.row.as_ref().map(row_number);
        let columns = match &cell.column {
            Some(column) => self.scope.value(column),
            None => Ok(Value::Small(1)),
        };
        let (Ok(columns), Ok(others)) = (columns, self.scope.value(&cell.other)) else {
            return;
        };
        for row in 0..grid.rows() {
            if only_row.is_some_and(|only| only != row as Int + 1) {
                continue;
            }
            // The column and the other side are each one value for all rows, or a list with one for each.
            let column = columns.at(&[row]).unwrap_or(&columns);
            let other = match cell.column {
                Some(_) => grid.coding.cells_of(others.at(&[row]).unwrap_or(&others)),
                None => grid.row_like(row, &others),
            };
            let Some(other) = other else {
                return;
            };
            let Some(start) = grid.place(row, column, other.len()) else {
                return;
            };
            for (at, other) in (start..).zip(other) {
                let Some(passing) = grid.passing(at, cell.test, other, &mut self.random) else {
                    return;
                };
                grid.fix(at, passing);
            }
        }
    }

    pub fn store(&mut self, grids: Grids) {
        for (slot, grid) in grids {
            grid.store(&mut self.scope.values[slot]);
            if let Some(direction) = grid.order {
                self.sort(slot, direction);
            }
        }
    }

    /// The grid of a field, which knows whether `mends` have made it distinct or sorted.
    fn ordered_grid(&self, slot: Slot, mends: &[Mend]) -> Option<Grid<'a>> {
        let mut grid = self.grid(slot)?;
        let has_letters = matches!(grid.coding, Coding::Letters(_));
        for mend in mends.iter().filter(|mend| mend.slot == slot) {
            match &mend.change {
                Change::Distinct(slots) if slots.len() == 1 => grid.is_distinct = true,
                Change::Sort(direction) if !has_letters => grid.order = Some(*direction),
                _ => {}
            }
        }
        Some(grid)
    }

    /// The values of a field as cells, if its kind can be coded so.
    fn grid(&self, slot: Slot) -> Option<Grid<'a>> {
        let coding = match &self.plan.description.fields[slot].kind {
            Kind::Range(low, high) => {
                // Bounds may differ from turn to turn. This range is within all of them.
                let lows = self.scope.value(low).ok()?;
                let highs = self.scope.value(high).ok()?;
                Coding::Range(lows.numbers().max()?, highs.numbers().min()?)
            }
            Kind::Pattern(pattern) => Coding::Letters(pattern),
            Kind::Choice(options) => Coding::Options(options.clone()),
            Kind::In(list) => {
                let mut options = self.scope.summary(&Expr::Name(*list)).ok()?.sorted.clone();
                options.dedup();
                Coding::Options(options)
            }
            Kind::Bool => Coding::Range(0, 1),
            _ => return None,
        };
        Grid::new(coding, &self.scope.values[slot])
    }
}
