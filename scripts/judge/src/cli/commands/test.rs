//! `judge test`

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::cli::call::Call;
use crate::cli::flags;
use crate::cli::suite::Suite;
use crate::cli::syntax::{About, Flag, Syntax};
use crate::cli::task::Task;
use crate::cli::watch::Watch;
use crate::judging::Solution;
use crate::problem::cases::Case;
use crate::problem::find_case;
use crate::report::{self, Format, Report, Row, Tally, Verbosity};
use crate::support::error::{Error, Result, fail};
use crate::support::text;

#[derive(Default)]
pub struct Options {
    cases: Vec<String>,
    verbosity: Verbosity,
    watch: bool,
    format: Format,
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
    takes_command: true,
    flags: FLAGS,
    shared: flags::JUDGING,
    run,
};

const FLAGS: &[Flag<Options>] = &[
    Flag::value(
        "case",
        "NAME",
        "run only this case; may be repeated",
        |options, given| {
            options.cases.push(given.text.clone());
            Ok(())
        },
    ),
    Flag::<Options>::switch("verbose", "show each case's output and stderr", |options| {
        options.verbosity = Verbosity::EveryCase;
    })
    .or_short('v'),
    Flag::switch(
        "watch",
        "run again on every change, failures first",
        |options| {
            options.watch = true;
        },
    ),
    Flag::switch("json", "print one JSON object a case", |options| {
        options.format = Format::Json;
    }),
];

/// A problem, and the cases that it is to be judged on.
struct Assignment {
    task: Task,
    cases: Vec<Case>,
    /// Its own solution is an untouched scaffold, so only its ports are judged.
    is_only_ports: bool,
}

/// Keeps one broken problem from stopping the others.
struct Breakage {
    is_only_problem: bool,
    broken: usize,
}

impl Breakage {
    /// Reports the error and goes on, unless there is nothing to go on with.
    fn set_aside(&mut self, error: Error) -> Result<()> {
        match error {
            Error::Message(message) if !self.is_only_problem => {
                self.broken += 1;
                report::error(&message);
                Ok(())
            }
            error => Err(error),
        }
    }
}

fn run(call: Call, options: Options) -> Result<bool> {
    let mut watch = Watch::default();
    let mut failed: Vec<Row> = Vec::new();
    loop {
        let before = watch.before_round();
        let round = judge_all(&call, &options, &failed, &mut watch);
        // With nothing to watch, no change could mend a failure.
        if !options.watch || watch.files.is_empty() {
            return Ok(round?.failed.is_empty());
        }
        match round {
            Ok(tally) => {
                // What failed before a compile error is still worth trying first.
                let has_compiled = tally.failed.iter().all(|(row, _)| row.case.is_some());
                if has_compiled {
                    failed.clear();
                }
                failed.extend(tally.failed.into_iter().map(|(row, _)| row));
            }
            Err(Error::Message(message)) => report::error(&message),
            Err(Error::Stopped) => return Err(Error::Stopped),
        }
        let mut report = Report::new(options.format);
        report.say("Waiting for a change; Ctrl-C ends.\n")?;
        watch.wait(&before)?;
        report.divider(SystemTime::now())?;
    }
}

/// One round. It judges the problems and cases in `failed` first, and adds all that it depends on
/// to `watch`.
fn judge_all(call: &Call, options: &Options, failed: &[Row], watch: &mut Watch) -> Result<Tally> {
    let tasks = Task::all(call)?;
    let mut breakage = Breakage {
        is_only_problem: tasks.len() == 1,
        broken: 0,
    };
    let mut assignments = Vec::new();
    let mut not_started = 0;
    for task in tasks {
        match task.and_then(|task| assign(task, call, watch)) {
            Ok(Some(assignment)) => assignments.push(assignment),
            Ok(None) => not_started += 1,
            Err(error) => breakage.set_aside(error)?,
        }
    }
    keep_only(&options.cases, &mut assignments)?;
    put_first(failed, &mut assignments);

    let mut suite = Suite::new(Report::new(options.format), call.jobs);
    suite.tally.not_started = not_started;
    suite.verbosity = options.verbosity;
    for assignment in &assignments {
        if let Err(error) = judge_problem(assignment, &mut suite, watch) {
            breakage.set_aside(error)?;
        }
    }
    suite.summary()?;
    if breakage.broken > 0 {
        let problems = text::count(breakage.broken, "problem");
        return fail(format!("{problems} could not be judged; see above"));
    }
    Ok(suite.tally)
}

/// Lists a task's cases. Its files are watched even if that fails. Gives None for a problem that
/// was not named, and is not started.
fn assign(task: Task, call: &Call, watch: &mut Watch) -> Result<Option<Assignment>> {
    let problem = &task.problem;
    let own_files = [problem.file("Cargo.toml"), problem.source()];
    watch.files.extend(own_files.into_iter().flatten());
    watch.files.extend(task.ports());
    for word in &call.command {
        if Path::new(word).is_file() {
            watch.files.insert(PathBuf::from(word));
        }
    }
    watch.case_folders.insert(problem.cases.clone());
    let is_only_ports = call.words.is_empty() && task.is_untouched();
    if is_only_ports && task.ports().is_empty() {
        return Ok(None);
    }
    let cases = problem.cases()?;
    Ok(Some(Assignment {
        task,
        cases,
        is_only_ports,
    }))
}

/// Leaves the cases that `--case` names, if it names any.
fn keep_only(typed: &[String], assignments: &mut Vec<Assignment>) -> Result<()> {
    if typed.is_empty() {
        return Ok(());
    }
    let all: Vec<&Case> = assignments.iter().flat_map(|each| &each.cases).collect();
    let mut wanted = Vec::new();
    for name in typed {
        wanted.push(find_case(name, &all)?.name.clone());
    }
    for assignment in assignments.iter_mut() {
        assignment.cases.retain(|case| wanted.contains(&case.name));
    }
    assignments.retain(|assignment| !assignment.cases.is_empty());
    Ok(())
}

fn put_first(failed: &[Row], assignments: &mut [Assignment]) {
    let problems: HashSet<&String> = failed.iter().map(|row| &row.problem).collect();
    assignments.sort_by_key(|assignment| !problems.contains(&assignment.task.problem.name));
    for Assignment { task, cases, .. } in assignments {
        let names: HashSet<&String> = failed
            .iter()
            .filter(|row| row.problem == task.problem.name)
            .filter_map(|row| row.case.as_ref())
            .collect();
        cases.sort_by_key(|case| !names.contains(&case.name));
    }
}

/// Judges a problem's solution, and then each port whose language is installed.
fn judge_problem(assignment: &Assignment, suite: &mut Suite, watch: &mut Watch) -> Result<()> {
    let task = &assignment.task;
    if !assignment.is_only_ports {
        judge_solution(&task.solution()?, assignment, suite, watch)?;
    }
    for path in task.ports() {
        let port = task.read(&path)?;
        if let Some(language) = port.language()
            && let Err(reason) = language.compiler.find()
        {
            suite.tally.skipped += 1;
            suite.report.skipped(&task.row(&port), &reason)?;
            continue;
        }
        judge_solution(&port, assignment, suite, watch)?;
    }
    suite.note_subfolders(task, &assignment.cases)
}

fn judge_solution(
    solution: &Solution,
    assignment: &Assignment,
    suite: &mut Suite,
    watch: &mut Watch,
) -> Result<()> {
    let Assignment { task, cases, .. } = assignment;
    let builder = task.builder();
    let entry = task.entry(solution, &builder);
    let rerun = |case: &Case| task.again("test", &["--case", &case.name]);
    let judged = suite.judge(task, &task.row(solution), entry, cases, rerun);
    // A change to one of these files may mend an error too.
    watch.files.extend(builder.files_read());
    judged?;
    Ok(())
}
