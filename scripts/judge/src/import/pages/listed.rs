//! Programmers' examples that are listed one after another, in place of a table with a row for each.
//!
//! Some have a small table of their own, with a row for each parameter. Others are the two lines
//! `입력: …` and `출력: …`. Both are rewritten as the usual table.

use super::lines::bare;
use super::table;
use crate::support::json::{self, Value};

/// Gives the lines of the usual table: its names, and then its rows.
pub fn as_table(lines: &[&str]) -> Option<Vec<String>> {
    let heading = lines
        .iter()
        .position(|line| table::is_examples_heading(line));
    let lines = &lines[heading.unwrap_or(0)..];
    let end = lines
        .iter()
        .position(|line| table::is_explanation_heading(line));
    let lines = &lines[..end.unwrap_or(lines.len())];
    let examples = match transposed(lines) {
        Some(examples) if !examples.is_empty() => examples,
        _ if heading.is_some() => labelled(lines)?,
        _ => return None,
    };
    let names = &examples.first()?.names;
    if names.len() < 2 || examples.iter().any(|example| example.names != *names) {
        return None;
    }
    let mut table = vec![names.join("\t")];
    table.extend(examples.iter().map(|example| example.cells.join("\t")));
    Some(table)
}

/// The result is its last name, and its last cell.
#[derive(Default)]
struct Example {
    names: Vec<String>,
    cells: Vec<String>,
}

impl Example {
    fn push(&mut self, name: &str, cell: impl ToString) {
        self.names.push(name.to_owned());
        self.cells.push(cell.to_string());
    }
}

/// Reads rows of a name and its value, of which the result's ends an example.
fn transposed(lines: &[&str]) -> Option<Vec<Example>> {
    let mut examples = Vec::new();
    let mut example = Example::default();
    for line in lines.iter().filter(|line| line.contains('\t')) {
        let [name, cell] = table::cells(line)[..] else {
            return None;
        };
        if bare(cell) == "값" {
            continue;
        }
        example.push(name, cell);
        if table::is_result(name) {
            examples.push(std::mem::take(&mut example));
        }
    }
    example.names.is_empty().then_some(examples)
}

/// Reads each `입력:`, whose values may fill several lines, with the `출력:` after it.
fn labelled(lines: &[&str]) -> Option<Vec<Example>> {
    let mut examples = Vec::new();
    let mut input: Option<String> = None;
    for line in lines {
        if let Some(start) = after_label(line, "입력") {
            if input.replace(start.to_owned()).is_some() {
                return None;
            }
        } else if let Some(result) = after_label(line, "출력") {
            let arguments = json::parse_sequence(input.take()?).ok()?;
            examples.push(call(&arguments, &json::parse(result).ok()?));
        } else if let Some(input) = &mut input {
            input.extend(["\n", line]);
        }
    }
    input.is_none().then_some(examples)
}

fn after_label<'a>(line: &'a str, label: &str) -> Option<&'a str> {
    line.strip_prefix(label)?.trim_start().strip_prefix(':')
}

fn call(arguments: &[Value], result: &Value) -> Example {
    let mut example = Example::default();
    for (number, argument) in (1..).zip(arguments) {
        example.push(&format!("arg{number}"), argument);
    }
    example.push("result", result);
    example
}
