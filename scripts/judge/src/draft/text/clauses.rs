//! Sentences about values: chains of comparisons, and subjects with their predicates.

use super::chains;
use super::cursor::{Cursor, is_hangul, is_latin, mentions};
use super::predicate::Predicate;
use super::sentences::{cut, ends_with_any};
use super::terms;
use super::wordings::{ASIDES, CLAUSE_ENDS, CONDITIONS, GIVEN, MEANINGS, RESTRICTIONS, TOPICS};
use crate::draft::statement::{Head, Quality, Sentence, Statement, Step, Term};

/// Adds what a part of the sentence says to its statements.
pub fn read(text: &str, names: &[String], sentence: &mut Sentence) {
    if is_aside(text) && !mentions(text, RESTRICTIONS) {
        return;
    }
    // A clause without a subject has that of the clause before it.
    let mut subjects = Vec::new();
    let mut start = 0;
    for clause in cut(text, |before, after| begins_clause(before, after, names)) {
        let (earlier, rest) = text.split_at(start);
        start += clause.len();
        let (clause, remark) = split_remark(clause.trim_start_matches([',', ' ']));
        if mentions(clause, CONDITIONS) {
            sentence.is_understood &= is_harmless(rest);
            return;
        }
        let remainder = chains::extract(clause, names, &mut sentence.statements);
        match read_clause(Cursor::new(&remainder, names), earlier, &mut subjects) {
            Some(statements) => sentence.statements.extend(statements),
            None => sentence.is_understood &= is_harmless(&remainder),
        }
        sentence.is_understood &= remark.is_empty() || is_harmless(remark);
    }
}

/// Takes a whole sentence in parentheses off the end of a clause, unless it has a comparison.
fn split_remark(clause: &str) -> (&str, &str) {
    let Some(at) = clause.rfind('(') else {
        return (clause, "");
    };
    let (before, remark) = clause.split_at(at);
    let is_sentence = remark.trim_end_matches(['.', ')', ' ']).ends_with('다')
        && remark.trim_end_matches(['.', ' ']).ends_with(')');
    if is_sentence && !remark.contains(['<', '≤', '>', '≥', '≠']) {
        (before, remark)
    } else {
        (clause, "")
    }
}

/// `크거나 같고,` may go on with another bound or with another subject.
fn begins_clause(before: &str, after: &str, names: &[String]) -> bool {
    if before.ends_with("고,") {
        let mut cursor = Cursor::new(after, names);
        return terms::named_terms(&mut cursor).is_some() && cursor.eat("은|는");
    }
    ends_with_any(before, CLAUSE_ENDS)
}

/// Whether words that were not read can be left out, as they say nothing of what is legal.
fn is_harmless(text: &str) -> bool {
    is_aside(text) || (mentions(text, MEANINGS) && !mentions(text, RESTRICTIONS))
}

fn is_aside(text: &str) -> bool {
    mentions(text, ASIDES) && !mentions(text, GIVEN)
}

/// None if the clause is not understood. `subjects` are those of the last clause, and then of this.
fn read_clause(start: Cursor, earlier: &str, subjects: &mut Vec<Term>) -> Option<Vec<Statement>> {
    let mut first_named = None;
    for (terms, cursor) in find_subjects(start) {
        if let Some(predicate) = Predicate::whole(cursor, &terms) {
            *subjects = terms;
            return predicate.about(subjects);
        }
        if first_named.is_none() && terms[0].name().is_some() {
            first_named = Some(terms);
        }
    }
    if let Some(predicate) = Predicate::whole(start, &[]) {
        return without_subject(&predicate, start, subjects);
    }
    if let Some((words, predicate)) = find_words(start) {
        // In `a의 원소는 상자의 무게이며, 상자의 무게는 …`, the words stand for the last subject.
        let last_word = words.rsplit(' ').next().unwrap_or_default();
        let is_echo = last_word.chars().count() > 1 && earlier.matches(last_word).count() == 1;
        if !is_echo || !subjects.iter().any(|term| term.steps.contains(&Step::Item)) {
            *subjects = vec![Term::of(Head::Words(words))];
        }
        return predicate.about(subjects);
    }
    *subjects = first_named.unwrap_or_default();
    None
}

/// A clause that is all predicate is about the last subject, or else says that no item comes twice.
fn without_subject(predicate: &Predicate, clause: Cursor, last: &[Term]) -> Option<Vec<Statement>> {
    if !last.is_empty() {
        return Predicate::whole(clause, last)?.about(last);
    }
    let statements = predicate.about(&[Term::of(Head::Items)])?;
    let is_distinct =
        |statement: &Statement| matches!(statement, Statement::Are(_, Quality::Distinct));
    statements.iter().all(is_distinct).then_some(statements)
}

/// Each way to read a subject at the clause's start, with the place of its predicate.
///
/// Korean words may stand before a name, as in `사람의 수 n은`.
fn find_subjects(start: Cursor) -> Vec<(Vec<Term>, Cursor)> {
    let mut found = Vec::new();
    let mut cursor = start;
    if let Some(term) = terms::noun_term(&mut cursor)
        && eat_topic(&mut cursor)
    {
        found.push((vec![term], cursor));
    }
    let mut ahead = start;
    loop {
        let mut cursor = ahead;
        if let Some(terms) = terms::named_terms(&mut cursor)
            && eat_topic(&mut cursor)
        {
            found.push((terms, cursor));
        }
        let Some(word) = ahead.run(|letter| is_hangul(letter) || letter == ',') else {
            return found;
        };
        if word.ends_with(['와', '과']) {
            return found;
        }
    }
}

fn eat_topic(cursor: &mut Cursor) -> bool {
    // A chain that stood in parentheses has left them empty.
    cursor.eat("()");
    cursor.eat(TOPICS) || cursor.sees("consists|consist|contains|does")
}

/// A subject of Korean words alone, such as `각 막대의 무게는`, with its predicate.
fn find_words(start: Cursor) -> Option<(String, Predicate)> {
    let mut cursor = start;
    while let Some(word) = cursor.run(is_hangul) {
        if !word.ends_with(['은', '는']) || cursor.rest.starts_with(is_latin) {
            continue;
        }
        if let Some(predicate) = Predicate::whole(cursor, &[]) {
            let mut words = cursor.since(start).trim().to_owned();
            words.pop();
            return Some((words, predicate));
        }
    }
    None
}
