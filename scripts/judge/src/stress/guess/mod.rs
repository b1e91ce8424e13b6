//! Proposes smaller and simpler inputs. It knows nothing of a problem's rules: it guesses at the
//! structure, and the caller's test, which includes the validator, throws out the wrong guesses.

mod axes;
#[cfg(test)]
mod tests;
mod tree;

use std::collections::{BTreeMap, BTreeSet};

use crate::problem::settings::Style;
use crate::support::json::Value;
use tree::{Path, Tree};

/// Calls `fails` on candidates until none helps or it returns an error. Each accepted candidate is
/// shorter than the last, or as long and earlier in byte order, so this ends.
pub fn shrink<E>(
    input: &str,
    style: Style,
    fails: &mut dyn FnMut(&str) -> Result<bool, E>,
) -> Result<(), E> {
    let tree = Tree::parse(input, style);
    let mut shrinker = Shrinker {
        text: tree.to_string(),
        tree,
        fails,
    };
    loop {
        let before = shrinker.text.clone();
        shrinker.cut()?;
        shrinker.lower_numbers()?;
        shrinker.simplify_characters()?;
        if shrinker.text == before && !shrinker.fill_and_cut()? {
            return Ok(());
        }
    }
}

struct Shrinker<'a, E> {
    tree: Tree,
    text: String,
    fails: &'a mut dyn FnMut(&str) -> Result<bool, E>,
}

impl<E> Shrinker<'_, E> {
    fn attempt(&mut self, edit: impl FnOnce(&mut Tree)) -> Result<bool, E> {
        let mut tree = self.tree.clone();
        edit(&mut tree);
        let text = tree.to_string();
        let accepted = (text.len(), &text) < (self.text.len(), &self.text) && (self.fails)(&text)?;
        if accepted {
            (self.tree, self.text) = (tree, text);
        }
        Ok(accepted)
    }

    /// Drops halves along every axis, then quarters, and so on down to single elements.
    fn cut(&mut self) -> Result<(), E> {
        let mut axes = axes::of(&self.tree);
        let mut parts = 2;
        while axes.iter().any(|axis| axis.length >= parts / 2) {
            let (mut index, mut part) = (0, 0);
            while let Some(axis) = axes.get(index) {
                let chunk = axis.length.div_ceil(parts);
                let range = part * chunk..axis.length.min((part + 1) * chunk);
                if range.is_empty() || axis.length < parts / 2 {
                    (index, part) = (index + 1, 0);
                } else if self.attempt(|tree| axis.cut(tree, range))? {
                    axes = axes::of(&self.tree);
                } else {
                    part += 1;
                }
            }
            parts *= 2;
        }
        Ok(())
    }

    /// Moves numbers towards zero: equal ones together, in case that matters, then each alone.
    fn lower_numbers(&mut self) -> Result<(), E> {
        let leaves = self.tree.leaves();
        let mut equal: BTreeMap<i64, Vec<Path>> = BTreeMap::new();
        for path in &leaves {
            if let Some(number) = self.tree.integer(path) {
                equal.entry(number).or_default().push(path.clone());
            }
        }
        let groups = equal
            .values()
            .filter(|paths| paths.len() > 1)
            .map(Vec::as_slice);
        for paths in groups.chain(leaves.chunks(1)) {
            if let Some(number) = self.tree.integer(&paths[0]) {
                self.bisect(paths, number)?;
            } else if let Some(number) = self.tree.decimal(&paths[0]) {
                for simpler in [0.0, number.trunc(), (number * 10.0).trunc() / 10.0] {
                    self.attempt(|tree| {
                        tree.set_number(&paths[0], Value::Number(format!("{simpler:.1}")))
                    })?;
                }
            }
        }
        Ok(())
    }

    fn bisect(&mut self, paths: &[Path], number: i64) -> Result<(), E> {
        let (mut low, mut high) = (0, number.unsigned_abs());
        while low < high {
            // 0 and 1 come first: they are the likeliest answers.
            let middle = if low < 2 { low } else { low + (high - low) / 2 };
            let lower = Value::Int(middle as i64 * number.signum());
            match self.attempt(|tree| {
                paths
                    .iter()
                    .for_each(|path| tree.set_number(path, lower.clone()))
            })? {
                true => high = middle,
                false => low = middle + 1,
            }
        }
        Ok(())
    }

    fn alphabet(&self, words: &[Path]) -> BTreeSet<char> {
        words
            .iter()
            .flat_map(|path| self.tree.at(path).as_str().unwrap_or_default().chars())
            .collect()
    }

    /// Replaces a character with an earlier one: everywhere at once, then in one place.
    fn simplify_characters(&mut self) -> Result<(), E> {
        let words = self.tree.words();
        for from in self.alphabet(&words) {
            for to in simpler(from, &self.alphabet(&words)) {
                let respell =
                    |word: &mut String| *word = word.replace(from, to.encode_utf8(&mut [0; 4]));
                if self.attempt(|tree| tree.edit_words(&words, respell))? {
                    break;
                }
            }
        }
        let alphabet = self.alphabet(&words);
        for path in words.chunks(1) {
            let word = self
                .tree
                .at(&path[0])
                .as_str()
                .unwrap_or_default()
                .to_owned();
            // From the end, so that a replacement of another length moves nothing still to come.
            for (at, from) in word.char_indices().rev() {
                for to in simpler(from, &alphabet) {
                    let respell = |word: &mut String| {
                        word.replace_range(at..at + from.len_utf8(), &to.to_string())
                    };
                    if self.attempt(|tree| tree.edit_words(path, respell))? {
                        break;
                    }
                }
            }
        }
        Ok(())
    }

    /// A way out of a dead end: fills a grid with one character and drops something, in one step.
    fn fill_and_cut(&mut self) -> Result<bool, E> {
        const SMALL: usize = 1000;
        let axes = if self.text.len() <= SMALL {
            axes::of(&self.tree)
        } else {
            Vec::new()
        };
        let grids: BTreeSet<Vec<Path>> = axes.iter().map(|axis| axis.words(&self.tree)).collect();
        for grid in grids.iter().filter(|grid| grid.len() > 1) {
            for fill in self.alphabet(grid) {
                for axis in &axes {
                    for at in [0, axis.length - 1] {
                        let edit = |tree: &mut Tree| {
                            tree.edit_words(grid, |word| {
                                *word = word.chars().map(|_| fill).collect()
                            });
                            axis.cut(tree, at..at + 1);
                        };
                        if self.attempt(edit)? {
                            return Ok(true);
                        }
                    }
                }
            }
        }
        Ok(false)
    }
}

/// A few characters before `c`: the first ones in use, and the first of its kind.
fn simpler(c: char, in_use: &BTreeSet<char>) -> BTreeSet<char> {
    let kind = [('a'..='z'), ('A'..='Z'), ('0'..='9')]
        .into_iter()
        .find(|kind| kind.contains(&c));
    let first_of_kind = kind.into_iter().flat_map(|kind| kind.take(2));
    in_use
        .iter()
        .copied()
        .take(3)
        .chain(first_of_kind)
        .filter(|&other| other < c)
        .collect()
}
