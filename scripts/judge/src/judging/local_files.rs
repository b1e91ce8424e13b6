//! Notices that a failed solution uses a file in place of stdin or stdout.
//!
//! C's `freopen("input.txt", "r", stdin)` fails in silence where there is no such file. The text
//! cannot tell whether that line ran, as it mostly stands behind an `#ifdef` or an `if`. So each
//! string that looks like a file's name is tried: the solution runs again with the case in that
//! file. It needs the file if it then takes its input from there, and did not take it from stdin.

use std::collections::HashSet;
use std::fs;
use std::path::{Component, Path};
use std::sync::Mutex;

use super::finding::{Finding, Verdict};
use super::launch::launch;
use crate::language::{Program, Submission};
use crate::process::{Job, Keeper};
use crate::support::error::{Context, Result};
use crate::support::files::{self, MB};

const NAMES_TRIED: usize = 4;
/// A trial runs this far down in its folder, so that a name may start with two `../`.
const WORKING_FOLDER: &str = "a/b";

/// A run of a solution that did not pass.
pub struct Attempt<'a> {
    pub source: &'a Submission,
    pub program: &'a Program,
    pub job: &'a Job,
    /// The verdict on a run that crashed or passed a limit.
    pub ending: Option<Verdict>,
    pub output: &'a Path,
}

/// What is known of one solution. The trials are made once, on its first failure.
#[derive(Default)]
pub struct LocalFiles(Mutex<Need>);

#[derive(Default)]
enum Need {
    #[default]
    Untried,
    Nothing,
    File(String),
}

impl LocalFiles {
    /// Makes the finding RE if the solution needs a file, and names one that it printed to.
    pub fn blame(
        &self,
        finding: &mut Finding,
        attempt: &Attempt,
        keeper: &mut Keeper,
    ) -> Result<()> {
        let (Some(input), Some(folder)) = (&attempt.job.input, &attempt.job.directory) else {
            return Ok(());
        };
        let mut need = self.0.lock().expect("no holder panics");
        if matches!(*need, Need::Untried) {
            *need = find_need(attempt, input, folder, keeper)?;
        }
        if let Need::File(name) = &*need {
            let mut detail = format!("it reads the file {name}, which the site does not have");
            if finding.verdict == Verdict::Re {
                detail += &format!("; {}", finding.detail);
            }
            finding.verdict = Verdict::Re;
            finding.detail = detail;
            finding.calm_detail = None;
            finding.difference = None;
        }
        if attempt.ending.is_none()
            && files::size(attempt.output)? == 0
            && let Some(written) = files::list(folder)?.first()
        {
            if finding.verdict == Verdict::Na {
                finding.verdict = Verdict::Wa;
                finding.detail.clear();
            }
            let name = files::name_of(written);
            finding.add_detail(&format!(
                "it wrote the file {name}, but the site reads only stdout"
            ));
        }
        Ok(())
    }
}

fn find_need(attempt: &Attempt, input: &Path, folder: &Path, keeper: &mut Keeper) -> Result<Need> {
    let mut names = file_names(attempt.source);
    // A file that the run made is none that it missed.
    names.retain(|name| !folder.join(name).exists());
    if names.is_empty() {
        return Ok(Need::Nothing);
    }
    let first = Behaviour::of(attempt.ending, attempt.output, folder, None)?;
    let mut run =
        |file: Option<&str>, stdin: Option<&Path>| trial(attempt, input, file, stdin, keeper);
    for name in names {
        let with_file = run(Some(&name), Some(input))?;
        if with_file == first || run(Some(&name), None)? != with_file {
            continue;
        }
        // Some solutions take the file only if it is there, and then print more.
        let falls_back_on_stdin = run(None, None)? != first && run(None, Some(input))? == first;
        if !falls_back_on_stdin {
            return Ok(Need::File(name));
        }
    }
    Ok(Need::Nothing)
}

/// The strings of a source that may be relative paths. Those that are files here come first.
fn file_names(source: &Submission) -> Vec<String> {
    let text = String::from_utf8_lossy(&source.text);
    let mut names = source.local_files(&[Path::new(".")]);
    for string in text.split(['"', '\'', '`']) {
        if looks_like_a_file(string) {
            names.push(string.to_owned());
        }
    }
    let mut seen = HashSet::new();
    names.retain(|name| stays_in_trial_folder(Path::new(name)) && seen.insert(name.clone()));
    names.truncate(NAMES_TRIED);
    names
}

fn looks_like_a_file(string: &str) -> bool {
    const LONGEST: usize = 100;
    let Some((stem, extension)) = string.rsplit_once('.') else {
        return false;
    };
    let is_plain = |c: char| c.is_alphanumeric() || "_-./".contains(c);
    string.len() <= LONGEST
        && !stem.is_empty()
        && stem.chars().all(is_plain)
        && ["txt", "in", "inp", "dat", "input"].contains(&extension.to_lowercase().as_str())
}

fn stays_in_trial_folder(name: &Path) -> bool {
    let mut steps_up = 0;
    for component in name.components() {
        match component {
            Component::Prefix(_) | Component::RootDir => return false,
            Component::ParentDir => steps_up += 1,
            Component::CurDir | Component::Normal(_) => {}
        }
    }
    steps_up <= Path::new(WORKING_FOLDER).components().count()
}

/// Runs the solution with a copy of `input` in `file`, and with `stdin`.
fn trial(
    attempt: &Attempt,
    input: &Path,
    file: Option<&str>,
    stdin: Option<&Path>,
    keeper: &mut Keeper,
) -> Result<Behaviour> {
    let top = keeper.file("trial");
    let _ = fs::remove_dir_all(&top);
    let folder = top.join(WORKING_FOLDER);
    fs::create_dir_all(&folder).at(folder.display())?;
    let copy = file.map(|name| folder.join(name));
    if let Some(copy) = &copy {
        // A name that no file can have leaves the folder empty, and so changes nothing.
        let _ = fs::create_dir_all(copy.with_file_name(""));
        let _ = fs::copy(input, copy);
    }
    let job = Job {
        input: stdin.map(Path::to_owned),
        directory: Some(folder.clone()),
        ..attempt.job.clone()
    };
    let run = launch(attempt.program, job, "trial-output", keeper)?;
    let ending = run.failure.map(|failure| failure.verdict);
    Behaviour::of(ending, &run.output, &folder, copy.as_deref())
}

/// What a run did, as far as two runs are compared.
#[derive(PartialEq)]
enum Behaviour {
    Failed(Verdict),
    /// The start of what it wrote, to stdout or to files.
    Wrote(Vec<u8>),
}

impl Behaviour {
    /// `given` is a file in `folder` that the run did not write.
    fn of(
        ending: Option<Verdict>,
        output: &Path,
        folder: &Path,
        given: Option<&Path>,
    ) -> Result<Behaviour> {
        if let Some(verdict) = ending {
            return Ok(Behaviour::Failed(verdict));
        }
        let mut written = files::read_start(output, MB as usize)?;
        for path in files::list(folder)? {
            if written.len() < MB as usize && path.is_file() && Some(path.as_path()) != given {
                written.extend(files::read_start(&path, MB as usize).unwrap_or_default());
            }
        }
        Ok(Behaviour::Wrote(written))
    }
}
