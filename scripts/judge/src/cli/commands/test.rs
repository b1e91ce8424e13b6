//! `judge test`

use std::collections::HashSet;
use std::path::PathBuf;

use crate::cli::suite::Suite;
use crate::cli::syntax::{About, Flag, Syntax, set};
use crate::cli::task::Task;
use crate::cli::watch::Watch;
use crate::cli::{Call, flags};
use crate::problem::cases::Case;
use crate::problem::find_case;
use crate::report::{self, Report, Row, Tally};
use crate::support::error::{Error, Result, fail};
use crate::support::text;

#[derive(Default)]
pub struct Options {
    cases: Vec<String>,
    verbose: bool,
    watch: bool,
    json: bool,
}

pub static SYNTAX: Syntax<Options> = Syntax {
    about: About {
        name: "test",
        summary: "Judge problems on their cases; all of them if none is named.",
        usage: &[
            "[test] [PROBLEM...] [FLAGS]",
            "test --cases DIR (--source FILE | -- COMMAND [ARG...])",
        ],
        example: "test lights --case 1",
    },
    words: 0..=usize::MAX,
    flags: &[
        Flag(
            "case NAME",
            "run only this case; may be repeated",
            |o, given| {
                o.cases.push(given.text.to_owned());
                Ok(())
            },
        ),
        Flag(
            "verbose",
            "(or -v) show each case's output and stderr",
            |o, _| set(&mut o.verbose, true),
        ),
        Flag(
            "watch",
            "run again on every change, failures first",
            |o, _| set(&mut o.watch, true),
        ),
        Flag("json", "print one JSON object a case", |o, _| {
            set(&mut o.json, true)
        }),
    ],
    shared: flags::JUDGING,
    run,
};

fn run(call: Call, options: Options) -> Result<bool> {
    let (mut watch, mut failed) = (Watch::default(), Vec::new());
    loop {
        let before = watch.before_round();
        match judge_all(&call, &options, &failed, &mut watch) {
            // With nothing to watch, no change could mend it.
            round if !options.watch || watch.files.is_empty() => {
                return round.map(|tally| tally.all_passed());
            }
            Ok(tally) => {
                // What failed before a compile error is still worth trying first.
                let compiled = tally.failed.iter().all(|(row, _)| row.case.is_some());
                failed.retain(|_| !compiled);
                failed.extend(tally.failed.into_iter().map(|(row, _)| row));
            }
            Err(Error::Message(message)) => report::error(&message),
            Err(stopped) => return Err(stopped),
        }
        Report::new(options.json).say("Waiting for a change; Ctrl-C ends.\n")?;
        watch.wait(before)?;
    }
}

/// Judges the problems and cases in `failed` first, and adds all that it depends on to `watch`.
fn judge_all(call: &Call, options: &Options, failed: &[Row], watch: &mut Watch) -> Result<Tally> {
    let tasks = Task::all(call)?;
    let (alone, mut broken) = (tasks.len() == 1, 0);
    let mut set_aside = |error: Error| match error {
        Error::Message(message) if !alone => {
            broken += 1;
            report::error(&message);
            Ok(())
        }
        error => Err(error),
    };
    let mut plan = Vec::new();
    for task in tasks {
        let planned = task.and_then(|task| {
            watch.files.extend(
                task.problem
                    .file("Cargo.toml")
                    .into_iter()
                    .chain(task.problem.source())
                    .chain(task.ports()),
            );
            watch.files.extend(
                call.command
                    .iter()
                    .map(PathBuf::from)
                    .filter(|path| path.is_file()),
            );
            watch.case_folders.push(task.problem.cases.clone());
            Ok((task.problem.cases()?, task))
        });
        planned
            .map(|planned| plan.push(planned))
            .or_else(&mut set_aside)?;
    }
    keep_only(&options.cases, &mut plan)?;
    plan.sort_by_key(|(_, task)| failed.iter().all(|row| row.problem != task.problem.name));

    let mut suite = Suite::new(Report::new(options.json), call.jobs);
    suite.report.verbose = options.verbose;
    for (mut cases, task) in plan {
        let failed = failed.iter().filter(|row| row.problem == task.problem.name);
        let failed: HashSet<&String> = failed.filter_map(|row| row.case.as_ref()).collect();
        cases.sort_by_key(|case| !failed.contains(&case.name));
        judge_one(&task, &cases, &mut suite, watch).or_else(&mut set_aside)?;
    }
    suite.report.summary(&suite.tally)?;
    if broken > 0 {
        return fail(format!(
            "{} could not be judged; see above",
            text::count(broken, "problem")
        ));
    }
    Ok(suite.tally)
}

fn judge_one(task: &Task, cases: &[Case], suite: &mut Suite, watch: &mut Watch) -> Result<()> {
    let builder = task.builder();
    let ports = task.ports().into_iter().map(|port| task.read(&port));
    for (index, solution) in std::iter::once(task.solution()).chain(ports).enumerate() {
        let solution = solution?;
        let row = task.row(&solution);
        // A port is skipped where its language is not installed.
        if let Some(Err(reason)) = solution
            .language()
            .filter(|_| index > 0)
            .map(|language| language.compiler.find())
        {
            suite.tally.skipped += 1;
            suite.report.skipped(&row, &reason)?;
            continue;
        }
        let rerun = |case: &Case| task.again("test", &["--case", &case.name]);
        let judged = suite.judge(task, &row, task.entry(&solution, &builder), cases, rerun);
        watch.files.extend(builder.files_read());
        judged?;
    }
    suite.note_subfolders(task, cases)
}

/// Leaves the cases that `--case` names, if it names any.
fn keep_only(typed: &[String], plan: &mut Vec<(Vec<Case>, Task)>) -> Result<()> {
    let all: Vec<&Case> = plan.iter().flat_map(|(cases, _)| cases).collect();
    let wanted = typed
        .iter()
        .map(|typed| Ok(find_case(typed, &all)?.name.clone()))
        .collect::<Result<Vec<_>>>()?;
    for (cases, _) in plan.iter_mut() {
        cases.retain(|case| wanted.is_empty() || wanted.contains(&case.name));
    }
    plan.retain(|(cases, _)| !cases.is_empty());
    Ok(())
}
