//! # 지게차와 크레인 (Programmers 388353)
//! <https://school.programmers.co.kr/learn/courses/30/lessons/388353>
//!
//! Request "A" removes each A that touches the outside, and "AA" removes every A. Count the rest.
//!
//! The outside only grows, so one flood, paused between requests, serves them all. A container is
//! *hidden* until the flood reaches it, and then *exposed*: it waits in its letter's list. A request
//! empties that list, and the flood goes on from there. A crane also *lifts* its letter: the hidden
//! ones become holes, which the flood runs through when it meets them.
//!
//!     D A D D D   "CC"   D A D D D   "A"   D . D D D      capital  exposed     -  a hole
//!     D c c b D   ───→   D - - b D   ──→   D . . B D      small    hidden      .  outside
//!     D D D D D          D D D D D         D D D D D
//!
//! Each cell is reached once: O(n × m + requests).

use std::io::{self, BufWriter, Read, Write};

const MAX_INPUT: usize = 16 << 20;

/// Stands in place of a cell's letter once the flood has reached it.
const REACHED: u8 = 0;

pub fn solution(storage: Vec<String>, requests: Vec<String>) -> i32 {
    let letter = |capital: u8| usize::from(capital - b'A');
    let width = storage[0].len();
    // Row after row: the capital of each cell that is still hidden.
    let mut hidden = storage.concat().into_bytes();
    let mut exposed: [Vec<usize>; 26] = Default::default();
    let mut lifted = [false; 26];

    let last_row = hidden.len() - width..hidden.len();
    let sides = (0..storage.len()).flat_map(|row| [row * width, (row + 1) * width - 1]);
    for cell in (0..width).chain(last_row).chain(sides) {
        if hidden[cell] != REACHED {
            exposed[letter(hidden[cell])].push(cell);
            hidden[cell] = REACHED;
        }
    }

    let mut flood = Vec::new();
    for request in &requests {
        let wanted = letter(request.as_bytes()[0]);
        lifted[wanted] |= request.len() == 2;
        flood.append(&mut exposed[wanted]);
        while let Some(cell) = flood.pop() {
            // A step off a side lands on the opposite rim, which is never hidden.
            let above = cell.wrapping_sub(width);
            for next in [above, cell.wrapping_sub(1), cell + 1, cell + width] {
                if next >= hidden.len() || hidden[next] == REACHED {
                    continue;
                }
                let found = letter(hidden[next]);
                hidden[next] = REACHED;
                if lifted[found] {
                    flood.push(next);
                } else {
                    exposed[found].push(next);
                }
            }
        }
    }

    let stands = |capital: u8| capital != REACHED && !lifted[letter(capital)];
    let buried = hidden.iter().filter(|&&capital| stands(capital)).count();
    let waiting: usize = exposed.iter().map(Vec::len).sum();
    (buried + waiting) as i32
}

type Check = fn(word: &str, first_word: &str) -> bool;

/// The whole input, and the part of it that is not read yet.
struct Reader<'a> {
    text: &'a str,
    rest: &'a str,
}

impl Reader<'_> {
    /// The error for the place where `rest` begins.
    fn expected<T>(&self, what: &str) -> Result<T, String> {
        let read = self.text[..self.text.len() - self.rest.len()].replace("\r\n", "\n");
        let line = read.split(['\r', '\n']).count();
        let this_line = read.rsplit(['\r', '\n']).next().unwrap_or("");
        let place = format!("line {line}, column {}", this_line.chars().count() + 1);
        let found: String = self.rest.chars().take(12).collect();
        Err(format!("{place}: expected {what}, found {found:?}"))
    }

    /// Passes over spaces, and then over `mark` if it comes next.
    fn skip(&mut self, mark: char) -> bool {
        self.rest = self.rest.trim_start();
        let is_next = self.rest.starts_with(mark);
        self.rest = self.rest.strip_prefix(mark).unwrap_or(self.rest);
        is_next
    }

    /// Reads capital letters between two quotes of one kind.
    fn word(&mut self) -> Result<String, String> {
        let quote = match ['"', '\''].into_iter().find(|&quote| self.skip(quote)) {
            Some(quote) => quote,
            None => return self.expected("a quoted string"),
        };
        let length = self.rest.bytes().take_while(u8::is_ascii_uppercase).count();
        let word = self.rest[..length].to_owned();
        self.rest = &self.rest[length..];
        if !self.rest.starts_with(quote) {
            return self.expected("a capital letter or the closing quote");
        }
        self.rest = &self.rest[1..];
        Ok(word)
    }

    /// Reads words in brackets. `rule` says what `is_legal` asks of each.
    fn array(&mut self, name: &str, rule: &str, is_legal: Check) -> Result<Vec<String>, String> {
        if !self.skip('[') {
            return self.expected(&format!("[ to open {name}"));
        }
        let mut words: Vec<String> = Vec::new();
        while words.is_empty() || self.skip(',') {
            let start = self.rest.trim_start();
            let word = self.word()?;
            if word.is_empty() || !is_legal(&word, words.first().unwrap_or(&word)) {
                self.rest = start;
                return self.expected(rule);
            }
            words.push(word);
        }
        if !self.skip(']') {
            return self.expected("a comma or ]");
        }
        Ok(words)
    }
}

fn parse(text: &str) -> Result<(Vec<String>, Vec<String>), String> {
    let is_row: Check = |row, first| row.len() == first.len();
    let is_request: Check = |word, _| word.len() <= 2 && word.ends_with(&word[..1]);
    let text = text.trim_start_matches('\u{feff}');
    let mut reader = Reader { text, rest: text };
    let storage = reader.array("storage", "rows of letters, all of one length", is_row)?;
    reader.skip(',');
    let requests = reader.array("requests", "a request like A or AA", is_request)?;
    reader.rest = reader.rest.trim_start();
    if !reader.rest.is_empty() {
        return reader.expected("nothing after requests");
    }
    Ok((storage, requests))
}

fn run() -> Result<(), Box<dyn std::error::Error>> {
    let mut bytes = Vec::new();
    let mut stdin = io::stdin().take(MAX_INPUT as u64 + 1);
    if stdin.read_to_end(&mut bytes)? > MAX_INPUT {
        return Err("the input is larger than 16 MB".into());
    }
    let (storage, requests) = parse(&String::from_utf8_lossy(&bytes))?;
    let mut out = BufWriter::new(io::stdout().lock());
    writeln!(out, "{}", solution(storage, requests))?;
    Ok(out.flush()?)
}

fn main() {
    if let Err(error) = run() {
        eprintln!("forklift: {error}");
        std::process::exit(1);
    }
}
