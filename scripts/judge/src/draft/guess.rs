//! What the samples alone suggest of lengths, values and rules. It is used only where no page fits.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::facts::Domain;
use super::formula::{Formula, Int};
use super::model::Draft;
use super::outline::{Content, FieldId, FieldType, Outline, Sequence};
use super::patterns::letters_of;
use super::range::Range;
use super::rules::Condition;
use super::statement::Sign;
use crate::language::Style;

/// So many values must obey a bound before it is guessed.
const EVIDENCE: usize = 4;
/// Rows of one length are a grid if they are longer than this, or if that length varies.
const MAX_CHANCE_LENGTH: Int = 4;
const MAX_CHOICES: usize = 6;
/// The most bytes in a word that is one of a choice.
const LONGEST_CHOICE: usize = 12;

/// Each alphabet, and how many of its letters must be seen for all of it to be guessed.
const ALPHABETS: [(RangeInclusive<char>, usize); 4] = [
    ('a'..='z', 6),
    ('A'..='Z', 6),
    ('0'..='9', 5),
    ('가'..='힣', 6),
];

/// Rules of which only the first that the samples obey is wanted.
pub type Alternatives = Vec<Condition>;

/// Ties each length to an earlier number that it always equals, and gives a grid's rows one length.
pub fn lengths(draft: &mut Draft) {
    for length in 0..draft.outline.fields.len() {
        let FieldType::Length(sequence) = draft.outline.fields[length].field_type else {
            continue;
        };
        // On stdin, the search has looked for the counts of lines and words.
        let is_searched = draft.outline.style == Style::Stdin && sequence != Sequence::Text;
        if is_searched || draft.ranges[length].only().is_some() {
            continue;
        }
        if let Some(count) = equal_count(draft, length, sequence) {
            draft.ranges[length] = Range::exactly(count);
        } else if is_grid_width(&draft.outline, length) {
            draft.outline.share(length);
            draft.facts.shared.insert(length);
        }
    }
}

/// The latest number that gives a length in all samples, if that is unlikely to be chance.
fn equal_count(draft: &Draft, length: FieldId, sequence: Sequence) -> Option<Formula<FieldId>> {
    let outline = &draft.outline;
    let own = &outline.fields[length];
    let (least, greatest) = own.seen.filter(|&(_, greatest)| greatest > 1)?;
    let is_telling = least < greatest || greatest > MAX_CHANCE_LENGTH;
    let gives = |field: FieldId, shift: Int| {
        let count = &outline.fields[field];
        let is_equal =
            |&(record, size): &(usize, Int)| count.value_in(record) == Some(size - shift);
        own.values.iter().all(is_equal)
    };
    let is_free_length = |&field: &FieldId| {
        let other = &outline.fields[field];
        let is_of_items = !matches!(other.field_type, FieldType::Length(Sequence::Text));
        outline.style == Style::Function
            && other.is_length()
            && other.scope.is_empty()
            && (is_of_items || draft.facts.shared.contains(&field))
            && draft.ranges[field].only().is_none()
            && !own.scope.contains(&field)
    };
    let integers = integers_before(outline, length);
    let mut counts: Vec<FieldId> = (0..length).filter(is_free_length).collect();
    counts.extend(&integers);
    if let Some(field) = counts.into_iter().rfind(|&field| gives(field, 0)) {
        return Some(Formula::Variable(field));
    }
    if sequence == Sequence::Text || !is_telling {
        return None;
    }
    [-1, 1].into_iter().find_map(|shift| {
        let field = integers.iter().find(|&&field| gives(field, shift))?;
        Some(Formula::Variable(*field).plus(shift))
    })
}

fn is_grid_width(outline: &Outline, length: FieldId) -> bool {
    let own = &outline.fields[length];
    let (Some((least, greatest)), [repeat]) = (own.seen, &own.scope[..]) else {
        return false;
    };
    let always_has_rows = matches!(outline.fields[*repeat].seen, Some((1.., _)));
    let is_whole_row = matches!(
        &outline.lines[own.line].content,
        Content::Fields { lead, fields } if lead.is_empty() && fields.len() == 1
    );
    always_has_rows
        && is_whole_row
        && outline.is_even(length)
        && (least < greatest || greatest > MAX_CHANCE_LENGTH)
}

/// The integers before a field that come once in each record, and so may count or bound it.
fn integers_before(outline: &Outline, user: FieldId) -> Vec<FieldId> {
    let is_integer = |&field: &FieldId| {
        let own = &outline.fields[field];
        matches!(own.field_type, FieldType::Integer)
            && outline.is_visible(field, user)
            && outline.stands_once(own.line)
    };
    (0..user).filter(is_integer).collect()
}

/// Guesses the letters of texts, and which numbers are positions. It returns the rules worth trying.
pub fn values(draft: &mut Draft) -> Vec<Alternatives> {
    for field in 0..draft.outline.fields.len() {
        guess_letters(draft, field);
    }
    let mut rules = Vec::new();
    // After a list, two positions are likelier a range in it than an edge, unless `n-1` follow.
    let mut follows_list = false;
    for line in 0..draft.outline.lines.len() {
        let outline = &draft.outline;
        let (is_plain, fields) = match &outline.lines[line].content {
            Content::Fields { lead, fields } => (lead.is_empty(), fields.clone()),
            Content::Repeat { length, .. } => {
                let count = draft.ranges[*length].only();
                follows_list &= count.is_none_or(|count| count.without_offset().1 != -1);
                continue;
            }
        };
        let is_repeated = !outline.stands_once(line);
        match fields[..] {
            [item] if outline.list_of(item).is_some() => {
                follows_list |= !is_repeated;
                rules.extend(guess_permutation(draft, item));
            }
            [u, v, ..] if is_repeated && outline.list_of(v).is_none() => {
                let Some(range) = positions(outline, &[u, v]) else {
                    continue;
                };
                draft.ranges[u] = range.clone();
                draft.ranges[v] = range;
                let letters = if follows_list { "lrij" } else { "uvij" };
                draft.facts.initials.extend([(u, letters), (v, letters)]);
                let weights = fields[2..].iter().map(|&weight| (weight, "wxyz"));
                draft.facts.initials.extend(weights);
                if is_plain && follows_list {
                    rules.push(vec![
                        compare(u, Sign::AtMost, v),
                        compare(u, Sign::Differs, v),
                    ]);
                } else if is_plain {
                    rules.push(edge_rules(u, v));
                }
            }
            _ => {}
        }
    }
    rules
}

fn guess_letters(draft: &mut Draft, field: FieldId) {
    let FieldType::Text { length, seen } = &draft.outline.fields[field].field_type else {
        return;
    };
    let lengths = &draft.outline.fields[*length];
    let is_free = draft.ranges[*length].only().is_none() && !draft.facts.shared.contains(length);
    let domain = if is_free && lengths.seen == Some((1, 1)) {
        draft.ranges[*length] = Range::exactly(Formula::Number(1));
        Domain::Letters(alphabet(seen))
    } else if is_free && is_choice(seen, lengths.values.len()) {
        Domain::Choice(seen.clone())
    } else {
        Domain::Letters(alphabet(seen))
    };
    draft.facts.domains.insert(field, domain);
}

/// Whether so many texts are a few plain words that each come several times.
fn is_choice(words: &BTreeSet<String>, total: usize) -> bool {
    let is_plain = |word: &String| {
        (1..=LONGEST_CHOICE).contains(&word.len()) && word.chars().all(char::is_alphabetic)
    };
    (2..=MAX_CHOICES.min(total / 2)).contains(&words.len()) && words.iter().all(is_plain)
}

/// The letters of these texts, and a whole alphabet where they have much of it.
fn alphabet(texts: &BTreeSet<String>) -> BTreeSet<char> {
    let mut letters = letters_of(texts);
    for (alphabet, enough) in ALPHABETS {
        if letters.range(alphabet.clone()).count() >= enough {
            letters.extend(alphabet);
        }
    }
    if letters.is_empty() {
        letters.extend('a'..='z');
    }
    letters
}

/// `1..n` or `0..n-1`, if the values of these fields look like positions among `n` things.
fn positions(outline: &Outline, fields: &[FieldId]) -> Option<Range> {
    let fields_there = || fields.iter().map(|&field| &outline.fields[field]);
    let values = || fields_there().flat_map(|own| &own.values);
    let are_integers = fields_there().all(|own| matches!(own.field_type, FieldType::Integer));
    if !are_integers || values().count() < EVIDENCE {
        return None;
    }
    let first = values().map(|&(_, value)| value).min()?.clamp(0, 1);
    let size = integers_before(outline, fields[0])
        .into_iter()
        .find(|&size| {
            let last = |record| Some(outline.fields[size].value_in(record)? + first - 1);
            let is_within =
                |&(record, value): &(usize, Int)| first <= value && Some(value) <= last(record);
            // Among two things or fewer, a value is the last by chance.
            let is_last =
                |&(record, value): &(usize, Int)| value > 2 && Some(value) == last(record);
            !outline.counts_tests(size) && values().all(is_within) && values().any(is_last)
        })?;
    Some(Range {
        low: Some(Formula::Number(first)),
        high: Some(Formula::Variable(size).plus(first - 1)),
        is_guess: true,
        ..Range::default()
    })
}

/// Samples count 1, 2, 3 for no reason, so only a shuffled list shows a permutation.
fn guess_permutation(draft: &mut Draft, item: FieldId) -> Option<Alternatives> {
    let range = positions(&draft.outline, &[item])?;
    let length = draft.ranges[draft.outline.list_of(item)?].only()?;
    let lists = || draft.outline.fields[item].by_record();
    let is_distinct = |list: &[(usize, Int)]| BTreeSet::from_iter(list).len() == list.len();
    let is_shuffled = lists().all(is_distinct) && !lists().all(|list| list.is_sorted());
    if range.high.as_ref() != Some(length) || !is_shuffled {
        return None;
    }
    draft.ranges[item] = range;
    Some(vec![Condition::OfLists(&["distinct"], vec![item])])
}

fn edge_rules(u: FieldId, v: FieldId) -> Alternatives {
    vec![
        Condition::OfLists(&["tree"], vec![u, v]),
        Condition::OfLists(&["simple", "connected"], vec![u, v]),
        Condition::OfLists(&["simple"], vec![u, v]),
        compare(u, Sign::Differs, v),
    ]
}

fn compare(left: FieldId, sign: Sign, right: FieldId) -> Condition {
    Condition::Compare(Formula::Variable(left), sign, Formula::Variable(right))
}
