//! Compares two texts of any size in constant memory. Equal stretches are passed a block at a
//! time; the rules about whitespace and numbers apply only where the bytes differ.

use std::io::{self, Read, Seek};

use super::cursor::{Cursor, Excerpt, Place, split_character};
use super::number;
use crate::problem::settings::Compare;

#[derive(Debug)]
pub struct Difference {
    /// In the output.
    pub line: u64,
    pub column: u64,
    pub expected: Excerpt,
    pub got: Excerpt,
    pub only_whitespace: bool,
}

pub fn streams<R: Read + Seek>(
    expected: R,
    got: R,
    how: Compare,
) -> io::Result<Option<Difference>> {
    const BUFFER: usize = 64 << 10;
    Pair {
        expected: Cursor::new(expected, BUFFER),
        got: Cursor::new(got, BUFFER),
    }
    .compare(how)
}

struct Pair<R> {
    expected: Cursor<R>,
    got: Cursor<R>,
}

/// Where the two part, in the expected text and in the output.
type Parting = Option<(Place, Place)>;

fn is_space(byte: u8) -> bool {
    byte.is_ascii_whitespace()
}

impl<R: Read + Seek> Pair<R> {
    fn compare(mut self, how: Compare) -> io::Result<Option<Difference>> {
        if self.expected.skip_bom()? {
            self.got.skip_bom()?;
        }
        let parting = match how {
            Compare::Exact => self.bytes()?,
            Compare::Lines => self.lines()?,
            Compare::Tokens => self.tokens(None)?,
            Compare::Float(tolerance) => self.tokens(Some(tolerance))?,
        };
        let Some((expected, got)) = parting else {
            return Ok(None);
        };
        // The byte before the parting is shared, and tells whether a token was under way.
        let only_whitespace = matches!(how, Compare::Exact | Compare::Lines) && {
            self.expected.return_before(expected)?;
            self.got.return_before(got)?;
            self.tokens(None)?.is_none()
        };
        let exact = how == Compare::Exact;
        let (expected, excerpt) = (
            self.expected.excerpt(expected, exact)?,
            self.got.excerpt(got, exact)?,
        );
        Ok(Some(Difference {
            line: got.line,
            column: got.column,
            expected,
            got: excerpt,
            only_whitespace,
        }))
    }

    fn here(&self) -> Parting {
        Some((self.expected.place, self.got.place))
    }

    fn both_ended(&mut self) -> io::Result<bool> {
        Ok(self.expected.peek()?.is_none() && self.got.peek()?.is_none())
    }

    fn advance(&mut self, length: usize) {
        self.expected.advance(length);
        self.got.advance(length);
    }

    /// The buffered bytes that both begin with, up to a whole character.
    fn shared(&mut self) -> io::Result<&[u8]> {
        const BLOCK: usize = 256;
        let (a, b) = (self.expected.ahead()?, self.got.ahead()?);
        let blocks = a.chunks_exact(BLOCK).zip(b.chunks_exact(BLOCK));
        let start = BLOCK * blocks.take_while(|(a, b)| a == b).count();
        let end = start
            + a[start..]
                .iter()
                .zip(&b[start..])
                .take_while(|(a, b)| a == b)
                .count();
        let differ = end < a.len().min(b.len());
        Ok(&a[..end - if differ { split_character(a, end) } else { 0 }])
    }

    fn bytes(&mut self) -> io::Result<Parting> {
        while let length @ 1.. = self.shared()?.len() {
            self.advance(length);
        }
        let ended = self.both_ended()?;
        Ok(self.here().filter(|_| !ended))
    }

    fn lines(&mut self) -> io::Result<Parting> {
        while let parting @ Some(_) = self.bytes()? {
            let blank = |byte| is_space(byte) && byte != b'\n';
            self.expected.skip_while(blank)?;
            self.got.skip_while(blank)?;
            match (self.expected.peek()?, self.got.peek()?) {
                (Some(b'\n'), Some(b'\n')) => self.skip_like_lines()?,
                (None, _) | (_, None) => {
                    self.skip_spaces()?;
                    let ended = self.both_ended()?;
                    return Ok(parting.filter(|_| !ended));
                }
                _ => return Ok(parting),
            }
        }
        Ok(None)
    }

    /// Passes the buffered lines that differ at most in their ends: with CRLF or a trailing space,
    /// every line does.
    fn skip_like_lines(&mut self) -> io::Result<()> {
        let [a, b] = [self.expected.ahead()?, self.got.ahead()?]
            .map(|bytes| bytes.split_inclusive(|&byte| byte == b'\n'));
        let alike = |(a, b): &(&[u8], &[u8])| {
            a.ends_with(b"\n") && b.ends_with(b"\n") && a.trim_ascii_end() == b.trim_ascii_end()
        };
        let (expected, got) = a
            .zip(b)
            .take_while(alike)
            .fold((0, 0), |(x, y), (a, b)| (x + a.len(), y + b.len()));
        self.expected.advance(expected);
        self.got.advance(got);
        Ok(())
    }

    fn skip_spaces(&mut self) -> io::Result<()> {
        self.expected.skip_while(is_space)?;
        self.got.skip_while(is_space)
    }

    fn tokens(&mut self, tolerance: Option<f64>) -> io::Result<Parting> {
        // A longer token is no number, and is compared a piece at a time.
        const PIECE: usize = 4096;
        let (mut expected, mut got) = (Vec::new(), Vec::new());
        let mut inside_token = false;
        loop {
            if !inside_token {
                let whole_tokens = self.shared()?.iter().rposition(|&byte| is_space(byte));
                self.advance(whole_tokens.unwrap_or(0));
                self.skip_spaces()?;
            }
            let parting = self.here();
            for (cursor, piece) in [
                (&mut self.expected, &mut expected),
                (&mut self.got, &mut got),
            ] {
                piece.clear();
                cursor.read_while(|byte| !is_space(byte), PIECE, |bytes| piece.extend(bytes))?;
            }
            let whole = !inside_token && expected.len().max(got.len()) < PIECE;
            let close = || match (str::from_utf8(&expected), str::from_utf8(&got)) {
                (Ok(expected), Ok(got)) => number::same(expected, got, tolerance),
                _ => false,
            };
            if expected != got && !(whole && tolerance.is_some() && close()) {
                return Ok(parting);
            } else if whole && expected.is_empty() {
                return Ok(None);
            }
            inside_token = expected.len() == PIECE;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::random::Random;

    fn compare(expected: &str, got: &str, how: Compare, buffer: usize) -> Option<Difference> {
        let cursor = |text| Cursor::new(io::Cursor::new(text), buffer);
        Pair {
            expected: cursor(expected),
            got: cursor(got),
        }
        .compare(how)
        .unwrap()
    }

    #[test]
    fn agrees_with_the_plain_definitions_at_any_buffer_size() {
        fn lines(text: &str) -> Vec<&str> {
            text.trim_end().split('\n').map(str::trim_end).collect()
        }
        let mut random = Random(2);
        let pieces = ["a", "b", "가", "각", " ", " ", "\n", "\r\n", "\t"];
        for _ in 0..30_000 {
            let mut parts: Vec<&str> = (0..=random.below(8))
                .map(|_| random.pick(&pieces))
                .collect();
            let expected = parts.concat();
            for _ in 0..random.below(3) {
                let at = random.below(parts.len());
                parts[at] = if random.below(4) == 0 {
                    ""
                } else {
                    random.pick(&pieces)
                };
            }
            let got = parts.concat();
            let same_tokens = expected.split_whitespace().eq(got.split_whitespace());
            for (how, same) in [
                (Compare::Exact, expected == got),
                (Compare::Lines, lines(&expected) == lines(&got)),
                (Compare::Tokens, same_tokens),
            ] {
                let found = compare(&expected, &got, how, 1 + random.below(12));
                let found = found.map(|difference| difference.only_whitespace);
                assert_eq!(
                    found,
                    (!same).then_some(same_tokens),
                    "{how:?} {expected:?} {got:?}"
                );
            }
        }
    }

    #[test]
    fn columns_count_characters() {
        let found = compare("x\n사과 가\n", "x\n사과 각\n", Compare::Lines, 64).unwrap();
        assert_eq!((found.line, found.column), (2, 4));
        assert_eq!(found.got.previous_line.as_deref(), Some("x"));
        assert_eq!((&*found.got.before, &*found.got.after), ("사과 ", "각"));
    }

    #[test]
    fn a_long_token_is_not_two() {
        let half = "7".repeat(4096);
        let (one, two) = (half.repeat(2), format!("{half} {half}"));
        assert!(compare(&one, &two, Compare::Tokens, 64).is_some());
        assert!(compare(&one, &format!(" {one}\n"), Compare::Float(1e-6), 64).is_none());
    }
}
