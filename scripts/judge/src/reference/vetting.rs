//! Holds a reference against the stored cases, which are the only ground truth.

use std::path::Path;
use std::time::Duration;

use super::program::{Ending, Reference, SMALL_BYTES};
use crate::judging::{CaseFiles, Finding, OutputJudge, Verdict};
use crate::problem::cases::Case;
use crate::process::{Keeper, Limits};
use crate::support::error::Result;
use crate::support::{files, text};

/// What a reference usually gets for a stored case. A brute force may never finish a large one.
pub const TIME_FOR_A_CASE: Duration = Duration::from_secs(2);

/// A reference that failed a stored case.
pub struct Rejection {
    /// The reference's name.
    pub name: String,
    pub case: Case,
    /// What it did, as words that follow its name: "gives a wrong answer to 1".
    pub fault: String,
    /// The JE, with the evidence.
    pub finding: Box<Finding>,
}

/// How a reference did that failed no case.
#[derive(Default)]
pub(super) struct Passed {
    pub cases: usize,
    pub is_loose: bool,
}

/// Runs a reference on the cases that have an answer, in their order, until one is too much for it.
pub(super) fn vet(
    reference: &Reference,
    shortest_first: &[Case],
    limits: Limits,
    output_judge: &OutputJudge,
    keeper: &mut Keeper,
) -> Result<std::result::Result<Passed, Rejection>> {
    let mut passed = Passed::default();
    for case in shortest_first {
        let Some(answer) = &case.answer else {
            continue;
        };
        let (ending, _) = reference.run(&case.input, limits, keeper)?;
        let output = match ending {
            Ending::Answered(output) => output,
            Ending::Crashed(crash) if files::size(&case.input)? <= SMALL_BYTES as u64 => {
                let fault = format!("crashes on {} ({})", case.name, crash.detail);
                return Ok(Err(reject(
                    reference,
                    case,
                    fault,
                    crash.blame("reference"),
                )));
            }
            Ending::Crashed(_) | Ending::OverALimit(_) => break,
        };
        let files = CaseFiles {
            input: &case.input,
            output: &output,
            answer: Some(answer),
        };
        let finding = output_judge.judge(files, keeper)?;
        match finding.verdict {
            Verdict::Ac => passed.cases += 1,
            // A checker's PE is an output that it cannot read, not one with other spacing.
            Verdict::Pe if !output_judge.has_checker() => {
                passed.cases += 1;
                passed.is_loose = true;
            }
            Verdict::Na => {}
            Verdict::Je => {
                return Ok(Err(Rejection {
                    name: reference.name.clone(),
                    case: case.clone(),
                    fault: format!("cannot be judged on {} ({})", case.name, finding.detail),
                    finding: Box::new(finding),
                }));
            }
            _ => {
                let fault = format!("gives a wrong answer to {}", case.name);
                let detail = format!("it gives another answer: {}", finding.detail);
                let finding = Finding::new(Verdict::Je, detail);
                return Ok(Err(reject(reference, case, fault, finding)));
            }
        }
    }
    Ok(Ok(passed))
}

fn reject(reference: &Reference, case: &Case, fault: String, mut finding: Finding) -> Rejection {
    finding.detail = format!(
        "either case {} or the reference {} is wrong: {}",
        case.name, reference.name, finding.detail
    );
    Rejection {
        name: reference.name.clone(),
        case: case.clone(),
        fault,
        finding: Box::new(finding),
    }
}

/// What a program prints or returns when it falls off its end without an answer.
const NON_ANSWERS: [&str; 4] = ["", "None", "null", "undefined"];

/// The word that is all that a file holds, if that is one of the `NON_ANSWERS`.
pub(super) fn non_answer(file: &Path) -> Result<Option<&'static str>> {
    const MOST_BYTES: usize = 256;
    let start = files::read_start(file, MOST_BYTES + 1)?;
    if start.len() > MOST_BYTES {
        return Ok(None);
    }
    let said = text::without_bom(&start).trim_ascii();
    Ok(NON_ANSWERS.into_iter().find(|word| word.as_bytes() == said))
}
