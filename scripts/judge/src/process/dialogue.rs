//! Carries bytes between a solution and its interactor, and remembers the last of them.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{Read, Write};
use std::process::Child;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock, mpsc};
use std::thread;
use std::time::Duration;

use super::{Dialogue, Outcome};

const KEPT_BYTES: usize = 4096;

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Solution,
    Interactor,
}

#[derive(Default)]
struct Record {
    said: Mutex<VecDeque<(Side, u8)>>,
    left_first: OnceLock<Side>,
    backlog: AtomicBool,
}

pub struct Relay {
    record: Arc<Record>,
    /// Disconnects when both directions have ended.
    running: mpsc::Receiver<()>,
}

impl Relay {
    /// Both children have piped stdin and stdout. What the solution prints is copied to `copy`.
    pub fn connect(solution: &mut Child, interactor: &mut Child, copy: Option<File>) -> Relay {
        let record = Arc::<Record>::default();
        let (alive, running) = mpsc::channel();
        for (side, from, to, copy) in [
            (
                Side::Solution,
                solution.stdout.take(),
                interactor.stdin.take(),
                copy,
            ),
            (
                Side::Interactor,
                interactor.stdout.take(),
                solution.stdin.take(),
                None,
            ),
        ] {
            let (from, to) = from.zip(to).expect("both ends are piped");
            let (record, alive) = (Arc::clone(&record), alive.clone());
            thread::spawn(move || {
                carry(side, from, to, copy, &record);
                drop(alive);
            });
        }
        Relay { record, running }
    }

    /// It has left by now, even if what it printed is still waiting to be read.
    pub fn solution_was_stopped(&self) {
        let _ = self.record.left_first.set(Side::Solution);
    }

    /// Once both have ended.
    pub fn finish(self, interactor: Outcome) -> Dialogue {
        // A stray process may hold a pipe open, so this wait is bounded.
        let _ = self.running.recv_timeout(Duration::from_millis(200));
        let mut said = self.record.said.lock().expect("no holder panics");
        let mut transcript = String::new();
        for line in said
            .make_contiguous()
            .chunk_by(|a, b| a.0 == b.0 && a.1 != b'\n')
        {
            let speaker = if line[0].0 == Side::Solution {
                "solution  "
            } else {
                "interactor"
            };
            let bytes: Vec<u8> = line.iter().map(|&(_, byte)| byte).collect();
            let text = String::from_utf8_lossy(&bytes);
            transcript += &format!("{speaker} > {}\n", text.trim_end_matches('\n'));
        }
        let interactor_left_first = self.record.left_first.get() == Some(&Side::Interactor);
        let backlog = self.record.backlog.load(Ordering::Relaxed);
        Dialogue {
            interactor,
            interactor_left_first,
            backlog,
            transcript,
        }
    }
}

fn carry(
    side: Side,
    mut from: impl Read,
    mut to: impl Write,
    mut copy: Option<File>,
    record: &Record,
) {
    let mut buffer = vec![0; 16 << 10];
    while let Ok(length @ 1..) = from.read(&mut buffer) {
        let bytes = &buffer[..length];
        let mut said = record.said.lock().expect("no holder panics");
        said.extend(
            bytes[length.saturating_sub(KEPT_BYTES)..]
                .iter()
                .map(|&byte| (side, byte)),
        );
        let excess = said.len().saturating_sub(KEPT_BYTES);
        said.drain(..excess);
        drop(said);
        // Reading goes on after the other side has left, so that nobody dies of a broken pipe.
        let refused = to.write_all(bytes).is_err();
        // The interactor is behind if it ends without taking all, or still answers a solution that has left.
        let behind = if side == Side::Solution {
            refused
        } else {
            record.left_first.get().is_some()
        };
        record.backlog.fetch_or(behind, Ordering::Relaxed);
        let _ = copy.as_mut().map(|copy| copy.write_all(bytes));
    }
    // Set before `to` closes: the other side cannot have reacted yet.
    let _ = record.left_first.set(side);
}
