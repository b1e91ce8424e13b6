//! A Baekjoon page that was saved as HTML. Its parts are found by their ids.

use super::rules::{self, Page};
use crate::import::form::{Import, Parsed, check_sample_count, sample};
use crate::import::pages::html::{self, Element};
use crate::import::pages::lines::statement;
use crate::problem::naming;

/// The sections that have limits for single languages.
const FOOT: [&str; 2] = ["problem-time-limit", "problem-memory-limit"];

pub fn is_page(page: &str) -> bool {
    html::elements(page, |tag| tag.has_id("problem-body"))
        .next()
        .is_some()
}

pub fn parse(page: &str) -> Parsed<Import> {
    let Some(body) = by_id(page, "problem-body") else {
        return Err("the page is cut short; save it again".to_owned());
    };
    let title = by_id(page, "problem_title").map(|title| html::text_of(title).trim().to_owned());
    let statement = statement(title.as_deref(), &story(body));
    let foot = FOOT.map(|id| html::to_text(by_id(page, id).unwrap_or_default()));
    let mut import = rules::read(&Page {
        labels: &labels(page),
        table: &html::to_text(by_id(page, "problem-info").unwrap_or_default()),
        statement: &statement,
        foot: &foot.concat(),
    });
    import.title = title;
    import.statement = Some(statement);
    import.settings.url = number(page).map(|number| rules::url(&number));
    add_samples(body, &mut import)?;
    Ok(import)
}

/// The statement and the samples, as a browser would copy them.
pub fn body_text(page: &str) -> String {
    html::to_text(by_id(page, "problem-body").unwrap_or_default())
}

fn by_id<'a>(page: &'a str, id: &str) -> Option<&'a str> {
    html::find(page, |tag| tag.has_id(id))
}

fn id_of(element: &Element) -> String {
    element.tag.attribute("id").unwrap_or_default()
}

fn labels(page: &str) -> String {
    let labels = html::elements(page, |tag| tag.has_class("problem-label"));
    labels
        .filter_map(|label| label.inside)
        .map(html::text_of)
        .collect()
}

fn number(page: &str) -> Option<String> {
    let mut metas = html::elements(page, |tag| tag.name == "meta");
    let meta = metas.find(|meta| meta.tag.attribute("name").as_deref() == Some("problem-id"))?;
    meta.tag
        .attribute("content")
        .filter(|number| naming::is_number(number))
}

/// Gives all sections but the samples. A sample's explanation gets the heading that it lacks.
fn story(body: &str) -> String {
    let mut story = String::new();
    for section in html::elements(body, |tag| tag.name == "section") {
        let id = id_of(&section);
        if section.tag.is_hidden()
            || id.starts_with("sampleinput")
            || id.starts_with("sampleoutput")
        {
            continue;
        }
        if let Some(number) = id.strip_prefix("sample_explain_") {
            story += &format!("\n## 예제 {number} 설명\n");
        }
        story += &html::to_prose(section.inside.unwrap_or_default());
    }
    story
}

fn add_samples(body: &str, import: &mut Import) -> Parsed<()> {
    let blocks = html::elements(body, |tag| tag.name == "pre");
    let mut blocks = blocks.filter(|block| id_of(block).starts_with("sample-"));
    while let Some(input) = blocks.next() {
        let id = id_of(&input);
        let Some(number) = id.strip_prefix("sample-input-") else {
            return Err(format!("expected a sample's input before `{id}`"));
        };
        let output_id = format!("sample-output-{number}");
        let Some(output) = blocks.next().filter(|block| block.tag.has_id(&output_id)) else {
            return Err(format!("no 예제 출력 {number} follows its input"));
        };
        import
            .samples
            .push(sample(&pre_text(&input), &pre_text(&output)));
        check_sample_count(import.samples.len())?;
    }
    if import.samples.is_empty() {
        import.remark("the page has no samples");
    }
    Ok(())
}

fn pre_text(pre: &Element) -> String {
    html::text_of(pre.inside.unwrap_or_default())
}
