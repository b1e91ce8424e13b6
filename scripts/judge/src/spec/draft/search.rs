//! The simplest layout that fits all samples in stdin style, by trying the cheapest first.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::layout::{Count, Form, Layout, Record, Times};
use super::lines::write;
use super::{Line, Word, settle, words};
use crate::language::Style;

const MAX_TRIES: usize = 3000;
const MAX_FULL_READS: usize = 8;
const MAX_PARTS: usize = 10;
/// A layout's cost is judged by so many samples, tests of each, and lines of each part.
const GLANCE: usize = 10;

pub fn describe(texts: &[&str]) -> Result<String, String> {
    let lines = |text| {
        str::lines(text)
            .map(words)
            .filter(|line| !line.is_empty())
            .collect()
    };
    let samples: Vec<Vec<Line>> = texts.iter().copied().map(lines).collect();
    let few = &samples[..samples.len().min(GLANCE)];
    let last = samples[0]
        .last()
        .filter(|&last| samples.iter().all(|s| s.last() == Some(last)));
    let until = last.map(|line| {
        line.iter()
            .map(|word| word.text())
            .collect::<Vec<_>>()
            .join(" ")
    });
    let until = until.filter(|line| line.split(' ').all(is_terminator));
    let finish = |layout: &Layout| {
        let records = divide(layout, &samples, Some(usize::MAX));
        let entries = records.and_then(|records| write(layout, &records, until.as_deref()));
        settle(entries, texts, Style::Stdin)
    };

    let mut queue = BinaryHeap::from([Reverse((0, false, Layout::default()))]);
    let (mut tries, mut reads) = (0, 0);
    while let Some(Reverse((_, is_whole, layout))) = queue.pop().filter(|_| reads < MAX_FULL_READS)
    {
        if is_whole {
            match finish(&layout) {
                Ok(draft) => return Ok(draft),
                Err(_) => reads += 1,
            }
        } else if tries < MAX_TRIES && layout.parts.len() < MAX_PARTS {
            let records = divide(&layout, few, None).unwrap_or_default();
            for next in longer(&layout, &layout.forms(&records, GLANCE).1, until.is_some()) {
                tries += 1;
                for turns in [None, Some(GLANCE)] {
                    let cost = divide(&next, few, turns).map(|records| cost(&next, &records));
                    queue.extend(cost.map(|cost| Reverse((cost, turns.is_some(), next.clone()))));
                }
            }
        }
    }
    // Any lines at all.
    finish(&Layout {
        parts: vec![Times::Once],
        tests: Some((0, Times::ToEnd)),
        arguments: vec![],
    })
}

fn is_terminator(word: &str) -> bool {
    ["0", "-1", "0.0", "#", "*", ".", "$", "end"].contains(&&*word.to_lowercase())
}

/// The layouts with one more part, which may be the first of a test.
fn longer(layout: &Layout, counts: &[Count], has_terminator: bool) -> Vec<Layout> {
    let counted = |shift| {
        counts
            .iter()
            .map(move |&c| Times::Counted(Count { shift, ..c }))
    };
    let parts = [0, -1, 1]
        .into_iter()
        .flat_map(counted)
        .chain([Times::Once]);
    let with = |part, tests| Layout {
        parts: [&layout.parts[..], &[part]].concat(),
        tests,
        arguments: vec![],
    };
    let mut all: Vec<Layout> = parts.map(|part| with(part, layout.tests)).collect();
    if layout.tests.is_none() {
        let tests = counted(0)
            .chain([Times::ToEnd])
            .chain(has_terminator.then_some(Times::Until));
        all.extend(tests.map(|times| with(Times::Once, Some((layout.parts.len(), times)))));
    }
    all
}

/// Divides the samples, up to so many `turns` of tests. With none, the layout is only a beginning.
fn divide<'a>(
    layout: &Layout,
    samples: &'a [Vec<Line>],
    turns: Option<usize>,
) -> Option<Vec<Record<'a>>> {
    let count = |count: Count, record: &Record| usize::try_from(count.of(record)?).ok();
    let take = |parts: &[Times], mut record: Record<'a>, rest: &mut &'a [Line<'a>]| {
        for &times in parts {
            let lines = if let Times::Counted(c) = times {
                count(c, &record)?
            } else {
                1
            };
            record.push(rest.split_off(..lines)?);
        }
        Some(record)
    };
    let (first, times) = layout.tests.unwrap_or((0, Times::Once));
    let mut records = Vec::new();
    for sample in samples {
        let mut rest = &sample[..sample.len() - usize::from(times == Times::Until)];
        let head = take(&layout.parts[..first], Vec::new(), &mut rest)?;
        let tests = match times {
            Times::Counted(c) => Some(count(c, &head)?),
            _ => (times == Times::Once).then_some(1),
        };
        for turn in 1..=turns.unwrap_or(1) {
            records.push(take(&layout.parts[first..], head.clone(), &mut rest)?);
            if turns.is_some() && tests.map_or(rest.is_empty(), |tests| turn >= tests) {
                (rest.is_empty() && tests != Some(0)).then_some(())?;
                break;
            }
        }
    }
    Some(records)
}

/// Roughly how long and how odd its description would be.
fn cost(layout: &Layout, records: &[Record]) -> usize {
    let times_cost = |times, part: usize| match times {
        Times::Counted(count) => {
            let is_idle = records.iter().all(|record| count.of(record) <= Some(1));
            // A count seldom has two uses, and is mostly on the line before.
            let shift = [10, 0, 25][(count.shift + 1) as usize];
            shift + 12 * usize::from(is_idle) + 4 * layout.uses(count) + (part - count.part).min(3)
        }
        Times::ToEnd => 50,
        _ => 0,
    };
    let mut cost = layout
        .tests
        .map_or(0, |(first, times)| 8 + times_cost(times, first));
    for (part, form) in layout.forms(records, GLANCE).0.into_iter().enumerate() {
        let rows = layout.rows(records, part, GLANCE);
        let is_mixed = |&column: &usize| {
            let is_number = |words: &[Word]| {
                Some(
                    words
                        .get(column)?
                        .text()
                        .starts_with(|c| matches!(c, '-' | '0'..='9')),
                )
            };
            rows.iter()
                .any(|row| is_number(row.1) != is_number(rows[0].1))
        };
        cost += 20 + times_cost(layout.parts[part], part);
        // Of two equal counts, the first is likelier for a grid, and the second for edges.
        if let Times::Counted(count) = layout.parts[part] {
            let are_edges = form == Form::Fields && rows[0].1.len() > 1;
            cost += usize::from(are_edges == (count.column == 0));
        }
        cost += match form {
            Form::List(Some(count)) => 5 * count.shift.unsigned_abs() as usize,
            Form::Fields => 3 + 60 * (0..rows[0].1.len()).filter(is_mixed).count(),
            Form::Headed(_) => 10,
            Form::Kinds => 35,
            Form::List(None) if rows.iter().all(|row| row.1.len() == rows[0].1.len()) => 25,
            Form::List(None) => 40 + 15 * rows.len().min(GLANCE),
        };
    }
    cost
}
