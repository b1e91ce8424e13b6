//! The greatest sum of a stretch of at least one item. The reference is quadratic.

pub const DESCRIPTION: &str = "n:1..2e5\na[n]:-1e9..1e9";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mistake {
    AllowsAnEmptyStretch,
    OverflowsIn32Bits,
}

pub fn solve(input: &str, mistake: Option<Mistake>) -> String {
    let mut best = i64::MIN;
    if mistake == Some(Mistake::AllowsAnEmptyStretch) {
        best = 0;
    }
    let mut ending_here: i64 = 0;
    for &item in &super::numbers(input)[1..] {
        ending_here = ending_here.max(0) + item;
        if mistake == Some(Mistake::OverflowsIn32Bits) {
            ending_here = i64::from(ending_here as i32);
        }
        best = best.max(ending_here);
    }
    best.to_string()
}

pub fn reference(input: &str) -> String {
    let items = &super::numbers(input)[1..];
    let mut best = i64::MIN;
    for start in 0..items.len() {
        let mut sum = 0;
        for item in &items[start..] {
            sum += item;
            best = best.max(sum);
        }
    }
    best.to_string()
}
