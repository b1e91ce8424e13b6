//! Goes through a description and gives every field a value. Where it gets stuck, it goes back to
//! a field that is to blame, and lets that one stray further from its mode each time.

use std::collections::{BTreeMap, HashSet};

use super::Plan;
use super::mend::Change;
use super::recipe::Recipe;
use super::roles::Role;
use super::rules::Unique;
use super::sizes::BRUTE_SIZE;
use crate::spec::MAX_VALUES;
use crate::spec::scope::{Columns, Scope};
use crate::spec::syntax::{Node, Slot};
use crate::spec::value::{Int, Value};
use crate::support::random::Random;

pub struct Stuck {
    pub line: usize,
    pub why: Why,
    pub blamed: Vec<Slot>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Why {
    /// A range is empty, or a comparison leaves nothing of it.
    EmptyRange,
    Rule,
    /// A rule, which fewer turns would make easier.
    Crowded,
    TooLarge,
}

pub type Drawn<T> = Result<T, Box<Stuck>>;

pub struct Generator<'a> {
    pub plan: &'a Plan,
    pub recipe: &'a Recipe,
    /// An input to follow in place of the recipe, as far as the description allows.
    pub model: Option<&'a [Value]>,
    pub random: Random,
    pub scope: Scope,
    /// For each field, how far it may stray.
    pub loose: Vec<u32>,
    /// For each loop that has begun, its turn from 0 and its count.
    pub turns: Vec<(usize, usize)>,
    /// Values drawn so far, kept or not.
    pub work: usize,
    /// For each of the plan's `uniques`, what earlier turns held.
    seen: Vec<HashSet<Vec<Value>>>,
    /// Blocks that have given up, each of which makes the others more patient.
    setbacks: usize,
    /// Values in the largest loop so far, which says how much work is reasonable.
    volume: f64,
}

impl<'a> Generator<'a> {
    pub fn new(plan: &'a Plan, recipe: &'a Recipe, random: Random) -> Generator<'a> {
        let slots = plan.description.fields.len();
        Generator {
            plan,
            recipe,
            model: None,
            random,
            scope: Scope::new(slots + plan.rules.budgets.len()),
            loose: vec![0; slots],
            turns: Vec::new(),
            work: 0,
            seen: vec![HashSet::new(); plan.rules.uniques.len()],
            setbacks: 0,
            volume: 0.0,
        }
    }

    pub fn is_spent(&self) -> bool {
        let allowed = 300_000.0 + (40.0 * self.volume).min(2.0 * MAX_VALUES as f64);
        (self.work + self.scope.work.get() / 8) as f64 > allowed
    }

    pub fn stuck(&self, line: usize, why: Why, mut blamed: Vec<Slot>) -> Box<Stuck> {
        blamed.retain(|&slot| slot < self.loose.len());
        Box::new(Stuck { line, why, blamed })
    }

    /// Refuses `count` values here, if as many in each of the turns to come would pass the limit.
    pub fn check_room(&mut self, count: Int, line: usize) -> Drawn<()> {
        let times = self
            .turns
            .iter()
            .map(|&(turn, count)| (count - turn) as f64)
            .product::<f64>();
        let fits = count as f64 * times <= MAX_VALUES as f64 && self.work <= 4 * MAX_VALUES;
        if !fits {
            return Err(self.stuck(line, Why::TooLarge, Vec::new()));
        }
        // A small input that has grown in search of luck earns no more patience by that.
        let volume = count as f64 * times;
        if volume > self.volume
            && (self.recipe.size == 100 || self.loose.iter().all(|&loose| loose == 0))
        {
            self.volume = volume;
        }
        Ok(())
    }

    pub fn block(&mut self, nodes: &[Node]) -> Drawn<()> {
        let (mut next, mut tries, mut loosened) = (0, 0, BTreeMap::new());
        let result = loop {
            let Some(node) = nodes.get(next) else {
                break Ok(());
            };
            let Err(mut stuck) = self.node(node) else {
                next += 1;
                continue;
            };
            tries += 1;
            // A try that drew nothing, as of an empty list, must use up patience too.
            self.work += 1;
            if tries % 4 == 0 {
                self.widen(&mut stuck);
            }
            let first = nodes
                .iter()
                .find_map(|node| self.first_slot(node))
                .unwrap_or(Slot::MAX);
            let mut own: Vec<Slot> = stuck
                .blamed
                .iter()
                .copied()
                .filter(|&slot| slot >= first)
                .collect();
            let patience = self
                .turns
                .last()
                .map_or(usize::MAX, |(turn, _)| 8 * (1 + turn + self.setbacks));
            let is_elsewhere = own.is_empty() && (!self.turns.is_empty() || tries > 4);
            let is_final = self.model.is_some() || stuck.why == Why::TooLarge || self.is_spent();
            if is_elsewhere || is_final || tries > patience {
                self.setbacks += 1;
                self.widen(&mut stuck);
                break Err(stuck);
            }
            own.sort_unstable();
            own.dedup();
            let Some(&latest) = own.last() else { continue };
            let back = if tries == 1 {
                latest
            } else {
                self.random.pick(&own)
            };
            next = nodes
                .iter()
                .rposition(|node| self.first_slot(node).is_some_and(|slot| slot <= back))
                .unwrap_or(0);
            for slot in own {
                loosened.entry(slot).or_insert(self.loose[slot]);
                self.loosen(slot, stuck.why);
            }
        };
        loosened
            .into_iter()
            .for_each(|(slot, before)| self.loose[slot] = before);
        result
    }

    fn loosen(&mut self, slot: Slot, why: Why) {
        let loose = self.loose[slot];
        self.loose[slot] = match (self.plan.roles.of[slot], why) {
            // A largest input that was lucky only by being small would pass for what it is not.
            (Role::Size, Why::Rule) if self.recipe.size == 100 => (loose + 1).min(5),
            (Role::Size | Role::Lone, _) => loose + 1,
            (_, Why::Crowded) => loose + 8,
            // Luck is likelier among few values, so it starts over.
            _ => loose % 32 + 1,
        };
    }

    /// Also blames what the blamed fields depend on.
    fn widen(&self, stuck: &mut Stuck) {
        let (fields, loops) = (&self.plan.description.fields, &self.plan.description.loops);
        for slot in stuck.blamed.clone() {
            stuck.blamed.extend(fields[slot].needs());
            stuck
                .blamed
                .extend(fields[slot].branch.map(|(either, _)| either));
            if self.recipe.size < 100 || stuck.why == Why::Crowded {
                let around = fields[slot]
                    .loops
                    .iter()
                    .skip(self.turns.len().saturating_sub(1));
                stuck
                    .blamed
                    .extend(around.flat_map(|&id| loops[id].count.names()));
            }
        }
        stuck.blamed.sort_unstable();
        stuck.blamed.dedup();
    }

    fn first_slot(&self, node: &Node) -> Option<Slot> {
        match node {
            Node::Field(slot) | Node::Let(slot) | Node::Either(slot, _) => Some(*slot),
            Node::Loop(id) => Some(self.plan.description.loops[*id].length),
            Node::Line(line) => self.first_slot(&line.items[0]),
            Node::Blank(_) | Node::Where(..) => None,
        }
    }

    fn node(&mut self, node: &Node) -> Drawn<()> {
        match node {
            Node::Field(slot) | Node::Let(slot) => {
                self.draw(*slot)?;
                for (unique, seen) in self.plan.rules.uniques.iter().zip(&self.seen) {
                    if unique.slots.iter().max() == Some(slot) && seen.contains(&self.key(unique)) {
                        return Err(self.stuck(unique.line, Why::Crowded, unique.slots.clone()));
                    }
                }
                Ok(())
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
                self.node(&lines[self.scope.values[*slot].number().unwrap_or(0) as usize])
            }
            Node::Where(condition, place) if self.scope.holds(condition) != Ok(true) => {
                Err(self.stuck(place.line, Why::Rule, condition.names()))
            }
            Node::Where(..) | Node::Blank(_) => Ok(()),
        }
    }

    fn key(&self, unique: &Unique) -> Vec<Value> {
        unique
            .slots
            .iter()
            .map(|&slot| self.scope.values[slot].clone())
            .collect()
    }

    fn repeat(&mut self, id: usize) -> Drawn<()> {
        let Plan {
            description, rules, ..
        } = self.plan;
        let (each, fields) = (&description.loops[id], &description.fields);
        let line = fields[each.length].place.line;
        if each.has_range() {
            self.draw(each.length)?;
        }
        let Ok(count @ 0..) = self.scope.number(&each.count) else {
            return Err(self.stuck(line, Why::EmptyRange, each.count.names()));
        };
        self.check_room(count.saturating_mul(self.plan.widths[id]), line)?;
        if self.draw_list(each, count as usize).is_none() {
            self.take_turns(id, count)?;
        }
        self.scope.values[each.length] = count.into();

        let mends = &rules.mends[each.length];
        for mend in mends {
            match &mend.change {
                Change::Distinct(slots) => _ = self.make_distinct(slots),
                Change::Cell { .. } => {
                    self.scope.values[each.counter()] =
                        (1..=count).map(Value::from).collect::<Vec<_>>().into();
                }
                _ => {}
            }
        }
        // A model's own edges are the point of following it.
        let is_built = self.model.is_none();
        for graph in rules
            .graphs
            .iter()
            .filter(|graph| graph.over == id && is_built)
        {
            self.build_graph(graph);
        }
        self.mend(mends, Some(each));
        Ok(())
    }

    fn take_turns(&mut self, id: usize, count: Int) -> Drawn<()> {
        let Plan {
            description, rules, ..
        } = self.plan;
        let (each, fields) = (&description.loops[id], &description.fields);
        let uniques = || rules.uniques.iter().enumerate();
        uniques()
            .filter(|(_, unique)| unique.over == id)
            .for_each(|(index, _)| self.seen[index] = HashSet::new());
        let budgets = rules.budgets.iter().filter(|budget| budget.over == id);
        let mut budgets: Vec<_> = budgets
            .filter_map(|budget| Some((budget, self.scope.number(&budget.limit).ok()?)))
            .collect();
        let (mut columns, depth) = (Columns::new(description, each), self.turns.len());
        self.turns.push((0, count as usize));
        for turn in 1..=count {
            (self.turns[depth].0, self.scope.values[each.counter()]) =
                (turn as usize - 1, turn.into());
            self.work += 1;
            for (budget, left) in &budgets {
                let reserved = self
                    .scope
                    .number(&budget.reserve)
                    .unwrap_or(0)
                    .saturating_mul(count - turn);
                let mut allowance = left.saturating_sub(reserved);
                // Many turns share alike, as the reserve is only a guess.
                if budget.is_upper && self.recipe.size > BRUTE_SIZE && *left > 0 {
                    allowance = allowance.min((left - 1) / (count - turn + 1) + 1);
                }
                self.scope.values[budget.allowance] = allowance.into();
            }
            self.block(&each.body)?;
            for (budget, left) in &mut budgets {
                *left = left.saturating_sub(self.scope.number(&budget.term).unwrap_or(0));
            }
            for (index, unique) in
                uniques().filter(|(_, unique)| fields[unique.slots[0]].loops.last() == Some(&id))
            {
                let key = self.key(unique);
                self.seen[index].insert(key);
            }
            columns.end_turn(&mut self.scope);
        }
        columns.end_loop(&mut self.scope);
        Ok(())
    }
}
