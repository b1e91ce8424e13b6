//! Lists all that must hold in an input. Besides the rules as written, no range is empty, no count
//! is negative, and no turn of a `repeat` begins with the line that ends it.

use super::context::Context;
use super::roles::Roles;
use crate::description::syntax::Operator::{AtMost, Or, Unequal};
use crate::description::syntax::{Expr, Line, Loop, Node, Syntax};
use crate::description::value::read_number;

pub type Conditions<'a> = Vec<(Expr, Context<'a>)>;

pub fn all<'a>(syntax: &'a Syntax, roles: &'a Roles) -> Conditions<'a> {
    let top = Context {
        syntax,
        roles,
        loops: Vec::new(),
        line: 1,
    };
    let mut found = Vec::new();
    gather(&syntax.block, &top, &mut found);
    found
}

fn gather<'a>(nodes: &[Node], around: &Context<'a>, found: &mut Conditions<'a>) {
    let syntax = around.syntax;
    let at = |line| Context {
        line,
        ..around.clone()
    };
    for node in nodes {
        match node {
            Node::Where(condition, place) => found.push((condition.clone(), at(place.line))),
            Node::Line(line) => gather(&line.items, around, found),
            Node::Field(slot) | Node::Let(slot) => {
                if let Some((low, high)) = syntax.fields[*slot].range() {
                    let is_not_empty = low.clone().join(AtMost, high.clone());
                    found.push((is_not_empty, at(syntax.line_of(*slot))));
                }
            }
            Node::Loop(id) => {
                let each = &syntax.loops[*id];
                let mut context = at(syntax.line_of(each.length));
                let is_not_negative = Expr::number(0).join(AtMost, each.count.clone());
                found.push((is_not_negative, context.clone()));
                context.loops.push(*id);
                gather(&each.body, &context, found);
                for condition in unlike_last_line(syntax, each) {
                    found.push((condition, context.clone()));
                }
            }
            Node::Either(..) | Node::Blank(_) => {}
        }
    }
}

/// For each line that a turn can begin with, the condition that it is not the line after `until`.
fn unlike_last_line(syntax: &Syntax, each: &Loop) -> Vec<Expr> {
    let first_lines = match each.body.iter().find(|node| !matches!(node, Node::Let(_))) {
        Some(Node::Either(_, lines)) => lines.as_slice(),
        Some(node) => std::slice::from_ref(node),
        None => &[],
    };
    let condition = |node: &Node| match node {
        Node::Line(line) => differs_from(syntax, line, each.until.as_ref()?),
        _ => None,
    };
    first_lines.iter().filter_map(condition).collect()
}

/// The condition that some field of `line` differs from its word in `text`. There is none if
/// the line holds a list, or could never be written as `text`.
fn differs_from(syntax: &Syntax, line: &Line, text: &str) -> Option<Expr> {
    let words = if line.is_list() {
        text.split_whitespace().collect()
    } else {
        vec![text]
    };
    let mut differences = Vec::new();
    for (item, word) in line.items.iter().zip(words) {
        let Node::Field(slot) = item else {
            return None;
        };
        let field = syntax.origin(*slot);
        let value = if field.is_text() {
            word.into()
        } else {
            read_number(word, field.places)?.into()
        };
        differences.push(Expr::Name(*slot).join(Unequal, Expr::Constant(value)));
    }
    differences.into_iter().reduce(|a, b| a.join(Or, b))
}
