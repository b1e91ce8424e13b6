//! Reading an input against a description.

mod field;
mod words;

use std::mem::take;

use super::scope::{Columns, Scope, UNSET};
use super::syntax::{Description, Field, Line, Loop, Node, Slot};
use super::value::{Int, Value};
use super::{MAX_VALUES, Misfit};
use crate::language::Style;
use crate::support::{json, text};

/// A misfit, placed by how many bytes of the input are left. Finding its line takes longer.
struct Miss {
    left: usize,
    spec_line: usize,
    cause: String,
}

type Read<T> = Result<T, Box<Miss>>;

struct Reader<'a> {
    description: &'a Description,
    rest: &'a str,
    json: bool,
    scope: Scope,
    /// In the first of two passes over a block, which only finds the values of its `let` fields.
    learning: bool,
    /// Where the last line began, which is the place of a broken rule.
    line_start: usize,
    /// Turns of loops that read nothing, which the length of the input does not bound.
    idle_turns: usize,
}

/// The value of every field.
pub fn read(description: &Description, input: &[u8]) -> Result<Vec<Value>, Misfit> {
    let input = text::without_bom(input);
    let misfit = |at: usize, spec_line, cause| {
        let start = input[..at]
            .iter()
            .rposition(|&byte| byte == b'\n')
            .map_or(0, |end| end + 1);
        let line = 1 + input[..start].iter().filter(|&&byte| byte == b'\n').count();
        let column = 1 + String::from_utf8_lossy(&input[start..at]).chars().count();
        Misfit {
            line,
            column,
            spec_line,
            cause,
        }
    };
    let first_line = description
        .fields
        .first()
        .map_or(1, |field| field.place.line);
    let rest = str::from_utf8(input).map_err(|error| {
        misfit(
            error.valid_up_to(),
            first_line,
            "expected UTF-8 text".into(),
        )
    })?;
    let json = description.style == Style::Function;
    if json
        && let Err(json::SyntaxError {
            line,
            column,
            cause,
        }) = json::parse_sequence(rest)
    {
        return Err(Misfit {
            line,
            column,
            spec_line: first_line,
            cause,
        });
    }
    let scope = Scope::new(description.fields.len());
    let line_start = rest.len();
    let mut reader = Reader {
        description,
        rest,
        json,
        scope,
        learning: false,
        line_start,
        idle_turns: 0,
    };
    let last_line = description
        .fields
        .last()
        .map_or(1, |field| field.place.line);
    let result = reader.block(&description.block).and_then(|()| {
        reader.skip_blank_lines();
        if reader.rest.is_empty() {
            Ok(())
        } else {
            Err(reader.expected(last_line, "the end of the input"))
        }
    });
    match result {
        Ok(()) => Ok(reader.scope.values),
        Err(miss) => Err(
            match rest
                .trim_end()
                .find('\r')
                .filter(|_| !json && !rest.contains('\n'))
            {
                Some(at) => misfit(
                    at,
                    miss.spec_line,
                    "a line ends in CR alone: save it with LF or CRLF".into(),
                ),
                None => misfit(input.len() - miss.left, miss.spec_line, miss.cause),
            },
        ),
    }
}

impl Reader<'_> {
    fn block(&mut self, nodes: &[Node]) -> Read<()> {
        if !self.learning && nodes.iter().any(|node| matches!(node, Node::Let(_))) {
            let (start, values) = (self.rest, self.scope.values.clone());
            self.learning = true;
            self.block(nodes)?;
            (self.rest, self.learning) = (start, false);
            let learnt = std::mem::replace(&mut self.scope.values, values);
            for node in nodes {
                if let Node::Let(slot) = node {
                    self.scope.values[*slot] = learnt[*slot].clone();
                }
            }
        }
        nodes.iter().try_for_each(|node| self.node(node))
    }

    fn node(&mut self, node: &Node) -> Read<()> {
        match node {
            Node::Field(slot) => self.field(*slot),
            Node::Loop(id) => self.turns(&self.description.loops[*id]),
            Node::Line(line) => self.line(line),
            Node::Either(slot, lines) => self.either(*slot, lines),
            Node::Blank(place) => self.end_line(place.line, "an empty line"),
            Node::Let(_) | Node::Where(..) if self.learning => Ok(()),
            Node::Let(slot) => {
                // One that nothing shows, such as the width of no rows, is as low as it may be.
                let low = self.description.fields[*slot]
                    .range()
                    .map(|(low, _)| self.scope.number(low));
                let value = self.scope.values[*slot]
                    .number()
                    .or(low.and_then(Result::ok));
                self.learn(*slot, value.unwrap_or(0))
            }
            Node::Where(condition, place) => match self.scope.holds(condition) {
                Ok(true) => Ok(()),
                broken => {
                    let why = broken
                        .err()
                        .map_or(String::new(), |trouble| format!(": {trouble}"));
                    let cause = format!("the rule does not hold{why}");
                    Err(Box::new(Miss {
                        left: self.line_start,
                        spec_line: place.line,
                        cause,
                    }))
                }
            },
        }
    }

    /// Sets a count that is not written.
    fn learn(&mut self, slot: Slot, count: Int) -> Read<()> {
        let field = &self.description.fields[slot];
        self.scope.values[slot] = count.into();
        let (low, high) = self.bounds(field)?;
        if !(low..=high).contains(&count) {
            let name = if field.name.is_empty() {
                "a count"
            } else {
                &field.name
            };
            let cause = format!("expected {name} from {low} to {high}, found {count}");
            return Err(Box::new(Miss {
                left: self.line_start,
                spec_line: field.place.line,
                cause,
            }));
        }
        Ok(())
    }

    fn bounds(&self, field: &Field) -> Read<(Int, Int)> {
        let Some((low, high)) = field.range() else {
            return Ok((0, Int::MAX));
        };
        let bound = |expr, widest| match self.scope.number(expr) {
            Err(UNSET) if self.learning => Ok(widest),
            bound => bound.map_err(|trouble| self.trouble(field.place.line, trouble)),
        };
        Ok((bound(low, Int::MIN)?, bound(high, Int::MAX)?))
    }

    fn either(&mut self, slot: Slot, lines: &[Node]) -> Read<()> {
        let (start, mut misses) = (self.rest, Vec::new());
        for (index, line) in lines.iter().enumerate() {
            self.rest = start;
            let Err(miss) = self.node(line) else {
                self.scope.values[slot] = (index as Int).into();
                return Ok(());
            };
            misses.push(miss);
            self.scope.clear_branches(self.description, slot);
        }
        misses
            .into_iter()
            .min_by_key(|miss| miss.left)
            .map_or(Ok(()), Err)
    }

    fn line(&mut self, line: &Line) -> Read<()> {
        let spec_line = line.place.line;
        if self.json {
            self.at_end();
            self.line_start = self.rest.len();
            if line.is_text {
                return self.text_line(line);
            } else if !line.is_list() {
                return self.block(&line.items);
            }
            self.bracket(spec_line, '[')?;
            return self
                .block(&line.items)
                .and_then(|()| self.bracket(spec_line, ']'));
        }
        // An empty line is this line if that fits, and else counts for nothing.
        let start = self.rest;
        if self.at_end() && self.block(&line.items).is_ok() {
            return self.end_line(spec_line, "the end of the line");
        }
        self.rest = start;
        self.skip_blank_lines();
        let left = self.rest.len();
        self.block(&line.items)?;
        if self.rest.len() == left {
            self.rest = start;
            return Ok(());
        }
        self.line_start = left;
        self.end_line(spec_line, "the end of the line")
    }

    fn text_line(&mut self, line: &Line) -> Read<()> {
        let word = self.word();
        let text = self
            .text(word)
            .ok_or_else(|| self.expected(line.place.line, "a string"))?;
        let scope = take(&mut self.scope);
        let mut inner = Reader {
            rest: &text,
            json: false,
            scope,
            ..*self
        };
        let result =
            inner
                .block(&line.items)
                .and_then(|()| match inner.at_end() && inner.rest.is_empty() {
                    true => Ok(()),
                    false => Err(inner.expected(line.place.line, "the end of the string")),
                });
        (self.scope, self.idle_turns) = (inner.scope, inner.idle_turns);
        // The place in the string is exact unless it has escapes.
        let left = self.rest.len() - word.len() + 1;
        let exact = text.len() + 2 == word.len();
        result.map_err(|miss| {
            let left = if exact && miss.left <= text.len() {
                left + miss.left
            } else {
                self.rest.len()
            };
            let cause = miss.cause.replace("end of the input", "end of the string");
            Box::new(Miss {
                left,
                cause,
                ..*miss
            })
        })?;
        self.rest = &self.rest[word.len()..];
        Ok(())
    }

    fn turns(&mut self, each: &Loop) -> Read<()> {
        let spec_line = self.description.fields[each.length].place.line;
        let bracketed = self.json && !each.within_line && self.description.is_written(&each.body);
        if bracketed {
            self.bracket(spec_line, '[')?;
        }
        self.scope.values[each.length] = Value::Unset;
        let count = match self.scope.number(&each.count) {
            Err(UNSET) if self.learning || each.has_range() => None,
            Ok(..0) => return Err(self.trouble(spec_line, "its count is negative")),
            count => Some(count.map_err(|trouble| self.trouble(spec_line, trouble))?),
        };
        let (mut columns, mut turn) = (Columns::new(self.description, each), 0);
        while count.map_or_else(|| !self.at_loop_end(each), |count| turn < count) {
            let left = self.rest.len();
            self.scope.values[each.counter()] = (turn + 1).into();
            self.block(&each.body)?;
            columns.end_turn(&mut self.scope);
            turn += 1;
            if self.rest.len() == left {
                let Some(count) = count else { break };
                self.idle_turns += 1;
                if count - turn > MAX_VALUES as Int - self.idle_turns as Int {
                    return Err(
                        self.miss(spec_line, "the input has too many values to read".into())
                    );
                }
            }
        }
        columns.end_loop(&mut self.scope);
        self.scope.values[each.length] = turn.into();
        if let (None, Some((slot, shift))) = (count, each.count.shifted_name()) {
            self.learn(slot, turn.saturating_sub(shift))?;
        }
        if let Some(last) = &each.until {
            self.skip_blank_lines();
            if !self.eat_words(last) {
                return Err(
                    self.expected(spec_line, &format!("the line `{}`", text::visible(last)))
                );
            }
            self.end_line(spec_line, "the end of the line")?;
        }
        if bracketed {
            self.bracket(spec_line, ']')
        } else {
            Ok(())
        }
    }

    /// For a loop whose count is not written.
    fn at_loop_end(&mut self, each: &Loop) -> bool {
        if each.within_line || self.json {
            return self.at_end();
        }
        let start = self.rest;
        self.skip_blank_lines();
        let is_last = |last: &String| self.eat_words(last) && self.at_end();
        let at_end =
            each.until.as_ref().is_some_and(is_last) || start.trim_ascii_start().is_empty();
        self.rest = start;
        at_end
    }
}
