//! The greatest sum of `k` neighbouring items.

pub const DESCRIPTION: &str = "n:1..2e5 k:1..n\na[n]:-1e9..1e9";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mistake {
    /// The array of prefix sums has 200,000 places, and needs one more.
    CrashesOnlyAtTheLargestSize,
    SkipsTheLastWindow,
    StartsFromTooHighAMinimum,
}

pub fn solve(input: &str, mistake: Option<Mistake>) -> String {
    let numbers = super::numbers(input);
    let n = numbers[0] as usize;
    let k = numbers[1] as usize;
    let mut sums = match mistake {
        Some(Mistake::CrashesOnlyAtTheLargestSize) => vec![0; 200_000],
        _ => vec![0; n + 1],
    };
    for (at, item) in numbers[2..].iter().enumerate() {
        sums[at + 1] = sums[at] + item;
    }
    let mut best = match mistake {
        Some(Mistake::StartsFromTooHighAMinimum) => -1_000_000_000,
        _ => sums[k],
    };
    let last_end = match mistake {
        Some(Mistake::SkipsTheLastWindow) => n - 1,
        _ => n,
    };
    for end in k..=last_end {
        best = best.max(sums[end] - sums[end - k]);
    }
    best.to_string()
}

pub fn reference(input: &str) -> String {
    solve(input, None)
}
