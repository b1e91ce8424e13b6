//! What the earlier turns of a loop leave for the next: part of a sum, and the rows not yet taken.

use std::collections::HashSet;

use super::stuck::{Drawn, Stuck, Why};
use crate::description::plan::rules::{Budget, Unique};
use crate::description::scope::Scope;
use crate::description::syntax::{End, Kind, Slot, Syntax};
use crate::description::value::{Int, Value};

/// A budget, with what the turns so far have left of it.
pub struct Account<'a> {
    budget: &'a Budget,
    left: Int,
}

impl Account<'_> {
    /// Returns `None` if the budget's limit has no value here.
    pub fn open<'a>(budget: &'a Budget, scope: &Scope) -> Option<Account<'a>> {
        let left = scope.number(&budget.limit).ok()?;
        Some(Account { budget, left })
    }

    /// Sets the limit on this turn's term, which leaves enough for each of the later turns. Where
    /// `are_many`, the turns also share alike, as the reserve is only a guess.
    pub fn begin_turn(&self, later_turns: Int, are_many: bool, scope: &mut Scope) {
        let reserve = scope.number(&self.budget.reserve).unwrap_or(0);
        let mut allowance = self
            .left
            .saturating_sub(reserve.saturating_mul(later_turns));
        if are_many && self.budget.end == End::Upper && self.left > 0 {
            let even_share = (self.left - 1) / (later_turns + 1) + 1;
            allowance = allowance.min(even_share);
        }
        scope.values[self.budget.allowance] = allowance.into();
    }

    pub fn end_turn(&mut self, scope: &Scope) {
        let spent = scope.number(&self.budget.term).unwrap_or(0);
        self.left = self.left.saturating_sub(spent);
    }
}

/// The rows that earlier turns gave the fields of a `Unique`.
pub struct TakenRows<'a> {
    unique: &'a Unique,
    rows: HashSet<Vec<Value>>,
}

impl TakenRows<'_> {
    pub fn new(unique: &Unique) -> TakenRows<'_> {
        TakenRows {
            unique,
            rows: HashSet::new(),
        }
    }

    pub fn begin_loop(&mut self, id: usize) {
        if self.unique.over == id {
            self.rows = HashSet::new();
        }
    }

    /// Refuses a field that completes a row which an earlier turn has had.
    pub fn check(&self, slot: Slot, scope: &Scope) -> Drawn<()> {
        let Unique { slots, line, .. } = self.unique;
        if slots.iter().max() == Some(&slot) && self.rows.contains(&self.row(scope)) {
            return Err(Stuck::new(*line, Why::Crowded, slots.clone()));
        }
        Ok(())
    }

    /// Notes the row that a turn of the loop `id` has drawn, if it draws one.
    pub fn end_turn(&mut self, id: usize, syntax: &Syntax, scope: &mut Scope) {
        let Unique { slots, over, .. } = self.unique;
        if syntax.fields[slots[0]].loops.last() != Some(&id) {
            return;
        }
        self.rows.insert(self.row(scope));
        // What was added can be removed only once, so it is not drawn again.
        if let [taker] = slots[..]
            && let Kind::Earlier(giver) = syntax.fields[taker].kind
            && syntax.fields[giver].loops.contains(over)
            && let Some(pool) = scope.pools.get_mut(&taker)
        {
            pool.withdraw(&scope.values[taker]);
        }
    }

    fn row(&self, scope: &Scope) -> Vec<Value> {
        let value = |&slot: &Slot| scope.values[slot].clone();
        self.unique.slots.iter().map(value).collect()
    }
}
