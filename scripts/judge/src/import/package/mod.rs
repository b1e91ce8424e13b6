//! One problem's folder from a clone of testcase.ac: its limits, tests and programs.

mod programs;

use std::path::{Path, PathBuf};

pub use programs::complete;

use super::{Import, UNKNOWN_EXTRA_TIME};
use crate::language::{Site, Style};
use crate::problem::cases::{self, Case};
use crate::problem::naming::CaseFile;
use crate::problem::store::Sample;
use crate::support::error::{Context, Result};
use crate::support::files::{self, MB};
use crate::support::{json, text};

const METADATA: &str = "metadata.yaml";

/// Other contests' archives may have a file of that name, but not with these keys.
pub fn is_package(folder: &Path) -> bool {
    let metadata = files::read_start(&folder.join(METADATA), MB as usize).unwrap_or_default();
    ["timeLimitMs", "externalLink"]
        .iter()
        .any(|key| value(&String::from_utf8_lossy(&metadata), key).is_some())
}

/// A plain value at the top level of a YAML text.
fn value(yaml: &str, key: &str) -> Option<String> {
    let mut lines = yaml.trim_start_matches(text::BOM).split(['\r', '\n']);
    let rest = lines
        .find_map(|line| line.strip_prefix(key)?.strip_prefix(':'))?
        .trim();
    let plain = rest.split(" #").next().unwrap_or(rest).trim();
    let value = json::parse(rest)
        .or_else(|_| json::parse(plain))
        .map_or(plain.to_owned(), |value| value.unquoted());
    Some(value).filter(|value| !value.is_empty())
}

fn starting(folder: &Path, start: &str) -> Result<Vec<PathBuf>> {
    Ok(files::list(folder)?
        .into_iter()
        .filter(|path| files::name_of(path).starts_with(start))
        .collect())
}

/// All that can be had without running anything.
pub fn read(folder: &Path) -> Result<Import> {
    let path = folder.join(METADATA);
    let yaml = String::from_utf8(files::read(&path, MB)?).at(path.display())?;
    let number = |key| {
        value(&yaml, key)
            .map(|text| {
                text.parse::<f64>()
                    .at(format_args!("{}, {key}", path.display()))
            })
            .transpose()
    };
    let mut import = Import {
        title: value(&yaml, "title"),
        package: Some(folder.to_owned()),
        ..Import::default()
    };
    let settings = &mut import.settings;
    settings.url = value(&yaml, "externalLink");
    (settings.site, settings.style) = (
        settings.url.as_deref().and_then(Site::of),
        Some(Style::Stdin),
    );
    settings.time_limit = number("timeLimitMs")?
        .filter(|&limit| limit != 0.0)
        .map(|ms| ms / 1000.0);
    settings.memory_limit = number("memoryLimitMb")?.filter(|&limit| limit != 0.0);

    // `singlegen_1.py.out` is an answer without an input file.
    let is_test = |path: &PathBuf| !files::name_of(path).starts_with("singlegen");
    import.cases = cases::among(files::list(folder)?.into_iter().filter(is_test).collect())?;
    for input in starting(folder, "testcase")?
        .into_iter()
        .filter(|path| CaseFile::from_name(&files::name_of(path)).is_none())
    {
        import.cases.push(Case {
            name: files::name_of(&input.with_extension("")),
            input,
            answer: None,
        });
    }
    let is_sample = |case: &Case| case.name.starts_with("sample");
    import.cases.sort_by_key(|case| !is_sample(case));
    let has_no_input = value(&yaml, "outputOnly").as_deref() == Some("true");
    if has_no_input && import.cases.is_empty() {
        import.samples.push(Sample::default());
    }
    let remarks = [
        (
            !has_no_input && !import.cases.iter().any(is_sample),
            "the folder has no samples",
        ),
        (
            value(&yaml, "isSpecialJudge").as_deref() == Some("true")
                && !folder.join("checker.cpp").exists(),
            "스페셜 저지, and the folder has no checker: other answers may be right too; \
             set compare in Cargo.toml",
        ),
        (
            import.settings.site == Some(Site::Baekjoon),
            UNKNOWN_EXTRA_TIME,
        ),
    ];
    import.remarks.extend(
        remarks
            .into_iter()
            .filter(|(holds, _)| *holds)
            .map(|(_, remark)| remark.to_owned()),
    );
    Ok(import)
}
