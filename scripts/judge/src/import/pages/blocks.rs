//! Samples as blocks of text, each under a heading that says 입력 (input) or 출력 (output).

use super::lines::{bare, is_blank};
use crate::import::form::Parsed;
use crate::problem::naming::Side;

/// The label of the button beside a sample, which is copied along with it.
const COPY_BUTTON: &str = "복사";

/// How one site lays out its samples.
pub struct Layout {
    /// What a heading has before 입력 or 출력.
    pub before_side: &'static str,
    /// What it has between that word and the sample's number.
    pub before_number: &'static str,
    /// Whether a line is the start of what follows the samples.
    pub ends_samples: fn(&str) -> bool,
}

pub struct Heading {
    pub side: Side,
    /// The sample's number, which is empty if the heading has none.
    pub number: String,
}

/// The two blocks of one sample.
pub struct Pair {
    pub input: String,
    pub output: String,
    /// Whether a blank line parts the output from the next heading, though none does the input.
    pub ends_in_gap: bool,
}

/// An input whose output has not come yet.
struct Unanswered {
    line_number: usize,
    sample_number: String,
    text: String,
    ends_in_gap: bool,
}

impl Layout {
    pub fn heading(&self, line: &str) -> Option<Heading> {
        let words = bare(line);
        let words = words.strip_suffix(COPY_BUTTON).unwrap_or(&words);
        let words = words.strip_prefix(self.before_side.trim_end())?;
        let (side, number) = match words.strip_prefix("입력") {
            Some(number) => (Side::Input, number),
            None => (Side::Answer, words.strip_prefix("출력")?),
        };
        // In `입력: 5` the number is a value.
        let has_value = line
            .split_once(':')
            .is_some_and(|(_, value)| value.contains(char::is_numeric));
        if has_value || !number.bytes().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        let number = number.to_owned();
        Some(Heading { side, number })
    }

    pub fn is_heading(&self, line: &str) -> bool {
        self.heading(line).is_some()
    }

    /// Spells a heading as the site does, for a message.
    fn spell(&self, side: Side, number: &str) -> String {
        let word = match side {
            Side::Input => "입력",
            Side::Answer => "출력",
        };
        if number.is_empty() {
            return format!("{}{word}", self.before_side);
        }
        format!("{}{word}{}{number}", self.before_side, self.before_number)
    }

    /// Reads the samples from `lines[first]` on. Each input must be followed by its own output.
    pub fn read(&self, lines: &[&str], first: usize) -> Parsed<Vec<Pair>> {
        let mut pairs = Vec::new();
        let mut unanswered: Option<Unanswered> = None;
        for (index, line) in lines.iter().enumerate().skip(first) {
            let Some(heading) = self.heading(line) else {
                continue;
            };
            let line_number = index + 1;
            let text = self.block(&lines[index + 1..]);
            let ends_in_gap = self.ends_in_gap(&lines[index + 1..]);
            if let Some(input) = unanswered.take() {
                let expected = self.spell(Side::Answer, &input.sample_number);
                if heading.side != Side::Answer || heading.number != input.sample_number {
                    return Err(format!("line {line_number}: expected {expected}"));
                }
                pairs.push(Pair {
                    input: input.text,
                    output: text,
                    ends_in_gap: ends_in_gap && !input.ends_in_gap,
                });
            } else if heading.side == Side::Input {
                unanswered = Some(Unanswered {
                    line_number,
                    sample_number: heading.number,
                    text,
                    ends_in_gap,
                });
            } else {
                let expected = self.spell(Side::Input, &heading.number);
                return Err(format!(
                    "line {line_number}: expected {expected} before this"
                ));
            }
        }
        if let Some(input) = unanswered {
            let missing = self.spell(Side::Answer, &input.sample_number);
            let line_number = input.line_number;
            return Err(format!(
                "line {line_number}: no {missing} follows this input"
            ));
        }
        Ok(pairs)
    }

    fn ends_block(&self, line: &str) -> bool {
        self.is_heading(line) || (self.ends_samples)(line)
    }

    fn ends_in_gap(&self, lines: &[&str]) -> bool {
        let end = lines.iter().position(|line| self.ends_block(line));
        end.is_some_and(|end| end > 0 && lines[end - 1].is_empty())
    }

    /// Gives the lines up to the next heading, without the blank ones around them.
    pub fn block(&self, lines: &[&str]) -> String {
        let mut block: Vec<&str> = lines
            .iter()
            .copied()
            .take_while(|line| !self.ends_block(line))
            .skip_while(|line| is_blank(line) || bare(line) == COPY_BUTTON)
            .collect();
        while block.last().is_some_and(|line| is_blank(line)) {
            block.pop();
        }
        block.join("\n")
    }
}
