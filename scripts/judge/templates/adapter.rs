/// Reads the arguments from stdin as JSON, and prints the result. Debug with `eprintln!`.
mod adapter {
    use std::fmt::{Display, Write as _};
    use std::io::{self, Read, Write};

    /// On failure, what was expected.
    type Parsed<T> = Result<T, &'static str>;

    /// What is left to read.
    pub struct Input<'a>(&'a str);

    impl Input<'_> {
        pub fn argument<T: Json>(&mut self) -> Parsed<T> {
            let value = T::read(self)?;
            self.eat(',');
            Ok(value)
        }

        fn eat(&mut self, mark: char) -> bool {
            self.0 = self.0.trim_start();
            self.0.strip_prefix(mark).map(|rest| self.0 = rest).is_some()
        }

        fn take(&mut self, length: usize) -> Option<&str> {
            let taken = self.0.get(..length)?;
            self.0 = &self.0[length..];
            Some(taken)
        }
    }

    pub trait Json: Sized {
        fn read(input: &mut Input) -> Parsed<Self>;
        fn write(&self, out: &mut String);
    }

    pub trait Scalar: std::str::FromStr + Display {}
    impl Scalar for i32 {}
    impl Scalar for i64 {}
    impl Scalar for u32 {}
    impl Scalar for u64 {}
    impl Scalar for usize {}
    impl Scalar for f64 {}
    impl Scalar for bool {}

    impl<T: Scalar> Json for T {
        fn read(input: &mut Input) -> Parsed<T> {
            input.0 = input.0.trim_start();
            let end = input.0.find(|c: char| c.is_whitespace() || c == ',' || c == ']');
            let (word, rest) = input.0.split_at(end.unwrap_or(input.0.len()));
            let value = word.parse().map_err(|_| std::any::type_name::<T>())?;
            input.0 = rest;
            Ok(value)
        }

        fn write(&self, out: &mut String) {
            let _ = write!(out, "{self}");
        }
    }

    impl Json for String {
        fn read(input: &mut Input) -> Parsed<String> {
            let quote =
                ['"', '\''].into_iter().find(|&quote| input.eat(quote)).ok_or("a string")?;
            let mut units: Vec<u16> = Vec::new();
            loop {
                let plain = input.0.find([quote, '\\']).ok_or("a closing quote")?;
                units.extend(input.take(plain).unwrap_or_default().encode_utf16());
                if input.take(1) != Some("\\") {
                    return String::from_utf16(&units).map_err(|_| "whole surrogate pairs");
                }
                let unit = match input.take(1).and_then(|mark| "ubfnrt\"'\\/".find(mark)) {
                    Some(0) => input.take(4).and_then(|hex| u16::from_str_radix(hex, 16).ok()),
                    other => other.map(|index| u16::from(b"u\x08\x0c\n\r\t\"'\\/"[index])),
                };
                units.push(unit.ok_or("a JSON escape")?);
            }
        }

        fn write(&self, out: &mut String) {
            out.push('"');
            for c in self.chars() {
                match c {
                    '"' | '\\' => out.extend(['\\', c]),
                    '\0'..='\x1f' => out.push_str(&format!("\\u{:04x}", u32::from(c))),
                    _ => out.push(c),
                }
            }
            out.push('"');
        }
    }

    impl<T: Json> Json for Vec<T> {
        fn read(input: &mut Input) -> Parsed<Vec<T>> {
            input.eat('[').then_some(()).ok_or("a list")?;
            let mut items = Vec::new();
            while !input.eat(']') {
                (items.is_empty() || input.eat(',')).then_some(()).ok_or("a comma or ]")?;
                items.push(T::read(input)?);
            }
            Ok(items)
        }

        fn write(&self, out: &mut String) {
            out.push('[');
            for (index, item) in self.iter().enumerate() {
                out.push_str(if index == 0 { "" } else { ", " });
                item.write(out);
            }
            out.push(']');
        }
    }

    pub fn run<T: Json>(call: fn(&mut Input) -> Parsed<T>) {
        let mut text = String::new();
        let read = io::stdin().read_to_string(&mut text).map_err(|_| "UTF-8 text");
        let mut input = Input(text.trim_start_matches('\u{feff}'));
        let expected = match read.and_then(|_| call(&mut input)) {
            Ok(result) if input.0.is_empty() => {
                let mut out = String::new();
                result.write(&mut out);
                return writeln!(io::stdout(), "{out}").expect("stdout is open");
            }
            Ok(_) => "no more arguments",
            Err(expected) => expected,
        };
        let line = text[..text.len() - input.0.len()].split('\n').count();
        let found: String = input.0.chars().take(12).collect();
        eprintln!("error: input line {line}: expected {expected}, found {found:?}");
        std::process::exit(1);
    }
}
