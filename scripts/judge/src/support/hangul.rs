//! Hangul as macOS may save it: each syllable decomposed into its two or three letters.
//!
//! Unicode numbers the syllables by initial consonant, then vowel, then final consonant. So
//! composing them needs no table, only arithmetic.

use std::ops::RangeInclusive;

const SYLLABLES: RangeInclusive<char> = '가'..='힣';
const INITIALS: RangeInclusive<char> = '\u{1100}'..='\u{1112}';
const VOWELS: RangeInclusive<char> = '\u{1161}'..='\u{1175}';
const FINALS: RangeInclusive<char> = '\u{11a8}'..='\u{11c2}';

const VOWEL_COUNT: u32 = 21;
/// A syllable ends in one of the 27 final consonants, or in none, which comes first.
const ENDING_COUNT: u32 = 28;

/// Whether the text has a composed syllable.
pub fn has_syllable(text: &str) -> bool {
    text.contains(|c| SYLLABLES.contains(&c))
}

/// Whether the text has a syllable that is written as its letters.
pub fn is_decomposed(text: &str) -> bool {
    compose(text) != text
}

pub fn compose(text: &str) -> String {
    let mut composed = String::with_capacity(text.len());
    for letter in text.chars() {
        let last = composed.chars().next_back();
        match last.and_then(|last| join(last, letter)) {
            Some(syllable) => {
                composed.pop();
                composed.push(syllable);
            }
            None => composed.push(letter),
        }
    }
    composed
}

/// Joins an initial consonant and a vowel, or a syllable without a final consonant and one.
fn join(first: char, second: char) -> Option<char> {
    if let Some(initial) = index_in(INITIALS, first) {
        let vowel = index_in(VOWELS, second)?;
        let syllable = (initial * VOWEL_COUNT + vowel) * ENDING_COUNT;
        return char::from_u32(u32::from(*SYLLABLES.start()) + syllable);
    }
    let has_final = !index_in(SYLLABLES, first)?.is_multiple_of(ENDING_COUNT);
    if has_final {
        return None;
    }
    let ending = 1 + index_in(FINALS, second)?;
    char::from_u32(u32::from(first) + ending)
}

fn index_in(range: RangeInclusive<char>, c: char) -> Option<u32> {
    if !range.contains(&c) {
        return None;
    }
    Some(u32::from(c) - u32::from(*range.start()))
}
