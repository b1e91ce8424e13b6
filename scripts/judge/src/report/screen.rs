//! An output stream, with colour and a progress line if it is a terminal.

use std::env;
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use crate::support::error::{Context, Error, Result};

/// A counter is not redrawn more often than this.
const BETWEEN_REDRAWS: Duration = Duration::from_millis(50);

/// The numbers are the terminal's codes.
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
    is_terminal: bool,
    has_colour: bool,
    progress: Option<ProgressLine>,
}

/// The line that is on the screen now, and that the next output erases.
struct ProgressLine {
    length: usize,
    drawn: Instant,
}

impl Screen {
    pub fn stdout() -> Screen {
        Screen::new(io::stdout())
    }

    pub fn stderr() -> Screen {
        Screen::new(io::stderr())
    }

    fn new(out: impl Write + IsTerminal + 'static) -> Screen {
        let is_dumb = env::var_os("TERM").is_some_and(|term| term == "dumb");
        let is_terminal = out.is_terminal() && !is_dumb;
        Screen {
            out: Box::new(out),
            is_terminal,
            has_colour: is_terminal && colour_is_welcome(),
            progress: None,
        }
    }

    pub fn paint(&self, tone: Tone, text: impl Display) -> String {
        if !self.has_colour {
            return text.to_string();
        }
        format!("\x1b[{}m{text}\x1b[0m", tone as u8)
    }

    pub fn print(&mut self, text: &str) -> Result<()> {
        self.write(text.as_bytes())
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        match self.erase_and_write(bytes) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Err(Error::Stopped),
            written => written.at("cannot print"),
        }
    }

    fn erase_and_write(&mut self, bytes: &[u8]) -> io::Result<()> {
        if let Some(ProgressLine { length, .. }) = self.progress.take() {
            let blanks = format!("\r{}\r", " ".repeat(length));
            self.out.write_all(blanks.as_bytes())?;
        }
        self.out.write_all(bytes)?;
        self.out.flush()
    }

    pub fn progress(&mut self, status: impl Display) -> Result<()> {
        if !self.is_terminal {
            return Ok(());
        }
        let line = format!("  {status} ...");
        if let Some(last) = &self.progress
            && last.length == line.len()
            && last.drawn.elapsed() < BETWEEN_REDRAWS
        {
            return Ok(());
        }
        self.print(&self.paint(Tone::Faint, &line))?;
        self.progress = Some(ProgressLine {
            length: line.len(),
            drawn: Instant::now(),
        });
        Ok(())
    }
}

impl Drop for Screen {
    /// Erases the progress line.
    fn drop(&mut self) {
        let _ = self.write(&[]);
    }
}

fn colour_is_welcome() -> bool {
    if env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty()) {
        return false;
    }
    // The old Windows console prints colour codes as text. Its successors set one of these.
    let signs = ["WT_SESSION", "TERM_PROGRAM", "TERM"];
    !cfg!(windows) || signs.iter().any(|name| env::var_os(name).is_some())
}
