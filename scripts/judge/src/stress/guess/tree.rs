//! An input as nested lists: the arguments of a call, or lines of tokens.

use std::fmt;

use crate::problem::settings::Style;
use crate::support::json::{self, Value};

/// List indexes, from the root down.
pub type Path = Vec<usize>;

#[derive(Clone)]
pub struct Tree {
    pub style: Style,
    root: Value,
}

impl Tree {
    pub fn parse(input: &str, style: Style) -> Tree {
        if style == Style::Function
            && let Ok(arguments) = json::parse_sequence(input)
        {
            return Tree {
                style,
                root: Value::List(arguments),
            };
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
        path.iter()
            .fold(&self.root, |value, &index| &value.items()[index])
    }

    pub fn at_mut(&mut self, path: &[usize]) -> &mut Value {
        path.iter()
            .fold(&mut self.root, |value, &index| match value {
                Value::List(items) => &mut items[index],
                leaf => leaf,
            })
    }

    pub fn children(&self, path: &[usize]) -> Vec<Path> {
        (0..self.at(path).items().len())
            .map(|index| [path, &[index]].concat())
            .collect()
    }

    /// Everything that is not a list, in the order of the input.
    pub fn leaves(&self) -> Vec<Path> {
        let (mut leaves, mut stack) = (Vec::new(), vec![Path::new()]);
        while let Some(path) = stack.pop() {
            match self.at(&path) {
                Value::List(_) => stack.extend(self.children(&path).into_iter().rev()),
                _ => leaves.push(path),
            }
        }
        leaves
    }

    /// The strings, or the tokens that are no numbers. Digits alone on a line may be a grid's row.
    pub fn words(&self) -> Vec<Path> {
        let is_word = |path: &Path| {
            let alone = || self.at(&path[..1]).items().len() == 1;
            self.at(path).as_str().is_some() && (self.decimal(path).is_none() || alone())
        };
        self.leaves().into_iter().filter(is_word).collect()
    }

    fn digits(&self, path: &[usize]) -> Option<String> {
        match (self.at(path), self.style) {
            (Value::Text(token), Style::Stdin) => Some(token.clone()),
            (number @ (Value::Int(_) | Value::Number(_)), _) => Some(number.to_string()),
            _ => None,
        }
    }

    pub fn integer(&self, path: &[usize]) -> Option<i64> {
        let digits = self.digits(path)?;
        digits
            .parse()
            .ok()
            .filter(|number: &i64| number.to_string() == digits)
    }

    pub fn decimal(&self, path: &[usize]) -> Option<f64> {
        self.digits(path)?
            .parse()
            .ok()
            .filter(|number: &f64| number.is_finite())
    }

    pub fn set_number(&mut self, path: &[usize], number: Value) {
        *self.at_mut(path) = if self.style == Style::Stdin {
            number.to_string().into()
        } else {
            number
        };
    }

    pub fn edit_words(&mut self, paths: &[Path], edit: impl Fn(&mut String)) {
        for path in paths {
            if let Value::Text(word) = self.at_mut(path) {
                edit(word);
            }
        }
    }
}

impl fmt::Display for Tree {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.root
            .items()
            .iter()
            .try_for_each(|line| match self.style {
                Style::Function => writeln!(f, "{line}"),
                Style::Stdin => writeln!(
                    f,
                    "{}",
                    Vec::from_iter(line.items().iter().filter_map(Value::as_str)).join(" ")
                ),
            })
    }
}
