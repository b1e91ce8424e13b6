//! What a stress run is asked to try.

use std::time::Instant;

use super::source::LARGEST_SIZE;
use crate::problem::cases::Case;

pub const DEFAULT_RUNS: usize = 1000;

pub struct Options {
    pub seed: u64,
    /// Without a number, the hunt ends at `DEFAULT_RUNS` or at its time budget, whichever is first.
    pub runs: Option<usize>,
    pub max_size: usize,
    pub selection: Selection,
    /// Only the run with this number is made.
    pub only: Option<usize>,
    /// When the command began. The time budget counts from here, so building is part of it.
    pub started: Instant,
}

/// Which inputs a hunt tries.
#[derive(Clone, PartialEq)]
pub enum Selection {
    AllSizes,
    Largest,
    /// The largest inputs, for a solution that `paste` has judged on its cases. Nothing is shrunk.
    BeforePasting,
    Case(Case),
}

impl Default for Options {
    fn default() -> Self {
        Options {
            seed: 1,
            runs: None,
            max_size: LARGEST_SIZE,
            selection: Selection::AllSizes,
            only: None,
            started: Instant::now(),
        }
    }
}

impl Options {
    pub(super) fn most_runs(&self) -> usize {
        self.runs.unwrap_or(DEFAULT_RUNS)
    }
}
