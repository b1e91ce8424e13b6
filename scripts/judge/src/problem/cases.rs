//! The cases in a folder, under the names that users and contest archives give them.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use crate::support::error::{Result, fail};
use crate::support::files;

const MAX_DEPTH: usize = 8;
const MAX_FOLDERS: usize = 10_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Case {
    /// In a nested folder it has the folders too, as in `secret/1`.
    pub name: String,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Side {
    Input,
    Answer,
}

impl Case {
    /// The empty `1.in` that `judge new` leaves to be filled in.
    pub fn is_blank(&self) -> bool {
        self.input.ends_with("1.in")
            && self.answer.is_none()
            && files::size(&self.input).is_ok_and(|size| size == 0)
    }
}

/// Those directly in the folder, in natural order. A folder that does not exist has none.
pub fn own(folder: &Path) -> Result<Vec<Case>> {
    if folder.exists() {
        among(files::list(folder)?)
    } else {
        Ok(Vec::new())
    }
}

/// The cases that these files of one folder make up.
pub fn among(paths: Vec<PathBuf>) -> Result<Vec<Case>> {
    let names: HashSet<String> = paths.iter().map(|path| files::name_of(path)).collect();
    // Polygon's `01` and `01.a`. Alone, the one may be a program and the other a library.
    let answered = |name: &str| names.contains(name) && names.contains(&format!("{name}.a"));
    let is_polygon = names.iter().any(|name| answered(name));
    let named = |path: PathBuf| {
        let file = files::name_of(&path);
        let polygon = || match file.strip_suffix(".a").filter(|name| answered(name)) {
            Some(name) => Some((name.to_owned(), Side::Answer)),
            None => (answered(&file)
                || (is_polygon
                    && file.bytes().all(|byte| byte.is_ascii_digit())
                    && path.is_file()))
            .then(|| (file.clone(), Side::Input)),
        };
        role(&file).or_else(polygon).map(|role| (role, path))
    };
    pair(paths.into_iter().filter_map(named))
}

/// Its own cases or, if it has none, those in the folders below.
pub fn list(folder: &Path) -> Result<Vec<Case>> {
    let own = own(folder)?;
    if own.is_empty() {
        nested(folder)
    } else {
        Ok(own)
    }
}

/// Those of the folder and of all below it.
pub fn nested(folder: &Path) -> Result<Vec<Case>> {
    let (mut cases, mut waiting, mut seen) =
        (Vec::new(), vec![(folder.to_owned(), String::new(), 0)], 0);
    while let Some((current, prefix, depth)) = waiting.pop() {
        seen += 1;
        if depth > MAX_DEPTH || seen > MAX_FOLDERS {
            let limit = format!("{MAX_DEPTH} levels or {MAX_FOLDERS} folders");
            return fail(format!(
                "{} has more than {limit}; name the folder with the cases",
                folder.display()
            ));
        }
        let mut below = subfolders(&current);
        let found = own(&current)?.into_iter().chain(split(&mut below)?);
        cases.extend(found.map(|case| Case {
            name: format!("{prefix}{}", case.name),
            ..case
        }));
        let descend = |path: PathBuf| (format!("{prefix}{}/", files::name_of(&path)), path);
        waiting.extend(
            below
                .into_iter()
                .map(descend)
                .map(|(prefix, path)| (path, prefix, depth + 1)),
        );
    }
    // Folders that all cases share tell nothing.
    while let Some((top, _)) = cases.first().and_then(|case| case.name.split_once('/')) {
        let top = format!("{top}/");
        if !cases.iter().all(|case| case.name.starts_with(&top)) {
            break;
        }
        cases
            .iter_mut()
            .for_each(|case| case.name.replace_range(..top.len(), ""));
    }
    cases.sort_by_cached_key(|case| natural(&case.name));
    Ok(cases)
}

/// The names of the folder's subfolders that hold cases.
pub fn subfolders_with_cases(folder: &Path) -> Vec<String> {
    fn holds_cases(folder: &Path, depth: usize) -> bool {
        let is_case = |file: String| {
            role(&file).is_some_and(|(_, side)| side == Side::Input) || file.ends_with(".a")
        };
        side_of_folder(folder).is_some()
            || files::list(folder)
                .unwrap_or_default()
                .iter()
                .any(|path| is_case(files::name_of(path)))
            || (depth > 0
                && subfolders(folder)
                    .iter()
                    .take(100)
                    .any(|below| holds_cases(below, depth - 1)))
    }
    subfolders(folder)
        .iter()
        .filter(|below| holds_cases(below, 2))
        .map(|below| files::name_of(below))
        .collect()
}

/// Without links, which could lead in a circle.
fn subfolders(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let folders = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()));
    let mut folders: Vec<PathBuf> = folders.map(|entry| entry.path()).collect();
    folders.retain(|path| !files::name_of(path).starts_with('.') && !path.ends_with("__MACOSX"));
    folders.sort();
    folders
}

fn side_of_folder(folder: &Path) -> Option<Side> {
    match files::name_of(folder).to_ascii_lowercase().as_str() {
        "in" | "input" | "inputs" => Some(Side::Input),
        "out" | "output" | "outputs" => Some(Side::Answer),
        _ => None,
    }
}

/// The cases of `in/01.txt` with `out/01.txt`. Those two are taken out of `folders`.
fn split(folders: &mut Vec<PathBuf>) -> Result<Vec<Case>> {
    let mut found = Vec::new();
    if folders
        .iter()
        .any(|folder| side_of_folder(folder) == Some(Side::Input))
    {
        for folder in folders.extract_if(.., |folder| side_of_folder(folder).is_some()) {
            let side = side_of_folder(&folder).expect("it was chosen for that");
            for path in files::list(&folder)?
                .into_iter()
                .filter(|path| path.is_file())
            {
                let stem = || {
                    path.file_stem()
                        .unwrap_or_default()
                        .to_string_lossy()
                        .into_owned()
                };
                let name = role(&files::name_of(&path)).map_or_else(stem, |(name, _)| name);
                found.push(((name, side), path));
            }
        }
    }
    pair(found.into_iter())
}

fn pair(found: impl Iterator<Item = ((String, Side), PathBuf)>) -> Result<Vec<Case>> {
    let mut pairs: BTreeMap<_, (String, [Option<PathBuf>; 2])> = BTreeMap::new();
    for ((name, side), path) in found {
        if path.to_str().is_none() {
            return fail(format!(
                "{}: the path is not UTF-8; rename it",
                path.display()
            ));
        }
        let (name, pair) = pairs.entry(natural(&name)).or_insert((name, [None, None]));
        if let Some(rival) = pair[side as usize].replace(path.clone()) {
            let (what, rival, path) = (
                ["input", "answer"][side as usize],
                rival.display(),
                path.display(),
            );
            return fail(format!(
                "{rival} and {path} are both the {what} of case {name}; rename one"
            ));
        }
    }
    let mut cases = Vec::new();
    for (name, pair) in pairs.into_values() {
        match pair {
            [Some(input), answer] => cases.push(Case {
                name,
                input,
                answer,
            }),
            // A C compiler's default output is no stray answer.
            [None, Some(answer)] if !answer.ends_with("a.out") => {
                return fail(format!(
                    "{} has no input; add {name}.in, or remove it",
                    answer.display()
                ));
            }
            _ => {}
        }
    }
    Ok(cases)
}

/// The case that a file belongs to by its name alone, and as what.
pub fn role(file: &str) -> Option<(String, Side)> {
    const ENDINGS: [(&str, Side); 3] = [
        (".in", Side::Input),
        (".out", Side::Answer),
        (".ans", Side::Answer),
    ];
    let lower = file.to_ascii_lowercase();
    // Notepad adds `.txt` to whatever name it is given.
    let stem = lower.strip_suffix(".txt").unwrap_or(&lower);
    let by_ending =
        |(ending, side)| Some((file[..stem.strip_suffix(ending)?.len()].to_owned(), side));
    // `task.in.1`, and not `1.in.bak`.
    let by_middle = |(ending, side)| {
        let (before, number) = stem.rsplit_once('.')?;
        let task = &file[..before.strip_suffix(ending)?.len()];
        number
            .starts_with(|c: char| c.is_ascii_digit())
            .then(|| (format!("{task}.{number}"), side))
    };
    let by_start = |(start, side): (&str, Side)| {
        let name =
            (lower.starts_with(start) && stem != lower).then(|| &file[start.len()..stem.len()])?;
        let name = if name.is_empty() {
            "input"
        } else {
            name.trim_start_matches(['_', '-', ' ', '.'])
        };
        Some((name.to_owned(), side))
    };
    (ENDINGS.into_iter().find_map(by_ending))
        .or_else(|| {
            [("input", Side::Input), ("output", Side::Answer)]
                .into_iter()
                .find_map(by_start)
        })
        .or_else(|| ENDINGS.into_iter().find_map(by_middle))
        .filter(|(name, _)| !name.is_empty())
}

/// A sort key under which 2 comes before 10.
pub fn natural(name: &str) -> (Vec<u8>, String) {
    let mut key = Vec::new();
    for run in name
        .as_bytes()
        .chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit())
    {
        let zeros = run.iter().take_while(|&&byte| byte == b'0').count();
        if run[0].is_ascii_digit() {
            key.extend([b'0', (run.len() - zeros) as u8]);
        }
        key.extend(&run[zeros..]);
    }
    (key, name.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_sort_by_value() {
        let sorted = ["01", "1", "1-b", "2", "10", "a2", "a10", "b"];
        assert!(sorted.map(natural).is_sorted());
    }

    #[test]
    fn files_pair_up_under_their_usual_names() {
        for (input, answer, name) in [
            ("1.in", "1.out", "1"),
            ("별.IN", "별.ans", "별"),
            ("1.in.txt", "1.out.txt", "1"),
            ("input_2.txt", "Output2.txt", "2"),
            ("input.txt", "output.txt", "input"),
        ] {
            assert_eq!(
                (role(input), role(answer)),
                (
                    Some((name.into(), Side::Input)),
                    Some((name.into(), Side::Answer))
                )
            );
        }
        assert_eq!(
            [role("input.rs"), role("notes.txt"), role(".in")],
            [None, None, None]
        );
    }
}
