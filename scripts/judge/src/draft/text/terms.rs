//! Terms such as `jobs[i]의 길이`, and formulas over them.

use super::cursor::{Cursor, is_hangul, is_latin};
use super::wordings::{AND, DETERMINERS, NOUNS, STEPS_AFTER, STEPS_BEFORE, TITLES};
use crate::draft::formula::{Formula, Operator};
use crate::draft::statement::{Head, Step, Term};

/// The most brackets and signs that a formula may nest.
const MAX_DEPTH: usize = 6;

impl Cursor<'_> {
    /// One of the known names, or a Latin word with its subscript.
    pub fn name(&mut self) -> Option<String> {
        let text = self.rest.trim_start();
        let fits = |name: &&String| {
            let rest = text.strip_prefix(name.as_str());
            rest.is_some_and(|rest| !rest.starts_with(is_latin))
        };
        if let Some(name) = self.names.iter().filter(fits).max_by_key(|name| name.len()) {
            self.rest = &text[name.len()..];
            return Some(name.clone());
        }
        if !text.starts_with(|letter: char| letter.is_ascii_alphabetic()) {
            return None;
        }
        let mut name = self.run(is_latin)?.to_owned();
        if name.ends_with('_')
            && let Some(subscript) = self.enclosed('{', '}')
        {
            name += &subscript.replace([' ', ','], "");
        }
        if let Some(rest) = self.rest.strip_prefix('\'')
            && !rest.starts_with(is_latin)
        {
            self.rest = rest;
            name.push('\'');
        }
        Some(name)
    }

    /// `A_1, A_2, …, A_N`, as the name `A` and the count `N`.
    pub fn sequence(&mut self) -> Option<(String, Formula<Term>)> {
        self.attempt(|cursor| {
            let first = cursor.name()?;
            let stem = first.strip_suffix(['0', '1'])?;
            cursor.eat_sign(',');
            while !cursor.eat_sign('…') {
                cursor.name()?.strip_prefix(stem)?;
                cursor.eat_sign(',');
            }
            cursor.eat_sign(',');
            let mut last = cursor.name()?.strip_prefix(stem)?.to_owned();
            if cursor.eat("-1") {
                last += "-1";
            }
            let last = Cursor::new(&last, &[]).formula()?;
            let count = if first.ends_with('0') {
                last.plus(1)
            } else {
                last
            };
            Some((stem.trim_end_matches('_').to_owned(), count))
        })
    }

    /// A term that begins with a name.
    pub fn named_term(&mut self) -> Option<Term> {
        self.attempt(|cursor| {
            if cursor.eat_sign('|') {
                cursor.descend()?;
                let term = cursor.named_term()?;
                cursor.depth -= 1;
                return cursor.eat_sign('|').then_some(term.then(Step::Absolute));
            }
            let name = match cursor.sequence() {
                Some((name, _)) => name,
                None => cursor.quoted_name().or_else(|| cursor.name())?,
            };
            Some(cursor.steps(Term::of(Head::Name(name))))
        })
    }

    /// A known name in quotes, or in the parentheses of `표(board)`.
    fn quoted_name(&mut self) -> Option<String> {
        self.attempt(|cursor| {
            let inside = cursor
                .enclosed('"', '"')
                .or_else(|| cursor.enclosed('(', ')'))?;
            cursor.names.iter().find(|name| *name == inside).cloned()
        })
    }

    /// A name, perhaps after words such as `배열` or `the length of`.
    fn titled_term(&mut self) -> Option<Term> {
        self.attempt(|cursor| {
            let step = cursor.look_up(STEPS_BEFORE);
            cursor.eat("각|모든");
            cursor.eat(TITLES);
            let term = cursor.named_term()?;
            Some(step.map_or(term.clone(), |&step| term.then(step)))
        })
    }

    /// A term without a name: `각 문자열의 길이`.
    pub fn noun_term(&mut self) -> Option<Term> {
        // A parameter may be called `numbers`.
        if self
            .clone()
            .name()
            .is_some_and(|name| self.names.contains(&name))
        {
            return None;
        }
        self.attempt(|cursor| {
            let step = cursor.look_up(STEPS_BEFORE);
            let head = loop {
                if let Some(head) = cursor.look_up(NOUNS) {
                    break head.clone();
                }
                if !cursor.eat(DETERMINERS) {
                    return None;
                }
            };
            let term = cursor.steps(Term::of(head));
            Some(step.map_or(term.clone(), |&step| term.then(step)))
        })
    }

    fn steps(&mut self, mut term: Term) -> Term {
        loop {
            if let Some(step) = self.attempt(Cursor::index) {
                term.steps.push(step);
            } else if let Some(step) = self.attempt(Cursor::step_after) {
                term.steps.extend(step);
            } else if term.steps.is_empty() || !self.skip_gloss() {
                return term;
            }
        }
    }

    /// `[0]` or `[i]`. Any other index, such as `[i-1]`, is not understood.
    fn index(&mut self) -> Option<Step> {
        if !self.rest.starts_with('[') {
            return None;
        }
        let index = self.enclosed('[', ']')?.trim();
        if let Ok(index) = index.parse() {
            return Some(Step::Index(index));
        }
        (index.len() == 1).then_some(Step::Item)
    }

    fn step_after(&mut self) -> Option<&'static Option<Step>> {
        self.eat("의");
        loop {
            if let Some(step) = self.look_up(STEPS_AFTER) {
                return Some(step);
            }
            if !self.eat("각|모든") {
                return None;
            }
        }
    }

    /// Passes a few words in parentheses that explain what stands before them.
    pub fn skip_gloss(&mut self) -> bool {
        let mut ahead = *self;
        let is_gloss = |inside: &str| {
            let is_plain = |letter: char| is_hangul(letter) || letter == ' ';
            inside.chars().all(is_plain) || inside.chars().all(|c| c.is_ascii_alphabetic())
        };
        if !ahead.enclosed('(', ')').is_some_and(is_gloss) {
            return false;
        }
        *self = ahead;
        true
    }

    /// One or more terms with names. In `a, b의 길이`, the length is that of both.
    pub fn named_terms(&mut self) -> Option<Vec<Term>> {
        let mut terms = vec![self.titled_term()?];
        while let Some(term) = self.attempt(Cursor::further_term) {
            terms.push(term);
        }
        share_steps(terms.iter_mut().collect());
        Some(terms)
    }

    fn further_term(&mut self) -> Option<Term> {
        if !self.eat(AND) {
            return None;
        }
        self.titled_term()
    }

    pub fn formula(&mut self) -> Option<Formula<Term>> {
        let signs = [('+', Operator::Add), ('-', Operator::Subtract)];
        self.series(&signs, Cursor::product)
    }

    fn product(&mut self) -> Option<Formula<Term>> {
        let signs = [
            ('×', Operator::Multiply),
            ('*', Operator::Multiply),
            ('x', Operator::Multiply),
            ('/', Operator::Divide),
        ];
        self.series(&signs, Cursor::power)
    }

    /// Operands with some of these signs between them, joined from the left.
    fn series(
        &mut self,
        signs: &[(char, Operator)],
        operand: fn(&mut Self) -> Option<Formula<Term>>,
    ) -> Option<Formula<Term>> {
        let mut formula = self.attempt(operand)?;
        let next = |cursor: &mut Self| {
            let (_, operator) = signs.iter().find(|(sign, _)| cursor.eat_operator(*sign))?;
            Some((*operator, operand(cursor)?))
        };
        while let Some((operator, right)) = self.attempt(next) {
            formula = formula.join(operator, right);
        }
        Some(formula)
    }

    /// The letter `x` is a sign only between spaces.
    fn eat_operator(&mut self, sign: char) -> bool {
        (sign != 'x' || self.rest.starts_with(" x ")) && self.eat_sign(sign)
    }

    fn power(&mut self) -> Option<Formula<Term>> {
        self.descend()?;
        let formula = if self.eat_sign('-') {
            Formula::Number(0).join(Operator::Subtract, self.power()?)
        } else {
            let base = self.atom()?;
            // Copying turns 2ᴺ into `2N`, so that is not read.
            let may_be_power = matches!(base, Formula::Number(2 | 10));
            let is_factor = base.variables().is_empty() && self.sees_lone_letter() && !may_be_power;
            if self.eat_sign('^') {
                base.join(Operator::Power, self.power()?)
            } else if is_factor {
                base.join(Operator::Multiply, self.power()?)
            } else if self.rest.starts_with('(')
                && let Some(factor) = self.attempt(Cursor::power)
            {
                base.join(Operator::Multiply, factor)
            } else {
                base
            }
        };
        self.depth -= 1;
        Some(formula)
    }

    /// Whether a name of one letter follows at once, as in `2N`.
    fn sees_lone_letter(&self) -> bool {
        let rest = self.rest.strip_prefix(|c: char| c.is_ascii_alphabetic());
        rest.is_some_and(|rest| !rest.starts_with(is_latin))
    }

    /// Enters a bracket, and gives the new depth unless that is too great.
    fn descend(&mut self) -> Option<usize> {
        self.depth += 1;
        (self.depth <= MAX_DEPTH).then_some(self.depth)
    }

    fn atom(&mut self) -> Option<Formula<Term>> {
        if let Some(number) = self.number() {
            return Some(number);
        }
        for (word, operator) in [("min", Operator::Min), ("max", Operator::Max)] {
            let mut ahead = *self;
            if ahead.eat(word) && ahead.eat("(|{") {
                let left = ahead.formula()?;
                let right = if ahead.eat(",") {
                    ahead.formula()?
                } else {
                    return None;
                };
                *self = ahead;
                return self.eat(")|}").then_some(left.join(operator, right));
            }
        }
        if self.eat("(|{") {
            let inner = self.formula()?;
            return self.eat(")|}").then_some(inner);
        }
        self.titled_term().map(Formula::Variable)
    }
}

/// Gives the steps of the last term to the bare names before it. A sum is of them all, so not that.
pub fn share_steps(mut terms: Vec<&mut Term>) {
    let Some(last) = terms.pop() else { return };
    let is_shared = |step: &Step| *step == Step::Item || step.is_length();
    if last.steps.iter().all(is_shared) && terms.iter().all(|term| term.steps.is_empty()) {
        for term in terms {
            term.steps.clone_from(&last.steps);
        }
    }
}
