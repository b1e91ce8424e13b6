//! Runs the compiler on one attempt.
//!
//! Some things only the compiler can tell: that it lacks a flag, that the text has a `main` of its
//! own, or what a public Java class is called. The attempt is then changed, and compiled again.

use std::fs;
use std::path::Path;
use std::time::Duration;

use super::attempt::Attempt;
use super::request::Purpose;
use super::{classes, messages};
use crate::process::{Job, Keeper, Limits};
use crate::support::error::{Context, Result};
use crate::support::files::{self, MB};

/// What a compiler may take.
pub const LIMITS: Limits = Limits {
    cpu: Duration::from_secs(120),
    wall: Duration::from_secs(300),
    memory: 4096 * MB,
    stack: 64 * MB,
    output: u64::MAX >> 1,
};

/// One run of a compiler.
pub struct Compilation {
    pub ending: CompilerEnding,
    /// Its errors and warnings.
    pub said: String,
}

#[derive(Clone, Copy, PartialEq)]
pub enum CompilerEnding {
    Compiled,
    Rejected,
    /// It passed `LIMITS`, as any other attempt would too.
    OverLimit,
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

/// Compiles an attempt, and changes it where the compiler shows that the text needs another.
pub fn compile_to_fit(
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
