//! Finds the tables in a text, whose cells are parted by tabs or, after an editor, by spaces.
//!
//! Copied text does not mark a table. So a table is taken to be a line that could be the names of
//! columns, and as many lines below it as could be rows of values.

use super::lines::bare;
use crate::support::json;

// These are all as `bare` leaves them.
const EXAMPLES_HEADINGS: [&str; 4] = ["입출력예", "입출력예제", "입출력예시", "예제입출력"];
const EXPLANATION_HEADINGS: [&str; 4] = [
    "입출력예설명",
    "입출력예에대한설명",
    "입출력예시설명",
    "예제에대한설명",
];
const RESULT_NAMES: [&str; 4] = ["result", "return", "answer", "출력"];

pub struct Table<'a> {
    pub names: Vec<&'a str>,
    pub rows: &'a [&'a str],
    /// Whether it stands under the heading 입출력 예, before the examples are explained.
    pub is_announced: bool,
}

impl Table<'_> {
    /// Whether a column is named like a result. The first does not count: it is an argument.
    pub fn has_result(&self) -> bool {
        self.names[1..].iter().any(|name| is_result(name))
    }
}

pub fn is_examples_heading(line: &str) -> bool {
    EXAMPLES_HEADINGS.contains(&bare(line).as_str())
}

pub fn is_explanation_heading(line: &str) -> bool {
    EXPLANATION_HEADINGS.contains(&bare(line).as_str())
}

pub fn is_result(name: &str) -> bool {
    RESULT_NAMES.contains(&bare(name).as_str())
}

/// Finds all tables among lines that are trimmed and not empty.
pub fn find<'a>(lines: &'a [&'a str]) -> Vec<Table<'a>> {
    let mut tables = Vec::new();
    let mut is_announced = false;
    let mut rest = lines;
    while let Some((line, below)) = rest.split_first() {
        rest = below;
        if is_examples_heading(line) {
            is_announced = true;
        } else if is_explanation_heading(line) {
            is_announced = false;
        }
        let Some(names) = column_names(line) else {
            continue;
        };
        // A caption such as "Sample data" may stand above the real names.
        let names_follow = below.first().and_then(|next| column_names(next)).is_some();
        if names_follow && !line.contains('\t') {
            continue;
        }
        let rows = below.iter().take_while(|line| is_row(line, names.len()));
        let (rows, after) = below.split_at(rows.count());
        rest = after;
        if !rows.is_empty() {
            tables.push(Table {
                names,
                rows,
                is_announced,
            });
        }
    }
    tables
}

pub fn cells(line: &str) -> Vec<&str> {
    if !line.contains('\t') {
        return line.split_whitespace().collect();
    }
    let cells = line.split('\t').map(str::trim);
    cells.filter(|cell| !cell.is_empty()).collect()
}

/// Gives `12000.5` for `12,000.5`, and `None` for a cell that is no number with such separators.
pub fn without_separators(cell: &str) -> Option<String> {
    let (first_group, rest) = cell.split_once(',')?;
    let (groups, fraction) = rest.split_at(rest.find('.').unwrap_or(rest.len()));
    let starts_well =
        first_group.trim_start_matches('-').len() <= 3 && json::parse(first_group).is_ok();
    let is_group = |group: &str| group.len() == 3 && group.parse::<u16>().is_ok();
    if !starts_well || !groups.split(',').all(is_group) {
        return None;
    }
    let number = format!("{first_group}{}{fraction}", groups.replace(',', ""));
    if number.parse::<f64>().is_err() {
        return None;
    }
    Some(number)
}

pub fn is_value(cell: &str) -> bool {
    json::parse(cell).is_ok() || without_separators(cell).is_some()
}

/// Gives the line's cells, if they could be the names of columns.
fn column_names(line: &str) -> Option<Vec<&str>> {
    let names = cells(line);
    if names.len() < 2 || names.iter().any(|name| is_value(name)) {
        return None;
    }
    // Without tabs, only names of parameters tell the line from a sentence. The last is the result.
    let parameters = &names[..names.len() - 1];
    if !line.contains('\t') && !parameters.iter().all(|name| is_identifier(name)) {
        return None;
    }
    Some(names)
}

fn is_identifier(name: &str) -> bool {
    name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

fn is_row(line: &str, column_count: usize) -> bool {
    if line.contains('\t') {
        return true;
    }
    // `[입출력 예 설명]` is no list.
    let is_heading = is_examples_heading(line) || is_explanation_heading(line);
    let opens_value = line.starts_with(['[', '"']) && !is_heading;
    if opens_value || json::parse_sequence(line).is_ok() {
        return true;
    }
    let cells = cells(line);
    line.is_ascii() && cells.len() == column_count && cells.iter().any(|cell| is_value(cell))
}
