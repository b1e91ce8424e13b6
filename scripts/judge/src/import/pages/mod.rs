//! The texts that users copy or save from a problem's page. No I/O.

mod baekjoon;
mod blocks;
mod columns;
mod companion;
mod hangul;
mod html;
mod programmers;
mod table;

use super::{Import, MAX_SAMPLES, clean};
use crate::problem::settings::Site;
use crate::problem::store::Sample;
use crate::support::text;

/// A parser's result: its error names the place within the text.
type Parsed<T> = std::result::Result<T, String>;

const INTERACTIVE: &str =
    "the problem is interactive: write an interactor, and name it in Cargo.toml";

/// An import without samples says so in a remark.
pub fn parse(bytes: &[u8]) -> Parsed<Import> {
    let text = str::from_utf8(text::without_bom(bytes))
        .map_err(|_| "this is not UTF-8 text; save it as UTF-8")?;
    let mut import = match text.trim_start().starts_with('{') {
        true => companion::parse(text)?,
        false => parse_page(text)?,
    };
    within_limit(import.samples.len())?;
    import.title = import.title.as_deref().map(hangul::compose);
    if in_samples(&import, |text| hangul::compose(text) != text) {
        let remark = "the samples hold decomposed Hangul, which was kept; the site's may differ";
        import.remarks.push(remark.to_owned());
    }
    Ok(import)
}

fn within_limit(samples: usize) -> Parsed<()> {
    match samples > MAX_SAMPLES {
        true => Err(format!("more than the limit of {MAX_SAMPLES} samples")),
        false => Ok(()),
    }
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
    let url = lines.iter().find_map(|line| readme_link(line));
    let mut import = match baekjoon::parse(&lines) {
        Some(import) => import?,
        None if url.as_deref().and_then(Site::of) == Some(Site::Baekjoon) => baekjoon::readme(),
        None => programmers::parse(&text, url.is_some())?,
    };
    let first = lines
        .iter()
        .map(|line| line.trim())
        .find(|line| !line.is_empty());
    let heading = first.and_then(|line| line.strip_prefix("# "));
    let is_title = |heading: &&str| {
        let layouts = [baekjoon::LAYOUT, programmers::LAYOUT];
        !table::is_heading(heading) && layouts.iter().all(|form| form.heading(heading).is_none())
    };
    import.title = heading.filter(is_title).map(String::from).or(import.title);
    import.settings.url = url;
    if all_decomposed && in_samples(&import, hangul::has_syllable) {
        let remark = "the text was saved with decomposed Hangul; the samples have it composed";
        import.remarks.push(remark.to_owned());
    }
    Ok(import)
}

/// The address under the title of a README that BaekjoonHub wrote.
fn readme_link(line: &str) -> Option<String> {
    let (label, rest) = line.split_once("](")?;
    bare(label)
        .ends_with("문제링크")
        .then_some(rest.split_once(')')?.0.to_owned())
}

fn in_samples(import: &Import, test: impl Fn(&str) -> bool) -> bool {
    let mut texts = import
        .samples
        .iter()
        .flat_map(|s| s.answer.iter().chain([&s.input]));
    texts.any(|text| test(&String::from_utf8_lossy(text)))
}

fn sample(input: &str, answer: &str) -> Sample {
    Sample {
        name: None,
        input: clean(input.as_bytes()),
        answer: Some(clean(answer.as_bytes())),
    }
}

/// A heading without what varies between copies: spaces, marks, case and how Hangul is encoded.
fn bare(line: &str) -> String {
    const LONGEST_HEADING: usize = 100;
    let kept = line
        .chars()
        .filter(|&c| !c.is_whitespace() && !"#*:[]".contains(c));
    hangul::compose(
        &kept
            .take(LONGEST_HEADING)
            .collect::<String>()
            .to_lowercase(),
    )
}
