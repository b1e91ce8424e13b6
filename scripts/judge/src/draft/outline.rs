//! The fields and lines of an input, with what the samples hold in each field but no bounds yet.

use std::collections::{BTreeMap, BTreeSet};

use super::formula::{Formula, Int};
use crate::language::Style;

/// An index into `Outline::fields`. A field comes after all that stand before it in the input.
pub type FieldId = usize;

/// Numbers in the samples, in their order. Each has the index of its record before it, where a
/// record is a sample or one of a sample's tests.
pub type Values = Vec<(usize, Int)>;

pub struct Outline {
    pub style: Style,
    pub fields: Vec<Field>,
    pub lines: Vec<OutlineLine>,
    /// What each of the page's names stands for.
    pub names: BTreeMap<String, Referent>,
    /// What each argument, or the lines of each announcement, hold.
    pub parts: Vec<Referent>,
    /// The lengths that the layout itself gives, as in "N lines".
    pub counts: BTreeMap<FieldId, Formula<FieldId>>,
    /// The lengths that equal an earlier integer in all samples. They hold if the page is silent.
    pub likely_counts: BTreeMap<FieldId, FieldId>,
    /// The length of the repeat of tests, if there is one.
    pub tests: Option<FieldId>,
}

pub struct Field {
    /// It is empty if neither the page nor the function names the field.
    pub name: String,
    pub field_type: FieldType,
    /// The index of the line that shows it.
    pub line: usize,
    /// The lengths of the lists and repeats around it, from the outermost.
    pub scope: Vec<FieldId>,
    pub values: Values,
    /// The least and the greatest of its values.
    pub seen: Option<(Int, Int)>,
}

pub enum FieldType {
    Integer,
    /// Its values are in units of the last place.
    Decimal {
        places: u32,
    },
    Bool,
    Text {
        length: FieldId,
        seen: BTreeSet<String>,
    },
    /// It is not written in the input, but may have bounds as any number may.
    Length(Sequence),
    /// The sum of another field over its innermost list. Only rules use it.
    Sum(FieldId),
}

/// What has a length.
#[derive(Clone, Copy, PartialEq)]
pub enum Sequence {
    Repeat,
    /// A list within a line.
    List,
    Text,
}

pub struct OutlineLine {
    pub depth: usize,
    pub content: Content,
}

pub enum Content {
    Repeat {
        length: FieldId,
        until: Option<String>,
    },
    Fields {
        /// What stands before the fields, such as `text ` or `either "push" `.
        lead: String,
        fields: Vec<FieldId>,
    },
}

/// What a term of the page can stand for.
#[derive(Clone, PartialEq)]
pub enum Referent {
    Field(FieldId),
    List {
        length: FieldId,
        item: Box<Referent>,
    },
    Row(Vec<Referent>),
}

impl Referent {
    /// The fields that hold its values, at any depth.
    pub fn leaves(&self) -> Vec<FieldId> {
        match self {
            Referent::Field(field) => vec![*field],
            Referent::List { item, .. } => item.leaves(),
            Referent::Row(row) => row.iter().flat_map(Referent::leaves).collect(),
        }
    }
}

impl Field {
    /// Its value in a record, if it has one a record. The tests of a sample share what precedes them.
    pub fn value_in(&self, record: usize) -> Option<Int> {
        let end = self.values.partition_point(|&(own, _)| own <= record);
        self.values[..end].last().map(|&(_, value)| value)
    }

    /// Its values, divided by record.
    pub fn by_record(&self) -> impl Iterator<Item = &[(usize, Int)]> {
        self.values.chunk_by(|a, b| a.0 == b.0)
    }

    pub fn is_length(&self) -> bool {
        matches!(self.field_type, FieldType::Length(_))
    }

    pub fn is_sum(&self) -> bool {
        matches!(self.field_type, FieldType::Sum(_))
    }

    pub fn places(&self) -> u32 {
        match self.field_type {
            FieldType::Decimal { places } => places,
            _ => 0,
        }
    }
}

impl Outline {
    pub fn new(style: Style) -> Outline {
        Outline {
            style,
            fields: Vec::new(),
            lines: Vec::new(),
            names: BTreeMap::new(),
            parts: Vec::new(),
            counts: BTreeMap::new(),
            likely_counts: BTreeMap::new(),
            tests: None,
        }
    }

    fn is_list(&self, length: FieldId) -> bool {
        let field_type = &self.fields[length].field_type;
        matches!(field_type, FieldType::Length(Sequence::List))
    }

    /// Whether an argument's rows have one length in each sample, and some sample has several rows.
    pub fn is_even(&self, length: FieldId) -> bool {
        let own = &self.fields[length];
        let is_level = |rows: &[(usize, Int)]| rows.iter().all(|row| *row == rows[0]);
        self.style == Style::Function
            && own.is_length()
            && own.by_record().all(is_level)
            && own.by_record().any(|rows| rows.len() > 1)
    }

    /// The length of the list that a field makes up within its line, if it does.
    pub fn list_of(&self, field: FieldId) -> Option<FieldId> {
        let innermost = *self.fields[field].scope.last()?;
        self.is_list(innermost).then_some(innermost)
    }

    /// How many of these lists and repeats are repeats.
    pub fn depth_of(&self, scope: &[FieldId]) -> usize {
        let is_repeat = |length: &&FieldId| !self.is_list(**length);
        scope.iter().filter(is_repeat).count()
    }

    /// How many lists and repeats are around a field, besides that of the tests.
    pub fn levels(&self, field: FieldId) -> usize {
        let scope = self.fields[field].scope.iter();
        scope.filter(|&&length| Some(length) != self.tests).count()
    }

    /// Whether a bound of `user` may name `field`: it comes earlier, and is one number there.
    pub fn is_visible(&self, field: FieldId, user: FieldId) -> bool {
        let (named, own) = (&self.fields[field], &self.fields[user]);
        field < user && !own.is_sum() && own.scope.starts_with(&named.scope)
    }

    /// Whether a line comes once in the input, or once in each test of several lines.
    pub fn stands_once(&self, line: usize) -> bool {
        let own = &self.lines[line];
        let has_lead = matches!(&own.content, Content::Fields { lead, .. } if !lead.is_empty());
        let is_in_long_test = self.tests.is_some_and(|tests| {
            let first_line = self.fields[tests].line + 1;
            line >= first_line && self.lines.len() > first_line + 1
        });
        !has_lead && own.depth == usize::from(is_in_long_test)
    }

    /// Whether a field is the count of tests that have several lines each.
    pub fn counts_tests(&self, field: FieldId) -> bool {
        self.tests.is_some_and(|tests| {
            self.counts.get(&tests) == Some(&Formula::Variable(field))
                && self.stands_once(self.fields[tests].line + 1)
        })
    }

    pub fn sum_of(&self, field: FieldId) -> Option<FieldId> {
        let is_sum = |other: &Field| matches!(other.field_type, FieldType::Sum(of) if of == field);
        self.fields.iter().position(is_sum)
    }

    /// Moves the length of a repeat's rows before the repeat, so that it is chosen once for them all.
    pub fn share(&mut self, length: FieldId) {
        if let Some(&repeat) = self.fields[length].scope.first() {
            self.fields[length].line = self.fields[repeat].line;
            self.fields[length].scope.clear();
        }
    }
}
