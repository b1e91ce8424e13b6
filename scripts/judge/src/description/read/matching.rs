//! Matches a text against a pattern, by backtracking with a stack of its own.
//!
//! A step never moves on by itself. It pushes each way to go on, the best one last, and the
//! matcher then takes the top of the stack. So a step that fails pushes nothing, and the matcher
//! falls back on a way that an earlier step left.

use std::mem::replace;

use crate::description::scope::Scope;
use crate::description::syntax::pattern::{Pattern, Step};
use crate::description::syntax::{Expr, Slot, Trouble};
use crate::description::value::Int;

/// What a register holds before a step has set it.
const UNUSED: usize = usize::MAX;
/// A match may take so many moves, and so many more for each pair of a step and a letter.
const FREE_MOVES: usize = 1_000_000;
const MOVES_PER_STEP_AND_LETTER: usize = 20;

struct Matcher<'a> {
    text: &'a [char],
    scope: &'a Scope,
    registers: Vec<usize>,
    stack: Vec<Pending>,
    moves: usize,
}

/// A step of the pattern, and a position in the text.
#[derive(Clone, Copy)]
struct State {
    step: usize,
    at: usize,
}

enum Pending {
    Resume(State),
    /// Resumes after a run that began at `start`, with `longest` letters taken. If that fails it
    /// takes one fewer, down to `shortest`.
    EndRun {
        start: State,
        shortest: usize,
        longest: usize,
        register: usize,
    },
    /// Undoes a change to a register, on the way back past the step that made it.
    Restore {
        register: usize,
        held: usize,
    },
}

/// Returns `None` if `text` does not match. A match tells the value of each `let` field that
/// is a length here and is not yet known.
pub fn fit(
    pattern: &Pattern,
    text: &[char],
    scope: &Scope,
) -> Result<Option<Vec<(Slot, Int)>>, Trouble> {
    let Some(registers) = search(pattern, text, scope)? else {
        return Ok(None);
    };
    let mut learnt = Vec::new();
    for ([low, high], register) in pattern.repetitions() {
        let Some((slot, shift)) = low.shifted_name() else {
            continue;
        };
        let count = registers[register];
        if low == high && count != UNUSED && scope.number(low) == Err(Trouble::Unset) {
            learnt.push((slot, (count as Int).saturating_sub(shift)));
        }
    }
    Ok(Some(learnt))
}

/// The registers of the first match, if there is one.
fn search(pattern: &Pattern, text: &[char], scope: &Scope) -> Result<Option<Vec<usize>>, Trouble> {
    let mut matcher = Matcher {
        text,
        scope,
        registers: vec![UNUSED; pattern.registers],
        stack: Vec::new(),
        moves: 0,
    };
    let most_moves = FREE_MOVES + MOVES_PER_STEP_AND_LETTER * pattern.steps.len() * text.len();
    let mut state = State { step: 0, at: 0 };
    while matcher.moves < most_moves {
        matcher.moves += 1;
        match pattern.steps.get(state.step) {
            Some(step) => matcher.push_ways(step, state)?,
            None if state.at == text.len() => return Ok(Some(matcher.registers)),
            None => {}
        }
        match matcher.pop_way() {
            Some(next) => state = next,
            None => return Ok(None),
        }
    }
    Err(Trouble::AmbiguousPattern)
}

impl Matcher<'_> {
    fn push_ways(&mut self, step: &Step, state: State) -> Result<(), Trouble> {
        match step {
            Step::Run {
                class,
                length,
                register,
            } => self.run(class, self.bounds(length)?, *register, state),
            Step::Fork(distances) => {
                for distance in distances.iter().rev() {
                    self.resume(state.step + distance, state.at);
                }
            }
            Step::Jump(distance) => {
                self.resume(state.step.wrapping_add_signed(*distance), state.at);
            }
            Step::Mark(register) => {
                self.set(*register, state.at);
                self.resume(state.step + 1, state.at);
            }
            Step::Start(register) => {
                self.set(*register, UNUSED);
                self.resume(state.step + 1, state.at);
            }
            Step::Again(register) => self.again(*register, state),
            Step::Repeat {
                length,
                register,
                exit,
            } => self.repeat(self.bounds(length)?, *register, *exit, state),
        }
        Ok(())
    }

    fn run(&mut self, class: &[char], (low, high): (Int, Int), register: usize, start: State) {
        let most = high.clamp(0, self.text.len() as Int) as usize;
        let letters = self.text[start.at..].iter().take(most);
        let longest = letters
            .take_while(|letter| class.binary_search(letter).is_ok())
            .count();
        self.moves += longest;
        if low <= high.min(longest as Int) {
            self.set(register, longest);
            self.stack.push(Pending::EndRun {
                start,
                shortest: low as usize,
                longest,
                register,
            });
        }
    }

    fn again(&mut self, register: usize, state: State) {
        let span = self.registers[register]..self.registers[register + 1];
        let group = self.text.get(span).unwrap_or_default();
        self.moves += group.len();
        if self.text[state.at..].starts_with(group) {
            self.resume(state.step + 1, state.at + group.len());
        }
    }

    fn repeat(&mut self, (low, high): (Int, Int), register: usize, exit: usize, state: State) {
        let turns = match self.registers[register] {
            UNUSED => 0,
            before => before + 1,
        };
        self.set(register, turns);
        if (low..=high).contains(&(turns as Int)) {
            self.resume(state.step + exit, state.at);
        }
        // More turns than letters would be empty ones, which only the lower bound can ask for.
        let most_turns = high.min(low.max(self.text.len() as Int));
        if (turns as Int) < most_turns {
            self.resume(state.step + 1, state.at);
        }
    }

    /// A length that uses a `let` which is not yet known may be anything.
    fn bounds(&self, [low, high]: &[Expr; 2]) -> Result<(Int, Int), Trouble> {
        let low = self.scope.number(low);
        let high = self.scope.number(high);
        if low == Err(Trouble::Unset) || high == Err(Trouble::Unset) {
            return Ok((0, self.text.len() as Int));
        }
        Ok((low?.max(0), high?))
    }

    fn resume(&mut self, step: usize, at: usize) {
        self.stack.push(Pending::Resume(State { step, at }));
    }

    fn set(&mut self, register: usize, value: usize) {
        let held = replace(&mut self.registers[register], value);
        self.stack.push(Pending::Restore { register, held });
    }

    /// The best way that is left, with the registers as they were when it was pushed.
    fn pop_way(&mut self) -> Option<State> {
        loop {
            match self.stack.pop()? {
                Pending::Resume(state) => return Some(state),
                Pending::Restore { register, held } => self.registers[register] = held,
                Pending::EndRun {
                    start,
                    shortest,
                    longest,
                    register,
                } => {
                    if longest > shortest {
                        self.stack.push(Pending::EndRun {
                            start,
                            shortest,
                            longest: longest - 1,
                            register,
                        });
                    }
                    self.registers[register] = longest;
                    return Some(State {
                        step: start.step + 1,
                        at: start.at + longest,
                    });
                }
            }
        }
    }
}
