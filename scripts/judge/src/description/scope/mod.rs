//! The values of the fields so far, and what expressions come to with them.
//!
//! The reader and the generator both fill a [`Scope`] as they walk through a description. Within a
//! loop, a field holds its value in this turn. [`Columns`] gathers those, and when the loop ends
//! the field holds the list of them all.

mod functions;
mod value_set;

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, HashMap};
use std::mem::take;
use std::rc::Rc;
use std::sync::Arc;

use super::syntax::{Expr, Function, Kind, Loop, Operator, Slot, Syntax, Trouble, gcd};
use super::value::{Int, Value};
use value_set::ValueSet;

pub use functions::occurrences;

/// The items that the rules of one input may look at. Only a rule that goes through a whole list
/// for each item of another passes it.
const MAX_WORK: usize = 1_000_000_000;

#[derive(Default)]
pub struct Scope {
    /// The value of each slot.
    pub values: Vec<Value>,
    /// What each `Kind::Earlier` field may be, by its slot, once the loop that fills it has begun.
    pub pools: BTreeMap<Slot, ValueSet>,
    /// The items that rules have looked at so far.
    pub work: Cell<usize>,
    /// These are kept so that `max(a)` or `in(a)` on each of many lines looks at `a` once.
    summaries: RefCell<HashMap<Slot, Rc<Summary>>>,
}

/// What most functions need to know of a list.
pub struct Summary {
    /// The list itself, to tell whether its field still holds it.
    of: Arc<Vec<Value>>,
    /// Its numbers or texts, at any depth, in ascending order.
    pub sorted: Vec<Value>,
    /// It is `None` for texts, and where the sum overflows.
    sum: Option<Int>,
}

/// What each field of a loop held in the turns so far.
pub struct Columns {
    columns: Vec<(Slot, Vec<Value>)>,
    /// Each field that takes what earlier turns of this loop gave, and the field that gives it.
    takers: Vec<(Slot, Slot)>,
}

impl Columns {
    pub fn begin(syntax: &Syntax, each: &Loop, scope: &mut Scope) -> Columns {
        let fields = &syntax.fields;
        let mut takers = Vec::new();
        for slot in each.slots.clone() {
            if let Kind::Earlier(giver) = fields[slot].kind
                && fields[giver].loops == fields[each.counter()].loops
            {
                scope.pools.insert(slot, ValueSet::default());
                takers.push((slot, giver));
            }
        }
        let mut slots = each.slots.clone();
        // Nothing can use a counter that has no name, so no list is made of it.
        if fields[each.counter()].name.is_empty() {
            slots.start += 1;
        }
        let columns = slots.map(|slot| (slot, Vec::new())).collect();
        Columns { columns, takers }
    }

    /// Moves the values of this turn out of the scope.
    #[inline]
    pub fn end_turn(&mut self, scope: &mut Scope) {
        for &(taker, giver) in &self.takers {
            let pool = scope.pools.entry(taker).or_default();
            pool.add(&scope.values[giver]);
        }
        for (slot, column) in &mut self.columns {
            match take(&mut scope.values[*slot]) {
                Value::Unset => {}
                value => column.push(value),
            }
        }
    }

    /// Gives each field the list of its values.
    pub fn end_loop(self, scope: &mut Scope) {
        for (slot, column) in self.columns {
            scope.values[slot] = column.into();
        }
    }
}

impl Scope {
    pub fn new(slots: usize) -> Scope {
        Scope {
            values: vec![Value::Unset; slots],
            ..Scope::default()
        }
    }

    /// Unsets the fields in all lines of an `either`. Their slots follow its own.
    pub fn clear_branches(&mut self, syntax: &Syntax, either: Slot) {
        for slot in either + 1..syntax.fields.len() {
            if syntax.fields[slot].branch.is_none() {
                break;
            }
            self.values[slot] = Value::Unset;
        }
    }

    pub fn value(&self, expr: &Expr) -> Result<Value, Trouble> {
        match expr {
            Expr::Constant(value) => Ok(value.clone()),
            Expr::Name(slot) => match &self.values[*slot] {
                Value::Unset => Err(Trouble::Unset),
                value => Ok(value.clone()),
            },
            Expr::Binary(operator, sides) => self.operate(*operator, sides),
            Expr::Call(function, arguments) => self.call(*function, arguments),
        }
    }

    fn operate(&self, operator: Operator, [left, right]: &[Expr; 2]) -> Result<Value, Trouble> {
        let left = self.value(left)?;
        // The right side of `n == 0 or a[1] > 5` may have no value where the left one settles it.
        let is_settled = matches!(
            (operator, &left),
            (Operator::And, Value::Small(0)) | (Operator::Or, Value::Small(1))
        );
        if is_settled {
            return Ok(left);
        }
        let result = operator.apply(&left, &self.value(right)?)?;
        // A row of a grid is shared, not copied, so picking it is no work.
        if operator != Operator::Index {
            self.spend(result.items().len())?;
        }
        Ok(result)
    }

    fn call(&self, function: Function, arguments: &[Expr]) -> Result<Value, Trouble> {
        let first = &arguments[0];
        let value = match function {
            Function::Len => (self.value(first)?.length() as Int).into(),
            Function::Lengths => {
                let lengths = functions::lengths(&self.value(first)?);
                self.spend(lengths.length())?;
                lengths
            }
            Function::Gcd => {
                let list = self.value(first)?;
                self.spend(list.length())?;
                let divisor = list.numbers().try_fold(0, gcd);
                divisor.ok_or(Trouble::Overflow)?.into()
            }
            Function::Sum => self.summary(first)?.sum.ok_or(Trouble::Overflow)?.into(),
            Function::Min => {
                let least = self.summary(first)?.sorted.first().cloned();
                least.ok_or(Trouble::EmptyList)?
            }
            Function::Max => {
                let greatest = self.summary(first)?.sorted.last().cloned();
                greatest.ok_or(Trouble::EmptyList)?
            }
            Function::Count => (self.count(first, &arguments[1])? as Int).into(),
            Function::Distinct if arguments.len() == 1 => {
                let sorted = &self.summary(first)?.sorted;
                sorted.is_sorted_by(|a, b| a < b).into()
            }
            _ => {
                let items = self.list(first)?;
                self.spend(items.len())?;
                let values = arguments.iter().map(|argument| self.value(argument));
                let values: Vec<Value> = values.collect::<Result<_, _>>()?;
                functions::obeys(function, &items, &values)?.into()
            }
        };
        Ok(value)
    }

    /// How often a number occurs among numbers, or a text within texts.
    fn count(&self, list: &Expr, wanted: &Expr) -> Result<usize, Trouble> {
        let all = self.value(list)?;
        let wanted = self.value(wanted)?;
        let Some(wanted_letters) = wanted.letters() else {
            let sorted = &self.summary(list)?.sorted;
            let start = sorted.partition_point(|item| *item < wanted);
            let end = sorted.partition_point(|item| *item <= wanted);
            return Ok(end - start);
        };
        let mut count = 0;
        for text in all.leaves().into_iter().filter_map(Value::letters) {
            self.spend(text.len())?;
            count += occurrences(text, wanted_letters).count();
        }
        Ok(count)
    }

    /// What two bounds come to, if both have a value here.
    pub fn bounds(&self, low: &Expr, high: &Expr) -> Option<(Int, Int)> {
        Some((self.number(low).ok()?, self.number(high).ok()?))
    }

    pub fn number(&self, expr: &Expr) -> Result<Int, Trouble> {
        // Most bounds are constant, and they are asked for at each item of a list.
        if let Expr::Constant(Value::Small(number)) = expr {
            return Ok(Int::from(*number));
        }
        self.value(expr)?.number().ok_or(Trouble::NotANumber)
    }

    /// A condition on lists must hold for every item. One about a line that its `either` did not
    /// take holds.
    pub fn holds(&self, condition: &Expr) -> Result<bool, Trouble> {
        match self.value(condition) {
            Ok(Value::Small(truth)) => Ok(truth != 0),
            Ok(truths) => Ok(truths.numbers().all(|truth| truth != 0)),
            Err(Trouble::Unset) => Ok(true),
            Err(trouble) => Err(trouble),
        }
    }

    pub fn summary(&self, list: &Expr) -> Result<Rc<Summary>, Trouble> {
        let items = self.list(list)?;
        let Some(slot) = list.name() else {
            return self.summarise(items);
        };
        if let Some(known) = self.summaries.borrow().get(&slot)
            && Arc::ptr_eq(&known.of, &items)
        {
            return Ok(known.clone());
        }
        let summary = self.summarise(items)?;
        self.summaries.borrow_mut().insert(slot, summary.clone());
        Ok(summary)
    }

    fn summarise(&self, of: Arc<Vec<Value>>) -> Result<Rc<Summary>, Trouble> {
        let list = Value::List(of.clone());
        let mut sorted: Vec<Value> = list.leaves().into_iter().cloned().collect();
        self.spend(sorted.len())?;
        sorted.sort_unstable();
        let add = |sum: Int, item: &Value| sum.checked_add(item.number()?);
        let sum = sorted.iter().try_fold(0, add);
        Ok(Rc::new(Summary { of, sorted, sum }))
    }

    /// The items of a list. A text counts as the list of its letters.
    fn list(&self, expr: &Expr) -> Result<Arc<Vec<Value>>, Trouble> {
        match self.value(expr)? {
            Value::List(items) => Ok(items),
            Value::Text(text) => {
                let letters = text.iter().map(|&letter| vec![letter].into());
                Ok(Arc::new(letters.collect()))
            }
            _ => Err(Trouble::NotAList),
        }
    }

    fn spend(&self, work: usize) -> Result<(), Trouble> {
        self.work.set(self.work.get() + work);
        if self.work.get() > MAX_WORK {
            return Err(Trouble::TooMuchWork);
        }
        Ok(())
    }
}
