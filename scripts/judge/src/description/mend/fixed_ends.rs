//! Meets a rule on one edge of a graph, such as `u[1] == 1` beside `tree(u, v)`.
//!
//! Writing the vertex into its place would break the graph. So the graph is only rearranged: an
//! edge that meets the rule moves to that place, or else two vertices swap their numbers.

use std::collections::BTreeMap;

use crate::description::plan::mends::{Comparison, Mends};
use crate::description::scope::Scope;
use crate::description::syntax::{Operator, Slot};
use crate::description::value::Int;

/// What one end of an edge must be.
struct Demand {
    /// 0 for the first end of the edge, and 1 for the second.
    end: usize,
    comparison: Comparison,
    other: Int,
}

/// What may be done to a graph's edges without breaking a rule.
#[derive(Clone, Copy, PartialEq)]
pub enum Freedom {
    /// One end of each edge must be below the other, so edges can only change places.
    Reorder,
    /// Vertices can also swap their numbers.
    Relabel,
    /// Edges can also be turned round.
    TurnRound,
}

type Ends = [Int; 2];

impl Demand {
    fn is_met_by(&self, edge: Ends) -> bool {
        self.comparison.passes(edge[self.end], self.other)
    }
}

pub fn fix_ends(ends: [Slot; 2], mends: &Mends, freedom: Freedom, scope: &mut Scope) {
    let demands = demands(ends, mends, scope);
    if demands.is_empty() {
        return;
    }
    let [u, v] = ends.map(|end| scope.values[end].numbers());
    let mut edges: Vec<Ends> = u.zip(v).map(Ends::from).collect();
    let mut settled = Vec::new();
    for (&place, demands) in demands.range(..edges.len()) {
        match find_edge(&edges, place, demands, &settled, freedom) {
            Some((found, edge)) => {
                edges[found] = edges[place];
                edges[place] = edge;
            }
            None if freedom != Freedom::Reorder => relabel(&mut edges, place, demands),
            None => {}
        }
        settled.push(place);
    }
    for (end, slot) in ends.into_iter().enumerate() {
        scope.values[slot] = edges.iter().map(|edge| edge[end]).collect();
    }
}

/// The demands on the edge at each place, which is counted from 0.
fn demands(ends: [Slot; 2], mends: &Mends, scope: &Scope) -> BTreeMap<usize, Vec<Demand>> {
    let mut demands: BTreeMap<usize, Vec<Demand>> = BTreeMap::new();
    for (end, slot) in ends.into_iter().enumerate() {
        for cell in mends.list(slot).iter().flat_map(|list| &list.cells) {
            if let Some(column) = &cell.column
                && let Some((column @ 1.., other)) = scope.bounds(column, &cell.other)
                && let Ok(place) = usize::try_from(column - 1)
            {
                let comparison = cell.comparison;
                let demand = Demand {
                    end,
                    comparison,
                    other,
                };
                demands.entry(place).or_default().push(demand);
            }
        }
    }
    demands
}

/// The first edge from `place` on that is free to move and meets the demands, turned if need be.
fn find_edge(
    edges: &[Ends],
    place: usize,
    demands: &[Demand],
    settled: &[usize],
    freedom: Freedom,
) -> Option<(usize, Ends)> {
    let fits = |edge| demands.iter().all(|demand| demand.is_met_by(edge));
    for index in (place..edges.len()).chain(0..place) {
        let [u, v] = edges[index];
        if settled.contains(&index) {
            continue;
        }
        if fits([u, v]) {
            return Some((index, [u, v]));
        }
        if freedom == Freedom::TurnRound && fits([v, u]) {
            return Some((index, [v, u]));
        }
    }
    None
}

/// Gives the ends of one edge the numbers that are demanded, by swapping those in all edges.
fn relabel(edges: &mut [Ends], place: usize, demands: &[Demand]) {
    for demand in demands {
        if demand.comparison.operator != Operator::Equal {
            continue;
        }
        let held = edges[place][demand.end];
        for vertex in edges.as_flattened_mut() {
            if *vertex == held {
                *vertex = demand.other;
            } else if *vertex == demand.other {
                *vertex = held;
            }
        }
    }
}
