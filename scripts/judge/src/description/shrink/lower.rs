//! The edits that move numbers towards 0, and letters towards the first of their class. The
//! generator brings a 0 back into its range. A size is lowered like any number, and the generator
//! then cuts its lists off at the end.

use std::collections::BTreeSet;
use std::ops::Range;

use super::shrinker::{Progress, Shrinker};
use crate::description::plan::Plan;
use crate::description::plan::roles::Role;
use crate::description::syntax::pattern::Pattern;
use crate::description::syntax::{Kind, Slot};
use crate::description::value::{Int, Value};

/// A number is first replaced by each of so many numbers from 0 on.
const SMALL_NUMBERS: Int = 8;
/// A letter is replaced by at most so many letters from the start of its class.
const FIRST_LETTERS: usize = 4;

/// The fields whose values can be lowered, by what they hold.
#[derive(Default)]
struct Lowerable {
    texts: Vec<Slot>,
    numbers: Vec<Slot>,
    /// The numbers that are neither a size nor the choice of an `either`.
    items: Vec<Slot>,
}

/// Edits that change many values at once come first. The others take several candidates for
/// each number, so they wait until nothing else helps.
pub fn lower_values(shrinker: &mut Shrinker) -> Progress {
    let fields = lowerable(shrinker.plan);
    Ok(lower_many_at_once(shrinker, &fields)? || lower_one_by_one(shrinker, &fields)?)
}

fn lowerable(plan: &Plan) -> Lowerable {
    let syntax = &plan.syntax;
    let mut lowerable = Lowerable::default();
    for (slot, field) in syntax.fields.iter().enumerate() {
        if matches!(field.kind, Kind::Derived) {
            continue;
        }
        if syntax.origin(slot).is_text() {
            lowerable.texts.push(slot);
            continue;
        }
        lowerable.numbers.push(slot);
        if plan.roles.of[slot] != Role::Size && !matches!(field.kind, Kind::Branch(_)) {
            lowerable.items.push(slot);
        }
    }
    lowerable
}

fn lower_many_at_once(shrinker: &mut Shrinker, fields: &Lowerable) -> Progress {
    let mut progress = false;
    for &slot in fields.texts.iter().chain(&fields.numbers) {
        progress |= clear_stretches(shrinker, slot)?;
    }
    for &slot in &fields.items {
        progress |= replace_by_ranks(shrinker, &[slot])?;
    }
    // An input often fails because values of two fields are equal, which this keeps.
    progress |= replace_by_ranks(shrinker, &fields.items)?;
    progress |= rename_letters(shrinker, &fields.texts)?;
    Ok(progress)
}

fn lower_one_by_one(shrinker: &mut Shrinker, fields: &Lowerable) -> Progress {
    let mut progress = false;
    for &slot in &fields.numbers {
        for path in shrinker.paths(slot) {
            progress |= lower_alone(shrinker, slot, &path)?;
        }
    }
    for number in numbers_in(&shrinker.values, &fields.items) {
        progress |= lower_with_its_equals(shrinker, number, &fields.items)?;
        progress |= lower_with_all_beyond(shrinker, number, &fields.items)?;
    }
    Ok(progress)
}

/// Makes stretches of a field's cells the least that they can be. A cell is a letter where the
/// field is a pattern, and otherwise a whole value.
fn clear_stretches(shrinker: &mut Shrinker, slot: Slot) -> Progress {
    let pattern = shrinker.plan.syntax.fields[slot].pattern();
    let cells = |shrinker: &Shrinker| {
        let leaves = shrinker.values[slot].leaves();
        match pattern {
            Some(_) => leaves.iter().map(|text| text.length()).sum(),
            None => leaves.len(),
        }
    };
    let clear = |shrinker: &mut Shrinker, stretch: Range<usize>| {
        shrinker.offer_edit(|values| match pattern {
            Some(pattern) => clear_letters(&mut values[slot], pattern, stretch),
            None => clear_values(&mut values[slot], stretch),
        })
    };
    shrinker.try_stretches(cells, clear)
}

/// Replaces each number by its rank, which keeps order and signs: `-70 5 900` gives `-1 1 2`.
fn replace_by_ranks(shrinker: &mut Shrinker, slots: &[Slot]) -> Progress {
    let mut numbers = numbers_in(&shrinker.values, slots);
    numbers.insert(0);
    let sorted = Vec::from_iter(numbers);
    let rank = |number: Int| sorted.partition_point(|&other| other < number) as Int;
    shrinker.offer_edit(|values| change_numbers(values, slots, |number| rank(number) - rank(0)))
}

/// Replaces each letter, in all texts at once, by an earlier one of its class.
fn rename_letters(shrinker: &mut Shrinker, slots: &[Slot]) -> Progress {
    let fields = &shrinker.plan.syntax.fields;
    let patterns = slots.iter().filter_map(|&slot| fields[slot].pattern());
    let mut progress = false;
    for class in patterns.flat_map(Pattern::classes) {
        for (rank, old) in letters_in(&shrinker.values, slots, class)
            .into_iter()
            .enumerate()
        {
            let firsts = class.iter().take(FIRST_LETTERS.min(rank + 1));
            for &new in firsts.filter(|&&new| new < old) {
                progress |=
                    shrinker.offer_edit(|values| replace_letter(values, slots, old, new))?;
            }
        }
    }
    Ok(progress)
}

fn lower_alone(shrinker: &mut Shrinker, slot: Slot, path: &[usize]) -> Progress {
    let Some(number) = shrinker.values[slot].at(path).and_then(Value::number) else {
        return Ok(false);
    };
    descend(shrinker, number, |values, _, new| {
        if let Some(leaf) = values[slot].at_mut(path) {
            *leaf = new.into();
        }
    })
}

/// Lowers a number wherever it occurs, for an input that fails because of a tie.
fn lower_with_its_equals(shrinker: &mut Shrinker, number: Int, slots: &[Slot]) -> Progress {
    descend(shrinker, number, |values, old, new| {
        change_numbers(values, slots, |x| if x == old { new } else { x });
    })
}

/// Lowers a number and all that are further from 0 by the same amount, for an input that fails
/// because of a difference.
fn lower_with_all_beyond(shrinker: &mut Shrinker, number: Int, slots: &[Slot]) -> Progress {
    descend(shrinker, number, |values, old, new| {
        change_numbers(values, slots, |x| {
            let is_beyond = x.signum() == old.signum() && x.unsigned_abs() >= old.unsigned_abs();
            if is_beyond { x - (old - new) } else { x }
        });
    })
}

/// Looks for a number nearer to 0 than `start`: first among the smallest, and then by ever
/// shorter steps. `edit` gets the values, the number that they hold now, and the new one.
fn descend(shrinker: &mut Shrinker, start: Int, edit: impl Fn(&mut [Value], Int, Int)) -> Progress {
    let mut try_move = |old: Int, new: Int| shrinker.offer_edit(|values| edit(values, old, new));
    let sign = start.signum();
    for small in 0..start.saturating_abs().min(SMALL_NUMBERS) {
        if try_move(start, sign * small)? {
            return Ok(true);
        }
    }

    let mut number = start;
    let mut step = start / 2;
    while step != 0 {
        let stays_on_its_side = step.unsigned_abs() <= number.unsigned_abs();
        if stays_on_its_side && try_move(number, number - step)? {
            number -= step;
        } else if step.abs() == 3 {
            // A step of 2 is never skipped. It keeps the parity, which failures often need.
            step = 2 * sign;
        } else {
            step /= 2;
        }
    }
    Ok(number != start)
}

fn numbers_in(values: &[Value], slots: &[Slot]) -> BTreeSet<Int> {
    let values = slots.iter().map(|&slot| &values[slot]);
    values.flat_map(Value::numbers).collect()
}

/// The letters of a class that the texts of these fields use.
fn letters_in(values: &[Value], slots: &[Slot], class: &[char]) -> BTreeSet<char> {
    let texts = slots.iter().flat_map(|&slot| values[slot].leaves());
    let letters = texts.filter_map(Value::letters).flatten().copied();
    letters
        .filter(|letter| class.binary_search(letter).is_ok())
        .collect()
}

/// Sets a stretch of the leaves to 0. Where that is no legal value, the generator takes the least.
fn clear_values(value: &mut Value, stretch: Range<usize>) {
    let mut cell = 0;
    value.change_leaves(&mut |leaf| {
        if stretch.contains(&cell) {
            *leaf = Value::Small(0);
        }
        cell += 1;
    });
}

/// Sets a stretch of the letters, counted through all texts, to the first of their class.
fn clear_letters(texts: &mut Value, pattern: &Pattern, stretch: Range<usize>) {
    let mut cell = 0;
    texts.change_leaves(&mut |text| {
        let mut letters = text.letters().unwrap_or_default().to_vec();
        let length = letters.len();
        for (before, letter) in letters.iter_mut().enumerate() {
            if stretch.contains(&cell) {
                let class = pattern.class_at(before, length - 1 - before, u32::from(*letter));
                *letter = *class.first().unwrap_or(letter);
            }
            cell += 1;
        }
        *text = letters.into();
    });
}

fn replace_letter(values: &mut [Value], slots: &[Slot], old: char, new: char) {
    for &slot in slots {
        values[slot].change_leaves(&mut |text| {
            let letters = text.letters().unwrap_or_default().iter();
            let renamed = letters.map(|&letter| if letter == old { new } else { letter });
            *text = renamed.collect::<Vec<char>>().into();
        });
    }
}

fn change_numbers(values: &mut [Value], slots: &[Slot], change: impl Fn(Int) -> Int) {
    for &slot in slots {
        values[slot].change_leaves(&mut |leaf| {
            if let Some(number) = leaf.number() {
                *leaf = change(number).into();
            }
        });
    }
}
