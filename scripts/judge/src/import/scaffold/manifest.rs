//! Writes a problem's `Cargo.toml`, and adds keys to it.

use std::fmt::{self, Display};

use crate::problem::settings::{Settings, Style};
use crate::support::error::Result;
use crate::support::json::Value;

const TABLE: &str = "[package.metadata.judge]";

/// One setting, which is displayed as its line of the manifest.
pub struct Key {
    pub name: &'static str,
    pub value: Value,
}

impl Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Value::Object(_) = self.value else {
            // A JSON string, number or boolean is also TOML.
            return write!(f, "{} = {}", self.name, self.value);
        };
        let mut fields = Vec::new();
        for (language, limit) in self.value.fields() {
            fields.push(format!("\"{language}\" = {limit}"));
        }
        write!(f, "{} = {{ {} }}", self.name, fields.join(", "))
    }
}

/// Lists the keys to write for these settings. It fails on a value that could not be read back.
pub fn keys(settings: &Settings) -> Result<Vec<Key>> {
    let mut valid = Settings::default();
    valid.overlay(settings)?;
    // The usual style goes without saying.
    if valid.style == Some(Style::Stdin) {
        valid.style = None;
    }
    let keys = valid.stated().map(|(name, value)| Key { name, value });
    Ok(keys.collect())
}

pub fn new(package: &str, keys: &[Key]) -> String {
    let mut manifest = format!(
        "[package]\n\
         name = \"{package}\"\n\
         version = \"0.1.0\"\n\
         edition = \"2021\"\n\
         publish = false\n\
         \n\
         {TABLE}\n"
    );
    for key in keys {
        manifest += &format!("{key}\n");
    }
    manifest
}

/// Gives the manifest with one more key, or `None` if it has metadata but no line that opens our table.
pub fn with_key(manifest: &str, key: &Key) -> Option<String> {
    if !manifest.contains("metadata") {
        return Some(format!("{manifest}\n{TABLE}\n{key}\n"));
    }
    let new_line = format!("{key}\n");
    let mut lines: Vec<&str> = manifest.split_inclusive('\n').collect();
    let table = lines
        .iter()
        .position(|line| line.ends_with('\n') && line.trim() == TABLE)?;
    lines.insert(table + 1, &new_line);
    Some(lines.concat())
}
