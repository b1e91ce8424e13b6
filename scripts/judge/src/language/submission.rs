//! What is submitted: one text, with the files that it came from and a map of its lines.

use std::path::{Path, PathBuf};

use super::Language;
use super::inline::Inliner;
use crate::support::error::{Result, fail};
use crate::support::files::{self, MB};
use crate::support::text;

pub const MAX_SOURCE: u64 = 16 * MB;

/// It is read once, so that what is judged cannot change afterwards.
#[derive(Clone)]
pub struct Submission {
    pub path: PathBuf,
    pub language: &'static Language,
    pub text: Vec<u8>,
    pub origins: Origins,
}

#[derive(Clone, Default)]
pub struct Origins {
    /// The source first, then each file that was inlined or was looked for.
    pub files: Vec<PathBuf>,
    /// For each line of the text, its file's index and its line there. Empty if they are the same.
    pub(super) lines: Vec<(usize, usize)>,
    /// For an export: the name under which the text that it was made from was compiled.
    pub(super) built_as: Option<&'static str>,
}

impl Submission {
    /// Reads a source, and inlines the modules or headers that it names.
    pub fn read(path: &Path, pinned: Option<&'static Language>) -> Result<Submission> {
        let Some(language) = Language::of(path, pinned) else {
            let known = Language::all_extensions().collect::<Vec<_>>().join(", .");
            return fail(format!(
                "{}: expected a file that ends in one of .{known}",
                path.display()
            ));
        };
        let source = files::read(path, MAX_SOURCE)?;
        let source = text::without_bom(&source);
        let (text, origins) = match language.inliner {
            Some(expand) => Inliner::run(expand, path, source),
            None => (
                source.to_vec(),
                Origins {
                    files: vec![path.to_owned()],
                    ..Origins::default()
                },
            ),
        };
        Ok(Submission {
            path: path.to_owned(),
            language,
            text,
            origins,
        })
    }

    pub fn mentions(&self, words: &str) -> bool {
        String::from_utf8_lossy(&self.text).contains(words)
    }

    /// It has a `solution` function, by the look of it.
    pub fn names_solution(&self) -> bool {
        ["solution(", "solution (", "solution ="]
            .iter()
            .any(|words| self.mentions(words))
    }

    /// The files of this machine that its strings name, looked for in `folders`.
    pub fn local_files(&self, folders: &[&Path]) -> Vec<String> {
        const EVERYWHERE: [&str; 5] = ["/dev/", "/proc/", "/sys/", "/bin/", "/usr/"];
        let exists = |name: &str| match name.strip_prefix("~/").zip(std::env::home_dir()) {
            Some((rest, home)) => home.join(rest).is_file(),
            None => folders.iter().any(|folder| folder.join(name).is_file()),
        };
        let text = String::from_utf8_lossy(&self.text);
        let mut names: Vec<&str> = text.split(['"', '\'', '`']).collect();
        names.retain(|name| (2..300).contains(&name.len()) && !name.contains('\n'));
        names.sort_unstable();
        names.dedup();
        names.retain(|name| !EVERYWHERE.iter().any(|top| name.starts_with(top)) && exists(name));
        names.into_iter().map(String::from).collect()
    }

    /// As it behaves where the files at these absolute paths do not exist.
    pub fn without_files(&self, paths: &[String]) -> Submission {
        let Ok(text) = str::from_utf8(&self.text) else {
            return self.clone();
        };
        let hide =
            |text: String, path: &String| text.replace(path, &format!("{path}.not-on-the-site"));
        Submission {
            text: paths.iter().fold(text.to_owned(), hide).into(),
            ..self.clone()
        }
    }
}

impl Origins {
    /// The file and line that a line of the text came from.
    fn of(&self, line: usize) -> (String, usize) {
        match self
            .lines
            .get(line.wrapping_sub(1))
            .copied()
            .unwrap_or((0, line))
        {
            (0, line) => (files::name_of(&self.files[0]), line),
            (file, line) => (files::from_here(&self.files[file]), line),
        }
    }

    /// Turns each `BUILT:LINE` in a message into the user's own file and line.
    pub fn translate(&self, message: &str, built: &str) -> String {
        let mut pieces = message.split(built);
        let mut translated = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            translated += &match piece.strip_prefix(':').and_then(leading_number) {
                Some((line, rest)) => {
                    let (file, line) = self.of(line);
                    format!("{file}:{line}{rest}")
                }
                None => files::name_of(&self.files[0]) + piece,
            };
        }
        translated
    }

    /// Renumbers the lines of code that a compiler quotes, as in `12 | let x`.
    pub fn renumber(&self, message: &str) -> String {
        let renumber = |row: &str| match leading_number(row.trim_start()) {
            Some((line, rest)) if rest.starts_with(" |") => {
                format!("{:1$}{rest}", self.of(line).1, row.len() - rest.len())
            }
            _ => row.to_owned(),
        };
        message.split_inclusive('\n').map(renumber).collect()
    }
}

fn leading_number(text: &str) -> Option<(usize, &str)> {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    Some((digits.parse().ok()?, rest))
}
