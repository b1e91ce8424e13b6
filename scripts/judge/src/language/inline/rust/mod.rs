//! Inlining for Rust.

mod modules;
mod tokens;

pub use modules::expand;
use tokens::Tokens;

/// A function's source without the `main` and the adapter that only serve local runs.
pub fn without_adapter(source: &[u8]) -> Vec<u8> {
    let tokens = Tokens::new(source);
    let mut kept = Vec::new();
    let mut passed = 0;
    let mut first = 0;
    while first < tokens.len() {
        let keyword = tokens.head(first).keyword;
        let is_body = |&index: &usize| matches!(tokens.get(index), b"{" | b";");
        let Some(body) = (keyword..tokens.len()).find(is_body) else {
            break;
        };
        let last = tokens.closing(body);
        if tokens.are(keyword, "fn main") || tokens.are(keyword, "mod adapter") {
            let item = tokens.item_bytes(first, last);
            kept.extend(&source[passed..item.start]);
            passed = item.end;
        }
        first = last + 1;
    }
    kept.extend(&source[passed..]);
    kept
}
