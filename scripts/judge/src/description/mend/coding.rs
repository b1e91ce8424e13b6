//! How the values of a field become the cells of a grid, which are all numbers.

use crate::description::scope::Scope;
use crate::description::syntax::pattern::Pattern;
use crate::description::syntax::{Expr, Kind, Slot, Syntax};
use crate::description::value::{Int, Value};

pub enum Coding<'a> {
    /// A number within these bounds is its own cell.
    Range(Int, Int),
    /// A value is its index among these.
    Options(Vec<Value>),
    /// Each letter of a text is its code point.
    Letters(&'a Pattern),
}

impl<'a> Coding<'a> {
    /// The coding of a field, if its kind has one.
    pub fn of(syntax: &'a Syntax, slot: Slot, scope: &Scope) -> Option<Coding<'a>> {
        let coding = match &syntax.fields[slot].kind {
            Kind::Range(low, high) => {
                // Bounds may differ from turn to turn. This range is within all of them.
                let lows = scope.value(low).ok()?;
                let highs = scope.value(high).ok()?;
                Coding::Range(lows.numbers().max()?, highs.numbers().min()?)
            }
            Kind::Pattern(pattern) => Coding::Letters(pattern),
            Kind::Choice(options) => Coding::Options(options.clone()),
            Kind::In(list) => {
                let mut options = scope.summary(&Expr::Name(*list)).ok()?.sorted.clone();
                options.dedup();
                Coding::Options(options)
            }
            Kind::Bool => Coding::Range(0, 1),
            _ => return None,
        };
        Some(coding)
    }

    /// Takes as many cells as `old` had, and returns what they stand for now.
    pub fn decode(&self, old: &Value, cells: &mut impl Iterator<Item = Int>) -> Option<Value> {
        match self {
            Coding::Range(..) => cells.next().map(Value::from),
            Coding::Options(options) => options.get(cells.next()? as usize).cloned(),
            Coding::Letters(_) => {
                let codes = cells.take(old.letters()?.len());
                let text: Vec<char> = codes.filter_map(|it| char::from_u32(it as u32)).collect();
                Some(text.into())
            }
        }
    }

    /// The cells that stand for a value, if the field can hold it.
    pub fn cells_of(&self, value: &Value) -> Option<Vec<Int>> {
        match self {
            Coding::Letters(_) => Some(value.letters()?.iter().copied().map(code).collect()),
            _ => Some(vec![self.cell_of(value)?]),
        }
    }

    /// The cell for a value that takes just one.
    pub fn cell_of(&self, value: &Value) -> Option<Int> {
        match self {
            Coding::Range(..) => value.number(),
            Coding::Options(options) => Some(options.binary_search(value).ok()? as Int),
            Coding::Letters(_) => None,
        }
    }
}

pub fn code(letter: char) -> Int {
    u32::from(letter).into()
}
