//! The report of a run over cases: a heading for each source, a line for each case, a summary.

use std::mem;
use std::time::Duration;

use super::{Report, Tone, Verbosity};
use crate::judging::{Finding, Verdict};
use crate::language::Program;
use crate::problem::cases::Case;
use crate::process::Limits;
use crate::support::error::Result;
use crate::support::files::MB;
use crate::support::json::Value;
use crate::support::text::{self, visible};

/// Later failures of a source get one line each, as they mostly have the same cause.
const FAILURES_EXPLAINED: usize = 3;
const WARNINGS_SHOWN: usize = 3;
const WARNING_WIDTH: usize = 160;
/// The summary names this many failed cases of a source.
const FAILURES_NAMED: usize = 20;

/// What a verdict is about.
#[derive(Clone)]
pub struct Row {
    pub problem: String,
    pub source: String,
    /// A compile error has none.
    pub case: Option<String>,
}

impl Row {
    pub fn on_case(&self, name: &str) -> Row {
        Row {
            case: Some(name.to_owned()),
            ..self.clone()
        }
    }
}

#[derive(Default)]
pub struct Tally {
    pub passed: usize,
    pub failed: Vec<(Row, Verdict)>,
    /// The cases without an answer that ran cleanly, where that is no failure.
    pub unanswered: Vec<String>,
    /// This counts sources, not cases.
    pub skipped: usize,
    /// Some case wrote to stderr or, as a function, to stdout.
    pub chatty: bool,
}

impl Tally {
    pub fn all_passed(&self) -> bool {
        self.passed > 0 && self.failed.is_empty()
    }
}

impl Report {
    fn title(&self, row: &Row) -> String {
        let problem = self.screen.paint(Tone::Bold, visible(&row.problem));
        format!("{problem}  {}", visible(&row.source))
    }

    /// Starts the report on a source. `extended` is its limits, if the site's extra changed them.
    pub fn heading(&mut self, row: &Row, cases: &[Case], extended: Option<Limits>) -> Result<()> {
        let widths = cases.iter().map(|case| text::width(&visible(&case.name)));
        self.name_width = widths.max().unwrap_or(0);
        self.failures_explained = 0;
        self.warnings.clear();

        let mut heading = self.title(row);
        if let Some(limits) = extended {
            let seconds = limits.cpu.as_secs_f64();
            let megabytes = limits.memory / MB;
            let remark = format!("  {seconds} s, {megabytes} MB with Baekjoon's extra");
            heading += &self.screen.paint(Tone::Faint, remark);
        }
        self.print_unless_json(&format!("{heading}\n"))
    }

    pub fn skipped(&mut self, row: &Row, reason: &str) -> Result<()> {
        let title = self.title(row);
        let skipped = self.screen.paint(Tone::Warning, "skipped");
        self.screen
            .print(&format!("{title}\n  {skipped}: {reason}\n"))
    }

    /// Shows the compiler's warnings if they are new, and keeps them for the first failure.
    pub fn compiled(&mut self, program: &Program) -> Result<()> {
        self.warnings.clear();
        for warning in program.warnings.iter().take(WARNINGS_SHOWN) {
            self.warnings
                .push(text::clip(&visible(warning), WARNING_WIDTH));
        }
        if program.warnings.len() > WARNINGS_SHOWN {
            let more = program.warnings.len() - WARNINGS_SHOWN;
            self.warnings.push(format!("and {more} more"));
        }
        if !program.just_built {
            return Ok(());
        }
        self.print_unless_json(&self.screen.section("warning", &self.warnings))
    }

    /// Shows a verdict at once. A call of `evidence` must follow.
    pub fn verdict(&mut self, row: &Row, finding: &Finding) -> Result<()> {
        let mut name = String::new();
        if let Some(case) = &row.case {
            name = visible(case);
            name += &" ".repeat(self.name_width - text::width(&name));
        }
        let mut line = self.screen.headline(&name, finding);
        if finding.passed() && finding.chatty && self.verbosity != Verbosity::EveryCase {
            line += "  ";
            line += &self.screen.paint(Tone::Faint, "debug prints: see -v");
        }
        self.print_unless_json(&format!("{line}\n"))
    }

    /// Whether the cause of this finding would be shown, and so is worth looking for.
    pub fn will_explain(&self, finding: &Finding) -> bool {
        !finding.passed() && (self.json.is_some() || self.has_room_to_explain())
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
        if self.json.is_some() {
            return self.print_json(json_row(row, finding));
        }
        if finding.passed() && self.verbosity != Verbosity::EveryCase {
            return Ok(());
        }
        let causes: Vec<String> = causes.iter().map(visible).collect();
        let mut shown = self.screen.section("cause", &causes);
        if !self.has_room_to_explain() {
            return self.screen.print(&shown);
        }
        shown += &self.screen.evidence(finding, self.verbosity);
        if !finding.passed() {
            self.failures_explained += 1;
            shown += &self
                .screen
                .section("warning", &mem::take(&mut self.warnings));
            if let Some(rerun) = rerun {
                shown += &self.screen.labelled("rerun", rerun);
            }
        }
        self.screen.print(&shown)
    }

    /// Says how `judge run` ended.
    pub fn ended(&mut self, finding: &Finding) -> Result<()> {
        let mut shown = self.screen.ending(finding) + "\n";
        shown += &self.screen.evidence(finding, Verbosity::FirstFailures);
        if !finding.passed() {
            shown += &self.screen.section("warning", &self.warnings);
        }
        self.screen.print(&shown)
    }

    pub fn summary(&mut self, tally: &Tally) -> Result<()> {
        let mut counts = format!("{} passed, {} failed", tally.passed, tally.failed.len());
        if tally.skipped > 0 {
            counts += &format!(", {} skipped", tally.skipped);
        }
        let tone = if tally.all_passed() {
            Tone::Good
        } else {
            Tone::Bad
        };
        let mut shown = format!("\n{}\n", self.screen.paint(tone, counts));
        for failures in tally.failed.chunk_by(|(a, _), (b, _)| a.source == b.source) {
            let (first, _) = &failures[0];
            shown += &format!(
                "  {}: {}\n",
                self.title(first),
                failures_in_a_line(failures)
            );
        }
        self.print_unless_json(&shown)
    }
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
