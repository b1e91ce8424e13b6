//! The shape of stdin: the lines that the page announces, each in the form that the samples have.

use super::division::{Record, Spot, divide, evaluate, locate};
use super::{Cell, Content, FieldId, Kind, Part, Place, Shape};
use crate::draft::formula::{Formula, Int};
use crate::draft::statement::{Announcement, Cue, Sentence, Statement, stem};

/// A line of more values than this, which the page does not name, is a list.
const MAX_UNNAMED: usize = 4;
/// A longer word of digits is text.
const MAX_DIGITS: usize = 30;

/// One line of a sample, and the record that it is in.
struct Row<'a> {
    record: &'a Record<'a>,
    text: &'a str,
    words: Vec<&'a str>,
}

/// What the lines of one announcement hold.
enum Form {
    Fields(Vec<String>),
    List(Formula<Spot>),
    /// One text, which may have spaces.
    Text,
}

struct Builder<'a> {
    announcements: &'a [Announcement],
    sentences: &'a [Sentence],
    shape: Shape,
    /// The integers so far that stand once, and so may count something.
    numbers: Vec<(Spot, FieldId)>,
}

/// None unless the announcements account for every line of every sample.
pub fn find(
    samples: &[&str],
    announcements: &[Announcement],
    sentences: &[Sentence],
) -> Option<Shape> {
    let samples: Vec<Vec<&str>> = samples.iter().map(|sample| filled_lines(sample)).collect();
    let (reading, records) = divide(announcements, &samples)?;
    let mut builder = Builder {
        announcements,
        sentences,
        shape: Shape::default(),
        numbers: Vec::new(),
    };
    for (part, count) in reading.counts.iter().enumerate() {
        if reading.has_tests && part == 1 {
            let tests = Formula::Variable(Spot { part: 0, column: 0 });
            builder.shape.tests = Some(builder.begin_repeat(&tests)?);
        }
        builder.add_part(part, count.as_ref(), &records)?;
    }
    builder.shape.add_sums();
    Some(builder.shape)
}

fn filled_lines(sample: &str) -> Vec<&str> {
    let lines = sample.lines().map(str::trim);
    lines.filter(|line| !line.is_empty()).collect()
}

impl Builder<'_> {
    /// Adds the lines of one announcement, and gives the place of what a line holds.
    fn add_part(
        &mut self,
        part: usize,
        count: Option<&Formula<Spot>>,
        records: &[Record],
    ) -> Option<Place> {
        let mut rows = Vec::new();
        for record in records {
            for text in record[part] {
                let words = text.split_ascii_whitespace().collect();
                rows.push(Row {
                    record,
                    text,
                    words,
                });
            }
        }
        if let Some(count) = count {
            self.begin_repeat(count)?;
        }
        let place = match self.form(part, &rows, count)? {
            Form::Fields(names) => {
                let mut places = Vec::new();
                for (column, name) in names.iter().enumerate() {
                    let field = self.add_field(part, name, &rows, |row| vec![row.words[column]])?;
                    if count.is_none() && matches!(self.shape.fields[field].kind, Kind::Integer) {
                        self.numbers.push((Spot { part, column }, field));
                    }
                    places.push(Place::Field(field));
                }
                Place::Row(places)
            }
            Form::List(length) => {
                let name = self.only_name(part);
                let list = self.shape.begin_list(&name, &[]);
                self.shape.counts.push((list, self.over_fields(&length)?));
                let field = self.add_field(part, &name, &rows, |row| row.words.clone())?;
                let place = self.shape.end(Place::Field(field));
                self.shape.places.insert(stem(&name), place.clone());
                place
            }
            Form::Text => {
                let name = self.only_name(part);
                Place::Field(self.add_field(part, &name, &rows, |row| vec![row.text])?)
            }
        };
        self.shape.add_line(Content::Fields(place.leaves()));
        if count.is_some() {
            self.shape.open.pop();
        }
        self.shape.parts.push(Part {
            place: place.clone(),
            words: self.announcements[part].text.clone(),
            sentence: self.announcements[part].sentence,
        });
        Some(place)
    }

    fn begin_repeat(&mut self, count: &Formula<Spot>) -> Option<FieldId> {
        let count = self.over_fields(count)?;
        let length = self.shape.begin_repeat("", &[]);
        self.shape.counts.push((length, count));
        Some(length)
    }

    fn over_fields(&self, formula: &Formula<Spot>) -> Option<Formula<FieldId>> {
        formula.replace(&|spot: &Spot| {
            let (_, field) = self.numbers.iter().find(|(own, _)| own == spot)?;
            Some(Formula::Variable(*field))
        })
    }

    /// None if the page and the samples do not agree on one.
    fn form(&self, part: usize, rows: &[Row], count: Option<&Formula<Spot>>) -> Option<Form> {
        let announcement = &self.announcements[part];
        let width = rows.first()?.words.len();
        let is_even = rows.iter().all(|row| row.words.len() == width);
        let names = self.names(part, width);
        if is_even && names.len() == width && width > 1 {
            return Some(Form::Fields(names));
        }
        let is_one_each = is_even && width == 1;
        for amount in &announcement.amounts {
            if let Some(amount) = locate(amount, &self.announcements[..part])
                && is_width(&amount, rows, |row| row.words.len())
                && !(is_one_each && (count.is_some() || amount.number().is_some()))
                && (names.len() < 2 || amount.number().is_none())
            {
                return Some(Form::List(amount));
            }
        }
        if names.len() > 1 {
            return None;
        }
        if is_one_each {
            return Some(Form::Fields(vec![self.only_name(part)]));
        }
        let has_words = rows
            .iter()
            .flat_map(|row| &row.words)
            .any(|word| is_text(word));
        let is_grid = announcement.cues.contains(&Cue::Grid);
        if has_words && !is_grid && (count.is_none() || !is_even) {
            return Some(Form::Text);
        }
        let Some((spot, _)) = self.matching_number(rows, |row| row.words.len()) else {
            let is_unnamed_row = is_even && names.is_empty() && width <= MAX_UNNAMED;
            return is_unnamed_row.then(|| Form::Fields(vec![String::new(); width]));
        };
        // A few values are as many as some number by chance, above all in a repeated line.
        let is_wide = width > MAX_UNNAMED || (width > 2 && (count.is_none() || is_grid));
        (!is_even || is_wide).then_some(Form::List(Formula::Variable(spot)))
    }

    /// The announcement's names. If they are too many for its lines, those that have bounds.
    fn names(&self, part: usize, width: usize) -> Vec<String> {
        let mut names = self.announcements[part].names.clone();
        if names.len() > width {
            let bounded = compared_names(self.sentences);
            names.retain(|name| bounded.contains(&stem(name)));
        }
        names
    }

    /// The name of a line's one field or list: its own, or the only new one in the bounds after it.
    fn only_name(&self, part: usize) -> String {
        if let [name] = &self.names(part, 1)[..] {
            return name.clone();
        }
        let first = self.announcements[part].sentence;
        let next = self.announcements.get(part + 1);
        let end = next.map_or(self.sentences.len(), |next| next.sentence);
        let mut names = compared_names(&self.sentences[first..end]);
        let announced = self
            .announcements
            .iter()
            .flat_map(|announcement| &announcement.names);
        let announced: Vec<String> = announced.map(|name| stem(name)).collect();
        names.retain(|name| !announced.contains(name) && !["i", "j"].contains(&&**name));
        match &names[..] {
            [name] if !self.shape.places.contains_key(name) => name.clone(),
            _ => String::new(),
        }
    }

    /// The earlier number that is each row's width. Of several, it is the only one with no use yet.
    fn matching_number(&self, rows: &[Row], width: fn(&Row) -> usize) -> Option<(Spot, FieldId)> {
        let mut matching = self.numbers.clone();
        matching.retain(|(spot, _)| is_width(&Formula::Variable(*spot), rows, width));
        if self.shape.tests.is_some() {
            matching.retain(|(spot, _)| spot.part > 0);
        }
        if matching.len() > 1 {
            let counts = &self.shape.counts;
            matching.retain(|(_, field)| {
                counts
                    .iter()
                    .all(|(_, count)| *count != Formula::Variable(*field))
            });
        }
        match matching[..] {
            [only] => Some(only),
            _ => None,
        }
    }

    fn add_field<'a>(
        &mut self,
        part: usize,
        name: &str,
        rows: &[Row<'a>],
        words: impl Fn(&Row<'a>) -> Vec<&'a str>,
    ) -> Option<FieldId> {
        let words: Vec<&str> = rows.iter().flat_map(words).collect();
        let is_alone = rows.iter().all(|row| row.words.len() == 1);
        let is_long = words.iter().any(|word| word.len() > 2);
        let length = match self.matching_number(rows, |row| row.text.chars().count()) {
            Some((_, field)) if is_alone && is_long => Some(field),
            _ => None,
        };

        let cues = &self.announcements[part].cues;
        let is_named_text = is_alone
            && part > 0
            && cues.contains(&Cue::Text)
            && words.iter().any(|word| word.len() > 3);
        let is_digit_grid = length.is_some() && (rows.len() > 2 || cues.contains(&Cue::Text));
        let are_texts = is_named_text || is_digit_grid || words.iter().any(|word| is_text(word));
        let cell = |word: &&'a str| match word.parse() {
            _ if are_texts => Cell::Text(word),
            Ok(number) => Cell::Integer(number),
            Err(_) => Cell::Decimal,
        };
        let name = stem(name);
        let field = self
            .shape
            .add_value(&name, &[words.iter().map(cell).collect()])?;
        if let Kind::Text { length: own, .. } = self.shape.fields[field].kind
            && let Kind::Length(own) = &mut self.shape.fields[own].kind
        {
            own.is_even = false;
            own.likely = length;
        }
        self.shape.places.insert(name, Place::Field(field));
        Some(field)
    }
}

fn is_width(formula: &Formula<Spot>, rows: &[Row], width: fn(&Row) -> usize) -> bool {
    rows.iter()
        .all(|row| evaluate(formula, row.record) == Some(width(row) as Int))
}

/// Whether a word is no number as a description writes them.
fn is_text(word: &str) -> bool {
    let unsigned = word.strip_prefix('-').unwrap_or(word);
    let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, "0"));
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let is_padded = whole.len() > 1 && whole.starts_with('0');
    !is_digits(whole) || !is_digits(fraction) || is_padded || word.len() > MAX_DIGITS
}

/// The stems of the names that these sentences compare with something, each once.
fn compared_names(sentences: &[Sentence]) -> Vec<String> {
    let statements = sentences.iter().flat_map(|sentence| &sentence.statements);
    let comparisons = statements.filter(|statement| matches!(statement, Statement::Compare(..)));
    let terms = comparisons.flat_map(Statement::terms);
    let mut names: Vec<String> = terms.filter_map(|term| term.name()).map(stem).collect();
    names.sort();
    names.dedup();
    names
}
