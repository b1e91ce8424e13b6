//! What is stored about a problem: its place in the workspace, its settings and its cases.

pub mod batch;
pub mod cases;
pub mod settings;
pub mod store;
pub mod workspace;

use std::path::{Path, PathBuf};

use crate::language::Language;
use crate::support::error::{Result, fail};
use crate::support::{files, text};
use cases::Case;
use settings::Settings;

/// One of a workspace, or only a folder of cases.
#[derive(Clone)]
pub struct Problem {
    pub name: String,
    /// Where its package is, if it has one.
    pub folder: Option<PathBuf>,
    pub cases: PathBuf,
    /// Its paths can be opened as they are.
    pub settings: Settings,
}

/// What a program in a problem's `examples` is for. Its name there is `PROBLEM-ROLE[-ANY].EXT`.
#[derive(Clone, Copy, PartialEq)]
pub enum HelperKind {
    Generator,
    /// Prints, or is, one fixed large input.
    Large,
    Validator,
    Reference,
}

impl HelperKind {
    pub fn stem(self, problem: &str) -> String {
        let role = match self {
            HelperKind::Generator => "generate",
            HelperKind::Large => "large",
            HelperKind::Validator => "validate",
            HelperKind::Reference => "reference",
        };
        format!("{problem}-{role}")
    }
}

impl Problem {
    /// At least one case.
    pub fn cases(&self) -> Result<Vec<Case>> {
        let cases = cases::list(&self.cases)?;
        if cases.is_empty() {
            let (name, folder) = (&self.name, self.cases.display());
            let import = self
                .folder
                .as_ref()
                .map(|_| format!(", or run: judge add {name} FILE"));
            let import = import.unwrap_or_default();
            return fail(format!(
                "{name} has no cases; put 1.in and 1.out in {folder}{import}"
            ));
        }
        Ok(cases)
    }

    pub fn case(&self, typed: &str) -> Result<Case> {
        find_case(typed, &self.cases()?.iter().collect::<Vec<_>>()).cloned()
    }

    /// The file with its solution, if it has a package or states one.
    pub fn source(&self) -> Option<PathBuf> {
        self.settings.source.clone().or(self.file("src/main.rs"))
    }

    /// Where its input description is, or would be.
    pub fn description(&self) -> Option<PathBuf> {
        self.file("input.spec")
    }

    pub fn existing_description(&self) -> Option<PathBuf> {
        self.description().filter(|path| path.exists())
    }

    pub fn file(&self, name: &str) -> Option<PathBuf> {
        Some(
            name.split('/')
                .fold(self.folder.clone()?, |path, part| path.join(part)),
        )
    }

    /// The readable ports for Programmers.
    pub fn ports(&self) -> Vec<PathBuf> {
        let port = |extension| self.file(&format!("programmers.{extension}"));
        Language::all_extensions()
            .filter_map(port)
            .filter(|path| path.exists())
            .collect()
    }

    /// Its files with this role, the plainly named first. Generators and large inputs may have further names.
    pub fn helpers(&self, role: HelperKind) -> Vec<PathBuf> {
        let stem = role.stem(&self.name);
        let has_role = |path: &PathBuf| {
            let own = path.file_stem().unwrap_or_default().to_string_lossy();
            let is_further = own
                .strip_prefix(&stem)
                .is_some_and(|rest| rest.starts_with('-'));
            let is_code = Language::of(path, None).is_some();
            match role {
                HelperKind::Large => own == stem || is_further,
                HelperKind::Generator => (own == stem || is_further) && is_code,
                HelperKind::Validator | HelperKind::Reference => own == stem && is_code,
            }
        };
        let paths = self
            .file("examples")
            .and_then(|examples| files::list(&examples).ok());
        let mut paths: Vec<PathBuf> = paths
            .unwrap_or_default()
            .into_iter()
            .filter(has_role)
            .collect();
        let rank = |path: &Path| {
            Language::all_extensions().position(|known| path.extension() == Some(known.as_ref()))
        };
        paths.sort_by_cached_key(|path| (path.with_extension(""), rank(path)));
        paths
    }
}

/// By its name, or that of one of its files.
pub fn find_case<'a>(typed: &str, cases: &[&'a Case]) -> Result<&'a Case> {
    let named = |name: &str| cases.iter().find(|case| case.name == name).copied();
    match named(typed).or_else(|| named(&cases::role(typed)?.0)) {
        Some(case) => Ok(case),
        None => {
            let nearest = text::nearest(typed, cases.iter().map(|case| case.name.as_str()));
            fail(format!(
                "no case `{typed}`; the cases include: {}",
                nearest.join(", ")
            ))
        }
    }
}
