//! From relations between fields to a range for each.
//!
//! A field's range may name only earlier fields. So `1 ≤ b < a ≤ 100`, where `a` comes first, must
//! become `a:2..100 b:1..a-1`. First the numbers are passed along the relations until they settle,
//! which gives `a` its 2. Then each field gets the formulas that bound it by earlier fields, and
//! its number only where they do not imply it. A relation that fits no range becomes a rule.

use std::collections::BTreeSet;

use super::facts::Facts;
use super::formula::{Formula, Int, LostPower, Operator, show_number};
use super::outline::{FieldId, Outline};
use super::range::{End, Range, keep_tighter};
use super::rules::{Condition, Rule};
use super::statement::Sign;

/// How often numbers are passed on. This is the longest chain of fields that they get through.
const ROUNDS: usize = 10;

/// `field ≥ limit` or `field ≤ limit`.
struct Limit {
    field: FieldId,
    end: End,
    limit: Formula<FieldId>,
}

/// A number that a field does not pass.
#[derive(Clone, Copy)]
struct Extreme {
    value: Int,
    /// The value holds only if these digits were a power.
    lost_power: Option<LostPower>,
}

struct Solver<'a> {
    outline: &'a Outline,
    limits: Vec<Limit>,
    /// For each field, its low and its high extreme.
    extremes: Vec<[Option<Extreme>; 2]>,
    /// The ends that must stay open, each with the reason.
    doubts: Vec<(FieldId, End, String)>,
}

/// The range of each field. The relations that no range can hold are added to the facts' rules.
pub fn solve(outline: &Outline, facts: &mut Facts) -> Vec<Range> {
    let mut solver = Solver {
        outline,
        limits: Vec::new(),
        extremes: vec![[None; 2]; outline.fields.len()],
        doubts: Vec::new(),
    };
    for relation in &facts.relations {
        solver.add(&relation.left, relation.sign, &relation.right);
    }
    solver.add_defaults(facts);
    solver.find_rivals();
    for _ in 0..ROUNDS {
        solver.pass_numbers_on();
    }

    let fields = 0..outline.fields.len();
    let mut ranges: Vec<Range> = fields.map(|field| solver.range(field)).collect();
    for (length, count) in &outline.counts {
        ranges[*length] = Range::exactly(count.clone());
    }
    for relation in &facts.relations {
        let (left, sign, right) = (&relation.left, relation.sign, &relation.right);
        if !solver.is_in_ranges(left, right, &ranges) && !solver.is_implied(left, sign, right) {
            facts.rules.push(Rule {
                condition: Condition::Compare(left.clone(), sign, right.clone()),
                sentence: Some(relation.sentence),
            });
        }
    }
    ranges
}

impl Solver<'_> {
    /// Adds the limits that a relation sets on each field that stands alone on one of its sides.
    fn add(&mut self, left: &Formula<FieldId>, sign: Sign, right: &Formula<FieldId>) {
        let gap = Int::from(sign == Sign::Less);
        self.add_limit(left, End::High, right.plus(-gap));
        self.add_limit(right, End::Low, left.plus(gap));
        if sign == Sign::Equal {
            self.add_limit(left, End::Low, right.clone());
            self.add_limit(right, End::High, left.clone());
        }
    }

    fn add_limit(&mut self, side: &Formula<FieldId>, end: End, limit: Formula<FieldId>) {
        if let (&Formula::Variable(field), offset) = side.without_offset() {
            let limit = limit.plus(-offset);
            self.limits.push(Limit { field, end, limit });
        }
    }

    /// Adds what holds where the page gives no more: a natural number is at least 1, and so on.
    fn add_defaults(&mut self, facts: &Facts) {
        for field in 0..self.outline.fields.len() {
            let variable = Formula::Variable(field);
            let is_limited = self.limits.iter().any(|limit| limit.field == field);
            if let Some(&likely) = self.outline.likely_counts.get(&field)
                && !is_limited
            {
                self.add(&variable, Sign::Equal, &Formula::Variable(likely));
            }
            if facts.positive.contains(&field) && self.numbers(field, End::Low).is_empty() {
                self.add(&Formula::Number(1), Sign::AtMost, &variable);
            }
        }
    }

    /// The numbers that the page itself gives for one end of a field.
    fn numbers(&self, field: FieldId, end: End) -> BTreeSet<Int> {
        let constants = self
            .limits_of(field, end)
            .filter(|limit| limit.variables().is_empty());
        let extremes = constants.filter_map(|limit| self.extreme(limit, end));
        extremes.map(|extreme| extreme.value).collect()
    }

    fn limits_of(&self, field: FieldId, end: End) -> impl Iterator<Item = &Formula<FieldId>> {
        let own = self
            .limits
            .iter()
            .filter(move |limit| limit.field == field && limit.end == end);
        own.map(|limit| &limit.limit)
    }

    /// Of two numbers for one end, one is about something else, such as a subtask.
    fn find_rivals(&mut self) {
        for field in 0..self.outline.fields.len() {
            for end in [End::Low, End::High] {
                let numbers: Vec<String> = self
                    .numbers(field, end)
                    .into_iter()
                    .map(show_number)
                    .collect();
                if let [first, second, ..] = &numbers[..] {
                    let doubt = format!("the page gives both {first} and {second}");
                    self.doubts.push((field, end, doubt));
                }
            }
        }
    }

    fn is_doubted(&self, field: FieldId, end: End) -> bool {
        self.doubts
            .iter()
            .any(|doubt| doubt.0 == field && doubt.1 == end)
    }

    fn pass_numbers_on(&mut self) {
        for index in 0..self.limits.len() {
            let Limit {
                field,
                end,
                ref limit,
            } = self.limits[index];
            let Some(new) = self.extreme(limit, end) else {
                continue;
            };
            let old = self.extremes[field][end as usize];
            if self.is_doubted(field, end)
                || old.is_some_and(|old| !end.is_tighter(new.value, old.value))
            {
                continue;
            }
            if let Some(doubt) = self.contradiction(field, end, new.value) {
                self.extremes[field][end as usize] = None;
                self.doubts.push((field, end, doubt));
            } else {
                self.extremes[field][end as usize] = Some(new);
            }
        }
    }

    /// What speaks against this number for one end of a field, if anything does.
    fn contradiction(&self, field: FieldId, end: End, value: Int) -> Option<String> {
        let shown = show_number(value);
        if let Some((least, greatest)) = self.outline.fields[field].seen {
            let seen = if end == End::Low { least } else { greatest };
            if end.is_tighter(value, seen) {
                return Some(format!(
                    "the page's {shown} contradicts a sample, which has {seen}"
                ));
            }
        }
        let opposite = self.extremes[field][end.other() as usize]?.value;
        let doubt = format!(
            "the page's {shown} contradicts its {}",
            show_number(opposite)
        );
        end.is_tighter(value, opposite).then_some(doubt)
    }

    /// The least or the greatest value that a formula can have, as far as is known.
    fn extreme(&self, formula: &Formula<FieldId>, end: End) -> Option<Extreme> {
        let (left, operator, right) = match formula {
            &Formula::Number(value) => {
                return Some(Extreme {
                    value,
                    lost_power: None,
                });
            }
            &Formula::LostPower(power) => {
                return Some(Extreme {
                    value: power.value(),
                    lost_power: Some(power),
                });
            }
            Formula::Variable(field) => return self.extremes[*field][end as usize],
            Formula::Operation(left, operator, right) => (left, *operator, right),
        };
        let is_unsigned = |side| {
            self.extreme(side, End::Low)
                .is_some_and(|low| low.value >= 0)
        };
        let right_end = match operator {
            Operator::Subtract | Operator::Divide => end.other(),
            _ => end,
        };
        let grows_evenly = match operator {
            Operator::Multiply | Operator::Divide | Operator::Power => {
                formula.variables().is_empty() || (is_unsigned(left) && is_unsigned(right))
            }
            _ => true,
        };
        if !grows_evenly {
            return None;
        }
        let left = self.extreme(left, end)?;
        let right = self.extreme(right, right_end)?;
        Some(Extreme {
            value: operator.apply(left.value, right.value)?,
            lost_power: left.lost_power.or(right.lost_power),
        })
    }

    fn range(&self, field: FieldId) -> Range {
        let mut range = Range::default();
        let lows = self.formulas(field, End::Low);
        let highs = self.formulas(field, End::High);
        let [low, high] =
            [End::Low, End::High].map(|end| self.bound(field, end, &[], &mut range.doubts));
        if low.is_some() && low == high {
            return Range { low, high, ..range };
        }
        range.doubts.clear();
        if let Some(value) = lows.iter().find(|low| highs.contains(low)) {
            return Range::exactly(value.clone());
        }
        range.low = self.bound(field, End::Low, &lows, &mut range.doubts);
        range.high = self.bound(field, End::High, &highs, &mut range.doubts);
        range
    }

    /// The formulas over earlier fields that bound one end of a field.
    ///
    /// They are also found by way of later fields: `s ≤ e < n` bounds `s` by `n-1`.
    fn formulas(&self, field: FieldId, end: End) -> Vec<Formula<FieldId>> {
        let mut found = Vec::new();
        let mut visited = vec![field];
        let mut waiting = vec![(field, 0)];
        while let Some((through, offset)) = waiting.pop() {
            for limit in self.limits_of(through, end) {
                let limit = limit.plus(offset);
                let names = limit.variables();
                if names
                    .iter()
                    .all(|&&name| self.outline.is_visible(name, field))
                {
                    if !names.is_empty() {
                        keep_tighter(&mut found, limit, end);
                    }
                } else if let (&Formula::Variable(next), offset) = limit.without_offset()
                    && !visited.contains(&next)
                {
                    visited.push(next);
                    waiting.push((next, offset));
                }
            }
        }
        found
    }

    /// One end of a range, from its formulas and its number. The reason for a `?` goes to `doubts`.
    fn bound(
        &self,
        field: FieldId,
        end: End,
        formulas: &[Formula<FieldId>],
        doubts: &mut BTreeSet<String>,
    ) -> Option<Formula<FieldId>> {
        if let Some((.., doubt)) = self
            .doubts
            .iter()
            .find(|doubt| doubt.0 == field && doubt.1 == end)
        {
            doubts.insert(doubt.clone());
            return None;
        }
        let mut bounds = formulas.to_vec();
        let mut lost_power = formulas.iter().find_map(Formula::lost_power);
        if let Some(extreme) = self.extremes[field][end as usize] {
            let implies = |formula| {
                let own = self.extreme(formula, end);
                own.is_some_and(|own| !end.is_tighter(extreme.value, own.value))
            };
            if !formulas.iter().any(implies) {
                bounds.insert(0, Formula::Number(extreme.value));
                lost_power = lost_power.or(extreme.lost_power);
            }
        }
        if let Some(LostPower { base, exponent }) = lost_power {
            doubts.insert(format!("{base}{exponent} may be {base}^{exponent}"));
            return None;
        }
        let tightest = if end == End::Low {
            Operator::Max
        } else {
            Operator::Min
        };
        bounds
            .into_iter()
            .reduce(|all, bound| all.join(tightest, bound))
    }

    /// Whether the range of a relation's last field holds it.
    fn is_in_ranges(
        &self,
        left: &Formula<FieldId>,
        right: &Formula<FieldId>,
        ranges: &[Range],
    ) -> bool {
        let is_bound = |side: &Formula<FieldId>, other: &Formula<FieldId>| {
            let (&Formula::Variable(field), _) = side.without_offset() else {
                return false;
            };
            let names = other.variables();
            let is_sum = self.outline.fields[field].is_sum();
            // A range of one value has no room for a bound by other fields.
            let has_room = match ranges[field].only() {
                Some(only) => names.is_empty() || only.variables() == names,
                None => true,
            };
            !is_sum
                && has_room
                && names
                    .iter()
                    .all(|&&name| self.outline.is_visible(name, field))
        };
        is_bound(left, right) || is_bound(right, left)
    }

    /// Whether the numbers in the ranges make a relation hold anyway.
    fn is_implied(&self, left: &Formula<FieldId>, sign: Sign, right: &Formula<FieldId>) -> bool {
        let is_sum = |&&field: &&FieldId| self.outline.fields[field].is_sum();
        let never_passes =
            |left, right| match (self.extreme(left, End::High), self.extreme(right, End::Low)) {
                (Some(left), Some(right)) => {
                    left.value + Int::from(sign == Sign::Less) <= right.value
                }
                _ => false,
            };
        let has_sum = [left.variables(), right.variables()]
            .concat()
            .iter()
            .any(is_sum);
        !has_sum && never_passes(left, right) && (sign != Sign::Equal || never_passes(right, left))
    }
}
