//! The last check of `paste`: a problem's largest inputs, if it has any.

use super::hunt;
use super::suite::Suite;
use super::task::Task;
use crate::judging::Examiner;
use crate::problem::cases::Case;
use crate::problem::{HelperKind, Problem};
use crate::report::{Aftermath, Report, Row};
use crate::stress::{self, Counterexample, Description, Helpers, Plan, Proof, Rig};
use crate::support::error::Result;

/// None if the problem has no largest inputs.
pub fn helpers(problem: &Problem, cases: &[Case], report: &mut Report) -> Result<Option<Helpers>> {
    let description = description(problem, cases, report)?;
    if description.is_none() && problem.helpers(HelperKind::Large).is_empty() {
        return Ok(None);
    }
    let mut helpers = Helpers {
        description,
        ..Helpers::default()
    };
    hunt::fill_in(&mut helpers, problem, report).map(|()| Some(helpers))
}

fn description(
    problem: &Problem,
    cases: &[Case],
    report: &mut Report,
) -> Result<Option<Description>> {
    let Some(path) = problem.existing_description() else {
        return Ok(None);
    };
    match hunt::read_description(path, problem.settings.style())? {
        Ok(description) => {
            // The case may be past the limits on purpose, so this is no reason to refuse.
            if let Some(misfit) = description.first_misfit(cases)? {
                let doubt =
                    "a case does not fit the description, whose largest inputs may be wrong";
                report.say(format_args!("warning: {doubt}: {misfit}"))?;
            }
            Ok(Some(description))
        }
        Err(unfilled) => {
            let note = "the description is still a draft, and was passed over";
            report
                .say(format_args!("  note: {note}: {unfilled}"))
                .map(|()| None)
        }
    }
}

/// False if one of them fails. `native` is the Rust that an export was made from.
pub fn pass(
    task: &Task,
    row: &Row,
    [examiner, native]: [&Examiner; 2],
    helpers: Helpers,
    suite: &mut Suite,
) -> Result<bool> {
    let Suite {
        report,
        pool,
        tally,
        ..
    } = suite;
    let mut refuse = |mut found: Counterexample, notes, report: &mut Report| {
        let row = Row {
            case: Some("(the largest inputs)".to_owned()),
            ..row.clone()
        };
        tally.failed.push((row, found.finding.verdict));
        found.input = None;
        let after = Aftermath {
            notes,
            ..Aftermath::default()
        };
        report
            .hunt_failed(&Proof::default(), &mut found, &after)
            .map(|()| false)
    };
    let progress = |done, all| report.progress(format_args!("compiling: {done} of {all} programs"));
    let mut rig = match Rig::prepare(examiner, helpers, pool, progress)? {
        Ok(rig) => rig,
        Err(finding) => return refuse((*finding).into(), Vec::new(), report),
    };
    rig.native = native;
    let plan = Plan {
        only_largest: true,
        ..Plan::default()
    };
    let progress = |done, all| report.progress(format_args!("{done} of {all} largest inputs"));
    let (proof, found) = stress::hunt(&rig, &plan, pool, progress)?;
    if proof.runs == 0 {
        let warning = "warning: the validator rejects all the largest inputs, so none was run";
        return report.say(warning).map(|()| true);
    }
    let Some(mut found) = found else {
        return report.hunt_passed(&rig, &proof, plan.seed).map(|()| true);
    };
    let mut notes = hunt::origin_notes(&task.problem, &rig, &found);
    if found.is_about_size() {
        stress::growth(&rig, &mut found, pool.keeper()?)?;
    } else {
        rig.explain(&mut found, pool.keeper()?)?;
        notes.push(("shrink it", task.again("stress", &["--largest"])));
    }
    refuse(found, notes, report)
}
