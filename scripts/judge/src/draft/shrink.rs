//! Shrinks a failing input that has no description, by inferring some from the input itself.
//!
//! An inferred description is a draft whose `?` are filled loosely, so that every number may fall
//! to 0. It may be wrong, and its candidates illegal: the caller's validator throws those out. So
//! several are tried, from the likeliest layouts down to plain lines, which have no counts at all.
//!
//! They take turns with [`Description::shrink`]. A turn is short at first, so that a wrong one
//! cannot use up the caller's budget. When none helps, new ones are inferred from what is left.

use std::collections::{BTreeSet, HashSet};
use std::hash::BuildHasher;

use super::layout::arguments::{self, Guide};
use super::layout::division::{ALL, Division};
use super::layout::format::{Form, Format, NarrowLines};
use super::layout::search::{Search, any_lines};
use super::layout::word::{self, Word};
use super::layout::{build, sampled};
use super::model::Draft;
use super::outline::Outline;
use super::patterns::class;
use super::write::{Holes, write};
use super::{guess, settle};
use crate::description::Description;
use crate::language::Style;
use crate::support::json;
use crate::support::text::without_bom;

/// A longer input is offered nothing, as each candidate would cost too much.
pub const MAX_SHRUNK_BYTES: usize = 16 << 20;
/// A longer case is not looked at. A longer input gets one layout until it has shrunk.
const LONG_INPUT: usize = 256 << 10;
const MAX_LAYOUTS: usize = 4;
/// The candidates of a first turn. Each round of turns has twice as many as the last.
const FIRST_TURN: usize = 50;

struct Shrinker<'a, E> {
    style: Style,
    /// The least input that fails.
    best: String,
    /// Whether that is a candidate. The first input may be spaced more tightly than any is.
    has_shrunk: bool,
    /// The hashes of the candidates so far.
    offered: HashSet<u64>,
    fails: &'a mut dyn FnMut(&[u8]) -> Result<bool, E>,
}

enum Stop<E> {
    Caller(E),
    TurnIsOver,
}

/// Offers ever smaller inputs to `fails`, until none helps or it returns an error. They need not be
/// legal. `cases` are other legal inputs, which help to tell a count from a number that only looks
/// like one.
pub fn shrink<E>(
    input: &[u8],
    cases: &[Vec<u8>],
    style: Style,
    fails: &mut dyn FnMut(&[u8]) -> Result<bool, E>,
) -> Result<(), E> {
    let Some(best) = as_text(input, MAX_SHRUNK_BYTES) else {
        return Ok(());
    };
    let cases = cases.iter().filter_map(|case| as_text(case, LONG_INPUT));
    let cases: Vec<&str> = cases.collect();
    let mut shrinker = Shrinker {
        style,
        best: best.to_owned(),
        has_shrunk: false,
        offered: HashSet::new(),
        fails,
    };
    loop {
        let before = shrinker.best.clone();
        shrinker.take_turns(&infer(&before, &cases, style))?;
        if shrinker.best == before {
            return Ok(());
        }
    }
}

fn as_text(input: &[u8], most_bytes: usize) -> Option<&str> {
    let text = str::from_utf8(without_bom(input)).ok()?;
    (text.len() <= most_bytes && !text.trim().is_empty()).then_some(text)
}

impl<E> Shrinker<'_, E> {
    fn take_turns(&mut self, descriptions: &[Description]) -> Result<(), E> {
        let mut turn = FIRST_TURN;
        loop {
            let before = self.best.clone();
            let mut is_cut_short = false;
            for description in descriptions {
                match self.take_turn(description, turn) {
                    Ok(()) => {}
                    Err(Stop::TurnIsOver) => is_cut_short = true,
                    Err(Stop::Caller(error)) => return Err(error),
                }
            }
            if !is_cut_short && self.best == before {
                return Ok(());
            }
            turn = turn.saturating_mul(2);
        }
    }

    /// A description keeps its turn for as long as it halves the input every `turn` candidates.
    fn take_turn(&mut self, description: &Description, turn: usize) -> Result<(), Stop<E>> {
        let input = self.best.clone();
        let mut goal = input.len() / 2;
        let mut end = self.offered.len().saturating_add(turn);
        description.shrink(input.as_bytes(), &mut |candidate| {
            if self.best.len() <= goal {
                goal = self.best.len() / 2;
                end = self.offered.len().saturating_add(turn);
            }
            if self.offered.len() >= end {
                return Err(Stop::TurnIsOver);
            }
            self.offer(candidate).map_err(Stop::Caller)
        })
    }

    /// Each accepted candidate is shorter than the last, or as long and earlier in byte order. That
    /// is why shrinking ends, though each description measures an input in its own way.
    fn offer(&mut self, candidate: &[u8]) -> Result<bool, E> {
        let Some(text) = as_text(candidate, MAX_SHRUNK_BYTES) else {
            return Ok(false);
        };
        let is_smaller = (text.len(), text) < (self.best.len(), &self.best);
        if self.has_shrunk && !is_smaller {
            return Ok(false);
        }
        // A validator may be too lax to see that a number has become `-`, or JSON something else.
        let is_well_formed = match self.style {
            Style::Stdin => count_texts(text) <= count_texts(&self.best),
            Style::Function => json::parse_sequence(text).is_ok(),
        };
        if !is_well_formed {
            return Ok(false);
        }
        let hash = self.offered.hasher().hash_one(text);
        if !self.offered.insert(hash) || !(self.fails)(candidate)? {
            return Ok(false);
        }
        self.best = text.to_owned();
        self.has_shrunk = true;
        Ok(true)
    }
}

/// The descriptions that an input may have, the likeliest first.
fn infer(input: &str, cases: &[&str], style: Style) -> Vec<Description> {
    let mut texts = Vec::new();
    let is_long = input.len() > LONG_INPUT;
    let most_layouts = if is_long { 1 } else { MAX_LAYOUTS };
    if !cases.is_empty() {
        // The search glances at the first few samples, and the input must be among them.
        let samples = [&[input], cases].concat();
        texts.extend(loose_drafts(&samples, style, most_layouts));
    }
    texts.extend(loose_drafts(&[input], style, most_layouts));
    let mut seen = BTreeSet::new();
    texts.retain(|text| seen.insert(text.clone()));

    let parse = |text: &String, style| Description::parse(text.as_bytes(), style).ok();
    let mut descriptions: Vec<_> = texts.iter().filter_map(|text| parse(text, style)).collect();
    let fits = |description: &Description| description.read(input.as_bytes()).is_ok();
    let mut plain = Vec::new();
    match style {
        Style::Stdin => {
            plain.extend(lines_of_words(input));
            plain.extend(has_odd_spaces(input).then(|| lines_of_letters(input)));
        }
        Style::Function if descriptions.iter().any(fits) => {}
        Style::Function => plain.push(lines_of_letters(input)),
    }
    descriptions.extend(plain.iter().filter_map(|text| parse(text, Style::Stdin)));
    descriptions
}

fn loose_drafts(samples: &[&str], style: Style, most_layouts: usize) -> Vec<String> {
    let mut texts = Vec::new();
    if style == Style::Function {
        let outline = |narrow| arguments::outline(samples, &[], Guide::Samples(narrow)).ok();
        texts.extend(readings(samples, outline));
        // A number may be as large as a list is long by chance.
        let uncounted = outline(NarrowLines::Fields).map(Draft::without_page);
        texts.extend(uncounted.map(|draft| loosely(&draft)));
        return texts;
    }
    let lines: Vec<_> = samples.iter().map(|sample| word::lines(sample)).collect();
    for division in Search::new(&lines, &[]).take(most_layouts) {
        texts.extend(readings(samples, |narrow| outline_of(&division, narrow)));
    }
    texts
}

fn outline_of(division: &Division, narrow: NarrowLines) -> Option<Outline> {
    let formats = sampled::formats(division, ALL, narrow).of_parts;
    build::outline(division, &formats, Style::Stdin)
}

/// The drafts of one layout. The first keeps edges a graph and positive numbers positive, as most
/// problems ask. The others keep only the lengths.
fn readings(samples: &[&str], outline: impl Fn(NarrowLines) -> Option<Outline>) -> Vec<String> {
    let counted = |narrow| {
        let mut draft = Draft::without_page(outline(narrow)?);
        guess::lengths(&mut draft);
        Some(draft)
    };
    let mut texts = Vec::new();
    if let Some(mut draft) = counted(NarrowLines::Fields) {
        let free = loosely(&draft);
        let rules = guess::values(&mut draft);
        settle::add_rules(&mut draft, rules, samples);
        texts.extend([write(&draft, Holes::Loose { nearest: 1 }).text, free]);
    }
    texts.extend(counted(NarrowLines::Lists).map(|draft| loosely(&draft)));
    texts
}

fn loosely(draft: &Draft) -> String {
    write(draft, Holes::Loose { nearest: 0 }).text
}

fn lines_of_words(input: &str) -> Option<String> {
    let lines = [word::lines(input)];
    let words = Format {
        form: Form::List(None),
        ..Format::default()
    };
    let outline = build::outline(&any_lines(&lines)?, &[words], Style::Stdin)?;
    Some(loosely(&Draft::without_page(outline)))
}

/// Only this description keeps an input's blank lines and extra spaces.
fn lines_of_letters(input: &str) -> String {
    let mut letters = BTreeSet::new();
    letters.extend(input.chars());
    let (class, most) = (class(&letters), input.len());
    format!("repeat 1..{most}\n  /{class}{{0,{most}}}/\n")
}

fn has_odd_spaces(input: &str) -> bool {
    let mut lines = input.trim_end().lines().map(str::trim_end);
    lines.any(|line| line.contains('\t') || line.split(' ').any(str::is_empty))
}

/// How many words are neither a number nor a row of digits.
fn count_texts(input: &str) -> usize {
    let is_text = |word: &&str| {
        !word.bytes().all(|byte| byte.is_ascii_digit()) && !Word::Bare((*word).into()).is_number()
    };
    input.split_ascii_whitespace().filter(is_text).count()
}
