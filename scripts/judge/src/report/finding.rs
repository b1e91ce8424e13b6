//! A verdict and its evidence, laid out for reading.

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

/// Which cases are shown with their output.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Verbosity {
    #[default]
    FirstFailures,
    EveryCase,
}

/// The lines of an input that is short enough to show whole, and is not empty.
pub fn short_input(input: &[u8]) -> Option<Vec<String>> {
    let is_short =
        input.len() <= SHORT_INPUT_BYTES && text::lines(input).count() <= SHORT_INPUT_LINES;
    if input.is_empty() || !is_short {
        return None;
    }
    Some(text::head(input, SHORT_INPUT_LINES))
}

pub fn verdict(screen: &Screen, verdict: Verdict) -> String {
    let tone = match verdict {
        Verdict::Ac => Tone::Good,
        Verdict::Na | Verdict::Ran => Tone::Warning,
        _ => Tone::Bad,
    };
    screen.paint(tone, format_args!("{:3}", verdict.code()))
}

/// The verdict, `name`, the time and memory, and the first line of the detail. It has no line end.
pub fn headline(screen: &Screen, name: &str, finding: &Finding) -> String {
    first_line(screen, verdict(screen, finding.verdict), name, finding)
}

/// The same for a run that nothing judged, which is no AC when it ends well.
pub fn ending(screen: &Screen, finding: &Finding) -> String {
    if !finding.passed() {
        return headline(screen, "", finding);
    }
    first_line(screen, screen.paint(Tone::Good, "ended"), "", finding)
}

fn first_line(screen: &Screen, word: String, name: &str, finding: &Finding) -> String {
    let mut detail = text::visible(finding.detail.lines().next().unwrap_or_default());
    // The detail of a pass is a warning, such as that it came near a limit.
    if finding.passed() && !detail.is_empty() {
        detail = screen.paint(Tone::Warning, detail);
    }
    let mut parts = vec![word, name.to_owned(), figures(screen, finding), detail];
    parts.retain(|part| !part.is_empty());
    format!("  {}", parts.join("  "))
}

/// The time and the memory. The text is empty if the program never ran.
fn figures(screen: &Screen, finding: &Finding) -> String {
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
    screen.paint(Tone::Faint, format_args!("{time} {memory}"))
}

/// All that follows the headline.
pub fn evidence(screen: &Screen, finding: &Finding, verbosity: Verbosity) -> String {
    let mut shown = rest_of_detail(finding);
    shown += &exhibits(screen, finding, |label| label == Label::Input);
    if let Some(difference) = &finding.difference {
        shown += &both_sides(screen, difference);
    }
    shown += &exhibits(screen, finding, |label| label != Label::Input);
    shown + &stderr_of(screen, finding, verbosity)
}

/// The lines of the detail after its first, such as a compiler's message.
pub fn rest_of_detail(finding: &Finding) -> String {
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
pub fn exhibits(screen: &Screen, finding: &Finding, is_wanted: impl Fn(Label) -> bool) -> String {
    let mut shown = String::new();
    for (label, lines) in &finding.evidence {
        if is_wanted(*label) {
            shown += &section(screen, label.text(), lines);
        }
    }
    shown
}

pub fn stderr_of(screen: &Screen, finding: &Finding, verbosity: Verbosity) -> String {
    let most_lines = match verbosity {
        Verbosity::FirstFailures => 8,
        Verbosity::EveryCase => 100,
    };
    let stderr = finding.stderr.replace('\t', "    ");
    section(screen, "stderr", &text::tail(stderr, most_lines))
}

/// Lines that are safe to print, with a label before the first. With no lines, it is empty.
pub fn section(screen: &Screen, label: &str, lines: &[String]) -> String {
    let mut shown = String::new();
    for (index, line) in lines.iter().enumerate() {
        let label = if index == 0 { label } else { "" };
        let label = screen.paint(Tone::Faint, format_args!("{label:11}"));
        shown += &format!("{INDENT}{label}{line}\n");
    }
    shown
}

/// A section of one line, which may hold anything.
pub fn labelled(screen: &Screen, label: &str, line: &str) -> String {
    section(screen, label, &[text::visible(line)])
}

/// The two sides of the first difference, with a caret under it.
pub fn both_sides(screen: &Screen, difference: &Difference) -> String {
    let mut shown = String::new();
    if let Some(previous) = &difference.got.previous_line {
        let label = format!("line {} ", difference.line - 1);
        shown += &section(screen, &label, &[spelled(difference, previous)]);
    }
    let expected = one_side(screen, difference, &difference.expected, Tone::Good);
    let got = one_side(screen, difference, &difference.got, Tone::Bad);
    let caret = " ".repeat(text::width(&difference.got.before)) + "^";
    shown += &section(screen, "expected", &[expected]);
    shown += &section(screen, "got", &[got]);
    shown + &section(screen, "", &[caret])
}

fn one_side(screen: &Screen, difference: &Difference, excerpt: &Excerpt, tone: Tone) -> String {
    let mut line = spelled(difference, &excerpt.before);
    line += &screen.paint(tone, spelled(difference, &excerpt.after));
    if excerpt.at_end {
        line += &screen.paint(Tone::Faint, "(end)");
    }
    line
}

/// Where only whitespace differs, spaces are shown as dots.
fn spelled(difference: &Difference, text: &str) -> String {
    if difference.only_whitespace {
        return text.replace(' ', "·");
    }
    text.to_owned()
}
