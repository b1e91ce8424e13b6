//! `judge stress`

mod inputs;
mod options;

use std::path::Path;

use crate::cli::syntax::{About, Given, Syntax};
use crate::cli::task::Task;
use crate::cli::{Call, flags, judge_line};
use crate::judging::{Examiner, Trap, Verdict};
use crate::language::Style;
use crate::problem::store::{self, Sample};
use crate::problem::{Problem, cases};
use crate::process::Pool;
use crate::report::{self, FollowUp, Report};
use crate::stress::{self, Counterexample, Ending, Outcome, Selection, Source};
use crate::support::error::Result;
use crate::support::files;
use options::Options;

pub static SYNTAX: Syntax<Options> = Syntax {
    about: About {
        name: "stress",
        summary: "Find an input on which a solution fails, shrink it, and save it as a case.",
        usage: &[
            "stress [PROBLEM] [FLAGS]",
            "stress --cases DIR (--source FILE | -- COMMAND) (--spec FILE | --generator FILE) [FLAGS]",
        ],
        example: "stress forklift --source attempt.rs --runs 5000",
    },
    words: 0..=1,
    takes_command: true,
    flags: options::FLAGS,
    shared: flags::JUDGING,
    run,
};

fn run(call: Call, mut options: Options) -> Result<bool> {
    let task = Task::one(&call)?;
    let solution = task.solution()?;
    let builder = task.builder();
    if let Some(name) = &options.case {
        options.hunt.selection = Selection::Case(task.problem.case(name)?);
    }
    let cases = cases::list(&task.problem.cases)?;
    let mut report = Report::new(options.format);
    report.begin(&task.row(&solution), task.extended_limits(&solution))?;
    let helpers = inputs::gather(&task, &cases, &options, &mut report)?;

    report.progress("compiling")?;
    let mut pool = Pool::new(call.jobs);
    let entry = task.entry(&solution, &builder);
    let outcome = match Examiner::prepare_with_checks(entry, &mut pool)? {
        Ok(examiner) => {
            report.compiled(&examiner.program)?;
            let hunt = &options.hunt;
            stress::run(
                &examiner,
                &examiner,
                helpers,
                &cases,
                hunt,
                &mut pool,
                &mut report,
            )?
        }
        Err(finding) => Outcome::unbuilt(*finding, &task.problem.settings),
    };

    let mut after = FollowUp {
        seed: options.hunt.seed,
        print_command: print_command(&task.problem, &outcome),
        ..FollowUp::default()
    };
    let mut saving = Ok(());
    match &outcome.failure {
        None => after.commands = ways_on(&task, &outcome, &options),
        Some(found) => {
            if found.blames_solution() && !found.is_about_size() && !options.no_save {
                saving = save(&task, &outcome, found, &mut after);
            }
            if let Some(origin) = &found.origin {
                let replay = replay_line(&task, &options, origin.run);
                after.commands.push(("replay", replay));
            }
        }
    }
    // The counter-example is shown even if it could not be saved.
    report::stress_outcome(&mut report, &outcome, &after)?;
    saving?;
    Ok(outcome.failure.is_none())
}

/// The commands that would make a pass worth more.
fn ways_on(task: &Task, outcome: &Outcome, options: &Options) -> Vec<(&'static str, String)> {
    let mut commands = Vec::new();
    if outcome.verdict() == Verdict::Ran {
        let missing = if outcome.settings.lacks_checker() {
            "checker"
        } else {
            "reference"
        };
        let command = match task.ask_line() {
            Some(ask) => format!("to get a {missing}: {ask}"),
            None => format!("give a {missing} with --{missing} FILE"),
        };
        commands.push(("next", command));
    }
    if outcome.proof.ending == Some(Ending::OutOfTime) {
        let all_runs = Given {
            name: "runs",
            text: stress::DEFAULT_RUNS.to_string(),
        };
        let mut changes = vec![all_runs];
        // With another seed, no time goes into the inputs that have passed.
        if !outcome.inputs.are_all_listed() {
            changes.push(Given {
                name: "seed",
                text: options.hunt.seed.wrapping_add(1).to_string(),
            });
        }
        commands.push(("go on", task.replay("stress", &changes)));
    }
    commands
}

/// The command that prints the failing input, if that is one of the description's as it was made.
pub fn print_command(problem: &Problem, outcome: &Outcome) -> Option<String> {
    let found = outcome.failure.as_ref()?;
    let description = outcome.inputs.description.as_ref()?;
    match *found.source()? {
        Source::Description { seed, size } if !found.was_shrunk() => {
            Some(generate_line(problem, &description.path, seed, size))
        }
        _ => None,
    }
}

fn generate_line(problem: &Problem, description: &Path, seed: u64, size: usize) -> String {
    let mut words = vec!["generate".to_owned()];
    if problem.description().as_deref() == Some(description) {
        words.push(problem.name.clone());
    } else {
        words.push("--spec".to_owned());
        words.push(files::text_of(description));
        if problem.settings.style() == Style::Function {
            words.push("--style=function".to_owned());
        }
    }
    words.extend(["--seed".to_owned(), seed.to_string()]);
    words.extend(["--size".to_owned(), size.to_string()]);
    judge_line(&words)
}

/// The command that makes one run again, and no other. A stored case has no run.
fn replay_line(task: &Task, options: &Options, run: Option<usize>) -> String {
    let mut changes = vec![Given {
        name: "seed",
        text: options.hunt.seed.to_string(),
    }];
    if let Some(run) = run {
        changes.push(Given {
            name: "only",
            text: run.to_string(),
        });
    }
    task.replay("stress", &changes)
}

/// Adds a counter-example to the cases, and says in `after` what came of that.
fn save(
    task: &Task,
    outcome: &Outcome,
    found: &Counterexample,
    after: &mut FollowUp,
) -> Result<()> {
    if !outcome.unread().is_empty() {
        after.saving =
            Some("no: while the description has unread lines, it may be illegal".to_owned());
        return Ok(());
    }
    let sample = Sample {
        name: Some("stress".to_owned()),
        input: found.input.clone().unwrap_or_default(),
        answer: if found.has_loose_answer {
            None
        } else {
            found.expected.clone()
        },
    };
    let stored = store::save(&task.problem, &sample)?;
    after.saving = stored.refusal();
    if after.saving.is_none() {
        after.saving = Some(files::from_here(&stored.input) + remark_on_answer(outcome, found));
        after.saved = Some(stored.input);
    }
    // With the right answer, only the checked build fails on it, and `run` is what uses that.
    let needs_checks = sample.answer.is_some()
        && found.finding.verdict == Verdict::Re
        && matches!(found.finding.trap, Some(Trap::Undefined(_)));
    let command = if needs_checks { "run" } else { "test" };
    after
        .commands
        .push(("rerun", task.again(command, &["--case", &stored.name])));
    Ok(())
}

fn remark_on_answer(outcome: &Outcome, found: &Counterexample) -> &'static str {
    if found.has_loose_answer {
        return ", without an answer, as the reference's spacing cannot be trusted";
    }
    if found.expected.is_some() || outcome.settings.interactor.is_some() {
        return "";
    }
    if found.reference_fault.is_some() {
        return ", without an answer, as the reference's cannot be believed";
    }
    if outcome.settings.lacks_checker() {
        return ", without an answer, as the problem has a special judge and no checker";
    }
    if outcome.has_reference {
        return ", without an answer, as the reference gave none in time";
    }
    ", without an answer, as there is no reference"
}
