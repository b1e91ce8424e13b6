//! Drafting a description from samples alone.
//!
//! Take the sample `3`, then `1 2` and `3 2`:
//!
//! 1. `search` divides its lines into a `layout`: one line, then a part of `n-1` lines. For a
//!    function, `arguments` reads the layout off the brackets.
//! 2. `forms` decides what each part's lines are: here, two fields each.
//! 3. `writer` names the fields and gives them values, with the help of `fields`. It also proposes
//!    rules, such as `tree(u, v)`.
//! 4. `settle` reads the samples with that draft, keeps the rules that they obey, and turns each
//!    number that is only what the samples happen to hold into `?`.

mod arguments;
mod cost;
mod fields;
mod forms;
mod layout;
mod search;
mod settle;
mod word;
mod writer;

use crate::language::Style;
use crate::support::text;

const MAX_BYTES: usize = 32 << 20;
const MAX_WORDS: usize = 4_000_000;

/// A draft, or a message for the user that says why none fits.
type Drafted = Result<String, String>;

/// Each bound that the samples cannot show is `?`, with the range seen in a comment on its line.
///
/// `names` are the function's parameter names, where known. An error says why no draft fits.
pub fn draft(samples: &[Vec<u8>], style: Style, names: &[String]) -> Drafted {
    let mut texts = Vec::new();
    for sample in samples {
        let Ok(text) = str::from_utf8(text::without_bom(sample)) else {
            return Err("a sample is not UTF-8".into());
        };
        if style == Style::Stdin && text.lines().any(|line| line.trim().contains('\r')) {
            return Err("a sample's lines end in CR alone: save it with LF or CRLF".into());
        }
        texts.push(text);
    }
    if texts.is_empty() || texts.iter().any(|text| text.trim().is_empty()) {
        return Err("a draft needs samples, none of them empty".into());
    }
    if are_too_large(&texts) {
        return Err("the samples are too large for a draft: over 32 MB, or 4 million words".into());
    }
    // The search glances at the first few, and a wrong rule fails soonest on them.
    texts.sort_by_key(|text| text.len());
    match style {
        Style::Stdin => search::describe(&texts),
        Style::Function => arguments::describe(&texts, names),
    }
}

fn are_too_large(texts: &[&str]) -> bool {
    let bytes: usize = texts.iter().map(|text| text.len()).sum();
    let pieces = texts
        .iter()
        .flat_map(|text| text.split([' ', '\t', '\r', '\n', ',']));
    let mut words = pieces.filter(|piece| !piece.is_empty());
    bytes > MAX_BYTES || words.nth(MAX_WORDS).is_some()
}
