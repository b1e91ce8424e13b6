//! Draws the value of one field, again and again until it passes the field's guards.
//!
//! Every field but a text is drawn as a number: a choice is an index into its options. When a guard
//! is a comparison, as `l <= r` is, a failed draw narrows the range, so that the next one passes.

use super::lengths::Slack;
use super::looseness::{Looseness, TRIES};
use super::stuck::{Drawn, Stuck, Why};
use super::text::{Speller, Wish};
use super::work::Work;
use crate::description::mend::mend_text;
use crate::description::plan::Plan;
use crate::description::plan::guards::is_steady;
use crate::description::plan::roles::Role;
use crate::description::plan::rules::Guard;
use crate::description::recipe::Recipe;
use crate::description::recipe::modes::{Position, Turn, between, near};
use crate::description::recipe::sizes::bisect;
use crate::description::scope::Scope;
use crate::description::syntax::pattern::Pattern;
use crate::description::syntax::{Expr, Field, Kind, Operator, Slot};
use crate::description::value::{Int, Value};
use crate::support::random::Random;

/// A comparison that fails at both ends of the range is nearly hopeless, and costs this many tries.
const HOPELESS_TRIES: u32 = TRIES / 4;

/// The greatest power of two that a value may stray by.
const MAX_STRAY_BITS: u32 = 126;

/// From this looseness on, a size of a largest input is halved at every second step.
const HALVING_LOOSENESS: u32 = 4;

/// After this many halvings, the size starts over from its limit.
const MAX_HALVINGS: u32 = 32;

/// The numbers that a field may take.
#[derive(Clone, Copy)]
struct Room {
    low: Int,
    high: Int,
    /// The greatest that a size or a lone number is meant to take, by the recipe.
    cap: Int,
}

/// Gives the field in `slot` a value in the scope.
pub struct FieldDrawer<'a> {
    pub plan: &'a Plan,
    pub recipe: &'a Recipe,
    pub slot: Slot,
    /// An input to follow in place of the recipe.
    pub model: Option<&'a [Value]>,
    /// The current turn of each loop around the field, outermost first.
    pub turns: &'a [Turn],
    pub looseness: &'a Looseness<'a>,
    pub scope: &'a mut Scope,
    pub random: &'a mut Random,
    pub work: &'a mut Work,
}

impl<'a> FieldDrawer<'a> {
    pub fn draw(&mut self) -> Drawn<()> {
        let field = &self.plan.syntax.fields[self.slot];
        match &field.kind {
            Kind::Choice(options) => self.draw_from(Some(options)),
            Kind::In(list) => match self.scope.summary(&Expr::Name(*list)) {
                Ok(list) => self.draw_from(Some(&list.sorted)),
                Err(_) => Err(Stuck::new(field.place.line, Why::EmptyRange, field.needs())),
            },
            _ => self.draw_from(None),
        }
    }

    fn draw_from(&mut self, options: Option<&[Value]>) -> Drawn<()> {
        let field = &self.plan.syntax.fields[self.slot];
        let Some(mut room) = self.room(options) else {
            return Err(Stuck::new(field.place.line, Why::EmptyRange, field.needs()));
        };
        let mut tries = 0;
        let mut narrowed_by: Vec<&Guard> = Vec::new();
        loop {
            self.work.done += 1;
            if let Some(pattern) = field.pattern() {
                self.scope.values[self.slot] = self.text(pattern, tries)?;
                mend_text(self.plan, self.slot, self.scope, self.random);
            } else {
                self.scope.values[self.slot] = self.value(options, room, tries);
            }
            if self.takes_barred_line() && tries < TRIES {
                tries += 1;
                continue;
            }
            let mut guards = self.plan.rules.guards[self.slot].iter();
            let Some(failed) = guards.find(|guard| !passes(self.scope, &guard.condition)) else {
                return Ok(());
            };
            if !is_bound(&failed.condition, field, self.slot) {
                tries += 1;
            } else if let Some(narrower) = self.narrowed(&failed.condition, room) {
                room = narrower;
                narrowed_by.push(failed);
            } else {
                tries += HOPELESS_TRIES;
            }
            if tries >= TRIES {
                let why = self.why_failed(failed);
                // In `a < b < c`, it may be `a` that leaves `b` no value below the greatest `c`.
                let guards = narrowed_by.into_iter().chain([failed]);
                let names = guards.flat_map(|guard| guard.condition.names());
                // A budget's allowance has a slot too, but it cannot be drawn again.
                let fields = self.plan.syntax.fields.len();
                let blamed = names.filter(|&slot| slot < fields).collect();
                return Err(Stuck::new(failed.line, why, blamed));
            }
        }
    }

    /// Whether this is an `either` that has taken a line with an `in(x)`, and no `x` is at hand.
    fn takes_barred_line(&self) -> bool {
        self.scope.pools.iter().any(|(&taker, pool)| {
            let Some((either, line)) = self.plan.syntax.fields[taker].branch else {
                return false;
            };
            let is_taken =
                either == self.slot && self.scope.values[self.slot].number() == Some(line as Int);
            is_taken && pool.values().is_empty()
        })
    }

    /// Returns `None` if the field can have no value here.
    fn room(&self, options: Option<&[Value]>) -> Option<Room> {
        let mut cap = self.recipe.sizes.caps[self.slot];
        let (low, high) = match (&self.plan.syntax.fields[self.slot].kind, options) {
            (Kind::Range(low, high), _) => self.scope.bounds(low, high)?,
            (_, Some(options)) => {
                let within_cap = options.partition_point(|option| option.number() <= Some(cap));
                cap = within_cap as Int - 1;
                (0, options.len() as Int - 1)
            }
            (Kind::Earlier(_), _) => (0, self.scope.pools[&self.slot].values().len() as Int - 1),
            (Kind::Branch(count), _) => (0, *count as Int - 1),
            _ => (0, 1),
        };
        if low > high {
            return None;
        }
        Some(Room { low, high, cap })
    }

    fn value(&mut self, options: Option<&[Value]>, room: Room, tries: u32) -> Value {
        let modelled = self.modelled();
        if let Some(pool) = self.scope.pools.get(&self.slot) {
            let modelled = modelled.and_then(|value| pool.position(value));
            let index = self.number(room, modelled.map(|index| index as Int), tries);
            return self.scope.pools[&self.slot].values()[index as usize].clone();
        }
        let Some(options) = options else {
            let modelled = modelled.and_then(Value::number);
            return self.number(room, modelled, tries).into();
        };
        let modelled = modelled.and_then(|value| options.binary_search(value).ok());
        let index = self.number(room, modelled.map(|index| index as Int), tries);
        options[index as usize].clone()
    }

    fn text(&mut self, pattern: &Pattern, tries: u32) -> Drawn<Value> {
        let looseness = self.looseness.of[self.slot] + tries;
        if looseness == 0
            && let Some(modelled @ Value::Text(_)) = self.modelled()
        {
            return Ok(modelled.clone());
        }
        let syntax = &self.plan.syntax;
        let bounds = &self.plan.rules.length_bounds[self.slot];
        let position = self.position();
        let speller = Speller {
            slack: Slack::of_text(self.slot, &pattern.steps, bounds, self.scope),
            wish: Wish::new(self.recipe, self.slot, looseness),
            field: &syntax.fields[self.slot],
            position,
            turns: self.turns,
            scope: self.scope,
            random: self.random,
            work: self.work,
            looseness: self.looseness,
        };
        Ok(speller.spell(pattern, syntax.style)?.into())
    }

    /// The value that the model has for this field in the current turns.
    fn modelled(&self) -> Option<&'a Value> {
        let mut value = &self.model?[self.slot];
        for turn in self.turns {
            value = value.items().get(turn.index)?;
        }
        Some(value)
    }

    fn position(&self) -> Position {
        let previous = &self.scope.values[self.slot.saturating_sub(1)];
        Position::within(self.turns, previous.number().unwrap_or(0))
    }

    fn why_failed(&self, guard: &Guard) -> Why {
        let fields = &self.plan.syntax.fields;
        let allowances = fields.len()..Slot::MAX;
        if guard.condition.mentions(&allowances) {
            Why::Crowded
        } else if is_bound(&guard.condition, &fields[self.slot], self.slot) {
            Why::EmptyRange
        } else {
            Why::Rule
        }
    }

    /// Cuts off the side of `room` where `condition` fails. Returns `None` if it also fails at
    /// both ends and at 0, which is where a bound on a square or an `abs` holds.
    fn narrowed(&mut self, condition: &Expr, mut room: Room) -> Option<Room> {
        let failing = self.scope.values[self.slot].number().unwrap_or(room.low);
        // Where the field is one whole side, the other side is all but the answer.
        let other_side = condition.parts().iter().find(|side| !side.uses(self.slot));
        let guess = other_side.and_then(|side| self.scope.number(side).ok());
        let mut passes_with = |value: Int| {
            self.scope.values[self.slot] = value.into();
            passes(self.scope, condition)
        };
        let passing = if passes_with(room.low) {
            room.low
        } else if passes_with(room.high) {
            room.high
        } else if room.low < 0 && 0 < room.high && passes_with(0) {
            0
        } else {
            return None;
        };
        if passing < failing {
            room.high = bisect(passing, failing, guess, passes_with);
            return Some(room);
        }
        room.low = bisect(passing, failing, guess, passes_with);
        // A count that a rule has raised still needs room to vary.
        if self.plan.roles.of[self.slot] == Role::Size && !self.recipe.is_largest() {
            let leeway = self.recipe.size as Int / 4;
            room.cap = room.cap.max(room.low.saturating_add(leeway));
        }
        Some(room)
    }

    /// Takes the number that the model or the mode wishes for, and strays from it as far as the
    /// field's looseness and its failed tries allow.
    fn number(&mut self, room: Room, modelled: Option<Int>, tries: u32) -> Int {
        let Room { low, high, cap } = room;
        let role = self.plan.roles.of[self.slot];
        let top = match role {
            Role::Size | Role::Lone => cap.clamp(low, high),
            Role::Index | Role::Item => high,
        };
        let wish = match modelled {
            Some(number) => number.clamp(low, high),
            None => self.recipe.modes[self.slot].draw(low, top, self.position(), self.random),
        };
        let looseness = self.looseness.of[self.slot] + tries;
        if looseness == 0 {
            return wish;
        }
        let fraction = self.random.bits();
        let is_largest = self.recipe.is_largest();
        if role == Role::Size && is_largest {
            // A rule such as `n % 2 == 1` costs the largest size no more than it must.
            let (from, to) = yielded_sizes(low, top, self.looseness.of[self.slot]);
            let size = between(from, to, fraction);
            return size.saturating_sub(tries.into()).max(low);
        }
        if role == Role::Size && self.model.is_none() {
            // A small size may take any value below its top, which rises slowly.
            let raised_top = top.saturating_add((looseness / 2).into()).min(high);
            return between(low, raised_top, fraction);
        }
        // A lone number strays slowly, so that a brute force can still answer.
        let stray_bits = if role == Role::Lone && !is_largest {
            1 + looseness / 4
        } else {
            looseness
        };
        let radius = 1 << stray_bits.min(MAX_STRAY_BITS);
        near(wish, radius, low, high, fraction)
    }
}

/// A guard that has no meaning here passes, and is left to the check of its rule.
fn passes(scope: &Scope, condition: &Expr) -> bool {
    scope.holds(condition) != Ok(false)
}

/// Whether the condition bounds a number from one side, so that its range can be narrowed.
fn is_bound(condition: &Expr, field: &Field, slot: Slot) -> bool {
    let is_order = matches!(
        condition,
        Expr::Binary(Operator::Less | Operator::AtMost, _)
    );
    is_order && field.range().is_some() && is_steady(condition, slot)
}

/// The least and the greatest value for a size of a largest input. As it is loosened it gives way,
/// first by a little and then by halves.
fn yielded_sizes(low: Int, top: Int, looseness: u32) -> (Int, Int) {
    if looseness == 0 {
        return (top, top);
    }
    if looseness < HALVING_LOOSENESS {
        return (top.saturating_sub(1 << looseness).max(low), top);
    }
    let halvings = (looseness - HALVING_LOOSENESS) / 2 % MAX_HALVINGS;
    let kept = low + (top.saturating_sub(low) >> halvings);
    (low.midpoint(kept), kept)
}
