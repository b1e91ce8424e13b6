//! Builds a submission as the sites do: alone in an empty folder, under the name `Main`.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use super::cache::{self, Cache, Inputs, Key};
use super::table::{Harness, Language, Product};
use super::{Program, Site, Style, Submission, export, messages};
use crate::process::{Job, Keeper, Limits};
use crate::support::error::{Context, Result};
use crate::support::files::{self, MB};
use crate::support::json::Value;

/// A program, or the compiler's complaint.
pub type Built = std::result::Result<Program, String>;

#[derive(Clone, Copy, PartialEq, Hash)]
pub enum Purpose {
    /// As the site builds it.
    Solution,
    /// The same, with nothing of the user's environment and no file but the text.
    Paste,
    /// With checks for overflows and bad indexes. A quick one is sooner built, and runs slower.
    Checked { quick: bool },
    /// With checks, and from the user's own files, as nothing translates what it prints.
    Debugging,
    /// A checker or its like. It is never submitted, so it may use the files beside it.
    Tool,
    /// A WebAssembly module, whose path stands in place of a command.
    Export,
}

#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub submission: &'a Submission,
    pub purpose: Purpose,
    pub style: Style,
    pub site: Option<Site>,
}

/// One way to compile a request.
#[derive(Clone)]
pub(super) struct Attempt {
    pub language: &'static Language,
    /// The source's name in the build, without its extension.
    pub stem: String,
    /// It is built with the driver that calls `solution`.
    pub driven: bool,
}

pub const LIMITS: Limits = Limits {
    cpu: Duration::from_secs(120),
    wall: Duration::from_secs(300),
    memory: 4096 * MB,
    stack: 64 * MB,
    output: u64::MAX >> 1,
};

pub struct Builder {
    cache: Cache,
    read: Mutex<Vec<PathBuf>>,
}

impl Builder {
    pub fn new(target_directory: Option<&Path>) -> Builder {
        Builder {
            cache: Cache::new(target_directory),
            read: Mutex::default(),
        }
    }

    /// Every file that the builds so far depend on.
    pub fn files_read(&self) -> Vec<PathBuf> {
        self.read.lock().expect("no holder panics").clone()
    }

    fn note(&self, files: &[PathBuf]) {
        self.read
            .lock()
            .expect("no holder panics")
            .extend_from_slice(files);
    }

    /// Remembers that a failure of this file needed its quick checked build.
    pub fn note_failure(&self, submission: &Submission) {
        let _ = fs::create_dir(self.cache.mark(&submission.path));
    }

    /// Whether that was noted since the last call.
    pub fn take_failure(&self, submission: &Submission) -> bool {
        fs::remove_dir(self.cache.mark(&submission.path)).is_ok()
    }

    /// A checker or its like: a file of code, or else a program that is ready to run.
    pub fn tool(&self, path: &Path, style: Style, keeper: &mut Keeper) -> Result<Built> {
        self.note(&[path.to_owned()]);
        if Language::of(path, None).is_none() {
            files::size(path)?;
            return Ok(Ok(Program::command(vec![files::text_of(
                &files::absolute(path),
            )])));
        }
        let submission = &Submission::read(path, None)?;
        // Without a `solution` to call, it reads the case from stdin.
        let style = if submission.names_solution() {
            style
        } else {
            Style::Stdin
        };
        self.build(
            Request {
                submission,
                purpose: Purpose::Tool,
                style,
                site: None,
            },
            keeper,
        )
    }

    pub fn build(&self, request: Request, keeper: &mut Keeper) -> Result<Built> {
        let Request {
            submission,
            purpose,
            ..
        } = request;
        self.note(&submission.origins.files);
        let compiler = submission
            .language
            .compiler
            .find()
            .at(submission.path.display())?;
        let mut attempts = request.attempts();
        let recipes: Vec<_> = attempts
            .iter()
            .map(|a| (request.files(a), request.arguments(a)))
            .collect();
        let key = Key {
            slot: files::hash((
                files::absolute(&submission.path),
                std::mem::discriminant(&purpose),
            )),
            content: files::hash((
                recipes,
                &submission.text,
                cache::compiler_identity(&compiler),
            )),
        };
        // A paste's build does not list the system's headers, so it could not notice their change.
        if let Some((folder, notes, inputs)) =
            self.cache.find(&key).filter(|_| purpose != Purpose::Paste)
            && let Some(attempt) = notes["attempt"]
                .as_int()
                .and_then(|at| attempts.get_mut(at as usize))
        {
            self.note(&inputs.files);
            attempt.driven = notes["driven"].is_true();
            return Program::new(request, attempt, &folder, &notes["said"].unquoted()).map(Ok);
        }

        let folder = self.cache.start(&key)?;
        let started = files::modified(&folder).unwrap_or(std::time::UNIX_EPOCH);
        let mut complaints = Vec::new();
        for (index, attempt) in attempts.iter_mut().enumerate() {
            let mut compiled = compile(request, attempt, &compiler, &folder, keeper)?;
            if attempt.driven
                && compiled
                    .as_ref()
                    .is_err_and(|said| messages::has_own_main(said))
            {
                attempt.driven = false;
                compiled = compile(request, attempt, &compiler, &folder, keeper)?;
            }
            let inputs = Inputs::listed(&folder);
            self.note(&inputs.files);
            match (compiled, inputs.files.first()) {
                (Ok(_), Some(file)) if purpose == Purpose::Paste => {
                    let file = files::from_here(file);
                    return Ok(Err(format!(
                        "error: it needs {file}, which the site does not have"
                    )));
                }
                (Ok(said), _) => {
                    let notes = Value::object([
                        ("attempt", (index as u64).into()),
                        ("driven", Value::Bool(attempt.driven)),
                        ("said", said.as_str().into()),
                    ]);
                    self.cache.finish(&folder, &notes, &inputs, started)?;
                    let program = Program::new(request, attempt, &folder, &said)?;
                    return Ok(Ok(Program {
                        just_built: true,
                        ..program
                    }));
                }
                (Err(said), _) if messages::lacks_main(&said) => {
                    return Ok(Err(request.without_main()));
                }
                (Err(said), _) => {
                    let said = submission.origins.renumber(&messages::errors(&said));
                    complaints.push(submission.origins.translate(&said, &attempt.main()));
                }
            }
        }
        Ok(Err(complaints
            .into_iter()
            .min_by_key(|said| messages::error_count(said))
            .unwrap_or_default()))
    }
}

/// What the compiler said: as an error, if it made no program.
fn compile(
    request: Request,
    attempt: &Attempt,
    compiler: &Path,
    folder: &Path,
    keeper: &mut Keeper,
) -> Result<std::result::Result<String, String>> {
    for (name, bytes) in request.files(attempt) {
        files::replace(&folder.join(name), bytes)?;
    }
    let outcome = keeper.run(&Job {
        command: [vec![files::text_of(compiler)], request.arguments(attempt)].concat(),
        limits: LIMITS,
        directory: Some(folder.to_owned()),
        environment: vec![("TMPDIR".to_owned(), files::text_of(keeper.scratch()))],
        isolated: request.purpose == Purpose::Paste,
        ..Job::default()
    })?;
    let said = outcome
        .stderr
        .replace(&files::text_of(&folder.join("")), "");
    let class = format!("{}.class", attempt.stem);
    let needs_class = matches!(attempt.language.product, Product::Classes { .. });
    Ok(if outcome.exceeded.is_some() {
        Err("error: compiling takes more than 120 s or 4 GB".to_owned())
    } else if !outcome.succeeded() {
        Err(said)
    } else if needs_class && !fs::exists(folder.join(class)).unwrap_or(false) {
        Err(format!(
            "error: the site starts the class {}, which must be there and in no package",
            attempt.stem
        ))
    } else {
        Ok(said)
    })
}

impl Attempt {
    pub fn main(&self) -> String {
        // Baekjoon's name for C++, and so the one that its driver includes.
        let extensions = self.language.extensions;
        format!(
            "{}.{}",
            self.stem,
            if extensions.contains(&"cc") {
                "cc"
            } else {
                extensions[0]
            }
        )
    }

    pub fn driver(&self) -> Option<(&'static str, &'static str)> {
        match self.language.harness {
            Harness::Driver(name, text) if self.driven => Some((name, text)),
            _ => None,
        }
    }
}

impl Request<'_> {
    fn attempts(&self) -> Vec<Attempt> {
        let language = self.submission.language;
        let driven =
            self.style == Style::Function && matches!(language.harness, Harness::Driver(..));
        let own_stem = self
            .submission
            .path
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy();
        let stems = match language.product {
            Product::Classes { .. } if driven || self.site == Some(Site::Programmers) => {
                vec!["Solution"]
            }
            Product::Classes { .. }
                if self.purpose == Purpose::Tool && !own_stem.starts_with(['-', '@']) =>
            {
                vec!["Main", "Solution", &own_stem]
            }
            _ => vec!["Main"],
        };
        let newer = language
            .newer
            .iter()
            .filter_map(|name| Language::named(name));
        let attempts = |language| {
            stems.iter().map(move |&stem| Attempt {
                language,
                stem: stem.into(),
                driven,
            })
        };
        std::iter::once(language)
            .chain(newer)
            .flat_map(attempts)
            .collect()
    }

    /// The user's own file is compiled, where it lies.
    fn in_place(&self) -> Option<String> {
        let in_place =
            self.purpose == Purpose::Debugging && self.submission.language.native().is_some();
        in_place.then(|| files::text_of(&files::absolute(&self.submission.path)))
    }

    fn files(&self, attempt: &Attempt) -> Vec<(String, &[u8])> {
        let text = if self.in_place().is_some() {
            &[][..]
        } else {
            &self.submission.text
        };
        // Node would otherwise obey a package.json in any folder above.
        let mut files = vec![(attempt.main(), text), ("package.json".to_owned(), b"{}")];
        files.extend(
            attempt
                .driver()
                .map(|(name, text)| (name.to_owned(), text.as_bytes())),
        );
        files
    }

    pub(super) fn binary(&self) -> String {
        if self.purpose == Purpose::Export {
            "Main.wasm".to_owned()
        } else {
            format!("Main{EXE_SUFFIX}")
        }
    }

    fn arguments(&self, attempt: &Attempt) -> Vec<String> {
        let (language, driver) = (
            attempt.language,
            attempt.driver().map(|(name, _)| name.to_owned()),
        );
        let mut flags = vec![language.build];
        let mut sources = vec![attempt.main()];
        match &language.product {
            Product::Script { .. } => {}
            Product::Classes { .. } => sources.extend(driver),
            Product::Binary(native) => {
                flags.extend(match self.purpose {
                    Purpose::Checked { quick } => {
                        [native.checks, if quick { native.quick } else { "" }]
                    }
                    Purpose::Debugging => [native.debugging, ""],
                    Purpose::Export => [export::ARGUMENTS, ""],
                    Purpose::Solution | Purpose::Paste | Purpose::Tool => ["", ""],
                });
                flags.push(if self.purpose == Purpose::Paste {
                    native.list_own
                } else {
                    native.list_all
                });
                flags.extend(
                    (cfg!(windows) && self.purpose != Purpose::Export)
                        .then_some(native.windows_stack),
                );
                sources = match (self.in_place(), driver) {
                    (Some(path), Some(driver)) => vec!["-include".to_owned(), path, driver],
                    (path, driver) => vec![path.or(driver).unwrap_or(attempt.main())],
                };
                let beside = files::absolute(&self.submission.path).with_file_name("");
                let search = native.search.filter(|_| self.purpose == Purpose::Tool);
                sources.extend(search.map(|flag| format!("{flag}{}", beside.display())));
            }
        }
        let fill = |word: &str| match word {
            "{main}" => sources.clone(),
            // Older rustc refuses it beside another level.
            "-O" if self.purpose == (Purpose::Checked { quick: true }) => Vec::new(),
            "{out}" => vec![self.binary()],
            _ => vec![word.to_owned()],
        };
        flags.join(" ").split_whitespace().flat_map(fill).collect()
    }

    fn without_main(&self) -> String {
        let language = self.submission.language;
        match (self.style, &language.harness) {
            (Style::Function, Harness::OwnMain) => format!(
                "error: there is no main, and the judge cannot call `solution` in {}; \
                 add a main that reads the case from stdin, or use C++",
                language.on_the_site
            ),
            _ => "error: there is no main function".to_owned(),
        }
    }
}
