//! `k` to the power of `n`, modulo a prime.

pub const DESCRIPTION: &str = "n:1..1e8 k:1..1e4";

const PRIME: i64 = 1_000_000_007;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mistake {
    /// For an odd power of 2, a special case multiplies `n` times.
    TimesOutOnALargeOddNWithKAt2,
}

pub fn solve(input: &str, mistake: Option<Mistake>) -> String {
    let numbers = super::numbers(input);
    let mut exponent = numbers[0];
    let mut base = numbers[1];
    let mut power = 1;
    if mistake == Some(Mistake::TimesOutOnALargeOddNWithKAt2) && base == 2 && exponent % 2 == 1 {
        for _ in 0..exponent {
            power = multiply(base, power);
        }
        return power.to_string();
    }
    while exponent > 0 {
        if exponent % 2 == 1 {
            power = multiply(base, power);
        }
        base = multiply(base, base);
        exponent /= 2;
    }
    power.to_string()
}

/// Multiplies by doubling and adding, as is done where a product could overflow.
fn multiply(mut a: i64, mut b: i64) -> i64 {
    let mut product = 0;
    while b > 0 {
        product = (product + a * (b % 2)) % PRIME;
        a = 2 * a % PRIME;
        b /= 2;
    }
    product
}

pub fn reference(input: &str) -> String {
    solve(input, None)
}
