//! Reading one field.

use super::{Read, Reader};
use crate::spec::syntax::{Expr, Field, Kind, Slot};
use crate::spec::value::{Value, read_number, show_number};
use crate::support::text;

impl<'a> Reader<'a> {
    pub fn field(&mut self, slot: Slot) -> Read<()> {
        let (field, start) = (&self.description.fields[slot], self.rest);
        self.at_end();
        let mut word = self.word();
        let origin = self.description.origin(slot);
        if !self.json && origin.holds_space() {
            word = self.spaced_text(origin, start);
        }
        let value = match &origin.kind {
            Kind::Bool => ["false", "true"]
                .iter()
                .position(|&w| w == word)
                .map(|i| (i == 1).into()),
            _ if origin.is_text() => self.text(word).map(|text| Value::from(&*text)),
            _ => read_number(word, field.places).map(Value::from),
        };
        match value {
            Some(value) if self.admits(field, &value)? => {
                self.scope.values[slot] = value;
                self.rest = &self.rest[word.len()..];
                Ok(())
            }
            _ => {
                let what = self.describe(field)?;
                Err(self.expected(field.place.line, &what))
            }
        }
    }

    /// The longest choice that comes next, or for a pattern the rest of the line: with the spaces
    /// around it only if the pattern asks for them.
    fn spaced_text(&mut self, field: &Field, start: &'a str) -> &'a str {
        let line = self.split(|byte| byte == b'\n').0.trim_end_matches('\r');
        if let Kind::Choice(options) = &field.kind {
            let ends = line
                .match_indices([' ', '\t'])
                .map(|(end, _)| end)
                .chain([line.len()]);
            let longest = options
                .iter()
                .filter_map(Value::letters)
                .map(<[_]>::len)
                .max();
            let texts = ends
                .take_while(|&end| end <= 4 * longest.unwrap_or(0))
                .map(|end| &line[..end]);
            return texts
                .filter(|&text| options.contains(&text.into()))
                .last()
                .unwrap_or(line);
        }
        // It starts after all spaces, none or the one between two fields, and may end in spaces.
        let starts = [self.rest, start, start.strip_prefix(' ').unwrap_or(start)];
        let after = self.rest.len() - line.len();
        let texts = starts.map(|rest| (rest, &rest[..rest.len().saturating_sub(after)]));
        let mut ways = texts
            .map(|(rest, text)| (rest, text.trim_ascii_end()))
            .into_iter()
            .chain(texts);
        let fits = |(_, text): &(&str, &str)| {
            let letters: Vec<char> = text.chars().collect();
            field
                .pattern()
                .is_some_and(|p| matches!(p.fit(&letters, &self.scope), Ok(Some(_))))
        };
        let (rest, text) = ways.find(fits).unwrap_or(texts[0]);
        self.rest = rest;
        text
    }

    fn admits(&mut self, field: &Field, value: &Value) -> Read<bool> {
        let trouble = |trouble| self.trouble(field.place.line, trouble);
        Ok(match &field.kind {
            Kind::Range(..) => {
                let (low, high) = self.bounds(field)?;
                value
                    .number()
                    .is_some_and(|number| (low..=high).contains(&number))
            }
            Kind::Choice(options) => options.binary_search(value).is_ok(),
            Kind::In(list) => {
                let list = self.scope.summary(&Expr::Name(*list)).map_err(trouble)?;
                list.sorted.binary_search(value).is_ok()
            }
            Kind::Pattern(pattern) => {
                let fit = pattern
                    .fit(value.letters().unwrap_or(&[]), &self.scope)
                    .map_err(trouble)?;
                for &(slot, length) in fit.iter().flatten().rev() {
                    self.learn(slot, length)?;
                }
                fit.is_some()
            }
            _ => true,
        })
    }

    /// What may stand for `field` here.
    fn describe(&self, field: &Field) -> Read<String> {
        let show = |value: &Value| match value.letters() {
            Some(text) => format!("`{}`", text::visible(String::from_iter(text))),
            None => show_number(value.number().unwrap_or(0), field.places),
        };
        let what = match &field.kind {
            Kind::Range(..) => {
                let (low, high) = self.bounds(field)?;
                let noun = if field.places == 0 {
                    "an integer"
                } else {
                    "a decimal"
                };
                format!(
                    "{noun} from {} to {}",
                    show(&low.into()),
                    show(&high.into())
                )
            }
            Kind::Choice(options) => options.iter().map(show).collect::<Vec<_>>().join(" or "),
            Kind::In(list) => format!("an item of {}", self.description.fields[*list].name),
            Kind::Pattern(pattern) => format!("a text like {}", text::visible(&pattern.source)),
            _ => "true or false".to_owned(),
        };
        Ok(if field.name.is_empty() {
            what
        } else {
            format!("{} ({what})", field.name)
        })
    }
}
