//! A Baekjoon page, selected and copied as text.
//!
//! From the top, such a text has the site's menus, the title with its labels, a table of limits
//! and counts, the statement, and the samples. A user may have copied any part of that.

use super::blocks::Layout;
use super::{INTERACTIVE, Import, Parsed, bare, filled_lines};
use crate::problem::settings::{Site, Style};
use crate::support::hangul;

/// The headings that can follow the last sample, as `bare` leaves them.
const AFTER_SAMPLES: [&str; 11] = [
    "출처",
    "힌트",
    "노트",
    "메모",
    "첨부",
    "알고리즘분류",
    "비슷한문제",
    "시간제한",
    "메모리제한",
    "채점및기타정보",
    "제출할수있는언어",
];

/// A sample's heading is `예제 입력 1`.
pub const LAYOUT: Layout = Layout {
    before_side: "예제 ",
    before_number: " ",
    ends_samples: |line| AFTER_SAMPLES.contains(&bare(line).as_str()),
};

/// The labels beside a title that change how the problem is judged, each with its remark.
const LABELS: [(&str, &str); 2] = [
    (
        "스페셜저지",
        "스페셜 저지: other answers may be right too; set checker or compare in Cargo.toml",
    ),
    ("인터랙티브", INTERACTIVE),
];

/// The title and its labels are within this many lines above the table.
const TITLE_LINES: usize = 3;
/// The table has this many cells, and some browsers copy each as a line.
const TABLE_LINES: usize = 12;

/// Whether the text has a sample's heading, or the table of limits.
pub fn is_page(lines: &[&str]) -> bool {
    lines.iter().any(|line| LAYOUT.is_heading(line))
        || bare(&Top::of(lines).table).starts_with("시간제한메모리제한")
}

pub fn parse(lines: &[&str]) -> Parsed<Import> {
    let first_sample = lines.iter().position(|line| LAYOUT.is_heading(line));
    let top = Top::of(&lines[..first_sample.unwrap_or(lines.len())]);

    let mut import = empty_import();
    import.title = top.title().map(String::from);
    import.settings.time_limit = read_limit(&top.table, "time-limit", "초", &mut import);
    import.settings.memory_limit = read_limit(&top.table, "memory-limit", "MB", &mut import);
    for (label, remark) in LABELS {
        if top.has_label(label) {
            import.remark(remark);
        }
    }
    match first_sample {
        Some(first) => LAYOUT.read(lines, first, &mut import)?,
        None => import.remark("the page has no samples"),
    }
    Ok(import)
}

/// The import for a README of BaekjoonHub, which saves only the statement.
pub fn readme() -> Import {
    let mut import = empty_import();
    import.remark(
        "a BaekjoonHub README for Baekjoon has no samples and no time limit; copy the problem's page, \
         and give it to judge add",
    );
    import
}

fn empty_import() -> Import {
    let mut import = Import::default();
    import.settings.site = Some(Site::Baekjoon);
    import.settings.style = Some(Style::Stdin);
    import
}

/// The part of a page above its statement.
struct Top<'a> {
    above_table: Vec<&'a str>,
    /// The text of the table of limits, which is empty if that was not copied.
    table: String,
}

impl<'a> Top<'a> {
    fn of(lines: &[&'a str]) -> Top<'a> {
        let lines = filled_lines(lines);
        let starts_table = |line: &&str| bare(line).starts_with("시간제한");
        let start = lines.iter().position(starts_table).unwrap_or(lines.len());
        let end = lines.len().min(start + TABLE_LINES);
        Top {
            above_table: lines[..start].to_vec(),
            table: hangul::compose(&lines[start..end].join("\n")),
        }
    }

    /// Only the table below it shows that a line is the title.
    fn title(&self) -> Option<&'a str> {
        if self.table.is_empty() {
            return None;
        }
        self.above_table.last().copied()
    }

    fn has_label(&self, label: &str) -> bool {
        let mut nearest = self.above_table.iter().rev().take(TITLE_LINES);
        nearest.any(|line| bare(line).contains(label))
    }
}

/// Reads a limit, which is a number, a unit and maybe an aside: `0.5 초 (추가 시간 없음)`. What the
/// aside says goes into `import`.
fn read_limit(table: &str, key: &str, unit: &str, import: &mut Import) -> Option<f64> {
    let (before, after) = table.split_once(unit).unwrap_or_default();
    let number = before.split_whitespace().next_back().unwrap_or_default();
    let Ok(limit) = number.parse() else {
        import.remark(format!(
            "the text has no {key}; check the one in Cargo.toml"
        ));
        return None;
    };
    match aside(after).as_deref() {
        // The second is how older pages say the same.
        Some("추가시간없음" | "언어별추가시간없음") => {
            import.settings.extra_time = Some(false)
        }
        Some(_) => import.remark(format!(
            "the page's {key} differs for some languages; check the one in Cargo.toml"
        )),
        None => {}
    }
    Some(limit)
}

/// Reads the words in parentheses that a text starts with, as `bare` leaves them.
fn aside(text: &str) -> Option<String> {
    let (inside, _) = text.trim_start().strip_prefix('(')?.split_once(')')?;
    Some(bare(inside))
}
