//! Draws a text that matches a pattern, by running the pattern's steps and choosing at each one.

use super::LETTERS_PER_VALUE;
use super::draw::TRIES;
use super::lengths::{LengthRange, Slack, ways_of_fork};
use super::modes::{Fraction, Mode, Position, RANDOM, Turn, between};
use super::retry::{Drawn, LOOSENESS_CYCLE, Why};
use super::roles::OPTIONAL_LENGTH;
use super::walk::Generator;
use crate::description::pattern::{Pattern, Step};
use crate::description::syntax::{Expr, Slot};
use crate::description::value::{Int, Value};
use crate::language::Style;

/// In the register of a repetition, this says that its count is still to be drawn.
const UNCOUNTED: usize = usize::MAX;

/// Only distinct texts that have run out get looser than this. They may then pass their cap, by
/// one letter for each `LOOSENESS_PER_LETTER`.
const RUN_OUT_LOOSENESS: u32 = LOOSENESS_CYCLE + TRIES;
const LOOSENESS_PER_LETTER: u32 = 16;

/// A text while it is drawn.
struct Spelling<'p> {
    slot: Slot,
    looseness: u32,
    /// Where the whole text stands in its list.
    position: Position,
    letter_mode: Mode,
    fork_mode: Mode,
    letters: Vec<char>,
    registers: Vec<usize>,
    /// A text has this if a rule bounds its length.
    slack: Option<Slack>,
    /// The classes that the first and the last letter came from.
    first_class: &'p [char],
    last_class: &'p [char],
}

impl Generator<'_> {
    pub fn text(&mut self, slot: Slot, pattern: &Pattern, looseness: u32) -> Drawn<Value> {
        if looseness == 0
            && let Some(modelled) = self.modelled(slot)
            && modelled.letters().is_some()
        {
            return Ok(modelled.clone());
        }
        let mut spelling = self.start_spelling(slot, pattern, looseness);
        // A single run checks its own length, before it draws any letter.
        if pattern.steps.len() > 1 {
            self.check_letters(slot, self.longest(pattern, &spelling))?;
        }
        let mut next = 0;
        while next < pattern.steps.len() {
            let distance = self.take_step(&pattern.steps[next..], &mut spelling)?;
            self.check_letters(slot, spelling.letters.len() as Int)?;
            next = next.wrapping_add_signed(distance);
        }
        // On a line, spaces around a text would be lost among those between fields.
        if self.plan.description.style == Style::Stdin {
            replace_space(spelling.letters.first_mut(), spelling.first_class);
            replace_space(spelling.letters.last_mut(), spelling.last_class);
        }
        Ok(spelling.letters.into())
    }

    fn start_spelling<'p>(
        &mut self,
        slot: Slot,
        pattern: &Pattern,
        looseness: u32,
    ) -> Spelling<'p> {
        let unless_loose = |mode| if looseness > 0 { RANDOM } else { mode };
        Spelling {
            slot,
            looseness,
            position: self.position(slot),
            letter_mode: unless_loose(self.recipe.modes[slot]),
            fork_mode: unless_loose(self.recipe.forks),
            letters: Vec::new(),
            registers: vec![0; pattern.registers],
            slack: self.slack(slot, &pattern.steps),
            first_class: &[],
            last_class: &[],
        }
    }

    /// How long the text can become under this recipe.
    fn longest(&self, pattern: &Pattern, spelling: &Spelling) -> Int {
        let longest = pattern.longest(|[low, high]| {
            let low = self.scope.number(low).unwrap_or(0);
            let high = self.scope.number(high).unwrap_or(0);
            high.min(self.recipe.sizes.caps[spelling.slot]).max(low)
        });
        match &spelling.slack {
            Some(slack) => longest.min(self.longest_with(slack, &pattern.steps)),
            None => longest,
        }
    }

    fn check_letters(&mut self, slot: Slot, count: Int) -> Drawn<()> {
        let line = self.plan.description.fields[slot].place.line;
        self.check_room(count / LETTERS_PER_VALUE as Int, line)
    }

    /// Takes the first of `steps`, and returns the distance to the next.
    fn take_step<'p>(&mut self, steps: &'p [Step], spelling: &mut Spelling<'p>) -> Drawn<isize> {
        match &steps[0] {
            Step::Run { class, length, .. } => {
                let count = self.count(length, None, spelling)?;
                self.add_letters(class, count, spelling);
            }
            Step::Fork(distances) => {
                let mut way = self.fork(0, distances.len() as Int - 1, spelling) as usize;
                if let Some(slack) = &mut spelling.slack {
                    let ways = ways_of_fork(steps).into_iter();
                    let lengths: Vec<LengthRange> = ways.map(|way| self.lengths_of(way)).collect();
                    way = slack.take_way(way, &lengths);
                }
                return Ok(distances[way] as isize);
            }
            Step::Jump(distance) => return Ok(*distance),
            Step::Mark(register) => spelling.registers[*register] = spelling.letters.len(),
            Step::Again(register) => {
                let end = spelling.registers[register + 1];
                let start = spelling.registers[*register].min(end);
                spelling.letters.extend_from_within(start..end);
                if let Some(slack) = &mut spelling.slack {
                    slack.take_letters(end - start);
                }
            }
            Step::Start(register) => spelling.registers[*register] = UNCOUNTED,
            Step::Repeat {
                length,
                register,
                exit,
            } => {
                let left = match spelling.registers[*register] {
                    UNCOUNTED => self.count(length, Some(&steps[1..*exit]), spelling)?,
                    left => left,
                };
                spelling.registers[*register] = left.saturating_sub(1);
                self.work += 1;
                if left == 0 {
                    return Ok(*exit as isize);
                }
            }
        }
        Ok(1)
    }

    fn fork(&mut self, low: Int, high: Int, spelling: &Spelling) -> Int {
        let mode = spelling.fork_mode;
        mode.draw(low, high, spelling.position, &mut self.random)
    }

    /// A run of several letters is like a row of a grid. A single letter stands where its text does.
    fn add_letters<'p>(&mut self, class: &'p [char], count: usize, spelling: &mut Spelling<'p>) {
        if count == 0 {
            return;
        }
        if spelling.letters.is_empty() {
            spelling.first_class = class;
        }
        spelling.last_class = class;
        let mode = spelling.letter_mode;
        let last = class.len() as Int - 1;
        let row = self.turns.last().copied();
        for index in 0..count {
            let position = match count {
                1 => spelling.position,
                _ => Position {
                    column: Turn { index, count },
                    row,
                    previous: 0,
                },
            };
            let which = mode.draw(0, last, position, &mut self.random);
            spelling.letters.push(class[which as usize]);
        }
        self.work += count / LETTERS_PER_VALUE;
    }

    /// Draws how often a letter comes, or a group with these steps.
    fn count(
        &mut self,
        [low, high]: &[Expr; 2],
        group: Option<&[Step]>,
        spelling: &mut Spelling,
    ) -> Drawn<usize> {
        let field = &self.plan.description.fields[spelling.slot];
        let (least, most) = match self.bounds(low, high) {
            Some((low, high)) if low.max(0) <= high => (low.max(0), high),
            _ => return Err(self.stuck(field.place.line, Why::EmptyRange, field.needs())),
        };
        let mut count = self.wished_count(least, most, spelling);
        if let Some(slack) = &mut spelling.slack {
            let counts = LengthRange { least, most };
            let mut piece = LengthRange { least: 1, most: 1 };
            if let Some(steps) = group {
                piece = self.lengths_of(steps);
                count = count.min(slack.roomy_count(counts, piece, &mut self.random));
            }
            count = slack.take_count(count, counts, piece);
        }
        self.check_letters(spelling.slot, count)?;
        Ok(count as usize)
    }

    fn wished_count(&mut self, low: Int, high: Int, spelling: &Spelling) -> Int {
        let top = self.recipe.sizes.caps[spelling.slot].clamp(low, high);
        if low == high {
            low
        } else if high <= OPTIONAL_LENGTH {
            self.fork(low, high, spelling)
        } else if spelling.looseness > RUN_OUT_LOOSENESS {
            let extra = spelling.looseness / LOOSENESS_PER_LETTER;
            let raised_top = top.saturating_add(extra.into()).min(high);
            between(low, raised_top, self.random.bits())
        } else if self.recipe.is_largest() {
            top
        } else {
            // The greater of two draws favours long texts.
            let fraction = Fraction::max(self.random.bits(), self.random.bits());
            between(low, top, fraction)
        }
    }
}

/// Replaces a space by the first letter of its class that is none, if there is one.
fn replace_space(letter: Option<&mut char>, class: &[char]) {
    if let Some(letter) = letter
        && letter.is_whitespace()
        && let Some(other) = class.iter().find(|other| !other.is_whitespace())
    {
        *letter = *other;
    }
}
