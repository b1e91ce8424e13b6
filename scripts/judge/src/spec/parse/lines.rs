//! Blocks, lines and fields.

use std::cmp::Ordering;

use super::expression::FUNCTIONS;
use super::{MAX_FIELDS, Parsed, Parser};
use crate::language::Style;
use crate::spec::Fault;
use crate::spec::syntax::{Expr, Field, Kind, Line, Loop, Node, Place, Slot};
use crate::spec::value::Value;

const KEYWORDS: [&str; 13] = [
    "repeat", "as", "until", "either", "or", "let", "blank", "where", "and", "not", "in", "text",
    "bool",
];

impl<'a> Parser<'a> {
    pub(super) fn all_lines(&mut self) -> Parsed<Vec<Node>> {
        let Some(&(_, first)) = self.lines.last() else {
            return Err(self
                .place()
                .fault("expected a line of fields, such as n:1..100"));
        };
        let block = self.block(first)?;
        if self.lines.is_empty() {
            Ok(block)
        } else {
            Err(self.next_line().misplaced())
        }
    }

    fn next_line(&mut self) -> &mut Self {
        self.line = self.lines.pop().unwrap_or(self.line);
        self.rest = self.line.1.trim_start();
        self
    }

    fn misplaced(&self) -> Fault {
        self.place()
            .fault("expected this line to be indented like the others of its block")
    }

    /// How the next line is indented against `other`. The end counts as less.
    fn indented(&mut self, other: &str) -> Parsed<Ordering> {
        let Some(&(_, next)) = self.lines.last() else {
            return Ok(Ordering::Less);
        };
        let width = |line: &str, tab: usize| {
            let blanks = line.chars().take_while(|c| c.is_whitespace());
            blanks.fold(0, |width, c| {
                width + if c == '\t' { tab - width % tab } else { 1 }
            })
        };
        match [4, 8].map(|tab| width(next, tab).cmp(&width(other, tab))) {
            [narrow, wide] if narrow == wide => Ok(wide),
            _ => Err(self
                .next_line()
                .place()
                .fault("indent with tabs or with spaces, not both")),
        }
    }

    fn block(&mut self, first: &str) -> Parsed<Vec<Node>> {
        let mut nodes = Vec::new();
        loop {
            match self.indented(first)? {
                Ordering::Less => return Ok(nodes),
                Ordering::Greater => return Err(self.next_line().misplaced()),
                Ordering::Equal => self.next_line().statement(&mut nodes)?,
            }
            if !self.at_end() {
                return Err(self.expected("the end of the line"));
            }
        }
    }

    /// A keyword, unless it is misused as a name.
    fn keyword(&mut self, keyword: &str) -> bool {
        let found = self.word() == keyword && !self.rest[keyword.len()..].starts_with([':', '[']);
        if found {
            self.rest = self.rest[keyword.len()..].trim_start();
        }
        found
    }

    fn statement(&mut self, nodes: &mut Vec<Node>) -> Parsed<()> {
        let place = self.place();
        if self.keyword("repeat") {
            nodes.push(self.repeat(place)?);
        } else if self.keyword("where") {
            nodes.push(Node::Where(self.condition()?, place));
        } else if self.keyword("blank") {
            nodes.push(Node::Blank(place));
        } else if self.keyword("let") {
            for item in self.items()? {
                let is_integer = |field: &Field| field.places == 0 && field.range().is_some();
                match item {
                    Node::Field(slot) if is_integer(&self.fields[slot]) => {
                        nodes.push(Node::Let(slot))
                    }
                    _ => return Err(place.fault("let takes ranges of integers, such as n:1..50")),
                }
            }
        } else if self.keyword("either") {
            let slot = self.declare("", place, Kind::Branch(1))?;
            nodes.push(Node::Either(slot, vec![self.branch_line(slot, 0)?]));
        } else if self.keyword("or") {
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

    fn branch_line(&mut self, either: Slot, index: usize) -> Parsed<Node> {
        self.branch = Some((either, index));
        let line = self.line();
        self.branch = None;
        line
    }

    fn line(&mut self) -> Parsed<Node> {
        let (place, is_text) = (self.place(), self.keyword("text"));
        Ok(Node::Line(Line {
            items: self.items()?,
            place,
            is_text,
        }))
    }

    fn repeat(&mut self, place: Place) -> Parsed<Node> {
        let (id, header) = (self.begin_loop(place, false)?, self.line.1);
        self.count(id)?;
        if self.style == Style::Stdin && self.keyword("until") {
            let (place, last) = (self.place(), self.quoted()?);
            if last.trim().is_empty() {
                return Err(place.fault("expected the text of the line that ends the repeat"));
            }
            self.loops[id].until = Some(last);
        }
        if !self.at_end() {
            return Err(self.expected("the end of the line"));
        } else if self.indented(header)? != Ordering::Greater {
            return Err(place.fault("expected an indented block after repeat"));
        }
        let first = self.lines[self.lines.len() - 1].1;
        let body = self.nested(|parser| parser.block(first))?;
        Ok(self.end_loop(id, body))
    }

    fn begin_loop(&mut self, place: Place, within_line: bool) -> Parsed<usize> {
        let (id, length) = (self.loops.len(), self.declare("", place, Kind::Derived)?);
        self.open.push(id);
        let counter = self.declare("", place, Kind::Derived)?;
        let (count, slots) = (Expr::Name(length), counter..counter);
        self.loops.push(Loop {
            count,
            length,
            slots,
            body: Vec::new(),
            within_line,
            until: None,
        });
        Ok(id)
    }

    fn end_loop(&mut self, id: usize, body: Vec<Node>) -> Node {
        self.open.pop();
        self.loops[id].slots.end = self.fields.len();
        self.loops[id].body = body;
        Node::Loop(id)
    }

    /// `n` or `1..9`, and then perhaps `as i`.
    fn count(&mut self, id: usize) -> Parsed<()> {
        let (place, length) = (self.place(), self.loops[id].length);
        let low = self.enclosed(false, Parser::integer)?;
        let high = if self.eat("..") {
            Some(self.enclosed(false, Parser::integer)?)
        } else {
            None
        };
        self.check_count(&low, high.as_ref().unwrap_or(&low), place)?;
        if high
            .iter()
            .chain([&low])
            .any(|bound| bound.mentions(&(length..Slot::MAX)))
        {
            return Err(place.fault("expected a count from before its group"));
        }
        match high {
            Some(high) => self.fields[length].kind = Kind::Range(low, high),
            None => self.loops[id].count = low,
        }
        if self.keyword("as") {
            self.fields[length + 1].name = self.new_name()?.to_owned();
            self.skip_spaces();
        }
        Ok(())
    }

    pub(super) fn check_count(&self, low: &Expr, high: &Expr, place: Place) -> Parsed<()> {
        if self.unfilled.is_none() && low.constant().is_some_and(|low| low < 0) {
            return Err(place.fault("expected a count of at least 0"));
        }
        self.check_range(low, high, place)
    }

    fn check_range(&self, low: &Expr, high: &Expr, place: Place) -> Parsed<()> {
        match (self.unfilled, low.constant(), high.constant()) {
            (None, Some(low), Some(high)) if low > high => {
                Err(place.fault("this range is empty: expected the lower bound first"))
            }
            _ => Ok(()),
        }
    }

    fn new_name(&mut self) -> Parsed<&'a str> {
        let name = self.word();
        let cause = if name.is_empty() || name.starts_with(|c: char| c.is_ascii_digit()) {
            return Err(self.expected("a name"));
        } else if KEYWORDS.contains(&name) || FUNCTIONS.iter().any(|entry| entry.0 == name) {
            format!("{name} is a keyword or a function: expected another name")
        } else if let Some(other) = self.fields.iter().find(|field| field.name == name) {
            format!(
                "{name} is already declared on line {}: expected another name",
                other.place.line
            )
        } else {
            self.eat(name);
            return Ok(name);
        };
        Err(self.place().fault(cause))
    }

    fn declare(&mut self, name: &str, place: Place, kind: Kind) -> Parsed<Slot> {
        if self.fields.len() == MAX_FIELDS {
            return Err(place.fault("a description has at most 1,000 fields; a list counts as 3"));
        }
        let (name, loops, branch) = (name.to_owned(), self.open.clone(), self.branch);
        self.fields.push(Field {
            name,
            place,
            kind,
            places: 0,
            loops,
            branch,
        });
        Ok(self.fields.len() - 1)
    }

    fn items(&mut self) -> Parsed<Vec<Node>> {
        let mut items = Vec::new();
        loop {
            items.push(self.item()?);
            let spaced = self.rest.starts_with(char::is_whitespace);
            if self.at_end() || self.rest.starts_with('}') {
                return Ok(items);
            } else if !spaced {
                return Err(self.expected("a space before the next field"));
            } else if self.rest.starts_with(['+', '*', '%', '^', '|', '.'])
                || self.rest.starts_with("- ")
            {
                return Err(self.expected("a field; within one, spaces need parentheses"));
            }
        }
    }

    fn item(&mut self) -> Parsed<Node> {
        let place = self.place();
        if self.eat("{") {
            let id = self.begin_loop(place, true)?;
            self.skip_spaces();
            let body = self.nested(Parser::items)?;
            self.expect("}", "} to end the group")?;
            self.expect("[", "the group's count, as in {a:1..9 b:1..9}[n]")?;
            self.count(id)?;
            self.expect("]", "] to end the count")?;
            return Ok(self.end_loop(id, body));
        } else if !self.rest[self.word().len()..].starts_with([':', '[']) {
            return self.field("", place);
        }
        let name = self.new_name()?;
        if self.eat(":") {
            return self.field(name, place);
        }
        let id = self.begin_loop(place, true)?;
        self.eat("[");
        self.count(id)?;
        self.expect("]", "] to end the count")?;
        self.expect(
            ":",
            ": and the list's field; a grid is a repeat over a list",
        )?;
        if self.fields[self.loops[id].counter()].name == name {
            return Err(place.fault("expected two names for a list and its counter"));
        }
        let body = vec![self.field(name, place)?];
        Ok(self.end_loop(id, body))
    }

    fn field(&mut self, name: &str, place: Place) -> Parsed<Node> {
        let (kind, places) = if self.eat("/") {
            (Kind::Pattern(self.pattern()?), 0)
        } else if self.eat_token("bool") {
            (Kind::Bool, 0)
        } else if self.eat("in(") {
            let (place, list) = (self.place(), self.enclosed(false, Parser::known_name)?);
            if self.typed(list).depth == 0 {
                return Err(place.fault("expected the name of an earlier list"));
            }
            self.skip_spaces();
            self.expect(")", ")")?;
            (Kind::In(list), self.fields[list].places)
        } else if self.rest.starts_with('"') {
            let mut texts = vec![self.quoted()?.as_str().into()];
            while self.eat("|") {
                texts.push(self.quoted()?.as_str().into());
            }
            (choice(texts), 0)
        } else {
            self.numbers()?
        };
        let slot = self.declare(name, place, kind)?;
        self.fields[slot].places = places;
        Ok(Node::Field(slot))
    }

    /// A range or a choice, and its decimal places.
    fn numbers(&mut self) -> Parsed<(Kind, u32)> {
        let (place, first) = (self.place(), self.number()?);
        if self.eat("..") {
            let last = self.number()?;
            let places = first.places().max(last.places());
            let (low, high) = (first.scaled(places), last.scaled(places));
            return self
                .check_range(&low, &high, place)
                .map(|()| (Kind::Range(low, high), places));
        } else if first.expr.constant().is_none() && !self.rest.starts_with('|') {
            return Err(self.expected(".. and the upper bound, or | and another number"));
        }
        let mut options = vec![first];
        while self.eat("|") {
            options.push(self.number()?);
        }
        let places = options
            .iter()
            .map(|option| option.places())
            .max()
            .unwrap_or(0);
        let options = options
            .into_iter()
            .map(|option| option.scaled(places).constant());
        let options = options
            .map(|number| number.map(Value::from))
            .collect::<Option<_>>();
        Ok((
            choice(options.ok_or(place.fault("expected plain numbers to choose from"))?),
            places,
        ))
    }
}

fn choice(mut options: Vec<Value>) -> Kind {
    options.sort();
    options.dedup();
    Kind::Choice(options)
}
