//! The README that the BaekjoonHub extension saves: a title, a link, facts about one submission,
//! and the statement as HTML.

use super::html;
use super::lines::{bare, statement};
use crate::problem::naming;

/// Reads the address from `[문제 링크](URL)`, which stands under the title.
pub fn link(line: &str) -> Option<&str> {
    let (label, rest) = line.split_once("](")?;
    if !bare(label).ends_with("문제링크") {
        return None;
    }
    let (url, _) = rest.split_once(')')?;
    Some(url)
}

/// Gives `Title` for `[Gold IV] Title - 1753`. Any other heading is the title as it is.
pub fn title(heading: &str) -> &str {
    if heading.starts_with('[')
        && let Some((_tier, rest)) = heading.split_once(']')
        && let Some((title, number)) = rest.rsplit_once(" - ")
        && naming::is_number(number.trim())
    {
        return title.trim();
    }
    heading
}

/// Gives the statement, which starts at the heading 문제 설명 or else after the link.
pub fn statement_of(readme: &str, title: Option<&str>) -> String {
    let lines: Vec<&str> = readme.lines().collect();
    let heading = lines.iter().position(|line| bare(line) == "문제설명");
    let link = lines.iter().position(|line| link(line).is_some());
    let start = heading.or(link.map(|index| index + 1)).unwrap_or(0);
    let mut markup = String::new();
    for line in &lines[start..] {
        if let Some(heading) = line.strip_prefix("### ") {
            markup += &format!("<h3>{heading}</h3>");
        } else if !line.starts_with("> 출처") {
            markup.extend([line, "\n"]);
        }
    }
    statement(title, &html::to_prose(&markup))
}
