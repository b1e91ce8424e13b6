//! Finds the files that make and judge a problem's inputs.

use std::path::PathBuf;

use super::description::{Described, DescriptionFile};
use crate::import::scaffold;
use crate::problem::Problem;
use crate::problem::helpers::{self, HelperKind};
use crate::support::error::Result;
use crate::support::files;

/// The file of a helper program.
#[derive(Clone)]
pub struct Helper {
    pub path: PathBuf,
    /// It came from testcase.ac. The user did not write it, and may not be able to mend it.
    pub is_imported: bool,
}

/// The files that flags name. Each is used in place of the problem's own of that kind.
#[derive(Default)]
pub struct GivenFiles {
    pub description: Option<PathBuf>,
    pub generator: Option<PathBuf>,
    pub validator: Option<PathBuf>,
    pub reference: Option<PathBuf>,
}

/// What makes and judges a problem's inputs, before any of it is built.
#[derive(Default)]
pub struct Helpers {
    pub description: Option<DescriptionFile>,
    /// The description still has a `?`, and is passed over. This names the first.
    pub unfilled: Option<String>,
    pub generators: Vec<Helper>,
    /// Each prints, or is, one fixed large input.
    pub fixed: Vec<Helper>,
    pub validator: Option<Helper>,
    pub references: Vec<Helper>,
    /// One for each file that looks like a helper, and is none.
    pub notes: Vec<String>,
}

impl Helpers {
    pub fn find(problem: &Problem, given: &GivenFiles) -> Result<Helpers> {
        let mut notes = Vec::new();
        let mut find = |given: &Option<PathBuf>, kind| match given {
            Some(path) => vec![Helper::at(path.clone(), problem)],
            None => own_helpers(problem, kind, &mut notes),
        };
        let mut found = Helpers {
            validator: find(&given.validator, HelperKind::Validator)
                .into_iter()
                .next(),
            references: find(&given.reference, HelperKind::Reference),
            fixed: find(&None, HelperKind::Large),
            generators: find(&given.generator, HelperKind::Generator),
            ..Helpers::default()
        };
        found.notes = notes;
        if let Some(path) = given.description.clone().or(problem.existing_description()) {
            match DescriptionFile::read(path, problem.settings.style())? {
                Described::Complete(description) => found.description = Some(*description),
                Described::Draft(unfilled) => found.unfilled = Some(unfilled),
            }
        }
        Ok(found)
    }

    /// Whether anything here gives inputs.
    pub fn make_inputs(&self) -> bool {
        self.make_largest_inputs() || !self.generators.is_empty()
    }

    /// An imported generator takes no size, so it cannot be asked for a largest input.
    pub fn make_largest_inputs(&self) -> bool {
        let takes_a_size = |generator: &Helper| !generator.is_imported;
        self.description.is_some()
            || !self.fixed.is_empty()
            || self.generators.iter().any(takes_a_size)
    }

    /// The files of them all.
    pub(super) fn paths(&self) -> Vec<PathBuf> {
        let mut paths = Vec::new();
        paths.extend(self.description.iter().map(|file| file.path.clone()));
        let programs = [
            &self.generators[..],
            self.validator.as_slice(),
            &self.references,
        ];
        paths.extend(programs.concat().into_iter().map(|helper| helper.path));
        paths
    }
}

impl Helper {
    fn at(path: PathBuf, problem: &Problem) -> Helper {
        Helper {
            is_imported: helpers::is_imported(problem, &path),
            path,
        }
    }
}

/// The problem's own helpers of a kind. An untouched stub gets a note instead, and so does a file
/// that is named almost as such a helper is.
pub fn own_helpers(problem: &Problem, kind: HelperKind, notes: &mut Vec<String>) -> Vec<Helper> {
    for (path, needed) in helpers::misnamed(problem, kind) {
        let path = files::from_here(&path);
        notes.push(format!("{path} is not used; to use it, name it {needed}"));
    }
    let mut found = Vec::new();
    for path in helpers::list(problem, kind) {
        if kind != HelperKind::Large && scaffold::is_stub(problem, &path) {
            let name = files::name_of(&path);
            notes.push(format!(
                "{name} is still the untouched stub, and counts as absent"
            ));
        } else {
            found.push(Helper::at(path, problem));
        }
    }
    found
}
