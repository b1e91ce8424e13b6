//! What a build gives: a command to run, and the way back from its messages to the user's files.

use std::path::Path;

use super::attempt::Attempt;
use super::columns::{Product, RuntimeArguments};
use super::define::Define;
use super::inline::Origins;
use super::request::{Purpose, Request};
use super::site::Site;
use super::table::Language;
use super::{messages, neighbours};
use crate::process::Limits;
use crate::support::error::Result;
use crate::support::files::{self, MB};

/// The class in `templates/Call.java`.
const JAVA_DRIVER_CLASS: &str = "JudgeCall";
/// The sanitizers keep freed memory for a while.
const SANITIZERS_OWN_MEMORY: u64 = 512 * MB;
/// A probe's heap cannot be smaller than the size that it starts with.
const SMALLEST_PROBE_HEAP: u64 = 16 * MB;

#[derive(Clone, Default)]
pub struct Program {
    pub command: Vec<String>,
    /// It is a driver around a `solution` function. It takes the arguments as one JSON list on
    /// stdin, and writes the result to the file that its last argument names.
    pub driven: bool,
    /// It is a helper in Python, which may run in a fork of an interpreter that has started already.
    pub warm_start: bool,
    /// The row that compiled it. A user's command has none.
    pub language: Option<&'static Language>,
    /// The compiler's warnings, a line each.
    pub warnings: Vec<String>,
    /// It was compiled just now, and did not come from the cache.
    pub just_built: bool,
    source: Option<BuiltSource>,
}

/// The text as the compiler saw it, which is how messages name it.
#[derive(Clone)]
struct BuiltSource {
    /// The build's folder, with a separator at its end.
    folder: String,
    name: String,
    origins: Origins,
}

impl Program {
    /// A program that the judge did not build.
    pub fn command(command: Vec<String>) -> Program {
        Program {
            command,
            ..Program::default()
        }
    }

    /// The program that `attempt` left in `folder`, while the compiler `said` this.
    pub(super) fn new(attempt: &Attempt, folder: &Path, said: &str) -> Result<Program> {
        let origins = &attempt.request.submission.origins;
        let source = BuiltSource {
            folder: files::text_of(&folder.join("")),
            // An export's places are those of the Rust that it was made from.
            name: origins.built_as.map_or(attempt.source_name(), String::from),
            origins: origins.clone(),
        };
        let mut warnings = origins.warnings.clone();
        if attempt.request.purpose == Purpose::Debugging {
            warnings.extend(neighbours::warnings(attempt.request.submission));
        }
        warnings.extend(messages::warnings(&source.translate(said)));
        warnings.retain(|warning| !origins.is_about_unused_library_code(warning));
        Ok(Program {
            command: command_of(attempt, folder)?,
            driven: attempt.driver.is_some(),
            warm_start: attempt.request.purpose == Purpose::Tool
                && attempt.language.extensions == ["py"],
            language: Some(attempt.language),
            warnings,
            just_built: false,
            source: Some(source),
        })
    }

    pub fn with_arguments(&self, arguments: impl IntoIterator<Item = String>) -> Vec<String> {
        self.command.iter().cloned().chain(arguments).collect()
    }

    /// Widens a problem's limits for a program that was built with checks.
    pub fn room_for_checks(&self, mut limits: Limits) -> Limits {
        if let Some(native) = self.language.and_then(Language::native)
            && native.cost > 1
        {
            limits.cpu *= native.cost;
            limits.memory = limits.memory * u64::from(native.cost) + SANITIZERS_OWN_MEMORY;
        }
        limits
    }

    /// The variables that a program with checks is run with.
    pub fn environment_for_checks() -> Vec<(String, String)> {
        // A leak is no fault in a contest. A failed check in the library needs a trace too: in GCC's
        // it aborts, and in libc++ it runs an illegal instruction, or on ARM a trap.
        //
        // New memory is filled with garbage, up to 256 MB of each allocation, so that a program that
        // reads it unset does not get zeros by luck.
        let address = "detect_leaks=0:alloc_dealloc_mismatch=0:print_legend=0:\
                       handle_abort=1:handle_sigill=1:handle_sigtrap=1:\
                       max_malloc_fill_size=268435456";
        let undefined = "print_stacktrace=1";
        vec![
            ("ASAN_OPTIONS".to_owned(), address.to_owned()),
            ("UBSAN_OPTIONS".to_owned(), undefined.to_owned()),
        ]
    }

    /// The same program with so little stack and heap that its runtime says which of them ran out,
    /// and where. Only Java has one.
    pub fn probe(&self, memory: u64) -> Option<Program> {
        let Product::Classes { probe, .. } = self.language?.product else {
            return None;
        };
        let heap = memory.max(SMALLEST_PROBE_HEAP).to_string();
        let arguments = probe.replace("{memory}", &heap);

        // Later sizes override earlier ones, so these go just before `-cp FOLDER CLASS`.
        let mut program = self.clone();
        let class_and_path = program.command.split_off(self.command.len() - 3);
        program.command.extend(words(&arguments));
        program.command.extend(class_and_path);
        Some(program)
    }

    /// A compiler's or a crash's message, with files and lines as the user knows them.
    pub fn in_users_words(&self, message: &str) -> String {
        match &self.source {
            Some(source) => {
                neighbours::explain(&source.translate(message), &source.origins.files[0])
            }
            None => message.to_owned(),
        }
    }

    /// The first `FILE:LINE` in a message that is in the source, as the user knows it.
    pub fn own_place(&self, message: &str) -> Option<String> {
        let source = self.source.as_ref()?;
        let prefix = format!("{}:", source.name);
        for after_prefix in message.split(&prefix).skip(1) {
            let digits = after_prefix.split(|c: char| !c.is_ascii_digit()).next()?;
            if let Ok(line) = digits.parse::<u32>() {
                return Some(source.translate(&format!("{prefix}{line}")));
            }
        }
        None
    }
}

impl BuiltSource {
    fn translate(&self, message: &str) -> String {
        let without_folder = message.replace(&self.folder, "");
        self.origins.translate(&without_folder, &self.name)
    }
}

/// The command that runs what `attempt` left in `folder`.
fn command_of(attempt: &Attempt, folder: &Path) -> Result<Vec<String>> {
    let request = attempt.request;
    let inside = |name: &str| files::text_of(&folder.join(name));
    match &attempt.language.product {
        Product::Binary(_) => Ok(vec![inside(&attempt.binary_name())]),
        Product::Classes {
            runtime, arguments, ..
        } => {
            let class = match attempt.driver {
                Some(_) => JAVA_DRIVER_CLASS,
                None => &attempt.class,
            };
            let mut command = runtime_command(&runtime.find()?, arguments, request);
            command.extend(attempt.defines.iter().map(Define::as_d_flag));
            command.extend(["-cp".to_owned(), files::text_of(folder), class.to_owned()]);
            Ok(command)
        }
        Product::Script { arguments, .. } => {
            let interpreter = attempt.language.compiler.find()?;
            let mut command = runtime_command(&interpreter, arguments, request);
            if let Some(driver) = attempt.driver {
                command.push(inside(driver.name));
            }
            // A tool runs where it lies, since it may import the scripts beside it.
            command.push(match request.purpose {
                Purpose::Tool => files::text_of(&files::absolute(&request.submission.path)),
                _ => inside(&attempt.source_name()),
            });
            Ok(command)
        }
    }
}

fn runtime_command(path: &Path, arguments: &RuntimeArguments, request: Request) -> Vec<String> {
    let mut command = vec![files::text_of(path)];
    command.extend(words(arguments.everywhere));
    let site = match request.purpose {
        Purpose::Tool => None,
        _ => Site::judging(request.site, request.style),
    };
    let of_the_site = match site {
        None => arguments.without_site,
        Some(Site::Baekjoon) => arguments.on_baekjoon,
        Some(Site::Codeforces) => arguments.on_codeforces,
        Some(Site::Programmers | Site::Swea) => "",
    };
    command.extend(words(of_the_site));
    command
}

fn words(arguments: &str) -> impl Iterator<Item = String> {
    arguments.split_whitespace().map(String::from)
}
