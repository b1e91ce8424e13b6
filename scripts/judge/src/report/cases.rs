//! The report of a run over cases: a heading for each source, a line for each case, a summary.

use std::time::Duration;

use super::{Report, Tone};
use crate::judging::{Finding, Verdict};
use crate::language::Program;
use crate::problem::cases::Case;
use crate::process::Limits;
use crate::support::error::Result;
use crate::support::files::MB;
use crate::support::json::Value;
use crate::support::text::{self, visible};

/// Later failures of a source get one line each; they mostly have the same cause.
const EXPLAINED: usize = 3;

/// What a verdict is about.
#[derive(Clone)]
pub struct Row {
    pub problem: String,
    pub source: String,
    /// None for a compile error.
    pub case: Option<String>,
}

#[derive(Default)]
pub struct Tally {
    pub passed: usize,
    pub failed: Vec<(Row, Verdict)>,
    /// Cases without an answer that ran cleanly, where that is no failure.
    pub unanswered: Vec<String>,
    /// Sources, not cases.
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
        format!(
            "{}  {}",
            self.screen.paint(Tone::Bold, visible(&row.problem)),
            visible(&row.source)
        )
    }

    /// `extended` is the limits, if the site's extra changed them.
    pub fn heading(&mut self, row: &Row, cases: &[Case], extended: Option<Limits>) -> Result<()> {
        self.name_width = cases
            .iter()
            .map(|case| text::width(&visible(&case.name)))
            .max()
            .unwrap_or(0);
        (self.failures_explained, self.warnings) = (0, Vec::new());
        let limits = extended.map(|Limits { cpu, memory, .. }| {
            let limits = format!(
                "  {} s, {} MB with Baekjoon's extra",
                cpu.as_secs_f64(),
                memory / MB
            );
            self.screen.paint(Tone::Faint, limits)
        });
        self.print_unless_json(&format!(
            "{}{}\n",
            self.title(row),
            limits.unwrap_or_default()
        ))
    }

    pub fn skipped(&mut self, row: &Row, reason: &str) -> Result<()> {
        let skipped = self.screen.paint(Tone::Warning, "skipped");
        self.screen
            .print(&format!("{}\n  {skipped}: {reason}\n", self.title(row)))
    }

    /// Shows the compiler's warnings if they are new, and keeps them for the first failure.
    pub fn compiled(&mut self, program: &Program) -> Result<()> {
        const SHOWN: usize = 3;
        self.warnings = program
            .warnings
            .iter()
            .take(SHOWN)
            .map(|line| text::clip(&visible(line), 160))
            .collect();
        let more = program
            .warnings
            .len()
            .checked_sub(SHOWN)
            .filter(|&more| more > 0);
        self.warnings
            .extend(more.map(|more| format!("and {more} more")));
        if !program.just_built {
            return Ok(());
        }
        self.print_unless_json(&self.screen.section("warning", &self.warnings))
    }

    /// Shows a verdict at once, and says whether its explanation is wanted. `evidence` must follow.
    pub fn verdict(&mut self, row: &Row, finding: &Finding) -> Result<bool> {
        let name = row
            .case
            .as_ref()
            .map(visible)
            .map_or_else(String::new, |name| {
                let padding = " ".repeat(self.name_width - text::width(&name));
                name + &padding
            });
        let mark = if finding.passed() && finding.chatty && !self.verbose {
            "debug prints: see -v"
        } else {
            ""
        };
        self.print_unless_json(&self.screen.headline(&name, finding, mark))?;
        Ok(!finding.passed() && (self.json.is_some() || self.is_explaining()))
    }

    fn is_explaining(&self) -> bool {
        self.verbose || self.failures_explained < EXPLAINED
    }

    /// All that follows a verdict: `causes` is what was added to its detail in the meantime.
    pub fn evidence(
        &mut self,
        row: &Row,
        finding: &Finding,
        causes: &[String],
        rerun: Option<String>,
    ) -> Result<()> {
        let milliseconds = |time: Option<Duration>| time.map(|time| time.as_millis() as u64).into();
        let object = || {
            Value::object([
                ("problem", row.problem.as_str().into()),
                ("source", row.source.as_str().into()),
                ("case", row.case.as_deref().into()),
                ("verdict", finding.verdict.code().into()),
                ("cpu_ms", milliseconds(finding.usage.cpu)),
                ("wall_ms", milliseconds(finding.wall)),
                (
                    "memory_kb",
                    finding.usage.memory.map(|bytes| bytes / 1024).into(),
                ),
                ("detail", finding.detail.as_str().into()),
                ("stderr", finding.stderr.as_str().into()),
            ])
        };
        if self.print_json(object)? || (finding.passed() && !self.verbose) {
            return Ok(());
        }
        let mut shown = self
            .screen
            .section("cause", &Vec::from_iter(causes.iter().map(visible)));
        if self.is_explaining() {
            shown += &self.screen.evidence(finding, self.verbose);
        }
        if self.is_explaining() && !finding.passed() {
            self.failures_explained += 1;
            shown += &self
                .screen
                .section("warning", &std::mem::take(&mut self.warnings));
            shown += &self
                .screen
                .section("rerun", &Vec::from_iter(rerun.map(visible)));
        }
        self.screen.print(&shown)
    }

    /// How `judge run` ended.
    pub fn ended(&mut self, finding: &Finding) -> Result<()> {
        let warnings = if finding.passed() {
            &[][..]
        } else {
            &self.warnings
        };
        let shown = self.screen.ending(finding)
            + &self.screen.evidence(finding, false)
            + &self.screen.section("warning", warnings);
        self.screen.print(&shown)
    }

    pub fn summary(&mut self, tally: &Tally) -> Result<()> {
        const NAMED: usize = 20;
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
        for failed in tally.failed.chunk_by(|a, b| a.0.source == b.0.source) {
            let named = failed
                .iter()
                .take(NAMED)
                .map(|(row, verdict)| match &row.case {
                    Some(case) => format!("{} {}", verdict.code(), visible(case)),
                    None => verdict.code(),
                });
            let more = (failed.len() > NAMED).then(|| format!("and {} more", failed.len() - NAMED));
            shown += &format!(
                "  {}: {}\n",
                self.title(&failed[0].0),
                named.chain(more).collect::<Vec<_>>().join(", ")
            );
        }
        self.print_unless_json(&shown)
    }
}
