//! What a new problem may be called.

use crate::import::Import;
use crate::problem::workspace::{self, Member, Workspace};
use crate::support::error::{Result, fail};
use crate::support::text;

/// Names that this workspace, Cargo or Windows keep for themselves.
fn is_reserved(name: &str) -> bool {
    const NAMES: &str = "judge build deps examples incremental con prn aux nul";
    let port = name.strip_prefix("com").or(name.strip_prefix("lpt"));
    NAMES.split(' ').any(|reserved| reserved == name)
        || port.is_some_and(|n| matches!(n.as_bytes(), [b'1'..=b'9']))
}

/// The package name for what the user typed, if it is free.
pub fn free_name(workspace: &Workspace, typed: &str) -> Result<String> {
    let Some(name) = workspace::package_name(typed) else {
        return fail(format!(
            "`{typed}` cannot name a problem; use up to 50 letters, Hangul, digits, - and _"
        ));
    };
    let alike = |other: &str| other.to_lowercase().replace('_', "-") == name.replace('_', "-");
    let clashes = |problem: &Member| alike(&problem.name) || alike(&problem.package);
    if is_reserved(&name) {
        fail(format!("the name `{name}` is reserved; choose another"))
    } else if workspace.members.iter().any(clashes) {
        fail(format!(
            "{name} exists already; to give it more cases, run: judge add {name} FILE"
        ))
    } else {
        Ok(name)
    }
}

pub enum Home<'a> {
    Existing(&'a Member),
    New(String),
}

/// Where a problem belongs that arrives without a name. It is known by its address.
pub fn home<'a>(workspace: &'a Workspace, import: &Import) -> Home<'a> {
    let own = import.settings.url.as_deref().map(address);
    let path = own
        .as_ref()
        .and_then(|own| own.split_once('/')?.1.split('?').next());
    let stem = last_words(path.or(import.title.as_deref()).unwrap_or_default());
    let same_address = |problem: &&Member| own.is_some() && problem.url().map(address) == own;
    let same_name = |problem: &&Member| problem.name == stem && problem.url().is_none();
    let problems = || workspace.members.iter();
    if let Some(problem) = problems()
        .find(same_address)
        .or_else(|| problems().find(same_name))
    {
        return Home::Existing(problem);
    }
    let mut names = text::numbered(&stem);
    Home::New(
        names
            .find_map(|name| free_name(workspace, &name).ok())
            .expect("names never run out"),
    )
}

/// The same for every way to reach one page. Some sites tell problems apart by their query.
fn address(url: &str) -> String {
    let rest = url
        .split_once("://")
        .map_or(url, |(_, rest)| rest)
        .trim_start_matches("www.");
    let mut parts = rest.split('#').next().unwrap_or(rest).split(['?', '&']);
    let path = parts.next().unwrap_or_default().trim_end_matches('/');
    let telling = parts.filter(|part| !part.starts_with("lang") && !part.starts_with("locale="));
    std::iter::once(path)
        .chain(telling)
        .collect::<Vec<_>>()
        .join("?")
}

/// `p1000` for `problem/1000`, and `p4-a` for `problemset/problem/4/A`.
fn last_words(text: &str) -> String {
    let telling =
        |word: &&str| !word.starts_with("problem") && workspace::package_name(word).is_some();
    let words: Vec<&str> = text
        .split(|c: char| !c.is_alphanumeric())
        .filter(telling)
        .collect();
    let stem: String = words[words.len().saturating_sub(2)..]
        .join("-")
        .chars()
        .take(40)
        .collect();
    workspace::package_name(&stem).unwrap_or("problem".to_owned())
}
