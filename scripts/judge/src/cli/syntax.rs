//! How a command's arguments are read, once, into its typed options. `--help` comes from the same.

use std::ops::RangeInclusive;

use super::Call;
use crate::support::error::{Result, fail};

pub struct About {
    pub name: &'static str,
    pub summary: &'static str,
    pub usage: &'static [&'static str],
    pub example: &'static str,
}

/// A command whose own options are `T`.
pub struct Syntax<T: 'static> {
    pub about: About,
    pub words: RangeInclusive<usize>,
    pub flags: &'static [Flag<T>],
    pub shared: &'static [&'static [Flag<Call>]],
    pub run: fn(Call, T) -> Result<bool>,
}

/// Its name with the placeholder of its value, if it has one; what it does; and how it is stored.
pub struct Flag<T>(
    pub &'static str,
    pub &'static str,
    pub fn(&mut T, Given) -> Result<()>,
);

/// A flag as it was typed.
pub struct Given<'a> {
    pub name: &'a str,
    pub text: &'a str,
}

/// For the table of flags: stores a value.
pub fn set<T>(field: &mut T, value: impl Into<T>) -> Result<()> {
    *field = value.into();
    Ok(())
}

impl Given<'_> {
    pub fn number(&self, range: RangeInclusive<u64>) -> Result<u64> {
        let (Given { name, text }, least, most) = (self, range.start(), range.end());
        let number = text.parse().ok().filter(|number| range.contains(number));
        number.map_or_else(
            || {
                fail(format!(
                    "--{name} is `{text}`; expected a whole number from {least} to {most}"
                ))
            },
            Ok,
        )
    }

    pub fn count(&self, most: u64) -> Result<usize> {
        Ok(self.number(1..=most)? as usize)
    }

    pub fn path(&self) -> std::path::PathBuf {
        self.text.into()
    }
}

impl<T> Flag<T> {
    fn name(&self) -> &'static str {
        self.0.split(' ').next().unwrap_or(self.0)
    }

    fn apply(
        &self,
        options: &mut T,
        attached: Option<&str>,
        rest: &mut std::slice::Iter<String>,
    ) -> Result<()> {
        let name = self.name();
        let text = match (name == self.0, attached) {
            (true, None) => "",
            (true, Some(_)) => return fail(format!("--{name} takes no value")),
            (false, _) => {
                let text = attached.or_else(|| {
                    rest.next()
                        .map(String::as_str)
                        .filter(|next| !next.starts_with("--"))
                });
                text.filter(|text| !text.is_empty())
                    .ok_or(format!("--{name} needs a value: --{}", self.0))?
            }
        };
        self.2(options, Given { name, text })
    }
}

impl<T: Default> Syntax<T> {
    fn shared(&self) -> impl Iterator<Item = &'static Flag<Call>> {
        self.shared.iter().copied().flatten()
    }

    /// Each flag as it is written, and what it does.
    fn listing(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        self.flags
            .iter()
            .map(|flag| (flag.0, flag.1))
            .chain(self.shared().map(|flag| (flag.0, flag.1)))
    }

    pub fn usage(&self) -> String {
        format!("Usage: judge {}", self.about.usage.join("\n       judge "))
    }

    pub fn parse(&self, arguments: &[String]) -> Result<(Call, T)> {
        let (mut call, mut options, mut rest) = (Call::default(), T::default(), arguments.iter());
        while let Some(argument) = rest.next() {
            let (name, attached) = match (argument.strip_prefix("--"), argument.strip_prefix("-j"))
            {
                (Some(""), _) if self.usage().contains("COMMAND") => {
                    call.command.extend(rest.by_ref().cloned());
                    call.command
                        .first()
                        .ok_or("expected a command after --".to_owned())?;
                    continue;
                }
                (Some(long), _) => long
                    .split_once('=')
                    .map_or((long, None), |(name, value)| (name, Some(value))),
                (_, Some(jobs)) => ("jobs", Some(jobs).filter(|jobs| !jobs.is_empty())),
                _ if argument == "-v" => ("verbose", None),
                _ if argument.starts_with('-') && argument != "-" => ("", None),
                _ => {
                    call.words.push(argument.clone());
                    continue;
                }
            };
            if let Some(flag) = self.flags.iter().find(|flag| flag.name() == name) {
                flag.apply(&mut options, attached, &mut rest)?;
            } else if let Some(flag) = self.shared().find(|flag| flag.name() == name) {
                flag.apply(&mut call, attached, &mut rest)?;
            } else {
                let known = self
                    .listing()
                    .map(|(flag, _)| flag.split(' ').next().unwrap_or(flag))
                    .chain(["help"]);
                let (command, known) = (self.about.name, known.collect::<Vec<_>>().join(", --"));
                return fail(format!(
                    "judge {command} has no flag {argument}; its flags are: --{known}"
                ));
            }
        }
        if !self.words.contains(&call.words.len()) {
            return fail(format!("wrong number of arguments\n{}", self.usage()));
        }
        Ok((call, options))
    }
}

/// A `Syntax` whatever its options.
pub trait Command: Sync {
    fn about(&self) -> &About;
    fn help(&self) -> String;
    fn run(&self, arguments: &[String]) -> Result<bool>;
}

impl<T: Default> Command for Syntax<T> {
    fn about(&self) -> &About {
        &self.about
    }

    fn help(&self) -> String {
        let flags = self.listing().chain([
            ("help", "show this text"),
            ("version", "show the judge's version"),
        ]);
        let flags: String = flags
            .map(|(flag, purpose)| format!("  --{flag:21} {purpose}\n"))
            .collect();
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
