//! The invariants of docs/development.md.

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

/// Each file's part, path and text, without its unit tests.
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
        code.push((
            part,
            path,
            text.split("#[cfg(test)]\nmod tests {")
                .next()
                .unwrap()
                .to_owned(),
        ));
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
        let is_pure = ["description", "draft"].contains(&PARTS[part])
            || inside("pages")
            || inside("guess")
            || inside("json");
        assert!(
            !is_pure || !has(&["std::fs", "std::process", "files::read"]),
            "{path:?}"
        );
    }
}
