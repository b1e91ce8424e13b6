//! When two numbers, as they are written, are the same.

use crate::problem::settings::Compare;

/// How far a decimal may be off.
#[derive(Clone, Copy)]
pub struct Tolerance {
    error: f64,
    /// A relative error of that size is allowed too.
    is_relative: bool,
}

impl Tolerance {
    pub fn of(how: Compare) -> Option<Tolerance> {
        match how {
            Compare::Float(error) => Some(Tolerance {
                error,
                is_relative: true,
            }),
            Compare::Absolute(error) => Some(Tolerance {
                error,
                is_relative: false,
            }),
            Compare::Lines | Compare::Tokens | Compare::Exact => None,
        }
    }
}

/// Integers must be equal to the last digit, whatever their size. With a tolerance, a decimal may
/// be off by that much. Where an integer was expected, only an absolute error is allowed.
pub fn same(expected: &str, got: &str, tolerance: Option<Tolerance>) -> bool {
    let (Some(expected_value), Some(got_value)) = (finite(expected), finite(got)) else {
        return expected == got || same_special(expected, got);
    };
    if is_integer(expected) && is_integer(got) {
        return Exact::of(expected) == Exact::of(got);
    }
    let Some(tolerance) = tolerance else {
        if is_integer(expected) || is_integer(got) {
            return Exact::of(expected) == Exact::of(got);
        }
        return expected_value == got_value;
    };
    // The slack lets an error of exactly the tolerance pass, which rounding might not.
    const SLACK: f64 = 1.0 + 1e-9;
    let scale = if is_integer(expected) || !tolerance.is_relative {
        1.0
    } else {
        expected_value.abs().max(1.0)
    };
    (expected_value - got_value).abs() <= tolerance.error * scale * SLACK
}

fn finite(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.is_finite())
}

fn is_integer(text: &str) -> bool {
    !text.contains(['.', 'e', 'E'])
}

/// Whether both are NaN or the same infinity, which each language spells in its own way.
fn same_special(expected: &str, got: &str) -> bool {
    // A number that is merely too large for an `f64` is no infinity.
    if expected.contains(char::is_numeric) || got.contains(char::is_numeric) {
        return false;
    }
    match (expected.parse::<f64>(), got.parse::<f64>()) {
        (Ok(expected), Ok(got)) => expected == got || (expected.is_nan() && got.is_nan()),
        _ => false,
    }
}

/// A number with all its digits, in the one form that its value has.
#[derive(Default, PartialEq)]
struct Exact {
    is_negative: bool,
    /// They have no zero at either end, so zero itself has none.
    digits: String,
    power_of_ten: i64,
}

impl Exact {
    fn of(text: &str) -> Exact {
        let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let joined = [whole, fraction].concat();
        let unsigned = joined.trim_start_matches(['+', '-', '0']);
        let digits = unsigned.trim_end_matches('0');
        if digits.is_empty() {
            return Exact::default();
        }
        // The number is finite, so an exponent that does not fit is a very negative one.
        let exponent: i32 = exponent.parse().unwrap_or(i32::MIN);
        let zeros_at_end = unsigned.len() - digits.len();
        Exact {
            is_negative: text.starts_with('-'),
            digits: digits.to_owned(),
            power_of_ten: i64::from(exponent) + zeros_at_end as i64 - fraction.len() as i64,
        }
    }
}
