//! For each test, the length of the longest strictly rising subsequence. The reference is
//! exponential.

pub const DESCRIPTION: &str = "t:1..1e4\nrepeat t\n  n:1..2e5\n  a[n]:1..1e9\nwhere sum(n) <= 2e5";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mistake {
    TakesEqualItemsAsRising,
    KeepsStateBetweenTests,
}

pub fn solve(input: &str, mistake: Option<Mistake>) -> String {
    // The least last item of a rising subsequence of each length.
    let mut ends: Vec<i64> = Vec::new();
    answer_each(input, |items| {
        if mistake != Some(Mistake::KeepsStateBetweenTests) {
            ends.clear();
        }
        for &item in items {
            let length = if mistake == Some(Mistake::TakesEqualItemsAsRising) {
                ends.partition_point(|&end| end <= item)
            } else {
                ends.partition_point(|&end| end < item)
            };
            match ends.get_mut(length) {
                Some(end) => *end = item,
                None => ends.push(item),
            }
        }
        ends.len()
    })
}

pub fn reference(input: &str) -> String {
    answer_each(input, |items| longest_above(0, items))
}

fn longest_above(floor: i64, items: &[i64]) -> usize {
    let starting_at = |at: usize| 1 + longest_above(items[at], &items[at + 1..]);
    let starts = (0..items.len()).filter(|&at| items[at] > floor);
    starts.map(starting_at).max().unwrap_or(0)
}

fn answer_each(input: &str, mut answer: impl FnMut(&[i64]) -> usize) -> String {
    let lists = input.lines().skip(2).step_by(2).map(super::numbers);
    let answers: Vec<String> = lists.map(|list| answer(&list).to_string()).collect();
    answers.join("\n")
}
