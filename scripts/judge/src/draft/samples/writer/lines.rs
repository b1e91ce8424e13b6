//! The fields of one line of a draft: their names, their values, and the rules worth trying.

use std::collections::BTreeSet;
use std::ops::Range;

use super::{NoCount, Writer, names};
use crate::draft::samples::fields::{Cell, Span, cells, choice, class, letters, quoted};
use crate::draft::samples::forms::{Form, kinds};
use crate::draft::samples::layout::{Count, Row, counts_of};
use crate::draft::samples::word::Word;

/// So many values must obey a bound before it is guessed.
const EVIDENCE: usize = 4;
/// A grid of no more letters than this may be a map, with one start and one goal.
const MAX_MAP_LETTERS: usize = 8;

/// Some fields of a line.
struct Fields {
    /// Each field has a space after it.
    text: String,
    names: Vec<String>,
    /// The first two are places among `n` things, as the ends of an edge are.
    has_pair: bool,
}

impl Writer {
    /// Writes a line that stands once. Its `counts` may count or bound what follows.
    pub(super) fn header(&mut self, lead: &str, rows: &[Row], letters: &str, counts: &[Count]) {
        let mut line = lead.to_owned();
        for column in 0..rows[0].words.len() {
            let cells = cells(rows, column..column + 1);
            let is_number = Span::of(&cells).is_some();
            let name = self.name(if is_number { letters } else { names::TEXTS });
            line += &format!("{name}:{} ", self.values(&name, &cells));
            if let Some(&count) = counts.iter().find(|count| count.column == column) {
                self.counts.insert(count, name);
            }
        }
        self.push(&line);
    }

    /// Writes a line that is repeated, or is a list.
    pub(super) fn line(&mut self, lead: &str, form: Form, rows: &[Row]) -> Result<(), NoCount> {
        let text = match form {
            Form::Fields => {
                let fields = self.fields(rows, 0..rows[0].words.len());
                self.propose_rules(&fields, rows);
                fields.text
            }
            Form::List(Some(count)) => {
                let length = self.show_count(count).ok_or(NoCount)?;
                self.list(rows, 0, &length)
            }
            Form::List(None) => {
                let widths: Vec<usize> = rows.iter().map(|row| row.words.len()).collect();
                let length = self.holes("length", Span::of_sizes(&widths)).join("..");
                self.list(rows, 0, &length)
            }
            Form::Headed(head) => self.headed_list(rows, head),
            Form::Kinds => {
                self.either(lead, rows);
                return Ok(());
            }
        };
        self.push(&format!("{lead}{text}"));
        Ok(())
    }

    /// So many fields, and then a list whose length is the last of them.
    fn headed_list(&mut self, rows: &[Row], head: usize) -> String {
        let name_of_list = self.given_name.take();
        let before = self.fields(rows, 0..head - 1).text;
        let length = self.name(names::LIST_LENGTHS);
        let lengths = self.values(&length, &cells(rows, head - 1..head));
        self.given_name = name_of_list;
        format!(
            "{before}{length}:{lengths} {}",
            self.list(rows, head, &length)
        )
    }

    /// Writes a line for each kind of row.
    fn either(&mut self, lead: &str, rows: &[Row]) {
        self.given_name = None;
        let mut keyword = "either";
        for (kind, rows) in kinds(rows).expect("this is their form") {
            let fields = self.fields(&rows, 1..rows[0].words.len()).text;
            self.push(&format!("{keyword} {lead}{} {fields}", quoted(kind)));
            keyword = "or    ";
        }
    }

    /// Some columns of a repeated line.
    fn fields(&mut self, rows: &[Row], columns: Range<usize>) -> Fields {
        let width = columns.len();
        if width != 1 {
            self.given_name = None;
        }
        let pair_range = match width {
            0 | 1 => None,
            _ => self.range_of_places(&cells(rows, columns.start..columns.start + 2)),
        };
        let mut fields = Fields {
            text: String::new(),
            names: Vec::new(),
            has_pair: pair_range.is_some(),
        };
        for (index, column) in columns.enumerate() {
            let cells = cells(rows, column..column + 1);
            let is_in_pair = fields.has_pair && index < 2;
            let name = self.name(match Span::of(&cells) {
                None => names::TEXTS,
                _ if is_in_pair && self.has_sequence => names::RANGE_ENDS,
                _ if is_in_pair => names::VERTICES,
                _ if fields.has_pair => names::WEIGHTS,
                _ if width > 3 => names::WIDE_ROW,
                _ => names::NARROW_ROW,
            });
            let values = match &pair_range {
                Some(range) if is_in_pair => range.clone(),
                _ => self.values(&name, &cells),
            };
            fields.text += &format!("{name}:{values} ");
            fields.names.push(name);
        }
        self.next.is_guess |= fields.has_pair;
        fields
    }

    /// Proposes the rules that edges, ranges and maps often obey.
    fn propose_rules(&mut self, fields: &Fields, rows: &[Row]) {
        match &fields.names[..] {
            [u, v, ..] if fields.has_pair => {
                let apart = self.rule_here(&format!("{u} != {v}"));
                let mut choices = if self.has_sequence {
                    vec![self.rule_here(&format!("{u} <= {v}"))]
                } else {
                    vec![
                        self.rule_after_repeat(&format!("tree({u}, {v})")),
                        self.rule_after_repeat(&format!(
                            "simple({u}, {v}) and connected({u}, {v})"
                        )),
                        self.rule_after_repeat(&format!("simple({u}, {v})")),
                    ]
                };
                choices.push(apart);
                self.next.rules.push(choices);
            }
            [grid] if fields.text.contains('{') && rows.len() > 1 => {
                let letters = letters(&cells(rows, 0..2));
                if letters.len() > MAX_MAP_LETTERS {
                    return;
                }
                for letter in letters {
                    let letter = quoted(&letter.to_string());
                    let once = self.rule_after_repeat(&format!("count({grid}, {letter}) == 1"));
                    self.next.rules.push(vec![once]);
                }
            }
            _ => {}
        }
    }

    fn rule_here(&self, condition: &str) -> String {
        format!("{}where {condition}", "  ".repeat(self.depth))
    }

    fn rule_after_repeat(&self, condition: &str) -> String {
        format!("{}where {condition}", "  ".repeat(self.depth - 1))
    }

    /// The list that these rows hold from a column on.
    fn list(&mut self, rows: &[Row], first_column: usize, length: &str) -> String {
        let name = self.name(names::LISTS);
        let cells = cells(rows, first_column..usize::MAX);
        let one_to_length = format!("1..{length}");
        if are_shuffled(rows) && self.range_of_places(&cells).as_ref() == Some(&one_to_length) {
            let distinct = self.rule_here(&format!("distinct({name})"));
            self.next.rules.push(vec![distinct]);
            self.next.is_guess = true;
            return format!("{name}[{length}]:{one_to_length}");
        }
        format!("{name}[{length}]:{}", self.values(&name, &cells))
    }

    /// `1..n` or `0..n-1`, if the values look like places among `n` things.
    fn range_of_places(&self, cells: &[Cell]) -> Option<String> {
        if cells.len() < EVIDENCE {
            return None;
        }
        let first = Span::of(cells)?.low.clamp(0, 1);
        for (size, name) in &self.counts {
            let last = size.shifted(first - 1);
            let is_within = |cell: &Cell| {
                let place = cell.word.integer();
                Some(first) <= place && place <= last.of(cell.record)
            };
            // Among two things or fewer, a value is the last by chance.
            let is_last = |cell: &Cell| {
                let place = cell.word.integer();
                place == last.of(cell.record) && place > Some(2)
            };
            if name != names::TEST_COUNT && cells.iter().all(is_within) && cells.iter().any(is_last)
            {
                return Some(format!("{first}..{}", self.show_count(last)?));
            }
        }
        None
    }

    /// What stands after the colon of a field that holds these words.
    fn values(&mut self, name: &str, cells: &[Cell]) -> String {
        let sizes: Vec<usize> = cells.iter().map(|cell| cell.word.letter_count()).collect();
        let length = self.text_length(cells, &sizes);
        let is_grid_of_digits = length.is_some()
            && sizes.iter().any(|&size| size > 2)
            && letters(cells).iter().all(char::is_ascii_digit);
        if !is_grid_of_digits && let Some(span) = Span::of(cells) {
            return self.holes(name, span).join("..");
        }
        if *cells[0].word == Word::Bool {
            return "bool".to_owned();
        }
        if sizes.iter().all(|&size| size == 1) {
            return format!("/{}/", class(cells));
        }
        let length = match length {
            Some(length) => length,
            None => {
                if let Some(choice) = choice(cells) {
                    return choice;
                }
                self.holes(&format!("len({name})"), Span::of_sizes(&sizes))
                    .join(",")
            }
        };
        format!("/{}{{{length}}}/", class(cells))
    }

    /// The name of the latest integer that is the length of each of these words.
    fn text_length(&self, cells: &[Cell], sizes: &[usize]) -> Option<String> {
        let counts: Vec<Count> = self.counts.keys().copied().collect();
        let lengths = cells
            .iter()
            .map(|cell| cell.record)
            .zip(sizes.iter().copied());
        let count = counts_of(lengths, &counts)
            .into_iter()
            .rfind(|count| count.shift == 0)?;
        self.show_count(count)
    }
}

/// Samples count 1, 2, 3 for no reason, so only a shuffled list shows a permutation.
fn are_shuffled(rows: &[Row]) -> bool {
    let is_sorted = |row: &Row| row.words.iter().map(Word::integer).is_sorted();
    let is_distinct = |row: &Row| {
        let numbers: BTreeSet<_> = row.words.iter().map(Word::integer).collect();
        numbers.len() == row.words.len()
    };
    !rows.iter().all(is_sorted) && rows.iter().all(is_distinct)
}
