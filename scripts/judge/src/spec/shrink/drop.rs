//! Drops some of the things that a size counts, such as tests, columns or vertices, from every
//! list and text that has one item for each, and renumbers what points at the rest.

use std::collections::{HashMap, HashSet, VecDeque};
use std::ops::Range;

use super::{Shrinker, Step, each_at};
use crate::spec::generate::roles::Role;
use crate::spec::graph::Groups;
use crate::spec::syntax::{Expr, Function, Loop, Slot};
use crate::spec::value::{Int, Value};

/// One value of a size field.
#[derive(Clone, Copy)]
struct Size<'a> {
    slot: Slot,
    path: &'a [usize],
}

impl<E> Shrinker<'_, E> {
    pub fn drop_parts(&mut self) -> Step<E> {
        let (plan, mut changed) = (self.plan, false);
        for (slot, field) in plan.description.fields.iter().enumerate() {
            let is_size = plan.roles.of[slot] == Role::Size;
            let stretches = field.pattern().is_some_and(|pattern| {
                pattern.lengths().any(|[low, high]| low != high) || pattern.steps.len() > 1
            });
            for path in if is_size || stretches {
                self.paths(slot)
            } else {
                Vec::new()
            } {
                changed |= if is_size {
                    self.drop_things(Size { slot, path: &path })?
                } else {
                    self.drop_letters(slot, &path)?
                };
            }
        }
        Ok(changed)
    }

    fn drop_letters(&mut self, slot: Slot, path: &[usize]) -> Step<E> {
        let letters = |this: &Self| {
            this.values[slot]
                .at(path)
                .and_then(Value::letters)
                .unwrap_or(&[])
                .to_vec()
        };
        self.halve(
            |this| letters(this).len(),
            |this, gone| {
                let (mut values, mut text) = (this.values.clone(), letters(this));
                text.drain(gone);
                values[slot]
                    .at_mut(path)
                    .into_iter()
                    .for_each(|old| *old = text.clone().into());
                this.offer(Some(values))
            },
        )
    }

    fn drop_things(&mut self, size: Size) -> Step<E> {
        let has_pointers = self.pointers(size).next().is_some();
        let mut changed = self.halve(
            |this| this.count(size),
            |this, gone| {
                let heirs = this.heirs(size, gone);

                Ok(this.offer(this.merged(size, &heirs, true))?
                    || (has_pointers && this.offer(this.merged(size, &heirs, false))?))
            },
        )?;
        let pairs: Vec<Slot> = self
            .pointers(size)
            .filter(|&slot| self.plan.roles.is_first(slot))
            .collect();
        for ends in pairs.into_iter().map(|first| [first, first + 1]) {
            changed |= self.halve(
                |this| this.edges(size, ends).len(),
                |this, contracted| {
                    let mut groups = Groups::new(this.count(size));
                    this.edges(size, ends)[contracted]
                        .iter()
                        .for_each(|&(u, v)| _ = groups.join(u, v));
                    let mut firsts = HashMap::new();
                    let first = |vertex| *firsts.entry(groups.leader(vertex)).or_insert(vertex);
                    let heirs: Vec<usize> = (0..this.count(size)).map(first).collect();
                    this.offer(this.merged(size, &heirs, true))
                },
            )?;
        }
        Ok(changed)
    }

    /// None where the size is far more than the input could list. Lowering it does the rest.
    fn count(&self, size: Size) -> usize {
        let count = self.values[size.slot].at(size.path).and_then(Value::number);
        count
            .filter(|count| (0..=100 + 4 * self.bytes as Int).contains(count))
            .unwrap_or(0) as usize
    }

    /// Whether `expr` follows the size, by its name or by the counter of a loop that does.
    fn follows(&self, expr: &Expr, size: Size) -> bool {
        let counts = |each: &Loop, name| each.counter() == name && each.count.uses(size.slot);
        let loops = &self.plan.description.loops;
        expr.names()
            .into_iter()
            .any(|name| name == size.slot || loops.iter().any(|each| counts(each, name)))
    }

    /// The fields whose values are the things that the size counts.
    fn pointers(&self, size: Size) -> impl Iterator<Item = Slot> {
        let fields = &self.plan.description.fields;
        let is_bound = move |slot: Slot| {
            fields[slot]
                .range()
                .is_some_and(|(_, high)| self.follows(high, size))
        };
        (size.slot + 1..fields.len()).filter(move |&slot| {
            let is_inside = fields[slot].loops.starts_with(&fields[size.slot].loops);
            is_inside
                && self.plan.roles.of[slot] == Role::Index
                && (is_bound(slot) || (self.plan.roles.second[slot] && is_bound(slot - 1)))
        })
    }

    /// The number of the first thing: 0 where the last is one below the size.
    fn base(&self, pointer: Slot) -> Int {
        let first = pointer - usize::from(self.plan.roles.second[pointer]);
        let range = self.plan.description.fields[first].range();
        let from_zero = |(low, high): (&Expr, &Expr)| {
            low.constant() == Some(0) && high.shifted_name().is_some_and(|(_, shift)| shift < 0)
        };
        Int::from(!range.is_some_and(from_zero))
    }

    /// The things that a field points at, from 0.
    fn targets(&self, size: Size, pointer: Slot) -> Vec<Option<usize>> {
        let (base, count) = (self.base(pointer), self.count(size));
        let numbers = self.values[pointer]
            .at(size.path)
            .into_iter()
            .flat_map(Value::numbers);
        numbers
            .map(|number| {
                usize::try_from(number.saturating_sub(base))
                    .ok()
                    .filter(|&thing| thing < count)
            })
            .collect()
    }

    fn edges(&self, size: Size, [u, v]: [Slot; 2]) -> Vec<(usize, usize)> {
        self.targets(size, u)
            .into_iter()
            .zip(self.targets(size, v))
            .filter_map(|(u, v)| u.zip(v))
            .collect()
    }

    /// For each thing, the one that takes its place: itself if it stays, else the nearest along
    /// edges and parents that does, else its neighbour in order.
    fn heirs(&self, size: Size, gone: Range<usize>) -> Vec<usize> {
        let count = self.count(size);
        let mut next = vec![Vec::new(); count];
        for pointer in self.pointers(size) {
            if let Some(graph) = self
                .plan
                .rules
                .graphs
                .iter()
                .find(|graph| graph.ends.contains(&pointer))
            {
                let other = graph.ends[usize::from(graph.ends[0] == pointer)];
                self.edges(size, [pointer, other])
                    .into_iter()
                    .for_each(|(u, v)| next[u].push(v));
            } else if !self.plan.roles.is_first(pointer) && !self.plan.roles.second[pointer] {
                // A list of parents leaves out the root.
                let parents = self.targets(size, pointer);
                let children = (count.saturating_sub(parents.len())..count)
                    .filter(|_| parents.len() + 1 >= count);
                children.zip(&parents).for_each(|(child, parent)| {
                    parent.iter().for_each(|&parent| next[parent].push(child))
                });
            }
        }
        let mut heirs: Vec<Option<usize>> = (0..count)
            .map(|thing| Some(thing).filter(|thing| !gone.contains(thing)))
            .collect();
        let mut queue: VecDeque<usize> = heirs.iter().flatten().copied().collect();
        while let Some(thing) = queue.pop_front() {
            for &other in &next[thing] {
                if heirs[other].is_none() {
                    heirs[other] = heirs[thing];
                    queue.push_back(other);
                }
            }
        }
        heirs
            .into_iter()
            .map(|heir| heir.unwrap_or(gone.start.checked_sub(1).unwrap_or(gone.end)))
            .collect()
    }

    /// Without each thing that is not its own heir. Pointers follow only if `renumbered`.
    fn merged(&self, size: Size, heirs: &[usize], renumbered: bool) -> Option<Vec<Value>> {
        let (fields, loops) = (&self.plan.description.fields, &self.plan.description.loops);
        let stays: Vec<bool> = heirs
            .iter()
            .enumerate()
            .map(|(thing, &heir)| heir == thing)
            .collect();
        let (mut values, mut done) = (self.values.clone(), Vec::new());
        if renumbered {
            // Edges that have become loops go, and so do those that have become twins.
            for graph in &self.plan.rules.graphs {
                if fields[graph.ends[0]].loops.len() != size.path.len() + 1
                    || !self.pointers(size).any(|slot| slot == graph.ends[0])
                {
                    continue;
                }
                let (mut seen, simple) = (HashSet::new(), graph.rules.contains(&Function::Simple));
                let is_kept = |&(u, v): &(usize, usize)| {
                    let (a, b) = (heirs[u].min(heirs[v]), heirs[u].max(heirs[v]));
                    (a != b || u == v) && (!simple || seen.insert((a, b)))
                };
                let kept: Vec<bool> = self.edges(size, graph.ends).iter().map(is_kept).collect();
                match loops[graph.over].count.name().filter(|&slot| {
                    slot != size.slot && fields[slot].loops.len() == size.path.len()
                }) {
                    Some(slot) => self.keep(&mut values, Size { slot, ..size }, &kept, &[])?,
                    None => self.keep_turns(&mut values, &loops[graph.over], size, &kept),
                }
                done.push(graph.over);
            }
            let ranks: Vec<Int> = stays
                .iter()
                .scan(0, |rank, &stays| {
                    Some(std::mem::replace(rank, *rank + Int::from(stays)))
                })
                .collect();
            for pointer in self.pointers(size) {
                let base = self.base(pointer);
                values[pointer]
                    .at_mut(size.path)?
                    .change_leaves(&mut |leaf| {
                        let thing = leaf
                            .number()
                            .and_then(|number| usize::try_from(number.checked_sub(base)?).ok());
                        if let Some(rank) = thing.and_then(|thing| ranks.get(*heirs.get(thing)?)) {
                            *leaf = (rank + base).into();
                        }
                    });
            }
        }
        self.keep(&mut values, size, &stays, &done).map(|()| values)
    }

    /// Lowers the size to the things that stay, and leaves only those in all that it counts.
    fn keep(&self, values: &mut [Value], size: Size, stays: &[bool], done: &[usize]) -> Option<()> {
        let (fields, loops) = (&self.plan.description.fields, &self.plan.description.loops);
        *values[size.slot].at_mut(size.path)? =
            (stays.iter().filter(|&&stays| stays).count() as Int).into();
        let is_inside = |slot: Slot| fields[slot].loops.starts_with(&fields[size.slot].loops);
        for (id, each) in loops.iter().enumerate().rev() {
            if !done.contains(&id) && is_inside(each.length) && self.follows(&each.count, size) {
                self.keep_turns(values, each, size, stays);
            }
        }
        for slot in (0..fields.len()).filter(|&slot| is_inside(slot)) {
            if fields[slot]
                .pattern()
                .is_some_and(|pattern| pattern.lengths().any(|[low, _]| self.follows(low, size)))
            {
                values[slot].at_mut(size.path)?.change_leaves(&mut |text| {
                    *text = kept(text.letters().unwrap_or(&[]), stays, true).into()
                });
            }
        }
        Some(())
    }

    fn keep_turns(&self, values: &mut [Value], each: &Loop, size: Size, stays: &[bool]) {
        let depth = self.plan.description.fields[each.length].loops.len() - size.path.len();
        let at_end = each.count.uses(size.slot);
        for value in values[each.slots.clone()]
            .iter_mut()
            .filter_map(|value| value.at_mut(size.path))
        {
            each_at(value, depth, &mut |list| {
                *list = kept(list.items(), stays, at_end).into()
            });
        }
    }
}

/// Fewer items than things stand for the last ones if `at_end`, as parents do, else for the first.
fn kept<T: Clone>(items: &[T], stays: &[bool], at_end: bool) -> Vec<T> {
    let (missing, gone) = (
        stays.len().saturating_sub(items.len()),
        stays.iter().filter(|&&stays| !stays).count(),
    );
    let stays = stays[if at_end { missing } else { 0 }..]
        .iter()
        .chain(std::iter::repeat(&true));
    let mut kept: Vec<T> = items
        .iter()
        .zip(stays)
        .filter(|(_, stays)| **stays)
        .map(|(item, _)| item.clone())
        .collect();
    // Where the root has gone, the next thing takes its place, and has no item.
    if at_end && missing == 1 {
        kept.drain(..kept.len().saturating_sub(items.len().saturating_sub(gone)));
    }
    kept
}
