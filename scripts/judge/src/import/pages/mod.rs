//! The texts that users copy or save from a problem's page. Nothing here does I/O.
//!
//! A text does not say which site it is from, so the forms are tried in turn: JSON is from
//! Competitive Companion, a text with Baekjoon's headings is Baekjoon's, and any other is read as
//! one from Programmers. Copies of one page differ in spaces, marks and the encoding of Hangul, so
//! headings are always compared as [`bare`] leaves them.

mod baekjoon;
mod blocks;
mod columns;
mod companion;
mod excerpt;
mod html;
pub(super) mod programmers;
mod table;

use super::{Import, MAX_SAMPLES};
use crate::problem::settings::Site;
use crate::problem::store::Sample;
use crate::support::{hangul, text};

/// A parser's result. The error is a message for the user that names the place within the text, and
/// the caller adds the name of the file.
type Parsed<T> = std::result::Result<T, String>;

const INTERACTIVE: &str =
    "the problem is interactive: write an interactor, and name it in Cargo.toml";

/// Reads a text of any form. If that has no samples, the import says so in a remark.
pub fn parse(bytes: &[u8]) -> Parsed<Import> {
    let Ok(text) = str::from_utf8(text::without_bom(bytes)) else {
        return Err("this is not UTF-8 text; save it as UTF-8".to_owned());
    };
    let mut import = if text.trim_start().starts_with('{') {
        companion::parse(text)?
    } else {
        parse_page(text)?
    };
    check_sample_count(import.samples.len())?;
    import.title = import.title.as_deref().map(hangul::compose);
    if any_sample_text(&import, hangul::is_decomposed) {
        import.remark("the samples hold decomposed Hangul, which was kept; the site's may differ");
    }
    Ok(import)
}

fn parse_page(saved: &str) -> Parsed<Import> {
    // Browsers copy some spaces as no-break spaces.
    let mut text = saved
        .replace("\r\n", "\n")
        .replace('\r', "\n")
        .replace('\u{a0}', " ");
    // Saving decomposes every syllable. Beside composed ones, it may be what a sample is about.
    let all_decomposed = !hangul::has_syllable(&text);
    if all_decomposed {
        text = hangul::compose(&text);
    }

    let lines: Vec<&str> = text.lines().collect();
    let link = lines.iter().find_map(|line| readme_link(line));
    let mut import = if baekjoon::is_page(&lines) {
        baekjoon::parse(&lines)?
    } else if link.and_then(Site::of) == Some(Site::Baekjoon) {
        baekjoon::readme()
    } else if link.is_some() {
        programmers::parse_readme(&text)?
    } else {
        programmers::parse_copy(&text)?
    };
    excerpt::add_limits(&text, &mut import);
    import.settings.url = link.map(String::from);
    if let Some(title) = markdown_title(&lines) {
        import.title = Some(title.to_owned());
    }
    if all_decomposed && any_sample_text(&import, hangul::has_syllable) {
        import.remark("the text was saved with decomposed Hangul; the samples have it composed");
    }
    Ok(import)
}

/// Reads the address from `[문제 링크](URL)`, which BaekjoonHub writes under a README's title.
fn readme_link(line: &str) -> Option<&str> {
    let (label, rest) = line.split_once("](")?;
    if !bare(label).ends_with("문제링크") {
        return None;
    }
    let (url, _) = rest.split_once(')')?;
    Some(url)
}

/// Reads a first line such as `# Title`, unless that is the heading of the samples.
fn markdown_title<'a>(lines: &[&'a str]) -> Option<&'a str> {
    let first = lines.iter().find(|line| !is_blank(line))?;
    let title = first.trim().strip_prefix("# ")?;
    let heads_samples = table::is_examples_heading(title)
        || baekjoon::LAYOUT.is_heading(title)
        || programmers::LAYOUT.is_heading(title);
    if heads_samples {
        return None;
    }
    Some(title)
}

fn check_sample_count(count: usize) -> Parsed<()> {
    if count > MAX_SAMPLES {
        return Err(format!("more than the limit of {MAX_SAMPLES} samples"));
    }
    Ok(())
}

/// Whether any input or answer passes the test.
fn any_sample_text(import: &Import, test: fn(&str) -> bool) -> bool {
    let passes = |bytes: &[u8]| test(&String::from_utf8_lossy(bytes));
    import
        .samples
        .iter()
        .any(|sample| passes(&sample.input) || sample.answer.as_deref().is_some_and(passes))
}

fn sample(input: &str, answer: &str) -> Sample {
    Sample {
        name: None,
        input: clean(input),
        answer: Some(clean(answer)),
    }
}

/// Gives a text as a site would have it: with no BOM, and lines that all end in a line feed.
fn clean(text: &str) -> Vec<u8> {
    let mut cleaned = Vec::with_capacity(text.len() + 1);
    for line in text::lines(text::without_bom(text.as_bytes())) {
        cleaned.extend(line.strip_suffix(b"\r").unwrap_or(line));
        cleaned.push(b'\n');
    }
    cleaned
}

fn is_blank(line: &str) -> bool {
    line.trim().is_empty()
}

/// Gives the lines that are not blank, trimmed.
fn filled_lines<'a>(lines: &[&'a str]) -> Vec<&'a str> {
    let trimmed = lines.iter().map(|line| line.trim());
    trimmed.filter(|line| !line.is_empty()).collect()
}

/// Strips a heading of what varies between copies: spaces, marks, capitals and how Hangul is
/// encoded. `## 예제 입력 1:` becomes `예제입력1`.
fn bare(line: &str) -> String {
    const LONGEST_HEADING: usize = 100;
    let kept: String = line
        .chars()
        .filter(|&c| !c.is_whitespace() && !"#*:[]".contains(c))
        .take(LONGEST_HEADING)
        .collect();
    hangul::compose(&kept.to_lowercase())
}
