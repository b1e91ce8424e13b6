//! Reads a problem from the forms in which users bring it, and writes it into the workspace.
//!
//! Every form is first read into an [`Import`]: a copied text by `pages`, a folder of cases by
//! `folder`, and a problem's folder from testcase.ac by `package`. `http` receives such texts from
//! a browser extension. Only `scaffold` writes to the workspace, and it knows nothing of the forms.

mod folder;
mod form;
pub mod http;
pub mod package;
pub mod pages;
pub mod scaffold;

use std::io::{self, IsTerminal};
use std::path::Path;

pub use form::{Example, Import};
pub use pages::parse;

use crate::process::platform::END_OF_INPUT;
use crate::support::error::{Context, Result};
use crate::support::files::{self, MB};

pub const MAX_TEXT: u64 = 64 * MB;

/// What the user types in place of a path to mean stdin.
const STDIN: &str = "-";

/// Reads a file, a folder of cases or of testcase.ac, or `-` for stdin.
pub fn read(from: &str) -> Result<Import> {
    if from == STDIN {
        let text = files::read_all(io::stdin(), "stdin", MAX_TEXT)?;
        return parse(&text).at("stdin");
    }
    let path = Path::new(from);
    if package::is_package(path) {
        return package::read(path);
    }
    if path.is_dir() {
        return folder::read(path);
    }
    parse(&files::read(path, MAX_TEXT)?).at(from)
}

/// What to tell the user first, if `read` is going to wait for the keyboard.
pub fn prompt(from: &str) -> Option<String> {
    if from != STDIN || !io::stdin().is_terminal() {
        return None;
    }
    Some(format!(
        "Paste the text, then press Enter and {END_OF_INPUT}."
    ))
}
