//! A package's `metadata.yaml`. Only plain values at its top level are needed, so only those are read.

use std::path::{Path, PathBuf};

use crate::support::error::{Context, Result};
use crate::support::files::{self, MB};
use crate::support::{json, text};

pub const FILE: &str = "metadata.yaml";

pub struct Metadata {
    path: PathBuf,
    yaml: String,
}

/// Whether a folder is one of testcase.ac. Other archives may have a file of the same name, but not
/// with these keys.
pub fn is_package(folder: &Path) -> bool {
    let path = folder.join(FILE);
    let bytes = files::read_start(&path, MB as usize).unwrap_or_default();
    let yaml = String::from_utf8_lossy(&bytes).into_owned();
    let metadata = Metadata { path, yaml };
    metadata.text("timeLimitMs").is_some() || metadata.text("externalLink").is_some()
}

impl Metadata {
    pub fn read(folder: &Path) -> Result<Metadata> {
        let path = folder.join(FILE);
        let yaml = String::from_utf8(files::read(&path, MB)?).at(path.display())?;
        Ok(Metadata { path, yaml })
    }

    pub fn text(&self, key: &str) -> Option<String> {
        let mut lines = self.yaml.trim_start_matches(text::BOM).split(['\r', '\n']);
        let written = lines.find_map(|line| line.strip_prefix(key)?.strip_prefix(':'))?;
        let without_comment = written.split(" #").next().unwrap_or(written).trim();
        // A quoted value reads as JSON, and may have a `#` inside its quotes.
        let value = match json::parse(written.trim()).or_else(|_| json::parse(without_comment)) {
            Ok(value) => value.unquoted(),
            Err(_) => without_comment.to_owned(),
        };
        if value.is_empty() {
            return None;
        }
        Some(value)
    }

    pub fn is_true(&self, key: &str) -> bool {
        self.text(key).as_deref() == Some("true")
    }

    /// Reads a limit. A zero means that it is not known.
    pub fn limit(&self, key: &str) -> Result<Option<f64>> {
        let Some(text) = self.text(key) else {
            return Ok(None);
        };
        let place = format!("{}, {key}", self.path.display());
        match text.parse().at(place)? {
            0.0 => Ok(None),
            limit => Ok(Some(limit)),
        }
    }
}
