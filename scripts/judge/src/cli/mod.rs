//! The command line. It is the only part that sees arguments, and it wires the others together.

mod call;
mod commands;
mod draft;
mod flags;
mod suite;
mod syntax;
mod task;
mod watch;

use crate::report::{Format, Report};
use crate::support::error::Result;
use call::{Call, judge_line};
use commands::COMMANDS;
use syntax::Command;

/// Gives false when the verdict was not AC.
pub fn run(arguments: &[String]) -> Result<bool> {
    if let Some(information) = information(arguments) {
        Report::new(Format::Text).say(information)?;
        return Ok(true);
    }
    match named_command(arguments) {
        Some(command) => command.run(&arguments[1..]),
        None => commands::test::SYNTAX.run(arguments),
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
         Exit status: 0 if all is AC or RAN, 1 for any other verdict, 2 for a wrong call or set-up.\n\n\
         Example: judge test lights"
    )
}
