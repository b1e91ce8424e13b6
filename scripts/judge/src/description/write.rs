//! Writes the text of an input from the values of its fields.
//!
//! The values of each field are laid out flat, in the order of the input. The writer walks through
//! the description, and takes the next value of a field each time that it comes to that field.

use std::mem::{replace, take};
use std::vec::IntoIter;

use super::syntax::{Kind, Line, Loop, Node, Notation, Slot, Syntax};
use super::value::{Value, write_number};
use crate::support::json;

struct Writer<'a> {
    syntax: &'a Syntax,
    /// For each field, the values still to be written.
    columns: Vec<IntoIter<&'a Value>>,
    notation: Notation,
    out: Vec<u8>,
    /// Whether something has been written on this line, or in this JSON list.
    needs_separator: bool,
}

pub fn write(syntax: &Syntax, values: &[Value]) -> Vec<u8> {
    let columns = values.iter().map(|value| value.leaves().into_iter());
    let mut writer = Writer {
        syntax,
        columns: columns.collect(),
        notation: syntax.notation(),
        out: Vec::new(),
        needs_separator: false,
    };
    for node in &syntax.block {
        writer.node(node);
        let wrote_an_argument = writer.notation == Notation::Json && writer.needs_separator;
        if wrote_an_argument {
            writer.end_line();
        }
    }
    writer.out
}

impl<'a> Writer<'a> {
    fn nodes(&mut self, nodes: &[Node]) {
        for node in nodes {
            self.node(node);
        }
    }

    fn node(&mut self, node: &Node) {
        match node {
            Node::Field(slot) => self.field(*slot),
            Node::Line(line) => self.line(line),
            Node::Loop(id) => self.turns(&self.syntax.loops[*id]),
            Node::Either(slot, lines) => {
                let taken = self.next_value(*slot).number().unwrap_or(0);
                self.node(&lines[taken as usize]);
            }
            Node::Blank(_) => self.end_line(),
            Node::Let(_) | Node::Where(..) => {}
        }
    }

    fn field(&mut self, slot: Slot) {
        let field = self.syntax.origin(slot);
        let value = self.next_value(slot);
        let Some(number) = value.number() else {
            return self.text(value.letters().unwrap_or_default().iter().collect());
        };
        self.separate();
        match field.kind {
            Kind::Bool => self.out.extend((number != 0).to_string().bytes()),
            _ => write_number(&mut self.out, number, field.places),
        }
    }

    fn line(&mut self, line: &Line) {
        if self.notation == Notation::Words {
            self.nodes(&line.items);
            self.end_line();
        } else if line.is_text {
            let text = self.as_words(&line.items);
            self.text(text);
        } else if line.is_list() {
            self.open_list();
            self.nodes(&line.items);
            self.close_list();
        } else {
            self.nodes(&line.items);
        }
    }

    /// The words of a `text` line, which are then written as one JSON string.
    fn as_words(&mut self, items: &[Node]) -> String {
        let start = self.out.len();
        let needed_separator = take(&mut self.needs_separator);
        let outside = replace(&mut self.notation, Notation::Words);
        self.nodes(items);
        self.notation = outside;
        self.needs_separator = needed_separator;
        String::from_utf8_lossy(&self.out.split_off(start)).into_owned()
    }

    fn turns(&mut self, each: &Loop) {
        let turns = self.next_value(each.length).number().unwrap_or(0);
        let is_list = self.notation == Notation::Json && self.syntax.has_brackets(each);
        if is_list {
            self.open_list();
        }
        for _ in 0..turns {
            self.nodes(&each.body);
        }
        if is_list {
            self.close_list();
        }
        if let Some(last_line) = &each.until {
            self.out.extend(last_line.bytes());
            self.end_line();
        }
    }

    fn text(&mut self, text: String) {
        let written = match self.notation {
            Notation::Json => json::Value::Text(text).to_string(),
            Notation::Words => text,
        };
        if !written.is_empty() {
            self.separate();
            self.out.extend(written.as_bytes());
        }
    }

    fn next_value(&mut self, slot: Slot) -> &'a Value {
        self.columns[slot].next().unwrap_or(&Value::Unset)
    }

    /// Comes before each thing that is written.
    fn separate(&mut self) {
        if self.needs_separator {
            if self.notation == Notation::Json {
                self.out.push(b',');
            }
            self.out.push(b' ');
        }
        self.needs_separator = true;
    }

    fn open_list(&mut self) {
        self.separate();
        self.out.push(b'[');
        self.needs_separator = false;
    }

    fn close_list(&mut self) {
        self.out.push(b']');
        self.needs_separator = true;
    }

    fn end_line(&mut self) {
        self.out.push(b'\n');
        self.needs_separator = false;
    }
}
