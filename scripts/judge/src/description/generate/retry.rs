//! Draws a block, and decides what to do when one of its nodes cannot be drawn.
//!
//! A node that is stuck blames some fields. If any of them belong to this block, the block goes
//! back to one, and loosens them all so that they come out differently. Otherwise, or when it has
//! tried for too long, it hands the blame to the block around it.

use std::collections::BTreeMap;

use super::roles::Role;
use super::walk::Generator;
use crate::description::syntax::{Node, Slot};

/// Looseness wraps around here. Luck is likelier among few values, so a field starts over near its
/// mode once it has strayed far.
pub const LOOSENESS_CYCLE: u32 = 32;

/// The step of looseness for a value that must find a free place among those of other turns.
const CROWDED_STEP: u32 = 8;

/// The step of looseness for all fields, after an input has not read back.
const MISFIT_STEP: u32 = 4;

/// For a rule's sake, a size of a largest input gets no looser than this, which is half its limit.
/// An input that was lucky only by being small would pass for what it is not.
const MAX_LARGEST_LOOSENESS: u32 = 5;

/// After each this many tries, the blame spreads to what the blamed fields depend on.
const TRIES_BEFORE_WIDENING: usize = 4;

/// A turn gets this many tries, and as many more for each turn that giving up would waste.
const TRIES_PER_TURN: usize = 8;

/// What keeps the generator from going on.
pub struct Stuck {
    pub line: usize,
    pub why: Why,
    /// The fields for which other values might help.
    blamed: Vec<Slot>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Why {
    /// A range is empty, or a comparison leaves nothing of it.
    EmptyRange,
    /// A rule does not hold.
    Rule,
    /// A rule does not hold, and fewer turns would make it easier.
    Crowded,
    /// The input would pass the limit on its size.
    TooLarge,
}

/// The error is boxed to keep this small, since every draw returns one.
pub type Drawn<T> = Result<T, Box<Stuck>>;

/// What one block has done to get on.
#[derive(Default)]
struct Retries {
    count: usize,
    /// The fields that it has loosened, each with its looseness before that.
    loosened: BTreeMap<Slot, u32>,
}

impl Generator<'_> {
    pub fn stuck(&self, line: usize, why: Why, mut blamed: Vec<Slot>) -> Box<Stuck> {
        // A budget's allowance has a slot too, but it cannot be drawn again.
        blamed.retain(|&slot| slot < self.plan.description.fields.len());
        Box::new(Stuck { line, why, blamed })
    }

    /// Draws the nodes of the whole description, or of one turn of a loop.
    pub fn block(&mut self, nodes: &[Node]) -> Drawn<()> {
        let mut retries = Retries::default();
        let result = self.draw_nodes(nodes, &mut retries);
        for (slot, before) in retries.loosened {
            self.looseness[slot] = before;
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
        retries.count += 1;
        // A try that drew nothing, as of an empty list, must use up effort too.
        self.work += 1;
        if retries.count.is_multiple_of(TRIES_BEFORE_WIDENING) {
            self.widen(&mut stuck);
        }
        let own = self.blamed_within(nodes, &stuck);
        if self.should_give_up(&stuck, &own, retries.count) {
            self.setbacks += 1;
            self.widen(&mut stuck);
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
            retries.loosened.entry(slot).or_insert(self.looseness[slot]);
            self.loosen(slot, stuck.why);
        }
        let starts_by_target = |node| self.first_slot(node).is_some_and(|slot| slot <= target);
        Ok(nodes.iter().rposition(starts_by_target).unwrap_or(0))
    }

    /// The blamed fields that these nodes draw, in ascending order.
    fn blamed_within(&self, nodes: &[Node], stuck: &Stuck) -> Vec<Slot> {
        let Some(first) = nodes.iter().find_map(|node| self.first_slot(node)) else {
            return Vec::new();
        };
        let mut own = stuck.blamed.clone();
        own.retain(|&slot| slot >= first);
        own.sort_unstable();
        own.dedup();
        own
    }

    fn should_give_up(&self, stuck: &Stuck, own: &[Slot], tries: usize) -> bool {
        if self.model.is_some() || stuck.why == Why::TooLarge || self.is_spent() {
            return true;
        }
        match self.turns.last() {
            Some(turn) => {
                let effort = TRIES_PER_TURN * (1 + turn.index + self.setbacks);
                own.is_empty() || tries > effort
            }
            // The outermost block has nobody to hand the blame to.
            None => own.is_empty() && tries > TRIES_BEFORE_WIDENING,
        }
    }

    fn loosen(&mut self, slot: Slot, why: Why) {
        let before = self.looseness[slot];
        self.looseness[slot] = match (self.plan.roles.of[slot], why) {
            (Role::Size, Why::Rule) if self.recipe.is_largest() => {
                (before + 1).min(MAX_LARGEST_LOOSENESS)
            }
            (Role::Size | Role::Lone, _) => before + 1,
            (_, Why::Crowded) => before + CROWDED_STEP,
            _ => before % LOOSENESS_CYCLE + 1,
        };
    }

    /// Loosens every field but the sizes of a largest input, for when nothing says which to blame.
    pub fn loosen_all(&mut self) {
        for (looseness, &role) in self.looseness.iter_mut().zip(&self.plan.roles.of) {
            if role != Role::Size || !self.recipe.is_largest() {
                *looseness = *looseness % LOOSENESS_CYCLE + MISFIT_STEP;
            }
        }
    }

    /// Also blames what the blamed fields depend on: their bounds, their `either`, and the counts
    /// of their loops. A largest input keeps its counts unless they are the trouble.
    fn widen(&self, stuck: &mut Stuck) {
        let description = &self.plan.description;
        let blames_counts = !self.recipe.is_largest() || stuck.why == Why::Crowded;
        let current_depth = self.turns.len().saturating_sub(1);
        for slot in stuck.blamed.clone() {
            let field = &description.fields[slot];
            stuck.blamed.extend(field.needs());
            if let Some((either, _)) = field.branch {
                stuck.blamed.push(either);
            }
            if blames_counts {
                for &id in field.loops.iter().skip(current_depth) {
                    stuck.blamed.extend(description.loops[id].count.names());
                }
            }
        }
        stuck.blamed.sort_unstable();
        stuck.blamed.dedup();
    }

    /// The first field that a node draws, if it draws any.
    fn first_slot(&self, node: &Node) -> Option<Slot> {
        match node {
            Node::Field(slot) | Node::Let(slot) | Node::Either(slot, _) => Some(*slot),
            Node::Loop(id) => Some(self.plan.description.loops[*id].length),
            Node::Line(line) => self.first_slot(&line.items[0]),
            Node::Blank(_) | Node::Where(..) => None,
        }
    }
}
