//! What is submitted: one text, with the files that it came from and a map of its lines.

use std::ops::Range;
use std::path::{Path, PathBuf};

use super::inline::{Inlined, Inlining, MAX_SOURCE, Manifest, Origins, c, rust};
use super::table::Language;
use crate::support::error::{Result, fail};
use crate::support::{files, text};

/// The site has these folders too.
const SYSTEM_FOLDERS: [&str; 5] = ["/dev/", "/proc/", "/sys/", "/bin/", "/usr/"];
/// A string of another length is not taken for the name of a file.
const FILE_NAME_LENGTHS: Range<usize> = 2..300;

/// A submission is read once, so that what is judged cannot change afterwards.
#[derive(Clone)]
pub struct Submission {
    pub path: PathBuf,
    pub language: &'static Language,
    pub text: Vec<u8>,
    pub origins: Origins,
}

impl Submission {
    /// Reads a source, and inlines the modules or headers that it names.
    pub fn read(path: &Path, pinned: Option<&'static Language>) -> Result<Submission> {
        Submission::read_with(path, pinned, &Manifest::default())
    }

    /// Reads a source that may also use the crates that a problem's manifest names.
    pub fn read_with(
        path: &Path,
        pinned: Option<&'static Language>,
        manifest: &Manifest,
    ) -> Result<Submission> {
        let Some(language) = Language::of(path, pinned) else {
            let known = Language::all_extensions().collect::<Vec<_>>().join(", .");
            return fail(format!(
                "{}: expected a file that ends in one of .{known}",
                path.display()
            ));
        };
        let source = files::read(path, MAX_SOURCE)?;
        let source = text::without_bom(&source);
        let Inlined { text, origins } = match language.inlining {
            Some(Inlining::Rust) => rust::inline(path, source, manifest),
            Some(Inlining::Headers(dialect)) => {
                let compiler = c::Compiler {
                    path: language.compiler.find().ok(),
                    arguments: language.build,
                    dialect,
                };
                c::inline(path, source, &compiler)
            }
            None => Inlined {
                text: source.to_vec(),
                origins: Origins::of_file(path),
            },
        };
        Ok(Submission {
            path: path.to_owned(),
            language,
            text,
            origins,
        })
    }

    /// What `judge run` builds of a source with crates, which cannot be compiled where it lies.
    pub(super) fn with_panic_places(&self) -> Submission {
        Submission {
            text: rust::with_panic_places(&self.text, &self.origins),
            ..self.clone()
        }
    }

    pub fn mentions(&self, words: &str) -> bool {
        String::from_utf8_lossy(&self.text).contains(words)
    }

    /// Whether it has a `solution` function, by the look of it.
    pub fn names_solution(&self) -> bool {
        let text = String::from_utf8_lossy(&self.text);
        text.match_indices("solution").any(|(start, name)| {
            let is_in_word = text[..start].ends_with(|c: char| c.is_alphanumeric() || c == '_');
            let after = &text[start + name.len()..];
            !is_in_word && ["(", " (", " ="].iter().any(|next| after.starts_with(next))
        })
    }

    /// The files of this machine that its strings name. A relative name is looked for in `folders`.
    pub fn local_files(&self, folders: &[&Path]) -> Vec<String> {
        let text = String::from_utf8_lossy(&self.text);
        let strings = text.split(['"', '\'', '`']);
        let mut names: Vec<&str> = strings.filter(|name| may_name_local_file(name)).collect();
        names.sort_unstable();
        names.dedup();
        names.retain(|name| is_file(name, folders));
        names.into_iter().map(String::from).collect()
    }

    /// The submission as it behaves where the files at these absolute paths do not exist.
    pub fn without_files(&self, paths: &[String]) -> Submission {
        let mut submission = self.clone();
        if let Ok(mut text) = String::from_utf8(self.text.clone()) {
            for path in paths {
                text = text.replace(path, &format!("{path}.not-on-the-site"));
            }
            submission.text = text.into_bytes();
        }
        submission
    }
}

fn may_name_local_file(string: &str) -> bool {
    FILE_NAME_LENGTHS.contains(&string.len())
        && !string.contains('\n')
        && !SYSTEM_FOLDERS.iter().any(|top| string.starts_with(top))
}

fn is_file(name: &str, folders: &[&Path]) -> bool {
    if let Some(rest) = name.strip_prefix("~/")
        && let Some(home) = std::env::home_dir()
    {
        return home.join(rest).is_file();
    }
    folders.iter().any(|folder| folder.join(name).is_file())
}
