//! The programs in a problem's `examples` folder, which `stress` finds by their names.

use std::path::{Path, PathBuf};

use super::{Problem, origin};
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
            HelperKind::Generator | HelperKind::Reference => is_code && (is_plain || is_further),
            HelperKind::Validator => is_code && is_plain,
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

    /// Whether a helper was taken from testcase.ac, and not written for this judge. Such a
    /// generator takes only a seed, and such a program may need a library that is not installed.
    pub fn is_imported(&self, path: &Path) -> bool {
        let Some(examples) = self.file("examples") else {
            return false;
        };
        let name = files::name_of(path);
        is_same_file(path, &examples.join(&name)) && origin::files_in(&examples).contains(&name)
    }
}

fn rank_of_language(path: &Path) -> Option<usize> {
    let extension = path.extension()?;
    Language::all_extensions().position(|known| extension == known)
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    match (one.canonicalize(), other.canonicalize()) {
        (Ok(one), Ok(other)) => one == other,
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use std::{env, fs};

    use super::*;
    use crate::support::files::Temporary;

    fn problem_with(home: &Temporary, examples: &[(&str, &str)]) -> Problem {
        fs::create_dir(home.0.join("examples")).unwrap();
        for (name, text) in examples {
            fs::write(home.0.join("examples").join(name), text).unwrap();
        }
        Problem {
            name: "p".to_owned(),
            folder: Some(home.0.clone()),
            cases: PathBuf::new(),
            settings: Default::default(),
        }
    }

    #[test]
    fn further_references_follow_the_plainly_named_one() {
        let home = Temporary::inside(&env::temp_dir()).unwrap();
        let names = [
            "p-reference-a.cpp",
            "p-reference.py",
            "p-reference-notes.txt",
            "p-references.rs",
        ];
        let problem = problem_with(&home, &names.map(|name| (name, "")));
        let found = problem.helpers(HelperKind::Reference);
        let found: Vec<String> = found.iter().map(|path| files::name_of(path)).collect();
        assert_eq!(found, ["p-reference.py", "p-reference-a.cpp"]);
    }

    #[test]
    fn only_what_the_origin_lists_is_imported() {
        let home = Temporary::inside(&env::temp_dir()).unwrap();
        let origin = "From somewhere, folder 7:\n\np-generate-1.cpp  <-  generator_1.cpp\n";
        let examples = [
            ("ORIGIN.txt", origin),
            ("p-generate-1.cpp", ""),
            ("p-generate.rs", ""),
        ];
        let problem = problem_with(&home, &examples);
        fs::write(home.0.join("p-generate-1.cpp"), "").unwrap();

        let is_imported = |name| problem.is_imported(&problem.file(name).unwrap());
        assert!(is_imported("examples/p-generate-1.cpp"));
        assert!(!is_imported("examples/p-generate.rs"));
        assert!(!is_imported("p-generate-1.cpp"));
    }
}
