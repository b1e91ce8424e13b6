//! The usual method: chase each of the 1,024 first rows down, and keep the best that ends dark.

pub fn fewest_presses(board: &[u16; 10]) -> Option<u32> {
    (0..1024).filter_map(|first| chase(board, first)).min()
}

fn chase(board: &[u16; 10], first: u16) -> Option<u32> {
    let (mut count, mut above, mut press) = (0, 0, first);
    for row in board {
        count += press.count_ones();
        let still_lit = (row ^ above ^ press ^ (press << 1) ^ (press >> 1)) & 1023;
        above = press;
        press = still_lit;
    }
    (press == 0).then_some(count)
}

fn main() {
    let mut board = [0; 10];
    for (row, line) in board.iter_mut().zip(std::io::stdin().lines()) {
        for (column, bulb) in line.expect("a line of text").bytes().enumerate() {
            *row |= u16::from(bulb == b'O') << column;
        }
    }
    println!("{}", fewest_presses(&board).map_or(-1, i64::from));
}
