//! Words a failure for the next prompt.

use std::path::Path;

use crate::ask::prompt::{quote, quote_file};
use crate::judging::{Finding, Label};
use crate::support::error::Result;

/// A finding's cause, with what the failed program wrote to stderr.
pub fn cause(finding: &Finding) -> String {
    let mut cause = finding.detail.clone();
    for (label, lines) in &finding.evidence {
        if *label == Label::Said {
            cause += &format!("\n{}", quote(lines.join("\n").as_bytes()).trim_end());
        }
    }
    cause
}

/// A failure, followed by the input on which it came.
pub fn on_input(failure: &str, input: &[u8]) -> String {
    format!("{failure}\nThe input:\n{}", quote(input))
}

/// What a program printed, under a heading such as "brute.py says".
pub fn output(heading: &str, file: &Path) -> Result<String> {
    Ok(format!("{heading}:\n{}", quote_file(file)?))
}
