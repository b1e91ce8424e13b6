//! The report of a hunt that met a failure.

use std::path::PathBuf;

use super::finding::short_input;
use super::proof::json_fields;
use super::screen::Tone;
use super::{Report, SHORT_INPUT_BYTES, Verbosity};
use crate::judging::Label;
use crate::judging::compare::Difference;
use crate::stress::{Counterexample, Origin, Proof, Rig, Source};
use crate::support::error::Result;
use crate::support::files;
use crate::support::json::Value;
use crate::support::text::{self, count, visible};

const INPUT_LINES: usize = 25;
/// Answers of up to this many lines are shown whole.
const ANSWER_LINES: usize = 8;

/// Where a counter-example's input came from and went, and the commands that bring it back.
#[derive(Default)]
pub struct Aftermath {
    pub seed: u64,
    pub found_by: Option<String>,
    /// The command that prints the input.
    pub print_command: Option<String>,
    /// A long input is not shown, as the user is pointed to `print_command` instead.
    pub hides_long_input: bool,
    /// The page's lines that the description does not hold, and that may forbid the input.
    pub unread: Vec<String>,
    pub notes: Vec<String>,
    /// The file of the new case.
    pub saved: Option<PathBuf>,
    /// What became of saving it, in words.
    pub saving: Option<String>,
    /// Further commands, with their labels.
    pub commands: Vec<(&'static str, String)>,
}

/// An input in a few words.
pub fn input_name(rig: &Rig, source: &Source) -> String {
    if let Some(shape) = rig.shape(source) {
        return format!("the largest input ({})", shape.name);
    }
    match source {
        Source::Description { size, .. } => format!("an input of size {size}"),
        Source::Listed(index) => format!("legal input number {}", index + 1),
        Source::Generator { index, seed, size } => {
            let name = rig.generators[*index].helper.name();
            match size {
                Some(size) => format!("{name} {seed} {size}"),
                None => format!("{name} {seed}"),
            }
        }
        Source::Fixed(index) => files::from_here(&rig.fixed[*index].path),
        Source::Case(case) => format!("case {}", case.name),
    }
}

/// The texts of a counter-example that the report gives.
struct Texts<'a> {
    input: Option<&'a [u8]>,
    expected: Option<&'a [u8]>,
    output: Option<&'a [u8]>,
}

impl<'a> Texts<'a> {
    fn of(found: &'a Counterexample, after: &Aftermath) -> Texts<'a> {
        let mut texts = Texts {
            input: found.input.as_deref(),
            expected: found.expected.as_deref(),
            output: found.output.as_deref(),
        };
        if after.hides_long_input && found.bytes() > SHORT_INPUT_BYTES {
            texts.input = None;
        }
        // Past a limit, the output is cut off and says nothing.
        if found.is_about_size() {
            texts.expected = None;
            texts.output = None;
        }
        texts
    }

    fn input_lines(&self) -> Vec<String> {
        let input = self.input.unwrap_or_default();
        short_input(input).unwrap_or_else(|| text::head(input, INPUT_LINES))
    }

    /// Whether two whole answers say more than the place where they first differ.
    fn are_clearer_than(&self, difference: &Difference) -> bool {
        let lines = |answer: Option<&[u8]>| text::lines(answer.unwrap_or_default()).count();
        let most_lines = lines(self.expected).max(lines(self.output));
        (2..=ANSWER_LINES).contains(&most_lines) && !difference.only_whitespace
    }
}

impl Report {
    /// Says at once that a failure was met, as making it small may take a while.
    pub fn hunt_met(&mut self, found: &Counterexample) -> Result<()> {
        let line = format!("  {} fails; looking for a smaller input", where_met(found));
        self.print_unless_json(&(self.screen.paint(Tone::Faint, line) + "\n"))
    }

    pub fn hunt_failed(
        &mut self,
        proof: &Proof,
        found: &Counterexample,
        after: &Aftermath,
    ) -> Result<()> {
        let texts = Texts::of(found, after);
        if self.json.is_some() {
            self.print_json(json_object(proof, found, &texts, after))?;
            return self.say_beside_json(found, after);
        }
        let screen = &self.screen;
        let finding = &found.finding;
        let mut shown = screen.headline(&where_met(found), finding) + "\n";
        shown += &screen.rest_of_detail(finding);
        shown += &screen.section("input", &texts.input_lines());
        match &finding.difference {
            Some(difference) if !texts.are_clearer_than(difference) => {
                shown += &screen.difference(difference);
            }
            _ => {
                let lines =
                    |answer: Option<&[u8]>| text::head(answer.unwrap_or_default(), ANSWER_LINES);
                shown += &screen.section("expected", &lines(texts.expected));
                shown += &screen.section("got", &lines(texts.output));
            }
        }
        // The answers have been shown above.
        shown += &screen.exhibits(finding, |label| {
            !matches!(label, Label::Got | Label::Expected)
        });
        shown += &screen.stderr_of(finding, Verbosity::FirstFailures);
        shown += &screen.section("warning", &self.warnings);
        shown += &screen.section("shrunk", &shrinking_lines(found));
        shown += &self.aftermath(after);
        self.screen.print(&shown)
    }

    fn aftermath(&self, after: &Aftermath) -> String {
        let screen = &self.screen;
        let safe = |lines: &[String]| lines.iter().map(visible).collect::<Vec<_>>();
        let mut shown = screen.section("found by", &safe(after.found_by.as_slice()));
        shown += &screen.section("input", &safe(after.print_command.as_slice()));
        shown += &screen.section("unread", &safe(&after.unread));
        shown += &screen.section("note", &safe(&after.notes));
        shown += &screen.section("saved", &safe(after.saving.as_slice()));
        for (label, command) in &after.commands {
            shown += &screen.labelled(label, command);
        }
        shown
    }

    /// Says on stderr what the JSON has no field for.
    fn say_beside_json(&mut self, found: &Counterexample, after: &Aftermath) -> Result<()> {
        if let Some(found_by) = &after.found_by {
            self.say(format_args!("found by {found_by}"))?;
        }
        if let Some(shrinking) = &found.shrinking {
            for caveat in &shrinking.caveats {
                self.say(caveat)?;
            }
        }
        for line in &after.unread {
            self.say(format_args!("unread: {line}"))?;
        }
        for note in &after.notes {
            self.say(note)?;
        }
        Ok(())
    }
}

/// "run 7" or "case 2". The text is empty for a failure without an input.
fn where_met(found: &Counterexample) -> String {
    match &found.origin {
        Some(Origin { run: Some(run), .. }) => format!("run {run}"),
        Some(Origin {
            source: Source::Case(case),
            ..
        }) => format!("case {}", visible(&case.name)),
        _ => String::new(),
    }
}

fn shrinking_lines(found: &Counterexample) -> Vec<String> {
    let Some(shrinking) = &found.shrinking else {
        return Vec::new();
    };
    let attempts = count(shrinking.attempts, "attempt");
    let summary = if shrinking.has_changed {
        format!(
            "from {} to {} bytes, in {attempts}",
            shrinking.from_bytes,
            found.bytes()
        )
    } else {
        format!("no: {attempts} found nothing smaller")
    };
    let mut lines = vec![summary];
    lines.extend(shrinking.caveats.iter().map(|caveat| caveat.to_string()));
    lines
}

fn json_object(proof: &Proof, found: &Counterexample, texts: &Texts, after: &Aftermath) -> Value {
    let text = |bytes: Option<&[u8]>| -> Value {
        bytes
            .map(|bytes| String::from_utf8_lossy(bytes).into_owned())
            .into()
    };
    let mut detail = found.finding.detail.clone();
    if let Some(command) = &after.print_command {
        detail += &format!("; the input: {command}");
    }
    let mut fields = json_fields(found.finding.verdict, proof);
    fields.extend([
        ("seed", after.seed.into()),
        ("input", text(texts.input)),
        ("expected", text(texts.expected)),
        ("output", text(texts.output)),
        ("saved", after.saved.as_deref().map(files::text_of).into()),
        ("detail", detail.into()),
    ]);
    Value::object(fields)
}
