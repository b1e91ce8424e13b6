//! How many units must pass between neighbours to make every item 0, or -1 if none can do that.

pub const DESCRIPTION: &str = "n:1..2e5\na[n]:-1e6..1e6\nsometimes sum(a) == 0";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mistake {
    /// Only a list that adds up to 0 gets as far as this mistake.
    LosesASignWhenTheSumIsZero,
}

pub fn solve(input: &str, mistake: Option<Mistake>) -> String {
    let mut carried: i64 = 0;
    let mut passed = 0;
    for item in &super::numbers(input)[1..] {
        carried += item;
        passed += match mistake {
            Some(Mistake::LosesASignWhenTheSumIsZero) => carried,
            None => carried.abs(),
        };
    }
    let answer = if carried == 0 { passed.abs() } else { -1 };
    answer.to_string()
}

pub fn reference(input: &str) -> String {
    solve(input, None)
}
