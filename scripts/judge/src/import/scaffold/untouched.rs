//! Tells whether a problem's solution is still the text that `judge new` wrote.
//!
//! Comments and white space do not count, so neither a title nor a formatter matters. Of a Rust
//! scaffold only the function to fill in counts, since its I/O differs between releases.

use std::path::Path;

use super::{function, sources};
use crate::language::{Language, RUST};
use crate::problem::Problem;
use crate::support::files::{self, MB};

/// What the user fills in is shorter than this in each of our skeletons.
const LONGEST_SKELETON: usize = 2000;

/// Whether the solution is our scaffold, or the user's template from the workspace at `root`.
pub fn is_untouched(root: &Path, problem: &Problem) -> bool {
    let Some(source) = problem.source() else {
        return false;
    };
    let Some(language) = Language::of(&source, None) else {
        return false;
    };
    let Ok(bytes) = files::read(&source, 16 * MB) else {
        return false;
    };
    let text = String::from_utf8_lossy(&bytes);
    if let Ok(Some(template)) = sources::users_template(root, language)
        && code_of(&text, language) == code_of(&String::from_utf8_lossy(&template), language)
    {
        return true;
    }

    let own = part_to_fill_in(&text, language);
    if own.is_empty() || own.len() > LONGEST_SKELETON {
        return false;
    }
    let Ok(signature) = function::signature_of(problem) else {
        return false;
    };
    let skeleton = sources::skeleton(language, "", &problem.settings, signature.as_ref());
    own == part_to_fill_in(&skeleton, language)
}

/// Gives a source without its line comments and white space.
fn code_of(source: &str, language: &Language) -> String {
    let is_python = language.extensions.contains(&"py");
    let comment = if is_python { "#" } else { "//" };
    let mut code = String::new();
    for line in source.trim_start_matches('\u{feff}').lines() {
        let before_comment = line.split(comment).next().unwrap_or(line);
        code.extend(before_comment.split_whitespace());
    }
    code
}

fn part_to_fill_in(source: &str, language: &Language) -> String {
    if *language == RUST {
        return first_function(source);
    }
    code_of(source, language)
}

/// Gives the code of a Rust source's first function, or nothing if the rest does not call that.
pub fn first_function(source: &str) -> String {
    let (_, from_name) = source.split_once("\nfn ").unwrap_or_default();
    let (function, rest) = from_name.split_once("\n}").unwrap_or_default();
    let (name, _) = function.split_once('(').unwrap_or_default();
    if !code_of(rest, &RUST).contains(&format!("{name}(")) {
        return String::new();
    }
    code_of(function, &RUST)
}
