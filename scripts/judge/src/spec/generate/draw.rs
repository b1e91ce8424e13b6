//! Draws the value of one field.

use super::Plan;
use super::modes::{Position, between, near};
use super::roles::Role;
use super::rules::{Guard, is_steady};
use super::sizes::bisect;
use super::walk::{Drawn, Generator, Why};

use crate::spec::syntax::{Expr, Kind, Loop, Node, Operator, Slot};
use crate::spec::value::{Int, Value};

/// Draws of one field for its guards, before earlier fields are drawn again.
pub const TRIES: u32 = 16;

/// The values that a field may take, and the greatest that a size is meant to.
#[derive(Clone, Copy)]
struct Room {
    low: Int,
    high: Int,
    cap: Int,
}

impl<'a> Generator<'a> {
    pub fn draw(&mut self, slot: Slot) -> Drawn<()> {
        let field = &self.plan.description.fields[slot];
        let list = if let Kind::In(list) = field.kind {
            self.scope.summary(&Expr::Name(list)).ok()
        } else {
            None
        };
        // What has options is drawn as an index into them.
        let options = if let Kind::Choice(all) = &field.kind {
            Some(all)
        } else {
            list.as_ref().map(|list| &list.sorted)
        };
        let (low, high) = match (&field.kind, options) {
            (Kind::Range(low, high), _) => self.bounds(low, high).unwrap_or((1, 0)),
            (_, Some(options)) => (0, options.len() as Int - 1),
            (Kind::Branch(count), _) => (0, *count as Int - 1),
            (Kind::In(_), _) => (1, 0),
            _ => (0, 1),
        };
        if low > high {
            return Err(self.stuck(field.place.line, Why::EmptyRange, field.needs()));
        }
        let (mut room, mut tries) = (
            Room {
                low,
                high,
                cap: self.recipe.sizes.caps[slot],
            },
            0,
        );
        if let Some(options) = options {
            room.cap =
                options.partition_point(|option| option.number() <= Some(room.cap)) as Int - 1;
        }
        loop {
            self.work += 1;
            let old = self.modelled(slot);
            self.scope.values[slot] = match (field.pattern(), options) {
                (Some(pattern), _) => self.text(slot, pattern, self.loose[slot] + tries)?,
                (_, Some(options)) => {
                    let old = old.and_then(|old| options.binary_search(old).ok());
                    options[self.number(slot, room, old.map(|at| at as Int), tries) as usize]
                        .clone()
                }
                _ => self
                    .number(slot, room, old.and_then(Value::number), tries)
                    .into(),
            };
            if field.pattern().is_some() && !self.plan.rules.mends[slot].is_empty() {
                self.mend(&self.plan.rules.mends[slot], None);
            }
            let mut guards = self.plan.rules.guards[slot].iter();
            let Some(Guard { condition, line }) =
                guards.find(|guard| !self.passes(&guard.condition))
            else {
                return Ok(());
            };
            let is_order = matches!(
                condition,
                Expr::Binary(Operator::Less | Operator::AtMost, _)
            );
            let narrows = is_order && field.range().is_some() && is_steady(condition, slot);
            if !(narrows && self.narrow(slot, condition, &mut room)) {
                tries += if narrows { TRIES / 4 } else { 1 };
            }
            if tries >= TRIES {
                let why = match condition.mentions(&(self.loose.len()..Slot::MAX)) {
                    true => Why::Crowded,
                    false if narrows => Why::EmptyRange,
                    false => Why::Rule,
                };
                return Err(self.stuck(*line, why, condition.names()));
            }
        }
    }

    /// Cuts off the side of `room` where `condition` fails, if it holds at the other end.
    fn narrow(&mut self, slot: Slot, condition: &Expr, room: &mut Room) -> bool {
        let drawn = self.scope.values[slot].number().unwrap_or(room.low);
        // Where the field is one whole side, the other side is all but the answer.
        let other = condition.parts().iter().find(|side| !side.uses(slot));
        let guess = other.and_then(|side| self.scope.number(side).ok());
        let mut passes = |value: Int| {
            self.scope.values[slot] = value.into();
            self.passes(condition)
        };
        if passes(room.low) {
            room.high = bisect(room.low, drawn, guess, passes);
        } else if passes(room.high) {
            room.low = bisect(room.high, drawn, guess, passes);
            // A count that a rule has raised still needs room to vary.
            if self.plan.roles.of[slot] == Role::Size && self.recipe.size < 100 {
                room.cap = room
                    .cap
                    .max(room.low.saturating_add(self.recipe.size as Int / 4));
            }
        } else {
            return false;
        }
        true
    }

    pub fn bounds(&self, low: &Expr, high: &Expr) -> Option<(Int, Int)> {
        self.scope
            .number(low)
            .ok()
            .zip(self.scope.number(high).ok())
    }

    /// Draws a whole list at once, if its numbers need nothing but one range.
    pub fn draw_list(&mut self, each: &Loop, count: usize) -> Option<()> {
        let Plan {
            description,
            rules,
            roles,
            ..
        } = self.plan;
        let [Node::Field(slot)] = each.body[..] else {
            return None;
        };
        let (low, high) = description.fields[slot].range()?;
        let is_plain = description.fields[each.counter()].name.is_empty()
            && roles.of[slot] != Role::Size
            && rules.guards[slot].is_empty()
            && !rules
                .uniques
                .iter()
                .any(|unique| unique.slots.contains(&slot))
            && self.model.is_none()
            && self.loose[slot] == 0;
        let (low, high) = self
            .bounds(low, high)
            .filter(|(low, high)| is_plain && low <= high)?;
        let (mode, row) = (self.recipe.values[slot], self.turns.last().copied());
        let item = |index| {
            mode.draw(
                low,
                high,
                Position {
                    column: (index, count),
                    row,
                    previous: 0,
                },
                &mut self.random,
            )
            .into()
        };
        self.scope.values[slot] = (0..count).map(item).collect::<Vec<Value>>().into();
        self.work += 2 * count;
        Some(())
    }

    /// A guard without a meaning here is left to the check of its rule.
    fn passes(&self, condition: &Expr) -> bool {
        self.scope.holds(condition) != Ok(false)
    }

    pub fn modelled(&self, slot: Slot) -> Option<&'a Value> {
        self.turns
            .iter()
            .try_fold(&self.model?[slot], |list, &(turn, _)| {
                list.items().get(turn)
            })
    }

    pub fn position(&self, slot: Slot) -> Position {
        let mut turns = self.turns.iter().rev().copied();
        let previous = self.scope.values[slot.saturating_sub(1)]
            .number()
            .unwrap_or(0);
        Position {
            column: turns.next().unwrap_or((0, 1)),
            row: turns.next(),
            previous,
        }
    }

    fn number(&mut self, slot: Slot, room: Room, old: Option<Int>, tries: u32) -> Int {
        let (Room { low, high, cap }, role) = (room, self.plan.roles.of[slot]);
        let top = if matches!(role, Role::Size | Role::Lone) {
            cap.clamp(low, high)
        } else {
            high
        };
        let wish = match old {
            Some(old) => old.clamp(low, high),
            None => self.recipe.values[slot].draw(low, top, self.position(slot), &mut self.random),
        };
        let (loose, is_largest) = (self.loose[slot] + tries, self.recipe.size == 100);
        let radius = match role {
            _ if loose == 0 => return wish,
            // A rule such as `n % 2 == 1` costs the largest size no more than it must.
            Role::Size if is_largest => {
                let size = self.loosened_size(low, top, high, self.loose[slot]);
                return size.saturating_sub(tries.into()).max(low);
            }
            Role::Size if self.model.is_none() => return self.loosened_size(low, top, high, loose),
            Role::Lone if !is_largest => 1 + loose / 4,
            _ => loose,
        };
        near(wish, 1 << radius.min(126), low, high, self.random.bits())
    }

    /// A small size may grow slowly. The largest gives way, first by a little and then by halves.
    fn loosened_size(&mut self, low: Int, top: Int, high: Int, loose: u32) -> Int {
        let fraction = self.random.bits();
        match loose {
            _ if self.recipe.size < 100 => between(
                low,
                top.saturating_add((loose / 2).into()).min(high),
                fraction,
            ),
            0 => top,
            1..4 => near(top, 1 << loose, low, top, fraction),
            _ => {
                let kept = low + (top.saturating_sub(low) >> ((loose - 4) / 2 % 32));
                between(low.midpoint(kept), kept, fraction)
            }
        }
    }
}
