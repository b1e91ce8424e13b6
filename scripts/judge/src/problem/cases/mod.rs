//! Finds the cases in a folder, laid out as users and contest archives lay them out.
//!
//! Each file is first given its place, which is a case and a side of it. That follows from the
//! file's name (see `naming`), from its neighbours in Polygon's layout, or from lying in a folder
//! `in` or `out`. Then the inputs are paired with their answers.

pub mod doubt;
pub mod encoding;

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use super::naming::{self, CaseFile, NaturalKey, Side};
use crate::support::error::{Result, fail};
use crate::support::files;

const MAX_DEPTH: usize = 8;
const MAX_FOLDERS: usize = 10_000;

/// `subfolders_with_cases` only serves a note, so it looks no further than this.
const GLANCE_DEPTH: usize = 2;
const GLANCE_FOLDERS: usize = 100;

#[derive(Clone, Debug, PartialEq)]
pub struct Case {
    /// The name of a case in a nested folder has the folders too, as in `secret/1`.
    pub name: String,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
}

impl Case {
    /// Whether this is the empty `1.in` that `judge new` leaves to be filled in.
    pub fn is_blank(&self) -> bool {
        self.input.ends_with("1.in")
            && self.answer.is_none()
            && files::size(&self.input).is_ok_and(|size| size == 0)
    }
}

/// Lists the folder's own cases or, if it has none, those in the folders below it.
pub fn list(folder: &Path) -> Result<Vec<Case>> {
    let own = own(folder)?;
    if own.is_empty() {
        return nested(folder);
    }
    Ok(own)
}

/// Lists the cases directly in the folder, in natural order. A missing folder has none.
pub fn own(folder: &Path) -> Result<Vec<Case>> {
    if !folder.exists() {
        return Ok(Vec::new());
    }
    among(files::list(folder)?)
}

/// Lists the cases that these files of one folder make up.
pub fn among(paths: Vec<PathBuf>) -> Result<Vec<Case>> {
    let polygon = Polygon::among(&paths);
    let mut pairs = Pairs::default();
    for path in paths {
        let by_name = CaseFile::from_name(&files::name_of(&path));
        if let Some(file) = by_name.or_else(|| polygon.place_of(&path)) {
            pairs.add(file, path)?;
        }
    }
    pairs.into_cases()
}

/// Polygon's layout, in which `01` is an input and `01.a` its answer. Only a pair counts, because
/// alone the one may be a program and the other a library.
struct Polygon {
    answered: HashSet<String>,
}

impl Polygon {
    fn among(paths: &[PathBuf]) -> Polygon {
        let names: HashSet<String> = paths.iter().map(|path| files::name_of(path)).collect();
        let has_answer = |name: &&String| names.contains(&format!("{name}.a"));
        let answered = names.iter().filter(has_answer).cloned().collect();
        Polygon { answered }
    }

    fn place_of(&self, path: &Path) -> Option<CaseFile> {
        if self.answered.is_empty() {
            return None;
        }
        let name = files::name_of(path);
        if let Some(case) = name.strip_suffix(".a")
            && self.answered.contains(case)
        {
            return Some(CaseFile::new(case, Side::Answer));
        }
        // Once one pair has shown the layout, a number without an answer is an input too.
        if self.answered.contains(&name) || (naming::is_number(&name) && path.is_file()) {
            return Some(CaseFile::new(&name, Side::Input));
        }
        None
    }
}

/// A folder that the search has yet to look into.
struct Unvisited {
    folder: PathBuf,
    /// What the names of its cases start with, such as `data/secret/`.
    prefix: String,
    depth: usize,
}

/// Lists the cases of the folder and of all folders below it.
pub fn nested(top: &Path) -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    let mut visited = 0;
    let mut unvisited = vec![Unvisited {
        folder: top.to_owned(),
        prefix: String::new(),
        depth: 0,
    }];
    while let Some(current) = unvisited.pop() {
        visited += 1;
        if current.depth > MAX_DEPTH || visited > MAX_FOLDERS {
            return fail(format!(
                "{} has more than {MAX_DEPTH} levels or {MAX_FOLDERS} folders; \
                 name the folder with the cases",
                top.display()
            ));
        }
        let mut below = subfolders(&current.folder);
        let mut found = own(&current.folder)?;
        if below.iter().any(|path| side_of(path) == Some(Side::Input)) {
            found.extend(in_side_folders(&below)?);
            below.retain(|path| side_of(path).is_none());
        }
        for mut case in found {
            case.name.insert_str(0, &current.prefix);
            cases.push(case);
        }
        for folder in below {
            unvisited.push(Unvisited {
                prefix: format!("{}{}/", current.prefix, files::name_of(&folder)),
                depth: current.depth + 1,
                folder,
            });
        }
    }
    drop_shared_folders(&mut cases);
    cases.sort_by_cached_key(|case| naming::natural_key(&case.name));
    Ok(cases)
}

/// Shortens the names by the folders that all cases are in, as those tell nothing.
fn drop_shared_folders(cases: &mut [Case]) {
    while let Some((top, _)) = cases.first().and_then(|case| case.name.split_once('/')) {
        let top = format!("{top}/");
        if !cases.iter().all(|case| case.name.starts_with(&top)) {
            return;
        }
        for case in cases.iter_mut() {
            case.name.replace_range(..top.len(), "");
        }
    }
}

/// Lists the cases that are split over two of these folders, as `in/01.txt` and `out/01.txt` are.
fn in_side_folders(folders: &[PathBuf]) -> Result<Vec<Case>> {
    let mut pairs = Pairs::default();
    for folder in folders {
        let Some(side) = side_of(folder) else {
            continue;
        };
        for path in files::list(folder)? {
            if !path.is_file() {
                continue;
            }
            let case = match CaseFile::from_name(&files::name_of(&path)) {
                Some(file) => file.case,
                None => files::name_of(&path.with_extension("")),
            };
            pairs.add(CaseFile { case, side }, path)?;
        }
    }
    pairs.into_cases()
}

/// The side of the cases that a folder holds, if it is named after one.
fn side_of(folder: &Path) -> Option<Side> {
    match files::name_of(folder).to_ascii_lowercase().as_str() {
        "in" | "input" | "inputs" => Some(Side::Input),
        "out" | "output" | "outputs" => Some(Side::Answer),
        _ => None,
    }
}

/// Lists the names of the folder's subfolders that seem to hold cases.
pub fn subfolders_with_cases(folder: &Path) -> Vec<String> {
    subfolders(folder)
        .iter()
        .filter(|below| seems_to_hold_cases(below, GLANCE_DEPTH))
        .map(|below| files::name_of(below))
        .collect()
}

fn seems_to_hold_cases(folder: &Path, depth_left: usize) -> bool {
    if side_of(folder).is_some() {
        return true;
    }
    for path in files::list(folder).unwrap_or_default() {
        let name = files::name_of(&path);
        let is_input = CaseFile::from_name(&name).is_some_and(|file| file.side == Side::Input);
        if is_input || name.ends_with(".a") {
            return true;
        }
    }
    if depth_left == 0 {
        return false;
    }
    subfolders(folder)
        .iter()
        .take(GLANCE_FOLDERS)
        .any(|below| seems_to_hold_cases(below, depth_left - 1))
}

/// Lists the folders in a folder, without links, which could lead in a circle.
fn subfolders(folder: &Path) -> Vec<PathBuf> {
    let Ok(entries) = folder.read_dir() else {
        return Vec::new();
    };
    let mut folders = Vec::new();
    for entry in entries.flatten() {
        let name = files::name_of(&entry.path());
        let is_clutter = name.starts_with('.') || name == "__MACOSX";
        if !is_clutter && entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            folders.push(entry.path());
        }
    }
    folders.sort();
    folders
}

/// Collects files by their case, in natural order.
#[derive(Default)]
struct Pairs(BTreeMap<NaturalKey, Pair>);

#[derive(Default)]
struct Pair {
    name: String,
    input: Option<PathBuf>,
    answer: Option<PathBuf>,
}

impl Pairs {
    fn add(&mut self, file: CaseFile, path: PathBuf) -> Result<()> {
        if path.to_str().is_none() {
            let path = path.display();
            return fail(format!("{path}: the path is not UTF-8; rename it"));
        }
        let pair = self.0.entry(naming::natural_key(&file.case)).or_default();
        pair.name = file.case;
        let (slot, side) = match file.side {
            Side::Input => (&mut pair.input, "input"),
            Side::Answer => (&mut pair.answer, "answer"),
        };
        if let Some(rival) = slot {
            return fail(format!(
                "{} and {} are both the {side} of case {}; rename one",
                rival.display(),
                path.display(),
                pair.name
            ));
        }
        *slot = Some(path);
        Ok(())
    }

    /// Fails on an answer without an input, which would otherwise go unjudged.
    fn into_cases(self) -> Result<Vec<Case>> {
        let mut cases = Vec::new();
        for pair in self.0.into_values() {
            if let Some(input) = pair.input {
                cases.push(Case {
                    name: pair.name,
                    input,
                    answer: pair.answer,
                });
            } else if let Some(answer) = pair.answer
                // A C compiler's default output is no stray answer.
                && !answer.ends_with("a.out")
            {
                return fail(format!(
                    "{} has no input; add {}.in, or remove it",
                    answer.display(),
                    pair.name
                ));
            }
        }
        Ok(cases)
    }
}
