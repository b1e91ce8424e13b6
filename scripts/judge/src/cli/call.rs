//! What the options of every command have in common, and how a call is spelled again.

use std::env;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use crate::problem::settings::Settings;
use crate::support::error::{Result, fail};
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

/// A flag that was typed, by its long name. The text of a switch is empty.
#[derive(Clone)]
pub struct Given {
    pub name: &'static str,
    pub text: String,
}

impl Given {
    pub fn number(&self, range: RangeInclusive<u64>) -> Result<u64> {
        match self.text.parse() {
            Ok(number) if range.contains(&number) => Ok(number),
            _ => fail(format!(
                "--{} is `{}`; expected a whole number from {} to {}",
                self.name,
                self.text,
                range.start(),
                range.end()
            )),
        }
    }

    /// A number from 1 to `most`.
    pub fn count(&self, most: u64) -> Result<usize> {
        Ok(self.number(1..=most)? as usize)
    }

    pub fn path(&self) -> PathBuf {
        PathBuf::from(&self.text)
    }

    /// The arguments that give this flag again.
    pub fn words(&self) -> Vec<String> {
        let flag = format!("--{}", self.name);
        if self.text.is_empty() {
            return vec![flag];
        }
        // On its own, such a value would be taken for the next flag.
        if self.text.starts_with("--") {
            return vec![format!("{flag}={}", self.text)];
        }
        vec![flag, self.text.clone()]
    }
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
