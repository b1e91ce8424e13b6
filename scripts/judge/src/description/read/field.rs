//! Reading one field: finding its word, taking that as a value, and checking the value.

use super::cursor::{Cursor, Read};
use super::matching::fit;
use crate::description::scope::Scope;
use crate::description::syntax::pattern::Pattern;
use crate::description::syntax::{Expr, Field, Kind, Notation, Slot, Syntax, Trouble};
use crate::description::value::{Int, Value, read_number, show_number};
use crate::support::text;

/// The most bytes that a letter takes in UTF-8.
const LONGEST_LETTER: usize = 4;

/// Moves one value from the input into the scope.
pub struct FieldReader<'r, 'a> {
    pub syntax: &'a Syntax,
    pub cursor: &'r mut Cursor<'a>,
    pub scope: &'r mut Scope,
    /// Whether the `let` fields are still being learnt.
    pub learning: bool,
}

impl<'a> FieldReader<'_, 'a> {
    pub fn read(&mut self, slot: Slot) -> Read<()> {
        let field = &self.syntax.fields[slot];
        let origin = self.syntax.origin(slot);
        let word = self.word_for(origin);
        if let Some(value) = self.value_of(word, origin)
            && self.admits(slot, &value)?
        {
            self.scope.values[slot] = value;
            self.cursor.advance(word);
            return Ok(());
        }
        let what = self.describe(field)?;
        Err(self.cursor.expected(field.place.line, &what))
    }

    /// Skips to what stands for a field, and returns it unread. A text may be several words.
    fn word_for(&mut self, field: &Field) -> &'a str {
        let before_spaces = self.cursor.rest;
        self.cursor.skip_separators();
        if self.cursor.notation == Notation::Json || !field.holds_space() {
            return self.cursor.word();
        }
        match &field.kind {
            Kind::Choice(options) => longest_option(self.cursor.rest_of_line(), options),
            Kind::Pattern(pattern) => self.spaced_text(pattern, before_spaces),
            _ => self.cursor.word(),
        }
    }

    /// The rest of the line, with the spaces around it only if the pattern asks for them.
    fn spaced_text(&mut self, pattern: &Pattern, before_spaces: &'a str) -> &'a str {
        let line = self.cursor.rest_of_line();
        let after_line = self.cursor.rest.len() - line.len();
        let after_one_space = before_spaces.strip_prefix(' ').unwrap_or(before_spaces);
        let trim_or_keep_spaces: [fn(&str) -> &str; 2] = [str::trim_ascii_end, |text| text];
        for cut_end in trim_or_keep_spaces {
            for start in [self.cursor.rest, before_spaces, after_one_space] {
                let text = cut_end(&start[..start.len().saturating_sub(after_line)]);
                let letters: Vec<char> = text.chars().collect();
                if let Ok(Some(_)) = fit(pattern, &letters, self.scope) {
                    self.cursor.rest = start;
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
            return Some(Value::from(&*self.cursor.text(word)?));
        }
        read_number(word, field.places).map(Value::from)
    }

    fn admits(&mut self, slot: Slot, value: &Value) -> Read<bool> {
        let field = &self.syntax.fields[slot];
        match &field.kind {
            Kind::Range(..) => {
                let (low, high) = self.bounds(field)?;
                Ok(value.number().is_some_and(|n| (low..=high).contains(&n)))
            }
            Kind::Choice(options) => Ok(options.binary_search(value).is_ok()),
            Kind::In(list) => match self.scope.summary(&Expr::Name(*list)) {
                Ok(list) => Ok(list.sorted.binary_search(value).is_ok()),
                Err(trouble) => Err(self.cursor.meaningless(field.place.line, trouble)),
            },
            Kind::Earlier(_) => Ok(self.scope.pools[&slot].position(value).is_some()),
            Kind::Pattern(pattern) => self.matches(pattern, value, field.place.line),
            Kind::Bool | Kind::Branch(_) | Kind::Derived => Ok(true),
        }
    }

    /// A match also sets each `let` that the text's lengths show.
    fn matches(&mut self, pattern: &Pattern, text: &Value, description_line: usize) -> Read<bool> {
        let learnt = match fit(pattern, text.letters().unwrap_or_default(), self.scope) {
            Ok(Some(learnt)) => learnt,
            Ok(None) => return Ok(false),
            Err(trouble) => return Err(self.cursor.meaningless(description_line, trouble)),
        };
        // Where a pattern shows one field twice, the first time counts.
        for (slot, length) in learnt.into_iter().rev() {
            self.set_unwritten(slot, length)?;
        }
        Ok(true)
    }

    /// Sets a count that is not written, which must be in its range.
    pub fn set_unwritten(&mut self, slot: Slot, count: Int) -> Read<()> {
        let field = &self.syntax.fields[slot];
        self.scope.values[slot] = count.into();
        let (low, high) = self.bounds(field)?;
        if !(low..=high).contains(&count) {
            let name = field.name_or("a count");
            let cause = format!("expected {name} from {low} to {high}, found {count}");
            return Err(self.cursor.miss_at_line_start(field.place.line, cause));
        }
        Ok(())
    }

    /// The range of a field. A bound that uses a `let` which is still being learnt allows anything.
    fn bounds(&self, field: &Field) -> Read<(Int, Int)> {
        let Some((low, high)) = field.range() else {
            return Ok((0, Int::MAX));
        };
        let bound = |expr, widest| match self.scope.number(expr) {
            Ok(bound) => Ok(bound),
            Err(Trouble::Unset) if self.learning => Ok(widest),
            Err(trouble) => Err(self.cursor.meaningless(field.place.line, trouble)),
        };
        Ok((bound(low, Int::MIN)?, bound(high, Int::MAX)?))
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
            Kind::In(list) => format!("an item of {}", self.syntax.fields[*list].name),
            Kind::Earlier(giver) => {
                let name = &self.syntax.fields[*giver].name;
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
