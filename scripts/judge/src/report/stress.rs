//! What is printed of a stress run, while it goes on and at its end.

use super::counterexample::{self, FollowUp, where_met};
use super::printer::Report;
use super::proof;
use super::screen::Tone;
use crate::stress::{Counterexample, Observer, Outcome};
use crate::support::error::Result;

impl Observer for Report {
    fn progress(&mut self, status: &str) -> Result<()> {
        Report::progress(self, status)
    }

    fn note(&mut self, note: &str) -> Result<()> {
        Report::note(self, note)
    }

    fn warn(&mut self, warning: &str) -> Result<()> {
        Report::warn(self, warning)
    }

    fn met(&mut self, failure: &Counterexample) -> Result<()> {
        let line = format!(
            "  {} fails; looking for a smaller input",
            where_met(failure)
        );
        self.print_unless_json(&(self.screen.paint(Tone::Faint, line) + "\n"))
    }
}

pub fn stress_outcome(report: &mut Report, outcome: &Outcome, after: &FollowUp) -> Result<()> {
    match &outcome.failure {
        Some(found) => counterexample::show(report, outcome, found, after),
        None => proof::show(report, outcome, after.seed, &after.commands),
    }
}
