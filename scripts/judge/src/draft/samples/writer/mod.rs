//! Writes the lines of a draft for a layout. This file goes through its parts, and `lines` writes
//! the fields of each.

mod lines;

use std::collections::{BTreeMap, BTreeSet};
use std::mem::take;

use super::fields::{Span, quoted};
use super::forms::{self, Form, Forms};
use super::layout::{ALL_LINES, Count, Item, Layout, Record, Times};
use super::settle::{DraftLine, HOLE};
use crate::description::value::show_number;

/// The letters that name fields, by what the fields seem to be. The first that is free is taken.
mod names {
    pub const TEST_COUNT: &str = "t";
    pub const SIZES: &str = "nmkqxyz";
    pub const LONE_NUMBERS: &str = "abcdxyz";
    pub const TEXTS: &str = "sw";
    pub const LISTS: &str = "abcd";
    pub const LIST_LENGTHS: &str = "kc";
    pub const RANGE_ENDS: &str = "lrij";
    pub const VERTICES: &str = "uvij";
    pub const WEIGHTS: &str = "wxyz";
    pub const WIDE_ROW: &str = "abcdef";
    pub const NARROW_ROW: &str = "xyzabc";
}

#[derive(Default)]
struct Writer {
    lines: Vec<DraftLine>,
    /// The line that is being written.
    next: DraftLine,
    /// How many repeats it is in.
    depth: usize,
    taken_names: BTreeSet<String>,
    /// The argument's own name, for its first field.
    given_name: Option<String>,
    /// The names of the integers so far that may be counts.
    counts: BTreeMap<Count, String>,
    /// After a sequence, two places are likelier a range in it than an edge, unless `n-1` follow.
    has_sequence: bool,
}

/// The layout's parts, with what is known of them.
struct Parts<'a> {
    layout: &'a Layout,
    records: &'a [Record<'a>],
    forms: Forms,
    /// The line that ends the tests, if one may.
    terminator: Option<&'a str>,
}

/// A count of the layout is no integer in some record.
struct NoCount;

/// None if one of the layout's counts is no integer.
pub fn write(
    layout: &Layout,
    records: &[Record],
    terminator: Option<&str>,
) -> Option<Vec<DraftLine>> {
    let parts = Parts {
        layout,
        records,
        forms: forms::find(layout, records, ALL_LINES),
        terminator,
    };
    let given_names = layout
        .arguments
        .iter()
        .filter_map(|argument| argument.name.clone());
    let mut writer = Writer {
        taken_names: given_names.collect(),
        ..Writer::default()
    };
    for part in 0..layout.parts.len() {
        writer.part(&parts, part).ok()?;
    }
    Some(writer.lines)
}

impl Parts<'_> {
    /// How many tests each sample has. The tests of one sample lie end to end.
    fn test_counts(&self, first_part: usize) -> Vec<usize> {
        let follows = |one: &Record, next: &Record| {
            one[one.len() - 1].as_ptr_range().end == next[first_part].as_ptr()
        };
        self.records.chunk_by(follows).map(<[_]>::len).collect()
    }

    fn line_counts(&self, part: usize) -> Vec<usize> {
        self.records
            .iter()
            .map(|record| record[part].len())
            .collect()
    }

    /// The integers on a part's line that may be counts.
    fn counts_in(&self, part: usize) -> Vec<Count> {
        let all = self.forms.counts.iter().copied();
        all.filter(|count| count.part == part).collect()
    }

    /// The letters for the numbers on a line that stands once, and has so many words.
    fn header_letters(&self, part: usize, width: usize) -> &'static str {
        let counts_tests = matches!(self.layout.tests_from(1), Some(Times::Counted(_)));
        if width == 1 && part == 0 && counts_tests && self.layout.parts.len() > 2 {
            return names::TEST_COUNT;
        }
        let has_use = |&count: &Count| {
            self.layout.uses(count) > 0 || self.forms.of_parts.contains(&Form::List(Some(count)))
        };
        if width > 1 && !self.counts_in(part).iter().any(has_use) {
            return names::LONE_NUMBERS;
        }
        names::SIZES
    }
}

impl Writer {
    fn part(&mut self, parts: &Parts, part: usize) -> Result<(), NoCount> {
        let layout = parts.layout;
        let times = layout.parts[part];
        let tests = layout.tests_from(part);
        let outer_depth = self.depth;
        if let Some(tests) = tests {
            self.repeat(tests, &parts.test_counts(part), parts.terminator)?;
        } else if times.is_repeat() {
            self.repeat(times, &parts.line_counts(part), None)?;
        }

        let is_whole_test = tests.is_some() && part + 1 == layout.parts.len();
        let stands_once = !times.is_repeat() && !is_whole_test;
        let form = parts.forms.of_parts[part];
        let rows = layout.rows(parts.records, part, ALL_LINES);
        self.given_name = layout
            .arguments
            .get(part)
            .and_then(|argument| argument.name.clone());
        if form == Form::Fields && stands_once {
            let lead = if times == Times::Let { "let " } else { "" };
            let letters = parts.header_letters(part, rows[0].words.len());
            self.header(lead, &rows, letters, &parts.counts_in(part));
        } else {
            let lead = if layout.item(part) == Some(Item::Words) {
                "text "
            } else {
                ""
            };
            self.line(lead, form, &rows)?;
            self.has_sequence |= stands_once;
        }
        // The repeat of tests stays open to the end.
        if times.is_repeat() {
            self.depth = outer_depth;
        }
        Ok(())
    }

    /// Opens a repeat that has so many turns in each sample.
    fn repeat(
        &mut self,
        times: Times,
        turns: &[usize],
        terminator: Option<&str>,
    ) -> Result<(), NoCount> {
        let mut count = match times {
            Times::Counted(count) => self.show_count(count).ok_or(NoCount)?,
            _ => self.holes("count", Span::of_sizes(turns)).join(".."),
        };
        if times == Times::Until {
            count += &format!(" until {}", quoted(terminator.ok_or(NoCount)?));
        }
        if matches!(times, Times::Counted(count) if count.shift == -1) {
            self.has_sequence = false;
        }
        self.push(&format!("repeat {count}"));
        self.depth += 1;
        Ok(())
    }

    /// Ends the line that is being written.
    fn push(&mut self, text: &str) {
        self.next.text = "  ".repeat(self.depth) + text.trim_end();
        self.lines.push(take(&mut self.next));
    }

    /// The argument's name, or the first of these letters that is free, or else one with a number.
    fn name(&mut self, letters: &str) -> String {
        if let Some(name) = self.given_name.take() {
            return name;
        }
        let numbered = (2..).flat_map(|number| {
            letters
                .chars()
                .map(move |letter| format!("{letter}{number}"))
        });
        let mut choices = letters.chars().map(String::from).chain(numbered);
        let name = choices.find(|name| !self.taken_names.contains(name));
        let name = name.expect("the choices have no end");
        self.taken_names.insert(name.clone());
        name
    }

    /// `n` or `n-1`, if the integer has been written.
    fn show_count(&self, count: Count) -> Option<String> {
        let name = self.counts.get(&count.shifted(0))?;
        Some(match count.shift {
            0 => name.clone(),
            shift => format!("{name}{shift:+}"),
        })
    }

    /// The two holes of a range. It is also noted as seen, under this label.
    fn holes(&mut self, label: &str, span: Span) -> [String; 2] {
        let [low, high] = [span.low, span.high].map(|number| show_number(number, span.places));
        self.next.seen.push(format!("{label} {low}..{high}"));
        [low, high].map(|number| format!("{HOLE}{number}{HOLE}"))
    }
}
