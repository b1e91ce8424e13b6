//! The one piece of code that the problems share.

pub fn numbers(text: &str) -> Vec<i64> {
    let words = text.split_ascii_whitespace();
    words.map(|word| word.parse().unwrap()).collect()
}
