//! The report of a hunt that met no failure: what it proved, and where that is less than it seems.

use super::cases::{kilobytes, milliseconds};
use super::{Report, input_name};
use crate::judging::Verdict;
use crate::language::Site;
use crate::stress::{Ending, Proof, Rig};
use crate::support::error::Result;
use crate::support::files::MB;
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

impl Report {
    pub fn hunt_passed(&mut self, rig: &Rig, proof: &Proof, seed: u64) -> Result<()> {
        let caveats = caveats(rig, proof);
        if self.json.is_some() {
            self.print_json(Value::object(json_fields(Verdict::Ac, proof)))?;
            for caveat in caveats {
                self.say(caveat)?;
            }
            return Ok(());
        }
        let screen = &self.screen;
        let verdict = screen.verdict(Verdict::Ac);
        let mut shown = format!(
            "  {verdict}  {} passed; {}\n",
            count(proof.runs, "run"),
            worth(proof)
        );
        shown += &screen.labelled("inputs", &inputs_line(rig, proof, seed));
        if let Some(line) = time_line(rig, proof) {
            shown += &screen.labelled("time", &line);
        }
        if let Some(line) = memory_line(rig, proof) {
            shown += &screen.labelled("memory", &line);
        }
        let caveats: Vec<String> = caveats.iter().map(visible).collect();
        shown += &screen.section("note", &caveats);
        self.screen.print(&shown)
    }
}

/// How many answers were checked, and up to what size.
fn worth(proof: &Proof) -> String {
    if proof.compared == 0 {
        return "0 answers checked".to_owned();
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
    format!("{answers} checked, up to {size}")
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

fn ran_all_inputs(rig: &Rig, proof: &Proof) -> bool {
    rig.lists_all_inputs() && proof.ending == Some(Ending::RanOut)
}

fn inputs_line(rig: &Rig, proof: &Proof, seed: u64) -> String {
    let distinct = proof.distinct;
    if ran_all_inputs(rig, proof) {
        return format!("{distinct} distinct, which is all the legal inputs");
    }
    if proof.largest == 0 {
        return format!("{distinct} distinct, from seed {seed}");
    }
    let largest = proof.largest;
    format!("{distinct} distinct, {largest} at the limits, from seed {seed}")
}

fn time_line(rig: &Rig, proof: &Proof) -> Option<String> {
    let worst = proof.worst_time.as_ref()?;
    let mut line = format!(
        "{} of {} ms, on {}",
        worst.value.as_millis(),
        rig.examiner.limits.cpu.as_millis(),
        input_name(rig, &worst.on)
    );
    if let Some(growth) = &proof.growth {
        line += &format!("; {growth}");
    }
    Some(line)
}

fn memory_line(rig: &Rig, proof: &Proof) -> Option<String> {
    let worst = proof.worst_memory.as_ref()?;
    Some(format!(
        "{:.1} of {} MB, on {}",
        worst.value as f64 / MB as f64,
        rig.examiner.limits.memory / MB,
        input_name(rig, &worst.on)
    ))
}

/// Where a pass proves less than it seems to.
fn caveats(rig: &Rig, proof: &Proof) -> Vec<String> {
    let caveats = [
        unchecked_answers(rig, proof),
        reference_crash(proof),
        only_repeats(rig, proof),
        one_answer(rig, proof),
        rejected_inputs(proof),
        no_largest_input(rig, proof),
        efficiency_tests(rig, proof),
        no_sanitizers(rig),
        remark_on_shapes(rig, proof),
    ];
    caveats.into_iter().flatten().collect()
}

fn unchecked_answers(rig: &Rig, proof: &Proof) -> Option<String> {
    let unchecked = proof.runs - proof.compared - proof.unchecked_for_crashes;
    if unchecked == 0 {
        return None;
    }
    if !rig.has_reference() {
        let checked = "only crashes, overflows and limits";
        return Some(format!(
            "with no reference, answers were not checked: {checked}"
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

fn only_repeats(rig: &Rig, proof: &Proof) -> Option<String> {
    if proof.ending != Some(Ending::OnlyRepeats) {
        return None;
    }
    let inputs = count(proof.distinct, "distinct input");
    if !rig.generators.is_empty() && proof.distinct - proof.largest <= SUSPICIOUSLY_FEW {
        return Some(format!(
            "warning: only {inputs}; does the generator use its seed?"
        ));
    }
    Some(format!(
        "it ended after {inputs}, as only repeats came; that may not be all of them"
    ))
}

fn one_answer(rig: &Rig, proof: &Proof) -> Option<String> {
    if ran_all_inputs(rig, proof) {
        return None;
    }
    let (answer, times) = proof.nearly_only_answer()?;
    let advice = if rig.generators.is_empty() {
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

fn no_largest_input(rig: &Rig, proof: &Proof) -> Option<String> {
    if proof.filtered == 0 || proof.largest > 0 || ran_all_inputs(rig, proof) {
        return None;
    }
    Some("warning: none of the largest inputs was run".to_owned())
}

fn efficiency_tests(rig: &Rig, proof: &Proof) -> Option<String> {
    let growth = proof.growth.as_ref()?;
    if rig.examiner.entry.settings.site != Some(Site::Programmers) {
        return None;
    }
    Some(format!(
        "warning: its time grows {growth}, and Programmers' efficiency tests are stricter than this limit"
    ))
}

fn no_sanitizers(rig: &Rig) -> Option<String> {
    if !rig.native.checks_failed() {
        return None;
    }
    let missed = "overflows and bad indexes were not looked for";
    Some(format!("warning: sanitizers do not link here, so {missed}"))
}

fn remark_on_shapes(rig: &Rig, proof: &Proof) -> Option<String> {
    if proof.largest == 0 {
        return None;
    }
    rig.shapes.iter().find_map(|shape| shape.remark.clone())
}
