//! Works out, once for a description, what each field is for and how each rule is to be met.
//!
//! All of this is only advice. The generator still checks every `where` as it is written, so
//! wherever planning returns early, the rule is left to luck.
//!
//! | File | Its job |
//! |---|---|
//! | `roles` | Guesses what each field is for |
//! | `rules`, `mends` | What planning comes to. Start here |
//! | `conditions` | Lists what must hold: the rules as written, and the unwritten ones |
//! | `split` | Splits a condition into parts on single values and parts on whole lists |
//! | `guards` | Plans the parts on single values |
//! | `lists`, `forest`, `comparisons`, `sums` | Plan the parts on whole lists |
//! | `context`, `extremes` | What is known where a rule stands |

mod comparisons;
mod conditions;
mod context;
mod extremes;
mod forest;
pub mod guards;
mod lists;
pub mod mends;
pub mod roles;
pub mod rules;
mod split;
mod sums;

use super::syntax::{Expr, Kind, Syntax};
use super::value::Int;
use roles::Roles;
use rules::Rules;

/// A text, or a list within a turn, takes as much memory as this many numbers.
const NUMBERS_PER_TEXT: Int = 4;

/// A description, with all that is worked out from it once.
pub struct Plan {
    pub syntax: Syntax,
    pub roles: Roles,
    pub rules: Rules,
    /// For each loop, the memory that one turn takes, counted in numbers.
    pub turn_widths: Vec<Int>,
}

impl Plan {
    pub fn new(syntax: Syntax) -> Plan {
        let roles = Roles::new(&syntax);
        let rules = plan_rules(&syntax, &roles);
        let turn_widths = (0..syntax.loops.len())
            .map(|id| turn_width(&syntax, id))
            .collect();
        Plan {
            syntax,
            roles,
            rules,
            turn_widths,
        }
    }
}

fn plan_rules(syntax: &Syntax, roles: &Roles) -> Rules {
    let mut rules = Rules::new(syntax.fields.len());
    // Guards come first, since a list that a guard relies on cannot be mended.
    let mut on_lists = Vec::new();
    for (condition, context) in conditions::all(syntax, roles) {
        on_lists.extend(guards::require(&mut rules, &context, condition));
    }
    // Functions go before comparisons, since a sum needs to know whether its items are distinct.
    let all: Vec<&Expr> = on_lists.iter().map(|(rule, _)| rule).collect();
    for (rule, context) in &on_lists {
        lists::plan_function(&mut rules, context, rule, &all);
    }
    for (rule, context) in &on_lists {
        comparisons::plan_comparison(&mut rules, context, rule);
    }
    comparisons::keep_cells_of_rows(&mut rules, syntax);
    rules
}

/// The memory that one turn of a loop takes, counted in numbers. Inner loops count their own.
fn turn_width(syntax: &Syntax, id: usize) -> Int {
    let each = &syntax.loops[id];
    let mut width = 0;
    for field in &syntax.fields[each.counter() + 1..each.slots.end] {
        if field.loops.last() != Some(&id) {
            continue;
        }
        let is_allocated = match field.kind {
            // All turns share the texts of a choice.
            Kind::Choice(_) => false,
            Kind::Derived => true,
            _ => field.is_text(),
        };
        width += if is_allocated { NUMBERS_PER_TEXT } else { 1 };
    }
    width.max(1)
}
