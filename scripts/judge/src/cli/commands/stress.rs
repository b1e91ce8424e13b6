//! `judge stress`

use std::path::PathBuf;

use crate::cli::syntax::{About, Flag, Syntax, set};
use crate::cli::task::Task;
use crate::cli::{Call, flags, hunt};
use crate::judging::{Examiner, Finding, Trap, Verdict};
use crate::problem::store::{self, Sample};
use crate::problem::{HelperKind, Problem, cases};
use crate::process::Pool;
use crate::report::{Aftermath, Report};
use crate::stress::{self, Counterexample, Helpers, Plan, Proof, Rig};
use crate::support::error::{Result, fail};
use crate::support::files;

#[derive(Default)]
pub struct Options {
    plan: Plan,
    case: Option<String>,
    spec: Option<PathBuf>,
    generator: Option<PathBuf>,
    validator: Option<PathBuf>,
    reference: Option<PathBuf>,
    no_save: bool,
    json: bool,
}

const MAX_RUNS: u64 = 1_000_000_000;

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
    flags: &[
        Flag(
            "runs N",
            "how many inputs to try; default 1000",
            |o, given| set(&mut o.plan.runs, given.count(MAX_RUNS)?),
        ),
        Flag("seed N", "which inputs to try; default 1", |o, given| {
            set(&mut o.plan.seed, given.number(0..=u64::MAX)?)
        }),
        Flag(
            "max-size N",
            "of the inputs before the largest, 1 to 100",
            |o, given| set(&mut o.plan.max_size, given.count(100)?),
        ),
        Flag("largest", "try only the largest inputs", |o, _| {
            set(&mut o.plan.only_largest, true)
        }),
        Flag(
            "only N",
            "try only that run, and wait for the reference",
            |o, given| set(&mut o.plan.only, given.count(MAX_RUNS)?),
        ),
        Flag("case NAME", "shrink this case, which fails", |o, given| {
            set(&mut o.case, given.text.to_owned())
        }),
        Flag("no-save", "do not add the input to the cases", |o, _| {
            set(&mut o.no_save, true)
        }),
        Flag("spec FILE", "describes the legal inputs", |o, given| {
            set(&mut o.spec, given.path())
        }),
        Flag(
            "generator FILE",
            "prints an input: generate SEED SIZE",
            |o, given| set(&mut o.generator, given.path()),
        ),
        Flag("validator FILE", "exits 0 on a legal input", |o, given| {
            set(&mut o.validator, given.path())
        }),
        Flag("reference FILE", "a slow, sure solution", |o, given| {
            set(&mut o.reference, given.path())
        }),
        Flag("json", "print one JSON object", |o, _| {
            set(&mut o.json, true)
        }),
    ],
    shared: flags::JUDGING,
    run,
};

fn run(call: Call, mut options: Options) -> Result<bool> {
    let task = Task::one(&call)?;
    let (problem, solution, builder) = (&task.problem, task.solution()?, task.builder());
    let (mut pool, mut report) = (Pool::new(call.jobs), Report::new(options.json));
    options.plan.case = options
        .case
        .as_ref()
        .map(|name| problem.case(name))
        .transpose()?;
    let (plan, mut after) = (
        &options.plan,
        Aftermath {
            seed: options.plan.seed,
            ..Aftermath::default()
        },
    );
    report.heading(&task.row(&solution), &[], task.extended_limits(&solution))?;
    let helpers = helpers(&options, problem, &mut report)?;

    let unbuilt = |finding: Box<Finding>, report: &mut Report| {
        report
            .hunt_failed(&Proof::default(), &mut (*finding).into(), &after)
            .map(|()| false)
    };
    report.progress("compiling")?;
    let examiner = match Examiner::prepare(task.entry(&solution, &builder), &mut pool)? {
        Ok(examiner) => examiner,
        Err(finding) => return unbuilt(finding, &mut report),
    };
    report.compiled(&examiner.program)?;
    let progress = |done, all| report.progress(format_args!("compiling: {done} of {all} programs"));
    let rig = match Rig::prepare(&examiner, helpers, &mut pool, progress)? {
        Ok(rig) => rig,
        Err(finding) => return unbuilt(finding, &mut report),
    };
    let progress = |done, all| report.progress(format_args!("{done} of {all} runs"));
    let (proof, found) = stress::hunt(&rig, plan, &mut pool, progress)?;
    let Some(mut found) = found else {
        return report.hunt_passed(&rig, &proof, plan.seed).map(|()| true);
    };

    let is_kept = found.finding.verdict != Verdict::Je && !found.is_about_size();
    if is_kept {
        let progress = |bytes| report.progress(format_args!("shrinking: {bytes} bytes"));
        stress::shrink(&rig, &mut found, pool.keeper()?, progress)?;
    } else if found.is_about_size() {
        report.progress("measuring how it grows")?;
        stress::growth(&rig, &mut found, pool.keeper()?)?;
    }
    after.notes = hunt::origin_notes(problem, &rig, &found);
    // The counter-example is shown even if it cannot be saved.
    let saving = if is_kept && !options.no_save {
        save(&task, &rig, &found, &mut after)
    } else {
        Ok(())
    };
    after.notes.extend(
        found
            .origin
            .as_ref()
            .map(|(run, _)| ("replay", task.again("stress", &options.replay(*run)))),
    );
    report
        .hunt_failed(&proof, &mut found, &after)
        .and(saving)
        .map(|()| false)
}

fn helpers(options: &Options, problem: &Problem, report: &mut Report) -> Result<Helpers> {
    let (validator, reference) = (options.validator.clone(), options.reference.clone());
    let mut helpers = Helpers {
        validator,
        reference,
        ..Helpers::default()
    };
    hunt::fill_in(&mut helpers, problem, report)?;
    if let Some(path) = options.spec.clone().or(problem.existing_description()) {
        let description = hunt::read_description(path, problem.settings.style())??;
        if let Some(misfit) = description.first_misfit(&cases::list(&problem.cases)?)? {
            let cause = "The case does not fit the description: one of them is wrong.";
            return fail(format!("{misfit}\n{cause}"));
        }
        helpers.description = Some(description);
    }
    if options.case.is_some() {
        return Ok(Helpers {
            large: Vec::new(),
            ..helpers
        });
    } else if !options.plan.only_largest {
        let given = options.generator.clone().map(|path| Ok(vec![path]));
        helpers.generators =
            given.unwrap_or_else(|| hunt::own_helpers(problem, HelperKind::Generator, report))?;
    }
    if helpers.description.is_some() || !helpers.generators.is_empty() || !helpers.large.is_empty()
    {
        return Ok(helpers);
    }
    let lack = if options.plan.only_largest {
        "--largest needs a description"
    } else {
        "no description and no generator"
    };
    fail(match problem.folder {
        Some(_) => format!("{lack}; draft one with: judge describe {}", problem.name),
        None => format!("{lack}; give --spec FILE, or --generator FILE"),
    })
}

fn save(task: &Task, rig: &Rig, found: &Counterexample, after: &mut Aftermath) -> Result<()> {
    let (input, answer) = (
        found.input.clone().unwrap_or_default(),
        found.expected.clone(),
    );
    let remark = match (&answer, rig.has_reference()) {
        (None, true) => ", without an answer, as the reference gave none in time",
        (None, false) if rig.examiner.needs_answer() => {
            ", without an answer, as there is no reference"
        }
        _ => "",
    };
    // With the right answer, only the checked build fails on it.
    let command = if answer.is_some()
        && found.finding.verdict == Verdict::Re
        && matches!(found.finding.trap, Some(Trap::Undefined(_)))
    {
        "run"
    } else {
        "test"
    };
    let (name, saved) = store::save(
        &task.problem,
        &Sample {
            name: Some("stress".to_owned()),
            input,
            answer,
        },
    )?;
    let note = saved
        .as_ref()
        .map_or_else(String::clone, |path| files::from_here(path) + remark);
    after.notes.extend([
        ("saved", note),
        ("rerun", task.again(command, &["--case", &name])),
    ]);
    after.saved = saved.ok();
    Ok(())
}

impl Options {
    /// The flags that make this run again, and no other.
    fn replay(&self, run: usize) -> Vec<String> {
        let (plan, usual) = (&self.plan, Plan::default());
        let path = |path: &Option<PathBuf>| path.as_deref().map(files::text_of);
        let is_generated = self.case.is_none();
        let values = [
            ("--spec", path(&self.spec)),
            ("--generator", path(&self.generator)),
            ("--validator", path(&self.validator)),
            ("--reference", path(&self.reference)),
            ("--case", self.case.clone()),
            (
                "--runs",
                (plan.runs != usual.runs).then(|| plan.runs.to_string()),
            ),
            (
                "--max-size",
                (plan.max_size != usual.max_size).then(|| plan.max_size.to_string()),
            ),
            ("--seed", is_generated.then(|| plan.seed.to_string())),
            ("--only", is_generated.then(|| run.to_string())),
        ];
        let values = values
            .into_iter()
            .filter_map(|(flag, value)| Some([flag.to_owned(), value?]))
            .flatten();
        let switches = [
            ("--largest", plan.only_largest),
            ("--no-save", self.no_save),
        ];
        values
            .chain(
                switches
                    .into_iter()
                    .filter(|(_, on)| *on)
                    .map(|(flag, _)| flag.to_owned()),
            )
            .collect()
    }
}
