//! The operators, and what each comes to. The parser has checked the types of its sides.

use std::fmt;

use crate::description::value::{Int, Value};

/// An operator works on lists item by item.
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
    /// How far apart two numbers are. `abs(a)` is the distance of `a` and 0.
    Distance,
    Gcd,
    Index,
    And,
    Or,
    Equal,
    Unequal,
    Less,
    AtMost,
}

/// Why an expression has no value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trouble {
    Unset,
    NotANumber,
    NotAList,
    EmptyList,
    UnequalLengths,
    IndexOutside,
    Overflow,
    NegativePower,
    DivisionByZero,
    NegativeCount,
    TooMuchWork,
    AmbiguousPattern,
}

impl Operator {
    /// On lists it goes item by item, and a single value stands beside each item of a list.
    pub fn apply(self, left: &Value, right: &Value) -> Result<Value, Trouble> {
        if self == Operator::Index {
            return index(left, right);
        }
        match (left, right) {
            (Value::List(lefts), Value::List(rights)) => {
                if lefts.len() != rights.len() {
                    return Err(Trouble::UnequalLengths);
                }
                let pairs = lefts.iter().zip(rights.iter());
                list_of(pairs.map(|(left, right)| self.apply(left, right)))
            }
            (Value::List(lefts), _) => list_of(lefts.iter().map(|left| self.apply(left, right))),
            (_, Value::List(rights)) => list_of(rights.iter().map(|right| self.apply(left, right))),
            _ => self.apply_to_single(left, right),
        }
    }

    fn apply_to_single(self, left: &Value, right: &Value) -> Result<Value, Trouble> {
        match self {
            Operator::Equal => Ok((left == right).into()),
            Operator::Unequal => Ok((left != right).into()),
            Operator::Less => Ok((left < right).into()),
            Operator::AtMost => Ok((left <= right).into()),
            // A truth is 0 or 1.
            Operator::Min | Operator::And => Ok(left.min(right).clone()),
            Operator::Max | Operator::Or => Ok(left.max(right).clone()),
            _ => {
                let left = left.number().ok_or(Trouble::NotANumber)?;
                let right = right.number().ok_or(Trouble::NotANumber)?;
                Ok(self.calculate(left, right)?.into())
            }
        }
    }

    fn calculate(self, left: Int, right: Int) -> Result<Int, Trouble> {
        let result = match self {
            Operator::Add => left.checked_add(right),
            Operator::Subtract => left.checked_sub(right),
            Operator::Multiply => left.checked_mul(right),
            Operator::Distance => Int::try_from(left.abs_diff(right)).ok(),
            Operator::Gcd => gcd(left, right),
            Operator::Power if right < 0 => return Err(Trouble::NegativePower),
            Operator::Power => power(left, right),
            Operator::Divide | Operator::Remainder if right == 0 => {
                return Err(Trouble::DivisionByZero);
            }
            Operator::Divide => quotient(left, right),
            Operator::Remainder => remainder(left, right),
            _ => return Err(Trouble::NotANumber),
        };
        result.ok_or(Trouble::Overflow)
    }
}

fn list_of(items: impl Iterator<Item = Result<Value, Trouble>>) -> Result<Value, Trouble> {
    Ok(items.collect::<Result<Vec<Value>, Trouble>>()?.into())
}

/// An item of a list or a letter of a text, counted from 1. A list of positions picks a list.
fn index(list: &Value, position: &Value) -> Result<Value, Trouble> {
    if let Value::List(positions) = position {
        return list_of(positions.iter().map(|position| index(list, position)));
    }
    let position = position.number().unwrap_or(0);
    if !(1..=list.length() as Int).contains(&position) {
        return Err(Trouble::IndexOutside);
    }
    let at = position as usize - 1;
    match list.letters() {
        Some(letters) => Ok(vec![letters[at]].into()),
        None => Ok(list.items()[at].clone()),
    }
}

fn power(base: Int, exponent: Int) -> Option<Int> {
    base.checked_pow(u32::try_from(exponent).ok()?)
}

/// It is never negative, and the gcd of a number and 0 is the size of that number.
pub fn gcd(left: Int, right: Int) -> Option<Int> {
    let mut a = left.unsigned_abs();
    let mut b = right.unsigned_abs();
    while b != 0 {
        (a, b) = (b, a % b);
    }
    Int::try_from(a).ok()
}

/// Division rounds down, as in Python.
fn quotient(dividend: Int, divisor: Int) -> Option<Int> {
    let is_inexact = dividend.checked_rem(divisor)? != 0;
    let is_negative = (dividend < 0) != (divisor < 0);
    Some(dividend / divisor - Int::from(is_inexact && is_negative))
}

/// A remainder has the sign of the divisor, as in Python.
fn remainder(dividend: Int, divisor: Int) -> Option<Int> {
    let multiple = quotient(dividend, divisor)?.wrapping_mul(divisor);
    Some(dividend.wrapping_sub(multiple))
}

impl fmt::Display for Trouble {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Trouble::Unset => "it uses a name that has no value here",
            Trouble::NotANumber => "it needs a number",
            Trouble::NotAList => "it needs a list",
            Trouble::EmptyList => "its list is empty",
            Trouble::UnequalLengths => "its lists differ in length",
            Trouble::IndexOutside => "an index is outside its list",
            Trouble::Overflow => "its arithmetic passes 10^38",
            Trouble::NegativePower => "it has a negative power",
            Trouble::DivisionByZero => "it divides by 0",
            Trouble::NegativeCount => "its count is negative",
            Trouble::TooMuchWork => "it takes more than 10^9 steps",
            Trouble::AmbiguousPattern => "its pattern can match in too many ways to try them all",
        })
    }
}
