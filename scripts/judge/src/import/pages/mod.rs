//! The texts that users copy or save from a problem's page. Nothing here does I/O.
//!
//! A text does not say which site it is from, so the forms are tried in turn: JSON is from
//! Competitive Companion, a saved page is known by its elements, a text with Baekjoon's headings is
//! Baekjoon's, and any other is read as one from Programmers.

mod baekjoon;
mod blocks;
mod columns;
mod companion;
mod excerpt;
mod html;
mod lines;
mod listed;
pub(super) mod programmers;
mod quotes;
mod readme;
mod table;

use super::form::{Import, Parsed, check_sample_count};
use crate::problem::settings::{Site, Style};
use crate::support::{hangul, text};
use baekjoon::{copied, saved};

/// Reads a text of any form. If that has no samples, the import says so in a remark.
pub fn parse(bytes: &[u8]) -> Parsed<Import> {
    let Ok(text) = str::from_utf8(text::without_bom(bytes)) else {
        return Err("this is not UTF-8 text; save it as UTF-8".to_owned());
    };
    if text.starts_with("From: <Saved by") {
        return Err("this page was saved as a single file (MHTML); save it as HTML".to_owned());
    }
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
    let mut import = if text.trim_start().starts_with('<') {
        parse_html(&text)?
    } else {
        parse_text(&text)?
    };
    if import.settings.style == Some(Style::Function) {
        quotes::restore(&text, &mut import);
    }
    if all_decomposed && any_sample_text(&import, hangul::has_syllable) {
        import.remark("the text was saved with decomposed Hangul; the samples have it composed");
    }
    Ok(import)
}

fn parse_html(page: &str) -> Parsed<Import> {
    if saved::is_page(page) {
        let mut import = saved::parse(page)?;
        excerpt::add_limits(&saved::body_text(page), &mut import);
        return Ok(import);
    }
    if let Some(guide) = programmers::guide(page) {
        let mut import = programmers::parse_saved(page, guide)?;
        excerpt::add_limits(&html::to_text(guide), &mut import);
        return Ok(import);
    }
    if html::elements(page, |tag| tag.name == "html")
        .next()
        .is_some()
    {
        let message = "this HTML has no whole problem of Baekjoon or Programmers; open the \
                       problem's page, and save it again";
        return Err(message.to_owned());
    }
    parse_text(page)
}

/// Reads a copied page or a README.
fn parse_text(text: &str) -> Parsed<Import> {
    let lines: Vec<&str> = text.lines().collect();
    let link = lines.iter().find_map(|line| readme::link(line));
    let mut import = if copied::is_page(&lines) {
        copied::parse(&lines)?
    } else if link.and_then(Site::of) == Some(Site::Baekjoon) {
        baekjoon::readme(&readme::statement_of(text, None))
    } else if link.is_some() {
        programmers::parse_readme(text)?
    } else {
        programmers::parse_copy(text)?
    };
    if let Some(heading) = markdown_title(&lines) {
        import.title = Some(readme::title(heading).to_owned());
    }
    if let Some(link) = link {
        import.settings.url = Some(link.to_owned());
        let title = import.title.as_deref();
        import
            .statement
            .get_or_insert_with(|| readme::statement_of(text, title));
    }
    if text.contains("</p>") || text.contains("</li>") {
        excerpt::add_limits(&html::to_text(text), &mut import);
    } else {
        excerpt::add_limits(&lines::join_formulas(text), &mut import);
    }
    Ok(import)
}

/// Reads a first line such as `# Title`, unless that is the heading of the samples.
fn markdown_title<'a>(lines: &[&'a str]) -> Option<&'a str> {
    let first = lines.iter().find(|line| !lines::is_blank(line))?;
    let title = first.trim().strip_prefix("# ")?;
    let heads_samples = table::is_examples_heading(title)
        || copied::LAYOUT.is_heading(title)
        || programmers::LAYOUT.is_heading(title);
    if heads_samples {
        return None;
    }
    Some(title)
}

/// Whether any input or answer passes the test.
fn any_sample_text(import: &Import, test: fn(&str) -> bool) -> bool {
    let passes = |bytes: &[u8]| test(&String::from_utf8_lossy(bytes));
    import
        .samples
        .iter()
        .any(|sample| passes(&sample.input) || sample.answer.as_deref().is_some_and(passes))
}
