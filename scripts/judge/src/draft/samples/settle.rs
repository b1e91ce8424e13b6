//! The last stage of a draft: checking its lines against the samples, and writing them out.

use super::Drafted;
use crate::description::Description;
use crate::language::Style;

/// Stands on both sides of a number that is to be shown as `?`.
pub const HOLE: char = '\0';
pub const NO_FORM: &str = "the samples fit no form that a draft can have";

#[derive(Default)]
pub struct DraftLine {
    /// The line, with the samples' own numbers in its holes.
    pub text: String,
    /// The ranges that were seen, such as `n 2..4`.
    pub seen: Vec<String>,
    pub is_guess: bool,
    /// Of each list, the first rule that the samples obey follows the line.
    pub rules: Vec<Vec<String>>,
}

/// Reads the samples with the draft, and keeps the rules that they all obey.
pub fn settle(lines: &[DraftLine], samples: &[&str], style: Style) -> Drafted {
    let without_rules: Vec<&str> = lines.iter().map(|line| line.text.as_str()).collect();
    if let Some(cause) = misfit(&without_rules, samples, style) {
        return Err(format!("{NO_FORM}: {cause}"));
    }
    let mut draft = String::new();
    for (index, line) in lines.iter().enumerate() {
        draft += &line.shown();
        let holds = |rule: &&String| {
            let mut with_rule = without_rules.clone();
            with_rule.insert(index + 1, rule);
            misfit(&with_rule, samples, style).is_none()
        };
        for choices in &line.rules {
            if let Some(rule) = choices.iter().find(holds) {
                draft += &format!("{rule}  # a guess\n");
            }
        }
    }
    Ok(draft)
}

/// Why these lines are no description of the samples, if they are not.
fn misfit(lines: &[&str], samples: &[&str], style: Style) -> Option<String> {
    let filled = lines.join("\n").replace(HOLE, "");
    let spec = match Description::parse(filled.as_bytes(), style) {
        Ok(spec) => spec,
        Err(fault) => return Some(fault.cause),
    };
    let misfit = samples
        .iter()
        .find_map(|sample| spec.read(sample.as_bytes()).err())?;
    Some(misfit.cause)
}

impl DraftLine {
    /// The line with `?` in its holes, and its comment.
    fn shown(&self) -> String {
        let around_holes: Vec<&str> = self.text.split(HOLE).step_by(2).collect();
        let text = around_holes.join("?");
        let mut notes = Vec::new();
        if self.is_guess {
            notes.push("a guess".to_owned());
        }
        if !self.seen.is_empty() {
            notes.push(format!("seen: {}", self.seen.join(", ")));
        }
        if notes.is_empty() {
            return format!("{text}\n");
        }
        format!("{text}  # {}\n", notes.join("; "))
    }
}
