//! The invariants of docs/development.md.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

const PARTS: [&str; 14] = [
    "support",
    "process",
    "language",
    "problem",
    "description",
    "draft",
    "judging",
    "reference",
    "import",
    "stress",
    "ask",
    "paste",
    "report",
    "cli",
];

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    paths
        .flat_map(|path| {
            if path.is_dir() {
                sources(&path)
            } else {
                vec![path]
            }
        })
        .collect()
}

/// Each file's part, path and text.
fn code() -> Vec<(usize, PathBuf, String)> {
    let top = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut code = Vec::new();
    for path in sources(&top)
        .into_iter()
        .filter(|path| path.parent() != Some(&top))
    {
        let part = PARTS
            .iter()
            .position(|part| path.starts_with(top.join(part)))
            .expect("one of the parts");
        let text = fs::read_to_string(&path).unwrap();
        code.push((part, path, text));
    }
    assert!(code.len() > 50);
    code
}

#[test]
fn a_part_imports_only_earlier_ones() {
    for (part, path, text) in code() {
        assert!(!text.contains("crate::{"), "{path:?}");
        for later in &PARTS[part + 1..] {
            assert!(
                !text.contains(&format!("crate::{later}")),
                "{path:?} imports {later}"
            );
        }
    }
}

#[test]
fn each_kind_of_contact_with_the_world_has_its_place() {
    for (part, path, text) in code() {
        let inside = |folder: &str| path.iter().any(|name| name == folder);
        let has = |words: &[&str]| words.iter().any(|word| text.contains(word));
        assert!(
            inside("platform") || !has(&["unsafe {", "extern \""]),
            "{path:?}"
        );
        let is_pure =
            ["description", "draft"].contains(&PARTS[part]) || inside("pages") || inside("json");
        assert!(
            !is_pure || !has(&["std::fs", "std::process", "files::read"]),
            "{path:?}"
        );
    }
}

/// The file of the deepest module that a path names, from a module's folder or file stem.
fn file_of(mut module: PathBuf, path: &str) -> Option<PathBuf> {
    let file = |module: &Path| {
        let candidates = [module.with_extension("rs"), module.join("mod.rs")];
        candidates.into_iter().find(|file| file.is_file())
    };
    for name in path.split("::") {
        if name == "super" {
            module.pop();
        } else if name == "crate" {
            module = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
        } else if name.starts_with(char::is_lowercase) && file(&module.join(name)).is_some() {
            module.push(name);
        } else {
            break;
        }
    }
    file(&module)
}

/// The files that a file's `use` lines name. A `pub use` only passes a name on, and does not count.
fn imports(path: &Path, text: &str) -> Vec<PathBuf> {
    let module = match path.ends_with("mod.rs") {
        true => path.parent().unwrap().to_owned(),
        false => path.with_extension(""),
    };
    let mut files = Vec::new();
    for statement in text.split("\nuse ").skip(1) {
        let statement = statement.split(';').next().unwrap();
        let (stem, names) = statement.split_once('{').unwrap_or(("", statement));
        for name in names.trim_end_matches('}').split(',').map(str::trim) {
            files.extend(file_of(module.clone(), &format!("{stem}{name}")));
        }
    }
    files.retain(|file| file != path);
    files
}

#[test]
fn no_two_files_import_each_other() {
    let mut edges = Vec::new();
    for (_, path, text) in code() {
        edges.extend(
            imports(&path, &text)
                .into_iter()
                .map(|to| (path.clone(), to)),
        );
    }
    assert!(edges.len() > 1000);
    let all: HashSet<_> = edges.iter().map(|(from, to)| (from, to)).collect();
    let mut mutual: Vec<_> = all
        .iter()
        .filter(|(from, to)| all.contains(&(to, from)))
        .collect();
    mutual.retain(|(from, to)| from < to);
    assert!(mutual.is_empty(), "{mutual:#?}");
}
