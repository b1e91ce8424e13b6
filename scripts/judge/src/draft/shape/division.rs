//! Dividing the lines of the samples among a page's announcements.
//!
//! An announcement may leave open how many lines it is about, and whether it is repeated for each
//! test. Each reading is tried, the likeliest first, until one uses up every sample exactly.

use crate::draft::formula::{Formula, Int};
use crate::draft::statement::{Announcement, Cue, Lines, Term, stem};

const MAX_READINGS: usize = 200;

/// A number on a line that stands once, by its announcement and its place in the line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot {
    pub part: usize,
    pub column: usize,
}

/// The lines of each announcement, in one sample or in one of its tests.
pub type Record<'a> = Vec<&'a [&'a str]>;

#[derive(Clone)]
pub struct Reading {
    /// For each announcement, how many lines it has. None is one line that stands once.
    pub counts: Vec<Option<Formula<Spot>>>,
    /// The first line counts tests, and all else is repeated for each.
    pub has_tests: bool,
}

/// The first reading that fits, and the records that it divides the samples into.
pub fn divide<'a>(
    announcements: &[Announcement],
    samples: &'a [Vec<&'a str>],
) -> Option<(Reading, Vec<Record<'a>>)> {
    let mut all_counts = vec![Vec::new()];
    for part in 0..announcements.len() {
        let mut longer = Vec::new();
        for counts in &all_counts {
            for count in likely_counts(announcements, part) {
                longer.push([counts.clone(), vec![count]].concat());
            }
        }
        longer.truncate(MAX_READINGS);
        all_counts = longer;
    }
    let [first, second, ..] = announcements else {
        return first_fit(&all_counts, &[false], samples);
    };
    let counts_tests = first.cues.contains(&Cue::Tests) && first.names.len() < 2;
    let with_tests: &[bool] = match second.lines {
        _ if !counts_tests => &[false],
        Lines::One => &[true],
        _ => &[false, true],
    };
    first_fit(&all_counts, with_tests, samples)
}

fn first_fit<'a>(
    all_counts: &[Vec<Option<Formula<Spot>>>],
    with_tests: &[bool],
    samples: &'a [Vec<&'a str>],
) -> Option<(Reading, Vec<Record<'a>>)> {
    for &has_tests in with_tests {
        for counts in all_counts {
            let counts = counts.clone();
            let reading = Reading { counts, has_tests };
            let records: Option<Vec<_>> =
                samples.iter().map(|lines| reading.apply(lines)).collect();
            if let Some(records) = records {
                return Some((reading, records.concat()));
            }
        }
    }
    None
}

/// What the number of an announcement's lines may be, the likeliest first.
fn likely_counts(announcements: &[Announcement], part: usize) -> Vec<Option<Formula<Spot>>> {
    let (earlier, announcement) = (&announcements[..part], &announcements[part]);
    let amounts = announcement
        .amounts
        .iter()
        .filter(|amount| amount.number().is_none());
    let amounts: Vec<_> = amounts
        .filter_map(|amount| locate(amount, earlier))
        .collect();
    let counts = match &announcement.lines {
        Lines::Counted(count) => Vec::from_iter(locate(count, earlier)),
        Lines::UpTo(last) => match locate(last, earlier) {
            Some(last) => vec![last.plus(-1), last.plus(-2), last],
            None => Vec::new(),
        },
        Lines::Several => [amounts, lone_number(earlier)].concat(),
        Lines::One
            if announcement.cues.contains(&Cue::Each)
                && !announcement.cues.contains(&Cue::Tests) =>
        {
            [amounts, lone_number(earlier)].concat()
        }
        Lines::One => return [vec![None], amounts.into_iter().map(Some).collect()].concat(),
    };
    let mut counts: Vec<_> = counts.into_iter().map(Some).collect();
    // "From the second line on, each test is …" may be about the first line of each.
    if announcement.lines == Lines::Several && announcement.cues.contains(&Cue::Tests) {
        counts.push(None);
    }
    counts
}

/// The number on the line before, if it is alone there, so that nothing else can be the count.
fn lone_number(earlier: &[Announcement]) -> Vec<Formula<Spot>> {
    match earlier.last() {
        Some(last) if last.lines == Lines::One && last.names.len() < 2 => {
            let part = earlier.len() - 1;
            vec![Formula::Variable(Spot { part, column: 0 })]
        }
        _ => Vec::new(),
    }
}

/// The formula over the spots of its names, if these announcements have them all.
pub fn locate(formula: &Formula<Term>, announcements: &[Announcement]) -> Option<Formula<Spot>> {
    formula.replace(&|term: &Term| {
        let name = stem(term.name()?);
        for (part, announcement) in announcements.iter().enumerate() {
            if let Some(column) = announcement.names.iter().position(|own| stem(own) == name) {
                return Some(Formula::Variable(Spot { part, column }));
            }
        }
        None
    })
}

/// The formula's value in a record, if each of its spots holds an integer.
pub fn evaluate(formula: &Formula<Spot>, record: &Record) -> Option<Int> {
    let number = formula.replace(&|spot: &Spot| {
        let [line] = record.get(spot.part)? else {
            return None;
        };
        let word = line.split_ascii_whitespace().nth(spot.column)?;
        let number: i64 = word.parse().ok()?;
        Some(Formula::<Spot>::Number(number.into()))
    });
    number?.number()
}

impl Reading {
    /// The records of one sample, unless it has too few lines or too many.
    fn apply<'a>(&self, mut lines: &'a [&'a str]) -> Option<Vec<Record<'a>>> {
        let mut head = Record::new();
        let mut turns = 1;
        if self.has_tests {
            head.push(lines.split_off(..1)?);
            turns = head[0][0].trim().parse().ok()?;
        }
        if turns == 0 || turns > lines.len() {
            return None;
        }
        let mut records = Vec::new();
        for _ in 0..turns {
            let mut record = head.clone();
            for count in &self.counts[head.len()..] {
                let count = match count {
                    Some(count) => usize::try_from(evaluate(count, &record)?).ok()?,
                    None => 1,
                };
                record.push(lines.split_off(..count)?);
            }
            records.push(record);
        }
        lines.is_empty().then_some(records)
    }
}
