//! Turns each `where` into a way to meet it, at the moment when its last field is drawn.
//!
//! | A rule such as | Becomes | Which is used by |
//! |---|---|---|
//! | `u != v`, `l <= r` | a `Guard` on its last field | `draw` |
//! | `ascending(a)`, `a[1] == 0`, `sum(a) == s` | a `Mend` of the finished list | `mend` |
//! | `distinct(name)`, where no mend can do it | a `Unique` | `turns` |
//! | `sum(n) <= 2e5`, where no mend can do it | a `Budget` | `turns` |
//! | `n * m <= 1e6`, on sizes alone | a `Ceiling`, beside its guard or budget | `sizes` |
//! | `tree(u, v)` | a `Graph` | `edges`, and `fixed_ends` beside `u[1] == 1` |
//! | `len(s) <= 100` | a guard, and a bound on the text's length | `lengths` |
//! | `sum(x) + sum(y) <= 2e5` | a mend of both lists, or a budget for each | `sums` |
//! | `distinct(v)` beside `u < v` | a mend of both fields | `forest` |
//!
//! A rule may imply others on earlier fields, which are planned in the same way: `distinct(a)`
//! needs a list that is no longer than its range. This file sorts the rules: those on single
//! values go to `guards`, and those on whole lists to `lists`.
//!
//! All of this is only advice. The generator still checks every `where` as it is written.

use std::ops::Range;

use super::edges::Graph;
use super::mend::{Change, Mend};
use super::roles::Roles;
use crate::description::syntax::Operator::*;
use crate::description::syntax::{Expr, Function, Kind, Line, Loop, Node, Slot, Syntax};
use crate::description::value::read_number;

/// A condition that a field is drawn to meet.
pub struct Guard {
    pub condition: Expr,
    pub line: usize,
}

/// Fields whose values must differ from those of every earlier turn of the loop `over`.
pub struct Unique {
    pub slots: Vec<Slot>,
    pub over: usize,
    pub line: usize,
}

/// One end of a range.
#[derive(Clone, Copy, PartialEq)]
pub enum End {
    Lower,
    Upper,
}

/// A bound on the sum of `term` over the turns of a loop. Each turn gets what the others leave.
pub struct Budget {
    pub over: usize,
    pub term: Expr,
    pub limit: Expr,
    /// The end of the sum's range that `limit` is.
    pub end: End,
    /// What each later turn takes at least, or for a lower limit gives at most.
    pub reserve: Expr,
    /// A slot after those of the fields, which holds the limit of this turn.
    pub allowance: Slot,
}

/// `term`, summed over the loops around it from the depth `from`, is at most `limit`.
pub struct Ceiling {
    pub term: Expr,
    pub from: usize,
    pub limit: Expr,
}

#[derive(Default)]
pub struct Rules {
    /// The guards of each field, by its slot.
    pub guards: Vec<Vec<Guard>>,
    /// The guards of each text that bound its length, with the text's name standing for that.
    pub length_bounds: Vec<Vec<Expr>>,
    /// The mends of each text by its slot, and of each loop by the slot of its `length`.
    pub mends: Vec<Vec<Mend>>,
    pub graphs: Vec<Graph>,
    pub uniques: Vec<Unique>,
    pub budgets: Vec<Budget>,
    /// These are on sizes alone, so that they can be shared out before anything is drawn.
    pub ceilings: Vec<Ceiling>,
}

/// Where a rule stands in the description.
#[derive(Clone)]
pub struct RulePlace {
    /// The loops around it, outermost first.
    pub loops: Vec<usize>,
    pub line: usize,
}

/// Works out the `Rules` of a description.
pub struct Planner<'a> {
    pub description: &'a Syntax,
    pub roles: &'a Roles,
    pub rules: Rules,
    /// Rules on whole lists wait here until all guards are known.
    waiting: Vec<(Expr, RulePlace)>,
    /// All of those rules, once their planning has begun.
    pub list_rules: Vec<Expr>,
}

impl End {
    pub fn opposite(self) -> End {
        match self {
            End::Lower => End::Upper,
            End::Upper => End::Lower,
        }
    }
}

impl RulePlace {
    fn new(loops: &[usize], line: usize) -> RulePlace {
        let loops = loops.to_vec();
        RulePlace { loops, line }
    }

    pub fn depth(&self) -> usize {
        self.loops.len()
    }
}

impl Rules {
    pub fn new(description: &Syntax, roles: &Roles) -> Rules {
        let mut rules = Rules::default();
        rules.guards.resize_with(description.fields.len(), Vec::new);
        rules.length_bounds = vec![Vec::new(); description.fields.len()];
        rules.mends.resize_with(description.fields.len(), Vec::new);
        let mut planner = Planner {
            description,
            roles,
            rules,
            waiting: Vec::new(),
            list_rules: Vec::new(),
        };
        planner.plan_block(&description.block, &[]);
        planner.plan_waiting();
        planner.repeat_cells_in_grids();
        for mends in &mut planner.rules.mends {
            mends.sort_by_key(|mend| mend.change.rank());
        }
        planner.rules
    }

    /// Whether a rule makes just these fields distinct.
    pub fn is_distinct(&self, slots: &[Slot]) -> bool {
        let same = |others: &[Slot]| {
            others.len() == slots.len() && slots.iter().all(|slot| others.contains(slot))
        };
        let mends_them = |mend: &Mend| match &mend.change {
            Change::Distinct(all) => same(all),
            Change::Forest(forest) => same(&[forest.child]),
            _ => false,
        };
        self.uniques.iter().any(|unique| same(&unique.slots))
            || self.mends.iter().flatten().any(mends_them)
    }
}

impl Planner<'_> {
    /// Plans the rules of a block, and the unwritten ones: no range is empty, and no count is
    /// negative.
    fn plan_block(&mut self, nodes: &[Node], around: &[usize]) {
        let Syntax { fields, loops, .. } = self.description;
        for node in nodes {
            match node {
                Node::Where(condition, place) => {
                    self.require(condition.clone(), &RulePlace::new(around, place.line));
                }
                Node::Line(line) => self.plan_block(&line.items, around),
                Node::Field(slot) | Node::Let(slot) => {
                    if let Some((low, high)) = fields[*slot].range() {
                        let site = RulePlace::new(around, fields[*slot].place.line);
                        self.require(low.clone().join(AtMost, high.clone()), &site);
                    }
                }
                Node::Loop(id) => {
                    let each = &loops[*id];
                    let mut site = RulePlace::new(around, fields[each.length].place.line);
                    self.require(Expr::number(0).join(AtMost, each.count.clone()), &site);
                    site.loops.push(*id);
                    self.plan_block(&each.body, &site.loops);
                    self.avoid_last_line(each, &site);
                }
                Node::Either(..) | Node::Blank(_) => {}
            }
        }
    }

    fn plan_waiting(&mut self) {
        let mut waiting = std::mem::take(&mut self.waiting);
        // Functions go before comparisons, since a sum needs to know whether its items are distinct.
        waiting.sort_by_key(|(condition, _)| !matches!(condition, Expr::Call(..)));
        self.list_rules = waiting.iter().map(|(rule, _)| rule.clone()).collect();
        for (condition, site) in waiting {
            self.plan_list_rule(&condition, &site);
        }
    }

    /// A cell that is fixed in each row must stay so when the whole grid is mended, so the grid's
    /// loop gets that mend too.
    fn repeat_cells_in_grids(&mut self) {
        let mends = &mut self.rules.mends;
        for (inner, field) in self.description.fields.iter().enumerate().rev() {
            let Some(&outer_loop) = field.loops.last() else {
                continue;
            };
            let outer = self.description.loops[outer_loop].length;
            let is_kept = |mend: &&Mend| {
                let is_in_each_row = matches!(&mend.change, Change::Cell(it) if it.row.is_none());
                is_in_each_row && mends[outer].iter().any(|other| other.slot == mend.slot)
            };
            let kept: Vec<Mend> = mends[inner].iter().filter(is_kept).cloned().collect();
            mends[outer].extend(kept);
        }
    }

    /// No turn may begin with the line that ends its `repeat`.
    fn avoid_last_line(&mut self, each: &Loop, site: &RulePlace) {
        let Some(last_line) = &each.until else {
            return;
        };
        let first_lines = match each.body.iter().find(|node| !matches!(node, Node::Let(_))) {
            Some(Node::Either(_, lines)) => lines.as_slice(),
            Some(node) => std::slice::from_ref(node),
            None => return,
        };
        for node in first_lines {
            if let Node::Line(line) = node
                && let Some(condition) = self.differs_from(line, last_line)
            {
                self.require(condition, site);
            }
        }
    }

    /// The condition that some field of `line` differs from its word in `text`. There is none if
    /// the line holds a list, or could never be written as `text`.
    fn differs_from(&self, line: &Line, text: &str) -> Option<Expr> {
        let words = if line.is_list() {
            text.split_whitespace().collect()
        } else {
            vec![text]
        };
        let mut differences = Vec::new();
        for (item, word) in line.items.iter().zip(words) {
            let Node::Field(slot) = item else {
                return None;
            };
            let field = self.description.origin(*slot);
            let value = if field.is_text() {
                word.into()
            } else {
                read_number(word, field.places)?.into()
            };
            differences.push(Expr::Name(*slot).join(Unequal, Expr::Constant(value)));
        }
        differences.into_iter().reduce(|a, b| a.join(Or, b))
    }

    /// Finds a way to meet `condition`, which may be a rule as written or one that a rule implies.
    pub fn require(&mut self, condition: Expr, site: &RulePlace) {
        let condition = self.with_plain_lengths(&condition, site);
        let Some(last) = condition.names().into_iter().max() else {
            return;
        };
        if let Expr::Binary(And, both) = condition {
            for part in *both {
                self.require(part, site);
            }
            return;
        }
        let field = &self.description.fields[last];
        // A rule in a loop that names only earlier fields cannot be met by anything in that loop.
        if !field.loops.starts_with(&site.loops) {
            return;
        }
        let condition = self.merge_sums(&bound_each_item(condition));
        if matches!(field.kind, Kind::Derived) {
            self.move_into_list(&condition, site);
        } else if needs_whole_list(&condition, &self.drawn_with(last, site)) {
            self.waiting.push((condition, site.clone()));
        } else {
            self.leave_room_for(last, &condition, site);
            self.leave_room_for_text(last, &condition, site);
            let condition = self.item_by_item(&condition, last, site);
            self.guard(last, condition, site.line);
        }
    }

    /// The loop that holds `slot` and has ended by the time of a rule at `site`.
    pub fn loop_over(&self, slot: Slot, site: &RulePlace) -> Option<usize> {
        let around = &self.description.fields[slot].loops;
        around.get(site.depth()).copied()
    }

    /// The slots that a rule at `site` sees drawn together with `slot`: its whole loop, or itself.
    pub fn drawn_with(&self, slot: Slot, site: &RulePlace) -> Range<Slot> {
        match self.loop_over(slot, site) {
            Some(id) => self.description.loops[id].slots.clone(),
            None => slot..slot + 1,
        }
    }

    /// `sum(n) + sum(m)` is one sum, if both are over the same turns.
    fn merge_sums(&self, condition: &Expr) -> Expr {
        let turns = |term: &Expr| {
            let last = &self.description.fields[term.names().into_iter().max()?];
            Some((&last.loops, last.branch))
        };
        condition.replace(&|part| match (part, part.parts()) {
            (
                Expr::Binary(Add, _),
                [Expr::Call(Function::Sum, a), Expr::Call(Function::Sum, b)],
            ) if turns(&a[0]) == turns(&b[0]) => {
                let term = a[0].clone().join(Add, b[0].clone());
                Some(Expr::Call(Function::Sum, vec![term]))
            }
            _ => None,
        })
    }

    /// While the items of `last` are drawn, an earlier list stands for its item in the same turn.
    fn item_by_item(&self, condition: &Expr, last: Slot, site: &RulePlace) -> Expr {
        let Syntax { fields, loops, .. } = self.description;
        condition.replace(&|part| match part {
            // What is in a call or an index stays as it is.
            Expr::Call(..) | Expr::Binary(Index, _) => Some(part.clone()),
            Expr::Name(list) if !fields[last].loops.starts_with(&fields[*list].loops) => {
                let counter = loops[self.loop_over(last, site)?].counter();
                Some(part.clone().join(Index, Expr::Name(counter)))
            }
            _ => None,
        })
    }

    /// `repeat n as i` over `where p[i] <= i` is a rule within the loop of `p`, if that is as long.
    fn move_into_list(&mut self, condition: &Expr, site: &RulePlace) {
        let Syntax { fields, loops, .. } = self.description;
        let Some((&rule_id, outside)) = site.loops.split_last() else {
            return;
        };
        let rule_loop = &loops[rule_id];
        let names = condition.names().into_iter();
        let Some(list) = names.filter(|&slot| slot < rule_loop.length).max() else {
            return;
        };
        let Some(&[list_id, ..]) = fields[list].loops.strip_prefix(outside) else {
            return;
        };
        let list_loop = &loops[list_id];

        let counter = Expr::Name(rule_loop.counter());
        let is_list = |part: &Expr| part.name().is_some_and(|it| list_loop.slots.contains(&it));
        let is_item = |part: &Expr| match part {
            Expr::Binary(Index, sides) => is_list(&sides[0]) && sides[1] == counter,
            _ => false,
        };
        let without_items = condition.replace(&|part| is_item(part).then(|| counter.clone()));
        if list_loop.count != rule_loop.count || without_items.any(&is_list) {
            return;
        }

        let moved = condition.replace(&|part| {
            if is_item(part) {
                Some(part.parts()[0].clone())
            } else if *part == counter {
                Some(Expr::Name(list_loop.counter()))
            } else {
                None
            }
        });
        let mut list_site = RulePlace::new(outside, site.line);
        list_site.loops.push(list_id);
        self.require(moved, &list_site);
    }
}

/// `max(a) <= 9` says the same as `a <= 9`, which a guard can meet. The same goes for `min`.
fn bound_each_item(condition: Expr) -> Expr {
    let Expr::Binary(order @ (Less | AtMost), sides) = &condition else {
        return condition;
    };
    match &**sides {
        [Expr::Call(Function::Max, list), bound] => list[0].clone().join(*order, bound.clone()),
        [bound, Expr::Call(Function::Min, list)] => bound.clone().join(*order, list[0].clone()),
        _ => condition,
    }
}

/// Whether the condition calls a function on the `drawn` fields, or picks an item of them.
fn needs_whole_list(condition: &Expr, drawn: &Range<Slot>) -> bool {
    condition.any(&|part| match part {
        Expr::Call(Function::Lengths, _) => false,
        Expr::Call(..) => part.mentions(drawn),
        Expr::Binary(Index, sides) => sides[0].mentions(drawn),
        _ => false,
    })
}
