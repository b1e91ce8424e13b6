//! Meets a bound on several sums together, such as `sum(x) + sum(y) <= 2e5`.
//!
//! Lists of numbers that nothing else relies on are mended together once the last is drawn, and
//! each gives way in proportion to what it can. Any other sum, such as one of counts, is bounded as
//! a single sum is, by what the others leave. A ceiling shares the limit out among the sizes.

use super::amounts::{Sum, is_far, within};
use super::grid::Grid;
use super::lengths::with_names_for_lengths;
use super::mend::{Bounds, Change, Grids};
use super::rules::{End, Planner, RulePlace};
use super::walk::Generator;
use crate::description::syntax::Operator::*;
use crate::description::syntax::{Expr, Function, Slot};
use crate::description::value::Int;

/// A list that is mended together with others.
#[derive(Clone, Copy)]
pub struct Summand {
    slot: Slot,
    /// The slot under which the list's own mends are kept.
    owner: Slot,
}

/// The parts of `a + b + c`.
pub fn addends(expr: &Expr) -> Vec<&Expr> {
    match expr {
        Expr::Binary(Add, sides) => sides.iter().flat_map(addends).collect(),
        _ => vec![expr],
    }
}

pub fn added(parts: impl IntoIterator<Item = Expr>) -> Expr {
    let sum = parts.into_iter().reduce(|a, b| a.join(Add, b));
    sum.unwrap_or(Expr::number(0))
}

fn value_of(sum: &Sum) -> Expr {
    Expr::Call(Function::Sum, vec![sum.term.clone()])
}

impl Planner<'_> {
    /// Plans bounds on `total`, which is made of sums and of numbers that are known before them.
    pub fn plan_sums(&mut self, total: &Expr, mut bounds: Bounds, last: Slot, site: &RulePlace) {
        let mut sums = Vec::new();
        for addend in addends(total) {
            if let Expr::Call(Function::Sum, term) = addend
                && let Some(parts) = self.parts_of_sum(&term[0], site)
            {
                sums.extend(parts);
            } else if addend.mentions(&self.drawn_with(last, site)) {
                return;
            } else {
                bounds = bounds.less(addend);
            }
        }
        if let [only] = &sums[..] {
            return self.plan_sum(only, bounds, site);
        }

        sums.sort_by_key(|sum| sum.last);
        self.keep_within_reach(&sums, &bounds, site);
        self.share_among_sizes(&sums, &bounds.most, site);
        let (loose, tied): (Vec<&Sum>, Vec<&Sum>) = sums.iter().partition(|it| self.is_loose(it));
        for sum in &tied {
            self.plan_tied(sum, &sums, &bounds, site);
        }
        if !loose.is_empty() {
            let summand = |sum: &&Sum| Summand {
                slot: sum.last,
                owner: self.description.loops[sum.over].length,
            };
            let lists = loose.iter().map(summand).collect();
            let bounds = bounds.less(&added(tied.into_iter().map(value_of)));
            self.mend(last, site, Change::Sums { lists, bounds });
        }
    }

    /// A sum that cannot be mended later gets what the finished ones have left, less what the
    /// others will need. A lower limit only concerns the very last sum.
    fn plan_tied(&mut self, sum: &Sum, all: &[Sum], bounds: &Bounds, site: &RulePlace) {
        let mut own = bounds.clone();
        let later = self.description.loops[sum.over].counter()..Slot::MAX;
        for other in all.iter().filter(|other| !std::ptr::eq(*other, sum)) {
            if other.over < sum.over && !self.is_loose(other) {
                own = own.less(&value_of(other));
                continue;
            }
            own = Bounds::at_most(own.most);
            if let Some(least) = self.best_sum(other, End::Upper, site)
                && !least.mentions(&later)
            {
                own = own.less(&least);
            }
        }
        self.plan_sum(sum, own, site);
    }

    /// `sum(x + y)` is two sums if both lists can be mended, and otherwise one.
    fn parts_of_sum<'e>(&self, term: &'e Expr, site: &RulePlace) -> Option<Vec<Sum<'e>>> {
        let terms = addends(term);
        let parts = terms.iter().filter_map(|part| self.sum_of(part, site));
        let loose: Vec<Sum> = parts.filter(|sum| self.is_loose(sum)).collect();
        let has_twice = (1..terms.len()).any(|index| terms[..index].contains(&terms[index]));
        if loose.len() == terms.len() && !has_twice {
            return Some(loose);
        }
        Some(vec![self.sum_of(term, site)?])
    }

    /// Whether the list can still be changed after later loops, as nothing is drawn from it.
    fn is_loose(&self, sum: &Sum) -> bool {
        let mut fields = self.description.fields.iter();
        let mut guards = self.rules.guards.iter().flatten();
        sum.is_mended
            && !fields.any(|field| field.needs().contains(&sum.last))
            && !guards.any(|guard| guard.condition.uses(sum.last))
    }

    /// The counts of the loops must leave each limit within reach.
    fn keep_within_reach(&mut self, sums: &[Sum], bounds: &Bounds, site: &RulePlace) {
        for (limit, end) in [(&bounds.least, End::Lower), (&bounds.most, End::Upper)] {
            let bests = sums.iter().map(|sum| self.best_sum(sum, end, site));
            if let Some(bests) = bests.collect::<Option<Vec<Expr>>>()
                && !is_far(limit)
            {
                self.require(within(added(bests), limit.clone(), end), site);
            }
        }
    }

    /// Notes a ceiling on what the sums take together.
    fn share_among_sizes(&mut self, sums: &[Sum], limit: &Expr, site: &RulePlace) {
        let branch = |sum: &Sum| self.description.fields[sum.last].branch;
        let are_alternatives = |a: &Sum, b: &Sum| match (branch(a), branch(b)) {
            (Some(a), Some(b)) => a.0 == b.0 && a != b,
            _ => false,
        };
        // A turn takes only one line of an `either`, so only the neediest of them counts.
        let mut needs = Vec::new();
        for alternatives in sums.chunk_by(are_alternatives) {
            let each = alternatives.iter().filter_map(|sum| self.need(sum, site));
            needs.extend(each.reduce(|a, b| a.join(Max, b)));
        }
        if !is_far(limit) {
            // The counts are in the term already, so no loop is to multiply it.
            self.note_ceiling(added(needs), usize::MAX, limit);
        }
    }

    /// What a sum takes in all turns: its sizes, or else its least items if those are above 0.
    fn need(&self, sum: &Sum, site: &RulePlace) -> Option<Expr> {
        let mut need = if self.grows_with_sizes(sum.term) {
            with_names_for_lengths(sum.term)
        } else {
            self.reserve(sum, End::Upper)?
        };
        if need.constant().is_some_and(|need| need <= 0) {
            return None;
        }
        for &id in &self.description.fields[sum.last].loops[site.depth()..] {
            need = need.join(Multiply, self.description.loops[id].count.clone());
        }
        Some(need)
    }
}

impl<'a> Generator<'a> {
    /// Brings the total of several lists within its bounds, if they have the room.
    pub fn mend_sums(&mut self, lists: &[Summand], bounds: &Bounds) {
        let Some((least, most)) = self.bounds(&bounds.least, &bounds.most) else {
            return;
        };
        let mut grids = Grids::new();
        for list in lists {
            self.reopen(list.slot, &self.plan.rules.mends[list.owner], &mut grids);
        }
        let totals: Option<Vec<Int>> = grids.values().map(Grid::total).collect();
        let Some(totals) = totals else {
            return;
        };
        let total = totals.iter().copied().fold(0, Int::saturating_add);
        let change = total.min(most).max(least).saturating_sub(total);
        if change == 0 {
            return;
        }

        let room = |grid: &Grid| grid.room(change.signum(), &mut self.random).unwrap_or(0);
        let rooms: Vec<Int> = grids.values().map(room).collect();
        let shares = in_proportion(change.saturating_abs(), &rooms);
        for ((grid, total), share) in grids.values_mut().zip(totals).zip(shares) {
            let goal = total.saturating_add(change.signum() * share);
            grid.sum(goal, goal, &mut self.random);
        }
        self.store(grids);
    }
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
