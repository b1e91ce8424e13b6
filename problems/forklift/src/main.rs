//! # 지게차와 크레인 (Programmers 388353)
//! <https://school.programmers.co.kr/learn/courses/30/lessons/388353>
//!
//! Request "A" removes each A that touches the outside, and "AA" removes every A. Count the rest.
//!
//! The outside only grows, so one flood, paused between requests, serves them all. A container
//! that it reaches waits in its letter's list, and a request resumes the flood from that list.
//! A crane also turns its letter into holes, which the flood runs through once it meets them.
//! Each cell is reached once: O(n × m + requests).

use std::io::{self, BufWriter, Read, Write};
use std::mem::{replace, take};

pub fn solution(storage: Vec<String>, requests: Vec<String>) -> i32 {
    const HOLES: u8 = 0;
    let (n, m) = (storage.len(), storage[0].len());
    // A spare row lies above and below. A step off a side lands on the rim, which is never hidden.
    let mut yard = [vec![0; m], storage.concat().into_bytes(), vec![0; m]].concat();
    let mut hidden: Vec<bool> = yard.iter().map(|&letter| letter != 0).collect();
    // A letter waits in list `list[letter]`. Lists are linked through cells; 0 ends one.
    let mut list: [u8; 256] = std::array::from_fn(|letter| letter as u8);
    let (mut head, mut link) = ([0; 256], vec![0; yard.len()]);
    let sides = (1..=n).flat_map(|row| [row * m, row * m + m - 1]);
    for cell in (m..2 * m).chain(n * m..n * m + m).chain(sides).filter(|&c| take(&mut hidden[c])) {
        link[cell] = replace(&mut head[usize::from(yard[cell])], cell as u32);
    }
    let mut reached = vec![0; yard.len()];
    for request in &requests {
        let wanted = usize::from(request.as_bytes()[0]);
        list[wanted] = if request.len() == 2 { HOLES } else { list[wanted] };
        let mut cell = take(&mut head[wanted]) as usize;
        while cell != 0 {
            let mut count = 0;
            while cell != 0 {
                let around = [cell - m, cell - 1, cell + 1, cell + m];
                for (next, was_hidden) in around.map(|next| (next, take(&mut hidden[next]))) {
                    reached[count] = next as u32; // Kept only if hidden, without a branch.
                    count += usize::from(was_hidden);
                }
                (yard[cell], cell) = (0, link[cell] as usize);
            }
            for &next in &reached[..count] {
                let letter = usize::from(yard[next as usize]);
                link[next as usize] = replace(&mut head[usize::from(list[letter])], next);
            }
            cell = take(&mut head[usize::from(HOLES)]) as usize;
        }
    }
    yard.iter().filter(|&&letter| list[usize::from(letter)] != HOLES).count() as i32
}

/// The input from a fault onwards, and what was expected there.
type Fault<'a> = (&'a str, &'static str);

fn eat<'a>(rest: &mut &'a str, mark: char, expected: &'static str) -> Result<(), Fault<'a>> {
    *rest = rest.trim_start();
    rest.strip_prefix(mark).map(|after| *rest = after).ok_or((rest, expected))
}

/// Reads an array of capital words: the rows of the yard, or else requests.
fn words<'a>(rest: &mut &'a str, rows: bool) -> Result<Vec<String>, Fault<'a>> {
    eat(rest, '[', if rows { "[ to open storage" } else { "[ to open requests" })?;
    let mut words: Vec<String> = Vec::new();
    loop {
        let start = rest.trim_start();
        let quote = if start.starts_with('\'') { '\'' } else { '"' };
        eat(rest, quote, "a quoted string")?;
        let (word, end) = rest.split_at(rest.bytes().take_while(u8::is_ascii_uppercase).count());
        *rest = end.strip_prefix(quote).ok_or((end, "a capital letter or the closing quote"))?;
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
    extra.is_empty().then_some((storage, requests)).ok_or((extra, "nothing after requests"))
}

fn run() -> Result<(), Box<dyn std::error::Error>> {
    let mut bytes = Vec::new();
    if io::stdin().take((16 << 20) + 1).read_to_end(&mut bytes)? > 16 << 20 {
        return Err("the input is larger than 16 MB".into());
    }
    let text = String::from_utf8_lossy(&bytes);
    let text = text.trim_start_matches('\u{feff}');
    let (storage, requests) = parse(text).map_err(|(rest, expected)| {
        let read = &text[..text.len() - rest.len()];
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
