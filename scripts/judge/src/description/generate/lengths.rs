//! Meets a bound on the length of a text, such as `len(s) <= 100`, whatever its pattern is.
//!
//! The bounds give the lengths that the text may have, and the pattern its shortest and longest
//! text. The differences are the text's [`Slack`]. A choice that is not the shortest possible uses
//! up slack on one side, and one that is not the longest on the other. No choice may use more than
//! is left, so the text ends within its bounds.

use crate::description::recipe::sizes::bisect;
use crate::description::scope::Scope;
use crate::description::syntax::pattern::{Step, UNKNOWN_LENGTH, extreme_length};
use crate::description::syntax::{End, Expr, Slot};
use crate::description::value::Int;
use crate::support::random::Random;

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
    /// The slack of a text that is about to be drawn, if any rule bounds its length. The
    /// lengths are tried out in its slot.
    pub fn of_text(
        slot: Slot,
        steps: &[Step],
        bounds: &[Expr],
        scope: &mut Scope,
    ) -> Option<Slack> {
        if bounds.is_empty() {
            return None;
        }
        let possible = lengths_of(steps, scope);
        let mut allowed = possible;
        for bound in bounds {
            let other_side = bound.parts().iter().find(|side| !side.uses(slot));
            let guess = other_side.and_then(|side| scope.number(side).ok());
            let mut passes = |length: Int| {
                scope.values[slot] = length.into();
                scope.holds(bound) != Ok(false)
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

    /// How long a text can become, before any choice is made.
    pub fn longest(&self, steps: &[Step], scope: &Scope) -> Int {
        lengths_of(steps, scope).least + self.above
    }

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

/// How many letters these steps of a pattern give.
pub fn lengths_of(steps: &[Step], scope: &Scope) -> LengthRange {
    let length = |end| match scope.number(&extreme_length(steps, end)) {
        Ok(length) => length.clamp(0, UNKNOWN_LENGTH),
        Err(_) => UNKNOWN_LENGTH,
    };
    LengthRange {
        least: length(End::Lower),
        most: length(End::Upper),
    }
}
