//! The values of the fields so far, and what expressions come to with them.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::mem::take;
use std::rc::Rc;
use std::sync::Arc;

use super::graph;
use super::syntax::{Description, Expr, Function, Loop, Operator, Slot};
use super::value::{Int, Value};

/// Why an expression has no value.
pub type Trouble = &'static str;

pub const UNSET: Trouble = "it uses a name that has no value here";
const OVERFLOW: Trouble = "its arithmetic passes 10^38";
const NO_LIST: Trouble = "it needs a list";
/// Items that the rules of one input may look at. Only a rule on a list for each item passes it.
const MAX_WORK: usize = 1_000_000_000;

#[derive(Default)]
pub struct Scope {
    pub values: Vec<Value>,
    pub work: Cell<usize>,
    /// So that `max(a)` or `in(a)` on each of many lines looks at `a` once.
    summaries: RefCell<HashMap<Slot, Rc<Summary>>>,
}

pub struct Summary {
    of: Arc<Vec<Value>>,
    pub sorted: Vec<Value>,
    sum: Option<Int>,
}

/// What the fields of a loop held in its turns so far.
pub struct Columns(Vec<(Slot, Vec<Value>)>);

impl Columns {
    pub fn new(description: &Description, each: &Loop) -> Columns {
        let unnamed = description.fields[each.counter()].name.is_empty();
        Columns(
            each.slots
                .clone()
                .skip(unnamed.into())
                .map(|slot| (slot, Vec::new()))
                .collect(),
        )
    }

    #[inline]
    pub fn end_turn(&mut self, scope: &mut Scope) {
        for (slot, column) in &mut self.0 {
            match take(&mut scope.values[*slot]) {
                Value::Unset => {}
                value => column.push(value),
            }
        }
    }

    pub fn end_loop(self, scope: &mut Scope) {
        self.0
            .into_iter()
            .for_each(|(slot, column)| scope.values[slot] = column.into());
    }
}

impl Scope {
    pub fn new(slots: usize) -> Scope {
        Scope {
            values: vec![Value::Unset; slots],
            ..Scope::default()
        }
    }

    /// Unsets the fields in all lines of an `either`.
    pub fn clear_branches(&mut self, description: &Description, either: Slot) {
        let fields = description
            .fields
            .iter()
            .zip(&mut self.values)
            .skip(either + 1);
        let branches = fields.take_while(|(field, _)| field.branch.is_some());
        branches.for_each(|(_, value)| *value = Value::Unset);
    }

    pub fn value(&self, expr: &Expr) -> Result<Value, Trouble> {
        match expr {
            Expr::Constant(value) => Ok(value.clone()),
            Expr::Name(slot) => match &self.values[*slot] {
                Value::Unset => Err(UNSET),
                value => Ok(value.clone()),
            },
            Expr::Binary(operator, sides) => match (operator, self.value(&sides[0])?) {
                (Operator::And, settled @ Value::Small(0)) => Ok(settled),
                (Operator::Or, settled @ Value::Small(1)) => Ok(settled),
                (_, left) => {
                    let result = operator.apply(&left, &self.value(&sides[1])?)?;
                    if *operator != Operator::Index {
                        self.spend(result.items().len())?;
                    }
                    Ok(result)
                }
            },
            Expr::Call(function, arguments) => self.call(*function, arguments),
        }
    }

    pub fn number(&self, expr: &Expr) -> Result<Int, Trouble> {
        match expr {
            Expr::Constant(Value::Small(number)) => Ok(Int::from(*number)),
            _ => self.value(expr)?.number().ok_or("it needs a number"),
        }
    }

    /// A condition on lists must hold for every item. One on a branch not taken holds.
    pub fn holds(&self, condition: &Expr) -> Result<bool, Trouble> {
        match self.value(condition) {
            Ok(Value::Small(truth)) => Ok(truth != 0),
            Ok(truths) => Ok(truths.numbers().all(|truth| truth != 0)),
            Err(UNSET) => Ok(true),
            Err(trouble) => Err(trouble),
        }
    }

    /// The least of `lows` and the greatest of `highs`, each a number or a list.
    pub fn hull(&self, lows: &[Expr], highs: &[Expr]) -> Result<(Int, Int), Trouble> {
        let (mut low, mut high) = (Int::MAX, Int::MIN);
        for (lows, highs) in lows.iter().zip(highs) {
            low = self.value(lows)?.numbers().fold(low, Int::min);
            high = self.value(highs)?.numbers().fold(high, Int::max);
        }
        Ok((low, high))
    }

    pub fn summary(&self, list: &Expr) -> Result<Rc<Summary>, Trouble> {
        let of = self.list(list)?;
        let known = list
            .name()
            .and_then(|slot| self.summaries.borrow().get(&slot).cloned());
        if let Some(known) = known.filter(|known| Arc::ptr_eq(&known.of, &of)) {
            return Ok(known);
        }
        let mut sorted: Vec<Value> = Value::List(of.clone())
            .leaves()
            .into_iter()
            .cloned()
            .collect();
        self.spend(sorted.len())?;
        sorted.sort_unstable();
        let sum = sorted
            .iter()
            .try_fold(0, |sum: Int, item| sum.checked_add(item.number()?));
        let summary = Rc::new(Summary { of, sorted, sum });
        self.summaries
            .borrow_mut()
            .extend(list.name().map(|slot| (slot, summary.clone())));
        Ok(summary)
    }

    fn spend(&self, work: usize) -> Result<(), Trouble> {
        self.work.set(self.work.get() + work);
        if self.work.get() > MAX_WORK {
            Err("it takes more than 10^9 steps")
        } else {
            Ok(())
        }
    }

    /// A text is the list of its letters.
    fn list(&self, expr: &Expr) -> Result<Arc<Vec<Value>>, Trouble> {
        match self.value(expr)? {
            Value::List(items) => Ok(items),
            Value::Text(text) => Ok(Arc::new(text.iter().map(|&c| vec![c].into()).collect())),
            _ => Err(NO_LIST),
        }
    }

    fn call(&self, function: Function, arguments: &[Expr]) -> Result<Value, Trouble> {
        let first = self.value(&arguments[0])?;
        let summary = || self.summary(&arguments[0]);
        Ok(match function {
            Function::Len => {
                (first.letters().map_or(first.items().len(), <[_]>::len) as Int).into()
            }
            Function::Sum => summary()?.sum.ok_or(OVERFLOW)?.into(),
            Function::Min => summary()?
                .sorted
                .first()
                .ok_or("its list is empty")?
                .clone(),
            Function::Max => summary()?.sorted.last().ok_or("its list is empty")?.clone(),
            Function::Count => {
                let wanted = self.value(&arguments[1])?;
                let mut count = 0;
                if let Some(wanted) = wanted.letters() {
                    for text in first.leaves().into_iter().filter_map(Value::letters) {
                        self.spend(text.len())?;
                        count += occurrences(text, wanted).count();
                    }
                } else {
                    let sorted = &summary()?.sorted;
                    count = sorted.partition_point(|item| *item <= wanted)
                        - sorted.partition_point(|item| *item < wanted);
                }
                (count as Int).into()
            }
            Function::Distinct if arguments.len() == 1 => {
                summary()?.sorted.is_sorted_by(|a, b| a < b).into()
            }
            _ => self.rule(function, arguments)?.into(),
        })
    }

    fn rule(&self, function: Function, arguments: &[Expr]) -> Result<bool, Trouble> {
        let first = self.list(&arguments[0])?;
        self.spend(first.len())?;
        match function {
            Function::Ascending => return Ok(first.is_sorted()),
            Function::Descending => return Ok(first.iter().rev().is_sorted()),
            Function::Symmetric => return Ok(is_symmetric(&first)),
            _ => {}
        }
        let count = if function == Function::Distinct {
            arguments.len()
        } else {
            2
        };
        let lists = arguments[..count].iter().map(|list| self.value(list));
        let lists = lists.collect::<Result<Vec<_>, _>>()?;
        let lists: Vec<Vec<&Value>> = lists.iter().map(Value::leaves).collect();
        if lists.iter().any(|list| list.len() != lists[0].len()) {
            return Err("its lists differ in length");
        }
        let edges = || {
            let ends = lists[0].iter().zip(&lists[1]);
            ends.map(|(u, v)| (u.number().unwrap_or(0), v.number().unwrap_or(0)))
        };
        Ok(match function {
            Function::Distinct => {
                let row = |index: usize| lists.iter().map(move |list| list[index]);
                let mut order: Vec<usize> = (0..lists[0].len()).collect();
                order.sort_unstable_by(|&a, &b| row(a).cmp(row(b)));
                order.is_sorted_by(|&a, &b| row(a).lt(row(b)))
            }
            Function::Simple => graph::is_simple(edges()),
            Function::Acyclic => graph::is_acyclic(edges().collect()),
            _ => {
                let (low, high) = self.hull(&arguments[2..4], &arguments[4..])?;
                let (needed, given) = (high.saturating_sub(low).max(0), first.len() as Int);
                (given == needed || (given > needed && function == Function::Connected))
                    && graph::is_connected(low, needed as usize + 1, edges())
            }
        })
    }
}

/// Where `wanted` starts in `items`, from the left and without overlaps.
pub fn occurrences<T: PartialEq>(items: &[T], wanted: &[T]) -> impl Iterator<Item = usize> {
    let mut from = 0;
    std::iter::from_fn(move || {
        let start = from
            + items[from..]
                .windows(wanted.len().max(1))
                .position(|w| w == wanted)?;
        from = start + wanted.len();
        Some(start)
    })
}

fn is_symmetric(rows: &[Value]) -> bool {
    let cell = |r: usize, c: usize| (rows[r].items().get(c), rows[r].letters().map(|row| row[c]));
    rows.iter()
        .all(|row| row.letters().map_or(row.items().len(), <[_]>::len) == rows.len())
        && (0..rows.len()).all(|r| (0..r).all(|c| cell(r, c) == cell(c, r)))
}

impl Operator {
    /// On lists, item by item.
    pub fn apply(self, left: &Value, right: &Value) -> Result<Value, Trouble> {
        let list = |items: Result<Vec<Value>, Trouble>| items.map(Value::from);
        Ok(match (self, left, right) {
            (Operator::Index, _, Value::List(all)) => {
                list(all.iter().map(|right| self.apply(left, right)).collect())?
            }
            (Operator::Index, ..) => {
                let index = right
                    .number()
                    .and_then(|n| usize::try_from(n).ok()?.checked_sub(1));
                let item = index.and_then(|index| match left.letters() {
                    Some(letters) => Some(vec![*letters.get(index)?].into()),
                    None => left.items().get(index).cloned(),
                });
                item.ok_or("an index is outside its list")?
            }
            (_, Value::List(lefts), Value::List(rights)) if lefts.len() != rights.len() => {
                return Err("its lists differ in length");
            }
            (_, Value::List(lefts), Value::List(rights)) => list(
                lefts
                    .iter()
                    .zip(&**rights)
                    .map(|(l, r)| self.apply(l, r))
                    .collect(),
            )?,
            (_, Value::List(all), _) => list(all.iter().map(|l| self.apply(l, right)).collect())?,
            (_, _, Value::List(all)) => list(all.iter().map(|r| self.apply(left, r)).collect())?,
            (Operator::Equal, ..) => (left == right).into(),
            (Operator::Unequal, ..) => (left != right).into(),
            (Operator::Less, ..) => (left < right).into(),
            (Operator::AtMost, ..) => (left <= right).into(),
            (Operator::Min | Operator::And, ..) => left.min(right).clone(),
            (Operator::Max | Operator::Or, ..) => left.max(right).clone(),
            _ => {
                let (left, right) = left
                    .number()
                    .zip(right.number())
                    .ok_or("it needs numbers")?;
                self.calculate(left, right)?.into()
            }
        })
    }

    fn calculate(self, left: Int, right: Int) -> Result<Int, Trouble> {
        // Division rounds down, and a remainder has the sign of the divisor.
        let quotient = || {
            let inexact = left.checked_rem(right)? != 0;
            Some(left / right - Int::from(inexact && (left < 0) != (right < 0)))
        };
        let result = match self {
            Operator::Add => left.checked_add(right),
            Operator::Subtract => left.checked_sub(right),
            Operator::Multiply => left.checked_mul(right),
            Operator::Power if right < 0 => return Err("it has a negative power"),
            Operator::Power => u32::try_from(right)
                .ok()
                .and_then(|power| left.checked_pow(power)),
            _ if right == 0 => return Err("it divides by 0"),
            Operator::Divide => quotient(),
            _ => quotient().map(|quotient| left.wrapping_sub(quotient.wrapping_mul(right))),
        };
        result.ok_or(OVERFLOW)
    }
}
