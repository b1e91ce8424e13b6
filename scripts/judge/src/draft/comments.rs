//! The comments of a draft, which quote the page. They keep within the limits of a description.

use std::collections::BTreeSet;

use super::UNREAD;
use super::outline::Outline;
use super::shape::{FieldId, Kind};
use super::text::has_word;
use crate::support::text;

/// The most letters that are quoted of a sentence.
const MAX_QUOTE: usize = 200;
const MAX_QUOTES_A_LINE: usize = 2;
/// The most bytes of unread lines.
const MAX_UNREAD: usize = 32 << 10;

/// A line for each of these sentences.
pub fn unread(sentences: impl Iterator<Item = String>) -> String {
    let mut lines = String::new();
    for sentence in sentences {
        if lines.len() > MAX_UNREAD {
            return lines + UNREAD + " the rest of limits.txt\n";
        }
        lines += &format!("{UNREAD} {}\n", text::clip(&sentence, 2 * MAX_QUOTE));
    }
    lines
}

/// The comment for a line on which these fields are open: why, what was seen, and the page's words.
pub fn about(open: &BTreeSet<FieldId>, mut notes: Vec<String>, outline: &Outline) -> String {
    let doubts: BTreeSet<&String> = open
        .iter()
        .flat_map(|&field| &outline.ranges[field].doubts)
        .collect();
    notes.extend(doubts.into_iter().cloned());

    let mut seen = Vec::new();
    for &field in open {
        let own = &outline.shape.fields[field];
        let label = match own.kind {
            Kind::Length(_) if own.name.is_empty() => "length".to_owned(),
            Kind::Length(_) => format!("len({})", own.name),
            _ => own.name.clone(),
        };
        if let Some((least, greatest)) = own.seen {
            seen.push(format!("{label} {least}..{greatest}").trim().to_owned());
        }
    }
    if !seen.is_empty() {
        notes.push(format!("seen: {}", seen.join(", ")));
    }

    let quotes = quotes(open, outline);
    if quotes.is_empty() {
        notes.push("the page does not say".to_owned());
    } else {
        notes.push(format!("page: {}", quotes.join(" | ")));
    }
    format!("  # {}", text::visible(notes.join("; ")))
}

/// The sentences that are likeliest to be about these fields.
fn quotes(open: &BTreeSet<FieldId>, outline: &Outline) -> Vec<String> {
    let facts = &outline.facts;
    let is_named = |&index: &usize| {
        let names = open.iter().map(|&field| &outline.shape.fields[field].name);
        names
            .filter(|name| !name.is_empty())
            .any(|name| has_word(&outline.sentences[index].text, name))
    };
    let announcing = outline.shape.parts.iter().filter(|part| {
        !part.words.is_empty() && part.place.leaves().iter().any(|field| open.contains(field))
    });
    let mut indexes: Vec<usize> = facts.unread.iter().copied().filter(is_named).collect();
    indexes.extend(
        open.iter()
            .filter_map(|field| facts.sources.get(field))
            .flatten(),
    );
    indexes.extend(announcing.map(|part| part.sentence));
    if indexes.is_empty() {
        indexes.extend(&facts.unread);
    }
    let mut quoted = BTreeSet::new();
    indexes.retain(|&index| quoted.insert(index));
    indexes.truncate(MAX_QUOTES_A_LINE);
    let quote = |index: usize| text::clip(&outline.sentences[index].text, MAX_QUOTE);
    indexes.into_iter().map(quote).collect()
}
