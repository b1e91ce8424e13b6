//! Exits 0 on two lines, `["AB", "CD"]` and `["A", "BB"]`, within the official limits.

use std::io::Read;

fn words(line: &str) -> Vec<&str> {
    let inner = line.strip_prefix("[\"").and_then(|line| line.strip_suffix("\"]"));
    let words = inner.expect("an array of strings").split("\", \"");
    let words: Vec<&str> = words.flat_map(|words| words.split("\",\"")).collect();
    assert!(words.concat().bytes().all(|c| c.is_ascii_uppercase()), "only capital letters");
    words
}

fn main() {
    let mut text = String::new();
    std::io::stdin().read_to_string(&mut text).expect("text on stdin");
    let lines: Vec<&str> = text.split_terminator('\n').collect();
    assert!(lines.len() == 2, "two lines");
    let (storage, requests) = (words(lines[0]), words(lines[1]));
    assert!((2..=50).contains(&storage.len()), "2 ≤ n ≤ 50");
    assert!((2..=50).contains(&storage[0].len()), "2 ≤ m ≤ 50");
    assert!(storage.iter().all(|row| row.len() == storage[0].len()), "rows of one length");
    assert!((1..=100).contains(&requests.len()), "1 to 100 requests");
    let legal = |request: &str| matches!(request.len(), 1 | 2) && request.ends_with(&request[..1]);
    assert!(requests.into_iter().all(legal), "a request like A or AA");
}
