//! From statements about names to facts about fields.

use std::collections::{BTreeMap, BTreeSet};

use super::formula::{Formula, Int, Operator};
use super::outline::{FieldId, FieldType, Outline, Referent, Sequence};
use super::referents::Resolver;
use super::rules::{Condition, Rule};
use super::statement::{Head, Page, Quality, Sign, Statement, Step, Term};
use super::text::DIGITS;
use crate::language::Style;

/// Sentences that would give more relations or rules than this are left unread.
const MAX_FACTS: usize = 200;
/// Texts of more letters than this, such as the ten digits, are not taken for the rows of a map.
const MAX_MAP_LETTERS: usize = 9;

#[derive(Default)]
pub struct Facts {
    pub relations: Vec<Relation>,
    pub rules: Vec<Rule>,
    pub domains: BTreeMap<FieldId, Domain>,
    /// The fields that are at least 1, unless a relation gives another least value.
    pub positive: BTreeSet<FieldId>,
    /// The lengths that are the same in all rows.
    pub shared: BTreeSet<FieldId>,
    /// The page's names for lengths.
    pub aliases: BTreeMap<String, FieldId>,
    /// For each field, the sentences that bound it.
    pub sources: BTreeMap<FieldId, BTreeSet<usize>>,
    /// The sentences that say more than these facts do.
    pub unread: BTreeSet<usize>,
    /// The letters that suit a field without a name, where something suggests its use.
    pub initials: BTreeMap<FieldId, &'static str>,
}

#[derive(Clone)]
pub struct Relation {
    pub left: Formula<FieldId>,
    pub sign: Sign,
    pub right: Formula<FieldId>,
    pub sentence: usize,
}

/// The values that a field may have, where they are no range.
#[derive(Clone, PartialEq)]
pub enum Domain {
    Letters(BTreeSet<char>),
    Choice(BTreeSet<String>),
}

/// A statement has no clear meaning for this input.
struct Unclear;

struct Gatherer<'a> {
    resolver: Resolver<'a>,
    facts: Facts,
}

pub fn gather(page: &Page, outline: &Outline) -> Facts {
    let sentences = &page.sentences;
    let resolver = Resolver {
        outline,
        announcements: &page.announcements,
        aliases: BTreeMap::new(),
        long_numbers: BTreeSet::new(),
        sentence: 0,
    };
    let facts = Facts::default();
    let mut gatherer = Gatherer { resolver, facts };
    for statement in sentences.iter().flat_map(|sentence| &sentence.statements) {
        gatherer.resolver.learn(statement);
    }
    for (index, sentence) in sentences.iter().enumerate() {
        gatherer.resolver.sentence = index;
        let mut is_understood = sentence.is_understood;
        for statement in &sentence.statements {
            is_understood &= gatherer.take(statement).is_ok();
        }
        if !is_understood {
            gatherer.facts.unread.insert(index);
        }
    }
    gatherer.facts.aliases = gatherer.resolver.aliases;
    add_plain_facts(outline, &mut gatherer.facts);
    gatherer.facts
}

/// Adds what needs no saying, or what the samples show and nothing else can explain.
fn add_plain_facts(outline: &Outline, facts: &mut Facts) {
    for (field, own) in outline.fields.iter().enumerate() {
        let (length, is_grid) = match own.field_type {
            // Words of one length are chance, but rows of a few chosen letters are a map.
            FieldType::Text { length, .. } => {
                let is_map = match facts.domains.get(&field) {
                    Some(Domain::Letters(letters)) => letters.len() <= MAX_MAP_LETTERS,
                    _ => false,
                };
                if outline.style == Style::Stdin {
                    facts.positive.insert(length);
                }
                (length, is_map && outline.list_of(field).is_none())
            }
            FieldType::Length(sequence) => (field, sequence == Sequence::List),
            _ => continue,
        };
        // A page names a row's length only if all rows have it.
        let is_named = facts.aliases.values().any(|&named| named == length);
        if (is_grid || is_named) && outline.is_even(length) {
            facts.shared.insert(length);
        }
    }
}

impl Gatherer<'_> {
    fn take(&mut self, statement: &Statement) -> Result<(), Unclear> {
        if self.facts.relations.len() + self.facts.rules.len() > MAX_FACTS {
            return Err(Unclear);
        }
        match statement {
            Statement::Compare(left, sign, right) => self.compare(left, *sign, right),
            Statement::Are(terms, quality) => self.qualify(terms, quality),
        }
    }

    fn compare(
        &mut self,
        left: &Formula<Term>,
        sign: Sign,
        right: &Formula<Term>,
    ) -> Result<(), Unclear> {
        if self.is_running_index(left) || self.is_running_index(right) {
            let other = if self.is_running_index(left) {
                right
            } else {
                left
            };
            // `1 ≤ i ≤ N` says nothing of the input, but `P_i < i` does.
            let is_single = |field: &FieldId| self.resolver.outline.levels(*field) == 0;
            let formulas = self.formulas(other).ok_or(Unclear)?;
            let is_idle = formulas.iter().flat_map(Formula::variables).all(is_single);
            return if is_idle { Ok(()) } else { Err(Unclear) };
        }
        if let Some(number) = self.absolute_number(left) {
            return self.bound_absolute(&number, sign, right);
        }
        if self.absolute_number(right).is_some() && left.number() == Some(0) && sign == Sign::AtMost
        {
            return Ok(());
        }
        let lefts = self.formulas(left).ok_or(Unclear)?;
        let rights = self.formulas(right).ok_or(Unclear)?;
        // `A_i < A_j` is about two items of one list. An alias equals what it names.
        if lefts == rights && sign != Sign::Equal {
            return Err(Unclear);
        }
        for left in &lefts {
            for right in &rights {
                self.relate(left.clone(), sign, right.clone())?;
            }
        }
        Ok(())
    }

    fn is_running_index(&self, formula: &Formula<Term>) -> bool {
        let Formula::Variable(term) = formula else {
            return false;
        };
        matches!(term.name(), Some("i" | "j")) && self.resolver.referents(term).is_none()
    }

    /// The `x` of `|x|`, if it is a number.
    fn absolute_number(&self, formula: &Formula<Term>) -> Option<Formula<Term>> {
        let Formula::Variable(term) = formula else {
            return None;
        };
        let mut inner = term.clone();
        let is_absolute = inner.steps.pop() == Some(Step::Absolute);
        (is_absolute && self.resolver.referents(term).is_none()).then_some(Formula::Variable(inner))
    }

    fn bound_absolute(
        &mut self,
        number: &Formula<Term>,
        sign: Sign,
        limit: &Formula<Term>,
    ) -> Result<(), Unclear> {
        if !matches!(sign, Sign::Less | Sign::AtMost) {
            return Err(Unclear);
        }
        let negative = Formula::Number(0).join(Operator::Subtract, limit.clone());
        self.compare(&negative, sign, number)?;
        self.compare(number, sign, limit)
    }

    /// The formula over fields. A term by itself may stand for several.
    fn formulas(&self, formula: &Formula<Term>) -> Option<Vec<Formula<FieldId>>> {
        if let Formula::Variable(term) = formula {
            return self.resolver.numbers(term);
        }
        let only = |term: &Term| match &self.resolver.numbers(term)?[..] {
            [number] => Some(number.clone()),
            _ => None,
        };
        Some(vec![formula.replace(&only)?])
    }

    fn relate(
        &mut self,
        left: Formula<FieldId>,
        sign: Sign,
        right: Formula<FieldId>,
    ) -> Result<(), Unclear> {
        if left == right && sign == Sign::Equal {
            return Ok(());
        }
        let fields = [left.variables(), right.variables()].concat();
        // A description rounds a quotient down, and `k < n/2` would then lose a value.
        let is_quotient =
            |part: &&Formula<FieldId>| matches!(part, Formula::Operation(_, Operator::Divide, _));
        if fields.is_empty() || (sign == Sign::Less && right.parts().iter().any(is_quotient)) {
            return Err(Unclear);
        }
        let sentence = self.resolver.sentence;
        for &field in fields {
            self.facts
                .sources
                .entry(field)
                .or_default()
                .insert(sentence);
        }
        let is_same = |old: &Relation| old.left == left && old.sign == sign && old.right == right;
        if sign == Sign::Differs {
            self.add_rule(Condition::Compare(left, sign, right));
        } else if !self.facts.relations.iter().any(is_same) {
            self.facts.relations.push(Relation {
                left,
                sign,
                right,
                sentence,
            });
        }
        Ok(())
    }

    fn add_rule(&mut self, condition: Condition) {
        if self
            .facts
            .rules
            .iter()
            .all(|rule| rule.condition != condition)
        {
            let sentence = Some(self.resolver.sentence);
            self.facts.rules.push(Rule {
                condition,
                sentence,
            });
        }
    }

    fn qualify(&mut self, terms: &[Term], quality: &Quality) -> Result<(), Unclear> {
        let leaves: Option<Vec<_>> = terms
            .iter()
            .map(|term| self.resolver.leaves(term))
            .collect();
        let leaves = leaves.ok_or(Unclear)?.concat();
        let outline = self.resolver.outline;
        let are_numbers = leaves.iter().all(|&field| {
            matches!(
                outline.fields[field].field_type,
                FieldType::Integer | FieldType::Length(_)
            )
        });
        match quality {
            Quality::Positive if are_numbers => self.facts.positive.extend(leaves),
            Quality::Odd | Quality::Even if are_numbers => {
                for field in leaves {
                    if self.resolver.outline.levels(field) > 0 {
                        return Err(Unclear);
                    }
                    self.add_rule(Condition::Parity(
                        field,
                        Int::from(*quality == Quality::Odd),
                    ));
                }
            }
            Quality::Among { letters, values } => {
                for field in leaves {
                    self.restrict(field, letters, values)?;
                }
            }
            Quality::Distinct => return self.keep_apart(terms, leaves),
            Quality::Ascending | Quality::Descending => {
                if leaves.len() != 1 || !are_numbers || self.resolver.outline.levels(leaves[0]) != 1
                {
                    return Err(Unclear);
                }
                let is_ascending = *quality == Quality::Ascending;
                let order = if is_ascending {
                    &["ascending"]
                } else {
                    &["descending"]
                };
                self.add_rule(Condition::OfLists(order, leaves));
            }
            Quality::Alike => return self.make_alike(terms, &leaves),
            Quality::Row(names) if names.iter().all(|name| self.resolver.named(name).is_some()) => {
            }
            _ => return Err(Unclear),
        }
        Ok(())
    }

    fn restrict(
        &mut self,
        field: FieldId,
        letters: &str,
        values: &[String],
    ) -> Result<(), Unclear> {
        let is_letter = |value: &String| value.chars().count() == 1;
        let is_integer = |value: &String| {
            value
                .parse::<i64>()
                .is_ok_and(|number| number.to_string() == *value)
        };
        let choice = Domain::Choice(values.iter().cloned().collect());
        let domain = match &self.resolver.outline.fields[field].field_type {
            // 숫자 is both "digit" and "number".
            FieldType::Integer if letters == DIGITS && values.is_empty() => return Ok(()),
            FieldType::Integer if letters.is_empty() && values.iter().all(is_integer) => choice,
            FieldType::Text { .. } if values.iter().all(is_letter) => {
                Domain::Letters(letters.chars().chain(values.concat().chars()).collect())
            }
            FieldType::Text { .. } if letters.is_empty() => choice,
            _ => return Err(Unclear),
        };
        self.facts
            .sources
            .entry(field)
            .or_default()
            .insert(self.resolver.sentence);
        let first = self.facts.domains.entry(field).or_insert(domain.clone());
        if *first == domain {
            Ok(())
        } else {
            Err(Unclear)
        }
    }

    /// The items of one list or the rows of one repeat differ, or else some single values do.
    fn keep_apart(&mut self, terms: &[Term], leaves: Vec<FieldId>) -> Result<(), Unclear> {
        let outline = self.resolver.outline;
        let is_one_thing = terms.len() == 1 && !terms[0].is_length();
        let is_row = outline.style == Style::Function && is_one_thing;
        let are_listed = leaves
            .iter()
            .all(|&field| self.resolver.outline.levels(field) == 1);
        if is_one_thing && are_listed && (leaves.len() == 1 || is_row) {
            self.add_rule(Condition::OfLists(&["distinct"], leaves));
            return Ok(());
        }
        // "Different points x, y" on each of many lines is about the lines.
        let is_named = terms.iter().all(|term| matches!(term.head, Head::Name(_)));
        let is_single = |&field: &FieldId| {
            outline.list_of(field).is_none()
                && (is_named || self.resolver.outline.levels(field) == 0)
        };
        let is_one_line = leaves
            .iter()
            .all(|&field| outline.fields[field].scope == outline.fields[leaves[0]].scope);
        if leaves.len() < 2 || !is_one_line || !leaves.iter().all(is_single) {
            return Err(Unclear);
        }
        for (index, &first) in leaves.iter().enumerate() {
            for &second in &leaves[index + 1..] {
                let [first, second] = [first, second].map(Formula::Variable);
                self.add_rule(Condition::Compare(first, Sign::Differs, second));
            }
        }
        Ok(())
    }

    /// Several lengths are equal, or all the rows of one list are equally long.
    fn make_alike(&mut self, terms: &[Term], leaves: &[FieldId]) -> Result<(), Unclear> {
        let outline = self.resolver.outline;
        let ([term], [_]) = (terms, leaves) else {
            let inner = leaves
                .iter()
                .filter(|&&field| self.resolver.outline.levels(field) > 0);
            if !terms.iter().all(Term::is_length) || inner.count() > 1 {
                return Err(Unclear);
            }
            for pair in leaves.windows(2) {
                self.relate(
                    Formula::Variable(pair[0]),
                    Sign::Equal,
                    Formula::Variable(pair[1]),
                )?;
            }
            return Ok(());
        };
        let width = if term.is_length() {
            term.clone()
        } else {
            term.then(Step::Item).then(Step::Length)
        };
        match self.resolver.referents(&width).as_deref() {
            Some([Referent::Field(length)]) if outline.is_even(*length) => {
                self.facts.shared.insert(*length);
                Ok(())
            }
            _ => Err(Unclear),
        }
    }
}
