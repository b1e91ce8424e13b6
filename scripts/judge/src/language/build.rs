//! Builds a submission as the sites do: alone in an empty folder, under the name `Main`.

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::{fs, mem};

use super::attempt::Attempt;
use super::cache::{BuildKey, Cache, CachedBuild};
use super::columns::Harness;
use super::compile::{Compilation, CompilerEnding, compile_to_fit};
use super::define::Define;
use super::dependencies::{self, Dependencies};
use super::inline::Manifest;
use super::messages;
use super::program::Program;
use super::request::{Purpose, Request};
use super::style::Style;
use super::submission::Submission;
use super::table::Language;
use crate::process::Keeper;
use crate::support::error::{Context, Result};
use crate::support::files;
use crate::support::json::Value;

/// A program, or the compiler's complaint.
pub type Built = std::result::Result<Program, String>;

pub struct Builder {
    cache: Cache,
    /// The user's `-D`, which goes into a solution and not into a tool.
    defines: Vec<Define>,
    /// The crates that a tool may use.
    manifest: Manifest,
    files_read: Mutex<Vec<PathBuf>>,
}

impl Builder {
    pub fn new(target_directory: Option<&Path>) -> Builder {
        Builder {
            cache: Cache::new(target_directory),
            defines: Vec::new(),
            manifest: Manifest::default(),
            files_read: Mutex::default(),
        }
    }

    pub fn defining(self, defines: Vec<Define>) -> Builder {
        Builder { defines, ..self }
    }

    pub fn with_manifest(self, manifest: Manifest) -> Builder {
        Builder { manifest, ..self }
    }

    /// Every file that the builds so far depend on, which is what `--watch` watches.
    pub fn files_read(&self) -> Vec<PathBuf> {
        self.files_read.lock().expect("no holder panics").clone()
    }

    fn note_read(&self, files: &[PathBuf]) {
        let mut files_read = self.files_read.lock().expect("no holder panics");
        files_read.extend_from_slice(files);
    }

    /// Remembers, for the next command, that a failure of this file needed its quick checked build.
    pub fn note_failure(&self, submission: &Submission) {
        let _ = fs::create_dir(self.cache.failure_mark(&submission.path));
    }

    /// Whether `note_failure` was called for this file since the last call of this.
    pub fn take_failure(&self, submission: &Submission) -> bool {
        fs::remove_dir(self.cache.failure_mark(&submission.path)).is_ok()
    }

    /// Builds a checker or its like. A file that is in none of our languages is run as it is.
    pub fn tool(&self, path: &Path, style: Style, keeper: &mut Keeper) -> Result<Built> {
        self.note_read(&[path.to_owned()]);
        if Language::of(path, None).is_none() {
            fs::metadata(path).at(path.display())?;
            let command = vec![files::text_of(&files::absolute(path))];
            return Ok(Ok(Program::command(command)));
        }
        self.build_tool(path, Purpose::Tool, style, keeper)
    }

    /// Builds a tool with checks for overflows and bad indexes. There is no such build if its
    /// language has no checks, or if they do not compile on this machine.
    ///
    /// It is to be run with [`Program::environment_for_checks`] and [`Program::room_for_checks`].
    pub fn checked_tool(
        &self,
        path: &Path,
        style: Style,
        keeper: &mut Keeper,
    ) -> Result<Option<Program>> {
        let has_checks = Language::of(path, None).is_some_and(|row| row.native().is_some());
        if !has_checks {
            return Ok(None);
        }
        let built = self.build_tool(path, Purpose::CheckedTool, style, keeper)?;
        Ok(built.ok())
    }

    fn build_tool(
        &self,
        path: &Path,
        purpose: Purpose,
        style: Style,
        keeper: &mut Keeper,
    ) -> Result<Built> {
        let submission = Submission::read_with(path, None, &self.manifest)?;
        // Without a `solution` to call, it reads the case from stdin.
        let style = if submission.names_solution() {
            style
        } else {
            Style::Stdin
        };
        let request = Request {
            submission: &submission,
            purpose,
            style,
            site: None,
        };
        self.build(request, keeper)
    }

    /// Gives the cached build of a request, or else a new one.
    pub fn build(&self, request: Request, keeper: &mut Keeper) -> Result<Built> {
        let mut submission = request.submission;
        let with_panic_places;
        if request.purpose == Purpose::Debugging && submission.origins.has_crates {
            with_panic_places = submission.with_panic_places();
            submission = &with_panic_places;
        }
        let request = Request {
            submission,
            ..request
        };
        self.note_read(&submission.origins.files);
        self.note_read(submission.language.compiler.version_file().as_slice());
        let compiler = submission.language.compiler.find();
        let compiler = compiler.at(submission.path.display())?;
        let attempts = if request.purpose.is_tool() {
            Attempt::all(request, &[])
        } else {
            Attempt::all(request, &self.defines)
        };
        let key = key_of(request, &attempts, &compiler);

        // A paste's build does not list the system's headers, so it could not notice their change.
        if request.purpose != Purpose::Paste
            && let Some(cached) = self.cache.find(&key)
            && let Some(attempt) = attempt_behind(&cached, &attempts)
        {
            self.note_read(&cached.dependencies.files);
            let said = cached.notes["said"].unquoted();
            return Ok(Ok(Program::new(&attempt, &cached.folder, &said)?));
        }
        self.build_anew(attempts, &key, keeper)
    }

    /// Makes each attempt in turn, until one compiles.
    fn build_anew(
        &self,
        attempts: Vec<Attempt>,
        key: &BuildKey,
        keeper: &mut Keeper,
    ) -> Result<Built> {
        let build = self.cache.start(key)?;
        let mut complaints = Vec::new();
        for mut attempt in attempts {
            let compilation = compile_to_fit(&mut attempt, &build.folder, keeper)?;
            let dependencies = Dependencies::listed_in(&build.folder);
            self.note_read(&dependencies.files);

            let Compilation { ending, said } = compilation;
            if ending == CompilerEnding::OverLimit {
                return Ok(Err(said));
            }
            if ending == CompilerEnding::Rejected {
                if messages::lacks_main(&said) {
                    return Ok(Err(missing_main(attempt.request)));
                }
                complaints.push(complaint(&attempt, &said));
                continue;
            }
            if attempt.request.purpose == Purpose::Paste
                && let Some(complaint) = missing_on_site(attempt.request.submission, &dependencies)
            {
                return Ok(Err(complaint));
            }
            build.finish(notes_on(&attempt, &said), &dependencies)?;
            let mut program = Program::new(&attempt, &build.folder, &said)?;
            program.just_built = true;
            return Ok(Ok(program));
        }
        Ok(Err(messages::most_telling(complaints)))
    }
}

fn key_of(request: Request, attempts: &[Attempt], compiler: &Path) -> BuildKey {
    let submission = request.submission;
    let path = files::absolute(&submission.path);
    let inputs_of_attempts: Vec<_> = attempts
        .iter()
        .map(|attempt| (attempt.files(), attempt.arguments()))
        .collect();
    let compiler = dependencies::compiler_identity(compiler);
    // Warnings are shown with a new build, so a new warning needs one.
    let warnings = &submission.origins.warnings;
    BuildKey {
        slot: files::hash((path, mem::discriminant(&request.purpose))),
        content: files::hash((inputs_of_attempts, &submission.text, compiler, warnings)),
    }
}

/// The complaint, if a paste's build has read a file that the site does not have.
fn missing_on_site(submission: &Submission, read: &Dependencies) -> Option<String> {
    let left_out = &submission.origins.left_out;
    if left_out.is_empty() {
        let file = files::from_here(read.files.first()?);
        return Some(format!(
            "error: it needs {file}, which the site does not have"
        ));
    }
    let header = left_out.iter().find(|header| read.files.contains(header))?;
    Some(format!(
        "error: it needs {}, which the site may lack; that library cannot be inlined, \
         since it is too large or has `#include MACRO`",
        files::from_here(header)
    ))
}

/// What is kept with a build, so that its `Program` can be made again without the compiler.
fn notes_on(attempt: &Attempt, said: &str) -> Value {
    Value::object([
        ("language", attempt.language.name.into()),
        ("stem", attempt.stem.as_str().into()),
        ("class", attempt.class.as_str().into()),
        ("driven", Value::Bool(attempt.driver.is_some())),
        ("said", said.into()),
    ])
}

/// The attempt that made a cached build, as `notes_on` described it.
fn attempt_behind<'a>(cached: &CachedBuild, attempts: &[Attempt<'a>]) -> Option<Attempt<'a>> {
    let language = cached.notes["language"].unquoted();
    let mut attempt = attempts
        .iter()
        .find(|attempt| attempt.language.name == language)?
        .clone();
    attempt.stem = cached.notes["stem"].unquoted();
    attempt.class = cached.notes["class"].unquoted();
    if !cached.notes["driven"].is_true() {
        attempt.driver = None;
    }
    Some(attempt)
}

/// The errors among what the compiler said, with files and lines as the user knows them.
fn complaint(attempt: &Attempt, said: &str) -> String {
    let origins = &attempt.request.submission.origins;
    let errors = origins.renumber(&messages::errors(said));
    origins.with_causes(&origins.translate(&errors, &attempt.source_name()))
}

/// Our words for a missing `main`, since a linker's are hard to read.
fn missing_main(request: Request) -> String {
    let language = request.submission.language;
    if request.style == Style::Function && language.harness == Harness::OwnMain {
        return format!(
            "error: there is no main, and the judge cannot call `solution` in {}; \
             add a main that reads the case from stdin, or use C++",
            language.on_the_site
        );
    }
    "error: there is no main function".to_owned()
}
