//! The fields, lists and groups of a line.

use super::calls::is_reserved_function;
use super::cursor::Cursor;
use super::declarations::Declarations;
use super::expression::{check_count, check_range, integer, known_name, number};
use super::literal::quoted;
use super::pattern::pattern;
use super::types::Typed;
use crate::description::fault::{LineColumn, Parsed};
use crate::description::syntax::{Kind, Node, Slot};
use crate::description::value::Value;

const KEYWORDS: [&str; 13] = [
    "repeat", "as", "until", "either", "or", "let", "blank", "where", "and", "not", "in", "text",
    "bool",
];

/// Reads up to the end of the line or of the group.
pub fn items(cursor: &mut Cursor, declared: &mut Declarations) -> Parsed<Vec<Node>> {
    let mut items = Vec::new();
    loop {
        items.push(item(cursor, declared)?);
        let has_space = cursor.rest.starts_with(char::is_whitespace);
        if cursor.at_end() || cursor.rest.starts_with('}') {
            return Ok(items);
        }
        if !has_space {
            return Err(cursor.expected("a space before the next field"));
        }
        if cursor.rest.starts_with("// ") {
            return Err(cursor.expected("a field, or # for a comment"));
        }
        let at_operator = cursor.rest.starts_with(['+', '*', '%', '^', '|', '.'])
            || cursor.rest.starts_with("- ");
        if at_operator {
            let what = "a field; within one, spaces need parentheses, as in 1..(n - 1)";
            return Err(cursor.expected(what));
        }
    }
}

fn item(cursor: &mut Cursor, declared: &mut Declarations) -> Parsed<Node> {
    let place = cursor.place();
    if cursor.eat("{") {
        return group(cursor, declared, place);
    }
    if !cursor.at_declaration() {
        return field(cursor, declared, "", place);
    }
    let name = new_name(cursor, declared)?;
    if cursor.eat(":") {
        field(cursor, declared, name, place)
    } else {
        list(cursor, declared, name, place)
    }
}

/// Reads `{a:1..9 b:1..9}[n]`, after its opening brace.
fn group(cursor: &mut Cursor, declared: &mut Declarations, place: LineColumn) -> Parsed<Node> {
    let id = declared.begin_loop(place)?;
    declared.loops[id].within_line = true;
    cursor.skip_spaces();
    let body = cursor.nested(|cursor| items(cursor, declared))?;
    cursor.expect("}", "} to end the group")?;
    cursor.expect("[", "the group's count, as in {a:1..9 b:1..9}[n]")?;
    count(cursor, declared, id)?;
    cursor.expect("]", "] to end the count")?;
    Ok(declared.end_loop(id, body))
}

/// Reads `a[n]:1..9`, after its name.
fn list(
    cursor: &mut Cursor,
    declared: &mut Declarations,
    name: &str,
    place: LineColumn,
) -> Parsed<Node> {
    let id = declared.begin_loop(place)?;
    declared.loops[id].within_line = true;
    cursor.eat("[");
    count(cursor, declared, id)?;
    cursor.expect("]", "] to end the count")?;
    let colon = ": and the list's field; write a grid as repeat n, over the line g[m]:0..9";
    cursor.expect(":", colon)?;
    if declared.fields[declared.loops[id].counter()].name == name {
        return Err(place.fault("expected two names, as in a[n as i]:1..i"));
    }
    let body = vec![field(cursor, declared, name, place)?];
    Ok(declared.end_loop(id, body))
}

/// Reads the count of a loop, which is `n` or `1..9`, and then perhaps `as i`.
pub fn count(cursor: &mut Cursor, declared: &mut Declarations, id: usize) -> Parsed<()> {
    let place = cursor.place();
    let low = cursor.enclosed(|cursor| integer(cursor, declared))?;
    let is_range = cursor.eat("..");
    let high = if is_range {
        cursor.enclosed(|cursor| integer(cursor, declared))?
    } else {
        low.clone()
    };
    check_count(cursor, &low, &high, place)?;
    let length = declared.loops[id].length;
    let own_slots = length..Slot::MAX;
    if low.mentions(&own_slots) || high.mentions(&own_slots) {
        return Err(place.fault("expected a count that is declared before its group"));
    }

    if is_range {
        declared.fields[length].kind = Kind::Range(low, high);
    } else {
        declared.loops[id].count = low;
    }
    if cursor.eat_keyword("as") {
        let counter = declared.loops[id].counter();
        declared.fields[counter].name = new_name(cursor, declared)?.to_owned();
        cursor.skip_spaces();
    }
    Ok(())
}

/// Reads what a field may hold, and declares the field.
fn field(
    cursor: &mut Cursor,
    declared: &mut Declarations,
    name: &str,
    place: LineColumn,
) -> Parsed<Node> {
    let (kind, places) = if cursor.eat("/") {
        (Kind::Pattern(pattern(cursor, declared)?), 0)
    } else if cursor.eat_token("bool") {
        (Kind::Bool, 0)
    } else if cursor.eat("in(") {
        member(cursor, declared)?
    } else if cursor.rest.starts_with('"') {
        (choice_of_texts(cursor)?, 0)
    } else {
        numbers(cursor, declared)?
    };
    let slot = declared.declare(name, place, kind)?;
    declared.fields[slot].places = places;
    Ok(Node::Field(slot))
}

/// Reads `in(a)` after its parenthesis, and returns it with its decimal places.
fn member(cursor: &mut Cursor, declared: &Declarations) -> Parsed<(Kind, u32)> {
    let place = cursor.place();
    let list = cursor.enclosed(|cursor| known_name(cursor, declared))?;
    let kind = if declared.typed(list).is_list() {
        Kind::In(list)
    } else if !declared.fields[list].loops.is_empty() {
        Kind::Earlier(list)
    } else {
        let cause = "expected the name of an earlier list, or of a field of this repeat";
        return Err(place.fault(cause));
    };
    cursor.skip_spaces();
    cursor.expect(")", ") after one name, as in in(a)")?;
    Ok((kind, declared.fields[list].places))
}

fn choice_of_texts(cursor: &mut Cursor) -> Parsed<Kind> {
    let mut texts = vec![quoted(cursor)?.as_str().into()];
    while cursor.eat("|") {
        texts.push(quoted(cursor)?.as_str().into());
    }
    Ok(choice(texts))
}

/// Reads a range or a choice of numbers, and returns it with its decimal places.
fn numbers(cursor: &mut Cursor, declared: &Declarations) -> Parsed<(Kind, u32)> {
    let place = cursor.place();
    let first = number(cursor, declared)?;
    if !cursor.eat("..") {
        return choice_of_numbers(cursor, declared, first, place);
    }
    let last = number(cursor, declared)?;
    let places = first.places().max(last.places());
    let low = first.scaled(places);
    let high = last.scaled(places);
    check_range(cursor, &low, &high, place)?;
    Ok((Kind::Range(low, high), places))
}

fn choice_of_numbers(
    cursor: &mut Cursor,
    declared: &Declarations,
    first: Typed,
    place: LineColumn,
) -> Parsed<(Kind, u32)> {
    if first.expr.constant().is_none() && !cursor.rest.starts_with('|') {
        return Err(cursor.expected(".. and the upper bound, as in 1..n, or n..n for n itself"));
    }
    let mut options = vec![first];
    while cursor.eat("|") {
        options.push(number(cursor, declared)?);
    }
    let places = options.iter().map(Typed::places).max().unwrap_or(0);
    let mut numbers = Vec::new();
    for option in options {
        let Some(number) = option.scaled(places).constant() else {
            let cause = "expected plain numbers to choose from: \
                         write a range, and then a rule such as where x == 0 or x == n";
            return Err(place.fault(cause));
        };
        numbers.push(number.into());
    }
    Ok((choice(numbers), places))
}

fn new_name<'a>(cursor: &mut Cursor<'a>, declared: &Declarations) -> Parsed<&'a str> {
    let name = cursor.word();
    if name.is_empty() || name.starts_with(|c: char| c.is_ascii_digit()) {
        return Err(cursor.expected("a name"));
    }
    if KEYWORDS.contains(&name) || is_reserved_function(name) {
        let cause = format!("{name} is a keyword or a function: write {name}1 or another name");
        return Err(cursor.fault_here(cause));
    }
    if let Some(other) = declared.slot_of(name) {
        let line = declared.fields[other].place.line;
        let cause = format!("{name} is already declared on line {line}: write another name");
        return Err(cursor.fault_here(cause));
    }
    cursor.eat(name);
    Ok(name)
}

fn choice(mut options: Vec<Value>) -> Kind {
    options.sort();
    options.dedup();
    Kind::Choice(options)
}
