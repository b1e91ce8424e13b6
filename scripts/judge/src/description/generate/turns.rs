//! Draws a loop: first its count, then its turns, and then what its rules change in the result.

use std::collections::HashSet;

use super::mend::Change;
use super::modes::{Position, Turn};
use super::retry::{Drawn, Why};
use super::roles::Role;
use super::rules::{Budget, End, Unique};
use super::sizes::BRUTE_SIZE;
use super::walk::Generator;
use crate::description::scope::Columns;
use crate::description::syntax::{Kind, Loop, Node, Slot};
use crate::description::value::{Int, Value};

/// A list whose numbers need nothing but one range, so that it can be drawn in one go.
struct PlainList {
    slot: Slot,
    low: Int,
    high: Int,
}

/// A budget, with what the turns so far have left of it.
struct Account<'a> {
    budget: &'a Budget,
    left: Int,
}

impl<'a> Generator<'a> {
    pub fn repeat(&mut self, id: usize) -> Drawn<()> {
        let description = &self.plan.description;
        let each = &description.loops[id];
        let line = description.fields[each.length].place.line;
        if each.has_range() {
            self.draw(each.length)?;
        }
        let Ok(count @ 0..) = self.scope.number(&each.count) else {
            return Err(self.stuck(line, Why::EmptyRange, each.count.names()));
        };
        self.check_room(count.saturating_mul(self.plan.turn_widths[id]), line)?;
        match self.plain_list(each) {
            Some(list) => self.draw_plain_list(list, count as usize),
            None => self.take_turns(id, count as usize)?,
        }
        self.scope.values[each.length] = count.into();
        self.finish_loop(id, count);
        Ok(())
    }

    fn plain_list(&self, each: &Loop) -> Option<PlainList> {
        let fields = &self.plan.description.fields;
        let rules = &self.plan.rules;
        let [Node::Field(slot)] = each.body[..] else {
            return None;
        };
        let (low, high) = fields[slot].range()?;
        let (low, high) = self.bounds(low, high)?;
        let is_unique = rules.uniques.iter().any(|it| it.slots.contains(&slot));
        let is_plain = fields[each.counter()].name.is_empty()
            && self.plan.roles.of[slot] != Role::Size
            && rules.guards[slot].is_empty()
            && !is_unique
            && self.model.is_none()
            && self.looseness[slot] == 0;
        if !is_plain || low > high {
            return None;
        }
        Some(PlainList { slot, low, high })
    }

    fn draw_plain_list(&mut self, list: PlainList, count: usize) {
        let mode = self.recipe.modes[list.slot];
        let row = self.turns.last().copied();
        let item = |index| {
            let position = Position {
                column: Turn { index, count },
                row,
                previous: 0,
            };
            Value::from(mode.draw(list.low, list.high, position, &mut self.random))
        };
        let items: Vec<Value> = (0..count).map(item).collect();
        self.scope.values[list.slot] = items.into();
        // This is what `take_turns` would count: one for the turn, and one for the draw.
        self.work += 2 * count;
    }

    fn take_turns(&mut self, id: usize, count: usize) -> Drawn<()> {
        let description = &self.plan.description;
        let each = &description.loops[id];
        self.forget_rows(id);
        let mut accounts = self.open_accounts(id);
        let mut columns = Columns::begin(description, each, &mut self.scope);
        let depth = self.turns.len();
        self.turns.push(Turn { index: 0, count });
        for index in 0..count {
            self.turns[depth].index = index;
            self.scope.values[each.counter()] = (index as Int + 1).into();
            self.work += 1;
            for account in &accounts {
                let allowance = self.allowance(account, (count - index - 1) as Int);
                self.scope.values[account.budget.allowance] = allowance.into();
            }
            self.block(&each.body)?;
            for account in &mut accounts {
                let spent = self.scope.number(&account.budget.term).unwrap_or(0);
                account.left = account.left.saturating_sub(spent);
            }
            self.remember_rows(id);
            columns.end_turn(&mut self.scope);
        }
        columns.end_loop(&mut self.scope);
        Ok(())
    }

    fn open_accounts(&self, id: usize) -> Vec<Account<'a>> {
        let mut accounts = Vec::new();
        for budget in &self.plan.rules.budgets {
            if budget.over == id
                && let Ok(left) = self.scope.number(&budget.limit)
            {
                accounts.push(Account { budget, left });
            }
        }
        accounts
    }

    /// The limit on this turn's term, which leaves enough for each of the later turns.
    fn allowance(&self, account: &Account, later_turns: Int) -> Int {
        let reserve = self.scope.number(&account.budget.reserve).unwrap_or(0);
        let reserved = reserve.saturating_mul(later_turns);
        let allowance = account.left.saturating_sub(reserved);
        // Many turns share alike, as the reserve is only a guess.
        let is_shared = account.budget.end == End::Upper && self.recipe.size > BRUTE_SIZE;
        if is_shared && account.left > 0 {
            let even_share = (account.left - 1) / (later_turns + 1) + 1;
            return allowance.min(even_share);
        }
        allowance
    }

    /// Starts afresh the rows that must be unique within this loop.
    fn forget_rows(&mut self, id: usize) {
        for (unique, seen) in self.plan.rules.uniques.iter().zip(&mut self.seen) {
            if unique.over == id {
                *seen = HashSet::new();
            }
        }
    }

    /// Notes the rows that a turn of this loop has drawn, so that no later turn repeats them.
    fn remember_rows(&mut self, id: usize) {
        let fields = &self.plan.description.fields;
        for (index, unique) in self.plan.rules.uniques.iter().enumerate() {
            if fields[unique.slots[0]].loops.last() == Some(&id) {
                let row = self.row(unique);
                self.seen[index].insert(row);
                self.withdraw_from_pool(unique);
            }
        }
    }

    /// What was added can be removed only once, so it is not drawn again.
    fn withdraw_from_pool(&mut self, unique: &Unique) {
        let fields = &self.plan.description.fields;
        if let [taker] = unique.slots[..]
            && let Kind::Earlier(giver) = fields[taker].kind
            && fields[giver].loops.contains(&unique.over)
            && let Some(pool) = self.scope.pools.get_mut(&taker)
        {
            pool.withdraw(&self.scope.values[taker]);
        }
    }

    /// Changes the finished lists to meet their rules: first `distinct`, then graphs, then the rest.
    fn finish_loop(&mut self, id: usize, count: Int) {
        let rules = &self.plan.rules;
        let each = &self.plan.description.loops[id];
        let mends = &rules.mends[each.length];
        for mend in mends {
            match &mend.change {
                Change::Distinct(slots) => self.make_distinct(slots),
                Change::Forest(forest) => self.make_forest(forest),
                // This changes nothing yet. `mend_loop` may need the counter to find the cell of
                // each row, as for `row[i] == 0`, so the counter gets the list of its values.
                Change::Cell(_) => {
                    let counters: Vec<Value> = (1..=count).map(Value::from).collect();
                    self.scope.values[each.counter()] = counters.into();
                }
                _ => {}
            }
        }
        // A model's own edges are the point of following it.
        if self.model.is_none() {
            for graph in rules.graphs.iter().filter(|graph| graph.over == id) {
                self.build_graph(graph);
            }
        }
        self.mend_loop(each, mends);
    }
}
