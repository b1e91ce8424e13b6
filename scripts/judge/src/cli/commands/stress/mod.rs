//! `judge stress`

mod inputs;
mod options;

use crate::cli::syntax::{About, Given, Syntax};
use crate::cli::task::Task;
use crate::cli::{Call, flags, hunt};
use crate::judging::{Examiner, Finding, Trap, Verdict};
use crate::problem::cases::{self, Case};
use crate::problem::store::Sample;
use crate::process::Pool;
use crate::report::{Aftermath, Report};
use crate::stress::{self, Counterexample, Inquiry, Proof, Rig, Selection};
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

/// One call of `judge stress`.
struct Stress<'a> {
    task: &'a Task,
    options: Options,
    pool: Pool,
    report: Report,
}

fn run(call: Call, mut options: Options) -> Result<bool> {
    let task = Task::one(&call)?;
    let solution = task.solution()?;
    let builder = task.builder();
    if let Some(name) = &options.case {
        options.hunt.selection = Selection::Case(task.problem.case(name)?);
    }
    let cases = cases::list(&task.problem.cases)?;
    let mut report = Report::new(options.format);
    report.heading(&task.row(&solution), &[], task.extended_limits(&solution))?;
    let helpers = inputs::gather(&task, &cases, &options, &mut report)?;

    report.progress("compiling")?;
    let mut pool = Pool::new(call.jobs);
    let examiner = match Examiner::prepare(task.entry(&solution, &builder), &mut pool)? {
        Ok(examiner) => examiner,
        Err(finding) => return did_not_build(*finding, &options, &mut report),
    };
    report.compiled(&examiner.program)?;
    let rig = match hunt::build_rig(&examiner, helpers, &options.hunt, &mut pool, &mut report)? {
        Ok(rig) => rig,
        Err(finding) => return did_not_build(*finding, &options, &mut report),
    };
    let mut stress = Stress {
        task: &task,
        options,
        pool,
        report,
    };
    stress.hunt(rig, &cases)
}

fn did_not_build(finding: Finding, options: &Options, report: &mut Report) -> Result<bool> {
    let after = Aftermath {
        seed: options.hunt.seed,
        ..Aftermath::default()
    };
    report.hunt_failed(
        &Proof::default(),
        &Counterexample::without_input(finding),
        &after,
    )?;
    Ok(false)
}

impl Stress<'_> {
    fn hunt(&mut self, mut rig: Rig, cases: &[Case]) -> Result<bool> {
        let Stress {
            options,
            pool,
            report,
            ..
        } = self;
        let is_whole_hunt =
            options.hunt.selection == Selection::AllSizes && options.hunt.only.is_none();
        let inquiry = if is_whole_hunt {
            Inquiry::Everything
        } else {
            Inquiry::HelpersOnly
        };
        if let Some(found) = hunt::check_on_cases(&mut rig, cases, inquiry, pool, report)? {
            self.conclude(&rig, &Proof::default(), found)?;
            return Ok(false);
        }

        let progress = |done| report.progress(format_args!("{done} runs"));
        let mut hunted = stress::hunt(&rig, &options.hunt, pool, progress)?;
        let Some(found) = hunted.found.take().or_else(|| hunted.nothing_was_legal()) else {
            report.hunt_passed(&rig, &hunted.proof, options.hunt.seed)?;
            return Ok(true);
        };
        self.conclude(&rig, &hunted.proof, found)?;
        Ok(false)
    }

    /// Shrinks a failure, saves it, and reports it.
    fn conclude(&mut self, rig: &Rig, proof: &Proof, mut found: Counterexample) -> Result<()> {
        let Stress {
            task,
            options,
            pool,
            report,
        } = self;
        if found.blames_solution() {
            report.hunt_met(&found)?;
        }
        let progress = |bytes| report.progress(format_args!("shrinking: {bytes} bytes"));
        stress::refine(rig, &options.hunt, &mut found, pool.keeper()?, progress)?;

        let mut after = hunt::aftermath(&task.problem, rig, &found, options.hunt.seed);
        let mut saving = Ok(());
        if found.blames_solution() && !found.is_about_size() && !options.no_save {
            saving = save(task, rig, &found, &mut after);
        }
        if let Some(origin) = &found.origin {
            after
                .commands
                .push(("replay", replay_line(task, options, origin.run)));
        }
        // The counter-example is shown even if it could not be saved.
        report.hunt_failed(proof, &found, &after)?;
        saving
    }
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
fn save(task: &Task, rig: &Rig, found: &Counterexample, after: &mut Aftermath) -> Result<()> {
    if !after.unread.is_empty() {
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
    let stored = task.problem.save(&sample)?;
    after.saving = stored.refusal();
    if after.saving.is_none() {
        after.saving = Some(files::from_here(&stored.input) + remark_on_answer(rig, found));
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

fn remark_on_answer(rig: &Rig, found: &Counterexample) -> &'static str {
    if found.has_loose_answer {
        return ", without an answer, as the reference's spacing cannot be trusted";
    }
    if found.expected.is_some() || !rig.examiner.needs_answer() {
        return "";
    }
    if rig.has_reference() {
        return ", without an answer, as the reference gave none in time";
    }
    ", without an answer, as there is no reference"
}
