//! `generate SEED SIZE`: a dark board after SIZE presses, or with SIZE bulbs lit.
//! The cells come from the whole board, its rim, or its first row.

pub fn generate(seed: u64, size: usize) -> String {
    let mut random = Random(seed);
    let (press, region) = (random.range(0, 1) == 1, random.range(0, 3));
    let mut cells: Vec<(usize, usize)> = (0..100).map(|cell| (cell / 10, cell % 10)).collect();
    cells.retain(|&(r, c)| match region {
        0 => r == 0,
        1 => r % 9 == 0 || c % 9 == 0,
        _ => true,
    });
    let mut lit = [[false; 10]; 10];
    for _ in 0..(size * cells.len() + 99) / 100 {
        let (r, c) = cells.swap_remove(random.range(0, cells.len() - 1));
        for (y, x) in (0..100usize).map(|cell| (cell / 10, cell % 10)) {
            lit[y][x] ^= y.abs_diff(r) + x.abs_diff(c) <= usize::from(press);
        }
    }
    let row = |row: [bool; 10]| row.map(|on| if on { "O" } else { "#" }).concat() + "\n";
    lit.map(row).concat()
}

/// SplitMix64: the same seed gives the same input everywhere.
struct Random(u64);

impl Random {
    /// A number from `low` to `high`, both included.
    fn range(&mut self, low: usize, high: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let z = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        low + ((z ^ (z >> 31)) % (high - low + 1) as u64) as usize
    }
}

fn main() {
    let argument = |i| std::env::args().nth(i)?.parse::<u64>().ok();
    let (seed, size) = argument(1).zip(argument(2)).expect("usage: generate SEED SIZE");
    print!("{}", generate(seed, size.clamp(1, 100) as usize));
}
