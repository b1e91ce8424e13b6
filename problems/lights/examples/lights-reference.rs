//! The usual method: chase each of the 1,024 first rows down, and keep the best that ends dark.

/// One bit for each of the ten columns.
const WHOLE_ROW: u16 = 1023;

pub fn fewest_presses(board: &[u16; 10]) -> Option<u32> {
    (0..1024).filter_map(|first| chase(board, first)).min()
}

/// Presses `first`, then under every bulb left lit. Counts the presses, if the board ends dark.
fn chase(board: &[u16; 10], first: u16) -> Option<u32> {
    let mut count = 0;
    let mut above = 0;
    let mut press = first;
    for row in board {
        count += press.count_ones();
        let still_lit = (row ^ above ^ press ^ (press << 1) ^ (press >> 1)) & WHOLE_ROW;
        above = press;
        press = still_lit;
    }
    if press != 0 {
        return None;
    }
    Some(count)
}

fn main() {
    let mut board = [0; 10];
    for (row, line) in board.iter_mut().zip(std::io::stdin().lines()) {
        let line = line.expect("a line of text");
        for (column, bulb) in line.bytes().enumerate() {
            *row |= u16::from(bulb == b'O') << column;
        }
    }
    match fewest_presses(&board) {
        Some(count) => println!("{count}"),
        None => println!("-1"),
    }
}
