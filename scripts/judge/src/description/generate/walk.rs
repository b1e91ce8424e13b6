//! Goes through a description in the order of its input, and gives every field a value.
//!
//! This file holds the generator's state, and what it does at each kind of node. Loops are in
//! `turns`, and what happens when a node cannot be drawn is in `retry`.

use std::collections::HashSet;

use super::Plan;
use super::modes::Turn;
use super::recipe::Recipe;
use super::retry::{Drawn, Why};
use super::rules::Unique;
use crate::description::MAX_VALUES;
use crate::description::scope::Scope;
use crate::description::syntax::{Node, Slot};
use crate::description::value::{Int, Value};
use crate::support::random::Random;

/// No `Effort` allows more work than this for the values of an input.
const MAX_EXTRA_WORK: f64 = 2.0 * MAX_VALUES as f64;

/// Past this much work an input counts as too large, even if no rule has failed.
const MAX_WORK: usize = 4 * MAX_VALUES;

/// A rule can look at this many items in the time that one draw takes.
const LOOKS_PER_DRAW: usize = 8;

/// How much work is done before the generator gives up.
#[derive(Clone, Copy)]
pub struct Effort {
    /// The work that any input may take, however small it is.
    pub base_work: f64,
    /// A large input may also draw each of its values this many times.
    pub draws_per_value: f64,
}

impl Effort {
    pub const USUAL: Effort = Effort {
        base_work: 300_000.0,
        draws_per_value: 40.0,
    };
}

/// The state of one input while it is made.
pub struct Generator<'a> {
    pub plan: &'a Plan,
    pub recipe: &'a Recipe,
    /// An input to follow in place of the recipe, as far as the description allows. The shrinker
    /// uses this to make an edited input legal again.
    pub model: Option<&'a [Value]>,
    pub random: Random,
    /// The values of the fields, and after them the allowance of each budget.
    pub scope: Scope,
    /// For each field, how far it may stray from its mode. At 0 it does not stray.
    pub looseness: Vec<u32>,
    /// The current turn of each loop that has begun, outermost first.
    pub turns: Vec<Turn>,
    /// How many values were drawn so far, kept or not.
    pub work: usize,
    /// For each of the plan's `uniques`, what earlier turns held.
    pub seen: Vec<HashSet<Vec<Value>>>,
    /// How many blocks have given up. Each one makes the others more patient.
    pub setbacks: usize,
    /// How many values the largest loop so far has, which says how much work is reasonable.
    volume: f64,
}

impl<'a> Generator<'a> {
    pub fn new(plan: &'a Plan, recipe: &'a Recipe, random: Random) -> Generator<'a> {
        let fields = plan.description.fields.len();
        Generator {
            plan,
            recipe,
            model: None,
            random,
            scope: Scope::new(fields + plan.rules.budgets.len()),
            looseness: vec![0; fields],
            turns: Vec::new(),
            work: 0,
            seen: vec![HashSet::new(); plan.rules.uniques.len()],
            setbacks: 0,
            volume: 0.0,
        }
    }

    /// Whether the generator has worked so long that it should give up.
    pub fn is_spent(&self) -> bool {
        let effort = self.plan.effort;
        let extra_work = (effort.draws_per_value * self.volume).min(MAX_EXTRA_WORK);
        let done = self.work + self.scope.work.get() / LOOKS_PER_DRAW;
        done as f64 > effort.base_work + extra_work
    }

    /// Refuses `count` values here, if as many in each of the turns to come would pass the limit.
    pub fn check_room(&mut self, count: Int, line: usize) -> Drawn<()> {
        let turns_left = |turn: &Turn| (turn.count - turn.index) as f64;
        let times: f64 = self.turns.iter().map(turns_left).product();
        let volume = count as f64 * times;
        let fits = volume <= MAX_VALUES as f64 && self.work <= MAX_WORK;
        if !fits {
            return Err(self.stuck(line, Why::TooLarge, Vec::new()));
        }
        if volume > self.volume && !self.has_grown_for_luck() {
            self.volume = volume;
        }
        Ok(())
    }

    /// A small input that has grown in search of luck is allowed no more work for that.
    fn has_grown_for_luck(&self) -> bool {
        !self.recipe.is_largest() && self.looseness.iter().any(|&looseness| looseness > 0)
    }

    /// Draws all that one node stands for, or checks it if it is a rule.
    pub fn node(&mut self, node: &Node) -> Drawn<()> {
        match node {
            Node::Field(slot) | Node::Let(slot) => {
                self.draw(*slot)?;
                self.check_uniques(*slot)
            }
            Node::Line(line) => line.items.iter().try_for_each(|item| self.node(item)),
            Node::Loop(id) => {
                let depth = self.turns.len();
                let result = self.repeat(*id);
                self.turns.truncate(depth);
                result
            }
            Node::Either(slot, lines) => {
                self.scope.clear_branches(&self.plan.description, *slot);
                self.draw(*slot)?;
                let branch = self.scope.values[*slot].number().unwrap_or(0);
                self.node(&lines[branch as usize])
            }
            Node::Where(condition, place) => {
                if self.scope.holds(condition) != Ok(true) {
                    return Err(self.stuck(place.line, Why::Rule, condition.names()));
                }
                Ok(())
            }
            Node::Blank(_) => Ok(()),
        }
    }

    /// Refuses a field that completes a row which an earlier turn has had.
    fn check_uniques(&self, slot: Slot) -> Drawn<()> {
        for (unique, seen) in self.plan.rules.uniques.iter().zip(&self.seen) {
            let is_complete = unique.slots.iter().max() == Some(&slot);
            if is_complete && seen.contains(&self.row(unique)) {
                return Err(self.stuck(unique.line, Why::Crowded, unique.slots.clone()));
            }
        }
        Ok(())
    }

    /// The values that the fields of `unique` have in this turn.
    pub fn row(&self, unique: &Unique) -> Vec<Value> {
        let value = |&slot: &Slot| self.scope.values[slot].clone();
        unique.slots.iter().map(value).collect()
    }
}
