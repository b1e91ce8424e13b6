//! Reads a problem from the forms in which users bring it, and writes it into the workspace.
//!
//! Every form is first read into an [`Import`]: a copied text by `pages`, a folder of cases by
//! `folder`, and a problem's folder from testcase.ac by `package`. `http` receives such texts from
//! a browser extension. Only `scaffold` writes to the workspace, and it knows nothing of the forms.

mod folder;
pub mod http;
pub mod package;
pub mod pages;
pub mod scaffold;

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

pub use pages::parse;

use crate::problem::cases::Case;
use crate::problem::settings::Settings;
use crate::problem::store::Sample;
use crate::process::platform::END_OF_INPUT;
use crate::support::error::{Context, Result};
use crate::support::files::{self, MB};

pub const MAX_TEXT: u64 = 64 * MB;
const MAX_SAMPLES: usize = 10_000;

/// What the user types in place of a path to mean stdin.
const STDIN: &str = "-";

const UNKNOWN_EXTRA_TIME: &str =
    "this form does not record 추가 시간 없음; if the page says so, set extra-time = false";

/// All that one form tells about a problem.
#[derive(Debug, Default, PartialEq)]
pub struct Import {
    pub title: Option<String>,
    /// A folder of cases states no style here, as it may hold either kind.
    pub settings: Settings,
    /// The names of a function's parameters.
    pub parameters: Vec<String>,
    /// The cases that were read from a text.
    pub samples: Vec<Sample>,
    /// The cases that lie in files, which may be too large to hold in memory.
    pub cases: Vec<Case>,
    /// A folder of testcase.ac, which `package::complete` has yet to take the programs from.
    pub package: Option<PathBuf>,
    pub examples: Vec<Example>,
    /// The page's lines about the input, for `limits.txt`.
    pub limits: Option<String>,
    /// What the user should check or do.
    pub remarks: Vec<String>,
}

/// A file for the problem's `examples` folder.
#[derive(Debug, PartialEq)]
pub struct Example {
    pub name: String,
    pub bytes: Vec<u8>,
}

impl Import {
    fn remark(&mut self, remark: impl Into<String>) {
        self.remarks.push(remark.into());
    }

    fn has_no_cases(&self) -> bool {
        self.samples.is_empty() && self.cases.is_empty()
    }
}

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
