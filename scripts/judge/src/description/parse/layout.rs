//! Refuses a description whose inputs could not be read back. What has no written end must come
//! last, and a `let` must show as a count or a length before anything needs it.

use crate::description::fault::{Fault, LineColumn, Parsed};
use crate::description::syntax::{Expr, Field, Loop, Node, Notation, Slot, Syntax};

/// Goes through a description as a reader would, with no input.
struct DryRun<'a> {
    syntax: &'a Syntax,
    /// The `let` fields that a reader does not know yet.
    unknown: Vec<Slot>,
}

/// What a reader meets after a node.
#[derive(Clone, Copy, PartialEq)]
enum Next {
    /// The end of the node's line, or of the input.
    End,
    More,
}

pub fn check(syntax: &Syntax) -> Parsed<()> {
    let mut run = DryRun {
        syntax,
        unknown: Vec::new(),
    };
    run.nodes(&syntax.block, Next::End, syntax.notation())?;
    match run.unknown.first() {
        Some(&slot) => Err(run.not_shown(slot, syntax.fields[slot].place)),
        None => Ok(()),
    }
}

impl DryRun<'_> {
    fn nodes(&mut self, nodes: &[Node], after_all: Next, notation: Notation) -> Parsed<()> {
        let is_written = |node| self.syntax.is_written(std::slice::from_ref(node));
        let last_written = nodes.iter().rposition(is_written);
        for (index, node) in nodes.iter().enumerate() {
            let is_last = Some(index) == last_written;
            let next = if is_last { after_all } else { Next::More };
            self.node(node, next, notation)?;
        }
        Ok(())
    }

    fn node(&mut self, node: &Node, next: Next, notation: Notation) -> Parsed<()> {
        match node {
            Node::Field(slot) => self.field(&self.syntax.fields[*slot], next, notation),
            Node::Loop(id) => self.whole_loop(&self.syntax.loops[*id], next, notation),
            Node::Line(line) if line.is_text => self.nodes(&line.items, Next::End, Notation::Words),
            Node::Line(line) => self.nodes(&line.items, Next::End, notation),
            Node::Either(_, lines) => self.nodes(lines, Next::End, notation),
            Node::Let(slot) => {
                self.unknown.push(*slot);
                Ok(())
            }
            Node::Blank(place) if notation == Notation::Json => {
                Err(place.fault("function style has no blank: leave it out"))
            }
            Node::Blank(_) | Node::Where(..) => Ok(()),
        }
    }

    fn field(&mut self, field: &Field, next: Next, notation: Notation) -> Parsed<()> {
        if let Some(pattern) = field.pattern() {
            if pattern.holds_space() && next == Next::More && notation == Notation::Words {
                let cause = "a pattern that can hold a space must come last on its line: \
                             write a field for each word";
                return Err(field.place.fault(cause));
            }
            for [low, high] in pattern.lengths() {
                if low == high {
                    self.learn(low);
                }
            }
        }
        self.require_known(field.needs(), field.place)
    }

    fn whole_loop(&mut self, each: &Loop, next: Next, notation: Notation) -> Parsed<()> {
        let length = &self.syntax.fields[each.length];
        if each.until.is_some() && notation == Notation::Json {
            return Err(length
                .place
                .fault("function style has no until: leave it out"));
        }
        let shows_a_let = self.learn(&each.count);
        self.require_known([each.count.names(), length.needs()].concat(), length.place)?;
        if shows_a_let || each.has_range() {
            self.require_visible_end(each, next, notation)?;
        }
        self.nodes(&each.body, Next::More, notation)
    }

    /// A reader must be able to see where a loop ends if its count is not written.
    fn require_visible_end(&self, each: &Loop, next: Next, notation: Notation) -> Parsed<()> {
        let place = self.syntax.fields[each.length].place;
        if !self.syntax.is_written(&each.body) {
            let cause = "expected a line to count here: over rules alone, write repeat len(a) as i";
            return Err(place.fault(cause));
        }
        if next == Next::End {
            return Ok(());
        }
        if each.within_line {
            let cause = "a list of unwritten length must come last on its line: \
                         write its length before it, as in k:1..9 a[k]:1..9";
            return Err(place.fault(cause));
        }
        if notation == Notation::Words && each.until.is_none() {
            let cause = "a repeat of unwritten count needs until, unless it comes last: \
                         write repeat 1..9 until \"0\", or repeat n after a field n";
            return Err(place.fault(cause));
        }
        Ok(())
    }

    /// Notes a count or a length, and tells whether it shows a `let` for the first time.
    fn learn(&mut self, count: &Expr) -> bool {
        let Some((shown, _)) = count.shifted_name() else {
            return false;
        };
        let was_unknown = self.unknown.contains(&shown);
        self.unknown.retain(|&slot| slot != shown);
        was_unknown
    }

    fn require_known(&self, names: Vec<Slot>, place: LineColumn) -> Parsed<()> {
        match names.into_iter().find(|slot| self.unknown.contains(slot)) {
            Some(slot) => Err(self.not_shown(slot, place)),
            None => Ok(()),
        }
    }

    fn not_shown(&self, slot: Slot, place: LineColumn) -> Fault {
        let name = self.syntax.fields[slot].name_or("the field");
        place.fault(format!(
            "{name} is not written, so its first use must be a count or a length, as n, n+1 or n-1"
        ))
    }
}
