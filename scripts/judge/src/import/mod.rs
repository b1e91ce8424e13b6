//! Reads a problem's samples from the forms in which users bring them.

pub mod http;
pub mod package;
pub mod pages;
pub mod scaffold;

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

pub use pages::parse;

use crate::problem::cases::{self, Case};
use crate::problem::settings::Settings;
use crate::problem::store::{MAX_FILE, Sample};
use crate::process::platform::END_OF_INPUT;
use crate::support::error::{Context, Result, fail};
use crate::support::files::{self, MB};
use crate::support::text;

pub const MAX_TEXT: u64 = 64 * MB;
const MAX_FOLDER: u64 = 4096 * MB;
const MAX_SAMPLES: usize = 10_000;

const UNKNOWN_EXTRA_TIME: &str =
    "this form does not record 추가 시간 없음; if the page says so, set extra-time = false";

#[derive(Debug, Default, PartialEq)]
pub struct Import {
    pub title: Option<String>,
    /// A folder of cases states no style, as it may hold either kind.
    pub settings: Settings,
    /// The names of a function's parameters.
    pub parameters: Vec<String>,
    pub samples: Vec<Sample>,
    /// Those that lie in files, which may be large.
    pub cases: Vec<Case>,
    /// A folder of testcase.ac, which `package::complete` has yet to take the programs from.
    pub package: Option<PathBuf>,
    /// For the problem's `examples` folder: their names there, and their bytes.
    pub examples: Vec<(String, Vec<u8>)>,
    /// What the user should check or do.
    pub remarks: Vec<String>,
}

/// Reads a file, a folder of cases or of testcase.ac, or `-` for stdin.
pub fn read(from: &str) -> Result<Import> {
    match Path::new(from) {
        _ if from == "-" => parse(&files::read_all(io::stdin(), "stdin", MAX_TEXT)?).at("stdin"),
        folder if package::is_package(folder) => package::read(folder),
        folder if folder.is_dir() => read_folder(folder),
        file => parse(&files::read(file, MAX_TEXT)?).at(from),
    }
}

/// What to tell a user before `read` waits for the keyboard.
pub fn prompt(from: &str) -> Option<String> {
    (from == "-" && io::stdin().is_terminal())
        .then(|| format!("Paste the text, then press Enter and {END_OF_INPUT}."))
}

fn read_folder(folder: &Path) -> Result<Import> {
    let (cases, name) = (cases::nested(folder)?, folder.display());
    let paths = cases
        .iter()
        .flat_map(|case| case.answer.iter().chain([&case.input]));
    let sizes = paths
        .map(|path| files::size(path))
        .collect::<Result<Vec<u64>>>()?;
    if cases.is_empty() {
        return fail(format!(
            "{name} has no cases; expected pairs such as 1.in and 1.out, or input1.txt and output1.txt"
        ));
    } else if cases.len() > MAX_SAMPLES
        || sizes.iter().sum::<u64>() > MAX_FOLDER
        || sizes.iter().any(|&size| size > MAX_FILE)
    {
        return fail(format!(
            "{name} is over the limit of {MAX_SAMPLES} cases, 256 MB a file or 4 GB in all"
        ));
    }
    let unanswered = cases.iter().filter(|case| case.answer.is_none());
    let remarks = unanswered
        .map(|case| format!("{} has no answer file", case.input.display()))
        .collect();
    Ok(Import {
        cases,
        remarks,
        ..Import::default()
    })
}

/// As a site would have it: no BOM, and lines that all end in a line feed.
fn clean(bytes: &[u8]) -> Vec<u8> {
    let mut cleaned = Vec::with_capacity(bytes.len() + 1);
    for line in text::lines(text::without_bom(bytes)) {
        cleaned.extend(line.strip_suffix(b"\r").unwrap_or(line));
        cleaned.push(b'\n');
    }
    cleaned
}
