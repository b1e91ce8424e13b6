//! The JSON that the Competitive Companion extension sends.

use super::{INTERACTIVE, Import, Parsed, sample};
use crate::import::UNKNOWN_EXTRA_TIME;
use crate::problem::settings::{Settings, Site, Style};
use crate::support::json::{self, Value};

pub fn parse(text: &str) -> Parsed<Import> {
    let problem = json::parse(text).map_err(|error| error.to_string())?;
    let string = |key| {
        problem[key]
            .as_str()
            .filter(|text| !text.is_empty())
            .map(String::from)
    };
    let (url, style) = (string("url"), Some(Style::Stdin));
    match problem["tests"] {
        Value::List(_) => {}
        Value::Null if url.is_some() => {}
        _ => return Err("expected Competitive Companion's JSON, with a list `tests`".to_owned()),
    }
    let site = url.as_deref().and_then(Site::of);
    let settings = Settings {
        url,
        site,
        style,
        ..Settings::default()
    };
    let mut import = Import {
        title: string("name"),
        settings,
        ..Import::default()
    };
    for (index, test) in problem["tests"].items().iter().enumerate() {
        let pair = test["input"].as_str().zip(test["output"].as_str());
        let (input, output) =
            pair.ok_or_else(|| format!("tests[{index}]: expected the strings input and output"))?;
        import.samples.push(sample(input, output));
    }
    for (limit, field, scale) in [
        (&mut import.settings.time_limit, "timeLimit", 1000.0),
        (&mut import.settings.memory_limit, "memoryLimit", 1.0),
    ] {
        if problem[field] != Value::Null {
            let number: f64 = problem[field]
                .to_string()
                .parse()
                .map_err(|_| format!("{field}: expected a number"))?;
            *limit = (number != 0.0).then_some(number / scale);
        }
    }
    if import.samples.is_empty() {
        import
            .remarks
            .push("Competitive Companion found no samples".to_owned());
    }
    if problem["interactive"] == Value::Bool(true) {
        import.remarks.push(INTERACTIVE.to_owned());
    }
    for (side, stream) in [("input", "stdin"), ("output", "stdout")] {
        if problem[side]["type"]
            .as_str()
            .is_some_and(|kind| kind != stream)
        {
            let name = problem[side]["fileName"]
                .as_str()
                .map(|name| format!(" ({name})"));
            import.remarks.push(format!(
                "the site uses a file for {side}{}, but the judge only {stream}",
                name.unwrap_or_default()
            ));
        }
    }
    import
        .remarks
        .extend((site == Some(Site::Baekjoon)).then(|| UNKNOWN_EXTRA_TIME.to_owned()));
    Ok(import)
}
