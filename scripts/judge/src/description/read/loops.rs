//! Reading a `repeat`, a list or a group.

use super::{Read, Reader};
use crate::description::MAX_VALUES;
use crate::description::scope::{Columns, Trouble};
use crate::description::syntax::{Loop, Notation};
use crate::description::value::{Int, Value};
use crate::support::text;

impl Reader<'_> {
    pub fn whole_loop(&mut self, each: &Loop) -> Read<()> {
        let description_line = self.description_line(each);
        let is_list = self.notation == Notation::Json && self.description.has_brackets(each);
        if is_list {
            self.open_list(description_line)?;
        }

        self.scope.values[each.length] = Value::Unset;
        let count = self.known_count(each)?;
        let mut columns = Columns::begin(self.description, each, &mut self.scope);
        let turns = match count {
            Some(count) => self.counted_turns(each, count, &mut columns)?,
            None => self.turns_to_the_end(each, &mut columns)?,
        };
        columns.end_loop(&mut self.scope);
        self.scope.values[each.length] = turns.into();
        if count.is_none()
            && let Some((slot, shift)) = each.count.shifted_name()
        {
            self.set_unwritten(slot, turns.saturating_sub(shift))?;
        }

        if let Some(last_line) = &each.until {
            self.last_line(last_line, description_line)?;
        }
        if is_list {
            self.close_list(description_line)?;
        }
        Ok(())
    }

    fn description_line(&self, each: &Loop) -> usize {
        self.description.fields[each.length].place.line
    }

    /// The number of turns, or `None` if only the end of the loop shows it.
    fn known_count(&self, each: &Loop) -> Read<Option<Int>> {
        let trouble = match self.scope.number(&each.count) {
            Ok(count) if count >= 0 => return Ok(Some(count)),
            Err(Trouble::Unset) if self.learning || each.has_range() => return Ok(None),
            Ok(_) => Trouble::NegativeCount,
            Err(trouble) => trouble,
        };
        Err(self.meaningless(self.description_line(each), trouble))
    }

    fn counted_turns(&mut self, each: &Loop, count: Int, columns: &mut Columns) -> Read<Int> {
        for turn in 1..=count {
            let left_before = self.rest.len();
            self.turn(each, turn, columns)?;
            if self.rest.len() == left_before {
                // The turns to come are likely to read nothing either, so they are refused now.
                self.idle_turns += 1;
                if count - turn > MAX_VALUES as Int - self.idle_turns as Int {
                    let cause = "the input has too many values to read".to_owned();
                    return Err(self.miss(self.description_line(each), cause));
                }
            }
        }
        Ok(count)
    }

    fn turns_to_the_end(&mut self, each: &Loop, columns: &mut Columns) -> Read<Int> {
        let mut turns = 0;
        while !self.at_loop_end(each) {
            let left_before = self.rest.len();
            turns += 1;
            self.turn(each, turns, columns)?;
            if self.rest.len() == left_before {
                break;
            }
        }
        Ok(turns)
    }

    #[inline]
    fn turn(&mut self, each: &Loop, turn: Int, columns: &mut Columns) -> Read<()> {
        self.scope.values[each.counter()] = turn.into();
        self.block(&each.body)?;
        columns.end_turn(&mut self.scope);
        Ok(())
    }

    /// Whether a loop whose count is not written ends here.
    fn at_loop_end(&mut self, each: &Loop) -> bool {
        if each.within_line || self.notation == Notation::Json {
            return self.at_end();
        }
        let start = self.rest;
        if start.trim_ascii_start().is_empty() {
            return true;
        }
        let Some(last_line) = &each.until else {
            return false;
        };
        self.skip_blank_lines();
        let is_last_line = self.eat_words(last_line) && self.at_end();
        self.rest = start;
        is_last_line
    }

    fn last_line(&mut self, last_line: &str, description_line: usize) -> Read<()> {
        self.skip_blank_lines();
        if !self.eat_words(last_line) {
            let what = format!("the line `{}`", text::visible(last_line));
            return Err(self.expected(description_line, &what));
        }
        self.end_line(description_line, "the end of the line")
    }
}
