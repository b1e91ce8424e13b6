//! The values of the fields so far, and what expressions come to with them.
//!
//! The reader and the generator both fill a [`Scope`] as they walk through a description. Within a
//! loop, a field holds its value in this turn. [`Columns`] gathers those, and when the loop ends
//! the field holds the list of them all.

mod functions;
mod operators;
mod value_set;

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::mem::take;
use std::rc::Rc;
use std::sync::Arc;

use super::syntax::{Expr, Kind, Loop, Operator, Slot, Syntax};
use super::value::{Int, Value};
pub use functions::occurrences;
use value_set::ValueSet;

/// The items that the rules of one input may look at. Only a rule that goes through a whole list
/// for each item of another passes it.
const MAX_WORK: usize = 1_000_000_000;

/// Why an expression has no value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trouble {
    Unset,
    NotANumber,
    NotAList,
    EmptyList,
    UnequalLengths,
    IndexOutside,
    Overflow,
    NegativePower,
    DivisionByZero,
    NegativeCount,
    TooMuchWork,
    AmbiguousPattern,
}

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
    pub fn begin(description: &Syntax, each: &Loop, scope: &mut Scope) -> Columns {
        let fields = &description.fields;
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
    pub fn clear_branches(&mut self, description: &Syntax, either: Slot) {
        for slot in either + 1..description.fields.len() {
            if description.fields[slot].branch.is_none() {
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

    /// The least of `lows` and the greatest of `highs`, each of which is a number or a list.
    pub fn hull(&self, lows: &[Expr], highs: &[Expr]) -> Result<(Int, Int), Trouble> {
        let mut least = Int::MAX;
        let mut greatest = Int::MIN;
        for (low, high) in lows.iter().zip(highs) {
            least = self.value(low)?.numbers().fold(least, Int::min);
            greatest = self.value(high)?.numbers().fold(greatest, Int::max);
        }
        Ok((least, greatest))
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

impl fmt::Display for Trouble {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Trouble::Unset => "it uses a name that has no value here",
            Trouble::NotANumber => "it needs a number",
            Trouble::NotAList => "it needs a list",
            Trouble::EmptyList => "its list is empty",
            Trouble::UnequalLengths => "its lists differ in length",
            Trouble::IndexOutside => "an index is outside its list",
            Trouble::Overflow => "its arithmetic passes 10^38",
            Trouble::NegativePower => "it has a negative power",
            Trouble::DivisionByZero => "it divides by 0",
            Trouble::NegativeCount => "its count is negative",
            Trouble::TooMuchWork => "it takes more than 10^9 steps",
            Trouble::AmbiguousPattern => "its pattern can match in too many ways to try them all",
        })
    }
}
