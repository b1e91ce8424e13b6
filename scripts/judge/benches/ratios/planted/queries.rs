//! Queries that set an item, or ask for the sum of a stretch. The reference is quadratic.

pub const DESCRIPTION: &str = "n:1..2e5 q:1..2e5\na[n]:-1e9..1e9\nrepeat q\n  \
                               either \"1\" i:1..n x:-1e9..1e9\n  or \"2\" l:1..n r:l..n";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mistake {
    /// It takes two updates of one item, and then a sum over it, to show this.
    ForgetsAnEarlierUpdate,
    /// The last node of the Fenwick tree is built, but never updated.
    NeverUpdatesTheLastNode,
}

pub fn solve(input: &str, mistake: Option<Mistake>) -> String {
    let numbers = super::numbers(input);
    let n = numbers[0] as usize;
    // Items are counted from 1, so the one at 0 is not used.
    let mut items = numbers[1..n + 2].to_vec();
    let mut tree = vec![0; n + 1];
    for (at, &item) in items.iter().enumerate().skip(1) {
        add(&mut tree, at, item);
    }
    let updated_nodes = match mistake {
        Some(Mistake::NeverUpdatesTheLastNode) => n,
        _ => n + 1,
    };
    let mut answers = Vec::new();
    for query in numbers[n + 2..].chunks(3) {
        let at = query[1] as usize;
        if query[0] == 2 {
            let sum = sum_to(&tree, query[2] as usize) - sum_to(&tree, at - 1);
            answers.push(sum.to_string());
            continue;
        }
        add(&mut tree[..updated_nodes], at, query[2] - items[at]);
        if mistake != Some(Mistake::ForgetsAnEarlierUpdate) {
            items[at] = query[2];
        }
    }
    answers.join("\n")
}

fn add(tree: &mut [i64], mut at: usize, amount: i64) {
    while at < tree.len() {
        tree[at] += amount;
        at += at & at.wrapping_neg();
    }
}

fn sum_to(tree: &[i64], mut at: usize) -> i64 {
    let mut sum = 0;
    while at > 0 {
        sum += tree[at];
        at &= at - 1;
    }
    sum
}

pub fn reference(input: &str) -> String {
    let numbers = super::numbers(input);
    let n = numbers[0] as usize;
    let mut items = numbers[1..n + 2].to_vec();
    let mut answers = Vec::new();
    for query in numbers[n + 2..].chunks(3) {
        let at = query[1] as usize;
        if query[0] == 1 {
            items[at] = query[2];
        } else {
            let sum: i64 = items[at..=query[2] as usize].iter().sum();
            answers.push(sum.to_string());
        }
    }
    answers.join("\n")
}
