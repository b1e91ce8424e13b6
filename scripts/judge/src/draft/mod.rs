//! Drafting a description from the samples and a page's limits. Nothing here does I/O.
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
//! | `layout` | An `outline` of the fields, from the samples: the length of `jobs`, its items, and `k` |
//! | `facts` | The statements as relations between those fields, by way of `referents` |
//! | `bounds` | A range for each field, over earlier fields alone |
//! | `settle` | The same, less whatever the samples break |
//! | `write` | `let n:1..100_000`, `jobs[n]:?..?` and `k:1..n`, with `names` and `comments` |
//!
//! Where no page fits the samples, `guess` takes the place of `text` and `facts`. `shrink` uses the
//! same stages on a failing input, and fills each `?` loosely.

mod bounds;
mod comments;
mod facts;
mod formula;
mod guess;
mod layout;
mod model;
mod names;
mod outline;
mod patterns;
mod range;
mod referents;
mod rules;
mod settle;
mod shrink;
mod statement;
mod text;
mod write;

pub use comments::UNREAD;
pub use shrink::{MAX_SHRUNK_BYTES, shrink};

use crate::description::Description;
use crate::language::Style;
use crate::support::text::without_bom;
use layout::arguments::{self, Guide};
use layout::division::ALL;
use layout::format::NarrowLines;
use layout::search::{Search, any_lines};
use layout::{announced, build, sampled, word};
use model::Draft;
use outline::Outline;
use statement::Page;
use write::{Holes, write};

/// The name of the file in a problem's folder that holds the page's lines about the input.
pub const FILE: &str = "limits.txt";
/// The most bytes that it may have.
pub const MAX_BYTES: usize = 64 << 10;

const MAX_SAMPLE_BYTES: usize = 32 << 20;
const MAX_SAMPLE_WORDS: usize = 4_000_000;
const NO_FORM: &str = "the samples fit no form that a draft can have";

/// The lines for `limits.txt` that quote what a page's story promises about the input. Each begins
/// with [`UNREAD`], and stays unread in a draft.
pub fn promises(story: &str) -> String {
    comments::unread(text::promises::find(story))
}

/// Drafts a description. A bound that neither the page nor the samples give is `?`.
///
/// `names` are the function's parameter names, where known. An error says why no draft fits.
pub fn draft(
    limits: Option<&str>,
    samples: &[Vec<u8>],
    style: Style,
    names: &[String],
) -> Result<String, String> {
    let limits = limits.unwrap_or_default();
    if limits.len() > MAX_BYTES {
        return Err(format!("{FILE} is over the limit of 64 KB"));
    }
    let samples = as_texts(samples, style)?;
    let (to_read, to_quote) = split_off_unread(limits);
    let mut page = match style {
        Style::Function => text::read_function(&to_read, names),
        Style::Stdin => text::read_stdin(&to_read, word::lines(samples[0]).len()),
    };
    let has_limits = !page.sentences.is_empty();
    page.sentences.extend(text::leave_unread(&to_quote));
    if has_limits && let Some(draft) = from_page(&page, &samples, style) {
        return Ok(draft);
    }

    // The page could not be matched with the samples, so none of it was used.
    let draft = from_samples(&samples, style, names)?;
    let unread = page.sentences.into_iter().map(|sentence| sentence.text);
    Ok(draft + &comments::unread(unread))
}

/// The samples from the shortest, as the search glances at the first few.
fn as_texts(samples: &[Vec<u8>], style: Style) -> Result<Vec<&str>, String> {
    let mut texts = Vec::new();
    for sample in samples {
        let Ok(text) = str::from_utf8(without_bom(sample)) else {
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
    let bytes: usize = texts.iter().map(|text| text.len()).sum();
    let separators = [' ', '\t', '\r', '\n', ','];
    let pieces = texts.iter().flat_map(|text| text.split(separators));
    let mut words = pieces.filter(|piece| !piece.is_empty());
    if bytes > MAX_SAMPLE_BYTES || words.nth(MAX_SAMPLE_WORDS).is_some() {
        return Err("the samples are too large for a draft: over 32 MB, or 4 million words".into());
    }
    texts.sort_by_key(|text| text.len());
    Ok(texts)
}

/// The lines of `limits.txt` that are to be read, and those that are marked as unread.
fn split_off_unread(limits: &str) -> (String, String) {
    let mut to_read = String::new();
    let mut to_quote = String::new();
    for line in limits.trim_start_matches('\u{feff}').split(['\n', '\r']) {
        match line.trim_start().strip_prefix(UNREAD) {
            Some(quote) => to_quote.extend([quote, "\n"]),
            None => to_read.extend([line, "\n"]),
        }
    }
    (to_read, to_quote)
}

/// None if the page does not account for the samples.
fn from_page(page: &Page, samples: &[&str], style: Style) -> Option<String> {
    let outline = outline_by_page(page, samples, style)?;
    let facts = facts::gather(page, &outline);
    let mut draft = Draft::new(outline, Some(page), facts);
    settle::mend(&mut draft, samples).ok()?;

    let quote = |&index: &usize| page.sentences[index].text.clone();
    let mut unread: Vec<String> = draft.facts.unread.iter().map(quote).collect();
    if style == Style::Function {
        unread.extend(settle::coincidences(&draft));
    }
    let text = write(&draft, Holes::Shown).text + &comments::unread(unread);
    match Description::parse(text.as_bytes(), style) {
        // Its comments may have taken it past the size of a description.
        Err(fault) if !fault.unfilled => None,
        _ => Some(text),
    }
}

fn outline_by_page(page: &Page, samples: &[&str], style: Style) -> Option<Outline> {
    if style == Style::Function {
        let outline = arguments::outline(samples, &page.parameters, Guide::Page(page)).ok()?;
        return (outline.parts.len() == page.parameters.len()).then_some(outline);
    }
    let lines: Vec<_> = samples.iter().map(|sample| word::lines(sample)).collect();
    // A less likely layout that happened to fit would get the page's bounds on the wrong fields.
    let division = Search::new(&lines, &page.announcements).next()?;
    build::outline(&division, &announced::formats(&division, page)?, style)
}

fn from_samples(samples: &[&str], style: Style, names: &[String]) -> Result<String, String> {
    if style == Style::Function {
        let guide = Guide::Samples(NarrowLines::Fields);
        return with_guesses(arguments::outline(samples, names, guide)?, samples);
    }
    let lines: Vec<_> = samples.iter().map(|sample| word::lines(sample)).collect();
    let last_resort = std::iter::once_with(|| any_lines(&lines)).flatten();
    let mut result = Err(NO_FORM.to_owned());
    for division in Search::new(&lines, &[]).chain(last_resort) {
        let formats = sampled::formats(&division, ALL, NarrowLines::Fields).of_parts;
        if let Some(outline) = build::outline(&division, &formats, style) {
            result = with_guesses(outline, samples);
        }
        if result.is_ok() {
            break;
        }
    }
    result
}

fn with_guesses(outline: Outline, samples: &[&str]) -> Result<String, String> {
    let mut draft = Draft::without_page(outline);
    guess::lengths(&mut draft);
    let rules = guess::values(&mut draft);
    if let Err(bad) = settle::check(&draft, samples) {
        return Err(format!("{NO_FORM}: {}", bad.cause));
    }
    settle::add_rules(&mut draft, rules, samples);
    Ok(write(&draft, Holes::Shown).text)
}
