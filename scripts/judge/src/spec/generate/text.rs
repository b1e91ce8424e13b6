//! Draws a text that matches a pattern.

use super::draw::TRIES;
use super::modes::{Fraction, Mode, Position, RANDOM, between};
use super::walk::{Drawn, Generator, Why};
use crate::language::Style;
use crate::spec::pattern::{Pattern, Step};
use crate::spec::syntax::{Expr, Slot};
use crate::spec::value::{Int, Value};

impl Generator<'_> {
    pub fn text(&mut self, slot: Slot, pattern: &Pattern, loose: u32) -> Drawn<Value> {
        if let Some(old) = self
            .modelled(slot)
            .filter(|old| loose == 0 && old.letters().is_some())
        {
            return Ok(old.clone());
        }
        let (field, position) = (&self.plan.description.fields[slot], self.position(slot));
        let [letters, forks] = if loose > 0 {
            [RANDOM; 2]
        } else {
            [self.recipe.values[slot], self.recipe.forks]
        };
        let (mut text, mut registers, mut next) = (Vec::new(), vec![0; pattern.registers], 0);
        if pattern.steps.len() > 1 {
            let (scope, cap) = (&self.scope, self.recipe.sizes.caps[slot]);
            let most = |[low, high]: &[Expr; 2]| {
                scope
                    .number(high)
                    .unwrap_or(0)
                    .min(cap)
                    .max(scope.number(low).unwrap_or(0))
            };
            self.check_room(pattern.longest(most) / 4, field.place.line)?;
        }
        // The classes of the first and the last letter.
        let mut ends: [&[char]; 2] = [&[], &[]];
        while let Some(step) = pattern.steps.get(next) {
            let mut by = 1;
            match step {
                Step::Run { class, length, .. } => {
                    let (count, last) = (
                        self.length(slot, length, forks, loose)?,
                        class.len() as Int - 1,
                    );
                    for index in 0..count {
                        let row = Some(position.column).filter(|_| !self.turns.is_empty());
                        let at = if count > 1 {
                            Position {
                                column: (index, count),
                                row,
                                previous: 0,
                            }
                        } else {
                            position
                        };
                        ends = [if text.is_empty() { class } else { ends[0] }, class];
                        text.push(class[letters.draw(0, last, at, &mut self.random) as usize]);
                    }
                    self.work += count / 4;
                }
                Step::Fork(ways) => {
                    by = ways
                        [forks.draw(0, ways.len() as Int - 1, position, &mut self.random) as usize]
                        as isize
                }
                Step::Jump(distance) => by = *distance,
                Step::Mark(register) => registers[*register] = text.len(),
                Step::Again(register) => {
                    text.extend_from_within(
                        registers[*register].min(registers[register + 1])..registers[register + 1],
                    );
                }
                Step::Start(register) => registers[*register] = usize::MAX,
                Step::Repeat {
                    length,
                    register,
                    exit,
                } => {
                    if registers[*register] == usize::MAX {
                        registers[*register] = self.length(slot, length, forks, loose)?;
                    }
                    by = if registers[*register] == 0 {
                        *exit as isize
                    } else {
                        1
                    };
                    registers[*register] = registers[*register].saturating_sub(1);
                    self.work += 1;
                }
            }
            self.check_room((text.len() / 4) as Int, field.place.line)?;
            next = next.wrapping_add_signed(by);
        }
        // On a line, spaces around a text would be lost among those between fields.
        if self.plan.description.style == Style::Stdin {
            for (at, class) in [0, text.len().saturating_sub(1)].into_iter().zip(ends) {
                if let Some(letter) = text.get_mut(at).filter(|letter| letter.is_whitespace()) {
                    *letter = *class
                        .iter()
                        .find(|other| !other.is_whitespace())
                        .unwrap_or(letter);
                }
            }
        }
        Ok(text.into())
    }

    fn length(
        &mut self,
        slot: Slot,
        [low, high]: &[Expr; 2],
        forks: Mode,
        loose: u32,
    ) -> Drawn<usize> {
        let field = &self.plan.description.fields[slot];
        let bounds = self.bounds(low, high);
        let Some((low, high)) = bounds
            .map(|(low, high)| (low.max(0), high))
            .filter(|(low, high)| low <= high)
        else {
            return Err(self.stuck(field.place.line, Why::EmptyRange, field.needs()));
        };
        let top = self.recipe.sizes.caps[slot].clamp(low, high);
        let length = match self.recipe.size {
            _ if low == high => low,
            _ if high <= 2 => forks.draw(low, high, self.position(slot), &mut self.random),
            // Only distinct texts that have run out get this far.
            _ if loose > 32 + TRIES => between(
                low,
                top.saturating_add((loose / 16).into()).min(high),
                self.random.bits(),
            ),
            100 => top,
            _ => between(
                low,
                top,
                Fraction::max(self.random.bits(), self.random.bits()),
            ),
        };
        self.check_room(length / 4, field.place.line)
            .map(|()| length as usize)
    }
}
