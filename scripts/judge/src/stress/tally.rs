//! Takes the trials of a hunt in their order, and keeps what they have shown.

use std::ops::ControlFlow;

use super::counterexample::{Counterexample, Origin};
use super::proof::Proof;
use super::source::SMALL_BYTES;
use super::trial::Trial;

#[derive(Default)]
pub struct Tally {
    pub proof: Proof,
    pub failure: Option<Counterexample>,
    /// The runs whose answer no reference gave at a glance, with the bytes of their inputs.
    pub postponed: Vec<(Origin, usize)>,
    /// A reference crashed on an input of a middling size. That is JE, but only in the end: it
    /// should not hide what the reference can still show on small inputs.
    pub reference_crash: Option<Counterexample>,
}

impl Tally {
    /// Whether the hunt goes on.
    pub fn flow(&self) -> ControlFlow<()> {
        match self.failure {
            Some(_) => ControlFlow::Break(()),
            None => ControlFlow::Continue(()),
        }
    }

    pub fn postpone_if_unanswered(&mut self, origin: &Origin, trial: &Trial) {
        if let Trial::Passed(pass) = trial
            && !pass.finding.passed()
            && pass.reference_crash.is_none()
        {
            self.postponed.push((origin.clone(), pass.bytes));
        }
    }

    /// Takes the first trial of an input.
    pub fn take(&mut self, origin: Origin, trial: Trial) {
        let source = &origin.source;
        match &trial {
            Trial::Passed(pass) => {
                self.proof
                    .count_run(&pass.finding, Some(pass.bytes), source);
                if let Some(answer) = &pass.short_answer {
                    self.proof.count_answer(answer.clone());
                }
            }
            Trial::Failed(failure) => {
                let bytes = failure.input.as_ref().map(Vec::len);
                self.proof.count_run(&failure.finding, bytes, source);
            }
        }
        self.keep_failure(origin, trial);
    }

    /// Takes the second trial of a postponed input, whose run has been counted.
    pub fn take_again(&mut self, origin: Origin, trial: Trial) {
        let (finding, bytes) = match &trial {
            Trial::Passed(pass) => (&pass.finding, pass.bytes),
            Trial::Failed(failure) => (&failure.finding, failure.bytes()),
        };
        self.proof.count_comparison(finding, bytes, &origin.source);
        self.keep_failure(origin, trial);
    }

    fn keep_failure(&mut self, origin: Origin, trial: Trial) {
        match trial {
            Trial::Failed(mut failure) => {
                failure.origin = Some(origin);
                self.failure = Some(*failure);
            }
            Trial::Passed(pass) => {
                if let Some(crash) = pass.reference_crash {
                    self.keep_reference_crash(origin, *crash);
                }
            }
        }
    }

    /// A crash near the limits is only a note. Any other is the JE of the hunt, if nothing else fails.
    fn keep_reference_crash(&mut self, origin: Origin, mut crash: Counterexample) {
        if crash.bytes() > SMALL_BYTES || origin.source.is_near_the_limits() {
            self.proof
                .reference_crash
                .get_or_insert(crash.finding.detail);
            self.proof.unchecked_for_crashes += 1;
            return;
        }
        crash.origin = Some(origin);
        self.reference_crash.get_or_insert(crash);
    }
}
