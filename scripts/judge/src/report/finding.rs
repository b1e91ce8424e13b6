//! A verdict and its evidence, laid out for reading.

use super::screen::{Screen, Tone};
use crate::judging::compare::{Difference, Excerpt};
use crate::judging::{Finding, Verdict};
use crate::support::files::MB;
use crate::support::text;

impl Screen {
    pub fn verdict(&self, verdict: Verdict) -> String {
        let tone = match verdict {
            Verdict::Ac => Tone::Good,
            Verdict::Na => Tone::Warning,
            _ => Tone::Bad,
        };
        self.paint(tone, format_args!("{:3}", verdict.code()))
    }

    /// The verdict, `name`, the time and memory, the first line of the detail, and a faint `mark`.
    pub fn headline(&self, name: &str, finding: &Finding, mark: &str) -> String {
        self.line(
            [self.verdict(finding.verdict), name.to_owned()],
            finding,
            mark,
        )
    }

    /// The same for a run that nothing judged, which is no AC when it ends well.
    pub fn ending(&self, finding: &Finding) -> String {
        let word = if finding.passed() {
            self.paint(Tone::Good, "ended")
        } else {
            self.verdict(finding.verdict)
        };
        self.line([word, String::new()], finding, "")
    }

    fn line(&self, start: [String; 2], finding: &Finding, mark: &str) -> String {
        let mut parts = Vec::from(start);
        if let Some(wall) = finding.wall {
            let time = match finding.usage.cpu {
                Some(cpu) => format!("{:4} ms", cpu.as_millis()),
                None => format!("{:4} ms wall (CPU unavailable)", wall.as_millis()),
            };
            let memory = finding
                .usage
                .memory
                .map(|bytes| format!("{:5.1} MB", bytes as f64 / MB as f64));
            let memory = memory.unwrap_or("memory unavailable".to_owned());
            parts.push(self.paint(Tone::Faint, format_args!("{time} {memory}")));
        }
        let detail = text::visible(finding.detail.lines().next().unwrap_or_default());
        parts.push(if finding.passed() && !detail.is_empty() {
            self.paint(Tone::Warning, detail)
        } else {
            detail
        });
        parts.extend((!mark.is_empty()).then(|| self.paint(Tone::Faint, mark)));
        parts.retain(|part| !part.is_empty());
        format!("  {}\n", parts.join("  "))
    }

    /// All that follows the headline.
    pub fn evidence(&self, finding: &Finding, verbose: bool) -> String {
        let message = finding.detail.split_once('\n').map_or("", |(_, rest)| rest);
        let mut shown: String = text::head(message, 40)
            .iter()
            .map(|line| format!("       {line}\n"))
            .collect();
        let (input, rest): (Vec<_>, Vec<_>) = finding
            .evidence
            .iter()
            .partition(|(label, _)| *label == "input");
        shown.extend(
            input
                .iter()
                .map(|(label, lines)| self.section(label, lines)),
        );
        shown.extend(
            finding
                .difference
                .iter()
                .map(|difference| self.difference(difference)),
        );
        shown.extend(rest.iter().map(|(label, lines)| self.section(label, lines)));
        shown
            + &self.section(
                "stderr",
                &text::tail(
                    finding.stderr.replace('\t', "    "),
                    if verbose { 100 } else { 8 },
                ),
            )
    }

    pub fn section(&self, label: &str, lines: &[String]) -> String {
        let labels = std::iter::once(label).chain(std::iter::repeat(""));
        let line = |(label, line)| {
            format!(
                "       {}{line}\n",
                self.paint(Tone::Faint, format_args!("{label:11}"))
            )
        };
        labels.zip(lines).map(line).collect()
    }

    fn difference(&self, difference: &Difference) -> String {
        let Difference {
            expected,
            got,
            only_whitespace,
            line,
            ..
        } = difference;
        let spaces = |text: &str| {
            if *only_whitespace {
                text.replace(' ', "·")
            } else {
                text.to_owned()
            }
        };
        let side = |label, excerpt: &Excerpt, tone| {
            let end = if excerpt.at_end {
                self.paint(Tone::Faint, "(end)")
            } else {
                String::new()
            };
            let after = self.paint(tone, spaces(&excerpt.after));
            self.section(label, &[format!("{}{after}{end}", spaces(&excerpt.before))])
        };
        let previous: Vec<String> = got.previous_line.iter().map(|line| spaces(line)).collect();
        let caret = format!("{}^", " ".repeat(text::width(&got.before)));
        self.section(&format!("line {} ", line - 1), &previous)
            + &side("expected", expected, Tone::Good)
            + &side("got", got, Tone::Bad)
            + &self.section("", &[caret])
    }
}
