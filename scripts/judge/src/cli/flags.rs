//! The flags that several commands share.

use super::Call;
use super::syntax::{Flag, Given, set};
use crate::support::error::Result;

/// The flag is the key of that name.
pub fn setting(call: &mut Call, given: Given) -> Result<()> {
    Ok(call
        .settings
        .set(given.name, given.text)
        .map_err(|error| format!("--{error}"))?)
}

pub const STYLE: &[Flag<Call>] = &[Flag("style STYLE", "stdin or function", setting)];

pub const SETTINGS: &[Flag<Call>] = &[
    Flag(
        "lang LANG",
        "c++17, c++20, c++23 or pypy; for new, also an extension",
        setting,
    ),
    Flag(
        "site SITE",
        "baekjoon, which gives some languages extra, or programmers",
        setting,
    ),
    Flag("extra-time BOOL", "false for 추가 시간 없음", setting),
    Flag("time-limit SECONDS", "of CPU time; default 2", setting),
    Flag("memory-limit MB", "default 256", setting),
    Flag("output-limit MB", "default 64", setting),
    Flag(
        "compare HOW",
        "lines (default), tokens, exact or float:EPS",
        setting,
    ),
];

pub const CASES: &[Flag<Call>] = &[Flag(
    "cases DIR",
    "use this folder of cases",
    |call, given| set(&mut call.cases, given.path()),
)];

pub const SOURCE: &[Flag<Call>] = &[Flag(
    "source FILE",
    "use this Rust, C, C++, Java, Python or JavaScript file",
    setting,
)];

pub const JUDGES: &[Flag<Call>] = &[
    Flag(
        "jobs N",
        "(or -j N) run N at once; default: one a core",
        |call, given| set(&mut call.jobs, given.count(256)?),
    ),
    Flag(
        "checker FILE",
        "judges the output: checker INPUT OUTPUT EXPECTED",
        setting,
    ),
    Flag(
        "interactor FILE",
        "talks to the solution; takes a checker's arguments",
        setting,
    ),
];

/// All that `test`, `stress` and `paste` share.
pub const JUDGING: &[&[Flag<Call>]] = &[SOURCE, CASES, JUDGES, STYLE, SETTINGS];
