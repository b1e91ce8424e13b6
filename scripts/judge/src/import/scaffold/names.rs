//! What a new problem may be called, and what one is called that arrives without a name.

use super::address::Address;
use crate::import::form::Import;
use crate::problem::naming;
use crate::problem::workspace::{self, Member, Workspace};
use crate::support::error::{Result, fail};
use crate::support::text;

/// A name that we make is cut to this many characters, which leaves room for `-2` and the like.
const MAX_MADE_NAME: usize = 40;

/// Gives the package name for what the user typed, if that is free.
pub fn free_name(workspace: &Workspace, typed: &str) -> Result<String> {
    free_name_among(&workspace.members, typed)
}

fn free_name_among(members: &[Member], typed: &str) -> Result<String> {
    let Some(name) = workspace::package_name(typed) else {
        return fail(format!(
            "`{typed}` cannot name a problem; use up to 50 letters, Hangul, digits, - and _"
        ));
    };
    if is_reserved(&name) {
        return fail(format!("the name `{name}` is reserved; choose another"));
    }
    let clashes =
        |member: &Member| are_alike(&member.name, &name) || are_alike(&member.package, &name);
    if members.iter().any(clashes) {
        return fail(format!(
            "{name} exists already; to give it more cases, run: judge add {name} FILE"
        ));
    }
    Ok(name)
}

/// Whether this workspace, Cargo or Windows keeps a name for itself.
fn is_reserved(name: &str) -> bool {
    const OF_CARGO: [&str; 4] = ["build", "deps", "examples", "incremental"];
    const OF_WINDOWS: [&str; 4] = ["con", "prn", "aux", "nul"];
    let port_number = name.strip_prefix("com").or(name.strip_prefix("lpt"));
    let is_port = port_number.is_some_and(|number| matches!(number.as_bytes(), [b'1'..=b'9']));
    name == "judge" || OF_CARGO.contains(&name) || OF_WINDOWS.contains(&name) || is_port
}

/// Cargo takes `_` for `-`, and some file systems ignore capitals.
fn are_alike(one: &str, other: &str) -> bool {
    let plain = |name: &str| name.to_lowercase().replace('_', "-");
    plain(one) == plain(other)
}

/// Where an import belongs.
pub enum Home<'a> {
    Existing(&'a Member),
    /// In a new problem, for which this name is free.
    New(String),
}

/// Finds the home of a problem that arrives without a name.
pub fn home<'a>(members: &'a [Member], import: &Import) -> Home<'a> {
    let address = import.settings.url.as_deref().map(Address::parse);
    let title = import.title.as_deref().unwrap_or_default();
    if let Some(address) = &address
        && let Some(member) = member_by_url(members, address)
    {
        return Home::Existing(member);
    }

    let numbered = address
        .as_ref()
        .and_then(|address| numbered_name(address, title));
    let stem = numbered
        .clone()
        .unwrap_or_else(|| name_from_words(address.as_ref(), title));
    if let Some(member) = members.iter().find(|member| member.name == stem) {
        let is_same_problem = match (member.url(), &address) {
            // The user started it by hand, under the name that we would give it.
            (None, _) => true,
            (Some(url), Some(address)) => numbered.is_some() && may_be_one(address, url),
            (Some(_), None) => false,
        };
        if is_same_problem {
            return Home::Existing(member);
        }
    }
    let free = text::numbered(&stem).find_map(|name| free_name_among(members, &name).ok());
    Home::New(free.expect("names never run out"))
}

fn member_by_url<'a>(members: &'a [Member], address: &Address) -> Option<&'a Member> {
    members.iter().find(|member| {
        let other = member.url().map(Address::parse);
        other.is_some_and(|other| address.is_same_page(&other) || address.has_same_key(&other))
    })
}

/// Whether two URLs can be of one problem although they do not say so: one has no key.
fn may_be_one(address: &Address, url: &str) -> bool {
    let other = Address::parse(url);
    address.is_same_site(&other) && (address.key().is_none() || other.key().is_none())
}

/// Makes a name of the site and the problem's number there, such as `codeforces-4a`.
fn numbered_name(address: &Address, title: &str) -> Option<String> {
    let site = address.site()?;
    let number = match number_in_title(title) {
        Some(number) if site.numbers_in_titles => number.to_owned(),
        _ => address.key()?,
    };
    Some(name_of(&[&[site.name], &words(&number)[..]].concat()))
}

/// Reads the number of `1926. Title`, as SWEA shows it, or of `Title - 1926`, as BaekjoonHub does.
fn number_in_title(title: &str) -> Option<&str> {
    if let Some((number, _)) = title.trim().split_once('.')
        && naming::is_number(number)
    {
        return Some(number);
    }
    let (_, number) = title.trim().rsplit_once(" - ")?;
    if !naming::is_number(number) {
        return None;
    }
    Some(number)
}

/// Makes a name of the last two words of the URL's path, such as `p1000` for `/problem/1000`. The
/// title serves where there is no path, or where the URL of a known site has no key.
fn name_from_words(address: Option<&Address>, title: &str) -> String {
    let site = address.and_then(Address::site);
    let source = match address {
        Some(address) if site.is_none() && !address.path.is_empty() => address.path.join("/"),
        _ => title.to_owned(),
    };
    let mut telling = words(&source);
    telling.retain(|word| !word.starts_with("problem"));
    let mut last_two = telling.split_off(telling.len().saturating_sub(2));
    if let Some(site) = site {
        last_two.insert(0, site.name);
    }
    name_of(&last_two)
}

/// Splits a text into those of its words that a name can have.
fn words(text: &str) -> Vec<&str> {
    text.split(|c: char| !c.is_alphanumeric())
        .filter(|word| workspace::package_name(word).is_some())
        .collect()
}

fn name_of(words: &[&str]) -> String {
    let name: String = words.join("-").chars().take(MAX_MADE_NAME).collect();
    workspace::package_name(&name).unwrap_or("problem".to_owned())
}
