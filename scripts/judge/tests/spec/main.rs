//! Input descriptions, through their public functions. No process is started.

mod catching;
mod generating;
mod parsing;
mod reading;
mod shrinking;

use judge::language::Style;
use judge::spec::{Fault, Spec};

const FORKLIFT: &str = include_str!("../../../../problems/forklift/input.spec");

/// Between them, they have every construct.
fn descriptions() -> impl Iterator<Item = &'static str> {
    include_str!("descriptions.txt").split("\n\n")
}

/// In function style if a comment says so.
fn parse(text: &str) -> Result<Spec, Fault> {
    let is_function = text.contains("# function") || text == FORKLIFT;
    Spec::parse(
        text.as_bytes(),
        if is_function {
            Style::Function
        } else {
            Style::Stdin
        },
    )
}

fn spec(text: &str) -> Spec {
    parse(text).unwrap_or_else(|fault| panic!("{fault}, in\n{text}"))
}

fn generate(spec: &Spec, seed: u64, size: usize) -> String {
    String::from_utf8(spec.generate(seed, size).unwrap()).unwrap()
}

/// One input of each shape.
fn largest(spec: &Spec) -> impl Iterator<Item = String> {
    (1..=spec.shapes().len() as u64).map(|seed| generate(spec, seed, 100))
}

/// So many inputs, with sizes that rise from 1 to `size`.
fn rising(spec: &Spec, runs: usize, size: usize) -> impl Iterator<Item = String> {
    (0..runs).map(move |run| generate(spec, run as u64 + 1, 1 + run * size / runs))
}

/// The numbers on each line.
fn rows(input: &str) -> Vec<Vec<i64>> {
    let numbers = |line: &str| {
        line.split_whitespace()
            .map(|word| word.parse().unwrap())
            .collect()
    };
    input.lines().map(numbers).collect()
}

/// How many edges each vertex is from vertex 1, or `None` if they are not connected.
fn depths(vertices: i64, edges: &[Vec<i64>]) -> Option<Vec<usize>> {
    let mut next = vec![Vec::new(); vertices as usize + 1];
    for edge in edges {
        next[edge[0] as usize].push(edge[1] as usize);
        next[edge[1] as usize].push(edge[0] as usize);
    }
    let (mut depths, mut queue) = (vec![None; next.len()], vec![1]);
    depths[1] = Some(0);
    for at in 0.. {
        let Some(&vertex) = queue.get(at) else { break };
        for &other in &next[vertex] {
            if depths[other].is_none() {
                depths[other] = depths[vertex].map(|depth| depth + 1);
                queue.push(other);
            }
        }
    }
    depths[1..].iter().copied().collect()
}

/// What is left of forklift's yard, by a program that makes the named mistake, if any.
fn forklift(input: &str, mistake: &str) -> usize {
    let words = |line: &'_ str| -> Vec<Vec<u8>> {
        line.split('"').skip(1).step_by(2).map(Vec::from).collect()
    };
    let (storage, requests) = input.split_once('\n').unwrap();
    let (storage, mut requests) = (words(storage), words(requests));
    let width = storage[0].len() as isize + 2;
    let mut yard = vec![b'.'; width as usize];
    storage
        .iter()
        .for_each(|row| yard.extend([b".", &row[..], b"."].concat()));
    yard.extend(vec![b'.'; width as usize]);
    let mut steps = vec![1, width, -1, -width];
    match mistake {
        "diagonal gaps" => steps.push(width + 1),
        "floods only down and right" => steps.truncate(2),
        "skips a repeated request" => requests.dedup(),
        "stops at 99 requests" => requests.truncate(99),
        "forgets Z" => requests.retain(|request| request[0] != b'Z'),
        _ => {}
    }
    for request in requests {
        if request.len() == 2 {
            let hole = if mistake == "holes never open" {
                b' '
            } else {
                b'.'
            };
            yard.iter_mut()
                .filter(|cell| **cell == request[0])
                .for_each(|cell| *cell = hole);
            continue;
        }
        let is_outside =
            |&at: &usize| at == 0 || (mistake == "any hole is outside" && yard[at] == b'.');
        let mut stack: Vec<usize> = (0..yard.len()).filter(is_outside).collect();
        let mut seen = vec![false; yard.len()];
        while let Some(cell) = stack.pop() {
            for next in steps.iter().map(|&step| cell.wrapping_add_signed(step)) {
                if next < yard.len() && !std::mem::replace(&mut seen[next], true) {
                    let is_taken = yard[next] == request[0];
                    if yard[next] == b'.' || (is_taken && mistake == "chain reaction") {
                        stack.push(next);
                    }
                    yard[next] = if is_taken { b'.' } else { yard[next] };
                }
            }
        }
    }
    yard.iter().filter(|cell| cell.is_ascii_uppercase()).count()
}
