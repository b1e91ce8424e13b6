//! The layout of a function's arguments, which their brackets give away.
//!
//! Each argument becomes a part. A list of lists or of texts has a line for each item, and anything
//! else is one line. A size that two things share becomes a part of its own, written as `let`.

use super::layout::{Argument, Count, Item, Layout, Record, Times, counts_of};
use super::settle::{NO_FORM, settle};
use super::word::{Line, Word, words};
use super::{Drafted, forms, writer};
use crate::description::Description;
use crate::language::Style;
use crate::support::json::{self, Value};

const MAX_ARGUMENTS: usize = 20;
/// Rows that all have one width, and no more than this, are tuples and not a grid.
const MAX_TUPLE: usize = 4;

/// A part's lines in each sample.
type Part<'a> = Vec<Vec<Line<'a>>>;

/// One argument, as each sample has it.
struct Column<'a>(Vec<&'a Value>);

struct LayoutBuilder<'a> {
    sample_count: usize,
    layout: Layout,
    parts: Vec<Part<'a>>,
}

pub fn describe(texts: &[&str], names: &[String]) -> Drafted {
    let mut calls = Vec::new();
    for text in texts {
        match json::parse_sequence(text) {
            Ok(call) => calls.push(call),
            Err(error) => return Err(format!("a sample is not JSON: {error}")),
        }
    }
    let total = calls[0].len();
    if total > MAX_ARGUMENTS || calls.iter().any(|call| call.len() != total) {
        return Err("the samples must have one number of arguments, at most 20".into());
    }
    let column = |index: usize| Column(calls.iter().map(|call| &call[index]).collect());
    let columns: Vec<Column> = (0..total).map(column).collect();

    let mut builder = LayoutBuilder {
        sample_count: calls.len(),
        layout: Layout::default(),
        parts: Vec::new(),
    };
    for (index, column) in columns.iter().enumerate() {
        let Some(part) = column.part() else {
            let number = index + 1;
            return Err(format!(
                "argument {number} has null, an object or lists three deep"
            ));
        };
        let sizes = column.sizes();
        let is_shared = columns[index + 1..]
            .iter()
            .any(|later| later.sizes() == sizes);
        if is_shared && column.items().next().is_some() {
            builder.name_size(&sizes);
        }
        if let Some(widths) = grid_widths(&part, column.item()) {
            builder.name_size(&widths);
        }
        builder.add_argument(column, part, names.get(index));
    }
    let lines = writer::write(&builder.layout, &builder.records(), None).ok_or(NO_FORM)?;
    settle(&lines, texts, Style::Function)
}

impl<'a> Column<'a> {
    /// Its items in all the samples, if it is a list.
    fn items(&self) -> impl Iterator<Item = &'a Value> {
        self.0.iter().flat_map(|value| value.items())
    }

    fn sizes(&self) -> Vec<usize> {
        self.0.iter().map(|value| value.items().len()).collect()
    }

    fn is_repeat(&self) -> bool {
        self.items()
            .any(|item| matches!(item, Value::List(_) | Value::Text(_)))
    }

    fn item(&self) -> Item {
        let first_line = match self.items().next() {
            Some(item) if self.is_repeat() => item,
            _ => self.0[0],
        };
        if matches!(first_line, Value::List(_)) {
            return Item::List;
        }
        let has_space = |item: &Value| item.as_str().is_some_and(|text| text.contains(' '));
        let is_words = |item: &Value| item.as_str().is_some_and(is_spaced_evenly);
        if self.items().any(has_space) && self.items().all(is_words) {
            Item::Words
        } else {
            Item::Value
        }
    }

    /// None if it holds something that no line can stand for.
    fn part(&self) -> Option<Part<'a>> {
        let item = self.item();
        let is_repeat = self.is_repeat();
        let mut part = Part::new();
        for &value in &self.0 {
            let values = if is_repeat {
                value.items()
            } else {
                std::slice::from_ref(value)
            };
            let lines: Option<Vec<Line>> = values.iter().map(|value| line(value, item)).collect();
            part.push(lines?);
        }
        Some(part)
    }
}

impl<'a> LayoutBuilder<'a> {
    fn records(&self) -> Vec<Record<'_>> {
        let record = |sample: usize| self.parts.iter().map(|part| &part[sample][..]).collect();
        (0..self.sample_count).map(record).collect()
    }

    /// The earlier integer that gives these sizes. One sample is too few to show a shift.
    fn count_of(&self, sizes: &[usize]) -> Option<Count> {
        let records = self.records();
        let counts = forms::find(&self.layout, &records, 1).counts;
        let count = *counts_of(records.iter().zip(sizes.iter().copied()), &counts).first()?;
        (count.shift == 0 || self.sample_count > 1).then_some(count)
    }

    /// Adds a `let` for a size, unless an earlier integer is that size.
    fn name_size(&mut self, sizes: &[usize]) {
        if self.count_of(sizes).is_some_and(|count| count.shift == 0) {
            return;
        }
        let lines = |size: &usize| vec![vec![Word::Bare(size.to_string().into())]];
        self.parts.push(sizes.iter().map(lines).collect());
        self.layout.parts.push(Times::Let);
        self.layout.arguments.push(Argument {
            name: None,
            item: Item::Value,
        });
    }

    fn add_argument(&mut self, column: &Column, part: Part<'a>, name: Option<&String>) {
        let times = if column.is_repeat() {
            self.count_of(&column.sizes())
                .map_or(Times::ToEnd, Times::Counted)
        } else {
            Times::Once
        };
        let mut name = name.and_then(|name| legal(name));
        if self.layout.arguments.iter().any(|other| other.name == name) {
            name = None;
        }
        self.parts.push(part);
        self.layout.parts.push(times);
        self.layout.arguments.push(Argument {
            name,
            item: column.item(),
        });
    }
}

/// A parameter's name as a description allows it: `max` and `text` are taken.
fn legal(name: &str) -> Option<String> {
    if !name
        .chars()
        .all(|letter| letter.is_alphanumeric() || letter == '_')
    {
        return None;
    }
    let parses = |name: &String| {
        Description::parse(format!("{name}:1..1").as_bytes(), Style::Function).is_ok()
    };
    [name.to_owned(), format!("{name}_")]
        .into_iter()
        .find(parses)
}

/// Whether the text is words with one space between each two.
fn is_spaced_evenly(text: &str) -> bool {
    let is_word = |word: &str| !word.is_empty() && !word.contains(char::is_whitespace);
    text.split(' ').all(is_word)
}

fn line(value: &Value, item: Item) -> Option<Line<'_>> {
    match value {
        Value::Text(text) if item == Item::Words => Some(words(text)),
        Value::List(items) => items.iter().map(word).collect(),
        _ => Some(vec![word(value)?]),
    }
}

fn word(value: &Value) -> Option<Word<'_>> {
    match value {
        Value::Int(_) | Value::Number(_) => Some(Word::Bare(value.to_string().into())),
        Value::Text(text) => Some(Word::Quoted(text.clone())),
        Value::Bool(_) => Some(Word::Bool),
        _ => None,
    }
}

/// The width in each sample, if the lines are the rows of a grid.
fn grid_widths(part: &Part, item: Item) -> Option<Vec<usize>> {
    let width_of = |line: &Line| match (item, &line[..]) {
        (Item::Value, [text]) => text.letter_count(),
        _ => line.len(),
    };
    let mut widths = Vec::new();
    for lines in part {
        let width = width_of(lines.first()?);
        if lines.iter().any(|line| width_of(line) != width) {
            return None;
        }
        widths.push(width);
    }
    let are_tuples = widths
        .iter()
        .all(|&width| width == widths[0] && width <= MAX_TUPLE);
    let has_rows = part.iter().any(|lines| lines.len() > 1);
    (has_rows && !are_tuples).then_some(widths)
}
