//! Reads a table of examples as calls of `solution`, and remarks on all that it had to assume.
//!
//! The rows are split into columns, the columns that only label or explain the examples are
//! dropped, and the cells of the others become JSON values. The last of those is the result.

use std::collections::HashMap;

use super::lines::bare;
use super::table::{self, Table};
use crate::import::form::{Import, Parsed, check_sample_count, sample};
use crate::problem::settings::Style;
use crate::problem::store::Sample;
use crate::support::json::{self, Value};

pub const TABLE_ADVICE: &str =
    "write a row of names, such as `n<Tab>result`, and under it a row of values for each example";

// These name columns that are no part of a call, as `bare` leaves them.
const LABEL_NAMES: [&str; 6] = ["", "no", "no.", "번호", "예제", "예시"];
const REMARK_NAMES: [&str; 4] = ["설명", "해설", "비고", "참고"];

/// A column as it is written.
struct TextColumn<'a> {
    name: &'a str,
    cells: Vec<String>,
}

/// A column of arguments or of results.
struct ValueColumn<'a> {
    name: &'a str,
    values: Vec<Value>,
}

pub fn read(table: &Table) -> Parsed<Import> {
    check_sample_count(table.rows.len())?;
    if !table.has_result() {
        refuse_transposed(table.rows)?;
    }
    let mut import = Import::default();
    import.settings.style = Some(Style::Function);
    let columns = value_columns(table, &mut import)?;
    let Some((result, arguments @ [_, ..])) = columns.split_last() else {
        return Err("the table needs a column for an argument, and one for the result".to_owned());
    };

    let names = arguments.iter().map(|column| column.name.to_owned());
    import.parameters = names.collect();
    let result_is_elsewhere = import.parameters.iter().any(|name| table::is_result(name));
    if result_is_elsewhere && !table::is_result(result.name) {
        let name = result.name;
        import.remark(format!("the last column, {name}, was taken for the result"));
    }
    for (row, answer) in result.values.iter().enumerate() {
        let mut input = String::new();
        for column in arguments {
            input += &format!("{}\n", column.values[row]);
        }
        import.samples.push(sample(&input, &answer.to_string()));
    }
    if let Some(remark) = contradiction(&import.samples) {
        import.remark(remark);
    }
    Ok(import)
}

/// Fails if one of these rows is named like a result, as in a table that has a row for each
/// parameter and a column for each example.
pub fn refuse_transposed(rows: &[&str]) -> Parsed<()> {
    for row in rows {
        let cells = table::cells(row);
        if row.contains('\t') && cells.len() > 1 && table::is_result(cells[0]) {
            return Err(format!(
                "the table is transposed, with a row for each parameter; {TABLE_ADVICE}"
            ));
        }
    }
    Ok(())
}

/// Reads the columns that are part of a call.
fn value_columns<'a>(table: &Table<'a>, import: &mut Import) -> Parsed<Vec<ValueColumn<'a>>> {
    let result_index = table.names.iter().rposition(|name| table::is_result(name));
    // Any table would read as strings, so only one that is known to be the examples may.
    let may_lack_quotes = table.is_announced || table.has_result();

    let mut kept = Vec::new();
    for (index, column) in text_columns(table)?.into_iter().enumerate() {
        let name = column.name;
        if index == 0 && column.numbers_the_examples() {
            import.remark(format!("dropped column {name}, which numbers the examples"));
            continue;
        }
        let follows_result = result_index.is_some_and(|result| result > 0 && index > result);
        let is_prose = follows_result && column.has_unquoted_words();
        if is_prose || REMARK_NAMES.contains(&bare(name).as_str()) {
            import.remark(format!(
                "dropped column {name}, which explains the examples"
            ));
            continue;
        }
        let values = if may_lack_quotes && column.has_unquoted_words() {
            column.read_as_strings(import)
        } else {
            column.read_as_json(import)?
        };
        kept.push(ValueColumn { name, values });
    }
    Ok(kept)
}

fn text_columns<'a>(table: &Table<'a>) -> Parsed<Vec<TextColumn<'a>>> {
    let mut columns = Vec::new();
    for name in &table.names {
        let cells = Vec::new();
        columns.push(TextColumn { name, cells });
    }
    for (number, row) in (1..).zip(table.rows) {
        let cells = split_row(row, columns.len())
            .map_err(|cause| format!("row {number} of the table: {cause}"))?;
        for (column, cell) in columns.iter_mut().zip(cells) {
            column.cells.push(cell);
        }
    }
    Ok(columns)
}

fn split_row(row: &str, expected: usize) -> Parsed<Vec<String>> {
    let mut cells: Vec<String> = table::cells(row).into_iter().map(String::from).collect();
    // Without tabs, a space may be inside a list or a string, so the row is read as JSON values.
    if !row.contains('\t') {
        let needs_json = row.contains(['[', '"', '\'']);
        match json::parse_sequence(row) {
            Ok(values) if needs_json || values.len() == expected => {
                cells = values.iter().map(Value::to_string).collect();
            }
            Err(error) if needs_json => return Err(error.cause.to_string()),
            _ => {}
        }
    }
    if cells.len() != expected {
        return Err(format!("expected {expected} values, found {}", cells.len()));
    }
    Ok(cells)
}

impl TextColumn<'_> {
    /// Whether it counts up from 1, and either its name or its cells (예1) say that it is a label.
    fn numbers_the_examples(&self) -> bool {
        let is_named_so = LABEL_NAMES.contains(&bare(self.name).as_str());
        self.cells.iter().enumerate().all(|(index, cell)| {
            let number = (index + 1).to_string();
            bare(cell)
                .strip_suffix(&number)
                .is_some_and(|prefix| is_named_so || prefix.starts_with('예'))
        })
    }

    /// Whether a cell is a word, and no cell starts as a list or a string does.
    fn has_unquoted_words(&self) -> bool {
        let opens_value = |cell: &String| cell.starts_with(['[', '{', '"', '\'', '“', '‘']);
        self.cells.iter().any(|cell| is_word(cell)) && !self.cells.iter().any(opens_value)
    }

    fn read_as_strings(&self, import: &mut Import) -> Vec<Value> {
        let name = self.name;
        import.remark(format!(
            "read column {name} as strings, though it has no quotes"
        ));
        self.cells.iter().map(|cell| cell.as_str().into()).collect()
    }

    fn read_as_json(&self, import: &mut Import) -> Parsed<Vec<Value>> {
        let name = self.name;
        let mut values = Vec::new();
        let mut has_remarked = false;
        for (row, cell) in (1..).zip(&self.cells) {
            let number = table::without_separators(cell);
            if !has_remarked && let Some(number) = &number {
                import.remark(format!(
                    "removed thousands separators in column {name}: {cell} is {number}"
                ));
                has_remarked = true;
            }
            let value = json::parse(number.as_ref().unwrap_or(cell)).map_err(|error| {
                format!("row {row} of the table, column {name}: {}", error.cause)
            })?;
            values.push(value);
        }
        Ok(values)
    }
}

/// A damaged number or `True` is no word, so that it stays an error and does not become a string.
fn is_word(cell: &str) -> bool {
    let is_of_number = |c: char| c.is_numeric() || c.is_whitespace() || ",.+-−^%".contains(c);
    let is_boolean = matches!(cell.to_lowercase().as_str(), "true" | "false");
    !table::is_value(cell) && !cell.chars().all(is_of_number) && !is_boolean
}

/// Gives a remark if equal arguments have different results, as when a table omits a parameter.
fn contradiction(samples: &[Sample]) -> Option<String> {
    let mut first_with_input = HashMap::new();
    for (index, sample) in samples.iter().enumerate() {
        let first = *first_with_input.entry(&sample.input).or_insert(index);
        if samples[first].answer != sample.answer {
            return Some(format!(
                "rows {} and {} have equal arguments but different results, so the table does not \
                 describe the function",
                first + 1,
                index + 1
            ));
        }
    }
    None
}
