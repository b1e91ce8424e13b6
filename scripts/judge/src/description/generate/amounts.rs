//! Plans a comparison of a cell, a count or a sum with something that is known before its list.
//! Wherever planning returns early, the rule is left to luck.

use super::lists::{pairs, plus};
use super::mend::{Bounds, Cell, Change, Side, Test};
use super::rules::{Budget, End, Planner, RulePlace};
use super::sums::{added, addends};
use crate::description::pattern::Step;
use crate::description::syntax::Operator::{self, *};
use crate::description::syntax::{Expr, Function, Slot};
use crate::description::value::Int;

/// This stands for no bound, with room left to calculate.
const FAR: Int = Int::MAX / 4;

/// The sum of `term` over the turns of a loop.
pub struct Sum<'a> {
    pub term: &'a Expr,
    /// The latest field of the term.
    pub last: Slot,
    pub over: usize,
    /// Whether the term is one number that can be changed after the loop.
    pub is_mended: bool,
}

impl Planner<'_> {
    /// The side that names `last`, the latest field, is the subject.
    pub fn plan_comparison(
        &mut self,
        operator: Operator,
        [left, right]: &[Expr; 2],
        last: Slot,
        site: &RulePlace,
    ) {
        let drawn = self.drawn_with(last, site);
        let (subject, side, other) = if right.mentions(&drawn) {
            (right, Side::Right, left)
        } else {
            (left, Side::Left, right)
        };
        if other.mentions(&drawn) {
            return;
        }
        let test = Test { operator, side };
        match (subject, subject.parts(), bounds(test, other)) {
            (Expr::Call(Function::Count, _), [Expr::Name(list), item], Some(bounds)) => {
                self.plan_count(*list, item, bounds, site);
            }
            (Expr::Call(Function::Sum, _) | Expr::Binary(Add, _), _, Some(bounds)) => {
                self.plan_sums(subject, bounds, last, site);
            }
            (Expr::Binary(Index, _), [list, index], _) => {
                self.plan_cell(list, index, test, other, site);
            }
            _ => {}
        }
    }

    fn plan_cell(&mut self, list: &Expr, index: &Expr, test: Test, other: &Expr, site: &RulePlace) {
        // The rows of a grid are texts, or lists of their own.
        let is_grid = |slot: Slot| {
            let field = &self.description.fields[slot];
            let depth = field.loops.len() + usize::from(field.pattern().is_some());
            depth >= site.depth() + 2
        };
        let (slot, row, column) = match (list, list.parts()) {
            (Expr::Binary(Index, _), [Expr::Name(grid), row]) => (*grid, Some(row), Some(index)),
            (Expr::Name(grid), _) if is_grid(*grid) => (*grid, Some(index), None),
            (Expr::Name(list), _) => (*list, None, Some(index)),
            _ => return,
        };
        let cell = Cell {
            row: row.cloned(),
            column: column.cloned(),
            test,
            other: other.clone(),
        };
        self.mend(slot, site, Change::Cell(cell));
    }

    fn plan_count(&mut self, slot: Slot, item: &Expr, bounds: Bounds, site: &RulePlace) {
        let least = bounds.least.clone();
        let item = item.clone();
        self.mend(slot, site, Change::Count { item, bounds });
        if let Some(cells) = self.most_cells(slot, site) {
            self.require(least.join(AtMost, cells), site);
        }
    }

    /// How many numbers or letters a field can have in all, if that is easy to tell.
    fn most_cells(&self, slot: Slot, site: &RulePlace) -> Option<Expr> {
        let values = match self.loop_over(slot, site) {
            Some(_) => self.total(slot, site)?,
            None => Expr::number(1),
        };
        let Some(pattern) = self.description.fields[slot].pattern() else {
            return Some(values);
        };
        let [Step::Run { length, .. }] = &pattern.steps[..] else {
            return None;
        };
        let [_, longest] = length;
        Some(values.join(Multiply, longest.clone()))
    }

    /// The sum of a term, if that names a field of a loop that has ended.
    pub fn sum_of<'e>(&self, term: &'e Expr, site: &RulePlace) -> Option<Sum<'e>> {
        let last = term.names().into_iter().max()?;
        let over = self.loop_over(last, site)?;
        let is_mended = term.name().is_some()
            && self.description.fields[last].range().is_some()
            && self.is_free(last, &self.description.loops[over]);
        Some(Sum {
            term,
            last,
            over,
            is_mended,
        })
    }

    /// A sum of free numbers is mended after its loop. Any other gets a budget for each limit.
    pub fn plan_sum(&mut self, sum: &Sum, bounds: Bounds, site: &RulePlace) {
        if sum.is_mended {
            self.mend(sum.last, site, Change::Sum(bounds.clone()));
        }
        self.plan_limit(sum, bounds.least, End::Lower, site);
        self.plan_limit(sum, bounds.most, End::Upper, site);
    }

    fn plan_limit(&mut self, sum: &Sum, limit: Expr, end: End, site: &RulePlace) {
        if is_far(&limit) {
            return;
        }
        // The loop's count must leave the limit within reach.
        if let Some(best) = self.best_sum(sum, end, site) {
            self.require(within(best, limit.clone(), end), site);
        }
        if end == End::Upper {
            self.ceiling(sum.term, site.depth(), &limit);
        }

        let fields = &self.description.fields;
        let is_once_a_turn = fields[sum.last].loops.len() == site.depth() + 1;
        if sum.is_mended || !is_once_a_turn {
            return;
        }
        let reserve = match (self.reserve(sum, end), end) {
            (Some(reserve), _) => reserve,
            (None, End::Upper) => Expr::number(0),
            (None, End::Lower) => return,
        };
        let allowance = fields.len() + self.rules.budgets.len();
        self.guard_allowance(sum, allowance, end, site);
        self.rules.budgets.push(Budget {
            over: sum.over,
            term: sum.term.clone(),
            limit,
            end,
            reserve,
            allowance,
        });
    }

    /// Keeps a term within its allowance. In `x + y`, the `x` must leave enough for the `y`.
    fn guard_allowance(&mut self, sum: &Sum, allowance: Slot, end: End, site: &RulePlace) {
        let each = &self.description.loops[sum.over];
        let mut parts = addends(sum.term);
        parts.sort_by_key(|part| part.names().into_iter().max());
        for drawn in 1..parts.len() {
            let (so_far, to_come) = parts.split_at(drawn);
            let kindest = |part: &&Expr| self.extreme(part, each, end.opposite());
            if let Some(latest) = so_far[drawn - 1].names().into_iter().max()
                && (each.slots.start..sum.last).contains(&latest)
                && let Some(to_come) = to_come.iter().map(kindest).collect::<Option<Vec<Expr>>>()
            {
                let term = added(so_far.iter().copied().cloned().chain(to_come));
                self.guard(latest, within(term, Expr::Name(allowance), end), site.line);
            }
        }
        let is_allowed = within(sum.term.clone(), Expr::Name(allowance), end);
        self.guard(sum.last, is_allowed, site.line);
    }

    /// The term that is kindest to a limit at `end`, if every turn has one and it is known.
    pub fn reserve(&self, sum: &Sum, end: End) -> Option<Expr> {
        if self.description.fields[sum.last].branch.is_some() {
            return None;
        }
        self.extreme(sum.term, &self.description.loops[sum.over], end.opposite())
    }

    /// The sum when every term is the reserve, or as near to that as distinct terms can be.
    pub fn best_sum(&self, sum: &Sum, end: End, site: &RulePlace) -> Option<Expr> {
        let terms = self.total(sum.last, site)?;
        let best = terms.clone().join(Multiply, self.reserve(sum, end)?);
        if sum.term.name().is_none() || !self.rules.is_distinct(&[sum.last]) {
            return Some(best);
        }
        Some(match end {
            End::Lower => best.join(Subtract, pairs(&terms)),
            End::Upper => best.join(Add, pairs(&terms)),
        })
    }
}

impl Bounds {
    pub fn at_most(most: Expr) -> Bounds {
        let least = Expr::number(-FAR);
        Bounds { least, most }
    }

    /// The bounds on what is left of an amount when `part` is taken from it.
    pub fn less(&self, part: &Expr) -> Bounds {
        let lowered = |limit: &Expr| {
            if is_far(limit) {
                return limit.clone();
            }
            limit.clone().join(Subtract, part.clone())
        };
        Bounds {
            least: lowered(&self.least),
            most: lowered(&self.most),
        }
    }
}

/// Whether a limit stands for none.
pub fn is_far(limit: &Expr) -> bool {
    [Some(FAR), Some(-FAR)].contains(&limit.constant())
}

/// The amounts that pass `test` against `other`, if they are one stretch. An amount that must not
/// be 0 is taken to be positive.
fn bounds(test: Test, other: &Expr) -> Option<Bounds> {
    let margin = Int::from(test.operator == Less);
    let (least, most) = match (test.operator, test.side) {
        (Equal, _) => (other.clone(), other.clone()),
        (Unequal, _) if other.constant() == Some(0) => (Expr::number(1), Expr::number(FAR)),
        (Unequal, _) => return None,
        (_, Side::Left) => (Expr::number(-FAR), plus(other, -margin)),
        (_, Side::Right) => (plus(other, margin), Expr::number(FAR)),
    };
    Some(Bounds { least, most })
}

/// The condition that `amount` keeps a limit at this end of its range.
pub fn within(amount: Expr, limit: Expr, end: End) -> Expr {
    match end {
        End::Lower => limit.join(AtMost, amount),
        End::Upper => amount.join(AtMost, limit),
    }
}
