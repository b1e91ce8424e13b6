//! The fields, lists and groups of a line, and the slots that they are given.

use super::calls::is_reserved_function;
use super::types::Typed;
use super::{MAX_FIELDS, Parsed, Parser};
use crate::description::syntax::{Expr, Field, Kind, Loop, Node, Place, Slot};
use crate::description::value::Value;

const KEYWORDS: [&str; 13] = [
    "repeat", "as", "until", "either", "or", "let", "blank", "where", "and", "not", "in", "text",
    "bool",
];

impl<'a> Parser<'a> {
    /// Reads up to the end of the line or of the group.
    pub fn items(&mut self) -> Parsed<Vec<Node>> {
        let mut items = Vec::new();
        loop {
            items.push(self.item()?);
            let has_space = self.rest.starts_with(char::is_whitespace);
            if self.at_end() || self.rest.starts_with('}') {
                return Ok(items);
            }
            if !has_space {
                return Err(self.expected("a space before the next field"));
            }
            let at_operator = self.rest.starts_with(['+', '*', '%', '^', '|', '.'])
                || self.rest.starts_with("- ");
            if at_operator {
                return Err(self.expected("a field; within one, spaces need parentheses"));
            }
        }
    }

    fn item(&mut self) -> Parsed<Node> {
        let place = self.place();
        if self.eat("{") {
            return self.group(place);
        }
        if !self.at_declaration() {
            return self.field("", place);
        }
        let name = self.new_name()?;
        if self.eat(":") {
            self.field(name, place)
        } else {
            self.list(name, place)
        }
    }

    /// Reads `{a:1..9 b:1..9}[n]`, after its opening brace.
    fn group(&mut self, place: Place) -> Parsed<Node> {
        let id = self.begin_loop(place)?;
        self.loops[id].within_line = true;
        self.skip_spaces();
        let body = self.nested(Parser::items)?;
        self.expect("}", "} to end the group")?;
        self.expect("[", "the group's count, as in {a:1..9 b:1..9}[n]")?;
        self.count(id)?;
        self.expect("]", "] to end the count")?;
        Ok(self.end_loop(id, body))
    }

    /// Reads `a[n]:1..9`, after its name.
    fn list(&mut self, name: &str, place: Place) -> Parsed<Node> {
        let id = self.begin_loop(place)?;
        self.loops[id].within_line = true;
        self.eat("[");
        self.count(id)?;
        self.expect("]", "] to end the count")?;
        let colon = ": and the list's field; a grid is a repeat over a list";
        self.expect(":", colon)?;
        if self.fields[self.loops[id].counter()].name == name {
            return Err(place.fault("expected two names for a list and its counter"));
        }
        let body = vec![self.field(name, place)?];
        Ok(self.end_loop(id, body))
    }

    /// Declares a loop's length and counter. The fields that follow are in it until `end_loop`.
    pub fn begin_loop(&mut self, place: Place) -> Parsed<usize> {
        let id = self.loops.len();
        let length = self.declare("", place, Kind::Derived)?;
        self.open_loops.push(id);
        let counter = self.declare("", place, Kind::Derived)?;
        self.loops.push(Loop {
            count: Expr::Name(length),
            length,
            slots: counter..counter,
            body: Vec::new(),
            within_line: false,
            until: None,
        });
        Ok(id)
    }

    pub fn end_loop(&mut self, id: usize, body: Vec<Node>) -> Node {
        self.open_loops.pop();
        self.loops[id].slots.end = self.fields.len();
        self.loops[id].body = body;
        Node::Loop(id)
    }

    /// Reads the count of a loop, which is `n` or `1..9`, and then perhaps `as i`.
    pub fn count(&mut self, id: usize) -> Parsed<()> {
        let place = self.place();
        let low = self.enclosed(Parser::integer)?;
        let is_range = self.eat("..");
        let high = if is_range {
            self.enclosed(Parser::integer)?
        } else {
            low.clone()
        };
        self.check_count(&low, &high, place)?;
        let length = self.loops[id].length;
        let own_slots = length..Slot::MAX;
        if low.mentions(&own_slots) || high.mentions(&own_slots) {
            return Err(place.fault("expected a count from before its group"));
        }

        if is_range {
            self.fields[length].kind = Kind::Range(low, high);
        } else {
            self.loops[id].count = low;
        }
        if self.eat_keyword("as") {
            let counter = self.loops[id].counter();
            self.fields[counter].name = self.new_name()?.to_owned();
            self.skip_spaces();
        }
        Ok(())
    }

    pub fn check_count(&self, low: &Expr, high: &Expr, place: Place) -> Parsed<()> {
        if self.unfilled.is_none() && low.constant().is_some_and(|low| low < 0) {
            return Err(place.fault("expected a count of at least 0"));
        }
        self.check_range(low, high, place)
    }

    /// After a `?`, constants are not checked, since they may have been worked out from it.
    fn check_range(&self, low: &Expr, high: &Expr, place: Place) -> Parsed<()> {
        if self.unfilled.is_none()
            && let (Some(low), Some(high)) = (low.constant(), high.constant())
            && low > high
        {
            return Err(place.fault("this range is empty: expected the lower bound first"));
        }
        Ok(())
    }

    /// Reads what a field may hold, and declares the field.
    fn field(&mut self, name: &str, place: Place) -> Parsed<Node> {
        let (kind, places) = if self.eat("/") {
            (Kind::Pattern(self.pattern()?), 0)
        } else if self.eat_token("bool") {
            (Kind::Bool, 0)
        } else if self.eat("in(") {
            self.member()?
        } else if self.rest.starts_with('"') {
            (self.choice_of_texts()?, 0)
        } else {
            self.numbers()?
        };
        let slot = self.declare(name, place, kind)?;
        self.fields[slot].places = places;
        Ok(Node::Field(slot))
    }

    /// Reads `in(a)` after its parenthesis, and returns it with its decimal places.
    fn member(&mut self) -> Parsed<(Kind, u32)> {
        let place = self.place();
        let list = self.enclosed(Parser::known_name)?;
        let kind = if self.typed(list).is_list() {
            Kind::In(list)
        } else if !self.fields[list].loops.is_empty() {
            Kind::Earlier(list)
        } else {
            let cause = "expected the name of an earlier list, or of a field of this repeat";
            return Err(place.fault(cause));
        };
        self.skip_spaces();
        self.expect(")", ")")?;
        Ok((kind, self.fields[list].places))
    }

    fn choice_of_texts(&mut self) -> Parsed<Kind> {
        let mut texts = vec![self.quoted()?.as_str().into()];
        while self.eat("|") {
            texts.push(self.quoted()?.as_str().into());
        }
        Ok(choice(texts))
    }

    /// Reads a range or a choice of numbers, and returns it with its decimal places.
    fn numbers(&mut self) -> Parsed<(Kind, u32)> {
        let place = self.place();
        let first = self.number()?;
        if !self.eat("..") {
            return self.choice_of_numbers(first, place);
        }
        let last = self.number()?;
        let places = first.places().max(last.places());
        let low = first.scaled(places);
        let high = last.scaled(places);
        self.check_range(&low, &high, place)?;
        Ok((Kind::Range(low, high), places))
    }

    fn choice_of_numbers(&mut self, first: Typed, place: Place) -> Parsed<(Kind, u32)> {
        if first.expr.constant().is_none() && !self.rest.starts_with('|') {
            return Err(self.expected(".. and the upper bound, or | and another number"));
        }
        let mut options = vec![first];
        while self.eat("|") {
            options.push(self.number()?);
        }
        let places = options.iter().map(Typed::places).max().unwrap_or(0);
        let mut numbers = Vec::new();
        for option in options {
            let Some(number) = option.scaled(places).constant() else {
                return Err(place.fault("expected plain numbers to choose from"));
            };
            numbers.push(number.into());
        }
        Ok((choice(numbers), places))
    }

    /// Gives a field the next slot, within the loops and the `either` that are open.
    pub fn declare(&mut self, name: &str, place: Place, kind: Kind) -> Parsed<Slot> {
        let slot = self.fields.len();
        if slot == MAX_FIELDS {
            return Err(place.fault("a description has at most 1,000 fields; a list counts as 3"));
        }
        self.fields.push(Field {
            name: name.to_owned(),
            place,
            kind,
            places: 0,
            loops: self.open_loops.clone(),
            branch: self.branch,
        });
        Ok(slot)
    }

    fn new_name(&mut self) -> Parsed<&'a str> {
        let name = self.word();
        if name.is_empty() || name.starts_with(|c: char| c.is_ascii_digit()) {
            return Err(self.expected("a name"));
        }
        if KEYWORDS.contains(&name) || is_reserved_function(name) {
            let cause = format!("{name} is a keyword or a function: expected another name");
            return Err(self.fault_here(cause));
        }
        if let Some(other) = self.slot_of(name) {
            let line = self.fields[other].place.line;
            let cause = format!("{name} is already declared on line {line}: expected another name");
            return Err(self.fault_here(cause));
        }
        self.eat(name);
        Ok(name)
    }

    pub fn known_name(&mut self) -> Parsed<Slot> {
        let name = self.word();
        if name.is_empty() {
            return Err(self.expected("a number or a name"));
        }
        let Some(slot) = self.slot_of(name) else {
            return Err(self.expected("an earlier name, or a text in quotes"));
        };
        self.eat(name);
        Ok(slot)
    }

    pub fn slot_of(&self, name: &str) -> Option<Slot> {
        self.fields.iter().position(|field| field.name == name)
    }
}

fn choice(mut options: Vec<Value>) -> Kind {
    options.sort();
    options.dedup();
    Kind::Choice(options)
}
