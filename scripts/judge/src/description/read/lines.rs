//! Reading what one line of a description stands for.

use std::mem::take;

use super::{Read, Reader};
use crate::description::syntax::{Line, Node, Notation, Slot};
use crate::description::value::Int;

impl Reader<'_> {
    /// Takes the first line that fits. If none does, the one that came furthest is to blame.
    pub fn either(&mut self, slot: Slot, lines: &[Node]) -> Read<()> {
        let start = self.rest;
        let mut misses = Vec::new();
        for (index, line) in lines.iter().enumerate() {
            self.rest = start;
            let Err(miss) = self.node(line) else {
                self.scope.values[slot] = (index as Int).into();
                return Ok(());
            };
            misses.push(miss);
            self.scope.clear_branches(self.description, slot);
        }
        match misses.into_iter().min_by_key(|miss| miss.bytes_left) {
            Some(furthest) => Err(furthest),
            None => Ok(()),
        }
    }

    pub fn line(&mut self, line: &Line) -> Read<()> {
        match self.notation {
            Notation::Words => self.line_of_words(line),
            Notation::Json => self.json_value(line),
        }
    }

    fn line_of_words(&mut self, line: &Line) -> Read<()> {
        let start = self.rest;
        // An empty line of the input is this line if that fits, and otherwise counts for nothing.
        if self.at_end() && self.block(&line.items).is_ok() {
            return self.end_line(line.place.line, "the end of the line");
        }
        self.rest = start;
        self.skip_blank_lines();

        let left_before = self.rest.len();
        self.block(&line.items)?;
        // The line of an empty list may be missing.
        if self.rest.len() == left_before {
            self.rest = start;
            return Ok(());
        }
        self.left_at_line_start = left_before;
        self.end_line(line.place.line, "the end of the line")
    }

    fn json_value(&mut self, line: &Line) -> Read<()> {
        self.skip_separators();
        self.left_at_line_start = self.rest.len();
        if line.is_text {
            return self.json_string(line);
        }
        if !line.is_list() {
            return self.block(&line.items);
        }
        self.open_list(line.place.line)?;
        self.block(&line.items)?;
        self.close_list(line.place.line)
    }

    /// Reads a `text` line, with a second reader for the words within the string.
    fn json_string(&mut self, line: &Line) -> Read<()> {
        let quoted = self.word();
        let Some(text) = self.text(quoted) else {
            return Err(self.expected(line.place.line, "a string"));
        };
        let mut inner = Reader {
            rest: &text,
            notation: Notation::Words,
            scope: take(&mut self.scope),
            ..*self
        };
        let result = inner.whole_string(line);
        self.scope = inner.scope;
        self.idle_turns = inner.idle_turns;

        let after = &self.rest[quoted.len()..];
        let Err(mut miss) = result else {
            self.rest = after;
            return Ok(());
        };
        // Escapes hide the place within the string, so the miss is then placed at its start.
        let has_escapes = text.len() + "\"\"".len() != quoted.len();
        if has_escapes || miss.bytes_left > text.len() {
            miss.bytes_left = self.rest.len();
        } else {
            miss.bytes_left += "\"".len() + after.len();
        }
        Err(miss)
    }

    fn whole_string(&mut self, line: &Line) -> Read<()> {
        self.block(&line.items)?;
        self.skip_separators();
        if !self.rest.is_empty() {
            return Err(self.expected(line.place.line, "the end of the string"));
        }
        Ok(())
    }
}
