//! Asks a problem's validator whether an input is legal.

use std::path::Path;

use super::Rig;
use crate::judging::{Crash, Finding, Verdict, launch};
use crate::language::Style;
use crate::process::{Job, Keeper};
use crate::support::error::Result;
use crate::support::files;

pub enum Legality {
    /// The validator accepts the input, or there is none.
    Legal,
    Rejected(Rejection),
    /// The validator could not tell: it passed a limit, or died of its own bug. This is the JE.
    Unknown(Box<Finding>),
}

pub struct Rejection {
    pub reason: String,
    /// The JE to give where the input should have been legal.
    pub finding: Box<Finding>,
}

impl Rig<'_> {
    pub(super) fn validate(&self, input: &Path, keeper: &mut Keeper) -> Result<Legality> {
        let Some(validator) = &self.validator else {
            return Ok(Legality::Legal);
        };
        let job = Job {
            input: Some(input.to_owned()),
            limits: self.tool_limits(),
            ..Job::default()
        };
        let run = launch(validator, job, "validation", keeper)?;
        if let Some(failure) = run.failure {
            if failure.crash != Some(Crash::Deliberate) {
                return Ok(Legality::Unknown(Box::new(failure.blame("validator"))));
            }
            let reason = reason_of(&failure);
            return Ok(rejected(reason, failure.blame("validator")));
        }
        let is_function = self.examiner.entry.settings.style() == Style::Function;
        if is_function && files::read_start(&run.output, 64)?.trim_ascii() == b"false" {
            let finding = Finding::new(Verdict::Je, "");
            return Ok(rejected("it returned false".to_owned(), finding));
        }
        Ok(Legality::Legal)
    }
}

fn rejected(reason: String, mut finding: Finding) -> Legality {
    finding.detail = format!("the validator rejects the input: {reason}");
    let finding = Box::new(finding);
    Legality::Rejected(Rejection { reason, finding })
}

/// A lone line on stderr is the validator's own word, as testlib prints it. Of a longer text, such
/// as a traceback, the finding's detail has the telling part.
fn reason_of(failure: &Finding) -> String {
    let said = failure.stderr.trim();
    if said.lines().count() == 1 {
        return said.to_owned();
    }
    failure.detail.clone()
}
