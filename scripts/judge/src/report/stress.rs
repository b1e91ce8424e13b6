//! The report of a hunt.

use std::path::PathBuf;

use super::{Report, Tone};
use crate::stress::{Counterexample, Proof, Recipe, Rig, Shrinking};
use crate::support::error::Result;
use crate::support::files::{self, MB};
use crate::support::json::Value;
use crate::support::text::{self, count, visible};

/// What was done with a counter-example.
#[derive(Default)]
pub struct Aftermath {
    pub seed: u64,
    pub saved: Option<PathBuf>,
    /// Labelled lines: where its input came from and went, and the commands that bring it back.
    pub notes: Vec<(&'static str, String)>,
}

fn fields(verdict: String, proof: &Proof) -> Vec<(&'static str, Value)> {
    vec![
        ("verdict", verdict.into()),
        ("runs", (proof.runs as u64).into()),
        ("distinct", (proof.distinct() as u64).into()),
        ("compared", (proof.compared as u64).into()),
        (
            "worst_cpu_ms",
            proof
                .time
                .as_ref()
                .map(|(time, _)| time.as_millis() as u64)
                .into(),
        ),
        (
            "worst_memory_kb",
            proof.memory.as_ref().map(|(bytes, _)| bytes / 1024).into(),
        ),
    ]
}

/// An input in a few words.
pub fn input_name(rig: &Rig, recipe: &Recipe) -> String {
    match (recipe, rig.shape(recipe)) {
        (_, Some(shape)) => format!("the largest input ({})", shape.name),
        (Recipe::Description { size, .. }, _) => format!("an input of size {size}"),
        (Recipe::Generator { seed, size, .. }, _) if rig.generators.len() == 1 => {
            format!("generate {seed} {size}")
        }
        (Recipe::Generator { index, seed, size }, _) => {
            format!(
                "{} {seed} {size}",
                files::name_of(&rig.generators[*index].0)
            )
        }
        (Recipe::Fixed(index), _) => files::from_here(&rig.large[*index].0),
        (Recipe::Case(case), _) => format!("case {}", case.name),
    }
}

/// Where a pass proves less than it seems to.
fn caveats(rig: &Rig, proof: &Proof) -> Vec<String> {
    let (mut caveats, distinct) = (Vec::new(), proof.distinct());
    let (small, unchecked) = (proof.runs - proof.largest, proof.runs - proof.compared);
    if unchecked > 0 && rig.has_reference() {
        let answers = count(unchecked, "answer");
        caveats.push(format!(
            "the reference did not keep up, so {answers} not checked"
        ));
    } else if unchecked > 0 {
        let checked = "only crashes, overflows and limits";
        caveats.push(format!(
            "with no reference, answers were not checked: {checked}"
        ));
    }
    let is_repetitive = distinct.saturating_sub(proof.largest) <= (small / 2).min(100);
    if small > 1 && is_repetitive && !rig.generators.is_empty() {
        let inputs = count(distinct, "distinct input");
        caveats.push(format!(
            "warning: only {inputs}; does the generator use its seed?"
        ));
    }
    if proof.filtered > 0 {
        caveats.push(format!(
            "the validator filtered out {}",
            count(proof.filtered, "input")
        ));
        if proof.largest == 0 {
            caveats.push("warning: none of the largest inputs was run".to_owned());
        }
    }
    if rig.native.checks_failed() {
        let missed = "overflows and bad indexes were not looked for";
        caveats.push(format!("warning: sanitizers do not link here, so {missed}"));
    }
    let remarks = rig.shapes.iter().filter_map(|shape| shape.remark.clone());
    caveats.extend(remarks.filter(|_| proof.largest > 0).take(1));
    caveats.into_iter().map(visible).collect()
}

impl Report {
    pub fn hunt_passed(&mut self, rig: &Rig, proof: &Proof, seed: u64) -> Result<()> {
        let caveats = caveats(rig, proof);
        if self.print_json(|| Value::object(fields("AC".to_owned(), proof)))? {
            return caveats.iter().try_for_each(|caveat| self.say(caveat));
        }
        let (screen, limits) = (&self.screen, rig.examiner.limits);
        let inputs = format!(
            "{} distinct, {} at the limits; {} checked",
            proof.distinct(),
            proof.largest,
            count(proof.compared, "answer")
        );
        let time = proof.time.as_ref().map(|(time, on)| {
            format!(
                "{} of {} ms, on {}",
                time.as_millis(),
                limits.cpu.as_millis(),
                visible(input_name(rig, on))
            )
        });
        let memory = proof.memory.as_ref().map(|(bytes, on)| {
            format!(
                "{:.1} of {} MB, on {}",
                *bytes as f64 / MB as f64,
                limits.memory / MB,
                visible(input_name(rig, on))
            )
        });
        let shown = [
            format!(
                "  {}   {} passed, from seed {seed}\n",
                screen.paint(Tone::Good, "AC"),
                count(proof.runs, "run")
            ),
            screen.section("inputs", &[inputs]),
            screen.section("time", &Vec::from_iter(time)),
            screen.section("memory", &Vec::from_iter(memory)),
            screen.section("note", &caveats),
        ];
        self.screen.print(&shown.concat())
    }

    pub fn hunt_failed(
        &mut self,
        proof: &Proof,
        found: &mut Counterexample,
        after: &Aftermath,
    ) -> Result<()> {
        if found.is_about_size() {
            (found.input, found.expected, found.output) = (None, None, None);
        }
        // The answers are shown once, below.
        found
            .finding
            .evidence
            .retain(|(label, _)| !["got", "expected"].contains(label));
        let lengths = [&found.expected, &found.output]
            .map(|answer| text::lines(answer.as_deref().unwrap_or_default()).count());
        let shown_whole =
            found.finding.difference.is_none() || (2..=8).contains(&lengths[0].max(lengths[1]));
        found
            .finding
            .difference
            .take_if(|difference| shown_whole && !difference.only_whitespace);

        let Counterexample {
            finding,
            input,
            expected,
            output,
            origin,
            shrinking,
        } = &*found;
        let text = |bytes: &Option<Vec<u8>>| {
            bytes
                .as_deref()
                .map(|bytes| String::from_utf8_lossy(bytes).into_owned())
                .into()
        };
        let command = after.notes.iter().find(|(label, _)| *label == "input");
        let command = command
            .map(|(_, command)| format!("; the input: {command}"))
            .unwrap_or_default();
        let object = || {
            Value::object(fields(finding.verdict.code(), proof).into_iter().chain([
                ("seed", after.seed.into()),
                ("input", text(input)),
                ("expected", text(expected)),
                ("output", text(output)),
                ("saved", after.saved.as_deref().map(files::text_of).into()),
                ("detail", format!("{}{command}", finding.detail).into()),
            ]))
        };
        if self.print_json(object)? {
            return shrinking
                .iter()
                .flat_map(|shrinking| &shrinking.caveats)
                .try_for_each(|caveat| self.say(caveat));
        }

        let screen = &self.screen;
        let lines = |bytes: &Option<Vec<u8>>, most| {
            bytes
                .as_ref()
                .map(|bytes| text::head(bytes, most))
                .unwrap_or_default()
        };
        let run = origin.as_ref().map(|(run, _)| format!("run {run}"));
        let mut shown = screen.headline(&run.unwrap_or_default(), finding, "")
            + &screen.section("input", &lines(input, 25));
        if finding.difference.is_none() {
            shown += &(screen.section("expected", &lines(expected, 8))
                + &screen.section("got", &lines(output, 8)));
        }
        shown += &(screen.evidence(finding, false) + &screen.section("warning", &self.warnings));
        if let Some(Shrinking {
            from_bytes,
            tries,
            caveats,
        }) = shrinking
        {
            let to_bytes = input.as_ref().map_or(0, Vec::len);
            let done = format!(
                "from {from_bytes} to {to_bytes} bytes, in {}",
                count(*tries, "attempt")
            );
            shown += &screen.section(
                "shrunk",
                &Vec::from_iter(
                    [done]
                        .into_iter()
                        .chain(caveats.iter().map(|&it| it.to_owned())),
                ),
            );
        }
        shown.extend(
            after
                .notes
                .iter()
                .map(|(label, note)| screen.section(label, &[visible(note)])),
        );
        self.screen.print(&shown)
    }
}
