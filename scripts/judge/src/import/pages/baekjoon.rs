//! A Baekjoon page, selected and copied as text.

use super::blocks::Layout;
use super::{INTERACTIVE, Import, Parsed, bare, hangul};
use crate::problem::settings::{Site, Style};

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

pub const LAYOUT: Layout = Layout {
    prefix: "예제 ",
    infix: " ",
    ends: |line| AFTER_SAMPLES.contains(&&*bare(line)),
};

/// The labels beside a title that change how the problem is judged.
const LABELS: [(&str, &str); 2] = [
    (
        "스페셜저지",
        "스페셜 저지: other answers may be right too; set checker or compare in Cargo.toml",
    ),
    ("인터랙티브", INTERACTIVE),
];

/// None if the text has neither a sample's heading nor the table of limits.
pub fn parse(lines: &[&str]) -> Option<Parsed<Import>> {
    let first = lines.iter().position(|line| LAYOUT.heading(line).is_some());
    let top = lines[..first.unwrap_or(lines.len())]
        .iter()
        .map(|line| line.trim());
    let top: Vec<&str> = top.filter(|line| !line.is_empty()).collect();
    let table = top
        .iter()
        .position(|line| bare(line).starts_with("시간제한"));
    let (above, table) = top.split_at(table.unwrap_or(top.len()));
    // Some browsers copy each of the table's twelve cells as a line.
    let cells = hangul::compose(&table[..table.len().min(12)].join("\n"));
    if first.is_none() && !bare(&cells).starts_with("시간제한메모리제한") {
        return None;
    }

    let mut import = empty();
    import.title = above
        .last()
        .filter(|_| !table.is_empty())
        .map(|&title| title.to_owned());
    read_limits(&cells, &mut import);
    for (label, remark) in LABELS {
        let labelled = above
            .iter()
            .rev()
            .take(3)
            .any(|line| bare(line).contains(label));
        import.remarks.extend(labelled.then(|| remark.to_owned()));
    }
    import.remarks.extend(
        first
            .is_none()
            .then(|| "the page has no samples".to_owned()),
    );
    Some(
        LAYOUT
            .read(lines, first.unwrap_or(lines.len()), &mut import)
            .map(|()| import),
    )
}

/// BaekjoonHub saves only the statement.
pub fn readme() -> Import {
    let remark = "a BaekjoonHub README for Baekjoon has no samples and no limits; copy the \
        problem's page, and give it to judge add";
    Import {
        remarks: vec![remark.to_owned()],
        ..empty()
    }
}

fn empty() -> Import {
    let mut import = Import::default();
    (import.settings.site, import.settings.style) = (Some(Site::Baekjoon), Some(Style::Stdin));
    import
}

/// A limit is a number, a unit and maybe an aside: `0.5 초 (추가 시간 없음)`.
fn read_limits(cells: &str, import: &mut Import) {
    for (key, unit, limit) in [
        ("time-limit", "초", &mut import.settings.time_limit),
        ("memory-limit", "MB", &mut import.settings.memory_limit),
    ] {
        let (before, after) = cells.split_once(unit).unwrap_or_default();
        *limit = before
            .split_whitespace()
            .next_back()
            .and_then(|number| number.parse().ok());
        if limit.is_none() {
            import.remarks.push(format!(
                "the text has no {key}; check the one in Cargo.toml"
            ));
            continue;
        }
        let aside = after
            .trim_start()
            .strip_prefix('(')
            .and_then(|rest| rest.split_once(')'));
        match aside.map(|(aside, _)| bare(aside)).as_deref() {
            // The second is how older pages say the same.
            Some("추가시간없음" | "언어별추가시간없음") => {
                import.settings.extra_time = Some(false)
            }
            Some(_) => import.remarks.push(format!(
                "the page's {key} differs for some languages; check the one in Cargo.toml"
            )),
            None => {}
        }
    }
}
