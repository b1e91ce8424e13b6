//! Everything that the judge prints. This part only reads what the others have found.

mod cases;
pub mod clipboard;
mod counterexample;
mod finding;
mod proof;
mod screen;

use std::fmt::Display;
use std::time::{SystemTime, UNIX_EPOCH};

pub use cases::{Row, Tally};
pub use counterexample::{Aftermath, input_name};
pub use finding::{SHORT_INPUT_BYTES, short_input};
use screen::{Screen, Tone};

use crate::import::scaffold::Changes;
use crate::process::platform;
use crate::support::error::Result;
use crate::support::json::Value;
use crate::support::text;

/// What goes to stdout.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Format {
    #[default]
    Text,
    /// Stdout has only JSON, and what is said to people goes to stderr.
    Json,
}

/// Which cases are shown with their output.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Verbosity {
    #[default]
    FirstFailures,
    EveryCase,
}

pub struct Report {
    /// The stream for people. It is stdout, unless that carries JSON or a pasted solution.
    screen: Screen,
    json: Option<Screen>,
    pub verbosity: Verbosity,
    /// The width of the longest case name under the last heading.
    name_width: usize,
    failures_explained: usize,
    /// The compiler's warnings, until they have been shown with a failure.
    warnings: Vec<String>,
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
            verbosity: Verbosity::FirstFailures,
            name_width: 0,
            failures_explained: 0,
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

    fn print_unless_json(&mut self, text: &str) -> Result<()> {
        if self.json.is_some() || text.is_empty() {
            return Ok(());
        }
        self.screen.print(text)
    }

    fn print_json(&mut self, object: Value) -> Result<()> {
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
