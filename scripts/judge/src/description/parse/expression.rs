//! Expressions and conditions, with Python's precedence. From `disjunction` down to `atom`, each
//! function reads one level, and calls the next for its operands.

use super::calls::{BUILTINS, builtin, is_reserved_function};
use super::cursor::Cursor;
use super::declarations::Declarations;
use super::literal::{numeral, quoted};
use super::types::{INTEGER, Item, Typed};
use crate::description::fault::{LineColumn, Parsed};
use crate::description::scope::Scope;
use crate::description::syntax::{Expr, Operator, Slot};

/// A sign comes before any that it starts with. One that starts with `>` has its sides swapped.
const COMPARISONS: [(&str, Operator); 6] = [
    ("==", Operator::Equal),
    ("!=", Operator::Unequal),
    ("<=", Operator::AtMost),
    (">=", Operator::AtMost),
    ("<", Operator::Less),
    (">", Operator::Less),
];
const SUMS: [(&str, Operator); 2] = [("+", Operator::Add), ("-", Operator::Subtract)];
const PRODUCTS: [(&str, Operator); 3] = [
    ("*", Operator::Multiply),
    ("/", Operator::Divide),
    ("%", Operator::Remainder),
];

pub fn condition(cursor: &mut Cursor, declared: &Declarations) -> Parsed<Expr> {
    let place = cursor.place();
    let typed = cursor.enclosed(|cursor| disjunction(cursor, declared))?;
    if typed.item == Item::Truth {
        return Ok(typed.expr);
    }
    if cursor.rest.starts_with('=') {
        return Err(cursor.expected("== to compare"));
    }
    if !cursor.at_end() {
        return Err(cursor.expected("a comparison, such as a < b"));
    }
    Err(place.fault("expected a condition, such as a < b or distinct(a)"))
}

/// Reads one number, such as a bound.
pub fn number(cursor: &mut Cursor, declared: &Declarations) -> Parsed<Typed> {
    let place = cursor.place();
    let typed = sum(cursor, declared)?;
    if typed.is_list() || !matches!(typed.item, Item::Number(_)) {
        let cause = "expected one number, not a list, a text or a condition: \
                     write a[i] for an item, or max(a), sum(a) or len(a)";
        return Err(place.fault(cause));
    }
    let is_constant = typed.expr.names().is_empty() && cursor.unfilled.is_none();
    if is_constant && let Err(trouble) = Scope::default().value(&typed.expr) {
        let cause = format!("this has no value: {trouble}; write a plain number");
        return Err(place.fault(cause));
    }
    Ok(typed)
}

pub fn integer(cursor: &mut Cursor, declared: &Declarations) -> Parsed<Expr> {
    let place = cursor.place();
    let typed = number(cursor, declared)?;
    if typed.item != INTEGER {
        return Err(place.fault("expected an integer, such as 10 or n"));
    }
    Ok(typed.expr)
}

/// Reads an expression of any type.
fn disjunction(cursor: &mut Cursor, declared: &Declarations) -> Parsed<Typed> {
    chain(cursor, declared, &[("or", Operator::Or)], conjunction)
}

fn conjunction(cursor: &mut Cursor, declared: &Declarations) -> Parsed<Typed> {
    chain(cursor, declared, &[("and", Operator::And)], comparison)
}

/// `a < b < c` is `a < b and b < c`.
fn comparison(cursor: &mut Cursor, declared: &Declarations) -> Parsed<Typed> {
    let place = cursor.place();
    if cursor.eat_token("not") {
        let negated = cursor.nested(|cursor| comparison(cursor, declared))?;
        return negated.join_at(Operator::Equal, Typed::constant(false, Item::Truth), place);
    }
    let mut left = sum(cursor, declared)?;
    let mut all: Option<Typed> = None;
    while let Some((sign, operator)) = eat_operator(cursor, &COMPARISONS) {
        let right = sum(cursor, declared)?;
        let link = if sign.starts_with('>') {
            right.clone().join_at(operator, left, place)?
        } else {
            left.join_at(operator, right.clone(), place)?
        };
        all = match all {
            Some(earlier) => Some(earlier.join_at(Operator::And, link, place)?),
            None => Some(link),
        };
        left = right;
    }
    Ok(all.unwrap_or(left))
}

fn sum(cursor: &mut Cursor, declared: &Declarations) -> Parsed<Typed> {
    chain(cursor, declared, &SUMS, product)
}

fn product(cursor: &mut Cursor, declared: &Declarations) -> Parsed<Typed> {
    chain(cursor, declared, &PRODUCTS, power)
}

fn power(cursor: &mut Cursor, declared: &Declarations) -> Parsed<Typed> {
    let place = cursor.place();
    if cursor.eat_token("-") {
        let negated = cursor.nested(|cursor| power(cursor, declared))?;
        return Typed::constant(0, INTEGER).join_at(Operator::Subtract, negated, place);
    }
    let mut base = atom(cursor, declared)?;
    while cursor.eat("[") {
        base = indexed(cursor, declared, base, place)?;
    }
    cursor.skip_free_spaces();
    if cursor.rest.starts_with("**") || cursor.rest.starts_with("//") {
        return Err(cursor.expected("^ for a power, / to divide, or # for a comment"));
    }
    if cursor.eat_token("^") {
        let exponent = cursor.nested(|cursor| power(cursor, declared))?;
        return base.join_at(Operator::Power, exponent, place);
    }
    Ok(base)
}

/// Reads an index, after its opening bracket.
fn indexed(
    cursor: &mut Cursor,
    declared: &Declarations,
    list: Typed,
    place: LineColumn,
) -> Parsed<Typed> {
    let index = cursor.enclosed(|cursor| sum(cursor, declared))?;
    cursor.expect("]", "] to end the index")?;
    if index.item != INTEGER || !list.is_sequence() {
        let cause = "expected a list or a text, indexed by an integer: within its own repeat, \
                     a field is one value, so write x there, or x[i] after the repeat";
        return Err(place.fault(cause));
    }
    Ok(Typed {
        expr: list.expr.join(Operator::Index, index.expr),
        item: list.item,
        depth: list.depth.saturating_sub(1) + index.depth,
    })
}

fn atom(cursor: &mut Cursor, declared: &Declarations) -> Parsed<Typed> {
    let place = cursor.place();
    if cursor.eat("?") {
        cursor.unfilled.get_or_insert(place);
        Ok(Typed::constant(1, INTEGER))
    } else if cursor.eat("(") {
        let inner = cursor.enclosed(|cursor| disjunction(cursor, declared))?;
        cursor.expect(")", "an operator or )")?;
        Ok(inner)
    } else if cursor.rest.starts_with('"') {
        Ok(Typed::constant(quoted(cursor)?.as_str(), Item::Text))
    } else if cursor.rest.starts_with(|c: char| c.is_ascii_digit()) {
        numeral(cursor)
    } else if at_call(cursor, declared) {
        call(cursor, declared)
    } else {
        let slot = known_name(cursor, declared)?;
        Ok(declared.typed(slot))
    }
}

/// Reads operands with any of these operators between them, and joins them from the left.
fn chain(
    cursor: &mut Cursor,
    declared: &Declarations,
    operators: &[(&str, Operator)],
    operand: fn(&mut Cursor, &Declarations) -> Parsed<Typed>,
) -> Parsed<Typed> {
    let mut left = operand(cursor, declared)?;
    loop {
        let place = cursor.place();
        let Some((_, operator)) = eat_operator(cursor, operators) else {
            return Ok(left);
        };
        left = left.join_at(operator, operand(cursor, declared)?, place)?;
    }
}

fn eat_operator<'s>(
    cursor: &mut Cursor,
    table: &[(&'s str, Operator)],
) -> Option<(&'s str, Operator)> {
    let mut operators = table.iter().copied();
    operators.find(|(sign, _)| cursor.eat_token(sign))
}

/// A field's name before a parenthesis, as in `n(n-1)`, is no call: it lacks an operator.
fn at_call(cursor: &Cursor, declared: &Declarations) -> bool {
    let name = cursor.word();
    if !cursor.after_word().starts_with('(') {
        return is_reserved_function(name);
    }
    builtin(name).is_some() || declared.slot_of(name).is_none()
}

fn call(cursor: &mut Cursor, declared: &Declarations) -> Parsed<Typed> {
    let place = cursor.place();
    let name = cursor.word();
    let Some(builtin) = builtin(name) else {
        let known: Vec<&str> = BUILTINS.iter().map(|builtin| builtin.name).collect();
        let known = known.join(", ");
        return Err(place.fault(format!("Unknown function {name}: expected one of {known}")));
    };
    cursor.eat(name);
    cursor.expect("(", &format!("( after the function {name}"))?;
    let mut arguments = vec![cursor.argument(|cursor| disjunction(cursor, declared))?];
    while cursor.eat(",") {
        arguments.push(cursor.argument(|cursor| disjunction(cursor, declared))?);
    }
    cursor.expect(")", "a comma or )")?;
    (builtin.build)(declared, &arguments)
        .ok_or_else(|| place.fault(format!("{name} takes {}", builtin.usage)))
}

pub fn known_name(cursor: &mut Cursor, declared: &Declarations) -> Parsed<Slot> {
    let name = cursor.word();
    if name.is_empty() {
        return Err(cursor.expected("a number or a name"));
    }
    let Some(slot) = declared.slot_of(name) else {
        let what = "an earlier name, or a text in quotes; a name is declared as n:1..9, \
                    or as the counter in repeat n as i";
        return Err(cursor.expected(what));
    };
    cursor.eat(name);
    Ok(slot)
}

pub fn check_count(cursor: &Cursor, low: &Expr, high: &Expr, place: LineColumn) -> Parsed<()> {
    if cursor.unfilled.is_none() && low.constant().is_some_and(|low| low < 0) {
        return Err(place.fault("expected a count of at least 0"));
    }
    check_range(cursor, low, high, place)
}

/// After a `?`, constants are not checked, since they may have been worked out from it.
pub fn check_range(cursor: &Cursor, low: &Expr, high: &Expr, place: LineColumn) -> Parsed<()> {
    if cursor.unfilled.is_none()
        && let (Some(low), Some(high)) = (low.constant(), high.constant())
        && low > high
    {
        return Err(place.fault("this range is empty: expected the lower bound first"));
    }
    Ok(())
}
