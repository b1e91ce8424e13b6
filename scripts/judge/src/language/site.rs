//! The sites whose own rules change how a solution is built or judged.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Site {
    Baekjoon,
    Programmers,
}

const DOMAINS: [(&str, Site); 3] = [
    ("acmicpc.net", Site::Baekjoon),
    ("boj.kr", Site::Baekjoon),
    ("programmers.co.kr", Site::Programmers),
];

impl Site {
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
}
