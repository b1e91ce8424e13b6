//! Bounds, counts and conditions.
//!
//! The parser leaves few forms: `a > b` is `b < a`, `-a` is `0 - a`, `not a` is `a == false`, and
//! both sides of an operator have the same number of decimal places.

use std::ops::Range;

use super::operator::Operator;
use crate::description::value::{Int, Value};

/// The index of a field.
pub type Slot = usize;

#[derive(Clone, PartialEq)]
pub enum Expr {
    Constant(Value),
    Name(Slot),
    Binary(Operator, Box<[Expr; 2]>),
    Call(Function, Vec<Expr>),
}

/// A function looks at whole lists.
#[derive(Clone, Copy, PartialEq)]
pub enum Function {
    Len,
    /// The length of each text in a list, which is what `len` means in `sum(len(w))`. Within a
    /// turn of the list's loop, it is the length of that turn's text.
    Lengths,
    Sum,
    Min,
    Max,
    Gcd,
    Count,
    Distinct,
    Ascending,
    Descending,
    Simple,
    /// Its two lists are followed by their two lower bounds and their two upper ones.
    Connected,
    /// It has the arguments of `Connected`.
    Tree,
    Acyclic,
    Symmetric,
}

/// One end of a range.
#[derive(Clone, Copy, PartialEq)]
pub enum End {
    Lower,
    Upper,
}

impl End {
    pub fn opposite(self) -> End {
        match self {
            End::Lower => End::Upper,
            End::Upper => End::Lower,
        }
    }
}

impl Expr {
    pub fn number(number: Int) -> Expr {
        Expr::Constant(number.into())
    }

    /// Applies an operator. Where both sides are constant, the result is worked out at once.
    pub fn join(self, operator: Operator, right: Expr) -> Expr {
        if let (Expr::Constant(left), Expr::Constant(right)) = (&self, &right)
            && let Ok(value) = operator.apply(left, right)
        {
            return Expr::Constant(value);
        }
        Expr::Binary(operator, Box::new([self, right]))
    }

    pub fn plus(&self, number: Int) -> Expr {
        self.clone().join(Operator::Add, Expr::number(number))
    }

    /// The two sides of an operator, or the arguments of a function.
    pub fn parts(&self) -> &[Expr] {
        match self {
            Expr::Binary(_, sides) => &sides[..],
            Expr::Call(_, arguments) => arguments,
            _ => &[],
        }
    }

    /// Whether `test` holds for the expression or for anything in it.
    pub fn any(&self, test: &impl Fn(&Expr) -> bool) -> bool {
        test(self) || self.parts().iter().any(|part| part.any(test))
    }

    /// Replaces each part for which `by` returns something, and looks no deeper there.
    pub fn replace(&self, by: &impl Fn(&Expr) -> Option<Expr>) -> Expr {
        if let Some(replacement) = by(self) {
            return replacement;
        }
        match self {
            Expr::Binary(operator, sides) => {
                sides[0].replace(by).join(*operator, sides[1].replace(by))
            }
            Expr::Call(function, arguments) => {
                let arguments = arguments.iter().map(|argument| argument.replace(by));
                Expr::Call(*function, arguments.collect())
            }
            _ => self.clone(),
        }
    }

    /// Whether any of these fields occurs in it.
    pub fn mentions(&self, slots: &Range<Slot>) -> bool {
        self.any(&|part| part.name().is_some_and(|slot| slots.contains(&slot)))
    }

    pub fn uses(&self, slot: Slot) -> bool {
        self.mentions(&(slot..slot + 1))
    }

    /// The field, if the expression is just a name.
    pub fn name(&self) -> Option<Slot> {
        match self {
            Expr::Name(slot) => Some(*slot),
            _ => None,
        }
    }

    /// The fields that occur in it, from left to right and as often as they do.
    pub fn names(&self) -> Vec<Slot> {
        let mut names = Vec::new();
        self.gather_names(&mut names);
        names
    }

    /// The field in it that comes last in the input.
    pub fn last_name(&self) -> Option<Slot> {
        self.names().into_iter().max()
    }

    fn gather_names(&self, names: &mut Vec<Slot>) {
        if let Expr::Name(slot) = self {
            names.push(*slot);
        }
        for part in self.parts() {
            part.gather_names(names);
        }
    }

    /// The number, if the expression is just a number.
    pub fn constant(&self) -> Option<Int> {
        match self {
            Expr::Constant(value) => value.number(),
            _ => None,
        }
    }

    /// The field `n` and what is added to it, if the expression is `n`, `n+c` or `n-c`.
    pub fn shifted_name(&self) -> Option<(Slot, Int)> {
        match (self, self.parts()) {
            (Expr::Name(slot), _) => Some((*slot, 0)),
            (Expr::Binary(Operator::Add, _), [n, c]) => Some((n.name()?, c.constant()?)),
            (Expr::Binary(Operator::Subtract, _), [n, c]) => {
                Some((n.name()?, c.constant()?.checked_neg()?))
            }
            _ => None,
        }
    }
}
