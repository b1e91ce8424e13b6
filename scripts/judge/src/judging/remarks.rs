//! What a finding gets once its verdict is settled: figures, warnings, hints and what was printed.

use std::path::Path;

use super::entry::{Entry, FUNCTION_STYLE_HINT};
use super::finding::{Finding, Label, Verdict};
use super::{launch, stderr};
use crate::language::{Harness, Program, Style};
use crate::process::{Keeper, Limits, Outcome};
use crate::support::error::Result;
use crate::support::{files, text};

const OWN_MAIN_HINT: &str = "the file's own main ran; remove it to have `solution` called";

/// How many lines are shown of an output: beside a failure, in place of a verdict, and on request.
pub const FEW_LINES: usize = 5;
pub const SOME_LINES: usize = 10;
pub const MANY_LINES: usize = 100;

/// Notes what the solution used and what it said on the side, whoever gave the verdict.
pub fn record_run(
    finding: &mut Finding,
    program: &Program,
    outcome: &Outcome,
    keeper: &Keeper,
) -> Result<()> {
    finding.usage = outcome.usage;
    finding.wall = Some(outcome.wall);
    finding.stderr = stderr::tail(&program.in_users_words(&outcome.stderr));
    let has_printed = program.driven && files::size(&keeper.file(launch::PRINTED))? > 0;
    finding.chatty = has_printed || !finding.stderr.is_empty();
    Ok(())
}

pub fn warn_near_limits(finding: &mut Finding, limits: &Limits, written: u64) {
    let memory = finding.usage.memory.unwrap_or(0);
    let shares = [
        ("time", finding.time().div_duration_f64(limits.cpu)),
        ("memory", memory as f64 / limits.memory as f64),
        ("output", written as f64 / limits.output as f64),
    ];
    for (name, share) in shares {
        let percent = 100.0 * share;
        if percent > 50.0 {
            finding.add_detail(&format!("warning: used {percent:.0}% of the {name} limit"));
        }
    }
}

/// Short lines, each flushed, use up the time before the output limit. That is still an OLE.
pub fn notice_endless_output(
    failure: &mut Finding,
    outcome: &Outcome,
    output: &Path,
    answer: &Path,
) -> Result<()> {
    if failure.verdict != Verdict::Tle || !outcome.printing {
        return Ok(());
    }
    let written = files::size(output)?;
    let expected = files::size(answer)?;
    let far_more_than_expected = 4 * expected + files::MB / 16;
    if written > far_more_than_expected {
        failure.verdict = Verdict::Ole;
        failure.calm_detail = None;
        failure.detail =
            format!("never stopped printing: {written} bytes, where the answer has {expected}");
    }
    Ok(())
}

/// Advice for a failure that may only come from judging the source in the wrong style.
pub fn hints(entry: &Entry, program: &Program, verdict: Verdict, written: u64) -> Vec<String> {
    let mut hints = Vec::new();
    let was_never_called = match verdict {
        _ if written > 0 => false,
        Verdict::Wa => entry.is_uncalled_function(),
        _ => entry.is_function_without_main(),
    };
    if was_never_called {
        hints.push(FUNCTION_STYLE_HINT.to_owned());
    }
    let has_driver = program
        .language
        .is_some_and(|row| matches!(row.harness, Harness::Driver(..)));
    if has_driver && !program.driven && entry.settings.style() == Style::Function {
        hints.push(OWN_MAIN_HINT.to_owned());
    }
    hints
}

/// Adds what a driven function printed, which is apart from the value that it returned.
pub fn with_prints(
    finding: Finding,
    program: &Program,
    lines: usize,
    keeper: &Keeper,
) -> Result<Finding> {
    if !program.driven {
        return Ok(finding);
    }
    let printed = preview(&keeper.file(launch::PRINTED), lines)?;
    Ok(finding.with(Label::Printed, printed))
}

/// The end of the talk with an interactor.
pub fn transcript(outcome: &Outcome) -> Vec<String> {
    match &outcome.dialogue {
        Some(dialogue) if !dialogue.transcript.is_empty() => {
            text::tail(&dialogue.transcript, SOME_LINES)
        }
        _ => vec!["(neither said anything)".to_owned()],
    }
}

/// The first lines of a file, made safe to show.
pub fn preview(path: &Path, lines: usize) -> Result<Vec<String>> {
    const MOST_BYTES: usize = 16 << 10;
    Ok(text::head(files::read_start(path, MOST_BYTES)?, lines))
}
