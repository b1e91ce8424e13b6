//! A Baekjoon page, selected and copied as text.
//!
//! From the top, such a text has the site's menus, the title with its labels, a table of limits
//! and counts, the statement, the samples, and a foot. A user may have copied any part of that.

use super::explanation::{self, Context};
use super::rules::{self, Page};
use crate::import::form::{Import, Parsed, sample};
use crate::import::pages::blocks::{Layout, Pair};
use crate::import::pages::lines::{bare, is_blank, join_formulas, statement};
use crate::problem::naming;
use crate::support::hangul;

/// The headings of the statement's sections, as `bare` leaves them.
const SECTIONS: [&str; 7] = ["문제", "입력", "출력", "제한", "서브태스크", "힌트", "노트"];

/// The headings at the foot, which is no part of the statement.
const FOOT: [&str; 9] = [
    "출처",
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
    ends_samples: |line| starts_foot(line) || ["힌트", "노트"].contains(&bare(line).as_str()),
};

/// The labels that can follow a title, with no space between them.
const LABELS: [&str; 14] = [
    "부분 성공",
    "성공",
    "실패",
    "다국어",
    "스페셜 저지",
    "서브태스크",
    "언어 제한",
    "번외",
    "함수 구현",
    "인터랙티브",
    "전체 채점",
    "시간 누적",
    "투 스텝",
    "점수",
];

/// Between the title and the table, a line may name the page's language or the problem's tier.
const BESIDE_TITLE: [&str; 8] = [
    "한국어",
    "영어",
    "브론즈",
    "실버",
    "골드",
    "플래티넘",
    "다이아몬드",
    "루비",
];

/// The table has this many cells, and some browsers copy each as a line.
const TABLE_LINES: usize = 12;

fn starts_foot(line: &str) -> bool {
    FOOT.contains(&bare(line).as_str())
}

/// Whether the text has a sample's heading, or the table of limits.
pub fn is_page(lines: &[&str]) -> bool {
    lines.iter().any(|line| LAYOUT.is_heading(line))
        || bare(&Top::of(lines).table).starts_with("시간제한메모리제한")
}

pub fn parse(lines: &[&str]) -> Parsed<Import> {
    let first_sample = lines.iter().position(|line| LAYOUT.is_heading(line));
    let first_sample = first_sample.unwrap_or(lines.len());
    let top = Top::of(&lines[..first_sample]);
    let (title, labels) = top.title_and_labels();
    let mut story = sections(top.below);
    let pairs = LAYOUT.read(lines, first_sample)?;

    let mut import = rules::read(&Page {
        labels: &labels,
        table: &top.table,
        statement: &story,
        foot: &hangul::compose(&lines[top.above.len()..].join("\n")),
    });
    let explanations = add_samples(&pairs, &story, &mut import);
    if !story.is_empty() {
        story += &explanations;
        story += &sections(after_samples(lines));
        import.statement = Some(statement(title, &story));
    }
    import.title = title.map(String::from);
    import.settings.url = top.number().map(rules::url);
    Ok(import)
}

/// Adds the samples without their explanations, and gives those.
fn add_samples(pairs: &[Pair], story: &str, import: &mut Import) -> String {
    if pairs.is_empty() {
        import.remark("the page has no samples");
    }
    let context = Context::new(story, pairs);
    let mut explanations = String::new();
    for (index, pair) in pairs.iter().enumerate() {
        let split = explanation::split(pair, &context);
        import.samples.push(sample(&pair.input, &split.answer));
        if !split.explanation.is_empty() {
            import.remark(format!(
                "left the explanation out of 예제 출력 {}",
                index + 1
            ));
            explanations += &format!("\n## 예제 {} 설명\n{}\n", index + 1, split.explanation);
        }
        if let Some(line) = split.doubtful_from {
            import.doubts.insert(index, line);
            import.remark(format!(
                "from its line {line} on, 예제 출력 {} may only explain the sample; a page saved as \
                 HTML leaves no such doubt",
                index + 1
            ));
        }
    }
    explanations
}

fn after_samples<'a>(lines: &'a [&'a str]) -> &'a [&'a str] {
    let last_heading = lines.iter().rposition(|line| LAYOUT.is_heading(line));
    let rest = &lines[last_heading.unwrap_or(lines.len())..];
    let end = rest.iter().position(|line| (LAYOUT.ends_samples)(line));
    &rest[end.unwrap_or(rest.len())..]
}

/// Gives the lines from the first section's heading to the foot, with their headings marked.
fn sections(lines: &[&str]) -> String {
    let is_heading = |line: &str| SECTIONS.contains(&bare(line).as_str());
    let from_heading = lines.iter().skip_while(|line| !is_heading(line));
    let mut text = String::new();
    for line in from_heading.take_while(|line| !starts_foot(line)) {
        if is_heading(line) {
            text += &format!("\n## {}\n", bare(line));
        } else if !is_blank(line) {
            text.extend([line, "\n"]);
        }
    }
    join_formulas(&text)
}

/// A page up to its first sample.
struct Top<'a> {
    above: &'a [&'a str],
    /// The text of the table of limits, which is empty if that was not copied.
    table: String,
    /// The lines that have the statement.
    below: &'a [&'a str],
}

impl<'a> Top<'a> {
    fn of(lines: &'a [&'a str]) -> Top<'a> {
        let Some(start) = lines
            .iter()
            .position(|line| bare(line).starts_with("시간제한"))
        else {
            return Top {
                above: &[],
                table: String::new(),
                below: lines,
            };
        };
        let (above, below) = lines.split_at(start);
        let filled = below.iter().copied().filter(|line| !is_blank(line));
        let table: Vec<&str> = filled.take(TABLE_LINES).collect();
        Top {
            above,
            table: hangul::compose(&table.join("\n")),
            below,
        }
    }

    /// The title is the last line above the table that has more than labels.
    fn title_and_labels(&self) -> (Option<&'a str>, String) {
        let mut labels = String::new();
        for line in self.above.iter().rev().map(|line| line.trim()) {
            let title = without_labels(line);
            labels += &line[title.len()..];
            let before_tier = title.trim_end_matches(['I', 'V', ' ']);
            if !title.is_empty() && !BESIDE_TITLE.contains(&before_tier) {
                return (Some(title), labels);
            }
        }
        (None, labels)
    }

    /// The first of the problem's tabs is its number, as in `1000번`.
    fn number(&self) -> Option<&'a str> {
        let mut numbers = self
            .above
            .iter()
            .filter_map(|line| line.trim().strip_suffix('번'));
        numbers.find(|number| naming::is_number(number))
    }
}

fn without_labels(line: &str) -> &str {
    let mut title = line;
    let mut rest = line;
    while let Some(before) = LABELS.iter().find_map(|label| rest.strip_suffix(label)) {
        let is_lone_score = title[before.len()..] == *"점수";
        rest = before.trim_end();
        // A word that only ends like a label is the title's, and so is a lone 점수.
        let starts_word = rest.is_empty() || rest.len() < before.len();
        if starts_word && is_lone_score {
            break;
        }
        if starts_word {
            title = rest;
        }
    }
    title
}
