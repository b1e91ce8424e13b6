//! Decides whether a reply holds. Its files are built in a temporary folder, so a failure changes
//! nothing.
//!
//! 1. `programs` builds them.
//! 2. `samples` holds each against the samples.
//! 3. `agreement` makes inputs, sees that they are legal, and has the references answer them.
//! 4. `checker` sees that a checker also refuses something.
//!
//! A model gets few rounds, so a failure ends only the checks that rest on the failed file.

mod agreement;
mod checker;
mod evidence;
mod inputs;
mod programs;
mod samples;

use std::env;

use super::question::Question;
use super::reply::{Reply, ReplyFile, Role};
use crate::judging::OutputJudge;
use crate::language::Builder;
use crate::problem::settings::{Compare, Settings};
use crate::process::Pool;
use crate::reference::References;
use crate::support::error::Result;
use crate::support::files::Temporary;
use crate::support::text;
use agreement::Tally;
use inputs::Inputs;

/// A reply that passed every check.
pub struct Checked {
    /// As they are to be stored, except for the line that credits the model.
    pub files: Vec<ReplyFile>,
    pub compare: Option<Compare>,
    /// What the checks showed, in a line.
    pub summary: String,
    pub notes: Vec<String>,
}

/// The inner error has a text for each failure, in words for the model.
pub fn check(
    question: &Question,
    reply: &Reply,
    pool: &mut Pool,
    progress: &mut dyn FnMut(&str) -> Result<()>,
) -> Result<std::result::Result<Checked, Vec<String>>> {
    let (files, mut notes) = programs::wanted_files(question, reply);
    let mut failures = missing_files(question, &files);
    let compare = match stated_comparison(&files) {
        Ok(compare) => compare,
        Err(failure) => {
            failures.push(failure);
            None
        }
    };
    if !failures.is_empty() {
        return Ok(Err(failures));
    }

    progress("building the reply's programs")?;
    let folder = Temporary::inside(&env::temp_dir())?;
    let builder = Builder::new(Some(&folder.0));
    let mut settings = question.problem.settings.clone();
    settings.compare = settings.compare.or(compare);
    let built = programs::build(question, &files, &folder.0, &builder, pool)?;
    if !built.failures.is_empty() {
        return Ok(Err(built.failures));
    }

    progress("checking the samples")?;
    let mut inputs = Inputs {
        description: None,
        generator: built.generator,
        validator: built.validator,
    };
    if let Some(file) = files.iter().find(|file| file.role == Role::Description) {
        match samples::fitting_description(&file.text, question)? {
            Ok(description) => inputs.description = Some(description),
            Err(failure) => failures.push(failure),
        }
    }
    let output_judge = OutputJudge::new(&settings, built.checker);
    let keeper = pool.keeper()?;
    let mut helper_failures = Vec::new();
    helper_failures.extend(samples::validator_failure(&inputs, question, keeper)?);
    helper_failures.extend(samples::checker_failure(&output_judge, question, keeper)?);
    if !helper_failures.is_empty() {
        failures.extend(helper_failures);
        return Ok(Err(failures));
    }
    let mut references = References::new(&settings, &builder, output_judge.clone());
    failures.extend(samples::admit(
        built.references,
        &mut references,
        question,
        pool,
    )?);

    let tally = agreement::try_inputs(&inputs, &references, pool, progress)?;
    failures.extend_from_slice(&tally.failures);
    if output_judge.has_checker() && !question.has_own_checker {
        progress("checking the checker")?;
        let keeper = pool.keeper()?;
        failures.extend(checker::failure(&output_judge, &tally.examples, keeper)?);
    }
    if !failures.is_empty() {
        return Ok(Err(failures));
    }
    notes.extend(weaknesses(&inputs, &references));
    Ok(Ok(Checked {
        summary: summary(question, &references, &tally),
        files,
        compare,
        notes,
    }))
}

fn missing_files(question: &Question, files: &[ReplyFile]) -> Vec<String> {
    if files.is_empty() {
        let failure = "The reply has no file. A line such as `# file: input.spec` must start each.";
        return vec![failure.to_owned()];
    }
    let has = |role| files.iter().any(|file| file.role == role);
    let name = |role: Role| role.file_name(question.extension());
    let mut failures = Vec::new();
    if !has(Role::Brute) {
        failures.push(format!("The reply has no {}.", name(Role::Brute)));
    }
    if !has(Role::Description) && !has(Role::Generator) {
        failures.push(format!(
            "The reply has neither input.spec nor {}, so nothing makes inputs.",
            name(Role::Generator)
        ));
    }
    if question.problem.settings.lacks_checker() && !has(Role::Checker) {
        failures.push(format!(
            "The site has a special judge, and the reply has no {}.",
            name(Role::Checker)
        ));
    }
    failures
}

fn stated_comparison(files: &[ReplyFile]) -> std::result::Result<Option<Compare>, String> {
    let Some(file) = files.iter().find(|file| file.role == Role::Compare) else {
        return Ok(None);
    };
    let mut settings = Settings::default();
    match settings.set("compare", file.text.trim()) {
        Ok(()) => Ok(settings.compare),
        Err(cause) => Err(format!("In compare.txt, {cause}.")),
    }
}

fn summary(question: &Question, references: &References, tally: &Tally) -> String {
    let samples = text::count(question.samples.len(), "sample");
    let inputs = text::count(tally.agreed, "input");
    match references.all() {
        [one, other] => format!(
            "{samples}; {} and {} agree on {inputs}",
            one.name, other.name
        ),
        _ => format!("{samples}; the reference answers {inputs}"),
    }
}

/// What a reply that holds still lacks.
fn weaknesses(inputs: &Inputs, references: &References) -> Vec<String> {
    let mut notes = Vec::new();
    if references.all().len() == 1 {
        notes.push("one reference stands alone, so only the samples have checked its answers");
    }
    if inputs.generator.is_none() {
        notes.push("there is no generator, so no input aims at this problem's usual mistakes");
    }
    notes.into_iter().map(String::from).collect()
}
