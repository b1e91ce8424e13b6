//! Reading one field: finding its word, taking that as a value, and checking the value.

use super::{Read, Reader};
use crate::description::pattern::Pattern;
use crate::description::syntax::{Expr, Field, Kind, Notation, Slot};
use crate::description::value::{Value, read_number, show_number};
use crate::support::text;

/// The most bytes that a letter takes in UTF-8.
const LONGEST_LETTER: usize = 4;

impl<'a> Reader<'a> {
    pub fn field(&mut self, slot: Slot) -> Read<()> {
        let field = &self.description.fields[slot];
        let origin = self.description.origin(slot);
        let word = self.word_for(origin);
        if let Some(value) = self.value_of(word, origin)
            && self.admits(slot, &value)?
        {
            self.scope.values[slot] = value;
            self.advance(word);
            return Ok(());
        }
        let what = self.describe(field)?;
        Err(self.expected(field.place.line, &what))
    }

    /// Skips to what stands for a field, and returns it unread. A text may be several words.
    fn word_for(&mut self, field: &Field) -> &'a str {
        let before_spaces = self.rest;
        self.skip_separators();
        if self.notation == Notation::Json || !field.holds_space() {
            return self.word();
        }
        match &field.kind {
            Kind::Choice(options) => longest_option(self.rest_of_line(), options),
            Kind::Pattern(pattern) => self.spaced_text(pattern, before_spaces),
            _ => self.word(),
        }
    }

    /// The rest of the line, with the spaces around it only if the pattern asks for them.
    fn spaced_text(&mut self, pattern: &Pattern, before_spaces: &'a str) -> &'a str {
        let line = self.rest_of_line();
        let after_line = self.rest.len() - line.len();
        let after_one_space = before_spaces.strip_prefix(' ').unwrap_or(before_spaces);
        let trim_or_keep_spaces: [fn(&str) -> &str; 2] = [str::trim_ascii_end, |text| text];
        for cut_end in trim_or_keep_spaces {
            for start in [self.rest, before_spaces, after_one_space] {
                let text = cut_end(&start[..start.len().saturating_sub(after_line)]);
                let letters: Vec<char> = text.chars().collect();
                if let Ok(Some(_)) = pattern.fit(&letters, &self.scope) {
                    self.rest = start;
                    return text;
                }
            }
        }
        line
    }

    /// The value that a word stands for, if it is of the field's type.
    fn value_of(&self, word: &'a str, field: &Field) -> Option<Value> {
        if matches!(field.kind, Kind::Bool) {
            return word.parse::<bool>().ok().map(Value::from);
        }
        if field.is_text() {
            return Some(Value::from(&*self.text(word)?));
        }
        read_number(word, field.places).map(Value::from)
    }

    fn admits(&mut self, slot: Slot, value: &Value) -> Read<bool> {
        let field = &self.description.fields[slot];
        match &field.kind {
            Kind::Range(..) => {
                let (low, high) = self.bounds(field)?;
                Ok(value.number().is_some_and(|n| (low..=high).contains(&n)))
            }
            Kind::Choice(options) => Ok(options.binary_search(value).is_ok()),
            Kind::In(list) => match self.scope.summary(&Expr::Name(*list)) {
                Ok(list) => Ok(list.sorted.binary_search(value).is_ok()),
                Err(trouble) => Err(self.meaningless(field.place.line, trouble)),
            },
            Kind::Earlier(_) => Ok(self.scope.pools[&slot].position(value).is_some()),
            Kind::Pattern(pattern) => self.matches(pattern, value, field.place.line),
            Kind::Bool | Kind::Branch(_) | Kind::Derived => Ok(true),
        }
    }

    /// A match also sets each `let` that the text's lengths show.
    fn matches(&mut self, pattern: &Pattern, text: &Value, description_line: usize) -> Read<bool> {
        let learnt = match pattern.fit(text.letters().unwrap_or_default(), &self.scope) {
            Ok(Some(learnt)) => learnt,
            Ok(None) => return Ok(false),
            Err(trouble) => return Err(self.meaningless(description_line, trouble)),
        };
        // Where a pattern shows one field twice, the first time counts.
        for (slot, length) in learnt.into_iter().rev() {
            self.set_unwritten(slot, length)?;
        }
        Ok(true)
    }

    /// Says what may stand for a field here.
    fn describe(&self, field: &Field) -> Read<String> {
        let what = match &field.kind {
            Kind::Range(..) => {
                let (low, high) = self.bounds(field)?;
                let low = show_number(low, field.places);
                let high = show_number(high, field.places);
                match field.places {
                    0 => format!("an integer from {low} to {high}"),
                    _ => format!("a decimal from {low} to {high}"),
                }
            }
            Kind::Choice(options) => {
                let shown = options.iter().map(|option| show(option, field.places));
                shown.collect::<Vec<_>>().join(" or ")
            }
            Kind::In(list) => format!("an item of {}", self.description.fields[*list].name),
            Kind::Earlier(giver) => {
                let name = &self.description.fields[*giver].name;
                format!("what {name} was in an earlier turn")
            }
            Kind::Pattern(pattern) => format!("a text like {}", text::visible(&pattern.source)),
            Kind::Bool | Kind::Branch(_) | Kind::Derived => "true or false".to_owned(),
        };
        if field.name.is_empty() {
            return Ok(what);
        }
        Ok(format!("{} ({what})", field.name))
    }
}

/// The longest option that is the first words of `line`, or the whole line if none is.
fn longest_option<'a>(line: &'a str, options: &[Value]) -> &'a str {
    let most_letters = options.iter().map(Value::length).max().unwrap_or(0);
    let spaces = line.match_indices([' ', '\t']).map(|(at, _)| at);
    let mut longest = line;
    for end in spaces.chain([line.len()]) {
        if end > LONGEST_LETTER * most_letters {
            break;
        }
        if options.contains(&line[..end].into()) {
            longest = &line[..end];
        }
    }
    longest
}

fn show(value: &Value, places: u32) -> String {
    match value.letters() {
        Some(letters) => format!("`{}`", text::visible(String::from_iter(letters))),
        None => show_number(value.number().unwrap_or(0), places),
    }
}
