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
            self.0 = self.0.trim_start_matches([' ', '\t', '\r', '\n', ',', '\u{feff}']);
            self.0
        }
    }

    impl Input<'_> {
        pub fn scalar<T: std::str::FromStr>(&mut self) -> T {
            let word = self.rest().split([' ', '\t', '\r', '\n', ',', ']']).next().unwrap_or("");
            self.0 = &self.0[word.len()..];
            let kind = std::any::type_name::<T>();
            word.parse().unwrap_or_else(|_| panic!("expected {kind}, found {word:?}"))
        }
    }
}
