//! Draws a text that matches a pattern, by running the pattern's steps and choosing at each one.

use super::lengths::{LengthRange, Slack, lengths_of};
use super::looseness::{LOOSENESS_CYCLE, Looseness, TRIES};
use super::stuck::{Drawn, Stuck, Why};
use super::work::Work;
use crate::description::plan::roles::OPTIONAL_LENGTH;
use crate::description::recipe::Recipe;
use crate::description::recipe::modes::{Fraction, Mode, Position, RANDOM, Turn, between};
use crate::description::scope::Scope;
use crate::description::syntax::pattern::{Pattern, Step, ways_of_fork};
use crate::description::syntax::{Expr, Field, Slot};
use crate::description::value::{Int, LETTERS_PER_VALUE};
use crate::language::Style;
use crate::support::random::Random;

/// In the register of a repetition, this says that its count is still to be drawn.
const UNCOUNTED: usize = usize::MAX;

/// Only distinct texts that have run out get looser than this. They may then pass their cap, by
/// one letter for each `LOOSENESS_PER_LETTER`.
const RUN_OUT_LOOSENESS: u32 = LOOSENESS_CYCLE + TRIES;
const LOOSENESS_PER_LETTER: u32 = 16;

/// What the recipe wants of one text.
pub struct Wish {
    letters: Mode,
    forks: Mode,
    /// How often a letter or a group is meant to come at most.
    cap: Int,
    is_largest: bool,
    looseness: u32,
}

impl Wish {
    pub fn new(recipe: &Recipe, slot: Slot, looseness: u32) -> Wish {
        let unless_loose = |mode| if looseness > 0 { RANDOM } else { mode };
        Wish {
            letters: unless_loose(recipe.modes[slot]),
            forks: unless_loose(recipe.forks),
            cap: recipe.sizes.caps[slot],
            is_largest: recipe.is_largest(),
            looseness,
        }
    }

    fn count(&self, low: Int, high: Int, position: Position, random: &mut Random) -> Int {
        let top = self.cap.clamp(low, high);
        if low == high {
            low
        } else if high <= OPTIONAL_LENGTH {
            self.forks.draw(low, high, position, random)
        } else if self.looseness > RUN_OUT_LOOSENESS {
            let extra = self.looseness / LOOSENESS_PER_LETTER;
            let raised_top = top.saturating_add(extra.into()).min(high);
            between(low, raised_top, random.bits())
        } else if self.is_largest {
            top
        } else {
            // The greater of two draws favours long texts.
            between(low, top, Fraction::max(random.bits(), random.bits()))
        }
    }
}

/// Makes the choices of one text.
pub struct Speller<'a> {
    pub field: &'a Field,
    pub wish: Wish,
    /// A text has this if a rule bounds its length.
    pub slack: Option<Slack>,
    /// Where the whole text stands in its list.
    pub position: Position,
    pub turns: &'a [Turn],
    pub looseness: &'a Looseness<'a>,
    pub scope: &'a Scope,
    pub random: &'a mut Random,
    pub work: &'a mut Work,
}

impl Speller<'_> {
    pub fn spell(mut self, pattern: &Pattern, style: Style) -> Drawn<Vec<char>> {
        // A single run checks its own length, before it draws any letter.
        if pattern.steps.len() > 1 {
            self.check_letters(self.longest(pattern))?;
        }
        let mut letters = Vec::new();
        let mut registers = vec![0; pattern.registers];
        // The classes that the first and the last letter came from.
        let mut end_classes: Option<[&[char]; 2]> = None;
        let mut next = 0;
        while let Some(step) = pattern.steps.get(next) {
            let mut distance = 1;
            match step {
                Step::Run { class, length, .. } => {
                    let count = self.count(length, None)?;
                    self.add_letters(class, count, &mut letters);
                    if count > 0 {
                        end_classes.get_or_insert([class; 2])[1] = class;
                    }
                }
                Step::Fork(distances) => {
                    let way = self.way(&pattern.steps[next..], distances.len());
                    distance = distances[way] as isize;
                }
                Step::Jump(by) => distance = *by,
                Step::Mark(register) => registers[*register] = letters.len(),
                Step::Again(register) => {
                    let end = registers[register + 1];
                    let start = registers[*register].min(end);
                    letters.extend_from_within(start..end);
                    if let Some(slack) = &mut self.slack {
                        slack.take_letters(end - start);
                    }
                }
                Step::Start(register) => registers[*register] = UNCOUNTED,
                Step::Repeat {
                    length,
                    register,
                    exit,
                } => {
                    let body = &pattern.steps[next + 1..next + exit];
                    let left = match registers[*register] {
                        UNCOUNTED => self.count(length, Some(body))?,
                        left => left,
                    };
                    registers[*register] = left.saturating_sub(1);
                    self.work.done += 1;
                    if left == 0 {
                        distance = *exit as isize;
                    }
                }
            }
            self.check_letters(letters.len() as Int)?;
            next = next.wrapping_add_signed(distance);
        }
        // On a line, spaces around a text would be lost among those between fields.
        if style == Style::Stdin
            && let Some([first, last]) = end_classes
        {
            replace_space(letters.first_mut(), first);
            replace_space(letters.last_mut(), last);
        }
        Ok(letters)
    }

    /// How long the text can become under this recipe.
    fn longest(&self, pattern: &Pattern) -> Int {
        let longest = pattern.longest(|[low, high]| {
            let low = self.scope.number(low).unwrap_or(0);
            let high = self.scope.number(high).unwrap_or(0);
            high.min(self.wish.cap).max(low)
        });
        match &self.slack {
            Some(slack) => longest.min(slack.longest(&pattern.steps, self.scope)),
            None => longest,
        }
    }

    fn check_letters(&mut self, count: Int) -> Drawn<()> {
        let values = count / LETTERS_PER_VALUE as Int;
        let line = self.field.place.line;
        self.work
            .check_room(values, self.turns, self.looseness, line)
    }

    /// Draws one of the `count` ways of the fork that `steps` starts with.
    fn way(&mut self, steps: &[Step], count: usize) -> usize {
        let last = count as Int - 1;
        let wish = self.wish.forks.draw(0, last, self.position, self.random) as usize;
        let Some(slack) = &mut self.slack else {
            return wish;
        };
        let ways = ways_of_fork(steps).into_iter();
        let lengths: Vec<LengthRange> = ways.map(|way| lengths_of(way, self.scope)).collect();
        slack.take_way(wish, &lengths)
    }

    /// A run of several letters is like a row of a grid. A single letter stands where its text
    /// does.
    fn add_letters(&mut self, class: &[char], count: usize, letters: &mut Vec<char>) {
        let mode = self.wish.letters;
        let last = class.len() as Int - 1;
        for index in 0..count {
            let position = match count {
                1 => self.position,
                _ => Position::in_row(self.turns, index, count),
            };
            letters.push(class[mode.draw(0, last, position, self.random) as usize]);
        }
        self.work.done += count / LETTERS_PER_VALUE;
    }

    /// Draws how often a letter comes, or a group with these steps.
    fn count(&mut self, [low, high]: &[Expr; 2], group: Option<&[Step]>) -> Drawn<usize> {
        let line = self.field.place.line;
        let (least, most) = match self.scope.bounds(low, high) {
            Some((low, high)) if low.max(0) <= high => (low.max(0), high),
            _ => return Err(Stuck::new(line, Why::EmptyRange, self.field.needs())),
        };
        let mut count = self.wish.count(least, most, self.position, self.random);
        if let Some(slack) = &mut self.slack {
            let counts = LengthRange { least, most };
            let mut piece = LengthRange { least: 1, most: 1 };
            if let Some(steps) = group {
                piece = lengths_of(steps, self.scope);
                count = count.min(slack.roomy_count(counts, piece, self.random));
            }
            count = slack.take_count(count, counts, piece);
        }
        self.check_letters(count)?;
        Ok(count as usize)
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
