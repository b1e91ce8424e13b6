//! From a source file to a program that can be run, or a text that can be pasted.

mod build;
mod cache;
mod export;
mod inline;
mod messages;
mod program;
pub mod signature;
pub mod skeleton;
mod submission;
mod table;

pub use build::{Builder, Built, Purpose, Request};
pub use export::{Export, export};
pub use program::{Program, outside_modules};
pub use submission::Submission;
pub use table::{Harness, JAVASCRIPT, LANGUAGES, Language, RUST};

/// How a program gets its input and gives its answer.
#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub enum Style {
    Stdin,
    /// As the arguments and the result of `solution`.
    Function,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Site {
    Baekjoon,
    Programmers,
}

impl Site {
    /// The site that a problem's address belongs to.
    pub fn of(url: &str) -> Option<Site> {
        let host = url
            .split_once("://")
            .map_or(url, |(_, rest)| rest)
            .split('/')
            .next()?;
        let is = |domain: &str| host == domain || host.ends_with(&format!(".{domain}"));
        let baekjoon = (is("acmicpc.net") || is("boj.kr")).then_some(Site::Baekjoon);
        baekjoon.or(is("programmers.co.kr").then_some(Site::Programmers))
    }
}
