//! How large each count may be in one input. Where all at their limits would be too much, or would
//! break a rule such as `sum(n) <= 2e5`, they grow one after another for as long as they fit.

use super::Plan;
use super::roles::{Role, stretches};
use super::rules::Ceiling;
use crate::spec::MAX_VALUES;
use crate::spec::scope::Scope;
use crate::spec::syntax::{Expr, Kind, Slot};
use crate::spec::value::Int;

/// Values in the loops that have sizes of their own; five times as many where a rule bounds a sum.
const OPEN_VALUES: f64 = 2e6;

/// Up to this size, counts stay near 10.
pub const BRUTE_SIZE: usize = 30;

/// Which sizes grow first.
#[derive(Clone, Copy, PartialEq)]
pub enum Focus {
    Inner,
    Outer,
    Only(Slot),
}

pub struct Sizes {
    /// For each field, its greatest value, or for a text its greatest length.
    pub caps: Vec<Int>,
    /// What those come to within the fields' ranges.
    pub tops: Vec<Int>,
    /// Whether the volume alone holds a size below its limit.
    pub is_split: bool,
    /// About how many values the loops with sizes of their own have.
    open_volume: f64,
    within_ceilings: bool,
}

/// How far above its lowest value a count goes at this size, where it could go `span` above it.
/// Only exact operations are used, so that it is the same on every machine.
pub fn reach(size: usize, span: Int) -> Int {
    let grown = |from: f64, factor: f64, steps: usize| (0..steps).fold(from, |x, _| x * factor);
    match size {
        ..=1 => 0,
        2..=BRUTE_SIZE => grown(1.0, 1.085, size - 2).round() as Int,
        // Six roots make 64 equal steps.
        _ if size < BRUTE_SIZE + 64 => {
            let factor = (0..6).fold(span.max(1) as f64 / 10.0, |x, _| x.sqrt());
            grown(10.0, factor.max(1.06), size - BRUTE_SIZE) as Int
        }
        _ => Int::MAX,
    }
}

impl Plan {
    fn is_size(&self, slot: Slot) -> bool {
        self.roles.of[slot] == Role::Size || stretches(&self.description.fields[slot])
    }

    /// Whether it is the count of a loop for which `flags` is set.
    fn drives(&self, slot: Slot, flags: &[bool]) -> bool {
        let mut loops = self.description.loops.iter().zip(flags);
        loops.any(|(each, &flag)| flag && each.count.uses(slot))
    }

    /// A count that other fields refer to is the size of the problem, not a number of tests.
    pub fn usual_focus(&self) -> Focus {
        let needs = self
            .description
            .fields
            .iter()
            .flat_map(|field| field.needs());
        let mut needs = needs.chain(
            self.rules
                .ceilings
                .iter()
                .flat_map(|ceiling| ceiling.limit.names()),
        );
        let is_outer = |slot: Slot| {
            self.description.fields[slot].loops.is_empty() && self.drives(slot, &self.roles.open)
        };
        if needs.any(is_outer) {
            Focus::Outer
        } else {
            Focus::Inner
        }
    }

    /// With no field above its limit.
    fn estimate(&self, size: usize, limits: &[Int]) -> Sizes {
        let (fields, loops) = (&self.description.fields, &self.description.loops);
        let mut scope = Scope::new(fields.len());
        let (mut caps, mut tops) = (limits.to_vec(), vec![0; fields.len()]);
        let mut open_volume = 0.0;
        let turns = |tops: &[Int], around: &[usize]| -> f64 {
            around
                .iter()
                .map(|&id| tops[loops[id].length].max(0) as f64)
                .product()
        };
        for (slot, field) in fields.iter().enumerate() {
            let mut cap = 0;
            let mut top = |low: &Expr, high: &Expr| {
                let low = scope.number(low).unwrap_or(0);
                let high = scope.number(high).unwrap_or(low.saturating_add(100));
                let is_bound = self.is_size(slot) && size < 100;
                let reach = if is_bound {
                    reach(size, high.saturating_sub(low))
                } else {
                    Int::MAX
                };
                let own = low.max(0).saturating_add(reach).min(limits[slot]);
                cap = cap.max(own);
                own.min(high).max(low)
            };
            tops[slot] = match &field.kind {
                Kind::Range(low, high) => top(low, high),
                Kind::Choice(all) => top(
                    &Expr::Constant(all[0].clone()),
                    &Expr::Constant(all[all.len() - 1].clone()),
                ),
                Kind::Pattern(pattern) => pattern.longest(|[low, high]| top(low, high)),
                _ => {
                    match loops
                        .iter()
                        .find(|each| each.length == slot || each.counter() == slot)
                    {
                        Some(each) if each.length == slot => scope.number(&each.count).unwrap_or(1),
                        Some(each) => tops[each.length] / 2 + 1,
                        None => 1,
                    }
                }
            };
            (caps[slot], scope.values[slot]) = (cap, tops[slot].into());
            let weight = match field.kind {
                Kind::Derived => 0.0,
                Kind::Pattern(_) => (tops[slot] as f64 / 4.0).max(1.0),
                _ => 1.0,
            };
            if field.loops.iter().any(|&id| self.roles.open[id]) {
                open_volume += weight * turns(&tops, &field.loops);
            }
        }
        let within_ceilings = self.rules.ceilings.iter().all(|ceiling| {
            let last = ceiling.term.names().into_iter().max().unwrap_or(0);
            let times = turns(&tops, fields[last].loops.get(ceiling.from..).unwrap_or(&[]));
            let term = scope
                .number(&ceiling.term)
                .unwrap_or(Int::MAX)
                .saturating_mul(times as Int);
            term <= scope.number(&ceiling.limit).unwrap_or(Int::MAX)
        });
        Sizes {
            caps,
            tops,
            is_split: false,
            open_volume,
            within_ceilings,
        }
    }

    pub fn sizes(&self, size: usize, focus: Focus) -> Sizes {
        let fields = &self.description.fields;
        let mut limits = vec![Int::MAX; fields.len()];
        let full = self.estimate(size, &limits);
        let is_sum = |ceiling: &Ceiling| {
            ceiling
                .term
                .names()
                .iter()
                .any(|&slot| fields[slot].loops.len() > ceiling.from)
        };
        let open_values = OPEN_VALUES
            * if self.rules.ceilings.iter().any(is_sum) {
                5.0
            } else {
                1.0
            };
        if full.within_ceilings && full.open_volume <= open_values {
            return full;
        }
        let rank = |&slot: &Slot| {
            let depth = fields[slot].loops.len() as isize;
            match focus {
                Focus::Only(first) if first == slot => (0, 0),
                _ if depth == 0 && !self.drives(slot, &self.roles.open) => (1, 0),
                Focus::Outer => (2, depth),
                _ => (2, -depth),
            }
        };
        let mut sizes: Vec<Slot> = (0..fields.len())
            .filter(|&slot| self.is_size(slot))
            .collect();
        sizes.sort_by_key(rank);
        sizes.iter().for_each(|&slot| limits[slot] = 0);
        let (mut first_factor, mut is_split) = (true, false);
        for group in sizes.chunk_by(|a, b| rank(a) == rank(b)) {
            // One test at its limits is always tried, if it can be generated at all.
            let usual = if first_factor {
                MAX_VALUES as f64 / 2.0
            } else {
                open_values
            };
            let allowance = usual.max(self.estimate(size, &limits).open_volume);
            first_factor &= rank(&group[0]).0 < 2;
            let mut at = |limit: Int| {
                group.iter().for_each(|&slot| limits[slot] = limit);
                self.estimate(size, &limits)
            };
            let fits = |sizes: Sizes| sizes.within_ceilings && sizes.open_volume <= allowance;
            let most = group
                .iter()
                .map(|&slot| full.tops[slot].max(0))
                .max()
                .unwrap_or(0);
            if !fits(at(Int::MAX)) {
                let limit = bisect(0, most.saturating_add(1), None, |limit| fits(at(limit)));
                is_split |= at(limit + 1).within_ceilings;
                at(limit);
            }
        }
        Sizes {
            is_split,
            ..self.estimate(size, &limits)
        }
    }

    /// Scales the sizes that matter by `share`, and names the first of them.
    pub fn scale(&self, sizes: &mut Sizes, share: f64) -> Option<Slot> {
        let slots = 0..self.description.fields.len();
        let is_tests = |slot| self.drives(slot, &self.roles.tests);
        let mut scaled: Vec<Slot> = slots.clone().filter(|&slot| self.is_size(slot)).collect();
        if scaled.iter().all(|&slot| is_tests(slot)) {
            scaled.extend(slots.filter(|&slot| self.roles.of[slot] == Role::Lone));
        }
        // What is too large to list is a bound on values, and a count far below the others is a
        // parameter. Tests only repeat the problem.
        let tops = &sizes.tops;
        let is_listable = |&slot: &Slot| tops[slot] <= MAX_VALUES as Int && !is_tests(slot);
        if scaled
            .iter()
            .any(|slot| is_listable(slot) && self.is_size(*slot))
        {
            scaled.retain(|&slot| tops[slot] <= MAX_VALUES as Int);
        }
        let most = scaled.iter().map(|&slot| tops[slot].min(1_000_000)).max()?;
        scaled.retain(|&slot| tops[slot].saturating_mul(tops[slot]) >= most);
        if !scaled.iter().all(|&slot| is_tests(slot)) {
            scaled.retain(|&slot| !is_tests(slot));
        }
        for &slot in scaled.iter().filter(|_| share < 1.0) {
            sizes.caps[slot] = (sizes.tops[slot] as f64 * share).round() as Int;
        }
        scaled.first().copied()
    }
}

/// The value nearest to `bad` that `holds` for, given that it holds for `good` and not for `bad`.
pub fn bisect(
    mut good: Int,
    mut bad: Int,
    guess: Option<Int>,
    mut holds: impl FnMut(Int) -> bool,
) -> Int {
    let mut guesses = guess
        .into_iter()
        .flat_map(|guess| [0, -1, 1].map(|by| guess.saturating_add(by)));
    while good.abs_diff(bad) > 1 {
        let guess = guesses.find(|&guess| good.min(bad) < guess && guess < good.max(bad));
        let middle = guess.unwrap_or(good.midpoint(bad));
        *(if holds(middle) { &mut good } else { &mut bad }) = middle;
    }
    good
}
