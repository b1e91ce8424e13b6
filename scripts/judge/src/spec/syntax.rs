//! A description once it is parsed. Every field has a slot, and slots rise in the order of input.

use std::ops::Range;

use super::pattern::Pattern;
use super::value::{Int, Value};
use crate::language::Style;

pub type Slot = usize;

#[derive(Clone, Copy)]
pub struct Place {
    pub line: usize,
    pub column: usize,
}

pub struct Description {
    pub style: Style,
    pub fields: Vec<Field>,
    pub loops: Vec<Loop>,
    pub block: Vec<Node>,
}

impl Description {
    /// The field that says what the values of this one look like: for `in(a)`, that is `a`.
    pub fn origin(&self, slot: Slot) -> &Field {
        match &self.fields[slot] {
            Field {
                kind: Kind::In(list),
                ..
            } => self.origin(*list),
            field => field,
        }
    }

    /// Whether anything in the input stands for these nodes.
    pub fn is_written(&self, nodes: &[Node]) -> bool {
        nodes.iter().any(|node| match node {
            Node::Loop(id) => self.is_written(&self.loops[*id].body),
            _ => !matches!(node, Node::Where(..) | Node::Let(_)),
        })
    }
}

pub struct Field {
    /// Empty if it has none.
    pub name: String,
    pub place: Place,
    pub kind: Kind,
    /// A decimal is held as an integer, times ten to this power.
    pub places: u32,
    /// The loops around it, outermost first.
    pub loops: Vec<usize>,
    /// The slot of the `either` that it is in, and which of its lines.
    pub branch: Option<(Slot, usize)>,
}

pub enum Kind {
    Range(Expr, Expr),
    /// In ascending order.
    Choice(Vec<Value>),
    In(Slot),
    Pattern(Pattern),
    Bool,
    /// Which of so many lines an `either` takes, from 0.
    Branch(usize),
    /// A loop's counter, or the value of its written count.
    Derived,
}

/// A `repeat`, a list or a group.
pub struct Loop {
    /// The name of `length`, where the count is a range.
    pub count: Expr,
    /// Holds the number of turns.
    pub length: Slot,
    /// The counter, and then the fields of the body.
    pub slots: Range<Slot>,
    pub body: Vec<Node>,
    pub within_line: bool,
    pub until: Option<String>,
}

impl Loop {
    pub fn counter(&self) -> Slot {
        self.slots.start
    }

    pub fn has_range(&self) -> bool {
        self.count == Expr::Name(self.length)
    }
}

pub enum Node {
    Field(Slot),
    Let(Slot),
    Loop(usize),
    Line(Line),
    Either(Slot, Vec<Node>),
    Blank(Place),
    Where(Expr, Place),
}

pub struct Line {
    pub items: Vec<Node>,
    pub place: Place,
    /// In function style, one string.
    pub is_text: bool,
}

impl Line {
    /// In function style, whether it is a list rather than one value.
    pub fn is_list(&self) -> bool {
        !matches!(self.items[..], [Node::Field(_)])
    }
}

#[derive(Clone, PartialEq)]
pub enum Expr {
    Constant(Value),
    Name(Slot),
    Binary(Operator, Box<[Expr; 2]>),
    Call(Function, Vec<Expr>),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Min,
    Max,
    Index,
    And,
    Or,
    Equal,
    Unequal,
    Less,
    AtMost,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Function {
    Len,
    Sum,
    Min,
    Max,
    Count,
    Distinct,
    Ascending,
    Descending,
    Simple,
    /// Its two lists are followed by their two lower bounds and their two upper ones.
    Connected,
    /// Has the arguments of `Connected`.
    Tree,
    Acyclic,
    Symmetric,
}

impl Expr {
    pub fn number(number: Int) -> Expr {
        Expr::Constant(number.into())
    }

    /// Worked out at once where both sides are constant.
    pub fn join(self, operator: Operator, right: Expr) -> Expr {
        if let (Expr::Constant(left), Expr::Constant(right)) = (&self, &right)
            && let Ok(value) = operator.apply(left, right)
        {
            return Expr::Constant(value);
        }
        Expr::Binary(operator, Box::new([self, right]))
    }

    pub fn parts(&self) -> &[Expr] {
        match self {
            Expr::Binary(_, sides) => &sides[..],
            Expr::Call(_, arguments) => arguments,
            _ => &[],
        }
    }

    /// Whether `test` holds for it or for anything in it.
    pub fn any(&self, test: &impl Fn(&Expr) -> bool) -> bool {
        test(self) || self.parts().iter().any(|part| part.any(test))
    }

    /// With each part replaced for which `by` has something.
    pub fn replace(&self, by: &impl Fn(&Expr) -> Option<Expr>) -> Expr {
        by(self).unwrap_or_else(|| match self {
            Expr::Binary(operator, sides) => {
                sides[0].replace(by).join(*operator, sides[1].replace(by))
            }
            Expr::Call(function, all) => {
                Expr::Call(*function, all.iter().map(|one| one.replace(by)).collect())
            }
            _ => self.clone(),
        })
    }

    pub fn mentions(&self, slots: &Range<Slot>) -> bool {
        self.any(&|part| part.name().is_some_and(|slot| slots.contains(&slot)))
    }

    pub fn uses(&self, slot: Slot) -> bool {
        self.mentions(&(slot..slot + 1))
    }

    pub fn name(&self) -> Option<Slot> {
        if let Expr::Name(slot) = self {
            Some(*slot)
        } else {
            None
        }
    }

    pub fn names(&self) -> Vec<Slot> {
        self.name()
            .into_iter()
            .chain(self.parts().iter().flat_map(Expr::names))
            .collect()
    }

    pub fn constant(&self) -> Option<Int> {
        if let Expr::Constant(value) = self {
            value.number()
        } else {
            None
        }
    }

    /// The `n` and `c` of `n`, `n+c` or `n-c`.
    pub fn shifted_name(&self) -> Option<(Slot, Int)> {
        match (self, self.parts()) {
            (Expr::Binary(Operator::Add, _), [n, c]) => n.name().zip(c.constant()),
            (Expr::Binary(Operator::Subtract, _), [n, c]) => {
                n.name().zip(c.constant()?.checked_neg())
            }
            _ => Some((self.name()?, 0)),
        }
    }
}

impl Field {
    pub fn range(&self) -> Option<(&Expr, &Expr)> {
        if let Kind::Range(low, high) = &self.kind {
            Some((low, high))
        } else {
            None
        }
    }

    pub fn pattern(&self) -> Option<&Pattern> {
        if let Kind::Pattern(pattern) = &self.kind {
            Some(pattern)
        } else {
            None
        }
    }

    pub fn is_text(&self) -> bool {
        match &self.kind {
            Kind::Choice(options) => options[0].letters().is_some(),
            _ => self.pattern().is_some(),
        }
    }

    pub fn holds_space(&self) -> bool {
        match &self.kind {
            Kind::Choice(options) => options
                .iter()
                .filter_map(Value::letters)
                .any(|text| text.contains(&' ')),
            _ => self.pattern().is_some_and(Pattern::holds_space),
        }
    }

    /// The fields that decide what this one may be.
    pub fn needs(&self) -> Vec<Slot> {
        match &self.kind {
            Kind::Range(low, high) => [low.names(), high.names()].concat(),
            Kind::In(list) => vec![*list],
            Kind::Pattern(pattern) => pattern
                .lengths()
                .flat_map(|length| length.iter().flat_map(Expr::names))
                .collect(),
            _ => Vec::new(),
        }
    }

    /// What a message calls it.
    pub fn title(&self) -> &str {
        if self.name.is_empty() {
            "the field"
        } else {
            &self.name
        }
    }
}
