//! Where a command's words go: to people, or as JSON to a script.

use std::fmt::Display;
use std::time::{SystemTime, UNIX_EPOCH};

use super::finding::{self, Verbosity};
use super::screen::{Screen, Tone};
use crate::import::scaffold::Changes;
use crate::judging::Finding;
use crate::language::Program;
use crate::process::{Limits, platform};
use crate::support::error::Result;
use crate::support::files::MB;
use crate::support::json::Value;
use crate::support::text::{self, visible};

const WARNINGS_SHOWN: usize = 3;
const WARNING_WIDTH: usize = 160;

/// What a verdict is about.
#[derive(Clone)]
pub struct Row {
    pub problem: String,
    pub source: String,
    /// A compile error has none.
    pub case: Option<String>,
}

impl Row {
    /// The problem and the source.
    pub(super) fn title(&self, screen: &Screen) -> String {
        let problem = screen.paint(Tone::Bold, visible(&self.problem));
        format!("{problem}  {}", visible(&self.source))
    }

    pub fn on_case(&self, name: &str) -> Row {
        Row {
            case: Some(name.to_owned()),
            ..self.clone()
        }
    }
}

/// A source's limits, where its language makes them other than the problem's.
pub struct ExtendedLimits {
    pub limits: Limits,
    /// The problem states a limit for this language.
    pub are_stated: bool,
}

/// What goes to stdout.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Format {
    #[default]
    Text,
    /// Stdout has only JSON, and what is said to people goes to stderr.
    Json,
}

pub struct Report {
    /// The stream for people. It is stdout, unless that carries JSON or a pasted solution.
    pub(super) screen: Screen,
    pub(super) json: Option<Screen>,
    /// The compiler's warnings, until they have been shown with a failure.
    pub(super) warnings: Vec<String>,
}

impl Report {
    pub fn new(format: Format) -> Report {
        match format {
            Format::Text => Report::on(Screen::stdout()),
            Format::Json => Report {
                json: Some(Screen::stdout()),
                ..Report::on_stderr()
            },
        }
    }

    pub fn on_stderr() -> Report {
        Report::on(Screen::stderr())
    }

    fn on(screen: Screen) -> Report {
        Report {
            screen,
            json: None,
            warnings: Vec::new(),
        }
    }

    /// Prints text for people. Whatever it holds, it cannot control the terminal.
    pub fn say(&mut self, message: impl Display) -> Result<()> {
        self.screen.print(&safe_lines(&message.to_string()))
    }

    pub fn note(&mut self, note: impl Display) -> Result<()> {
        self.say(format_args!("  note: {note}"))
    }

    pub fn warn(&mut self, warning: impl Display) -> Result<()> {
        self.say(format_args!("warning: {warning}"))
    }

    /// Says what was done to the user's files, such as `created` and a path.
    pub fn change(&mut self, verb: &str, object: impl Display) -> Result<()> {
        self.say(format_args!("{verb:8} {object}"))
    }

    pub fn changes(&mut self, changes: &Changes) -> Result<()> {
        for (verb, object) in changes {
            self.change(verb, object)?;
        }
        Ok(())
    }

    /// Starts the report on a source. `extended` is its limits, if they are not the problem's.
    pub fn begin(&mut self, row: &Row, extended: Option<ExtendedLimits>) -> Result<()> {
        self.warnings.clear();
        let mut heading = row.title(&self.screen);
        if let Some(ExtendedLimits { limits, are_stated }) = extended {
            let seconds = limits.cpu.as_secs_f64();
            let megabytes = limits.memory / MB;
            let reason = if are_stated {
                "for this language"
            } else {
                "with Baekjoon's extra"
            };
            let remark = format!("  {seconds} s, {megabytes} MB {reason}");
            heading += &self.screen.paint(Tone::Faint, remark);
        }
        self.print_unless_json(&format!("{heading}\n"))
    }

    pub fn skipped(&mut self, row: &Row, reason: &str) -> Result<()> {
        let title = row.title(&self.screen);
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
        self.print_unless_json(&finding::section(&self.screen, "warning", &self.warnings))
    }

    /// Says how `judge run` ended.
    pub fn ended(&mut self, finding: &Finding) -> Result<()> {
        let mut shown = finding::ending(&self.screen, finding) + "\n";
        shown += &finding::evidence(&self.screen, finding, Verbosity::FirstFailures);
        if !finding.passed() {
            shown += &finding::section(&self.screen, "warning", &self.warnings);
        }
        self.screen.print(&shown)
    }

    /// Draws a line between two rounds of `--watch`, with the time of day.
    pub fn divider(&mut self, now: SystemTime) -> Result<()> {
        let since_1970 = now.duration_since(UNIX_EPOCH).unwrap_or_default();
        let seconds = platform::local_seconds_of_day(since_1970.as_secs());
        let minutes = seconds / 60;
        let clock = format!(
            "{:02}:{:02}:{:02}",
            minutes / 60,
            minutes % 60,
            seconds % 60
        );
        let line = format!("──── {clock} {}\n", "─".repeat(46));
        self.screen.print(&line)
    }

    /// Shows a line that the next one replaces, on a terminal only.
    pub fn progress(&mut self, status: impl Display) -> Result<()> {
        if self.json.is_some() {
            return Ok(());
        }
        self.screen.progress(status)
    }

    /// Leaves the terminal to a program.
    pub fn end_progress(&mut self) -> Result<()> {
        self.screen.write(&[])
    }

    pub(super) fn print_unless_json(&mut self, text: &str) -> Result<()> {
        if self.json.is_some() || text.is_empty() {
            return Ok(());
        }
        self.screen.print(text)
    }

    pub(super) fn print_json(&mut self, object: Value) -> Result<()> {
        match &mut self.json {
            Some(json) => json.print(&format!("{object}\n")),
            None => Ok(()),
        }
    }
}

/// Writes a solution or an input to stdout, byte for byte.
pub fn hand_over(text: &[u8]) -> Result<()> {
    Screen::stdout().write(text)
}

pub fn error(message: &str) {
    let mut screen = Screen::stderr();
    let label = screen.paint(Tone::Bad, "error:");
    // There is nowhere left to report that this failed.
    let _ = screen.print(&format!("{label} {}", safe_lines(message)));
}

/// Whole lines without control codes.
fn safe_lines(message: &str) -> String {
    message
        .split('\n')
        .map(|line| text::visible(line) + "\n")
        .collect()
}
