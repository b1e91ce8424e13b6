//! `generate SEED SIZE`: a yard of up to 2×2 (SIZE 1) to 50×50 (SIZE 100), and its requests.
//! Few letters make chains and large holes; rings seal holes; a chessboard has diagonal gaps.

pub fn generate(seed: u64, size: usize) -> String {
    let mut random = Random(seed);
    let mut up_to = |low: usize, high: usize| {
        let high = low + ((high - low) * (size - 1) + 98) / 99;
        if random.range(0, 2) == 0 {
            high
        } else {
            random.range(low, high)
        }
    };
    let (n, m, count) = (up_to(2, 50), up_to(2, 50), up_to(1, 100));
    let letters = [2, 3, 5, 26][random.range(0, 3)];
    let (shape, noise, first) = (random.range(0, 4), random.range(0, 20), random.range(0, 25));
    let letter = |index: usize| char::from(b'A' + ((first + index % letters) % 26) as u8);

    let mut storage = vec![String::new(); n];
    for (r, c) in (0..n * m).map(|cell| (cell / m, cell % m)) {
        let ring = r.min(c).min(n - 1 - r).min(m - 1 - c);
        let turn = if r % 4 == 2 { m - 2 } else { 1 };
        let corridor = (ring > 0 && r % 2 == 1) || (r % 2 == 0 && c == turn && r + 1 < n);
        let index = match shape {
            _ if random.range(1, 100) <= noise => random.range(0, letters - 1),
            0 => ring,
            1 => (r + c) % 2,
            2 => usize::from(corridor),
            _ => random.range(0, letters - 1),
        };
        storage[r].push(letter(index));
    }

    // Many cranes would empty every yard, and then any program is right.
    let cranes = random.range(0, letters.min(8) - 1);
    let request = |_| {
        let crane = random.range(1, count.max(4)) <= cranes;
        letter(random.range(0, letters - 1)).to_string().repeat(1 + usize::from(crane))
    };
    let requests: Vec<String> = (0..count).map(request).collect();
    format!("{storage:?}\n{requests:?}\n")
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
