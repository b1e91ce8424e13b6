//! How an input divides into parts. A part is one line, or a run of lines that are alike.

use super::word::{Line, Word};
use crate::description::value::Int;

/// What a count may differ by from its integer, the likeliest first: `n`, `n-1` and `n+1`.
pub const SHIFTS: [Int; 3] = [0, -1, 1];
/// For `Layout::rows`, where no line is to be left out.
pub const ALL_LINES: usize = usize::MAX;

/// The lines of each part, for one sample or for one of its tests.
pub type Record<'a> = Vec<&'a [Line<'a>]>;

/// One line, and the record in which its counts are to be found.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub record: &'a Record<'a>,
    pub words: &'a [Word<'a>],
}

/// An integer on an earlier line, plus `shift`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Count {
    pub part: usize,
    pub column: usize,
    pub shift: Int,
}

/// How often a part's line, or a test, comes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Times {
    Once,
    /// It is a line of counts that the input does not hold.
    Let,
    Counted(Count),
    /// As often as there are lines.
    ToEnd,
    /// Up to the last line, which only marks the end.
    Until,
}

#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Layout {
    pub parts: Vec<Times>,
    pub tests: Option<Tests>,
    /// In function style, there is one for each part.
    pub arguments: Vec<Argument>,
}

/// The parts from `first_part` on are repeated together.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tests {
    pub first_part: usize,
    pub times: Times,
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
    /// A string of several words.
    Words,
}

impl Count {
    pub fn at(part: usize, column: usize) -> Count {
        Count {
            part,
            column,
            shift: 0,
        }
    }

    pub fn shifted(self, shift: Int) -> Count {
        Count { shift, ..self }
    }

    /// Its value in a record, if the word there is an integer.
    pub fn of(self, record: &Record) -> Option<Int> {
        let line = record.get(self.part)?.first()?;
        Some(line.get(self.column)?.integer()? + self.shift)
    }
}

impl Times {
    pub fn is_repeat(self) -> bool {
        !matches!(self, Times::Once | Times::Let)
    }
}

impl Layout {
    /// The first `most` lines of a part in each record.
    pub fn rows<'a>(&self, records: &'a [Record<'a>], part: usize, most: usize) -> Vec<Row<'a>> {
        let mut records: Vec<&Record> = records.iter().collect();
        // The tests of one sample all have the same lines before them.
        if self.tests.is_some_and(|tests| part < tests.first_part) {
            records.dedup_by_key(|record| record[part].as_ptr());
        }
        let mut rows = Vec::new();
        for record in records {
            for words in record[part].iter().take(most) {
                rows.push(Row { record, words });
            }
        }
        rows
    }

    /// How many repeats this integer counts, with any shift.
    pub fn uses(&self, count: Count) -> usize {
        let of_tests = self.tests.iter().map(|tests| &tests.times);
        let is_use = |times: &&Times| matches!(times, Times::Counted(own) if own.shifted(0) == count.shifted(0));
        self.parts.iter().chain(of_tests).filter(is_use).count()
    }

    /// How often the tests come, if they begin with this part.
    pub fn tests_from(&self, part: usize) -> Option<Times> {
        let tests = self.tests?;
        (tests.first_part == part).then_some(tests.times)
    }

    pub fn item(&self, part: usize) -> Option<Item> {
        self.arguments.get(part).map(|argument| argument.item)
    }
}

/// Each of these counts with each shift, the plainest first.
pub fn with_shifts(counts: &[Count]) -> impl Iterator<Item = Count> {
    let shifted = move |shift| counts.iter().map(move |count| count.shifted(shift));
    SHIFTS.into_iter().flat_map(shifted)
}

/// The counts that give each of these lengths in its record, the plainest first.
pub fn counts_of<'a>(
    lengths: impl Iterator<Item = (&'a Record<'a>, usize)> + Clone,
    counts: &[Count],
) -> Vec<Count> {
    let gives_all = |count: &Count| {
        let mut lengths = lengths.clone();
        lengths.all(|(record, length)| count.of(record) == Some(length as Int))
    };
    with_shifts(counts).filter(gives_all).collect()
}
