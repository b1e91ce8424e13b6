//! What the lines of one part hold, and what the page or the function calls it.

use std::collections::BTreeMap;

use super::division::{Count, Row, Spot};

/// A line of more values is a list, unless the page names them.
pub const MAX_FIELDS: usize = 6;
const MAX_ALTERNATIVES: usize = 8;

#[derive(Clone, Default)]
pub struct Format {
    pub form: Form,
    /// The name of the argument or the list. It is empty if there is none.
    pub name: String,
    /// The names of the fields, as far as they are known.
    pub columns: Vec<String>,
    /// Its words are texts even if they look like numbers, as the rows of a grid of digits do.
    pub is_text: bool,
    /// The integer that seems to be the length of those texts.
    pub text_length: Option<Spot>,
    /// Each line is one JSON string of several words.
    pub is_string: bool,
}

#[derive(Clone, Default, PartialEq)]
pub enum Form {
    #[default]
    Fields,
    /// A list of this length, or of one that is written nowhere.
    List(Option<Count>),
    /// So many fields, of which the last counts the list after them.
    Headed(usize),
    /// The first word says which fields follow.
    Either,
    /// One text, which may have spaces.
    WholeLine,
}

/// What lines of a few values are taken for where nothing settles it. Three lines of three numbers
/// may be edges with their weights, or a grid.
#[derive(Clone, Copy, PartialEq)]
pub enum NarrowLines {
    Fields,
    Lists,
}

/// The rows by their first word, if that is one of a few and decides the width.
pub fn alternatives<'a>(rows: &[Row<'a>]) -> Option<BTreeMap<&'a str, Vec<Row<'a>>>> {
    let mut by_word: BTreeMap<&str, Vec<Row>> = BTreeMap::new();
    for &row in rows {
        let first = row.words.first()?;
        if first.integer().is_some_and(|n| !(0..10).contains(&n)) {
            return None;
        }
        let same = by_word.entry(first.text()).or_default();
        same.push(row);
        let width = row.words.len();
        if width != same[0].words.len() || width > MAX_FIELDS || by_word.len() > MAX_ALTERNATIVES {
            return None;
        }
    }
    // Words that each come once may be names as well as commands.
    let has_repeated_word = by_word.len() < rows.len();
    let are_numbered = rows.first()?.words[0].integer().is_some();
    (has_repeated_word || are_numbered).then_some(by_word)
}
