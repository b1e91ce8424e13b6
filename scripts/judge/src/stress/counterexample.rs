//! A failure that a stress run has met, with all that the report needs.

use std::path::PathBuf;

use super::source::Source;
use crate::judging::{Finding, Verdict};

pub struct Counterexample {
    pub finding: Finding,
    /// Each of these three is None if the run did not get that far. The output is cut at 1 MB.
    pub input: Option<Vec<u8>>,
    pub expected: Option<Vec<u8>>,
    pub output: Option<Vec<u8>>,
    /// Only the tokens of `expected` can be trusted. Saved, it would fail a right solution.
    pub has_loose_answer: bool,
    /// The references that gave `expected`.
    pub answered_by: Vec<PathBuf>,
    /// Why the references' answer cannot be believed, where the solution fails whatever it is.
    pub reference_fault: Option<String>,
    /// Where the failure was first met.
    pub origin: Option<Origin>,
    pub shrinking: Option<Shrinking>,
}

#[derive(Clone)]
pub struct Origin {
    /// The number of the run, from 1. A stored case has none.
    pub run: Option<usize>,
    pub source: Source,
}

/// What the search for a smaller input came to.
pub struct Shrinking {
    pub from_bytes: usize,
    pub attempts: usize,
    /// The input is no longer the one that was first met.
    pub has_changed: bool,
    /// Why a smaller input may exist, and what else to know.
    pub caveats: Vec<&'static str>,
}

impl Counterexample {
    /// A failure that came before there was any input, such as a compile error.
    pub fn without_input(finding: Finding) -> Counterexample {
        Counterexample {
            finding,
            input: None,
            expected: None,
            output: None,
            has_loose_answer: false,
            answered_by: Vec::new(),
            reference_fault: None,
            origin: None,
            shrinking: None,
        }
    }

    /// A failure on this input, with no answers yet.
    pub(super) fn on(input: Vec<u8>, finding: Finding) -> Counterexample {
        Counterexample {
            input: Some(input),
            ..Counterexample::without_input(finding)
        }
    }

    pub fn source(&self) -> Option<&Source> {
        self.origin.as_ref().map(|origin| &origin.source)
    }

    pub fn bytes(&self) -> usize {
        self.input.as_ref().map_or(0, Vec::len)
    }

    /// Whether the fault is the solution's, and not that of a helper program.
    pub fn blames_solution(&self) -> bool {
        self.finding.verdict != Verdict::Je
    }

    pub fn is_about_the_answer(&self) -> bool {
        matches!(self.finding.verdict, Verdict::Wa | Verdict::Pe)
    }

    pub fn is_over_a_limit(&self) -> bool {
        matches!(self.finding.verdict, Verdict::Tle | Verdict::Mle)
    }

    /// Whether it was first met on such an input, whatever has become of that since.
    pub fn is_on_a_large_generated_input(&self) -> bool {
        match self.source() {
            None | Some(Source::Case(_)) => false,
            Some(source) => source.is_large(self.bytes()),
        }
    }

    pub fn was_shrunk(&self) -> bool {
        self.shrinking
            .as_ref()
            .is_some_and(|shrinking| shrinking.has_changed)
    }

    /// Whether it is over a limit on an input that is large on purpose. A smaller input would tell
    /// less, so this one is neither shrunk nor saved.
    pub fn is_about_size(&self) -> bool {
        let is_large = self
            .source()
            .is_some_and(|source| source.is_large_on_purpose(self.bytes()));
        self.is_over_a_limit() && is_large && !self.was_shrunk()
    }
}
