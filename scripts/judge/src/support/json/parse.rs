//! Reads JSON by recursive descent.
//!
//! It also takes what users' samples and our own programs really hold: a BOM, strings in single
//! quotes, and Rust's escapes.

use std::fmt;

use super::value::Value;
use crate::support::text;

const MAX_DEPTH: usize = 100;

#[derive(Debug)]
pub struct SyntaxError {
    pub line: usize,
    pub column: usize,
    pub cause: String,
}

impl SyntaxError {
    /// An error just after the text that was `read` well.
    fn after(read: &str, cause: String) -> SyntaxError {
        let last_line = read.rsplit('\n').next().unwrap_or_default();
        SyntaxError {
            line: read.split('\n').count(),
            column: last_line.chars().count() + 1,
            cause,
        }
    }
}

impl fmt::Display for SyntaxError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let SyntaxError {
            line,
            column,
            cause,
        } = self;
        write!(f, "line {line}, column {column}: {cause}")
    }
}

type Parsed<T> = Result<T, SyntaxError>;

/// Reads exactly one value.
pub fn parse(bytes: impl AsRef<[u8]>) -> Parsed<Value> {
    let mut parser = Parser::new(bytes.as_ref())?;
    let value = parser.value(0)?;
    if !parser.at_end() {
        return Err(parser.expected("nothing after the value"));
    }
    Ok(value)
}

/// Reads values with whitespace or a comma between them, such as the arguments of a call.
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
    /// The end of `text` that is still to be read.
    rest: &'a str,
}

impl<'a> Parser<'a> {
    fn new(bytes: &'a [u8]) -> Parsed<Self> {
        let text = match str::from_utf8(bytes) {
            Ok(text) => text.trim_start_matches(text::BOM),
            Err(error) => {
                let valid = String::from_utf8_lossy(&bytes[..error.valid_up_to()]);
                return Err(SyntaxError::after(&valid, "expected UTF-8 text".to_owned()));
            }
        };
        Ok(Parser { text, rest: text })
    }

    fn expected(&self, what: &str) -> SyntaxError {
        const SHOWN: usize = 16;
        let found = match self.rest {
            "" => "the end".to_owned(),
            rest => format!("`{}`", text::visible(text::clip(rest, SHOWN).trim_end())),
        };
        let read = &self.text[..self.text.len() - self.rest.len()];
        SyntaxError::after(read, format!("expected {what}, found {found}"))
    }

    /// Skips whitespace, and says whether that was all.
    fn at_end(&mut self) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.is_empty()
    }

    /// Skips whitespace, and then `mark` if that is next.
    fn eat(&mut self, mark: char) -> bool {
        self.rest = self.rest.trim_start();
        let Some(rest) = self.rest.strip_prefix(mark) else {
            return false;
        };
        self.rest = rest;
        true
    }

    fn value(&mut self, depth: usize) -> Parsed<Value> {
        if depth > MAX_DEPTH {
            return Err(self.expected(&format!("at most {MAX_DEPTH} levels of nesting")));
        }
        if self.eat('[') {
            let items = self.items(']', |parser| parser.value(depth + 1))?;
            return Ok(Value::List(items));
        }
        if self.eat('{') {
            let fields = self.items('}', |parser| parser.field(depth + 1))?;
            return Ok(Value::Object(fields));
        }
        if self.rest.starts_with(['"', '\'']) {
            return Ok(Value::Text(self.string()?));
        }
        self.word()
    }

    /// Reads items with commas between them, up to and including `close`.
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
        if !self.eat(':') {
            return Err(self.expected("a colon"));
        }
        Ok((key, self.value(depth)?))
    }

    /// Reads a number, `true`, `false` or `null`.
    fn word(&mut self) -> Parsed<Value> {
        let ends_word = |c: char| !c.is_alphanumeric() && !matches!(c, '+' | '-' | '.');
        let length = self.rest.find(ends_word).unwrap_or(self.rest.len());
        let (word, rest) = self.rest.split_at(length);
        let value = match word {
            "null" => Value::Null,
            "true" => Value::Bool(true),
            "false" => Value::Bool(false),
            _ if is_number(word) => match word.parse() {
                Ok(integer) => Value::Int(integer),
                Err(_) => Value::Number(word.to_owned()),
            },
            _ => return Err(self.expected("a number, a quoted string, a list, true or false")),
        };
        self.rest = rest;
        Ok(value)
    }

    fn string(&mut self) -> Parsed<String> {
        let quote = if self.eat('"') {
            '"'
        } else if self.eat('\'') {
            '\''
        } else {
            return Err(self.expected("a quoted string"));
        };
        let mut string = String::new();
        loop {
            let length = self
                .rest
                .find([quote, '\\', '\n'])
                .unwrap_or(self.rest.len());
            string.push_str(&self.rest[..length]);
            self.rest = &self.rest[length..];
            if let Some(rest) = self.rest.strip_prefix(quote) {
                self.rest = rest;
                return Ok(string);
            }
            let Some(escaped) = self.rest.strip_prefix('\\') else {
                return Err(self.expected("a closing quote"));
            };
            let Some((character, rest)) = escape(escaped) else {
                return Err(self.expected("a JSON escape"));
            };
            string.push(character);
            self.rest = rest;
        }
    }
}

fn is_number(word: &str) -> bool {
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let unsigned = word.strip_prefix('-').unwrap_or(word);
    let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, "0"));
    let exponent = exponent.strip_prefix(['+', '-']).unwrap_or(exponent);
    let has_leading_zero = whole.len() > 1 && whole.starts_with('0');
    is_digits(whole) && is_digits(fraction) && is_digits(exponent) && !has_leading_zero
}

/// Reads what follows a backslash. It gives the character that is meant, and the text after it.
fn escape(text: &str) -> Option<(char, &str)> {
    let mut rest = text.chars();
    let character = match rest.next()? {
        'u' => return unicode_escape(rest.as_str()),
        '0' => '\0',
        'b' => '\x08',
        'f' => '\x0c',
        'n' => '\n',
        'r' => '\r',
        't' => '\t',
        itself @ ('"' | '\'' | '\\' | '/') => itself,
        _ => return None,
    };
    Some((character, rest.as_str()))
}

/// Like `escape`, for what follows `\u`.
fn unicode_escape(text: &str) -> Option<(char, &str)> {
    // Rust's adapter prints strings with `{:?}`, which writes `\u{1f600}`.
    if let Some(braced) = text.strip_prefix('{') {
        let (digits, rest) = braced.split_once('}')?;
        let code = u32::from_str_radix(digits, 16).ok()?;
        return Some((char::from_u32(code)?, rest));
    }
    let (first, rest) = utf16_unit(text)?;
    if let Some(character) = char::from_u32(first.into()) {
        return Some((character, rest));
    }
    // JSON writes a character past U+FFFF as two escapes.
    let (second, rest) = utf16_unit(rest.strip_prefix("\\u")?)?;
    let character = char::decode_utf16([first, second]).next()?.ok()?;
    Some((character, rest))
}

fn utf16_unit(text: &str) -> Option<(u16, &str)> {
    let (digits, rest) = text.split_at_checked(4)?;
    Some((u16::from_str_radix(digits, 16).ok()?, rest))
}
