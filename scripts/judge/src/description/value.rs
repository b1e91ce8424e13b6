//! What a field holds: a number, a text or, once its loop has ended, a list.

use std::sync::Arc;

pub type Int = i128;

/// The most values in an input. A text counts as four, and `LETTERS_PER_VALUE` letters as one.
pub const MAX_VALUES: usize = 30_000_000;
pub const LETTERS_PER_VALUE: usize = 4;

/// Only numbers beyond 64 bits are boxed, which halves the memory of all others. The variants for
/// numbers are in rising order, so the derived order is that of the numbers.
///
/// Texts and lists are shared, so a clone is cheap and an edit copies only what it changes.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Value {
    /// A field of a line that its `either` did not take, or a `let` that is not yet known.
    #[default]
    Unset,
    /// A number below the range of `Small`.
    Below(Arc<Int>),
    /// Nearly every number, and also a truth, as 0 or 1.
    Small(i64),
    /// A number above the range of `Small`.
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
        match self {
            Value::Text(letters) => Some(letters),
            _ => None,
        }
    }

    /// The items of a list. Any other value has none.
    pub fn items(&self) -> &[Value] {
        match self {
            Value::List(items) => items,
            _ => &[],
        }
    }

    pub fn items_mut(&mut self) -> Option<&mut Vec<Value>> {
        match self {
            Value::List(items) => Some(Arc::make_mut(items)),
            _ => None,
        }
    }

    /// How many letters a text has, or how many items a list.
    pub fn length(&self) -> usize {
        match self {
            Value::Text(letters) => letters.len(),
            _ => self.items().len(),
        }
    }

    /// The numbers and texts in it, at any depth.
    pub fn leaves(&self) -> Vec<&Value> {
        let mut leaves = Vec::with_capacity(self.items().len());
        self.gather_leaves(&mut leaves);
        leaves
    }

    fn gather_leaves<'a>(&'a self, leaves: &mut Vec<&'a Value>) {
        match self {
            Value::List(items) => {
                for item in items.iter() {
                    item.gather_leaves(leaves);
                }
            }
            Value::Unset => {}
            _ => leaves.push(self),
        }
    }

    /// The numbers in it, at any depth.
    pub fn numbers(&self) -> impl Iterator<Item = Int> {
        self.leaves().into_iter().filter_map(Value::number)
    }

    /// Calls `change` on each number and text in it, in order.
    pub fn change_leaves(&mut self, change: &mut impl FnMut(&mut Value)) {
        match self {
            Value::List(items) => {
                for item in Arc::make_mut(items) {
                    item.change_leaves(change);
                }
            }
            Value::Unset => {}
            _ => change(self),
        }
    }

    /// The item that `path` leads to, with indexes from 0.
    pub fn at(&self, path: &[usize]) -> Option<&Value> {
        let mut value = self;
        for &index in path {
            value = value.items().get(index)?;
        }
        Some(value)
    }

    pub fn at_mut(&mut self, path: &[usize]) -> Option<&mut Value> {
        let mut value = self;
        for &index in path {
            value = value.items_mut()?.get_mut(index)?;
        }
        Some(value)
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

impl FromIterator<Int> for Value {
    fn from_iter<I: IntoIterator<Item = Int>>(numbers: I) -> Value {
        Value::List(Arc::new(numbers.into_iter().map(Value::from).collect()))
    }
}

impl From<Vec<Value>> for Value {
    fn from(items: Vec<Value>) -> Value {
        Value::List(items.into())
    }
}

/// Reads a number with at most so many decimal places, and returns it times ten to `places`.
/// A `+`, a leading zero and `-0` are refused, as a strict validator would refuse them.
pub fn read_number(word: &str, places: u32) -> Option<Int> {
    if word == "-0" {
        return None;
    }
    match word.strip_prefix('-') {
        Some(unsigned) => Some(-read_unsigned(unsigned, places)?),
        None => read_unsigned(word, places),
    }
}

fn read_unsigned(word: &str, places: u32) -> Option<Int> {
    if matches!(word.as_bytes(), [b'0', b'0'..=b'9', ..]) {
        return None;
    }
    if places == 0 {
        return read_digits(word);
    }
    let (whole, fraction) = word.split_once('.').unwrap_or((word, "0"));
    let missing_places = places.checked_sub(fraction.len() as u32)?;
    let whole = read_digits(whole)?.checked_mul(Int::pow(10, places))?;
    whole.checked_add(read_digits(fraction)? * Int::pow(10, missing_places))
}

fn read_digits(digits: &str) -> Option<Int> {
    if !digits.starts_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    // Nearly all numbers fit 64 bits, and are read more quickly as such.
    match digits.parse::<u64>() {
        Ok(small) => Some(Int::from(small)),
        Err(_) => digits.parse().ok(),
    }
}

/// Writes `number` divided by ten to `places`, with exactly so many decimal places.
pub fn write_number(out: &mut Vec<u8>, number: Int, places: u32) {
    if number < 0 {
        out.push(b'-');
    }
    let size = number.unsigned_abs();
    if places == 0
        && let Ok(small) = u64::try_from(size)
    {
        return write_digits(out, small);
    }
    let places = places as usize;
    let mut digits = format!("{size:0width$}", width = 1 + places);
    if places > 0 {
        digits.insert(digits.len() - places, '.');
    }
    out.extend(digits.bytes());
}

/// Most of a large input is written here, which is quicker than `format!`.
fn write_digits(out: &mut Vec<u8>, mut number: u64) {
    let length = 1 + number.checked_ilog10().unwrap_or(0) as usize;
    let mut buffer = [0; 20];
    let digits = &mut buffer[..length];
    for digit in digits.iter_mut().rev() {
        *digit = b'0' + (number % 10) as u8;
        number /= 10;
    }
    out.extend_from_slice(digits);
}

pub fn show_number(number: Int, places: u32) -> String {
    let mut digits = Vec::new();
    write_number(&mut digits, number, places);
    String::from_utf8_lossy(&digits).into_owned()
}
