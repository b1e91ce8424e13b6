//! Whether a list of edges is simple, connected or acyclic.

use super::value::Int;

/// Vertices in groups that can be joined. Each holds its parent, or a leader its size, negated.
pub struct Groups(Vec<i32>);

impl Groups {
    pub fn new(vertices: usize) -> Groups {
        Groups(vec![-1; vertices])
    }

    pub fn leader(&self, mut vertex: usize) -> usize {
        while let Ok(parent) = usize::try_from(self.0[vertex]) {
            vertex = parent;
        }
        vertex
    }

    /// Whether they were apart.
    pub fn join(&mut self, u: usize, v: usize) -> bool {
        let (u, v) = (self.leader(u), self.leader(v));
        let (large, small) = if self.0[u] <= self.0[v] {
            (u, v)
        } else {
            (v, u)
        };
        if u != v {
            self.0[large] += self.0[small];
            self.0[small] = large as i32;
        }
        u != v
    }
}

pub fn is_simple(edges: impl Iterator<Item = (Int, Int)>) -> bool {
    let mut edges: Vec<_> = edges.map(|(u, v)| (u.min(v), u.max(v))).collect();
    edges.sort_unstable();
    edges.iter().all(|(u, v)| u != v) && edges.is_sorted_by(|a, b| a < b)
}

/// The vertices are numbered from `first`.
pub fn is_connected(first: Int, vertices: usize, edges: impl Iterator<Item = (Int, Int)>) -> bool {
    let index = |end: Int| {
        usize::try_from(end.checked_sub(first)?)
            .ok()
            .filter(|&i| i < vertices)
    };
    let edges: Vec<(usize, usize)> = edges.filter_map(|(u, v)| index(u).zip(index(v))).collect();
    let mut groups = Groups::new(vertices);
    edges
        .into_iter()
        .filter(|&(u, v)| groups.join(u, v))
        .count()
        + 1
        == vertices
}

/// Takes away vertices that no edge enters, until none is left or a cycle is.
pub fn is_acyclic(mut edges: Vec<(Int, Int)>) -> bool {
    edges.sort_unstable();
    let leaving: Vec<&[(Int, Int)]> = edges.chunk_by(|a, b| a.0 == b.0).collect();
    let tails: Vec<Int> = leaving.iter().map(|edges| edges[0].0).collect();
    let heads = |tail: usize| {
        leaving[tail]
            .iter()
            .filter_map(|(_, v)| tails.binary_search(v).ok())
    };
    let mut entering = vec![0; tails.len()];
    (0..tails.len())
        .flat_map(heads)
        .for_each(|head| entering[head] += 1);
    let mut free: Vec<usize> = (0..tails.len())
        .filter(|&tail| entering[tail] == 0)
        .collect();
    while let Some(tail) = free.pop() {
        for head in heads(tail) {
            entering[head] -= 1;
            if entering[head] == 0 {
                free.push(head);
            }
        }
    }
    entering.iter().all(|&count| count == 0)
}
