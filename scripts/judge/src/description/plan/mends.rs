//! The changes that make a finished list or text meet its rules. `mend` makes them in the order of
//! the fields here, and each keeps what the earlier ones made.

use crate::description::syntax::{End, Expr, Operator, Slot};
use crate::description::value::Int;

/// This stands for no bound, with room left to calculate.
const FAR: Int = Int::MAX / 4;

/// What is changed at the end of one loop, or in one text.
#[derive(Default)]
pub struct Mends {
    /// No two turns have the same values in all fields of one of these.
    pub distinct: Vec<Vec<Slot>>,
    pub forests: Vec<Forest>,
    pub lists: Vec<ListMends>,
    pub totals: Vec<Total>,
}

/// What is changed in the values of one field.
#[derive(Default)]
pub struct ListMends {
    pub slot: Slot,
    pub order: Option<Direction>,
    pub is_symmetric: bool,
    pub cells: Vec<FixedCell>,
    /// Each value or text that is counted, with the bounds on its count.
    pub counts: Vec<(Expr, Bounds)>,
    pub sums: Vec<Bounds>,
}

/// Bounds on the sum of several lists, of which some may belong to earlier loops.
pub struct Total {
    pub slots: Vec<Slot>,
    /// For each list, the slot under which its own mends are kept.
    pub owners: Vec<Slot>,
    pub bounds: Bounds,
}

/// An ordered pair of fields of which one is distinct, as in `u < v and distinct(v)`.
pub struct Forest {
    /// The field that must be distinct.
    pub child: Slot,
    pub parent: Slot,
    /// Whether a parent is the lower or the upper of its pair.
    pub parent_end: End,
    /// How far apart the two are at least.
    pub gap: Int,
    /// The least and the greatest child that can have a parent.
    pub children: [Expr; 2],
    /// The parent that is furthest from the children.
    pub root: Expr,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Direction {
    Up,
    Down,
}

/// A rule on one item, such as `g[1][m] == "."`.
#[derive(Clone)]
pub struct FixedCell {
    /// Without a row, the rule is about every row.
    pub row: Option<Expr>,
    /// Without a column, the rule is about a whole row.
    pub column: Option<Expr>,
    pub comparison: Comparison,
    pub other: Expr,
}

/// An operator, with the side of it that the subject stands on.
#[derive(Clone, Copy)]
pub struct Comparison {
    pub operator: Operator,
    pub side: Side,
}

#[derive(Clone, Copy)]
pub enum Side {
    Left,
    Right,
}

/// What a count or a sum may come to, with both ends included.
#[derive(Clone)]
pub struct Bounds {
    pub least: Expr,
    pub most: Expr,
}

impl Mends {
    pub fn is_empty(&self) -> bool {
        self.distinct.is_empty()
            && self.forests.is_empty()
            && self.lists.is_empty()
            && self.totals.is_empty()
    }

    pub fn list(&self, slot: Slot) -> Option<&ListMends> {
        self.lists.iter().find(|list| list.slot == slot)
    }

    /// The mends of a field, which start out empty.
    pub fn list_mut(&mut self, slot: Slot) -> &mut ListMends {
        let known = self.lists.iter().position(|list| list.slot == slot);
        let index = known.unwrap_or(self.lists.len());
        if known.is_none() {
            self.lists.push(ListMends {
                slot,
                ..ListMends::default()
            });
        }
        &mut self.lists[index]
    }
}

impl Comparison {
    pub fn passes(self, subject: Int, other: Int) -> bool {
        let (left, right) = match self.side {
            Side::Left => (subject, other),
            Side::Right => (other, subject),
        };
        self.operator.apply(&left.into(), &right.into()) == Ok(true.into())
    }

    /// The amounts that pass against `other`, if they are one stretch. An amount that must not be 0
    /// is taken to be positive.
    pub fn bounds(self, other: &Expr) -> Option<Bounds> {
        let margin = Int::from(self.operator == Operator::Less);
        let far = Expr::number(FAR);
        let (least, most) = match (self.operator, self.side) {
            (Operator::Equal, _) => (other.clone(), other.clone()),
            (Operator::Unequal, _) if other.constant() == Some(0) => (Expr::number(1), far),
            (Operator::Unequal, _) => return None,
            (_, Side::Left) => return Some(Bounds::at_most(other.plus(-margin))),
            (_, Side::Right) => (other.plus(margin), far),
        };
        Some(Bounds { least, most })
    }
}

impl Bounds {
    pub fn at_most(most: Expr) -> Bounds {
        let least = Expr::number(-FAR);
        Bounds { least, most }
    }

    /// The limit at one end, if there is one.
    pub fn limit(&self, end: End) -> Option<&Expr> {
        let limit = match end {
            End::Lower => &self.least,
            End::Upper => &self.most,
        };
        let is_far = [Some(FAR), Some(-FAR)].contains(&limit.constant());
        (!is_far).then_some(limit)
    }

    /// The bounds on what is left of an amount when `part` is taken from it.
    pub fn less(&self, part: &Expr) -> Bounds {
        let lowered = |end, far| match self.limit(end) {
            Some(limit) => limit.clone().join(Operator::Subtract, part.clone()),
            None => Expr::number(far),
        };
        Bounds {
            least: lowered(End::Lower, -FAR),
            most: lowered(End::Upper, FAR),
        }
    }

    pub fn tighten(&mut self, other: &Bounds) {
        self.least = self.least.clone().join(Operator::Max, other.least.clone());
        self.most = self.most.clone().join(Operator::Min, other.most.clone());
    }
}
