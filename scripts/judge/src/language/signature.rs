//! The signature of a `solution`, inferred from its samples.

use std::fmt;

use crate::support::json::Value;

/// As many as the WebAssembly export can call.
const MAX_PARAMETERS: usize = 16;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Type {
    /// No sample showed it. It is taken for an integer.
    #[default]
    Unknown,
    Int,
    /// An integer that needs more than 32 bits.
    Long,
    Float,
    Bool,
    Text,
    List(Box<Type>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Signature {
    /// Names are in snake case, and differ.
    pub parameters: Vec<(String, Type)>,
    pub result: Type,
}

/// The arguments of a sample, and its result if it has one.
pub type Call = (Vec<Value>, Option<Value>);

impl Type {
    /// Widens the type so that it holds `value` too.
    fn admit(&mut self, value: &Value) -> Result<(), String> {
        let seen = match value {
            Value::Int(number) if i32::try_from(*number).is_ok() => Type::Int,
            Value::Int(_) => Type::Long,
            Value::Number(digits) if digits.contains(['.', 'e', 'E']) => Type::Float,
            Value::Number(_) => return Err("an integer does not fit in 64 bits".to_owned()),
            Value::Bool(_) => Type::Bool,
            Value::Text(_) => Type::Text,
            Value::List(_) => Type::List(Box::default()),
            Value::Null | Value::Object(_) => {
                return Err("null and objects have no type here".to_owned());
            }
        };
        match (&*self, &seen) {
            (Type::Unknown, _)
            | (Type::Int, Type::Long)
            | (Type::Int | Type::Long, Type::Float) => *self = seen,
            (Type::List(_), Type::List(_)) | (Type::Long | Type::Float, Type::Int | Type::Long) => {
            }
            (known, seen) if known == seen => {}
            (known, Type::List(_)) => return Err(format!("{known} is mixed with a list")),
            (known, seen) => return Err(format!("{known} is mixed with {seen}")),
        }
        let Type::List(item) = self else {
            return Ok(());
        };
        value.items().iter().try_for_each(|value| item.admit(value))
    }

    /// What its lists hold, at whatever depth.
    pub fn scalar(&self) -> &Type {
        if let Type::List(item) = self {
            item.scalar()
        } else {
            self
        }
    }
}

/// As Rust writes it.
impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Type::Unknown | Type::Int | Type::Long => f.write_str("i64"),
            Type::Float => f.write_str("f64"),
            Type::Bool => f.write_str("bool"),
            Type::Text => f.write_str("String"),
            Type::List(item) => write!(f, "Vec<{item}>"),
        }
    }
}

impl Signature {
    /// Adds to `remarks` what the samples could not tell.
    pub fn infer(
        names: &[String],
        calls: &[Call],
        remarks: &mut Vec<String>,
    ) -> Result<Signature, String> {
        let count = calls
            .first()
            .map_or(names.len().max(1), |(arguments, _)| arguments.len());
        if !(1..=MAX_PARAMETERS).contains(&count)
            || calls.iter().any(|(arguments, _)| arguments.len() != count)
        {
            return Err(format!(
                "every sample needs the same number of arguments, from 1 to {MAX_PARAMETERS}"
            ));
        }
        let mut column_type = |name: &str, column: usize| {
            let mut kind = Type::Unknown;
            let mut values = calls
                .iter()
                .filter_map(|(arguments, result)| arguments.get(column).or(result.as_ref()));
            values
                .try_for_each(|value| kind.admit(value))
                .map_err(|cause| format!("{name}: {cause}"))?;
            if *kind.scalar() == Type::Unknown {
                remarks.push(format!(
                    "the samples do not show the whole type of {name}; assumed {kind}"
                ));
            }
            Ok::<_, String>(kind)
        };
        let mut parameters: Vec<(String, Type)> = Vec::new();
        for column in 0..count {
            let name = names.get(column).and_then(|name| identifier(name));
            let mut name = name.unwrap_or(format!("arg{}", column + 1));
            while parameters.iter().any(|(taken, _)| *taken == name) {
                name.push('_');
            }
            let kind = column_type(&name, column)?;
            parameters.push((name, kind));
        }
        Ok(Signature {
            parameters,
            result: column_type("the result", count)?,
        })
    }

    /// With `_` after each name that is one of the `keywords`.
    pub fn avoiding(&self, keywords: &str) -> Signature {
        let mut signature = self.clone();
        for index in 0..signature.parameters.len() {
            let mut name = signature.parameters[index].0.clone();
            while keywords.split(' ').any(|keyword| keyword == name)
                || signature.parameters[..index]
                    .iter()
                    .any(|(taken, _)| *taken == name)
            {
                name.push('_');
            }
            signature.parameters[index].0 = name;
        }
        signature
    }

    /// The parameters, each as `write` puts its name and type.
    pub fn list(&self, write: impl Fn(&str, &Type) -> String) -> String {
        self.parameters
            .iter()
            .map(|(name, kind)| write(name, kind))
            .collect::<Vec<_>>()
            .join(", ")
    }
}

/// The names in the first `solution(…)` of a source in any language; none if there is no such.
pub fn parameter_names(source: &str) -> Vec<String> {
    let code: String = source
        .lines()
        .filter_map(|line| line.split("//").next())
        .collect();
    let list = code
        .split_once("solution(")
        .and_then(|(_, rest)| rest.split(')').next());
    let name = |parameter: &str| {
        let declared = parameter.replace("::", " ");
        let mut words = declared
            .split(':')
            .next()?
            .split(|c: char| !c.is_alphanumeric() && c != '_');
        words.rfind(|word| !word.is_empty()).map(String::from)
    };
    list.unwrap_or_default()
        .split(',')
        .filter_map(name)
        .collect()
}

/// `name` in snake case, if it has an ASCII start.
fn identifier(name: &str) -> Option<String> {
    let mut snake = String::new();
    let mut previous = ' ';
    for c in name.chars() {
        let new_word =
            !previous.is_ascii_alphanumeric() || (previous.is_lowercase() && c.is_uppercase());
        if c.is_ascii_alphanumeric() {
            snake.extend((new_word && !snake.is_empty()).then_some('_'));
            snake.push(c.to_ascii_lowercase());
        }
        previous = c;
    }
    Some(snake).filter(|snake| snake.starts_with(char::is_alphabetic))
}
