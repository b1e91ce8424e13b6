//! Blocks, which indentation marks, and the statements in them.

use std::cmp::Ordering;

use super::cursor::Cursor;
use super::declarations::Declarations;
use super::expression::condition;
use super::fields::{count, items};
use super::literal::quoted;
use crate::description::fault::{Fault, LineColumn, Parsed};
use crate::description::syntax::{Kind, Line, Node, Slot, Sometimes};

/// Editors differ on the width of a tab, so indentation must mean the same at both of these.
const TAB_WIDTHS: [usize; 2] = [4, 8];

pub fn top_block(cursor: &mut Cursor, declared: &mut Declarations) -> Parsed<Vec<Node>> {
    let block = block(cursor, declared)?;
    if !cursor.lines.is_empty() {
        return Err(next_line_is_misplaced(cursor));
    }
    Ok(block)
}

/// Reads the next line, which must exist, and all that are indented like it.
fn block(cursor: &mut Cursor, declared: &mut Declarations) -> Parsed<Vec<Node>> {
    let first = cursor.lines[0].text;
    let mut nodes = Vec::new();
    loop {
        match indentation_against(cursor, first)? {
            Ordering::Less => return Ok(nodes),
            Ordering::Greater => return Err(next_line_is_misplaced(cursor)),
            Ordering::Equal => {}
        }
        cursor.start_next_line();
        statement(cursor, declared, &mut nodes)?;
        cursor.expect_end()?;
    }
}

fn next_line_is_misplaced(cursor: &mut Cursor) -> Fault {
    cursor.start_next_line();
    cursor.fault_here("expected this line to be indented like the others of its block")
}

/// How the next line is indented against `other`. The end of the description counts as less.
fn indentation_against(cursor: &mut Cursor, other: &str) -> Parsed<Ordering> {
    let Some(next) = cursor.lines.first() else {
        return Ok(Ordering::Less);
    };
    let [narrow, wide] =
        TAB_WIDTHS.map(|tab| indentation(next.text, tab).cmp(&indentation(other, tab)));
    if narrow != wide {
        cursor.start_next_line();
        return Err(cursor.fault_here("indent with tabs or with spaces, not both"));
    }
    Ok(wide)
}

/// Adds what one line says to the nodes of its block.
fn statement(
    cursor: &mut Cursor,
    declared: &mut Declarations,
    nodes: &mut Vec<Node>,
) -> Parsed<()> {
    let place = cursor.place();
    if cursor.eat_keyword("repeat") {
        nodes.push(repeat(cursor, declared, place)?);
    } else if cursor.eat_keyword("where") {
        nodes.push(Node::Where(condition(cursor, declared)?, place));
    } else if eat_sometimes(cursor) {
        let rule = Sometimes {
            condition: condition(cursor, declared)?,
            place,
            within: declared.open_loops.last().copied(),
            position: nodes.len(),
        };
        declared.sometimes.push(rule);
    } else if cursor.eat_keyword("blank") {
        nodes.push(Node::Blank(place));
    } else if cursor.eat_keyword("let") {
        nodes.extend(lets(cursor, declared, place)?);
    } else if cursor.eat_keyword("either") {
        let slot = declared.declare("", place, Kind::Branch(1))?;
        let first = branch_line(cursor, declared, slot, 0)?;
        nodes.push(Node::Either(slot, vec![first]));
    } else if cursor.eat_keyword("or") {
        let Some(Node::Either(slot, lines)) = nodes.last_mut() else {
            return Err(place.fault("expected either on the line before or; each form is one line"));
        };
        lines.push(branch_line(cursor, declared, *slot, lines.len())?);
        declared.fields[*slot].kind = Kind::Branch(lines.len());
    } else {
        nodes.push(line(cursor, declared)?);
    }
    Ok(())
}

/// The word is not reserved. As a name it is followed by a sign, as in `sometimes..9`.
fn eat_sometimes(cursor: &mut Cursor) -> bool {
    let next = cursor.after_word().chars().next();
    next.is_none_or(|c| c.is_whitespace() || c == '(') && cursor.eat_keyword("sometimes")
}

fn lets(cursor: &mut Cursor, declared: &mut Declarations, place: LineColumn) -> Parsed<Vec<Node>> {
    let items = items(cursor, declared)?;
    let is_integer_range = |slot: Slot| {
        let field = &declared.fields[slot];
        field.places == 0 && field.range().is_some()
    };
    let as_let = |item| match item {
        Node::Field(slot) if is_integer_range(slot) => Ok(Node::Let(slot)),
        _ => Err(place.fault("let takes ranges of integers, such as n:1..50")),
    };
    items.into_iter().map(as_let).collect()
}

fn branch_line(
    cursor: &mut Cursor,
    declared: &mut Declarations,
    either: Slot,
    index: usize,
) -> Parsed<Node> {
    declared.branch = Some((either, index));
    let line = line(cursor, declared);
    declared.branch = None;
    line
}

fn line(cursor: &mut Cursor, declared: &mut Declarations) -> Parsed<Node> {
    let place = cursor.place();
    let is_text = cursor.eat_keyword("text");
    let items = items(cursor, declared)?;
    Ok(Node::Line(Line {
        items,
        place,
        is_text,
    }))
}

fn repeat(cursor: &mut Cursor, declared: &mut Declarations, place: LineColumn) -> Parsed<Node> {
    let id = declared.begin_loop(place)?;
    count(cursor, declared, id)?;
    if cursor.eat_keyword("until") {
        declared.loops[id].until = Some(last_line(cursor)?);
    }
    cursor.expect_end()?;
    if indentation_against(cursor, cursor.line.text)? != Ordering::Greater {
        return Err(place.fault("expected an indented block after repeat"));
    }
    let body = cursor.nested(|cursor| block(cursor, declared))?;
    Ok(declared.end_loop(id, body))
}

/// The text after `until`.
fn last_line(cursor: &mut Cursor) -> Parsed<String> {
    let place = cursor.place();
    let text = quoted(cursor)?;
    if text.trim().is_empty() {
        return Err(place.fault("expected the text of the line that ends the repeat"));
    }
    Ok(text)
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
