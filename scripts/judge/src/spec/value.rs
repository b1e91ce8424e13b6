//! What a field holds: a number, a text or, once its loop has ended, a list.

use std::sync::Arc;

pub type Int = i128;

/// Numbers beyond 64 bits are boxed, which halves the memory of all others.
/// The order of the variants makes the derived order that of the numbers.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Value {
    /// A field of a branch not taken, or a `let` not yet known.
    #[default]
    Unset,
    Below(Arc<Int>),
    Small(i64),
    Above(Arc<Int>),
    Text(Arc<Vec<char>>),
    List(Arc<Vec<Value>>),
}

impl Value {
    pub fn number(&self) -> Option<Int> {
        match self {
            Value::Small(number) => Some(Int::from(*number)),
            Value::Below(number) | Value::Above(number) => Some(**number),
            _ => None,
        }
    }

    pub fn letters(&self) -> Option<&[char]> {
        if let Value::Text(letters) = self {
            Some(letters)
        } else {
            None
        }
    }

    /// None for anything but a list.
    pub fn items(&self) -> &[Value] {
        if let Value::List(items) = self {
            items
        } else {
            &[]
        }
    }

    pub fn items_mut(&mut self) -> Option<&mut Vec<Value>> {
        if let Value::List(items) = self {
            Some(Arc::make_mut(items))
        } else {
            None
        }
    }

    /// The numbers and texts in it, at any depth.
    pub fn leaves(&self) -> Vec<&Value> {
        fn gather<'a>(value: &'a Value, leaves: &mut Vec<&'a Value>) {
            match value {
                Value::List(items) => items.iter().for_each(|item| gather(item, leaves)),
                Value::Unset => {}
                _ => leaves.push(value),
            }
        }
        let mut leaves = Vec::with_capacity(self.items().len());
        gather(self, &mut leaves);
        leaves
    }

    pub fn numbers(&self) -> impl Iterator<Item = Int> {
        self.leaves().into_iter().filter_map(Value::number)
    }

    pub fn change_leaves(&mut self, change: &mut impl FnMut(&mut Value)) {
        match self {
            Value::List(items) => {
                Arc::make_mut(items)
                    .iter_mut()
                    .for_each(|item| item.change_leaves(change));
            }
            Value::Unset => {}
            _ => change(self),
        }
    }

    /// The item that `path` leads to, with indexes from 0.
    pub fn at(&self, path: &[usize]) -> Option<&Value> {
        path.iter()
            .try_fold(self, |list, &index| list.items().get(index))
    }

    pub fn at_mut(&mut self, path: &[usize]) -> Option<&mut Value> {
        path.iter()
            .try_fold(self, |list, &index| list.items_mut()?.get_mut(index))
    }
}

impl From<Int> for Value {
    fn from(number: Int) -> Value {
        match i64::try_from(number) {
            Ok(small) => Value::Small(small),
            Err(_) if number < 0 => Value::Below(number.into()),
            Err(_) => Value::Above(number.into()),
        }
    }
}

impl From<bool> for Value {
    fn from(truth: bool) -> Value {
        Value::Small(truth.into())
    }
}

impl From<Vec<char>> for Value {
    fn from(letters: Vec<char>) -> Value {
        Value::Text(letters.into())
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Value {
        text.chars().collect::<Vec<_>>().into()
    }
}

impl From<Vec<Value>> for Value {
    fn from(items: Vec<Value>) -> Value {
        Value::List(items.into())
    }
}

/// `word` times ten to `places`, if it is a number with at most as many and no leading zero.
pub fn read_number(word: &str, places: u32) -> Option<Int> {
    let unsigned = word.strip_prefix('-').unwrap_or(word);
    let (whole, fraction) = match places {
        0 => (unsigned, ""),
        _ => unsigned.split_once('.').unwrap_or((unsigned, "0")),
    };
    if word == "-0" || (whole.len() > 1 && whole.starts_with('0')) {
        return None;
    }
    let digits = |part: &str| match part.parse::<u64>() {
        _ if !part.starts_with(|c: char| c.is_ascii_digit()) => None,
        Ok(small) => Some(Int::from(small)),
        Err(_) => part.parse().ok(),
    };
    let mut number = digits(whole)?;
    if places > 0 {
        let unit = Int::pow(10, places.checked_sub(fraction.len() as u32)?);
        number = number
            .checked_mul(Int::pow(10, places))?
            .checked_add(digits(fraction)? * unit)?;
    }
    Some(if word.starts_with('-') {
        -number
    } else {
        number
    })
}

pub fn write_number(out: &mut Vec<u8>, number: Int, places: u32) {
    if number < 0 {
        out.push(b'-');
    }
    let size = number.unsigned_abs();
    if let (Ok(mut rest), 0) = (u64::try_from(size), places) {
        // Most of a large input goes this way, which is quicker than `format!`.
        let (mut digits, length) = ([0; 20], 1 + rest.checked_ilog10().unwrap_or(0) as usize);
        for digit in digits[..length].iter_mut().rev() {
            (*digit, rest) = (b'0' + (rest % 10) as u8, rest / 10);
        }
        return out.extend_from_slice(&digits[..length]);
    }
    let mut digits = format!("{size:0width$}", width = 1 + places as usize);
    if places > 0 {
        digits.insert(digits.len() - places as usize, '.');
    }
    out.extend(digits.bytes());
}

pub fn show_number(number: Int, places: u32) -> String {
    let mut digits = Vec::new();
    write_number(&mut digits, number, places);
    String::from_utf8_lossy(&digits).into_owned()
}
