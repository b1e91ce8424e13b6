//! Changes a list or a text that has been drawn, as little as makes a rule hold.

use std::collections::{BTreeMap, HashSet};

use super::grid::{Coding, Grid};
use super::walk::Generator;
use crate::spec::syntax::{Expr, Kind, Loop, Operator, Slot};
use crate::spec::value::{Int, Value};

#[derive(Clone)]
pub struct Mend {
    pub slot: Slot,
    pub change: Change,
}

#[derive(Clone)]
pub enum Change {
    Distinct(Vec<Slot>),
    Sort {
        descending: bool,
    },
    Symmetric,
    /// In every row if none is given. `test` is the operator, and whether the cell is on its right.
    Cell {
        row: Option<Expr>,
        column: Option<Expr>,
        test: (Operator, bool),
        other: Expr,
    },
    Count {
        item: Expr,
        bounds: [Expr; 2],
    },
    Sum {
        bounds: [Expr; 2],
    },
}

impl Change {
    /// The order in which each keeps what the earlier ones made.
    pub fn rank(&self) -> u8 {
        match self {
            Change::Distinct(_) => 0,
            Change::Sort { .. } => 1,
            Change::Symmetric => 2,
            Change::Cell { .. } => 3,
            Change::Count { .. } => 4,
            Change::Sum { .. } => 5,
        }
    }

    /// Takes on the bounds of `other`, if that counts the same thing.
    pub fn absorb(&mut self, other: &Change) -> bool {
        match (self, other) {
            (
                Change::Count { item, bounds },
                Change::Count {
                    item: same,
                    bounds: [least, most],
                },
            ) if item == same => {
                *bounds = [
                    bounds[0].clone().join(Operator::Max, least.clone()),
                    bounds[1].clone().join(Operator::Min, most.clone()),
                ];
                true
            }
            _ => false,
        }
    }
}

/// Makes ascending `numbers` distinct, with none above `high`.
pub fn spread(numbers: &mut [Int], mut high: Int) {
    (1..numbers.len())
        .for_each(|at| numbers[at] = numbers[at].max(numbers[at - 1].saturating_add(1)));
    for number in numbers.iter_mut().rev() {
        *number = high.min(*number);
        high = number.saturating_sub(1);
    }
}

impl<'a> Generator<'a> {
    /// Those that cannot be made are left to the check of the rule.
    pub fn mend(&mut self, mends: &[Mend], each: Option<&Loop>) {
        let mut grids: BTreeMap<Slot, Grid> = BTreeMap::new();
        let mut rows_sorted = false;
        for Mend { slot, change } in mends {
            match (change, each) {
                (Change::Distinct(_), Some(_)) => {}
                (Change::Distinct(_) | Change::Sort { .. }, None) => {
                    self.mend_letters(*slot, change)
                }
                (Change::Sort { descending }, Some(each)) => {
                    self.sort(*slot, *descending, Some(each).filter(|_| !rows_sorted));
                    rows_sorted = true;
                }
                _ => {
                    if let Some(mut grid) = grids.remove(slot).or_else(|| self.grid(*slot, mends)) {
                        self.change(&mut grid, change);
                        grids.insert(*slot, grid);
                    }
                }
            }
        }
        for (slot, grid) in grids {
            grid.store(&mut self.scope.values[slot]);
            if grid.slope != 0 {
                self.sort(slot, grid.slope < 0, None);
            }
        }
    }

    /// Sorts one text, or replaces each letter that it has had before.
    fn mend_letters(&mut self, slot: Slot, change: &Change) {
        let mut text = self.scope.values[slot].letters().unwrap_or(&[]).to_vec();
        let Some(pattern) = self.plan.description.fields[slot].pattern() else {
            return;
        };
        if let Change::Sort { descending } = change {
            text.sort_by(|a, b| if *descending { b.cmp(a) } else { a.cmp(b) });
        } else {
            let mut unused: Vec<char> = pattern.classes().flatten().copied().collect();
            self.random.shuffle(&mut unused);
            let mut seen = HashSet::new();
            text.retain_mut(|letter| {
                let mut letters = [*letter]
                    .into_iter()
                    .chain(std::iter::from_fn(|| unused.pop()));
                letters
                    .find(|&new| seen.insert(new))
                    .map(|new| *letter = new)
                    .is_some()
            });
        }
        self.scope.values[slot] = text.into();
    }

    /// Pushes equal values apart, which keeps the order of all that differ.
    pub fn make_distinct(&mut self, slots: &[Slot]) -> Option<()> {
        let mut grids: Vec<Grid> = slots
            .iter()
            .map(|&slot| self.grid(slot, &[]))
            .collect::<Option<_>>()?;
        // A row of several fields is one number, with a digit for each.
        let (mut keys, mut room): (Vec<(Int, u32, u32)>, Int) = (Vec::new(), 1);
        keys.extend((0..grids[0].cells.len()).map(|at| (0, self.random.bits() as u32, at as u32)));
        for grid in &grids {
            let (low, span) = grid.span()?;
            room = room
                .checked_mul(span)
                .filter(|_| grid.cells.len() == keys.len())?;
            keys.iter_mut()
                .zip(&grid.cells)
                .for_each(|(key, cell)| key.0 = key.0 * span + (cell - low));
        }
        (keys.len() as Int <= room).then_some(())?;
        keys.sort_unstable();
        let mut numbers: Vec<Int> = keys.iter().map(|key| key.0).collect();
        spread(&mut numbers, room - 1);
        for (grid, &slot) in grids.iter_mut().zip(slots).rev() {
            let (low, span) = grid.span()?;
            for (number, key) in numbers.iter_mut().zip(&keys) {
                (grid.cells[key.2 as usize], *number) = (low + *number % span, *number / span);
            }
            grid.store(&mut self.scope.values[slot]);
        }
        Some(())
    }

    /// Moves the whole turns of `each` with it, so that what holds within a turn still does.
    fn sort(&mut self, slot: Slot, descending: bool, each: Option<&Loop>) {
        let fields = &self.plan.description.fields;
        let keys = self.scope.values[slot].items();
        let mut order: Vec<usize> = (0..keys.len()).collect();
        order.sort_by(|&a, &b| {
            if descending {
                keys[b].cmp(&keys[a])
            } else {
                keys[a].cmp(&keys[b])
            }
        });
        let is_movable = |each: &&Loop| {
            let mut inside = fields[each.slots.clone()].iter();
            fields[slot].branch.is_none()
                && inside
                    .all(|field| field.branch.is_none() && !field.needs().contains(&each.counter()))
        };
        for moved in each
            .filter(is_movable)
            .map_or(slot..slot + 1, |each| each.counter() + 1..each.slots.end)
        {
            let items = self.scope.values[moved].items();
            if items.len() == order.len() {
                self.scope.values[moved] = order
                    .iter()
                    .map(|&at| items[at].clone())
                    .collect::<Vec<_>>()
                    .into();
            }
        }
    }

    fn grid(&self, slot: Slot, mends: &[Mend]) -> Option<Grid<'a>> {
        let coding = match &self.plan.description.fields[slot].kind {
            Kind::Range(low, high) => {
                // What every turn allows.
                let (low, high) = (self.scope.value(low).ok()?, self.scope.value(high).ok()?);
                Coding::Range(low.numbers().max()?, high.numbers().min()?)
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
        let (value, mut cells, mut starts) = (&self.scope.values[slot], Vec::new(), vec![0]);
        let rows = match coding {
            Coding::Letters(_) => value.leaves(),
            _ if matches!(value.items(), [Value::List(_), ..]) => value.items().iter().collect(),
            _ => vec![value],
        };
        for row in rows {
            row.leaves()
                .into_iter()
                .try_for_each(|leaf| coding.encode(leaf, &mut cells))?;
            starts.push(cells.len());
        }
        let (pinned, counted) = (vec![false; cells.len()], Vec::new());
        let mut grid = Grid {
            coding,
            cells,
            starts,
            pinned,
            counted,
            slope: 0,
            distinct: false,
            symmetric: false,
        };
        for mend in mends.iter().filter(|mend| mend.slot == slot) {
            match &mend.change {
                Change::Distinct(slots) => grid.distinct |= slots.len() == 1,
                Change::Sort { descending } if !matches!(grid.coding, Coding::Letters(_)) => {
                    grid.slope = if *descending { -1 } else { 1 };
                }
                _ => {}
            }
        }
        Some(grid)
    }

    fn change(&mut self, grid: &mut Grid, change: &Change) -> Option<()> {
        let (scope, random, rows) = (&self.scope, &mut self.random, grid.starts.len() - 1);
        let numbers =
            |[least, most]: &[Expr; 2]| scope.number(least).ok().zip(scope.number(most).ok());
        match change {
            Change::Symmetric => {
                grid.symmetric = grid.starts.windows(2).all(|row| row[1] - row[0] == rows);
                (0..grid.cells.len()).for_each(|at| grid.set(at, grid.cells[at], false));
            }
            Change::Cell {
                row,
                column,
                test: (operator, flipped),
                other,
            } => {
                let only = row.as_ref().map(|row| scope.number(row).unwrap_or(0));
                let column = column
                    .as_ref()
                    .map_or(Ok(Value::Small(1)), |column| scope.value(column))
                    .ok()?;
                let other = scope.value(other).ok()?;
                for row in (0..rows).filter(|&row| only.is_none_or(|only| only == row as Int + 1)) {
                    let column =
                        usize::try_from(column.at(&[row]).unwrap_or(&column).number()?).ok()?;
                    let (other, mut wanted) = (other.at(&[row]).unwrap_or(&other), Vec::new());
                    let at = grid.starts[row].checked_add(column.checked_sub(1)?)?;
                    grid.coding.encode(other, &mut wanted)?;
                    (at.checked_add(wanted.len())? <= grid.starts[row + 1]).then_some(())?;
                    for (at, wanted) in (at..).zip(wanted) {
                        let passes = |&cell: &Int| {
                            let (a, b) = if *flipped {
                                (wanted, cell)
                            } else {
                                (cell, wanted)
                            };
                            operator.apply(&a.into(), &b.into()) == Ok(true.into())
                        };
                        let near = [0, 1, -1]
                            .map(|by| wanted.saturating_add(by))
                            .into_iter()
                            .filter(|&cell| grid.allows(at, cell));
                        let cell = [grid.cells[at]].into_iter().chain(near).find(passes);
                        grid.fix(at, cell.or_else(|| grid.other_than(at, wanted, random))?);
                    }
                }
            }
            Change::Count { item, bounds } => {
                let mut wanted = Vec::new();
                grid.coding.encode(&scope.value(item).ok()?, &mut wanted)?;
                grid.count(
                    Some(&wanted[..]).filter(|wanted| !wanted.is_empty())?,
                    numbers(bounds)?,
                    random,
                );
            }
            Change::Sum { bounds } => grid.sum(numbers(bounds)?, random)?,
            Change::Distinct(_) | Change::Sort { .. } => {}
        }
        Some(())
    }
}
