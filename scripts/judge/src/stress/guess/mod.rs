//! Proposes smaller and simpler inputs where there is no description.
//!
//! It knows nothing of a problem's rules. It reads the input as a `Tree` of lines and tokens, and
//! guesses at the structure. The caller's test includes the validator, which throws out the wrong
//! guesses. Three kinds of edit take turns until none helps:
//!
//! 1. `cut` drops elements along an `Axis`, such as the items of a list together with its count.
//! 2. `lower_numbers` moves numbers towards zero.
//! 3. `simplify_characters` replaces letters with earlier ones.

mod axis;
mod letters;
mod lines;
#[cfg(test)]
mod tests;
mod tree;

use std::collections::BTreeMap;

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
    let text = tree.to_string();
    let mut shrinker = Shrinker { tree, text, fails };
    loop {
        let before = shrinker.text.clone();
        shrinker.cut()?;
        shrinker.lower_numbers()?;
        shrinker.simplify_characters()?;
        let is_stuck = shrinker.text == before;
        if is_stuck && !shrinker.fill_and_cut()? {
            return Ok(());
        }
    }
}

/// It holds the best input so far, as a tree and as text.
struct Shrinker<'a, E> {
    tree: Tree,
    text: String,
    fails: &'a mut dyn FnMut(&str) -> Result<bool, E>,
}

impl<E> Shrinker<'_, E> {
    /// Keeps an edit if it makes the input simpler and the input still fails. Says whether it did.
    fn attempt(&mut self, edit: impl FnOnce(&mut Tree)) -> Result<bool, E> {
        let mut tree = self.tree.clone();
        edit(&mut tree);
        let text = tree.to_string();
        let is_simpler = (text.len(), &text) < (self.text.len(), &self.text);
        if !is_simpler || !(self.fails)(&text)? {
            return Ok(false);
        }
        self.tree = tree;
        self.text = text;
        Ok(true)
    }

    /// Drops halves along every axis, then quarters, and so on down to single elements.
    fn cut(&mut self) -> Result<(), E> {
        let mut axes = axis::all(&self.tree);
        let mut parts = 2;
        while axes.iter().any(|axis| axis.length >= parts / 2) {
            let mut index = 0;
            let mut part = 0;
            while let Some(axis) = axes.get(index) {
                let chunk = axis.length.div_ceil(parts);
                let range = part * chunk..axis.length.min((part + 1) * chunk);
                // An axis that is this short had its single elements tried in an earlier round.
                let is_exhausted = axis.length < parts / 2;
                if range.is_empty() || is_exhausted {
                    index += 1;
                    part = 0;
                } else if self.attempt(|tree| axis.cut(tree, range))? {
                    axes = axis::all(&self.tree);
                } else {
                    part += 1;
                }
            }
            parts *= 2;
        }
        Ok(())
    }

    /// Moves numbers towards zero: equal ones together, in case that matters, and then each alone.
    fn lower_numbers(&mut self) -> Result<(), E> {
        let leaves = self.tree.leaves();
        let mut by_value: BTreeMap<i64, Vec<Path>> = BTreeMap::new();
        for path in &leaves {
            if let Some(number) = self.tree.integer(path) {
                by_value.entry(number).or_default().push(path.clone());
            }
        }
        for equal in by_value.values().filter(|paths| paths.len() > 1) {
            self.lower_together(equal)?;
        }
        for alone in leaves.chunks(1) {
            self.lower_together(alone)?;
        }
        Ok(())
    }

    fn lower_together(&mut self, paths: &[Path]) -> Result<(), E> {
        let first = &paths[0];
        if let Some(number) = self.tree.integer(first) {
            return self.bisect(paths, number);
        }
        if let Some(number) = self.tree.decimal(first) {
            let to_one_place = (number * 10.0).trunc() / 10.0;
            for simpler in [0.0, number.trunc(), to_one_place] {
                let simpler = Value::Number(format!("{simpler:.1}"));
                self.attempt(|tree| tree.set_number(first, simpler))?;
            }
        }
        Ok(())
    }

    /// Looks for the value nearest to zero that still fails, in all these places at once.
    fn bisect(&mut self, paths: &[Path], number: i64) -> Result<(), E> {
        let mut low = 0;
        let mut high = number.unsigned_abs();
        while low < high {
            // 0 and 1 come first, as they are the likeliest answers.
            let middle = if low < 2 { low } else { low + (high - low) / 2 };
            let lower = Value::Int(middle as i64 * number.signum());
            let set_all = |tree: &mut Tree| {
                for path in paths {
                    tree.set_number(path, lower.clone());
                }
            };
            if self.attempt(set_all)? {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        Ok(())
    }
}
