//! A position in a stream of any size, which knows its line and column.

use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};

use crate::support::text;

#[derive(Clone, Copy, Debug)]
pub struct Place {
    /// The bytes of text before it.
    pub offset: u64,
    pub line: u64,
    /// It counts characters, not bytes.
    pub column: u64,
}

pub struct Cursor<R> {
    reader: BufReader<R>,
    /// Where the text begins in the stream: after the BOM, if one was skipped.
    start: u64,
    pub place: Place,
}

impl<R: Read + Seek> Cursor<R> {
    pub fn new(reader: R, buffer_size: usize) -> Self {
        Cursor {
            reader: BufReader::with_capacity(buffer_size, reader),
            start: 0,
            place: Place {
                offset: 0,
                line: 1,
                column: 1,
            },
        }
    }

    /// Moves over a BOM at the start, and says whether there was one.
    pub fn skip_bom(&mut self) -> io::Result<bool> {
        let found = self.ahead()?.starts_with(text::BOM.as_bytes());
        if found {
            self.reader.consume(text::BOM.len());
            self.start = text::BOM.len() as u64;
        }
        Ok(found)
    }

    /// Some of what follows. It is empty only at the end.
    pub fn ahead(&mut self) -> io::Result<&[u8]> {
        self.reader.fill_buf()
    }

    pub fn peek(&mut self) -> io::Result<Option<u8>> {
        Ok(self.ahead()?.first().copied())
    }

    /// Moves over bytes that `ahead` has shown.
    pub fn advance(&mut self, length: usize) {
        let passed = &self.reader.buffer()[..length];
        let line_feeds = count(passed, |byte| byte == b'\n');
        let mut last_line = passed;
        if line_feeds > 0 {
            last_line = passed
                .rsplit(|&byte| byte == b'\n')
                .next()
                .unwrap_or_default();
            self.place.line += line_feeds;
            self.place.column = 1;
        }
        self.place.column += count(last_line, starts_character);
        self.place.offset += length as u64;
        self.reader.consume(length);
    }

    pub fn skip_while(&mut self, is_wanted: impl Fn(u8) -> bool) -> io::Result<()> {
        loop {
            let length = self
                .ahead()?
                .iter()
                .take_while(|&&byte| is_wanted(byte))
                .count();
            if length == 0 {
                return Ok(());
            }
            self.advance(length);
        }
    }

    /// Moves to the next whitespace, or by `most` bytes, and puts what it passed in `token`.
    pub fn read_token(&mut self, token: &mut Vec<u8>, most: usize) -> io::Result<()> {
        token.clear();
        loop {
            let ahead = self.ahead()?;
            let allowed = ahead.iter().take(most - token.len());
            let length = allowed
                .take_while(|byte| !byte.is_ascii_whitespace())
                .count();
            if length == 0 {
                return Ok(());
            }
            token.extend_from_slice(&ahead[..length]);
            self.advance(length);
        }
    }

    /// Goes to any offset in the text. The line and the column mean nothing from then on.
    pub fn jump_to(&mut self, offset: u64) -> io::Result<()> {
        self.place.offset = offset;
        self.reader.seek(SeekFrom::Start(self.start + offset))?;
        Ok(())
    }

    /// Up to `most` bytes from `offset` on. The cursor's place means nothing afterwards.
    pub fn read_at(&mut self, offset: u64, most: u64) -> io::Result<Vec<u8>> {
        self.jump_to(offset)?;
        let mut bytes = Vec::new();
        self.reader.by_ref().take(most).read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}

/// In UTF-8, every byte of a character but its first has the form `10xxxxxx`.
fn starts_character(byte: u8) -> bool {
    byte & 0b1100_0000 != 0b1000_0000
}

/// The index at which the character around `at` starts. Where the bytes are not UTF-8, it is `at`.
pub fn start_of_character(bytes: &[u8], at: usize) -> usize {
    const LONGEST: usize = 4;
    for start in (at.saturating_sub(LONGEST - 1)..at).rev() {
        let candidate = &bytes[start..bytes.len().min(start + LONGEST)];
        if let Some(chunk) = candidate.utf8_chunks().next()
            && let Some(character) = chunk.valid().chars().next()
            && start + character.len_utf8() > at
        {
            return start;
        }
    }
    at
}

/// Counts in blocks that are short enough for a `u8`, which the compiler turns into vector code.
fn count(bytes: &[u8], is_wanted: impl Fn(u8) -> bool) -> u64 {
    const BLOCK: usize = 192;
    let mut total = 0;
    for block in bytes.chunks(BLOCK) {
        let in_block: u8 = block.iter().map(|&byte| u8::from(is_wanted(byte))).sum();
        total += u64::from(in_block);
    }
    total
}
