//! Drafting a description from a page's limits and the samples. Nothing here does I/O.
//!
//! A wrong bound is worse than a `?`: one that is too wide blames a right solution, and one that is
//! too narrow hides a bug. So each stage gives up on what it is not sure of, and a sentence that
//! any stage gave up on is quoted in the draft as unread.
//!
//! Take `1 ≤ k ≤ jobs의 길이 ≤ 100,000`, with the sample `[4, 9], 1`:
//!
//! | Stage | Gives |
//! |---|---|
//! | `text` | Statements about names: `1 ≤ k`, `k ≤ length of jobs`, `length of jobs ≤ 100000` |
//! | `shape` | The fields, from the samples: the length of `jobs`, its items, and `k` |
//! | `facts` | The statements as relations between those fields, by way of `naming` |
//! | `bounds` | A range for each field, over earlier fields alone |
//! | `outline` | The same, less whatever the samples break |
//! | `write` | `let n:1..100_000`, `jobs[n]:?..?` and `k:1..n`, with `comments` |

mod bounds;
mod comments;
mod facts;
mod formula;
mod naming;
mod outline;
mod patterns;
pub mod samples;
mod shape;
mod statement;
mod text;
mod write;

use crate::language::Style;
use crate::support::text::without_bom;

/// The name of the file in a problem's folder that holds the page's lines about the input.
pub const FILE: &str = "limits.txt";
/// The most bytes that it may have.
pub const MAX_BYTES: usize = 64 << 10;
/// Begins each line of a draft that quotes a line of the page which was not understood.
pub const UNREAD: &str = "# unread:";

/// The lines for `limits.txt` that quote what a page's story promises about the input. Each begins
/// with [`UNREAD`], and goes into a draft as it is.
pub fn promises(story: &str) -> String {
    comments::unread(text::promises::find(story).into_iter())
}

/// Drafts a description. A bound that neither the page nor the samples give is `?`.
///
/// `names` are the function's parameter names, where known. An error says why no draft fits.
pub fn draft(
    page: Option<&str>,
    samples: &[Vec<u8>],
    style: Style,
    names: &[String],
) -> Result<String, String> {
    let Some(page) = page else {
        return samples::draft(samples, style, names);
    };
    if page.len() > MAX_BYTES {
        return Err(format!("{FILE} is over the limit of 64 KB"));
    }
    let mut quotes = Vec::new();
    let mut limits = String::new();
    for line in page.trim_start_matches('\u{feff}').split(['\n', '\r']) {
        match line.trim_start().strip_prefix(UNREAD) {
            Some(quote) => quotes.push(crate::support::text::visible(quote.trim())),
            None => limits.extend([line, "\n"]),
        }
    }
    Ok(from_limits(&limits, samples, style, names)? + &comments::unread(quotes.into_iter()))
}

fn from_limits(
    page: &str,
    samples: &[Vec<u8>],
    style: Style,
    names: &[String],
) -> Result<String, String> {
    let Some(texts) = as_texts(samples) else {
        // The error for such samples is the same with a page as without.
        return samples::draft(samples, style, names);
    };
    let (sentences, shape) = match style {
        Style::Function => {
            let names = &text::as_on_page(names, page);
            let (sentences, rows) = text::read_function(page, names);
            let shape = shape::arguments::find(&texts, names, &rows, &sentences);
            (sentences, shape)
        }
        Style::Stdin => {
            let (sentences, mut announcements) = text::read_stdin(page);
            if announcements.is_empty() {
                let line_count = texts[0]
                    .lines()
                    .filter(|line| !line.trim().is_empty())
                    .count();
                announcements = text::implied_announcements(&sentences, line_count);
            }
            let shape = shape::lines::find(&texts, &announcements, &sentences);
            (sentences, shape)
        }
    };
    if let Some(shape) = shape
        && let Some(draft) = outline::describe(shape, &sentences, &texts, style)
    {
        return Ok(draft);
    }

    // The page could not be matched with the samples, so none of it was used.
    let draft = samples::draft(samples, style, names)?;
    let unread = sentences.into_iter().map(|sentence| sentence.text);
    Ok(draft + &comments::unread(unread))
}

/// None unless there are samples, and each is UTF-8 text that is not blank.
fn as_texts(samples: &[Vec<u8>]) -> Option<Vec<&str>> {
    let mut texts = Vec::new();
    for sample in samples {
        texts.push(str::from_utf8(without_bom(sample)).ok()?);
    }
    let are_filled = texts.iter().all(|text| !text.trim().is_empty());
    (are_filled && !texts.is_empty()).then_some(texts)
}
