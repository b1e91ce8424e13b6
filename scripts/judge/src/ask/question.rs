//! All that `ask` takes from a problem. The user's solution is no part of it.

use std::path::PathBuf;

use crate::import::scaffold;
use crate::language::signature::Signature;
use crate::language::{Language, RUST, Style};
use crate::problem::cases::Case;
use crate::problem::{HelperKind, Problem, helpers, naming};
use crate::support::error::{Context, Result, fail};
use crate::support::files::{self, MB};
use crate::support::text;

pub struct Question<'a> {
    pub problem: &'a Problem,
    pub statement: String,
    /// Each has an answer. There is at least one.
    pub samples: Vec<Case>,
    /// The language of the reply's programs: Python, or Rust where there is no Python.
    pub language: &'static Language,
    /// The types that a function in Rust must have, for our adapter to call it.
    pub signature: Option<Signature>,
    /// A problem has one validator and one checker, so the user's own leave no room for a reply's.
    pub own_validator: Option<PathBuf>,
    pub has_own_checker: bool,
}

impl<'a> Question<'a> {
    pub fn about(problem: &'a Problem) -> Result<Question<'a>> {
        let settings = &problem.settings;
        if settings.interactor.is_some() {
            return fail(format!(
                "{} is interactive, so no reference can answer its inputs",
                problem.name
            ));
        }
        let python = Language::named("py").expect("the table has Python");
        let language = match python.compiler.find() {
            Ok(_) => python,
            Err(_) => &RUST,
        };
        let mut signature = None;
        if language == &RUST && settings.style() == Style::Function {
            signature = scaffold::signature_of(problem)?.map(without_names);
        }
        let mut validators = helpers::list(problem, HelperKind::Validator);
        validators.retain(|path| {
            !helpers::is_written_by_a_model(path) && !scaffold::is_stub(problem, path)
        });
        let checker = settings.checker.as_deref();
        Ok(Question {
            problem,
            statement: read_statement(problem)?,
            samples: samples_of(problem)?,
            language,
            signature,
            own_validator: validators.into_iter().next(),
            has_own_checker: checker.is_some_and(|path| !helpers::is_written_by_a_model(path)),
        })
    }

    pub fn extension(&self) -> &'static str {
        self.language.extensions[0]
    }
}

/// The names were read from the user's solution.
fn without_names(mut signature: Signature) -> Signature {
    for (number, (name, _)) in (1..).zip(&mut signature.parameters) {
        *name = format!("arg{number}");
    }
    signature
}

fn read_statement(problem: &Problem) -> Result<String> {
    let path = problem.statement().expect("it has a package");
    let shown = files::from_here(&path);
    let mut statement = String::new();
    if path.exists() {
        let bytes = files::read(&path, MB)?;
        statement += str::from_utf8(text::without_bom(&bytes)).at(&shown)?;
    }
    if statement.trim().is_empty() {
        let name = &problem.name;
        return fail(format!(
            "{name} has no statement in {shown}\n\
             Save or copy the problem's whole page to a file, and run: judge add {name} FILE"
        ));
    }
    Ok(statement)
}

/// The page's cases, which an import numbers. Any other case is the user's: it is not sent, and
/// its answer may have come from their solution or from an earlier reply.
fn samples_of(problem: &Problem) -> Result<Vec<Case>> {
    let is_sample = |case: &Case| naming::is_number(&case.name) || case.name.contains("sample");
    let mut samples = problem.cases()?;
    samples.retain(|case| case.answer.is_some() && is_sample(case));
    if samples.is_empty() {
        return fail(format!(
            "a reply is checked against the samples, and {} has none; put 1.in and 1.out in {}",
            problem.name,
            files::from_here(&problem.cases)
        ));
    }
    Ok(samples)
}
