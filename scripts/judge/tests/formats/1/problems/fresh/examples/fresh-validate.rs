//! Exits 0 on a legal input, and panics on any other.

use std::io::{self, BufWriter, Read, Write};
use std::str::{FromStr, SplitAsciiWhitespace};

fn solve(input: &mut Tokens, out: &mut impl Write) -> io::Result<()> {
    let _ = (input.has_more(), input.read::<String>(), out);
    todo!("write the validator: assert each limit of the problem")
}

struct Tokens<'a>(SplitAsciiWhitespace<'a>);

impl Tokens<'_> {
    /// The next token, as any number or a `String`.
    #[track_caller]
    fn read<T: FromStr>(&mut self) -> T {
        match self.0.next().map(str::parse) {
            Some(Ok(value)) => value,
            Some(Err(_)) => panic!("the next token is no {}", std::any::type_name::<T>()),
            None => panic!("the input has ended"),
        }
    }

    #[allow(dead_code)]
    fn has_more(&self) -> bool {
        self.0.clone().next().is_some()
    }
}

fn main() -> io::Result<()> {
    let mut text = String::new();
    io::stdin().read_to_string(&mut text)?;
    let mut input = Tokens(text.trim_start_matches('\u{feff}').split_ascii_whitespace());
    let mut out = BufWriter::new(io::stdout().lock());
    solve(&mut input, &mut out)?;
    out.flush()
}
