//! The command line. It is the only part that sees arguments, and it wires the others together.

mod commands;
mod draft;
mod flags;
mod helpers;
mod hunt;
mod suite;
mod syntax;
mod task;
mod watch;

use std::env;
use std::path::PathBuf;

use crate::problem::settings::Settings;
use crate::problem::workspace;
use crate::report::{Format, Report};
use crate::support::error::Result;
use crate::support::text;
use commands::COMMANDS;
use syntax::{Command, Given};

/// What the options of every command have in common: what it is to work on.
#[derive(Clone, Default)]
pub struct Call {
    /// The arguments that are no flags.
    pub words: Vec<String>,
    pub cases: Option<PathBuf>,
    /// What follows `--`.
    pub command: Vec<String>,
    pub jobs: Option<usize>,
    /// These override the manifest's.
    pub settings: Settings,
    /// The flags that filled in the fields above, as they were typed.
    shared_flags: Vec<Given>,
    /// The flags that filled in the command's own options, as they were typed.
    own_flags: Vec<Given>,
}

/// Gives false when the verdict was not AC.
pub fn run(arguments: &[String]) -> Result<bool> {
    if let Some(information) = information(arguments) {
        Report::new(Format::Text).say(information)?;
        return Ok(true);
    }
    match named_command(arguments) {
        Some(command) if !is_a_problem_alone(arguments) => command.run(&arguments[1..]),
        _ => commands::test::SYNTAX.run(arguments),
    }
}

/// The help or the version, if that is what the arguments ask for.
fn information(arguments: &[String]) -> Option<String> {
    if arguments.first().is_some_and(|first| first == "help") {
        return Some(help(&arguments[1..]));
    }
    // What follows `--` is for the user's own program.
    let ours: Vec<&str> = arguments
        .iter()
        .map(String::as_str)
        .take_while(|word| *word != "--")
        .collect();
    if ours.contains(&"--help") || ours.contains(&"-h") {
        return Some(help(arguments));
    }
    if ours.contains(&"--version") {
        return Some(format!("judge {}", env!("CARGO_PKG_VERSION")));
    }
    None
}

fn named_command(arguments: &[String]) -> Option<&'static dyn Command> {
    let first = arguments.first()?;
    COMMANDS
        .into_iter()
        .find(|command| command.about().name == first)
}

/// A problem may be older than the command that has its name. That word alone still judges it.
fn is_a_problem_alone(arguments: &[String]) -> bool {
    const LATER_COMMANDS: [&str; 3] = ["run", "describe", "generate"];
    let name = arguments[0].as_str();
    if !LATER_COMMANDS.contains(&name) {
        return false;
    }
    let Some(root) = workspace::root() else {
        return false;
    };
    if !root.join("problems").join(name).join("Cargo.toml").exists() {
        return false;
    }
    let as_test = commands::test::SYNTAX.parse(arguments);
    as_test.is_ok_and(|(call, _)| call.words.len() == 1)
}

fn help(arguments: &[String]) -> String {
    if let Some(command) = named_command(arguments) {
        return command.help();
    }
    let mut commands = String::new();
    for command in COMMANDS {
        let about = command.about();
        commands += &format!("  {:9} {}\n", about.name, about.summary);
    }
    format!(
        "A local judge for Baekjoon and Programmers problems.\n\n\
         Usage: judge [COMMAND] ...    (`judge COMMAND --help` lists its flags)\n\n{commands}\n\
         Exit status: 0 if all is AC, 1 for any other verdict, 2 for a wrong call or set-up.\n\n\
         Example: judge test lights"
    )
}

/// A command line that starts the judge as the user does, with these arguments.
fn judge_line(arguments: &[impl AsRef<str>]) -> String {
    let is_started_by_cargo = env::var_os("CARGO_PKG_NAME").is_some_and(|name| name == "judge");
    let mut words: Vec<String> = if is_started_by_cargo {
        vec!["cargo".to_owned(), "judge".to_owned()]
    } else {
        env::args().take(1).collect()
    };
    words.extend(arguments.iter().map(|word| word.as_ref().to_owned()));
    text::shell_line(&words)
}
