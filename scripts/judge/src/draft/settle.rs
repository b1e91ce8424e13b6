//! Checks a draft against the samples, and takes back whatever they break.

use super::facts::Domain;
use super::formula::Formula;
use super::guess::Alternatives;
use super::model::Draft;
use super::outline::FieldType;
use super::patterns::letters_of;
use super::rules::{Condition, Rule};
use super::statement::Sign;
use super::write::{Basis, Holes, Written, write};
use crate::description::Description;

/// The sizes at which a complete draft must give an input. They are small, so this is quick.
const TRIAL_SIZES: [usize; 4] = [1, 5, 15, 30];

/// A line of a draft that cannot be parsed, that a sample breaks, or that cannot be met.
pub struct BadLine {
    basis: Basis,
    pub cause: String,
}

/// Makes what the page says fit the samples. It fails if they do not fit even with every doubtful
/// bound left open.
pub fn mend(draft: &mut Draft, samples: &[&str]) -> Result<(), BadLine> {
    check_domains(draft);
    drop_idle_rules(draft);
    // Each round drops a rule or opens a bound, so the rounds come to an end.
    while let Err(bad) = check(draft, samples) {
        let is_changed = match bad.basis {
            Basis::Line(line) => open_bounds(draft, line),
            Basis::Rule(index) => {
                drop_rule(draft, index);
                true
            }
        };
        if !is_changed {
            return Err(bad);
        }
    }
    Ok(())
}

/// Adds, of each list of guessed rules, the first that the samples obey.
pub fn add_rules(draft: &mut Draft, guesses: Vec<Alternatives>, samples: &[&str]) {
    for alternatives in guesses {
        for condition in alternatives {
            let sentence = None;
            draft.facts.rules.push(Rule {
                condition,
                sentence,
            });
            if check(draft, samples).is_ok() {
                break;
            }
            draft.facts.rules.pop();
        }
    }
}

/// Reads the samples with the draft. One that has no `?` must also give inputs.
pub fn check(draft: &Draft, samples: &[&str]) -> Result<(), BadLine> {
    let Written {
        text,
        bases,
        is_open,
    } = write(draft, Holes::Filled);
    let bad = |line: usize, cause: String| {
        let basis = bases.get(line.wrapping_sub(1)).copied();
        let basis = basis.unwrap_or(Basis::Line(0));
        BadLine { basis, cause }
    };
    let parsed = Description::parse(text.as_bytes(), draft.outline.style);
    let description = parsed.map_err(|fault| bad(fault.line, fault.cause))?;
    for sample in samples {
        let read = description.read(sample.as_bytes());
        read.map_err(|misfit| bad(misfit.description_line, misfit.cause))?;
    }
    if is_open {
        return Ok(());
    }
    for size in TRIAL_SIZES {
        let generated = description.generate(1, size);
        generated.map_err(|fault| bad(fault.line, fault.cause))?;
    }
    Ok(())
}

/// Drops the letters and choices that the samples contradict.
fn check_domains(draft: &mut Draft) {
    for (field, own) in draft.outline.fields.iter().enumerate() {
        let FieldType::Text { length, seen } = &own.field_type else {
            continue;
        };
        let fits = match draft.facts.domains.get(&field) {
            Some(Domain::Letters(allowed)) => letters_of(seen).is_subset(allowed),
            Some(Domain::Choice(words)) => seen.is_subset(words),
            None => continue,
        };
        if !fits {
            draft.facts.domains.remove(&field);
            let doubt = "the page's letters contradict a sample".to_owned();
            draft.ranges[field].doubts.insert(doubt);
            continue;
        }
        let range = &mut draft.ranges[*length];
        let is_one_letter = draft.outline.fields[*length].seen == Some((1, 1));
        let is_unbounded = range.high.is_none() && range.doubts.is_empty();
        if is_one_letter && is_unbounded && range.low == Some(Formula::Number(1)) {
            range.high = Some(Formula::Number(1));
        }
    }
}

/// Drops the rules that the ranges say already, and those that can stand nowhere.
fn drop_idle_rules(draft: &mut Draft) {
    for index in (0..draft.facts.rules.len()).rev() {
        let condition = &draft.facts.rules[index].condition;
        if let Condition::Compare(left, Sign::Equal | Sign::AtMost, right) = condition
            && draft.simplified(left) == draft.simplified(right)
        {
            draft.facts.rules.remove(index);
        } else if condition.position(&draft.outline).is_none() {
            drop_rule(draft, index);
        }
    }
}

fn drop_rule(draft: &mut Draft, index: usize) {
    let rule = draft.facts.rules.remove(index);
    draft.facts.unread.extend(rule.sentence);
}

/// Opens the bounds that may be at fault in a line, and tells whether there were any.
fn open_bounds(draft: &mut Draft, line: usize) -> bool {
    let mut is_changed = false;
    for (field, own) in draft.outline.fields.iter().enumerate() {
        if own.line != line || draft.outline.counts.contains_key(&field) {
            continue;
        }
        let range = &mut draft.ranges[field];
        let is_integer = matches!(own.field_type, FieldType::Integer);
        let mut is_opened = is_integer && draft.facts.domains.remove(&field).is_some();
        for end in [&mut range.low, &mut range.high] {
            is_opened |= end.take_if(|bound| bound.number().is_none()).is_some();
        }
        if is_opened {
            let doubt = "the page's bound contradicts a sample or another bound";
            range.doubts.insert(doubt.to_owned());
            is_changed = true;
        }
    }
    is_changed
}

/// Warns of arguments that are equally long in every sample, though no limit says so.
///
/// The story above the limits often does, and then inputs of two lengths are illegal.
pub fn coincidences(draft: &Draft) -> Vec<String> {
    let mut warnings = Vec::new();
    let mut earlier = Vec::new();
    for (field, own) in draft.outline.fields.iter().enumerate() {
        let varies = own.seen.is_some_and(|(least, greatest)| least < greatest);
        let is_of_argument = own.is_length() && own.scope.is_empty();
        if !varies || !is_of_argument || draft.facts.shared.contains(&field) {
            continue;
        }
        let length = draft.simplified(&Formula::Variable(field));
        let fields = &draft.outline.fields;
        let is_twin = |(other, _): &&(usize, _)| fields[*other].values == own.values;
        if let Some((twin, twin_length)) = earlier.iter().find(is_twin)
            && *twin_length != length
        {
            warnings.push(format!(
                "{} and {} are equally long in every sample; see whether they must be",
                fields[*twin].name, own.name
            ));
        }
        earlier.push((field, length));
    }
    warnings
}
