//! Sees that a checker also refuses something, as one that accepts anything gives only false ACs.
//!
//! It gets an empty output, and the answers to other inputs. Any one of those may happen to be
//! right, so the checker fails only if it accepts them all, or if it crashes.

use super::agreement::Example;
use super::evidence::{cause, on_input};
use crate::ask::prompt::quote;
use crate::judging::{CaseFiles, OutputJudge, Verdict};
use crate::process::Keeper;
use crate::support::error::Result;
use crate::support::files;

/// An output that is likely wrong for an example.
type Bait<'a> = (&'a Example, &'a [u8]);

pub fn failure(
    output_judge: &OutputJudge,
    examples: &[Example],
    keeper: &mut Keeper,
) -> Result<Option<String>> {
    let mut empty: Vec<Bait> = Vec::new();
    let mut foreign: Vec<Bait> = Vec::new();
    for (index, example) in examples.iter().enumerate() {
        empty.push((example, b""));
        let mut others = examples[index..].iter().chain(&examples[..index]);
        if let Some(other) = others.find(|other| other.answer != example.answer) {
            foreign.push((example, &other.answer));
        }
    }
    if let Some(failure) = try_baits(output_judge, &empty, "an empty output", keeper)? {
        return Ok(Some(failure));
    }
    try_baits(output_judge, &foreign, "another input's answer", keeper)
}

fn try_baits(
    output_judge: &OutputJudge,
    baits: &[Bait],
    kind: &str,
    keeper: &mut Keeper,
) -> Result<Option<String>> {
    let [input, output, answer] = ["input", "bait", "answer"].map(|name| keeper.file(name));
    let case = CaseFiles {
        input: &input,
        output: &output,
        answer: Some(&answer),
    };
    let mut has_refused = false;
    for bait in baits {
        let (example, text) = bait;
        files::replace(&input, &example.input)?;
        files::replace(&output, text)?;
        files::replace(&answer, &example.answer)?;
        let finding = output_judge.judge(case, keeper)?;
        if finding.verdict == Verdict::Je {
            let failure = format!("Given {kind}, {}", cause(&finding));
            return Ok(Some(on_bait(&failure, bait)));
        }
        has_refused |= !finding.passed();
    }
    let Some(last) = baits.last().filter(|_| !has_refused) else {
        return Ok(None);
    };
    let failure = format!(
        "The checker accepts {kind}, on each of {} inputs.",
        baits.len()
    );
    Ok(Some(on_bait(&failure, last)))
}

fn on_bait(failure: &str, (example, text): &Bait) -> String {
    on_input(failure, &example.input) + "The output:\n" + &quote(text)
}
