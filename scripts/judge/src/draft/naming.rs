//! Which fields a term of the page stands for.

use std::collections::{BTreeMap, BTreeSet};

use super::formula::{Formula, Int};
use super::shape::{FieldId, Kind, Part, Place, Shape};
use super::statement::{Head, Sign, Statement, Step, Term, stem};
use crate::language::Style;

pub struct Namer<'a> {
    pub shape: &'a Shape,
    pub style: Style,
    /// The names that the page gives in passing, as in `jobs의 길이 = n`.
    pub aliases: BTreeMap<String, FieldId>,
    /// The texts of digits whose bounds are too small to be about their value.
    pub long_numbers: BTreeSet<FieldId>,
    /// The index of the sentence that is being read.
    pub sentence: usize,
}

impl Namer<'_> {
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
                    if let Kind::Text { seen, .. } = &self.shape.fields[field].kind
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
            && self.style == Style::Function
            && self.named(name).is_none()
            && let Some([Formula::Variable(field)]) = self.numbers(known).as_deref()
        {
            self.aliases.insert(name.to_owned(), *field);
        }
    }

    /// The places that a term stands for, or None if that is not clear.
    pub fn places(&self, term: &Term) -> Option<Vec<Place>> {
        let mut places = self.head(&term.head)?;
        for &step in &term.steps {
            let stepped: Option<Vec<_>> =
                places.iter().map(|place| self.step(place, step)).collect();
            places = stepped?.concat();
        }
        (!places.is_empty()).then_some(places)
    }

    /// The fields that hold a term's values, at any depth.
    pub fn leaves(&self, term: &Term) -> Option<Vec<FieldId>> {
        Some(self.places(term)?.iter().flat_map(Place::leaves).collect())
    }

    /// The numbers that a term stands for in a comparison.
    pub fn numbers(&self, term: &Term) -> Option<Vec<Formula<FieldId>>> {
        if matches!(term.steps.last(), Some(Step::Length | Step::Size))
            && let [Place::Row(row)] = &self.places(&term.without_length())?[..]
            && self.style == Style::Function
        {
            return Some(vec![Formula::Number(row.len() as Int)]);
        }
        // `1 ≤ jobs ≤ 100` may be about the list's length or about its items.
        let is_whole_list = self.style == Style::Function && term.steps.is_empty();
        let mut numbers = Vec::new();
        for place in self.places(term)? {
            if is_whole_list && !matches!(place, Place::Field(_)) {
                return None;
            }
            for field in place.leaves() {
                numbers.push(Formula::Variable(self.as_number(field)?));
            }
        }
        Some(numbers)
    }

    /// Pages write `1 ≤ word ≤ 100` for a length. Of a text of digits, that could be its value.
    fn as_number(&self, field: FieldId) -> Option<FieldId> {
        match &self.shape.fields[field].kind {
            Kind::Integer | Kind::Length(_) | Kind::Sum(_) => Some(field),
            Kind::Text { length, seen } => {
                let has_letters = seen.iter().any(|text| text.contains(char::is_alphabetic));
                let is_length = has_letters || self.long_numbers.contains(&field);
                (is_length && self.style == Style::Function).then_some(*length)
            }
            Kind::Decimal | Kind::Bool => None,
        }
    }

    fn head(&self, head: &Head) -> Option<Vec<Place>> {
        match head {
            Head::Name(name) => Some(vec![self.named(name)?]),
            Head::Items => self.items(),
            Head::Line => Some(as_places(self.current_part()?.place.leaves())),
            Head::AllTexts if self.style == Style::Function => Some(self.texts(&self.shape.parts)),
            Head::Texts | Head::AllTexts => {
                let texts = match self.style {
                    Style::Function => self.texts(&self.shape.parts),
                    Style::Stdin => self.texts(std::slice::from_ref(self.current_part()?)),
                };
                (texts.len() == 1 || self.style == Style::Stdin).then_some(texts)
            }
            Head::Words(words) => Some(vec![Place::Field(self.described(words)?)]),
        }
    }

    pub fn named(&self, name: &str) -> Option<Place> {
        if let Some(&field) = self.aliases.get(name) {
            return Some(Place::Field(field));
        }
        let key = match self.style {
            Style::Function => name.to_owned(),
            Style::Stdin => stem(name),
        };
        let places = &self.shape.places;
        if let Some(place) = places.get(&key) {
            return Some(place.clone());
        }
        // `d_i` is each of `d_1, d_2, d_3`.
        let numbered = (1..).map_while(|number| places.get(&format!("{key}{number}")));
        let numbered: Vec<Place> = numbered.cloned().collect();
        (key != name && numbered.len() > 1).then_some(Place::Row(numbered))
    }

    /// The items of a function's only list, or the values on the line that was announced last.
    fn items(&self) -> Option<Vec<Place>> {
        if self.style == Style::Stdin {
            return Some(as_places(self.current_part()?.place.leaves()));
        }
        let mut lists = self
            .shape
            .parts
            .iter()
            .filter_map(|part| match &part.place {
                Place::List { item, .. } => Some(item),
                _ => None,
            });
        match (lists.next(), lists.next()) {
            (Some(item), None) => Some(vec![*item.clone()]),
            _ => None,
        }
    }

    fn texts(&self, parts: &[Part]) -> Vec<Place> {
        let mut fields: Vec<FieldId> = parts.iter().flat_map(|part| part.place.leaves()).collect();
        fields.retain(|&field| self.text_length(field).is_some());
        as_places(fields)
    }

    fn earlier_parts(&self) -> impl Iterator<Item = &Part> {
        let parts = self.shape.parts.iter().rev();
        parts.filter(|part| part.sentence <= self.sentence && !part.words.is_empty())
    }

    /// The part that was announced last, unless its sentence announced several.
    fn current_part(&self) -> Option<&Part> {
        let mut parts = self.earlier_parts();
        let last = parts.next()?;
        let is_shared = parts
            .next()
            .is_some_and(|other| other.sentence == last.sentence);
        (!is_shared).then_some(last)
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
        let is_list = self.shape.list_of(field).is_some() || self.text_length(field).is_some();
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
        let part = self
            .earlier_parts()
            .find(|part| part.words.contains(&tail))?;
        // In `단어의 개수`, a word is only what is counted.
        if part.words.contains(&format!("{tail}의")) {
            return None;
        }
        match part.place.leaves()[..] {
            [field] => Some(field),
            _ => None,
        }
    }

    pub fn text_length(&self, field: FieldId) -> Option<FieldId> {
        match self.shape.fields[field].kind {
            Kind::Text { length, .. } => Some(length),
            _ => None,
        }
    }

    fn step(&self, place: &Place, step: Step) -> Option<Vec<Place>> {
        let field = match (place, step) {
            (Place::List { item, .. }, Step::Item) => return Some(vec![*item.clone()]),
            (Place::Row(row), Step::Item) => return Some(row.clone()),
            (Place::Row(row), Step::Index(index)) => return Some(vec![row.get(index)?.clone()]),
            (Place::List { length, .. }, Step::Length | Step::Size) => *length,
            (Place::List { item, .. }, Step::Width) => return self.step(item, Step::Length),
            (Place::List { length, item }, Step::Sides) => {
                let mut sides = self.step(item, Step::Length)?;
                sides.push(Place::Field(*length));
                return Some(sides);
            }
            (Place::Field(field), Step::Item) => *field,
            (Place::Field(field), Step::Length | Step::Absolute) => self.text_length(*field)?,
            (Place::Field(field), Step::Size) => self.text_length(*field).unwrap_or(*field),
            (_, Step::Sum) => self.sum(place)?,
            _ => return None,
        };
        Some(vec![Place::Field(field)])
    }

    /// In a grid, a sum might be of a row or of all, so only that of a flat list is known.
    fn sum(&self, place: &Place) -> Option<FieldId> {
        let [field] = place.leaves()[..] else {
            return None;
        };
        let is_flat = self.levels(field) == 1 || self.shape.fields[field].scope.len() == 1;
        if is_flat {
            self.shape.sum_of(field)
        } else {
            None
        }
    }

    /// How many lists and repeats are around a field, besides that of the tests.
    pub fn levels(&self, field: FieldId) -> usize {
        let scope = self.shape.fields[field].scope.iter();
        scope
            .filter(|&&length| Some(length) != self.shape.tests)
            .count()
    }
}

fn as_places(fields: Vec<FieldId>) -> Vec<Place> {
    fields.into_iter().map(Place::Field).collect()
}
