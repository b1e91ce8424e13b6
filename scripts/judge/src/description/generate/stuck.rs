//! What keeps the generator from going on, and which fields it blames for that.

use crate::description::syntax::{Node, Slot, Syntax};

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

impl Stuck {
    pub fn new(line: usize, why: Why, blamed: Vec<Slot>) -> Box<Stuck> {
        Box::new(Stuck { line, why, blamed })
    }

    /// Also blames what the blamed fields depend on: their bounds, their `either`, and the counts
    /// of their loops from `depth` on. A largest input keeps its counts unless they are the
    /// trouble.
    pub fn widen(&mut self, syntax: &Syntax, depth: usize, is_largest: bool) {
        let blames_counts = !is_largest || self.why == Why::Crowded;
        for slot in self.blamed.clone() {
            let field = &syntax.fields[slot];
            self.blamed.extend(field.needs());
            if let Some((either, _)) = field.branch {
                self.blamed.push(either);
            }
            if blames_counts {
                for &id in field.loops.iter().skip(depth) {
                    self.blamed.extend(syntax.loops[id].count.names());
                }
            }
        }
        self.blamed.sort_unstable();
        self.blamed.dedup();
    }

    /// The blamed fields that these nodes draw, in ascending order.
    pub fn blamed_within(&self, syntax: &Syntax, nodes: &[Node]) -> Vec<Slot> {
        let Some(first) = nodes.iter().find_map(|node| first_slot(syntax, node)) else {
            return Vec::new();
        };
        let mut own = self.blamed.clone();
        own.retain(|&slot| slot >= first);
        own.sort_unstable();
        own.dedup();
        own
    }
}

/// The first field that a node draws, if it draws any.
pub fn first_slot(syntax: &Syntax, node: &Node) -> Option<Slot> {
    match node {
        Node::Field(slot) | Node::Let(slot) | Node::Either(slot, _) => Some(*slot),
        Node::Loop(id) => Some(syntax.loops[*id].length),
        Node::Line(line) => first_slot(syntax, &line.items[0]),
        Node::Blank(_) | Node::Where(..) => None,
    }
}
