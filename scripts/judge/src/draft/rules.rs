//! The rules of a draft, which become its `where` lines, and where each can stand.

use std::collections::BTreeSet;

use super::formula::{Formula, Int};
use super::outline::{FieldId, Outline};
use super::statement::Sign;

#[derive(Clone)]
pub struct Rule {
    pub condition: Condition,
    /// The index of the sentence that states it. A guess has none.
    pub sentence: Option<usize>,
}

#[derive(Clone, PartialEq)]
pub enum Condition {
    Compare(Formula<FieldId>, Sign, Formula<FieldId>),
    /// Functions of whole lists that all hold, such as `simple` and `connected`.
    OfLists(&'static [&'static str], Vec<FieldId>),
    /// What is left when a field is divided by 2.
    Parity(FieldId, Int),
}

/// Where a rule stands: after which of the outline's lines, and how deep.
#[derive(Clone, Copy, PartialEq)]
pub struct Position {
    pub after: usize,
    pub depth: usize,
}

impl Condition {
    pub fn fields(&self) -> Vec<FieldId> {
        match self {
            Condition::Compare(left, _, right) => {
                let both = left.variables().into_iter().chain(right.variables());
                both.copied().collect()
            }
            Condition::OfLists(_, fields) => fields.clone(),
            Condition::Parity(field, _) => vec![*field],
        }
    }

    /// None if it has a number that may be a lost power, or is about the items of two lists, which
    /// no line sees together.
    pub fn position(&self, outline: &Outline) -> Option<Position> {
        let fields = self.fields();
        let scope_of = |field: FieldId| &outline.fields[field].scope[..];
        let order = |&&field: &&FieldId| (outline.fields[field].line, scope_of(field).len());
        let last = *fields.iter().max_by_key(order)?;
        let mut scope = scope_of(last);
        match self {
            Condition::OfLists(..) => scope = scope.split_last()?.1,
            Condition::Compare(left, _, right)
                if left.lost_power().or(right.lost_power()).is_some() =>
            {
                return None;
            }
            _ => {
                let mut lists: BTreeSet<_> = fields.iter().copied().map(scope_of).collect();
                lists.retain(|own| !scope.starts_with(own));
                if lists.len() + usize::from(outline.list_of(last).is_some()) > 1 {
                    return None;
                }
            }
        }
        let depth = outline.depth_of(scope);
        let line = outline.fields[last].line;
        let later = outline.lines[line + 1..].iter();
        let after = line + later.take_while(|next| next.depth > depth).count();
        Some(Position { after, depth })
    }
}
