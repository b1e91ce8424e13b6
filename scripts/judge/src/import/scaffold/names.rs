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
pub fn home<'a>(workspace: &'a Workspace, import: &Import) -> Home<'a> {
    home_among(&workspace.members, import)
}

fn home_among<'a>(members: &'a [Member], import: &Import) -> Home<'a> {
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

/// The very page is sought first, as earlier releases made a problem for each URL of one.
fn member_by_url<'a>(members: &'a [Member], address: &Address) -> Option<&'a Member> {
    let find = |matches: &dyn Fn(&Address) -> bool| {
        members.iter().find(|member| {
            member
                .url()
                .is_some_and(|url| matches(&Address::parse(url)))
        })
    };
    find(&|other| address.is_same_page(other))
        .or_else(|| find(&|other| address.has_same_key(other)))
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

#[cfg(test)]
mod tests {
    use std::path::PathBuf;

    use super::*;
    use crate::support::json::Value;

    /// Sends each problem in turn, as a URL and a title, and gives the name of each one's home.
    fn homes(existing: &[(&str, &str)], sent: &[(&str, &str)]) -> Vec<String> {
        let member = |name: &str, url: &str| Member {
            name: name.to_owned(),
            package: name.to_owned(),
            folder: PathBuf::new(),
            metadata: Value::object([("url", url.into())]),
        };
        let mut members: Vec<Member> = existing
            .iter()
            .map(|(name, url)| member(name, url))
            .collect();
        let mut names = Vec::new();
        for (url, title) in sent {
            let mut import = Import::default();
            import.settings.url = Some(url.to_string());
            import.title = Some(title.to_string());
            match home_among(&members, &import) {
                Home::Existing(member) => names.push(member.name.clone()),
                Home::New(name) => {
                    members.push(member(&name, url));
                    names.push(name);
                }
            }
        }
        names
    }

    #[test]
    fn a_problem_is_named_by_site_and_number_and_known_from_each_url() {
        let problems: [(&str, &[&str]); 10] = [
            (
                "codeforces-4a",
                &[
                    "https://codeforces.com/contest/4/problem/A",
                    "https://codeforces.com/problemset/problem/4/A?locale=en",
                    "http://m1.codeforces.com/contest/4/problem/a/",
                    "https://codeforces.com/group/xY/contest/4/problem/A",
                ],
            ),
            (
                "codeforces-4b1",
                &["https://codeforces.com/contest/4/problem/B1"],
            ),
            (
                "codeforces-100001c",
                &[
                    "https://codeforces.com/gym/100001/problem/C",
                    "https://codeforces.com/problemset/gymProblem/100001/C",
                ],
            ),
            (
                "atcoder-arc058-a",
                &[
                    "https://atcoder.jp/contests/abc042/tasks/arc058_a",
                    "https://atcoder.jp/contests/arc058/tasks/arc058_a?lang=en",
                ],
            ),
            (
                "jungol-1001",
                &[
                    "https://jungol.co.kr/problem/1001?cursor=OCw1",
                    "https://www.jungol.co.kr/problem/1001",
                ],
            ),
            (
                "codeup-1001",
                &[
                    "https://codeup.kr/problem.php?id=1001",
                    "https://www.codeup.kr/problem.php?rid=0&id=1001",
                ],
            ),
            ("codeup-1002", &["https://codeup.kr/problem.php?id=1002"]),
            ("codeup-7-0", &["https://codeup.kr/problem.php?cid=7&pid=0"]),
            (
                "doj-1001",
                &[
                    "https://doj.kr/ko/problems/1001",
                    "https://doj.kr/en/problems/1001",
                ],
            ),
            ("p1001", &["https://www.acmicpc.net/problem/1001"]),
        ];
        let mut sent = Vec::new();
        let mut expected = Vec::new();
        for (name, urls) in problems {
            for url in urls {
                sent.push((*url, "7. 합"));
                expected.push(name);
            }
        }
        assert_eq!(homes(&[], &sent), expected);
    }

    #[test]
    fn a_problem_from_swea_has_its_number_in_its_title() {
        let page = "https://swexpertacademy.com/main/code/problem/problemDetail.do";
        let with_key = format!("{page}?problemLevel=2&contestProbId=AVaB");
        let in_club = "https://swexpertacademy.com/main/talk/view.do?contestProbId=AVaB";
        let with_other_key = format!("{page}?contestProbId=AVab");
        let sent = [
            (with_key.as_str(), "12. 계단"),
            (in_club, "계단"),
            (page, "[D2] 계단 - 12"),
            (page, "13. 탑"),
            (page, "14. 별"),
            (with_other_key.as_str(), "숲"),
        ];
        assert_eq!(
            homes(&[], &sent),
            [
                "swea-12",
                "swea-12",
                "swea-12",
                "swea-13",
                "swea-14",
                "swea-avab"
            ]
        );
    }

    #[test]
    fn a_problem_with_an_older_name_is_still_found() {
        let contest = "https://codeforces.com/contest/4/problem/A";
        let archive = "https://codeforces.com/problemset/problem/4/A";
        let codeup = "https://codeup.kr/problem.php?id=1001";
        let sent = [(contest, ""), (archive, ""), (codeup, "")];
        assert_eq!(
            homes(&[("p4-a", contest), ("php", codeup)], &sent),
            ["p4-a", "p4-a", "php"]
        );
        assert_eq!(
            homes(&[("p4-a", contest), ("p4-a-2", archive)], &sent),
            ["p4-a", "p4-a-2", "codeup-1001"]
        );
    }
}
