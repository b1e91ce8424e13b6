//! What is stored about a problem: its place in the workspace, its settings and its cases.

pub mod batch;
pub mod cases;
mod fingerprint;
pub mod helpers;
pub mod naming;
pub mod origin;
pub mod settings;
pub mod store;
pub mod workspace;

use std::path::PathBuf;

pub use helpers::HelperKind;

use crate::language::Language;
use crate::support::error::{Result, fail};
use crate::support::text;
use cases::Case;
use naming::CaseFile;
use settings::Settings;

/// A problem of a workspace, or a bare folder of cases that is judged like one.
#[derive(Clone)]
pub struct Problem {
    pub name: String,
    /// The folder of its package. A bare folder of cases has none.
    pub folder: Option<PathBuf>,
    /// The folder of its cases.
    pub cases: PathBuf,
    /// The paths in these settings have been joined to `folder`, so they can be opened as they are.
    pub settings: Settings,
}

impl Problem {
    /// Lists the cases, and fails if there is none.
    pub fn cases(&self) -> Result<Vec<Case>> {
        let cases = cases::list(&self.cases)?;
        if !cases.is_empty() {
            return Ok(cases);
        }
        let name = &self.name;
        let mut remedy = format!("put 1.in and 1.out in {}", self.cases.display());
        if self.folder.is_some() {
            remedy += &format!(", or run: judge add {name} FILE");
        }
        fail(format!("{name} has no cases; {remedy}"))
    }

    /// Finds the case that the user means by `typed`.
    pub fn case(&self, typed: &str) -> Result<Case> {
        let cases = self.cases()?;
        let cases: Vec<&Case> = cases.iter().collect();
        find_case(typed, &cases).cloned()
    }

    /// The file with the solution, if the problem has a package or its settings state one.
    pub fn source(&self) -> Option<PathBuf> {
        self.settings.source.clone().or(self.file("src/main.rs"))
    }

    /// Where the statement is, or would be: the page as plain text, which git does not pick up.
    pub fn statement(&self) -> Option<PathBuf> {
        self.file(".statement/page.txt")
    }

    /// Where the input description is, or would be.
    pub fn description(&self) -> Option<PathBuf> {
        self.file("input.spec")
    }

    pub fn existing_description(&self) -> Option<PathBuf> {
        self.description().filter(|path| path.exists())
    }

    /// The path of a file in the package. `name` has `/` on every system, and the path has the
    /// system's own separator.
    pub fn file(&self, name: &str) -> Option<PathBuf> {
        let mut path = self.folder.clone()?;
        path.extend(name.split('/'));
        Some(path)
    }

    /// The solution's readable ports for Programmers, such as `programmers.py`.
    pub fn ports(&self) -> Vec<PathBuf> {
        Language::all_extensions()
            .filter_map(|extension| self.file(&format!("programmers.{extension}")))
            .filter(|path| path.exists())
            .collect()
    }
}

/// Finds a case by its name, or by the name of one of its files.
pub fn find_case<'a>(typed: &str, cases: &[&'a Case]) -> Result<&'a Case> {
    let named = |name: &str| cases.iter().find(|case| case.name == name);
    if let Some(case) = named(typed) {
        return Ok(case);
    }
    if let Some(file) = CaseFile::from_name(typed)
        && let Some(case) = named(&file.case)
    {
        return Ok(case);
    }
    let names = cases.iter().map(|case| case.name.as_str());
    let nearest = text::nearest(typed, names).join(", ");
    fail(format!("no case `{typed}`; the cases include: {nearest}"))
}
