//! The programs in a problem's `examples` folder, which `stress` finds by their names.

use std::path::{Path, PathBuf};

use super::Problem;
use crate::language::Language;
use crate::support::files;

/// What a helper is for. Its file is called `PROBLEM-KIND.EXT`, or `PROBLEM-KIND-ANY.EXT` if it is
/// a further one of its kind.
#[derive(Clone, Copy, PartialEq)]
pub enum HelperKind {
    Generator,
    /// A program that prints one fixed large input, or a file that is one.
    Large,
    /// A problem has only one, so it has no further names.
    Validator,
    Reference,
}

impl HelperKind {
    /// The plain name of such a file, without its extension. It starts with the problem's name
    /// because Cargo builds the examples of all packages into one folder.
    pub fn stem(self, problem: &str) -> String {
        let kind = match self {
            HelperKind::Generator => "generate",
            HelperKind::Large => "large",
            HelperKind::Validator => "validate",
            HelperKind::Reference => "reference",
        };
        format!("{problem}-{kind}")
    }

    fn matches(self, problem: &str, path: &Path) -> bool {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let Some(rest) = stem.strip_prefix(&self.stem(problem)) else {
            return false;
        };
        let is_plain = rest.is_empty();
        let is_further = rest.starts_with('-');
        let is_code = Language::of(path, None).is_some();
        match self {
            HelperKind::Large => is_plain || is_further,
            HelperKind::Generator => is_code && (is_plain || is_further),
            HelperKind::Validator | HelperKind::Reference => is_code && is_plain,
        }
    }
}

impl Problem {
    /// Lists the helpers of one kind by name, so that the plainly named one comes first. Files with
    /// the same name follow the order of the table of languages.
    pub fn helpers(&self, kind: HelperKind) -> Vec<PathBuf> {
        let Some(examples) = self.file("examples") else {
            return Vec::new();
        };
        let mut paths = files::list(&examples).unwrap_or_default();
        paths.retain(|path| kind.matches(&self.name, path));
        paths.sort_by_cached_key(|path| (path.with_extension(""), rank_of_language(path)));
        paths
    }
}

fn rank_of_language(path: &Path) -> Option<usize> {
    let extension = path.extension()?;
    Language::all_extensions().position(|known| extension == known)
}
