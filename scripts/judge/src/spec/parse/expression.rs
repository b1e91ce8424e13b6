//! Expressions and conditions, with Python's precedence, and their types.

use super::{Parsed, Parser};
use crate::spec::scope::Scope;
use crate::spec::syntax::{Expr, Function, Kind, Operator, Place, Slot};
use crate::spec::value::{Int, Value};

const MAX_PLACES: u32 = 18;

/// Each with how it is called.
pub const FUNCTIONS: [(&str, Function, &str); 13] = [
    ("len", Function::Len, "a list or a text"),
    ("sum", Function::Sum, "a list of numbers"),
    ("min", Function::Min, "a list, or several numbers"),
    ("max", Function::Max, "a list, or several numbers"),
    (
        "count",
        Function::Count,
        "a list of numbers and a number, or texts and a text",
    ),
    ("distinct", Function::Distinct, "one or more lists"),
    ("ascending", Function::Ascending, "a list"),
    ("descending", Function::Descending, "a list"),
    (
        "simple",
        Function::Simple,
        "two lists of integers, after their repeat",
    ),
    (
        "connected",
        Function::Connected,
        "the names of two lists with ranges, after their repeat",
    ),
    (
        "tree",
        Function::Tree,
        "the names of two lists with ranges, after their repeat",
    ),
    (
        "acyclic",
        Function::Acyclic,
        "two lists of integers, after their repeat",
    ),
    (
        "symmetric",
        Function::Symmetric,
        "a list of texts or of lists",
    ),
];

#[derive(Clone, Copy, PartialEq)]
pub enum Type {
    /// With so many decimal places.
    Number(u32),
    Text,
    Truth,
}

const INTEGER: Type = Type::Number(0);

#[derive(Clone)]
pub struct Typed {
    pub expr: Expr,
    pub of: Type,
    /// How many lists deep its items are.
    pub depth: usize,
}

impl Typed {
    fn constant(value: Value, of: Type) -> Typed {
        Typed {
            expr: Expr::Constant(value),
            of,
            depth: 0,
        }
    }

    pub fn places(&self) -> u32 {
        if let Type::Number(places) = self.of {
            places
        } else {
            0
        }
    }

    /// As a number with at least as many places as it has.
    pub fn scaled(self, places: u32) -> Expr {
        match places - self.places() {
            0 => self.expr,
            more => self
                .expr
                .join(Operator::Multiply, Expr::number(Int::pow(10, more))),
        }
    }

    fn join(self, operator: Operator, right: Typed, place: Place) -> Parsed<Typed> {
        use Operator::*;
        let (depth, places) = (
            self.depth.max(right.depth),
            self.places().max(right.places()),
        );
        let of = match (operator, self.of, right.of) {
            (And | Or, Type::Truth, Type::Truth) => Type::Truth,
            (And | Or, ..) => return Err(place.fault("expected a condition, such as a < b")),
            (Equal | Unequal | Less | AtMost, Type::Number(_), Type::Number(_)) => Type::Truth,
            (Equal | Unequal | Less | AtMost, left, right) if left == right => Type::Truth,
            (Divide | Remainder | Power, ..) if places > 0 => {
                return Err(place.fault("expected integers on both sides of /, % and ^"));
            }
            (Multiply, Type::Number(a), Type::Number(b)) if a + b <= MAX_PLACES => {
                let expr = self.expr.join(Multiply, right.expr);
                return Ok(Typed {
                    expr,
                    of: Type::Number(a + b),
                    depth,
                });
            }
            (Multiply, ..) => return Err(place.fault("expected numbers, of 18 places in all")),
            (_, Type::Number(_), Type::Number(_)) => Type::Number(places),
            _ => return Err(place.fault("expected two numbers, or two texts to compare")),
        };
        Ok(Typed {
            expr: self.scaled(places).join(operator, right.scaled(places)),
            of,
            depth,
        })
    }
}

impl Parser<'_> {
    pub(super) fn condition(&mut self) -> Parsed<Expr> {
        let place = self.place();
        match self.enclosed(false, Parser::either)? {
            Typed {
                expr,
                of: Type::Truth,
                ..
            } => Ok(expr),
            _ if self.rest.starts_with('=') => Err(self.expected("== to compare")),
            _ => Err(place.fault("expected a condition, such as a < b or distinct(a)")),
        }
    }

    /// One number, such as a bound.
    pub(super) fn number(&mut self) -> Parsed<Typed> {
        let (place, typed) = (self.place(), self.sum()?);
        if typed.depth > 0 || !matches!(typed.of, Type::Number(_)) {
            return Err(place.fault("expected one number, not a list, a text or a condition"));
        } else if typed.expr.names().is_empty()
            && self.unfilled.is_none()
            && let Err(trouble) = Scope::default().value(&typed.expr)
        {
            return Err(place.fault(format!("this has no value: {trouble}")));
        }
        Ok(typed)
    }

    pub(super) fn integer(&mut self) -> Parsed<Expr> {
        let (place, typed) = (self.place(), self.number()?);
        if typed.of == INTEGER {
            Ok(typed.expr)
        } else {
            Err(place.fault("expected an integer"))
        }
    }

    fn chain(
        &mut self,
        operators: &[(&str, Operator)],
        operand: fn(&mut Self) -> Parsed<Typed>,
    ) -> Parsed<Typed> {
        let mut left = operand(self)?;
        loop {
            let place = self.place();
            match operators.iter().find(|(sign, _)| self.eat_token(sign)) {
                Some(&(_, operator)) => left = left.join(operator, operand(self)?, place)?,
                None => return Ok(left),
            }
        }
    }

    fn either(&mut self) -> Parsed<Typed> {
        self.chain(&[("or", Operator::Or)], |parser| {
            parser.chain(&[("and", Operator::And)], Parser::comparison)
        })
    }

    /// `a < b < c` is `a < b and b < c`.
    fn comparison(&mut self) -> Parsed<Typed> {
        use Operator::*;
        let place = self.place();
        if self.eat_token("not") {
            let no = Typed::constant(false.into(), Type::Truth);
            return self.nested(Parser::comparison)?.join(Equal, no, place);
        }
        let signs = [
            ("==", Equal),
            ("!=", Unequal),
            ("<=", AtMost),
            (">=", AtMost),
            ("<", Less),
            (">", Less),
        ];
        let (mut left, mut all) = (self.sum()?, None::<Typed>);
        while let Some(&(sign, operator)) = signs.iter().find(|(sign, _)| self.eat_token(sign)) {
            let right = self.sum()?;
            let (a, b) = if sign.starts_with('>') {
                (right.clone(), left)
            } else {
                (left, right.clone())
            };
            let this = a.join(operator, b, place)?;
            all = Some(if let Some(all) = all {
                all.join(And, this, place)?
            } else {
                this
            });
            left = right;
        }
        Ok(all.unwrap_or(left))
    }

    fn sum(&mut self) -> Parsed<Typed> {
        use Operator::*;
        self.chain(&[("+", Add), ("-", Subtract)], |parser| {
            parser.chain(
                &[("*", Multiply), ("/", Divide), ("%", Remainder)],
                Parser::power,
            )
        })
    }

    fn power(&mut self) -> Parsed<Typed> {
        let place = self.place();
        if self.eat_token("-") {
            let zero = Typed::constant(Value::Small(0), INTEGER);
            return zero.join(Operator::Subtract, self.nested(Parser::power)?, place);
        }
        let mut base = self.atom()?;
        while self.eat("[") {
            let index = self.enclosed(false, Parser::sum)?;
            self.expect("]", "] to end the index")?;
            if index.of != INTEGER || (base.depth == 0 && base.of != Type::Text) {
                return Err(place.fault("expected a list or a text, indexed by an integer"));
            }
            base.depth = base.depth.saturating_sub(1) + index.depth;
            base.expr = base.expr.join(Operator::Index, index.expr);
        }
        self.gap();
        if self.rest.starts_with("**") || self.rest.starts_with("//") {
            return Err(self.expected("^ for a power, or / to divide"));
        } else if self.eat_token("^") {
            return base.join(Operator::Power, self.nested(Parser::power)?, place);
        }
        Ok(base)
    }

    fn atom(&mut self) -> Parsed<Typed> {
        let place = self.place();
        if self.eat("?") {
            self.unfilled.get_or_insert(place);
            Ok(Typed::constant(Value::Small(1), INTEGER))
        } else if self.eat("(") {
            let inner = self.enclosed(false, Parser::either)?;
            self.expect(")", "an operator or )").map(|()| inner)
        } else if self.rest.starts_with('"') {
            Ok(Typed::constant(self.quoted()?.as_str().into(), Type::Text))
        } else if self.rest.starts_with(|c: char| c.is_ascii_digit()) {
            self.literal()
        } else if let Some(&function) = FUNCTIONS.iter().find(|entry| entry.0 == self.word()) {
            self.call(function)
        } else {
            self.known_name().map(|slot| self.typed(slot))
        }
    }

    pub(super) fn typed(&self, slot: Slot) -> Typed {
        let field = &self.fields[slot];
        let of = match &field.kind {
            Kind::In(list) => self.typed(*list).of,
            _ if field.is_text() => Type::Text,
            _ => Type::Number(field.places),
        };
        let depth = field
            .loops
            .iter()
            .filter(|id| !self.open.contains(id))
            .count();
        Typed {
            expr: Expr::Name(slot),
            of,
            depth,
        }
    }

    fn literal(&mut self) -> Parsed<Typed> {
        let place = self.place();
        let whole = self.digits();
        let has_point = matches!(self.rest.as_bytes(), [b'.', b'0'..=b'9', ..]) && self.eat(".");
        let fraction = if has_point {
            self.digits()
        } else {
            String::new()
        };
        let power = (self.eat("e") || self.eat("E")).then(|| self.digits());
        if let [b',', next, b'0'..=b'9', b'0'..=b'9', ..] = self.rest.as_bytes()
            && (*next == b'0' || (next.is_ascii_digit() && !self.commas_separate))
        {
            return Err(place.fault("write a number without commas: 100000, 100_000 or 1e5"));
        } else if power.as_deref() == Some("") {
            return Err(self.expected("a power of ten, as in 2e5; a decimal is written 0.001"));
        } else if !self.word().is_empty() {
            return Err(self.expected("an operator, as in 2*n"));
        }
        let too_large = || place.fault("expected a number below 10^38, of at most 18 places");
        let digits: Int = format!("{whole}{fraction}")
            .parse()
            .map_err(|_| too_large())?;
        let places = Some(fraction.len() as u32)
            .filter(|&p| p <= MAX_PLACES)
            .ok_or_else(too_large)?;
        let Some(power) = power else {
            return Ok(Typed::constant(digits.into(), Type::Number(places)));
        };
        let factor = power
            .parse()
            .ok()
            .and_then(|power| Int::checked_pow(10, power));
        let number = factor
            .and_then(|factor| digits.checked_mul(factor))
            .ok_or_else(too_large)?;
        if number % Int::pow(10, places) != 0 {
            return Err(place.fault("expected an integer; a decimal is written without e"));
        }
        Ok(Typed::constant(
            (number / Int::pow(10, places)).into(),
            INTEGER,
        ))
    }

    fn digits(&mut self) -> String {
        let end = self.rest.find(|c: char| !c.is_ascii_digit() && c != '_');
        let (digits, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        self.rest = rest;
        digits.replace('_', "")
    }

    fn call(&mut self, (name, function, usage): (&str, Function, &str)) -> Parsed<Typed> {
        use Function::*;
        let place = self.place();
        self.eat(name);
        self.expect("(", &format!("( after the function {name}"))?;
        let mut all = vec![self.enclosed(true, Parser::either)?];
        while self.eat(",") {
            all.push(self.enclosed(true, Parser::either)?);
        }
        self.expect(")", "a comma or )")?;
        let misuse = || place.fault(format!("{name} takes {usage}"));
        let levels = |list: &Typed| list.depth + usize::from(list.of == Type::Text);
        let is_edges = |list: &Typed| list.depth == 1 && list.of == INTEGER;
        let mut arguments: Vec<Expr> = all.iter().map(|typed| typed.expr.clone()).collect();
        let of = match (function, &all[..]) {
            (Min | Max, [first, rest @ ..]) if !rest.is_empty() => {
                let operator = if function == Min {
                    Operator::Min
                } else {
                    Operator::Max
                };
                return rest
                    .iter()
                    .try_fold(first.clone(), |a, b| a.join(operator, b.clone(), place));
            }
            (Len, [list]) if levels(list) > 0 => INTEGER,
            (Sum, [list]) if list.depth > 0 && list.of != Type::Text => Type::Number(list.places()),
            (Min | Max, [list]) if list.depth > 0 => list.of,
            (Count, [list, item]) if levels(list) > 0 && item.depth == 0 => {
                if (list.of == Type::Text) != (item.of == Type::Text) {
                    return Err(misuse());
                }
                let places = list.places().max(item.places());
                arguments = vec![list.clone().scaled(places), item.clone().scaled(places)];
                INTEGER
            }
            (Distinct, [list]) | (Ascending | Descending, [list]) if levels(list) > 0 => {
                Type::Truth
            }
            (Distinct, lists) if lists.iter().all(|list| list.depth > 0) => Type::Truth,
            (Symmetric, [grid]) if levels(grid) == 2 || grid.depth == 2 => Type::Truth,
            (Simple | Acyclic, [u, v]) if is_edges(u) && is_edges(v) => Type::Truth,
            (Connected | Tree, [u, v]) if is_edges(u) && is_edges(v) => {
                let range = |end: &Typed| self.fields[end.expr.name()?].range();
                let (u, v) = range(u).zip(range(v)).ok_or_else(misuse)?;
                arguments.extend([u.0, v.0, u.1, v.1].map(Expr::clone));
                Type::Truth
            }
            _ => return Err(misuse()),
        };
        Ok(Typed {
            expr: Expr::Call(function, arguments),
            of,
            depth: 0,
        })
    }
}
