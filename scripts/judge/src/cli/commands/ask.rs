//! `judge ask`: carries prompts to a model and its replies back, in one of three ways.

use std::io::{self, IsTerminal};
use std::path::Path;
use std::sync::mpsc;
use std::time::Duration;
use std::{env, thread};

use crate::ask::{self, MAX_REPLY, Question, Reply, prompt};
use crate::cli::syntax::{About, Flag, Syntax};
use crate::cli::{Call, flags, judge_line};
use crate::problem::workspace::{Member, Workspace};
use crate::process::{Pool, platform};
use crate::report::clipboard::Clipboard;
use crate::report::{self, Format, Report};
use crate::support::error::{Context, Error, Result, fail};
use crate::support::{files, text};

/// A command is asked no more often than this.
const ROUNDS: usize = 3;
const DEFAULT_WAIT: Duration = Duration::from_secs(600);

#[derive(Default)]
pub struct Options {
    reply: Option<String>,
    with: Option<String>,
    yes: bool,
    wait: Option<Duration>,
}

pub static SYNTAX: Syntax<Options> = Syntax {
    about: About {
        name: "ask",
        summary: "Get a description and references from your chatbot, and check them.",
        usage: &[
            "ask [PROBLEM]                   (through the clipboard)",
            "ask [PROBLEM] --reply FILE|-",
            "ask [PROBLEM] --with COMMAND [--yes]",
        ],
        example: "ask 1753",
    },
    words: 0..=1,
    takes_command: false,
    flags: &[
        Flag::value(
            "reply",
            "FILE|-",
            "run this reply's code to check it, and store it if it passes",
            |options, given| {
                options.reply = Some(given.text.clone());
                Ok(())
            },
        ),
        Flag::value(
            "with",
            "COMMAND",
            "ask this command, with the prompt on stdin (default: $JUDGE_ASK)",
            |options, given| {
                options.with = Some(given.text.clone());
                Ok(())
            },
        ),
        Flag::switch(
            "yes",
            "run the code that the command replies with, without asking",
            |options| options.yes = true,
        ),
        Flag::value(
            "wait",
            "SECONDS",
            "how long the command may take for a reply (default: 600)",
            |options, given| {
                options.wait = Some(Duration::from_secs(given.number(1..=86_400)?));
                Ok(())
            },
        ),
    ],
    shared: &[flags::JOBS],
    run,
};

/// One problem's exchange of prompts and replies.
struct Exchange<'a> {
    question: Question<'a>,
    member: &'a Member,
    first_prompt: String,
    pool: Pool,
    report: Report,
}

/// What came of a reply.
enum Round {
    Stored,
    Failed { next_prompt: String },
}

fn run(call: Call, options: Options) -> Result<bool> {
    if options.reply.is_some() && options.with.is_some() {
        return fail("give --reply FILE or --with COMMAND, not both");
    }
    let workspace = Workspace::find()?;
    let member = match call.words.first() {
        Some(word) => workspace.member(word)?,
        None => match workspace.member_at(Path::new(".")) {
            Some(member) => member,
            None => return fail("name a problem, or work inside its folder"),
        },
    };
    let problem = workspace.problem(member)?;
    let question = Question::about(&problem)?;
    let from_environment = env::var("JUDGE_ASK").ok().filter(|line| !line.is_empty());
    let command = options.with.clone().or(from_environment);

    // Piped, stdout is kept for a prompt.
    let may_print_prompt = options.reply.is_some() || command.is_none();
    let report = if may_print_prompt && !io::stdout().is_terminal() {
        Report::on_stderr()
    } else {
        Report::new(Format::Text)
    };
    let mut exchange = Exchange {
        first_prompt: prompt::first(&question)?,
        question,
        member,
        pool: Pool::new(call.jobs),
        report,
    };
    match (&options.reply, command) {
        (Some(from), _) => exchange.through_file(from),
        (None, Some(command)) => exchange.through_command(&command, &options),
        (None, None) => exchange.through_clipboard(),
    }
}

impl Exchange<'_> {
    fn through_file(&mut self, from: &str) -> Result<bool> {
        let bytes = match from {
            "-" => files::read_all(io::stdin(), "the reply", MAX_REPLY)?,
            path => files::read(Path::new(path), MAX_REPLY)?,
        };
        let reply = self.parse(&bytes)?;
        let Round::Failed { next_prompt } = self.take(&reply)? else {
            return Ok(true);
        };
        if io::stdout().is_terminal() && Clipboard::holding(next_prompt.as_bytes()).is_some() {
            self.report.say("The next prompt is on the clipboard.")?;
        } else {
            self.print(&next_prompt)?;
        }
        Ok(false)
    }

    fn through_command(&mut self, command: &str, options: &Options) -> Result<bool> {
        if !options.yes && !io::stdin().is_terminal() {
            return fail(
                "the reply's code runs with your rights, and there is no terminal to ask at; \
                 to allow that, add --yes",
            );
        }
        let wait = options.wait.unwrap_or(DEFAULT_WAIT);
        let mut prompt = self.first_prompt.clone();
        for round in 1..=ROUNDS {
            let asking = format!("Round {round} of {ROUNDS}: asking `{command}`");
            self.report.say(asking)?;
            let bytes = ask::reply_of(command, &prompt, wait, self.pool.keeper()?)?;
            let reply = self.parse(&bytes)?;
            if !reply.files.is_empty() {
                self.report.say(reply.text().replace('\t', "    "))?;
                if !options.yes && !self.may_run()? {
                    self.report
                        .say("It was not run, and nothing was changed.")?;
                    return Ok(false);
                }
            }
            match self.take(&reply)? {
                Round::Stored => return Ok(true),
                Round::Failed { next_prompt } => prompt = next_prompt,
            }
        }
        self.report
            .say(format_args!("No reply held in {ROUNDS} rounds."))?;
        Ok(false)
    }

    fn may_run(&mut self) -> Result<bool> {
        self.report.say("Run this code, with your rights? [y/N]")?;
        let answer = typed_line()?.unwrap_or_default();
        Ok(["y", "yes"].contains(&answer.trim().to_lowercase().as_str()))
    }

    fn through_clipboard(&mut self) -> Result<bool> {
        let mut prompt = self.first_prompt.clone();
        let is_terminal = io::stdin().is_terminal() && io::stdout().is_terminal();
        loop {
            let copied = is_terminal.then(|| Clipboard::holding(prompt.as_bytes()));
            let Some(clipboard) = copied.flatten() else {
                self.print(&prompt)?;
                return Ok(true);
            };
            self.report.say(
                "A prompt is on the clipboard. Paste it into a chatbot, copy the reply, and press \
                 Enter.\nThe reply's code will run with your rights. Ctrl-C stops.",
            )?;
            if typed_line()?.is_none() {
                return Ok(false);
            }
            let pasted = clipboard.paste(MAX_REPLY + 1);
            let reply = match self.parse(&pasted.at("cannot read the clipboard")?) {
                Ok(reply) => reply,
                Err(Error::Message(cause)) => {
                    self.report.warn(cause)?;
                    continue;
                }
                Err(stopped) => return Err(stopped),
            };
            match self.take(&reply)? {
                Round::Stored => return Ok(true),
                Round::Failed { next_prompt } => prompt = next_prompt,
            }
        }
    }

    fn print(&mut self, prompt: &str) -> Result<()> {
        report::hand_over(prompt.as_bytes())?;
        let line = judge_line(&["ask", &self.member.name, "--reply", "FILE"]);
        self.report.say(format_args!(
            "Give this prompt to a chatbot, save its reply, and run: {line}"
        ))
    }

    fn parse(&self, bytes: &[u8]) -> Result<Reply> {
        if prompt::is_prompt(bytes) {
            return fail("that is the prompt, and not the reply to it");
        }
        Reply::parse(bytes, self.question.extension())
    }

    /// Checks a reply, and stores it if it holds.
    fn take(&mut self, reply: &Reply) -> Result<Round> {
        for name in &reply.other_names {
            let name = text::clip(name, 60);
            self.report
                .note(format_args!("{name} was not asked for, and is left out"))?;
        }
        let mut progress = |step: &str| self.report.progress(step);
        match ask::check(&self.question, reply, &mut self.pool, &mut progress)? {
            Ok(checked) => {
                self.store(&checked)?;
                Ok(Round::Stored)
            }
            Err(failures) => {
                for failure in &failures {
                    self.report.change("failed", indented(failure))?;
                }
                self.report.say("Nothing was changed.")?;
                let next_prompt = prompt::after_failures(&self.first_prompt, reply, &failures);
                Ok(Round::Failed { next_prompt })
            }
        }
    }

    fn store(&mut self, checked: &ask::Checked) -> Result<()> {
        let changes = ask::store(&self.question, self.member, checked)?;
        self.report.change("checked", &checked.summary)?;
        self.report.changes(&changes)?;
        for note in &checked.notes {
            self.report.change("note", note)?;
        }
        let stress = judge_line(&["stress", &self.member.name]);
        self.report.change("next", stress)
    }
}

/// A failure as the screen shows it: without the fences of its code blocks.
fn indented(failure: &str) -> String {
    let lines = failure.lines().filter(|line| !line.starts_with("```"));
    lines.collect::<Vec<_>>().join("\n         ")
}

/// The next line from the keyboard, or None at its end. Once programs have run, the judge defers
/// Ctrl-C so that it can clean up. A read would not notice it, so another thread does the reading.
fn typed_line() -> Result<Option<String>> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        if let Some(Ok(line)) = io::stdin().lines().next() {
            let _ = sender.send(line);
        }
    });
    platform::unless_interrupted(&receiver)
}
