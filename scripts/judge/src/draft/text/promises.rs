//! The sentences of a story that promise something about the input: `배열은 정렬되어 있다`.
//!
//! They are only quoted and never read, as a story's names need not be those of the input.

use super::cursor::mentions;
use super::sentences;
use super::wordings::{ALWAYS, NO_PROMISES, PROMISES};

pub fn find(story: &str) -> Vec<String> {
    let mut sentences = sentences::split(story);
    sentences.retain(|sentence| is_promise(sentence));
    sentences
}

fn is_promise(sentence: &str) -> bool {
    if mentions(sentence, PROMISES) {
        return true;
    }
    let is_proviso = sentence.starts_with("단,") && sentence.contains("가정");
    let is_general = is_proviso || mentions(sentence, ALWAYS);
    is_general && !mentions(sentence, NO_PROMISES)
}
