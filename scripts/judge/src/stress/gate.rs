//! Lets each input into a hunt once, numbers the runs, and decides when there have been enough.
//!
//! Workers make inputs side by side, but pass the gate one at a time, in the order of the draws.
//! So which of two equal inputs is the repeat, and which number a run gets, never depends on timing.

use std::collections::HashSet;
use std::sync::{Condvar, Mutex, MutexGuard};

use super::source::Source;

/// After so many repeats in a row, no new input is likely to come.
const REPEATS_IN_A_ROW: usize = 100;
/// The same holds after so many repeats for each run that was asked for.
const REPEATS_PER_RUN: usize = 10;

/// Why a hunt drew no more ordinary inputs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    /// It had as many runs as were asked for.
    Enough,
    /// The schedule had no more.
    RanOut,
    /// Only inputs that had been run kept coming.
    OnlyRepeats,
    /// The time budget was spent.
    OutOfTime,
}

/// What a worker brings to the gate. The hash of the input is None if making it failed.
#[derive(Clone, Copy)]
pub enum Arrival {
    Largest(Option<u64>),
    Ordinary(Option<u64>),
    /// This draw has no input.
    Nothing,
}

pub struct Gate {
    state: Mutex<State>,
    next_in_line: Condvar,
}

struct State {
    wanted_runs: Option<usize>,
    next_draw: usize,
    seen: HashSet<u64>,
    runs: usize,
    ordinary_runs: usize,
    largest_to_come: usize,
    repeats: usize,
    repeats_in_a_row: usize,
    ending: Option<Ending>,
    was_closed: bool,
}

impl Gate {
    /// All of the `largest` inputs get in, however few runs are wanted. Without a number of wanted
    /// runs, every new input gets in until the schedule runs out.
    pub fn new(wanted_runs: Option<usize>, largest: usize) -> Gate {
        let state = State {
            wanted_runs,
            next_draw: 0,
            seen: HashSet::new(),
            runs: 0,
            ordinary_runs: 0,
            largest_to_come: largest,
            repeats: 0,
            repeats_in_a_row: 0,
            ending: None,
            was_closed: false,
        };
        Gate {
            state: Mutex::new(state),
            next_in_line: Condvar::new(),
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect("no holder panics")
    }

    /// Waits for all earlier draws, and gives the run's number if the input is to be run. Every
    /// draw must come here, or the later ones would wait for ever.
    pub fn pass(&self, draw: usize, arrival: Arrival) -> Option<usize> {
        let is_early = |state: &mut State| state.next_draw < draw;
        let waited = self.next_in_line.wait_while(self.state(), is_early);
        let mut state = waited.expect("no holder panics");
        state.next_draw += 1;
        self.next_in_line.notify_all();
        state.admit(arrival)
    }

    /// Lets no more in. The run that calls this is inside, so all earlier runs are too.
    pub fn close(&self) {
        self.state().was_closed = true;
    }

    /// Lets no more ordinary inputs in.
    pub fn run_out_of_time(&self) {
        self.state().ending.get_or_insert(Ending::OutOfTime);
    }

    /// Gives false if it is already sure that this input need not even be made.
    pub fn may_admit(&self, source: &Source) -> bool {
        let state = self.state();
        !state.was_closed && (source.is_largest() || state.ending.is_none())
    }

    /// How many inputs have got in.
    pub fn runs(&self) -> usize {
        self.state().runs
    }

    /// Whether no input at all will get in any more.
    pub fn is_closed(&self) -> bool {
        let state = self.state();
        state.was_closed || (state.ending.is_some() && state.largest_to_come == 0)
    }

    /// Once there is an ending, no ordinary input will get in any more.
    pub fn ending(&self) -> Option<Ending> {
        self.state().ending
    }
}

impl State {
    fn admit(&mut self, arrival: Arrival) -> Option<usize> {
        if self.was_closed {
            return None;
        }
        let is_admitted = match arrival {
            Arrival::Largest(hash) => {
                self.largest_to_come -= 1;
                self.is_new(hash)
            }
            Arrival::Ordinary(hash) => self.admits_ordinary(hash),
            Arrival::Nothing => {
                self.ending.get_or_insert(Ending::RanOut);
                false
            }
        };
        if !is_admitted {
            return None;
        }
        self.runs += 1;
        if self.ending.is_none() && self.has_enough() {
            self.ending = Some(Ending::Enough);
        }
        Some(self.runs)
    }

    fn is_new(&mut self, hash: Option<u64>) -> bool {
        hash.is_none_or(|hash| self.seen.insert(hash))
    }

    fn admits_ordinary(&mut self, hash: Option<u64>) -> bool {
        if self.ending.is_some() {
            return false;
        }
        if self.is_new(hash) {
            self.ordinary_runs += 1;
            self.repeats_in_a_row = 0;
            return true;
        }
        self.repeats += 1;
        self.repeats_in_a_row += 1;
        if self.is_hopeless() {
            self.ending = Some(Ending::OnlyRepeats);
        }
        false
    }

    fn is_hopeless(&self) -> bool {
        let Some(wanted) = self.wanted_runs else {
            return false;
        };
        self.repeats_in_a_row >= REPEATS_IN_A_ROW || self.repeats / REPEATS_PER_RUN >= wanted
    }

    /// The largest inputs count among the runs, unless that would leave under half for the rest.
    fn has_enough(&self) -> bool {
        let Some(wanted) = self.wanted_runs else {
            return false;
        };
        self.runs + self.largest_to_come >= wanted && self.ordinary_runs >= wanted.div_ceil(2)
    }
}
