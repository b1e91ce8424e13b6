//! # 지게차와 크레인 (Programmers 388353)
//! <https://school.programmers.co.kr/learn/courses/30/lessons/388353>
//!
//! Request "A" removes each A that touches the outside, and "AA" removes every A. Count the rest.
//!
//! The outside only grows, so one flood, paused between requests, serves them all. A container is
//! *hidden* until the flood reaches it, and then *exposed*: it waits in its letter's list. A request
//! empties that list, and the flood goes on from there. A crane also *lifts* its letter: the hidden
//! ones become holes, which the flood runs through. Each cell is reached once: O(n × m + requests).
//!
//!     D A D D D   "CC"   D A D D D   "A"   D . D D D      capital  exposed     -  a hole
//!     D c c b D   ───→   D - - b D   ──→   D . . B D      small    hidden      .  outside
//!     D D D D D          D D D D D         D D D D D

use std::io::{self, Read, Write};

const MAX_INPUT: u64 = 16 << 20;
/// Stands in place of a cell's letter once the flood has reached it.
const REACHED: u8 = 0;

pub fn solution(storage: Vec<String>, requests: Vec<String>) -> i32 {
    let letter = |capital: u8| usize::from(capital - b'A');
    let width = storage[0].len();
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
                match letter(std::mem::replace(&mut hidden[next], REACHED)) {
                    hole if lifted[hole] => flood.push(next),
                    container => exposed[container].push(next),
                }
            }
        }
    }

    let stands = |capital: u8| capital != REACHED && !lifted[letter(capital)];
    let buried = hidden.iter().filter(|&&capital| stands(capital)).count();
    (buried + exposed.iter().map(Vec::len).sum::<usize>()) as i32
}

/// Reads a list such as `["AB", "C"]`, of words in capital letters.
fn words(list: &str) -> Option<Vec<String>> {
    let list = list.trim_start_matches(['\u{feff}', ',', ' ', '\t', '\r', '\n']);
    let items = list.strip_prefix('[')?.strip_suffix(']')?;
    let word = |item: &str| {
        let word = item.strip_prefix(['"', '\''])?.strip_suffix(&item[..1])?;
        let is_legal = !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_uppercase());
        is_legal.then(|| word.to_owned())
    };
    items.split(',').map(str::trim).map(word).collect()
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut bytes = Vec::new();
    if io::stdin().take(MAX_INPUT + 1).read_to_end(&mut bytes)? as u64 > MAX_INPUT {
        return Err("the input is larger than 16 MB".into());
    }
    let text = String::from_utf8_lossy(&bytes);
    let (first, second) = text.split_at(text.find(']').map_or(0, |end| end + 1));
    let storage = words(first).ok_or("expected storage, a list like ['AB', 'CA']")?;
    let requests = words(second.trim()).ok_or("expected requests, like ['A'], and no more")?;
    if storage.iter().any(|row| row.len() != storage[0].len()) {
        return Err("expected rows that are all of one length".into());
    }
    let is_request = |word: &String| word.len() <= 2 && word.ends_with(&word[..1]);
    if !requests.iter().all(is_request) {
        return Err("expected each request to be like A or AA".into());
    }
    Ok(writeln!(io::stdout(), "{}", solution(storage, requests))?)
}
