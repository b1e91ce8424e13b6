//! Builds the edges that `simple`, `connected`, `tree` and `acyclic` ask for.
//!
//! The graph is first built on the vertices 0, 1, 2 and so on: a spanning tree from the root 0, and
//! then further edges. Every edge leads from a lower vertex to a higher one, so there is no cycle.
//! Then the vertices get their labels, edges are turned round where that is allowed or needed, and
//! the result replaces the ends that were drawn. Other fields of the loop, such as weights, stay.

use super::fixed_ends::Freedom;
use super::mend::spread;
use super::modes::between;
use super::rules::Guard;
use super::walk::Generator;
use crate::description::syntax::{Expr, Function, Operator, Slot};
use crate::description::value::Int;

/// Two fields that are the ends of edges, with the rules on them.
pub struct Graph {
    /// The loop that lists the edges.
    pub over: usize,
    pub ends: [Slot; 2],
    /// The first and the last vertex.
    pub vertices: [Expr; 2],
    pub rules: Vec<Function>,
}

/// What a recipe wants its graphs to look like.
#[derive(Clone, Copy)]
pub struct GraphStyle {
    pub form: TreeForm,
    pub labels: Labels,
}

/// The form of the spanning tree. A new one is used only once it is in `recipe::any_graph_style`
/// for small inputs, and in a row of `shapes` for the largest.
#[derive(Clone, Copy, PartialEq)]
pub enum TreeForm {
    Random,
    Path,
    Star,
    Binary,
    /// A path with a leaf on every vertex.
    Caterpillar,
    /// A path that ends in a star.
    Broom,
}

/// How the vertices are numbered, going out from the root.
#[derive(Clone, Copy, PartialEq)]
pub enum Labels {
    InOrder,
    Reversed,
    Shuffled,
}

type Edge = [u32; 2];

/// How much of a graph is built.
struct GraphSize {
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

impl Graph {
    fn has(&self, rule: Function) -> bool {
        self.rules.contains(&rule)
    }
}

impl Generator<'_> {
    /// Replaces the edges that were drawn, or leaves them if no graph has so many.
    pub fn build_graph(&mut self, graph: &Graph) {
        let Some((low, high)) = self.bounds(&graph.vertices[0], &graph.vertices[1]) else {
            return;
        };
        let Some(span @ 1..) = high.checked_sub(low) else {
            return;
        };
        let drawn = self.scope.values[graph.ends[0]].items().len();
        let outline = self.outline(graph, span, drawn);
        let Some(mut edges) = self.edges(&outline) else {
            return;
        };

        let orientation = self.orientation(graph, low);
        let labels = orientation.labels(outline.style.labels);
        // Labels that must be in order still leave the order of the edges free.
        if labels != outline.style.labels && outline.style.labels == Labels::Shuffled {
            self.random.shuffle(&mut edges);
        }
        self.relabel(&mut edges, outline.vertices, labels, &orientation);
        self.turn_round(&mut edges, labels, &orientation);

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
        let start = self.random.below(drawn - edges.len() + 1);
        for (side, slot) in orientation.ends.into_iter().enumerate() {
            let Some(column) = self.scope.values[slot].items_mut() else {
                return;
            };
            for (end, edge) in column.iter_mut().skip(start).zip(&edges) {
                *end = name(edge[side].into()).into();
            }
        }
        self.fix_ends(graph, orientation.freedom());
    }

    /// The recipe's style, unless a graph of that style has failed a rule and may always do so.
    fn style(&self, graph: &Graph) -> GraphStyle {
        if graph.ends.iter().all(|&end| self.looseness[end] == 0) {
            return self.recipe.graph;
        }
        GraphStyle {
            form: TreeForm::Random,
            labels: Labels::Shuffled,
        }
    }

    /// `span` is the distance from the first vertex to the last, and `drawn` the number of edges.
    fn outline(&self, graph: &Graph, span: Int, drawn: usize) -> GraphSize {
        // The edges can touch `2 * drawn` vertices. Two more leave some that no edge touches.
        let vertices = span.min(2 * drawn as Int + 1) as usize + 1;
        let is_connected = graph.has(Function::Connected) || graph.has(Function::Tree);
        let style = self.style(graph);
        let is_forest = graph
            .ends
            .iter()
            .any(|&end| self.plan.rules.is_distinct(&[end]));
        let tree_edges = if is_connected || style.form != TreeForm::Random {
            drawn.min(vertices - 1)
        } else if is_forest {
            vertices - 1
        } else {
            0
        };
        let is_simple = graph.has(Function::Simple) || self.plan.rules.is_distinct(&graph.ends);
        let builds_all = is_simple || graph.has(Function::Acyclic);
        GraphSize {
            style,
            vertices,
            edges: if builds_all { drawn } else { tree_edges },
            tree_edges,
            is_simple,
        }
    }

    /// The edges of the tree and then the others, or `None` if no simple graph has so many.
    fn edges(&mut self, outline: &GraphSize) -> Option<Vec<Edge>> {
        let tree_edges = outline.tree_edges;
        let mut edges: Vec<Edge> = (1..=tree_edges)
            .map(|child| [self.parent(child, outline) as u32, child as u32])
            .collect();
        if outline.edges < tree_edges {
            self.random.shuffle(&mut edges);
            edges.truncate(outline.edges);
        }
        if outline.edges <= tree_edges {
            return Some(edges);
        }
        // Pairs are numbered by how far apart their ends are: first all neighbours, and so on.
        let mut gap = 1;
        let mut first_with_gap = 0;
        for pair in self.pick_pairs(outline)? {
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
        self.random.shuffle(&mut edges[tree_edges..]);
        edges.truncate(outline.edges);
        Some(edges)
    }

    fn parent(&mut self, child: usize, outline: &GraphSize) -> usize {
        let spine = outline.tree_edges / 2;
        match outline.style.form {
            TreeForm::Random => self.random.below(child),
            TreeForm::Star => 0,
            TreeForm::Binary => (child - 1) / 2,
            TreeForm::Caterpillar if child > spine => child - spine - 1,
            TreeForm::Broom if child > spine => spine,
            TreeForm::Path | TreeForm::Caterpillar | TreeForm::Broom => child - 1,
        }
    }

    /// The numbers of as many pairs as there are edges, in ascending order. That is enough even if
    /// every edge of the tree is among them.
    fn pick_pairs(&mut self, outline: &GraphSize) -> Option<Vec<Int>> {
        let mut pairs = (outline.vertices * (outline.vertices - 1) / 2) as Int;
        if outline.is_simple && outline.edges as Int > pairs {
            return None;
        }
        // Short edges keep a path deep.
        if outline.style.form == TreeForm::Path && self.recipe.is_largest() {
            pairs = pairs.min(outline.edges as Int);
        }
        let mut picks: Vec<Int> = (0..outline.edges)
            .map(|_| between(0, pairs - 1, self.random.bits()))
            .collect();
        picks.sort_unstable();
        if outline.is_simple {
            spread(&mut picks, pairs - 1);
        }
        Some(picks)
    }

    fn orientation(&self, graph: &Graph, first_vertex: Int) -> Orientation {
        let mut ends = graph.ends;
        let [first_is_child, second_is_child] = ends.map(|end| self.is_child(end, first_vertex));
        if first_is_child {
            ends.reverse();
        }
        let is_rooted = first_is_child || second_is_child;
        Orientation {
            ends,
            is_rooted,
            is_directed: is_rooted || graph.has(Function::Acyclic),
            must_rise: self.is_below(ends[0], ends[1]),
            must_fall: self.is_below(ends[1], ends[0]),
        }
    }

    /// Whether this end holds the children of a tree: it is distinct, or never the first vertex.
    fn is_child(&self, end: Slot, first_vertex: Int) -> bool {
        if self.plan.rules.is_distinct(&[end]) {
            return true;
        }
        let Some((low, _)) = self.plan.description.fields[end].range() else {
            return false;
        };
        self.scope.number(low).is_ok_and(|low| low > first_vertex)
    }

    /// Whether the description wants `u` below `v` in every edge.
    fn is_below(&self, u: Slot, v: Slot) -> bool {
        let fields = &self.plan.description.fields;
        let (Some((_, u_high)), Some((v_low, v_high))) = (fields[u].range(), fields[v].range())
        else {
            return false;
        };
        let highs = self.bounds(u_high, v_high);
        let ends_lower = highs.is_some_and(|(u_high, v_high)| u_high < v_high);
        let orders_them = |guard: &Guard| match &guard.condition {
            Expr::Binary(Operator::Less | Operator::AtMost, sides) => {
                sides[0].uses(u) && sides[1].uses(v)
            }
            _ => false,
        };
        let guards = &self.plan.rules.guards[u.max(v)];
        v_low.uses(u) || u_high.uses(v) || ends_lower || guards.iter().any(orders_them)
    }

    fn relabel(
        &mut self,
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
                self.random.shuffle(movable);
                self.random.shuffle(edges);
            }
        }
        for end in edges.as_flattened_mut() {
            *end = names[*end as usize];
        }
    }

    /// Turns edges round where their ends must be in order, and otherwise at random if it may.
    fn turn_round(&mut self, edges: &mut [Edge], labels: Labels, orientation: &Orientation) {
        let may_turn = !orientation.is_directed && labels == Labels::Shuffled;
        for edge in edges {
            let turns_by_chance = may_turn && self.random.below(2) == 0;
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
}
