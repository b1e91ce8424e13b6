//! The way back from the lines of an inlined text to the user's own files.

use std::path::{Path, PathBuf};

use crate::support::files;

#[derive(Clone, Default)]
pub struct Origins {
    /// The source first, then each file that was inlined or was looked for.
    pub files: Vec<PathBuf>,
    /// Where each line of the text came from. It is empty if the text is the source.
    pub(super) lines: Vec<Place>,
    /// For an export, the name under which the text that it was made from was compiled.
    pub(in crate::language) built_as: Option<&'static str>,
}

#[derive(Clone, Copy)]
pub struct Place {
    /// An index into `Origins::files`.
    pub file: usize,
    /// The first line is 1.
    pub line: usize,
}

impl Place {
    pub fn start_of(file: usize) -> Place {
        Place { file, line: 1 }
    }
}

impl Origins {
    /// The origins of a text into which nothing has been inlined.
    pub fn of_file(path: &Path) -> Origins {
        Origins {
            files: vec![path.to_owned()],
            ..Origins::default()
        }
    }

    /// Adds a file unless it is known, and gives its index.
    pub(super) fn note(&mut self, path: &Path) -> usize {
        let path = files::absolute(path);
        let is_same = |file: &PathBuf| file.as_os_str() == path.as_os_str();
        if let Some(index) = self.files.iter().position(is_same) {
            return index;
        }
        self.files.push(path);
        self.files.len() - 1
    }

    fn place_of(&self, line: usize) -> Place {
        let recorded = line.checked_sub(1).and_then(|index| self.lines.get(index));
        recorded.copied().unwrap_or(Place { file: 0, line })
    }

    /// The source goes by its bare name, and a library's file by its path.
    fn name_of(&self, file: usize) -> String {
        match file {
            0 => files::name_of(&self.files[0]),
            _ => files::from_here(&self.files[file]),
        }
    }

    /// Turns each `BUILT:LINE` in a message into the user's own file and line.
    pub fn translate(&self, message: &str, built: &str) -> String {
        let mut pieces = message.split(built);
        let mut translated = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            match piece.strip_prefix(':').and_then(leading_number) {
                Some((line, rest)) => {
                    let place = self.place_of(line);
                    translated += &format!("{}:{}{rest}", self.name_of(place.file), place.line);
                }
                None => translated += &format!("{}{piece}", self.name_of(0)),
            }
        }
        translated
    }

    /// Renumbers the lines of code that a compiler quotes, as in `12 | let x`.
    pub fn renumber(&self, message: &str) -> String {
        let mut renumbered = String::new();
        for row in message.split_inclusive('\n') {
            match leading_number(row.trim_start()) {
                Some((line, code)) if code.starts_with(" |") => {
                    let width = row.len() - code.len();
                    renumbered += &format!("{:width$}{code}", self.place_of(line).line);
                }
                _ => renumbered += row,
            }
        }
        renumbered
    }
}

/// The number that a text starts with, and the rest of the text.
fn leading_number(text: &str) -> Option<(usize, &str)> {
    let length = text.bytes().take_while(u8::is_ascii_digit).count();
    let (digits, rest) = text.split_at(length);
    Some((digits.parse().ok()?, rest))
}
