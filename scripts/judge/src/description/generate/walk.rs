//! Goes through a description in the order of its input, and gives every field a value.
//!
//! A node that is stuck blames some fields. If any of them belong to its block, the block goes back
//! to one, and loosens them all so that they come out differently. Otherwise, or when it has tried
//! for too long, it hands the blame to the block around it.

use std::collections::BTreeMap;
use std::mem::replace;

use super::field::FieldDrawer;
use super::looseness::Looseness;
use super::stuck::{Drawn, Stuck, Why, first_slot};
use super::turns::{Account, TakenRows};
use super::work::{Effort, Work};
use crate::description::mend::mend_loop;
use crate::description::plan::Plan;
use crate::description::plan::roles::Role;
use crate::description::plan::rules::Graph;
use crate::description::recipe::Recipe;
use crate::description::recipe::graph_style::GraphStyle;
use crate::description::recipe::modes::{Position, Turn};
use crate::description::recipe::sizes::BRUTE_SIZE;
use crate::description::scope::{Columns, Scope};
use crate::description::syntax::{Loop, Node, Slot};
use crate::description::value::{Int, Value};
use crate::support::random::Random;

/// After each this many tries, the blame spreads to what the blamed fields depend on.
const TRIES_BEFORE_WIDENING: usize = 4;

/// A turn gets this many tries, and as many more for each turn that giving up would waste.
const TRIES_PER_TURN: usize = 8;

/// The state of one input while it is made.
pub struct Walk<'a> {
    plan: &'a Plan,
    recipe: &'a Recipe,
    /// An input to follow in place of the recipe, as far as the description allows.
    model: Option<&'a [Value]>,
    random: Random,
    /// The values of the fields, and after them the allowance of each budget.
    scope: Scope,
    looseness: Looseness<'a>,
    /// The current turn of each loop that has begun, outermost first.
    turns: Vec<Turn>,
    work: Work,
    taken: Vec<TakenRows<'a>>,
    /// How many blocks have given up. Each one gives the others more tries.
    setbacks: usize,
}

/// What one block has done to get on.
#[derive(Default)]
struct Retries {
    count: usize,
    /// The fields that it has loosened, each with its looseness before that.
    loosened: BTreeMap<Slot, u32>,
}

impl<'a> Walk<'a> {
    pub fn new(plan: &'a Plan, recipe: &'a Recipe, random: Random, effort: Effort) -> Walk<'a> {
        Walk {
            plan,
            recipe,
            model: None,
            random,
            scope: Scope::new(plan.syntax.fields.len() + plan.rules.budgets.len()),
            looseness: Looseness::new(&plan.roles.of, recipe.is_largest()),
            turns: Vec::new(),
            work: Work::new(effort),
            taken: plan.rules.uniques.iter().map(TakenRows::new).collect(),
            setbacks: 0,
        }
    }

    /// Returns the value of each slot.
    pub fn draw_input(&mut self) -> Drawn<Vec<Value>> {
        self.block(&self.plan.syntax.block)?;
        let unset = vec![Value::Unset; self.scope.values.len()];
        Ok(replace(&mut self.scope.values, unset))
    }

    /// Keeps each value of `model` that is legal, and takes the nearest legal one for any other.
    pub fn follow(&mut self, model: &'a [Value]) -> Drawn<Vec<Value>> {
        self.model = Some(model);
        self.draw_input()
    }

    /// Gets ready for a different input after one was `wasted`, unless the effort is spent.
    pub fn start_over(&mut self, wasted: usize) -> bool {
        self.work.done += wasted;
        self.looseness.loosen_all();
        !self.work.is_spent(&self.scope)
    }

    /// Draws the nodes of the whole description, or of one turn of a loop.
    fn block(&mut self, nodes: &[Node]) -> Drawn<()> {
        let mut retries = Retries::default();
        let result = self.draw_nodes(nodes, &mut retries);
        for (slot, before) in retries.loosened {
            self.looseness.of[slot] = before;
        }
        result
    }

    fn draw_nodes(&mut self, nodes: &[Node], retries: &mut Retries) -> Drawn<()> {
        let mut next = 0;
        while let Some(node) = nodes.get(next) {
            next = match self.node(node) {
                Ok(()) => next + 1,
                Err(stuck) => self.go_back(nodes, next, stuck, retries)?,
            };
        }
        Ok(())
    }

    /// Returns the index of the node to draw next, after the one at `current` got stuck.
    fn go_back(
        &mut self,
        nodes: &[Node],
        current: usize,
        mut stuck: Box<Stuck>,
        retries: &mut Retries,
    ) -> Drawn<usize> {
        let syntax = &self.plan.syntax;
        let depth = self.turns.len().saturating_sub(1);
        retries.count += 1;
        // A try that drew nothing, as of an empty list, must use up effort too.
        self.work.done += 1;
        if retries.count.is_multiple_of(TRIES_BEFORE_WIDENING) {
            stuck.widen(syntax, depth, self.recipe.is_largest());
        }
        let own = stuck.blamed_within(syntax, nodes);
        if self.should_give_up(&stuck, &own, retries.count) {
            self.setbacks += 1;
            stuck.widen(syntax, depth, self.recipe.is_largest());
            return Err(stuck);
        }
        let Some(&latest) = own.last() else {
            return Ok(current);
        };
        // The latest field is the cheapest to draw again, so it is tried first.
        let target = if retries.count == 1 {
            latest
        } else {
            self.random.pick(&own)
        };
        for slot in own {
            retries
                .loosened
                .entry(slot)
                .or_insert(self.looseness.of[slot]);
            self.looseness.loosen(slot, stuck.why);
        }
        let starts_by_target = |node| first_slot(syntax, node).is_some_and(|slot| slot <= target);
        Ok(nodes.iter().rposition(starts_by_target).unwrap_or(0))
    }

    fn should_give_up(&self, stuck: &Stuck, own: &[Slot], tries: usize) -> bool {
        if self.model.is_some() || stuck.why == Why::TooLarge || self.work.is_spent(&self.scope) {
            return true;
        }
        match self.turns.last() {
            Some(turn) => {
                let most_tries = TRIES_PER_TURN * (1 + turn.index + self.setbacks);
                own.is_empty() || tries > most_tries
            }
            // The outermost block has nobody to hand the blame to.
            None => own.is_empty() && tries > TRIES_BEFORE_WIDENING,
        }
    }

    /// Draws all that one node stands for, or checks it if it is a rule.
    fn node(&mut self, node: &Node) -> Drawn<()> {
        match node {
            Node::Field(slot) | Node::Let(slot) => {
                self.draw(*slot)?;
                let mut taken = self.taken.iter();
                taken.try_for_each(|rows| rows.check(*slot, &self.scope))
            }
            Node::Line(line) => line.items.iter().try_for_each(|item| self.node(item)),
            Node::Loop(id) => {
                let depth = self.turns.len();
                let result = self.repeat(*id);
                self.turns.truncate(depth);
                result
            }
            Node::Either(slot, lines) => {
                self.scope.clear_branches(&self.plan.syntax, *slot);
                self.draw(*slot)?;
                let branch = self.scope.values[*slot].number().unwrap_or(0);
                self.node(&lines[branch as usize])
            }
            Node::Where(condition, place) => {
                if self.scope.holds(condition) != Ok(true) {
                    return Err(Stuck::new(place.line, Why::Rule, condition.names()));
                }
                Ok(())
            }
            Node::Blank(_) => Ok(()),
        }
    }

    fn draw(&mut self, slot: Slot) -> Drawn<()> {
        let mut drawer = FieldDrawer {
            plan: self.plan,
            recipe: self.recipe,
            slot,
            model: self.model,
            turns: &self.turns,
            looseness: &self.looseness,
            scope: &mut self.scope,
            random: &mut self.random,
            work: &mut self.work,
        };
        drawer.draw()
    }

    /// Draws a loop: first its count, then its turns, and then what its rules change in the result.
    fn repeat(&mut self, id: usize) -> Drawn<()> {
        let each = &self.plan.syntax.loops[id];
        let line = self.plan.syntax.line_of(each.length);
        if each.has_range() {
            self.draw(each.length)?;
        }
        let Ok(count @ 0..) = self.scope.number(&each.count) else {
            return Err(Stuck::new(line, Why::EmptyRange, each.count.names()));
        };
        let values = count.saturating_mul(self.plan.turn_widths[id]);
        self.work
            .check_room(values, &self.turns, &self.looseness, line)?;
        if self.draw_in_one_go(each, count as usize).is_none() {
            self.take_turns(id, count as usize)?;
        }
        self.scope.values[each.length] = count.into();

        let style_of = |graph: &Graph| {
            // A graph of the recipe's style has then failed a rule, and may always do so.
            let is_loose = graph.ends.iter().any(|&end| self.looseness.of[end] > 0);
            let style = if is_loose {
                GraphStyle::RANDOM
            } else {
                self.recipe.graph
            };
            // A model's own edges are the point of following it.
            self.model.is_none().then_some(style)
        };
        mend_loop(self.plan, id, style_of, &mut self.scope, &mut self.random);
        Ok(())
    }

    /// The quick way for a list whose numbers need nothing but one range. Any other gives `None`.
    fn draw_in_one_go(&mut self, each: &Loop, count: usize) -> Option<()> {
        let Plan {
            syntax,
            roles,
            rules,
            ..
        } = self.plan;
        let [Node::Field(slot)] = each.body[..] else {
            return None;
        };
        let (low, high) = syntax.fields[slot].range()?;
        let (low, high) = self.scope.bounds(low, high)?;
        let needs_turns = !syntax.fields[each.counter()].name.is_empty()
            || roles.of[slot] == Role::Size
            || !rules.guards[slot].is_empty()
            || rules.uniques.iter().any(|it| it.slots.contains(&slot))
            || self.model.is_some()
            || self.looseness.of[slot] > 0;
        if needs_turns || low > high {
            return None;
        }
        let mode = self.recipe.modes[slot];
        let positions = (0..count).map(|index| Position::in_row(&self.turns, index, count));
        let numbers = positions.map(|position| mode.draw(low, high, position, &mut self.random));
        self.scope.values[slot] = numbers.collect();
        // This is what `take_turns` would count: one for the turn, and one for the draw.
        self.work.done += 2 * count;
        Some(())
    }

    fn take_turns(&mut self, id: usize, count: usize) -> Drawn<()> {
        let Plan { syntax, rules, .. } = self.plan;
        let each = &syntax.loops[id];
        for rows in &mut self.taken {
            rows.begin_loop(id);
        }
        let budgets = rules.budgets.iter().filter(|budget| budget.over == id);
        let mut accounts: Vec<Account> = budgets
            .filter_map(|budget| Account::open(budget, &self.scope))
            .collect();
        let are_many = self.recipe.size > BRUTE_SIZE;
        let mut columns = Columns::begin(syntax, each, &mut self.scope);
        let depth = self.turns.len();
        self.turns.push(Turn { index: 0, count });
        for index in 0..count {
            self.turns[depth].index = index;
            self.scope.values[each.counter()] = (index as Int + 1).into();
            self.work.done += 1;
            for account in &accounts {
                account.begin_turn((count - index - 1) as Int, are_many, &mut self.scope);
            }
            self.block(&each.body)?;
            for account in &mut accounts {
                account.end_turn(&self.scope);
            }
            for rows in &mut self.taken {
                rows.end_turn(id, syntax, &mut self.scope);
            }
            columns.end_turn(&mut self.scope);
        }
        columns.end_loop(&mut self.scope);
        Ok(())
    }
}
