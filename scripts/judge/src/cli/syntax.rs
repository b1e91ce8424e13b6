//! How a command's arguments are read, once, into its typed options.
//!
//! A command is a `Syntax`: a table of its own flags, which fill in its options, and tables of
//! shared flags, which fill in the `Call`. Its `--help` is made from the same tables. Each flag is
//! also recorded as it was typed, so that a report can give a command that repeats this one.

use std::ops::RangeInclusive;
use std::slice::Iter;

use super::call::Call;
pub use super::call::Given;
use crate::support::error::{Result, fail};

/// What the help says about a command.
pub struct About {
    pub name: &'static str,
    pub summary: &'static str,
    pub usage: &'static [&'static str],
    pub example: &'static str,
}

/// A command whose own options are `T`.
pub struct Syntax<T: 'static> {
    pub about: About,
    /// How many arguments it takes that are no flags.
    pub words: RangeInclusive<usize>,
    /// Whether `-- COMMAND` may follow its flags.
    pub takes_command: bool,
    pub flags: &'static [Flag<T>],
    pub shared: &'static [&'static [Flag<Call>]],
    pub run: fn(Call, T) -> Result<bool>,
}

/// A flag that is stored in a `T`.
pub struct Flag<T> {
    name: &'static str,
    /// The letter of its short form, such as `j` for `-j`.
    letter: Option<char>,
    help: &'static str,
    action: Action<T>,
}

enum Action<T> {
    Switch(fn(&mut T)),
    Value {
        placeholder: &'static str,
        store: fn(&mut T, &Given) -> Result<()>,
    },
}

/// An argument that starts with a dash, taken apart: `--jobs=4` or `-j4`.
struct Mention<'a> {
    spelling: Spelling<'a>,
    attached: Option<&'a str>,
}

enum Spelling<'a> {
    Long(&'a str),
    Short(char),
}

impl<'a> Mention<'a> {
    /// Gives None for an argument that is no flag. A lone `-` stands for stdin.
    fn parse(argument: &'a str) -> Option<Mention<'a>> {
        if let Some(long) = argument.strip_prefix("--") {
            let (name, attached) = match long.split_once('=') {
                Some((name, value)) => (name, Some(value)),
                None => (long, None),
            };
            let spelling = Spelling::Long(name);
            return Some(Mention { spelling, attached });
        }
        let mut letters = argument.strip_prefix('-')?.chars();
        let spelling = Spelling::Short(letters.next()?);
        let attached = match letters.as_str() {
            "" => None,
            value => Some(value),
        };
        Some(Mention { spelling, attached })
    }
}

impl<T> Flag<T> {
    /// A flag without a value.
    pub const fn switch(name: &'static str, help: &'static str, set: fn(&mut T)) -> Flag<T> {
        Flag {
            name,
            letter: None,
            help,
            action: Action::Switch(set),
        }
    }

    /// A flag with a value, which the help calls `placeholder`.
    pub const fn value(
        name: &'static str,
        placeholder: &'static str,
        help: &'static str,
        store: fn(&mut T, &Given) -> Result<()>,
    ) -> Flag<T> {
        Flag {
            name,
            letter: None,
            help,
            action: Action::Value { placeholder, store },
        }
    }

    /// The same flag with a short form too.
    pub const fn or_short(mut self, letter: char) -> Flag<T> {
        self.letter = Some(letter);
        self
    }

    fn is_meant_by(&self, mention: &Mention) -> bool {
        match mention.spelling {
            Spelling::Long(name) => self.name == name,
            Spelling::Short(letter) => self.letter == Some(letter),
        }
    }

    /// Stores the flag. A value that is not attached to it is the next of the `rest`.
    fn apply(&self, target: &mut T, mention: &Mention, rest: &mut Iter<String>) -> Result<Given> {
        let name = self.name;
        match self.action {
            Action::Switch(set) => {
                if mention.attached.is_some() {
                    return fail(format!("--{name} takes no value"));
                }
                set(target);
                let text = String::new();
                Ok(Given { name, text })
            }
            Action::Value { placeholder, store } => {
                let text = match mention.attached {
                    Some(text) => text.to_owned(),
                    None => next_value(rest),
                };
                if text.is_empty() {
                    return fail(format!("--{name} needs a value: --{name} {placeholder}"));
                }
                let given = Given { name, text };
                store(target, &given)?;
                Ok(given)
            }
        }
    }

    fn help_line(&self) -> String {
        let value = match self.action {
            Action::Switch(_) => String::new(),
            Action::Value { placeholder, .. } => format!(" {placeholder}"),
        };
        let help = match self.letter {
            Some(letter) => format!("(or -{letter}{value}) {}", self.help),
            None => self.help.to_owned(),
        };
        help_line(&format!("{}{value}", self.name), &help)
    }
}

/// The next argument, or an empty text if that is missing or is another flag.
fn next_value(rest: &mut Iter<String>) -> String {
    match rest.next() {
        Some(next) if !next.starts_with("--") => next.clone(),
        _ => String::new(),
    }
}

fn help_line(flag: &str, help: &str) -> String {
    format!("  --{flag:21} {help}\n")
}

impl<T: Default> Syntax<T> {
    fn shared(&self) -> impl Iterator<Item = &'static Flag<Call>> {
        self.shared.iter().copied().flatten()
    }

    fn usage(&self) -> String {
        format!("Usage: judge {}", self.about.usage.join("\n       judge "))
    }

    pub fn parse(&self, arguments: &[String]) -> Result<(Call, T)> {
        let mut call = Call::default();
        let mut options = T::default();
        let mut rest = arguments.iter();
        while let Some(argument) = rest.next() {
            if argument == "--" && self.takes_command {
                call.command = rest.cloned().collect();
                if call.command.is_empty() {
                    return fail("expected a command after --");
                }
                break;
            }
            let Some(mention) = Mention::parse(argument) else {
                call.words.push(argument.clone());
                continue;
            };
            if let Some(flag) = self.flags.iter().find(|flag| flag.is_meant_by(&mention)) {
                let given = flag.apply(&mut options, &mention, &mut rest)?;
                call.own_flags.push(given);
            } else if let Some(flag) = self.shared().find(|flag| flag.is_meant_by(&mention)) {
                let given = flag.apply(&mut call, &mention, &mut rest)?;
                call.shared_flags.push(given);
            } else {
                return fail(self.no_such_flag(argument));
            }
        }
        if !self.words.contains(&call.words.len()) {
            return fail(format!("wrong number of arguments\n{}", self.usage()));
        }
        Ok((call, options))
    }

    fn no_such_flag(&self, argument: &str) -> String {
        let mut names: Vec<&str> = self.flags.iter().map(|flag| flag.name).collect();
        names.extend(self.shared().map(|flag| flag.name));
        names.push("help");
        format!(
            "judge {} has no flag {argument}; its flags are: --{}",
            self.about.name,
            names.join(", --")
        )
    }
}

/// A `Syntax`, whatever the type of its options.
pub trait Command: Sync {
    fn about(&self) -> &About;
    fn help(&self) -> String;
    /// Gives false when the verdict was not AC.
    fn run(&self, arguments: &[String]) -> Result<bool>;
}

impl<T: Default> Command for Syntax<T> {
    fn about(&self) -> &About {
        &self.about
    }

    fn help(&self) -> String {
        let mut flags: String = self.flags.iter().map(Flag::help_line).collect();
        flags.extend(self.shared().map(Flag::help_line));
        flags += &help_line("help", "show this text");
        flags += &help_line("version", "show the judge's version");
        format!(
            "{}\n\n{}\n\n{flags}\nExample: judge {}",
            self.about.summary,
            self.usage(),
            self.about.example
        )
    }

    fn run(&self, arguments: &[String]) -> Result<bool> {
        let (call, options) = self.parse(arguments)?;
        (self.run)(call, options)
    }
}
