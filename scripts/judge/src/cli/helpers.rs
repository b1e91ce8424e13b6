//! Finds a problem's description and its helper programs.

use std::path::PathBuf;

use crate::import::scaffold;
use crate::language::Style;
use crate::problem::{HelperKind, Problem};
use crate::report::Report;
use crate::stress::{Described, DescriptionFile, Helper};
use crate::support::error::Result;
use crate::support::files::{self, MB};

pub fn read_description(path: PathBuf, style: Style) -> Result<Described> {
    let text = files::read(&path, 16 * MB)?;
    DescriptionFile::parse(path, &text, style)
}

/// The problem's own files of a kind, without those that are still untouched stubs.
pub fn own(problem: &Problem, kind: HelperKind, report: &mut Report) -> Result<Vec<Helper>> {
    let mut helpers = Vec::new();
    for path in problem.helpers(kind) {
        if kind != HelperKind::Large && scaffold::is_stub(problem, &path) {
            let name = files::name_of(&path);
            report.note(format_args!(
                "{name} is still the untouched stub, and counts as absent"
            ))?;
            continue;
        }
        let is_imported = problem.is_imported(&path);
        helpers.push(Helper { path, is_imported });
    }
    Ok(helpers)
}

/// The file that a flag gave, or else the problem's own files of that kind.
pub fn given_or_own(
    given: Option<&PathBuf>,
    problem: &Problem,
    kind: HelperKind,
    report: &mut Report,
) -> Result<Vec<Helper>> {
    let Some(path) = given else {
        return own(problem, kind, report);
    };
    Ok(vec![Helper {
        path: path.clone(),
        is_imported: problem.is_imported(path),
    }])
}
