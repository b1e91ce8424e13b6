//! The sites whose own rules change how a solution is built or judged.

use super::style::Style;
use crate::support::files::MB;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Site {
    Baekjoon,
    Programmers,
    Swea,
    Codeforces,
}

const DOMAINS: [(&str, Site); 5] = [
    ("acmicpc.net", Site::Baekjoon),
    ("boj.kr", Site::Baekjoon),
    ("programmers.co.kr", Site::Programmers),
    ("swexpertacademy.com", Site::Swea),
    ("codeforces.com", Site::Codeforces),
];

impl Site {
    /// Each site, with its value of `site` in a problem's settings.
    pub const NAMES: [(&str, Site); 4] = [
        ("baekjoon", Site::Baekjoon),
        ("programmers", Site::Programmers),
        ("swea", Site::Swea),
        ("codeforces", Site::Codeforces),
    ];

    /// The site that a problem's address belongs to.
    pub fn of(url: &str) -> Option<Site> {
        let without_scheme = url.split_once("://").map_or(url, |(_, rest)| rest);
        let host = without_scheme.split('/').next()?;
        for (domain, site) in DOMAINS {
            if host == domain || host.ends_with(&format!(".{domain}")) {
                return Some(site);
            }
        }
        None
    }

    /// The site whose rules apply. Of the sites that we know, only Programmers calls a function.
    pub fn judging(named: Option<Site>, style: Style) -> Option<Site> {
        match style {
            Style::Function => Some(Site::Programmers),
            Style::Stdin => named,
        }
    }

    /// The most stack in bytes that the site is known to give. On Baekjoon it may fill the memory.
    pub(super) fn stack_limit(self) -> Option<u64> {
        match self {
            Site::Baekjoon => None,
            // It states none, so this is Linux's default.
            Site::Programmers => Some(8 * MB),
            Site::Swea => Some(MB),
            Site::Codeforces => Some(256 * MB),
        }
    }

    /// The Java class that the site starts. Codeforces takes any other name too.
    pub fn java_class(self) -> &'static str {
        match self {
            Site::Baekjoon | Site::Codeforces => "Main",
            Site::Programmers | Site::Swea => "Solution",
        }
    }
}
