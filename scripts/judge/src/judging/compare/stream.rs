//! Compares two texts of any size in constant memory.
//!
//! A cursor moves through each text. Stretches that are equal byte for byte are passed a block at a
//! time, and the rules about whitespace and numbers apply only where the bytes differ. Each way to
//! compare returns the place at which the texts part, from which the excerpts are then read.

use std::io::{self, Read, Seek};

use super::cursor::{Cursor, Place, start_of_character};
use super::excerpt::Excerpt;
use super::number::{self, Tolerance};
use crate::problem::settings::Compare;

#[derive(Clone, Debug)]
pub struct Difference {
    /// The line and the column are those in the output.
    pub line: u64,
    pub column: u64,
    pub expected: Excerpt,
    pub got: Excerpt,
    /// The two texts have the same tokens.
    pub only_whitespace: bool,
}

/// Where two texts first differ, if they do.
pub fn streams<R: Read + Seek>(
    expected: R,
    got: R,
    how: Compare,
) -> io::Result<Option<Difference>> {
    const BUFFER_SIZE: usize = 64 << 10;
    let texts = Texts {
        expected: Cursor::new(expected, BUFFER_SIZE),
        got: Cursor::new(got, BUFFER_SIZE),
    };
    texts.compare(how)
}

struct Texts<R> {
    expected: Cursor<R>,
    got: Cursor<R>,
}

/// Where the two texts part, in each of them.
#[derive(Clone, Copy)]
struct Parting {
    expected: Place,
    got: Place,
}

fn is_space(byte: u8) -> bool {
    byte.is_ascii_whitespace()
}

fn is_space_in_line(byte: u8) -> bool {
    is_space(byte) && byte != b'\n'
}

impl<R: Read + Seek> Texts<R> {
    fn compare(mut self, how: Compare) -> io::Result<Option<Difference>> {
        // An editor may have put a BOM in the answer file. One in the output alone is a difference.
        if self.expected.skip_bom()? {
            self.got.skip_bom()?;
        }
        let parting = match how {
            Compare::Exact => self.by_bytes()?,
            Compare::Lines => self.by_lines()?,
            _ => self.by_tokens(Tolerance::of(how))?,
        };
        let Some(parting) = parting else {
            return Ok(None);
        };
        let only_whitespace = match how {
            Compare::Exact | Compare::Lines => self.has_same_tokens_from(parting)?,
            _ => false,
        };
        Ok(Some(Difference {
            line: parting.got.line,
            column: parting.got.column,
            expected: Excerpt::read(&mut self.expected, parting.expected, how)?,
            got: Excerpt::read(&mut self.got, parting.got, how)?,
            only_whitespace,
        }))
    }

    fn has_same_tokens_from(&mut self, parting: Parting) -> io::Result<bool> {
        // The byte before the parting is shared, and tells whether a token was under way.
        self.expected
            .jump_to(parting.expected.offset.saturating_sub(1))?;
        self.got.jump_to(parting.got.offset.saturating_sub(1))?;
        Ok(self.by_tokens(None)?.is_none())
    }

    fn by_bytes(&mut self) -> io::Result<Option<Parting>> {
        loop {
            let length = self.shared()?.len();
            if length == 0 {
                break;
            }
            self.advance(length);
        }
        if self.both_ended()? {
            return Ok(None);
        }
        Ok(Some(self.here()))
    }

    /// Blanks at the end of a line do not count, nor do blank lines at the end of the text.
    fn by_lines(&mut self) -> io::Result<Option<Parting>> {
        while let Some(parting) = self.by_bytes()? {
            self.skip_while(is_space_in_line)?;
            match (self.expected.peek()?, self.got.peek()?) {
                (Some(b'\n'), Some(b'\n')) => self.skip_like_lines()?,
                (Some(_), Some(_)) => return Ok(Some(parting)),
                // One text has ended, so the other may only have whitespace left.
                _ => {
                    self.skip_while(is_space)?;
                    if !self.both_ended()? {
                        return Ok(Some(parting));
                    }
                }
            }
        }
        Ok(None)
    }

    /// Passes the buffered lines that differ at most in their ends. With CRLF or a trailing space,
    /// every line does, so this has to be quick.
    fn skip_like_lines(&mut self) -> io::Result<()> {
        let expected_lines = self
            .expected
            .ahead()?
            .split_inclusive(|&byte| byte == b'\n');
        let got_lines = self.got.ahead()?.split_inclusive(|&byte| byte == b'\n');
        let mut expected_length = 0;
        let mut got_length = 0;
        for (expected, got) in expected_lines.zip(got_lines) {
            let are_whole = expected.ends_with(b"\n") && got.ends_with(b"\n");
            if !are_whole || expected.trim_ascii_end() != got.trim_ascii_end() {
                break;
            }
            expected_length += expected.len();
            got_length += got.len();
        }
        self.expected.advance(expected_length);
        self.got.advance(got_length);
        Ok(())
    }

    /// Whitespace only separates tokens. With a tolerance, tokens that are numbers may be that far
    /// apart.
    fn by_tokens(&mut self, tolerance: Option<Tolerance>) -> io::Result<Option<Parting>> {
        // A longer token is no number, and is compared a piece at a time.
        const PIECE: usize = 4096;
        let mut expected = Vec::new();
        let mut got = Vec::new();
        let mut inside_token = false;
        loop {
            if !inside_token {
                self.skip_shared_tokens()?;
            }
            let parting = self.here();
            self.expected.read_token(&mut expected, PIECE)?;
            self.got.read_token(&mut got, PIECE)?;
            let are_whole = !inside_token && expected.len() < PIECE && got.len() < PIECE;
            let are_alike = expected == got || (are_whole && are_close(&expected, &got, tolerance));
            if !are_alike {
                return Ok(Some(parting));
            }
            if are_whole && expected.is_empty() {
                return Ok(None);
            }
            inside_token = expected.len() == PIECE;
        }
    }

    /// Passes the buffered tokens that are equal, and moves to the start of the next.
    fn skip_shared_tokens(&mut self) -> io::Result<()> {
        let last_space = self.shared()?.iter().rposition(|&byte| is_space(byte));
        self.advance(last_space.unwrap_or(0));
        self.skip_while(is_space)
    }

    /// The buffered bytes that both texts go on with. They stop before a character that differs.
    fn shared(&mut self) -> io::Result<&[u8]> {
        let expected = self.expected.ahead()?;
        let got = self.got.ahead()?;
        let mut length = shared_length(expected, got);
        if length < expected.len() && length < got.len() {
            length = start_of_character(expected, length);
        }
        Ok(&expected[..length])
    }

    fn here(&self) -> Parting {
        Parting {
            expected: self.expected.place,
            got: self.got.place,
        }
    }

    fn both_ended(&mut self) -> io::Result<bool> {
        Ok(self.expected.peek()?.is_none() && self.got.peek()?.is_none())
    }

    fn advance(&mut self, length: usize) {
        self.expected.advance(length);
        self.got.advance(length);
    }

    fn skip_while(&mut self, is_wanted: impl Fn(u8) -> bool) -> io::Result<()> {
        self.expected.skip_while(&is_wanted)?;
        self.got.skip_while(&is_wanted)
    }
}

/// How many bytes both begin with. Whole blocks are compared first, which is much quicker.
fn shared_length(a: &[u8], b: &[u8]) -> usize {
    const BLOCK: usize = 256;
    let blocks = a.chunks_exact(BLOCK).zip(b.chunks_exact(BLOCK));
    let in_blocks = BLOCK * blocks.take_while(|(a, b)| a == b).count();
    let bytes = a[in_blocks..].iter().zip(&b[in_blocks..]);
    in_blocks + bytes.take_while(|(a, b)| a == b).count()
}

/// Whether two tokens are numbers within the tolerance. Without one, spelling counts.
fn are_close(expected: &[u8], got: &[u8], tolerance: Option<Tolerance>) -> bool {
    match (str::from_utf8(expected), str::from_utf8(got)) {
        (Ok(expected), Ok(got)) if tolerance.is_some() => number::same(expected, got, tolerance),
        _ => false,
    }
}
