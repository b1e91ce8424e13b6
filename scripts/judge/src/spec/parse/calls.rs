//! Calls of functions, and what arguments each takes. A new function is a row of [`BUILTINS`], a
//! variant of [`Function`] and its meaning in `scope/functions.rs`.

use super::types::{INTEGER, Item, Typed};
use super::{Parsed, Parser};
use crate::spec::syntax::{Expr, Function, Operator};

/// A function as it is written in a description.
struct Builtin {
    name: &'static str,
    /// What it takes, for the fault when it is given something else.
    usage: &'static str,
    /// Makes its expression, or returns `None` if the arguments do not fit.
    build: fn(&Parser, &[Typed]) -> Option<Typed>,
}

const EDGES: &str = "two lists of integers, after their repeat";
const EDGES_WITH_RANGES: &str = "the names of two lists with ranges, after their repeat";

const BUILTINS: &[Builtin] = &[
    Builtin {
        name: "len",
        usage: "a list or a text",
        build: |_, arguments| of_sequence(Function::Len, arguments, INTEGER),
    },
    Builtin {
        name: "sum",
        usage: "a list of numbers",
        build: |_, arguments| sum(arguments),
    },
    Builtin {
        name: "min",
        usage: "a list, or several numbers",
        build: |_, arguments| extreme(Function::Min, Operator::Min, arguments),
    },
    Builtin {
        name: "max",
        usage: "a list, or several numbers",
        build: |_, arguments| extreme(Function::Max, Operator::Max, arguments),
    },
    Builtin {
        name: "count",
        usage: "a list of numbers and a number, or texts and a text",
        build: |_, arguments| count(arguments),
    },
    Builtin {
        name: "distinct",
        usage: "one or more lists",
        build: |_, arguments| distinct(arguments),
    },
    Builtin {
        name: "ascending",
        usage: "a list",
        build: |_, arguments| of_sequence(Function::Ascending, arguments, Item::Truth),
    },
    Builtin {
        name: "descending",
        usage: "a list",
        build: |_, arguments| of_sequence(Function::Descending, arguments, Item::Truth),
    },
    Builtin {
        name: "simple",
        usage: EDGES,
        build: |_, arguments| of_edges(Function::Simple, arguments),
    },
    Builtin {
        name: "connected",
        usage: EDGES_WITH_RANGES,
        build: |parser, arguments| parser.of_all_vertices(Function::Connected, arguments),
    },
    Builtin {
        name: "tree",
        usage: EDGES_WITH_RANGES,
        build: |parser, arguments| parser.of_all_vertices(Function::Tree, arguments),
    },
    Builtin {
        name: "acyclic",
        usage: EDGES,
        build: |_, arguments| of_edges(Function::Acyclic, arguments),
    },
    Builtin {
        name: "symmetric",
        usage: "a list of texts or of lists",
        build: |_, arguments| symmetric(arguments),
    },
];

fn builtin(name: &str) -> Option<&'static Builtin> {
    BUILTINS.iter().find(|builtin| builtin.name == name)
}

/// Whether a field may not have this name.
pub fn is_reserved_function(name: &str) -> bool {
    builtin(name).is_some()
}

impl Parser<'_> {
    pub fn at_call(&self) -> bool {
        is_reserved_function(self.word())
    }

    pub fn call(&mut self) -> Parsed<Typed> {
        let place = self.place();
        let name = self.word();
        let Some(builtin) = builtin(name) else {
            return Err(self.expected("a function"));
        };
        self.eat(name);
        self.expect("(", &format!("( after the function {name}"))?;
        let mut arguments = vec![self.argument(Parser::disjunction)?];
        while self.eat(",") {
            arguments.push(self.argument(Parser::disjunction)?);
        }
        self.expect(")", "a comma or )")?;
        (builtin.build)(self, &arguments)
            .ok_or_else(|| place.fault(format!("{name} takes {}", builtin.usage)))
    }

    /// A rule about all vertices also needs the ranges of the two ends, which say what those are.
    fn of_all_vertices(&self, function: Function, arguments: &[Typed]) -> Option<Typed> {
        let [u, v] = ends(arguments)?;
        let (u_low, u_high) = self.fields[u.name()?].range()?;
        let (v_low, v_high) = self.fields[v.name()?].range()?;
        let arguments = [u, v, u_low, v_low, u_high, v_high].map(Expr::clone);
        let call = Expr::Call(function, arguments.to_vec());
        Some(Typed::single(call, Item::Truth))
    }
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

fn sum(arguments: &[Typed]) -> Option<Typed> {
    match arguments {
        [list] if list.is_list() && list.item != Item::Text => {
            Some(call(Function::Sum, arguments, Item::Number(list.places())))
        }
        _ => None,
    }
}

/// `min(a)` is a function of a list, and `min(a, b)` is an operator.
fn extreme(function: Function, operator: Operator, arguments: &[Typed]) -> Option<Typed> {
    match arguments {
        [list] if list.is_list() => Some(call(function, arguments, list.item)),
        [_] => None,
        _ => join_all(operator, arguments),
    }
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
    of_sequence(Function::Distinct, arguments, Item::Truth)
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
