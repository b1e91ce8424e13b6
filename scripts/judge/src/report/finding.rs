//! A verdict and its evidence, laid out for reading.

use super::Verbosity;
use super::screen::{Screen, Tone};
use crate::judging::compare::{Difference, Excerpt};
use crate::judging::{Finding, Label, Verdict};
use crate::support::files::MB;
use crate::support::text;

/// An input within these two limits is shown whole.
pub const SHORT_INPUT_BYTES: usize = 600;
const SHORT_INPUT_LINES: usize = 60;

/// What follows a headline is indented so.
const INDENT: &str = "       ";
const MESSAGE_LINES: usize = 40;

/// The lines of an input that is short enough to show whole, and is not empty.
pub fn short_input(input: &[u8]) -> Option<Vec<String>> {
    let is_short =
        input.len() <= SHORT_INPUT_BYTES && text::lines(input).count() <= SHORT_INPUT_LINES;
    if input.is_empty() || !is_short {
        return None;
    }
    Some(text::head(input, SHORT_INPUT_LINES))
}

impl Screen {
    pub fn verdict(&self, verdict: Verdict) -> String {
        let tone = match verdict {
            Verdict::Ac => Tone::Good,
            Verdict::Na => Tone::Warning,
            _ => Tone::Bad,
        };
        self.paint(tone, format_args!("{:3}", verdict.code()))
    }

    /// The verdict, `name`, the time and memory, and the first line of the detail. It has no line end.
    pub fn headline(&self, name: &str, finding: &Finding) -> String {
        self.first_line(self.verdict(finding.verdict), name, finding)
    }

    /// The same for a run that nothing judged, which is no AC when it ends well.
    pub fn ending(&self, finding: &Finding) -> String {
        if !finding.passed() {
            return self.headline("", finding);
        }
        self.first_line(self.paint(Tone::Good, "ended"), "", finding)
    }

    fn first_line(&self, word: String, name: &str, finding: &Finding) -> String {
        let mut detail = text::visible(finding.detail.lines().next().unwrap_or_default());
        // The detail of a pass is a warning, such as that it came near a limit.
        if finding.passed() && !detail.is_empty() {
            detail = self.paint(Tone::Warning, detail);
        }
        let mut parts = vec![word, name.to_owned(), self.figures(finding), detail];
        parts.retain(|part| !part.is_empty());
        format!("  {}", parts.join("  "))
    }

    /// The time and the memory. The text is empty if the program never ran.
    fn figures(&self, finding: &Finding) -> String {
        let Some(wall) = finding.wall else {
            return String::new();
        };
        let time = match finding.usage.cpu {
            Some(cpu) => format!("{:4} ms", cpu.as_millis()),
            None => format!("{:4} ms wall (CPU unavailable)", wall.as_millis()),
        };
        let memory = match finding.usage.memory {
            Some(bytes) => format!("{:5.1} MB", bytes as f64 / MB as f64),
            None => "memory unavailable".to_owned(),
        };
        self.paint(Tone::Faint, format_args!("{time} {memory}"))
    }

    /// All that follows the headline.
    pub fn evidence(&self, finding: &Finding, verbosity: Verbosity) -> String {
        let mut shown = self.rest_of_detail(finding);
        shown += &self.exhibits(finding, |label| label == Label::Input);
        if let Some(difference) = &finding.difference {
            shown += &self.difference(difference);
        }
        shown += &self.exhibits(finding, |label| label != Label::Input);
        shown + &self.stderr_of(finding, verbosity)
    }

    /// The lines of the detail after its first, such as a compiler's message.
    pub fn rest_of_detail(&self, finding: &Finding) -> String {
        let Some((_, rest)) = finding.detail.split_once('\n') else {
            return String::new();
        };
        let lines = text::head(rest, MESSAGE_LINES);
        lines
            .iter()
            .map(|line| format!("{INDENT}{line}\n"))
            .collect()
    }

    /// The sections of the finding's evidence whose label is wanted.
    pub fn exhibits(&self, finding: &Finding, is_wanted: impl Fn(Label) -> bool) -> String {
        let mut shown = String::new();
        for (label, lines) in &finding.evidence {
            if is_wanted(*label) {
                shown += &self.section(label.text(), lines);
            }
        }
        shown
    }

    pub fn stderr_of(&self, finding: &Finding, verbosity: Verbosity) -> String {
        let most_lines = match verbosity {
            Verbosity::FirstFailures => 8,
            Verbosity::EveryCase => 100,
        };
        let stderr = finding.stderr.replace('\t', "    ");
        self.section("stderr", &text::tail(stderr, most_lines))
    }

    /// Lines that are safe to print, with a label before the first. With no lines, it is empty.
    pub fn section(&self, label: &str, lines: &[String]) -> String {
        let mut shown = String::new();
        for (index, line) in lines.iter().enumerate() {
            let label = if index == 0 { label } else { "" };
            let label = self.paint(Tone::Faint, format_args!("{label:11}"));
            shown += &format!("{INDENT}{label}{line}\n");
        }
        shown
    }

    /// A section of one line, which may hold anything.
    pub fn labelled(&self, label: &str, line: &str) -> String {
        self.section(label, &[text::visible(line)])
    }

    /// The two sides of the first difference, with a caret under it.
    pub fn difference(&self, difference: &Difference) -> String {
        let mut shown = String::new();
        if let Some(previous) = &difference.got.previous_line {
            let label = format!("line {} ", difference.line - 1);
            shown += &self.section(&label, &[spelled(difference, previous)]);
        }
        let expected = self.excerpt(difference, &difference.expected, Tone::Good);
        let got = self.excerpt(difference, &difference.got, Tone::Bad);
        let caret = " ".repeat(text::width(&difference.got.before)) + "^";
        shown += &self.section("expected", &[expected]);
        shown += &self.section("got", &[got]);
        shown + &self.section("", &[caret])
    }

    fn excerpt(&self, difference: &Difference, excerpt: &Excerpt, tone: Tone) -> String {
        let mut line = spelled(difference, &excerpt.before);
        line += &self.paint(tone, spelled(difference, &excerpt.after));
        if excerpt.at_end {
            line += &self.paint(Tone::Faint, "(end)");
        }
        line
    }
}

/// Where only whitespace differs, spaces are shown as dots.
fn spelled(difference: &Difference, text: &str) -> String {
    if difference.only_whitespace {
        return text.replace(' ', "·");
    }
    text.to_owned()
}
