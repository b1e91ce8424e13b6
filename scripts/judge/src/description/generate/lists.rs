//! Plans a rule on a whole list, and what it demands of the counts before it.
//!
//! This file has the functions that are rules by themselves, such as `distinct` and `tree`.
//! Comparisons of a cell, a count or a sum are in `amounts`. Wherever planning returns early, the
//! rule is left to luck.

use super::edges::Graph;
use super::lengths::{extreme_length, measured_text};
use super::mend::{Change, Direction, Mend};
use super::roles::Role;
use super::rules::{End, Planner, RulePlace, Unique};
use crate::description::pattern::{Pattern, Step};
use crate::description::syntax::Operator::*;
use crate::description::syntax::{Expr, Function, Kind, Loop, Slot, Syntax};
use crate::description::value::Int;

/// Texts that can be this long are not counted, since there are surely enough of them.
const UNCOUNTED_LENGTH: Int = 30;

/// More texts of one length than any input can hold.
const PLENTY: Int = 1 << 40;

pub fn plus(expr: &Expr, number: Int) -> Expr {
    expr.clone().join(Add, Expr::number(number))
}

/// How many pairs so many things make.
pub fn pairs(things: &Expr) -> Expr {
    let ordered_pairs = things.clone().join(Multiply, plus(things, -1));
    ordered_pairs.join(Divide, Expr::number(2))
}

impl Planner<'_> {
    pub fn plan_list_rule(&mut self, condition: &Expr, site: &RulePlace) {
        let Some(last) = condition.names().into_iter().max() else {
            return;
        };
        match condition {
            Expr::Call(function, arguments) => self.plan_call(*function, arguments, last, site),
            Expr::Binary(operator @ (Equal | Unequal | Less | AtMost), sides) => {
                self.plan_comparison(*operator, sides, last, site);
            }
            _ => {}
        }
    }

    /// `last` is the latest field that the call names.
    fn plan_call(&mut self, function: Function, arguments: &[Expr], last: Slot, site: &RulePlace) {
        let Some(first) = arguments[0].name() else {
            return;
        };
        match (function, self.loop_over(last, site)) {
            (Function::Ascending, _) => self.mend(first, site, Change::Sort(Direction::Up)),
            (Function::Descending, _) => self.mend(first, site, Change::Sort(Direction::Down)),
            // With no loop, the list is the letters of one text.
            (_, None) => self.mend(first, site, Change::Distinct(vec![first])),
            (Function::Symmetric, Some(_)) => self.mend(first, site, Change::Symmetric),
            (Function::Distinct, Some(over)) => {
                if let Some(slots) = self.lists_as_deep_as(last, arguments) {
                    self.plan_distinct(slots, over, site);
                }
            }
            (_, Some(over)) => {
                if let Some(ends) = self.lists_as_deep_as(last, &arguments[..2]) {
                    self.plan_graph(function, [ends[0], ends[1]], over, site);
                }
            }
        }
    }

    /// The slots of the arguments, if all are bare names within as many loops as `last` is.
    fn lists_as_deep_as(&self, last: Slot, arguments: &[Expr]) -> Option<Vec<Slot>> {
        let fields = &self.description.fields;
        let is_as_deep = |&slot: &Slot| fields[slot].loops.len() == fields[last].loops.len();
        let slot = |argument: &Expr| argument.name().filter(is_as_deep);
        arguments.iter().map(slot).collect()
    }

    fn plan_distinct(&mut self, mut slots: Vec<Slot>, over: usize, site: &RulePlace) {
        let each = &self.description.loops[over];
        let total = self.total(slots[0], site);
        let mut variety = self.row_variety(&slots, each);
        if slots.iter().all(|&slot| self.is_free(slot, each)) {
            self.mend(slots[0], site, Change::Distinct(slots));
        } else if let [child] = slots[..]
            && let Some(forest) = self.forest(child, each, site)
        {
            let [low, high] = forest.children.clone();
            variety = Some(plus(&high.join(Subtract, low), 1));
            self.mend(child, site, Change::Forest(forest));
        } else {
            // Lists from earlier loops only add to the ways in which rows can differ.
            slots.retain(|slot| each.slots.contains(slot));
            let line = site.line;
            self.rules.uniques.push(Unique { slots, over, line });
        }
        if let (Some(total), Some(variety)) = (total, variety) {
            self.require(total.join(AtMost, variety), site);
        }
    }

    fn plan_graph(&mut self, rule: Function, ends: [Slot; 2], over: usize, site: &RulePlace) {
        let Syntax { fields, loops, .. } = self.description;
        let [u, v] = ends;
        if u == v || fields[u].loops != fields[v].loops {
            return;
        }
        let Some([first, last]) = self.vertex_range(ends, &loops[over]) else {
            return;
        };
        let tree_edges = last.clone().join(Subtract, first.clone());
        let graph = self.graph_of(ends, over, [first, last]);
        graph.rules.push(rule);
        // Only this rule cares which end is which.
        if rule == Function::Acyclic {
            graph.ends = ends;
        }

        let Some(edges) = self.total(u, site) else {
            return;
        };
        let has_room = match rule {
            Function::Simple => edges.join(AtMost, pairs(&plus(&tree_edges, 1))),
            Function::Connected => tree_edges.join(AtMost, edges),
            Function::Tree => tree_edges.join(Equal, edges),
            _ => return,
        };
        self.require(has_room, site);
    }

    /// The first and the last vertex that either end can be.
    fn vertex_range(&self, ends: [Slot; 2], each: &Loop) -> Option<[Expr; 2]> {
        let [u, v] = ends.map(Expr::Name);
        let u_low = self.extreme(&u, each, End::Lower)?;
        let v_low = self.extreme(&v, each, End::Lower)?;
        let u_high = self.extreme(&u, each, End::Upper)?;
        let v_high = self.extreme(&v, each, End::Upper)?;
        Some([u_low.join(Min, v_low), u_high.join(Max, v_high)])
    }

    /// The graph that an earlier rule has on these ends, or else a new one.
    fn graph_of(&mut self, [u, v]: [Slot; 2], over: usize, vertices: [Expr; 2]) -> &mut Graph {
        let graphs = &mut self.rules.graphs;
        let is_same = |graph: &Graph| graph.ends == [u, v] || graph.ends == [v, u];
        let index = graphs.iter().position(is_same).unwrap_or(graphs.len());
        if index == graphs.len() {
            graphs.push(Graph {
                over,
                ends: [u, v],
                vertices,
                rules: Vec::new(),
            });
        }
        &mut graphs[index]
    }

    /// Notes a change to `slot`, to be made when its list or its text is complete.
    pub fn mend(&mut self, slot: Slot, site: &RulePlace, change: Change) {
        let owner = match self.loop_over(slot, site) {
            Some(id) => self.description.loops[id].length,
            None => slot,
        };
        let mends = &mut self.rules.mends[owner];
        // Two bounds on the count of one item are met together.
        if let Change::Count { item, bounds } = &change {
            for earlier in mends.iter_mut().filter(|mend| mend.slot == slot) {
                if let Some(earlier_bounds) = earlier.change.bounds_on_count(item) {
                    earlier_bounds.tighten(bounds);
                    return;
                }
            }
        }
        mends.push(Mend { slot, change });
    }

    /// `expr` with the fields of `each` at one end of their ranges, if that is known before the loop.
    pub fn extreme(&self, expr: &Expr, each: &Loop, end: End) -> Option<Expr> {
        let bound = |part: &Expr| {
            if let Some(text) = measured_text(part).filter(|text| each.slots.contains(text)) {
                return match self.description.fields[text].pattern() {
                    Some(pattern) => Some(extreme_length(&pattern.steps, end)),
                    None => Some(part.clone()),
                };
            }
            let slot = part.name().filter(|slot| each.slots.contains(slot))?;
            match (&self.description.fields[slot].kind, end) {
                (Kind::Range(low, _), End::Lower) => Some(low.clone()),
                (Kind::Range(_, high), End::Upper) => Some(high.clone()),
                (Kind::Choice(options), End::Lower) => options.first().cloned().map(Expr::Constant),
                (Kind::Choice(options), End::Upper) => options.last().cloned().map(Expr::Constant),
                _ => None,
            }
        };
        // This is done twice, since a bound may name another field of the loop, as in `r:l..n`.
        let extreme = expr.replace(&bound).replace(&bound);
        if extreme.mentions(&each.slots) {
            return None;
        }
        Some(extreme)
    }

    /// How many values of a field a rule at `site` sees, if that is known before they are drawn.
    pub fn total(&self, slot: Slot, site: &RulePlace) -> Option<Expr> {
        let Syntax { fields, loops, .. } = self.description;
        if fields[slot].branch.is_some() {
            return None;
        }
        let within = fields[slot].loops.get(site.depth()..)?;
        let counts = within.iter().map(|&id| loops[id].count.clone());
        let total = counts.reduce(|a, b| a.join(Multiply, b))?;
        if total.mentions(&loops[within[0]].slots) {
            return None;
        }
        Some(total)
    }

    /// How many different rows these fields of `each` can make, if that is easy to tell.
    fn row_variety(&self, slots: &[Slot], each: &Loop) -> Option<Expr> {
        let mut rows = self.variety(slots[0], each)?;
        for &slot in &slots[1..] {
            rows = rows.join(Multiply, self.variety(slot, each)?);
        }
        Some(rows)
    }

    fn variety(&self, slot: Slot, each: &Loop) -> Option<Expr> {
        match &self.description.fields[slot].kind {
            Kind::Choice(options) => Some(Expr::number(options.len() as Int)),
            Kind::In(list) => Some(Expr::Call(Function::Len, vec![Expr::Name(*list)])),
            Kind::Pattern(pattern) => count_texts(pattern).map(Expr::number),
            _ => {
                let low = self.extreme(&Expr::Name(slot), each, End::Lower)?;
                let high = self.extreme(&Expr::Name(slot), each, End::Upper)?;
                Some(plus(&high.join(Subtract, low), 1))
            }
        }
    }

    /// Whether a field's values can be changed after its loop, as nothing in there is tied to them.
    pub fn is_free(&self, slot: Slot, each: &Loop) -> bool {
        let fields = &self.description.fields;
        let field = &fields[slot];
        let depends_on_turn = field.needs().iter().any(|need| each.slots.contains(need));
        let relies_on_it = |other: Slot| {
            let mut guards = self.rules.guards[other].iter();
            fields[other].needs().contains(&slot) || guards.any(|guard| guard.condition.uses(slot))
        };
        field.pattern().is_none()
            && self.roles.of[slot] != Role::Size
            && !depends_on_turn
            && !each.slots.clone().any(relies_on_it)
    }
}

/// How many texts match a pattern that is one short run of letters, such as `/[a-c]{1,3}/`.
fn count_texts(pattern: &Pattern) -> Option<Int> {
    let [Step::Run { class, length, .. }] = &pattern.steps[..] else {
        return None;
    };
    let shortest = length[0].constant()?;
    let longest = length[1].constant()?;
    if longest >= UNCOUNTED_LENGTH {
        return None;
    }
    let letters = class.len() as Int;
    let texts_of = |length: Int| letters.saturating_pow(length as u32).min(PLENTY);
    Some((shortest..=longest).map(texts_of).sum())
}
