//! The least or the greatest that an expression can come to, before its fields are drawn.

use crate::description::syntax::pattern::extreme_length;
use crate::description::syntax::{End, Expr, Function, Kind, Loop, Operator, Slot, Syntax};

/// `expr` with the fields of `each` at one end of their ranges, if that is known before the loop.
pub fn extreme(syntax: &Syntax, expr: &Expr, each: &Loop, end: End) -> Option<Expr> {
    let bound = |part: &Expr| {
        if let Some(text) = measured_text(part).filter(|text| each.slots.contains(text)) {
            return match syntax.fields[text].pattern() {
                Some(pattern) => Some(extreme_length(&pattern.steps, end)),
                None => Some(part.clone()),
            };
        }
        let slot = part.name().filter(|slot| each.slots.contains(slot))?;
        match (&syntax.fields[slot].kind, end) {
            (Kind::Range(low, _), End::Lower) => Some(low.clone()),
            (Kind::Range(_, high), End::Upper) => Some(high.clone()),
            (Kind::Choice(options), End::Lower) => options.first().cloned().map(Expr::Constant),
            (Kind::Choice(options), End::Upper) => options.last().cloned().map(Expr::Constant),
            _ => None,
        }
    };
    // This is done twice, since a bound may name another field of the loop, as in `r:l..n`.
    let extreme = expr.replace(&bound).replace(&bound);
    if extreme.mentions(&each.slots) {
        return None;
    }
    Some(extreme)
}

/// The least and the greatest value of a field of `each`.
pub fn extremes(syntax: &Syntax, slot: Slot, each: &Loop) -> Option<[Expr; 2]> {
    let at = |end| extreme(syntax, &Expr::Name(slot), each, end);
    Some([at(End::Lower)?, at(End::Upper)?])
}

/// How many pairs so many things make.
pub fn pairs(things: &Expr) -> Expr {
    let ordered_pairs = things.clone().join(Operator::Multiply, things.plus(-1));
    ordered_pairs.join(Operator::Divide, Expr::number(2))
}

/// The field, if `expr` is the length of one text.
pub fn measured_text(expr: &Expr) -> Option<Slot> {
    match expr {
        Expr::Call(Function::Lengths, text) => text[0].name(),
        _ => None,
    }
}

/// `expr` with `length` in place of the length of a text.
pub fn with_length(expr: &Expr, text: Slot, length: &Expr) -> Expr {
    expr.replace(&|part| (measured_text(part) == Some(text)).then(|| length.clone()))
}

/// `expr` with the name of each text in place of its length, for a scope that holds lengths.
pub fn with_names_for_lengths(expr: &Expr) -> Expr {
    expr.replace(&|part| measured_text(part).map(Expr::Name))
}

/// Whether `expr` depends on a text by its length alone.
pub fn uses_only_length(expr: &Expr, text: Slot) -> bool {
    expr.uses(text) && !with_length(expr, text, &Expr::number(0)).uses(text)
}
