//! Causes of a failure that neither the verdict nor a checked build shows.

use std::path::Path;

use super::finding::Verdict;
use super::launch::launch;
use super::stderr::{self, Kind};
use crate::language::Program;
use crate::process::{Job, Keeper};
use crate::support::error::Result;
use crate::support::files;

/// Runs a program's probe, which has so little room that it says whether the stack or the heap ran
/// out.
pub fn what_filled_memory(
    probe: &Program,
    job: Job,
    keeper: &mut Keeper,
) -> Result<Option<String>> {
    let Some(outcome) = launch(probe, job, "probe-output", keeper)?.outcome else {
        return Ok(None);
    };
    let Some(cause) = stderr::cause(&probe.in_users_words(&outcome.stderr)) else {
        return Ok(None);
    };
    let lead_in = match cause.kind {
        Kind::Stack => "with a 32 MB stack, a stack overflow",
        Kind::Memory => "with the heap at the limit",
        _ => return Ok(None),
    };
    Ok(Some(format!("{lead_in}: {}", cause.words)))
}

#[derive(PartialEq)]
enum LineEnds {
    Lf,
    Crlf,
    CrOnly,
}

impl LineEnds {
    fn of(path: &Path) -> Result<LineEnds> {
        const BYTES_READ: usize = 64 << 10;
        let start = files::read_start(path, BYTES_READ)?;
        if !start.contains(&b'\r') {
            return Ok(LineEnds::Lf);
        }
        if start.windows(2).any(|pair| pair == b"\r\n") {
            return Ok(LineEnds::Crlf);
        }
        Ok(LineEnds::CrOnly)
    }
}

/// Names the line ends of a case, where they may be what the solution or the comparison tripped on.
pub fn odd_line_ends(verdict: Verdict, input: &Path, answer: Option<&Path>) -> Result<Vec<String>> {
    let mut causes = Vec::new();
    if !matches!(verdict, Verdict::Wa | Verdict::Pe | Verdict::Re) {
        return Ok(causes);
    }
    match LineEnds::of(input)? {
        LineEnds::Crlf if verdict != Verdict::Pe => {
            causes.push("the input has CRLF line ends".to_owned())
        }
        LineEnds::CrOnly => causes.push("the input has CR-only line ends".to_owned()),
        _ => {}
    }
    if let Some(answer) = answer
        && LineEnds::of(answer)? == LineEnds::CrOnly
    {
        causes.push("the answer file has CR-only line ends".to_owned());
    }
    Ok(causes)
}
