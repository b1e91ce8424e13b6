//! Parts a copied sample's output from the words that explain it, which no heading does.
//!
//! An output's first line is taken for its answer, so the first lines of all samples show what
//! answers are like. A later line is an explanation if it is a sentence, and neither those lines
//! nor the input nor the section on output give reason to expect one. Where they do, or where the
//! line only looks out of place, it stays in the answer and is marked as doubtful.

use std::collections::HashSet;

use crate::import::pages::blocks::Pair;
use crate::import::pages::lines::{is_blank, section};

/// An English line of this many words can be a sentence.
const SENTENCE_WORDS: usize = 4;
/// Messages such as `There are 5 ways.` are seldom this long.
const LONG_SENTENCE_WORDS: usize = 8;
/// Korean joins endings to a word, so a word of the statement also counts by its first letters.
const LONGEST_STEM: usize = 12;
/// The signs of a calculation or of its steps.
const WORKING: [&str; 5] = [" = ", "->", "→", "×", "\\"];

/// What a page shows of its answers.
pub struct Context {
    /// The words of the section on output, and of each output's first line.
    words: HashSet<String>,
    /// Only those of the section on output.
    stated_words: HashSet<String>,
    /// How many outputs start with a line in Korean, Japanese or Chinese.
    asian_outputs: usize,
    outputs: usize,
}

impl Context {
    pub fn new(story: &str, pairs: &[Pair]) -> Context {
        let mut stated_words = HashSet::new();
        for word in words(&section(story, "출력")) {
            if has_asian(word) {
                let ends = word.char_indices().skip(1).take(LONGEST_STEM);
                stated_words.extend(ends.map(|(end, _)| word[..end].to_owned()));
            }
            // In `X입니다`, an answer has a number in place of the letter.
            let ending = word.trim_start_matches(|c: char| c.is_ascii());
            stated_words.extend([word, ending].map(String::from));
        }
        let mut context = Context {
            words: stated_words.clone(),
            stated_words,
            asian_outputs: 0,
            outputs: pairs.len(),
        };
        for first in pairs.iter().filter_map(|pair| pair.output.lines().next()) {
            context.words.extend(words(first).map(String::from));
            context.asian_outputs += usize::from(has_asian(first));
        }
        context
    }

    /// An empty answer may be explained too. That shows only beside other samples.
    fn doubts_first_line(&self, line: &str) -> bool {
        let is_alone = self.asian_outputs == 1 && self.outputs > 1;
        let is_stated = words(line).all(|word| self.stated_words.contains(word));
        is_alone && is_asian_sentence(line) && !is_stated
    }
}

pub struct Split {
    pub answer: String,
    pub explanation: String,
    /// The line of the answer, counted from 1, from which it may be explanation all the same.
    pub doubtful_from: Option<usize>,
}

#[derive(PartialEq)]
enum Role {
    Answer,
    Doubtful,
    Explanation,
}

pub fn split(pair: &Pair, context: &Context) -> Split {
    let lines: Vec<&str> = pair.output.lines().collect();
    let first = lines.first().copied().unwrap_or_default();
    let sample = Sample {
        context,
        input_words: words(&pair.input).collect(),
        may_be_asian: context.asian_outputs > 0 || has_asian(&pair.input),
        may_be_english: is_phrase(first) || pair.input.lines().any(is_phrase),
        first,
    };
    let mut doubtful_from = context.doubts_first_line(first).then_some(1);
    let mut end = lines.len();
    for index in 1..lines.len() {
        match sample.role(with_formulas(&lines[index..]).trim()) {
            Role::Answer => {}
            Role::Doubtful => doubtful_from = doubtful_from.or(Some(index + 1)),
            Role::Explanation => {
                end = index;
                break;
            }
        }
    }
    if end == lines.len() && doubtful_from.is_none() && pair.ends_in_gap {
        doubtful_from = first_paragraph(&lines);
    }
    let last = lines[..end].iter().rposition(|line| !is_blank(line));
    Split {
        answer: lines[..last.map_or(0, |last| last + 1)].join("\n"),
        explanation: lines[end..].join("\n"),
        doubtful_from,
    }
}

/// Gives the first line. A browser breaks a sentence before each formula, so those are joined to it.
fn with_formulas(lines: &[&str]) -> String {
    const MOST: usize = 20;
    let mut sentence = lines[0].to_owned();
    if has_asian(&sentence) {
        let formulas = lines[1..].iter().take_while(|line| line.starts_with('$'));
        sentence.extend(formulas.take(MOST).copied());
    }
    sentence
}

/// A browser copies a paragraph as one line with a blank one after it, and a sample with none. This
/// gives the number of the first line among those at the end that may be paragraphs.
fn first_paragraph(lines: &[&str]) -> Option<usize> {
    let mut number = lines.len();
    while number > 2 && lines[number - 2].is_empty() && !lines[number - 3].is_empty() {
        number -= 2;
    }
    // An output whose lines are all so spaced is no explanation, which would start below the first.
    (number > 1).then_some(number)
}

/// What one sample shows of its answer.
struct Sample<'a> {
    context: &'a Context,
    input_words: HashSet<&'a str>,
    may_be_asian: bool,
    may_be_english: bool,
    /// The output's first line.
    first: &'a str,
}

impl Sample<'_> {
    fn role(&self, line: &str) -> Role {
        if has_asian(line) {
            return self.role_of_asian(line);
        }
        if is_english_sentence(line) {
            return self.role_of_english(line);
        }
        if shows_working(line) && self.first_is_plain() && !self.is_expected(line) {
            return Role::Doubtful;
        }
        Role::Answer
    }

    fn role_of_asian(&self, line: &str) -> Role {
        // The section on output and an explanation both say 출력한다, and an answer does not.
        let is_expected = self.is_expected(line) && !line.contains("출력");
        match (is_asian_sentence(line), is_expected, self.may_be_asian) {
            (true, false, false) => Role::Explanation,
            (true, false, true) | (true, true, false) | (false, false, false) => Role::Doubtful,
            _ => Role::Answer,
        }
    }

    fn role_of_english(&self, line: &str) -> Role {
        let count = words(line).count();
        let known = words(line).filter(|word| self.knows(word)).count();
        if known == count || (self.may_be_english && 3 * known >= 2 * count) {
            return Role::Answer;
        }
        if self.may_be_english || count < LONG_SENTENCE_WORDS {
            return Role::Doubtful;
        }
        Role::Explanation
    }

    /// Whether the first line is only numbers and words, unlike a picture or a formula.
    fn first_is_plain(&self) -> bool {
        const LOOKED_AT: usize = 100;
        let mut start = self.first.chars().take(LOOKED_AT);
        start.all(|c| c.is_alphanumeric() || " .,-".contains(c))
    }

    /// Whether the line has words, and the page leads one to expect them all in an answer.
    fn is_expected(&self, line: &str) -> bool {
        words(line).next().is_some() && words(line).all(|word| self.knows(word))
    }

    fn knows(&self, word: &str) -> bool {
        self.context.words.contains(word) || self.input_words.contains(word)
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphabetic())
        .filter(|word| !word.is_empty())
}

/// Whether the text has Hangul, kana or a Chinese character.
fn has_asian(text: &str) -> bool {
    text.contains(|c| matches!(c, '가'..='힣' | 'ぁ'..='ヿ' | '一'..='鿿'))
}

fn is_asian_sentence(line: &str) -> bool {
    let has_parts = line.trim().contains([' ', '$']);
    let has_korean_end = line.contains("다.") || line.trim_end().ends_with(['다', '.', ':']);
    has_asian(line) && ((has_parts && has_korean_end) || line.contains(['．', '。']))
}

/// Whether the line has a word and something beside it, as `Case 1:` does.
fn is_phrase(line: &str) -> bool {
    line.trim().contains(' ') && words(line).any(|word| word.len() > 2)
}

fn is_english_sentence(line: &str) -> bool {
    line.ends_with(['.', ':'])
        && line
            .split(' ')
            .filter(|word| words(word).next().is_some())
            .count()
            >= SENTENCE_WORDS
}

fn shows_working(line: &str) -> bool {
    line.starts_with("$$") || WORKING.iter().any(|sign| line.contains(sign))
}
