//! The last check of `paste`: a problem's largest inputs, if it has any.

use crate::cli::suite::Suite;
use crate::cli::task::Task;
use crate::cli::{helpers, hunt};
use crate::judging::Examiner;
use crate::paste::Largest;
use crate::problem::HelperKind;
use crate::problem::cases::Case;
use crate::report::{Aftermath, Report, Row};
use crate::stress::{
    self, Counterexample, Described, Helpers, HuntOptions, Inquiry, Proof, Selection,
};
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
    let problem = &task.problem;
    let mut helpers = Helpers {
        fixed: helpers::own(problem, HelperKind::Large, report)?,
        ..Helpers::default()
    };
    if let Some(path) = problem.existing_description() {
        match helpers::read_description(path, problem.settings.style())? {
            Described::Complete(description) => helpers.description = Some(*description),
            Described::Draft(unfilled) => report.note(format_args!(
                "the description is still a draft, and was passed over: {unfilled}"
            ))?,
        }
    }
    if !helpers.make_inputs() {
        return Ok(None);
    }
    helpers.validator = helpers::own(problem, HelperKind::Validator, report)?
        .into_iter()
        .next();
    helpers.references = helpers::own(problem, HelperKind::Reference, report)?;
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
    let options = HuntOptions {
        selection: Selection::Largest,
        ..HuntOptions::default()
    };
    let mut rig = match hunt::build_rig(examiner, helpers, &options, pool, report)? {
        Ok(rig) => rig,
        Err(finding) => {
            let found = Counterexample::without_input(*finding);
            return fail_with(candidate, &found, Aftermath::default(), suite);
        }
    };
    rig.native = candidate.native.unwrap_or(examiner);
    if let Some(found) =
        hunt::check_on_cases(&mut rig, cases, Inquiry::BeforePasting, pool, report)?
    {
        return fail_with(candidate, &found, Aftermath::default(), suite);
    }

    let progress = |done| report.progress(format_args!("{done} of the largest inputs"));
    let hunted = stress::hunt(&rig, &options, pool, progress)?;
    if hunted.proof.runs == 0 {
        report.warn("the validator rejects all the largest inputs, so none was run")?;
        return Ok(Largest::NoObjection);
    }
    let Some(mut found) = hunted.found else {
        report.hunt_passed(&rig, &hunted.proof, options.seed)?;
        return Ok(Largest::NoObjection);
    };
    stress::explain_as_it_is(&rig, &mut found, pool.keeper()?)?;
    let mut after = hunt::aftermath(&task.problem, &rig, &found, options.seed);
    if found.blames_solution() && !found.is_about_size() {
        after
            .commands
            .push(("shrink it", task.again("stress", &["--largest"])));
    }
    fail_with(candidate, &found, after, suite)
}

fn fail_with(
    candidate: &Candidate,
    found: &Counterexample,
    mut after: Aftermath,
    suite: &mut Suite,
) -> Result<Largest> {
    after.hides_long_input = true;
    suite.report.hunt_failed(&Proof::default(), found, &after)?;
    if !after.unread.is_empty() {
        return Ok(Largest::FailedInDoubt);
    }
    let row = candidate.row.on_case("(the largest inputs)");
    suite.tally.failed.push((row, found.finding.verdict));
    Ok(Largest::Failed)
}
