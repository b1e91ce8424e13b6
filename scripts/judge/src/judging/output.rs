//! The verdict of comparing an output with the answer file.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::compare::{self, Excerpt, Tolerance};
use super::finding::{Finding, Label, OrFinding, Verdict};
use super::launch::MAX_VALUE;
use crate::problem::settings::{Compare, Style};
use crate::support::error::{Context, Result};
use crate::support::{files, json, text};

/// The errors that statements commonly allow, from the strictest on.
const USUAL_TOLERANCES: [f64; 4] = [1e-9, 1e-6, 1e-4, 1e-2];

struct Compared {
    finding: Finding,
    /// There is a decimal point where the two files differ.
    at_a_decimal: bool,
}

impl From<Finding> for Compared {
    fn from(finding: Finding) -> Compared {
        Compared {
            finding,
            at_a_decimal: false,
        }
    }
}

/// Compares two files as texts or, for a function, as JSON values. Where a decimal is only a little
/// off, it names the setting that allows it.
pub fn against_answer(output: &Path, answer: &Path, style: Style, how: Compare) -> Result<Finding> {
    let Compared {
        mut finding,
        at_a_decimal,
    } = compare_in_style(output, answer, style, how)?;
    let has_tolerance = Tolerance::of(how).is_some();
    if finding.verdict != Verdict::Wa || !at_a_decimal || has_tolerance {
        return Ok(finding);
    }
    for tolerance in USUAL_TOLERANCES {
        let loosely = compare_in_style(output, answer, style, Compare::Float(tolerance))?;
        if loosely.finding.passed() {
            let setting = format!("compare = \"float:{tolerance:e}\"");
            finding.add_detail(&format!(
                "if the problem allows an error, it passes with {setting}"
            ));
            break;
        }
    }
    Ok(finding)
}

/// Whether both files say something, and not the same.
pub fn disagree(output: &Path, answer: &Path, how: Compare) -> Result<bool> {
    if is_blank(output)? || is_blank(answer)? {
        return Ok(false);
    }
    Ok(!as_text(output, answer, how)?.finding.passed())
}

fn is_blank(path: &Path) -> Result<bool> {
    const BYTES_READ: usize = 64;
    Ok(files::read_start(path, BYTES_READ)?.trim_ascii().is_empty())
}

fn compare_in_style(output: &Path, answer: &Path, style: Style, how: Compare) -> Result<Compared> {
    match style {
        Style::Stdin => as_text(output, answer, how),
        Style::Function => as_value(output, answer, how),
    }
}

fn as_text(output: &Path, answer: &Path, how: Compare) -> Result<Compared> {
    let answer_file = File::open(answer).at(answer.display())?;
    let output_file = File::open(output).at(output.display())?;
    let Some(difference) = compare::streams(answer_file, output_file, how).at(answer.display())?
    else {
        return Ok(Finding::new(Verdict::Ac, "").into());
    };
    let expected = quote(&difference.expected, how);
    let got = quote(&difference.got, how);
    let place = format!("line {}, column {}", difference.line, difference.column);
    let mut finding = Finding::new(
        Verdict::Wa,
        format!("{place}: expected {expected}, got {got}"),
    );
    if difference.only_whitespace {
        finding.verdict = Verdict::Pe;
        finding.add_detail("only whitespace differs");
    }
    let at_a_decimal =
        difference.expected.has_decimal_point() || difference.got.has_decimal_point();
    finding.difference = Some(Box::new(difference));
    Ok(Compared {
        finding,
        at_a_decimal,
    })
}

/// One side of a difference, from the start of the word in which it lies.
fn quote(excerpt: &Excerpt, how: Compare) -> String {
    match (excerpt.start_of_word(), excerpt.after.as_str()) {
        ("", "") if excerpt.at_end => "nothing more".to_owned(),
        ("", "") => "the end of the line".to_owned(),
        (word, "") if how == Compare::Exact && !excerpt.at_end => format!("`{word}\\n`"),
        (word, after) => format!("`{word}{after}`"),
    }
}

fn as_value(output: &Path, answer: &Path, how: Compare) -> Result<Compared> {
    let expected = match expected_value(answer)? {
        Ok(value) => value,
        Err(broken) => return Ok((*broken).into()),
    };
    if files::size(output)? > MAX_VALUE {
        return Ok(Finding::new(Verdict::Ole, "a returned value may have at most 64 MB").into());
    }
    let bytes = files::read(output, MAX_VALUE)?;
    let got = match json::parse(&bytes) {
        Ok(value) => value,
        Err(error) => return Ok(no_value(&error, &bytes, &expected).into()),
    };
    let Some(difference) = compare::values(&expected, &got, Tolerance::of(how)) else {
        return Ok(Finding::new(Verdict::Ac, "").into());
    };
    Ok(Compared {
        finding: Finding::new(Verdict::Wa, difference.to_string()),
        at_a_decimal: difference.has_decimal_point(),
    })
}

/// A function's answer file as a value. One that is not JSON is a JE.
pub fn expected_value(answer: &Path) -> Result<OrFinding<json::Value>> {
    match json::parse(files::read(answer, MAX_VALUE)?) {
        Ok(value) => Ok(Ok(value)),
        Err(error) => {
            let detail = format!("the answer is not one JSON value: {error}");
            Ok(Err(Finding::new(Verdict::Je, detail).into()))
        }
    }
}

/// The WA of a function whose output is not JSON, mostly because of a debug print.
fn no_value(error: &json::SyntaxError, output: &[u8], expected: &json::Value) -> Finding {
    let hint = "stdout holds the result alone; debug on stderr";
    Finding::new(
        Verdict::Wa,
        format!("the output is not one JSON value: {error}"),
    )
    .with(Label::Expected, text::head(expected.to_string(), 1))
    .with(Label::Got, text::head(output, 5))
    .with(Label::Hint, vec![hint.to_owned()])
}

/// Makes a copy without the blanks at the ends of its lines, and without blank lines at its end.
pub fn trimmed(path: &Path, copy: PathBuf) -> Result<PathBuf> {
    let _ = fs::remove_file(&copy);
    copy_trimmed(path, &copy).at(path.display())?;
    Ok(copy)
}

fn copy_trimmed(path: &Path, copy: &Path) -> io::Result<()> {
    let reader = BufReader::new(File::open(path)?);
    let mut writer = BufWriter::new(File::create(copy)?);
    // Blank lines are held back until a line with text follows them.
    let mut blank_lines = 0;
    for line in reader.split(b'\n') {
        let line = line?;
        let line = line.trim_ascii_end();
        if line.is_empty() {
            blank_lines += 1;
            continue;
        }
        writer.write_all(&b"\n".repeat(blank_lines))?;
        writer.write_all(line)?;
        writer.write_all(b"\n")?;
        blank_lines = 0;
    }
    writer.flush()
}

/// Whether two files have the same bytes.
pub fn are_identical(one: &Path, other: &Path) -> Result<bool> {
    Ok(as_text(one, other, Compare::Exact)?.finding.passed())
}

/// Makes a copy of a file's first lines.
pub fn first_lines(path: &Path, count: usize, copy: PathBuf) -> Result<PathBuf> {
    let start = files::read_start(path, MAX_VALUE as usize)?;
    let lines = start.split_inclusive(|&byte| byte == b'\n');
    let length: usize = lines.take(count).map(<[u8]>::len).sum();
    files::replace(&copy, &start[..length])?;
    Ok(copy)
}
