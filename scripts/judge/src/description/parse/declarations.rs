//! The fields and loops that a description has declared so far, and what a name means among them.

use super::types::{Item, Typed};
use crate::description::fault::{LineColumn, Parsed};
use crate::description::syntax::{Expr, Field, Kind, Loop, Node, Slot, Sometimes};

const MAX_FIELDS: usize = 1000;

#[derive(Default)]
pub struct Declarations {
    pub fields: Vec<Field>,
    pub loops: Vec<Loop>,
    pub sometimes: Vec<Sometimes>,
    /// The loops that have begun and not ended, outermost first.
    pub open_loops: Vec<usize>,
    /// The `either` that is being read, and which of its lines.
    pub branch: Option<(Slot, usize)>,
    /// How many letters the classes of all patterns so far hold.
    pub class_letters: usize,
}

impl Declarations {
    /// Gives a field the next slot, within the loops and the `either` that are open.
    pub fn declare(&mut self, name: &str, place: LineColumn, kind: Kind) -> Parsed<Slot> {
        let slot = self.fields.len();
        if slot == MAX_FIELDS {
            let cause = "a description has at most 1,000 fields, and a list counts as 3: \
                         write like fields as one list";
            return Err(place.fault(cause));
        }
        self.fields.push(Field {
            name: name.to_owned(),
            place,
            kind,
            places: 0,
            loops: self.open_loops.clone(),
            branch: self.branch,
        });
        Ok(slot)
    }

    /// Declares a loop's length and counter. The fields that follow are in it until `end_loop`.
    pub fn begin_loop(&mut self, place: LineColumn) -> Parsed<usize> {
        let id = self.loops.len();
        let length = self.declare("", place, Kind::Derived)?;
        self.open_loops.push(id);
        let counter = self.declare("", place, Kind::Derived)?;
        self.loops.push(Loop {
            count: Expr::Name(length),
            length,
            slots: counter..counter,
            body: Vec::new(),
            within_line: false,
            until: None,
        });
        Ok(id)
    }

    pub fn end_loop(&mut self, id: usize, body: Vec<Node>) -> Node {
        self.open_loops.pop();
        self.loops[id].slots.end = self.fields.len();
        self.loops[id].body = body;
        Node::Loop(id)
    }

    pub fn slot_of(&self, name: &str) -> Option<Slot> {
        self.fields.iter().position(|field| field.name == name)
    }

    /// What the name of a field means here. Each of its loops that has ended makes it a list.
    pub fn typed(&self, slot: Slot) -> Typed {
        let field = &self.fields[slot];
        let item = match field.kind {
            Kind::In(list) | Kind::Earlier(list) => self.typed(list).item,
            _ if field.is_text() => Item::Text,
            _ => Item::Number(field.places),
        };
        let has_ended = |id: &&usize| !self.open_loops.contains(id);
        Typed {
            expr: Expr::Name(slot),
            item,
            depth: field.loops.iter().filter(has_ended).count(),
        }
    }
}
