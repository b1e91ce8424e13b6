//! What the runs of a hunt have shown, so that a pass can say what it is worth.

use std::collections::BTreeMap;
use std::time::Duration;

use super::gate::Ending;
use super::source::Source;
use crate::judging::{Finding, Verdict};

/// One answer is nearly the only one if it has this share of at least so many runs.
const NEARLY_ALL_PERCENT: usize = 85;
const ENOUGH_TO_TELL: usize = 20;

/// A figure, and the input that it was measured on.
#[derive(Clone)]
pub struct Measured<T> {
    pub value: T,
    pub on: Source,
}

/// The failing run is counted too.
#[derive(Default)]
pub struct Proof {
    pub runs: usize,
    /// Of the runs: those that had an input, those of the largest inputs, and those whose answer
    /// was checked.
    pub distinct: usize,
    pub largest: usize,
    pub compared: usize,
    /// Of the largest inputs, those whose answer was checked.
    pub largest_compared: usize,
    /// The bytes of the longest input whose answer was checked, and its size if it has one.
    pub longest_compared: usize,
    pub size_of_longest_compared: Option<usize>,
    /// The inputs that the validator rejected. They use up `--runs` and have run numbers, but the
    /// solution never ran on them, so they are not among `runs`.
    pub filtered: usize,
    pub ending: Option<Ending>,

    pub worst_time: Option<Measured<Duration>>,
    pub worst_memory: Option<Measured<u64>>,
    /// How the time grows, such as "about n²", if that is more than n log n.
    pub growth: Option<String>,
    /// The detail of a reference's first crash on a large input.
    pub reference_crash: Option<String>,
    /// The runs whose answer went unchecked because of such crashes.
    pub unchecked_for_crashes: usize,

    pub(super) slowest_shape: Option<Measured<Duration>>,
    rejections: Frequencies,
    answers: Frequencies,
}

/// How often each kind of text came, with the first text of that kind.
#[derive(Default)]
struct Frequencies(BTreeMap<String, (String, usize)>);

impl Frequencies {
    fn add(&mut self, kind: String, text: String) {
        let (_, count) = self.0.entry(kind).or_insert((text, 0));
        *count += 1;
    }

    fn commonest(&self) -> Option<(&str, usize)> {
        let (text, count) = self.0.values().max_by_key(|(_, count)| count)?;
        Some((text, *count))
    }
}

impl Proof {
    /// Counts a run. Its input has so many bytes, unless a generator failed to make it.
    pub(super) fn count_run(&mut self, finding: &Finding, bytes: Option<usize>, source: &Source) {
        self.runs += 1;
        if source.is_largest() {
            self.largest += 1;
        }
        if let Some(bytes) = bytes {
            self.distinct += 1;
            self.count_comparison(finding, bytes, source);
        }
        if finding.wall.is_some() {
            keep_worst(&mut self.worst_time, finding.time(), source);
            if source.is_largest() && source.is_from_description() {
                keep_worst(&mut self.slowest_shape, finding.time(), source);
            }
        }
        if let Some(memory) = finding.usage.memory {
            keep_worst(&mut self.worst_memory, memory, source);
        }
    }

    /// Counts the check of an answer, if the finding came from one.
    pub(super) fn count_comparison(&mut self, finding: &Finding, bytes: usize, source: &Source) {
        if !matches!(finding.verdict, Verdict::Ac | Verdict::Wa | Verdict::Pe) {
            return;
        }
        self.compared += 1;
        if source.is_largest() {
            self.largest_compared += 1;
        }
        if bytes >= self.longest_compared {
            self.longest_compared = bytes;
            self.size_of_longest_compared = source.size();
        }
    }

    pub(super) fn count_answer(&mut self, answer: String) {
        self.answers.add(answer.clone(), answer);
    }

    pub(super) fn count_rejection(&mut self, reason: String) {
        self.filtered += 1;
        // Reasons that differ only in the numbers that they quote are one reason.
        let kind = reason.replace(|c: char| c.is_ascii_digit() || c == '-', "");
        self.rejections.add(kind, reason);
    }

    pub fn commonest_rejection(&self) -> Option<&str> {
        self.rejections.commonest().map(|(reason, _)| reason)
    }

    /// The answer that nearly every input had, if there is one, and how many had it.
    pub fn nearly_only_answer(&self) -> Option<(&str, usize)> {
        let (answer, count) = self.answers.commonest()?;
        if self.runs < ENOUGH_TO_TELL || 100 * count < NEARLY_ALL_PERCENT * self.runs {
            return None;
        }
        Some((answer, count))
    }
}

fn keep_worst<T: PartialOrd>(worst: &mut Option<Measured<T>>, value: T, source: &Source) {
    if worst.as_ref().is_none_or(|worst| value > worst.value) {
        let on = source.clone();
        *worst = Some(Measured { value, on });
    }
}
