//! Holds each file of a reply against the samples, which are the only ground truth.

use std::time::Duration;

use super::evidence::{self, cause};
use super::inputs::{Inputs, misfit};
use crate::ask::question::Question;
use crate::description::Description;
use crate::judging::{CaseFiles, OutputJudge};
use crate::problem::store::MAX_FILE;
use crate::process::{Keeper, Pool};
use crate::reference::{Reference, References};
use crate::stress::Legality;
use crate::support::error::Result;
use crate::support::files;

/// A reference that needs longer for a sample has no say on it.
const TIME_FOR_A_SAMPLE: Duration = Duration::from_secs(3);

/// The description, if it parses and every sample fits it.
pub fn fitting_description(
    text: &str,
    question: &Question,
) -> Result<std::result::Result<Description, String>> {
    let style = question.problem.settings.style();
    let description = match Description::parse(text.as_bytes(), style) {
        Ok(description) => description,
        Err(fault) => {
            let line = text.lines().nth(fault.line.saturating_sub(1));
            let line = line.unwrap_or_default().trim();
            return Ok(Err(format!("input.spec, {fault}\nThe line: {line}")));
        }
    };
    for sample in &question.samples {
        let input = files::read(&sample.input, MAX_FILE)?;
        if let Some(misfit) = misfit(&description, &input) {
            let name = &sample.name;
            return Ok(Err(format!(
                "input.spec does not fit sample {name}: {misfit}"
            )));
        }
    }
    Ok(Ok(description))
}

pub fn validator_failure(
    inputs: &Inputs,
    question: &Question,
    keeper: &mut Keeper,
) -> Result<Option<String>> {
    let Some(validator) = &inputs.validator else {
        return Ok(None);
    };
    for sample in &question.samples {
        let name = &sample.name;
        let failure = match validator.validate(&sample.input, keeper)? {
            Legality::Legal => continue,
            Legality::Rejected { reason, .. } => {
                format!("The validator rejects sample {name}: {reason}")
            }
            Legality::Unknown(finding) => format!("On sample {name}, {}", cause(&finding)),
        };
        return Ok(Some(failure));
    }
    Ok(None)
}

pub fn checker_failure(
    output_judge: &OutputJudge,
    question: &Question,
    keeper: &mut Keeper,
) -> Result<Option<String>> {
    if !output_judge.has_checker() {
        return Ok(None);
    }
    for sample in &question.samples {
        let answer = sample.answer.as_deref().expect("a sample has one");
        let case = CaseFiles {
            input: &sample.input,
            output: answer,
            answer: Some(answer),
        };
        let finding = output_judge.judge(case, keeper)?;
        if !finding.is_clean() {
            return Ok(Some(format!(
                "The checker does not accept the answer of sample {}: {}",
                sample.name,
                cause(&finding)
            )));
        }
    }
    Ok(None)
}

/// Admits the references that pass the samples, and gives a failure for each of the others.
pub fn admit(
    candidates: Vec<Reference>,
    references: &mut References,
    question: &Question,
    pool: &mut Pool,
) -> Result<Vec<String>> {
    let rejections = references.admit(candidates, &question.samples, TIME_FOR_A_SAMPLE, pool)?;
    let mut failures = Vec::new();
    for rejection in rejections {
        // The finding starts by doubting the case too, but a sample is not in doubt.
        let cause = evidence::cause(&rejection.finding);
        let (_, cause) = cause.split_once(" is wrong: ").unwrap_or(("", &cause));
        let (reference, sample) = (rejection.name, rejection.case.name);
        failures.push(format!("{reference} fails sample {sample}: {cause}"));
    }
    for reference in references.all().iter().filter(|it| it.is_loose) {
        let name = &reference.name;
        failures.push(format!(
            "{name} spaces its output otherwise than the samples' answers do."
        ));
    }
    let none_passed = references.all().iter().all(|it| it.cases_passed == 0);
    if none_passed && failures.is_empty() {
        failures.push(format!(
            "No reference finishes a sample in {} s.",
            TIME_FOR_A_SAMPLE.as_secs()
        ));
    }
    Ok(failures)
}
