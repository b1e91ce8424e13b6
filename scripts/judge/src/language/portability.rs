//! What a text needs that this machine has, and a site may lack: a module, or a newer language.

use super::build::LIMITS;
use super::row::{Language, Product};
use super::table::{CPP20, JAVA_11, JAVA_14};
use super::{Builder, Purpose, Request, Site, Submission, messages};
use crate::process::{Job, Keeper};
use crate::support::error::Result;
use crate::support::{files, text};

const NEWER_PYTHON: &str = include_str!("../../templates/newer.py");

/// The version of a language that a site is known to have.
struct Version {
    site: Site,
    /// The names of the rows whose texts may need more.
    of: &'static [&'static str],
    /// The version, as the warning names it.
    name: &'static str,
    check: Check,
}

/// How to find out whether a text needs more than a version.
enum Check {
    /// It is compiled with this row, whose arguments hold the compiler to that version.
    Compile(&'static Language),
    /// It is parsed as Python 3 with this minor version.
    Python(&'static str),
}

const VERSIONS: [Version; 4] = [
    Version {
        site: Site::Baekjoon,
        of: &["java"],
        name: "Baekjoon's default Java 11",
        check: Check::Compile(&JAVA_11),
    },
    Version {
        site: Site::Programmers,
        of: &["java"],
        name: "Programmers' Java 14",
        check: Check::Compile(&JAVA_14),
    },
    Version {
        site: Site::Programmers,
        of: &["c++23"],
        name: "Programmers' C++20",
        check: Check::Compile(&CPP20),
    },
    Version {
        site: Site::Programmers,
        of: &["python", "pypy"],
        name: "Programmers' Python 3.8",
        check: Check::Python("8"),
    },
];

/// A warning, if the text needs a newer language than the request's site is known to have.
///
/// `built_as` is the row with which the text did compile here.
pub fn newer_than_site(
    request: Request,
    built_as: &Language,
    builder: &Builder,
    keeper: &mut Keeper,
) -> Result<Option<String>> {
    let applies = |version: &&Version| {
        request.site == Some(version.site) && version.of.contains(&built_as.name)
    };
    let Some(version) = VERSIONS.iter().find(applies) else {
        return Ok(None);
    };
    let evidence = match version.check {
        Check::Compile(row) => first_error_as(row, request, builder, keeper)?,
        Check::Python(minor) => first_newer_python(minor, request.submission, keeper)?,
    };
    let Some(evidence) = evidence else {
        return Ok(None);
    };
    let evidence = text::visible(text::clip(&evidence, 200));
    Ok(Some(format!(
        "it needs more than {}: {evidence}",
        version.name
    )))
}

fn first_error_as(
    row: &'static Language,
    request: Request,
    builder: &Builder,
    keeper: &mut Keeper,
) -> Result<Option<String>> {
    let mut submission = request.submission.clone();
    submission.language = row;
    let request = Request {
        submission: &submission,
        purpose: Purpose::Paste,
        ..request
    };
    match builder.build(request, keeper)? {
        Ok(_) => Ok(None),
        Err(complaint) => Ok(messages::first_error_in_source(&complaint)),
    }
}

fn first_newer_python(
    minor: &str,
    submission: &Submission,
    keeper: &mut Keeper,
) -> Result<Option<String>> {
    let finding = inspect_python(submission, &[NEWER_PYTHON, minor], keeper)?;
    if finding.is_empty() {
        return Ok(None);
    }
    let file = files::name_of(&submission.path);
    Ok(Some(format!("{file}:{finding}")))
}

/// The modules outside its standard library that a script imports, as in `numpy, scipy`. The text
/// is empty if there are none.
pub fn outside_modules(submission: &Submission, keeper: &mut Keeper) -> Result<String> {
    let Product::Script {
        import_lister: Some(lister),
        ..
    } = submission.language.product
    else {
        return Ok(String::new());
    };
    let names = inspect_python(submission, &[lister], keeper)?;
    Ok(names.replace(' ', ", "))
}

/// Runs a script of ours, given with its arguments, on a submission's text, and gives what it prints.
fn inspect_python(submission: &Submission, script: &[&str], keeper: &mut Keeper) -> Result<String> {
    let python = files::text_of(&submission.language.compiler.find()?);
    let text = keeper.file("script");
    let printed = keeper.file("listed");
    files::replace(&text, &submission.text)?;
    // With `-I -S`, Python sees only its standard library.
    let command = [&[&python, "-I", "-S", "-c"], script].concat();
    keeper.run(&Job {
        command: command.into_iter().map(String::from).collect(),
        limits: LIMITS,
        input: Some(text),
        output: Some(printed.clone()),
        ..Job::default()
    })?;
    let printed = files::read_start(&printed, 4096)?;
    Ok(String::from_utf8_lossy(&printed).trim().to_owned())
}
