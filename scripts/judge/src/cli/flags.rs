//! The flags that several commands share.

use super::call::{Call, Given};
use super::syntax::Flag;
use crate::support::error::{Result, fail};

/// A flag that overrides the manifest's key of the same name.
pub const fn setting(
    name: &'static str,
    placeholder: &'static str,
    help: &'static str,
) -> Flag<Call> {
    Flag::value(name, placeholder, help, store_setting)
}

fn store_setting(call: &mut Call, given: &Given) -> Result<()> {
    match call.settings.set(given.name, &given.text) {
        Ok(()) => Ok(()),
        // The message starts with the key, which the user typed as a flag.
        Err(message) => fail(format!("--{message}")),
    }
}

pub const STYLE: &[Flag<Call>] = &[setting("style", "STYLE", "stdin or function")];

pub const SETTINGS: &[Flag<Call>] = &[
    setting(
        "lang",
        "LANG",
        "c++17, c++20, c++23 or pypy; for new, also an extension",
    ),
    setting("site", "SITE", "baekjoon, programmers, swea or codeforces"),
    setting("extra-time", "BOOL", "false for 추가 시간 없음"),
    setting("time-limit", "SECONDS", "of CPU time; default 2"),
    setting("memory-limit", "MB", "default 256, and 1024 on Programmers"),
    setting("output-limit", "MB", "default 64"),
    setting(
        "compare",
        "HOW",
        "lines (default), tokens, exact, absolute:EPS or float:EPS",
    ),
    setting(
        "special-judge",
        "BOOL",
        "true for 스페셜 저지: other answers may be right",
    ),
];

pub const CASES: &[Flag<Call>] = &[Flag::value(
    "cases",
    "DIR",
    "use this folder of cases",
    |call, given| {
        call.cases = Some(given.path());
        Ok(())
    },
)];

const SOURCE: &[Flag<Call>] = &[setting(
    "source",
    "FILE",
    "use this Rust, C, C++, Java, Python or JavaScript file",
)];

pub const JOBS: &[Flag<Call>] = &[Flag::<Call>::value(
    "jobs",
    "N",
    "run N at once; default: one a core",
    |call, given| {
        call.jobs = Some(given.count(256)?);
        Ok(())
    },
)
.or_short('j')];

const TOOLS: &[Flag<Call>] = &[
    setting(
        "checker",
        "FILE",
        "judges the output: checker INPUT OUTPUT EXPECTED",
    ),
    setting(
        "interactor",
        "FILE",
        "talks to the solution; takes a checker's arguments",
    ),
];

/// All that `test`, `run`, `stress` and `paste` share.
pub const JUDGING: &[&[Flag<Call>]] = &[SOURCE, CASES, JOBS, TOOLS, STYLE, SETTINGS];
