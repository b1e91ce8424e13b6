//! What may still go wrong on the site with a text that has passed here.

use super::firewall;
use crate::language::{Site, Style, Submission};
use crate::support::text;

const BAEKJOON_SOURCE_LIMIT: usize = 512 << 10;
const MOST_FIREWALL_WARNINGS: usize = 5;

/// What was noticed about the text while it was judged.
pub struct Observations<'a> {
    pub style: Style,
    pub bytes: usize,
    pub has_debug_prints: bool,
    /// The names of the cases that have no answer.
    pub unanswered: &'a [String],
    /// The modules that it imports from outside the standard library, as a list in words.
    pub outside_modules: String,
    /// A warning, if it needs a newer version of its language than the site has.
    pub newer_than_site: Option<String>,
}

pub fn warnings(seen: &Observations) -> Vec<String> {
    let mut warnings = Vec::new();
    if seen.has_debug_prints {
        let warning =
            "it has leftover debug prints, which cost time on the site; `test -v` shows them";
        warnings.push(warning.to_owned());
    }
    if !seen.unanswered.is_empty() {
        let names = seen.unanswered.join(", ");
        warnings.push(format!("no answer was checked on case {names}"));
    }
    if !seen.outside_modules.is_empty() {
        let modules = &seen.outside_modules;
        warnings.push(format!(
            "it imports {modules}, from outside the standard library; the site may lack it"
        ));
    }
    if let Some(warning) = &seen.newer_than_site {
        warnings.push(warning.clone());
    }
    if seen.bytes > BAEKJOON_SOURCE_LIMIT {
        let mut warning = "it is over Baekjoon's source limit of 512 KB".to_owned();
        if seen.style == Style::Function {
            warning += "; that of Programmers is not known";
        }
        warnings.push(warning);
    }
    warnings
}

/// The warnings that follow from the text alone. They hold whatever its verdicts are.
pub fn text_warnings(submission: &Submission, site: Option<Site>, style: Style) -> Vec<String> {
    let mut warnings = submission.origins.warnings.clone();
    // A solution that reads stdin and names no site is most likely meant for Baekjoon.
    if Site::judging(site, style).is_some_and(|site| site != Site::Baekjoon) {
        return warnings;
    }
    let refused = firewall::refused(&String::from_utf8_lossy(&submission.text));
    for found in refused.iter().take(MOST_FIREWALL_WARNINGS) {
        let place = submission.origins.name_of_line(found.line);
        let piece = text::visible(&found.piece);
        let advice = &found.advice;
        warnings.push(format!(
            "{place}: Baekjoon's firewall is reported to refuse `{piece}`; {advice}"
        ));
    }
    if refused.len() > MOST_FIREWALL_WARNINGS {
        let more = text::count(refused.len() - MOST_FIREWALL_WARNINGS, "more place");
        warnings.push(format!("the same holds for {more}"));
    }
    warnings
}
