//! What a problem's URL says about which problem it is.
//!
//! One problem often has several URLs: with and without `www.`, in two languages, or in a contest
//! and in the archive. For the sites in [`SITES`], a URL is reduced to the site's own key for the
//! problem. Any other is only freed of the parts that never tell problems apart.

/// A URL, taken apart.
pub struct Address<'a> {
    host: &'a str,
    /// The parts between slashes, after the host.
    pub path: Vec<&'a str>,
    /// The `name=value` pairs of the query, without those that choose a language.
    query: Vec<&'a str>,
}

/// A site whose URLs we can read.
pub struct KnownSite {
    /// What the names of its problems start with.
    pub name: &'static str,
    domains: &'static [&'static str],
    /// Reads the site's key for a problem from a URL.
    key: fn(&Address) -> Option<String>,
    /// Its URLs have an opaque key or none, and only a problem's title has its number.
    pub numbers_in_titles: bool,
}

const fn site(
    name: &'static str,
    domains: &'static [&'static str],
    key: fn(&Address) -> Option<String>,
) -> KnownSite {
    KnownSite {
        name,
        domains,
        key,
        numbers_in_titles: false,
    }
}

const CODEFORCES_DOMAINS: &[&str] = &[
    "codeforces.com",
    "codeforces.net",
    "codeforces.ml",
    "codeforc.es",
];

static SITES: [KnownSite; 6] = [
    site("codeforces", CODEFORCES_DOMAINS, codeforces_key),
    // /contests/abc300/tasks/abc300_a
    site("atcoder", &["atcoder.jp"], |url| url.after("tasks")),
    site("jungol", &["jungol.co.kr"], jungol_key),
    // /ko/problems/292 and /en/problems/292
    site("doj", &["doj.kr"], |url| url.after("problems")),
    site("codeup", &["codeup.kr"], codeup_key),
    // /main/code/problem/problemDetail.do?contestProbId=AV5PTeo6AHUDFAUq
    KnownSite {
        numbers_in_titles: true,
        ..site("swea", &["swexpertacademy.com"], |url| {
            url.parameter("contestProbId")
        })
    },
];

/// Gives `4a` for `/contest/4/problem/A`, and for `/problemset/problem/4/A`. The contests of the gym
/// and of groups have numbers from the same series.
fn codeforces_key(url: &Address) -> Option<String> {
    let (contest, index) = match url.path[..] {
        [.., "contest" | "gym", contest, "problem", index] => (contest, index),
        [.., "problem" | "gymProblem", contest, index] => (contest, index),
        _ => return None,
    };
    let is_letter = index.starts_with(|c: char| c.is_ascii_alphabetic());
    let joint = if is_letter { "" } else { "-" };
    Some(format!("{contest}{joint}{index}").to_lowercase())
}

/// Reads `/problem/1006`, or `/contest/7/problem/1`. Each contest numbers its problems from 1.
fn jungol_key(url: &Address) -> Option<String> {
    let number = url.after("problem")?;
    match url.after("contest") {
        Some(contest) => Some(format!("{contest}-{number}")),
        None => Some(number),
    }
}

/// Reads `/problem.php?id=1001`, or `/problem.php?cid=7&pid=0` within a contest.
fn codeup_key(url: &Address) -> Option<String> {
    if let Some(number) = url.parameter("id") {
        return Some(number);
    }
    let contest = url.parameter("cid")?;
    let index = url.parameter("pid")?;
    Some(format!("{contest}-{index}"))
}

impl<'a> Address<'a> {
    pub fn parse(url: &'a str) -> Address<'a> {
        let url = url.split_once("://").map_or(url, |(_scheme, rest)| rest);
        let url = url.split_once('#').map_or(url, |(rest, _fragment)| rest);
        let (place, query) = url.split_once('?').unwrap_or((url, ""));
        let (host, path) = place.split_once('/').unwrap_or((place, ""));
        let tells_problems_apart = |pair: &&str| {
            !pair.is_empty() && !pair.starts_with("lang") && !pair.starts_with("locale=")
        };
        Address {
            host: host.trim_start_matches("www."),
            path: path.split('/').filter(|part| !part.is_empty()).collect(),
            query: query.split('&').filter(tells_problems_apart).collect(),
        }
    }

    pub fn site(&self) -> Option<&'static KnownSite> {
        let is_in =
            |domain: &&str| self.host == *domain || self.host.ends_with(&format!(".{domain}"));
        SITES.iter().find(|site| site.domains.iter().any(is_in))
    }

    /// The site's own key for the problem, such as `4a` or `1001`.
    pub fn key(&self) -> Option<String> {
        (self.site()?.key)(self)
    }

    /// Whether both are the same page. SWEA shows many problems at one URL that has no key, and such
    /// a URL is the same as no other.
    pub fn is_same_page(&self, other: &Address) -> bool {
        let is_shared = self.site().is_some_and(|site| site.numbers_in_titles);
        if is_shared && self.key().is_none() {
            return false;
        }
        self.host == other.host && self.path == other.path && self.query == other.query
    }

    pub fn is_same_site(&self, other: &Address) -> bool {
        match (self.site(), other.site()) {
            (Some(one), Some(other)) => one.name == other.name,
            _ => false,
        }
    }

    pub fn has_same_key(&self, other: &Address) -> bool {
        self.is_same_site(other) && self.key().is_some() && self.key() == other.key()
    }

    /// Gives the part of the path that follows `part`.
    fn after(&self, part: &str) -> Option<String> {
        let pair = self.path.windows(2).find(|pair| pair[0] == part)?;
        Some(pair[1].to_owned())
    }

    /// Gives the value of a parameter of the query, unless that is empty.
    fn parameter(&self, name: &str) -> Option<String> {
        let mut pairs = self.query.iter().filter_map(|pair| pair.split_once('='));
        let (_, value) = pairs.find(|(key, value)| *key == name && !value.is_empty())?;
        Some(value.to_owned())
    }
}
