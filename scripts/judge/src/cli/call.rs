//! What the options of every command have in common, and how a call is spelled again.

use std::env;
use std::path::PathBuf;

use super::syntax::Given;
use crate::problem::settings::Settings;
use crate::support::text;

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
    pub shared_flags: Vec<Given>,
    /// The flags that filled in the command's own options, as they were typed.
    pub own_flags: Vec<Given>,
}

/// A command line that starts the judge as the user does, with these arguments.
pub fn judge_line(arguments: &[impl AsRef<str>]) -> String {
    let is_started_by_cargo = env::var_os("CARGO_PKG_NAME").is_some_and(|name| name == "judge");
    let mut words: Vec<String> = if is_started_by_cargo {
        vec!["cargo".to_owned(), "judge".to_owned()]
    } else {
        env::args().take(1).collect()
    };
    words.extend(arguments.iter().map(|word| word.as_ref().to_owned()));
    text::shell_line(&words)
}
