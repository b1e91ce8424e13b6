//! The verdict of comparing an output with the answer file.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::launch::MAX_VALUE;
use super::{Finding, OrFinding, Verdict};
use crate::judging::compare::{self, Excerpt};
use crate::problem::settings::{Compare, Settings, Style};
use crate::support::error::{Context, Error, Result};
use crate::support::{files, json, text};

/// Compares two files as texts or, for a function, as JSON values.
pub fn compare_files(output: &Path, answer: &Path, style: Style, how: Compare) -> Result<Finding> {
    match style {
        Style::Stdin => as_text(output, answer, how),
        Style::Function => as_value(output, answer, how),
    }
}

pub fn against_answer(output: &Path, answer: &Path, style: Style, how: Compare) -> Result<Finding> {
    let compare = |how| compare_files(output, answer, style, how);
    let mut finding = compare(how)?;
    let about_decimals = finding.verdict == Verdict::Wa && finding.detail.contains('.');
    if about_decimals && !matches!(how, Compare::Float(_)) {
        for tolerance in [1e-9, 1e-6, 1e-4, 1e-2] {
            if compare(Compare::Float(tolerance))?.passed() {
                finding.add_detail(&format!(
                    "if the problem allows an error, it passes with compare = \"float:{tolerance:e}\""
                ));
                break;
            }
        }
    }
    Ok(finding)
}

/// A copy without the blanks at the ends of its lines, and without blank lines at its end.
pub fn trimmed(path: &Path, copy: PathBuf) -> Result<PathBuf> {
    let write = || {
        let _ = fs::remove_file(&copy);
        let (mut out, mut line_ends) = (BufWriter::new(File::create(&copy)?), 0);
        for line in BufReader::new(File::open(path)?).split(b'\n') {
            match line?.trim_ascii_end() {
                [] => line_ends += 1,
                line => out.write_all(
                    &[&b"\n".repeat(std::mem::take(&mut line_ends)), line, b"\n"].concat(),
                )?,
            }
        }
        out.flush()
    };
    write().at(path.display()).map(|()| copy)
}

/// Both files say something, and not the same.
pub fn disagree(written: &Path, answer: &Path, settings: &Settings) -> Result<bool> {
    let is_empty = |path| Ok::<_, Error>(files::read_start(path, 64)?.trim_ascii().is_empty());
    Ok(!is_empty(written)?
        && !is_empty(answer)?
        && !as_text(written, answer, settings.compare())?.passed())
}

/// JE, if a function's answer is no value.
pub fn unreadable(answer: Option<&Path>, settings: &Settings) -> Result<Option<Finding>> {
    let answer = answer.filter(|_| settings.style() == Style::Function);
    Ok(answer
        .map(expected_value)
        .transpose()?
        .and_then(|value| value.err())
        .map(|broken| *broken))
}

fn expected_value(answer: &Path) -> Result<OrFinding<json::Value>> {
    let blame = |error| {
        Finding::new(
            Verdict::Je,
            format!("the answer is not one JSON value: {error}"),
        )
        .into()
    };
    Ok(json::parse(files::read(answer, MAX_VALUE)?).map_err(blame))
}

fn as_text(output: &Path, answer: &Path, how: Compare) -> Result<Finding> {
    let open = |path: &Path| File::open(path).at(path.display());
    let Some(difference) =
        compare::streams(open(answer)?, open(output)?, how).at(answer.display())?
    else {
        return Ok(Finding::new(Verdict::Ac, ""));
    };
    let quote = |excerpt: &Excerpt| {
        let word = excerpt.before.rsplit(' ').next().unwrap_or_default();
        match (word, excerpt.after.as_str()) {
            ("", "") if excerpt.at_end => "nothing more".to_owned(),
            ("", "") => "the end of the line".to_owned(),
            (word, "") if how == Compare::Exact && !excerpt.at_end => format!("`{word}\\n`"),
            (word, after) => format!("`{word}{after}`"),
        }
    };
    let (line, column) = (difference.line, difference.column);
    let (expected, got) = (quote(&difference.expected), quote(&difference.got));
    let detail = format!("line {line}, column {column}: expected {expected}, got {got}");
    let finding = match difference.only_whitespace {
        true => Finding::new(Verdict::Pe, detail + "; only whitespace differs"),
        false => Finding::new(Verdict::Wa, detail),
    };
    Ok(Finding {
        difference: Some(Box::new(difference)),
        ..finding
    })
}

fn as_value(output: &Path, answer: &Path, how: Compare) -> Result<Finding> {
    let expected = match expected_value(answer)? {
        Ok(value) => value,
        Err(broken) => return Ok(*broken),
    };
    if files::size(output)? > MAX_VALUE {
        return Ok(Finding::new(
            Verdict::Ole,
            "a returned value may have at most 64 MB",
        ));
    }
    let bytes = files::read(output, MAX_VALUE)?;
    let tolerance = if let Compare::Float(tolerance) = how {
        Some(tolerance)
    } else {
        None
    };
    Ok(
        match json::parse(&bytes).map(|got| compare::values(&expected, &got, tolerance)) {
            Ok(None) => Finding::new(Verdict::Ac, ""),
            Ok(Some(difference)) => Finding::new(Verdict::Wa, difference),
            Err(error) => Finding::new(
                Verdict::Wa,
                format!("the output is not one JSON value: {error}"),
            )
            .with("expected", text::head(expected.to_string(), 1))
            .with("got", text::head(bytes, 5))
            .with(
                "hint",
                vec!["stdout holds the result alone; debug on stderr".to_owned()],
            ),
        },
    )
}
