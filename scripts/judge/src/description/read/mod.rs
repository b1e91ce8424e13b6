//! Reads an input against a description, and gives the value of every field or the first misfit.
//!
//! The reader walks through the description once, and takes from the front of the input what each
//! node stands for. It goes back in two cases. An `either` tries its lines in turn. A block with a
//! `let` is read twice, first only to learn that field from the count or length that shows it.
//!
//! This file has blocks and rules, `lines` and `loops` what they say, `field` one field, and
//! `words` the moves through the text.

mod field;
mod lines;
mod loops;
mod words;

use std::mem::replace;

use super::Misfit;
use super::scope::{Scope, Trouble};
use super::syntax::{Expr, Field, Node, Notation, Place, Slot, Syntax};
use super::value::{Int, Value};
use crate::support::{json, text};

/// A misfit that is placed by how many bytes of the input are left. Finding its line takes longer,
/// and most of them only send an `either` on to its next line.
struct Miss {
    bytes_left: usize,
    description_line: usize,
    cause: String,
}

type Read<T> = Result<T, Box<Miss>>;

struct Reader<'a> {
    description: &'a Syntax,
    /// What is still to be read.
    rest: &'a str,
    notation: Notation,
    scope: Scope,
    /// Whether this is the first of two passes over a block, which only learns its `let` fields.
    learning: bool,
    /// The bytes that were left when the last line began. A broken rule is placed there.
    left_at_line_start: usize,
    /// The turns of loops that read nothing, which the length of the input does not bound.
    idle_turns: usize,
}

/// The value of every field.
pub fn read(description: &Syntax, input: &[u8]) -> Result<Vec<Value>, Misfit> {
    let input = checked_text(description, text::without_bom(input))?;
    let mut reader = Reader {
        description,
        rest: input,
        notation: description.notation(),
        scope: Scope::new(description.fields.len()),
        learning: false,
        left_at_line_start: input.len(),
        idle_turns: 0,
    };
    let Err(miss) = reader.whole_input() else {
        return Ok(reader.scope.values);
    };

    let is_one_line = reader.notation == Notation::Words && !input.contains('\n');
    if is_one_line && let Some(at) = input.trim_end().find('\r') {
        let cause = "a line ends in CR alone: save it with LF or CRLF";
        return Err(misfit_after(
            &input.as_bytes()[..at],
            miss.description_line,
            cause,
        ));
    }
    let before = &input.as_bytes()[..input.len() - miss.bytes_left];
    Err(misfit_after(before, miss.description_line, &miss.cause))
}

/// The input as text. In function style it is checked to be JSON, which the reader relies on.
fn checked_text<'a>(description: &Syntax, input: &'a [u8]) -> Result<&'a str, Misfit> {
    let description_line = line_of(description.fields.first());
    let text = str::from_utf8(input).map_err(|error| {
        let before = &input[..error.valid_up_to()];
        misfit_after(before, description_line, "expected UTF-8 text")
    })?;
    if description.notation() == Notation::Json
        && let Err(error) = json::parse_sequence(text)
    {
        return Err(Misfit {
            line: error.line,
            column: error.column,
            description_line,
            spec_line: description_line,
            cause: error.cause,
        });
    }
    Ok(text)
}

/// A misfit at the place that follows the text `before`.
fn misfit_after(before: &[u8], description_line: usize, cause: &str) -> Misfit {
    let is_line_break = |byte: &u8| *byte == b'\n';
    let last_line = before.rsplit(is_line_break).next().unwrap_or_default();
    Misfit {
        line: before.split(is_line_break).count(),
        column: 1 + String::from_utf8_lossy(last_line).chars().count(),
        description_line,
        spec_line: description_line,
        cause: cause.to_owned(),
    }
}

fn line_of(field: Option<&Field>) -> usize {
    field.map_or(1, |field| field.place.line)
}

impl Reader<'_> {
    fn whole_input(&mut self) -> Read<()> {
        self.block(&self.description.block)?;
        self.skip_blank_lines();
        if !self.rest.is_empty() {
            let description_line = line_of(self.description.fields.last());
            return Err(self.expected(description_line, "the end of the input"));
        }
        Ok(())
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
        let start = self.rest;
        let values_before = self.scope.values.clone();
        self.learning = true;
        self.block(nodes)?;
        self.learning = false;
        self.rest = start;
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
            Node::Field(slot) => self.field(*slot),
            Node::Loop(id) => self.whole_loop(&self.description.loops[*id]),
            Node::Line(line) => self.line(line),
            Node::Either(slot, lines) => self.either(*slot, lines),
            Node::Blank(place) => self.end_line(place.line, "an empty line"),
            Node::Let(_) | Node::Where(..) if self.learning => Ok(()),
            Node::Let(slot) => self.check_let(*slot),
            Node::Where(condition, place) => self.check_rule(condition, *place),
        }
    }

    /// A `let` that nothing shows, such as the width of no rows, is as low as it may be.
    fn check_let(&mut self, slot: Slot) -> Read<()> {
        if let Some(learnt) = self.scope.values[slot].number() {
            return self.set_unwritten(slot, learnt);
        }
        let range = self.description.fields[slot].range();
        let least = range.and_then(|(low, _)| self.scope.number(low).ok());
        self.set_unwritten(slot, least.unwrap_or(0))
    }

    fn check_rule(&self, condition: &Expr, place: Place) -> Read<()> {
        let cause = match self.scope.holds(condition) {
            Ok(true) => return Ok(()),
            Ok(false) => "the rule does not hold".to_owned(),
            Err(trouble) => format!("the rule does not hold: {trouble}"),
        };
        Err(self.miss_at_line_start(place.line, cause))
    }

    /// Sets a count that is not written, which must be in its range.
    fn set_unwritten(&mut self, slot: Slot, count: Int) -> Read<()> {
        let field = &self.description.fields[slot];
        self.scope.values[slot] = count.into();
        let (low, high) = self.bounds(field)?;
        if !(low..=high).contains(&count) {
            let name = field.name_or("a count");
            let cause = format!("expected {name} from {low} to {high}, found {count}");
            return Err(self.miss_at_line_start(field.place.line, cause));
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
            Err(trouble) => Err(self.meaningless(field.place.line, trouble)),
        };
        Ok((bound(low, Int::MIN)?, bound(high, Int::MAX)?))
    }

    fn miss(&self, description_line: usize, cause: String) -> Box<Miss> {
        Box::new(Miss {
            bytes_left: self.rest.len(),
            description_line,
            cause,
        })
    }

    fn miss_at_line_start(&self, description_line: usize, cause: String) -> Box<Miss> {
        let mut miss = self.miss(description_line, cause);
        miss.bytes_left = self.left_at_line_start;
        miss
    }

    fn expected(&mut self, description_line: usize, what: &str) -> Box<Miss> {
        let at_end = self.at_end();
        let is_within_string = self.notation != self.description.notation();
        let found = if self.rest.is_empty() && is_within_string {
            "the end of the string".to_owned()
        } else if self.rest.is_empty() {
            "the end of the input".to_owned()
        } else if at_end && self.notation == Notation::Words {
            "the end of the line".to_owned()
        } else {
            format!("`{}`", text::visible(text::clip(self.word(), 30)))
        };
        self.miss(description_line, format!("expected {what}, found {found}"))
    }

    fn meaningless(&self, description_line: usize, trouble: Trouble) -> Box<Miss> {
        let cause = format!("the description's line has no meaning here: {trouble}");
        self.miss(description_line, cause)
    }
}
