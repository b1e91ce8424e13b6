//! `generate SEED SIZE` prints one legal input: the smallest at SIZE 1, the largest at 100.

fn generate(random: &mut Random, size: i64) {
    let n = random.range(1, size);
    println!("{:?}", random.range(1, 10 * n)); // a
    println!("{:?}", random.range(1, 10 * n)); // b
}

/// SplitMix64: the same seed gives the same input everywhere.
struct Random(u64);

impl Random {
    /// A number from `low` to `high`, both included.
    fn range(&mut self, low: i64, high: i64) -> i64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let z = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        low.wrapping_add(((z ^ (z >> 31)) as u128 % (high.abs_diff(low) as u128 + 1)) as i64)
    }

    #[allow(dead_code)]
    fn list<T>(&mut self, length: i64, mut item: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..length).map(|_| item(self)).collect()
    }
}

fn main() {
    let argument = |i| std::env::args().nth(i)?.parse::<u64>().ok();
    let (seed, size) = argument(1).zip(argument(2)).expect("usage: generate SEED SIZE");
    generate(&mut Random(seed), size as i64);
}
