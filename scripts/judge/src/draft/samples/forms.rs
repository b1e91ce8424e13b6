//! What form the lines of each part have: a few fields, a list, or one of several kinds.

use std::collections::BTreeMap;

use super::layout::{Count, Item, Layout, Record, Row, Times, counts_of};
use super::word::Word;
use crate::description::value::Int;

/// A line of more values is a list.
const MAX_FIELDS: usize = 6;
/// The most fields before a list on its line.
const MAX_HEAD: usize = 3;
const MAX_KINDS: usize = 8;

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Fields,
    /// A list of this length, or of one that is written nowhere.
    List(Option<Count>),
    /// So many fields, of which the last counts the list after them.
    Headed(usize),
    /// The first word says which fields follow.
    Kinds,
}

#[derive(Default)]
pub struct Forms {
    pub of_parts: Vec<Form>,
    /// The integers that stand once, and so may be counts.
    pub counts: Vec<Count>,
}

/// Judges each part by its first `most` lines in each record.
pub fn find(layout: &Layout, records: &[Record], most: usize) -> Forms {
    let mut forms = Forms::default();
    for (part, times) in layout.parts.iter().enumerate() {
        let rows = layout.rows(records, part, most);
        let form = form(layout, part, &rows, &forms.counts);
        forms.of_parts.push(form);
        if form != Form::Fields || times.is_repeat() {
            continue;
        }
        for column in 0..rows[0].words.len() {
            let count = Count::at(part, column);
            if rows.iter().all(|row| count.of(row.record).is_some()) {
                forms.counts.push(count);
            }
        }
    }
    forms
}

/// The width of these rows, if they all have the same.
pub fn even_width(rows: &[Row]) -> Option<usize> {
    let width = rows.first()?.words.len();
    let is_even = rows.iter().all(|row| row.words.len() == width);
    is_even.then_some(width)
}

fn form(layout: &Layout, part: usize, rows: &[Row], counts: &[Count]) -> Form {
    if rows.is_empty() {
        return Form::List(None);
    }
    let width = even_width(rows);
    let item = layout.item(part);
    let holds_count = |width: usize| {
        (0..width.min(MAX_FIELDS)).any(|column| layout.uses(Count::at(part, column)) > 0)
    };
    if item == Some(Item::Value) || width.is_some_and(holds_count) {
        return Form::Fields;
    }
    if let Some(length) = likely_length(layout, part, rows, counts) {
        return Form::List(Some(length));
    }
    let may_be_tuples = !stands_once(layout, part) && width.is_some_and(|width| width >= 2);
    if item == Some(Item::List) && !may_be_tuples {
        return Form::List(None);
    }
    match width {
        Some(..=MAX_FIELDS) => Form::Fields,
        Some(_) => Form::List(None),
        None => uneven_form(rows),
    }
}

fn stands_once(layout: &Layout, part: usize) -> bool {
    layout.parts[part] == Times::Once && layout.tests_from(part).is_none()
}

/// The count that is the length of each row, unless that may well be chance.
fn likely_length(layout: &Layout, part: usize, rows: &[Row], counts: &[Count]) -> Option<Count> {
    let mut lengths = counts_of(rows.iter().map(|row| (row.record, row.words.len())), counts);
    // Of equal counts, one with no other use is likelier.
    lengths.sort_by_key(|&count| (count.shift != 0, layout.uses(count)));
    let Some(width) = even_width(rows) else {
        return lengths.first().copied();
    };
    // Narrow lines are as long as some count by chance, above all one that has another use.
    lengths.into_iter().find(|&count| {
        let is_shifted = count.shift != 0;
        let is_doubtful = is_shifted || layout.uses(count) > 0;
        if layout.parts[count.part] == Times::Let && !is_shifted {
            true
        } else if stands_once(layout, part) {
            width > if is_doubtful { 3 } else { 1 }
        } else {
            !is_shifted && width > if is_doubtful { 4 } else { 2 }
        }
    })
}

/// The form of rows whose widths differ, and are no earlier count.
fn uneven_form(rows: &[Row]) -> Form {
    let counts_the_rest = |head: usize, row: &Row| {
        let count = row.words.get(head - 1).and_then(Word::integer);
        count == Some(row.words.len() as Int - head as Int)
    };
    for head in 1..=MAX_HEAD {
        if rows.iter().all(|row| counts_the_rest(head, row)) {
            return Form::Headed(head);
        }
    }
    match kinds(rows) {
        Some(_) => Form::Kinds,
        None => Form::List(None),
    }
}

/// The rows by their first word, if that is one of a few and decides the width.
pub fn kinds<'a>(rows: &[Row<'a>]) -> Option<BTreeMap<&'a str, Vec<Row<'a>>>> {
    let mut kinds: BTreeMap<&str, Vec<Row>> = BTreeMap::new();
    for &row in rows {
        let first = row.words.first()?;
        if first
            .integer()
            .is_some_and(|number| !(0..10).contains(&number))
        {
            return None;
        }
        let same = kinds.entry(first.text()).or_default();
        same.push(row);
        let width = row.words.len();
        if width != same[0].words.len() || width > MAX_FIELDS || kinds.len() > MAX_KINDS {
            return None;
        }
    }
    // Words that each come once may be names as well as commands.
    let has_repeated_kind = kinds.len() < rows.len();
    let are_numbered = rows[0].words[0].integer().is_some();
    (has_repeated_kind || are_numbered).then_some(kinds)
}
