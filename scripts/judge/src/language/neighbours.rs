//! A script that imports a file from beside it. The site takes one file, so that import fails there.
//!
//! It fails here too, since a solution is built alone. This module only says why.

use std::path::Path;

use super::submission::Submission;
use crate::support::{files, text};

/// How Python and Node name a module that they miss, and the extension of its file.
const MISSING_MODULE: [(&str, &str); 2] = [
    ("ModuleNotFoundError: No module named '", "py"),
    ("Error: Cannot find module '", "js"),
];

/// Adds the cause to each line of a crash that misses a module which lies beside `source`.
pub fn explain(message: &str, source: &Path) -> String {
    let mut explained = String::new();
    for line in message.split_inclusive('\n') {
        let words = line.trim_end();
        explained += words;
        if let Some(file) = missed_file(words, source) {
            explained += &format!(" ({})", cause(&file));
        }
        explained += &line[words.len()..];
    }
    explained
}

fn missed_file(line: &str, source: &Path) -> Option<String> {
    for (start, extension) in MISSING_MODULE {
        if let Some(rest) = line.strip_prefix(start) {
            return file_beside(source, rest.strip_suffix('\'')?, extension);
        }
    }
    None
}

/// A warning for each such import at the top level of a Python source. It serves `judge run`, where
/// a crash goes straight to the terminal.
pub fn warnings(submission: &Submission) -> Vec<String> {
    let mut warnings = Vec::new();
    if submission.language.extensions != ["py"] {
        return warnings;
    }
    let source = String::from_utf8_lossy(&submission.text);
    for module in source.lines().flat_map(imported_on) {
        if let Some(file) = file_beside(&submission.path, module, "py") {
            warnings.push(cause(&file));
        }
    }
    warnings
}

/// The `a` and `c` of `import a.b, c as d`, or the `a` of `from a import b`.
fn imported_on(line: &str) -> Vec<&str> {
    let parts = match line.split_once(' ') {
        Some(("import", list)) => list.split(',').collect(),
        Some(("from", rest)) => vec![rest],
        _ => Vec::new(),
    };
    let names = parts.into_iter().map(str::trim_start);
    let names = names.filter_map(|name| name.split([' ', '.', ';']).next());
    names.filter(|name| !name.is_empty()).collect()
}

/// The name of the file or the folder that holds `module`, if it lies beside `source`.
fn file_beside(source: &Path, module: &str, extension: &str) -> Option<String> {
    let source = files::absolute(source);
    let module = module.trim_start_matches("./");
    let names = [format!("{module}.{extension}"), module.to_owned()];
    names.into_iter().find(|name| {
        let path = source.with_file_name(name);
        path != source && path.exists()
    })
}

fn cause(file: &str) -> String {
    let file = text::visible(file);
    format!("the site takes one file, so copy what you need of {file} into the solution")
}
