//! Moves numbers towards 0, and letters towards the first of their class.

use std::collections::BTreeSet;

use super::{Shrinker, Step};
use crate::spec::generate::roles::Role;
use crate::spec::syntax::{Kind, Slot};
use crate::spec::value::{Int, Value};

impl<E> Shrinker<'_, E> {
    pub fn lower_values(&mut self) -> Step<E> {
        let fields = &self.plan.description.fields;
        let slots = (0..fields.len()).filter(|&slot| !matches!(fields[slot].kind, Kind::Derived));
        let (texts, numbers): (Vec<Slot>, Vec<Slot>) =
            slots.partition(|&slot| self.plan.description.origin(slot).is_text());
        let mut changed = false;
        for &slot in texts.iter().chain(&numbers) {
            changed |= self.clear(slot)?;
        }
        // What makes an input fail is often that two values are equal, so they go down together.
        let is_item = |slot: &Slot| {
            self.plan.roles.of[*slot] != Role::Size
                && !matches!(fields[*slot].kind, Kind::Branch(_))
        };
        let items: Vec<Slot> = numbers.iter().copied().filter(is_item).collect();
        for slots in items.chunks(1).chain([&items[..]]) {
            changed |= self.rank(slots)?;
        }
        changed |= self.rename_letters(&texts)?;
        if changed {
            return Ok(true);
        }
        for &slot in &numbers {
            for path in self.paths(slot) {
                let Some(old) = self.values[slot].at(&path).and_then(Value::number) else {
                    continue;
                };
                changed |= self.descend(old, |values, _, new| {
                    values[slot]
                        .at_mut(&path)
                        .into_iter()
                        .for_each(|leaf| *leaf = new.into());
                })?;
            }
        }
        for old in self.numbers(&items) {
            changed |= self.descend(old, |values, old, new| {
                replace(values, &items, |x| if x == old { new } else { x })
            })?;
            // Or it may be their difference that matters.
            changed |= self.descend(old, |values, old, new| {
                let is_beyond =
                    |x: Int| x.signum() == old.signum() && x.unsigned_abs() >= old.unsigned_abs();
                replace(values, &items, |x| {
                    if is_beyond(x) { x - (old - new) } else { x }
                });
            })?;
        }
        Ok(changed)
    }

    fn numbers(&self, slots: &[Slot]) -> BTreeSet<Int> {
        slots
            .iter()
            .flat_map(|&slot| self.values[slot].numbers())
            .collect()
    }

    /// Makes stretches of a field's numbers or letters the least that they can be.
    fn clear(&mut self, slot: Slot) -> Step<E> {
        let pattern = self.plan.description.fields[slot].pattern();
        let width = |leaf: &Value| {
            leaf.letters()
                .filter(|_| pattern.is_some())
                .map_or(1, <[_]>::len)
        };
        self.halve(
            |this| this.values[slot].leaves().into_iter().map(width).sum(),
            |this, cleared| {
                let (mut values, mut cells) = (this.values.clone(), 0..);
                let mut is_next_cleared =
                    || cells.next().is_some_and(|cell| cleared.contains(&cell));
                values[slot].change_leaves(&mut |leaf| match (pattern, leaf.letters()) {
                    (Some(pattern), Some(text)) => {
                        let least = |at: usize| {
                            pattern
                                .class_at(at, text.len() - 1 - at, text[at].into())
                                .first()
                                .copied()
                        };
                        let letter = |at| {
                            is_next_cleared()
                                .then(|| least(at))
                                .flatten()
                                .unwrap_or(text[at])
                        };
                        *leaf = (0..text.len()).map(letter).collect::<Vec<_>>().into();
                    }
                    _ if is_next_cleared() => *leaf = Value::Small(0),
                    _ => {}
                });
                this.offer(Some(values))
            },
        )
    }

    /// Replaces each number by its rank, which keeps their order and signs.
    fn rank(&mut self, slots: &[Slot]) -> Step<E> {
        let (mut values, mut all) = (self.values.clone(), self.numbers(slots));
        all.insert(0);
        let all = Vec::from_iter(all);
        let rank = |number: Int| all.partition_point(|&other| other < number) as Int;
        replace(&mut values, slots, |number| rank(number) - rank(0));
        self.offer(Some(values))
    }

    /// Replaces a letter everywhere by an earlier one.
    fn rename_letters(&mut self, slots: &[Slot]) -> Step<E> {
        let patterns = slots
            .iter()
            .filter_map(|&slot| self.plan.description.fields[slot].pattern());
        let mut changed = false;
        for class in patterns.flat_map(|pattern| pattern.classes()) {
            let texts = slots
                .iter()
                .flat_map(|&slot| self.values[slot].leaves())
                .filter_map(Value::letters);
            let used: BTreeSet<char> = texts
                .flatten()
                .copied()
                .filter(|c| class.binary_search(c).is_ok())
                .collect();
            for (rank, &old) in used.iter().enumerate() {
                for &new in class
                    .iter()
                    .take(rank + 1)
                    .take(4)
                    .filter(|&&new| new < old)
                {
                    let mut values = self.values.clone();
                    for &slot in slots {
                        values[slot].change_leaves(&mut |leaf| {
                            let letters = leaf.letters().unwrap_or(&[]).iter();
                            *leaf = letters
                                .map(|&c| if c == old { new } else { c })
                                .collect::<Vec<_>>()
                                .into();
                        });
                    }
                    changed |= self.offer(Some(values))?;
                }
            }
        }
        Ok(changed)
    }

    /// Looks for a number nearer to 0 than `old`: first among the smallest, then by ever shorter
    /// steps. `edit` puts a new number in place of the one before.
    fn descend(&mut self, mut old: Int, edit: impl Fn(&mut [Value], Int, Int)) -> Step<E> {
        let (start, sign) = (old, old.signum());
        let mut moves = |old: Int, new: Int| {
            let mut values = self.values.clone();
            edit(&mut values, old, new);
            self.offer(Some(values))
        };
        for small in (0..8)
            .map(|small| sign * small)
            .take_while(|small: &Int| small.unsigned_abs() < start.unsigned_abs())
        {
            if moves(old, small)? {
                return Ok(true);
            }
        }
        let mut step = old / 2;
        while step != 0 {
            if step.unsigned_abs() <= old.unsigned_abs() && moves(old, old - step)? {
                old -= step;
            } else {
                // Even steps keep a number's parity, which failures often depend on.
                step = if step.abs() == 3 { 2 * sign } else { step / 2 };
            }
        }
        Ok(old != start)
    }
}

fn replace(values: &mut [Value], slots: &[Slot], new: impl Fn(Int) -> Int) {
    for &slot in slots {
        values[slot].change_leaves(&mut |leaf| {
            *leaf = leaf
                .number()
                .map_or(Value::Unset, |number| new(number).into())
        });
    }
}
