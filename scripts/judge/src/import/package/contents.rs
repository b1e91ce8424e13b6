//! What a package holds that can be read without running anything: its settings and its cases.

use std::path::{Path, PathBuf};

use super::metadata::Metadata;
use crate::import::form::{Import, UNKNOWN_EXTRA_TIME};
use crate::language::{Site, Style};
use crate::problem::cases::{self, Case};
use crate::problem::naming::CaseFile;
use crate::problem::settings::Settings;
use crate::support::error::Result;
use crate::support::files;

pub const CHECKER: &str = "checker.cpp";

pub fn read(folder: &Path) -> Result<Import> {
    let metadata = Metadata::read(folder)?;
    let mut import = Import {
        title: metadata.text("title"),
        settings: settings(&metadata)?,
        cases: cases_in(folder)?,
        package: Some(folder.to_owned()),
        ..Import::default()
    };
    if !metadata.is_true("outputOnly") && !import.cases.iter().any(is_sample) {
        import.remark("the folder has no samples");
    }
    if metadata.is_true("isSpecialJudge") && !folder.join(CHECKER).exists() {
        import.remark(
            "스페셜 저지, and the folder has no checker: another answer than the stored one is NA; \
             `judge ask` can get a checker",
        );
    }
    if import.settings.site == Some(Site::Baekjoon) {
        import.remark(UNKNOWN_EXTRA_TIME);
    }
    Ok(import)
}

fn settings(metadata: &Metadata) -> Result<Settings> {
    let url = metadata.text("externalLink");
    let milliseconds = metadata.limit("timeLimitMs")?;
    Ok(Settings {
        site: url.as_deref().and_then(Site::of),
        url,
        style: Some(Style::Stdin),
        time_limit: milliseconds.map(|milliseconds| milliseconds / 1000.0),
        memory_limit: metadata.limit("memoryLimitMb")?,
        special_judge: metadata.is_true("isSpecialJudge").then_some(true),
        ..Settings::default()
    })
}

/// Lists the package's cases, with the samples first.
fn cases_in(folder: &Path) -> Result<Vec<Case>> {
    let mut paths = files::list(folder)?;
    // `singlegen_1.py.out` is an answer without an input file.
    paths.retain(|path| !files::name_of(path).starts_with("singlegen"));
    let mut cases = cases::among(paths)?;

    // A file such as `testcase_1.txt` is an input too, though its name does not say so.
    for input in files_starting(folder, "testcase")? {
        if CaseFile::from_name(&files::name_of(&input)).is_none() {
            cases.push(Case {
                name: files::name_of(&input.with_extension("")),
                input,
                answer: None,
            });
        }
    }
    cases.sort_by_key(|case| !is_sample(case));
    Ok(cases)
}

fn is_sample(case: &Case) -> bool {
    case.name.starts_with("sample")
}

pub fn files_starting(folder: &Path, start: &str) -> Result<Vec<PathBuf>> {
    let mut paths = files::list(folder)?;
    paths.retain(|path| files::name_of(path).starts_with(start));
    Ok(paths)
}
