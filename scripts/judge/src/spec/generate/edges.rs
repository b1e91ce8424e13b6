//! Builds the edges that `simple`, `connected`, `tree` and `acyclic` ask for.

use super::mend::spread;
use super::modes::between;
use super::walk::Generator;
use crate::spec::syntax::{Expr, Function, Operator, Slot};
use crate::spec::value::{Int, Value};

pub struct Graph {
    /// The loop that lists its edges.
    pub over: usize,
    pub ends: [Slot; 2],
    /// The first and the last.
    pub vertices: [Expr; 2],
    pub rules: Vec<Function>,
}

/// The spanning tree.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Random,
    Path,
    Star,
    Binary,
    /// A path with a leaf on every vertex.
    Caterpillar,
    /// A path that ends in a star.
    Broom,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Labels {
    InOrder,
    Reversed,
    Shuffled,
}

impl Generator<'_> {
    /// Whether the description wants `u` below `v` in every edge.
    fn is_below(&self, u: Slot, v: Slot) -> bool {
        let fields = &self.plan.description.fields;
        let (Some(u_range), Some(v_range)) = (fields[u].range(), fields[v].range()) else {
            return false;
        };
        let highs = self
            .scope
            .number(u_range.1)
            .and_then(|u| Ok(u < self.scope.number(v_range.1)?));
        let is_order = |condition: &Expr| {
            matches!(condition, Expr::Binary(Operator::Less | Operator::AtMost, sides)
                if sides[0].uses(u) && sides[1].uses(v))
        };
        v_range.0.uses(u)
            || u_range.1.uses(v)
            || highs == Ok(true)
            || self.plan.rules.guards[u.max(v)]
                .iter()
                .any(|guard| is_order(&guard.condition))
    }

    /// Replaces the edges that were drawn, or leaves them if no graph has so many.
    pub fn build_graph(&mut self, graph: &Graph) -> Option<()> {
        let (has, [mut u, mut v]) = (|rule| graph.rules.contains(&rule), graph.ends);
        let (low, high) = (
            self.scope.number(&graph.vertices[0]).ok()?,
            self.scope.number(&graph.vertices[1]).ok()?,
        );
        let (last, count) = (
            high.checked_sub(low).filter(|&last| last > 0)?,
            self.scope.values[u].items().len(),
        );
        let (form, mut labels) = self.recipe.graph;
        let connected = has(Function::Connected) || has(Function::Tree);
        let simple = has(Function::Simple) || self.plan.rules.is_distinct(&graph.ends);
        // No more vertices than the edges can touch.
        let vertices = last.min(2 * count as Int + 1) as usize + 1;
        let tree = if connected || form != Form::Random {
            count.min(vertices - 1)
        } else {
            0
        };
        let keeps_drawn = !simple && !has(Function::Acyclic);
        let mut edges = self.edges(
            vertices,
            tree,
            if keeps_drawn { tree } else { count },
            simple,
        )?;

        // Edges lead from the root, vertex 0, which keeps its label if only one end can be it.
        let lacks_root = |end: Slot| {
            let range = self.plan.description.fields[end].range();
            self.plan.rules.is_distinct(&[end])
                || range.is_some_and(|range| self.scope.number(range.0).is_ok_and(|own| own > low))
        };
        let rooted = lacks_root(u) || lacks_root(v);
        if lacks_root(u) {
            (u, v) = (v, u);
        }
        let (rising, falling) = (self.is_below(u, v), self.is_below(v, u));
        let directed = rooted || has(Function::Acyclic);
        if directed && (rising || falling) {
            labels = if rising {
                Labels::InOrder
            } else {
                Labels::Reversed
            };
        }
        let step = last / (vertices as Int - 1);
        let mut names: Vec<u32> = (0..vertices as u32).collect();
        let moved = &mut names[usize::from(rooted && !falling)..];
        match labels {
            Labels::InOrder => {}
            Labels::Reversed => moved.reverse(),
            Labels::Shuffled => {
                self.random.shuffle(moved);
                self.random.shuffle(&mut edges);
            }
        }
        edges
            .iter_mut()
            .for_each(|edge| *edge = edge.map(|end| names[end as usize]));
        for edge in &mut edges {
            let at_random = !directed && labels == Labels::Shuffled && self.random.below(2) == 0;
            if if rising || falling {
                rising != (edge[0] < edge[1])
            } else {
                at_random
            } {
                edge.reverse();
            }
        }
        let name = |end: u32| {
            if end as usize == vertices - 1 {
                high
            } else {
                low + Int::from(end) * step
            }
        };
        let start = self.random.below(count - edges.len() + 1);
        for (side, slot) in [u, v].into_iter().enumerate() {
            let mut ends = edges.iter().map(|edge| Value::from(name(edge[side])));
            let column = self.scope.values[slot].items_mut()?.iter_mut().skip(start);
            column.zip(&mut ends).for_each(|(drawn, end)| *drawn = end);
        }
        Some(())
    }

    /// `count` edges, each from a lower vertex to a higher, of which the first `tree` are a tree.
    fn edges(
        &mut self,
        vertices: usize,
        tree: usize,
        count: usize,
        simple: bool,
    ) -> Option<Vec<[u32; 2]>> {
        let (form, half) = (self.recipe.graph.0, tree / 2);
        let mut parent = |child: usize| match form {
            Form::Random => self.random.below(child),
            Form::Star => 0,
            Form::Binary => (child - 1) / 2,
            Form::Caterpillar if child > half => child - half - 1,
            Form::Broom if child > half => half,
            _ => child - 1,
        };
        let mut edges: Vec<[u32; 2]> = (1..=tree)
            .map(|child| [parent(child) as u32, child as u32])
            .collect();
        let pairs = (vertices * (vertices - 1) / 2) as Int;
        if count == tree {
            return Some(edges);
        } else if simple && count as Int > pairs {
            return None;
        }
        // Pairs are numbered by how far apart their ends are. Short ones keep a path deep.
        let is_deep = form == Form::Path && self.recipe.size == 100;
        let last = if is_deep {
            pairs.min(count as Int)
        } else {
            pairs
        } - 1;
        let mut picks: Vec<Int> = (0..count)
            .map(|_| between(0, last, self.random.bits()))
            .collect();
        picks.sort_unstable();
        if simple {
            spread(&mut picks, last);
        }
        let (mut gap, mut first) = (1, 0);
        for pick in picks {
            while pick - first >= (vertices - gap) as Int {
                (first, gap) = (first + (vertices - gap) as Int, gap + 1);
            }
            let (from, to) = ((pick - first) as usize, (pick - first) as usize + gap);
            if !simple || to > tree || edges[to - 1][0] as usize != from {
                edges.push([from as u32, to as u32]);
            }
        }
        self.random.shuffle(&mut edges[tree..]);
        edges.truncate(count);
        Some(edges)
    }
}
