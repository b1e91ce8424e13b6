//! Everything that the judge prints.

mod cases;
pub mod clipboard;
mod finding;
mod screen;
mod stress;

use std::fmt::Display;

pub use cases::{Row, Tally};
use screen::{Screen, Tone};
pub use stress::{Aftermath, input_name};

use crate::import::scaffold::Changes;
use crate::support::error::Result;
use crate::support::json::Value;
use crate::support::text;

pub struct Report {
    /// For people: stdout, unless that carries JSON or a pasted solution.
    screen: Screen,
    json: Option<Screen>,
    /// Of the longest case name under the last heading.
    name_width: usize,
    failures_explained: usize,
    /// The compiler's, until they have been shown with a failure.
    warnings: Vec<String>,
    /// Every case is shown with its output.
    pub verbose: bool,
}

impl Report {
    pub fn new(json: bool) -> Report {
        let (screen, json) = if json {
            (Screen::stderr(), Some(Screen::stdout()))
        } else {
            (Screen::stdout(), None)
        };
        Report {
            screen,
            json,
            name_width: 0,
            failures_explained: 0,
            warnings: Vec::new(),
            verbose: false,
        }
    }

    pub fn on_stderr() -> Report {
        Report {
            screen: Screen::stderr(),
            ..Report::new(false)
        }
    }

    /// Text for people, whatever it holds.
    pub fn say(&mut self, message: impl Display) -> Result<()> {
        self.screen.print(&safe(&message.to_string()))
    }

    pub fn changes(&mut self, changes: &Changes) -> Result<()> {
        changes
            .iter()
            .try_for_each(|(verb, object)| self.say(format_args!("{verb:8} {object}")))
    }

    /// A line that the next one replaces, on a terminal only.
    pub fn progress(&mut self, status: impl Display) -> Result<()> {
        if self.json.is_some() {
            Ok(())
        } else {
            self.screen.progress(status)
        }
    }

    /// Leaves the terminal to a program.
    pub fn end_progress(&mut self) -> Result<()> {
        self.screen.write(&[])
    }

    fn print_unless_json(&mut self, text: &str) -> Result<()> {
        if self.json.is_some() || text.is_empty() {
            Ok(())
        } else {
            self.screen.print(text)
        }
    }

    /// Prints the object if JSON was asked for, and says whether it was.
    fn print_json(&mut self, object: impl FnOnce() -> Value) -> Result<bool> {
        let Some(json) = &mut self.json else {
            return Ok(false);
        };
        json.print(&format!("{}\n", object())).map(|()| true)
    }
}

/// Writes a solution or an input to stdout, byte for byte.
pub fn hand_over(text: &[u8]) -> Result<()> {
    Screen::stdout().write(text)
}

pub fn error(message: &str) {
    let mut screen = Screen::stderr();
    let _ = screen.print(&format!(
        "{} {}",
        screen.paint(Tone::Bad, "error:"),
        safe(message)
    ));
}

/// Whole lines without control codes.
fn safe(message: &str) -> String {
    message
        .split('\n')
        .map(|line| text::visible(line) + "\n")
        .collect()
}
