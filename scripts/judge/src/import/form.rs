//! What every form is read into.

use std::collections::BTreeMap;
use std::path::PathBuf;

use crate::problem::cases::Case;
use crate::problem::settings::Settings;
use crate::problem::store::Sample;
use crate::support::text;

pub const MAX_SAMPLES: usize = 10_000;

const LONGEST_TITLE: usize = 200;

pub const UNKNOWN_EXTRA_TIME: &str =
    "this form does not record 추가 시간 없음; if the page says so, set extra-time = false";

pub const INTERACTIVE: &str =
    "the problem is interactive: write an interactor, and name it in Cargo.toml";

/// A parser's result. The error is a message for the user that names the place within the text, and
/// the caller adds the name of the file.
pub type Parsed<T> = std::result::Result<T, String>;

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
    /// By a sample's index, the line from which its answer may be words that only explain it.
    pub doubts: BTreeMap<usize, usize>,
    /// The cases that lie in files, which may be too large to hold in memory.
    pub cases: Vec<Case>,
    /// A folder of testcase.ac, which `package::complete` has yet to take the programs from.
    pub package: Option<PathBuf>,
    pub examples: Vec<Example>,
    /// The page as plain text, without the site's menus.
    pub statement: Option<String>,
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
    pub(super) fn remark(&mut self, remark: impl Into<String>) {
        self.remarks.push(remark.into());
    }

    /// Makes the title a setting, unless the user has given one.
    pub(super) fn state_title(&mut self) {
        if self.settings.title.is_none() {
            self.settings.title = self
                .title
                .as_deref()
                .map(|title| text::clip(title, LONGEST_TITLE));
        }
    }

    pub(super) fn has_no_cases(&self) -> bool {
        self.samples.is_empty() && self.cases.is_empty()
    }
}

pub fn check_sample_count(count: usize) -> Parsed<()> {
    if count > MAX_SAMPLES {
        return Err(format!("more than the limit of {MAX_SAMPLES} samples"));
    }
    Ok(())
}

pub fn sample(input: &str, answer: &str) -> Sample {
    Sample {
        name: None,
        input: clean(input),
        answer: Some(clean(answer)),
    }
}

/// Gives a text as a site would have it: with no BOM, and lines that all end in a line feed.
fn clean(text: &str) -> Vec<u8> {
    let mut cleaned = Vec::with_capacity(text.len() + 1);
    for line in text::lines(text::without_bom(text.as_bytes())) {
        cleaned.extend(line.strip_suffix(b"\r").unwrap_or(line));
        cleaned.push(b'\n');
    }
    cleaned
}
