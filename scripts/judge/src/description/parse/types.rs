//! The types of expressions. They are checked while parsing, and then forgotten.

use crate::description::fault::{LineColumn, Parsed};
use crate::description::syntax::{Expr, Operator};
use crate::description::value::{Int, Value};

pub const MAX_PLACES: u32 = 18;

/// What the single values of an expression are.
#[derive(Clone, Copy, PartialEq)]
pub enum Item {
    /// A number with so many decimal places.
    Number(u32),
    Text,
    Truth,
}

pub const INTEGER: Item = Item::Number(0);

#[derive(Clone)]
pub struct Typed {
    pub expr: Expr,
    pub item: Item,
    /// How many lists deep its items are: 0 for a single value, and 2 for a grid of numbers.
    pub depth: usize,
}

/// An operator does not fit the types of its sides. The text says what was expected.
pub struct Mismatch(&'static str);

impl Typed {
    pub fn single(expr: Expr, item: Item) -> Typed {
        Typed {
            expr,
            item,
            depth: 0,
        }
    }

    pub fn constant(value: impl Into<Value>, item: Item) -> Typed {
        Typed::single(Expr::Constant(value.into()), item)
    }

    pub fn is_list(&self) -> bool {
        self.depth > 0
    }

    /// Whether it has a length and can be indexed, as a list or a text.
    pub fn is_sequence(&self) -> bool {
        self.is_list() || self.item == Item::Text
    }

    pub fn places(&self) -> u32 {
        match self.item {
            Item::Number(places) => places,
            Item::Text | Item::Truth => 0,
        }
    }

    /// The same number with so many places, which are at least as many as it has.
    pub fn scaled(self, places: u32) -> Expr {
        let more = places - self.places();
        if more == 0 {
            return self.expr;
        }
        let factor = Expr::number(Int::pow(10, more));
        self.expr.join(Operator::Multiply, factor)
    }

    /// Applies an operator, or gives a fault at `place` if it does not fit the two types.
    pub fn join_at(self, operator: Operator, right: Typed, place: LineColumn) -> Parsed<Typed> {
        self.join(operator, right)
            .map_err(|Mismatch(advice)| place.fault(advice))
    }

    pub fn join(self, operator: Operator, right: Typed) -> Result<Typed, Mismatch> {
        let item = self.item_of_result(operator, &right)?;
        let depth = self.depth.max(right.depth);
        // The places of a product add up. Any other operator needs them equal on both sides.
        let expr = if operator == Operator::Multiply {
            self.expr.join(operator, right.expr)
        } else {
            let places = self.places().max(right.places());
            self.scaled(places).join(operator, right.scaled(places))
        };
        Ok(Typed { expr, item, depth })
    }

    fn item_of_result(&self, operator: Operator, right: &Typed) -> Result<Item, Mismatch> {
        use Operator::*;
        let are_numbers = matches!((self.item, right.item), (Item::Number(_), Item::Number(_)));
        let are_alike = self.item == right.item;
        let most_places = self.places().max(right.places());
        let all_places = self.places() + right.places();
        match operator {
            And | Or if are_alike && self.item == Item::Truth => Ok(Item::Truth),
            And | Or => Err(Mismatch("expected a condition, such as a < b")),
            Equal | Unequal | Less | AtMost if are_numbers || are_alike => Ok(Item::Truth),
            Divide | Remainder | Power if most_places > 0 => Err(Mismatch(
                "expected integers on both sides of /, % and ^: for a / 2 < b, write a < 2 * b",
            )),
            Multiply if are_numbers && all_places <= MAX_PLACES => Ok(Item::Number(all_places)),
            Multiply => Err(Mismatch(
                "expected numbers on both sides of *, of 18 places in all",
            )),
            _ if are_numbers => Ok(Item::Number(most_places)),
            _ => Err(Mismatch(
                "expected two numbers, or two texts to compare, as in n == 1 or s[1] == \"1\"",
            )),
        }
    }
}
