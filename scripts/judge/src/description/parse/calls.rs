//! The functions, and what arguments each takes. A new function is a row of [`BUILTINS`], a
//! variant of [`Function`] and its meaning in `scope`.

use super::declarations::Declarations;
use super::types::{INTEGER, Item, Typed};
use crate::description::syntax::{Expr, Function, Operator};

/// A function as it is written in a description.
pub struct Builtin {
    pub name: &'static str,
    /// What it takes, for the fault when it is given something else.
    pub usage: &'static str,
    pub build: Build,
}

/// Makes the expression of a call, or returns `None` if the arguments do not fit.
type Build = fn(&Declarations, &[Typed]) -> Option<Typed>;

const EDGES: &str = "two lists of integers, after their repeat";
const EDGES_WITH_RANGES: &str = "the names of two lists with ranges, after their repeat";

const fn row(name: &'static str, usage: &'static str, build: Build) -> Builtin {
    Builtin { name, usage, build }
}

#[rustfmt::skip]
pub const BUILTINS: &[Builtin] = &[
    row("len", "a list or a text",
        |_, arguments| of_sequence(Function::Len, arguments, INTEGER)),
    row("sum", "a list of numbers, or len of a list of texts, after its repeat",
        total),
    row("min", "a list after its repeat, or several numbers",
        |_, arguments| folded(Function::Min, Operator::Min, arguments)),
    row("max", "a list after its repeat, or several numbers",
        |_, arguments| folded(Function::Max, Operator::Max, arguments)),
    row("abs", "a number, or a list of numbers",
        |_, arguments| abs(arguments)),
    row("gcd", "a list of integers, or several integers",
        |_, arguments| gcd(arguments)),
    row("count", "a list of numbers and a number, or texts and a text",
        |_, arguments| count(arguments)),
    row("distinct", "one or more lists, or several single values; a list comes after its repeat",
        |_, arguments| distinct(arguments)),
    row("ascending", "a list, after its repeat",
        |_, arguments| of_sequence(Function::Ascending, arguments, Item::Truth)),
    row("descending", "a list, after its repeat",
        |_, arguments| of_sequence(Function::Descending, arguments, Item::Truth)),
    row("simple", EDGES,
        |_, arguments| of_edges(Function::Simple, arguments)),
    row("connected", EDGES_WITH_RANGES,
        |declared, arguments| of_all_vertices(declared, Function::Connected, arguments)),
    row("tree", EDGES_WITH_RANGES,
        |declared, arguments| of_all_vertices(declared, Function::Tree, arguments)),
    row("acyclic", EDGES,
        |_, arguments| of_edges(Function::Acyclic, arguments)),
    row("symmetric", "a list of texts or of lists, after its repeat",
        |_, arguments| symmetric(arguments)),
];

/// Descriptions may use these as names too. They are functions only before a parenthesis.
const NOT_RESERVED: [&str; 2] = ["abs", "gcd"];

pub fn builtin(name: &str) -> Option<&'static Builtin> {
    BUILTINS.iter().find(|builtin| builtin.name == name)
}

/// Whether a field may not have this name.
pub fn is_reserved_function(name: &str) -> bool {
    builtin(name).is_some() && !NOT_RESERVED.contains(&name)
}

/// `len(w)` is the number of texts in `w`. Only where that would leave `sum` no list to add
/// up does it mean the length of each text.
fn total(declared: &Declarations, arguments: &[Typed]) -> Option<Typed> {
    let [term] = arguments else {
        return None;
    };
    if term.item == Item::Text {
        return None;
    }
    let mut list = term.expr.clone();
    if !term.is_list() {
        list = list.replace(&|part| with_lengths_of_texts(declared, part));
        if list == term.expr {
            return None;
        }
    }
    let sum = Expr::Call(Function::Sum, vec![list]);
    Some(Typed::single(sum, Item::Number(term.places())))
}

/// What stands for a part of such a sum. Other calls, and indexes, keep their meaning.
fn with_lengths_of_texts(declared: &Declarations, part: &Expr) -> Option<Expr> {
    let is_list_of_texts = |slot| {
        let field = declared.typed(slot);
        field.is_list() && field.item == Item::Text
    };
    match part {
        Expr::Call(Function::Len, list) if list[0].name().is_some_and(is_list_of_texts) => {
            Some(Expr::Call(Function::Lengths, list.clone()))
        }
        Expr::Call(..) | Expr::Binary(Operator::Index, _) => Some(part.clone()),
        _ => None,
    }
}

/// A rule about all vertices also needs the ranges of the two ends, which say what those are.
fn of_all_vertices(
    declared: &Declarations,
    function: Function,
    arguments: &[Typed],
) -> Option<Typed> {
    let [u, v] = ends(arguments)?;
    let (u_low, u_high) = declared.fields[u.name()?].range()?;
    let (v_low, v_high) = declared.fields[v.name()?].range()?;
    let arguments = [u, v, u_low, v_low, u_high, v_high].map(Expr::clone);
    let call = Expr::Call(function, arguments.to_vec());
    Some(Typed::single(call, Item::Truth))
}

fn call(function: Function, arguments: &[Typed], result: Item) -> Typed {
    let arguments = arguments.iter().map(|argument| argument.expr.clone());
    Typed::single(Expr::Call(function, arguments.collect()), result)
}

/// A function of one list or text.
fn of_sequence(function: Function, arguments: &[Typed], result: Item) -> Option<Typed> {
    match arguments {
        [one] if one.is_sequence() => Some(call(function, arguments, result)),
        _ => None,
    }
}

/// `min(a)` is a function of a list, and `min(a, b)` is an operator.
fn folded(function: Function, operator: Operator, arguments: &[Typed]) -> Option<Typed> {
    match arguments {
        [list] if list.is_list() => Some(call(function, arguments, list.item)),
        [_] => None,
        _ => join_all(operator, arguments),
    }
}

fn abs(arguments: &[Typed]) -> Option<Typed> {
    let [number] = arguments else {
        return None;
    };
    let zero = Typed::constant(0, INTEGER);
    number.clone().join(Operator::Distance, zero).ok()
}

fn gcd(arguments: &[Typed]) -> Option<Typed> {
    if arguments.iter().any(|argument| argument.item != INTEGER) {
        return None;
    }
    folded(Function::Gcd, Operator::Gcd, arguments)
}

fn count(arguments: &[Typed]) -> Option<Typed> {
    let [list, wanted] = arguments else {
        return None;
    };
    let are_alike = (list.item == Item::Text) == (wanted.item == Item::Text);
    if !list.is_sequence() || wanted.is_list() || !are_alike {
        return None;
    }
    let places = list.places().max(wanted.places());
    let arguments = vec![list.clone().scaled(places), wanted.clone().scaled(places)];
    let call = Expr::Call(Function::Count, arguments);
    Some(Typed::single(call, INTEGER))
}

fn distinct(arguments: &[Typed]) -> Option<Typed> {
    if arguments.iter().all(Typed::is_list) {
        return Some(call(Function::Distinct, arguments, Item::Truth));
    }
    if arguments.len() == 1 {
        return of_sequence(Function::Distinct, arguments, Item::Truth);
    }
    if arguments.iter().any(Typed::is_list) {
        return None;
    }
    all_different(arguments)
}

/// `distinct(a, b, c)` of single values is `a != b and a != c and b != c`.
fn all_different(values: &[Typed]) -> Option<Typed> {
    let mut rules = Vec::new();
    for (index, value) in values.iter().enumerate().skip(1) {
        let differs = |earlier: &Typed| earlier.clone().join(Operator::Unequal, value.clone()).ok();
        let pairs: Vec<Typed> = values[..index].iter().map(differs).collect::<Option<_>>()?;
        // Joining those of each value first keeps the expression shallow.
        rules.push(join_all(Operator::And, &pairs)?);
    }
    join_all(Operator::And, &rules)
}

fn symmetric(arguments: &[Typed]) -> Option<Typed> {
    match arguments {
        [grid] if grid.depth == 2 || (grid.depth == 1 && grid.item == Item::Text) => {
            Some(call(Function::Symmetric, arguments, Item::Truth))
        }
        _ => None,
    }
}

fn of_edges(function: Function, arguments: &[Typed]) -> Option<Typed> {
    ends(arguments)?;
    Some(call(function, arguments, Item::Truth))
}

/// The arguments, if they are two lists of integers.
fn ends(arguments: &[Typed]) -> Option<[&Expr; 2]> {
    let is_end = |list: &Typed| list.depth == 1 && list.item == INTEGER;
    match arguments {
        [u, v] if is_end(u) && is_end(v) => Some([&u.expr, &v.expr]),
        _ => None,
    }
}

/// Puts an operator between all of the operands.
fn join_all(operator: Operator, operands: &[Typed]) -> Option<Typed> {
    let (first, others) = operands.split_first()?;
    let mut result = first.clone();
    for operand in others {
        result = result.join(operator, operand.clone()).ok()?;
    }
    Some(result)
}
