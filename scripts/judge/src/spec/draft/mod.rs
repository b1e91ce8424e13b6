//! Drafting a description from samples: find their layout, then put its fields into words.

mod arguments;
mod fields;
mod layout;
mod lines;
mod search;

use std::borrow::Cow;

use super::Spec;
use crate::language::Style;
use crate::support::text;
use fields::HOLE;
use lines::Entry;

const MAX_BYTES: usize = 32 << 20;
const MAX_WORDS: usize = 4_000_000;
const NO_FORM: &str = "the samples fit no form that a draft can have";

#[derive(PartialEq)]
enum Word<'a> {
    /// As it stands in a line, where it may be a number.
    Bare(Cow<'a, str>),
    Quoted(String),
    Bool,
}

type Line<'a> = Vec<Word<'a>>;

/// Each bound that the samples cannot show is `?`, with the range seen in a comment on its line.
/// `names` are the function's parameter names, where known. An error says why no draft fits.
pub fn draft(samples: &[Vec<u8>], style: Style, names: &[String]) -> Result<String, String> {
    let mut texts = Vec::new();
    for sample in samples {
        let text = str::from_utf8(text::without_bom(sample)).or(Err("a sample is not UTF-8"))?;
        if style == Style::Stdin && text.lines().any(|line| line.trim().contains('\r')) {
            return Err("a sample's lines end in CR alone: save it with LF or CRLF".into());
        }
        texts.push(text);
    }
    // The search glances at the first few, and a wrong rule fails soonest on them.
    texts.sort_by_key(|text| text.len());
    let words = texts
        .iter()
        .flat_map(|text| text.split([' ', '\t', '\r', '\n', ',']));
    let mut words = words.filter(|word| !word.is_empty());
    if texts.is_empty() || texts.iter().any(|text| text.trim().is_empty()) {
        return Err("a draft needs samples, none of them empty".into());
    } else if texts.iter().map(|text| text.len()).sum::<usize>() > MAX_BYTES
        || words.nth(MAX_WORDS).is_some()
    {
        return Err("the samples are too large for a draft: over 32 MB, or 4 million words".into());
    }
    match style {
        Style::Stdin => search::describe(&texts),
        Style::Function => arguments::describe(&texts, names),
    }
}

/// Reads the samples with the draft, and keeps the rules that they all obey.
fn settle(entries: Option<Vec<Entry>>, samples: &[&str], style: Style) -> Result<String, String> {
    let entries = entries.ok_or(NO_FORM)?;
    let check = |lines: &[&str]| {
        let filled = lines.join("\n").replace(HOLE, "");
        let spec = Spec::parse(filled.as_bytes(), style).map_err(|fault| fault.cause)?;
        samples
            .iter()
            .try_for_each(|s| spec.read(s.as_bytes()).map(drop).map_err(|miss| miss.cause))
    };
    let plain: Vec<&str> = entries.iter().map(|entry| entry.line.as_str()).collect();
    check(&plain).map_err(|cause| format!("{NO_FORM}: {cause}"))?;
    let mut draft = String::new();
    for (
        index,
        Entry {
            line,
            seen,
            is_guess,
            rules,
        },
    ) in entries.iter().enumerate()
    {
        draft += &line.split(HOLE).step_by(2).collect::<Vec<_>>().join("?");
        draft += &match (is_guess, seen.join(", ").as_str()) {
            (false, "") => "\n".to_owned(),
            (true, "") => "  # a guess\n".to_owned(),
            (false, seen) => format!("  # seen: {seen}\n"),
            (true, seen) => format!("  # a guess; seen: {seen}\n"),
        };
        let holds = |rule: &&String| {
            check(&[&plain[..=index], &[rule], &plain[index + 1..]].concat()).is_ok()
        };
        for rule in rules
            .iter()
            .filter_map(|choices| choices.iter().find(holds))
        {
            draft += &format!("{rule}  # a guess\n");
        }
    }
    Ok(draft)
}

fn words(line: &str) -> Line<'_> {
    line.split_ascii_whitespace()
        .map(|word| Word::Bare(word.into()))
        .collect()
}
