//! Where a rule stands in its description, which decides whether a name is one value or a list.

use std::ops::Range;

use super::roles::Roles;
use crate::description::syntax::{Expr, Operator, Slot, Syntax};

#[derive(Clone)]
pub struct Context<'a> {
    pub syntax: &'a Syntax,
    pub roles: &'a Roles,
    /// The loops around the rule, outermost first.
    pub loops: Vec<usize>,
    pub line: usize,
}

impl Context<'_> {
    pub fn depth(&self) -> usize {
        self.loops.len()
    }

    /// The loop that holds `slot` and has ended by now.
    pub fn loop_over(&self, slot: Slot) -> Option<usize> {
        self.syntax.fields[slot].loops.get(self.depth()).copied()
    }

    /// The slots that are drawn together with `slot`: its whole loop, or itself.
    pub fn drawn_with(&self, slot: Slot) -> Range<Slot> {
        match self.loop_over(slot) {
            Some(id) => self.syntax.loops[id].slots.clone(),
            None => slot..slot + 1,
        }
    }

    /// The slot under which the mends of a field are kept: its loop's length, or its own.
    pub fn owner(&self, slot: Slot) -> Slot {
        self.loop_over(slot)
            .map_or(slot, |id| self.syntax.loops[id].length)
    }

    /// How many values of a field the rule sees, if that is known before they are drawn.
    pub fn value_count(&self, slot: Slot) -> Option<Expr> {
        let Syntax { fields, loops, .. } = self.syntax;
        if fields[slot].branch.is_some() {
            return None;
        }
        let within = fields[slot].loops.get(self.depth()..)?;
        let counts = within.iter().map(|&id| loops[id].count.clone());
        let total = counts.reduce(|a, b| a.join(Operator::Multiply, b))?;
        if total.mentions(&loops[within[0]].slots) {
            return None;
        }
        Some(total)
    }
}
