//! Makes an outline from the parts of the samples and their formats.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::division::{ALL, Count, Division, Row, Spot, Times};
use super::format::{Form, Format, alternatives};
use super::word::Word;
use crate::draft::formula::{Formula, Int};
use crate::draft::outline::{
    Content, Field, FieldId, FieldType, Outline, OutlineLine, Referent, Sequence, Values,
};
use crate::draft::patterns::quoted;
use crate::language::Style;

/// A word, after the index of its record.
type Cell<'a> = (usize, &'a Word<'a>);

struct Builder {
    outline: Outline,
    /// The lengths of the lists and repeats that have begun and not ended.
    open: Vec<FieldId>,
    /// The integers so far that stand once.
    integers: BTreeMap<Spot, FieldId>,
}

/// None if a count uses a word that is no such integer.
pub fn outline(division: &Division, formats: &[Format], style: Style) -> Option<Outline> {
    let mut builder = Builder {
        outline: Outline::new(style),
        open: Vec::new(),
        integers: BTreeMap::new(),
    };
    for (part, format) in formats.iter().enumerate() {
        if let Some(tests) = &division.layout.tests
            && tests.first_part == part
        {
            let length = builder.begin_repeat("", &tests.times, test_counts(division))?;
            builder.outline.tests = Some(length);
        }
        builder.add_part(division, part, format)?;
    }
    builder.add_sums();
    Some(builder.outline)
}

fn test_counts(division: &Division) -> Values {
    let mut counts = Values::new();
    let mut first_record = 0;
    for tests in division.records.chunk_by(|a, b| a.sample == b.sample) {
        counts.push((first_record, tests.len() as Int));
        first_record += tests.len();
    }
    counts
}

fn cells<'a>(rows: &[Row<'a>], columns: Range<usize>) -> Vec<Cell<'a>> {
    let mut cells = Vec::new();
    for row in rows {
        let words = row.words.iter().take(columns.end).skip(columns.start);
        cells.extend(words.map(|word| (row.record_index, word)));
    }
    cells
}

/// The decimal places that these words need, and their values, if they are all numbers.
fn numbers(cells: &[Cell]) -> Option<(u32, Values)> {
    let places = cells.iter().map(|(_, word)| word.places()).max();
    let places = places.unwrap_or(0);
    let value = |&(record, word): &Cell| Some((record, word.number(places)?));
    let values: Option<Values> = cells.iter().map(value).collect();
    Some((places, values?))
}

impl Builder {
    fn add_part(&mut self, division: &Division, part: usize, format: &Format) -> Option<()> {
        let times = &division.layout.parts[part];
        if *times != Times::Once {
            let records = division.records_of(part).into_iter();
            let turns = records.map(|(index, record)| (index, record.parts[part].len() as Int));
            self.begin_repeat(&format.name, times, turns.collect())?;
        }
        let mut referent = self.add_lines(&division.rows(part, ALL), format)?;
        if *times == Times::Once && format.form == Form::Fields {
            for (column, field) in referent.leaves().into_iter().enumerate() {
                if matches!(self.outline.fields[field].field_type, FieldType::Integer) {
                    self.integers.insert(Spot { part, column }, field);
                }
            }
        } else if *times != Times::Once {
            let length = self.open.pop()?;
            // An argument's name is that of all its lines, and a name on stdin is that of each.
            if self.outline.style == Style::Function {
                let item = Box::new(referent);
                referent = Referent::List { length, item };
            }
        }
        let name = format.name.clone();
        self.outline.names.insert(name, referent.clone());
        self.outline.parts.push(referent);
        Some(())
    }

    fn begin_repeat(&mut self, name: &str, times: &Times, turns: Values) -> Option<FieldId> {
        let length = self.add(name, FieldType::Length(Sequence::Repeat), turns);
        let mut until = None;
        match times {
            Times::Counted(count) => self.set_count(length, count)?,
            Times::Until(last_line) => until = Some(last_line.clone()),
            Times::Once | Times::ToEnd => {}
        }
        self.end_line(Content::Repeat { length, until });
        self.open.push(length);
        Some(length)
    }

    fn set_count(&mut self, length: FieldId, count: &Count) -> Option<()> {
        let field = |spot: &Spot| Some(Formula::Variable(*self.integers.get(spot)?));
        let count = count.replace(&field)?;
        self.outline.counts.insert(length, count);
        Some(())
    }

    /// Adds the line that stands for these rows, or the lines of an `either`.
    fn add_lines(&mut self, rows: &[Row], format: &Format) -> Option<Referent> {
        let lead = if format.is_string { "text " } else { "" };
        let referent = match &format.form {
            Form::Fields => {
                let width = rows.first()?.words.len();
                self.add_fields(rows, 0..width, format)
            }
            Form::List(count) => {
                let (length, list) = self.add_list(rows, 0, format);
                if let Some(count) = count {
                    self.set_count(length, count)?;
                }
                list
            }
            &Form::Headed(head) => {
                let before = self.add_fields(rows, 0..head, &Format::default());
                let count = Formula::Variable(*before.leaves().last()?);
                let (length, list) = self.add_list(rows, head, format);
                self.outline.counts.insert(length, count);
                Referent::Row(vec![before, list])
            }
            Form::WholeLine => {
                let name = format.columns.first()?;
                let texts = rows.iter().map(|row| (row.record_index, row.text));
                let field = self.add_text(name, texts, format);
                self.name_field(name, field)
            }
            Form::Either => return self.add_either(rows, lead),
        };
        self.end_line(Content::Fields {
            lead: lead.to_owned(),
            fields: referent.leaves(),
        });
        Some(referent)
    }

    fn add_either(&mut self, rows: &[Row], lead: &str) -> Option<Referent> {
        let mut lines = Vec::new();
        for (word, rows) in alternatives(rows)? {
            let keyword = if lines.is_empty() { "either" } else { "or    " };
            let line = self.add_fields(&rows, 1..rows[0].words.len(), &Format::default());
            self.end_line(Content::Fields {
                lead: format!("{keyword} {lead}{} ", quoted(word)),
                fields: line.leaves(),
            });
            lines.push(line);
        }
        Some(Referent::Row(lines))
    }

    fn add_fields(&mut self, rows: &[Row], columns: Range<usize>, format: &Format) -> Referent {
        let is_alone = columns.len() == 1;
        let mut fields = Vec::new();
        for column in columns {
            let name = match format.columns.get(column) {
                Some(name) => name,
                None if is_alone => &format.name,
                None => "",
            };
            let field = self.add_value(name, &cells(rows, column..column + 1), format);
            fields.push(self.name_field(name, field));
        }
        if is_alone {
            return fields.remove(0);
        }
        Referent::Row(fields)
    }

    /// Lets a name stand for a field, unless something has that name already.
    fn name_field(&mut self, name: &str, field: FieldId) -> Referent {
        let named = self.outline.names.entry(name.to_owned());
        named.or_insert(Referent::Field(field));
        Referent::Field(field)
    }

    /// Adds the list that the rows hold from a column on, and gives its length too.
    fn add_list(&mut self, rows: &[Row], first: usize, format: &Format) -> (FieldId, Referent) {
        let width = |row: &Row| (row.record_index, (row.words.len() - first) as Int);
        let widths = rows.iter().map(width).collect();
        let length = self.add(&format.name, FieldType::Length(Sequence::List), widths);
        self.open.push(length);
        let field = self.add_value(&format.name, &cells(rows, first..ALL), format);
        self.open.pop();
        let item = Box::new(Referent::Field(field));
        (length, Referent::List { length, item })
    }

    fn add_value(&mut self, name: &str, cells: &[Cell], format: &Format) -> FieldId {
        if let [(_, Word::Bool), ..] = cells {
            return self.add(name, FieldType::Bool, Values::new());
        }
        match numbers(cells).filter(|_| !format.is_text) {
            Some((0, values)) => self.add(name, FieldType::Integer, values),
            Some((places, values)) => self.add(name, FieldType::Decimal { places }, values),
            None => {
                let texts = cells.iter().map(|&(record, word)| (record, word.text()));
                self.add_text(name, texts, format)
            }
        }
    }

    fn add_text<'a>(
        &mut self,
        name: &str,
        texts: impl Iterator<Item = (usize, &'a str)>,
        format: &Format,
    ) -> FieldId {
        let mut lengths = Values::new();
        let mut seen = BTreeSet::new();
        for (record, text) in texts {
            lengths.push((record, text.chars().count() as Int));
            seen.insert(text.to_owned());
        }
        let length = self.add(name, FieldType::Length(Sequence::Text), lengths);
        if let Some(&count) = format.text_length.and_then(|spot| self.integers.get(&spot)) {
            self.outline.likely_counts.insert(length, count);
        }
        self.add(name, FieldType::Text { length, seen }, Values::new())
    }

    /// Adds a field to the line that is ended next.
    fn add(&mut self, name: &str, field_type: FieldType, values: Values) -> FieldId {
        let numbers = values.iter().map(|&(_, number)| number);
        self.outline.fields.push(Field {
            name: name.to_owned(),
            field_type,
            line: self.outline.lines.len(),
            scope: self.open.clone(),
            seen: numbers.clone().min().zip(numbers.max()),
            values,
        });
        self.outline.fields.len() - 1
    }

    fn end_line(&mut self, content: Content) {
        let depth = self.open.len();
        self.outline.lines.push(OutlineLine { depth, content });
    }

    /// Adds the sum of each integer that is in a list or a repeat, for rules to use.
    fn add_sums(&mut self) {
        let fields = &mut self.outline.fields;
        for field in 0..fields.len() {
            let own = &fields[field];
            if let (FieldType::Integer, Some((_, outer))) =
                (&own.field_type, own.scope.split_last())
            {
                fields.push(Field {
                    name: String::new(),
                    field_type: FieldType::Sum(field),
                    line: own.line,
                    scope: outer.to_vec(),
                    seen: None,
                    values: Values::new(),
                });
            }
        }
    }
}
