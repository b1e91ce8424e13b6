//! Compares what a function returned with what it should have returned.

use std::collections::HashMap;
use std::fmt;

use super::number::{self, Tolerance};
use crate::support::json::Value;
use crate::support::text;

/// The first place at which two values differ.
pub struct ValueDifference {
    /// The way there, such as `[1][0]`. It is empty if the values differ as wholes.
    path: String,
    /// The two values at that place, cut short.
    expected: String,
    got: String,
    /// What the shortened values may not show, such as their lengths.
    remark: Option<String>,
}

impl ValueDifference {
    fn between(expected: &Value, got: &Value) -> ValueDifference {
        const SHOWN: usize = 50;
        let show = |value: &Value| text::visible(text::clip(&value.to_string(), SHOWN));
        ValueDifference {
            path: String::new(),
            expected: show(expected),
            got: show(got),
            remark: remark(expected, got),
        }
    }

    /// The same difference, as seen from the list or the object that holds it.
    fn inside(mut self, index: impl fmt::Debug) -> ValueDifference {
        self.path = format!("[{index:?}]{}", self.path);
        self
    }

    pub fn has_decimal_point(&self) -> bool {
        self.expected.contains('.') || self.got.contains('.')
    }
}

impl fmt::Display for ValueDifference {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if !self.path.is_empty() {
            write!(f, "at {}: ", self.path)?;
        }
        write!(f, "expected {}, got {}", self.expected, self.got)?;
        if let Some(remark) = &self.remark {
            write!(f, " ({remark})")?;
        }
        Ok(())
    }
}

/// Where two values first differ. How a number is spelled does not count, nor the order of keys.
pub fn values(
    expected: &Value,
    got: &Value,
    tolerance: Option<Tolerance>,
) -> Option<ValueDifference> {
    use Value::{Int, List, Number, Object};
    let is_same = match (expected, got) {
        (List(expected), List(got)) if expected.len() == got.len() => {
            return items(expected, got, tolerance);
        }
        (Object(expected), Object(got)) if expected.len() == got.len() => {
            let got: HashMap<&str, &Value> = got
                .iter()
                .map(|(key, value)| (key.as_str(), value))
                .collect();
            if expected
                .iter()
                .all(|(key, _)| got.contains_key(key.as_str()))
            {
                return fields(expected, &got, tolerance);
            }
            false
        }
        (Int(_) | Number(_), Int(_) | Number(_)) => {
            expected == got || number::same(&expected.to_string(), &got.to_string(), tolerance)
        }
        _ => expected == got,
    };
    if is_same {
        return None;
    }
    Some(ValueDifference::between(expected, got))
}

fn items(
    expected: &[Value],
    got: &[Value],
    tolerance: Option<Tolerance>,
) -> Option<ValueDifference> {
    for (index, (expected, got)) in expected.iter().zip(got).enumerate() {
        if let Some(difference) = values(expected, got, tolerance) {
            return Some(difference.inside(index));
        }
    }
    None
}

fn fields(
    expected: &[(String, Value)],
    got: &HashMap<&str, &Value>,
    tolerance: Option<Tolerance>,
) -> Option<ValueDifference> {
    for (key, expected) in expected {
        if let Some(difference) = values(expected, got[key.as_str()], tolerance) {
            return Some(difference.inside(key));
        }
    }
    None
}

fn remark(expected: &Value, got: &Value) -> Option<String> {
    /// In a text of more bytes than this, the difference is hard to see.
    const SHORT_TEXT: usize = 20;
    match (expected, got) {
        (Value::List(expected), Value::List(got)) => {
            Some(format!("length {}, not {}", got.len(), expected.len()))
        }
        (Value::Text(expected), Value::Text(got)) if expected.len().max(got.len()) > SHORT_TEXT => {
            let pairs = expected.chars().zip(got.chars());
            let shared = pairs.take_while(|(a, b)| a == b).count();
            Some(format!("from character {}", shared + 1))
        }
        (Value::Int(_) | Value::Number(_), Value::Text(got)) if expected.to_string() == *got => {
            Some("if the site wants a string, put quotes around the answer".to_owned())
        }
        _ => None,
    }
}
