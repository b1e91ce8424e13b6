//! Draws the value of one field, again and again until it passes the field's guards.
//!
//! Every field but a text is drawn as a number: a choice is an index into its options. When a guard
//! is a comparison, as `l <= r` is, a failed draw narrows the range, so that the next one passes.

use super::guards::is_steady;
use super::modes::{Position, Turn, between, near};
use super::retry::{Drawn, Why};
use super::roles::Role;
use super::rules::Guard;
use super::sizes::bisect;
use super::walk::Generator;
use crate::description::syntax::{Expr, Field, Kind, Operator, Slot};
use crate::description::value::{Int, Value};

/// One field is drawn this many times for its guards, before earlier fields are drawn again.
pub const TRIES: u32 = 16;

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

impl<'a> Generator<'a> {
    pub fn draw(&mut self, slot: Slot) -> Drawn<()> {
        let field = &self.plan.description.fields[slot];
        match &field.kind {
            Kind::Choice(options) => self.draw_from(slot, Some(options)),
            Kind::In(list) => match self.scope.summary(&Expr::Name(*list)) {
                Ok(list) => self.draw_from(slot, Some(&list.sorted)),
                Err(_) => Err(self.stuck(field.place.line, Why::EmptyRange, field.needs())),
            },
            _ => self.draw_from(slot, None),
        }
    }

    fn draw_from(&mut self, slot: Slot, options: Option<&[Value]>) -> Drawn<()> {
        let field = &self.plan.description.fields[slot];
        let Some(mut room) = self.room(slot, options) else {
            return Err(self.stuck(field.place.line, Why::EmptyRange, field.needs()));
        };
        let mut tries = 0;
        let mut narrowed_by: Vec<&Guard> = Vec::new();
        loop {
            self.work += 1;
            self.draw_once(slot, options, room, tries)?;
            if self.takes_barred_line(slot) && tries < TRIES {
                tries += 1;
                continue;
            }
            let mut guards = self.plan.rules.guards[slot].iter();
            let Some(failed) = guards.find(|guard| !self.passes(&guard.condition)) else {
                return Ok(());
            };
            if !is_bound(&failed.condition, field, slot) {
                tries += 1;
            } else if let Some(narrower) = self.narrowed(slot, &failed.condition, room) {
                room = narrower;
                narrowed_by.push(failed);
            } else {
                tries += HOPELESS_TRIES;
            }
            if tries >= TRIES {
                let why = self.why_failed(failed, slot);
                // In `a < b < c`, it may be `a` that leaves `b` no value below the greatest `c`.
                let guards = narrowed_by.into_iter().chain([failed]);
                let blamed = guards.flat_map(|guard| guard.condition.names()).collect();
                return Err(self.stuck(failed.line, why, blamed));
            }
        }
    }

    /// Whether this is an `either` that has taken a line with an `in(x)`, and no `x` is at hand.
    fn takes_barred_line(&self, slot: Slot) -> bool {
        self.scope.pools.iter().any(|(&taker, pool)| {
            let Some((either, line)) = self.plan.description.fields[taker].branch else {
                return false;
            };
            let is_taken = either == slot && self.scope.values[slot].number() == Some(line as Int);
            is_taken && pool.values().is_empty()
        })
    }

    /// Returns `None` if the field can have no value here.
    fn room(&self, slot: Slot, options: Option<&[Value]>) -> Option<Room> {
        let mut cap = self.recipe.sizes.caps[slot];
        let (low, high) = match (&self.plan.description.fields[slot].kind, options) {
            (Kind::Range(low, high), _) => self.bounds(low, high)?,
            (_, Some(options)) => {
                let within_cap = options.partition_point(|option| option.number() <= Some(cap));
                cap = within_cap as Int - 1;
                (0, options.len() as Int - 1)
            }
            (Kind::Earlier(_), _) => (0, self.scope.pools[&slot].values().len() as Int - 1),
            (Kind::Branch(count), _) => (0, *count as Int - 1),
            _ => (0, 1),
        };
        if low > high {
            return None;
        }
        Some(Room { low, high, cap })
    }

    fn draw_once(
        &mut self,
        slot: Slot,
        options: Option<&[Value]>,
        room: Room,
        tries: u32,
    ) -> Drawn<()> {
        if let Some(pattern) = self.plan.description.fields[slot].pattern() {
            self.scope.values[slot] = self.text(slot, pattern, self.looseness[slot] + tries)?;
            self.mend_text(slot);
            return Ok(());
        }
        let modelled = self.modelled(slot);
        if let Some(pool) = self.scope.pools.get(&slot) {
            let modelled = modelled.and_then(|value| pool.position(value));
            let index = self.number(slot, room, modelled.map(|index| index as Int), tries);
            self.scope.values[slot] = self.scope.pools[&slot].values()[index as usize].clone();
            return Ok(());
        }
        self.scope.values[slot] = match options {
            Some(options) => {
                let modelled = modelled.and_then(|value| options.binary_search(value).ok());
                let index = self.number(slot, room, modelled.map(|index| index as Int), tries);
                options[index as usize].clone()
            }
            None => {
                let modelled = modelled.and_then(Value::number);
                self.number(slot, room, modelled, tries).into()
            }
        };
        Ok(())
    }

    fn why_failed(&self, guard: &Guard, slot: Slot) -> Why {
        let fields = &self.plan.description.fields;
        let allowances = fields.len()..Slot::MAX;
        if guard.condition.mentions(&allowances) {
            Why::Crowded
        } else if is_bound(&guard.condition, &fields[slot], slot) {
            Why::EmptyRange
        } else {
            Why::Rule
        }
    }

    /// Cuts off the side of `room` where `condition` fails. Returns `None` if it also fails at
    /// both ends and at 0, which is where a bound on a square or an `abs` holds.
    fn narrowed(&mut self, slot: Slot, condition: &Expr, mut room: Room) -> Option<Room> {
        let failing = self.scope.values[slot].number().unwrap_or(room.low);
        // Where the field is one whole side, the other side is all but the answer.
        let other_side = condition.parts().iter().find(|side| !side.uses(slot));
        let guess = other_side.and_then(|side| self.scope.number(side).ok());
        let mut passes = |value: Int| {
            self.scope.values[slot] = value.into();
            self.passes(condition)
        };
        let passing = if passes(room.low) {
            room.low
        } else if passes(room.high) {
            room.high
        } else if room.low < 0 && 0 < room.high && passes(0) {
            0
        } else {
            return None;
        };
        if passing < failing {
            room.high = bisect(passing, failing, guess, passes);
            return Some(room);
        }
        room.low = bisect(passing, failing, guess, passes);
        // A count that a rule has raised still needs room to vary.
        if self.plan.roles.of[slot] == Role::Size && !self.recipe.is_largest() {
            let leeway = self.recipe.size as Int / 4;
            room.cap = room.cap.max(room.low.saturating_add(leeway));
        }
        Some(room)
    }

    /// What two bounds come to, if both have a value here.
    pub fn bounds(&self, low: &Expr, high: &Expr) -> Option<(Int, Int)> {
        let low = self.scope.number(low).ok();
        let high = self.scope.number(high).ok();
        low.zip(high)
    }

    /// A guard that has no meaning here passes, and is left to the check of its rule.
    fn passes(&self, condition: &Expr) -> bool {
        self.scope.holds(condition) != Ok(false)
    }

    /// The value that the model has for this field in the current turns.
    pub fn modelled(&self, slot: Slot) -> Option<&'a Value> {
        let mut value = &self.model?[slot];
        for turn in &self.turns {
            value = value.items().get(turn.index)?;
        }
        Some(value)
    }

    pub fn position(&self, slot: Slot) -> Position {
        let mut outwards = self.turns.iter().rev().copied();
        let column = outwards.next().unwrap_or(Turn::ONLY);
        let row = outwards.next();
        let previous = &self.scope.values[slot.saturating_sub(1)];
        Position {
            column,
            row,
            previous: previous.number().unwrap_or(0),
        }
    }

    /// Takes the number that the model or the mode wishes for, and strays from it as far as the
    /// field's looseness and its failed tries allow.
    fn number(&mut self, slot: Slot, room: Room, modelled: Option<Int>, tries: u32) -> Int {
        let Room { low, high, cap } = room;
        let role = self.plan.roles.of[slot];
        let top = match role {
            Role::Size | Role::Lone => cap.clamp(low, high),
            Role::Index | Role::Item => high,
        };
        let wish = match modelled {
            Some(number) => number.clamp(low, high),
            None => self.recipe.modes[slot].draw(low, top, self.position(slot), &mut self.random),
        };
        let looseness = self.looseness[slot] + tries;
        if looseness == 0 {
            return wish;
        }
        let fraction = self.random.bits();
        let is_largest = self.recipe.is_largest();
        if role == Role::Size && is_largest {
            // A rule such as `n % 2 == 1` costs the largest size no more than it must.
            let (from, to) = yielded_sizes(low, top, self.looseness[slot]);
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
