//! What `judge paste` allows and refuses, and what it warns of.
//!
//! The command gathers the facts: it judges the text on the cases and on the largest inputs. The
//! functions here decide what follows from them, and run nothing.

mod output;
mod warnings;

pub use output::{check_output, write_output};
pub use warnings::{Observations, warnings};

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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::{JAVASCRIPT, RUST};

    fn after_passing_the_cases(largest: Largest) -> Evidence {
        Evidence {
            passed_cases: true,
            has_stray_main: false,
            largest,
        }
    }

    #[test]
    fn only_a_rust_function_is_exported_and_a_c_function_is_refused() {
        assert_eq!(form(&RUST, Style::Function).unwrap(), PasteForm::Export);
        assert_eq!(form(&RUST, Style::Stdin).unwrap(), PasteForm::Source);
        assert_eq!(
            form(&JAVASCRIPT, Style::Function).unwrap(),
            PasteForm::Source
        );
        assert!(form(Language::named("c").unwrap(), Style::Function).is_err());
    }

    #[test]
    fn a_failure_withholds_the_text_unless_it_is_forced_and_never_counts_as_a_pass() {
        let mut failed_case = after_passing_the_cases(Largest::NoObjection);
        failed_case.passed_cases = false;
        for evidence in [failed_case, after_passing_the_cases(Largest::Failed)] {
            let strict = decide(evidence.clone(), Strictness::OnlyIfAllPass).unwrap();
            assert!(!strict.hands_over && !strict.has_passed);
            let forced = decide(evidence, Strictness::Forced).unwrap();
            assert!(forced.hands_over && !forced.has_passed);
        }
    }

    #[test]
    fn a_failure_on_an_input_that_may_be_illegal_only_warns() {
        let evidence = after_passing_the_cases(Largest::FailedInDoubt);
        let decision = decide(evidence, Strictness::OnlyIfAllPass).unwrap();
        assert!(decision.hands_over && decision.has_passed && decision.warning.is_some());
    }

    #[test]
    fn a_broken_description_and_a_stray_main_are_refusals_unless_it_is_forced() {
        let broken = after_passing_the_cases(Largest::Unavailable("line 2".to_owned()));
        let mut stray_main = after_passing_the_cases(Largest::NoObjection);
        stray_main.has_stray_main = true;
        for evidence in [broken, stray_main] {
            assert!(decide(evidence.clone(), Strictness::OnlyIfAllPass).is_err());
            assert!(decide(evidence, Strictness::Forced).unwrap().hands_over);
        }
    }
}
