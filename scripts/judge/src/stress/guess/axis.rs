//! The directions in which an input might be cut, each with the counts to mend.
//!
//! In this input, one axis runs down the rows and is counted by the 2. Another runs along both
//! rows at once, as their columns, and is counted by the 3:
//!
//! ```text
//! 2 3
//! 1 2 3
//! 4 5 6
//! ```

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use super::lines;
use super::tree::{Path, Tree};
use crate::problem::settings::Style;
use crate::support::json::Value;

/// With more rows than this, a row is only cut along with its neighbours.
pub const FEW_ROWS: usize = 32;

/// The elements `0..length` of one or more lists or strings, which are dropped together.
#[derive(Clone)]
pub struct Axis {
    pub length: usize,
    strips: Vec<Strip>,
    /// The numbers that fall by one for each dropped element.
    counts: Vec<Path>,
}

/// The part of one list or string that an axis runs along.
#[derive(Clone)]
struct Strip {
    path: Path,
    start: usize,
    /// Where each element begins and the last one ends, if they are not one item each.
    bounds: Vec<usize>,
}

/// What the layout of an input suggests.
#[derive(Default)]
pub struct Guesses {
    /// The numbers that may be the length of something.
    pub counts: Vec<Path>,
    /// The axes that know their count already.
    pub counted: Vec<Axis>,
    /// The axes that may share their count with others of the same length.
    pub shared: Vec<Axis>,
    /// The axes that are only cut on their own, such as one row.
    pub single: Vec<Axis>,
}

impl Axis {
    /// It runs along all these lists or strings, from `start` on.
    pub fn across(paths: &[Path], start: usize, length: usize) -> Axis {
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

    /// It runs along the whole of one list or string.
    pub fn along(tree: &Tree, path: &Path) -> Axis {
        Axis::across(std::slice::from_ref(path), 0, tree.length(path))
    }

    /// Its elements are blocks of lines. `bounds` has the start of each and the end of the last,
    /// counted from the line `start`.
    pub fn of_blocks(start: usize, bounds: Vec<usize>) -> Axis {
        let path = Path::new();
        Axis {
            length: bounds.len() - 1,
            strips: vec![Strip {
                path,
                start,
                bounds,
            }],
            counts: Vec::new(),
        }
    }

    pub fn counted_by(&self, counts: &[Path]) -> Axis {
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
        // Deeper strips come first, while their paths still hold.
        let mut strips: Vec<&Strip> = self.strips.iter().collect();
        strips.sort_by_key(|strip| Reverse(strip.path.len()));
        for strip in strips {
            let dropped = strip.place(range.start)..strip.place(range.end);
            tree.remove(&strip.path, dropped);
        }
    }

    fn runs_down_the_lines(&self) -> bool {
        self.strips.iter().any(|strip| strip.path.is_empty())
    }
}

impl Strip {
    /// The index of the item at which an element begins.
    fn place(&self, element: usize) -> usize {
        self.start + self.bounds.get(element).unwrap_or(&element)
    }
}

/// All axes of an input. The likeliest come first, which are those that mend a count.
pub fn all(tree: &Tree) -> Vec<Axis> {
    let guesses = match tree.style {
        Style::Function => guess_from_arguments(tree),
        Style::Stdin => lines::guess(tree),
    };
    let mut uncounted = guesses.shared.clone();
    uncounted.extend(joint_axes(&guesses.shared));
    uncounted.extend(guesses.single);
    uncounted.retain(|axis| axis.length > 0);

    let mut axes = guesses.counted;
    for axis in &uncounted {
        let mut fitting = guesses.counts.clone();
        fitting.retain(|path| tree.integer(path) == Some(axis.length as i64));
        for count in fitting.chunks(1) {
            axes.push(axis.counted_by(count));
        }
        if fitting.len() > 1 {
            axes.push(axis.counted_by(&fitting));
        }
    }
    axes.extend(uncounted);
    axes
}

/// Joins the axes of each length. A square grid, or parallel arrays, lose an element in every
/// direction at once.
fn joint_axes(shared: &[Axis]) -> Vec<Axis> {
    let mut by_length: BTreeMap<usize, Axis> = BTreeMap::new();
    for axis in shared {
        let joint = by_length
            .entry(axis.length)
            .or_insert(Axis::across(&[], 0, axis.length));
        // Only the first block of lines is taken, as cutting it would move any other.
        if !(axis.runs_down_the_lines() && joint.runs_down_the_lines()) {
            joint.strips.extend_from_slice(&axis.strips);
        }
    }
    let mut joints: Vec<Axis> = by_length.into_values().collect();
    for joint in &mut joints {
        joint.strips.sort_by(|a, b| a.path.cmp(&b.path));
        joint.strips.dedup_by(|a, b| a.path == b.path);
    }
    joints
}

/// Any argument may be a count. Each has an axis at every depth at which its lists are equally long.
fn guess_from_arguments(tree: &Tree) -> Guesses {
    let mut guesses = Guesses {
        counts: tree.children(&[]),
        ..Guesses::default()
    };
    for argument in tree.children(&[]) {
        let mut level = vec![argument];
        while let Some(first) = level.first() {
            let length = tree.length(first);
            if level.iter().all(|path| tree.length(path) == length) {
                guesses.shared.push(Axis::across(&level, 0, length));
            }
            if (2..=FEW_ROWS).contains(&level.len()) {
                guesses
                    .single
                    .extend(level.iter().map(|row| Axis::along(tree, row)));
            }
            level = level.iter().flat_map(|path| tree.children(path)).collect();
        }
    }
    guesses
}
