//! `judge paste`

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use crate::cli::suite::Suite;
use crate::cli::syntax::{About, Flag, Syntax, set};
use crate::cli::task::Task;
use crate::cli::{Call, flags, judge_line, largest};
use crate::judging::{Entry, Examiner, Finding, Solution, Verdict};
use crate::language::{self, Builder, Export, Harness, JAVASCRIPT, Language, Style, Submission};
use crate::problem::cases::Case;
use crate::problem::workspace;
use crate::report::{self, Report, Row, clipboard};
use crate::support::error::{Context, Result, fail};
use crate::support::files;

const BAEKJOON_SOURCE_LIMIT: usize = 512 << 10;

#[derive(Default)]
pub struct Options {
    force: bool,
    output: Option<PathBuf>,
}

pub static SYNTAX: Syntax<Options> = Syntax {
    about: About {
        name: "paste",
        summary: "Judge the text to submit and, if all is AC, copy it (or print it, when piped).",
        usage: &["paste [PROBLEM] [--source FILE] [FLAGS]"],
        example: "paste forklift > forklift.js",
    },
    words: 0..=1,
    flags: &[
        Flag("force", "hand it over whatever the verdicts", |o, _| {
            set(&mut o.force, true)
        }),
        Flag(
            "output FILE",
            "write it to this file, as UTF-8",
            |o, given| set(&mut o.output, given.path()),
        ),
    ],
    shared: flags::JUDGING,
    run,
};

fn run(call: Call, options: Options) -> Result<bool> {
    let task = Task::one(&call)?;
    let (problem, own, builder, cases) = (
        &task.problem,
        task.solution()?,
        task.builder(),
        task.problem.cases()?,
    );
    let source = own.submission().expect("paste takes no command");
    options
        .output
        .as_deref()
        .map_or(Ok(()), |output| check_output(output, source, &cases))?;
    let keeps_stdout = options.output.is_none() && !io::stdout().is_terminal();
    let mut suite = Suite::new(
        if keeps_stdout {
            Report::on_stderr()
        } else {
            Report::new(false)
        },
        call.jobs,
    );

    let (mut row, is_function) = (task.row(&own), problem.settings.style() == Style::Function);
    let is_export = is_function && source.language.harness == Harness::Adapter;
    let text = if is_export {
        row.source += " as JavaScript";
        export(&task, source, &row, &builder, &mut suite)?
    } else if is_function && source.language.harness == Harness::OwnMain {
        return fail(format!(
            "the judge cannot call `solution` in {}, so it cannot vouch for it",
            source.language.on_the_site
        ));
    } else {
        Some(source.clone())
    };
    let Some(text) = text else {
        suite.report.summary(&suite.tally)?;
        return suite.report.say("Nothing was handed over.").map(|()| false);
    };

    // The empty folder hides what a relative path names. An absolute one has to be led astray.
    let folders = [
        Some(Path::new(".")),
        source.path.parent(),
        problem.folder.as_deref(),
    ];
    let local = source.local_files(&Vec::from_iter(folders.into_iter().flatten()));
    let absolute = local
        .iter()
        .filter(|name| name.starts_with('~') || Path::new(name).is_absolute());
    let pasted = Solution::Submitted(text.without_files(&Vec::from_iter(absolute.cloned())));
    let entry = Entry {
        isolated: true,
        ..task.entry(&pasted, &builder)
    };
    let examiner = suite.judge(&task, &row, entry, &cases, |_| {
        task.again("paste", &[""; 0])
    })?;
    suite.note_subfolders(&task, &cases)?;
    if is_function
        && examiner
            .as_ref()
            .is_some_and(|examiner| !examiner.program.driven)
        && !options.force
    {
        return fail(
            "the file has a main of its own, and the site calls `solution` from another; remove it",
        );
    }
    // The Rust behind an export, built only when it is needed.
    let native = |suite: &mut Suite| match is_export {
        true => {
            Examiner::prepare(task.entry(&own, &builder), &mut suite.pool).map(|built| built.ok())
        }
        false => Ok(None),
    };
    let mut passed = suite.tally.all_passed();
    if let Some(examiner) = examiner.as_ref().filter(|_| passed)
        && let Some(helpers) = largest::helpers(problem, &cases, &mut suite.report)?
    {
        let native = native(&mut suite)?;
        let examiners = [examiner, native.as_ref().unwrap_or(examiner)];
        passed = largest::pass(&task, &row, examiners, helpers, &mut suite)?;
    }
    suite.report.summary(&suite.tally)?;
    if passed {
        warn(source, &text, is_function, &mut suite)?;
    } else {
        if !local.is_empty() {
            suite.report.say(format_args!(
                "It names {}, which the site does not have.",
                local.join(", ")
            ))?;
        }
        let first_failed = suite
            .tally
            .failed
            .first()
            .and_then(|(row, _)| row.case.as_ref());
        if let Some(case) = cases.iter().find(|case| Some(&case.name) == first_failed)
            && let Some(native) = native(&mut suite)?
            && native
                .judge(&case.input, case.answer.as_deref(), suite.pool.keeper()?)?
                .passed()
        {
            suite.report.say(
                "The native build passes that case. In WebAssembly usize has 32 bits, and there \
                 are no threads or clocks.",
            )?;
        }
    }
    if !passed && !options.force {
        return suite
            .report
            .say("Nothing was handed over. (--force hands it over all the same.)")
            .map(|()| false);
    }
    let language = examiner
        .and_then(|examiner| examiner.program.language)
        .unwrap_or(text.language);
    hand_over(
        &text.text,
        language,
        options.output.as_deref(),
        &mut suite.report,
    )
    .map(|()| passed)
}

/// `--output` replaces an earlier paste, and never a solution or a case.
fn check_output(output: &Path, source: &Submission, cases: &[Case]) -> Result<()> {
    let Ok(real) = output.canonicalize() else {
        return Ok(());
    };
    let own = cases
        .iter()
        .flat_map(|case| case.answer.iter().chain([&case.input]))
        .chain(&source.origins.files);
    let root = workspace::root();
    let kept = own.cloned().chain(
        ["problems", "cases"]
            .iter()
            .filter_map(|top| Some(root.as_ref()?.join(top))),
    );
    if kept
        .filter_map(|path| path.canonicalize().ok())
        .any(|path| real.starts_with(path))
    {
        return fail(format!(
            "--output would overwrite {}, which belongs to a problem",
            output.display()
        ));
    }
    Ok(())
}

/// None, once reported, if it does not compile.
fn export(
    task: &Task,
    rust: &Submission,
    row: &Row,
    builder: &Builder,
    suite: &mut Suite,
) -> Result<Option<Submission>> {
    let lacking = |what: &str| {
        let port = task.problem.ports().first().map(|port| {
            let words = [
                "paste",
                &task.problem.name,
                "--source",
                &files::from_here(port),
            ];
            format!(
                "\nOr paste the port: {}",
                judge_line(&words.map(String::from))
            )
        });
        fail(format!("{what}{}", port.unwrap_or_default()))
    };
    suite.report.progress("compiling")?;
    match (
        language::export(rust, builder, suite.pool.keeper()?)?,
        JAVASCRIPT.compiler.find(),
    ) {
        (Export::NoTarget, _) => lacking(
            "Rust's WebAssembly target is missing; run: rustup target add wasm32-unknown-unknown",
        ),
        (_, Err(missing)) => lacking(&format!(
            "the exported file is judged under Node, but {missing}"
        )),
        (Export::Ready(file), _) => Ok(Some(file)),
        (Export::Rejected(message), _) => {
            suite.report.heading(row, &[], None)?;
            suite
                .did_not_compile(row, &Finding::new(Verdict::Ce, message))
                .map(|()| None)
        }
    }
}

/// What may still go wrong on the site.
fn warn(
    source: &Submission,
    pasted: &Submission,
    is_function: bool,
    suite: &mut Suite,
) -> Result<()> {
    let (modules, tally) = (
        language::outside_modules(source, suite.pool.keeper()?)?,
        &suite.tally,
    );
    let unknown = if is_function {
        "; that of Programmers is not known"
    } else {
        ""
    };
    let warnings = [
        (
            tally.chatty,
            "it has leftover debug prints, which cost time on the site; `test -v` shows them"
                .to_owned(),
        ),
        (
            !tally.unanswered.is_empty(),
            format!(
                "no answer was checked on case {}",
                tally.unanswered.join(", ")
            ),
        ),
        (
            !modules.is_empty(),
            format!(
                "it imports {modules}, from outside the standard library; the site may lack it"
            ),
        ),
        (
            pasted.text.len() > BAEKJOON_SOURCE_LIMIT,
            format!("it is over Baekjoon's source limit of 512 KB{unknown}"),
        ),
    ];
    warnings
        .iter()
        .filter(|(holds, _)| *holds)
        .try_for_each(|(_, warning)| suite.report.say(format_args!("warning: {warning}")))
}

fn hand_over(
    text: &[u8],
    language: &Language,
    output: Option<&Path>,
    report: &mut Report,
) -> Result<()> {
    let place = match output {
        Some(path) => std::fs::write(path, text)
            .at(path.display())
            .map(|()| format!("Written to {}", path.display()))?,
        None if !io::stdout().is_terminal() => {
            report::hand_over(text).map(|()| "Written to stdout".to_owned())?
        }
        None if clipboard::copy(text) => "Copied to the clipboard".to_owned(),
        None => {
            return fail(
                "no clipboard program worked (pbcopy, wl-copy, xclip, xsel, PowerShell); \
                 install one, or add `--output FILE` to this command",
            );
        }
    };
    report.say(format_args!(
        "{place}: {:.1} KB. Submit it as {}.",
        text.len() as f64 / 1024.0,
        language.on_the_site
    ))
}
