//! Asks a problem's validator whether an input is legal.

use std::path::{Path, PathBuf};

use crate::judging::{Crash, Finding, OrFinding, Verdict, build_tool, launch, without_bom};
use crate::language::{Builder, Program, Style};
use crate::problem::settings::Settings;
use crate::process::{Job, Keeper, Limits};
use crate::support::error::Result;
use crate::support::files;

pub enum Legality {
    /// The validator accepts the input, or there is none.
    Legal,
    Rejected {
        reason: String,
        /// The JE to give where the input should have been legal.
        finding: Box<Finding>,
    },
    /// The validator could not tell: it passed a limit, or died of its own bug. This is the JE.
    Unknown(Box<Finding>),
}

pub struct Validator {
    pub path: PathBuf,
    program: Program,
    limits: Limits,
    style: Style,
}

impl Validator {
    /// The inner error is the JE for a validator that does not compile.
    pub fn build(
        path: &Path,
        settings: &Settings,
        builder: &Builder,
        keeper: &mut Keeper,
    ) -> Result<OrFinding<Validator>> {
        let style = settings.style();
        let built = build_tool("validator", path, style, builder, keeper)?;
        Ok(built.map(|program| Validator {
            path: path.to_owned(),
            program,
            limits: settings.tool_limits(),
            style,
        }))
    }

    pub fn validate(&self, input: &Path, keeper: &mut Keeper) -> Result<Legality> {
        let job = Job {
            input: Some(without_bom(input, keeper.file("validator-input"))?),
            limits: self.limits,
            ..Job::default()
        };
        let run = launch(&self.program, job, "validation", keeper)?;
        if let Some(failure) = run.failure {
            if failure.crash != Some(Crash::Deliberate) {
                return Ok(Legality::Unknown(Box::new(failure.blame("validator"))));
            }
            let reason = reason_of(&failure);
            return Ok(rejected(reason, failure.blame("validator")));
        }
        let is_function = self.style == Style::Function;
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
    Legality::Rejected { reason, finding }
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
