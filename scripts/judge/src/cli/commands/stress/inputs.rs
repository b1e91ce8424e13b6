//! Makes sure that `judge stress` has inputs. Where nothing makes any, it drafts a description.

use super::options::Options;
use crate::cli::task::Task;
use crate::cli::{draft, judge_line};
use crate::problem::cases::Case;
use crate::report::Report;
use crate::stress::{Described, DescriptionFile, Helpers, Selection};
use crate::support::error::{Error, Result, fail};
use crate::support::files::{self, MB};

/// The problem's helpers, among which something makes the inputs that are asked for.
pub fn gather(
    task: &Task,
    cases: &[Case],
    options: &Options,
    report: &mut Report,
) -> Result<Helpers> {
    let mut helpers = Helpers::find(&task.problem, &options.files)?;
    for note in &helpers.notes {
        report.note(note)?;
    }
    let has_inputs = match options.hunt.selection {
        Selection::AllSizes => helpers.make_inputs(),
        Selection::Largest | Selection::BeforePasting => helpers.make_largest_inputs(),
        Selection::Case(_) => true,
    };
    if let Some(unfilled) = &helpers.unfilled {
        if !has_inputs || options.files.description.is_some() {
            return fail(with_ask(task, open_lines(task, unfilled, options)?));
        }
        report.note(format_args!(
            "the description is still a draft, and was passed over: {unfilled}"
        ))?;
        return Ok(helpers);
    }
    let has_more_than_fixed_inputs =
        helpers.description.is_some() || !helpers.generators.is_empty();
    if options.case.is_some() || (has_inputs && has_more_than_fixed_inputs) {
        return Ok(helpers);
    }
    match drafted_description(task, cases, options, report) {
        Ok(description) => helpers.description = Some(description),
        // The fixed large inputs are enough to go on with.
        Err(Error::Message(_)) if has_inputs => {}
        Err(Error::Message(lack)) => return fail(with_ask(task, lack)),
        Err(Error::Stopped) => return Err(Error::Stopped),
    }
    Ok(helpers)
}

/// Adds the other way out to an error that says why there are no inputs.
fn with_ask(task: &Task, lack: String) -> String {
    match task.ask_line() {
        Some(ask) => {
            format!("{lack}\nTo have a language model write it, and references too, run: {ask}")
        }
        None => lack,
    }
}

/// The place of the description's first `?`, and all its lines that have one.
fn open_lines(task: &Task, unfilled: &str, options: &Options) -> Result<String> {
    let given = options.files.description.clone();
    let path = given.or(task.problem.description()).unwrap_or_default();
    let text = files::read(&path, 16 * MB)?;
    Ok(unfilled.to_owned() + &draft::open_lines(&String::from_utf8_lossy(&text)))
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
