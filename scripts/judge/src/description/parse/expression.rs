//! Expressions and conditions, with Python's precedence. From `disjunction` down to `atom`, each
//! method reads one level, and calls the next for its operands.

use super::types::{INTEGER, Item, Typed};
use super::{Parsed, Parser};
use crate::description::scope::Scope;
use crate::description::syntax::{Expr, Operator, Place};

/// A sign comes before any that it starts with. One that starts with `>` has its sides swapped.
const COMPARISONS: [(&str, Operator); 6] = [
    ("==", Operator::Equal),
    ("!=", Operator::Unequal),
    ("<=", Operator::AtMost),
    (">=", Operator::AtMost),
    ("<", Operator::Less),
    (">", Operator::Less),
];
const SUMS: [(&str, Operator); 2] = [("+", Operator::Add), ("-", Operator::Subtract)];
const PRODUCTS: [(&str, Operator); 3] = [
    ("*", Operator::Multiply),
    ("/", Operator::Divide),
    ("%", Operator::Remainder),
];

impl Parser<'_> {
    pub fn condition(&mut self) -> Parsed<Expr> {
        let place = self.place();
        let typed = self.enclosed(Parser::disjunction)?;
        if typed.item == Item::Truth {
            return Ok(typed.expr);
        }
        if self.rest.starts_with('=') {
            return Err(self.expected("== to compare"));
        }
        Err(place.fault("expected a condition, such as a < b or distinct(a)"))
    }

    /// Reads one number, such as a bound.
    pub fn number(&mut self) -> Parsed<Typed> {
        let place = self.place();
        let typed = self.sum()?;
        if typed.is_list() || !matches!(typed.item, Item::Number(_)) {
            return Err(place.fault("expected one number, not a list, a text or a condition"));
        }
        let is_constant = typed.expr.names().is_empty() && self.unfilled.is_none();
        if is_constant && let Err(trouble) = Scope::default().value(&typed.expr) {
            return Err(place.fault(format!("this has no value: {trouble}")));
        }
        Ok(typed)
    }

    pub fn integer(&mut self) -> Parsed<Expr> {
        let place = self.place();
        let typed = self.number()?;
        if typed.item != INTEGER {
            return Err(place.fault("expected an integer"));
        }
        Ok(typed.expr)
    }

    /// Reads an expression of any type.
    pub fn disjunction(&mut self) -> Parsed<Typed> {
        self.chain(&[("or", Operator::Or)], Parser::conjunction)
    }

    fn conjunction(&mut self) -> Parsed<Typed> {
        self.chain(&[("and", Operator::And)], Parser::comparison)
    }

    /// `a < b < c` is `a < b and b < c`.
    fn comparison(&mut self) -> Parsed<Typed> {
        let place = self.place();
        if self.eat_token("not") {
            let negated = self.nested(Parser::comparison)?;
            return negated.join_at(Operator::Equal, Typed::constant(false, Item::Truth), place);
        }
        let mut left = self.sum()?;
        let mut all: Option<Typed> = None;
        while let Some((sign, operator)) = self.eat_operator(&COMPARISONS) {
            let right = self.sum()?;
            let link = if sign.starts_with('>') {
                right.clone().join_at(operator, left, place)?
            } else {
                left.join_at(operator, right.clone(), place)?
            };
            all = match all {
                Some(earlier) => Some(earlier.join_at(Operator::And, link, place)?),
                None => Some(link),
            };
            left = right;
        }
        Ok(all.unwrap_or(left))
    }

    fn sum(&mut self) -> Parsed<Typed> {
        self.chain(&SUMS, Parser::product)
    }

    fn product(&mut self) -> Parsed<Typed> {
        self.chain(&PRODUCTS, Parser::power)
    }

    fn power(&mut self) -> Parsed<Typed> {
        let place = self.place();
        if self.eat_token("-") {
            let negated = self.nested(Parser::power)?;
            return Typed::constant(0, INTEGER).join_at(Operator::Subtract, negated, place);
        }
        let mut base = self.atom()?;
        while self.eat("[") {
            base = self.indexed(base, place)?;
        }
        self.skip_free_spaces();
        if self.rest.starts_with("**") || self.rest.starts_with("//") {
            return Err(self.expected("^ for a power, or / to divide"));
        }
        if self.eat_token("^") {
            return base.join_at(Operator::Power, self.nested(Parser::power)?, place);
        }
        Ok(base)
    }

    /// Reads an index, after its opening bracket.
    fn indexed(&mut self, list: Typed, place: Place) -> Parsed<Typed> {
        let index = self.enclosed(Parser::sum)?;
        self.expect("]", "] to end the index")?;
        if index.item != INTEGER || !list.is_sequence() {
            return Err(place.fault("expected a list or a text, indexed by an integer"));
        }
        Ok(Typed {
            expr: list.expr.join(Operator::Index, index.expr),
            item: list.item,
            depth: list.depth.saturating_sub(1) + index.depth,
        })
    }

    fn atom(&mut self) -> Parsed<Typed> {
        let place = self.place();
        if self.eat("?") {
            self.unfilled.get_or_insert(place);
            Ok(Typed::constant(1, INTEGER))
        } else if self.eat("(") {
            let inner = self.enclosed(Parser::disjunction)?;
            self.expect(")", "an operator or )")?;
            Ok(inner)
        } else if self.rest.starts_with('"') {
            Ok(Typed::constant(self.quoted()?.as_str(), Item::Text))
        } else if self.rest.starts_with(|c: char| c.is_ascii_digit()) {
            self.numeral()
        } else if self.at_call() {
            self.call()
        } else {
            let slot = self.known_name()?;
            Ok(self.typed(slot))
        }
    }

    /// Reads operands with any of these operators between them, and joins them from the left.
    fn chain(
        &mut self,
        operators: &[(&str, Operator)],
        operand: fn(&mut Self) -> Parsed<Typed>,
    ) -> Parsed<Typed> {
        let mut left = operand(self)?;
        loop {
            let place = self.place();
            let Some((_, operator)) = self.eat_operator(operators) else {
                return Ok(left);
            };
            left = left.join_at(operator, operand(self)?, place)?;
        }
    }

    fn eat_operator<'s>(&mut self, table: &[(&'s str, Operator)]) -> Option<(&'s str, Operator)> {
        table.iter().copied().find(|(sign, _)| self.eat_token(sign))
    }
}
