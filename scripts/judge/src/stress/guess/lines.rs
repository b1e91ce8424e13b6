//! Guesses at the counts and axes of an input that is lines of tokens.

use super::axis::{Axis, FEW_ROWS, Guesses};
use super::tree::{Path, Tree};

/// A line with counts has at most so many tokens. The first few lines may be such in any case, and
/// only so many are looked at.
const WIDEST_HEADER: usize = 5;
const EARLY_LINES: usize = 3;
const MOST_HEADERS: usize = 8;

/// The path of the list of lines, as the only one of a slice.
const ALL_LINES: &[Path] = &[Path::new()];

/// Two lines look alike when this is the same for both.
#[derive(Clone, Copy, PartialEq)]
struct Look {
    tokens: usize,
    starts_with_number: bool,
}

struct Lines<'a> {
    tree: &'a Tree,
    looks: Vec<Look>,
}

pub fn guess(tree: &Tree) -> Guesses {
    let lines = Lines::of(tree);
    let counts = lines.header_numbers();
    let mut shared = lines.counted_blocks(&counts);
    shared.extend(lines.columns());
    let mut counted = lines.lists_after_their_count();
    counted.extend(lines.edges_and_tests());
    Guesses {
        counts,
        counted,
        shared,
        single: lines.whole_and_one_by_one(),
    }
}

impl<'a> Lines<'a> {
    fn of(tree: &'a Tree) -> Lines<'a> {
        let mut looks = Vec::new();
        for line in 0..tree.length(&[]) {
            let tokens = tree.length(&[line]);
            let starts_with_number = tokens > 0 && tree.decimal(&[line, 0]).is_some();
            looks.push(Look {
                tokens,
                starts_with_number,
            });
        }
        Lines { tree, looks }
    }

    fn count(&self) -> usize {
        self.looks.len()
    }

    /// The number that a line starts with, if that could be a count.
    fn leading_count(&self, line: usize) -> Option<usize> {
        if self.looks.get(line)?.tokens == 0 {
            return None;
        }
        usize::try_from(self.tree.integer(&[line, 0])?).ok()
    }

    /// The positive numbers on short lines that come early or look unlike the line before: `n`,
    /// `n m`, a later `q`.
    fn header_numbers(&self) -> Vec<Path> {
        let is_header = |&line: &usize| {
            let stands_out = line < EARLY_LINES || self.looks[line] != self.looks[line - 1];
            stands_out && self.looks[line].tokens <= WIDEST_HEADER
        };
        let headers = (0..self.count()).filter(is_header).take(MOST_HEADERS);
        let tokens = headers.flat_map(|line| self.tree.children(&[line]));
        tokens
            .filter(|path| self.tree.integer(path) > Some(0))
            .collect()
    }

    /// The blocks that have as many lines as a count says. One starts right below its count, one
    /// line later, or so that it ends the input.
    fn counted_blocks(&self, counts: &[Path]) -> Vec<Axis> {
        let mut blocks = Vec::new();
        for count in counts {
            let rows = self.tree.integer(count).unwrap_or(0) as usize;
            let below = count[0] + 1;
            for start in [below, below + 1, self.count().saturating_sub(rows)] {
                let block = start..start.saturating_add(rows);
                if start < below || block.end > self.count() || blocks.contains(&block) {
                    continue;
                }
                let are_alike = self.looks[block.clone()]
                    .iter()
                    .all(|look| *look == self.looks[start]);
                if are_alike || block.end == self.count() {
                    blocks.push(block);
                }
            }
        }
        blocks
            .iter()
            .map(|block| Axis::across(ALL_LINES, block.start, block.len()))
            .collect()
    }

    /// The columns of each run of equally wide lines.
    fn columns(&self) -> Vec<Axis> {
        let tree = self.tree;
        let mut rows: Vec<Path> = Vec::new();
        for (line, look) in self.looks.iter().enumerate() {
            // A line of one token is a row of characters.
            rows.push(if look.tokens == 1 {
                vec![line, 0]
            } else {
                vec![line]
            });
        }
        let are_alike = |a: &Path, b: &Path| a.len() == b.len() && tree.length(a) == tree.length(b);
        let mut axes = Vec::new();
        for run in rows.chunk_by(are_alike).take(FEW_ROWS) {
            let width = tree.length(&run[0]);
            // The first line may be a header that happens to be as wide as the rest.
            let starts_the_input = run[0][0] == 0;
            if starts_the_input && run.len() > 1 {
                axes.push(Axis::across(&run[1..], 0, width));
            }
            axes.push(Axis::across(run, 0, width));
        }
        axes
    }

    fn whole_and_one_by_one(&self) -> Vec<Axis> {
        let mut axes = vec![Axis::across(ALL_LINES, 0, self.count())];
        if self.count() <= FEW_ROWS {
            for line in self.tree.children(&[]) {
                axes.push(Axis::along(self.tree, &line));
            }
        }
        axes
    }

    /// The lines of the form `k a1 … ak`.
    fn lists_after_their_count(&self) -> Vec<Axis> {
        let mut axes = Vec::new();
        for (line, look) in self.looks.iter().enumerate().take(FEW_ROWS) {
            if look.tokens > 1 && self.leading_count(line) == Some(look.tokens - 1) {
                let items = Axis::across(&[vec![line]], 1, look.tokens - 1);
                axes.push(items.counted_by(&[vec![line, 0]]));
            }
        }
        axes
    }

    /// What the input's first number n may count, other than n lines: a tree's n - 1 edges, or n
    /// tests of several lines each.
    fn edges_and_tests(&self) -> Vec<Axis> {
        let n = match self.leading_count(0) {
            Some(n) if (2..=self.count()).contains(&n) => n,
            _ => return Vec::new(),
        };
        let first_number = [vec![0, 0]];
        let edges = Axis::across(ALL_LINES, self.count() - (n - 1), n - 1);
        let mut axes = vec![edges.counted_by(&first_number)];

        // The tests are all equally long, or each starts with a line like the first test's.
        let below = self.count() - 1;
        let equally_long: Vec<usize> = (0..below).step_by((below / n).max(1)).collect();
        let starting_alike: Vec<usize> = (0..below)
            .filter(|line| self.looks[line + 1] == self.looks[1])
            .collect();
        for mut bounds in [equally_long, starting_alike] {
            if bounds.len() == n && n < below {
                bounds.push(below);
                axes.push(Axis::of_blocks(1, bounds).counted_by(&first_number));
            }
        }
        axes
    }
}
