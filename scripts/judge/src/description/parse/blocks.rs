//! Blocks, which indentation marks, and the statements in them.

use std::cmp::Ordering;

use super::{Parsed, Parser};
use crate::description::Fault;
use crate::description::syntax::{Kind, Line, Node, Place, Slot, Sometimes};

/// Editors differ on the width of a tab, so indentation must mean the same at both of these.
const TAB_WIDTHS: [usize; 2] = [4, 8];

impl Parser<'_> {
    pub fn top_block(&mut self) -> Parsed<Vec<Node>> {
        let block = self.block()?;
        if !self.lines.is_empty() {
            return Err(self.next_line_is_misplaced());
        }
        Ok(block)
    }

    /// Reads the next line, which must exist, and all that are indented like it.
    fn block(&mut self) -> Parsed<Vec<Node>> {
        let first = self.lines[0].text;
        let mut nodes = Vec::new();
        loop {
            match self.indentation_against(first)? {
                Ordering::Less => return Ok(nodes),
                Ordering::Greater => return Err(self.next_line_is_misplaced()),
                Ordering::Equal => {}
            }
            self.start_next_line();
            self.statement(&mut nodes)?;
            self.expect_end()?;
        }
    }

    fn start_next_line(&mut self) {
        self.line = self.lines[0];
        self.lines = &self.lines[1..];
        self.rest = self.line.text.trim_start();
    }

    fn next_line_is_misplaced(&mut self) -> Fault {
        self.start_next_line();
        self.fault_here("expected this line to be indented like the others of its block")
    }

    /// How the next line is indented against `other`. The end of the description counts as less.
    fn indentation_against(&mut self, other: &str) -> Parsed<Ordering> {
        let Some(next) = self.lines.first() else {
            return Ok(Ordering::Less);
        };
        let [narrow, wide] =
            TAB_WIDTHS.map(|tab| indentation(next.text, tab).cmp(&indentation(other, tab)));
        if narrow != wide {
            self.start_next_line();
            return Err(self.fault_here("indent with tabs or with spaces, not both"));
        }
        Ok(wide)
    }

    /// Adds what one line says to the nodes of its block.
    fn statement(&mut self, nodes: &mut Vec<Node>) -> Parsed<()> {
        let place = self.place();
        if self.eat_keyword("repeat") {
            nodes.push(self.repeat(place)?);
        } else if self.eat_keyword("where") {
            nodes.push(Node::Where(self.condition()?, place));
        } else if self.eat_sometimes() {
            let rule = Sometimes {
                condition: self.condition()?,
                place,
                within: self.open_loops.last().copied(),
                position: nodes.len(),
            };
            self.sometimes.push(rule);
        } else if self.eat_keyword("blank") {
            nodes.push(Node::Blank(place));
        } else if self.eat_keyword("let") {
            nodes.extend(self.lets(place)?);
        } else if self.eat_keyword("either") {
            let slot = self.declare("", place, Kind::Branch(1))?;
            nodes.push(Node::Either(slot, vec![self.branch_line(slot, 0)?]));
        } else if self.eat_keyword("or") {
            let Some(Node::Either(slot, lines)) = nodes.last_mut() else {
                return Err(place.fault("expected either on the line before or"));
            };
            lines.push(self.branch_line(*slot, lines.len())?);
            self.fields[*slot].kind = Kind::Branch(lines.len());
        } else {
            nodes.push(self.line()?);
        }
        Ok(())
    }

    /// The word is not reserved. As a name it is followed by a sign, as in `sometimes..9`.
    fn eat_sometimes(&mut self) -> bool {
        let next = self.after_word().chars().next();
        next.is_none_or(|c| c.is_whitespace() || c == '(') && self.eat_keyword("sometimes")
    }

    fn lets(&mut self, place: Place) -> Parsed<Vec<Node>> {
        let items = self.items()?;
        let is_integer_range = |slot: Slot| {
            let field = &self.fields[slot];
            field.places == 0 && field.range().is_some()
        };
        let as_let = |item| match item {
            Node::Field(slot) if is_integer_range(slot) => Ok(Node::Let(slot)),
            _ => Err(place.fault("let takes ranges of integers, such as n:1..50")),
        };
        items.into_iter().map(as_let).collect()
    }

    fn branch_line(&mut self, either: Slot, index: usize) -> Parsed<Node> {
        self.branch = Some((either, index));
        let line = self.line();
        self.branch = None;
        line
    }

    fn line(&mut self) -> Parsed<Node> {
        let place = self.place();
        let is_text = self.eat_keyword("text");
        let items = self.items()?;
        Ok(Node::Line(Line {
            items,
            place,
            is_text,
        }))
    }

    fn repeat(&mut self, place: Place) -> Parsed<Node> {
        let id = self.begin_loop(place)?;
        self.count(id)?;
        if self.allows_until && self.eat_keyword("until") {
            self.loops[id].until = Some(self.last_line()?);
        }
        self.expect_end()?;
        if self.indentation_against(self.line.text)? != Ordering::Greater {
            return Err(place.fault("expected an indented block after repeat"));
        }
        let body = self.nested(Parser::block)?;
        Ok(self.end_loop(id, body))
    }

    /// The text after `until`.
    fn last_line(&mut self) -> Parsed<String> {
        let place = self.place();
        let text = self.quoted()?;
        if text.trim().is_empty() {
            return Err(place.fault("expected the text of the line that ends the repeat"));
        }
        Ok(text)
    }
}

/// The column, from 0, at which the text of a line starts.
fn indentation(line: &str, tab_width: usize) -> usize {
    let mut column = 0;
    for blank in line.chars().take_while(|c| c.is_whitespace()) {
        column = match blank {
            '\t' => (column / tab_width + 1) * tab_width,
            _ => column + 1,
        };
    }
    column
}
