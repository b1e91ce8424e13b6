//! Writes the prompt. Its fixed parts are in `templates/prompt`.
//!
//! A prompt stands alone, as a command remembers nothing. So the one after a failed check is the
//! first one again, followed by the reply and by what failed.

use std::path::Path;

use super::question::Question;
use super::reply::Reply;
use crate::language::{RUST, Style};
use crate::problem::cases::Case;
use crate::problem::settings::Compare;
use crate::support::error::Result;
use crate::support::files::{self, MB};
use crate::support::text;

const TASK: &str = include_str!("../../templates/prompt/task.md");
const DESCRIPTIONS: &str = include_str!("../../templates/prompt/descriptions.md");
const FUNCTIONS: &str = include_str!("../../templates/prompt/functions.md");
const IN_PYTHON: &str = include_str!("../../templates/prompt/python.md");
const IN_RUST: &str = include_str!("../../templates/prompt/rust.md");

/// An input or an answer is cut after this many bytes.
const LONGEST_QUOTE: usize = 1500;
/// No further sample is shown once the shown ones have this many bytes.
const ENOUGH_SAMPLES: usize = 4000;

pub fn first(question: &Question) -> Result<String> {
    let mut prompt = TASK.replace("EXT`", &format!("{}`", question.extension()));
    prompt += DESCRIPTIONS;
    prompt += if question.language == &RUST {
        IN_RUST
    } else {
        IN_PYTHON
    };
    if question.problem.settings.style() == Style::Function {
        prompt += FUNCTIONS;
    }
    prompt += &format!("## The problem\n\n{}\n", facts(question));
    prompt += &fenced(&question.statement);
    prompt += &samples(&question.samples)?;
    Ok(prompt)
}

pub fn after_failures(first: &str, reply: &Reply, failures: &[String]) -> String {
    let mut prompt = format!("{first}\n## Your last reply failed\n\n");
    if !reply.files.is_empty() {
        prompt += &fenced(&reply.text());
    }
    for failure in failures {
        prompt += &format!("\n{}\n", failure.trim_end());
    }
    prompt += "\nFor each failure, work out from the statement which file is wrong. Do not hide a \
               failure by narrowing the limits. Then give all files again, whole, in one code block.\n";
    prompt
}

/// Whether a text is a prompt, as on a clipboard to which the reply was not copied.
pub fn is_prompt(text: &[u8]) -> bool {
    let heading = TASK.lines().next().expect("it has a heading");
    text::without_bom(text).starts_with(heading.as_bytes())
}

/// What the settings tell of the problem.
fn facts(question: &Question) -> String {
    let settings = &question.problem.settings;
    let limits = settings.limits(None);
    let mut facts = format!(
        "A solution gets {} s and {} MB.\n",
        limits.cpu.as_secs_f64(),
        limits.memory / MB
    );
    if question.has_own_checker {
        facts += "The judge has a checker already, so write none.\n";
    } else if settings.special_judge == Some(true) {
        facts += "The site has a special judge for this problem, so the checker is needed.\n";
    } else if let Compare::Float(error) = settings.compare() {
        facts += &format!("The judge allows an error of {error:e} in numbers already.\n");
    }
    if let Some(signature) = &question.signature {
        let parameters = signature.list(|name, kind| format!("{name}: {kind}"));
        let result = &signature.result;
        facts += &format!("A reference is `fn solution({parameters}) -> {result}`.\n");
    }
    facts
}

fn samples(samples: &[Case]) -> Result<String> {
    let mut shown = String::new();
    for sample in samples {
        if shown.len() > ENOUGH_SAMPLES {
            break;
        }
        let answer = sample.answer.as_ref().expect("a sample has one");
        shown += &format!("\nSample {}, input:\n", sample.name);
        shown += &quote_file(&sample.input)?;
        shown += "Its answer:\n";
        shown += &quote_file(answer)?;
    }
    Ok(shown)
}

/// An input or an output as a code block, cut if it is long.
pub fn quote(bytes: &[u8]) -> String {
    let start = text::without_bom(&bytes[..bytes.len().min(LONGEST_QUOTE)]);
    let mut block = fenced(&String::from_utf8_lossy(start));
    if bytes.len() > LONGEST_QUOTE {
        block += "(It goes on.)\n";
    }
    block
}

pub fn quote_file(path: &Path) -> Result<String> {
    Ok(quote(&files::read_start(path, LONGEST_QUOTE + 1)?))
}

/// A code block that nothing in the text can close, and that is safe to print on a terminal.
fn fenced(text: &str) -> String {
    let longest_run = text.split(|c| c != '`').map(str::len).max();
    let fence = "`".repeat(longest_run.unwrap_or(0).max(2) + 1);
    let mut body = text.replace(|c: char| c.is_control() && c != '\n' && c != '\t', "");
    if !body.is_empty() && !body.ends_with('\n') {
        body.push('\n');
    }
    format!("{fence}\n{body}{fence}\n")
}
