//! Builds the values that are left when some of the things that a size counts go.
//!
//! The stages are these, of which the first two are left out if pointers stay unchanged:
//!
//! 1. Edges go that the removal would turn into loops, or into twins in a simple graph.
//! 2. Each pointer gets the new number of its thing's heir.
//! 3. The size is lowered, and each list and text that has an item for each thing loses items.
//!
//! A function here returns `None` if the size no longer exists, as when its test has been dropped.

use std::collections::HashSet;

use super::things::{Size, Things};
use crate::spec::syntax::{Function, Loop, Slot};
use crate::spec::value::{Int, Value};

/// What becomes of the fields that point at things.
#[derive(Clone, Copy, PartialEq)]
pub enum Pointers {
    Renumbered,
    Unchanged,
}

/// Which things the items of a list stand for, if there are fewer items than things.
#[derive(Clone, Copy, PartialEq)]
enum Alignment {
    /// The first ones, as in a row of a triangle.
    Start,
    /// The last ones, as in a list of parents, which leaves out the root.
    End,
}

impl Things<'_> {
    /// The values without each thing that is not its own heir.
    pub fn remove(&self, heirs: &[usize], pointers: Pointers) -> Option<Vec<Value>> {
        let stays: Vec<bool> = (0..heirs.len()).map(|at| heirs[at] == at).collect();
        let mut values = self.values.to_vec();
        let mut edge_loops = Vec::new();
        if pointers == Pointers::Renumbered {
            (values, edge_loops) = self.without_spoilt_edges(values, heirs)?;
            values = self.renumbered(values, heirs, &stays)?;
        }
        self.shortened(values, &stays, &edge_loops)
    }

    /// The first stage. It also returns the loops of the edges, which need no more shortening.
    fn without_spoilt_edges(
        &self,
        mut values: Vec<Value>,
        heirs: &[usize],
    ) -> Option<(Vec<Value>, Vec<usize>)> {
        let description = &self.plan.description;
        let pointers = self.pointers();
        let mut edge_loops = Vec::new();
        for graph in &self.plan.rules.graphs {
            let first_end = graph.ends[0];
            let is_one_list = description.fields[first_end].loops.len() == self.size.path.len() + 1;
            if !is_one_list || !pointers.contains(&first_end) {
                continue;
            }
            let edges = self.edges(graph.ends);
            let stays = surviving_edges(&edges, heirs, &graph.rules);
            let each = &description.loops[graph.over];
            match self.own_size(each) {
                Some(size) => values = Things { size, ..*self }.shortened(values, &stays, &[])?,
                None => self.shorten_loop(&mut values, each, &stays),
            }
            edge_loops.push(graph.over);
        }
        Some((values, edge_loops))
    }

    /// The size that counts a loop of edges, if it is another one: the `m` beside `n`.
    fn own_size(&self, edges: &Loop) -> Option<Size<'_>> {
        let slot = edges.count.name()?;
        let depth = self.plan.description.fields[slot].loops.len();
        if slot == self.size.slot || depth != self.size.path.len() {
            return None;
        }
        Some(Size { slot, ..self.size })
    }

    /// The second stage.
    fn renumbered(
        &self,
        mut values: Vec<Value>,
        heirs: &[usize],
        stays: &[bool],
    ) -> Option<Vec<Value>> {
        let mut new_numbers = Vec::with_capacity(stays.len());
        let mut staying: Int = 0;
        for &stays in stays {
            new_numbers.push(staying);
            staying += Int::from(stays);
        }
        for pointer in self.pointers() {
            let base = self.base(pointer);
            let renumber = |leaf: &Value| {
                let thing = usize::try_from(leaf.number()?.checked_sub(base)?).ok()?;
                let heir = *heirs.get(thing)?;
                Some(new_numbers.get(heir)? + base)
            };
            let list = values[pointer].at_mut(self.size.path)?;
            list.change_leaves(&mut |leaf| {
                if let Some(number) = renumber(leaf) {
                    *leaf = number.into();
                }
            });
        }
        Some(values)
    }

    /// The third stage, for all loops but those that are `done`.
    fn shortened(
        &self,
        mut values: Vec<Value>,
        stays: &[bool],
        done: &[usize],
    ) -> Option<Vec<Value>> {
        let description = &self.plan.description;
        let staying = stays.iter().filter(|&&stays| stays).count();
        *values[self.size.slot].at_mut(self.size.path)? = (staying as Int).into();

        for (id, each) in description.loops.iter().enumerate().rev() {
            let counts_things = self.reaches(each.length) && self.depends_on_size(&each.count);
            if counts_things && !done.contains(&id) {
                self.shorten_loop(&mut values, each, stays);
            }
        }
        for slot in (0..description.fields.len()).filter(|&slot| self.has_letter_for_each(slot)) {
            let texts = values[slot].at_mut(self.size.path)?;
            texts.change_leaves(&mut |text| {
                let letters = text.letters().unwrap_or_default();
                *text = surviving_items(letters, stays, Alignment::End).into();
            });
        }
        Some(values)
    }

    /// Whether a field is a text with a letter for each thing, as a row of a grid is.
    fn has_letter_for_each(&self, slot: Slot) -> bool {
        let Some(pattern) = self.plan.description.fields[slot].pattern() else {
            return false;
        };
        self.reaches(slot) && pattern.lengths().any(|[low, _]| self.depends_on_size(low))
    }

    /// Leaves only the turns that stay, in every field of a loop.
    fn shorten_loop(&self, values: &mut [Value], each: &Loop, stays: &[bool]) {
        let loops_around = self.plan.description.fields[each.length].loops.len();
        let depth = loops_around - self.size.path.len();
        let alignment = if each.count.uses(self.size.slot) {
            Alignment::End
        } else {
            Alignment::Start
        };
        for value in &mut values[each.slots.clone()] {
            if let Some(lists) = value.at_mut(self.size.path) {
                change_at_depth(lists, depth, &mut |list| {
                    *list = surviving_items(list.items(), stays, alignment).into();
                });
            }
        }
    }
}

/// For each edge, whether it stays once its ends are replaced by their heirs.
fn surviving_edges(edges: &[(usize, usize)], heirs: &[usize], rules: &[Function]) -> Vec<bool> {
    let allows_twins = !rules.contains(&Function::Simple);
    let mut seen = HashSet::new();
    let survives = |&(u, v): &(usize, usize)| {
        let becomes_loop = heirs[u] == heirs[v] && u != v;
        let ends = (heirs[u].min(heirs[v]), heirs[u].max(heirs[v]));
        !becomes_loop && (allows_twins || seen.insert(ends))
    };
    edges.iter().map(survives).collect()
}

/// The items whose things stay. Items beyond the last thing stay too.
fn surviving_items<T: Clone>(items: &[T], stays: &[bool], alignment: Alignment) -> Vec<T> {
    let first_thing = match alignment {
        Alignment::Start => 0,
        Alignment::End => stays.len().saturating_sub(items.len()),
    };
    let mut surviving = Vec::new();
    for (thing, item) in (first_thing..).zip(items) {
        if stays.get(thing) != Some(&false) {
            surviving.push(item.clone());
        }
    }
    // Where the root has gone, the next thing takes its place, and so has no item any more.
    let root_has_gone = first_thing == 1 && !stays[0];
    if root_has_gone && !surviving.is_empty() {
        surviving.remove(0);
    }
    surviving
}

/// Calls `change` on each value that is `depth` lists deep.
fn change_at_depth(value: &mut Value, depth: usize, change: &mut impl FnMut(&mut Value)) {
    if depth == 0 {
        change(value);
    } else if let Some(items) = value.items_mut() {
        for item in items {
            change_at_depth(item, depth - 1, change);
        }
    }
}
