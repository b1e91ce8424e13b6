//! The lines of a draft: names for a layout's fields, their bounds, and the rules worth trying.

use std::collections::{BTreeMap, BTreeSet};
use std::mem::take;
use std::ops::Range;

use super::Word;
use super::fields::{Cell, choice, class, holes, letters, quoted, range};
use super::layout::{Count, Form, Item, Layout, Record, Row, Times, kinds, lengths};
use crate::spec::value::Int;

/// So many values must obey a bound before it is guessed.
const EVIDENCE: usize = 4;

#[derive(Default)]
pub struct Entry {
    pub line: String,
    pub seen: Vec<String>,
    pub is_guess: bool,
    /// Of each list, the first rule that the samples obey follows the line.
    pub rules: Vec<Vec<String>>,
}

#[derive(Default)]
struct Writer {
    entries: Vec<Entry>,
    next: Entry,
    depth: usize,
    taken: BTreeSet<String>,
    /// The argument's own name, for its first field.
    given: Option<String>,
    /// The integers written so far that may be counts.
    counts: BTreeMap<Count, String>,
    /// After a sequence, two places are likelier a range in it than an edge, unless `n-1` follow.
    has_sequence: bool,
}

/// None if one of the layout's counts is no integer.
pub fn write(layout: &Layout, records: &[Record], until: Option<&str>) -> Option<Vec<Entry>> {
    let (forms, counts) = layout.forms(records, usize::MAX);
    let taken = layout
        .arguments
        .iter()
        .filter_map(|argument| argument.name.clone())
        .collect();
    let mut writer = Writer {
        taken,
        ..Writer::default()
    };
    for (part, (&times, &form)) in layout.parts.iter().zip(&forms).enumerate() {
        let (rows, argument) = (
            layout.rows(records, part, usize::MAX),
            layout.arguments.get(part),
        );
        let (is_repeat, depth) = (!matches!(times, Times::Once | Times::Let), writer.depth);
        let tests = layout.tests.filter(|&(first, _)| first == part);
        if let Some((_, times)) = tests {
            // A sample's tests lie end to end.
            let is_next =
                |a: &Record, b: &Record| a[a.len() - 1].as_ptr_range().end == b[part].as_ptr();
            writer.repeat(
                times,
                records.chunk_by(is_next).map(<[_]>::len).collect(),
                until,
            )?;
        } else if is_repeat {
            writer.repeat(
                times,
                records.iter().map(|record| record[part].len()).collect(),
                None,
            )?;
        }
        let is_row = is_repeat || (tests.is_some() && part + 1 == layout.parts.len());
        writer.given = argument.and_then(|argument| argument.name.clone());
        if form == Form::Fields && !is_row {
            let counts: Vec<Count> = counts.iter().copied().filter(|c| c.part == part).collect();
            let has_use = |&c: &Count| layout.uses(c) > 0 || forms.contains(&Form::List(Some(c)));
            let letters = match rows[0].1.len() {
                1 if part == 0
                    && matches!(layout.tests, Some((1, Times::Counted(_))))
                    && forms.len() > 2 =>
                {
                    "t"
                }
                2.. if !counts.iter().any(has_use) => "abcdxyz",
                _ => "nmkqxyz",
            };
            writer.header(
                if times == Times::Let { "let " } else { "" },
                &rows,
                letters,
                &counts,
            );
        } else {
            let is_text = argument.is_some_and(|argument| argument.item == Item::Words);
            writer.line(if is_text { "text " } else { "" }, form, &rows)?;
            writer.has_sequence |= !is_row;
        }
        writer.depth = if is_repeat { depth } else { writer.depth };
    }
    Some(writer.entries)
}

fn cells<'a>(rows: &[Row<'a>], columns: Range<usize>) -> Vec<Cell<'a>> {
    let cells = |&(record, line): &Row<'a>| {
        line.iter()
            .take(columns.end)
            .skip(columns.start)
            .map(move |word| (record, word))
    };
    rows.iter().flat_map(cells).collect()
}

impl Writer {
    fn push(&mut self, line: &str) {
        self.next.line = "  ".repeat(self.depth) + line.trim_end();
        self.entries.push(take(&mut self.next));
    }

    /// Each rule comes with how many blocks further out it stands.
    fn guess(&mut self, rules: &[(usize, String)]) {
        let line = |(out, rule): &(usize, String)| {
            format!("{}where {rule}", "  ".repeat(self.depth - out))
        };
        self.next.rules.push(rules.iter().map(line).collect());
    }

    /// The first of these letters that is free, or else one with a number.
    fn name(&mut self, letters: &str) -> String {
        let numbered =
            (2..).flat_map(|number| letters.chars().map(move |c| format!("{c}{number}")));
        let mut names = letters.chars().map(String::from).chain(numbered);
        let free = || names.find(|name| self.taken.insert(name.clone()));
        self.given.take().or_else(free).unwrap_or_default()
    }

    fn count(&self, count: Count) -> Option<String> {
        let name = self.counts.get(&Count { shift: 0, ..count })?;
        Some(if count.shift == 0 {
            name.clone()
        } else {
            format!("{name}{:+}", count.shift)
        })
    }

    /// The holes for a length that is written nowhere.
    fn span(&mut self, what: &str, lengths: Vec<usize>) -> [String; 2] {
        let [low, high] =
            [lengths.iter().min(), lengths.iter().max()].map(|n| *n.unwrap_or(&0) as Int);
        holes(what, (low, high, 0), &mut self.next.seen)
    }

    fn repeat(&mut self, times: Times, turns: Vec<usize>, until: Option<&str>) -> Option<()> {
        let count = match times {
            Times::Counted(count) => self.count(count)?,
            Times::Until => {
                format!(
                    "{} until {}",
                    self.span("count", turns).join(".."),
                    quoted(until?)
                )
            }
            _ => self.span("count", turns).join(".."),
        };
        self.has_sequence &= !count.ends_with("-1");
        self.push(&format!("repeat {count}"));
        self.depth += 1;
        Some(())
    }

    /// A line that stands once. Its `counts` may count or bound what follows.
    fn header(&mut self, lead: &str, rows: &[Row], letters: &str, counts: &[Count]) {
        let mut line = lead.to_owned();
        for column in 0..rows[0].1.len() {
            let cells = cells(rows, column..column + 1);
            let name = self.name(if range(&cells).is_some() {
                letters
            } else {
                "sw"
            });
            line += &(self.field(&name, &cells, None) + " ");
            self.counts.extend(
                counts
                    .iter()
                    .find(|c| c.column == column)
                    .map(|&c| (c, name)),
            );
        }
        self.push(&line);
    }

    fn line(&mut self, lead: &str, form: Form, rows: &[Row]) -> Option<()> {
        let fields = match form {
            Form::Fields => self.row(rows, 0..rows.first()?.1.len(), true),
            Form::List(length) => {
                let length = match length {
                    Some(count) => self.count(count)?,
                    None => self
                        .span("length", rows.iter().map(|row| row.1.len()).collect())
                        .join(".."),
                };
                self.list(rows, 0, &length)
            }
            Form::Headed(head) => {
                let given = self.given.take();
                let (fields, name) = (self.row(rows, 0..head - 1, false), self.name("kc"));
                let length = self.field(&name, &cells(rows, head - 1..head), None);
                self.given = given;
                format!("{fields}{length} {}", self.list(rows, head, &name))
            }
            Form::Kinds => {
                for (index, (kind, rows)) in kinds(rows)?.into_iter().enumerate() {
                    self.given = None;
                    let fields = self.row(&rows, 1..rows[0].1.len(), false);
                    let word = if index == 0 { "either" } else { "or    " };
                    self.push(&format!("{word} {lead}{} {fields}", quoted(kind)));
                }
                return Some(());
            }
        };
        self.push(&format!("{lead}{fields}"));
        Some(())
    }

    /// `1..n` or `0..n-1`, if the values look like places among `n` things.
    fn places(&self, cells: &[Cell]) -> Option<String> {
        let first = range(cells)
            .filter(|_| cells.len() >= EVIDENCE)?
            .0
            .clamp(0, 1);
        let sizes = self.counts.iter().filter(|(_, name)| *name != "t");
        let last = sizes
            .map(|(&size, _)| Count {
                shift: first - 1,
                ..size
            })
            .find(|last| {
                let pairs = || {
                    cells
                        .iter()
                        .map(|(record, word)| (word.number(0), last.of(record)))
                };
                pairs().all(|(place, last)| place >= Some(first) && place <= last)
                    && pairs().any(|(place, last)| place == last && last > Some(2))
            })?;
        Some(format!("{first}..{}", self.count(last)?))
    }

    /// Some columns of a repeated line, each with a space after it.
    fn row(&mut self, rows: &[Row], columns: Range<usize>, with_rules: bool) -> String {
        let pair = cells(rows, columns.start..columns.start + 2);
        let places = self.places(&pair).filter(|_| columns.len() > 1);
        let (mut line, mut names) = (String::new(), Vec::new());
        self.given = self.given.take().filter(|_| columns.len() == 1);
        for column in columns.clone() {
            let (cells, bounds) = (cells(rows, column..column + 1), places.clone());
            let bounds = bounds.filter(|_| names.len() < 2);
            let name = self.name(match range(&cells) {
                None => "sw",
                _ if bounds.is_some() && self.has_sequence => "lrij",
                _ if bounds.is_some() => "uvij",
                _ if places.is_some() => "wxyz",
                _ if columns.len() > 3 => "abcdef",
                _ => "xyzabc",
            });
            line += &(self.field(&name, &cells, bounds) + " ");
            names.push(name);
        }
        match &names[..] {
            [u, v, ..] if with_rules && places.is_some() => {
                let graph = |rule| (1, format!("{rule}({u}, {v})"));
                let both = (1, format!("simple({u}, {v}) and connected({u}, {v})"));
                let [ordered, apart] = ["<=", "!="].map(|sign| (0, format!("{u} {sign} {v}")));
                match self.has_sequence {
                    true => self.guess(&[ordered, apart]),
                    false => self.guess(&[graph("tree"), both, graph("simple"), apart]),
                }
            }
            [grid] if with_rules && line.contains('{') && rows.len() > 1 => {
                // A start or a goal, on a map of few letters.
                let letters = letters(&pair);
                for letter in letters.iter().filter(|_| letters.len() <= 8) {
                    let letter = quoted(&letter.to_string());
                    self.guess(&[(1, format!("count({grid}, {letter}) == 1"))]);
                }
            }
            _ => {}
        }
        line
    }

    fn list(&mut self, rows: &[Row], skip: usize, length: &str) -> String {
        let (name, cells) = (self.name("abcd"), cells(rows, skip..usize::MAX));
        // Samples count 1, 2, 3 for no reason, so only a shuffled list shows a permutation.
        let numbers = |row: &Row| row.1.iter().map(|word| word.number(0)).collect::<Vec<_>>();
        let is_permutation = rows.iter().any(|row| !numbers(row).is_sorted())
            && rows
                .iter()
                .all(|row| BTreeSet::from_iter(numbers(row)).len() == row.1.len());
        let bounds = self
            .places(&cells)
            .filter(|b| is_permutation && *b == format!("1..{length}"));
        if bounds.is_some() {
            self.guess(&[(0, format!("distinct({name})"))]);
        }
        self.field(&format!("{name}[{length}]"), &cells, bounds)
    }

    fn field(&mut self, name: &str, cells: &[Cell], bounds: Option<String>) -> String {
        let label = name.split('[').next().unwrap_or(name);
        let sizes: Vec<usize> = cells
            .iter()
            .map(|cell| cell.1.text().chars().count())
            .collect();
        let seen = cells.iter().map(|cell| cell.0).zip(sizes.iter().copied());
        let fitting = lengths(&Vec::from_iter(self.counts.keys().copied()), seen);
        let length = fitting
            .into_iter()
            .rfind(|c| c.shift == 0)
            .and_then(|c| self.count(c));
        let is_digits = || letters(cells).iter().all(char::is_ascii_digit);
        let is_grid = length.is_some() && sizes.iter().any(|&size| size > 2) && is_digits();
        self.next.is_guess |= bounds.is_some();
        let field = match (bounds, range(cells).filter(|_| !is_grid), length) {
            (Some(bounds), ..) => bounds,
            (_, Some(numbers), _) => holes(label, numbers, &mut self.next.seen).join(".."),
            _ if *cells[0].1 == Word::Bool => "bool".to_owned(),
            _ if sizes.iter().all(|&size| size == 1) => format!("/{}/", class(cells)),
            (.., Some(length)) => format!("/{}{{{length}}}/", class(cells)),
            _ => choice(cells).unwrap_or_else(|| {
                let length = self.span(&format!("len({label})"), sizes).join(",");
                format!("/{}{{{length}}}/", class(cells))
            }),
        };
        format!("{name}:{field}")
    }
}
