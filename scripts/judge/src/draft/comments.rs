//! The comments of a draft, which quote the page. They keep within the limits of a description.

use std::collections::BTreeSet;

use super::model::Draft;
use super::names::Names;
use super::outline::{FieldId, FieldType, Outline, Sequence};
use super::statement::Page;
use super::text::has_word;
use crate::description::value::show_number;
use crate::support::text;

/// Begins each line that quotes a sentence of the page which may restrict the input, and which the
/// draft does not follow.
pub const UNREAD: &str = "# unread:";

/// The most letters that are quoted of a sentence.
const MAX_QUOTE: usize = 200;
const MAX_QUOTES_A_LINE: usize = 2;
/// The most bytes of unread lines.
const MAX_UNREAD: usize = 32 << 10;

/// What the user should know of one line.
#[derive(Default)]
pub struct Notes {
    /// The fields that have a `?`.
    pub open: BTreeSet<FieldId>,
    /// For each `?` that stands for letters, the class of those in the samples.
    pub letters: Vec<String>,
    pub is_guess: bool,
}

/// A line for each of these sentences.
pub fn unread(sentences: impl IntoIterator<Item = String>) -> String {
    let mut lines = String::new();
    for sentence in sentences {
        if lines.len() > MAX_UNREAD {
            return lines + UNREAD + " the rest of limits.txt\n";
        }
        lines += &format!("{UNREAD} {}\n", text::clip(&sentence, 2 * MAX_QUOTE));
    }
    lines
}

/// The comment for a line, if it needs one: why it is open, what was seen, and the page's words.
pub fn about(notes: Notes, draft: &Draft, names: &Names) -> String {
    let open = &notes.open;
    let mut remarks = Vec::new();
    if notes.is_guess {
        remarks.push("a guess".to_owned());
    }
    for class in &notes.letters {
        remarks.push(format!("letters seen: {class}"));
    }
    let doubts = open.iter().flat_map(|&field| &draft.ranges[field].doubts);
    remarks.extend(BTreeSet::from_iter(doubts).into_iter().cloned());

    let seen_in = |&field: &FieldId| seen(field, &draft.outline, names);
    let seen: Vec<String> = open.iter().filter_map(seen_in).collect();
    if !seen.is_empty() {
        remarks.push(format!("seen: {}", seen.join(", ")));
    }
    if let Some(page) = draft.page.filter(|_| !open.is_empty()) {
        remarks.push(match &quotes(open, draft, page)[..] {
            [] => "the page does not say".to_owned(),
            quotes => format!("page: {}", quotes.join(" | ")),
        });
    }
    if remarks.is_empty() {
        return String::new();
    }
    format!("  # {}", text::visible(remarks.join("; ")))
}

/// The range that a field has in the samples, such as `n 2..4`.
fn seen(field: FieldId, outline: &Outline, names: &Names) -> Option<String> {
    let own = &outline.fields[field];
    let (least, greatest) = own.seen?;
    let label = match own.field_type {
        FieldType::Length(_) if !own.name.is_empty() => format!("len({})", own.name),
        _ if names.contains_key(&field) => names[&field].clone(),
        FieldType::Length(Sequence::Repeat) => "count".to_owned(),
        // A text comes right after its length.
        FieldType::Length(Sequence::Text) => format!("len({})", names[&(field + 1)]),
        _ => "length".to_owned(),
    };
    let [least, greatest] = [least, greatest].map(|end| show_number(end, own.places()));
    Some(format!("{label} {least}..{greatest}"))
}

/// The sentences that are likeliest to be about these fields.
fn quotes(open: &BTreeSet<FieldId>, draft: &Draft, page: &Page) -> Vec<String> {
    let facts = &draft.facts;
    let names_a_field = |&index: &usize| {
        let mut names = open.iter().map(|&field| &draft.outline.fields[field].name);
        names.any(|name| !name.is_empty() && has_word(&page.sentences[index].text, name))
    };
    let mut indexes: Vec<usize> = facts.unread.iter().copied().filter(names_a_field).collect();
    for field in open {
        indexes.extend(facts.sources.get(field).into_iter().flatten());
    }
    for (announcement, part) in page.announcements.iter().zip(&draft.outline.parts) {
        let is_open = part.leaves().iter().any(|field| open.contains(field));
        if is_open && !announcement.text.is_empty() {
            indexes.push(announcement.sentence);
        }
    }
    if indexes.is_empty() {
        indexes.extend(&facts.unread);
    }
    let mut quoted = BTreeSet::new();
    indexes.retain(|&index| quoted.insert(index));
    indexes.truncate(MAX_QUOTES_A_LINE);
    let quote = |index: usize| text::clip(&page.sentences[index].text, MAX_QUOTE);
    indexes.into_iter().map(quote).collect()
}
