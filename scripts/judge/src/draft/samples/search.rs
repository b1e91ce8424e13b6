//! Finds the simplest layout that fits all samples in stdin style.
//!
//! Layouts grow one part at a time, and the cheapest is always taken next. While it grows, a layout
//! is tried on the beginnings of a few samples only. One that accounts for all of those is then read
//! against every sample in full.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::cost::{GLANCE, cost};
use super::layout::{Count, Layout, Record, Tests, Times, with_shifts};
use super::settle::{NO_FORM, settle};
use super::word::{Line, Word, words};
use super::{Drafted, forms, writer};
use crate::language::Style;

const MAX_TRIES: usize = 3000;
const MAX_FULL_READS: usize = 8;
const MAX_PARTS: usize = 10;
/// The words of a last line that only marks the end.
const TERMINATORS: [&str; 8] = ["0", "-1", "0.0", "#", "*", ".", "$", "end"];

/// The order of the fields is the order in which candidates are taken.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    cost: usize,
    /// It accounts for the whole of each sample, and not only for a beginning.
    is_whole: bool,
    layout: Layout,
}

/// How much of each sample a layout must account for.
#[derive(Clone, Copy, PartialEq)]
enum Extent {
    /// Its beginning, with one test if it has tests.
    Beginning,
    /// All of it, though no more than so many of its tests are looked at.
    Whole { most_tests: usize },
}

struct Search<'a> {
    texts: &'a [&'a str],
    samples: Vec<Vec<Line<'a>>>,
    terminator: Option<String>,
}

pub fn describe(texts: &[&str]) -> Drafted {
    let samples: Vec<Vec<Line>> = texts.iter().map(|text| filled_lines(text)).collect();
    let search = Search {
        texts,
        terminator: terminator(&samples),
        samples,
    };
    let mut queue = BinaryHeap::from([Reverse(Candidate::default())]);
    let mut tries = 0;
    let mut full_reads = 0;
    while full_reads < MAX_FULL_READS
        && let Some(Reverse(candidate)) = queue.pop()
    {
        if candidate.is_whole {
            if let Ok(draft) = search.finish(&candidate.layout) {
                return Ok(draft);
            }
            full_reads += 1;
        } else if tries < MAX_TRIES && candidate.layout.parts.len() < MAX_PARTS {
            for layout in search.longer(&candidate.layout) {
                tries += 1;
                queue.extend(search.candidates(&layout).into_iter().map(Reverse));
            }
        }
    }
    search.finish(&any_lines())
}

fn filled_lines(text: &str) -> Vec<Line<'_>> {
    let lines = text.lines().map(words);
    lines.filter(|line| !line.is_empty()).collect()
}

/// The last line of every sample, if it is one such as `0 0`.
fn terminator(samples: &[Vec<Line>]) -> Option<String> {
    let last = samples[0].last()?;
    let words: Vec<&str> = last.iter().map(Word::text).collect();
    let is_terminator = |word: &&str| TERMINATORS.contains(&&*word.to_lowercase());
    if !words.iter().all(is_terminator) || samples.iter().any(|sample| sample.last() != Some(last))
    {
        return None;
    }
    Some(words.join(" "))
}

/// The layout that fits any lines at all.
fn any_lines() -> Layout {
    Layout {
        parts: vec![Times::Once],
        tests: Some(Tests {
            first_part: 0,
            times: Times::ToEnd,
        }),
        arguments: Vec::new(),
    }
}

impl Search<'_> {
    fn glance(&self, layout: &Layout, extent: Extent) -> Option<Vec<Record<'_>>> {
        let few = &self.samples[..self.samples.len().min(GLANCE)];
        divide(layout, few, extent)
    }

    /// The layouts with one more part, which may be the first of a test.
    fn longer(&self, layout: &Layout) -> Vec<Layout> {
        let records = self.glance(layout, Extent::Beginning).unwrap_or_default();
        let counts = forms::find(layout, &records, GLANCE).counts;
        let with_part = |times| {
            let mut longer = layout.clone();
            longer.parts.push(times);
            longer
        };
        let mut all: Vec<Layout> = with_shifts(&counts)
            .map(Times::Counted)
            .map(with_part)
            .collect();
        all.push(with_part(Times::Once));
        if layout.tests.is_some() {
            return all;
        }

        let mut of_tests: Vec<Times> = counts.into_iter().map(Times::Counted).collect();
        of_tests.push(Times::ToEnd);
        if self.terminator.is_some() {
            of_tests.push(Times::Until);
        }
        let first_part = layout.parts.len();
        for times in of_tests {
            let mut longer = with_part(Times::Once);
            longer.tests = Some(Tests { first_part, times });
            all.push(longer);
        }
        all
    }

    /// The layout as a beginning and as a whole, where it fits as such.
    fn candidates(&self, layout: &Layout) -> Vec<Candidate> {
        let mut candidates = Vec::new();
        for extent in [Extent::Beginning, Extent::Whole { most_tests: GLANCE }] {
            if let Some(records) = self.glance(layout, extent) {
                candidates.push(Candidate {
                    cost: cost(layout, &records),
                    is_whole: extent != Extent::Beginning,
                    layout: layout.clone(),
                });
            }
        }
        candidates
    }

    fn finish(&self, layout: &Layout) -> Drafted {
        let all_tests = Extent::Whole {
            most_tests: usize::MAX,
        };
        let records = divide(layout, &self.samples, all_tests).ok_or(NO_FORM)?;
        let lines = writer::write(layout, &records, self.terminator.as_deref()).ok_or(NO_FORM)?;
        settle(&lines, self.texts, Style::Stdin)
    }
}

/// The records of all samples. None if one of them does not fit the layout.
fn divide<'a>(
    layout: &Layout,
    samples: &'a [Vec<Line>],
    extent: Extent,
) -> Option<Vec<Record<'a>>> {
    let mut records = Vec::new();
    for sample in samples {
        records.extend(divide_sample(layout, sample, extent)?);
    }
    Some(records)
}

fn divide_sample<'a>(
    layout: &Layout,
    sample: &'a [Line],
    extent: Extent,
) -> Option<Vec<Record<'a>>> {
    // A sample without tests is read as one test.
    let tests = layout.tests.unwrap_or(Tests {
        first_part: 0,
        times: Times::Once,
    });
    let (before_tests, in_test) = layout.parts.split_at(tests.first_part);
    let mut rest = match tests.times {
        Times::Until => &sample[..sample.len() - 1],
        _ => sample,
    };
    let head = take_parts(before_tests, Record::new(), &mut rest)?;
    let test_count = match tests.times {
        Times::Counted(count) => Some(size(count, &head)?),
        Times::Once => Some(1),
        _ => None,
    };
    let Extent::Whole { most_tests } = extent else {
        return Some(vec![take_parts(in_test, head, &mut rest)?]);
    };

    let mut records = Vec::new();
    while records.len() < most_tests {
        records.push(take_parts(in_test, head.clone(), &mut rest)?);
        let is_last = match test_count {
            Some(count) => records.len() >= count,
            None => rest.is_empty(),
        };
        if is_last {
            let fits = rest.is_empty() && test_count != Some(0);
            return fits.then_some(records);
        }
    }
    Some(records)
}

/// Moves the lines of these parts from `rest` to the record. None if there are too few.
fn take_parts<'a>(
    parts: &[Times],
    mut record: Record<'a>,
    rest: &mut &'a [Line<'a>],
) -> Option<Record<'a>> {
    for &times in parts {
        let lines = match times {
            Times::Counted(count) => size(count, &record)?,
            _ => 1,
        };
        record.push(rest.split_off(..lines)?);
    }
    Some(record)
}

fn size(count: Count, record: &Record) -> Option<usize> {
    usize::try_from(count.of(record)?).ok()
}
