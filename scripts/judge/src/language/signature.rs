//! The signature of a `solution`, inferred from its samples.

use std::fmt;

use crate::support::json::Value;

/// The WebAssembly export can call a function with this many, and no more.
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
    /// The names are in snake case, and no two are the same.
    pub parameters: Vec<(String, Type)>,
    pub result: Type,
}

/// The arguments of a sample, and its result if it has one.
pub type Call = (Vec<Value>, Option<Value>);

/// A sentence for the user that says why the samples fit no signature.
type Unfit = String;

impl Type {
    /// The type of a value, without looking inside a list.
    fn outermost_of(value: &Value) -> Result<Type, Unfit> {
        match value {
            Value::Int(number) if i32::try_from(*number).is_ok() => Ok(Type::Int),
            Value::Int(_) => Ok(Type::Long),
            Value::Number(digits) if digits.contains(['.', 'e', 'E']) => Ok(Type::Float),
            Value::Number(_) => Err("an integer does not fit in 64 bits".to_owned()),
            Value::Bool(_) => Ok(Type::Bool),
            Value::Text(_) => Ok(Type::Text),
            Value::List(_) => Ok(Type::List(Box::default())),
            Value::Null | Value::Object(_) => Err("null and objects have no type here".to_owned()),
        }
    }

    /// Widens the type so that it holds `value` too.
    fn admit(&mut self, value: &Value) -> Result<(), Unfit> {
        let seen = Type::outermost_of(value)?;
        match (&mut *self, &seen) {
            // The new value needs a wider type.
            (Type::Unknown, _) => *self = seen,
            (Type::Int, Type::Long) | (Type::Int | Type::Long, Type::Float) => *self = seen,
            // The type holds it already.
            (Type::Long | Type::Float, Type::Int | Type::Long) => {}
            (Type::List(_), Type::List(_)) => {}
            (known, seen) if known == seen => {}
            // No type holds both.
            (known, Type::List(_)) => return Err(format!("{known} is mixed with a list")),
            (known, seen) => return Err(format!("{known} is mixed with {seen}")),
        }
        if let Type::List(item_type) = self {
            for item in value.items() {
                item_type.admit(item)?;
            }
        }
        Ok(())
    }

    /// What its lists hold, at whatever depth.
    pub fn scalar(&self) -> &Type {
        match self {
            Type::List(item) => item.scalar(),
            _ => self,
        }
    }
}

/// A type is shown as Rust writes it.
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
    /// Finds the narrowest types that hold all `calls`, and adds to `remarks` what they could not
    /// tell. A parameter without a usable one of the `names` is called `arg1` or the like.
    pub fn infer(
        names: &[String],
        calls: &[Call],
        remarks: &mut Vec<String>,
    ) -> Result<Signature, Unfit> {
        let count = match calls.first() {
            Some((arguments, _)) => arguments.len(),
            None => names.len().max(1),
        };
        let all_agree = calls.iter().all(|(arguments, _)| arguments.len() == count);
        if !all_agree || !(1..=MAX_PARAMETERS).contains(&count) {
            return Err(format!(
                "every sample needs the same number of arguments, from 1 to {MAX_PARAMETERS}"
            ));
        }

        let mut parameters = Vec::new();
        for index in 0..count {
            let given_name = names.get(index).and_then(|name| identifier(name));
            let name = given_name.unwrap_or(format!("arg{}", index + 1));
            let name = free_name(name, &parameters, "");
            let values = calls.iter().map(|(arguments, _)| &arguments[index]);
            let kind = common_type(&name, values, remarks)?;
            parameters.push((name, kind));
        }
        let results = calls.iter().filter_map(|(_, result)| result.as_ref());
        let result = common_type("the result", results, remarks)?;
        Ok(Signature { parameters, result })
    }

    /// The same signature with `_` after each name that is one of the `keywords`.
    pub fn avoiding(&self, keywords: &str) -> Signature {
        let mut parameters = Vec::new();
        for (name, kind) in &self.parameters {
            let name = free_name(name.clone(), &parameters, keywords);
            parameters.push((name, kind.clone()));
        }
        Signature {
            parameters,
            result: self.result.clone(),
        }
    }

    /// The parameters with commas between them, each as `write` puts its name and type.
    pub fn list(&self, write: impl Fn(&str, &Type) -> String) -> String {
        let parameters = self.parameters.iter();
        let written: Vec<String> = parameters.map(|(name, kind)| write(name, kind)).collect();
        written.join(", ")
    }
}

/// The narrowest type that holds all the values that the samples have for `name`.
fn common_type<'a>(
    name: &str,
    values: impl Iterator<Item = &'a Value>,
    remarks: &mut Vec<String>,
) -> Result<Type, Unfit> {
    let mut kind = Type::Unknown;
    for value in values {
        if let Err(cause) = kind.admit(value) {
            return Err(format!("{name}: {cause}"));
        }
    }
    if *kind.scalar() == Type::Unknown {
        remarks.push(format!(
            "the samples do not show the whole type of {name}; assumed {kind}"
        ));
    }
    Ok(kind)
}

/// Adds `_` to `name` until it is neither an `earlier` parameter's nor one of the `keywords`.
fn free_name(mut name: String, earlier: &[(String, Type)], keywords: &str) -> String {
    let is_taken = |name: &str| {
        earlier.iter().any(|(taken, _)| taken == name)
            || keywords.split_whitespace().any(|keyword| keyword == name)
    };
    while is_taken(&name) {
        name.push('_');
    }
    name
}

/// The names in the first `solution(…)` of a source in any language. Without one there are none.
pub fn parameter_names(source: &str) -> Vec<String> {
    let without_comments: String = source
        .lines()
        .filter_map(|line| line.split("//").next())
        .collect();
    let Some((_, rest)) = without_comments.split_once("solution(") else {
        return Vec::new();
    };
    let list = rest.split(')').next().unwrap_or(rest);
    list.split(',').filter_map(parameter_name).collect()
}

/// The name in a declaration such as `std::vector<int> heights` or `heights: Vec<i64>`. It is the
/// last word before a single colon, or else the last of all.
fn parameter_name(declaration: &str) -> Option<String> {
    let without_paths = declaration.replace("::", " ");
    let before_colon = without_paths.split(':').next()?;
    let mut words = before_colon.split(|c: char| !c.is_alphanumeric() && c != '_');
    words.rfind(|word| !word.is_empty()).map(String::from)
}

/// The ASCII letters and digits of `name` in snake case, if they start with a letter.
fn identifier(name: &str) -> Option<String> {
    let mut snake = String::new();
    let mut previous = ' ';
    for c in name.chars() {
        if c.is_ascii_alphanumeric() {
            let is_hump = previous.is_lowercase() && c.is_uppercase();
            let starts_word = is_hump || !previous.is_ascii_alphanumeric();
            if starts_word && !snake.is_empty() {
                snake.push('_');
            }
            snake.push(c.to_ascii_lowercase());
        }
        previous = c;
    }
    if !snake.starts_with(char::is_alphabetic) {
        return None;
    }
    Some(snake)
}
