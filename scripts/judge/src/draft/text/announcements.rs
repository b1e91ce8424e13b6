//! Sentences that say what the lines of stdin hold: `다음 M개의 줄에 u, v가 주어진다.`

use super::cursor::{Cursor, is_hangul, is_latin, mentions};
use super::predicate::Predicate;
use super::sentences::{cut, ends_with_any};
use super::terms;
use super::wordings::{
    AND, ANNOUNCEMENT_ENDS, ANNOUNCING, CONDITIONS, DESCRIPTIVE, MARKS, Mark, NUMERALS,
    RESTRICTIONS,
};
use super::{chains, clauses};
use crate::draft::formula::{Formula, Operator};
use crate::draft::statement::{Announcement, Cue, Head, Lines, Sentence, Statement, Term, stem};

/// No page that is understood has more, and the search for a layout grows with them.
const MAX_ANNOUNCEMENTS: usize = 12;
/// The most names on one line.
const MAX_NAMES: usize = 12;

/// Reads the sentence of this index, and adds to the announcements so far.
pub fn read(index: usize, sentence: &mut Sentence, all: &mut Vec<Announcement>) {
    let text = sentence.text.clone();
    let is_announcing = mentions(&text, ANNOUNCING);
    for piece in cut(&text, begins_anew) {
        let mut statements = Vec::new();
        let remainder = chains::extract(piece, &[], &mut statements);
        let mut announcement = scan(&remainder, all);
        announcement.sentence = index;
        if announcement.names.is_empty() {
            announcement.names.extend(only_new_name(&statements, all));
        }
        let is_placed = announcement.cues.contains(&Cue::Placed);
        let announces = is_announcing && (is_placed || mentions(piece, ANNOUNCING));
        if !announces || all.len() == MAX_ANNOUNCEMENTS || !add_or_join(announcement, all) {
            clauses::read(piece, &[], sentence);
        } else if mentions(piece, CONDITIONS) {
            sentence.is_understood = false;
        } else {
            let mut unread = read_attributes(&remainder, &mut statements);
            for words in DESCRIPTIVE.split('|') {
                unread = unread.replace(words, "");
            }
            sentence.is_understood &= !mentions(&unread, RESTRICTIONS);
            sentence.statements.extend(statements);
        }
    }
}

/// Programmers announces no lines. Its stdin has the names in the order in which they first come.
///
/// They are on one line, or each on its own if that is how many lines a sample has.
pub fn implied(sentences: &[Sentence], line_count: usize) -> Vec<Announcement> {
    let mut names: Vec<String> = Vec::new();
    let statements = sentences.iter().flat_map(|sentence| &sentence.statements);
    for name in statements.flat_map(Statement::terms).filter_map(Term::name) {
        if names.len() <= MAX_NAMES && !names.iter().any(|old| old == name) {
            names.push(name.to_owned());
        }
    }
    let words: Vec<&str> = sentences
        .iter()
        .flat_map(|sentence| sentence.text.split(|letter| !is_latin(letter)))
        .collect();
    names.sort_by_key(|name| {
        words
            .iter()
            .position(|word| word == name)
            .unwrap_or(usize::MAX)
    });
    let line_of = |names: &[String]| Announcement {
        names: names.to_vec(),
        ..Announcement::default()
    };
    if line_count == names.len() {
        return names.chunks(1).map(line_of).collect();
    }
    vec![line_of(&names)]
}

/// The name in `an integer 2 ≤ n ≤ 50`. Of several, the order in the line would not be known.
fn only_new_name(statements: &[Statement], earlier: &[Announcement]) -> Option<String> {
    let terms = statements.iter().flat_map(Statement::terms);
    let mut names = terms
        .filter_map(Term::name)
        .filter(|name| is_new(name, earlier));
    let name = names.next()?;
    let is_index = name == "i" || name == "j";
    (!is_index && names.all(|other| other == name)).then(|| name.to_owned())
}

fn is_new(name: &str, announcements: &[Announcement]) -> bool {
    let mut known = announcements
        .iter()
        .flat_map(|announcement| &announcement.names);
    known.all(|old| stem(old) != stem(name))
}

/// Whether one sentence goes on to another line: `첫째 줄에 N, 둘째 줄에 M이 주어진다`.
fn begins_anew(before: &str, after: &str) -> bool {
    if ends_with_any(before, ANNOUNCEMENT_ENDS) {
        return true;
    }
    ends_with_any(before, ", | and ")
        && matches!(
            Cursor::new(after.trim_start_matches("the "), &[]).look_up(MARKS),
            Some(Mark::Is(Cue::Placed))
        )
}

/// Adds an announcement, or joins it to the last. It tells whether this was one at all.
fn add_or_join(new: Announcement, all: &mut Vec<Announcement>) -> bool {
    let is_bare = |announcement: &Announcement| announcement.names.is_empty();
    if new.cues.contains(&Cue::First) {
        // What came before a first line, and named nothing, only led up to it.
        while all
            .last()
            .is_some_and(|last| is_bare(last) && !last.cues.contains(&Cue::First))
        {
            all.pop();
        }
    }
    let Some(last) = all.last_mut() else {
        all.push(new);
        return true;
    };
    let is_each = new.cues.contains(&Cue::Each);
    let opens_test = new.cues.contains(&Cue::Tests) && last.lines == Lines::One;
    if new.cues.contains(&Cue::Placed) {
        all.push(new);
    } else if is_bare(last) && !opens_test && (is_each || !is_bare(&new)) {
        last.text += &new.text;
        last.names = new.names;
        last.amounts.extend(new.amounts);
        last.cues.extend(new.cues);
    } else if !is_bare(&new) || (opens_test && all.len() == 1) {
        all.push(new);
    } else {
        return false;
    }
    true
}

/// Collects the marks and the new names in a clause.
fn scan(clause: &str, earlier: &[Announcement]) -> Announcement {
    let mut announcement = Announcement {
        text: clause.to_owned(),
        ..Announcement::default()
    };
    let mut cursor = Cursor::new(clause, &[]);
    let mut names = Vec::new();
    while !cursor.at_end() {
        if let Some((name, count)) = terms::sequence(&mut cursor) {
            names.push(name);
            announcement.amounts.insert(0, count);
        } else if let Some((mark, counts)) = cursor.look_up_with(MARKS, count) {
            note(mark, counts, &mut announcement);
        } else if let Some(group) = cursor.attempt(name_group) {
            // In `배열 A의 크기 N`, the line holds N alone.
            if !cursor.sees("의 크기|의 길이") {
                names.extend(group);
            }
        } else {
            cursor.skip_word();
        }
    }
    for name in names {
        let is_first = is_new(&name, std::slice::from_ref(&announcement));
        if is_first && is_new(&name, earlier) && announcement.names.len() <= MAX_NAMES {
            announcement.names.push(name);
        }
    }
    announcement
}

fn note(mark: &Mark, mut counts: Vec<Formula<Term>>, announcement: &mut Announcement) {
    let is_uncounted = matches!(announcement.lines, Lines::One | Lines::Several);
    match mark {
        Mark::Lines if is_uncounted => announcement.lines = Lines::Counted(counts.remove(0)),
        Mark::UpToLine if is_uncounted => announcement.lines = Lines::UpTo(counts.remove(0)),
        Mark::FromLine if is_uncounted => announcement.lines = Lines::Several,
        Mark::Amount => announcement.amounts.push(counts.remove(0)),
        Mark::Is(cue) => announcement.cues.push(*cue),
        _ => {}
    }
    if announcement.lines == Lines::Counted(Formula::Number(1)) {
        announcement.lines = Lines::One;
    } else if announcement.lines != Lines::One || matches!(mark, Mark::Is(Cue::First)) {
        announcement.cues.push(Cue::Placed);
    }
}

/// A count of lines or things: a numeral, or a formula whose names are short.
fn count(cursor: &mut Cursor) -> Option<Formula<Term>> {
    if let Some(&number) = cursor.look_up(NUMERALS) {
        return Some(Formula::Number(number));
    }
    // The samples will show whether `2N` is a product, so here it may be read as one.
    let is_doubled = cursor
        .rest
        .trim_start()
        .strip_prefix('2')
        .is_some_and(|rest| rest.starts_with(['N', 'M', 'K', 'n', 'm', 'k']));
    if is_doubled && cursor.eat_sign('2') {
        let name = Term::of(Head::Name(terms::name(cursor)?));
        return Some(Formula::Number(2).join(Operator::Multiply, Formula::Variable(name)));
    }
    let formula = terms::formula(cursor)?;
    let is_short = |term: &&Term| term.name().is_some_and(is_symbol);
    formula.variables().iter().all(is_short).then_some(formula)
}

/// Whether a Latin word is a name and not English: `N`, `x1`, `A_i`, `Ai`.
fn is_symbol(word: &str) -> bool {
    word.len() == 1 || stem(word).len() == 1 || word.contains(|c: char| !c.is_ascii_alphabetic())
}

/// Names with commas or "and" between them.
fn name_group(cursor: &mut Cursor) -> Option<Vec<String>> {
    let mut names = vec![field_name(cursor)?];
    let further = |cursor: &mut Cursor| {
        if cursor.eat(AND) {
            field_name(cursor)
        } else {
            None
        }
    };
    while let Some(name) = cursor.attempt(further) {
        names.push(name);
    }
    Some(names)
}

fn field_name(cursor: &mut Cursor) -> Option<String> {
    let mut ahead = *cursor;
    if terms::sequence(&mut ahead).is_some() || ahead.look_up_with(MARKS, count).is_some() {
        return None;
    }
    let name = terms::name(cursor)?;
    cursor.enclosed('[', ']');
    let next = cursor.rest.trim_start();
    let is_article = ["a", "A", "I"].contains(&&*name)
        && next.starts_with(|letter: char| letter.is_ascii_lowercase())
        && !cursor.sees("and|b");
    let is_in_korean = cursor
        .rest
        .trim_start_matches([',', '(', ')', ' '])
        .starts_with(is_hangul);
    ((is_symbol(&name) && !is_article) || is_in_korean).then_some(name)
}

/// Reads what is said before a name, as in `100 이하의 자연수 N`. It returns the other words.
fn read_attributes(clause: &str, statements: &mut Vec<Statement>) -> String {
    let mut cursor = Cursor::new(clause, &[]);
    let mut unread = String::new();
    while !cursor.at_end() {
        let start = cursor;
        if let Some(found) = cursor.attempt(attribute) {
            statements.extend(found);
            continue;
        }
        // A count or a number is passed whole, so that no bound is read from its end.
        if cursor.look_up_with(MARKS, count).is_none() && terms::formula(&mut cursor).is_none() {
            cursor.skip_word();
        }
        unread += cursor.since(start);
    }
    unread
}

/// The longest predicate that ends in a noun, with the names after it or else the whole line.
fn attribute(cursor: &mut Cursor) -> Option<Vec<Statement>> {
    let mut predicate = Predicate::default();
    let mut ahead = *cursor;
    let mut longest = None;
    while predicate.read_piece(&mut ahead) {
        if !predicate.can_precede_a_name() {
            continue;
        }
        let mut after = ahead;
        if let Some(names) = after.attempt(name_group) {
            let subjects: Vec<Term> = names.into_iter().map(Head::Name).map(Term::of).collect();
            if !after.sees("의|개") {
                longest = Some((predicate.about(&subjects)?, after));
            }
            break;
        }
        if ends_announcement(ahead) {
            longest = Some((predicate.about(&[Term::of(Head::Line)])?, ahead));
        }
    }
    let (statements, after) = longest?;
    *cursor = after;
    Some(statements)
}

/// Whether nothing but the verb follows, so that what came before is all that the line holds.
fn ends_announcement(mut cursor: Cursor) -> bool {
    if cursor.at_end() || cursor.sees(".") {
        return true;
    }
    if let Some((Mark::Amount, _)) = cursor.look_up_with(MARKS, count) {
        return cursor.sees("가");
    }
    cursor.eat("들");
    cursor.eat("이|가") && cursor.sees("주어|공백|한 줄|입력|빈 칸|순서대로|차례")
}
