//! The sum of the distances from vertex 1 to all vertices of a tree with weights.

pub const DESCRIPTION: &str = "n:2..2e5\nrepeat n-1\n  u:1..n v:1..n w:1..1e4\nwhere tree(u, v)";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mistake {
    TakesTheFirstEndAsTheParent,
    /// It walks from each vertex to the root.
    TimesOutOnADeepTree,
    /// Its list of a vertex's neighbours has room for 1,000.
    DropsEdgesOfABusyVertex,
}

pub fn solve(input: &str, mistake: Option<Mistake>) -> String {
    let numbers = super::numbers(input);
    let n = numbers[0] as usize;
    let mut neighbours = vec![Vec::new(); n + 1];
    for edge in numbers[1..].chunks(3) {
        neighbours[edge[0] as usize].push((edge[1] as usize, edge[2]));
        if mistake != Some(Mistake::TakesTheFirstEndAsTheParent) {
            neighbours[edge[1] as usize].push((edge[0] as usize, edge[2]));
        }
    }
    let mut parents = vec![0; n + 1];
    let mut weights = vec![0; n + 1];
    let mut distances = vec![0; n + 1];
    let mut stack = vec![1];
    while let Some(vertex) = stack.pop() {
        if mistake == Some(Mistake::DropsEdgesOfABusyVertex) {
            neighbours[vertex].truncate(1000);
        }
        for &(next, weight) in &neighbours[vertex] {
            if next != parents[vertex] {
                parents[next] = vertex;
                weights[next] = weight;
                distances[next] = distances[vertex] + weight;
                stack.push(next);
            }
        }
    }
    if mistake == Some(Mistake::TimesOutOnADeepTree) {
        distances = (0..=n).map(|from| walk(from, &parents, &weights)).collect();
    }
    distances.iter().sum::<i64>().to_string()
}

fn walk(mut vertex: usize, parents: &[usize], weights: &[i64]) -> i64 {
    let mut distance = 0;
    while vertex != 0 {
        distance += weights[vertex];
        vertex = parents[vertex];
    }
    distance
}

pub fn reference(input: &str) -> String {
    solve(input, None)
}
