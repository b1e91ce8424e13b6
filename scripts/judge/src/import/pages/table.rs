//! Finds the tables in a text, whose cells are parted by tabs or, after an editor, by spaces.

use super::bare;
use crate::support::json;

// Each as `bare` leaves it.
const HEADINGS: [&str; 4] = ["입출력예", "입출력예제", "입출력예시", "예제입출력"];
const EXPLANATIONS: [&str; 4] = [
    "입출력예설명",
    "입출력예에대한설명",
    "입출력예시설명",
    "예제에대한설명",
];

pub struct Table<'a> {
    pub names: Vec<&'a str>,
    pub rows: &'a [&'a str],
    /// It stands under the heading 입출력 예, before the examples are explained.
    pub announced: bool,
}

impl Table<'_> {
    pub fn has_result(&self) -> bool {
        self.names[1..].iter().any(|name| is_result(name))
    }
}

pub fn is_heading(line: &str) -> bool {
    HEADINGS.contains(&&*bare(line))
}

pub fn is_explanation(line: &str) -> bool {
    EXPLANATIONS.contains(&&*bare(line))
}

pub fn is_result(name: &str) -> bool {
    matches!(&*bare(name), "result" | "return" | "answer" | "출력")
}

/// `lines` are trimmed, and none is empty.
pub fn find<'a>(lines: &'a [&'a str]) -> Vec<Table<'a>> {
    let mut tables = Vec::new();
    let (mut rest, mut announced) = (lines, false);
    while let Some((line, below)) = rest.split_first() {
        announced = is_heading(line) || (announced && !is_explanation(line));
        rest = below;
        // A heading such as "Sample data" may stand above the real names.
        let names_follow =
            !line.contains('\t') && below.first().is_some_and(|next| header(next).is_some());
        if let Some(names) = header(line).filter(|_| !names_follow) {
            let count = below
                .iter()
                .take_while(|line| is_row(line, names.len()))
                .count();
            let rows;
            (rows, rest) = below.split_at(count);
            if !rows.is_empty() {
                tables.push(Table {
                    names,
                    rows,
                    announced,
                });
            }
        }
    }
    tables
}

pub fn cells(line: &str) -> Vec<&str> {
    match line.contains('\t') {
        true => line
            .split('\t')
            .map(str::trim)
            .filter(|cell| !cell.is_empty())
            .collect(),
        false => line.split_whitespace().collect(),
    }
}

/// The number, if the cell is one with thousands separators.
pub fn ungrouped(cell: &str) -> Option<String> {
    let (head, tail) = cell.split_once(',')?;
    let whole = tail.split('.').next()?;
    let is_grouped = head.trim_start_matches('-').len() <= 3
        && whole
            .split(',')
            .all(|group| group.len() == 3 && group.parse::<u16>().is_ok());
    let number = format!("{head}{}{}", whole.replace(',', ""), &tail[whole.len()..]);
    (is_grouped && number.parse::<f64>().is_ok() && json::parse(head).is_ok()).then_some(number)
}

pub fn is_value(cell: &str) -> bool {
    json::parse(cell).is_ok() || ungrouped(cell).is_some()
}

/// The names of the columns, if the line could be them.
fn header(line: &str) -> Option<Vec<&str>> {
    let names = cells(line);
    let is_name = |name: &&str| name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    let plausible =
        names.len() > 1 && (line.contains('\t') || names[..names.len() - 1].iter().all(is_name));
    (plausible && !names.iter().any(|name| is_value(name))).then_some(names)
}

fn is_row(line: &str, columns: usize) -> bool {
    let fills_columns = || {
        let cells = cells(line);
        line.is_ascii() && cells.len() == columns && cells.iter().any(|cell| is_value(cell))
    };
    // `[입출력 예 설명]` is no list.
    let opens_value = line.starts_with(['[', '"']) && !is_heading(line) && !is_explanation(line);
    line.contains('\t') || opens_value || json::parse_sequence(line).is_ok() || fills_columns()
}
