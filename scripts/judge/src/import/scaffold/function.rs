//! Finds the signature of `solution` for a problem in function style, from its cases.

use std::fs;

use crate::import::form::Import;
use crate::language::signature::{self, Call, Signature, Type};
use crate::language::{Harness, Language, Style};
use crate::problem::Problem;
use crate::problem::cases::{self, Case};
use crate::problem::settings::Compare;
use crate::problem::store::Sample;
use crate::support::error::{Context, Result, fail};
use crate::support::files::{self, MB};
use crate::support::json;

/// Types show in a few small cases, so only so many are read, and only up to this size.
const MAX_CASES: usize = 100;
const SMALL_CASE: u64 = MB / 4;
/// The smallest case is read even if it is not small, up to this size.
const MAX_CASE: u64 = 64 * MB;

/// The tolerance that a function gets whose result has fractions.
const TOLERANCE: f64 = 1e-6;

/// Infers a new problem's signature, and adds the settings and remarks that go with it.
pub fn infer(import: &mut Import, language: &Language) -> Result<Signature> {
    if language.harness == Harness::OwnMain {
        return fail(format!(
            "the judge cannot call `solution` in {}; choose another --lang",
            language.on_the_site
        ));
    }
    let calls = calls(&import.samples, &import.cases)?;
    let signature = Signature::infer(&import.parameters, &calls, &mut import.remarks)
        .at("cannot infer the signature")?;
    if *signature.result.scalar() == Type::Float && import.settings.compare.is_none() {
        import.settings.compare = Some(Compare::Float(TOLERANCE));
    }
    import.remark(
        "compare the signature with the site's: a table may list the parameters in another order",
    );
    Ok(signature)
}

/// Infers the signature of a problem that exists. One in stdin style has none.
pub fn signature_of(problem: &Problem) -> Result<Option<Signature>> {
    if problem.settings.style() == Style::Stdin {
        return Ok(None);
    }
    let calls = calls(&[], &cases::list(&problem.cases)?)?;
    let signature = Signature::infer(&parameter_names(problem), &calls, &mut Vec::new())
        .at("cannot infer the signature")?;
    Ok(Some(signature))
}

/// Reads the names of the parameters from the problem's solution, if that has a function.
pub fn parameter_names(problem: &Problem) -> Vec<String> {
    let source = problem.source().unwrap_or_default();
    signature::parameter_names(&fs::read_to_string(source).unwrap_or_default())
}

/// Finds the line of a skeleton that declares `solution`, to show it to the user.
pub fn declaration(skeleton: &str) -> Option<&str> {
    let declares = |line: &&str| line.contains("solution(") && !line.contains("adapter");
    let line = skeleton.lines().rfind(declares)?;
    Some(line.trim_matches([' ', '{', ':']))
}

/// Reads all samples, and the smallest cases, as calls.
fn calls(samples: &[Sample], cases: &[Case]) -> Result<Vec<Call>> {
    let mut calls = Vec::new();
    for (number, sample) in (1..).zip(samples) {
        let call = parse_call(&sample.input, sample.answer.as_deref());
        calls.push(call.at(format_args!("sample {number}"))?);
    }
    let mut cases: Vec<&Case> = cases.iter().filter(|case| !case.is_blank()).collect();
    cases.sort_by_cached_key(|case| files::size(&case.input).unwrap_or(0));
    for case in cases.into_iter().take(MAX_CASES) {
        if calls.is_empty() || files::size(&case.input)? < SMALL_CASE {
            calls.push(read_call(case)?);
        }
    }
    Ok(calls)
}

fn read_call(case: &Case) -> Result<Call> {
    let input = files::read(&case.input, MAX_CASE)?;
    let answer = match &case.answer {
        Some(answer) => Some(files::read(answer, MAX_CASE)?),
        None => None,
    };
    parse_call(&input, answer.as_deref()).at(case.input.display())
}

fn parse_call(input: &[u8], answer: Option<&[u8]>) -> std::result::Result<Call, json::SyntaxError> {
    let arguments = json::parse_sequence(input)?;
    let result = answer.map(json::parse).transpose()?;
    Ok((arguments, result))
}
