//! Sorts lists and texts.

use crate::description::plan::mends::{Direction, Mends};
use crate::description::scope::Scope;
use crate::description::syntax::{Field, Loop, Syntax};
use crate::description::value::Value;

/// The first list that is sorted takes whole turns along if it can, so that what holds within a
/// turn still does. Later ones move alone, or they would undo the first.
pub fn sort_lists(syntax: &Syntax, each: &Loop, mends: &Mends, scope: &mut Scope) {
    let is_movable =
        |field: &Field| field.branch.is_none() && !field.needs().contains(&each.counter());
    let mut is_first = true;
    for list in &mends.lists {
        let Some(direction) = list.order else {
            continue;
        };
        let order = sorting_order(&scope.values[list.slot], direction);
        let moved = if is_first && syntax.fields[each.slots.clone()].iter().all(is_movable) {
            each.counter() + 1..each.slots.end
        } else {
            list.slot..list.slot + 1
        };
        for list in &mut scope.values[moved] {
            rearrange(list, &order);
        }
        is_first = false;
    }
}

pub fn sort_list(list: &mut Value, direction: Direction) {
    rearrange(list, &sorting_order(list, direction));
}

pub fn sort_letters(text: &mut Value, direction: Direction) {
    let mut letters = text.letters().unwrap_or_default().to_vec();
    letters.sort_unstable();
    if direction == Direction::Down {
        letters.reverse();
    }
    *text = letters.into();
}

/// The indexes of a list's items, in the order that sorts them.
fn sorting_order(list: &Value, direction: Direction) -> Vec<usize> {
    let keys = list.items();
    let mut order: Vec<usize> = (0..keys.len()).collect();
    match direction {
        Direction::Up => order.sort_by(|&a, &b| keys[a].cmp(&keys[b])),
        Direction::Down => order.sort_by(|&a, &b| keys[b].cmp(&keys[a])),
    }
    order
}

fn rearrange(list: &mut Value, order: &[usize]) {
    let items = list.items();
    if items.len() == order.len() {
        let sorted: Vec<Value> = order.iter().map(|&at| items[at].clone()).collect();
        *list = sorted.into();
    }
}
