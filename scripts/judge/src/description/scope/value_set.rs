//! What `in(x)` may be within the loop of `x`: the values that earlier turns gave `x`.

use std::collections::HashMap;

use crate::description::value::Value;

/// A set of values, which can also be picked by position.
#[derive(Default)]
pub struct ValueSet {
    values: Vec<Value>,
    /// Every value that was ever added, with its position unless it has been withdrawn.
    positions: HashMap<Value, Option<usize>>,
}

impl ValueSet {
    /// The values, with the oldest first unless some have been withdrawn.
    pub fn values(&self) -> &[Value] {
        &self.values
    }

    pub fn position(&self, value: &Value) -> Option<usize> {
        *self.positions.get(value)?
    }

    pub fn add(&mut self, value: &Value) {
        if *value == Value::Unset || self.positions.contains_key(value) {
            return;
        }
        let position = self.values.len();
        self.positions.insert(value.clone(), Some(position));
        self.values.push(value.clone());
    }

    /// Takes a value out for good, for a field that may have each value only once.
    pub fn withdraw(&mut self, value: &Value) {
        let Some(position) = self.positions.get_mut(value).and_then(Option::take) else {
            return;
        };
        self.values.swap_remove(position);
        if let Some(moved) = self.values.get(position) {
            self.positions.insert(moved.clone(), Some(position));
        }
    }
}
