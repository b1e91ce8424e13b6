//! # 불 끄기 (Baekjoon 14939)
//! <https://www.acmicpc.net/problem/14939>
//!
//! A press toggles a bulb and its four neighbours. Darken a 10×10 board in the fewest presses.
//!
//! The first row's presses force all others: a bulb still lit can only be reached from below.
//! This *chase* leaves a *residue* in the last row, and since toggling is XOR,
//!
//!     residue(board, first) = residue(board, 0) ^ residue(dark board, first)
//!
//! The last term takes each of its 1,024 values once, which the compiler checks below. So every
//! board has one solution, and a table replaces the search. Two chases remain: O(n) for n rows.

use std::io::{self, Read, Write};

const N: usize = 10;
const MAX_INPUT: u64 = 64 << 10;

/// One bit a bulb, set when it is lit.
pub type Board = [u16; N];

pub fn fewest_presses(board: &Board) -> u32 {
    let (_, residue) = chase(board, 0);
    let (presses, _) = chase(board, CANCEL[residue]);
    presses.count_ones()
}

/// Presses `first`, and then under each bulb left lit. Gives a bit for each press, and the residue.
const fn chase(board: &Board, first: u16) -> (u128, usize) {
    let (mut above, mut here) = (0, first);
    let mut presses = 0;
    let mut row = 0;
    while row < N {
        presses |= (here as u128) << (row * N);
        let still_lit = (board[row] ^ above ^ here ^ (here << 1) ^ (here >> 1)) % (1 << N);
        (above, here) = (here, still_lit);
        row += 1;
    }
    (presses, here as usize)
}

/// For each residue, the first row that cancels it.
static CANCEL: [u16; 1 << N] = {
    let mut table = [u16::MAX; 1 << N];
    let mut first = 0;
    while first < 1 << N {
        let (_, residue) = chase(&[0; N], first);
        assert!(table[residue] == u16::MAX, "two first rows share a residue");
        table[residue] = first;
        first += 1;
    }
    table
};

fn parse(text: &str) -> Result<Board, String> {
    let mut rows = Vec::new();
    let lines = text.split(['\r', '\n']);
    for line in lines.filter(|line| !line.trim().is_empty()) {
        let bulbs: String = line.split_whitespace().collect();
        if bulbs.len() != N || bulbs.contains(|bulb| !"Oo#".contains(bulb)) {
            return Err(format!("expected {N} bulbs, each O or #, found {line:.24}"));
        }
        let lit = bulbs.match_indices(['O', 'o']);
        rows.push(lit.map(|(column, _)| 1 << column).sum());
    }
    Board::try_from(rows).map_err(|rows| format!("expected {N} rows, found {}", rows.len()))
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut bytes = Vec::new();
    if io::stdin().take(MAX_INPUT + 1).read_to_end(&mut bytes)? as u64 > MAX_INPUT {
        return Err("the input is larger than 64 KB".into());
    }
    let board = parse(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}'))?;
    Ok(writeln!(io::stdout(), "{}", fewest_presses(&board))?)
}
