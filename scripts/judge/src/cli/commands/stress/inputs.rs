//! Gathers what makes and judges the inputs of `judge stress`. Where nothing makes any, it drafts
//! a description.

use std::path::PathBuf;

use super::options::Options;
use crate::cli::helpers::{self, given_or_own};
use crate::cli::task::Task;
use crate::cli::{draft, judge_line};
use crate::problem::HelperKind;
use crate::problem::cases::Case;
use crate::report::Report;
use crate::stress::{Described, DescriptionFile, Helpers, Selection};
use crate::support::error::{Error, Result, fail};
use crate::support::files::{self, MB};

pub fn gather(
    task: &Task,
    cases: &[Case],
    options: &Options,
    report: &mut Report,
) -> Result<Helpers> {
    let mut helpers = programs(task, options, report)?;
    let has_generator = !helpers.generators.is_empty();
    if options.hunt.selection != Selection::AllSizes {
        helpers.generators.clear();
    }
    if let Some(path) = options.spec.clone().or(task.problem.existing_description()) {
        helpers.description = written_description(task, path, &helpers, options, report)?;
        return Ok(helpers);
    }
    if options.case.is_some() || (has_generator && helpers.make_inputs()) {
        return Ok(helpers);
    }
    if has_generator {
        let describe = judge_line(&["describe", &task.problem.name]);
        return fail(format!(
            "--largest needs a description; draft one with: {describe}"
        ));
    }
    match drafted_description(task, cases, options, report) {
        Ok(description) => helpers.description = Some(description),
        // The fixed large inputs are enough to go on with.
        Err(Error::Message(_)) if helpers.make_inputs() => {}
        Err(error) => return Err(error),
    }
    Ok(helpers)
}

fn programs(task: &Task, options: &Options, report: &mut Report) -> Result<Helpers> {
    let problem = &task.problem;
    let validators = given_or_own(
        options.validator.as_ref(),
        problem,
        HelperKind::Validator,
        report,
    )?;
    let references = given_or_own(
        options.reference.as_ref(),
        problem,
        HelperKind::Reference,
        report,
    )?;
    let mut helpers = Helpers {
        validator: validators.into_iter().next(),
        references,
        ..Helpers::default()
    };
    if options.case.is_none() {
        helpers.fixed = helpers::own(problem, HelperKind::Large, report)?;
    }
    let given = options.generator.as_ref();
    helpers.generators = given_or_own(given, problem, HelperKind::Generator, report)?;
    Ok(helpers)
}

/// A description that still has a `?` is passed over if something else makes inputs, and is an
/// error otherwise.
fn written_description(
    task: &Task,
    path: PathBuf,
    others: &Helpers,
    options: &Options,
    report: &mut Report,
) -> Result<Option<DescriptionFile>> {
    let style = task.problem.settings.style();
    let unfilled = match helpers::read_description(path.clone(), style)? {
        Described::Complete(description) => return Ok(Some(*description)),
        Described::Draft(unfilled) => unfilled,
    };
    if others.make_inputs() && options.spec.is_none() {
        report.note(format_args!(
            "the description is still a draft, and was passed over: {unfilled}"
        ))?;
        return Ok(None);
    }
    let text = files::read(&path, MB)?;
    fail(unfilled + &draft::open_lines(&String::from_utf8_lossy(&text)))
}

/// Drafts a description, and shows and writes it if it is complete and the cases fit it.
fn drafted_description(
    task: &Task,
    cases: &[Case],
    options: &Options,
    report: &mut Report,
) -> Result<DescriptionFile> {
    let problem = &task.problem;
    let lack = match options.hunt.selection {
        Selection::Largest => "--largest needs a description",
        _ => "no description and no generator",
    };
    let Some(path) = problem.description() else {
        return fail(format!("{lack}; give --spec FILE, or --generator FILE"));
    };
    let describe = judge_line(&["describe", &problem.name]);
    let text = match draft::draft(problem) {
        Ok(text) => text,
        Err(Error::Message(cause)) => {
            return fail(format!(
                "{lack}, and {cause}\nWrite a description, or try again with: {describe}"
            ));
        }
        Err(Error::Stopped) => return Err(Error::Stopped),
    };
    let style = problem.settings.style();
    let Described::Complete(description) = DescriptionFile::parse(path, text.as_bytes(), style)?
    else {
        let lines = draft::open_lines(&text);
        return fail(format!(
            "{lack}, and a draft leaves these lines open:{lines}\n\
             To write it down and fill in each ?, run: {describe}"
        ));
    };
    if let Some(misfit) = description.first_misfit(cases)? {
        return fail(format!(
            "{lack}, and a case does not fit the draft: {misfit}\n\
             To write it down and mend it, run: {describe}"
        ));
    }
    if options.no_save {
        report.change(
            "drafted",
            "a description, which --no-save keeps from being written",
        )?;
        draft::show(&text, report)?;
    } else {
        draft::write(&text, &description.path, report)?;
    }
    Ok(*description)
}
