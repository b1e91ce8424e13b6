//! The report of a hunt that met a failure.

use std::path::PathBuf;

use super::finding::{self, SHORT_INPUT_BYTES, Verbosity, short_input};
use super::printer::Report;
use super::proof::{input_name, json_fields};
use crate::judging::Label;
use crate::judging::compare::Difference;
use crate::problem::helpers::WRITTEN_BY_A_MODEL;
use crate::stress::{Counterexample, Origin, Outcome, Proof, Source};
use crate::support::error::Result;
use crate::support::files;
use crate::support::json::Value;
use crate::support::text::{self, count, visible};

const INPUT_LINES: usize = 25;
/// Answers of up to this many lines are shown whole.
const ANSWER_LINES: usize = 8;

/// What the command adds to the outcome of a stress run: what it saved, and what to run next.
#[derive(Default)]
pub struct FollowUp {
    pub seed: u64,
    /// The command that prints the failing input.
    pub print_command: Option<String>,
    /// A long input is not shown, as the user is pointed to a command instead.
    pub hides_long_input: bool,
    /// The file of the new case.
    pub saved: Option<PathBuf>,
    /// What became of saving it, in words.
    pub saving: Option<String>,
    /// Further commands, with their labels.
    pub commands: Vec<(&'static str, String)>,
}

/// The texts of a counter-example that the report gives.
struct Texts<'a> {
    input: Option<&'a [u8]>,
    expected: Option<&'a [u8]>,
    output: Option<&'a [u8]>,
}

impl<'a> Texts<'a> {
    fn of(found: &'a Counterexample, after: &FollowUp) -> Texts<'a> {
        let mut texts = Texts {
            input: found.input.as_deref(),
            expected: found.expected.as_deref(),
            output: found.output.as_deref(),
        };
        let hides_long_input = after.hides_long_input || found.is_about_size();
        if hides_long_input && found.bytes() > SHORT_INPUT_BYTES {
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

pub(super) fn show(
    report: &mut Report,
    outcome: &Outcome,
    found: &Counterexample,
    after: &FollowUp,
) -> Result<()> {
    let texts = Texts::of(found, after);
    let found_by = found.source().map(|it| input_name(&outcome.inputs, it));
    if report.json.is_some() {
        report.print_json(json_object(&outcome.proof, found, &texts, after))?;
        return say_beside_json(report, outcome, found, found_by);
    }
    let screen = &report.screen;
    let section = |label: &str, lines: &[String]| finding::section(screen, label, lines);
    let failure = &found.finding;
    let mut shown = finding::headline(screen, &where_met(found), failure) + "\n";
    shown += &finding::rest_of_detail(failure);
    shown += &section("input", &texts.input_lines());
    match &failure.difference {
        Some(difference) if !texts.are_clearer_than(difference) => {
            shown += &finding::both_sides(screen, difference);
        }
        _ => {
            let lines =
                |answer: Option<&[u8]>| text::head(answer.unwrap_or_default(), ANSWER_LINES);
            shown += &section("expected", &lines(texts.expected));
            shown += &section("got", &lines(texts.output));
        }
    }
    // The answers have been shown above.
    let is_wanted = |label| !matches!(label, Label::Got | Label::Expected);
    shown += &finding::exhibits(screen, failure, is_wanted);
    shown += &finding::stderr_of(screen, failure, Verbosity::FirstFailures);
    shown += &section("warning", &report.warnings);
    shown += &section("shrunk", &shrinking_lines(found));

    let safe = |lines: &[String]| lines.iter().map(visible).collect::<Vec<_>>();
    shown += &section("found by", &safe(found_by.as_slice()));
    shown += &section("input", &safe(after.print_command.as_slice()));
    shown += &section("unread", &safe(outcome.unread()));
    shown += &section("note", &safe(&notes(outcome, found)));
    shown += &section("saved", &safe(after.saving.as_slice()));
    for (label, command) in &after.commands {
        shown += &finding::labelled(screen, label, command);
    }
    report.screen.print(&shown)
}

/// Says on stderr what the JSON has no field for.
fn say_beside_json(
    report: &mut Report,
    outcome: &Outcome,
    found: &Counterexample,
    found_by: Option<String>,
) -> Result<()> {
    if let Some(found_by) = found_by {
        report.say(format_args!("found by {found_by}"))?;
    }
    if let Some(shrinking) = &found.shrinking {
        for caveat in &shrinking.caveats {
            report.say(caveat)?;
        }
    }
    for line in outcome.unread() {
        report.say(format_args!("unread: {line}"))?;
    }
    for note in notes(outcome, found) {
        report.say(note)?;
    }
    Ok(())
}

/// What the failure rests on, and how far that can be believed.
fn notes(outcome: &Outcome, found: &Counterexample) -> Vec<String> {
    let mut notes = Vec::new();
    if !found.was_shrunk()
        && let Some(shape) = found.source().and_then(|it| outcome.inputs.shape(it))
    {
        notes.extend(shape.remark.clone());
    }
    notes.extend(found.reference_fault.clone());
    for line in outcome.guesses_behind_failure() {
        notes.push(format!(
            "this rests on a guess, as the page gives no bound: {line}"
        ));
    }
    if let Some(description) = outcome.description_behind_failure() {
        let path = files::from_here(&description.path);
        notes.push(format!(
            "if the statement forbids this input, tighten the description in {path}"
        ));
    }
    if !outcome.unread().is_empty() {
        notes.push("an unread line may forbid it; turn each into a rule, or delete it".to_owned());
    }
    let by_a_model = outcome.model_files_behind_failure();
    if !by_a_model.is_empty() {
        let names: Vec<String> = by_a_model.into_iter().map(files::name_of).collect();
        let names = names.join(", ");
        notes.push(format!(
            "this rests on what was {WRITTEN_BY_A_MODEL}: {names}"
        ));
    }
    notes
}

/// "run 7" or "case 2". The text is empty for a failure without an input.
pub(super) fn where_met(found: &Counterexample) -> String {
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

fn json_object(proof: &Proof, found: &Counterexample, texts: &Texts, after: &FollowUp) -> Value {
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
