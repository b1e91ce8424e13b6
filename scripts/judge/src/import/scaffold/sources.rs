//! The code that a new problem's solution starts with.

use std::path::Path;

use crate::language::signature::Signature;
use crate::language::{Language, RUST};
use crate::problem::settings::Settings;
use crate::support::error::Result;
use crate::support::files::{self, MB};
use crate::support::text::visible;

/// Reads the user's own starting text for a language, if `scripts/templates` has one.
pub fn users_template(root: &Path, language: &Language) -> Result<Option<Vec<u8>>> {
    let templates = root.join("scripts").join("templates");
    for extension in language.extensions {
        let path = templates.join(format!("main.{extension}"));
        if path.exists() {
            return Ok(Some(files::read(&path, 16 * MB)?));
        }
    }
    Ok(None)
}

/// Gives our own starting text. With a signature it is a function, and without one it reads stdin.
pub fn skeleton(
    language: &Language,
    title: &str,
    settings: &Settings,
    signature: Option<&Signature>,
) -> String {
    let code = (language.skeleton)(signature);
    if *language == RUST {
        return format!("{}\n{code}", rust_header(title, settings));
    }
    match settings.site {
        Some(site) => code.replace("class Main", &format!("class {}", site.java_class())),
        None => code,
    }
}

/// The title and URL come from a page, so they are escaped to stay inside the comment.
fn rust_header(title: &str, settings: &Settings) -> String {
    let mut header = format!("//! # {}\n", visible(title));
    if let Some(url) = &settings.url {
        header += &format!("//! <{}>\n", visible(url));
    }
    header
}
