//! The shape of a function's arguments. Their brackets give it, and the page says which are rows.

use super::{Cell, Content, Part, Place, Shape};
use crate::draft::statement::{RowNames, Sentence, Step};
use crate::support::json::{self, Value};

/// What stands in one place of the arguments, in each sample.
type Values<'a> = Vec<Vec<&'a Value>>;

/// None if the samples have no shape that the page's names can be given to.
pub fn find(
    samples: &[&str],
    parameters: &[String],
    rows: &[RowNames],
    sentences: &[Sentence],
) -> Option<Shape> {
    let mut calls = Vec::new();
    for sample in samples {
        let call = json::parse_sequence(sample).ok()?;
        if call.len() != parameters.len() {
            return None;
        }
        calls.push(call);
    }
    let mut shape = Shape::default();
    for (index, name) in parameters.iter().enumerate() {
        let values: Values = calls.iter().map(|call| vec![&call[index]]).collect();
        let argument = Argument {
            name,
            row_names: rows.iter().find(|row| row.parameter == *name),
            sentences,
        };
        let place = argument.add(&values, &mut shape)?;
        shape.places.insert(name.clone(), place.clone());
        shape.parts.push(Part {
            place,
            words: String::new(),
            sentence: 0,
        });
    }
    shape.add_sums();
    Some(shape)
}

struct Argument<'a> {
    name: &'a str,
    row_names: Option<&'a RowNames>,
    sentences: &'a [Sentence],
}

impl Argument<'_> {
    /// A list of lists or texts is a repeat, and anything else is one line.
    fn add(&self, values: &Values, shape: &mut Shape) -> Option<Place> {
        let items = items(values);
        let is_line = |item: &&Value| matches!(item, Value::List(_) | Value::Text(_));
        if !items.iter().flatten().any(is_line) {
            return self.add_line(values, shape);
        }
        shape.begin_repeat(self.name, &sizes(values));
        let item = self.add_line(&items, shape)?;
        Some(shape.end(item))
    }

    fn add_line(&self, values: &Values, shape: &mut Shape) -> Option<Place> {
        let is_list = |value: &&Value| matches!(value, Value::List(_));
        let place = if !values.iter().flatten().all(is_list) {
            Place::Field(shape.add_value(self.name, &cells(values)?)?)
        } else if let Some(names) = self.columns(values) {
            let mut row = Vec::new();
            for (index, name) in names.iter().enumerate() {
                let field = shape.add_value(name, &cells(&column(values, index))?)?;
                let named = shape.places.entry(name.clone());
                named.or_insert(Place::Field(field));
                row.push(Place::Field(field));
            }
            Place::Row(row)
        } else {
            shape.begin_list(self.name, &sizes(values));
            let field = shape.add_value(self.name, &cells(&items(values))?)?;
            shape.end(Place::Field(field))
        };
        shape.add_line(Content::Fields(place.leaves()));
        Some(place)
    }

    /// The names of the fields, if these lists are rows. The page names them, or indexes each.
    fn columns(&self, lists: &Values) -> Option<Vec<String>> {
        let widths = sizes(lists).concat();
        let width = *widths.first()?;
        if widths.iter().any(|&other| other != width) {
            return None;
        }
        if let Some(row) = self.row_names
            && row.names.len() == width
        {
            return Some(row.names.clone());
        }
        if width < 2 || !(0..width).all(|index| self.is_indexed(index)) {
            return None;
        }
        let numbered = |index| format!("{}{index}", self.name);
        Some((0..width).map(numbered).collect())
    }

    fn is_indexed(&self, index: usize) -> bool {
        let statements = self
            .sentences
            .iter()
            .flat_map(|sentence| &sentence.statements);
        statements
            .flat_map(|statement| statement.terms())
            .any(|term| term.name() == Some(self.name) && term.steps.contains(&Step::Index(index)))
    }
}

fn items<'a>(values: &Values<'a>) -> Values<'a> {
    let in_sample = |values: &Vec<&'a Value>| values.iter().flat_map(|list| list.items()).collect();
    values.iter().map(in_sample).collect()
}

fn column<'a>(rows: &Values<'a>, index: usize) -> Values<'a> {
    let in_sample = |rows: &Vec<&'a Value>| rows.iter().map(|row| &row.items()[index]).collect();
    rows.iter().map(in_sample).collect()
}

fn sizes(lists: &Values) -> Vec<Vec<usize>> {
    let in_sample = |lists: &Vec<&Value>| lists.iter().map(|list| list.items().len()).collect();
    lists.iter().map(in_sample).collect()
}

/// None if a value is null, an object or a list.
fn cells<'a>(values: &Values<'a>) -> Option<Vec<Vec<Cell<'a>>>> {
    let cell = |value: &&'a Value| match value {
        Value::Int(number) => Some(Cell::Integer((*number).into())),
        Value::Number(_) => Some(Cell::Decimal),
        Value::Bool(_) => Some(Cell::Bool),
        Value::Text(text) => Some(Cell::Text(text)),
        _ => None,
    };
    let in_sample = |values: &Vec<&'a Value>| values.iter().map(cell).collect();
    values.iter().map(in_sample).collect()
}
