//! Whether a list of edges is simple, connected or acyclic.

use super::value::Int;

/// Vertices in groups that can be joined. Each group is a tree, whose root is its leader.
pub struct Groups {
    /// The parent of each vertex. A leader has the size of its group here, negated.
    parents: Vec<i32>,
}

impl Groups {
    pub fn new(vertices: usize) -> Groups {
        Groups {
            parents: vec![-1; vertices],
        }
    }

    pub fn leader(&self, mut vertex: usize) -> usize {
        while let Ok(parent) = usize::try_from(self.parents[vertex]) {
            vertex = parent;
        }
        vertex
    }

    /// Joins the groups of two vertices, and tells whether they were apart. The smaller group goes
    /// under the larger, which keeps the trees shallow.
    pub fn join(&mut self, u: usize, v: usize) -> bool {
        let mut larger = self.leader(u);
        let mut smaller = self.leader(v);
        if larger == smaller {
            return false;
        }
        if self.parents[larger].abs() < self.parents[smaller].abs() {
            std::mem::swap(&mut larger, &mut smaller);
        }
        self.parents[larger] += self.parents[smaller];
        self.parents[smaller] = larger as i32;
        true
    }
}

/// Whether no edge is a loop, and none comes twice in either direction.
pub fn is_simple(edges: impl Iterator<Item = (Int, Int)>) -> bool {
    let mut edges: Vec<_> = edges.map(|(u, v)| (u.min(v), u.max(v))).collect();
    edges.sort_unstable();
    edges.iter().all(|(u, v)| u != v) && edges.is_sorted_by(|a, b| a < b)
}

/// Whether the edges join so many vertices, which are numbered from `first`.
pub fn is_connected(first: Int, vertices: usize, edges: impl Iterator<Item = (Int, Int)>) -> bool {
    let index = |vertex: Int| {
        let index = usize::try_from(vertex.checked_sub(first)?).ok();
        index.filter(|&index| index < vertices)
    };
    // Joining is quicker in a loop of its own, where its reads from memory can overlap.
    let edges: Vec<(usize, usize)> = edges.filter_map(|(u, v)| index(u).zip(index(v))).collect();
    let mut groups = Groups::new(vertices);
    let mut groups_left = vertices;
    for (u, v) in edges {
        if groups.join(u, v) {
            groups_left -= 1;
        }
    }
    groups_left == 1
}

/// Whether directed edges have no cycle. It takes away vertices that no edge enters, until none is
/// left or a cycle is. A vertex that no edge leaves is on no cycle, and is never looked at.
pub fn is_acyclic(mut edges: Vec<(Int, Int)>) -> bool {
    edges.sort_unstable();
    let leaving: Vec<&[(Int, Int)]> = edges.chunk_by(|a, b| a.0 == b.0).collect();
    let vertices: Vec<Int> = leaving.iter().map(|edges| edges[0].0).collect();
    let successors = |vertex: usize| {
        let edges = leaving[vertex].iter();
        edges.filter_map(|(_, head)| vertices.binary_search(head).ok())
    };

    let mut entering = vec![0; vertices.len()];
    for successor in (0..vertices.len()).flat_map(successors) {
        entering[successor] += 1;
    }
    let mut free: Vec<usize> = (0..vertices.len()).collect();
    free.retain(|&vertex| entering[vertex] == 0);
    while let Some(vertex) = free.pop() {
        for successor in successors(vertex) {
            entering[successor] -= 1;
            if entering[successor] == 0 {
                free.push(successor);
            }
        }
    }
    entering.iter().all(|&count| count == 0)
}
