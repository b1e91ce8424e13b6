//! Chooses how to meet a rule on a whole list, and what it demands of the counts before it.

use super::edges::Graph;
use super::mend::{Change, Mend};
use super::roles::Role;
use super::rules::{Budget, Planner, Unique};
use crate::spec::pattern::Step;
use crate::spec::syntax::Operator::{self, *};
use crate::spec::syntax::{Description, Expr, Function, Kind, Loop, Slot};
use crate::spec::value::Int;

/// Stands for no bound, with room left to calculate.
const FAR: Int = Int::MAX / 4;

fn plus(expr: &Expr, number: Int) -> Expr {
    expr.clone().join(Add, Expr::number(number))
}

/// How many pairs so many things make.
fn pairs(things: &Expr) -> Expr {
    things
        .clone()
        .join(Multiply, plus(things, -1))
        .join(Divide, Expr::number(2))
}

impl Planner<'_> {
    /// `expr` with the fields of `each` at one of their bounds, if those are known before it.
    fn extreme(&self, expr: &Expr, each: &Loop, upper: bool) -> Option<Expr> {
        let bound = |part: &Expr| {
            let slot = part.name().filter(|slot| each.slots.contains(slot))?;
            match &self.description.fields[slot].kind {
                Kind::Range(low, high) => Some(if upper { high } else { low }.clone()),
                Kind::Choice(all) => if upper { all.last() } else { all.first() }
                    .cloned()
                    .map(Expr::Constant),
                _ => None,
            }
        };
        Some(expr.replace(&bound).replace(&bound)).filter(|expr| !expr.mentions(&each.slots))
    }

    /// How many values a field has in all turns of the loop at `depth`, if that is known before it.
    fn total(&self, slot: Slot, depth: usize) -> Option<Expr> {
        let Description { fields, loops, .. } = self.description;
        let within = fields[slot]
            .loops
            .get(depth..)
            .filter(|_| fields[slot].branch.is_none())?;
        let total = within
            .iter()
            .map(|&id| loops[id].count.clone())
            .reduce(|a, b| a.join(Multiply, b))?;
        (!total.mentions(&loops[within[0]].slots)).then_some(total)
    }

    /// How many different values a field of `each` can have, if that is easy to tell.
    fn variety(&self, slot: Slot, each: &Loop) -> Option<Expr> {
        match &self.description.fields[slot].kind {
            Kind::Choice(options) => Some(Expr::number(options.len() as Int)),
            Kind::In(list) => Some(Expr::Call(Function::Len, vec![Expr::Name(*list)])),
            Kind::Pattern(pattern) => {
                let [
                    Step::Run {
                        class,
                        length: [low, high],
                        ..
                    },
                ] = &pattern.steps[..]
                else {
                    return None;
                };
                let lengths = low.constant()?..=high.constant().filter(|&high| high < 30)?;
                let texts = lengths.map(|length| {
                    (class.len() as Int)
                        .saturating_pow(length as u32)
                        .min(1 << 40)
                });
                Some(Expr::number(texts.sum()))
            }
            _ => {
                let [low, high] =
                    [false, true].map(|upper| self.extreme(&Expr::Name(slot), each, upper));
                Some(plus(&high?.join(Subtract, low?), 1))
            }
        }
    }

    /// Whether its values can be changed after the loop: nothing in there is tied to them.
    fn is_free(&self, slot: Slot, each: &Loop) -> bool {
        let fields = &self.description.fields;
        let own = slot..slot + 1;
        let is_tied = |other: Slot| {
            fields[other].needs().contains(&slot)
                || self.rules.guards[other]
                    .iter()
                    .any(|guard| guard.condition.mentions(&own))
        };
        fields[slot].pattern().is_none()
            && self.roles.of[slot] != Role::Size
            && !fields[slot]
                .needs()
                .iter()
                .any(|need| each.slots.contains(need))
            && !each.slots.clone().any(is_tied)
    }

    fn mend(&mut self, slot: Slot, depth: usize, change: Change) {
        let Description { fields, loops, .. } = self.description;
        let at = fields[slot]
            .loops
            .get(depth)
            .map_or(slot, |&id| loops[id].length);
        let mends = &mut self.rules.mends[at];
        if !mends
            .iter_mut()
            .any(|mend| mend.slot == slot && mend.change.absorb(&change))
        {
            mends.push(Mend { slot, change });
        }
    }

    /// Gives up, with `None`, on a rule that can only be met by luck.
    pub fn build(&mut self, condition: &Expr, around: &[usize], line: usize) -> Option<()> {
        let Description { fields, loops, .. } = self.description;
        let (last, depth) = (condition.names().into_iter().max()?, around.len());
        let over = fields[last].loops.get(depth).copied();
        let (function, all) = match condition {
            Expr::Call(function, all) => (*function, all),
            Expr::Binary(operator @ (Equal | Unequal | Less | AtMost), sides) => {
                let drawn = over.map_or(last..last + 1, |id| loops[id].slots.clone());
                let flipped = sides[1].mentions(&drawn);
                let (subject, other) =
                    (&sides[usize::from(flipped)], &sides[usize::from(!flipped)]);
                let is_plain = !other.mentions(&drawn);
                return is_plain
                    .then(|| self.compare(subject, (*operator, flipped), other, around, line))?;
            }
            _ => return None,
        };
        let first = all[0].name()?;
        if matches!(function, Function::Ascending | Function::Descending) {
            self.mend(
                first,
                depth,
                Change::Sort {
                    descending: function == Function::Descending,
                },
            );
            return Some(());
        }
        let Some(over) = over else {
            self.mend(first, depth, Change::Distinct(vec![first]));
            return Some(());
        };
        let named = if function == Function::Distinct {
            all.len()
        } else {
            all.len().min(2)
        };
        let slots: Vec<Slot> = all[..named].iter().map(Expr::name).collect::<Option<_>>()?;
        let is_alike = |&slot: &Slot| fields[slot].loops.len() == fields[last].loops.len();
        slots.iter().all(is_alike).then_some(())?;
        let (each, total) = (&loops[over], self.total(first, depth));
        match function {
            Function::Symmetric => self.mend(first, depth, Change::Symmetric),
            Function::Distinct => {
                // Lists from earlier loops only add to the ways in which rows can differ.
                let own: Vec<Slot> = slots
                    .iter()
                    .copied()
                    .filter(|slot| each.slots.contains(slot))
                    .collect();
                let variety = slots.iter().map(|&slot| self.variety(slot, each));
                let variety = variety.reduce(|a, b| Some(a?.join(Multiply, b?))).flatten();
                if slots.iter().all(|&slot| self.is_free(slot, each)) {
                    self.mend(first, depth, Change::Distinct(slots));
                } else {
                    self.rules.uniques.push(Unique {
                        slots: own,
                        over,
                        line,
                    });
                }
                self.require(total?.join(AtMost, variety?), around, line);
            }
            _ => {
                let (u, v) = (first, slots[1]);
                (fields[u].loops == fields[v].loops && u != v).then_some(())?;
                let bound = |upper, operator| {
                    let [u, v] = [u, v].map(|end| self.extreme(&Expr::Name(end), each, upper));
                    Some(u?.join(operator, v?))
                };
                let (low, high) = (bound(false, Min)?, bound(true, Max)?);
                let tree = high.clone().join(Subtract, low.clone());
                let graphs = &mut self.rules.graphs;
                let known = graphs
                    .iter()
                    .position(|graph| [[u, v], [v, u]].contains(&graph.ends));
                if known.is_none() {
                    graphs.push(Graph {
                        over,
                        ends: [u, v],
                        vertices: [low, high],
                        rules: Vec::new(),
                    });
                }
                let index = known.unwrap_or(graphs.len() - 1);
                let graph = &mut graphs[index];
                graph.rules.push(function);
                if function == Function::Acyclic {
                    graph.ends = [u, v];
                }
                let room = match function {
                    Function::Simple => total?.join(AtMost, pairs(&plus(&tree, 1))),
                    Function::Connected => tree.join(AtMost, total?),
                    Function::Tree => tree.join(Equal, total?),
                    _ => return None,
                };
                self.require(room, around, line);
            }
        }
        Some(())
    }

    /// A cell, a count or a sum against something that is known before it.
    fn compare(
        &mut self,
        subject: &Expr,
        test: (Operator, bool),
        other: &Expr,
        around: &[usize],
        line: usize,
    ) -> Option<()> {
        let (fields, depth) = (&self.description.fields, around.len());
        let (far, strict) = (Expr::number(FAR), Int::from(test.0 == Less));
        let bounds = match test {
            (Equal, _) => Some([other.clone(), other.clone()]),
            (Unequal, _) => (other.constant() == Some(0)).then(|| [Expr::number(1), far]),
            (_, false) => Some([Expr::number(-FAR), plus(other, -strict)]),
            (_, true) => Some([plus(other, strict), far]),
        };
        match (subject, subject.parts()) {
            (Expr::Call(Function::Count, _), [list, item]) => {
                let (slot, bounds) = (list.name()?, bounds?);
                let least = bounds[0].clone();
                self.mend(
                    slot,
                    depth,
                    Change::Count {
                        item: item.clone(),
                        bounds,
                    },
                );
                let mut room = if fields[slot].loops.len() > depth {
                    self.total(slot, depth)?
                } else {
                    Expr::number(1)
                };
                if let Some(pattern) = fields[slot].pattern() {
                    let [
                        Step::Run {
                            length: [_, longest],
                            ..
                        },
                    ] = &pattern.steps[..]
                    else {
                        return None;
                    };
                    room = room.join(Multiply, longest.clone());
                }
                self.require(least.join(AtMost, room), around, line);
            }
            (Expr::Call(Function::Sum, _), [term]) => self.sum(term, bounds?, around, line)?,
            (Expr::Binary(Index, _), [list, index]) => {
                let (slot, row, column) = match (list, list.parts()) {
                    (Expr::Binary(Index, _), [grid, row]) => (grid.name()?, Some(row), Some(index)),
                    (Expr::Name(texts), _)
                        if fields[*texts].pattern().is_some()
                            && fields[*texts].loops.len() > depth =>
                    {
                        (*texts, Some(index), None)
                    }
                    _ => (list.name()?, None, Some(index)),
                };
                let (row, column, other) = (row.cloned(), column.cloned(), other.clone());
                self.mend(
                    slot,
                    depth,
                    Change::Cell {
                        row,
                        column,
                        test,
                        other,
                    },
                );
            }
            _ => {}
        }
        Some(())
    }

    fn sum(&mut self, term: &Expr, bounds: [Expr; 2], around: &[usize], line: usize) -> Option<()> {
        let Description { fields, loops, .. } = self.description;
        let (last, depth) = (term.names().into_iter().max()?, around.len());
        let over = *fields[last].loops.get(depth)?;
        let is_free = term.name().is_some()
            && fields[last].range().is_some()
            && self.is_free(last, &loops[over]);
        if is_free {
            self.mend(
                last,
                depth,
                Change::Sum {
                    bounds: bounds.clone(),
                },
            );
        }
        for (limit, is_upper) in bounds.into_iter().zip([false, true]) {
            if limit
                .constant()
                .is_some_and(|limit| limit.unsigned_abs() == FAR as u128)
            {
                continue;
            }
            let within = |a: Expr, b: Expr| {
                if is_upper {
                    a.join(AtMost, b)
                } else {
                    b.join(AtMost, a)
                }
            };
            let reserve = self
                .extreme(term, &loops[over], !is_upper)
                .filter(|_| fields[last].branch.is_none());
            if let (Some(total), Some(reserve)) = (self.total(last, depth), reserve.clone()) {
                let mut sum = total.clone().join(Multiply, reserve);
                if self.rules.is_distinct(&[last]) {
                    sum = sum.join(if is_upper { Add } else { Subtract }, pairs(&total));
                }
                self.require(within(sum, limit.clone()), around, line);
            }
            if is_upper {
                self.ceiling(term, depth, &limit);
            }
            if !is_free && fields[last].loops.len() == depth + 1 && (is_upper || reserve.is_some())
            {
                let allowance = fields.len() + self.rules.budgets.len();
                self.guard(last, within(term.clone(), Expr::Name(allowance)), line);
                let reserve = reserve.unwrap_or(Expr::number(0));
                self.rules.budgets.push(Budget {
                    over,
                    term: term.clone(),
                    limit,
                    is_upper,
                    reserve,
                    allowance,
                });
            }
        }
        Some(())
    }
}
