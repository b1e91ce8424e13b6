//! What a build gives: a command to run, and the way back from its messages to the user's files.

use std::path::Path;

use super::build::{Attempt, LIMITS, Purpose, Request};
use super::submission::Origins;
use super::table::{Language, Product};
use super::{Site, Submission, messages};
use crate::process::{Job, Keeper, Limits};
use crate::support::error::Result;
use crate::support::files;

#[derive(Clone, Default)]
pub struct Program {
    pub command: Vec<String>,
    /// It is a driver around a `solution` function: it takes the arguments as one JSON list on
    /// stdin, and writes the result to the file that its last argument names.
    pub driven: bool,
    /// The row that compiled it. A user's command has none.
    pub language: Option<&'static Language>,
    /// The compiler's, a line each.
    pub warnings: Vec<String>,
    pub just_built: bool,
    /// The folder of its build, its source's name there, and where that text came from.
    pub(super) source: Option<(String, String, Origins)>,
}

impl Program {
    pub fn command(command: Vec<String>) -> Program {
        Program {
            command,
            ..Program::default()
        }
    }

    pub(super) fn new(
        request: Request,
        attempt: &Attempt,
        folder: &Path,
        said: &str,
    ) -> Result<Program> {
        let (submission, language) = (request.submission, attempt.language);
        let inside = |name: &str| files::text_of(&folder.join(name));
        let start = |runtime: &Path, arguments: &'static str, on_baekjoon: &'static str| {
            let more = if request.site == Some(Site::Baekjoon) {
                on_baekjoon
            } else {
                ""
            };
            let arguments = arguments.split_whitespace().chain(more.split_whitespace());
            std::iter::once(files::text_of(runtime)).chain(arguments.map(String::from))
        };
        let command = match &language.product {
            Product::Binary(_) => vec![inside(&request.binary())],
            Product::Classes {
                runtime,
                arguments,
                on_baekjoon,
                ..
            } => {
                let class = if attempt.driven {
                    "JudgeCall"
                } else {
                    &attempt.stem
                };
                let class = ["-cp".to_owned(), files::text_of(folder), class.to_owned()];
                start(&runtime.find()?, arguments, on_baekjoon)
                    .chain(class)
                    .collect::<Vec<_>>()
            }
            Product::Script {
                arguments,
                on_baekjoon,
                ..
            } => {
                // A tool may import the scripts beside it.
                let script = match request.purpose {
                    Purpose::Tool => files::text_of(&files::absolute(&submission.path)),
                    _ => inside(&attempt.main()),
                };
                let scripts = attempt
                    .driver()
                    .map(|(name, _)| inside(name))
                    .into_iter()
                    .chain([script]);
                start(&language.compiler.find()?, arguments, on_baekjoon)
                    .chain(scripts)
                    .collect()
            }
        };
        // An export's places are those of the Rust that it was made from.
        let built = submission
            .origins
            .built_as
            .map_or(attempt.main(), String::from);
        let mut program = Program {
            driven: attempt.driven,
            language: Some(language),
            source: Some((inside(""), built, submission.origins.clone())),
            ..Program::command(command)
        };
        program.warnings = messages::warnings(&program.in_users_words(said));
        Ok(program)
    }

    pub fn with_arguments(&self, arguments: impl IntoIterator<Item = String>) -> Vec<String> {
        self.command.iter().cloned().chain(arguments).collect()
    }

    /// For a program that was built with checks.
    pub fn room_for_checks(&self, limits: Limits) -> Limits {
        let cost = self
            .language
            .and_then(Language::native)
            .map_or(1, |native| native.cost);
        // The sanitizers keep freed memory for a while.
        let memory = limits.memory * u64::from(cost) + if cost > 1 { 512 * files::MB } else { 0 };
        Limits {
            cpu: limits.cpu * cost,
            memory,
            ..limits
        }
    }

    /// A leak is no fault in a contest. A failed check in the library aborts, and needs a trace too.
    pub fn environment_for_checks() -> Vec<(String, String)> {
        let sanitizers = [
            (
                "ASAN_OPTIONS",
                "detect_leaks=0:handle_abort=1:alloc_dealloc_mismatch=0:print_legend=0",
            ),
            ("UBSAN_OPTIONS", "print_stacktrace=1"),
        ];
        sanitizers
            .map(|(name, value)| (name.to_owned(), value.to_owned()))
            .into()
    }

    /// The same program with so little stack and heap that its runtime says which ran out, and where.
    pub fn probe(&self, memory: u64) -> Option<Program> {
        let Product::Classes { probe, .. } = self.language?.product else {
            return None;
        };
        let (mut program, class_path) = (self.clone(), self.command.len() - 3);
        let probe = probe.replace("{memory}", &memory.max(16 << 20).to_string());
        program
            .command
            .splice(class_path..class_path, probe.split(' ').map(String::from));
        Some(program)
    }

    /// A compiler's or a crash's message, with files and lines as the user knows them.
    pub fn in_users_words(&self, message: &str) -> String {
        let Some((folder, built, origins)) = self.source.as_ref().filter(|_| !message.is_empty())
        else {
            return message.to_owned();
        };
        origins.translate(&message.replace(folder, ""), built)
    }

    /// The first `FILE:LINE` in a message that is in the source, as the user knows it.
    pub fn own_place(&self, message: &str) -> Option<String> {
        let (_, built, _) = self.source.as_ref()?;
        let line = |rest: &str| {
            rest.split(|c: char| !c.is_ascii_digit())
                .next()?
                .parse::<u32>()
                .ok()
        };
        let line = message.split(&format!("{built}:")).skip(1).find_map(line)?;
        Some(self.in_users_words(&format!("{built}:{line}")))
    }
}

/// The modules outside its standard library that a script imports, as a list in words.
pub fn outside_modules(submission: &Submission, keeper: &mut Keeper) -> Result<String> {
    let Product::Script {
        imports: Some(lister),
        ..
    } = submission.language.product
    else {
        return Ok(String::new());
    };
    let (script, listed, python) = (
        keeper.file("script"),
        keeper.file("listed"),
        submission.language.compiler.find()?,
    );
    files::replace(&script, &submission.text)?;
    let command = [&files::text_of(&python), "-I", "-S", "-c", lister]
        .map(String::from)
        .into();
    keeper.run(&Job {
        command,
        limits: LIMITS,
        input: Some(script),
        output: Some(listed.clone()),
        ..Job::default()
    })?;
    Ok(String::from_utf8_lossy(&files::read_start(&listed, 4096)?)
        .trim()
        .replace(' ', ", "))
}
