//! What `stress`, `paste` and `generate` share: finding a problem's description and its helpers.

use std::path::{Path, PathBuf};

use super::judge_line;
use crate::import::scaffold;
use crate::language::Style;
use crate::problem::{HelperKind, Problem};
use crate::report::{self, Report};
use crate::spec::Spec;
use crate::stress::{Counterexample, Description, Helpers, Recipe, Rig};
use crate::support::error::{Result, fail};
use crate::support::files::{self, MB};

/// The inner error is for a draft: it names the first `?` to fill in.
pub fn read_description(
    path: PathBuf,
    style: Style,
) -> Result<std::result::Result<Description, String>> {
    match Spec::parse(&files::read(&path, 16 * MB)?, style) {
        Ok(spec) => Ok(Ok(Description { path, spec })),
        Err(fault) if fault.unfilled => Ok(Err(format!("{}, {fault}", files::from_here(&path)))),
        Err(fault) => fail(format!("{}, {fault}", files::from_here(&path))),
    }
}

/// The problem's own files in a role, without those that are still untouched stubs.
pub fn own_helpers(
    problem: &Problem,
    role: HelperKind,
    report: &mut Report,
) -> Result<Vec<PathBuf>> {
    let (stubs, written): (Vec<_>, _) = problem
        .helpers(role)
        .into_iter()
        .partition(|path| scaffold::is_stub(problem, path));
    for stub in stubs {
        report.say(format_args!(
            "  note: {} is still the untouched stub, and counts as absent",
            files::name_of(&stub)
        ))?;
    }
    Ok(written)
}

/// Adds the problem's own validator, reference and large inputs, where none was given.
pub fn fill_in(helpers: &mut Helpers, problem: &Problem, report: &mut Report) -> Result<()> {
    for (role, given) in [
        (HelperKind::Validator, &mut helpers.validator),
        (HelperKind::Reference, &mut helpers.reference),
    ] {
        if given.is_none() {
            *given = own_helpers(problem, role, report)?.into_iter().next();
        }
    }
    helpers.large = problem.helpers(HelperKind::Large);
    Ok(())
}

/// Where a counter-example's input came from and, if it is not shown, the command that prints it.
pub fn origin_notes(
    problem: &Problem,
    rig: &Rig,
    found: &Counterexample,
) -> Vec<(&'static str, String)> {
    let Some((_, recipe)) = &found.origin else {
        return Vec::new();
    };
    let mut notes = vec![("found by", report::input_name(rig, recipe))];
    notes.extend(
        rig.shape(recipe)
            .and_then(|shape| Some(("note", shape.remark.clone()?))),
    );
    if let (Recipe::Description { seed, size }, Some(description), None) =
        (recipe, &rig.description, &found.shrinking)
    {
        let words = generate_words(problem, &description.path);
        let recipe = [
            "--seed".to_owned(),
            seed.to_string(),
            "--size".to_owned(),
            size.to_string(),
        ];
        notes.push(("input", judge_line(&[words, recipe.into()].concat())));
    }
    notes
}

fn generate_words(problem: &Problem, description: &Path) -> Vec<String> {
    let mut words = vec!["generate".to_owned()];
    match problem.description().as_deref() == Some(description) {
        true => words.push(problem.name.clone()),
        false => {
            words.extend(["--spec".to_owned(), files::text_of(description)]);
            words.extend(
                (problem.settings.style() == Style::Function)
                    .then(|| "--style=function".to_owned()),
            );
        }
    }
    words
}
