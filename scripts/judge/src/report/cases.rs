//! The lines of a run over cases: a verdict for each, and the evidence for the first failures.

use std::mem;
use std::time::Duration;

use super::finding::{self, Verbosity};
use super::printer::{Report, Row};
use super::screen::Tone;
use crate::judging::Finding;
use crate::problem::cases::Case;
use crate::support::error::Result;
use crate::support::json::Value;
use crate::support::text::{self, visible};

/// Later failures of a source get one line each, as they mostly have the same cause.
const FAILURES_EXPLAINED: usize = 3;

/// The part of a report that lists the cases of one source.
pub struct CaseList<'a> {
    pub report: &'a mut Report,
    verbosity: Verbosity,
    /// The width of the longest name of a case.
    name_width: usize,
    failures_explained: usize,
}

impl<'a> CaseList<'a> {
    pub fn new(report: &'a mut Report, cases: &[Case], verbosity: Verbosity) -> Self {
        let widths = cases.iter().map(|case| text::width(&visible(&case.name)));
        CaseList {
            report,
            verbosity,
            name_width: widths.max().unwrap_or(0),
            failures_explained: 0,
        }
    }

    /// Shows a verdict at once. A call of `evidence` must follow.
    pub fn verdict(&mut self, row: &Row, finding: &Finding) -> Result<()> {
        let screen = &self.report.screen;
        let mut name = String::new();
        if let Some(case) = &row.case {
            name = visible(case);
            name += &" ".repeat(self.name_width - text::width(&name));
        }
        let mut line = finding::headline(screen, &name, finding);
        if finding.verdict.is_success() && finding.chatty && self.verbosity != Verbosity::EveryCase
        {
            line += "  ";
            line += &screen.paint(Tone::Faint, "debug prints: see -v");
        }
        self.report.print_unless_json(&format!("{line}\n"))
    }

    /// Whether the cause of this finding would be shown, and so is worth looking for.
    pub fn will_explain(&self, finding: &Finding) -> bool {
        !finding.verdict.is_success() && (self.report.json.is_some() || self.has_room_to_explain())
    }

    fn has_room_to_explain(&self) -> bool {
        self.verbosity == Verbosity::EveryCase || self.failures_explained < FAILURES_EXPLAINED
    }

    /// Shows all that follows a verdict. `causes` is what was added to its detail in the meantime,
    /// and `rerun` is the command that repeats it.
    pub fn evidence(
        &mut self,
        row: &Row,
        finding: &Finding,
        causes: &[String],
        rerun: Option<&str>,
    ) -> Result<()> {
        if self.report.json.is_some() {
            return self.report.print_json(json_row(row, finding));
        }
        let has_failed = !finding.verdict.is_success();
        if !has_failed && self.verbosity != Verbosity::EveryCase {
            return Ok(());
        }
        let screen = &self.report.screen;
        let causes: Vec<String> = causes.iter().map(visible).collect();
        let mut shown = finding::section(screen, "cause", &causes);
        if !self.has_room_to_explain() {
            return self.report.screen.print(&shown);
        }
        shown += &finding::evidence(screen, finding, self.verbosity);
        if has_failed {
            self.failures_explained += 1;
            let warnings = mem::take(&mut self.report.warnings);
            shown += &finding::section(screen, "warning", &warnings);
            if let Some(rerun) = rerun {
                shown += &finding::labelled(screen, "rerun", rerun);
            }
        }
        self.report.screen.print(&shown)
    }
}

fn json_row(row: &Row, finding: &Finding) -> Value {
    Value::object([
        ("problem", row.problem.as_str().into()),
        ("source", row.source.as_str().into()),
        ("case", row.case.as_deref().into()),
        ("verdict", finding.verdict.code().into()),
        ("cpu_ms", milliseconds(finding.usage.cpu)),
        ("wall_ms", milliseconds(finding.wall)),
        ("memory_kb", kilobytes(finding.usage.memory)),
        ("detail", finding.detail.as_str().into()),
        ("stderr", finding.stderr.as_str().into()),
    ])
}

pub(super) fn milliseconds(time: Option<Duration>) -> Value {
    time.map(|time| time.as_millis() as u64).into()
}

pub(super) fn kilobytes(bytes: Option<u64>) -> Value {
    bytes.map(|bytes| bytes / 1024).into()
}
