//! Reads a table of examples as calls of `solution`, and says all that it had to assume.

use std::collections::HashMap;

use super::table::{self, Table};
use super::{Import, Parsed, bare, sample, within_limit};
use crate::problem::settings::Style;
use crate::support::json::{self, Value};

pub const TABLE_ADVICE: &str =
    "write a row of names, such as `n<Tab>result`, and under it a row of values for each example";

// The names of columns that are no part of a call, as `bare` leaves them.
const LABELS: [&str; 6] = ["", "no", "no.", "번호", "예제", "예시"];
const REMARKS: [&str; 4] = ["설명", "해설", "비고", "참고"];

struct Column<'a> {
    name: &'a str,
    cells: Vec<String>,
}

pub fn read(table: &Table) -> Parsed<Import> {
    within_limit(table.rows.len())?;
    if !table.has_result() {
        refuse_transposed(table.rows)?;
    }
    let mut import = Import::default();
    import.settings.style = Some(Style::Function);
    let named_result = table.names.iter().rposition(|name| table::is_result(name));
    let mut columns = Vec::new();
    for (index, column) in split(table)?.into_iter().enumerate() {
        let name = column.name;
        let follows_result = named_result.is_some_and(|result| result > 0 && index > result);
        if index == 0 && column.is_label() {
            import
                .remarks
                .push(format!("dropped column {name}, which numbers the examples"));
        } else if REMARKS.contains(&&*bare(name)) || (follows_result && column.is_unquoted()) {
            import.remarks.push(format!(
                "dropped column {name}, which explains the examples"
            ));
        } else {
            // Any table reads as strings, so only one that is known to be the examples may.
            let may_be_unquoted = table.announced || table.has_result();
            columns.push((name, column.values(may_be_unquoted, &mut import.remarks)?));
        }
    }
    let Some(((result, answers), parameters @ [_, ..])) = columns.split_last() else {
        return Err("the table needs a column for an argument, and one for the result".to_owned());
    };
    import.parameters = parameters
        .iter()
        .map(|&(name, _)| name.to_owned())
        .collect();
    if !table::is_result(result) && parameters.iter().any(|(name, _)| table::is_result(name)) {
        import.remarks.push(format!(
            "the last column, {result}, was taken for the result"
        ));
    }
    for (row, answer) in answers.iter().enumerate() {
        let input = parameters
            .iter()
            .map(|(_, values)| format!("{}\n", values[row]));
        import
            .samples
            .push(sample(&input.collect::<String>(), &answer.to_string()));
    }
    import.remarks.extend(contradiction(&import));
    Ok(import)
}

/// Refuses rows of which one is the result's.
pub fn refuse_transposed(rows: &[&str]) -> Parsed<()> {
    let holds_results = |row: &&str| match table::cells(row)[..] {
        [name, _, ..] => row.contains('\t') && table::is_result(name),
        _ => false,
    };
    match rows.iter().any(holds_results) {
        true => Err(format!(
            "the table is transposed, with a row for each parameter; {TABLE_ADVICE}"
        )),
        false => Ok(()),
    }
}

fn split<'a>(table: &Table<'a>) -> Parsed<Vec<Column<'a>>> {
    let mut columns: Vec<Column> = table
        .names
        .iter()
        .map(|&name| Column {
            name,
            cells: Vec::new(),
        })
        .collect();
    for (number, row) in (1..).zip(table.rows) {
        let (place, expected) = (format!("row {number} of the table"), columns.len());
        let mut cells: Vec<String> = table::cells(row).into_iter().map(String::from).collect();
        // Without tabs, a list or a string may have spaces inside.
        if !row.contains('\t') {
            let has_inner_spaces = row.contains(['[', '"', '\'']);
            match json::parse_sequence(row) {
                Ok(values) if values.len() == expected || has_inner_spaces => {
                    cells = values.iter().map(Value::to_string).collect()
                }
                Err(error) if has_inner_spaces => return Err(format!("{place}: {}", error.cause)),
                _ => {}
            }
        }
        if cells.len() != expected {
            return Err(format!(
                "{place}: expected {expected} values, found {}",
                cells.len()
            ));
        }
        columns
            .iter_mut()
            .zip(cells)
            .for_each(|(column, cell)| column.cells.push(cell));
    }
    Ok(columns)
}

impl Column<'_> {
    /// It counts up from 1, and either its name or its cells (예1) say that it is no argument.
    fn is_label(&self) -> bool {
        let is_named = LABELS.contains(&&*bare(self.name));
        self.cells
            .iter()
            .zip(1..)
            .all(|(cell, number): (_, usize)| {
                let cell = bare(cell);
                let prefix = cell.strip_suffix(&number.to_string());
                prefix.is_some_and(|prefix| is_named || prefix.starts_with('예'))
            })
    }

    fn values(&self, may_be_unquoted: bool, remarks: &mut Vec<String>) -> Parsed<Vec<Value>> {
        let name = self.name;
        if may_be_unquoted && self.is_unquoted() {
            remarks.push(format!(
                "read column {name} as strings, though it has no quotes"
            ));
            return Ok(self.cells.iter().map(|cell| cell.as_str().into()).collect());
        }
        let grouped = self
            .cells
            .iter()
            .find_map(|cell| Some((cell, table::ungrouped(cell)?)));
        remarks.extend(grouped.map(|(cell, number)| {
            format!("removed thousands separators in column {name}: {cell} is {number}")
        }));
        let value = |(row, cell): (usize, &String)| {
            json::parse(table::ungrouped(cell).as_ref().unwrap_or(cell))
                .map_err(|error| format!("row {row} of the table, column {name}: {}", error.cause))
        };
        (1..).zip(&self.cells).map(value).collect()
    }

    /// It has a word. A damaged list, string, number or `true` is none, and stays an error.
    fn is_unquoted(&self) -> bool {
        let is_word = |cell: &String| {
            !table::is_value(cell)
                && !cell
                    .chars()
                    .all(|c| c.is_numeric() || c.is_whitespace() || ",.+-−^%".contains(c))
                && !matches!(&*cell.to_lowercase(), "true" | "false")
        };
        let opens_value = |cell: &String| cell.starts_with(['[', '{', '"', '\'', '“', '‘']);
        self.cells.iter().any(is_word) && !self.cells.iter().any(opens_value)
    }
}

/// A table may leave out a parameter.
fn contradiction(import: &Import) -> Option<String> {
    let mut first_with = HashMap::new();
    (1..)
        .zip(&import.samples)
        .find_map(|(row, sample): (usize, _)| {
            let (first, answer) = *first_with
                .entry(&sample.input)
                .or_insert((row, &sample.answer));
            (*answer != sample.answer).then(|| {
            format!(
                "rows {first} and {row} have equal arguments but different results, so the table \
                 does not describe the function"
            )
        })
        })
}
