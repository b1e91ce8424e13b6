//! The edits that change the letters of words and grids.

use std::collections::BTreeSet;
use std::slice;

use super::Shrinker;
use super::axis::{self, Axis};
use super::tree::{Path, Tree};

/// `fill_and_cut` has many candidates, so it is tried only on inputs of up to this many bytes.
const MOST_BYTES_TO_FILL: usize = 1000;

impl<E> Shrinker<'_, E> {
    /// Replaces a character with an earlier one: everywhere at once, and then in one place.
    pub(super) fn simplify_characters(&mut self) -> Result<(), E> {
        let words = self.tree.words();
        for from in self.alphabet(&words) {
            self.replace_everywhere(from, &words)?;
        }
        let alphabet = self.alphabet(&words);
        for path in &words {
            self.replace_one_by_one(path, &alphabet)?;
        }
        Ok(())
    }

    fn replace_everywhere(&mut self, from: char, words: &[Path]) -> Result<(), E> {
        for to in simpler(from, &self.alphabet(words)) {
            let respell = |word: &mut String| *word = word.replace(from, &to.to_string());
            if self.attempt(|tree| tree.edit_words(words, respell))? {
                break;
            }
        }
        Ok(())
    }

    fn replace_one_by_one(&mut self, path: &Path, alphabet: &BTreeSet<char>) -> Result<(), E> {
        let word = self.tree.at(path).as_str().unwrap_or_default().to_owned();
        // From the end, so that a replacement of another length moves nothing still to come.
        for (at, from) in word.char_indices().rev() {
            for to in simpler(from, alphabet) {
                let respell = |word: &mut String| {
                    word.replace_range(at..at + from.len_utf8(), &to.to_string());
                };
                if self.attempt(|tree| tree.edit_words(slice::from_ref(path), respell))? {
                    break;
                }
            }
        }
        Ok(())
    }

    /// A way out of a dead end: fills a grid with one character and drops something, in one step.
    /// Says whether that helped.
    pub(super) fn fill_and_cut(&mut self) -> Result<bool, E> {
        if self.text.len() > MOST_BYTES_TO_FILL {
            return Ok(false);
        }
        let axes = axis::all(&self.tree);
        let grids: BTreeSet<Vec<Path>> = axes.iter().map(|axis| axis.words(&self.tree)).collect();
        for grid in grids.iter().filter(|rows| rows.len() > 1) {
            for letter in self.alphabet(grid) {
                if self.fill_and_drop_an_end(grid, letter, &axes)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    fn fill_and_drop_an_end(
        &mut self,
        grid: &[Path],
        letter: char,
        axes: &[Axis],
    ) -> Result<bool, E> {
        let fill = |row: &mut String| *row = letter.to_string().repeat(row.chars().count());
        for axis in axes {
            for end in [0, axis.length - 1] {
                let edit = |tree: &mut Tree| {
                    tree.edit_words(grid, fill);
                    axis.cut(tree, end..end + 1);
                };
                if self.attempt(edit)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    fn alphabet(&self, words: &[Path]) -> BTreeSet<char> {
        let words = words.iter().filter_map(|path| self.tree.at(path).as_str());
        words.flat_map(str::chars).collect()
    }
}

/// A few characters that come before this one: the first three in use, and the first two of its kind.
fn simpler(letter: char, in_use: &BTreeSet<char>) -> BTreeSet<char> {
    let mut simpler: BTreeSet<char> = in_use.iter().copied().take(3).collect();
    for kind in ['a'..='z', 'A'..='Z', '0'..='9'] {
        if kind.contains(&letter) {
            simpler.extend(kind.take(2));
        }
    }
    simpler.retain(|&other| other < letter);
    simpler
}
