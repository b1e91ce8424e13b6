//! A description before it is text, and mending it until the samples fit.

use std::collections::BTreeSet;

use super::bounds::{self, Range};
use super::comments;
use super::facts::{self, Condition, Domain, Facts};
use super::formula::Formula;
use super::shape::{FieldId, Kind, Shape};
use super::statement::{Sentence, Sign};
use super::write::{self, Holes, Origin, Written};
use crate::description::Description;
use crate::language::Style;

/// The sizes at which a complete draft must give an input. They are small, so this is quick.
const TRIAL_SIZES: [usize; 4] = [1, 5, 15, 30];
/// Texts of more letters than this, such as the ten digits, are not taken for the rows of a map.
const MAX_MAP_LETTERS: usize = 9;

pub struct Outline<'a> {
    pub shape: Shape,
    pub sentences: &'a [Sentence],
    pub facts: Facts,
    /// One for each field.
    pub ranges: Vec<Range>,
}

/// The description, or None if the samples do not fit it even with every doubtful bound left open.
pub fn describe(
    mut shape: Shape,
    sentences: &[Sentence],
    samples: &[&str],
    style: Style,
) -> Option<String> {
    let mut facts = facts::gather(sentences, &shape, style);
    add_plain_facts(&shape, &mut facts, style);
    for &length in &facts.shared {
        // One length for all rows is chosen before the repeat of them.
        if let Some(repeat) = shape.fields[length].scope.first().copied() {
            shape.fields[length].line = shape.fields[repeat].line;
            shape.fields[length].scope.clear();
        }
    }
    let ranges = bounds::solve(&shape, &mut facts);
    let mut outline = Outline {
        shape,
        sentences,
        facts,
        ranges,
    };
    outline.check_domains();
    outline.drop_idle_rules();

    // Each round drops a rule or opens a bound, so the rounds come to an end.
    while let Some(origin) = outline.first_fault(samples, style) {
        if !outline.mend(origin) {
            return None;
        }
    }
    let unread = outline
        .facts
        .unread
        .iter()
        .map(|&index| sentences[index].text.clone());
    let unread = comments::unread(unread.chain(outline.coincidences()));
    let draft = write::lines(&outline, Holes::Shown).text + &unread;
    match Description::parse(draft.as_bytes(), style) {
        // Its comments may have taken it past the size of a description.
        Err(fault) if !fault.unfilled => None,
        _ => Some(draft),
    }
}

/// Adds what needs no saying, or what the samples show and nothing else can explain.
fn add_plain_facts(shape: &Shape, facts: &mut Facts, style: Style) {
    for (field, own) in shape.fields.iter().enumerate() {
        let (length, is_grid) = match &own.kind {
            // Words of one length are chance, but rows of a few chosen letters are a map.
            Kind::Text { length, .. } => {
                let is_map = match facts.domains.get(&field) {
                    Some(Domain::Letters(letters)) => letters.len() <= MAX_MAP_LETTERS,
                    _ => false,
                };
                if style == Style::Stdin {
                    facts.positive.insert(*length);
                }
                (*length, is_map && shape.list_of(field).is_none())
            }
            Kind::Length(length) => (field, length.is_within_line),
            _ => continue,
        };
        // A page names a row's length only if all rows have it.
        let is_named = facts.aliases.values().any(|&named| named == length);
        if (is_grid || is_named) && shape.is_even(length) {
            facts.shared.insert(length);
        }
    }
}

impl Outline<'_> {
    /// Drops the letters and choices that the samples contradict.
    fn check_domains(&mut self) {
        for (field, own) in self.shape.fields.iter().enumerate() {
            let Kind::Text { length, seen } = &own.kind else {
                continue;
            };
            let letters: BTreeSet<char> = seen.iter().flat_map(|text| text.chars()).collect();
            let fits = match self.facts.domains.get(&field) {
                Some(Domain::Letters(allowed)) => letters.is_subset(allowed),
                Some(Domain::Choice(words)) => seen.is_subset(words),
                None => continue,
            };
            let is_one_letter = self.shape.fields[*length].seen == Some((1, 1));
            let is_unbounded =
                self.ranges[*length].high.is_none() && self.ranges[*length].doubts.is_empty();
            if !fits {
                self.facts.domains.remove(&field);
                let doubt = "the page's letters contradict a sample".to_owned();
                self.ranges[field].doubts.insert(doubt);
            } else if is_one_letter
                && is_unbounded
                && self.ranges[*length].low == Some(Formula::Number(1))
            {
                self.ranges[*length].high = Some(Formula::Number(1));
            }
        }
    }

    /// Drops the rules that the ranges say already, and those that have no place.
    fn drop_idle_rules(&mut self) {
        for index in (0..self.facts.rules.len()).rev() {
            let condition = &self.facts.rules[index].condition;
            if let Condition::Compare(left, Sign::Equal | Sign::AtMost, right) = condition
                && self.simplified(left) == self.simplified(right)
            {
                self.facts.rules.remove(index);
            } else if write::position(&self.shape, condition).is_none() {
                self.mend(Origin::Rule(index));
            }
        }
    }

    /// A length with one value has no name, so that value takes its place in a formula.
    pub fn simplified(&self, formula: &Formula<FieldId>) -> Formula<FieldId> {
        let (base, offset) = formula.without_offset();
        let replaced = base.replace(&|&field: &FieldId| {
            let is_length = matches!(self.shape.fields[field].kind, Kind::Length(_));
            Some(match self.ranges[field].only() {
                Some(only) if is_length => self.simplified(only),
                _ => Formula::Variable(field),
            })
        });
        replaced.expect("each field has a formula").plus(offset)
    }

    /// Warns of lists that are equally long in every sample, though no limit says so.
    ///
    /// The statement above the limits often does, and then inputs of two lengths are illegal.
    fn coincidences(&self) -> Vec<String> {
        let mut lists = Vec::new();
        for (field, own) in self.shape.fields.iter().enumerate() {
            if let Kind::Length(length) = &own.kind
                && own.scope.is_empty()
                && length.in_samples.len() > 1
                && length
                    .in_samples
                    .iter()
                    .any(|&size| size != length.in_samples[0])
                && !self.facts.shared.contains(&field)
            {
                let value = self.simplified(&Formula::Variable(field));
                lists.push((&own.name, &length.in_samples, value));
            }
        }
        let mut warnings = Vec::new();
        for (index, (name, sizes, value)) in lists.iter().enumerate() {
            let twin = lists[..index]
                .iter()
                .find(|(_, other_sizes, _)| other_sizes == sizes);
            if let Some((twin, _, twin_value)) = twin
                && twin_value != value
            {
                warnings.push(format!(
                    "{twin} and {name} are equally long in every sample; see whether they must be"
                ));
            }
        }
        warnings
    }

    /// What gave the first line that cannot be parsed, that a sample breaks, or that cannot be met.
    fn first_fault(&self, samples: &[&str], style: Style) -> Option<Origin> {
        let Written {
            text,
            origins,
            is_open,
        } = write::lines(self, Holes::Filled);
        let origin = |line: usize| {
            origins
                .get(line.wrapping_sub(1))
                .copied()
                .unwrap_or(Origin::Line(0))
        };
        let spec = match Description::parse(text.as_bytes(), style) {
            Ok(spec) => spec,
            Err(fault) => return Some(origin(fault.line)),
        };
        for sample in samples {
            if let Err(misfit) = spec.read(sample.as_bytes()) {
                return Some(origin(misfit.spec_line));
            }
        }
        if is_open {
            return None;
        }
        let fault = TRIAL_SIZES
            .iter()
            .find_map(|&size| spec.generate(1, size).err())?;
        Some(origin(fault.line))
    }

    /// Takes back what may be at fault in a line, and tells whether there was anything.
    fn mend(&mut self, origin: Origin) -> bool {
        let line = match origin {
            Origin::Rule(index) => {
                let rule = self.facts.rules.remove(index);
                self.facts.unread.insert(rule.sentence);
                return true;
            }
            Origin::Line(line) => line,
        };
        let is_counted = |field: FieldId| self.shape.counts.iter().any(|count| count.0 == field);
        let fields: Vec<FieldId> = (0..self.shape.fields.len())
            .filter(|&field| self.shape.fields[field].line == line && !is_counted(field))
            .collect();
        let mut is_changed = false;
        for field in fields {
            let range = &mut self.ranges[field];
            let is_integer = matches!(self.shape.fields[field].kind, Kind::Integer);
            let mut is_opened = is_integer && self.facts.domains.remove(&field).is_some();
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
}
