//! How long and how odd a layout's description would be. The search prefers the cheapest where
//! no page guides it.
//!
//! The costs have no unit. They were chosen so that the usual forms of input win.

use super::division::{Count, Division, Row, Times, even_width};
use super::format::{Form, NarrowLines};
use super::sampled;

/// A layout is judged by so many samples, tests of each, and lines of each part.
pub const GLANCE: usize = 10;

const PART: usize = 20;
const TESTS: usize = 8;
const UNCOUNTED_REPEAT: usize = 50;

const ONE_FEWER: usize = 10;
const ONE_MORE: usize = 25;
/// A count that is never above 1 may be any other number.
const IDLE_COUNT: usize = 12;
const EACH_USE: usize = 4;
/// A count costs one for each part between it and its use, up to this.
const MAX_DISTANCE: usize = 3;

const FIELDS: usize = 3;
/// A column that has both numbers and text.
const MIXED_COLUMN: usize = 60;
const SHIFTED_LENGTH: usize = 5;
const HEADED_LIST: usize = 10;
const EITHER: usize = 35;
const EVEN_LIST: usize = 25;
const RAGGED_LIST: usize = 40;
const RAGGED_ROW: usize = 15;

pub fn cost(division: &Division) -> usize {
    let mut cost = 0;
    if let Some(tests) = &division.layout.tests {
        cost += TESTS + times_cost(&tests.times, tests.first_part, division);
    }
    let formats = sampled::formats(division, GLANCE, NarrowLines::Fields).of_parts;
    for (part, times) in division.layout.parts.iter().enumerate() {
        let rows = division.rows(part, GLANCE);
        let form = &formats[part].form;
        cost += PART + times_cost(times, part, division) + form_cost(form, &rows);
        if let Times::Counted(count) = times {
            cost += tie_break(count, form, &rows);
        }
    }
    cost
}

fn times_cost(times: &Times, part: usize, division: &Division) -> usize {
    let count = match times {
        Times::Counted(count) => count,
        Times::ToEnd => return UNCOUNTED_REPEAT,
        Times::Once | Times::Until(_) => return 0,
    };
    let mut cost = match count.without_offset().1 {
        ..0 => ONE_FEWER,
        0 => 0,
        _ => ONE_MORE,
    };
    let mut sizes = division.records.iter().map(|record| record.size(count));
    if sizes.all(|size| size <= Some(1)) {
        cost += IDLE_COUNT;
    }
    // A count seldom has two uses, and is mostly on the line before.
    for &spot in count.variables() {
        cost += EACH_USE * division.layout.uses(spot) + (part - spot.part).min(MAX_DISTANCE);
    }
    cost
}

/// Of two equal counts, the first is likelier for a grid, and the second for edges.
fn tie_break(count: &Count, form: &Form, rows: &[Row]) -> usize {
    let are_edges = *form == Form::Fields && rows[0].words.len() > 1;
    let is_first = count.variables().iter().any(|spot| spot.column == 0);
    usize::from(are_edges == is_first)
}

fn form_cost(form: &Form, rows: &[Row]) -> usize {
    match form {
        Form::Fields | Form::WholeLine => {
            let columns = 0..rows[0].words.len();
            FIELDS + MIXED_COLUMN * columns.filter(|&column| is_mixed(rows, column)).count()
        }
        Form::List(Some(count)) if count.without_offset().1 == 0 => 0,
        Form::List(Some(_)) => SHIFTED_LENGTH,
        Form::List(None) if rows.is_empty() || even_width(rows).is_some() => EVEN_LIST,
        Form::List(None) => RAGGED_LIST + RAGGED_ROW * rows.len().min(GLANCE),
        Form::Headed(_) => HEADED_LIST,
        Form::Either => EITHER,
    }
}

fn is_mixed(rows: &[Row], column: usize) -> bool {
    let begins_number = |letter| matches!(letter, '-' | '0'..='9');
    let is_number = |row: &Row| Some(row.words.get(column)?.text().starts_with(begins_number));
    rows.iter().any(|row| is_number(row) != is_number(&rows[0]))
}
