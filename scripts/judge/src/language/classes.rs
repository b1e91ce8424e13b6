//! Which Java class is started, and what the source must be named for javac.

use std::fs;
use std::path::Path;

use super::request::{Purpose, Request};
use super::site::Site;
use super::style::Style;
use crate::support::files;

/// What the constants of a class file hold if it has `main(String[])`: the name, after its length,
/// and the type.
const MAIN_METHOD: [&[u8]; 2] = [b"\0\x04main", b"([Ljava/lang/String;)V"];

/// The class that the site starts, or that our driver calls.
pub fn expected(request: Request) -> &'static str {
    match request.style {
        Style::Function => "Solution",
        Style::Stdin => request.site.map_or("Main", Site::java_class),
    }
}

/// Whether a class of any other name will do as well.
pub fn may_have_any_name(request: Request) -> bool {
    let is_free = request.purpose == Purpose::Tool || request.site == Some(Site::Codeforces);
    is_free && request.style == Style::Stdin
}

/// A class that javac left in `folder` and that has a `main`. `preferred` goes before the others.
pub fn with_main(folder: &Path, preferred: &str) -> Option<String> {
    let mut names = vec![preferred.to_owned()];
    for file in files::list(folder).ok()? {
        if let Some(name) = files::name_of(&file).strip_suffix(".class") {
            names.push(name.to_owned());
        }
    }
    names.into_iter().find(|name| has_main(folder, name))
}

fn has_main(folder: &Path, class: &str) -> bool {
    let bytes = fs::read(folder.join(format!("{class}.class"))).unwrap_or_default();
    let holds = |constant: &[u8]| bytes.windows(constant.len()).any(|part| part == constant);
    MAIN_METHOD.into_iter().all(holds)
}

pub fn exists(folder: &Path, class: &str) -> bool {
    folder.join(format!("{class}.class")).exists()
}

/// The rule that a text broke if it lacks the `expected` class, or has another public one.
pub fn rule(request: Request) -> String {
    if may_have_any_name(request) {
        return "there must be a class with a main method, in no package".to_owned();
    }
    let class = expected(request);
    format!("the site starts the class {class}, which must be there and in no package")
}
