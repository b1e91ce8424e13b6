//! Builds the edges that `simple`, `connected`, `tree` and `acyclic` ask for.
//!
//! The graph is first built on the vertices 0, 1, 2 and so on: a spanning tree from the root 0, and
//! then further edges. Every edge leads from a lower vertex to a higher one, so there is no cycle.
//! Then the vertices get their labels, edges are turned round where that is allowed or needed, and
//! the result replaces the ends that were drawn. Other fields of the loop, such as weights, stay.

use super::distinct::spread;
use super::fixed_ends::{Freedom, fix_ends};
use crate::description::plan::Plan;
use crate::description::plan::rules::{Graph, Guard};
use crate::description::recipe::graph_style::{GraphStyle, Labels, TreeForm};
use crate::description::recipe::modes::between;
use crate::description::scope::Scope;
use crate::description::syntax::{Expr, Function, Operator, Slot};
use crate::description::value::Int;
use crate::support::random::Random;

type Edge = [u32; 2];

/// How much of a graph is built.
struct Outline {
    style: GraphStyle,
    vertices: usize,
    /// How many edges are built. Any others stay as they were drawn.
    edges: usize,
    /// How many edges its tree has. A forest is a tree with some of them left out.
    tree_edges: usize,
    is_simple: bool,
}

/// What the description demands of the direction of edges.
struct Orientation {
    /// The field for the end that is nearer to the root, and the field for the other.
    ends: [Slot; 2],
    /// Whether only one of the fields can hold the first vertex, which must then be the root.
    is_rooted: bool,
    /// Whether turning an edge round could break a rule.
    is_directed: bool,
    /// Whether the first end must be below the second.
    must_rise: bool,
    must_fall: bool,
}

impl Orientation {
    /// The labels that are wished for, unless edges that cannot be turned round need an order.
    fn labels(&self, wish: Labels) -> Labels {
        if self.is_directed && self.must_rise {
            Labels::InOrder
        } else if self.is_directed && self.must_fall {
            Labels::Reversed
        } else {
            wish
        }
    }

    fn freedom(&self) -> Freedom {
        if self.must_rise || self.must_fall {
            Freedom::Reorder
        } else if self.is_directed {
            Freedom::Relabel
        } else {
            Freedom::TurnRound
        }
    }
}

/// Replaces the edges that were drawn, or returns `None` if no graph has so many.
pub fn build_graph(
    plan: &Plan,
    graph: &Graph,
    style: GraphStyle,
    scope: &mut Scope,
    random: &mut Random,
) -> Option<()> {
    let (low, high) = scope.bounds(&graph.vertices[0], &graph.vertices[1])?;
    let span = high.checked_sub(low).filter(|&span| span > 0)?;
    let drawn = scope.values[graph.ends[0]].items().len();
    let outline = outline(plan, graph, style, span, drawn);
    let mut edges = numbered_edges(random, &outline)?;

    let orientation = orientation(plan, scope, graph, low);
    let labels = orientation.labels(outline.style.labels);
    // Labels that must be in order still leave the order of the edges free.
    if labels != outline.style.labels && outline.style.labels == Labels::Shuffled {
        random.shuffle(&mut edges);
    }
    relabel(random, &mut edges, outline.vertices, labels, &orientation);
    turn_round(random, &mut edges, labels, &orientation);

    // Few vertices in a wide range are spread over it, from its first value to its last.
    let last = outline.vertices as Int - 1;
    let step = span / last;
    let name = |vertex: Int| {
        if vertex == last {
            high
        } else {
            low + vertex * step
        }
    };
    let start = random.below(drawn - edges.len() + 1);
    for (side, slot) in orientation.ends.into_iter().enumerate() {
        let column = scope.values[slot].items_mut()?;
        for (end, edge) in column.iter_mut().skip(start).zip(&edges) {
            *end = name(edge[side].into()).into();
        }
    }
    let mends = &plan.rules.mends[plan.syntax.loops[graph.over].length];
    fix_ends(graph.ends, mends, orientation.freedom(), scope);
    Some(())
}

/// `span` is the distance from the first vertex to the last, and `drawn` the number of edges.
fn outline(plan: &Plan, graph: &Graph, style: GraphStyle, span: Int, drawn: usize) -> Outline {
    // The edges can touch `2 * drawn` vertices. Two more leave some that no edge touches.
    let vertices = span.min(2 * drawn as Int + 1) as usize + 1;
    let is_connected =
        graph.rules.contains(&Function::Connected) || graph.rules.contains(&Function::Tree);
    let is_forest = graph.ends.iter().any(|&end| plan.rules.is_distinct(&[end]));
    let tree_edges = if is_connected || style.form != TreeForm::Random {
        drawn.min(vertices - 1)
    } else if is_forest {
        vertices - 1
    } else {
        0
    };
    let is_simple = graph.rules.contains(&Function::Simple) || plan.rules.is_distinct(&graph.ends);
    let builds_all = is_simple || graph.rules.contains(&Function::Acyclic);
    Outline {
        style,
        vertices,
        edges: if builds_all { drawn } else { tree_edges },
        tree_edges,
        is_simple,
    }
}

/// The edges of the tree and then the others, or `None` if no simple graph has so many.
fn numbered_edges(random: &mut Random, outline: &Outline) -> Option<Vec<Edge>> {
    let tree_edges = outline.tree_edges;
    let mut edges: Vec<Edge> = (1..=tree_edges)
        .map(|child| [parent(random, child, outline) as u32, child as u32])
        .collect();
    if outline.edges < tree_edges {
        random.shuffle(&mut edges);
        edges.truncate(outline.edges);
    }
    if outline.edges <= tree_edges {
        return Some(edges);
    }
    // Pairs are numbered by how far apart their ends are: first all neighbours, and so on.
    let mut gap = 1;
    let mut first_with_gap = 0;
    for pair in pick_pairs(random, outline)? {
        while pair - first_with_gap >= (outline.vertices - gap) as Int {
            first_with_gap += (outline.vertices - gap) as Int;
            gap += 1;
        }
        let from = (pair - first_with_gap) as usize;
        let to = from + gap;
        let is_in_tree = to <= tree_edges && edges[to - 1][0] as usize == from;
        if !(outline.is_simple && is_in_tree) {
            edges.push([from as u32, to as u32]);
        }
    }
    random.shuffle(&mut edges[tree_edges..]);
    edges.truncate(outline.edges);
    Some(edges)
}

fn parent(random: &mut Random, child: usize, outline: &Outline) -> usize {
    let spine = outline.tree_edges / 2;
    match outline.style.form {
        TreeForm::Random => random.below(child),
        TreeForm::Star => 0,
        TreeForm::Binary => (child - 1) / 2,
        TreeForm::Caterpillar if child > spine => child - spine - 1,
        TreeForm::Broom if child > spine => spine,
        TreeForm::Path | TreeForm::Caterpillar | TreeForm::Broom => child - 1,
    }
}

/// The numbers of as many pairs as there are edges, in ascending order. That is enough even if
/// every edge of the tree is among them.
fn pick_pairs(random: &mut Random, outline: &Outline) -> Option<Vec<Int>> {
    let mut pairs = (outline.vertices * (outline.vertices - 1) / 2) as Int;
    if outline.is_simple && outline.edges as Int > pairs {
        return None;
    }
    if outline.style.has_short_edges {
        pairs = pairs.min(outline.edges as Int);
    }
    let mut picks: Vec<Int> = (0..outline.edges)
        .map(|_| between(0, pairs - 1, random.bits()))
        .collect();
    picks.sort_unstable();
    if outline.is_simple {
        spread(&mut picks, pairs - 1);
    }
    Some(picks)
}

fn orientation(plan: &Plan, scope: &Scope, graph: &Graph, first_vertex: Int) -> Orientation {
    let mut ends = graph.ends;
    let [first_is_child, second_is_child] =
        ends.map(|end| is_child(plan, scope, end, first_vertex));
    if first_is_child {
        ends.reverse();
    }
    let is_rooted = first_is_child || second_is_child;
    Orientation {
        ends,
        is_rooted,
        is_directed: is_rooted || graph.rules.contains(&Function::Acyclic),
        must_rise: is_below(plan, scope, ends[0], ends[1]),
        must_fall: is_below(plan, scope, ends[1], ends[0]),
    }
}

/// Whether this end holds the children of a tree: it is distinct, or never the first vertex.
fn is_child(plan: &Plan, scope: &Scope, end: Slot, first_vertex: Int) -> bool {
    if plan.rules.is_distinct(&[end]) {
        return true;
    }
    let Some((low, _)) = plan.syntax.fields[end].range() else {
        return false;
    };
    scope.number(low).is_ok_and(|low| low > first_vertex)
}

/// Whether the description wants `u` below `v` in every edge.
fn is_below(plan: &Plan, scope: &Scope, u: Slot, v: Slot) -> bool {
    let fields = &plan.syntax.fields;
    let (Some((_, u_high)), Some((v_low, v_high))) = (fields[u].range(), fields[v].range()) else {
        return false;
    };
    let highs = scope.bounds(u_high, v_high);
    let ends_lower = highs.is_some_and(|(u_high, v_high)| u_high < v_high);
    let orders_them = |guard: &Guard| match &guard.condition {
        Expr::Binary(Operator::Less | Operator::AtMost, sides) => {
            sides[0].uses(u) && sides[1].uses(v)
        }
        _ => false,
    };
    let guards = &plan.rules.guards[u.max(v)];
    v_low.uses(u) || u_high.uses(v) || ends_lower || guards.iter().any(orders_them)
}

fn relabel(
    random: &mut Random,
    edges: &mut [Edge],
    vertices: usize,
    labels: Labels,
    orientation: &Orientation,
) {
    let mut names: Vec<u32> = (0..vertices as u32).collect();
    let keeps_root = orientation.is_rooted && !orientation.must_fall;
    let movable = &mut names[usize::from(keeps_root)..];
    match labels {
        Labels::InOrder => {}
        Labels::Reversed => movable.reverse(),
        Labels::Shuffled => {
            random.shuffle(movable);
            random.shuffle(edges);
        }
    }
    for end in edges.as_flattened_mut() {
        *end = names[*end as usize];
    }
}

/// Turns edges round where their ends must be in order, and otherwise at random if it may.
fn turn_round(random: &mut Random, edges: &mut [Edge], labels: Labels, orientation: &Orientation) {
    let may_turn = !orientation.is_directed && labels == Labels::Shuffled;
    for edge in edges {
        let turns_by_chance = may_turn && random.below(2) == 0;
        let rises = edge[0] < edge[1];
        let must_turn = if orientation.must_rise {
            !rises
        } else if orientation.must_fall {
            rises
        } else {
            turns_by_chance
        };
        if must_turn {
            edge.reverse();
        }
    }
}
