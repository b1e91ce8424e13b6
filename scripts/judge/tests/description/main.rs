//! Tests input descriptions through their public functions. No process is started.

mod building;
mod catching;
mod every;
mod forklift;
mod generating;
mod parsing;
mod reading;
mod shrinking;
mod sometimes;

use std::collections::{HashSet, VecDeque};
use std::hash::Hash;

use judge::description::{Description, Fault};
use judge::language::Style;

const FORKLIFT: &str = include_str!("../../../../problems/forklift/input.spec");

/// Between them, these descriptions have every construct.
fn descriptions() -> impl Iterator<Item = &'static str> {
    include_str!("descriptions.txt").split("\n\n")
}

/// A description is in function style if a comment says so.
fn parse(text: &str) -> Result<Description, Fault> {
    let style = if text.contains("# function") || text == FORKLIFT {
        Style::Function
    } else {
        Style::Stdin
    };
    Description::parse(text.as_bytes(), style)
}

fn parsed(text: &str) -> Description {
    parse(text).unwrap_or_else(|fault| panic!("{fault}, in\n{text}"))
}

fn generate(description: &Description, seed: u64, size: usize) -> String {
    String::from_utf8(description.generate(seed, size).unwrap()).unwrap()
}

/// One input of each shape.
fn largest(description: &Description) -> impl Iterator<Item = String> {
    (1..=description.shapes().len() as u64).map(|seed| generate(description, seed, 100))
}

/// So many inputs, with sizes that rise from 1 to `size`.
fn rising(description: &Description, runs: usize, size: usize) -> impl Iterator<Item = String> {
    (0..runs).map(move |run| generate(description, run as u64 + 1, 1 + run * size / runs))
}

/// The numbers on each line.
fn rows(input: &str) -> Vec<Vec<i64>> {
    let numbers = |line: &str| {
        let words = line.split_ascii_whitespace();
        words.map(|word| word.parse().unwrap()).collect()
    };
    input.lines().map(numbers).collect()
}

fn is_distinct<T: Hash + Eq>(items: impl IntoIterator<Item = T>) -> bool {
    let mut seen = HashSet::new();
    items.into_iter().all(|item| seen.insert(item))
}

/// How many edges each vertex is from vertex 1, or `None` if they are not connected.
fn depths(vertices: i64, edges: &[Vec<i64>]) -> Option<Vec<usize>> {
    let mut neighbours = vec![Vec::new(); vertices as usize + 1];
    for edge in edges {
        neighbours[edge[0] as usize].push(edge[1] as usize);
        neighbours[edge[1] as usize].push(edge[0] as usize);
    }
    let mut depths = vec![None; neighbours.len()];
    depths[1] = Some(0);
    let mut queue = VecDeque::from([(1, 0)]);
    while let Some((vertex, depth)) = queue.pop_front() {
        for &neighbour in &neighbours[vertex] {
            if depths[neighbour].is_none() {
                depths[neighbour] = Some(depth + 1);
                queue.push_back((neighbour, depth + 1));
            }
        }
    }
    depths[1..].iter().copied().collect()
}
