//! A draft before it is text: an outline, with all that is known or guessed of its fields.

use super::bounds;
use super::facts::Facts;
use super::formula::Formula;
use super::outline::{FieldId, Outline};
use super::range::Range;
use super::statement::Page;

pub struct Draft<'a> {
    pub outline: Outline,
    /// None if the draft follows the samples alone.
    pub page: Option<&'a Page>,
    pub facts: Facts,
    /// One for each field.
    pub ranges: Vec<Range>,
}

impl<'a> Draft<'a> {
    pub fn new(mut outline: Outline, page: Option<&'a Page>, mut facts: Facts) -> Draft<'a> {
        for &length in &facts.shared {
            outline.share(length);
        }
        let ranges = bounds::solve(&outline, &mut facts);
        Draft {
            outline,
            page,
            facts,
            ranges,
        }
    }

    /// A draft that knows only the counts of its outline.
    pub fn without_page(outline: Outline) -> Draft<'a> {
        Draft::new(outline, None, Facts::default())
    }

    /// A length with one value has no name, so that value takes its place in a formula.
    pub fn simplified(&self, formula: &Formula<FieldId>) -> Formula<FieldId> {
        let (base, offset) = formula.without_offset();
        let replaced = base.replace(&|&field: &FieldId| {
            Some(match self.ranges[field].only() {
                Some(only) if self.outline.fields[field].is_length() => self.simplified(only),
                _ => Formula::Variable(field),
            })
        });
        replaced.expect("each field has a formula").plus(offset)
    }
}
