//! The last check of `paste`: a problem's largest inputs, if it has any.

use crate::cli::commands::stress::print_command;
use crate::cli::suite::Suite;
use crate::cli::task::Task;
use crate::judging::Examiner;
use crate::paste::Largest;
use crate::problem::cases::Case;
use crate::report::{self, FollowUp, Report, Row};
use crate::stress::{self, GivenFiles, Helpers, Options, Selection};
use crate::support::error::Result;

/// The text that is pasted, with all that is needed to judge it.
pub struct Candidate<'a> {
    pub task: &'a Task,
    pub row: &'a Row,
    pub cases: &'a [Case],
    pub examiner: &'a Examiner<'a>,
    /// For an export, this is the Rust that it was made from.
    pub native: Option<&'a Examiner<'a>>,
}

/// Gives None if the problem has no largest inputs.
pub fn find_helpers(task: &Task, report: &mut Report) -> Result<Option<Helpers>> {
    let helpers = Helpers::find(&task.problem, &GivenFiles::default())?;
    if let Some(unfilled) = &helpers.unfilled {
        report.note(format_args!(
            "the description is still a draft, and was passed over: {unfilled}"
        ))?;
    }
    if !helpers.make_largest_inputs() {
        return Ok(None);
    }
    for note in &helpers.notes {
        report.note(note)?;
    }
    Ok(Some(helpers))
}

/// Runs the largest inputs, and reports how that went.
pub fn check(candidate: &Candidate, helpers: Helpers, suite: &mut Suite) -> Result<Largest> {
    let Candidate {
        task,
        cases,
        examiner,
        ..
    } = *candidate;
    let Suite { report, pool, .. } = suite;
    let options = Options {
        selection: Selection::BeforePasting,
        ..Options::default()
    };
    let native = candidate.native.unwrap_or(examiner);
    let outcome = stress::run(examiner, native, helpers, cases, &options, pool, report)?;
    let mut after = FollowUp {
        seed: options.seed,
        print_command: print_command(&task.problem, &outcome),
        hides_long_input: true,
        ..FollowUp::default()
    };
    let Some(found) = &outcome.failure else {
        if outcome.proof.runs == 0 {
            report.warn("the validator rejects all the largest inputs, so none was run")?;
        } else {
            report::stress_outcome(report, &outcome, &after)?;
        }
        return Ok(Largest::NoObjection);
    };

    if found.blames_solution() && !found.is_about_size() {
        let shrink = task.again("stress", &["--largest"]);
        after.commands.push(("shrink it", shrink));
    }
    report::stress_outcome(report, &outcome, &after)?;
    if !outcome.unread().is_empty() {
        return Ok(Largest::FailedInDoubt);
    }
    let row = candidate.row.on_case("(the largest inputs)");
    suite.tally.failed.push((row, found.finding.verdict));
    Ok(Largest::Failed)
}
