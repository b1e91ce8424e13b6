//! A legend gives a text's values, each on a line of its own:
//!
//! ```text
//! maps[i]는 다음 문자들로 이루어져 있습니다.
//! S : 출발하는 칸
//! X : 벽
//! ```

use super::cursor::{Cursor, is_latin, mentions};
use super::terms;
use super::wordings::{AFTER_LEGEND, BEFORE_LEGEND, RESTRICTIONS};
use crate::draft::statement::{Quality, Sentence, Statement};

/// Reads a legend that begins with the first sentence, and tells how many sentences it has.
pub fn read(sentences: &mut [Sentence], names: &[String]) -> Option<usize> {
    let (opening, rest) = sentences.split_first_mut()?;
    let (_, after) = opening.text.split_once(BEFORE_LEGEND)?;
    let mut cursor = Cursor::new(&opening.text, names);
    if !opening.is_understood || !mentions(after, AFTER_LEGEND) {
        return None;
    }
    let terms = terms::named_terms(&mut cursor)?;
    if !cursor.eat("은|는") || !cursor.sees(BEFORE_LEGEND) {
        return None;
    }
    let values: Vec<String> = rest
        .iter()
        .map_while(|line| key(&line.text, names))
        .collect();
    let count = values.len();
    if count < 2 {
        return None;
    }
    // "These letters alone" is what was read, and any other restriction was not.
    opening.is_understood = !mentions(
        &after.replace("로만", "").replace("중 하나", ""),
        RESTRICTIONS,
    );
    let letters = String::new();
    opening
        .statements
        .push(Statement::Are(terms, Quality::Among { letters, values }));
    for line in &mut rest[..count] {
        line.is_understood = !mentions(&line.text, RESTRICTIONS);
    }
    Some(1 + count)
}

/// The `S` of `S : 출발하는 칸`.
fn key(line: &str, names: &[String]) -> Option<String> {
    let (key, _) = line.split_once(':')?;
    let key = key.trim().trim_matches(['"', '\'']);
    let is_value = key.chars().count() == 1 || (!key.is_empty() && key.chars().all(is_latin));
    (is_value && names.iter().all(|name| name != key)).then(|| key.to_owned())
}
