//! Terms such as `jobs[i]의 길이`, and formulas over them.

use super::cursor::{Cursor, is_hangul, is_latin};
use super::wordings::{AND, DETERMINERS, NOUNS, STEPS_AFTER, STEPS_BEFORE, TITLES};
use crate::draft::formula::{Formula, Operator};
use crate::draft::statement::{Head, Step, Term};

/// The most brackets and signs that a formula may nest.
const MAX_DEPTH: usize = 6;

/// One of the known names, or a Latin word with its subscript.
pub fn name(cursor: &mut Cursor) -> Option<String> {
    let text = cursor.rest.trim_start();
    let fits = |name: &&String| {
        let rest = text.strip_prefix(name.as_str());
        rest.is_some_and(|rest| !rest.starts_with(is_latin))
    };
    if let Some(name) = cursor
        .names
        .iter()
        .filter(fits)
        .max_by_key(|name| name.len())
    {
        cursor.rest = &text[name.len()..];
        return Some(name.clone());
    }
    if !text.starts_with(|letter: char| letter.is_ascii_alphabetic()) {
        return None;
    }
    let mut name = cursor.run(is_latin)?.to_owned();
    if name.ends_with('_')
        && let Some(subscript) = cursor.enclosed('{', '}')
    {
        name += &subscript.replace([' ', ','], "");
    }
    if let Some(rest) = cursor.rest.strip_prefix('\'')
        && !rest.starts_with(is_latin)
    {
        cursor.rest = rest;
        name.push('\'');
    }
    Some(name)
}

/// `A_1, A_2, …, A_N`, as the name `A` and the count `N`.
pub fn sequence(cursor: &mut Cursor) -> Option<(String, Formula<Term>)> {
    cursor.attempt(|cursor| {
        let first = name(cursor)?;
        let stem = first.strip_suffix(['0', '1'])?;
        cursor.eat_sign(',');
        while !cursor.eat_sign('…') {
            name(cursor)?.strip_prefix(stem)?;
            cursor.eat_sign(',');
        }
        cursor.eat_sign(',');
        let mut last = name(cursor)?.strip_prefix(stem)?.to_owned();
        if cursor.eat("-1") {
            last += "-1";
        }
        let last = formula(&mut Cursor::new(&last, &[]))?;
        let count = if first.ends_with('0') {
            last.plus(1)
        } else {
            last
        };
        Some((stem.trim_end_matches('_').to_owned(), count))
    })
}

/// A term that begins with a name.
pub fn named_term(cursor: &mut Cursor) -> Option<Term> {
    cursor.attempt(|cursor| {
        if cursor.eat_sign('|') {
            descend(cursor)?;
            let term = named_term(cursor)?;
            cursor.depth -= 1;
            return cursor.eat_sign('|').then_some(term.then(Step::Absolute));
        }
        let name = match sequence(cursor) {
            Some((name, _)) => name,
            None => quoted_name(cursor).or_else(|| name(cursor))?,
        };
        Some(steps(cursor, Term::of(Head::Name(name))))
    })
}

/// A known name in quotes, or in the parentheses of `표(board)`.
fn quoted_name(cursor: &mut Cursor) -> Option<String> {
    cursor.attempt(|cursor| {
        let inside = cursor
            .enclosed('"', '"')
            .or_else(|| cursor.enclosed('(', ')'))?;
        cursor.names.iter().find(|name| *name == inside).cloned()
    })
}

/// A name, perhaps after words such as `배열` or `the length of`.
fn titled_term(cursor: &mut Cursor) -> Option<Term> {
    cursor.attempt(|cursor| {
        let step = cursor.look_up(STEPS_BEFORE);
        cursor.eat("각|모든");
        cursor.eat(TITLES);
        let term = named_term(cursor)?;
        Some(step.map_or(term.clone(), |&step| term.then(step)))
    })
}

/// A term without a name: `각 문자열의 길이`.
pub fn noun_term(cursor: &mut Cursor) -> Option<Term> {
    // A parameter may be called `numbers`.
    let mut ahead = *cursor;
    if name(&mut ahead).is_some_and(|name| cursor.names.contains(&name)) {
        return None;
    }
    cursor.attempt(|cursor| {
        let step = cursor.look_up(STEPS_BEFORE);
        let head = loop {
            if let Some(head) = cursor.look_up(NOUNS) {
                break head.clone();
            }
            if !cursor.eat(DETERMINERS) {
                return None;
            }
        };
        let term = steps(cursor, Term::of(head));
        Some(step.map_or(term.clone(), |&step| term.then(step)))
    })
}

fn steps(cursor: &mut Cursor, mut term: Term) -> Term {
    loop {
        if let Some(step) = cursor.attempt(index) {
            term.steps.push(step);
        } else if let Some(step) = cursor.attempt(step_after) {
            term.steps.extend(step);
        } else if term.steps.is_empty() || !skip_gloss(cursor) {
            return term;
        }
    }
}

/// `[0]` or `[i]`. Any other index, such as `[i-1]`, is not understood.
fn index(cursor: &mut Cursor) -> Option<Step> {
    if !cursor.rest.starts_with('[') {
        return None;
    }
    let index = cursor.enclosed('[', ']')?.trim();
    if let Ok(index) = index.parse() {
        return Some(Step::Index(index));
    }
    (index.len() == 1).then_some(Step::Item)
}

fn step_after(cursor: &mut Cursor) -> Option<&'static Option<Step>> {
    cursor.eat("의");
    loop {
        if let Some(step) = cursor.look_up(STEPS_AFTER) {
            return Some(step);
        }
        if !cursor.eat("각|모든") {
            return None;
        }
    }
}

/// Passes a few words in parentheses that explain what stands before them.
pub fn skip_gloss(cursor: &mut Cursor) -> bool {
    let mut ahead = *cursor;
    let is_gloss = |inside: &str| {
        let is_plain = |letter: char| is_hangul(letter) || letter == ' ';
        inside.chars().all(is_plain) || inside.chars().all(|c| c.is_ascii_alphabetic())
    };
    if !ahead.enclosed('(', ')').is_some_and(is_gloss) {
        return false;
    }
    *cursor = ahead;
    true
}

/// One or more terms with names. In `a, b의 길이`, the length is that of both.
pub fn named_terms(cursor: &mut Cursor) -> Option<Vec<Term>> {
    let mut terms = vec![titled_term(cursor)?];
    while let Some(term) = cursor.attempt(further_term) {
        terms.push(term);
    }
    share_steps(terms.iter_mut().collect());
    Some(terms)
}

fn further_term(cursor: &mut Cursor) -> Option<Term> {
    if !cursor.eat(AND) {
        return None;
    }
    titled_term(cursor)
}

pub fn formula(cursor: &mut Cursor) -> Option<Formula<Term>> {
    let signs = [('+', Operator::Add), ('-', Operator::Subtract)];
    series(cursor, &signs, product)
}

fn product(cursor: &mut Cursor) -> Option<Formula<Term>> {
    let signs = [
        ('×', Operator::Multiply),
        ('*', Operator::Multiply),
        ('x', Operator::Multiply),
        ('/', Operator::Divide),
    ];
    series(cursor, &signs, power)
}

/// Operands with some of these signs between them, joined from the left.
fn series(
    cursor: &mut Cursor,
    signs: &[(char, Operator)],
    operand: fn(&mut Cursor) -> Option<Formula<Term>>,
) -> Option<Formula<Term>> {
    let mut formula = cursor.attempt(operand)?;
    let next = |cursor: &mut Cursor| {
        let (_, operator) = signs.iter().find(|(sign, _)| eat_operator(cursor, *sign))?;
        Some((*operator, operand(cursor)?))
    };
    while let Some((operator, right)) = cursor.attempt(next) {
        formula = formula.join(operator, right);
    }
    Some(formula)
}

/// The letter `x` is a sign only between spaces.
fn eat_operator(cursor: &mut Cursor, sign: char) -> bool {
    (sign != 'x' || cursor.rest.starts_with(" x ")) && cursor.eat_sign(sign)
}

fn power(cursor: &mut Cursor) -> Option<Formula<Term>> {
    descend(cursor)?;
    let formula = if cursor.eat_sign('-') {
        Formula::Number(0).join(Operator::Subtract, power(cursor)?)
    } else {
        let base = atom(cursor)?;
        // Copying turns 2ᴺ into `2N`, so that is not read.
        let may_be_power = matches!(base, Formula::Number(2 | 10));
        let is_factor = base.variables().is_empty() && sees_lone_letter(cursor) && !may_be_power;
        if cursor.eat_sign('^') {
            base.join(Operator::Power, power(cursor)?)
        } else if is_factor {
            base.join(Operator::Multiply, power(cursor)?)
        } else if cursor.rest.starts_with('(')
            && let Some(factor) = cursor.attempt(power)
        {
            base.join(Operator::Multiply, factor)
        } else {
            base
        }
    };
    cursor.depth -= 1;
    Some(formula)
}

/// Whether a name of one letter follows at once, as in `2N`.
fn sees_lone_letter(cursor: &Cursor) -> bool {
    let rest = cursor.rest.strip_prefix(|c: char| c.is_ascii_alphabetic());
    rest.is_some_and(|rest| !rest.starts_with(is_latin))
}

/// Enters a bracket, and gives the new depth unless that is too great.
fn descend(cursor: &mut Cursor) -> Option<usize> {
    cursor.depth += 1;
    (cursor.depth <= MAX_DEPTH).then_some(cursor.depth)
}

fn atom(cursor: &mut Cursor) -> Option<Formula<Term>> {
    if let Some(number) = cursor.number() {
        return Some(number);
    }
    for (word, operator) in [("min", Operator::Min), ("max", Operator::Max)] {
        let mut ahead = *cursor;
        if ahead.eat(word) && ahead.eat("(|{") {
            let left = formula(&mut ahead)?;
            let right = if ahead.eat(",") {
                formula(&mut ahead)?
            } else {
                return None;
            };
            *cursor = ahead;
            return cursor.eat(")|}").then_some(left.join(operator, right));
        }
    }
    if cursor.eat("(|{") {
        let inner = formula(cursor)?;
        return cursor.eat(")|}").then_some(inner);
    }
    titled_term(cursor).map(Formula::Variable)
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
