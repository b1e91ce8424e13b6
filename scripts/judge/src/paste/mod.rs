//! What `judge paste` allows and refuses, and what it warns of.
//!
//! The command gathers the facts: it judges the text on the cases and on the largest inputs. The
//! functions here decide what follows from them, and run nothing.

pub mod firewall;
mod output;
mod warnings;

pub use output::{check_output, write_output};
pub use warnings::{Observations, text_warnings, warnings};

use crate::language::{Harness, Language, Style};
use crate::support::error::{Result, fail};

/// What is handed over.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PasteForm {
    /// The source, with its library inlined.
    Source,
    /// A JavaScript file made from a Rust function, as Programmers takes no Rust.
    Export,
}

/// Refuses a function that the judge cannot call as the site will.
pub fn form(language: &Language, style: Style) -> Result<PasteForm> {
    match (style, &language.harness) {
        (Style::Function, Harness::Adapter) => Ok(PasteForm::Export),
        (Style::Function, Harness::OwnMain) => fail(format!(
            "the judge cannot call `solution` in {}, so it cannot vouch for it",
            language.on_the_site
        )),
        _ => Ok(PasteForm::Source),
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Strictness {
    #[default]
    OnlyIfAllPass,
    /// The user gave `--force`.
    Forced,
}

/// What came of the largest inputs.
#[derive(Clone, Debug, PartialEq)]
pub enum Largest {
    /// They passed, or there are none, or they were not reached.
    NoObjection,
    Failed,
    /// One failed, but the description has unread lines, so that input may be illegal.
    FailedInDoubt,
    /// They could not be made, for this reason.
    Unavailable(String),
}

/// What judging the text has shown.
#[derive(Clone)]
pub struct Evidence {
    pub passed_cases: bool,
    /// It is a function's file with a `main` of its own, which would clash with the site's.
    pub has_stray_main: bool,
    pub largest: Largest,
}

#[derive(Debug, PartialEq)]
pub struct Decision {
    pub hands_over: bool,
    /// The exit status follows this, even where the text is forced out.
    pub has_passed: bool,
    pub warning: Option<String>,
}

/// An error is a refusal that is no verdict.
pub fn decide(evidence: Evidence, strictness: Strictness) -> Result<Decision> {
    let is_forced = strictness == Strictness::Forced;
    if evidence.has_stray_main && !is_forced {
        return fail(
            "the file has a main of its own, and the site calls `solution` from another; remove it",
        );
    }
    let has_passed = evidence.passed_cases && evidence.largest != Largest::Failed;
    let warning = match evidence.largest {
        Largest::NoObjection | Largest::Failed => None,
        Largest::FailedInDoubt => Some(
            "it fails on one of the largest inputs, which an unread line of the description may \
             forbid"
                .to_owned(),
        ),
        Largest::Unavailable(cause) if is_forced => {
            Some(format!("the largest inputs were not run: {cause}"))
        }
        Largest::Unavailable(cause) => return fail(cause),
    };
    Ok(Decision {
        hands_over: has_passed || is_forced,
        has_passed,
        warning,
    })
}
