//! Chains of comparisons, such as `1 ≤ s ≤ e < 100`, wherever they stand in a clause.

use super::cursor::{Cursor, is_hangul};
use super::terms::{self, share_steps};
use super::wordings::{AFTER_CHAIN, UNITS};
use crate::draft::formula::Formula;
use crate::draft::statement::{Head, Sign, Statement, Term};

/// What stands between two signs: one formula, or several with commas between them.
type Member = Vec<Formula<Term>>;

/// A sign, and whether it points from right to left.
#[derive(Clone, Copy)]
enum Link {
    Forward(Sign),
    Backward(Sign),
}

const LINKS: &[(&str, Link)] = &[
    ("<", Link::Forward(Sign::Less)),
    ("≤", Link::Forward(Sign::AtMost)),
    ("=|==", Link::Forward(Sign::Equal)),
    ("≠", Link::Forward(Sign::Differs)),
    (">", Link::Backward(Sign::Less)),
    ("≥", Link::Backward(Sign::AtMost)),
];

/// Adds the clause's comparisons to `statements`, and returns the clause without them.
pub fn extract(clause: &str, names: &[String], statements: &mut Vec<Statement>) -> String {
    if !clause.contains(['<', '≤', '=', '≠', '>', '≥']) {
        return clause.to_owned();
    }
    let mut cursor = Cursor::new(clause, names);
    let mut remainder = String::new();
    while !cursor.at_end() {
        let start = cursor;
        if may_begin_after(&remainder)
            && let Some(comparisons) = cursor.attempt(chain)
        {
            statements.extend(comparisons);
            remainder.push(' ');
        } else {
            cursor.skip_word();
            remainder += cursor.since(start);
        }
    }
    remainder
}

/// A chain cannot begin in the middle of a formula or a term that was not understood.
fn may_begin_after(text: &str) -> bool {
    let text = text.trim_end();
    let is_word = |letter: char| letter.is_alphabetic() && letter != '의';
    let is_open_chain = text
        .rsplit([',', '(', ';', '.'])
        .next()
        .is_some_and(|tail| tail.contains(['<', '≤', '>', '≥', '\\', '∑', 'Σ']));
    let ends_well = text.is_empty()
        || text.ends_with(is_word)
        || text.ends_with(['(', ',', ':', ';', '.', ')']);
    ends_well && !is_open_chain
}

fn chain(cursor: &mut Cursor) -> Option<Vec<Statement>> {
    let mut left = vec![terms::formula(cursor)?];
    if matches!(left[0], Formula::Variable(_)) {
        more_variables(cursor, &mut left);
    }
    let mut comparisons = Vec::new();
    // The chain as far as it is sure to be whole.
    let mut whole = None;
    while let Some(&link) = cursor.look_up(LINKS) {
        let Some(right) = member(cursor, link, &left) else {
            break;
        };
        if let Some(alias) = cursor.attempt(alias) {
            comparisons.push(Statement::Compare(right[0].clone(), Sign::Equal, alias));
        }
        if !cursor.at_end() && !cursor.sees(AFTER_CHAIN) && !sees_link(*cursor) {
            break;
        }
        for left in &left {
            for right in &right {
                comparisons.push(match link {
                    Link::Forward(sign) => Statement::Compare(left.clone(), sign, right.clone()),
                    Link::Backward(sign) => Statement::Compare(right.clone(), sign, left.clone()),
                });
            }
        }
        whole = Some(*cursor);
        left = right;
    }
    *cursor = whole?;
    Some(comparisons)
}

/// The name in `1 ≤ rows의 길이 (= N) ≤ 9`.
fn alias(cursor: &mut Cursor) -> Option<Formula<Term>> {
    if !cursor.eat("(=") {
        return None;
    }
    let name = match terms::name(cursor) {
        Some(name) => Formula::Variable(Term::of(Head::Name(name))),
        None => new_name(cursor)?,
    };
    cursor.eat(")").then_some(name)
}

fn sees_link(mut cursor: Cursor) -> bool {
    cursor.look_up(LINKS).is_some()
}

fn member(cursor: &mut Cursor, link: Link, before: &Member) -> Option<Member> {
    let Some(first) = terms::formula(cursor) else {
        return match link {
            Link::Forward(Sign::Equal) => Some(vec![new_name(cursor)?]),
            _ => None,
        };
    };
    cursor.eat(UNITS);
    let mut member = vec![first];
    // The comma of `1 ≤ a, b ≤ 9` is within a chain, and that of `a ≤ b, c ≤ d` is between two.
    let follows_bound = !matches!(before[0], Formula::Variable(_));
    if follows_bound && !member[0].variables().is_empty() {
        more_variables(cursor, &mut member);
    }
    Some(member)
}

/// Words that name what they are equal to: `1 ≤ roads의 길이 = 길의 수 ≤ 9`.
fn new_name(cursor: &mut Cursor) -> Option<Formula<Term>> {
    let words = cursor.run(|letter| is_hangul(letter) || letter == ' ')?;
    terms::skip_gloss(cursor);
    let name = Head::Name(words.trim().to_owned());
    Some(Formula::Variable(Term::of(name)))
}

/// Adds the formulas that follow after commas, if a sign comes after the last of them.
fn more_variables(cursor: &mut Cursor, member: &mut Member) {
    let mut ahead = *cursor;
    let mut more = Vec::new();
    while ahead.eat_sign(',') {
        match terms::formula(&mut ahead) {
            Some(formula) if !formula.variables().is_empty() => more.push(formula),
            _ => return,
        }
    }
    if !sees_link(ahead) {
        return;
    }
    *cursor = ahead;
    member.extend(more);
    let terms = member.iter_mut().filter_map(|formula| match formula {
        Formula::Variable(term) => Some(term),
        _ => None,
    });
    share_steps(terms.collect());
}
