//! A Programmers problem: its examples alone, a copied or saved page, or BaekjoonHub's README.
//!
//! Most problems give their examples as a table under the heading 입출력 예, which `table` finds and
//! `columns` reads. The few that read stdin give them as blocks of text.

use super::blocks::Layout;
use super::lines::{bare, filled_lines, is_blank, statement};
use super::table::{self, Table};
use super::{columns, html, listed};
use crate::import::form::{Import, Parsed, sample};
use crate::problem::naming::Side;
use crate::problem::settings::{Site, Style};

/// The site states this limit on no page, but stops every run there.
pub const TIME_LIMIT_SECONDS: f64 = 10.0;

/// In a problem that reads stdin, a sample's heading is `입력 #1`.
pub const LAYOUT: Layout = Layout {
    before_side: "",
    before_number: " #",
    ends_samples: |line| line == html::END || names_the_editor(line),
};

/// Finds the statement in a page that was saved as HTML.
pub fn guide(page: &str) -> Option<&str> {
    html::find(page, |tag| tag.has_class("guide-section-description"))
}

/// Reads a saved page, whose statement is `guide`.
pub fn parse_saved(page: &str, guide: &str) -> Parsed<Import> {
    let mut import = parse_plain(&html::to_text(guide))?;
    let lesson = html::elements(page, |tag| tag.has_class("lesson-content")).next();
    let of_lesson = |name| lesson.as_ref()?.tag.attribute(name);
    let tab = html::find(page, |tag| tag.has_class("algorithm-title"));
    let title = of_lesson("data-lesson-title").or(tab.map(html::text_of));
    import.title = title.map(|title| title.trim().to_owned());
    if let (Some(course), Some(lesson)) = (of_lesson("data-course-id"), of_lesson("data-lesson-id"))
    {
        import.settings.url = Some(format!(
            "https://school.programmers.co.kr/learn/courses/{course}/lessons/{lesson}"
        ));
    }
    import.statement = Some(statement(import.title.as_deref(), &html::to_prose(guide)));
    Ok(import)
}

/// Reads a README of BaekjoonHub, which has the statement as HTML unless it was edited.
pub fn parse_readme(text: &str) -> Parsed<Import> {
    if starts_a_line_with_a_tag(text) {
        return parse_plain(&html::to_text(text));
    }
    parse_plain(text)
}

/// Reads any other text. A sample may hold what looks like a tag, so it takes more to be HTML.
pub fn parse_copy(text: &str) -> Parsed<Import> {
    let closes_a_block = text.contains("</table>") || text.contains("</pre>");
    if closes_a_block && starts_a_line_with_a_tag(text) {
        return parse_plain(&html::to_text(text));
    }
    let mut import = parse_plain(text)?;
    add_copied_statement(text, &mut import);
    Ok(import)
}

/// A copied statement reaches from its heading to the editor. Above it, the page's path of links
/// goes from 코딩테스트 연습 over a category to the title.
fn add_copied_statement(text: &str, import: &mut Import) {
    let lines: Vec<&str> = text.lines().filter(|line| !is_blank(line)).collect();
    let heading = lines.iter().position(|line| bare(line) == "문제설명");
    let has_limits = lines.iter().any(|line| bare(line).starts_with("제한"));
    if heading.is_none() && !has_limits {
        return;
    }
    let (menus, rest) = lines.split_at(heading.unwrap_or(0));
    if let Some(path) = menus.iter().position(|line| bare(line) == "코딩테스트연습") {
        import.title = menus.get(path + 2).map(|title| title.trim().to_owned());
    }
    let editor = rest.iter().position(|line| names_the_editor(line));
    let sections = rest[..editor.unwrap_or(rest.len())].join("\n");
    import.statement = Some(statement(import.title.as_deref(), &sections));
}

/// In a copied page, the name of the editor's file follows the statement.
fn names_the_editor(line: &str) -> bool {
    line.starts_with("solution.") || line.starts_with("Solution.")
}

fn starts_a_line_with_a_tag(text: &str) -> bool {
    text.lines().any(|line| line.trim_start().starts_with('<'))
}

fn parse_plain(text: &str) -> Parsed<Import> {
    let lines: Vec<&str> = text.lines().collect();
    let filled = filled_lines(&lines);
    if is_sql(&filled) {
        return Err("this is an SQL problem, which the judge cannot run".to_owned());
    }
    let mut import = match read_blocks(&lines)? {
        Some(import) => import,
        None => read_tables(&filled)?,
    };
    import.settings.site = Some(Site::Programmers);
    import.settings.time_limit = Some(TIME_LIMIT_SECONDS);
    Ok(import)
}

fn has_examples_heading(lines: &[&str]) -> bool {
    lines.iter().any(|line| table::is_examples_heading(line))
}

fn is_sql(lines: &[&str]) -> bool {
    let asks_for_sql = |line: &&str| line.contains("SQL문") || line.contains("SQL 문");
    !has_examples_heading(lines) && lines.iter().any(asks_for_sql)
}

/// Reads the examples of a problem in stdin style. It gives `None` if the text has no such ones.
fn read_blocks(lines: &[&str]) -> Parsed<Option<Import>> {
    let explanation = lines
        .iter()
        .position(|line| table::is_explanation_heading(line));
    let lines = &lines[..explanation.unwrap_or(lines.len())];

    let mut import = Import::default();
    import.settings.style = Some(Style::Stdin);
    if let Some(first) = first_input(lines) {
        for pair in LAYOUT.read(lines, first)? {
            import.samples.push(sample(&pair.input, &pair.output));
        }
    } else if let Some(heading) = lone_output(lines) {
        let output = LAYOUT.block(&lines[heading + 1..]);
        import.samples.push(sample("", &output));
    } else {
        return Ok(None);
    }
    Ok(Some(import))
}

/// Finds the heading of the first sample's input. A bare 입력 counts only right under the heading of
/// the examples, because elsewhere it heads a part of the statement.
fn first_input(lines: &[&str]) -> Option<usize> {
    let mut above = "";
    for (index, line) in lines.iter().enumerate() {
        if let Some(heading) = LAYOUT.heading(line)
            && heading.side == Side::Input
        {
            let is_announced = table::is_examples_heading(above) || bare(above) == "예시";
            if is_announced || !heading.number.is_empty() {
                return Some(index);
            }
        }
        if !is_blank(line) {
            above = line;
        }
    }
    None
}

/// Finds the heading of the output in a problem that has no input, and so shows nothing else.
fn lone_output(lines: &[&str]) -> Option<usize> {
    let heading = lines.iter().position(|line| bare(line) == "출력예시")?;
    let shows_input = lines.iter().any(|line| bare(line).starts_with("입력예"));
    if shows_input || has_examples_heading(lines) {
        return None;
    }
    Some(heading)
}

/// Reads the examples of a problem in function style.
fn read_tables(lines: &[&str]) -> Parsed<Import> {
    if let Some(rewritten) = listed::as_table(lines) {
        let rows: Vec<&str> = rewritten.iter().map(String::as_str).collect();
        return columns::read(&Table {
            names: table::cells(rows[0]),
            rows: &rows[1..],
            is_announced: true,
        });
    }
    let tables = table::find(lines);
    let mut announced = tables.iter().filter(|table| table.is_announced);
    if let Some(first) = announced.next() {
        let mut import = columns::read(first)?;
        if announced.next().is_some() {
            import.remark("only the first table under 입출력 예 was read");
        }
        return Ok(import);
    }
    let has_heading = has_examples_heading(lines);
    if !has_heading && !tables.is_empty() {
        return read_unannounced(&tables);
    }

    columns::refuse_transposed(lines)?;
    if has_heading {
        return Err(format!(
            "the examples under 입출력 예 are prose, or a table without its row of column names; \
             under that heading, {}",
            columns::TABLE_ADVICE
        ));
    }
    let message = "found no samples; expected a saved or copied page of Baekjoon (예제 입력 1), a Programmers table with \
                   its row of column names, or Competitive Companion's JSON";
    Err(message.to_owned())
}

/// Without a heading, the examples are the table that has a result, or else the only one of values.
fn read_unannounced(tables: &[Table]) -> Parsed<Import> {
    if let Some(table) = tables.iter().find(|table| table.has_result()) {
        return columns::read(table);
    }
    let mut readable = tables.iter().filter_map(|table| columns::read(table).ok());
    let Some(import) = readable.next() else {
        // The last table is the likeliest to be meant, so its error is the one to show.
        return columns::read(&tables[tables.len() - 1]);
    };
    if readable.next().is_some() {
        let message = "several tables could be the examples; copy only the one under 입출력 예";
        return Err(message.to_owned());
    }
    Ok(import)
}
