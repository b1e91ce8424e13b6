//! What the samples alone suggest: which part may come next, and the format of each part.

use super::division::{
    Count, Division, Layout, Row, Spot, Times, counts_letters, counts_words, even_width,
    integer_spots,
};
use super::format::{Form, Format, MAX_FIELDS, NarrowLines, alternatives};
use super::word::{Line, Word};
use crate::draft::formula::{Formula, Int};

const MAX_PARTS: usize = 10;
/// What a count may differ by from its integer, the likeliest first: `n`, `n-1` and `n+1`.
const SHIFTS: [Int; 3] = [0, -1, 1];
/// The most fields before a list on its line.
const MAX_HEAD: usize = 3;
/// The words of a last line that only marks the end.
const TERMINATORS: [&str; 8] = ["0", "-1", "0.0", "#", "*", ".", "$", "end"];

#[derive(Default)]
pub struct Formats {
    pub of_parts: Vec<Format>,
    /// The integers that stand once, and so may be counts.
    pub integers: Vec<Spot>,
}

/// The layouts with one more part, which may be the first of a test.
pub fn longer(layout: &Layout, integers: &[Spot], samples: &[Vec<Line>]) -> Vec<Layout> {
    let mut all = Vec::new();
    if layout.parts.len() == MAX_PARTS {
        return all;
    }
    for shift in SHIFTS {
        for &spot in integers {
            all.push(layout.with_part(Times::Counted(shifted(spot, shift))));
        }
    }
    all.push(layout.with_part(Times::Once));
    if layout.tests.is_some() {
        return all;
    }
    let counted = |&spot: &Spot| Times::Counted(Formula::Variable(spot));
    let mut of_tests: Vec<Times> = integers.iter().map(counted).collect();
    of_tests.push(Times::ToEnd);
    of_tests.extend(terminator(samples).map(Times::Until));
    for times in of_tests {
        all.push(layout.with_tests(times).with_part(Times::Once));
    }
    all
}

fn shifted(spot: Spot, shift: Int) -> Count {
    Formula::Variable(spot).plus(shift)
}

/// The last line of every sample, if it is one such as `0 0`.
fn terminator(samples: &[Vec<Line>]) -> Option<String> {
    let last = &samples[0].last()?.words;
    let ends_so = |sample: &Vec<Line>| sample.last().is_some_and(|line| line.words == *last);
    let is_terminator = |word: &Word| TERMINATORS.contains(&&*word.text().to_lowercase());
    if !last.iter().all(is_terminator) || !samples.iter().all(ends_so) {
        return None;
    }
    let words: Vec<&str> = last.iter().map(Word::text).collect();
    Some(words.join(" "))
}

/// Judges each part by its first `most` lines in each record.
pub fn formats(division: &Division, most: usize, narrow: NarrowLines) -> Formats {
    let layout = &division.layout;
    let mut formats = Formats::default();
    for (part, times) in layout.parts.iter().enumerate() {
        let rows = division.rows(part, most);
        let mut columns = 0..even_width(&rows).unwrap_or(0).min(MAX_FIELDS);
        let mut format = Format::default();
        if !columns.any(|column| layout.uses(Spot { part, column }) > 0) {
            format.form = match list_length(layout, part, &rows, &formats.integers, narrow) {
                Some(length) => Form::List(Some(length)),
                None => uncounted_form(&rows),
            };
            let is_length = |&spot: &Spot| counts_letters(&Formula::Variable(spot), &rows);
            format.is_text = formats.integers.iter().any(is_length) || are_long_words(&rows);
        }
        if format.form == Form::Fields && !format.is_text && *times == Times::Once {
            formats.integers.extend(integer_spots(part, &rows));
        }
        formats.of_parts.push(format);
    }
    formats
}

/// Whether each row is one word, and some are more digits than a machine's integer has.
fn are_long_words(rows: &[Row]) -> bool {
    let is_long = |row: &Row| row.words[0].integer() > Some(u64::MAX.into());
    even_width(rows) == Some(1) && rows.iter().any(is_long)
}

/// The count that is the length of each row, unless that may well be chance.
fn list_length(
    layout: &Layout,
    part: usize,
    rows: &[Row],
    integers: &[Spot],
    narrow: NarrowLines,
) -> Option<Count> {
    let width = even_width(rows);
    let stands_once = layout.parts[part] == Times::Once && part < layout.first_test_part();
    // Of equal integers, one with no other use is likelier.
    let mut spots = integers.to_vec();
    spots.sort_by_key(|&spot| layout.uses(spot));
    for shift in SHIFTS {
        for &spot in &spots {
            // Narrow lines are as long as some count by chance, above all one that has another use.
            let is_doubtful = shift != 0 || layout.uses(spot) > 0;
            let least_width = match (stands_once, is_doubtful) {
                _ if narrow == NarrowLines::Lists && shift == 0 => 2,
                (true, false) => 2,
                (true, true) => 4,
                (false, false) => 3,
                (false, true) if shift == 0 => 5,
                (false, true) => usize::MAX,
            };
            let count = shifted(spot, shift);
            let is_telling = !rows.is_empty() && width.is_none_or(|width| width >= least_width);
            if is_telling && counts_words(&count, rows) {
                return Some(count);
            }
        }
    }
    None
}

/// The form of rows whose width is no earlier count.
pub fn uncounted_form(rows: &[Row]) -> Form {
    match even_width(rows) {
        Some(..=MAX_FIELDS) => return Form::Fields,
        None if !rows.is_empty() => {}
        _ => return Form::List(None),
    }
    let counts_the_rest = |head: usize, row: &Row| {
        let count = row.words.get(head - 1).and_then(Word::integer);
        count == Some(row.words.len() as Int - head as Int)
    };
    for head in 1..=MAX_HEAD {
        if rows.iter().all(|row| counts_the_rest(head, row)) {
            return Form::Headed(head);
        }
    }
    match alternatives(rows) {
        Some(_) => Form::Either,
        None => Form::List(None),
    }
}
