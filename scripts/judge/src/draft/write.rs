//! The text of a draft.
//!
//! The page's own text gets into it in three ways only: as a name that the parser takes for one,
//! escaped within a pattern or quotes, and in a comment. No sentence has a line break.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::mem::take;

use super::comments::{self, Notes};
use super::facts::Domain;
use super::formula::{Formula, Int};
use super::model::Draft;
use super::names::{self, Names};
use super::outline::{Content, FieldId, FieldType};
use super::patterns::{add_first_letters, class, letters_of, quoted};
use super::rules::Condition;
use super::statement::Sign;
use crate::description::value::show_number;
use crate::support::text;

/// A comment is cut to keep its line within this, which is less than a description allows.
const MAX_WIDTH: usize = 700;

/// How a bound that is not known is written.
#[derive(Clone, Copy, PartialEq)]
pub enum Holes {
    /// As `?`, with comments for the user.
    Shown,
    /// As the samples have it, so that they can be read with the rest.
    Filled,
    /// The same, but widened to come this near to 0, so that a sample can shrink.
    Loose { nearest: Int },
}

/// What a line of the text was made from: an index of the outline's lines, or of the rules.
#[derive(Clone, Copy)]
pub enum Basis {
    Line(usize),
    Rule(usize),
}

#[derive(Default)]
pub struct Written {
    pub text: String,
    /// One for each line of the text.
    pub bases: Vec<Basis>,
    /// Some bound is not known.
    pub is_open: bool,
}

struct Writer<'a> {
    draft: &'a Draft<'a>,
    holes: Holes,
    names: Names,
    /// What the user should know of the line that is being written.
    notes: Notes,
    written: Written,
}

pub fn write(draft: &Draft, holes: Holes) -> Written {
    let mut writer = Writer {
        draft,
        holes,
        names: names::choose(draft),
        notes: Notes::default(),
        written: Written::default(),
    };
    let mut rules = Vec::new();
    for (index, rule) in draft.facts.rules.iter().enumerate() {
        let position = rule.condition.position(&draft.outline);
        rules.extend(position.map(|position| (position, index)));
    }
    rules.sort_by_key(|(position, _)| Reverse(position.depth));
    for line in 0..draft.outline.lines.len() {
        writer.line(line);
        for &(position, index) in rules.iter().filter(|rule| rule.0.after == line) {
            writer.rule(index, position.depth);
        }
    }
    writer.written
}

impl Writer<'_> {
    fn push(&mut self, depth: usize, line: &str, basis: Basis) {
        let notes = take(&mut self.notes);
        self.written.is_open |= !notes.open.is_empty();
        self.written.text += &"  ".repeat(depth);
        self.written.text += line.trim_end();
        if self.holes == Holes::Shown {
            let room = MAX_WIDTH.saturating_sub(2 * depth + line.chars().count());
            let comment = comments::about(notes, self.draft, &self.names);
            self.written.text += &text::clip(&comment, room);
        }
        self.written.text.push('\n');
        self.written.bases.push(basis);
    }

    fn line(&mut self, index: usize) {
        let outline = &self.draft.outline;
        let line = &outline.lines[index];
        for (field, own) in outline.fields.iter().enumerate() {
            if own.line == index && own.is_length() && self.names.contains_key(&field) {
                let range = self.ends(field).join("..");
                let text = format!("let {}:{range}", self.names[&field]);
                self.push(line.depth, &text, Basis::Line(index));
            }
        }
        let text = match &line.content {
            Content::Repeat { length, until } => {
                let count = self.length(*length, "..");
                match until {
                    Some(last_line) => format!("repeat {count} until {}", quoted(last_line)),
                    None => format!("repeat {count}"),
                }
            }
            Content::Fields { lead, fields } => {
                let fields: Vec<String> = fields.iter().map(|&field| self.field(field)).collect();
                format!("{lead}{}", fields.join(" "))
            }
        };
        self.push(line.depth, &text, Basis::Line(index));
    }

    fn field(&mut self, field: FieldId) -> String {
        let draft = self.draft;
        let mut name = self.names[&field].clone();
        if let Some(length) = draft.outline.list_of(field) {
            name += &format!("[{}]", self.length(length, ".."));
        }
        let domain = draft.facts.domains.get(&field);
        let values = match (&draft.outline.fields[field].field_type, domain) {
            (FieldType::Bool, _) => "bool".to_owned(),
            (FieldType::Text { .. }, Some(Domain::Choice(words))) => {
                let words: Vec<String> = words.iter().map(|word| quoted(word)).collect();
                words.join("|")
            }
            (FieldType::Text { length, seen }, _) => self.pattern(field, *length, seen),
            (_, Some(Domain::Choice(numbers))) => Vec::from_iter(numbers.iter().cloned()).join("|"),
            _ => self.ends(field).join(".."),
        };
        format!("{name}:{values}")
    }

    fn pattern(&mut self, field: FieldId, length: FieldId, seen: &BTreeSet<String>) -> String {
        let count = match self.length(length, ",").as_str() {
            "1" => String::new(),
            count => format!("{{{count}}}"),
        };
        if let Some(Domain::Letters(letters)) = self.draft.facts.domains.get(&field) {
            return format!("/{}{count}/", class(letters));
        }
        let mut letters = letters_of(seen);
        if letters.is_empty() {
            letters.insert('a');
        }
        self.notes.open.insert(field);
        match self.holes {
            Holes::Shown => {
                self.notes.letters.push(class(&letters));
                return format!("/?{count}/");
            }
            Holes::Filled => {}
            Holes::Loose { .. } => add_first_letters(&mut letters),
        }
        format!("/{}{count}/", class(&letters))
    }

    /// A length as its name, its one value, or its two ends with `between` them.
    fn length(&mut self, length: FieldId, between: &str) -> String {
        if let Some(name) = self.names.get(&length) {
            return name.clone();
        }
        match self.draft.ranges[length].only() {
            Some(only) => self.formula(only),
            None => self.ends(length).join(between),
        }
    }

    fn ends(&mut self, field: FieldId) -> [String; 2] {
        let range = &self.draft.ranges[field];
        let own = &self.draft.outline.fields[field];
        self.notes.is_guess |= range.is_guess;
        // A field that no sample has gets whatever makes its range not empty.
        let mut known = range.low.iter().chain(&range.high);
        let unseen = known.find_map(Formula::number).unwrap_or(0);
        let (mut least, mut greatest) = own.seen.unwrap_or((unseen, unseen));
        if let Holes::Loose { nearest } = self.holes {
            least = least.min(nearest);
            greatest = greatest.max(-nearest);
        }
        [(&range.low, least), (&range.high, greatest)].map(|(end, filling)| {
            if let Some(bound) = end {
                return self.formula(bound);
            }
            self.notes.open.insert(field);
            match self.holes {
                Holes::Shown => "?".to_owned(),
                Holes::Filled | Holes::Loose { .. } => show_number(filling, own.places()),
            }
        })
    }

    fn formula(&self, formula: &Formula<FieldId>) -> String {
        let name = |&field: &FieldId| match self.draft.outline.fields[field].field_type {
            FieldType::Sum(of) => format!("sum({})", self.names[&of]),
            _ => self.names[&field].clone(),
        };
        self.draft.simplified(formula).show(&name)
    }

    fn rule(&mut self, index: usize, depth: usize) {
        let rule = &self.draft.facts.rules[index];
        self.notes.is_guess = rule.sentence.is_none();
        let text = format!("where {}", self.condition(&rule.condition));
        self.push(depth, &text, Basis::Rule(index));
    }

    fn condition(&self, condition: &Condition) -> String {
        match condition {
            Condition::Compare(left, sign, right) => {
                let sign = match sign {
                    Sign::Less => "<",
                    Sign::AtMost => "<=",
                    Sign::Equal => "==",
                    Sign::Differs => "!=",
                };
                format!("{} {sign} {}", self.formula(left), self.formula(right))
            }
            Condition::OfLists(functions, fields) => {
                let names: Vec<&str> = fields.iter().map(|field| &*self.names[field]).collect();
                let call = |function| format!("{function}({})", names.join(", "));
                let calls: Vec<String> = functions.iter().map(call).collect();
                calls.join(" and ")
            }
            Condition::Parity(field, rest) => {
                format!("{} % 2 == {rest}", self.formula(&Formula::Variable(*field)))
            }
        }
    }
}
