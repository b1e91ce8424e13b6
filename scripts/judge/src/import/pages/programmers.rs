//! A Programmers problem: its examples alone, a copied page, or BaekjoonHub's README.

use super::blocks::{self, Layout, Side};
use super::{Import, Parsed, bare, columns, html, table};
use crate::problem::settings::{Site, Style};

/// Seconds. The site states it on no page, but stops every run there.
const TIME_LIMIT: f64 = 10.0;

/// The few problems that read stdin.
pub const LAYOUT: Layout = Layout {
    prefix: "",
    infix: " #",
    // In a copied page, the name of the editor's file follows the statement.
    ends: |line| line == html::END || line.starts_with("solution."),
};

pub fn parse(text: &str, is_readme: bool) -> Parsed<Import> {
    let is_html = text.lines().any(|line| line.trim_start().starts_with('<'))
        && (is_readme || text.contains("</table>") || text.contains("</pre>"));
    let plain = if is_html { &html::to_text(text) } else { text };
    let mut import = read(&plain.lines().collect::<Vec<_>>())?;
    import.settings.site = Some(Site::Programmers);
    import.settings.time_limit = Some(TIME_LIMIT);
    Ok(import)
}

fn read(lines: &[&str]) -> Parsed<Import> {
    let filled: Vec<&str> = lines
        .iter()
        .map(|line| line.trim())
        .filter(|line| !line.is_empty())
        .collect();
    let has_heading = filled.iter().any(|line| table::is_heading(line));
    if !has_heading
        && filled
            .iter()
            .any(|line| line.contains("SQL문") || line.contains("SQL 문"))
    {
        return Err("this is an SQL problem, which the judge cannot run".to_owned());
    }
    let tables = table::find(&filled);
    let mut announced = tables.iter().filter(|table| table.announced);
    if let Some(import) = read_stdin(lines) {
        return import;
    } else if let Some(table) = announced.next() {
        let mut import = columns::read(table)?;
        let remark = "only the first table under 입출력 예 was read";
        import
            .remarks
            .extend(announced.next().map(|_| remark.to_owned()));
        return Ok(import);
    } else if !has_heading && !tables.is_empty() {
        return read_unannounced(&tables);
    }
    columns::refuse_transposed(&filled)?;
    Err(match has_heading {
        true => format!(
            "the examples under 입출력 예 are prose, or a table without its row of column names; {}",
            columns::TABLE_ADVICE
        ),
        false => "found no samples; expected a Baekjoon page (예제 입력 1), a Programmers table \
            with its row of column names, or Competitive Companion's JSON"
            .to_owned(),
    })
}

/// None if the text has no such examples.
fn read_stdin(lines: &[&str]) -> Option<Parsed<Import>> {
    let mut import = Import::default();
    import.settings.style = Some(Style::Stdin);
    let explained = lines.iter().position(|line| table::is_explanation(line));
    let lines = &lines[..explained.unwrap_or(lines.len())];
    let mut above = "";
    for (index, line) in lines
        .iter()
        .enumerate()
        .filter(|(_, line)| !line.trim().is_empty())
    {
        // Without a number or a heading, 입력 would head a part of the statement.
        let is_announced = table::is_heading(above) || bare(above) == "예시";
        let starts = |(side, number): (Side, String)| {
            side == Side::Input && (is_announced || !number.is_empty())
        };
        if LAYOUT.heading(line).is_some_and(starts) {
            return Some(LAYOUT.read(lines, index, &mut import).map(|()| import));
        }
        above = line;
    }
    // A problem without input shows only its output.
    let only = lines.iter().position(|line| bare(line) == "출력예시")?;
    if lines
        .iter()
        .any(|line| bare(line).starts_with("입력예") || table::is_heading(line))
    {
        return None;
    }
    blocks::add(
        "",
        &LAYOUT.body(&lines[only + 1..]),
        "출력 예시",
        &mut import,
    );
    Some(Ok(import))
}

/// Without a heading, the examples are the table that has a result, or else the only one of values.
fn read_unannounced(tables: &[table::Table]) -> Parsed<Import> {
    if let Some(table) = tables.iter().find(|table| table.has_result()) {
        return columns::read(table);
    }
    let mut readable = tables.iter().filter_map(|table| columns::read(table).ok());
    match (readable.next(), readable.next()) {
        (Some(import), None) => Ok(import),
        (None, _) => columns::read(&tables[tables.len() - 1]),
        _ => Err("several tables could be the examples; copy only the one under 입출력 예".into()),
    }
}
