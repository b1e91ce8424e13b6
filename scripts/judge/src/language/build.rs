//! Builds a submission as the sites do: alone in an empty folder, under the name `Main`.

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;
use std::{fs, mem};

use super::attempt::Attempt;
use super::cache::{BuildKey, Cache, CachedBuild};
use super::columns::Harness;
use super::define::Define;
use super::dependencies::{self, Dependencies};
use super::inline::Manifest;
use super::program::Program;
use super::request::{Purpose, Request};
use super::style::Style;
use super::submission::Submission;
use super::table::Language;
use super::{classes, messages};
use crate::process::{Job, Keeper, Limits};
use crate::support::error::{Context, Result};
use crate::support::files::{self, MB};
use crate::support::json::Value;

/// A program, or the compiler's complaint.
pub type Built = std::result::Result<Program, String>;

/// What a compiler may take.
pub const LIMITS: Limits = Limits {
    cpu: Duration::from_secs(120),
    wall: Duration::from_secs(300),
    memory: 4096 * MB,
    stack: 64 * MB,
    output: u64::MAX >> 1,
};

pub struct Builder {
    cache: Cache,
    /// The user's `-D`, which goes into a solution and not into a tool.
    defines: Vec<Define>,
    /// The crates that a tool may use.
    manifest: Manifest,
    files_read: Mutex<Vec<PathBuf>>,
}

/// One run of a compiler.
struct Compilation {
    ending: CompilerEnding,
    /// Its errors and warnings.
    said: String,
}

#[derive(Clone, Copy, PartialEq)]
enum CompilerEnding {
    Compiled,
    Rejected,
    /// It passed `LIMITS`, as any other attempt would too.
    OverLimit,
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

/// Compiles an attempt, and changes it where the compiler shows that the text needs another.
fn compile_to_fit(
    attempt: &mut Attempt,
    folder: &Path,
    keeper: &mut Keeper,
) -> Result<Compilation> {
    if attempt.language.makes_classes() {
        return compile_classes(attempt, folder, keeper);
    }
    let mut compilation = compile(attempt, folder, keeper)?;
    if compilation.ending == CompilerEnding::Rejected
        && let Some(flag) = attempt.poison
        && compilation.said.contains(flag)
    {
        attempt.poison = None;
        compilation = compile(attempt, folder, keeper)?;
    }
    if compilation.ending == CompilerEnding::Rejected
        && attempt.driver.is_some()
        && messages::has_own_main(&compilation.said)
    {
        attempt.driver = None;
        return compile(attempt, folder, keeper);
    }
    Ok(compilation)
}

/// Compiles Java, and settles the source's name and the class to start.
fn compile_classes(
    attempt: &mut Attempt,
    folder: &Path,
    keeper: &mut Keeper,
) -> Result<Compilation> {
    let request = attempt.request;
    let mut compilation = compile(attempt, folder, keeper)?;
    if let Some(public) = messages::misnamed_public_class(&compilation.said) {
        if !classes::may_have_any_name(request) {
            let rule = classes::rule(request);
            let cause = format!("{rule}; no other may be public, and {public} is");
            return Ok(Compilation::failed(&cause));
        }
        attempt.stem = public.to_owned();
        compilation = compile(attempt, folder, keeper)?;
    }
    if compilation.ending != CompilerEnding::Compiled {
        return Ok(compilation);
    }
    if classes::may_have_any_name(request) {
        let with_main = classes::with_main(folder, &attempt.stem);
        attempt.class = with_main.unwrap_or(attempt.stem.clone());
    }
    if !classes::exists(folder, &attempt.class) {
        return Ok(Compilation::failed(&classes::rule(request)));
    }
    Ok(compilation)
}

/// Writes an attempt's files to `folder`, and runs the compiler there.
fn compile(attempt: &Attempt, folder: &Path, keeper: &mut Keeper) -> Result<Compilation> {
    for file in attempt.files() {
        let path = folder.join(file.name);
        fs::create_dir_all(path.with_file_name("")).at(path.display())?;
        files::replace(&path, file.bytes)?;
    }
    let mut command = vec![files::text_of(&attempt.language.compiler.find()?)];
    command.extend(attempt.arguments());
    let outcome = keeper.run(&Job {
        command,
        limits: LIMITS,
        directory: Some(folder.to_owned()),
        environment: vec![("TMPDIR".to_owned(), files::text_of(keeper.scratch()))],
        isolated: attempt.request.purpose == Purpose::Paste,
        ..Job::default()
    })?;
    if outcome.exceeded.is_some() {
        return Ok(Compilation {
            ending: CompilerEnding::OverLimit,
            said: "error: compiling takes more than 120 s or 4 GB".to_owned(),
        });
    }
    let ending = if outcome.succeeded() {
        CompilerEnding::Compiled
    } else {
        CompilerEnding::Rejected
    };
    let folder_prefix = files::text_of(&folder.join(""));
    Ok(Compilation {
        ending,
        said: outcome.stderr.replace(&folder_prefix, ""),
    })
}

impl Compilation {
    /// A failure that the judge words itself.
    fn failed(cause: &str) -> Compilation {
        Compilation {
            ending: CompilerEnding::Rejected,
            said: format!("error: {cause}"),
        }
    }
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
