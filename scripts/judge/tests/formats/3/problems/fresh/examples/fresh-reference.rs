//! Gives the expected answers of `judge stress`.

fn solution(a: i64, b: i64) -> i64 {
    let _ = (a, b);
    todo!("write the reference: a slow method that is surely right")
}

fn main() {
    adapter::run(|input| solution(input.scalar(), input.scalar()));
}

/// Reads the arguments from stdin as JSON, and prints the result. Debug with `eprintln!`.
mod adapter {
    /// What is left to read.
    pub struct Input<'a>(&'a str);

    const GAPS: [char; 6] = [' ', '\t', '\r', '\n', ',', '\u{feff}'];

    pub fn run<T: std::fmt::Debug>(call: fn(&mut Input) -> T) {
        let mut text = String::new();
        std::io::Read::read_to_string(&mut std::io::stdin(), &mut text).expect("UTF-8 on stdin");
        let mut input = Input(&text);
        let result = format!("{:?}", call(&mut input));
        assert!(input.rest().is_empty(), "expected no more arguments");
        println!("{result}");
    }

    impl<'a> Input<'a> {
        fn rest(&mut self) -> &'a str {
            self.0 = self.0.trim_start_matches(GAPS);
            self.0
        }
    }

    impl Input<'_> {
        pub fn scalar<T: std::str::FromStr>(&mut self) -> T {
            let rest = self.rest();
            let end = rest.find([' ', '\t', '\r', '\n', ',', ']']);
            let word = &rest[..end.unwrap_or(rest.len())];
            self.0 = &rest[word.len()..];
            match word.parse() {
                Ok(value) => value,
                Err(_) => panic!("expected {}, found {word:?}", std::any::type_name::<T>()),
            }
        }
    }
}
