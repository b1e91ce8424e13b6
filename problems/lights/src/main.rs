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
//!     board ─chase→ residue ─CANCEL→ first row ─chase→ presses
//!
//! Two chases of ten word operations each: O(n) for n rows.

use std::io::{self, BufWriter, Read, Write};

const N: usize = 10;
const WHOLE_ROW: u16 = (1 << N) - 1;
const MAX_INPUT: usize = 64 << 10;

/// One bit a bulb, set when it is lit.
pub type Board = [u16; N];

pub fn fewest_presses(board: &Board) -> u32 {
    let residue = chase(board, 0).residue;
    let first = CANCEL[usize::from(residue)];
    chase(board, first).presses.count_ones()
}

struct Chase {
    /// One bit a bulb of the whole board, set where it was pressed.
    presses: u128,
    residue: u16,
}

/// Presses `first` in the first row, and then under every bulb that is left lit.
const fn chase(board: &Board, first: u16) -> Chase {
    let mut presses = 0;
    let mut above = 0;
    let mut here = first;
    let mut row = 0;
    while row < N {
        presses |= (here as u128) << (row * N);
        let still_lit = (board[row] ^ above ^ here ^ (here << 1) ^ (here >> 1)) & WHOLE_ROW;
        above = here;
        here = still_lit;
        row += 1;
    }
    let residue = here;
    Chase { presses, residue }
}

/// For each residue, the first row that cancels it.
static CANCEL: [u16; 1 << N] = {
    const FREE: u16 = u16::MAX;
    let mut table = [FREE; 1 << N];
    let mut first = 0;
    while first <= WHOLE_ROW {
        let residue = chase(&[0; N], first).residue as usize;
        assert!(table[residue] == FREE, "two first rows share a residue");
        table[residue] = first;
        first += 1;
    }
    table
};

fn parse(text: &str) -> Result<Board, String> {
    let mut board = [0; N];
    let mut rows = 0;
    for (number, line) in (1..).zip(text.trim_start_matches('\u{feff}').lines()) {
        if line.trim().is_empty() {
            continue;
        }
        if line.trim().contains('\r') {
            let advice = "lines end in CR alone; save with LF or CRLF";
            return Err(format!("line {number}: {advice}"));
        }
        if rows == N {
            return Err(format!("line {number}: more than {N} rows"));
        }
        board[rows] = parse_row(line, number)?;
        rows += 1;
    }
    if rows < N {
        return Err(format!("end of input: expected {N} rows, found {rows}"));
    }
    Ok(board)
}

fn parse_row(line: &str, number: usize) -> Result<u16, String> {
    let mut row = 0;
    let mut bulbs = 0;
    for (column, bulb) in (1..).zip(line.chars()) {
        if bulb.is_whitespace() {
            continue;
        }
        if !matches!(bulb, 'O' | 'o' | '#') {
            let place = format!("line {number}, column {column}");
            return Err(format!("{place}: {bulb:?} is not O or #"));
        }
        row = (row << 1) | u16::from(bulb != '#');
        bulbs += 1;
    }
    if bulbs != N {
        return Err(format!("line {number}: expected {N} bulbs, found {bulbs}"));
    }
    Ok(row)
}

fn run() -> Result<(), Box<dyn std::error::Error>> {
    let mut bytes = Vec::new();
    let mut stdin = io::stdin().take(MAX_INPUT as u64 + 1);
    if stdin.read_to_end(&mut bytes)? > MAX_INPUT {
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
