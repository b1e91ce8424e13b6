//! Lists every legal input of a description that has few.
//!
//! An input is a series of choices: the value of a number, the line of an `either`, the length of a
//! text, each of its letters. A `Trail` holds one such series, and moves on like an odometer: the
//! last choice that has an option left takes it, and all after it start over. The description is
//! walked once for each series, and a walk that breaks a rule ends there.
//!
//! Nothing here relies on the generator's plan, whose guesses could leave an input out.

use std::collections::HashSet;

use super::read::read;
use super::scope::{Columns, Scope};
use super::syntax::pattern::{Pattern, Step};
use super::syntax::{Expr, Kind, Loop, Node, Slot, Syntax};
use super::value::{Int, Value};
use super::write::write;
use crate::language::Style;

/// The search gives up after this many steps, which take some hundredths of a second.
const MAX_STEPS: usize = 1_000_000;

/// Why a walk ended without an input.
enum Stop {
    /// These choices break a rule.
    Illegal,
    /// The inputs cannot all be listed.
    GiveUp,
}

type Walked<T> = Result<T, Stop>;

struct Choice {
    taken: Int,
    last: Int,
}

#[derive(Default)]
struct Trail {
    choices: Vec<Choice>,
    /// How many of the choices the current walk has made.
    made: usize,
    /// The steps of all walks so far.
    steps: usize,
}

/// One pass through the description, by the choices of the trail.
struct Walk<'a> {
    syntax: &'a Syntax,
    trail: &'a mut Trail,
    scope: Scope,
}

/// Returns all legal inputs, shortest first, or `None` if there are none or may be more than
/// `most`.
pub fn every_input(syntax: &Syntax, most: usize) -> Option<Vec<Vec<u8>>> {
    let mut trail = Trail::default();
    let mut inputs = HashSet::new();
    loop {
        match Walk::run(syntax, &mut trail) {
            // Some values read as others, such as a turn that looks like the line after `until`.
            Ok(input) if read(syntax, &input).is_ok() => {
                inputs.insert(input);
            }
            Ok(_) | Err(Stop::Illegal) => {}
            Err(Stop::GiveUp) => return None,
        }
        if inputs.len() > most {
            return None;
        }
        if !trail.advance() {
            break;
        }
    }
    // The generator can say which line allows no input.
    if inputs.is_empty() {
        return None;
    }
    let mut inputs: Vec<Vec<u8>> = inputs.into_iter().collect();
    inputs.sort_unstable_by(|a, b| a.len().cmp(&b.len()).then_with(|| a.cmp(b)));
    Some(inputs)
}

impl Trail {
    /// Repeats the choice that an earlier walk made here, or starts a new one at `low`.
    fn choose(&mut self, low: Int, high: Int) -> Walked<Int> {
        if low > high {
            return Err(Stop::Illegal);
        }
        // Each option will take a step at least, so a wide range is hopeless from the start.
        if high.abs_diff(low) >= MAX_STEPS as u128 {
            return Err(Stop::GiveUp);
        }
        self.spend(1)?;
        if self.made == self.choices.len() {
            self.choices.push(Choice {
                taken: low,
                last: high,
            });
        }
        self.made += 1;
        Ok(self.choices[self.made - 1].taken)
    }

    fn choose_from<'o, T>(&mut self, options: &'o [T]) -> Walked<&'o T> {
        let index = self.choose(0, options.len() as Int - 1)?;
        Ok(&options[index as usize])
    }

    fn spend(&mut self, steps: usize) -> Walked<()> {
        self.steps += steps;
        if self.steps > MAX_STEPS {
            return Err(Stop::GiveUp);
        }
        Ok(())
    }

    /// Moves on to the next series of choices, and says whether there was one.
    fn advance(&mut self) -> bool {
        self.made = 0;
        while let Some(choice) = self.choices.last_mut() {
            if choice.taken < choice.last {
                choice.taken += 1;
                return true;
            }
            self.choices.pop();
        }
        false
    }
}

impl Walk<'_> {
    fn run(syntax: &Syntax, trail: &mut Trail) -> Walked<Vec<u8>> {
        // A scope takes time to set up, even if the walk ends at its first field.
        trail.spend(syntax.fields.len())?;
        let mut walk = Walk {
            syntax,
            trail,
            scope: Scope::new(syntax.fields.len()),
        };
        walk.block(&syntax.block)?;
        let input = write(syntax, &walk.scope.values);
        trail.spend(input.len())?;
        Ok(input)
    }

    fn block(&mut self, nodes: &[Node]) -> Walked<()> {
        nodes.iter().try_for_each(|node| self.node(node))
    }

    fn node(&mut self, node: &Node) -> Walked<()> {
        match node {
            Node::Field(slot) | Node::Let(slot) => self.field(*slot),
            Node::Line(line) => self.block(&line.items),
            Node::Loop(id) => self.repeat(&self.syntax.loops[*id]),
            Node::Either(slot, lines) => {
                self.scope.clear_branches(self.syntax, *slot);
                let branch = self.trail.choose(0, lines.len() as Int - 1)?;
                self.scope.values[*slot] = branch.into();
                self.node(&lines[branch as usize])
            }
            Node::Where(condition, _) => {
                let holds = self.scope.holds(condition) == Ok(true);
                self.trail.spend(1 + self.scope.work.take())?;
                if holds { Ok(()) } else { Err(Stop::Illegal) }
            }
            Node::Blank(_) => Ok(()),
        }
    }

    fn repeat(&mut self, each: &Loop) -> Walked<()> {
        if each.has_range() {
            self.field(each.length)?;
        }
        let count = self.number(&each.count)?;
        if count < 0 {
            return Err(Stop::Illegal);
        }
        let mut columns = Columns::begin(self.syntax, each, &mut self.scope);
        for turn in 1..=count {
            self.trail.spend(1)?;
            self.scope.values[each.counter()] = turn.into();
            self.block(&each.body)?;
            columns.end_turn(&mut self.scope);
        }
        columns.end_loop(&mut self.scope);
        self.scope.values[each.length] = count.into();
        Ok(())
    }

    fn field(&mut self, slot: Slot) -> Walked<()> {
        self.scope.values[slot] = match &self.syntax.fields[slot].kind {
            Kind::Range(low, high) => {
                let low = self.number(low)?;
                let high = self.number(high)?;
                self.trail.choose(low, high)?.into()
            }
            Kind::Choice(options) => self.trail.choose_from(options)?.clone(),
            Kind::In(list) => {
                let Ok(list) = self.scope.summary(&Expr::Name(*list)) else {
                    return Err(Stop::GiveUp);
                };
                self.trail.choose_from(&list.sorted)?.clone()
            }
            Kind::Earlier(_) => {
                let pool = &self.scope.pools[&slot];
                self.trail.choose_from(pool.values())?.clone()
            }
            Kind::Pattern(pattern) => self.text(pattern)?,
            Kind::Bool => self.trail.choose(0, 1)?.into(),
            Kind::Branch(_) | Kind::Derived => unreachable!("an either or a loop sets this field"),
        };
        Ok(())
    }

    fn number(&self, expr: &Expr) -> Walked<Int> {
        self.scope.number(expr).or(Err(Stop::GiveUp))
    }

    fn length(&mut self, [low, high]: &[Expr; 2]) -> Walked<usize> {
        let low = self.number(low)?.max(0);
        let high = self.number(high)?;
        let length = self.trail.choose(low, high)?;
        usize::try_from(length).or(Err(Stop::GiveUp))
    }

    fn text(&mut self, pattern: &Pattern) -> Walked<Value> {
        let letters = self.letters(pattern)?;
        // On a line, the reader may or may not count a space at either end as part of the text.
        let mut ends = letters.first().into_iter().chain(letters.last());
        if self.syntax.style == Style::Stdin && ends.any(|end| end.is_whitespace()) {
            return Err(Stop::GiveUp);
        }
        Ok(letters.into())
    }

    fn letters(&mut self, pattern: &Pattern) -> Walked<Vec<char>> {
        let mut letters = Vec::new();
        // For a group, the position of its start or its end. For a repetition, the turns left.
        let mut registers: Vec<Option<usize>> = vec![None; pattern.registers];
        let mut next = 0;
        while let Some(step) = pattern.steps.get(next) {
            self.trail.spend(1)?;
            let mut distance = 1;
            match step {
                Step::Run { class, length, .. } => {
                    for _ in 0..self.length(length)? {
                        letters.push(*self.trail.choose_from(class)?);
                    }
                }
                Step::Fork(ways) => distance = *self.trail.choose_from(ways)? as isize,
                Step::Jump(by) => distance = *by,
                Step::Mark(register) => registers[*register] = Some(letters.len()),
                Step::Again(register) => {
                    if let [Some(start), Some(end), ..] = registers[*register..]
                        && start < end
                    {
                        self.trail.spend(end - start)?;
                        letters.extend_from_within(start..end);
                    }
                }
                Step::Start(register) => registers[*register] = None,
                Step::Repeat {
                    length,
                    register,
                    exit,
                } => {
                    let left = match registers[*register] {
                        Some(left) => left,
                        None => self.length(length)?,
                    };
                    registers[*register] = left.checked_sub(1);
                    if left == 0 {
                        distance = *exit as isize;
                    }
                }
            }
            next = next.wrapping_add_signed(distance);
        }
        Ok(letters)
    }
}
