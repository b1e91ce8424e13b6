//! Seeded randomness. It is SplitMix64, so that a seed means the same on every machine.

/// The number is the seed, and then the state.
pub struct Random(pub u64);

impl Random {
    /// The next 64 random bits.
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut mixed = self.0;
        mixed = (mixed ^ (mixed >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    /// A number below `bound`, which must not be 0.
    pub fn below(&mut self, bound: usize) -> usize {
        (self.bits() % bound as u64) as usize
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in 1..items.len() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// `text` with a few characters dropped, repeated or swapped for troublesome ones. The tests of
    /// every parser use it to make bad input.
    pub fn mutate(&mut self, text: &str) -> String {
        const MOST_EDITS: usize = 4;
        const LONGEST_STRETCH: usize = 5;
        let troublesome: Vec<char> = "[]{}<>&#;\"'\\,:\t\r\n -0u.e가\u{feff}".chars().collect();
        let mut chars: Vec<char> = text.chars().collect();
        let edits = 1 + self.below(MOST_EDITS);
        for _ in 0..edits {
            let start = self.below(chars.len() + 1);
            let end = chars.len().min(start + self.below(LONGEST_STRETCH + 1));
            let replacement = match self.below(3) {
                0 => Vec::new(),
                1 => chars[start..end].repeat(2),
                _ => vec![self.pick(&troublesome)],
            };
            chars.splice(start..end, replacement);
        }
        chars.into_iter().collect()
    }
}
