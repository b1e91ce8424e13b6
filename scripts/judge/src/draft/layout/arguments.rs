//! The outline of a function's arguments, which their brackets give away.
//!
//! Each argument is a part. A list of lists or of texts has a line for each item, and anything else
//! is one line. What is left to decide is whether a list is a row of fields, as `[from, to]` is.

use std::slice;

use super::build;
use super::division::{ALL, Division, Layout, Record, Row, Times, even_width};
use super::format::{Form, Format, NarrowLines};
use super::sampled::uncounted_form;
use super::word::{Line, Word};
use crate::draft::outline::Outline;
use crate::draft::statement::{Page, Step};
use crate::language::Style;
use crate::support::json::{self, Value};

const MAX_ARGUMENTS: usize = 20;
/// Rows that all have one width, and no more than this, are fields and not a grid.
const MAX_NARROW: usize = 4;

/// What tells a row of fields from a list.
#[derive(Clone, Copy)]
pub enum Guide<'a> {
    Page(&'a Page),
    Samples(NarrowLines),
}

struct Argument<'a> {
    times: Times,
    item: Item,
    /// Its lines in each sample.
    lines: Vec<Vec<Line<'a>>>,
}

/// What a line is in JSON.
#[derive(Clone, Copy, PartialEq)]
enum Item {
    Value,
    List,
    /// A string of several words.
    Words,
}

/// `names` are those of the parameters, where known. An error says why there is no outline.
pub fn outline(samples: &[&str], names: &[String], guide: Guide) -> Result<Outline, String> {
    let calls = parse(samples)?;
    let mut arguments = Vec::new();
    for index in 0..calls[0].len() {
        let values: Vec<&Value> = calls.iter().map(|call| &call[index]).collect();
        let Some(argument) = Argument::new(&values, guide) else {
            let number = index + 1;
            return Err(format!(
                "argument {number} has null, an object or lists three deep"
            ));
        };
        arguments.push(argument);
    }
    let division = divide(&arguments, calls.len());
    let mut formats = Vec::new();
    for (part, argument) in arguments.iter().enumerate() {
        let name = names.get(part).map_or("", String::as_str);
        formats.push(argument.format(name, &division.rows(part, ALL), guide));
    }
    let outline = build::outline(&division, &formats, Style::Function);
    Ok(outline.expect("no argument has a count that could be missing"))
}

fn parse(samples: &[&str]) -> Result<Vec<Vec<Value>>, String> {
    let mut calls = Vec::new();
    for sample in samples {
        match json::parse_sequence(sample) {
            Ok(call) => calls.push(call),
            Err(error) => return Err(format!("a sample is not JSON: {error}")),
        }
    }
    let total = calls[0].len();
    if total > MAX_ARGUMENTS || calls.iter().any(|call| call.len() != total) {
        return Err("the samples must have one number of arguments, at most 20".into());
    }
    Ok(calls)
}

fn divide<'a>(arguments: &'a [Argument], sample_count: usize) -> Division<'a> {
    let parts = arguments.iter().map(|argument| argument.times.clone());
    let layout = Layout {
        parts: parts.collect(),
        tests: None,
    };
    let mut records = Vec::new();
    for sample in 0..sample_count {
        let parts = arguments.iter().map(|argument| &argument.lines[sample][..]);
        let parts = parts.collect();
        records.push(Record { sample, parts });
    }
    Division { layout, records }
}

impl<'a> Argument<'a> {
    /// `values` has one for each sample. None if they hold something that no line can stand for.
    fn new(values: &[&'a Value], guide: Guide) -> Option<Argument<'a>> {
        let items = || values.iter().flat_map(|value| value.items());
        let is_repeat = items().any(|item| matches!(item, Value::List(_) | Value::Text(_)));
        let first_line = items().next().filter(|_| is_repeat).unwrap_or(values[0]);
        let has_space = |item: &Value| item.as_str().is_some_and(|text| text.contains(' '));
        let are_words = items().any(has_space) && items().all(is_spaced_evenly);
        let item = match (first_line, guide) {
            (Value::List(_), _) => Item::List,
            (_, Guide::Samples(NarrowLines::Fields)) if are_words => Item::Words,
            _ => Item::Value,
        };

        let mut lines = Vec::new();
        for &value in values {
            let values = if is_repeat {
                value.items()
            } else {
                slice::from_ref(value)
            };
            let own: Option<Vec<Line>> = values.iter().map(|value| line(value, item)).collect();
            lines.push(own?);
        }
        let times = if is_repeat { Times::ToEnd } else { Times::Once };
        Some(Argument { times, item, lines })
    }

    fn format(&self, name: &str, rows: &[Row], guide: Guide) -> Format {
        let width = even_width(rows).unwrap_or(0);
        let mut columns = Vec::new();
        if let Guide::Page(page) = guide
            && self.item == Item::List
        {
            columns = named_columns(page, name, width);
        }
        let is_narrow_row = matches!(guide, Guide::Samples(NarrowLines::Fields))
            && self.times == Times::ToEnd
            && (2..=MAX_NARROW).contains(&width);
        let form = match self.item {
            Item::Words => uncounted_form(rows),
            Item::List if columns.is_empty() && !is_narrow_row => Form::List(None),
            Item::List | Item::Value => Form::Fields,
        };
        Format {
            form,
            name: name.to_owned(),
            columns,
            is_string: self.item == Item::Words,
            ..Format::default()
        }
    }
}

/// The names of a row's fields, if the page names them or indexes each.
fn named_columns(page: &Page, parameter: &str, width: usize) -> Vec<String> {
    let row = page.rows.iter().find(|row| row.parameter == parameter);
    if let Some(row) = row.filter(|row| row.names.len() == width) {
        return row.names.clone();
    }
    let statements = page.sentences.iter().flat_map(|each| &each.statements);
    let mut terms: Vec<_> = statements.flat_map(|statement| statement.terms()).collect();
    terms.retain(|term| term.name() == Some(parameter));
    let is_indexed = |index| {
        let step = Step::Index(index);
        terms.iter().any(|term| term.steps.contains(&step))
    };
    if width < 2 || !(0..width).all(is_indexed) {
        return Vec::new();
    }
    let numbered = |index| format!("{parameter}{index}");
    (0..width).map(numbered).collect()
}

/// Whether this is a text of words with one space between each two.
fn is_spaced_evenly(value: &Value) -> bool {
    let is_word = |word: &str| !word.is_empty() && !word.contains(char::is_whitespace);
    value
        .as_str()
        .is_some_and(|text| text.split(' ').all(is_word))
}

fn line(value: &Value, item: Item) -> Option<Line<'_>> {
    let words = match value {
        Value::Text(text) if item == Item::Words => return Some(Line::split(text)),
        Value::List(items) => items.iter().map(word).collect::<Option<_>>()?,
        _ => vec![word(value)?],
    };
    Some(Line { text: "", words })
}

fn word(value: &Value) -> Option<Word<'_>> {
    match value {
        Value::Int(_) | Value::Number(_) => Some(Word::Bare(value.to_string().into())),
        Value::Text(text) => Some(Word::Quoted(text)),
        Value::Bool(_) => Some(Word::Bool),
        _ => None,
    }
}
