//! Walks through the description once, and takes from the front of the input what each node stands
//! for. It goes back in two cases. An `either` tries its lines in turn. A block with a `let` is
//! read twice, first only to learn that field from the count or length that shows it.

use std::mem::{replace, take};

use super::cursor::{Cursor, Read};
use super::field::FieldReader;
use crate::description::fault::LineColumn;
use crate::description::scope::{Columns, Scope};
use crate::description::syntax::{Expr, Line, Loop, Node, Notation, Slot, Syntax, Trouble};
use crate::description::value::{Int, MAX_VALUES, Value};
use crate::support::text;

struct Reader<'a> {
    syntax: &'a Syntax,
    cursor: Cursor<'a>,
    scope: Scope,
    /// Whether this is the first of two passes over a block, which only learns its `let` fields.
    learning: bool,
    /// The turns of loops that read nothing, which the length of the input does not bound.
    idle_turns: usize,
}

/// The value of every field. In function style, `input` must be well-formed JSON.
pub fn read_values(syntax: &Syntax, input: &str) -> Read<Vec<Value>> {
    let cursor = Cursor {
        rest: input,
        notation: syntax.notation(),
        is_within_string: false,
        left_at_line_start: input.len(),
    };
    let mut reader = Reader {
        syntax,
        cursor,
        scope: Scope::new(syntax.fields.len()),
        learning: false,
        idle_turns: 0,
    };
    reader.whole_input()?;
    Ok(reader.scope.values)
}

impl<'a> Reader<'a> {
    fn whole_input(&mut self) -> Read<()> {
        self.block(&self.syntax.block)?;
        self.cursor.skip_blank_lines();
        if !self.cursor.rest.is_empty() {
            let description_line = self
                .syntax
                .fields
                .last()
                .map_or(1, |field| field.place.line);
            return Err(self
                .cursor
                .expected(description_line, "the end of the input"));
        }
        Ok(())
    }

    fn field_reader(&mut self) -> FieldReader<'_, 'a> {
        FieldReader {
            syntax: self.syntax,
            cursor: &mut self.cursor,
            scope: &mut self.scope,
            learning: self.learning,
        }
    }

    fn block(&mut self, nodes: &[Node]) -> Read<()> {
        if !self.learning && nodes.iter().any(|node| matches!(node, Node::Let(_))) {
            self.learn_lets(nodes)?;
        }
        for node in nodes {
            self.node(node)?;
        }
        Ok(())
    }

    /// Reads a block and goes back to its start, keeping only the values of its `let` fields.
    fn learn_lets(&mut self, nodes: &[Node]) -> Read<()> {
        let start = self.cursor.rest;
        let values_before = self.scope.values.clone();
        self.learning = true;
        self.block(nodes)?;
        self.learning = false;
        self.cursor.rest = start;
        let learnt = replace(&mut self.scope.values, values_before);
        for node in nodes {
            if let Node::Let(slot) = node {
                self.scope.values[*slot] = learnt[*slot].clone();
            }
        }
        Ok(())
    }

    fn node(&mut self, node: &Node) -> Read<()> {
        match node {
            Node::Field(slot) => self.field_reader().read(*slot),
            Node::Loop(id) => self.whole_loop(&self.syntax.loops[*id]),
            Node::Line(line) if self.cursor.notation == Notation::Json => self.json_value(line),
            Node::Line(line) => self.line_of_words(line),
            Node::Either(slot, lines) => self.either(*slot, lines),
            Node::Blank(place) => self.cursor.end_line(place.line, "an empty line"),
            Node::Let(_) | Node::Where(..) if self.learning => Ok(()),
            Node::Let(slot) => self.check_let(*slot),
            Node::Where(condition, place) => self.check_rule(condition, *place),
        }
    }

    /// A `let` that nothing shows, such as the width of no rows, is as low as it may be.
    fn check_let(&mut self, slot: Slot) -> Read<()> {
        if let Some(learnt) = self.scope.values[slot].number() {
            return self.field_reader().set_unwritten(slot, learnt);
        }
        let range = self.syntax.fields[slot].range();
        let least = range.and_then(|(low, _)| self.scope.number(low).ok());
        self.field_reader().set_unwritten(slot, least.unwrap_or(0))
    }

    fn check_rule(&self, condition: &Expr, place: LineColumn) -> Read<()> {
        let cause = match self.scope.holds(condition) {
            Ok(true) => return Ok(()),
            Ok(false) => "the rule does not hold".to_owned(),
            Err(trouble) => format!("the rule does not hold: {trouble}"),
        };
        Err(self.cursor.miss_at_line_start(place.line, cause))
    }

    /// Takes the first line that fits. If none does, the one that came furthest is to blame.
    fn either(&mut self, slot: Slot, lines: &[Node]) -> Read<()> {
        let start = self.cursor.rest;
        let mut misses = Vec::new();
        for (index, line) in lines.iter().enumerate() {
            self.cursor.rest = start;
            let Err(miss) = self.node(line) else {
                self.scope.values[slot] = (index as Int).into();
                return Ok(());
            };
            misses.push(miss);
            self.scope.clear_branches(self.syntax, slot);
        }
        match misses.into_iter().min_by_key(|miss| miss.bytes_left) {
            Some(furthest) => Err(furthest),
            None => Ok(()),
        }
    }

    fn line_of_words(&mut self, line: &Line) -> Read<()> {
        let start = self.cursor.rest;
        // An empty line of the input is this line if that fits, and otherwise counts for nothing.
        if self.cursor.at_end() && self.block(&line.items).is_ok() {
            return self.cursor.end_line(line.place.line, "the end of the line");
        }
        self.cursor.rest = start;
        self.cursor.skip_blank_lines();

        let left_before = self.cursor.rest.len();
        self.block(&line.items)?;
        // The line of an empty list may be missing.
        if self.cursor.rest.len() == left_before {
            self.cursor.rest = start;
            return Ok(());
        }
        self.cursor.left_at_line_start = left_before;
        self.cursor.end_line(line.place.line, "the end of the line")
    }

    fn json_value(&mut self, line: &Line) -> Read<()> {
        self.cursor.skip_separators();
        self.cursor.left_at_line_start = self.cursor.rest.len();
        if line.is_text {
            return self.json_string(line);
        }
        if !line.is_list() {
            return self.block(&line.items);
        }
        self.cursor.open_list(line.place.line)?;
        self.block(&line.items)?;
        self.cursor.close_list(line.place.line)
    }

    /// Reads a `text` line, with a second reader for the words within the string.
    fn json_string(&mut self, line: &Line) -> Read<()> {
        let quoted = self.cursor.word();
        let Some(text) = self.cursor.text(quoted) else {
            return Err(self.cursor.expected(line.place.line, "a string"));
        };
        let cursor = Cursor {
            rest: &text,
            notation: Notation::Words,
            is_within_string: true,
            ..self.cursor
        };
        let mut inner = Reader {
            cursor,
            scope: take(&mut self.scope),
            ..*self
        };
        let result = inner.whole_string(line);
        self.scope = inner.scope;
        self.idle_turns = inner.idle_turns;

        let after = &self.cursor.rest[quoted.len()..];
        let Err(mut miss) = result else {
            self.cursor.rest = after;
            return Ok(());
        };
        // Escapes hide the place within the string, so the miss is then placed at its start.
        let has_escapes = text.len() + "\"\"".len() != quoted.len();
        if has_escapes || miss.bytes_left > text.len() {
            miss.bytes_left = self.cursor.rest.len();
        } else {
            miss.bytes_left += "\"".len() + after.len();
        }
        Err(miss)
    }

    fn whole_string(&mut self, line: &Line) -> Read<()> {
        self.block(&line.items)?;
        self.cursor.skip_separators();
        if !self.cursor.rest.is_empty() {
            return Err(self
                .cursor
                .expected(line.place.line, "the end of the string"));
        }
        Ok(())
    }

    fn whole_loop(&mut self, each: &Loop) -> Read<()> {
        let description_line = self.syntax.line_of(each.length);
        let is_list = self.cursor.notation == Notation::Json && self.syntax.has_brackets(each);
        if is_list {
            self.cursor.open_list(description_line)?;
        }

        self.scope.values[each.length] = Value::Unset;
        let count = self.known_count(each)?;
        let mut columns = Columns::begin(self.syntax, each, &mut self.scope);
        let turns = match count {
            Some(count) => self.counted_turns(each, count, &mut columns)?,
            None => self.turns_to_the_end(each, &mut columns)?,
        };
        columns.end_loop(&mut self.scope);
        self.scope.values[each.length] = turns.into();
        if count.is_none()
            && let Some((slot, shift)) = each.count.shifted_name()
        {
            self.field_reader()
                .set_unwritten(slot, turns.saturating_sub(shift))?;
        }

        if let Some(last_line) = &each.until {
            read_last_line(&mut self.cursor, last_line, description_line)?;
        }
        if is_list {
            self.cursor.close_list(description_line)?;
        }
        Ok(())
    }

    /// The number of turns, or `None` if only the end of the loop shows it.
    fn known_count(&self, each: &Loop) -> Read<Option<Int>> {
        let trouble = match self.scope.number(&each.count) {
            Ok(count) if count >= 0 => return Ok(Some(count)),
            Err(Trouble::Unset) if self.learning || each.has_range() => return Ok(None),
            Ok(_) => Trouble::NegativeCount,
            Err(trouble) => trouble,
        };
        Err(self
            .cursor
            .meaningless(self.syntax.line_of(each.length), trouble))
    }

    fn counted_turns(&mut self, each: &Loop, count: Int, columns: &mut Columns) -> Read<Int> {
        for turn in 1..=count {
            let left_before = self.cursor.rest.len();
            self.turn(each, turn, columns)?;
            if self.cursor.rest.len() == left_before {
                // The turns to come are likely to read nothing either, so they are refused now.
                self.idle_turns += 1;
                if count - turn > MAX_VALUES as Int - self.idle_turns as Int {
                    let cause = "the input has too many values to read".to_owned();
                    return Err(self.cursor.miss(self.syntax.line_of(each.length), cause));
                }
            }
        }
        Ok(count)
    }

    fn turns_to_the_end(&mut self, each: &Loop, columns: &mut Columns) -> Read<Int> {
        let mut turns = 0;
        while !at_loop_end(&mut self.cursor, each) {
            let left_before = self.cursor.rest.len();
            turns += 1;
            self.turn(each, turns, columns)?;
            if self.cursor.rest.len() == left_before {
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
}

/// Whether a loop whose count is not written ends here.
fn at_loop_end(cursor: &mut Cursor, each: &Loop) -> bool {
    if each.within_line || cursor.notation == Notation::Json {
        return cursor.at_end();
    }
    let start = cursor.rest;
    if start.trim_ascii_start().is_empty() {
        return true;
    }
    let Some(last_line) = &each.until else {
        return false;
    };
    cursor.skip_blank_lines();
    let is_last_line = cursor.eat_words(last_line) && cursor.at_end();
    cursor.rest = start;
    is_last_line
}

fn read_last_line(cursor: &mut Cursor, last_line: &str, description_line: usize) -> Read<()> {
    cursor.skip_blank_lines();
    if !cursor.eat_words(last_line) {
        let what = format!("the line `{}`", text::visible(last_line));
        return Err(cursor.expected(description_line, &what));
    }
    cursor.end_line(description_line, "the end of the line")
}
