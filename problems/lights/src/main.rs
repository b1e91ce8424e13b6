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
//! board has exactly one solution, -1 cannot occur, and a table replaces the search:
//!
//!     board --chase--> residue --CANCEL--> first row --chase--> presses
//!
//! Two chases of ten word operations each: O(n) for n rows.

use std::io::{self, BufWriter, Read, Write};

const N: usize = 10;
const MAX_INPUT: u64 = 64 << 10;

/// One bit a bulb, set when it is lit.
pub type Board = [u16; N];

pub fn fewest_presses(board: &Board) -> u32 {
    let (_, residue) = chase(board, 0);
    let (presses, _) = chase(board, CANCEL[usize::from(residue)]);
    presses.count_ones()
}

/// Presses `first`, then under every bulb left lit. Returns all presses, and the residue.
const fn chase(board: &Board, first: u16) -> (u128, u16) {
    let (mut presses, mut above, mut here) = (0, 0, first);
    let mut row = 0;
    while row < N {
        presses |= (here as u128) << (row * N);
        let lit = (board[row] ^ above ^ here ^ (here << 1) ^ (here >> 1)) & ((1 << N) - 1);
        (above, here) = (here, lit);
        row += 1;
    }
    (presses, here)
}

/// For each residue, the first row that cancels it.
static CANCEL: [u16; 1 << N] = {
    let mut table = [u16::MAX; 1 << N];
    let mut first = 0;
    while first < 1 << N {
        let residue = chase(&[0; N], first).1 as usize;
        assert!(
            table[residue] == u16::MAX,
            "two first rows leave the same residue"
        );
        table[residue] = first;
        first += 1;
    }
    table
};

pub fn parse(text: &str) -> Result<Board, String> {
    let mut board = [0; N];
    let mut rows = 0;
    let lines = (1..).zip(text.trim_start_matches('\u{feff}').lines());
    for (number, line) in lines.filter(|(_, line)| !line.trim().is_empty()) {
        if line.trim().contains('\r') {
            return Err(format!(
                "line {number}: lines end in CR alone; save with LF or CRLF"
            ));
        }
        let row = board
            .get_mut(rows)
            .ok_or_else(|| format!("line {number}: more than {N} rows"))?;
        let mut bulbs = 0;
        for (column, bulb) in (1..).zip(line.chars()).filter(|(_, c)| !c.is_whitespace()) {
            if !matches!(bulb, 'O' | 'o' | '#') {
                return Err(format!(
                    "line {number}, column {column}: {bulb:?} is not O or #"
                ));
            }
            *row = (*row << 1) | u16::from(bulb != '#');
            bulbs += 1;
        }
        if bulbs != N {
            return Err(format!("line {number}: expected {N} bulbs, found {bulbs}"));
        }
        rows += 1;
    }
    if rows < N {
        return Err(format!("end of input: expected {N} rows, found {rows}"));
    }
    Ok(board)
}

fn run() -> Result<(), Box<dyn std::error::Error>> {
    let mut bytes = Vec::new();
    if io::stdin().take(MAX_INPUT + 1).read_to_end(&mut bytes)? as u64 > MAX_INPUT {
        return Err("the input is larger than 64 KB".into());
    }
    let board = parse(&String::from_utf8_lossy(&bytes))?;
    let mut out = BufWriter::new(io::stdout().lock());
    writeln!(out, "{}", fewest_presses(&board))?;
    Ok(out.flush()?)
}

fn main() {
    if let Err(error) = run() {
        eprintln!("lights: {error}");
        std::process::exit(1);
    }
}
