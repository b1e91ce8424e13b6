//! What a text needs that this machine has, and a site may lack: a module, or a newer language.

use super::build::Builder;
use super::columns::Product;
use super::compile::LIMITS;
use super::messages;
use super::request::{Purpose, Request};
use super::site::Site;
use super::submission::Submission;
use super::table::{CPP20, JAVA_11, JAVA_14, Language};
use crate::process::{Job, Keeper};
use crate::support::error::Result;
use crate::support::{files, text};

/// The version of a language that a site is known to have.
struct Version {
    site: Site,
    /// The name of the row whose texts may need more.
    of: &'static str,
    /// The version, as the warning names it.
    name: &'static str,
    /// This row's arguments hold the compiler to that version.
    row: &'static Language,
}

const VERSIONS: [Version; 3] = [
    Version {
        site: Site::Baekjoon,
        of: "java",
        name: "Baekjoon's default Java 11",
        row: &JAVA_11,
    },
    Version {
        site: Site::Programmers,
        of: "java",
        name: "Programmers' Java 14",
        row: &JAVA_14,
    },
    Version {
        site: Site::Programmers,
        of: "c++23",
        name: "Programmers' C++20",
        row: &CPP20,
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
    let site = Site::judging(request.site, request.style);
    let applies = |version: &&Version| site == Some(version.site) && version.of == built_as.name;
    let Some(version) = VERSIONS.iter().find(applies) else {
        return Ok(None);
    };
    let Some(evidence) = first_error_as(version.row, request, builder, keeper)? else {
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
    let python = files::text_of(&submission.language.compiler.find()?);
    let text = keeper.file("script");
    let printed = keeper.file("listed");
    files::replace(&text, &submission.text)?;
    // With `-I -S`, Python sees only its standard library.
    let command = [&python, "-I", "-S", "-c", lister];
    keeper.run(&Job {
        command: command.map(String::from).into(),
        limits: LIMITS,
        input: Some(text),
        output: Some(printed.clone()),
        ..Job::default()
    })?;
    let printed = files::read_start(&printed, 4096)?;
    Ok(String::from_utf8_lossy(&printed).trim().replace(' ', ", "))
}
