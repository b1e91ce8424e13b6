//! Changes a list or a text that has been drawn, as little as makes its rules hold.
//!
//! Each step keeps what the earlier ones made. One that cannot be made is skipped. The check of its
//! rule then fails, and the list is drawn again.
//!
//! ```text
//! as it is drawn     7 2 7 9
//! distinct(a)        7 2 8 9     `distinct` pushes equal items apart
//! ascending(a)       2 7 8 9     `sort`
//! a[1] == 1          1 7 8 9     `cells` pins a cell of a `Grid`
//! sum(a) <= 17       1 4 5 7     `sum` moves the cells that are not pinned
//! ```

mod cells;
mod coding;
mod distinct;
mod edges;
mod fixed_ends;
mod grid;
mod sort;
mod sum;

use super::plan::Plan;
use super::plan::rules::Graph;
use super::recipe::graph_style::GraphStyle;
use super::scope::Scope;
use super::syntax::Slot;
use crate::support::random::Random;

/// Mends the lists of the loop `id`, which has ended. A graph with no style keeps its edges.
pub fn mend_loop(
    plan: &Plan,
    id: usize,
    style_of: impl Fn(&Graph) -> Option<GraphStyle>,
    scope: &mut Scope,
    random: &mut Random,
) {
    let syntax = &plan.syntax;
    let each = &syntax.loops[id];
    let mends = &plan.rules.mends[each.length];
    for slots in &mends.distinct {
        distinct::make_rows_distinct(syntax, slots, scope, random);
    }
    for forest in &mends.forests {
        distinct::make_forest(forest, scope, random);
    }
    for graph in plan.rules.graphs.iter().filter(|graph| graph.over == id) {
        if let Some(style) = style_of(graph) {
            edges::build_graph(plan, graph, style, scope, random);
        }
    }
    sort::sort_lists(syntax, each, mends, scope);
    // `row[i] == 0` needs the counter to find the cell of each row.
    if mends.lists.iter().any(|list| !list.cells.is_empty()) {
        let turns = scope.values[each.length].number().unwrap_or(0);
        scope.values[each.counter()] = (1..=turns).collect();
    }
    cells::mend_cells(syntax, mends, scope, random);
    for total in &mends.totals {
        cells::mend_total(plan, total, scope, random);
    }
}

/// Mends the letters of a text that has just been drawn.
pub fn mend_text(plan: &Plan, slot: Slot, scope: &mut Scope, random: &mut Random) {
    let mends = &plan.rules.mends[slot];
    let text = &mut scope.values[slot];
    if !mends.distinct.is_empty()
        && let Some(pattern) = plan.syntax.fields[slot].pattern()
    {
        distinct::make_letters_distinct(text, pattern, random);
    }
    if let Some(direction) = mends.list(slot).and_then(|list| list.order) {
        sort::sort_letters(text, direction);
    }
    cells::mend_cells(&plan.syntax, mends, scope, random);
}
