//! The layout of a function's arguments, which their brackets give away.

use super::layout::{Argument, Item, Layout, Record, Times, lengths};
use super::lines::write;
use super::{Line, Word, settle, words};
use crate::language::Style;
use crate::spec::Spec;
use crate::support::json::{self, Value};

const MAX_ARGUMENTS: usize = 20;

/// A part's lines in each sample.
type Part<'a> = Vec<Vec<Line<'a>>>;

pub fn describe(texts: &[&str], names: &[String]) -> Result<String, String> {
    let calls = texts
        .iter()
        .map(json::parse_sequence)
        .collect::<Result<Vec<_>, _>>();
    let calls = calls.map_err(|error| format!("a sample is not JSON: {error}"))?;
    let total = calls[0].len();
    if total > MAX_ARGUMENTS || calls.iter().any(|call| call.len() != total) {
        return Err("the samples must have one number of arguments, at most 20".into());
    }
    let sizes =
        |index: usize| -> Vec<usize> { calls.iter().map(|c| c[index].items().len()).collect() };
    let (mut layout, mut parts) = (Layout::default(), Vec::new());
    for index in 0..total {
        let items = || calls.iter().flat_map(|call| call[index].items());
        let is_repeat = items().any(|item| matches!(item, Value::List(_) | Value::Text(_)));
        let is_words = items().any(|item| item.as_str().is_some_and(|text| text.contains(' ')))
            && items().all(|item| item.as_str().is_some_and(is_words));
        let item = match items()
            .next()
            .filter(|_| is_repeat)
            .unwrap_or(&calls[0][index])
        {
            Value::List(_) => Item::List,
            _ if is_words => Item::Words,
            _ => Item::Value,
        };
        let lines = |value| {
            let values = if is_repeat {
                Value::items(value)
            } else {
                std::slice::from_ref(value)
            };
            values.iter().map(|value| line(value, item)).collect()
        };
        let part: Option<Part> = calls.iter().map(|call| lines(&call[index])).collect();
        let part = part.ok_or(format!(
            "argument {} has null, an object or lists three deep",
            index + 1
        ))?;

        // A size that is written nowhere gets a name if two things share it.
        let is_shared = (index + 1..total).any(|later| sizes(later) == sizes(index));
        let shared = [
            (is_shared && items().next().is_some()).then(|| sizes(index)),
            grid_widths(&part, item),
        ];
        let count = |layout: &Layout, parts: &[Part], sizes: &[usize]| {
            let records = records(parts, calls.len());
            let found = lengths(
                &layout.forms(&records, 1).1,
                records.iter().zip(sizes.iter().copied()),
            );
            found
                .first()
                .copied()
                .filter(|count| count.shift == 0 || calls.len() > 1)
        };
        for sizes in shared.into_iter().flatten() {
            if count(&layout, &parts, &sizes).is_none_or(|count| count.shift != 0) {
                parts.push(
                    sizes
                        .iter()
                        .map(|size| vec![vec![Word::Bare(size.to_string().into())]])
                        .collect(),
                );
                layout.parts.push(Times::Let);
                layout.arguments.push(Argument {
                    name: None,
                    item: Item::Value,
                });
            }
        }
        let times = count(&layout, &parts, &sizes(index)).map_or(Times::ToEnd, Times::Counted);
        layout
            .parts
            .push(if is_repeat { times } else { Times::Once });
        let name = names.get(index).and_then(|name| legal(name));
        let name = name
            .clone()
            .filter(|_| layout.arguments.iter().all(|other| other.name != name));
        layout.arguments.push(Argument { name, item });
        parts.push(part);
    }
    settle(
        write(&layout, &records(&parts, calls.len()), None),
        texts,
        Style::Function,
    )
}

/// A parameter's name as a description allows it: `max` and `text` are taken.
fn legal(name: &str) -> Option<String> {
    let is_word = name.chars().all(|c| c.is_alphanumeric() || c == '_');
    let parses = |name: &String| Spec::parse(format!("{name}:1..1").as_bytes(), Style::Function);
    [name.to_owned(), format!("{name}_")]
        .into_iter()
        .find(|name| is_word && parses(name).is_ok())
}

fn records<'a>(parts: &'a [Part], samples: usize) -> Vec<Record<'a>> {
    (0..samples)
        .map(|sample| parts.iter().map(|part| &part[sample][..]).collect())
        .collect()
}

fn is_words(text: &str) -> bool {
    text.split(' ')
        .all(|word| !word.is_empty() && !word.contains(char::is_whitespace))
}

fn line(value: &Value, item: Item) -> Option<Line<'_>> {
    let word = |value: &Value| match value {
        Value::Int(_) | Value::Number(_) => Some(Word::Bare(value.to_string().into())),
        Value::Text(text) => Some(Word::Quoted(text.clone())),
        _ => matches!(value, Value::Bool(_)).then_some(Word::Bool),
    };
    match value {
        Value::Text(text) if item == Item::Words => Some(words(text)),
        Value::List(items) => items.iter().map(word).collect(),
        _ => Some(vec![word(value)?]),
    }
}

/// The width in each sample, if the lines are the rows of a grid and not a list of pairs or triples.
fn grid_widths(part: &Part, item: Item) -> Option<Vec<usize>> {
    let width = |line: &Line| match (item, &line[..]) {
        (Item::Value, [row]) => row.text().chars().count(),
        _ => line.len(),
    };
    let even = |rows: &Vec<Line>| {
        rows.first()
            .map(width)
            .filter(|&w| rows.iter().all(|row| width(row) == w))
    };
    let widths: Vec<usize> = part.iter().map(even).collect::<Option<_>>()?;
    let is_wide = widths.iter().any(|&width| width != widths[0] || width > 4);
    (is_wide && part.iter().any(|rows| rows.len() > 1)).then_some(widths)
}
