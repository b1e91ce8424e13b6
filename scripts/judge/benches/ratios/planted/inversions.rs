//! How many pairs of a list are out of order. The reference is quadratic.

pub const DESCRIPTION: &str = "n:1..2e5\na[n]:1..1e9";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mistake {
    /// The merge sort stops after two passes.
    IsWrongFromFiveItems,
}

pub fn solve(input: &str, mistake: Option<Mistake>) -> String {
    let mut items = super::numbers(input).split_off(1);
    let mut sorted_width = items.len();
    if mistake == Some(Mistake::IsWrongFromFiveItems) {
        sorted_width = 4;
    }
    let mut inversions = 0;
    let mut width = 1;
    while width < sorted_width {
        for both in items.chunks_mut(2 * width) {
            let (left, right) = both.split_at(width.min(both.len()));
            for item in right {
                inversions += left.len() - left.partition_point(|other| other <= item);
            }
            both.sort();
        }
        width *= 2;
    }
    inversions.to_string()
}

pub fn reference(input: &str) -> String {
    let items = &super::numbers(input)[1..];
    let greater_before = |at: usize| items[..at].iter().filter(|&&it| it > items[at]).count();
    let inversions: usize = (0..items.len()).map(greater_before).sum();
    inversions.to_string()
}
