//! An input as nested lists: the arguments of a call, or lines of tokens.

use std::fmt;
use std::ops::Range;

use crate::problem::settings::Style;
use crate::support::json::{self, Value};

/// List indexes, from the root down. For lines of tokens, `[2, 0]` is the third line's first token.
pub type Path = Vec<usize>;

#[derive(Clone)]
pub struct Tree {
    pub style: Style,
    root: Value,
}

impl Tree {
    /// A function's input that is not JSON is read as lines too.
    pub fn parse(input: &str, style: Style) -> Tree {
        if style == Style::Function
            && let Ok(arguments) = json::parse_sequence(input)
        {
            let root = Value::List(arguments);
            return Tree { style, root };
        }
        // Empty tokens keep a line's leading and doubled spaces.
        let tokens =
            |line: &str| Value::List(line.split_terminator(' ').map(Value::from).collect());
        Tree {
            style: Style::Stdin,
            root: Value::List(input.lines().map(tokens).collect()),
        }
    }

    pub fn at(&self, path: &[usize]) -> &Value {
        let mut value = &self.root;
        for &index in path {
            value = &value.items()[index];
        }
        value
    }

    fn at_mut(&mut self, path: &[usize]) -> &mut Value {
        let mut value = &mut self.root;
        for &index in path {
            value = match value {
                Value::List(items) => &mut items[index],
                leaf => leaf,
            };
        }
        value
    }

    /// The items of a list, or the characters of a string.
    pub fn length(&self, path: &[usize]) -> usize {
        match self.at(path) {
            Value::Text(word) => word.chars().count(),
            other => other.items().len(),
        }
    }

    pub fn children(&self, path: &[usize]) -> Vec<Path> {
        let indexes = 0..self.at(path).items().len();
        indexes.map(|index| [path, &[index]].concat()).collect()
    }

    /// Everything that is not a list, in the order of the input.
    pub fn leaves(&self) -> Vec<Path> {
        let mut leaves = Vec::new();
        let mut stack = vec![Path::new()];
        while let Some(path) = stack.pop() {
            match self.at(&path) {
                Value::List(_) => stack.extend(self.children(&path).into_iter().rev()),
                _ => leaves.push(path),
            }
        }
        leaves
    }

    /// The strings, or the tokens that are no numbers.
    pub fn words(&self) -> Vec<Path> {
        let mut words = self.leaves();
        words.retain(|path| self.is_word(path));
        words
    }

    fn is_word(&self, path: &[usize]) -> bool {
        if self.at(path).as_str().is_none() {
            return false;
        }
        // Digits that are alone on their line may be a row of a grid.
        let is_alone = self.at(&path[..1]).items().len() == 1;
        is_alone || self.decimal(path).is_none()
    }

    /// The text of what may be a number.
    fn spelling(&self, path: &[usize]) -> Option<String> {
        match self.at(path) {
            Value::Text(token) if self.style == Style::Stdin => Some(token.clone()),
            number @ (Value::Int(_) | Value::Number(_)) => Some(number.to_string()),
            _ => None,
        }
    }

    /// A token such as `007` or `+1` is not taken for an integer, as its spelling would be lost.
    pub fn integer(&self, path: &[usize]) -> Option<i64> {
        let spelling = self.spelling(path)?;
        let number: i64 = spelling.parse().ok()?;
        if number.to_string() != spelling {
            return None;
        }
        Some(number)
    }

    pub fn decimal(&self, path: &[usize]) -> Option<f64> {
        let number: f64 = self.spelling(path)?.parse().ok()?;
        if !number.is_finite() {
            return None;
        }
        Some(number)
    }

    pub fn set_number(&mut self, path: &[usize], number: Value) {
        let value = match self.style {
            Style::Stdin => Value::Text(number.to_string()),
            Style::Function => number,
        };
        *self.at_mut(path) = value;
    }

    pub fn edit_words(&mut self, paths: &[Path], edit: impl Fn(&mut String)) {
        for path in paths {
            if let Value::Text(word) = self.at_mut(path) {
                edit(word);
            }
        }
    }

    /// Removes a range of a list's items or of a string's characters. It may reach past their end.
    pub fn remove(&mut self, path: &[usize], range: Range<usize>) {
        match self.at_mut(path) {
            Value::List(items) => {
                let end = range.end.min(items.len());
                items.drain(range.start.min(end)..end);
            }
            Value::Text(word) => {
                let before = word.chars().take(range.start);
                *word = before.chain(word.chars().skip(range.end)).collect();
            }
            _ => {}
        }
    }
}

impl fmt::Display for Tree {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for line in self.root.items() {
            if self.style == Style::Function {
                writeln!(f, "{line}")?;
                continue;
            }
            let tokens: Vec<&str> = line.items().iter().filter_map(Value::as_str).collect();
            writeln!(f, "{}", tokens.join(" "))?;
        }
        Ok(())
    }
}
