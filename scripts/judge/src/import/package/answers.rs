//! Tells whether an accepted solution's output is as good as an answer.

use std::path::Path;

use super::workshop::Workshop;
use crate::judging::compare_files;
use crate::language::{Program, Style};
use crate::problem::settings::Compare;
use crate::support::error::Result;
use crate::support::files;

/// How a problem's outputs are told right from wrong.
pub enum Standard {
    /// Each input has one right answer.
    OneAnswer,
    Checker(Box<Program>),
    /// Several answers may be right, and there is no checker to say which.
    Unknown,
}

/// How an output stands to an answer.
#[derive(Clone, Copy, PartialEq)]
pub enum Likeness {
    /// A solution with this output would be accepted.
    AsGood,
    /// It has the same tokens, but a solution would get PE for its spacing.
    OtherSpacing,
    Different,
}

impl Standard {
    pub fn compare(
        &self,
        input: &Path,
        output: &Path,
        answer: &Path,
        workshop: &mut Workshop,
    ) -> Result<Likeness> {
        if let Standard::Checker(checker) = self {
            let arguments = [input, output, answer].map(files::text_of);
            return match workshop.run_with(checker, &arguments)? {
                Ok(_) => Ok(Likeness::AsGood),
                Err(_) => Ok(Likeness::Different),
            };
        }
        if compare_files(output, answer, Style::Stdin, Compare::Lines)?.passed() {
            return Ok(Likeness::AsGood);
        }
        if compare_files(output, answer, Style::Stdin, Compare::Tokens)?.passed() {
            return Ok(Likeness::OtherSpacing);
        }
        Ok(Likeness::Different)
    }

    /// Whether an output that differs from a right answer must be wrong.
    pub fn is_known(&self) -> bool {
        !matches!(self, Standard::Unknown)
    }
}
