//! Turns each `where` into a way to meet it, at the moment when its last field is drawn.
//!
//! All of this is only advice. The generator still checks every `where` as it is written.

use super::edges::Graph;
use super::mend::{Change, Mend};
use super::roles::{Role, Roles};
use crate::spec::syntax::Operator::*;
use crate::spec::syntax::{Description, Expr, Function, Kind, Loop, Node, Slot};
use crate::spec::value::read_number;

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

/// A bound on the sum of `term` over the turns of a loop. Each turn gets what the others leave.
pub struct Budget {
    pub over: usize,
    pub term: Expr,
    pub limit: Expr,
    pub is_upper: bool,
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
    /// By slot.
    pub guards: Vec<Vec<Guard>>,
    /// By the slot of a text, or the `length` of a loop.
    pub mends: Vec<Vec<Mend>>,
    pub graphs: Vec<Graph>,
    pub uniques: Vec<Unique>,
    pub budgets: Vec<Budget>,
    /// On sizes alone, so that they can be shared out before anything is drawn.
    pub ceilings: Vec<Ceiling>,
}

pub struct Planner<'a> {
    pub description: &'a Description,
    pub roles: &'a Roles,
    pub rules: Rules,
    /// Rules on whole lists, with their loops and line, which wait until all guards are known.
    waiting: Vec<(Expr, Vec<usize>, usize)>,
}

impl Rules {
    /// Whether a rule makes just these fields distinct.
    pub fn is_distinct(&self, slots: &[Slot]) -> bool {
        let same = |others: &[Slot]| {
            others.len() == slots.len() && slots.iter().all(|slot| others.contains(slot))
        };
        let mut changes = self.mends.iter().flatten().map(|mend| &mend.change);
        self.uniques.iter().any(|unique| same(&unique.slots))
            || changes.any(|change| matches!(change, Change::Distinct(others) if same(others)))
    }

    pub fn new(description: &Description, roles: &Roles) -> Rules {
        let mut planner = Planner {
            description,
            roles,
            rules: Rules::default(),
            waiting: Vec::new(),
        };
        planner
            .rules
            .guards
            .resize_with(description.fields.len(), Vec::new);
        planner
            .rules
            .mends
            .resize_with(description.fields.len(), Vec::new);
        planner.block(&description.block, &[]);
        // A sum needs to know whether its items are distinct.
        planner
            .waiting
            .sort_by_key(|(condition, ..)| !matches!(condition, Expr::Call(..)));
        for (condition, around, line) in std::mem::take(&mut planner.waiting) {
            planner.build(&condition, &around, line);
        }
        // A cell fixed in each row must stay so when the whole grid is mended.
        let mends = &mut planner.rules.mends;
        for at in (0..mends.len()).rev() {
            let Some(&outer) = description.fields[at].loops.last() else {
                continue;
            };
            let outer = description.loops[outer].length;
            let is_kept = |mend: &&Mend| {
                matches!(mend.change, Change::Cell { row: None, .. })
                    && mends[outer].iter().any(|other| other.slot == mend.slot)
            };
            let kept: Vec<Mend> = mends[at].iter().filter(is_kept).cloned().collect();
            mends[outer].extend(kept);
        }
        mends
            .iter_mut()
            .for_each(|mends| mends.sort_by_key(|mend| mend.change.rank()));
        planner.rules
    }
}

impl Planner<'_> {
    fn block(&mut self, nodes: &[Node], around: &[usize]) {
        let Description { fields, loops, .. } = self.description;
        for node in nodes {
            match node {
                Node::Where(condition, place) => {
                    self.require(condition.clone(), around, place.line)
                }
                Node::Line(line) => self.block(&line.items, around),
                Node::Field(slot) | Node::Let(slot) => {
                    let Some((low, high)) = fields[*slot].range() else {
                        continue;
                    };
                    let is_not_empty = low.clone().join(AtMost, high.clone());
                    self.require(is_not_empty, around, fields[*slot].place.line);
                }
                Node::Loop(id) => {
                    let (each, inside) = (&loops[*id], [around, &[*id]].concat());
                    let line = fields[each.length].place.line;
                    self.require(
                        Expr::number(0).join(AtMost, each.count.clone()),
                        around,
                        line,
                    );
                    self.block(&each.body, &inside);
                    self.avoid_last_line(each, &inside, line);
                }
                Node::Either(..) | Node::Blank(_) => {}
            }
        }
    }

    /// No turn may begin with the line that ends its repeat.
    fn avoid_last_line(&mut self, each: &Loop, inside: &[usize], line: usize) {
        let first = each.body.iter().find(|node| !matches!(node, Node::Let(_)));
        let (Some(last), Some(first)) = (&each.until, first) else {
            return;
        };
        let lines = if let Node::Either(_, lines) = first {
            &lines[..]
        } else {
            std::slice::from_ref(first)
        };
        for node in lines {
            let Node::Line(first) = node else { continue };
            let words = if first.is_list() {
                last.split_whitespace().collect()
            } else {
                vec![&last[..]]
            };
            let differs = |(item, word): (&Node, &str)| {
                let Node::Field(slot) = item else { return None };
                let field = self.description.origin(*slot);
                let value = if field.is_text() {
                    word.into()
                } else {
                    read_number(word, field.places)?.into()
                };
                Some(Expr::Name(*slot).join(Unequal, Expr::Constant(value)))
            };
            let ways: Option<Vec<Expr>> = first.items.iter().zip(words).map(differs).collect();
            if let Some(differs) = ways.into_iter().flatten().reduce(|a, b| a.join(Or, b)) {
                self.require(differs, inside, line);
            }
        }
    }

    pub fn require(&mut self, condition: Expr, around: &[usize], line: usize) {
        let Description { fields, loops, .. } = self.description;
        let Some(last) = condition.names().into_iter().max() else {
            return;
        };
        let condition = match (&condition, condition.parts()) {
            (Expr::Binary(And, _), both) => {
                return both
                    .iter()
                    .for_each(|part| self.require(part.clone(), around, line));
            }
            (Expr::Binary(order @ (Less | AtMost), _), [Expr::Call(Function::Max, all), bound]) => {
                all[0].clone().join(*order, bound.clone())
            }
            (Expr::Binary(order @ (Less | AtMost), _), [bound, Expr::Call(Function::Min, all)]) => {
                bound.clone().join(*order, all[0].clone())
            }
            _ => condition,
        };
        // `sum(n) + sum(m)` is one sum, if both are over the same turns.
        let turns = |term: &Expr| {
            term.names()
                .into_iter()
                .max()
                .map(|slot| (&fields[slot].loops, fields[slot].branch))
        };
        let condition = condition.replace(&|part| match (part, part.parts()) {
            (
                Expr::Binary(Add, _),
                [Expr::Call(Function::Sum, a), Expr::Call(Function::Sum, b)],
            ) if turns(&a[0]) == turns(&b[0]) => Some(Expr::Call(
                Function::Sum,
                vec![a[0].clone().join(Add, b[0].clone())],
            )),
            _ => None,
        });
        if !fields[last].loops.starts_with(around) {
            return;
        } else if matches!(fields[last].kind, Kind::Derived) {
            return self.move_into_list(&condition, around, line);
        }
        let inner = fields[last].loops.get(around.len()).map(|&id| &loops[id]);
        let drawn = inner.map_or(last..last + 1, |each| each.slots.clone());
        let is_whole = |part: &Expr| match part {
            Expr::Call(..) => part.mentions(&drawn),
            Expr::Binary(Index, sides) => sides[0].mentions(&drawn),
            _ => false,
        };
        if condition.any(&is_whole) {
            return self.waiting.push((condition, around.to_vec(), line));
        }
        // `a < b` also keeps `a` below the greatest `b`.
        if let (Expr::Binary(order @ (Less | AtMost), sides), Some((low, high))) =
            (&condition, fields[last].range())
        {
            match sides
                .each_ref()
                .map(|side| (side.name() == Some(last), side.uses(last)))
            {
                [(_, false), (true, _)] => {
                    self.require(sides[0].clone().join(*order, high.clone()), around, line)
                }
                [(true, _), (_, false)] => {
                    self.require(low.clone().join(*order, sides[1].clone()), around, line)
                }
                _ => {}
            }
        }
        // Item by item, an earlier list stands for its item in this turn.
        let item = |part: &Expr| match part {
            Expr::Call(..) | Expr::Binary(Index, _) => Some(part.clone()),
            Expr::Name(list) if !fields[last].loops.starts_with(&fields[*list].loops) => {
                Some(part.clone().join(Index, Expr::Name(inner?.counter())))
            }
            _ => None,
        };
        self.guard(last, condition.replace(&item), line);
    }

    /// `repeat n as i` over `where p[i] <= i` is a rule within the loop of `p`, if that is as long.
    fn move_into_list(&mut self, condition: &Expr, around: &[usize], line: usize) {
        let Description { fields, loops, .. } = self.description;
        let Some((&own, outside)) = around.split_last() else {
            return;
        };
        let counter = Expr::Name(loops[own].counter());
        let list = condition
            .names()
            .into_iter()
            .filter(|&slot| slot < loops[own].length)
            .max();
        let Some(&id) = list.and_then(|list| fields[list].loops.strip_prefix(outside)?.first())
        else {
            return;
        };
        let is_listed = |part: &Expr| {
            part.name()
                .is_some_and(|slot| loops[id].slots.contains(&slot))
        };
        let is_item = |part: &Expr| match part {
            Expr::Binary(Index, sides) => is_listed(&sides[0]) && sides[1] == counter,
            _ => false,
        };
        let without = condition.replace(&|part| is_item(part).then(|| counter.clone()));
        if loops[id].count == loops[own].count && !without.any(&is_listed) {
            let moved = condition.replace(&|part| match is_item(part) {
                true => Some(part.parts()[0].clone()),
                false => (*part == counter).then(|| Expr::Name(loops[id].counter())),
            });
            self.require(moved, &[outside, &[id]].concat(), line);
        }
    }

    pub fn guard(&mut self, slot: Slot, condition: Expr, line: usize) {
        if let Expr::Binary(Equal, sides) = &condition
            && self.description.fields[slot].range().is_some()
            && is_steady(&condition, slot)
        {
            let [left, right] = *sides.clone();
            self.guard(slot, left.clone().join(AtMost, right.clone()), line);
            return self.guard(slot, right.join(AtMost, left), line);
        } else if let Expr::Binary(Less | AtMost, sides) = &condition
            && sides[1].constant().is_some()
            && sides[0].names().len() > 1
        {
            self.ceiling(
                &sides[0],
                self.description.fields[slot].loops.len(),
                &sides[1],
            );
        }
        self.rules.guards[slot].push(Guard { condition, line });
    }

    pub fn ceiling(&mut self, term: &Expr, from: usize, limit: &Expr) {
        let subtracts = term
            .any(&|part| matches!(part, Expr::Binary(Subtract, s) if s[1].constant().is_none()));
        if !subtracts
            && term
                .names()
                .iter()
                .all(|&slot| self.roles.of[slot] == Role::Size)
        {
            self.rules.ceilings.push(Ceiling {
                term: term.clone(),
                from,
                limit: limit.clone(),
            });
        }
    }
}

/// Whether the values of a field that meet it are likely to be one stretch, which bisection finds.
pub fn is_steady(condition: &Expr, slot: Slot) -> bool {
    !condition.any(&|part| matches!(part, Expr::Binary(Remainder | Index, _)) && part.uses(slot))
}
