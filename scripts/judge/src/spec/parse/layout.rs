//! Refuses a description whose inputs could not be read back: what has no written end must come
//! last, and a `let` must show as a count before anything needs it.

use super::Parsed;
use crate::language::Style;
use crate::spec::Fault;
use crate::spec::syntax::{Description, Expr, Node, Place, Slot};

struct Layout<'a> {
    description: &'a Description,
    /// The `let` fields that a reader does not know yet.
    unknown: Vec<Slot>,
}

pub fn check(description: &Description) -> Parsed<()> {
    let mut layout = Layout {
        description,
        unknown: Vec::new(),
    };
    layout.nodes(
        &description.block,
        true,
        description.style == Style::Function,
    )?;
    match layout.unknown.first() {
        Some(&slot) => Err(layout.not_a_count(slot, description.fields[slot].place)),
        None => Ok(()),
    }
}

impl Layout<'_> {
    /// `last`: nothing follows these nodes, on their line or in the input.
    fn nodes(&mut self, nodes: &[Node], last: bool, json: bool) -> Parsed<()> {
        let end = nodes
            .iter()
            .rposition(|node| self.description.is_written(std::slice::from_ref(node)));
        for (index, node) in nodes.iter().enumerate() {
            self.node(node, last && Some(index) == end, json)?;
        }
        Ok(())
    }

    fn node(&mut self, node: &Node, last: bool, json: bool) -> Parsed<()> {
        let Description { fields, loops, .. } = self.description;
        match node {
            Node::Let(slot) => self.unknown.push(*slot),
            Node::Where(..) => {}
            Node::Blank(place) if json => return Err(place.fault("function style has no blank")),
            Node::Blank(_) => {}
            Node::Line(line) => self.nodes(&line.items, true, json && !line.is_text)?,
            Node::Either(_, lines) => self.nodes(lines, true, json)?,
            Node::Field(slot) => {
                let field = &fields[*slot];
                if let Some(pattern) = field.pattern() {
                    if pattern.holds_space() && !last && !json {
                        let cause = "a pattern that can hold a space must come last on its line";
                        return Err(field.place.fault(cause));
                    }
                    for [low, _] in pattern.lengths().filter(|[low, high]| low == high) {
                        self.learn(low);
                    }
                }
                self.need(field.needs(), field.place)?;
            }
            Node::Loop(id) => {
                let (each, length) = (&loops[*id], &fields[loops[*id].length]);
                let unwritten = self.learn(&each.count) || each.has_range();
                self.need([each.count.names(), length.needs()].concat(), length.place)?;
                let is_closed = !each.within_line && (json || each.until.is_some());
                let cause = match each.within_line {
                    _ if !self.description.is_written(&each.body) => {
                        "expected a line to count here"
                    }
                    _ if last || is_closed => "",
                    true => "a list of unwritten length must come last on its line",
                    false => "a repeat of unwritten count needs until, unless it comes last",
                };
                if unwritten && !cause.is_empty() {
                    return Err(length.place.fault(cause));
                }
                self.nodes(&each.body, false, json)?;
            }
        }
        Ok(())
    }

    /// Whether `count` shows a `let` for the first time.
    fn learn(&mut self, count: &Expr) -> bool {
        let before = self.unknown.len();
        self.unknown
            .retain(|&slot| count.shifted_name().is_none_or(|(name, _)| name != slot));
        self.unknown.len() < before
    }

    fn need(&self, names: Vec<Slot>, place: Place) -> Parsed<()> {
        let unknown = names.into_iter().find(|slot| self.unknown.contains(slot));
        unknown.map_or(Ok(()), |slot| Err(self.not_a_count(slot, place)))
    }

    fn not_a_count(&self, slot: Slot, place: Place) -> Fault {
        let name = self.description.fields[slot].title();
        place.fault(format!(
            "{name} is not written, so its first use must be a count or a length, as n, n+1 or n-1"
        ))
    }
}
