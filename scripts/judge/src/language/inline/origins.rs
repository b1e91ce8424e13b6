//! The way back from the lines of an inlined text to the user's own files.

use std::path::{Path, PathBuf};

use crate::support::files;

/// rustc's codes for an import, a path or a crate that it cannot find.
const UNRESOLVED: [&str; 3] = ["error[E0432]", "error[E0433]", "error[E0463]"];

/// How rustc, GCC and Clang warn of something that nothing uses.
const UNUSED: [&str; 8] = [
    " never used",
    " never constructed",
    " never read",
    "unused import",
    "unused macro",
    "defined but not used",
    "-Wunused-function",
    "-Wunused-const-variable",
];

#[derive(Clone, Default)]
pub struct Origins {
    /// The source first, then each file that was inlined or was looked for.
    pub files: Vec<PathBuf>,
    /// Where each line of the text came from. It is empty if the text is the source.
    pub(super) lines: Vec<Place>,
    /// For an export, the name under which the text that it was made from was compiled.
    pub(in crate::language) built_as: Option<&'static str>,
    /// Whether the text holds library crates, without which the user's own file does not compile.
    pub(in crate::language) has_crates: bool,
    /// The installed headers that the text includes, and that could not be inlined.
    pub(in crate::language) left_out: Vec<PathBuf>,
    /// How the text may behave otherwise than under the user's own tools.
    pub warnings: Vec<String>,
    /// What may be the cause if the text does not compile.
    pub(super) hints: Vec<String>,
    pub(super) refusals: Vec<Refusal>,
}

/// What to tell the user if the compiler misses a crate.
#[derive(Clone)]
pub struct Refusal {
    /// The names by which code may know the crate.
    pub names: Vec<String>,
    pub message: String,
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

    /// A line of the text as the user knows it, such as `graph.h:7`.
    pub fn name_of_line(&self, line: usize) -> String {
        let place = self.place_of(line);
        format!("{}:{}", self.name_of(place.file), place.line)
    }

    /// The source goes by its bare name, and a library's file by its path.
    pub(super) fn name_of(&self, file: usize) -> String {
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
                Some((line, rest)) => translated += &format!("{}{rest}", self.name_of_line(line)),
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

    /// Starts a compiler's complaint with what inlining may have to do with it, such as why a crate
    /// that it misses was not inlined.
    pub fn with_causes(&self, complaint: &str) -> String {
        let is_unresolved = |line: &&str| UNRESOLVED.iter().any(|code| line.starts_with(code));
        let mut missed = Vec::new();
        for line in complaint.lines().filter(is_unresolved) {
            // In "could not find `a` in `b`", the crate itself was found.
            if line.contains("` in `") {
                continue;
            }
            let quoted = line.split('`').skip(1).step_by(2);
            missed.extend(quoted.filter_map(|path| path.split("::").next()));
        }
        let mut explained = String::new();
        for refusal in &self.refusals {
            if refusal.names.iter().any(|name| missed.contains(&&**name)) {
                explained += &format!("error: {}\n", refusal.message);
            }
        }
        for note in self.warnings.iter().chain(&self.hints) {
            explained += &format!("note: {note}\n");
        }
        explained + complaint
    }

    /// Whether a translated warning only says that a part of a library is not used. That is normal.
    pub fn is_about_unused_library_code(&self, warning: &str) -> bool {
        // `judge run` compiles the source where it lies, and so under its whole path.
        let whole_path = files::text_of(&files::absolute(&self.files[0]));
        let is_in_source = [self.name_of(0), whole_path]
            .iter()
            .any(|name| warning.starts_with(&format!("{name}:")));
        !is_in_source && UNUSED.iter().any(|words| warning.contains(words))
    }
}

/// The number that a text starts with, and the rest of the text.
fn leading_number(text: &str) -> Option<(usize, &str)> {
    let length = text.bytes().take_while(u8::is_ascii_digit).count();
    let (digits, rest) = text.split_at(length);
    Some((digits.parse().ok()?, rest))
}
