//! The directions in which an input might be cut, each with the counts to mend.

use std::collections::BTreeMap;
use std::ops::Range;

use super::tree::{Path, Tree};
use crate::problem::settings::Style;
use crate::support::json::Value;

/// With more rows than this, a row is only cut along with its neighbours.
const FEW_ROWS: usize = 32;

/// Elements `0..length` of one or more lists or strings, which are dropped together.
#[derive(Clone)]
pub struct Axis {
    pub length: usize,
    strips: Vec<Strip>,
    /// Numbers that fall by one for each dropped element.
    counts: Vec<Path>,
}

#[derive(Clone)]
struct Strip {
    path: Path,
    start: usize,
    /// Where each element begins and the last one ends, if they are not one item each.
    bounds: Vec<usize>,
}

impl Axis {
    fn across(paths: &[Path], start: usize, length: usize) -> Axis {
        let strip = |path: &Path| Strip {
            path: path.clone(),
            start,
            bounds: Vec::new(),
        };
        Axis {
            length,
            strips: paths.iter().map(strip).collect(),
            counts: Vec::new(),
        }
    }

    fn counted_by(&self, counts: &[Path]) -> Axis {
        Axis {
            counts: counts.to_vec(),
            ..self.clone()
        }
    }

    /// The strings that it runs through.
    pub fn words(&self, tree: &Tree) -> Vec<Path> {
        let paths = self.strips.iter().map(|strip| strip.path.clone());
        paths
            .filter(|path| tree.at(path).as_str().is_some())
            .collect()
    }

    pub fn cut(&self, tree: &mut Tree, range: Range<usize>) {
        for path in &self.counts {
            if let Some(count) = tree.integer(path) {
                tree.set_number(path, Value::Int(count.saturating_sub(range.len() as i64)));
            }
        }
        // Deeper strips first, while their paths still hold.
        let mut strips: Vec<&Strip> = self.strips.iter().collect();
        strips.sort_by_key(|strip| std::cmp::Reverse(strip.path.len()));
        for strip in strips {
            let place = |index: usize| strip.start + strip.bounds.get(index).unwrap_or(&index);
            let dropped = place(range.start)..place(range.end);
            let mut kept = (0..).map(|index| !dropped.contains(&index));
            match tree.at_mut(&strip.path) {
                Value::List(items) => items.retain(|_| kept.next() == Some(true)),
                Value::Text(word) => word.retain(|_| kept.next() == Some(true)),
                _ => {}
            }
        }
    }
}

/// The likeliest come first: those that mend a count.
pub fn of(tree: &Tree) -> Vec<Axis> {
    let (counts, mut axes, shared, single) = match tree.style {
        Style::Function => {
            let (shared, single) = argument_axes(tree);
            (tree.children(&[]), Vec::new(), shared, single)
        }
        Style::Stdin => {
            let counts = header_numbers(tree);
            let (shared, single) = line_axes(tree, &counts);
            (counts, self_counted(tree), shared, single)
        }
    };
    // A square grid, or parallel arrays, lose an element in every direction at once.
    let mut joint: BTreeMap<usize, Axis> = BTreeMap::new();
    for axis in &shared {
        let all = joint
            .entry(axis.length)
            .or_insert(Axis::across(&[], 0, axis.length));
        let new = |strip: &&Strip| {
            !strip.path.is_empty() || all.strips.iter().all(|known| !known.path.is_empty())
        };
        let strips: Vec<Strip> = axis.strips.iter().filter(new).cloned().collect();
        all.strips.extend(strips);
    }
    for all in joint.values_mut() {
        all.strips.sort_by(|a, b| a.path.cmp(&b.path));
        all.strips.dedup_by(|a, b| a.path == b.path);
    }
    let mut plain: Vec<Axis> = shared
        .into_iter()
        .chain(joint.into_values())
        .chain(single)
        .collect();
    plain.retain(|axis| axis.length > 0);
    for axis in &plain {
        let mut fitting = counts.clone();
        fitting.retain(|path| tree.integer(path) == Some(axis.length as i64));
        axes.extend(fitting.chunks(1).map(|count| axis.counted_by(count)));
        axes.extend((fitting.len() > 1).then(|| axis.counted_by(&fitting)));
    }
    axes.extend(plain);
    axes
}

fn length(tree: &Tree, path: &[usize]) -> usize {
    tree.at(path)
        .as_str()
        .map_or(tree.at(path).items().len(), |word| word.chars().count())
}

/// Each argument and the columns at each depth in it; and, second, its rows one by one.
fn argument_axes(tree: &Tree) -> (Vec<Axis>, Vec<Axis>) {
    let (mut shared, mut single) = (Vec::new(), Vec::new());
    for argument in tree.children(&[]) {
        let mut level = vec![argument];
        while let Some(first) = level.first().map(|path| length(tree, path)) {
            if level.iter().all(|path| length(tree, path) == first) {
                shared.push(Axis::across(&level, 0, first));
            }
            if (2..=FEW_ROWS).contains(&level.len()) {
                single.extend(
                    level
                        .chunks(1)
                        .map(|row| Axis::across(row, 0, length(tree, &row[0]))),
                );
            }
            level = level.iter().flat_map(|path| tree.children(path)).collect();
        }
    }
    (shared, single)
}

/// Lines look alike when they have as many tokens, and both or neither start with a number.
fn shapes(tree: &Tree) -> Vec<(usize, bool)> {
    let shape = |line: Path| {
        let width = length(tree, &line);
        (width, width > 0 && tree.decimal(&[line[0], 0]).is_some())
    };
    tree.children(&[]).into_iter().map(shape).collect()
}

/// The numbers on short lines that come early or unlike the line before: `n`, `n m`, a later `q`.
fn header_numbers(tree: &Tree) -> Vec<Path> {
    let shapes = shapes(tree);
    let is_header =
        |&line: &usize| shapes[line].0 <= 5 && (line < 3 || shapes[line] != shapes[line - 1]);
    let tokens = (0..shapes.len())
        .filter(is_header)
        .take(8)
        .flat_map(|line| tree.children(&[line]));
    tokens.filter(|path| tree.integer(path) > Some(0)).collect()
}

/// Blocks of lines that a count fits, and the columns of lines that look alike; and, second, the
/// lines as a whole and one by one.
fn line_axes(tree: &Tree, counts: &[Path]) -> (Vec<Axis>, Vec<Axis>) {
    let (shapes, lines, root) = (shapes(tree), tree.children(&[]), [Path::new()]);
    let (mut shared, mut single) = (Vec::new(), vec![Axis::across(&root, 0, lines.len())]);
    let mut blocks = Vec::new();
    for count in counts {
        let (rows, below) = (tree.integer(count).unwrap_or(0) as usize, count[0] + 1);
        for start in [below, below + 1, lines.len().saturating_sub(rows)] {
            let Some(block) = shapes
                .get(start..start.saturating_add(rows))
                .filter(|_| start >= below)
            else {
                continue;
            };
            let alike = block.iter().all(|shape| *shape == block[0]);
            if (alike || start + rows == lines.len()) && !blocks.contains(&(start, rows)) {
                blocks.push((start, rows));
                shared.push(Axis::across(&root, start, rows));
            }
        }
    }
    // A line of one token is a row of characters.
    let row = |line: &Path| {
        if shapes[line[0]].0 == 1 {
            vec![line[0], 0]
        } else {
            line.clone()
        }
    };
    let rows: Vec<Path> = lines.iter().map(row).collect();
    let runs = rows.chunk_by(|a, b| a.len() == b.len() && length(tree, a) == length(tree, b));
    for run in runs.take(FEW_ROWS) {
        // The first line may be a header that happens to be as wide as the rest.
        let without_header = run
            .get(1..)
            .filter(|rest| run[0][0] == 0 && !rest.is_empty());
        shared.extend(
            without_header
                .into_iter()
                .chain([run])
                .map(|run| Axis::across(run, 0, length(tree, &run[0]))),
        );
    }
    if lines.len() <= FEW_ROWS {
        single.extend(
            lines
                .chunks(1)
                .map(|line| Axis::across(line, 0, length(tree, &line[0]))),
        );
    }
    (shared, single)
}

/// Counts that are not the length of what they describe, or that lie on its own line.
fn self_counted(tree: &Tree) -> Vec<Axis> {
    let (shapes, root) = (shapes(tree), [Path::new()]);
    let leading = |line: usize| {
        (shapes[line].0 > 0)
            .then(|| tree.integer(&[line, 0]))
            .flatten()
    };
    let mut axes = Vec::new();
    // `k a1 … ak`
    for (line, &(width, _)) in shapes.iter().enumerate().take(FEW_ROWS) {
        if width > 1 && leading(line) == Some(width as i64 - 1) {
            axes.push(Axis::across(&[vec![line]], 1, width - 1).counted_by(&[vec![line, 0]]));
        }
    }
    let below = shapes.len().saturating_sub(1);
    let first = (below > 0)
        .then(|| leading(0))
        .flatten()
        .and_then(|n| usize::try_from(n).ok());
    let Some(n) = first.filter(|n| (2..=shapes.len()).contains(n)) else {
        return axes;
    };
    // A tree's n - 1 edges.
    axes.push(Axis::across(&root, shapes.len() + 1 - n, n - 1).counted_by(&[vec![0, 0]]));
    // n tests of several lines each: all equally long, or each starting like the first.
    let equal: Vec<usize> = (0..below).step_by((below / n).max(1)).collect();
    let alike: Vec<usize> = (0..below)
        .filter(|line| shapes[line + 1] == shapes[1])
        .collect();
    for mut bounds in [equal, alike]
        .into_iter()
        .filter(|starts| starts.len() == n && n < below)
    {
        bounds.push(below);
        let strips = vec![Strip {
            path: Path::new(),
            start: 1,
            bounds,
        }];
        axes.push(Axis {
            length: n,
            strips,
            counts: vec![vec![0, 0]],
        });
    }
    axes
}
