//! An output stream, with colour and a progress line if it is a terminal.

use std::env;
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use crate::support::error::{Context, Error, Result};

#[derive(Clone, Copy)]
pub enum Tone {
    Bold = 1,
    Faint = 2,
    Bad = 31,
    Good = 32,
    Warning = 33,
}

pub struct Screen {
    out: Box<dyn Write>,
    terminal: bool,
    colour: bool,
    /// The length of the progress line, and when it was drawn.
    progress: Option<(usize, Instant)>,
}

impl Screen {
    pub fn stdout() -> Screen {
        Screen::new(io::stdout())
    }

    pub fn stderr() -> Screen {
        Screen::new(io::stderr())
    }

    fn new(out: impl Write + IsTerminal + 'static) -> Screen {
        let terminal = out.is_terminal() && env::var_os("TERM").is_none_or(|term| term != "dumb");
        // The old Windows console prints colour codes as text. Its successors set one of these.
        let modern = !cfg!(windows)
            || ["WT_SESSION", "TERM_PROGRAM", "TERM"]
                .iter()
                .any(|name| env::var_os(name).is_some());
        let colour =
            terminal && modern && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        Screen {
            out: Box::new(out),
            terminal,
            colour,
            progress: None,
        }
    }

    pub fn paint(&self, tone: Tone, text: impl Display) -> String {
        if self.colour {
            format!("\x1b[{}m{text}\x1b[0m", tone as u8)
        } else {
            text.to_string()
        }
    }

    pub fn print(&mut self, text: &str) -> Result<()> {
        self.write(text.as_bytes())
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        let erase = self
            .progress
            .take()
            .map(|(length, _)| format!("\r{:length$}\r", ""));
        let bytes = [erase.unwrap_or_default().as_bytes(), bytes].concat();
        match self.out.write_all(&bytes).and_then(|()| self.out.flush()) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Err(Error::Stopped),
            written => written.at("cannot print"),
        }
    }

    pub fn progress(&mut self, status: impl Display) -> Result<()> {
        if !self.terminal {
            return Ok(());
        }
        // A counter is redrawn twenty times a second at most.
        let line = format!("  {status} ...");
        let recent = |(length, drawn): (usize, Instant)| {
            length == line.len() && drawn.elapsed() < Duration::from_millis(50)
        };
        if !self.progress.is_some_and(recent) {
            self.print(&self.paint(Tone::Faint, &line))?;
            self.progress = Some((line.len(), Instant::now()));
        }
        Ok(())
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        let _ = self.write(&[]);
    }
}
