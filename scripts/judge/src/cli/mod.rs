//! The command line: the only part that sees arguments, and the one that wires the others together.

mod commands;
mod flags;
mod hunt;
mod largest;
mod suite;
mod syntax;
mod task;
mod watch;

use std::path::PathBuf;

use crate::problem::settings::Settings;
use crate::problem::workspace;
use crate::report::Report;
use crate::support::error::Result;
use crate::support::text;
use commands::COMMANDS;

/// What the options of every command have in common: what it is to work on.
#[derive(Clone, Default)]
pub struct Call {
    /// The arguments that are no flags.
    pub words: Vec<String>,
    pub cases: Option<PathBuf>,
    /// What follows `--`.
    pub command: Vec<String>,
    pub jobs: Option<usize>,
    /// They override the manifest's.
    pub settings: Settings,
}

/// False when the verdict was not AC.
pub fn run(arguments: &[String]) -> Result<bool> {
    let (asks_for_help, arguments) = match arguments {
        [first, rest @ ..] if first == "help" => (true, rest),
        _ => (false, arguments),
    };
    let named = arguments.first().and_then(|first| {
        COMMANDS
            .iter()
            .find(|command| command.about().name == first)
    });
    let is_for_the_judge = |word: &&String| *word != "--";
    let has = |flags: &[&str]| {
        arguments
            .iter()
            .take_while(is_for_the_judge)
            .any(|word| flags.contains(&&**word))
    };
    let information = match named {
        _ if !asks_for_help && !has(&["--help", "-h"]) => {
            has(&["--version"]).then(|| format!("judge {}", env!("CARGO_PKG_VERSION")))
        }
        Some(command) => Some(command.help()),
        None => Some(overview()),
    };
    match (information, named) {
        (Some(information), _) => Report::new(false).say(information).map(|()| true),
        (_, Some(command)) if !is_a_problem_alone(arguments) => command.run(&arguments[1..]),
        _ => COMMANDS[0].run(arguments),
    }
}

/// A problem may be older than the command that has its name. That word alone still judges it.
fn is_a_problem_alone(arguments: &[String]) -> bool {
    let exists = |root: PathBuf| {
        root.join("problems")
            .join(&arguments[0])
            .join("Cargo.toml")
            .exists()
    };
    ["run", "describe", "generate"].contains(&&*arguments[0])
        && workspace::root().is_some_and(exists)
        && commands::test::SYNTAX
            .parse(arguments)
            .is_ok_and(|(call, _)| call.words.len() == 1)
}

fn overview() -> String {
    let line = |command: &&dyn syntax::Command| {
        format!("  {:9} {}\n", command.about().name, command.about().summary)
    };
    format!(
        "A local judge for Baekjoon and Programmers problems.\n\n\
         Usage: judge [COMMAND] ...    (`judge COMMAND --help` lists its flags)\n\n{}\n\
         Exit status: 0 if all is AC, 1 for any other verdict, 2 for a wrong call or set-up.\n\n\
         Example: judge test lights",
        COMMANDS.iter().map(line).collect::<String>()
    )
}

/// A command line that starts the judge as the user does.
fn judge_line(words: &[String]) -> String {
    let is_aliased = std::env::var_os("CARGO_PKG_NAME").is_some_and(|name| name == "judge");
    let program = if is_aliased {
        "cargo judge".to_owned()
    } else {
        text::shell_line(&Vec::from_iter(std::env::args().take(1)))
    };
    format!("{program} {}", text::shell_line(words))
}
