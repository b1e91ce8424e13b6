//! What a Baekjoon page says about how its problem is judged.

use super::tolerance;
use crate::import::form::{INTERACTIVE, Import};
use crate::import::pages::lines::{bare, section};
use crate::problem::settings::{LanguageLimits, Site, Style};

/// Each of our languages, with its name at the foot of a page.
const LANGUAGES: [(&str, &str); 10] = [
    ("rust", "Rust 2021"),
    ("c", "C11"),
    ("c++", "C++17"),
    ("c++17", "C++17"),
    ("c++20", "C++20"),
    ("c++23", "C++23"),
    ("java", "Java 11"),
    ("python", "Python 3"),
    ("pypy", "PyPy3"),
    ("javascript", "node.js"),
];

const SPECIAL_JUDGE: &str =
    "스페셜 저지: other answers may be right too, and only a checker can tell";

/// The parts of a page that have its rules, as plain text. A part that was not copied is empty.
pub struct Page<'a> {
    /// The labels beside the title.
    pub labels: &'a str,
    /// The table of limits.
    pub table: &'a str,
    pub statement: &'a str,
    /// What follows the statement, where a language may have a limit of its own.
    pub foot: &'a str,
}

/// An import that has only what holds for all of the site's problems.
fn empty_import() -> Import {
    let mut import = Import::default();
    import.settings.site = Some(Site::Baekjoon);
    import.settings.style = Some(Style::Stdin);
    import
}

/// The import for a README of BaekjoonHub, which saves only the statement.
pub fn readme(statement: &str) -> Import {
    let mut import = empty_import();
    import.remark(
        "a BaekjoonHub README for Baekjoon has no samples and no time limit; save the problem's \
         page, and give it to judge add",
    );
    read_comparison(statement, "", &mut import);
    import
}

pub fn url(number: &str) -> String {
    format!("https://acmicpc.net/problem/{number}")
}

pub fn read(page: &Page) -> Import {
    let mut import = empty_import();
    let time = read_limit(page, &TIME, &mut import.remarks);
    let memory = read_limit(page, &MEMORY, &mut import.remarks);
    let settings = &mut import.settings;
    settings.time_limit = time.amount;
    settings.extra_time = time.has_extra;
    settings.time_limit_for = time.by_language;
    settings.memory_limit = memory.amount;
    settings.memory_limit_for = memory.by_language;
    if memory.has_extra != Some(time.has_extra.unwrap_or(true)) {
        settings.extra_memory = memory.has_extra;
    }

    let labels = bare(page.labels);
    read_comparison(page.statement, &labels, &mut import);
    if labels.contains("인터랙티브") {
        import.remark(INTERACTIVE);
    }
    if labels.contains("함수구현") {
        import.remark(
            "함수 구현: the site links a solution with its own program, which the judge lacks",
        );
    }
    import
}

/// A problem that allows an error has a special judge for that alone, unless it says otherwise.
fn read_comparison(statement: &str, labels: &str, import: &mut Import) {
    import.settings.compare = tolerance::stated(statement);
    let is_only_for_error =
        import.settings.compare.is_some() && !allows_several(&section(statement, "출력"));
    if labels.contains("스페셜저지") && !is_only_for_error {
        import.settings.special_judge = Some(true);
        import.remark(SPECIAL_JUDGE);
    }
}

fn allows_several(output_section: &str) -> bool {
    const WORDINGS: [&str; 11] = [
        "아무",
        "여러가지",
        "여러개",
        "여럿",
        "중하나",
        "임의",
        "상관없",
        "anyof",
        "anyone",
        "anyorder",
        "multiple",
    ];
    let text = output_section.replace(' ', "").to_lowercase();
    WORDINGS.iter().any(|wording| text.contains(wording))
}

/// How a page writes one kind of limit.
struct Kind {
    key: &'static str,
    unit: &'static str,
    /// How the asides that deny all languages their extra read, as `bare` leaves them.
    no_extra: &'static [&'static str],
}

const TIME: Kind = Kind {
    key: "time-limit",
    unit: "초",
    // The second is how older pages say the same.
    no_extra: &["추가시간없음", "언어별추가시간없음"],
};

const MEMORY: Kind = Kind {
    key: "memory-limit",
    unit: "MB",
    no_extra: &["추가메모리없음"],
};

#[derive(Default)]
struct Limit {
    amount: Option<f64>,
    has_extra: Option<bool>,
    by_language: LanguageLimits,
}

/// Reads a number, its unit and any asides: `0.5 초 (추가 시간 없음) (하단 참고)`.
fn read_limit(page: &Page, kind: &Kind, remarks: &mut Vec<String>) -> Limit {
    let key = kind.key;
    let (before, after) = page.table.split_once(kind.unit).unwrap_or_default();
    let number = before.split_whitespace().next_back().unwrap_or_default();
    let Ok(amount) = number.parse() else {
        remarks.push(format!(
            "the text has no {key}; check the one in Cargo.toml"
        ));
        return Limit::default();
    };
    let mut limit = Limit {
        amount: Some(amount),
        has_extra: Some(true),
        ..Limit::default()
    };
    let listed = listed_limits(page.foot, kind.unit);
    for aside in asides(after) {
        if kind.no_extra.contains(&aside.as_str()) {
            limit.has_extra = Some(false);
        } else if aside == "하단참고" && !listed.is_empty() {
            limit.by_language = of_our_languages(&listed);
        } else {
            // Whether a language gets its extra is not known, unless none does.
            limit.has_extra = limit.has_extra.filter(|has_extra| !has_extra);
            remarks.push(format!(
                "the page's {key} differs for some languages, and the text does not say how; \
                 add the whole page, or set {key}-for in Cargo.toml"
            ));
        }
    }
    limit
}

/// Reads the words in each pair of parentheses that a text starts with, as `bare` leaves them.
fn asides(mut text: &str) -> Vec<String> {
    const MOST: usize = 2;
    let mut asides = Vec::new();
    while asides.len() < MOST
        && let Some(opened) = text.trim_start().strip_prefix('(')
        && let Some((inside, rest)) = opened.split_once(')')
    {
        asides.push(bare(inside));
        text = rest;
    }
    asides
}

/// Reads the lines such as `Java 11: 2.5 초`.
fn listed_limits<'a>(foot: &'a str, unit: &str) -> Vec<(&'a str, f64)> {
    let mut listed = Vec::new();
    for line in foot.lines() {
        if let Some((language, limit)) = line.split_once(':')
            && let Some(number) = limit.trim().strip_suffix(unit)
            && let Ok(amount) = number.trim().parse()
        {
            listed.push((language.trim_matches([' ', '\t', '-', '*', '•']), amount));
        }
    }
    listed
}

fn of_our_languages(listed: &[(&str, f64)]) -> LanguageLimits {
    let mut limits = LanguageLimits::new();
    for (ours, theirs) in LANGUAGES {
        if let Some((_, amount)) = listed.iter().find(|(name, _)| *name == theirs) {
            limits.insert(ours, *amount);
        }
    }
    limits
}
