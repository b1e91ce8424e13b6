//! The steps of a hunt that `stress` and `paste` share, each with what it says on the way.

use std::path::Path;

use super::judge_line;
use crate::judging::{Examiner, OrFinding};
use crate::language::Style;
use crate::problem::Problem;
use crate::problem::cases::Case;
use crate::process::Pool;
use crate::report::{self, Aftermath, Report};
use crate::stress::{self, Counterexample, Helpers, HuntOptions, Inquiry, Rig, Source, Standing};
use crate::support::error::{Result, fail};
use crate::support::files;

pub fn build_rig<'a>(
    examiner: &'a Examiner<'a>,
    helpers: Helpers,
    options: &HuntOptions,
    pool: &mut Pool,
    report: &mut Report,
) -> Result<OrFinding<Rig<'a>>> {
    let progress = |done, all| report.progress(format_args!("compiling: {done} of {all} programs"));
    Rig::prepare(examiner, helpers, options, pool, progress)
}

/// Holds the rig against the stored cases, and gives the failure if one comes of that.
pub fn check_on_cases(
    rig: &mut Rig,
    cases: &[Case],
    inquiry: Inquiry,
    pool: &mut Pool,
    report: &mut Report,
) -> Result<Option<Counterexample>> {
    report.progress("checking the cases")?;
    let trust = stress::establish_trust(rig, cases, inquiry, pool)?;
    for warning in &trust.warnings {
        report.warn(warning)?;
    }
    for note in &trust.notes {
        report.note(note)?;
    }
    match trust.standing {
        Standing::Sound => Ok(None),
        Standing::Failed(failure) => Ok(Some(*failure)),
        Standing::Misfit(misfit) => fail(format!(
            "{misfit}\nThe case does not fit the description: one of them is wrong."
        )),
    }
}

/// Says where a counter-example's input came from, and how far it can be believed to be legal.
pub fn aftermath(problem: &Problem, rig: &Rig, found: &Counterexample, seed: u64) -> Aftermath {
    let mut after = Aftermath {
        seed,
        hides_long_input: found.is_about_size(),
        ..Aftermath::default()
    };
    let Some(source) = found.source() else {
        return after;
    };
    after.found_by = Some(report::input_name(rig, source));
    let Some(description) = &rig.description else {
        return after;
    };
    if !found.was_shrunk() {
        if let Some(remark) = rig.shape(source).and_then(|shape| shape.remark.clone()) {
            after.notes.push(remark);
        }
        if let Source::Description { seed, size } = *source {
            after.print_command = Some(generate_line(problem, &description.path, seed, size));
        }
    }
    let rests_on_description = source.is_from_description() || found.was_shrunk();
    if rests_on_description && found.blames_solution() {
        let path = files::from_here(&description.path);
        after.notes.push(format!(
            "if the statement forbids this input, tighten the description in {path}"
        ));
        after.unread = description.unread.clone();
    }
    if !after.unread.is_empty() {
        let advice = "an unread line may forbid it; turn each into a rule, or delete it";
        after.notes.push(advice.to_owned());
    }
    after
}

/// The command that prints one of a description's inputs.
fn generate_line(problem: &Problem, description: &Path, seed: u64, size: usize) -> String {
    let mut words = vec!["generate".to_owned()];
    if problem.description().as_deref() == Some(description) {
        words.push(problem.name.clone());
    } else {
        words.push("--spec".to_owned());
        words.push(files::text_of(description));
        if problem.settings.style() == Style::Function {
            words.push("--style=function".to_owned());
        }
    }
    words.extend(["--seed".to_owned(), seed.to_string()]);
    words.extend(["--size".to_owned(), size.to_string()]);
    judge_line(&words)
}
