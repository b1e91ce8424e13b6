//! How an input divides into parts, and what form the lines of each part have.

use std::collections::BTreeMap;

use super::{Line, Word};
use crate::spec::value::{Int, read_number};

/// A line of more values is a list.
const MAX_FIELDS: usize = 6;

/// The lines of each part, for one sample or for one of its tests.
pub type Record<'a> = Vec<&'a [Line<'a>]>;
pub type Row<'a> = (&'a Record<'a>, &'a [Word<'a>]);

/// An integer on an earlier line, plus `shift`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Count {
    pub part: usize,
    pub column: usize,
    pub shift: Int,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Times {
    Once,
    /// A line of counts that the input does not hold.
    Let,
    Counted(Count),
    /// As often as there are lines, or until the last line.
    ToEnd,
    Until,
}

#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Layout {
    pub parts: Vec<Times>,
    /// The parts from this one on are repeated together.
    pub tests: Option<(usize, Times)>,
    /// In function style, one for each part.
    pub arguments: Vec<Argument>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Argument {
    pub name: Option<String>,
    pub item: Item,
}

/// What a line is in JSON.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Item {
    Value,
    List,
    Words,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Fields,
    /// A list of this length, or of one written nowhere.
    List(Option<Count>),
    /// So many fields, of which the last counts the list after them.
    Headed(usize),
    /// The first word says which fields follow.
    Kinds,
}

impl Word<'_> {
    pub fn text(&self) -> &str {
        match self {
            Word::Bare(text) => text,
            Word::Quoted(text) => text,
            Word::Bool => "",
        }
    }

    /// Beyond 20 digits or so, a number is text.
    pub fn number(&self, places: u32) -> Option<Int> {
        let Word::Bare(text) = self else { return None };
        let number = (text.len() < 40).then(|| read_number(text, places))??;
        (number.abs() / Int::pow(10, places) < 1 << 66).then_some(number)
    }
}

impl Count {
    pub fn of(self, record: &Record) -> Option<Int> {
        Some(
            record
                .get(self.part)?
                .first()?
                .get(self.column)?
                .number(0)?
                + self.shift,
        )
    }
}

impl Layout {
    /// The first `most` lines of a part in each record.
    pub fn rows<'a>(&self, records: &'a [Record<'a>], part: usize, most: usize) -> Vec<Row<'a>> {
        let mut records: Vec<&Record> = records.iter().collect();
        if self.tests.is_some_and(|(first, _)| part < first) {
            records.dedup_by_key(|record| record[part].as_ptr());
        }
        let lines = |record: &'a Record| {
            record[part]
                .iter()
                .take(most)
                .map(move |line| (record, &line[..]))
        };
        records.into_iter().flat_map(lines).collect()
    }

    /// How many repeats this integer counts.
    pub fn uses(&self, Count { part, column, .. }: Count) -> usize {
        let all = self
            .parts
            .iter()
            .chain(self.tests.iter().map(|(_, times)| times));
        all.filter(
            |times| matches!(times, Times::Counted(c) if (c.part, c.column) == (part, column)),
        )
        .count()
    }

    /// The form of each part, and the integers that may be counts.
    pub fn forms(&self, records: &[Record], most: usize) -> (Vec<Form>, Vec<Count>) {
        let (mut forms, mut counts) = (Vec::new(), Vec::new());
        for (part, &times) in self.parts.iter().enumerate() {
            let rows = self.rows(records, part, most);
            forms.push(self.form(part, &rows, &counts));
            if forms[part] == Form::Fields && matches!(times, Times::Once | Times::Let) {
                let columns = (0..rows[0].1.len()).map(|column| Count {
                    part,
                    column,
                    shift: 0,
                });
                counts.extend(columns.filter(|c| rows.iter().all(|row| c.of(row.0).is_some())));
            }
        }
        (forms, counts)
    }

    fn form(&self, part: usize, rows: &[Row], counts: &[Count]) -> Form {
        let Some(width) = rows.first().map(|row| row.1.len()) else {
            return Form::List(None);
        };
        let even = rows.iter().all(|row| row.1.len() == width);
        let has_count = (0..width.min(MAX_FIELDS)).any(|column| {
            self.uses(Count {
                part,
                column,
                shift: 0,
            }) > 0
        });
        // Narrow lines are as long as some count by chance, above all one that has another use.
        let is_once =
            self.parts[part] == Times::Once && self.tests.is_none_or(|(first, _)| first != part);
        let is_likely = |&count: &Count| match (is_once, self.uses(count) > 0 || count.shift != 0) {
            _ if !even || (self.parts[count.part] == Times::Let && count.shift == 0) => true,
            (true, doubtful) => width > if doubtful { 3 } else { 1 },
            (false, doubtful) => count.shift == 0 && width > if doubtful { 4 } else { 2 },
        };
        // Of equal counts, one with no other use is likelier.
        let mut lengths = lengths(counts, rows.iter().map(|row| (row.0, row.1.len())));
        lengths.sort_by_key(|&count| (count.shift != 0, self.uses(count)));
        let item = self.arguments.get(part).map(|argument| argument.item);
        let is_head = |&head: &usize| {
            let count = |row: &Row| row.1.get(head - 1)?.number(0);
            rows.iter()
                .all(|row| count(row) == Some(row.1.len() as Int - head as Int))
        };
        if item == Some(Item::Value) || (even && has_count) {
            Form::Fields
        } else if let Some(length) = lengths.into_iter().find(is_likely) {
            Form::List(Some(length))
        } else if item == Some(Item::List) && (is_once || !even || width < 2) {
            Form::List(None)
        } else if let Some(head) = (1..4).find(is_head).filter(|_| !even) {
            Form::Headed(head)
        } else if even && width <= MAX_FIELDS {
            Form::Fields
        } else if !even && kinds(rows).is_some() {
            Form::Kinds
        } else {
            Form::List(None)
        }
    }
}

/// The counts that give all these lengths, the plainest first.
pub fn lengths<'a>(
    counts: &[Count],
    seen: impl Iterator<Item = (&'a Record<'a>, usize)> + Clone,
) -> Vec<Count> {
    let shifted = [0, -1, 1]
        .into_iter()
        .flat_map(|shift| counts.iter().map(move |&c| Count { shift, ..c }));
    shifted
        .filter(|c| {
            seen.clone()
                .all(|(record, length)| c.of(record) == Some(length as Int))
        })
        .collect()
}

/// The rows by their first word, if that is one of a few and decides the length.
pub fn kinds<'a>(rows: &[Row<'a>]) -> Option<BTreeMap<&'a str, Vec<Row<'a>>>> {
    let mut kinds: BTreeMap<&str, Vec<Row>> = BTreeMap::new();
    for &row in rows {
        let first = row
            .1
            .first()
            .filter(|word| word.number(0).is_none_or(|n| (0..10).contains(&n)))?;
        let same = kinds.entry(first.text()).or_default();
        same.push(row);
        if same[0].1.len() != row.1.len() || row.1.len() > MAX_FIELDS || kinds.len() > 8 {
            return None;
        }
    }
    (kinds.len() < rows.len() || rows[0].1[0].number(0).is_some()).then_some(kinds)
}
