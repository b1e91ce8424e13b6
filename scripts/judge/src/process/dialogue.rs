//! Carries bytes between a solution and its interactor, and remembers the last of them.
//!
//! Each direction has a thread. Since all that is said passes through here, the relay can also tell
//! which side left first, and that decides who is blamed when both fail.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{Read, Write};
use std::process::{Child, ChildStdin, ChildStdout};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock, mpsc};
use std::thread;
use std::time::Duration;

use super::job::{Dialogue, Outcome};

const KEPT_BYTES: usize = 4096;

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Solution,
    Interactor,
}

#[derive(Clone, Copy)]
struct Said {
    side: Side,
    byte: u8,
}

/// What the two directions note as they go.
#[derive(Default)]
struct Notes {
    last_said: Mutex<VecDeque<Said>>,
    left_first: OnceLock<Side>,
    backlog: AtomicBool,
}

pub struct Relay {
    notes: Arc<Notes>,
    /// It disconnects when both directions have ended.
    running: mpsc::Receiver<()>,
}

/// The way from one side's stdout to the other's stdin.
struct Direction {
    speaker: Side,
    from: ChildStdout,
    to: ChildStdin,
    copy: Option<File>,
}

impl Relay {
    /// Both children have piped stdin and stdout. What the solution prints is copied to `copy`.
    pub fn connect(solution: &mut Child, interactor: &mut Child, copy: Option<File>) -> Relay {
        const PIPED: &str = "both ends are piped";
        let queries = Direction {
            speaker: Side::Solution,
            from: solution.stdout.take().expect(PIPED),
            to: interactor.stdin.take().expect(PIPED),
            copy,
        };
        let replies = Direction {
            speaker: Side::Interactor,
            from: interactor.stdout.take().expect(PIPED),
            to: solution.stdin.take().expect(PIPED),
            copy: None,
        };
        let notes = Arc::<Notes>::default();
        let (alive, running) = mpsc::channel();
        for direction in [queries, replies] {
            let notes = Arc::clone(&notes);
            let alive = alive.clone();
            thread::spawn(move || {
                direction.carry(&notes);
                drop(alive);
            });
        }
        Relay { notes, running }
    }

    /// The solution has left by now, even if what it printed is still waiting to be read.
    pub fn solution_was_stopped(&self) {
        self.notes.note_leaving(Side::Solution);
    }

    /// Sums up the talk, once both programs have ended.
    pub fn finish(self, interactor: Outcome) -> Dialogue {
        // A stray process may hold a pipe open, so this wait is bounded.
        let _ = self.running.recv_timeout(Duration::from_millis(200));
        Dialogue {
            interactor,
            interactor_left_first: self.notes.left_first.get() == Some(&Side::Interactor),
            backlog: self.notes.backlog.load(Ordering::Relaxed),
            transcript: self.notes.transcript(),
        }
    }
}

impl Direction {
    fn carry(mut self, notes: &Notes) {
        let mut buffer = vec![0; 16 << 10];
        while let Ok(length @ 1..) = self.from.read(&mut buffer) {
            let bytes = &buffer[..length];
            notes.note_words(self.speaker, bytes);
            // Reading goes on after the other side has left, so that nobody dies of a broken pipe.
            let was_refused = self.to.write_all(bytes).is_err();
            let interactor_is_behind = match self.speaker {
                // It ended without taking all that the solution said.
                Side::Solution => was_refused,
                // It still answers a solution that has left.
                Side::Interactor => notes.left_first.get().is_some(),
            };
            if interactor_is_behind {
                notes.backlog.store(true, Ordering::Relaxed);
            }
            if let Some(copy) = &mut self.copy {
                let _ = copy.write_all(bytes);
            }
        }
        // This comes before `to` closes, so the other side cannot have reacted yet.
        notes.note_leaving(self.speaker);
    }
}

impl Notes {
    fn note_words(&self, side: Side, bytes: &[u8]) {
        let mut last_said = self.last_said.lock().expect("no holder panics");
        let end = &bytes[bytes.len().saturating_sub(KEPT_BYTES)..];
        last_said.extend(end.iter().map(|&byte| Said { side, byte }));
        let excess = last_said.len().saturating_sub(KEPT_BYTES);
        last_said.drain(..excess);
    }

    /// Only the first call counts.
    fn note_leaving(&self, side: Side) {
        let _ = self.left_first.set(side);
    }

    /// A line for each line that was said, and a new one whenever the other side breaks in.
    fn transcript(&self) -> String {
        let mut last_said = self.last_said.lock().expect("no holder panics");
        let goes_on = |said: &Said, next: &Said| said.side == next.side && said.byte != b'\n';
        let mut transcript = String::new();
        for line in last_said.make_contiguous().chunk_by(goes_on) {
            let speaker = match line[0].side {
                Side::Solution => "solution",
                Side::Interactor => "interactor",
            };
            let bytes: Vec<u8> = line.iter().map(|said| said.byte).collect();
            let text = String::from_utf8_lossy(&bytes);
            transcript += &format!("{speaker:10} > {}\n", text.trim_end_matches('\n'));
        }
        transcript
    }
}
