//! What a finding gets once its verdict is settled: figures, warnings, hints and what was printed.

use std::path::Path;

use super::entry::FUNCTION_STYLE_HINT;
use super::method::Method;
use super::{Examiner, Finding, Label, Verdict, launch, stderr};
use crate::language::{Harness, Style};
use crate::process::{Keeper, Outcome};
use crate::support::error::Result;
use crate::support::{files, text};

const OWN_MAIN_HINT: &str = "the file's own main ran; remove it to have `solution` called";

/// How many lines are shown of an output: beside a failure, in place of a verdict, and on request.
pub const FEW_LINES: usize = 5;
pub const SOME_LINES: usize = 10;
const MANY_LINES: usize = 100;

impl Examiner<'_> {
    /// Adds what every finding on a run of the solution has.
    pub(super) fn with_remarks(
        &self,
        mut finding: Finding,
        outcome: &Outcome,
        keeper: &Keeper,
    ) -> Result<Finding> {
        self.record_run(&mut finding, outcome, keeper)?;

        let written = files::size(&keeper.file(Self::OUTPUT))?;
        if finding.passed() {
            self.warn_near_limits(&mut finding, written);
            return Ok(finding);
        }
        let hints = self.hints(finding.verdict, written);
        self.with_prints(finding.with(Label::Hint, hints), FEW_LINES, keeper)
    }

    /// Adds all that the solution printed, within reason, on the case that `keeper` judged last.
    pub fn with_output(&self, finding: Finding, keeper: &Keeper) -> Result<Finding> {
        let never_ran = finding.wall.is_none();
        if never_ran || matches!(self.method, Method::Interactor { .. }) {
            return Ok(finding);
        }
        let output = preview(&keeper.file(Self::OUTPUT), MANY_LINES)?;
        let finding = finding.without(Label::Got).with(Label::Output, output);
        self.with_prints(finding.without(Label::Printed), MANY_LINES, keeper)
    }

    /// Notes what the solution used and what it said on the side, whoever gave the verdict.
    fn record_run(&self, finding: &mut Finding, outcome: &Outcome, keeper: &Keeper) -> Result<()> {
        finding.usage = outcome.usage;
        finding.wall = Some(outcome.wall);
        finding.stderr = stderr::tail(&self.program.in_users_words(&outcome.stderr));
        let has_printed = self.program.driven && files::size(&keeper.file(launch::PRINTED))? > 0;
        finding.chatty = has_printed || !finding.stderr.is_empty();
        Ok(())
    }

    fn warn_near_limits(&self, finding: &mut Finding, written: u64) {
        let memory = finding.usage.memory.unwrap_or(0);
        let shares = [
            ("time", finding.time().div_duration_f64(self.limits.cpu)),
            ("memory", memory as f64 / self.limits.memory as f64),
            ("output", written as f64 / self.limits.output as f64),
        ];
        for (name, share) in shares {
            let percent = 100.0 * share;
            if percent > 50.0 {
                finding.add_detail(&format!("warning: used {percent:.0}% of the {name} limit"));
            }
        }
    }

    /// Advice for a failure that may only come from judging the source in the wrong style.
    fn hints(&self, verdict: Verdict, written: u64) -> Vec<String> {
        let mut hints = Vec::new();
        let was_never_called = match verdict {
            _ if written > 0 => false,
            Verdict::Wa => self.entry.is_uncalled_function(),
            _ => self.entry.is_function_without_main(),
        };
        if was_never_called {
            hints.push(FUNCTION_STYLE_HINT.to_owned());
        }
        let language = self.program.language;
        let has_driver = language.is_some_and(|row| matches!(row.harness, Harness::Driver(..)));
        if has_driver && !self.program.driven && self.entry.settings.style() == Style::Function {
            hints.push(OWN_MAIN_HINT.to_owned());
        }
        hints
    }

    /// Adds what a driven function printed, which is apart from the value that it returned.
    fn with_prints(&self, finding: Finding, lines: usize, keeper: &Keeper) -> Result<Finding> {
        if !self.program.driven {
            return Ok(finding);
        }
        let printed = preview(&keeper.file(launch::PRINTED), lines)?;
        Ok(finding.with(Label::Printed, printed))
    }
}

/// The first lines of a file, made safe to show.
pub fn preview(path: &Path, lines: usize) -> Result<Vec<String>> {
    const MOST_BYTES: usize = 16 << 10;
    Ok(text::head(files::read_start(path, MOST_BYTES)?, lines))
}
