//! `judge run`

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use crate::cli::syntax::{About, Flag, Syntax, set};
use crate::cli::task::Task;
use crate::cli::{Call, flags, hunt};
use crate::judging::{self, Finding, Verdict};
use crate::language::{Builder, Program, Purpose};
use crate::problem::store::{self, MAX_FILE, Sample};
use crate::problem::{HelperKind, Problem, workspace};
use crate::process::{self, Job, Keeper};
use crate::report::{self, Report};
use crate::support::error::{Result, fail};
use crate::support::files;

#[derive(Default)]
pub struct Options {
    case: Option<String>,
    save: Option<String>,
}

pub static SYNTAX: Syntax<Options> = Syntax {
    about: About {
        name: "run",
        summary: "Run a solution, built with checks, on what you type or pipe.",
        usage: &["run [PROBLEM] [--source FILE] [--case NAME] [--save NAME]"],
        example: "run lights --case 1",
    },
    words: 0..=1,
    flags: &[
        Flag("case NAME", "take the input from this case", |o, given| {
            set(&mut o.case, given.text.to_owned())
        }),
        Flag("save NAME", "keep the input as a case", |o, given| {
            set(&mut o.save, given.text.to_owned())
        }),
    ],
    // The commands that other reports give for `run` keep all their flags.
    shared: flags::JUDGING,
    run,
};

fn run(call: Call, options: Options) -> Result<bool> {
    let needs_cases = options.case.is_some() || options.save.is_some();
    let task = match Task::find(&call)? {
        Some(task) => task,
        None if call.settings.source.is_some() && !needs_cases => {
            Task::of_folder(&call, Path::new("."))?
        }
        None => Task::one(&call)?,
    };
    if let Some(name) = options
        .save
        .as_ref()
        .filter(|name| workspace::package_name(name).is_none())
    {
        return fail(format!(
            "`{name}` cannot name a case; use up to 50 letters, Hangul, digits, - and _"
        ));
    }
    let case = options
        .case
        .map(|name| task.problem.case(&name))
        .transpose()?;
    let (solution, builder, mut report) = (task.solution()?, task.builder(), Report::on_stderr());
    let (entry, keeper) = (task.entry(&solution, &builder), &mut Keeper::start()?);
    let mut limits = task.problem.settings.limits(solution.language());
    report.progress("compiling")?;
    // Without the sanitizers' libraries, the site's build is the next best.
    let program = match entry.build(Purpose::Debugging, keeper)? {
        Ok(program) => {
            limits = program.room_for_checks(limits);
            program
        }
        Err(_) => match entry.build(Purpose::Solution, keeper)? {
            Ok(program) => report
                .say("note: the checked build failed, so this is the site's")
                .map(|()| program)?,
            Err(message) => return report.ended(&entry.compile_error(&message)).map(|()| false),
        },
    };
    report.compiled(&program)?;
    report.end_progress()?;

    let (typed, result) = (keeper.file("typed"), keeper.file("result"));
    let mut input = case
        .map(|case| judging::without_bom(&case.input, typed.clone()))
        .transpose()?;
    let on_keyboard = input.is_none() && io::stdin().is_terminal();
    if on_keyboard {
        report.say(format_args!(
            "Type the input; {} ends it.",
            process::platform::END_OF_INPUT
        ))?;
    }
    // A function needs all its arguments first, and a case all of what is piped.
    if input.is_none() && (program.driven || (options.save.is_some() && !on_keyboard)) {
        let (sender, read) = std::sync::mpsc::channel();
        std::thread::spawn(move || sender.send(files::read_all(io::stdin(), "stdin", MAX_FILE)));
        files::replace(
            &typed,
            process::platform::unless_interrupted(&read)?.expect("it is sent")?,
        )?;
        input = Some(typed.clone());
    }
    let mut job = Job {
        command: program.command.clone(),
        limits,
        input: input.clone(),
        output: (options.save.is_some() && !program.driven).then(|| result.clone()),
        environment: Program::environment_for_checks(),
        ..Job::default()
    };
    if let Some(case) = job.input.take_if(|_| program.driven) {
        judging::call_with(&mut job, &case, &result, keeper)?.map_err(|finding| finding.detail)?;
    }
    let outcome = process::attend(
        &job,
        options
            .save
            .as_ref()
            .map(|_| typed.as_path())
            .filter(|_| input.is_none()),
    )?;
    let finding =
        judging::classify(&outcome, &program, &limits).unwrap_or(Finding::new(Verdict::Ac, ""));
    let printed = (finding.passed() && result.exists())
        .then(|| files::read(&result, MAX_FILE))
        .transpose()?;
    if let Some(value) = printed.as_ref().filter(|_| program.driven) {
        report::hand_over(&[value, &b"\n"[..]].concat())?;
    }
    let finding = Finding {
        usage: outcome.usage,
        wall: Some(outcome.wall),
        ..finding
    };
    report.ended(&finding)?;
    if options.save.is_some() {
        let input = input.unwrap_or(typed);
        let (answer, remark) = answer(
            &task.problem,
            &input,
            printed,
            &builder,
            keeper,
            &mut report,
        )?;
        let sample = Sample {
            name: options.save,
            input: files::read(&input, MAX_FILE)?,
            answer,
        };
        let (_, saved) = store::save(&task.problem, &sample)?;
        report.changes(&vec![(
            "saved",
            saved.map_or_else(
                |why| why,
                |path| format!("{}, {remark}", files::from_here(&path)),
            ),
        )])?;
    }
    Ok(finding.passed())
}

/// The answer to keep with an input, and whose it is.
fn answer(
    problem: &Problem,
    input: &Path,
    printed: Option<Vec<u8>>,
    builder: &Builder,
    keeper: &mut Keeper,
    report: &mut Report,
) -> Result<(Option<Vec<u8>>, String)> {
    let settings = &problem.settings;
    let reference: Option<PathBuf> = hunt::own_helpers(problem, HelperKind::Reference, report)?
        .into_iter()
        .next();
    let Some(reference) = reference else {
        let remark = match printed {
            Some(_) => "with what was printed as its answer, as there is no reference: check it",
            None => "without an answer",
        };
        return Ok((printed, remark.to_owned()));
    };
    let job = Job {
        input: Some(input.to_owned()),
        limits: settings.tool_limits(),
        ..Job::default()
    };
    let run = match judging::build_tool("reference", &reference, settings.style(), builder, keeper)?
    {
        Ok(program) => judging::launch(&program, job, "expected", keeper)?,
        Err(_) => {
            return Ok((
                None,
                "without an answer, as the reference does not compile".to_owned(),
            ));
        }
    };
    Ok(match run.failure {
        Some(failure) => (
            None,
            format!(
                "without an answer, as the reference failed: {}",
                failure.detail
            ),
        ),
        None => (
            Some(files::read(&run.output, MAX_FILE)?),
            "with the reference's answer".to_owned(),
        ),
    })
}
