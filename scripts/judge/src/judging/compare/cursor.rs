//! A position in a stream of any size, which knows its line and column.

use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};

use crate::support::text;

#[derive(Clone, Copy, Debug)]
pub struct Place {
    offset: u64,
    pub line: u64,
    /// In characters.
    pub column: u64,
}

/// A little of the text around a place, made visible.
#[derive(Debug)]
pub struct Excerpt {
    pub previous_line: Option<String>,
    /// The place's line, up to it and from it on.
    pub before: String,
    pub after: String,
    /// Nothing follows the place.
    pub at_end: bool,
}

pub struct Cursor<R> {
    reader: BufReader<R>,
    /// Where the text begins: after the BOM, if one was skipped.
    start: u64,
    pub place: Place,
}

impl<R: Read + Seek> Cursor<R> {
    pub fn new(reader: R, buffer: usize) -> Self {
        let reader = BufReader::with_capacity(buffer, reader);
        Cursor {
            reader,
            start: 0,
            place: Place {
                offset: 0,
                line: 1,
                column: 1,
            },
        }
    }

    pub fn skip_bom(&mut self) -> io::Result<bool> {
        let found = self.ahead()?.starts_with(text::BOM.as_bytes());
        if found {
            self.reader.consume(text::BOM.len());
            self.start = text::BOM.len() as u64;
        }
        Ok(found)
    }

    /// Some of what follows; nothing only at the end.
    pub fn ahead(&mut self) -> io::Result<&[u8]> {
        self.reader.fill_buf()
    }

    pub fn peek(&mut self) -> io::Result<Option<u8>> {
        Ok(self.ahead()?.first().copied())
    }

    /// Moves over bytes that `ahead` has shown.
    pub fn advance(&mut self, length: usize) {
        let mut passed = &self.reader.buffer()[..length];
        let lines = count(passed, |byte| byte == b'\n');
        if lines > 0 {
            passed = passed
                .rsplit(|&byte| byte == b'\n')
                .next()
                .unwrap_or_default();
            self.place.line += lines;
            self.place.column = 1;
        }
        self.place.column += count(passed, |byte| !is_continuation(byte));
        self.place.offset += length as u64;
        self.reader.consume(length);
    }

    /// Moves over up to `most` bytes that are `wanted`, and gives them to `take`.
    pub fn read_while(
        &mut self,
        wanted: impl Fn(u8) -> bool,
        mut most: usize,
        mut take: impl FnMut(&[u8]),
    ) -> io::Result<()> {
        loop {
            let ahead = self.ahead()?;
            let length = ahead
                .iter()
                .take(most)
                .take_while(|&&byte| wanted(byte))
                .count();
            if length == 0 {
                return Ok(());
            }
            take(&ahead[..length]);
            most -= length;
            self.advance(length);
        }
    }

    pub fn skip_while(&mut self, wanted: impl Fn(u8) -> bool) -> io::Result<()> {
        self.read_while(wanted, usize::MAX, |_| ())
    }

    /// Goes back to one byte before `place`. Only offsets are right from then on.
    pub fn return_before(&mut self, place: Place) -> io::Result<()> {
        self.place.offset = place.offset.saturating_sub(1);
        self.reader
            .seek(SeekFrom::Start(self.start + self.place.offset))
            .map(|_| ())
    }

    pub fn excerpt(&mut self, place: Place, exact: bool) -> io::Result<Excerpt> {
        const WINDOW: u64 = 256;
        const SHOWN: usize = 30;
        let from = place.offset.saturating_sub(WINDOW);
        self.reader.seek(SeekFrom::Start(self.start + from))?;
        let mut window = Vec::new();
        self.reader
            .by_ref()
            .take(2 * WINDOW)
            .read_to_end(&mut window)?;
        let at = ((place.offset - from) as usize).min(window.len());
        let (before, after) = window.split_at(at - split_character(&window, at));

        // The CR of a CRLF is no part of its line, unless it is the very difference.
        let whole = |line: &[u8]| {
            text::visible(line.strip_suffix(b"\r").filter(|_| !exact).unwrap_or(line))
        };
        let mut lines = before.rsplit(|&byte| byte == b'\n');
        let before = text::visible(lines.next().unwrap_or_default());
        let before = text::clip(&before.chars().rev().collect::<String>(), SHOWN);
        // The first line of the window may have begun before it.
        let previous = lines.next().filter(|_| from == 0 || lines.next().is_some());
        let rest = after
            .split(|&byte| byte == b'\n')
            .next()
            .unwrap_or_default();
        Ok(Excerpt {
            previous_line: previous.map(|line| text::clip(&whole(line), 2 * SHOWN)),
            before: before.chars().rev().collect(),
            after: text::clip(&whole(rest), SHOWN),
            at_end: after.is_empty(),
        })
    }
}

fn is_continuation(byte: u8) -> bool {
    byte & 0xc0 == 0x80
}

/// How many bytes of one character lie before `at`, if `at` is inside it.
pub fn split_character(bytes: &[u8], at: usize) -> usize {
    let spans = |back: &usize| {
        let start = &bytes[at - back..bytes.len().min(at - back + 4)];
        let first = start
            .utf8_chunks()
            .next()
            .and_then(|chunk| chunk.valid().chars().next());
        first.is_some_and(|c| c.len_utf8() > *back)
    };
    (1..=at.min(3)).find(spans).unwrap_or(0)
}

/// Sums in bytes, a block at a time, which the compiler turns into vector code.
fn count(bytes: &[u8], wanted: impl Fn(u8) -> bool) -> u64 {
    let block = |block: &[u8]| {
        block
            .iter()
            .fold(0, |sum, &byte| sum + u8::from(wanted(byte)))
    };
    bytes.chunks(192).map(|bytes| u64::from(block(bytes))).sum()
}
