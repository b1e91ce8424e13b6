//! Writes a problem's `Cargo.toml`, and adds keys to it.

use crate::problem::settings::{Settings, Style};
use crate::support::error::Result;
use crate::support::json::Value;

const TABLE: &str = "[package.metadata.judge]";

/// The keys that an import states, once they have proved valid, without the style that is usual.
pub fn entries(settings: &Settings) -> Result<Vec<(&'static str, Value)>> {
    let mut valid = Settings::default();
    valid.overlay(settings)?;
    valid.style.take_if(|style| *style == Style::Stdin);
    Ok(valid.stated().collect())
}

/// A JSON string, number or boolean is also TOML.
pub fn line((key, value): &(&str, Value)) -> String {
    format!("{key} = {value}")
}

pub fn new(name: &str, entries: &[(&str, Value)]) -> String {
    const FIXED: &str = "version = \"0.1.0\"\nedition = \"2021\"\npublish = false";
    let entries: String = entries.iter().map(|entry| line(entry) + "\n").collect();
    format!("[package]\nname = \"{name}\"\n{FIXED}\n\n{TABLE}\n{entries}")
}

/// The manifest with one more key. None if it has no line that opens the table.
pub fn with_entry(manifest: &str, entry: &(&str, Value)) -> Option<String> {
    let (mut lines, line): (Vec<&str>, _) =
        (manifest.split_inclusive('\n').collect(), line(entry) + "\n");
    let table = lines
        .iter()
        .position(|line| line.ends_with('\n') && line.trim() == TABLE)?;
    lines.insert(table + 1, &line);
    Some(lines.concat())
}
