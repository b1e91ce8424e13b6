//! Which fields a term of the page stands for.

use std::collections::{BTreeMap, BTreeSet};

use super::formula::{Formula, Int};
use super::outline::{FieldId, FieldType, Outline, Referent};
use super::statement::{Announcement, Head, Sign, Statement, Step, Term, stem};
use crate::language::Style;

pub struct Resolver<'a> {
    pub outline: &'a Outline,
    /// On stdin, there is one for each part of the outline.
    pub announcements: &'a [Announcement],
    /// The names that the page gives in passing, as in `jobs의 길이 = n`.
    pub aliases: BTreeMap<String, FieldId>,
    /// The texts of digits whose bounds are too small to be about their value.
    pub long_numbers: BTreeSet<FieldId>,
    /// The index of the sentence that is being read.
    pub sentence: usize,
}

impl Resolver<'_> {
    /// Notes what a statement shows of the page's names. All are seen before any is used.
    pub fn learn(&mut self, statement: &Statement) {
        let Statement::Compare(Formula::Variable(left), sign, right) = statement else {
            return;
        };
        match (sign, right) {
            (Sign::Equal, Formula::Variable(right)) => {
                self.learn_alias(left, right);
                self.learn_alias(right, left);
            }
            (Sign::Less | Sign::AtMost, &Formula::Number(most)) => {
                let is_larger =
                    |text: &String| text.parse::<f64>().is_ok_and(|value| value > most as f64);
                for field in self.leaves(left).unwrap_or_default() {
                    if let FieldType::Text { seen, .. } = &self.outline.fields[field].field_type
                        && seen.iter().all(is_larger)
                    {
                        self.long_numbers.insert(field);
                    }
                }
            }
            _ => {}
        }
    }

    fn learn_alias(&mut self, new: &Term, known: &Term) {
        if let Some(name) = new.name()
            && new.steps.is_empty()
            && self.outline.style == Style::Function
            && self.named(name).is_none()
            && let Some([Formula::Variable(field)]) = self.numbers(known).as_deref()
        {
            self.aliases.insert(name.to_owned(), *field);
        }
    }

    /// The referents that a term stands for, or None if that is not clear.
    pub fn referents(&self, term: &Term) -> Option<Vec<Referent>> {
        let mut referents = self.head(&term.head)?;
        for &step in &term.steps {
            let stepped: Option<Vec<_>> = referents
                .iter()
                .map(|referent| self.step(referent, step))
                .collect();
            referents = stepped?.concat();
        }
        (!referents.is_empty()).then_some(referents)
    }

    /// The fields that hold a term's values, at any depth.
    pub fn leaves(&self, term: &Term) -> Option<Vec<FieldId>> {
        Some(
            self.referents(term)?
                .iter()
                .flat_map(Referent::leaves)
                .collect(),
        )
    }

    /// The numbers that a term stands for in a comparison.
    pub fn numbers(&self, term: &Term) -> Option<Vec<Formula<FieldId>>> {
        if matches!(term.steps.last(), Some(Step::Length | Step::Size))
            && let [Referent::Row(row)] = &self.referents(&term.without_length())?[..]
            && self.outline.style == Style::Function
        {
            return Some(vec![Formula::Number(row.len() as Int)]);
        }
        // `1 ≤ jobs ≤ 100` may be about the list's length or about its items.
        let is_whole_list = self.outline.style == Style::Function && term.steps.is_empty();
        let mut numbers = Vec::new();
        for referent in self.referents(term)? {
            if is_whole_list && !matches!(referent, Referent::Field(_)) {
                return None;
            }
            for field in referent.leaves() {
                numbers.push(Formula::Variable(self.as_number(field)?));
            }
        }
        Some(numbers)
    }

    /// Pages write `1 ≤ word ≤ 100` for a length. Of a text of digits, that could be its value.
    fn as_number(&self, field: FieldId) -> Option<FieldId> {
        match &self.outline.fields[field].field_type {
            FieldType::Integer | FieldType::Length(_) | FieldType::Sum(_) => Some(field),
            FieldType::Text { length, seen } => {
                let has_letters = seen.iter().any(|text| text.contains(char::is_alphabetic));
                let is_length = has_letters || self.long_numbers.contains(&field);
                (is_length && self.outline.style == Style::Function).then_some(*length)
            }
            FieldType::Decimal { .. } | FieldType::Bool => None,
        }
    }

    fn head(&self, head: &Head) -> Option<Vec<Referent>> {
        match head {
            Head::Name(name) => Some(vec![self.named(name)?]),
            Head::Items => self.items(),
            Head::Line => Some(as_referents(self.current_part()?.leaves())),
            Head::AllTexts if self.outline.style == Style::Function => {
                Some(self.texts(&self.outline.parts))
            }
            Head::Texts | Head::AllTexts => {
                let texts = match self.outline.style {
                    Style::Function => self.texts(&self.outline.parts),
                    Style::Stdin => self.texts(std::slice::from_ref(self.current_part()?)),
                };
                (texts.len() == 1 || self.outline.style == Style::Stdin).then_some(texts)
            }
            Head::Words(words) => Some(vec![Referent::Field(self.described(words)?)]),
        }
    }

    pub fn named(&self, name: &str) -> Option<Referent> {
        if let Some(&field) = self.aliases.get(name) {
            return Some(Referent::Field(field));
        }
        let key = match self.outline.style {
            Style::Function => name.to_owned(),
            Style::Stdin => stem(name),
        };
        let referents = &self.outline.names;
        if let Some(referent) = referents.get(&key) {
            return Some(referent.clone());
        }
        // `d_i` is each of `d_1, d_2, d_3`.
        let numbered = (1..).map_while(|number| referents.get(&format!("{key}{number}")));
        let numbered: Vec<Referent> = numbered.cloned().collect();
        (key != name && numbered.len() > 1).then_some(Referent::Row(numbered))
    }

    /// The items of a function's only list, or the values on the line that was announced last.
    fn items(&self) -> Option<Vec<Referent>> {
        if self.outline.style == Style::Stdin {
            return Some(as_referents(self.current_part()?.leaves()));
        }
        let mut lists = self.outline.parts.iter().filter_map(|part| match part {
            Referent::List { item, .. } => Some(item),
            _ => None,
        });
        match (lists.next(), lists.next()) {
            (Some(item), None) => Some(vec![*item.clone()]),
            _ => None,
        }
    }

    fn texts(&self, parts: &[Referent]) -> Vec<Referent> {
        let mut fields: Vec<FieldId> = parts.iter().flat_map(Referent::leaves).collect();
        fields.retain(|&field| self.text_length(field).is_some());
        as_referents(fields)
    }

    /// The parts that have been announced so far, from the last.
    fn earlier_parts(&self) -> impl Iterator<Item = (&Announcement, &Referent)> {
        let parts = self.announcements.iter().zip(&self.outline.parts).rev();
        parts.filter(|(each, _)| each.sentence <= self.sentence && !each.text.is_empty())
    }

    /// The part that was announced last, unless its sentence announced several.
    fn current_part(&self) -> Option<&Referent> {
        let mut parts = self.earlier_parts();
        let (last, part) = parts.next()?;
        let is_shared = parts.any(|(other, _)| other.sentence == last.sentence);
        (!is_shared).then_some(part)
    }

    /// The one field of the part whose announcement has the same last two words.
    fn described(&self, words: &str) -> Option<FieldId> {
        let of_text = words.strip_suffix("의 길이").and_then(|owner| {
            let field = self.announced_as(owner)?;
            self.text_length(field)
        });
        if of_text.is_some() {
            return of_text;
        }
        let field = self.announced_as(words)?;
        let is_length = words.ends_with("길이") || words.ends_with("개수");
        let is_list = self.outline.list_of(field).is_some() || self.text_length(field).is_some();
        (!is_length || !is_list).then_some(field)
    }

    fn announced_as(&self, words: &str) -> Option<FieldId> {
        let words: Vec<&str> = words
            .split(' ')
            .filter(|word| !["각", "모든", "이"].contains(word))
            .collect();
        let tail = words[words.len().saturating_sub(2)..].join(" ");
        if tail.chars().count() < 2 {
            return None;
        }
        let mut parts = self.earlier_parts();
        let (announcement, part) = parts.find(|(each, _)| each.text.contains(&tail))?;
        // In `단어의 개수`, a word is only what is counted.
        if announcement.text.contains(&format!("{tail}의")) {
            return None;
        }
        match part.leaves()[..] {
            [field] => Some(field),
            _ => None,
        }
    }

    pub fn text_length(&self, field: FieldId) -> Option<FieldId> {
        match self.outline.fields[field].field_type {
            FieldType::Text { length, .. } => Some(length),
            _ => None,
        }
    }

    fn step(&self, referent: &Referent, step: Step) -> Option<Vec<Referent>> {
        let field = match (referent, step) {
            (Referent::List { item, .. }, Step::Item) => return Some(vec![*item.clone()]),
            (Referent::Row(row), Step::Item) => return Some(row.clone()),
            (Referent::Row(row), Step::Index(index)) => return Some(vec![row.get(index)?.clone()]),
            (Referent::List { length, .. }, Step::Length | Step::Size) => *length,
            (Referent::List { item, .. }, Step::Width) => return self.step(item, Step::Length),
            (Referent::List { length, item }, Step::Sides) => {
                let mut sides = self.step(item, Step::Length)?;
                sides.push(Referent::Field(*length));
                return Some(sides);
            }
            (Referent::Field(field), Step::Item) => *field,
            (Referent::Field(field), Step::Length | Step::Absolute) => self.text_length(*field)?,
            (Referent::Field(field), Step::Size) => self.text_length(*field).unwrap_or(*field),
            (_, Step::Sum) => self.sum(referent)?,
            _ => return None,
        };
        Some(vec![Referent::Field(field)])
    }

    /// In a grid, a sum might be of a row or of all, so only that of a flat list is known.
    fn sum(&self, referent: &Referent) -> Option<FieldId> {
        let [field] = referent.leaves()[..] else {
            return None;
        };
        let is_flat =
            self.outline.levels(field) == 1 || self.outline.fields[field].scope.len() == 1;
        if is_flat {
            self.outline.sum_of(field)
        } else {
            None
        }
    }
}

fn as_referents(fields: Vec<FieldId>) -> Vec<Referent> {
    fields.into_iter().map(Referent::Field).collect()
}
