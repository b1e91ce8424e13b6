//! Meets a bound on the length of a text, such as `len(s) <= 100`, whatever its pattern is.
//!
//! The bounds give the lengths that the text may have, and the pattern its shortest and longest
//! text. The differences are the text's [`Slack`]. A choice that is not the shortest possible uses
//! up slack on one side, and one that is not the longest on the other. No choice may use more than
//! is left, so the text ends within its bounds.

use super::rules::{End, Planner, RulePlace, Rules};
use super::sizes::bisect;
use super::walk::Generator;
use crate::description::pattern::Step;
use crate::description::scope::Scope;
use crate::description::syntax::Operator::*;
use crate::description::syntax::{Expr, Function, Slot};
use crate::description::value::Int;
use crate::support::random::Random;

/// This stands for a length that is not known, and is far beyond any real one.
const UNKNOWN_LENGTH: Int = 1 << 60;

/// The least and the greatest of a count or a length.
#[derive(Clone, Copy)]
pub struct LengthRange {
    pub least: Int,
    pub most: Int,
}

/// What the choices that are still to be made in a text may do to its length.
pub struct Slack {
    /// How many letters they may add to the shortest way to finish the text.
    above: Int,
    /// How many letters they may take from the longest way to finish it.
    below: Int,
}

impl Slack {
    /// The count nearest to `wish` for a piece that comes `count` times, with `piece` letters each.
    pub fn take_count(&mut self, wish: Int, count: LengthRange, piece: LengthRange) -> Int {
        let most = count.least + self.above.max(0) / piece.least.max(1);
        let least = count.most - self.below.max(0) / piece.most.max(1);
        let taken = wish.max(least).min(most);
        self.above -= (taken - count.least) * piece.least;
        let forgone = (count.most - taken).saturating_mul(piece.most);
        self.below = self.below.saturating_sub(forgone);
        taken
    }

    /// How often a group may come if each turn is to have room for some length, picked at random.
    /// Without this, a long sentence would always be made of the shortest words.
    pub fn roomy_count(&self, count: LengthRange, group: LengthRange, random: &mut Random) -> Int {
        let shortest = group.least.max(1);
        let longest = group.most.min(self.above).max(shortest);
        let doublings = (longest / shortest).ilog2() as usize;
        let length = (shortest << random.below(doublings + 2)).min(longest);
        count.least + (self.above.max(0) + length - 1) / length
    }

    /// A group that comes again counts as empty in the shortest text, so its letters use up slack.
    pub fn take_letters(&mut self, count: usize) {
        self.above -= count as Int;
    }

    /// Takes the way of a fork that was wished for, or else the next one that there is slack for.
    pub fn take_way(&mut self, wish: usize, ways: &[LengthRange]) -> usize {
        let least = ways.iter().map(|way| way.least).min().unwrap_or(0);
        let most = ways.iter().map(|way| way.most).max().unwrap_or(0);
        let fits = |way: LengthRange| {
            way.least - least <= self.above.max(0) && most - way.most <= self.below
        };
        let mut indexes = (wish..ways.len()).chain(0..wish);
        let taken = indexes.find(|&index| fits(ways[index])).unwrap_or(wish);
        self.above -= ways[taken].least - least;
        self.below = self.below.saturating_sub(most - ways[taken].most);
        taken
    }
}

impl Generator<'_> {
    /// The slack of a text that is about to be drawn, if any rule bounds its length.
    pub fn slack(&mut self, slot: Slot, steps: &[Step]) -> Option<Slack> {
        let bounds = &self.plan.rules.length_bounds[slot];
        if bounds.is_empty() {
            return None;
        }
        let possible = self.lengths_of(steps);
        let mut allowed = possible;
        for bound in bounds {
            let other_side = bound.parts().iter().find(|side| !side.uses(slot));
            let guess = other_side.and_then(|side| self.scope.number(side).ok());
            let mut passes = |length: Int| {
                self.scope.values[slot] = length.into();
                self.scope.holds(bound) != Ok(false)
            };
            let LengthRange { least, most } = allowed;
            match (passes(least), passes(most)) {
                (true, true) => {}
                (true, false) => allowed.most = bisect(least, most, guess, passes),
                (false, true) => allowed.least = bisect(most, least, guess, passes),
                // The guard will refuse any text, so the cheapest is drawn.
                (false, false) => allowed.most = least,
            }
        }
        let above = allowed.most - possible.least;
        // If the longest text is not known, a lower bound is left to luck.
        let below = match possible.most {
            UNKNOWN_LENGTH => Int::MAX,
            most => most - allowed.least,
        };
        Some(Slack { above, below })
    }

    /// How long a text can become, given its slack before any choice is made.
    pub fn longest_with(&self, slack: &Slack, steps: &[Step]) -> Int {
        self.lengths_of(steps).least + slack.above
    }

    /// How many letters these steps of a pattern give.
    pub fn lengths_of(&self, steps: &[Step]) -> LengthRange {
        let length = |end| match self.scope.number(&extreme_length(steps, end)) {
            Ok(length) => length.clamp(0, UNKNOWN_LENGTH),
            Err(_) => UNKNOWN_LENGTH,
        };
        LengthRange {
            least: length(End::Lower),
            most: length(End::Upper),
        }
    }
}

impl Rules {
    /// The most letters that a rule such as `len(s) <= 100` leaves a text.
    pub fn most_letters(&self, slot: Slot, scope: &Scope) -> Int {
        let allowances = scope.values.len()..Slot::MAX;
        let limit = |bound: &Expr| match bound.parts() {
            [_, limit] if limit.mentions(&allowances) => None,
            [length, limit] if length.name() == Some(slot) => scope.number(limit).ok(),
            _ => None,
        };
        let limits = self.length_bounds[slot].iter().filter_map(limit);
        limits.min().unwrap_or(Int::MAX).max(0)
    }
}

impl Planner<'_> {
    /// Tells the two meanings of `len` apart. For a single text it becomes `Lengths`, and for a
    /// list the count of its loop.
    pub fn with_plain_lengths(&self, condition: &Expr, site: &RulePlace) -> Expr {
        let description = self.description;
        condition.replace(&|part| {
            let Expr::Call(Function::Len, argument) = part else {
                return None;
            };
            let field = &description.fields[argument[0].name()?];
            match field.loops.iter().find(|id| !site.loops.contains(id)) {
                None if field.pattern().is_some() => {
                    Some(Expr::Call(Function::Lengths, argument.clone()))
                }
                Some(&id) if field.branch.is_none() => Some(description.loops[id].count.clone()),
                _ => None,
            }
        })
    }

    /// A bound on a text's length must hold for its shortest or its longest text, which may depend
    /// on earlier fields.
    pub fn leave_room_for_text(&mut self, slot: Slot, condition: &Expr, site: &RulePlace) {
        let Some(pattern) = self.description.fields[slot].pattern() else {
            return;
        };
        let Expr::Binary(order @ (Less | AtMost), sides) = condition else {
            return;
        };
        let subtracts_it = |part: &Expr| match part {
            Expr::Binary(Subtract | Divide | Remainder | Distance, _) => part.uses(slot),
            _ => false,
        };
        if !uses_only_length(condition, slot) || condition.any(&subtracts_it) {
            return;
        }
        let at = |side: &Expr, end| with_length(side, slot, &extreme_length(&pattern.steps, end));
        let kindest = at(&sides[0], End::Lower).join(*order, at(&sides[1], End::Upper));
        self.require(kindest, site);
    }
}

/// The field, if `expr` is the length of one text.
pub fn measured_text(expr: &Expr) -> Option<Slot> {
    match expr {
        Expr::Call(Function::Lengths, text) => text[0].name(),
        _ => None,
    }
}

/// `expr` with `length` in place of the length of a text.
pub fn with_length(expr: &Expr, text: Slot, length: &Expr) -> Expr {
    expr.replace(&|part| (measured_text(part) == Some(text)).then(|| length.clone()))
}

/// `expr` with the name of each text in place of its length, for a scope that holds lengths.
pub fn with_names_for_lengths(expr: &Expr) -> Expr {
    expr.replace(&|part| measured_text(part).map(Expr::Name))
}

/// Whether `expr` depends on a text by its length alone.
pub fn uses_only_length(expr: &Expr, text: Slot) -> bool {
    expr.uses(text) && !with_length(expr, text, &Expr::number(0)).uses(text)
}

/// The length of the shortest or the longest text that these steps give.
pub fn extreme_length(mut steps: &[Step], end: End) -> Expr {
    let count = |[low, high]: &[Expr; 2]| match end {
        End::Lower => low.clone(),
        End::Upper => high.clone(),
    };
    let mut total = Expr::number(0);
    while let Some(step) = steps.first() {
        let mut taken = 1;
        let letters = match (step, end) {
            (Step::Run { length, .. }, _) => count(length),
            (Step::Repeat { length, exit, .. }, _) => {
                taken = *exit;
                count(length).join(Multiply, extreme_length(&steps[1..*exit], end))
            }
            (Step::Fork(_), _) => {
                let ways = ways_of_fork(steps);
                taken += ways.iter().map(|way| way.len()).sum::<usize>();
                let extreme = if end == End::Lower { Min } else { Max };
                let lengths = ways.iter().map(|way| extreme_length(way, end));
                let length = lengths.reduce(|a, b| a.join(extreme, b));
                length.unwrap_or(Expr::number(0))
            }
            (Step::Again(_), End::Upper) => Expr::number(UNKNOWN_LENGTH),
            _ => Expr::number(0),
        };
        if letters.constant() != Some(0) {
            total = total.join(Add, letters);
        }
        steps = &steps[taken..];
    }
    total
}

/// The steps of each way of the fork that `steps` starts with.
pub fn ways_of_fork(steps: &[Step]) -> Vec<&[Step]> {
    let Step::Fork(starts) = &steps[0] else {
        return Vec::new();
    };
    // The first way ends in a jump past the last.
    let jump = starts[1] - 1;
    let Step::Jump(distance) = steps[jump] else {
        return Vec::new();
    };
    let ends = starts[1..]
        .iter()
        .copied()
        .chain([jump + distance as usize]);
    let ways = starts.iter().zip(ends);
    ways.map(|(&start, end)| &steps[start..end]).collect()
}
