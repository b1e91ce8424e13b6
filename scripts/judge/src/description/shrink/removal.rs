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
use crate::description::syntax::{Expr, Function, Loop, Slot};
use crate::description::value::{Int, Value};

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

/// The values without each thing that is not its own heir.
pub fn remove(things: &Things, heirs: &[usize], pointers: Pointers) -> Option<Vec<Value>> {
    let stays: Vec<bool> = (0..heirs.len()).map(|at| heirs[at] == at).collect();
    let mut values = things.values.to_vec();
    let mut edge_loops = Vec::new();
    if pointers == Pointers::Renumbered {
        (values, edge_loops) = without_spoilt_edges(things, values, heirs)?;
        values = renumbered(things, values, heirs, &stays)?;
    }
    shortened(things, values, &stays, &edge_loops)
}

/// The first stage. It also returns the loops of the edges, which need no more shortening.
fn without_spoilt_edges(
    things: &Things,
    mut values: Vec<Value>,
    heirs: &[usize],
) -> Option<(Vec<Value>, Vec<usize>)> {
    let mut edge_loops = Vec::new();
    for graph in &things.plan.rules.graphs {
        let each = &things.plan.syntax.loops[graph.over];
        let first_end = graph.ends[0];
        if list_depth(things, first_end) != Some(1) || !things.pointers().contains(&first_end) {
            continue;
        }
        let edges = things.edge_of_each_turn(graph.ends);
        let edge_stays = surviving_edges(&edges, heirs, &graph.rules);
        match edges_as_things(things, each) {
            Some(edges) => values = shortened(&edges, values, &edge_stays, &[])?,
            None => shorten_loop(things, &mut values, each, &edge_stays),
        }
        edge_loops.push(graph.over);
    }
    Some((values, edge_loops))
}

/// In how many more loops a field is than the size: 0 beside it, and 1 for a list after it.
fn list_depth(things: &Things, slot: Slot) -> Option<usize> {
    let loops = things.plan.syntax.fields[slot].loops.len();
    loops.checked_sub(things.size.path.len())
}

/// Edges that have a size of their own, the `m` beside `n`, are the things of that size. They
/// are dropped as any things are, which also lowers `m`. A tree's `n-1` edges have none.
fn edges_as_things<'a>(things: &Things<'a>, edges: &Loop) -> Option<Things<'a>> {
    let slot = edges.count.name()?;
    if slot == things.size.slot || list_depth(things, slot) != Some(0) {
        return None;
    }
    let size = Size {
        slot,
        ..things.size
    };
    Some(Things { size, ..*things })
}

/// The second stage.
fn renumbered(
    things: &Things,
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
    for pointer in things.pointers() {
        let base = things.base(pointer);
        let renumber = |leaf: &Value| {
            let thing = usize::try_from(leaf.number()?.checked_sub(base)?).ok()?;
            let heir = *heirs.get(thing)?;
            Some(new_numbers.get(heir)? + base)
        };
        let list = values[pointer].at_mut(things.size.path)?;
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
    things: &Things,
    mut values: Vec<Value>,
    stays: &[bool],
    done: &[usize],
) -> Option<Vec<Value>> {
    let syntax = &things.plan.syntax;
    let staying = stays.iter().filter(|&&stays| stays).count();
    *values[things.size.slot].at_mut(things.size.path)? = (staying as Int).into();

    for (id, each) in syntax.loops.iter().enumerate().rev() {
        let counts_things = things.reaches(each.length) && things.depends_on_size(&each.count);
        if counts_things && !done.contains(&id) {
            shorten_loop(things, &mut values, each, stays);
        }
    }
    for (slot, value) in values.iter_mut().enumerate() {
        let Some(length) = length_by_size(things, slot) else {
            continue;
        };
        let alignment = alignment(things, length);
        let texts = value.at_mut(things.size.path)?;
        texts.change_leaves(&mut |text| {
            let letters = text.letters().unwrap_or_default();
            *text = surviving_items(letters, stays, alignment).into();
        });
    }
    Some(values)
}

/// The length in a pattern that gives it a letter for each thing, as in a row of a grid.
fn length_by_size<'a>(things: &Things<'a>, slot: Slot) -> Option<&'a Expr> {
    let pattern = things.plan.syntax.fields[slot].pattern()?;
    let mut lengths = pattern.lengths().map(|[low, _]| low);
    lengths.find(|length| things.reaches(slot) && things.depends_on_size(length))
}

/// A count such as `n-1` leaves out the first things, and a counter such as `i` the last.
fn alignment(things: &Things, count: &Expr) -> Alignment {
    if count.uses(things.size.slot) {
        Alignment::End
    } else {
        Alignment::Start
    }
}

/// Leaves only the turns that stay, in every field of a loop.
fn shorten_loop(things: &Things, values: &mut [Value], each: &Loop, stays: &[bool]) {
    let depth = list_depth(things, each.length).unwrap_or(0);
    let alignment = alignment(things, &each.count);
    for value in &mut values[each.slots.clone()] {
        if let Some(lists) = value.at_mut(things.size.path) {
            change_at_depth(lists, depth, &mut |list| {
                *list = surviving_items(list.items(), stays, alignment).into();
            });
        }
    }
}

/// For each edge, whether it stays once its ends are replaced by their heirs.
fn surviving_edges(
    edges: &[Option<(usize, usize)>],
    heirs: &[usize],
    rules: &[Function],
) -> Vec<bool> {
    let allows_twins = !rules.contains(&Function::Simple);
    let mut seen = HashSet::new();
    let survives = |edge: &Option<(usize, usize)>| {
        let Some((u, v)) = *edge else {
            return true;
        };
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
