//! Reads JSON, and also single quotes and a BOM, which copied samples have, and Rust's escapes.

use std::fmt;

use super::Value;
use crate::support::text;

const MAX_DEPTH: usize = 100;

#[derive(Debug)]
pub struct SyntaxError {
    pub line: usize,
    pub column: usize,
    pub cause: String,
}

impl fmt::Display for SyntaxError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "line {}, column {}: {}",
            self.line, self.column, self.cause
        )
    }
}

type Parsed<T> = Result<T, SyntaxError>;

/// Exactly one value.
pub fn parse(bytes: impl AsRef<[u8]>) -> Parsed<Value> {
    let mut parser = Parser::new(bytes.as_ref())?;
    let value = parser.value(0)?;
    if parser.at_end() {
        Ok(value)
    } else {
        Err(parser.expected("nothing after the value"))
    }
}

/// Values with whitespace or a comma between them: the arguments of a call.
pub fn parse_sequence(bytes: impl AsRef<[u8]>) -> Parsed<Vec<Value>> {
    let mut parser = Parser::new(bytes.as_ref())?;
    let mut values = Vec::new();
    while !parser.at_end() {
        values.push(parser.value(0)?);
        parser.eat(',');
    }
    Ok(values)
}

struct Parser<'a> {
    text: &'a str,
    rest: &'a str,
}

impl<'a> Parser<'a> {
    fn new(bytes: &'a [u8]) -> Parsed<Self> {
        let text = str::from_utf8(bytes).map_err(|error| {
            let valid = String::from_utf8_lossy(&bytes[..error.valid_up_to()]);
            error_after(&valid, "expected UTF-8 text".to_owned())
        })?;
        let text = text.trim_start_matches(text::BOM);
        Ok(Parser { text, rest: text })
    }

    fn expected(&self, what: &str) -> SyntaxError {
        let found = match self.rest {
            "" => "the end".to_owned(),
            rest => format!("`{}`", text::visible(text::clip(rest, 16).trim_end())),
        };
        let read = &self.text[..self.text.len() - self.rest.len()];
        error_after(read, format!("expected {what}, found {found}"))
    }

    fn at_end(&mut self) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.is_empty()
    }

    fn eat(&mut self, mark: char) -> bool {
        !self.at_end()
            && self
                .rest
                .strip_prefix(mark)
                .map(|rest| self.rest = rest)
                .is_some()
    }

    fn value(&mut self, depth: usize) -> Parsed<Value> {
        if depth > MAX_DEPTH {
            Err(self.expected(&format!("at most {MAX_DEPTH} levels of nesting")))
        } else if self.eat('[') {
            self.items(']', |parser| parser.value(depth + 1))
                .map(Value::List)
        } else if self.eat('{') {
            self.items('}', |parser| parser.field(depth + 1))
                .map(Value::Object)
        } else if self.rest.starts_with(['"', '\'']) {
            self.string().map(Value::Text)
        } else {
            self.word()
        }
    }

    fn items<T>(&mut self, close: char, item: impl Fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = Vec::new();
        while !self.eat(close) {
            if !items.is_empty() && !self.eat(',') {
                return Err(self.expected(&format!("a comma or {close}")));
            }
            items.push(item(self)?);
        }
        Ok(items)
    }

    fn field(&mut self, depth: usize) -> Parsed<(String, Value)> {
        let key = self.string()?;
        if self.eat(':') {
            Ok((key, self.value(depth)?))
        } else {
            Err(self.expected("a colon"))
        }
    }

    fn word(&mut self) -> Parsed<Value> {
        let end = self
            .rest
            .find(|c: char| !c.is_alphanumeric() && !matches!(c, '+' | '-' | '.'));
        let (word, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        let value = match word {
            "null" => Value::Null,
            "true" | "false" => Value::Bool(word == "true"),
            _ if is_number(word) => word
                .parse()
                .map_or_else(|_| Value::Number(word.into()), Value::Int),
            _ => return Err(self.expected("a number, a quoted string, a list, true or false")),
        };
        self.rest = rest;
        Ok(value)
    }

    fn string(&mut self) -> Parsed<String> {
        let quote = ['"', '\''].into_iter().find(|&quote| self.eat(quote));
        let quote = quote.ok_or_else(|| self.expected("a quoted string"))?;
        let mut string = String::new();
        loop {
            let end = self
                .rest
                .find([quote, '\\', '\n'])
                .unwrap_or(self.rest.len());
            string.push_str(&self.rest[..end]);
            self.rest = &self.rest[end..];
            if let Some(rest) = self.rest.strip_prefix(quote) {
                self.rest = rest;
                return Ok(string);
            } else if !self.rest.starts_with('\\') {
                return Err(self.expected("a closing quote"));
            }
            let (c, length) = escape(self.rest).ok_or_else(|| self.expected("a JSON escape"))?;
            string.push(c);
            self.rest = &self.rest[length..];
        }
    }
}

fn error_after(read: &str, cause: String) -> SyntaxError {
    let column = read.chars().rev().take_while(|&c| c != '\n').count() + 1;
    SyntaxError {
        line: read.split('\n').count(),
        column,
        cause,
    }
}

fn is_number(word: &str) -> bool {
    let digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let unsigned = word.strip_prefix('-').unwrap_or(word);
    let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, "0"));
    let exponent = exponent.strip_prefix(['+', '-']).unwrap_or(exponent);
    [whole, fraction, exponent].into_iter().all(digits) && (whole == "0" || !whole.starts_with('0'))
}

/// The character that the escape at the start of `text` stands for, and the escape's length.
fn escape(text: &str) -> Option<(char, usize)> {
    let unit = |at| u16::from_str_radix(text.get(at..at + 6)?.strip_prefix("\\u")?, 16).ok();
    let c = match text[1..].chars().next()? {
        // Rust's adapter prints strings with `{:?}`.
        'u' if text[2..].starts_with('{') => {
            let digits = text[3..]
                .split('}')
                .next()
                .filter(|digits| digits.len() + 3 < text.len())?;
            return Some((
                char::from_u32(u32::from_str_radix(digits, 16).ok()?)?,
                digits.len() + 4,
            ));
        }
        '0' => '\0',
        'u' => {
            let c = char::decode_utf16([unit(0)?, unit(6).unwrap_or(0)])
                .next()?
                .ok()?;
            return Some((c, 6 * c.len_utf16()));
        }
        'b' => '\x08',
        'f' => '\x0c',
        'n' => '\n',
        'r' => '\r',
        't' => '\t',
        c @ ('"' | '\'' | '\\' | '/') => c,
        _ => return None,
    };
    Some((c, 2))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::random::Random;

    fn arbitrary(random: &mut Random, depth: usize) -> Value {
        let text = |random: &mut Random| random.mutate("a\"\\\n\u{1b}\u{7f}사과😀");
        match random.below(if depth == 0 { 5 } else { 7 }) {
            0 => Value::Null,
            1 => Value::Bool(random.below(2) == 0),
            2 => Value::Int(random.pick(&[0, -7, i64::MIN, i64::MAX])),
            3 => Value::Number(
                random
                    .pick(&["0.5", "-1e-9", "18446744073709551615"])
                    .into(),
            ),
            4 => Value::Text(text(random)),
            5 => Value::List(
                (0..random.below(4))
                    .map(|_| arbitrary(random, depth - 1))
                    .collect(),
            ),
            _ => Value::Object(vec![(text(random), arbitrary(random, depth - 1))]),
        }
    }

    #[test]
    fn values_and_their_mutations_round_trip() {
        let mut random = Random(1);
        for _ in 0..5000 {
            let value = arbitrary(&mut random, 3);
            assert_eq!(parse(value.to_string()).unwrap(), value);
            if let Ok(mutant) = parse(random.mutate(&value.to_string())) {
                assert_eq!(parse(mutant.to_string()).unwrap(), mutant);
            }
        }
    }

    #[test]
    fn arguments_may_be_separated_and_quoted_in_any_way() {
        let expected = parse(r#"[["😀"], 4]"#).unwrap();
        for text in [
            "[\"😀\"]\n4\n",
            "\u{feff}['😀']\t4",
            "[ \"\\ud83d\\ude00\" ], 4\r\n\r\n",
        ] {
            assert_eq!(parse_sequence(text).unwrap(), expected.items());
        }
    }

    #[test]
    fn errors_name_the_place() {
        for (text, message) in [
            (
                "[1,\n 2",
                "line 2, column 3: expected a comma or ], found the end",
            ),
            ("[1,]", "line 1, column 4: expected a number"),
            ("007", "line 1, column 1: expected a number"),
            ("\"\\ud83d\"", "line 1, column 2: expected a JSON escape"),
            ("1 2", "line 1, column 3: expected nothing after the value"),
            (
                &"[".repeat(100_000),
                "line 1, column 102: expected at most 100 levels",
            ),
        ] {
            let error = parse(text).unwrap_err().to_string();
            assert!(error.starts_with(message), "{error}");
        }
    }
}
