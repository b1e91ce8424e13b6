//! A layout, and the samples as it divides them. A part is one line, or a run of lines that are alike.

use super::word::{Line, Word};
use crate::draft::formula::{Formula, Int};

/// Where no line or test is to be left out.
pub const ALL: usize = usize::MAX;

#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Layout {
    pub parts: Vec<Times>,
    pub tests: Option<Tests>,
}

/// How often a part's line, or a test, comes.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Times {
    Once,
    Counted(Count),
    /// As often as there are lines.
    ToEnd,
    /// Up to the last line, which has this text and only marks the end.
    Until(String),
}

/// The parts from `first_part` on are repeated together.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tests {
    pub first_part: usize,
    pub times: Times,
}

/// A formula over earlier integers, such as `n-1`.
pub type Count = Formula<Spot>;

/// Where an integer stands, on a line that comes once.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Spot {
    pub part: usize,
    pub column: usize,
}

pub struct Division<'a> {
    pub layout: Layout,
    pub records: Vec<Record<'a>>,
}

/// The lines of each part, for one sample or for one of its tests.
#[derive(Clone)]
pub struct Record<'a> {
    pub sample: usize,
    pub parts: Vec<&'a [Line<'a>]>,
}

/// One line, and the record in which its counts are to be found.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub record: &'a Record<'a>,
    pub record_index: usize,
    pub text: &'a str,
    pub words: &'a [Word<'a>],
}

/// How much of each sample a layout must account for.
#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    /// Its beginning, with one test if it has tests.
    Beginning,
    /// All of it, though no more than so many of its tests are looked at.
    Whole { most_tests: usize },
}

impl Layout {
    pub fn with_part(&self, times: Times) -> Layout {
        let mut longer = self.clone();
        longer.parts.push(times);
        longer
    }

    /// The same layout, in which the next part begins a test that comes so many times.
    pub fn with_tests(&self, times: Times) -> Layout {
        let first_part = self.parts.len();
        Layout {
            parts: self.parts.clone(),
            tests: Some(Tests { first_part, times }),
        }
    }

    /// The first part that is repeated for each test, or else the number of parts.
    pub fn first_test_part(&self) -> usize {
        let tests = self.tests.as_ref();
        tests.map_or(self.parts.len(), |tests| tests.first_part)
    }

    /// How many repeats have this integer in their count.
    pub fn uses(&self, spot: Spot) -> usize {
        let is_use = |times: &&Times| match times {
            Times::Counted(count) => count.variables().contains(&&spot),
            _ => false,
        };
        let of_tests = self.tests.iter().map(|tests| &tests.times);
        self.parts.iter().chain(of_tests).filter(is_use).count()
    }

    /// None if one of the samples does not fit.
    pub fn divide<'a>(&self, samples: &'a [Vec<Line<'a>>], extent: Extent) -> Option<Division<'a>> {
        let mut records = Vec::new();
        for (sample, lines) in samples.iter().enumerate() {
            records.extend(self.divide_sample(sample, lines, extent)?);
        }
        let layout = self.clone();
        Some(Division { layout, records })
    }

    fn divide_sample<'a>(
        &self,
        sample: usize,
        mut rest: &'a [Line<'a>],
        extent: Extent,
    ) -> Option<Vec<Record<'a>>> {
        let (before_tests, in_test) = self.parts.split_at(self.first_test_part());
        let times = self.tests.as_ref().map(|tests| &tests.times);
        if let Some(Times::Until(_)) = times {
            rest.split_off_last()?;
        }
        let parts = Vec::new();
        let head = Record { sample, parts }.extended(before_tests, &mut rest)?;
        let Extent::Whole { most_tests } = extent else {
            return Some(vec![head.extended(in_test, &mut rest)?]);
        };
        let test_count = match times {
            // A sample without tests is read as one test of no lines.
            None => Some(1),
            Some(Times::Counted(count)) => match head.size(count)? {
                count if (1..=rest.len()).contains(&count) => Some(count),
                _ => return None,
            },
            Some(_) => None,
        };

        let mut records = Vec::new();
        while records.len() < most_tests {
            records.push(head.clone().extended(in_test, &mut rest)?);
            let is_last = match test_count {
                Some(count) => records.len() == count,
                None => rest.is_empty(),
            };
            if is_last {
                return rest.is_empty().then_some(records);
            }
        }
        Some(records)
    }
}

impl<'a> Record<'a> {
    /// The count's value here, if each of its words is an integer and it is not negative.
    pub fn size(&self, count: &Count) -> Option<usize> {
        let value = count.value(&|&spot| self.integer(spot))?;
        usize::try_from(value).ok()
    }

    fn integer(&self, spot: Spot) -> Option<Int> {
        let line = self.parts.get(spot.part)?.first()?;
        line.words.get(spot.column)?.integer()
    }

    /// Moves the lines of further parts here from `rest`. None if there are too few.
    fn extended(mut self, parts: &[Times], rest: &mut &'a [Line<'a>]) -> Option<Record<'a>> {
        for times in parts {
            let lines = match times {
                Times::Counted(count) => self.size(count)?,
                _ => 1,
            };
            self.parts.push(rest.split_off(..lines)?);
        }
        Some(self)
    }
}

impl Division<'_> {
    /// The first `most` lines of a part in each record.
    pub fn rows(&self, part: usize, most: usize) -> Vec<Row<'_>> {
        let mut rows = Vec::new();
        for (record_index, record) in self.records_of(part) {
            for line in record.parts[part].iter().take(most) {
                rows.push(Row {
                    record,
                    record_index,
                    text: line.text,
                    words: &line.words,
                });
            }
        }
        rows
    }

    /// The records with their indexes. A part before the tests is taken from the first test alone.
    pub fn records_of(&self, part: usize) -> Vec<(usize, &Record<'_>)> {
        let mut records: Vec<_> = self.records.iter().enumerate().collect();
        if part < self.layout.first_test_part() {
            records.dedup_by_key(|(_, record)| record.sample);
        }
        records
    }
}

/// The number of words in these rows, if they all have the same.
pub fn even_width(rows: &[Row]) -> Option<usize> {
    let width = rows.first()?.words.len();
    let is_even = rows.iter().all(|row| row.words.len() == width);
    is_even.then_some(width)
}

pub fn counts_words(count: &Count, rows: &[Row]) -> bool {
    rows.iter()
        .all(|row| row.record.size(count) == Some(row.words.len()))
}

/// Whether each row is one word of `count` letters. Of one or two letters, that would be chance.
pub fn counts_letters(count: &Count, rows: &[Row]) -> bool {
    let has_length = |row: &Row| row.record.size(count) == Some(row.text.chars().count());
    even_width(rows) == Some(1)
        && rows.iter().any(|row| row.text.len() > 2)
        && rows.iter().all(has_length)
}

/// The columns of a part's rows that hold an integer in each of them.
pub fn integer_spots(part: usize, rows: &[Row]) -> Vec<Spot> {
    let columns = 0..even_width(rows).unwrap_or(0);
    let is_integer = |&column: &usize| rows.iter().all(|row| row.words[column].integer().is_some());
    let spot = |column| Spot { part, column };
    columns.filter(is_integer).map(spot).collect()
}
