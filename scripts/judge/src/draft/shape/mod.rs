//! The fields and lines of an input, with what the samples hold in each field but no bounds yet.
//!
//! `arguments` finds the shape of a function's arguments, and `lines` that of stdin.

pub mod arguments;
mod division;
pub mod lines;

use std::collections::{BTreeMap, BTreeSet};

use super::formula::{Formula, Int};

/// An index into `Shape::fields`. A field comes after all that stand before it in the input.
pub type FieldId = usize;

#[derive(Default)]
pub struct Shape {
    pub fields: Vec<Field>,
    pub lines: Vec<Line>,
    /// What each of the page's names stands for.
    pub places: BTreeMap<String, Place>,
    /// The parts of the input, for sentences that name none.
    pub parts: Vec<Part>,
    /// The lengths that the layout itself gives, as in "N lines".
    pub counts: Vec<(FieldId, Formula<FieldId>)>,
    /// The length of the repeat of tests, if there is one.
    pub tests: Option<FieldId>,
    /// The lists and repeats that have begun and not ended.
    open: Vec<FieldId>,
}

pub struct Field {
    pub name: String,
    pub kind: Kind,
    /// The index of the line that shows it.
    pub line: usize,
    /// The lengths of the lists and repeats around it, from the outermost.
    pub scope: Vec<FieldId>,
    /// Its least and greatest value in the samples.
    pub seen: Option<(Int, Int)>,
}

pub enum Kind {
    Integer,
    Decimal,
    Bool,
    Text {
        length: FieldId,
        seen: BTreeSet<String>,
    },
    Length(Length),
    /// The sum of another field over its innermost list. Only rules use it.
    Sum(FieldId),
}

#[derive(Default)]
pub struct Length {
    /// It is the length of a list within a line, and not of a repeat or a text.
    pub is_within_line: bool,
    /// In each sample, all the rows or texts have one length, and some sample has several.
    pub is_even: bool,
    /// An earlier field that it equals in all samples. It counts only if the page is silent.
    pub likely: Option<FieldId>,
    /// Its first value in each sample.
    pub in_samples: Vec<usize>,
}

pub struct Line {
    pub depth: usize,
    pub content: Content,
}

pub enum Content {
    Repeat { length: FieldId },
    Fields(Vec<FieldId>),
}

/// What a term can stand for.
#[derive(Clone, PartialEq)]
pub enum Place {
    Field(FieldId),
    List { length: FieldId, item: Box<Place> },
    Row(Vec<Place>),
}

/// An argument, or the lines of one announcement.
pub struct Part {
    pub place: Place,
    /// The words that announced it, and the index of their sentence.
    pub words: String,
    pub sentence: usize,
}

/// A value in a sample.
#[derive(Clone, Copy)]
pub enum Cell<'a> {
    Integer(Int),
    Decimal,
    Bool,
    Text(&'a str),
}

impl Place {
    /// The fields that hold its values, at any depth.
    pub fn leaves(&self) -> Vec<FieldId> {
        match self {
            Place::Field(field) => vec![*field],
            Place::List { item, .. } => item.leaves(),
            Place::Row(places) => places.iter().flat_map(Place::leaves).collect(),
        }
    }
}

impl Shape {
    /// Whether a list or a repeat is within a line.
    pub fn is_within_line(&self, length: FieldId) -> bool {
        matches!(&self.fields[length].kind, Kind::Length(length) if length.is_within_line)
    }

    /// Whether a length is the same for all the rows or texts of each sample.
    pub fn is_even(&self, length: FieldId) -> bool {
        matches!(&self.fields[length].kind, Kind::Length(length) if length.is_even)
    }

    /// The length of the list that a field makes up within its line, if it does.
    pub fn list_of(&self, field: FieldId) -> Option<FieldId> {
        let innermost = *self.fields[field].scope.last()?;
        self.is_within_line(innermost).then_some(innermost)
    }

    /// How many of these lists and repeats are repeats.
    pub fn depth_of(&self, scope: &[FieldId]) -> usize {
        let is_repeat = |length: &&FieldId| !self.is_within_line(**length);
        scope.iter().filter(is_repeat).count()
    }

    /// Whether a bound of `user` may name `field`: it comes earlier, and is one number there.
    pub fn is_visible(&self, field: FieldId, user: FieldId) -> bool {
        let is_written = !matches!(self.fields[user].kind, Kind::Sum(_));
        is_written
            && field < user
            && self.fields[user]
                .scope
                .starts_with(&self.fields[field].scope)
    }

    pub fn sum_of(&self, field: FieldId) -> Option<FieldId> {
        let is_sum = |other: &Field| matches!(other.kind, Kind::Sum(of) if of == field);
        self.fields.iter().position(is_sum)
    }

    /// Adds a field to the line that is added next.
    fn add(&mut self, name: &str, kind: Kind, values: &[Int]) -> FieldId {
        let least = values.iter().min().copied();
        self.fields.push(Field {
            name: name.to_owned(),
            kind,
            line: self.lines.len(),
            scope: self.open.clone(),
            seen: least.zip(values.iter().max().copied()),
        });
        self.fields.len() - 1
    }

    /// `sizes` holds the lengths in each sample.
    fn add_length(&mut self, of: &str, sizes: &[Vec<usize>], is_within_line: bool) -> FieldId {
        let is_level = |sizes: &Vec<usize>| sizes.iter().all(|&size| size == sizes[0]);
        let length = Length {
            is_within_line,
            is_even: sizes.iter().all(is_level) && sizes.iter().any(|sizes| sizes.len() > 1),
            likely: None,
            in_samples: sizes
                .iter()
                .filter_map(|sizes| sizes.first().copied())
                .collect(),
        };
        let values: Vec<Int> = sizes.iter().flatten().map(|&size| size as Int).collect();
        self.add(of, Kind::Length(length), &values)
    }

    fn begin_repeat(&mut self, of: &str, sizes: &[Vec<usize>]) -> FieldId {
        let length = self.add_length(of, sizes, false);
        self.add_line(Content::Repeat { length });
        self.open.push(length);
        length
    }

    fn begin_list(&mut self, of: &str, sizes: &[Vec<usize>]) -> FieldId {
        let length = self.add_length(of, sizes, true);
        self.open.push(length);
        length
    }

    /// Ends the innermost list or repeat, whose items are `item`.
    fn end(&mut self, item: Place) -> Place {
        let length = self.open.pop().expect("a list has begun");
        let item = Box::new(item);
        Place::List { length, item }
    }

    fn add_line(&mut self, content: Content) {
        let depth = self.depth_of(&self.open);
        self.lines.push(Line { depth, content });
    }

    /// Adds a field that holds these cells in each sample. None if they are of different types.
    fn add_value(&mut self, name: &str, cells: &[Vec<Cell>]) -> Option<FieldId> {
        let mut integers = Vec::new();
        let mut texts = BTreeSet::new();
        let mut sizes = vec![Vec::new(); cells.len()];
        let mut has_decimal = false;
        let mut has_bool = false;
        for (cells, sizes) in cells.iter().zip(&mut sizes) {
            for &cell in cells {
                match cell {
                    Cell::Integer(number) => integers.push(number),
                    Cell::Decimal => has_decimal = true,
                    Cell::Bool => has_bool = true,
                    Cell::Text(text) => {
                        sizes.push(text.chars().count());
                        texts.insert(text.to_owned());
                    }
                }
            }
        }
        let has_number = has_decimal || !integers.is_empty();
        let kind = match (has_number, has_bool, !texts.is_empty()) {
            (true, false, false) if has_decimal => Kind::Decimal,
            (_, false, false) => Kind::Integer,
            (false, true, false) => Kind::Bool,
            (false, false, true) => Kind::Text {
                length: self.add_length(name, &sizes, false),
                seen: texts,
            },
            _ => return None,
        };
        Some(self.add(name, kind, &integers))
    }

    /// Adds the sum of each integer that is in a list, for rules to use.
    fn add_sums(&mut self) {
        for field in 0..self.fields.len() {
            let Field {
                kind, scope, line, ..
            } = &self.fields[field];
            if let (Kind::Integer, Some((_, outer))) = (kind, scope.split_last()) {
                self.fields.push(Field {
                    name: String::new(),
                    kind: Kind::Sum(field),
                    line: *line,
                    scope: outer.to_vec(),
                    seen: None,
                });
            }
        }
    }
}
