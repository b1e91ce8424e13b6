//! An input description, with the file that messages about it name.

use std::path::PathBuf;

use crate::description::Description;
use crate::draft;
use crate::language::Style;
use crate::problem::cases::Case;
use crate::problem::store::MAX_FILE;
use crate::support::error::{Context, Result, fail};
use crate::support::files::{self, MB};
use crate::support::text;

pub struct DescriptionFile {
    pub path: PathBuf,
    pub description: Description,
    /// The page's lines that a draft did not understand. While there are any, an input that fits
    /// the description may still be illegal.
    pub unread: Vec<String>,
    /// Its lines whose comment says that a bound is a guess, as the page gives none.
    pub guesses: Vec<String>,
}

/// What the text of a description turns out to be.
pub enum Described {
    Complete(Box<DescriptionFile>),
    /// It still has a `?`. The message names the first.
    Draft(String),
}

impl DescriptionFile {
    pub fn read(path: PathBuf, style: Style) -> Result<Described> {
        let bytes = files::read(&path, 16 * MB)?;
        DescriptionFile::parse(path, &bytes, style)
    }

    pub fn parse(path: PathBuf, bytes: &[u8], style: Style) -> Result<Described> {
        match Description::parse(bytes, style) {
            Ok(description) => {
                let text = String::from_utf8_lossy(text::without_bom(bytes));
                Ok(Described::Complete(Box::new(DescriptionFile {
                    path,
                    description,
                    unread: unread_lines(&text),
                    guesses: guessed_lines(&text),
                })))
            }
            Err(fault) => {
                let message = format!("{}, {fault}", files::from_here(&path));
                if !fault.unfilled {
                    return fail(message);
                }
                Ok(Described::Draft(message))
            }
        }
    }

    /// Where an input breaks the description, if it does, with the line that it breaks.
    pub fn misfit(&self, input: &[u8]) -> Option<String> {
        let misfit = self.description.read(input).err()?;
        Some(format!(
            "line {}, column {}: {} ({}, line {})",
            misfit.line,
            misfit.column,
            misfit.cause,
            files::from_here(&self.path),
            misfit.description_line
        ))
    }

    /// The same for the first of these cases that does not fit, with its file.
    pub fn first_misfit(&self, cases: &[Case]) -> Result<Option<String>> {
        for case in cases.iter().filter(|case| !case.is_blank()) {
            if let Some(misfit) = self.misfit(&files::read(&case.input, MAX_FILE)?) {
                return Ok(Some(format!("{}, {misfit}", files::from_here(&case.input))));
            }
        }
        Ok(None)
    }

    pub fn generate(&self, seed: u64, size: usize) -> Result<Vec<u8>> {
        self.description
            .generate(seed, size)
            .at(files::from_here(&self.path))
    }
}

fn unread_lines(description: &str) -> Vec<String> {
    description
        .split(['\r', '\n'])
        .filter_map(|line| line.trim_start().strip_prefix(draft::UNREAD))
        .map(|words| words.trim().to_owned())
        .collect()
}

fn guessed_lines(description: &str) -> Vec<String> {
    let has_a_guess = |line: &&str| match line.split_once('#') {
        Some((_, comment)) => comment.to_lowercase().contains("guess"),
        None => false,
    };
    let lines = description.split(['\r', '\n']).filter(has_a_guess);
    lines.map(|line| line.trim().to_owned()).collect()
}
