//! The text of an input, from the values of its fields.

use std::vec::IntoIter;

use super::syntax::{Description, Kind, Node, Slot};
use super::value::{Value, write_number};
use crate::language::Style;
use crate::support::json;

struct Writer<'a> {
    description: &'a Description,
    /// For each field, the values still to be written.
    columns: Vec<IntoIter<&'a Value>>,
    out: Vec<u8>,
    /// Whether something has been written on this line, or in this JSON list.
    begun: bool,
}

pub fn write(description: &Description, values: &[Value]) -> Vec<u8> {
    let columns = values
        .iter()
        .map(|value| value.leaves().into_iter())
        .collect();
    let mut writer = Writer {
        description,
        columns,
        out: Vec::new(),
        begun: false,
    };
    let json = description.style == Style::Function;
    for node in &description.block {
        writer.node(node, json);
        if json && std::mem::take(&mut writer.begun) {
            writer.out.push(b'\n');
        }
    }
    writer.out
}

impl<'a> Writer<'a> {
    fn next(&mut self, slot: Slot) -> &'a Value {
        self.columns[slot].next().unwrap_or(&Value::Unset)
    }

    fn separate(&mut self, json: bool) {
        if std::mem::replace(&mut self.begun, true) {
            self.out.extend(if json { &b", "[..] } else { b" " });
        }
    }

    /// So many turns of `nodes`, as a JSON list if `bracketed`.
    fn nodes(&mut self, nodes: &[Node], turns: i128, json: bool, bracketed: bool) {
        if bracketed {
            self.separate(true);
            self.out.push(b'[');
            self.begun = false;
        }
        (0..turns).for_each(|_| nodes.iter().for_each(|node| self.node(node, json)));
        if bracketed {
            self.out.push(b']');
            self.begun = true;
        }
    }

    fn text(&mut self, text: String, json: bool) {
        let text = if json {
            json::Value::Text(text).to_string()
        } else {
            text
        };
        if !text.is_empty() {
            self.separate(json);
            self.out.extend(text.as_bytes());
        }
    }

    fn node(&mut self, node: &Node, json: bool) {
        match node {
            Node::Let(_) | Node::Where(..) => {}
            Node::Blank(_) => self.out.push(b'\n'),
            Node::Either(slot, lines) => {
                let branch = self.next(*slot).number().unwrap_or(0);
                self.node(&lines[branch as usize], json);
            }
            Node::Field(slot) => {
                let (field, value) = (self.description.origin(*slot), self.next(*slot));
                match value.number() {
                    None => self.text(value.letters().unwrap_or(&[]).iter().collect(), json),
                    Some(number) => {
                        self.separate(json);
                        match field.kind {
                            Kind::Bool => self.out.extend((number != 0).to_string().bytes()),
                            _ => write_number(&mut self.out, number, field.places),
                        }
                    }
                }
            }
            Node::Loop(id) => {
                let each = &self.description.loops[*id];
                let turns = self.next(each.length).number().unwrap_or(0);
                let is_list = json && !each.within_line && self.description.is_written(&each.body);
                self.nodes(&each.body, turns, json, is_list);
                self.out.extend(
                    each.until
                        .iter()
                        .flat_map(|last| last.bytes().chain([b'\n'])),
                );
            }
            Node::Line(line) if json && line.is_text => {
                let (start, begun) = (self.out.len(), std::mem::take(&mut self.begun));
                self.nodes(&line.items, 1, false, false);
                let text = String::from_utf8_lossy(&self.out.split_off(start)).into_owned();
                self.begun = begun;
                self.text(text, true);
            }
            Node::Line(line) if json => self.nodes(&line.items, 1, true, line.is_list()),
            Node::Line(line) => {
                self.nodes(&line.items, 1, false, false);
                self.out.push(b'\n');
                self.begun = false;
            }
        }
    }
}
