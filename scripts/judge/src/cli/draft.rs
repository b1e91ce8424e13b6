//! Drafts a problem's description from its files, for `describe` and `stress`.

use std::path::Path;

use crate::draft;
use crate::import::scaffold;
use crate::problem::batch::Batch;
use crate::problem::{Problem, cases};
use crate::report::Report;
use crate::support::error::{Context, Result, fail};
use crate::support::files::{self, MB};

/// The shortest cases are read, until they have this many bytes together.
const ENOUGH_SAMPLES: u64 = 4 * MB;
const LONGEST_SAMPLE: u64 = 64 * MB;

pub fn draft(problem: &Problem) -> Result<String> {
    let page = read_limits(problem)?;
    let samples = read_samples(problem)?;
    if samples.is_empty() {
        // Where there is no case at all, this error says how to get some.
        problem.cases()?;
        return fail(format!(
            "{} has no sample to describe; fill in its 1.in",
            problem.name
        ));
    }
    let names = scaffold::parameter_names(problem);
    let style = problem.settings.style();
    draft::draft(page.as_deref(), &samples, style, &names).at("cannot draft a description")
}

fn read_limits(problem: &Problem) -> Result<Option<String>> {
    let Some(path) = problem.file(draft::FILE).filter(|path| path.exists()) else {
        return Ok(None);
    };
    let name = files::from_here(&path);
    let bytes = files::read_start(&path, draft::MAX_BYTES + 1)?;
    if bytes.len() > draft::MAX_BYTES {
        return fail(format!("{name} is over the limit of 64 KB"));
    }
    Ok(Some(String::from_utf8(bytes).at(name)?))
}

fn read_samples(problem: &Problem) -> Result<Vec<Vec<u8>>> {
    let mut cases = cases::list(&problem.cases)?;
    cases.retain(|case| !case.is_blank());
    cases.sort_by_cached_key(|case| files::size(&case.input).unwrap_or(0));
    let mut samples = Vec::new();
    let mut bytes = 0;
    for case in cases {
        bytes += files::size(&case.input)?;
        if !samples.is_empty() && bytes > ENOUGH_SAMPLES {
            break;
        }
        samples.push(files::read(&case.input, LONGEST_SAMPLE)?);
    }
    Ok(samples)
}

/// Writes a draft to a place that must be free, and shows it.
pub fn write(draft: &str, path: &Path, report: &mut Report) -> Result<()> {
    let mut batch = Batch::near(path)?;
    let file = batch.draft(draft)?;
    batch.create(file, path.to_owned());
    batch.commit()?;
    report.change("created", files::from_here(path))?;
    show(draft, report)
}

pub fn show(draft: &str, report: &mut Report) -> Result<()> {
    for line in draft.lines() {
        report.change("", line)?;
    }
    Ok(())
}

/// The lines that still have a `?`, with their numbers. Each has the page's words in its comment.
pub fn open_lines(draft: &str) -> String {
    let mut shown = String::new();
    for (index, line) in draft.lines().enumerate() {
        if is_open(line) {
            shown += &format!("\n{:4} | {line}", index + 1);
        }
    }
    shown
}

/// Whether a `?` stands where a number or a pattern's letters would. After a letter or a bracket, it
/// is part of a pattern.
fn is_open(line: &str) -> bool {
    let line = format!(" {line}");
    let (code, _comment) = line.split_once(" # ").unwrap_or((&line, ""));
    let mut pairs = code.as_bytes().windows(2);
    code.contains(":/?")
        || pairs.any(|pair| pair[1] == b'?' && b" :.,[{(|+-*=<>".contains(&pair[0]))
}
