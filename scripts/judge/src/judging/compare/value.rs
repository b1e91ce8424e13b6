//! Compares what a function returned with what it should have.

use std::collections::HashMap;

use super::number;
use crate::support::json::Value;
use crate::support::text;

/// The first difference, in words.
pub fn values(expected: &Value, got: &Value, tolerance: Option<f64>) -> Option<String> {
    let (path, cause) = differ(expected, got, tolerance)?;
    Some(if path.is_empty() {
        cause
    } else {
        format!("at {path}: {cause}")
    })
}

fn differ(expected: &Value, got: &Value, tolerance: Option<f64>) -> Option<(String, String)> {
    use Value::{Int, List, Number, Object, Text};
    let inside = |step: &dyn Fn() -> String, expected, got| {
        differ(expected, got, tolerance).map(|(path, cause)| (format!("[{}]{path}", step()), cause))
    };
    let mut remark = String::new();
    match (expected, got) {
        _ if !matches!(expected, List(_) | Object(_)) && expected == got => return None,
        (Int(_) | Number(_), Int(_) | Number(_))
            if number::same(&expected.to_string(), &got.to_string(), tolerance) =>
        {
            return None;
        }
        (List(a), List(b)) if a.len() == b.len() => {
            let mut pairs = a.iter().zip(b).enumerate();
            return pairs.find_map(|(index, (a, b))| inside(&|| index.to_string(), a, b));
        }
        (List(a), List(b)) => remark = format!(" (length {}, not {})", b.len(), a.len()),
        (Object(a), Object(b)) if a.len() == b.len() => {
            let b: HashMap<&String, &Value> = b.iter().map(|(key, value)| (key, value)).collect();
            if a.iter().all(|(key, _)| b.contains_key(key)) {
                return a
                    .iter()
                    .find_map(|(key, a)| inside(&|| format!("{key:?}"), a, b[key]));
            }
        }
        (Text(a), Text(b)) if a.len().max(b.len()) > 20 => {
            let shared = a.chars().zip(b.chars()).take_while(|(a, b)| a == b).count();
            remark = format!(" (from character {})", shared + 1);
        }
        _ => {}
    }
    let show = |value: &Value| text::visible(text::clip(&value.to_string(), 50));
    Some((
        String::new(),
        format!("expected {}, got {}{remark}", show(expected), show(got)),
    ))
}

#[cfg(test)]
mod tests {
    use crate::support::json::parse;

    fn compare(expected: &str, got: &str) -> Option<String> {
        super::values(&parse(expected).unwrap(), &parse(got).unwrap(), None)
    }

    #[test]
    fn spelling_does_not_matter() {
        assert_eq!(compare("[1,2,\"가\"]", "[1, 2.0, '\\uac00']"), None);
        assert_eq!(compare(r#"{"a":1,"b":[]}"#, r#"{"b":[],"a":1}"#), None);
    }

    #[test]
    fn names_the_path_to_a_difference() {
        for (expected, got, words) in [
            ("[[1],[2,3]]", "[[1],[2,4]]", "at [1][1]: expected 3, got 4"),
            ("[1,2]", "[1]", "expected [1, 2], got [1] (length 1, not 2)"),
            ("1", "\"1\"", "expected 1, got \"1\""),
            ("1", "true", "expected 1, got true"),
            (
                "[9007199254740993]",
                "[9007199254740992]",
                "at [0]: expected 9007199254740993, got 9007199254740992",
            ),
        ] {
            assert_eq!(compare(expected, got).unwrap(), words);
        }
    }
}
