//! The report of a hunt that met no failure: what it proved, and where that is less than it seems.

use std::path::Path;

use super::cases::{kilobytes, milliseconds};
use super::finding;
use super::printer::Report;
use crate::judging::{Checks, Verdict};
use crate::language::Site;
use crate::stress::{Ending, Inputs, Outcome, Proof, Source};
use crate::support::error::Result;
use crate::support::files::{self, MB};
use crate::support::json::Value;
use crate::support::text::{self, count, visible};

/// A generator that gives no more distinct inputs than this may be ignoring its seed.
const SUSPICIOUSLY_FEW: usize = 100;

/// The fields that a pass and a failure have in common.
pub(super) fn json_fields(verdict: Verdict, proof: &Proof) -> Vec<(&'static str, Value)> {
    let number = |number: usize| Value::from(number as u64);
    let time = proof.worst_time.as_ref().map(|worst| worst.value);
    let memory = proof.worst_memory.as_ref().map(|worst| worst.value);
    vec![
        ("verdict", verdict.code().into()),
        ("runs", number(proof.runs)),
        ("distinct", number(proof.distinct)),
        ("compared", number(proof.compared)),
        ("worst_cpu_ms", milliseconds(time)),
        ("worst_memory_kb", kilobytes(memory)),
        ("filtered", number(proof.filtered)),
    ]
}

/// An input in a few words.
pub(super) fn input_name(inputs: &Inputs, source: &Source) -> String {
    if let Some(shape) = inputs.shape(source) {
        return format!("the largest input ({})", shape.name);
    }
    let file = inputs.file_of(source).unwrap_or(Path::new(""));
    match source {
        Source::Description { size, .. } => format!("an input of size {size}"),
        Source::Listed(index) => format!("legal input number {}", index + 1),
        Source::Generator { seed, size, .. } => {
            let name = files::name_of(file);
            match size {
                Some(size) => format!("{name} {seed} {size}"),
                None => format!("{name} {seed}"),
            }
        }
        Source::Fixed(_) => files::from_here(file),
        Source::Case(case) => format!("case {}", case.name),
    }
}

/// `commands` are what the user may run next, with their labels.
pub(super) fn show(
    report: &mut Report,
    outcome: &Outcome,
    seed: u64,
    commands: &[(&str, String)],
) -> Result<()> {
    let proof = &outcome.proof;
    let caveats = caveats(outcome);
    if report.json.is_some() {
        report.print_json(Value::object(json_fields(outcome.verdict(), proof)))?;
        for caveat in caveats {
            report.say(caveat)?;
        }
        for (label, command) in commands {
            report.say(format_args!("{label}: {command}"))?;
        }
        return Ok(());
    }
    let screen = &report.screen;
    let verdict = finding::verdict(screen, outcome.verdict());
    let mut shown = format!("  {verdict}  {}\n", headline(proof));
    shown += &finding::labelled(screen, "inputs", &inputs_line(outcome, seed));
    if let Some(line) = time_line(outcome) {
        shown += &finding::labelled(screen, "time", &line);
    }
    if let Some(line) = memory_line(outcome) {
        shown += &finding::labelled(screen, "memory", &line);
    }
    let caveats: Vec<String> = caveats.iter().map(visible).collect();
    shown += &finding::section(screen, "note", &caveats);
    for (label, command) in commands {
        shown += &finding::labelled(screen, label, command);
    }
    report.screen.print(&shown)
}

/// How many runs there were, how many answers were checked, and up to what size.
fn headline(proof: &Proof) -> String {
    let runs = count(proof.runs, "run");
    if proof.compared == 0 {
        return format!("{runs} ended cleanly; 0 answers checked");
    }
    let mut answers = count(proof.runs, "answer");
    if proof.compared < proof.runs {
        answers = format!("{} of {answers}", proof.compared);
    }
    let length = length_in_words(proof.longest_compared);
    let size = match proof.size_of_longest_compared {
        _ if proof.largest_compared > 0 => format!("the largest size ({length})"),
        Some(size) => format!("size {size} ({length})"),
        None => length,
    };
    format!("{runs} passed; {answers} checked, up to {size}")
}

fn length_in_words(bytes: usize) -> String {
    const KB: usize = 1024;
    if bytes < KB {
        return count(bytes, "byte");
    }
    if bytes < KB * KB {
        return format!("{} KB", bytes / KB);
    }
    format!("{:.1} MB", bytes as f64 / MB as f64)
}

fn ran_all_inputs(outcome: &Outcome) -> bool {
    outcome.inputs.are_all_listed() && outcome.proof.ending == Some(Ending::RanOut)
}

fn inputs_line(outcome: &Outcome, seed: u64) -> String {
    let proof = &outcome.proof;
    let distinct = proof.distinct;
    if ran_all_inputs(outcome) {
        return format!("{distinct} distinct, which is all the legal inputs");
    }
    if proof.largest == 0 {
        return format!("{distinct} distinct, from seed {seed}");
    }
    let largest = proof.largest;
    format!("{distinct} distinct, {largest} at the limits, from seed {seed}")
}

fn time_line(outcome: &Outcome) -> Option<String> {
    let proof = &outcome.proof;
    let worst = proof.worst_time.as_ref()?;
    let mut line = format!(
        "{} of {} ms, on {}",
        worst.value.as_millis(),
        outcome.limits.cpu.as_millis(),
        input_name(&outcome.inputs, &worst.on)
    );
    if let Some(growth) = &proof.growth {
        line += &format!("; {growth}");
    }
    Some(line)
}

fn memory_line(outcome: &Outcome) -> Option<String> {
    let proof = &outcome.proof;
    let worst = proof.worst_memory.as_ref()?;
    Some(format!(
        "{:.1} of {} MB, on {}",
        worst.value as f64 / MB as f64,
        outcome.limits.memory / MB,
        input_name(&outcome.inputs, &worst.on)
    ))
}

/// Where a pass proves less than it seems to.
fn caveats(outcome: &Outcome) -> Vec<String> {
    let proof = &outcome.proof;
    let caveats = [
        unchecked_answers(outcome),
        reference_crash(proof),
        out_of_time(proof),
        only_repeats(outcome),
        one_answer(outcome),
        rejected_inputs(proof),
        no_largest_input(outcome),
        efficiency_tests(outcome),
        no_checked_build(outcome),
        extra_time(outcome),
        remark_on_shapes(outcome),
    ];
    caveats.into_iter().flatten().collect()
}

fn unchecked_answers(outcome: &Outcome) -> Option<String> {
    let proof = &outcome.proof;
    let unchecked = proof.runs - proof.compared - proof.unchecked_for_crashes;
    if unchecked == 0 {
        return None;
    }
    let checked = match outcome.checks {
        Checks::None | Checks::Unavailable => "crashes and limits",
        Checks::Overflows => "crashes, overflows and limits",
        Checks::Sanitizers => "crashes, overflows, bad indexes, unset memory and limits",
    };
    if outcome.settings.lacks_checker() {
        return Some(format!(
            "the problem has a special judge and no checker, so answers were not checked: only {checked}"
        ));
    }
    if !outcome.has_reference {
        return Some(format!(
            "with no reference, answers were not checked: only {checked}"
        ));
    }
    let answers = count(unchecked, "answer");
    Some(format!(
        "the reference did not keep up, so {answers} not checked"
    ))
}

fn reference_crash(proof: &Proof) -> Option<String> {
    let crash = proof.reference_crash.as_ref()?;
    let answers = count(proof.unchecked_for_crashes, "answer");
    Some(format!("on large inputs {crash}; so {answers} not checked"))
}

fn out_of_time(proof: &Proof) -> Option<String> {
    if proof.ending != Some(Ending::OutOfTime) {
        return None;
    }
    let mut tried = count(proof.runs - proof.largest, "ordinary input");
    if proof.largest > 0 {
        tried += " and all the largest inputs";
    }
    Some(format!("it stopped at its time budget, after {tried}"))
}

fn only_repeats(outcome: &Outcome) -> Option<String> {
    let proof = &outcome.proof;
    if proof.ending != Some(Ending::OnlyRepeats) {
        return None;
    }
    let inputs = count(proof.distinct, "distinct input");
    if outcome.inputs.has_generator() && proof.distinct - proof.largest <= SUSPICIOUSLY_FEW {
        return Some(format!(
            "warning: only {inputs}; does the generator use its seed?"
        ));
    }
    Some(format!(
        "it ended after {inputs}, as only repeats came; that may not be all of them"
    ))
}

fn one_answer(outcome: &Outcome) -> Option<String> {
    let proof = &outcome.proof;
    if ran_all_inputs(outcome) {
        return None;
    }
    let (answer, times) = proof.nearly_only_answer()?;
    let advice = if outcome.inputs.description.is_some() {
        "add a line such as `sometimes sum(a) == 0` to the description"
    } else {
        "have the generator build such inputs, as `sometimes RULE` does in a description"
    };
    Some(format!(
        "{times} of {} inputs have the same answer, `{}`; if another answer takes a special input, {advice}",
        proof.runs,
        text::clip(answer, 20)
    ))
}

fn rejected_inputs(proof: &Proof) -> Option<String> {
    let reason = text::clip(proof.commonest_rejection()?, 160);
    let all = proof.filtered + proof.runs;
    let percent = 100.0 * proof.filtered as f64 / all as f64;
    Some(format!(
        "the validator filtered out {} of {} ({percent:.0}%), most often with: {reason}",
        proof.filtered,
        count(all, "input")
    ))
}

fn no_largest_input(outcome: &Outcome) -> Option<String> {
    let proof = &outcome.proof;
    if proof.filtered == 0 || proof.largest > 0 || ran_all_inputs(outcome) {
        return None;
    }
    Some("warning: none of the largest inputs was run".to_owned())
}

fn efficiency_tests(outcome: &Outcome) -> Option<String> {
    let proof = &outcome.proof;
    let growth = proof.growth.as_ref()?;
    if outcome.settings.site != Some(Site::Programmers) {
        return None;
    }
    Some(format!(
        "warning: its time grows {growth}, and Programmers' efficiency tests are stricter than this limit"
    ))
}

fn no_checked_build(outcome: &Outcome) -> Option<String> {
    if outcome.checks != Checks::Unavailable {
        return None;
    }
    let missed = "overflows and bad indexes were not looked for";
    Some(format!(
        "warning: the checked build does not work here, so {missed}"
    ))
}

fn extra_time(outcome: &Outcome) -> Option<String> {
    if !outcome.counts_on_extra_time {
        return None;
    }
    Some("it holds only if the page grants extra time".to_owned())
}

fn remark_on_shapes(outcome: &Outcome) -> Option<String> {
    let proof = &outcome.proof;
    if proof.largest == 0 {
        return None;
    }
    outcome
        .inputs
        .shapes
        .iter()
        .find_map(|shape| shape.remark.clone())
}
