//! `judge paste`. It gathers the evidence, and the `paste` part decides what follows from it.

mod largest;
mod untried;

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use crate::cli::call::{Call, judge_line};
use crate::cli::flags;
use crate::cli::suite::Suite;
use crate::cli::syntax::{About, Flag, Syntax};
use crate::cli::task::Task;
use crate::judging::{Examiner, Finding, Solution, Verdict};
use crate::language::{
    self, Builder, Export, JAVASCRIPT, Language, Purpose, Request, Style, Submission,
};
use crate::paste::{self, Evidence, Largest, Observations, PasteForm, Strictness};
use crate::problem::cases::Case;
use crate::problem::workspace;
use crate::report::{self, Format, Report, Row, clipboard};
use crate::support::error::{Error, Result, fail};
use crate::support::files;
use largest::Candidate;

#[derive(Default)]
pub struct Options {
    strictness: Strictness,
    output: Option<PathBuf>,
}

pub static SYNTAX: Syntax<Options> = Syntax {
    about: About {
        name: "paste",
        summary: "Judge the text to submit and, if it passes, copy it (or print it, when piped).",
        usage: &["paste [PROBLEM] [--source FILE] [FLAGS]"],
        example: "paste forklift > forklift.js",
    },
    words: 0..=1,
    takes_command: false,
    flags: FLAGS,
    shared: flags::JUDGING,
    run,
};

const FLAGS: &[Flag<Options>] = &[
    Flag::switch("force", "hand it over whatever the verdicts", |options| {
        options.strictness = Strictness::Forced;
    }),
    Flag::value(
        "output",
        "FILE",
        "write it to this file, as UTF-8",
        |options, given| {
            options.output = Some(given.path());
            Ok(())
        },
    ),
];

/// One call of `judge paste`.
struct Pasting<'a> {
    task: &'a Task,
    /// The solution as the user wrote it.
    own: &'a Solution,
    source: &'a Submission,
    form: PasteForm,
    cases: Vec<Case>,
    builder: Builder,
    row: Row,
}

/// What came of judging the text.
struct Judged {
    evidence: Evidence,
    /// The language that compiled it.
    language: &'static Language,
    has_run_largest: bool,
}

fn run(call: Call, options: Options) -> Result<bool> {
    let task = Task::one(&call)?;
    let own = task.solution()?;
    let pasting = Pasting::new(&task, &own)?;
    if let Some(output) = &options.output {
        let sources = &pasting.source.origins.files;
        paste::check_output(
            output,
            sources,
            &pasting.cases,
            workspace::root().as_deref(),
        )?;
    }
    let text_goes_to_stdout = options.output.is_none() && !io::stdout().is_terminal();
    let report = if text_goes_to_stdout {
        Report::on_stderr()
    } else {
        Report::new(Format::Text)
    };
    let suite = &mut Suite::new(report, call.jobs);

    let Some(text) = pasting.text(suite)? else {
        suite.summary()?;
        suite.report.say("Nothing was handed over.")?;
        return Ok(false);
    };
    let Judged {
        evidence,
        language,
        has_run_largest,
    } = pasting.judge(&text, suite)?;
    let decision = paste::decide(evidence, options.strictness)?;
    suite.summary()?;
    if let Some(warning) = &decision.warning {
        suite.report.warn(warning)?;
    }
    if decision.has_passed {
        pasting.warn(&text, language, suite)?;
    } else {
        pasting.hint_at_causes(suite)?;
    }
    if decision.hands_over {
        let settings = &task.problem.settings;
        for warning in paste::text_warnings(&text, settings.site, settings.style()) {
            suite.report.warn(warning)?;
        }
        hand_over(
            &text.text,
            language,
            options.output.as_deref(),
            &mut suite.report,
        )?;
    } else {
        suite
            .report
            .say("Nothing was handed over. (--force hands it over all the same.)")?;
    }
    if decision.has_passed {
        suite
            .report
            .say(untried::lines(&task, pasting.cases.len(), has_run_largest))?;
    }
    Ok(decision.has_passed)
}

impl<'a> Pasting<'a> {
    fn new(task: &'a Task, own: &'a Solution) -> Result<Pasting<'a>> {
        let cases = task.problem.cases()?;
        let source = own.submission().expect("paste takes no command");
        let form = paste::form(source.language, task.problem.settings.style())?;
        let mut row = task.row(own);
        if form == PasteForm::Export {
            row.source += " as JavaScript";
        }
        let builder = task.builder();
        Ok(Pasting {
            task,
            own,
            source,
            form,
            cases,
            builder,
            row,
        })
    }

    /// The text to hand over. Gives None, once that is reported, if an export does not compile.
    fn text(&self, suite: &mut Suite) -> Result<Option<Submission>> {
        if self.form == PasteForm::Source {
            return Ok(Some(self.source.clone()));
        }
        suite.report.progress("compiling")?;
        let export = language::export(self.source, &self.builder, suite.pool.keeper()?)?;
        match (export, JAVASCRIPT.compiler.find()) {
            (Export::NoTarget, _) => self.cannot_export(
                "Rust's WebAssembly target is missing; run: rustup target add wasm32-unknown-unknown",
            ),
            (_, Err(missing)) => {
                self.cannot_export(&format!("the exported file is judged under Node, but {missing}"))
            }
            (Export::Ready(file), Ok(_)) => Ok(Some(*file)),
            (Export::Rejected(message), Ok(_)) => {
                suite.report.begin(&self.row, None)?;
                suite.did_not_compile(&self.row, &Finding::new(Verdict::Ce, message))?;
                Ok(None)
            }
        }
    }

    fn cannot_export<T>(&self, cause: &str) -> Result<T> {
        let problem = &self.task.problem;
        let Some(port) = problem.ports().into_iter().next() else {
            return fail(cause);
        };
        let command = judge_line(&["paste", &problem.name, "--source", &files::from_here(&port)]);
        fail(format!("{cause}\nOr paste the port: {command}"))
    }

    /// The files of the user's that the source names.
    fn local_files(&self) -> Vec<String> {
        let folders = [
            Some(Path::new(".")),
            self.source.path.parent(),
            self.task.problem.folder.as_deref(),
        ];
        let folders: Vec<&Path> = folders.into_iter().flatten().collect();
        self.source.local_files(&folders)
    }

    /// Judges the text as the site would.
    fn judge(&self, text: &Submission, suite: &mut Suite) -> Result<Judged> {
        // The empty folder hides what a relative path names. An absolute one has to be led astray.
        let mut absolute = self.local_files();
        absolute.retain(|name| name.starts_with('~') || Path::new(name).is_absolute());
        let pasted = Solution::Submitted(Box::new(text.without_files(&absolute)));
        let mut entry = self.task.entry(&pasted, &self.builder);
        entry.isolated = true;

        let rerun = |_: &Case| self.task.again("paste", &[]);
        let examiner = suite.judge(self.task, &self.row, entry, &self.cases, rerun)?;
        suite.note_subfolders(self.task, &self.cases)?;
        let tally = &suite.tally;
        let has_compared = tally.passed > 0 || !tally.undecided.is_empty();
        let mut evidence = Evidence {
            passed_cases: has_compared && tally.failed.is_empty(),
            has_stray_main: false,
            largest: Largest::NoObjection,
        };
        let Some(examiner) = examiner else {
            return Ok(Judged {
                evidence,
                language: text.language,
                has_run_largest: false,
            });
        };
        let is_function = self.task.problem.settings.style() == Style::Function;
        evidence.has_stray_main = is_function && !examiner.program.driven;
        let mut has_run_largest = false;
        if evidence.passed_cases {
            match self.judge_largest(&examiner, suite) {
                Ok(None) => {}
                Ok(Some(largest)) => {
                    evidence.largest = largest;
                    has_run_largest = true;
                }
                Err(Error::Message(cause)) => evidence.largest = Largest::Unavailable(cause),
                Err(Error::Stopped) => return Err(Error::Stopped),
            }
        }
        Ok(Judged {
            evidence,
            language: examiner.program.language.unwrap_or(text.language),
            has_run_largest,
        })
    }

    /// Gives None if the problem has no largest inputs.
    fn judge_largest(&self, examiner: &Examiner, suite: &mut Suite) -> Result<Option<Largest>> {
        let Some(helpers) = largest::find_helpers(self.task, &mut suite.report)? else {
            return Ok(None);
        };
        let native = self.native(suite)?;
        let candidate = Candidate {
            task: self.task,
            row: &self.row,
            cases: &self.cases,
            examiner,
            native: native.as_ref(),
        };
        largest::check(&candidate, helpers, suite).map(Some)
    }

    /// Builds the Rust behind an export. Gives None if the text is no export.
    fn native(&self, suite: &mut Suite) -> Result<Option<Examiner<'_>>> {
        if self.form != PasteForm::Export {
            return Ok(None);
        }
        let entry = self.task.entry(self.own, &self.builder);
        Ok(Examiner::prepare(entry, &mut suite.pool)?.ok())
    }

    fn warn(&self, text: &Submission, built_as: &Language, suite: &mut Suite) -> Result<()> {
        let newer_than_site = self.newer_than_site(text, built_as, suite)?;
        let seen = Observations {
            style: self.task.problem.settings.style(),
            bytes: text.text.len(),
            has_debug_prints: suite.tally.chatty,
            unanswered: &suite.tally.unanswered,
            outside_modules: language::outside_modules(self.source, suite.pool.keeper()?)?,
            newer_than_site,
        };
        for warning in paste::warnings(&seen) {
            suite.report.warn(warning)?;
        }
        if !suite.tally.undecided.is_empty() {
            let names = suite.tally.undecided.join(", ");
            suite.report.warn(format_args!(
                "its answer differs on case {names}, and nothing could tell whether it is right"
            ))?;
        }
        Ok(())
    }

    fn newer_than_site(
        &self,
        text: &Submission,
        built_as: &Language,
        suite: &mut Suite,
    ) -> Result<Option<String>> {
        let settings = &self.task.problem.settings;
        let request = Request {
            submission: text,
            purpose: Purpose::Paste,
            style: settings.style(),
            site: settings.site,
        };
        language::newer_than_site(request, built_as, &self.builder, suite.pool.keeper()?)
    }

    /// Names what could make a text fail here although `test` passes it.
    fn hint_at_causes(&self, suite: &mut Suite) -> Result<()> {
        if suite.tally.failed.is_empty() {
            return suite
                .report
                .say("No case has an answer, so nothing speaks for it.");
        }
        let local = self.local_files();
        if !local.is_empty() {
            let names = local.join(", ");
            suite.report.say(format_args!(
                "It names {names}, which the site does not have."
            ))?;
        }
        let first_failed = suite
            .tally
            .failed
            .first()
            .and_then(|(row, _)| row.case.as_ref());
        let Some(case) = self
            .cases
            .iter()
            .find(|case| Some(&case.name) == first_failed)
        else {
            return Ok(());
        };
        let Some(native) = self.native(suite)? else {
            return Ok(());
        };
        let finding = native.judge(&case.input, case.answer.as_deref(), suite.pool.keeper()?)?;
        if finding.passed() {
            suite.report.say(
                "The native build passes that case. In WebAssembly usize has 32 bits, and there \
                 are no threads or clocks.",
            )?;
        }
        Ok(())
    }
}

fn hand_over(
    text: &[u8],
    language: &Language,
    output: Option<&Path>,
    report: &mut Report,
) -> Result<()> {
    let place = deliver(text, output)?;
    let kilobytes = text.len() as f64 / 1024.0;
    let language = language.on_the_site;
    report.say(format_args!(
        "{place}: {kilobytes:.1} KB. Submit it as {language}."
    ))
}

/// Puts the text in a file, on stdout or on the clipboard, and says which.
fn deliver(text: &[u8], output: Option<&Path>) -> Result<String> {
    if let Some(path) = output {
        paste::write_output(path, text)?;
        return Ok(format!("Written to {}", path.display()));
    }
    if !io::stdout().is_terminal() {
        report::hand_over(text)?;
        return Ok("Written to stdout".to_owned());
    }
    if !clipboard::copy(text) {
        return fail(
            "no clipboard program worked (pbcopy, wl-copy, xclip, xsel, PowerShell); \
             install one, or add `--output FILE` to this command",
        );
    }
    Ok("Copied to the clipboard".to_owned())
}
