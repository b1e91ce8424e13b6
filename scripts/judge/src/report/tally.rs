//! The counts of a run over cases, and the summary that is made of them.

use super::printer::{Report, Row};
use super::screen::Tone;
use crate::judging::Verdict;
use crate::support::error::Result;
use crate::support::text::visible;

/// The summary names this many failed cases of a source.
const FAILURES_NAMED: usize = 20;

#[derive(Default)]
pub struct Tally {
    /// Only an AC counts here.
    pub passed: usize,
    pub failed: Vec<(Row, Verdict)>,
    /// The cases without an answer that ran cleanly, where that is no failure.
    pub unanswered: Vec<String>,
    /// The cases whose answer differs and may be right all the same, where that is no failure.
    pub undecided: Vec<String>,
    /// This counts sources, not cases.
    pub skipped: usize,
    /// The problems whose scaffold is untouched.
    pub not_started: usize,
    /// Some case wrote to stderr or, as a function, to stdout.
    pub chatty: bool,
}

pub fn summary(report: &mut Report, tally: &Tally) -> Result<()> {
    let mut counts = format!("{} passed, {} failed", tally.passed, tally.failed.len());
    let unchecked = tally.unanswered.len() + tally.undecided.len();
    let others = [
        (unchecked, "ran unchecked"),
        (tally.skipped, "skipped"),
        (tally.not_started, "not started"),
    ];
    for (count, words) in others {
        if count > 0 {
            counts += &format!(", {count} {words}");
        }
    }
    let tone = if !tally.failed.is_empty() {
        Tone::Bad
    } else if tally.passed == 0 || !tally.undecided.is_empty() {
        Tone::Warning
    } else {
        Tone::Good
    };
    let mut shown = format!("\n{}\n", report.screen.paint(tone, counts));
    for failures in tally.failed.chunk_by(|(a, _), (b, _)| a.source == b.source) {
        let (first, _) = &failures[0];
        let title = first.title(&report.screen);
        shown += &format!("  {title}: {}\n", failures_in_a_line(failures));
    }
    report.print_unless_json(&shown)
}

fn failures_in_a_line(failures: &[(Row, Verdict)]) -> String {
    let mut names = Vec::new();
    for (row, verdict) in failures.iter().take(FAILURES_NAMED) {
        names.push(match &row.case {
            Some(case) => format!("{} {}", verdict.code(), visible(case)),
            None => verdict.code().to_string(),
        });
    }
    if failures.len() > FAILURES_NAMED {
        names.push(format!("and {} more", failures.len() - FAILURES_NAMED));
    }
    names.join(", ")
}
