//! A description once it is parsed.
//!
//! Its fields and loops are kept in two tables, and a tree of nodes refers to them by index. The
//! index of a field is its *slot*. Slots rise in the order of the input, and the values of an input
//! are a list with one value for each slot. A loop takes two slots besides those of its body:
//!
//! ```text
//! n:1..9      slot 0   n
//! a[n]:0..5   slot 1   the length of the loop, which is its number of turns
//!             slot 2   its counter, which `as` can name
//!             slot 3   a: one number within a turn, and the list of them all after the loop
//! ```

mod expression;
mod operator;
pub mod pattern;

use std::ops::Range;

use super::fault::LineColumn;
use super::value::Value;
use crate::language::Style;
use pattern::Pattern;

pub use expression::{End, Expr, Function, Slot};
pub use operator::{Operator, Trouble, gcd};

#[derive(Clone)]
pub struct Syntax {
    pub style: Style,
    pub fields: Vec<Field>,
    pub loops: Vec<Loop>,
    /// The statements at the top level.
    pub block: Vec<Node>,
    /// These are kept out of the tree, since no input has to meet them.
    pub sometimes: Vec<Sometimes>,
}

/// A rule that about half of the generated inputs are to meet.
#[derive(Clone)]
pub struct Sometimes {
    pub condition: Expr,
    pub place: LineColumn,
    /// The `repeat` whose block it is in, or `None` at the top level.
    pub within: Option<usize>,
    /// How many nodes of that block come before it.
    pub position: usize,
}

/// How values stand in an input.
#[derive(Clone, Copy, PartialEq)]
pub enum Notation {
    /// Between spaces, as on stdin or within a `text` line.
    Words,
    /// As the arguments of a function.
    Json,
}

#[derive(Clone)]
pub struct Field {
    /// It is empty if the field has no name.
    pub name: String,
    pub place: LineColumn,
    pub kind: Kind,
    /// A decimal is held as an integer, times ten to this power.
    pub places: u32,
    /// The loops around the field, outermost first.
    pub loops: Vec<usize>,
    /// The slot of the `either` that the field is in, and which of its lines.
    pub branch: Option<(Slot, usize)>,
}

#[derive(Clone)]
pub enum Kind {
    /// The least and the greatest value.
    Range(Expr, Expr),
    /// The options, in ascending order.
    Choice(Vec<Value>),
    /// An item of the list in this slot.
    In(Slot),
    /// A value that the field in this slot had in an earlier turn of its loop, which is still open.
    Earlier(Slot),
    Pattern(Pattern),
    Bool,
    /// Which of so many lines an `either` takes, from 0.
    Branch(usize),
    /// A loop's counter, or its length where other fields decide that.
    Derived,
}

/// A `repeat`, a list or a group.
#[derive(Clone)]
pub struct Loop {
    /// Where the count is a range, this is the name of `length`, and that field has the range.
    pub count: Expr,
    /// The slot that holds the number of turns.
    pub length: Slot,
    /// The counter, and then the fields of the body.
    pub slots: Range<Slot>,
    pub body: Vec<Node>,
    /// Whether it is a list or a group, and no `repeat`.
    pub within_line: bool,
    /// The line that follows the last turn.
    pub until: Option<String>,
}

#[derive(Clone)]
pub enum Node {
    Field(Slot),
    /// A field that is not written in the input.
    Let(Slot),
    /// An index into the table of loops.
    Loop(usize),
    Line(Line),
    /// The slot that says which line is taken, and the lines.
    Either(Slot, Vec<Node>),
    Blank(LineColumn),
    Where(Expr, LineColumn),
}

#[derive(Clone)]
pub struct Line {
    pub items: Vec<Node>,
    pub place: LineColumn,
    /// Whether it starts with `text`, which in function style makes it one string.
    pub is_text: bool,
}

impl Syntax {
    /// A copy with the same slots, in which the `sometimes` rules at these indexes are `where`
    /// rules.
    pub fn requiring(&self, chosen: &[usize]) -> Syntax {
        let mut strict = self.clone();
        strict.sometimes.clear();
        // The last goes in first, so that the positions of the others stay right.
        for (index, rule) in self.sometimes.iter().enumerate().rev() {
            if !chosen.contains(&index) {
                continue;
            }
            let block = match rule.within {
                Some(id) => &mut strict.loops[id].body,
                None => &mut strict.block,
            };
            let node = Node::Where(rule.condition.clone(), rule.place);
            block.insert(rule.position, node);
        }
        strict
    }

    pub fn notation(&self) -> Notation {
        match self.style {
            Style::Stdin => Notation::Words,
            Style::Function => Notation::Json,
        }
    }

    /// The field that says what the values of this one look like: for `in(a)`, that is `a`.
    pub fn origin(&self, slot: Slot) -> &Field {
        let field = &self.fields[slot];
        match field.kind {
            Kind::In(list) | Kind::Earlier(list) => self.origin(list),
            _ => field,
        }
    }

    /// The line of the description on which a field stands.
    pub fn line_of(&self, slot: Slot) -> usize {
        self.fields[slot].place.line
    }

    /// Whether anything in the input stands for these nodes.
    pub fn is_written(&self, nodes: &[Node]) -> bool {
        nodes.iter().any(|node| match node {
            Node::Loop(id) => self.is_written(&self.loops[*id].body),
            Node::Where(..) | Node::Let(_) => false,
            _ => true,
        })
    }

    /// Whether a loop is a list of its own in JSON. A list within a line is part of that line's.
    pub fn has_brackets(&self, each: &Loop) -> bool {
        !each.within_line && self.is_written(&each.body)
    }
}

impl Field {
    pub fn range(&self) -> Option<(&Expr, &Expr)> {
        match &self.kind {
            Kind::Range(low, high) => Some((low, high)),
            _ => None,
        }
    }

    pub fn pattern(&self) -> Option<&Pattern> {
        match &self.kind {
            Kind::Pattern(pattern) => Some(pattern),
            _ => None,
        }
    }

    /// For a field that may be an `in(a)`, ask its [`Syntax::origin`].
    pub fn is_text(&self) -> bool {
        match &self.kind {
            Kind::Choice(options) => options[0].letters().is_some(),
            Kind::Pattern(_) => true,
            _ => false,
        }
    }

    pub fn holds_space(&self) -> bool {
        match &self.kind {
            Kind::Choice(options) => {
                let mut texts = options.iter().filter_map(Value::letters);
                texts.any(|text| text.contains(&' '))
            }
            Kind::Pattern(pattern) => pattern.holds_space(),
            _ => false,
        }
    }

    /// The fields that decide what this one may be.
    pub fn needs(&self) -> Vec<Slot> {
        match &self.kind {
            Kind::Range(low, high) => [low.names(), high.names()].concat(),
            Kind::In(list) | Kind::Earlier(list) => vec![*list],
            Kind::Pattern(pattern) => pattern.lengths().flatten().flat_map(Expr::names).collect(),
            _ => Vec::new(),
        }
    }

    /// What a message calls the field.
    pub fn name_or<'a>(&'a self, otherwise: &'a str) -> &'a str {
        if self.name.is_empty() {
            otherwise
        } else {
            &self.name
        }
    }
}

impl Loop {
    pub fn counter(&self) -> Slot {
        self.slots.start
    }

    /// Whether its count is a range, and so is written nowhere.
    pub fn has_range(&self) -> bool {
        self.count == Expr::Name(self.length)
    }
}

impl Line {
    /// In function style, whether it is a list rather than one value.
    pub fn is_list(&self) -> bool {
        !matches!(self.items[..], [Node::Field(_)])
    }
}
