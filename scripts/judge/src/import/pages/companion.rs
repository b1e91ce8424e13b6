//! The JSON that the Competitive Companion extension sends.

use crate::import::form::{INTERACTIVE, Import, Parsed, UNKNOWN_EXTRA_TIME, sample};
use crate::problem::settings::{Settings, Site, Style};
use crate::problem::store::Sample;
use crate::support::json::{self, Value};

pub fn parse(text: &str) -> Parsed<Import> {
    let problem = json::parse(text).map_err(|error| error.to_string())?;
    let url = string(&problem, "url");
    let is_problem = match problem["tests"] {
        Value::List(_) => true,
        Value::Null => url.is_some(),
        _ => false,
    };
    if !is_problem {
        return Err("expected Competitive Companion's JSON, with a list `tests`".to_owned());
    }

    let mut import = Import {
        title: string(&problem, "name"),
        samples: samples(&problem)?,
        settings: Settings {
            site: url.as_deref().and_then(Site::of),
            url,
            style: Some(Style::Stdin),
            time_limit: limit(&problem, "timeLimit")?.map(|milliseconds| milliseconds / 1000.0),
            memory_limit: limit(&problem, "memoryLimit")?,
            ..Settings::default()
        },
        ..Import::default()
    };
    add_remarks(&problem, &mut import);
    Ok(import)
}

/// Reads a field that holds a text. An empty one means that it is not known.
fn string(problem: &Value, field: &str) -> Option<String> {
    let text = problem[field].as_str().filter(|text| !text.is_empty());
    text.map(String::from)
}

/// Reads a field that holds a limit. A zero means that it is not known.
fn limit(problem: &Value, field: &str) -> Parsed<Option<f64>> {
    if problem[field] == Value::Null {
        return Ok(None);
    }
    match problem[field].to_string().parse() {
        Ok(0.0) => Ok(None),
        Ok(limit) => Ok(Some(limit)),
        Err(_) => Err(format!("{field}: expected a number")),
    }
}

fn samples(problem: &Value) -> Parsed<Vec<Sample>> {
    let mut samples = Vec::new();
    for (index, test) in problem["tests"].items().iter().enumerate() {
        let (Some(input), Some(output)) = (test["input"].as_str(), test["output"].as_str()) else {
            return Err(format!(
                "tests[{index}]: expected the strings input and output"
            ));
        };
        samples.push(sample(input, output));
    }
    Ok(samples)
}

fn add_remarks(problem: &Value, import: &mut Import) {
    if import.samples.is_empty() {
        import.remark("Competitive Companion found no samples");
    }
    if problem["interactive"].is_true() {
        import.remark(INTERACTIVE);
    }
    for (side, stream) in [("input", "stdin"), ("output", "stdout")] {
        let channel = &problem[side];
        if channel["type"].as_str().is_none_or(|kind| kind == stream) {
            continue;
        }
        let file_name = match channel["fileName"].as_str() {
            Some(name) => format!(" ({name})"),
            None => String::new(),
        };
        import.remark(format!(
            "the site uses a file for {side}{file_name}, but the judge only {stream}"
        ));
    }
    if import.settings.site == Some(Site::Baekjoon) {
        import.remark(UNKNOWN_EXTRA_TIME);
    }
}
