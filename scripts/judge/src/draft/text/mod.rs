//! From the page's text to statements about its names. Nothing here knows the samples.
//!
//! `sentences` splits the page. In each sentence, `chains` takes out the comparisons, and then
//! `clauses` reads a subject and its `predicate`, or `announcements` reads what a line of stdin
//! holds. A predicate is made of `pieces`, and those of `terms`.
//!
//! All of them move a `cursor`, and take their words from the tables in `wordings`.

mod announcements;
mod chains;
mod clauses;
mod cursor;
mod legends;
mod pieces;
mod predicate;
pub mod promises;
mod sentences;
mod terms;
mod wordings;

use std::collections::BTreeSet;

pub use cursor::has_word;
pub use wordings::DIGITS;

use super::statement::{Head, Page, Quality, RowNames, Sentence, Statement, Step, Term};
use cursor::{Cursor, is_latin, mentions};
use wordings::{CONDITIONS, ROW_FORMS, SAME_LENGTH};

/// A longer sentence is left unread. Reading one takes time that grows faster than its length.
const MAX_LETTERS: usize = 400;

/// The parameters as the page spells them. A solution has `my_list` for the page's `myList`.
fn as_on_page(parameters: &[String], page: &str) -> Vec<String> {
    let squashed = |name: &str| name.replace('_', "").to_ascii_lowercase();
    let words: BTreeSet<&str> = page.split(|letter| !is_latin(letter)).collect();
    let mut spelled = Vec::new();
    for name in parameters {
        let is_spelling = |word: &&&str| {
            squashed(word) == squashed(name) && !parameters.iter().any(|other| other == *word)
        };
        let spellings: Vec<&&str> = words.iter().filter(is_spelling).collect();
        spelled.push(match spellings[..] {
            [only] if !words.contains(name.as_str()) => (*only).to_owned(),
            _ => name.clone(),
        });
    }
    spelled
}

/// Reads the page of a function that has these parameters.
pub fn read_function(page: &str, parameters: &[String]) -> Page {
    let parameters = &as_on_page(parameters, page);
    let mut sentences = split(page);
    let rows = find_rows(&sentences, parameters);
    let mut names = parameters.to_vec();
    names.extend(rows.iter().flat_map(|row| row.names.clone()));
    let mut rest = &mut sentences[..];
    while !rest.is_empty() {
        let count = legends::read(rest, &names).unwrap_or_else(|| {
            read_sentence(&mut rest[0], parameters, &names);
            1
        });
        rest = &mut rest[count..];
    }
    Page {
        sentences,
        announcements: Vec::new(),
        parameters: parameters.clone(),
        rows,
    }
}

fn read_sentence(sentence: &mut Sentence, parameters: &[String], names: &[String]) {
    if !sentence.is_understood {
        return;
    }
    match same_length(&sentence.text, parameters) {
        Some(statement) => sentence.statements.push(statement),
        None => clauses::read(&sentence.text.clone(), names, sentence),
    }
}

/// Reads the page of a program that reads stdin, one of whose samples has so many lines.
pub fn read_stdin(page: &str, line_count: usize) -> Page {
    let mut sentences = split(page);
    let mut all = Vec::new();
    for (index, sentence) in sentences.iter_mut().enumerate() {
        if sentence.is_understood {
            announcements::read(index, sentence, &mut all);
        }
    }
    if all.is_empty() {
        all = announcements::implied(&sentences, line_count);
    }
    Page {
        sentences,
        announcements: all,
        parameters: Vec::new(),
        rows: Vec::new(),
    }
}

/// The sentences of a text that is only to be quoted.
pub fn leave_unread(text: &str) -> Vec<Sentence> {
    let mut sentences = split(text);
    for sentence in &mut sentences {
        sentence.is_understood = false;
    }
    sentences
}

/// Reads `길이가 같은 두 배열 a, b가 주어집니다`.
fn same_length(sentence: &str, parameters: &[String]) -> Option<Statement> {
    if !mentions(sentence, SAME_LENGTH) || mentions(sentence, CONDITIONS) {
        return None;
    }
    let named = parameters.iter().filter(|name| has_word(sentence, name));
    let length = |name: &String| Term::of(Head::Name(name.clone())).then(Step::Length);
    let lengths: Vec<Term> = named.map(length).collect();
    (lengths.len() == 2).then_some(Statement::Are(lengths, Quality::Alike))
}

/// The sentences, with no statements yet. Those that are short enough to read count as understood.
fn split(page: &str) -> Vec<Sentence> {
    let unread = |text: String| Sentence {
        is_understood: text.chars().count() <= MAX_LETTERS,
        statements: Vec::new(),
        text,
    };
    sentences::split(page).into_iter().map(unread).collect()
}

/// The first row of names for each parameter. It belongs to the one that was mentioned last.
fn find_rows(sentences: &[Sentence], parameters: &[String]) -> Vec<RowNames> {
    let mut rows: Vec<RowNames> = Vec::new();
    let mut last_mentioned = None;
    for sentence in sentences.iter().filter(|sentence| sentence.is_understood) {
        let mut cursor = Cursor::new(&sentence.text, parameters);
        while !cursor.at_end() {
            if let Some(names) = cursor.attempt(pieces::row_names) {
                if let Some(parameter) = last_mentioned.take()
                    && mentions(cursor.rest, ROW_FORMS)
                    && rows.iter().all(|row| row.parameter != parameter)
                {
                    rows.push(RowNames { parameter, names });
                }
            } else if let Some(name) = terms::name(&mut cursor) {
                if parameters.contains(&name) {
                    last_mentioned = Some(name);
                }
            } else {
                cursor.skip_word();
            }
        }
    }
    rows
}
