//! Decides which of a package's accepted solutions to trust, and which answers to take from them.
//!
//! That a site accepted a solution does not make it right, and a wrong answer that is stored blames
//! every right solution after it. So each solution first runs on all cases. One that fails a case is
//! dropped, if another is left. A case gets an answer only where all that are left agree on it.

use std::path::{Path, PathBuf};

use super::answers::{Likeness, Standard};
use super::workshop::Workshop;
use crate::import::Import;
use crate::judging::{OrFinding, Verdict};
use crate::language::Program;
use crate::problem::cases::Case;
use crate::support::error::Result;

/// An accepted solution that builds.
pub struct Accepted {
    /// The name of its file in the package.
    pub original: String,
    pub program: Program,
}

/// What one accepted solution did on all cases.
struct Trial {
    original: String,
    /// For each case, the file with its output, or how it failed to give one.
    outputs: Vec<OrFinding<PathBuf>>,
    /// Why it is not to be trusted, as words that follow its name.
    fault: Option<String>,
    /// It spaces its output unlike the stored answers, so that output cannot become one.
    has_other_spacing: bool,
}

/// Whether the solutions settle the answer of a case.
enum Vote {
    Agreed(PathBuf),
    /// They do not, for this reason.
    Open(String),
}

/// Tries the solutions, and fills in the answers that they agree on. It gives the names of those
/// that are not to be imported.
pub fn consult(
    solutions: Vec<Accepted>,
    standard: &Standard,
    import: &mut Import,
    workshop: &mut Workshop,
) -> Result<Vec<String>> {
    let mut trials = Vec::new();
    for solution in solutions {
        trials.push(Trial::run(solution, &import.cases, standard, workshop)?);
    }
    blame_lone_crashes(&mut trials, &import.cases);

    let (faulty, trusted): (Vec<Trial>, Vec<Trial>) =
        trials.into_iter().partition(|trial| trial.fault.is_some());
    let mut dropped = Vec::new();
    for trial in faulty {
        let name = trial.original;
        let fault = trial.fault.unwrap_or_default();
        if trusted.is_empty() {
            import.remark(format!(
                "{name} {fault}; either it or that case is wrong, so no answers were computed"
            ));
        } else {
            import.remark(format!("{name} was left out: it {fault}"));
            dropped.push(name);
        }
    }
    if !trusted.is_empty() {
        fill_in_answers(&trusted, standard, import, workshop)?;
    }
    Ok(dropped)
}

impl Trial {
    /// Runs a solution on every case, and holds it against the answers that the package has.
    fn run(
        solution: Accepted,
        cases: &[Case],
        standard: &Standard,
        workshop: &mut Workshop,
    ) -> Result<Trial> {
        let mut trial = Trial {
            original: solution.original,
            outputs: Vec::new(),
            fault: None,
            has_other_spacing: false,
        };
        for case in cases {
            let output = workshop.run_on(&solution.program, &case.input)?;
            if let (Ok(output), Some(answer)) = (&output, &case.answer) {
                match standard.compare(&case.input, output, answer, workshop)? {
                    Likeness::OtherSpacing => trial.has_other_spacing = true,
                    Likeness::Different if standard.is_known() => {
                        trial.blame(format!("gives a wrong answer to {}", case.name));
                    }
                    Likeness::Different | Likeness::AsGood => {}
                }
            }
            trial.outputs.push(output);
        }
        Ok(trial)
    }

    /// Only the first fault is kept.
    fn blame(&mut self, fault: String) {
        self.fault.get_or_insert(fault);
    }
}

/// Blames a solution that crashes on a case which has an answer, or which another gets through.
/// Where all crash, the input is more likely at fault. Passing a limit is never a fault.
fn blame_lone_crashes(trials: &mut [Trial], cases: &[Case]) {
    for (index, case) in cases.iter().enumerate() {
        let one_got_through = trials.iter().any(|trial| trial.outputs[index].is_ok());
        if case.answer.is_none() && !one_got_through {
            continue;
        }
        for trial in trials.iter_mut() {
            if let Err(failure) = &trial.outputs[index]
                && failure.verdict == Verdict::Re
            {
                trial.blame(format!("crashes on {} ({})", case.name, failure.detail));
            }
        }
    }
}

fn fill_in_answers(
    trusted: &[Trial],
    standard: &Standard,
    import: &mut Import,
    workshop: &mut Workshop,
) -> Result<()> {
    for (index, case) in import.cases.iter_mut().enumerate() {
        if case.answer.is_some() {
            continue;
        }
        match vote(trusted, index, &case.input, standard, workshop)? {
            Vote::Agreed(answer) => case.answer = Some(answer),
            Vote::Open(reason) => {
                let remark = format!("{} has no answer: {reason}", case.name);
                import.remarks.push(remark);
            }
        }
    }
    Ok(())
}

/// Compares the outputs for the case at `index`. A solution that passed a limit has no say.
fn vote(
    trusted: &[Trial],
    index: usize,
    input: &Path,
    standard: &Standard,
    workshop: &mut Workshop,
) -> Result<Vote> {
    let mut voters = Vec::new();
    let mut last_failure = "";
    for trial in trusted {
        match &trial.outputs[index] {
            Ok(output) => voters.push((trial, output)),
            Err(failure) => last_failure = &failure.detail,
        }
    }
    if voters.is_empty() {
        let reason = format!("no accepted solution gave one ({last_failure})");
        return Ok(Vote::Open(reason));
    }
    let Some(&(author, answer)) = voters.iter().find(|(trial, _)| !trial.has_other_spacing) else {
        let reason = "the accepted output is spaced unlike the stored answers";
        return Ok(Vote::Open(reason.to_owned()));
    };

    // The author is among the voters, so that a checker sees its answer too.
    for (trial, output) in voters {
        let agrees = match standard.compare(input, output, answer, workshop)? {
            Likeness::AsGood => true,
            Likeness::OtherSpacing => trial.has_other_spacing,
            Likeness::Different => false,
        };
        if agrees {
            continue;
        }
        if output == answer {
            let reason = format!("the checker refuses that of {}", author.original);
            return Ok(Vote::Open(reason));
        }
        let reason = format!("{} and {} disagree", author.original, trial.original);
        return Ok(Vote::Open(reason));
    }
    Ok(Vote::Agreed(answer.clone()))
}
