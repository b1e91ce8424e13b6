//! `judge run`

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use crate::cli::syntax::{About, Flag, Given, Syntax};
use crate::cli::task::Task;
use crate::cli::{Call, flags};
use crate::judging::{self, Entry, Finding, OrFinding, OutputJudge, Verdict};
use crate::language::{Define, Program, Purpose};
use crate::problem::cases::{self, Case, encoding};
use crate::problem::store::{self, MAX_FILE, Sample};
use crate::problem::{HelperKind, workspace};
use crate::process::{self, Job, Keeper, Limits, Pool, platform};
use crate::reference::{Reference, References, TIME_FOR_A_CASE};
use crate::report::{self, Report};
use crate::stress::{self, Helper};
use crate::support::error::{Result, fail};
use crate::support::{files, text};

/// The scratch files with what was typed or piped, and with the solution's answer.
const TYPED: &str = "typed";
const RESULT: &str = "result";

#[derive(Default)]
pub struct Options {
    case: Option<String>,
    save: Option<String>,
    defines: Vec<Define>,
}

pub static SYNTAX: Syntax<Options> = Syntax {
    about: About {
        name: "run",
        summary: "Run a solution, built with checks, on what you type or pipe.",
        usage: &["run [PROBLEM] [--source FILE] [--case NAME] [--save NAME] [-D NAME[=VALUE]]"],
        example: "run lights --case 1",
    },
    words: 0..=1,
    takes_command: false,
    flags: FLAGS,
    // The commands that other reports give for `run` keep all their flags.
    shared: flags::JUDGING,
    run,
};

const FLAGS: &[Flag<Options>] = &[
    Flag::value(
        "case",
        "NAME",
        "take the input from this case",
        |options, given| {
            options.case = Some(given.text.clone());
            Ok(())
        },
    ),
    Flag::value(
        "save",
        "NAME",
        "keep the input as a case",
        |options, given| {
            options.save = Some(given.text.clone());
            Ok(())
        },
    ),
    Flag::value(
        "define",
        "NAME",
        "define a macro, a cfg or a property, as NAME or NAME=VALUE",
        add_define,
    )
    .or_short('D'),
];

fn add_define(options: &mut Options, given: &Given) -> Result<()> {
    let Some(define) = Define::parse(&given.text) else {
        return fail(format!(
            "-D is `{}`; expected NAME or NAME=VALUE, with a name of ASCII letters, digits and _",
            text::visible(&given.text)
        ));
    };
    options.defines.push(define);
    Ok(())
}

/// A build, with the limits that suit it.
struct Runnable {
    program: Program,
    limits: Limits,
}

/// The answer to keep with an input, and a remark on whose it is.
struct KeptAnswer {
    text: Option<Vec<u8>>,
    remark: String,
}

fn run(call: Call, options: Options) -> Result<bool> {
    let task = find_task(&call, &options)?;
    if let Some(name) = &options.save
        && workspace::package_name(name).is_none()
    {
        return fail(format!(
            "`{name}` cannot name a case; use up to 50 letters, Hangul, digits, - and _"
        ));
    }
    let case = match &options.case {
        Some(name) => Some(task.problem.case(name)?),
        None => None,
    };
    let solution = task.solution()?;
    if let Some(language) = solution.language()
        && !language.takes_defines()
        && !options.defines.is_empty()
    {
        let name = language.on_the_site;
        return fail(format!(
            "-D is for C, C++, Rust and Java; {name} has nothing to define"
        ));
    }
    let builder = task.builder().defining(options.defines.clone());
    let mut report = Report::on_stderr();
    let keeper = &mut Keeper::start()?;

    let runnable = match build(task.entry(&solution, &builder), keeper, &mut report)? {
        Ok(runnable) => runnable,
        Err(compile_error) => {
            report.ended(&compile_error)?;
            return Ok(false);
        }
    };
    report.compiled(&runnable.program)?;
    report.end_progress()?;

    let input = input_file(case, &runnable.program, &options, keeper, &mut report)?;
    let finding = execute(&runnable, input.as_deref(), &options, keeper)?;
    let mut printed = None;
    if finding.passed() && keeper.file(RESULT).exists() {
        printed = Some(files::read(&keeper.file(RESULT), MAX_FILE)?);
    }
    if runnable.program.driven
        && let Some(value) = &printed
    {
        report::hand_over(value)?;
        report::hand_over(b"\n")?;
    }
    report.ended(&finding)?;

    if let Some(name) = options.save {
        let input = input.unwrap_or(keeper.file(TYPED));
        let answer = answer_to_keep(&task, &input, printed, call.jobs, &mut report)?;
        save(&task, name, &input, answer, &mut report)?;
    }
    Ok(finding.passed())
}

/// A source alone needs no problem, unless a case is to be read or saved.
fn find_task(call: &Call, options: &Options) -> Result<Task> {
    if let Some(task) = Task::find(call)? {
        return Ok(task);
    }
    let needs_cases = options.case.is_some() || options.save.is_some();
    if call.settings.source.is_some() && !needs_cases {
        return Task::of_folder(call, Path::new("."));
    }
    Task::one(call)
}

fn build(entry: Entry, keeper: &mut Keeper, report: &mut Report) -> Result<OrFinding<Runnable>> {
    let limits = entry.settings.limits(entry.solution.language());
    report.progress("compiling")?;
    if let Ok(program) = entry.build(Purpose::Debugging, keeper)? {
        let limits = program.room_for_checks(limits);
        return Ok(Ok(Runnable { program, limits }));
    }
    // Without the sanitizers' libraries, the site's build is the next best.
    match entry.build(Purpose::Solution, keeper)? {
        Ok(program) => {
            report.say("note: the checked build failed, so this is the site's")?;
            Ok(Ok(Runnable { program, limits }))
        }
        Err(message) => Ok(Err(Box::new(entry.compile_error(&message)))),
    }
}

/// The file with the whole input, or None if the program is to read our stdin as it goes.
fn input_file(
    case: Option<Case>,
    program: &Program,
    options: &Options,
    keeper: &Keeper,
    report: &mut Report,
) -> Result<Option<PathBuf>> {
    let typed = keeper.file(TYPED);
    if let Some(case) = case {
        encoding::check(&case.input, None)?;
        return Ok(Some(judging::without_bom(&case.input, typed)?));
    }
    let is_on_keyboard = io::stdin().is_terminal();
    if is_on_keyboard {
        report.say(format_args!(
            "Type the input; {} ends it.",
            platform::END_OF_INPUT
        ))?;
    }
    // A function needs all its arguments first, and a case needs all of what is piped.
    let saves_a_pipe = options.save.is_some() && !is_on_keyboard;
    if !program.driven && !saves_a_pipe {
        return Ok(None);
    }
    files::replace(&typed, read_stdin()?)?;
    Ok(Some(typed))
}

/// Another thread does the reading, so that Ctrl-C can end the wait.
fn read_stdin() -> Result<Vec<u8>> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || sender.send(files::read_all(io::stdin(), "stdin", MAX_FILE)));
    platform::unless_interrupted(&receiver)?.expect("the thread sends once")
}

/// Runs the program on the terminal. A clean end is given as AC.
fn execute(
    runnable: &Runnable,
    input: Option<&Path>,
    options: &Options,
    keeper: &Keeper,
) -> Result<Finding> {
    let Runnable { program, limits } = runnable;
    let result = keeper.file(RESULT);
    let mut job = Job {
        command: program.command.clone(),
        limits: *limits,
        environment: Program::environment_for_checks(),
        ..Job::default()
    };
    if program.driven
        && let Some(input) = input
    {
        if let Err(finding) = judging::call_with(&mut job, input, &result, keeper)? {
            return fail(finding.detail);
        }
    } else {
        job.input = input.map(Path::to_owned);
        if options.save.is_some() {
            job.output = Some(result);
        }
    }
    let mut copy_of_typing = None;
    if options.save.is_some() && input.is_none() {
        copy_of_typing = Some(keeper.file(TYPED));
    }
    let outcome = process::attend(&job, copy_of_typing.as_deref())?;
    let failure = judging::classify(&outcome, program, limits);
    let mut finding = failure.unwrap_or(Finding::new(Verdict::Ac, ""));
    finding.usage = outcome.usage;
    finding.wall = Some(outcome.wall);
    Ok(finding)
}

impl KeptAnswer {
    fn missing(remark: impl Into<String>) -> KeptAnswer {
        KeptAnswer {
            text: None,
            remark: remark.into(),
        }
    }
}

fn answer_to_keep(
    task: &Task,
    input: &Path,
    printed: Option<Vec<u8>>,
    jobs: Option<usize>,
    report: &mut Report,
) -> Result<KeptAnswer> {
    let settings = &task.problem.settings;
    if settings.lacks_checker() {
        let remark = "without an answer, as the problem has a special judge and no checker";
        return Ok(KeptAnswer::missing(remark));
    }
    let mut notes = Vec::new();
    let helpers = stress::own_helpers(&task.problem, HelperKind::Reference, &mut notes);
    for note in notes {
        report.note(note)?;
    }
    // Through an interactor, a reference's output is no answer.
    if !helpers.is_empty() && settings.interactor.is_none() {
        return match ask_references(task, &helpers, input, &mut Pool::new(jobs), report)? {
            Ok(answer) => Ok(answer),
            Err(fault) => {
                report.note(fault.detail)?;
                let remark = "without an answer, as the reference gave none that can be believed";
                Ok(KeptAnswer::missing(remark))
            }
        };
    }
    if printed.is_none() {
        return Ok(KeptAnswer::missing("without an answer"));
    }
    let remark = "with what was printed as its answer, as there is no reference: check it";
    Ok(KeptAnswer {
        text: printed,
        remark: remark.to_owned(),
    })
}

/// The inner error says why no reference can be believed.
fn ask_references(
    task: &Task,
    helpers: &[Helper],
    input: &Path,
    pool: &mut Pool,
    report: &mut Report,
) -> Result<OrFinding<KeptAnswer>> {
    let settings = &task.problem.settings;
    let builder = task.builder();
    let output_judge = match OutputJudge::prepare(settings, &builder, pool.keeper()?)? {
        Ok(output_judge) => output_judge,
        Err(fault) => return Ok(Err(fault)),
    };
    let mut faults = Vec::new();
    let mut candidates = Vec::new();
    for helper in helpers {
        match Reference::build(&helper.path, settings, &builder, pool.keeper()?)? {
            Ok(reference) => candidates.push(reference),
            Err(fault) => faults.push(fault),
        }
    }
    let mut references = References::new(settings, &builder, output_judge);
    let cases = cases::list(&task.problem.cases)?;
    let rejections = references.admit(candidates, &cases, TIME_FOR_A_CASE, pool)?;
    faults.extend(rejections.into_iter().map(|rejection| rejection.finding));
    if references.is_empty() {
        return Ok(Err(faults.remove(0)));
    }
    for fault in faults {
        report.note(fault.detail)?;
    }

    let answer = match references.answer(input, Duration::MAX, pool.keeper()?)? {
        Ok(answer) => answer,
        Err(fault) => return Ok(Err(fault)),
    };
    if answer.is_loose {
        let remark = "without an answer, as the reference's spacing cannot be trusted";
        return Ok(Ok(KeptAnswer::missing(remark)));
    }
    Ok(Ok(KeptAnswer {
        text: Some(files::read(&answer.file, MAX_FILE)?),
        remark: "with the reference's answer".to_owned(),
    }))
}

fn save(
    task: &Task,
    name: String,
    input: &Path,
    answer: KeptAnswer,
    report: &mut Report,
) -> Result<()> {
    let sample = Sample {
        name: Some(name),
        input: files::read(input, MAX_FILE)?,
        answer: answer.text,
    };
    let stored = store::save(&task.problem, &sample)?;
    let outcome = match stored.refusal() {
        Some(refusal) => refusal,
        None => format!("{}, {}", files::from_here(&stored.input), answer.remark),
    };
    report.change("saved", outcome)
}
