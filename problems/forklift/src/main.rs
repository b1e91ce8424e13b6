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
//!     D c c b D   --->   D - - b D   -->   D . . B D      small    hidden      .  outside
//!     D D D D D          D D D D D         D D D D D
//!
//! Each cell is reached once: O(n × m + requests).

use std::io::{self, BufWriter, Read, Write};
use std::mem::replace;

pub fn solution(storage: Vec<String>, requests: Vec<String>) -> i32 {
    const REACHED: u8 = 0;
    let letter = |capital: u8| usize::from(capital - b'A');
    let (n, m) = (storage.len(), storage[0].len());
    // Row after row: the capital of each cell that is still hidden.
    let mut hidden = storage.concat().into_bytes();
    let mut exposed: [Vec<usize>; 26] = Default::default();
    let mut lifted = [false; 26];

    let sides = (0..n).flat_map(|row| [row * m, row * m + m - 1]);
    for cell in (0..m).chain(n * m - m..n * m).chain(sides) {
        match replace(&mut hidden[cell], REACHED) {
            REACHED => {}
            capital => exposed[letter(capital)].push(cell),
        }
    }

    let mut flood = Vec::new();
    for request in &requests {
        let wanted = letter(request.as_bytes()[0]);
        lifted[wanted] |= request.len() == 2;
        flood.append(&mut exposed[wanted]);
        while let Some(cell) = flood.pop() {
            // A step off a side lands on the opposite rim, which is never hidden.
            for next in [
                cell.wrapping_sub(m),
                cell.wrapping_sub(1),
                cell + 1,
                cell + m,
            ] {
                match hidden
                    .get_mut(next)
                    .map(|capital| replace(capital, REACHED))
                {
                    None | Some(REACHED) => {}
                    Some(capital) if lifted[letter(capital)] => flood.push(next),
                    Some(capital) => exposed[letter(capital)].push(next),
                }
            }
        }
    }

    let buried = hidden
        .iter()
        .filter(|&&capital| capital != REACHED && !lifted[letter(capital)]);
    (buried.count() + exposed.iter().map(Vec::len).sum::<usize>()) as i32
}

/// The input from a fault onwards, and what was expected there.
type Fault<'a> = (&'a str, &'static str);

fn eat<'a>(rest: &mut &'a str, mark: char, expected: &'static str) -> Result<(), Fault<'a>> {
    *rest = rest.trim_start();
    rest.strip_prefix(mark)
        .map(|after| *rest = after)
        .ok_or((rest, expected))
}

/// Reads an array of capital words: the rows of the yard, or else requests.
fn words<'a>(rest: &mut &'a str, rows: bool) -> Result<Vec<String>, Fault<'a>> {
    eat(
        rest,
        '[',
        if rows {
            "[ to open storage"
        } else {
            "[ to open requests"
        },
    )?;
    let mut words: Vec<String> = Vec::new();
    loop {
        let start = rest.trim_start();
        let quote = if start.starts_with('\'') { '\'' } else { '"' };
        eat(rest, quote, "a quoted string")?;
        let (word, end) = rest.split_at(rest.bytes().take_while(u8::is_ascii_uppercase).count());
        *rest = end
            .strip_prefix(quote)
            .ok_or((end, "a capital letter or the closing quote"))?;
        if rows && (word.is_empty() || words.iter().take(1).any(|row| row.len() != word.len())) {
            return Err((start, "rows of letters, all of one length"));
        } else if !rows && !matches!(word.as_bytes(), [a] | [a, _] if word.ends_with(*a as char)) {
            return Err((start, "a request like A or AA"));
        }
        words.push(word.to_owned());
        if eat(rest, ',', "").is_err() {
            return eat(rest, ']', "a comma or ]").map(|()| words);
        }
    }
}

pub fn parse(mut rest: &str) -> Result<(Vec<String>, Vec<String>), Fault<'_>> {
    let storage = words(&mut rest, true)?;
    let _ = eat(&mut rest, ',', "");
    let requests = words(&mut rest, false)?;
    let extra = rest.trim_start();
    extra
        .is_empty()
        .then_some((storage, requests))
        .ok_or((extra, "nothing after requests"))
}

fn run() -> Result<(), Box<dyn std::error::Error>> {
    let mut bytes = Vec::new();
    if io::stdin().take((16 << 20) + 1).read_to_end(&mut bytes)? > 16 << 20 {
        return Err("the input is larger than 16 MB".into());
    }
    let text = String::from_utf8_lossy(&bytes);
    let text = text.trim_start_matches('\u{feff}');
    let (storage, requests) = parse(text).map_err(|(rest, expected)| {
        let read = text[..text.len() - rest.len()]
            .replace("\r\n", "\n")
            .replace('\r', "\n");
        let line = read.split('\n').count();
        let column = read.chars().rev().take_while(|&c| c != '\n').count() + 1;
        let found: String = rest.chars().take(12).collect();
        format!("line {line}, column {column}: expected {expected}, found {found:?}")
    })?;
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
