//! The lines and headings of a page's text.
//!
//! Copies of one page differ in spaces, marks and the encoding of Hangul, so headings are always
//! compared as [`bare`] leaves them.

use crate::support::hangul;

pub fn is_blank(line: &str) -> bool {
    line.trim().is_empty()
}

/// Gives the lines that are not blank, trimmed.
pub fn filled_lines<'a>(lines: &[&'a str]) -> Vec<&'a str> {
    let trimmed = lines.iter().map(|line| line.trim());
    trimmed.filter(|line| !line.is_empty()).collect()
}

/// Strips a heading of what varies between copies: spaces, marks, capitals and how Hangul is
/// encoded. `## 예제 입력 1:` becomes `예제입력1`.
pub fn bare(line: &str) -> String {
    const LONGEST_HEADING: usize = 100;
    let kept: String = line
        .chars()
        .filter(|&c| !c.is_whitespace() && !"#*:[]".contains(c))
        .take(LONGEST_HEADING)
        .collect();
    hangul::compose(&kept.to_lowercase())
}

/// Puts a statement together from its title and its sections, whose headings start with `## `.
pub fn statement(title: Option<&str>, sections: &str) -> String {
    let sections = sections.trim();
    match title {
        Some(title) => format!("# {title}\n\n{sections}\n"),
        None => format!("{sections}\n"),
    }
}

/// Gives the text under one heading of a statement.
pub fn section(statement: &str, heading: &str) -> String {
    let is_heading = |line: &&str| line.starts_with("## ");
    let from_heading = statement
        .lines()
        .skip_while(|line| !is_heading(line) || bare(line) != heading);
    let lines: Vec<&str> = from_heading
        .skip(1)
        .take_while(|line| !is_heading(line))
        .collect();
    lines.join("\n")
}

/// A browser copies a formula in the middle of a line with a line break before it.
pub fn join_formulas(copy: &str) -> String {
    copy.replace(" \n$", " $").replace("(\n$", "($")
}
