//! The programs in a problem's `examples` folder, which `stress` finds by their names.

use std::path::{Path, PathBuf};

use super::{Problem, origin};
use crate::language::Language;
use crate::support::{files, text};

/// The first line of each file that `judge ask` stores holds these words.
pub const WRITTEN_BY_A_MODEL: &str = "written by a language model";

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

    /// The kind that the words of a file's name speak of, as those of `sum_brute.py` do.
    fn meant_by(path: &Path) -> Option<HelperKind> {
        let stem = path.file_stem()?.to_string_lossy().to_lowercase();
        let mut words = stem.split(|c: char| !c.is_alphabetic());
        words.find_map(|word| match word {
            "reference" | "ref" | "brute" | "bruteforce" | "naive" => Some(HelperKind::Reference),
            "generate" | "generator" | "gen" => Some(HelperKind::Generator),
            "validate" | "validator" => Some(HelperKind::Validator),
            _ => None,
        })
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

/// Lists the helpers of one kind by name, so that the plainly named one comes first. Files with
/// the same name follow the order of the table of languages.
pub fn list(problem: &Problem, kind: HelperKind) -> Vec<PathBuf> {
    let Some(examples) = problem.file("examples") else {
        return Vec::new();
    };
    let mut paths = files::list(&examples).unwrap_or_default();
    paths.retain(|path| kind.matches(&problem.name, path));
    paths.sort_by_cached_key(|path| (path.with_extension(""), rank_of_language(path)));
    paths
}

/// The first path for a helper of this kind that no helper has, in any language.
pub fn free_path(problem: &Problem, kind: HelperKind, extension: &str) -> Option<PathBuf> {
    let examples = problem.file("examples")?;
    let paths = files::list(&examples).unwrap_or_default();
    let is_taken = |stem: &String| {
        let mut stems = paths.iter().filter_map(|path| path.file_stem());
        stems.any(|taken| taken.eq_ignore_ascii_case(stem))
    };
    let stem = text::numbered(&kind.stem(&problem.name)).find(|stem| !is_taken(stem))?;
    Some(examples.join(format!("{stem}.{extension}")))
}

/// The programs in `examples` that are named almost as helpers of this kind are, each with the name that it
/// needs to be one.
pub fn misnamed(problem: &Problem, kind: HelperKind) -> Vec<(PathBuf, String)> {
    use HelperKind::{Generator, Large, Reference, Validator};
    let Some(examples) = problem.file("examples") else {
        return Vec::new();
    };
    let mut misnamed = Vec::new();
    for path in files::list(&examples).unwrap_or_default() {
        let is_helper = [Generator, Large, Validator, Reference]
            .iter()
            .any(|kind| kind.matches(&problem.name, &path));
        if is_helper || Language::of(&path, None).is_none() {
            continue;
        }
        if HelperKind::meant_by(&path) != Some(kind) {
            continue;
        }
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        let needed = match free_path(problem, kind, &extension) {
            Some(free) if kind != Validator => files::name_of(&free),
            _ => format!("{}.{extension}", kind.stem(&problem.name)),
        };
        misnamed.push((path, needed));
    }
    misnamed
}

/// Whether a helper was taken from testcase.ac, and not written for this judge. Such a
/// generator takes only a seed, and such a program may need a library that is not installed.
pub fn is_imported(problem: &Problem, path: &Path) -> bool {
    let Some(examples) = problem.file("examples") else {
        return false;
    };
    let name = files::name_of(path);
    is_same_file(path, &examples.join(&name)) && origin::files_in(&examples).contains(&name)
}

/// Whether a file's first line says that a language model wrote it.
pub fn is_written_by_a_model(path: &Path) -> bool {
    const MOST_BYTES: usize = 512;
    let start = files::read_start(path, MOST_BYTES).unwrap_or_default();
    let start = String::from_utf8_lossy(&start).to_lowercase();
    let first_line = start.split(['\r', '\n']).next().unwrap_or_default();
    first_line.contains(WRITTEN_BY_A_MODEL)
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
