//! Meets a bound on several sums together, such as `sum(x) + sum(y) <= 2e5`.
//!
//! Lists of numbers that nothing else relies on are mended together once the last is drawn, and
//! each gives way in proportion to what it can. Any other sum, such as one of counts, is bounded as
//! a single sum is, by what the others leave. A ceiling shares the limit out among the sizes.

use super::amounts::{Sum, is_far, within};
use super::grid::Grid;
use super::lengths::with_names_for_lengths;
use super::mend::{Bounds, Change, Grids};
use super::rules::{End, Planner, Site};
use super::walk::Generator;
use crate::spec::syntax::Operator::*;
use crate::spec::syntax::{Expr, Function, Slot};
use crate::spec::value::Int;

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
    pub fn plan_sums(&mut self, total: &Expr, mut bounds: Bounds, last: Slot, site: &Site) {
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
        for (index, sum) in tied.iter().enumerate() {
            let earlier = added(tied[..index].iter().copied().map(value_of));
            let others = [&loose, &tied[index + 1..]].concat();
            let mut own = bounds.less(&earlier);
            if !others.is_empty() {
                own = Bounds::at_most(own.less(&self.least_known(&others, sum, site)).most);
            }
            self.plan_sum(sum, own, site);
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

    /// `sum(x + y)` is two sums if both lists can be mended, and otherwise one.
    fn parts_of_sum<'e>(&self, term: &'e Expr, site: &Site) -> Option<Vec<Sum<'e>>> {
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
    fn keep_within_reach(&mut self, sums: &[Sum], bounds: &Bounds, site: &Site) {
        for (limit, end) in [(&bounds.least, End::Lower), (&bounds.most, End::Upper)] {
            let bests = sums.iter().map(|sum| self.best_sum(sum, end, site));
            if let Some(bests) = bests.collect::<Option<Vec<Expr>>>()
                && !is_far(limit)
            {
                self.require(within(added(bests), limit.clone(), end), site);
            }
        }
    }

    /// Notes a ceiling on what the sums take at least: their sizes, or else their least items.
    fn share_among_sizes(&mut self, sums: &[Sum], limit: &Expr, site: &Site) {
        let description = self.description;
        let mut needs = Vec::new();
        for sum in sums {
            let mut need = with_names_for_lengths(sum.term);
            if !self.grows_with_sizes(sum.term) {
                match self.reserve(sum, End::Upper) {
                    Some(least) if least.constant().is_none_or(|it| it > 0) => need = least,
                    _ => continue,
                }
            }
            for &id in &description.fields[sum.last].loops[site.depth()..] {
                need = need.join(Multiply, description.loops[id].count.clone());
            }
            needs.push(need);
        }
        if !is_far(limit) {
            // The counts are in the term already, so no loop is to multiply it.
            self.note_ceiling(added(needs), usize::MAX, limit);
        }
    }

    /// The least that `others` will take, as far as that is known before `sum` is drawn.
    fn least_known(&self, others: &[&Sum], sum: &Sum, site: &Site) -> Expr {
        let later = self.description.loops[sum.over].counter()..Slot::MAX;
        let leasts = others.iter();
        let leasts = leasts.filter_map(|other| self.best_sum(other, End::Upper, site));
        added(leasts.filter(|least| !least.mentions(&later)))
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
