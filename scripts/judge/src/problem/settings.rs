//! How a problem is judged. The manifest, the flags and an import all state it in this one type.

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::path::PathBuf;
use std::time::Duration;

use crate::language::{LANGUAGES, Language};
pub use crate::language::{Site, Style};
use crate::process::Limits;
use crate::support::error::{self, fail};
use crate::support::files::{self, MB};
use crate::support::json::{self, Value};

const DEFAULT_SECONDS: f64 = 2.0;
const DEFAULT_MEMORY_MB: f64 = 256.0;
/// Programmers publishes no memory limit, and has accepted runs of more than 500 MB.
const PROGRAMMERS_MEMORY_MB: f64 = 1024.0;
const DEFAULT_OUTPUT_MB: f64 = 64.0;
const MAX_SECONDS: f64 = 3600.0;
const MAX_MB: f64 = 65536.0;

const STYLES: &[(&str, Style)] = &[("stdin", Style::Stdin), ("function", Style::Function)];
const BOOLEANS: &[(&str, bool)] = &[("true", true), ("false", false)];
const COMPARES: &[(&str, Compare)] = &[
    ("lines", Compare::Lines),
    ("tokens", Compare::Tokens),
    ("exact", Compare::Exact),
];

/// How an output is compared with the answer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Compare {
    Lines,
    Tokens,
    Exact,
    /// Numbers may differ by this much, absolutely or relatively.
    Float(f64),
    /// Numbers may differ by this much, however large they are.
    Absolute(f64),
}

/// Limits by the name of a language. Each is final: no extra comes on top.
pub type LanguageLimits = BTreeMap<&'static str, f64>;

/// A field is `None` while it is not stated, so that one set of settings can overlay another.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Settings {
    pub source: Option<PathBuf>,
    pub lang: Option<&'static Language>,
    pub title: Option<String>,
    pub url: Option<String>,
    pub site: Option<Site>,
    pub style: Option<Style>,
    /// In seconds of CPU time.
    pub time_limit: Option<f64>,
    pub time_limit_for: LanguageLimits,
    pub extra_time: Option<bool>,
    /// In MB.
    pub memory_limit: Option<f64>,
    pub memory_limit_for: LanguageLimits,
    /// While this is not stated, it is as `extra_time`.
    pub extra_memory: Option<bool>,
    /// In MB.
    pub output_limit: Option<f64>,
    pub compare: Option<Compare>,
    /// The site takes more than one answer for an input.
    pub special_judge: Option<bool>,
    pub checker: Option<PathBuf>,
    pub interactor: Option<PathBuf>,
}

/// Why a setting was refused. The caller adds where it was written: in a flag, or in a manifest.
#[derive(Debug)]
pub struct BadSetting(String);

impl Display for BadSetting {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Settings {
    /// Sets one key from the text of its value.
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), BadSetting> {
        let written = Written { key, value };
        match key {
            "source" => self.source = Some(value.into()),
            "lang" => self.lang = Some(written.language()?),
            "title" => self.title = Some(value.into()),
            "url" => self.url = Some(value.into()),
            "site" => self.site = Some(written.one_of(&Site::NAMES)?),
            "style" => self.style = Some(written.one_of(STYLES)?),
            "time-limit" => self.time_limit = Some(written.amount("seconds", MAX_SECONDS)?),
            "time-limit-for" => {
                self.time_limit_for = written.by_language("seconds", MAX_SECONDS)?
            }
            "extra-time" => self.extra_time = Some(written.one_of(BOOLEANS)?),
            "memory-limit" => self.memory_limit = Some(written.amount("MB", MAX_MB)?),
            "memory-limit-for" => self.memory_limit_for = written.by_language("MB", MAX_MB)?,
            "extra-memory" => self.extra_memory = Some(written.one_of(BOOLEANS)?),
            "output-limit" => self.output_limit = Some(written.amount("MB", MAX_MB)?),
            "compare" => self.compare = Some(written.compare()?),
            "special-judge" => self.special_judge = Some(written.one_of(BOOLEANS)?),
            "checker" => self.checker = Some(value.into()),
            "interactor" => self.interactor = Some(value.into()),
            _ => {
                let keys = self.all().map(|(key, _)| key).join(", ");
                let message = format!("unknown key `{key}`; the keys are {keys}");
                return Err(BadSetting(message));
            }
        }
        Ok(())
    }

    /// Lists every key with its value, which is null if it is not stated.
    fn all(&self) -> [(&'static str, Value); 17] {
        let path = |path: &Option<PathBuf>| path.as_deref().map(files::text_of).into();
        let number = |number: Option<f64>| number.map(|n| Value::Number(n.to_string())).into();
        let compare = match self.compare {
            Some(Compare::Float(epsilon)) => format!("float:{epsilon:e}").into(),
            Some(Compare::Absolute(epsilon)) => format!("absolute:{epsilon:e}").into(),
            other => name_among(COMPARES, other).into(),
        };
        [
            ("source", path(&self.source)),
            ("lang", self.lang.map(|language| language.name).into()),
            ("title", self.title.as_deref().into()),
            ("url", self.url.as_deref().into()),
            ("site", name_among(&Site::NAMES, self.site).into()),
            ("style", name_among(STYLES, self.style).into()),
            ("time-limit", number(self.time_limit)),
            ("time-limit-for", table(&self.time_limit_for)),
            ("extra-time", self.extra_time.map(Value::Bool).into()),
            ("memory-limit", number(self.memory_limit)),
            ("memory-limit-for", table(&self.memory_limit_for)),
            ("extra-memory", self.extra_memory.map(Value::Bool).into()),
            ("output-limit", number(self.output_limit)),
            ("compare", compare),
            ("special-judge", self.special_judge.map(Value::Bool).into()),
            ("checker", path(&self.checker)),
            ("interactor", path(&self.interactor)),
        ]
    }

    /// Lists the keys that are stated, with their values.
    pub fn stated(&self) -> impl Iterator<Item = (&'static str, Value)> + use<> {
        self.all()
            .into_iter()
            .filter(|(_, value)| *value != Value::Null)
    }

    /// Takes over all that `other` states. It fails on a value that is out of range.
    pub fn overlay(&mut self, other: &Settings) -> error::Result<()> {
        // A limit that is given for all languages also replaces those of single ones.
        if other.time_limit.is_some() {
            self.time_limit_for.clear();
        }
        if other.memory_limit.is_some() {
            self.memory_limit_for.clear();
        }
        for (key, value) in other.stated() {
            if let Err(bad) = self.set(key, &value.unquoted()) {
                return fail(bad.to_string());
            }
        }
        Ok(())
    }

    pub fn style(&self) -> Style {
        self.style.unwrap_or(Style::Stdin)
    }

    pub fn compare(&self) -> Compare {
        self.compare.unwrap_or(Compare::Lines)
    }

    /// Whether an output may be right although it differs from the answer, with nothing to tell.
    pub fn lacks_checker(&self) -> bool {
        self.special_judge == Some(true) && self.checker.is_none() && self.interactor.is_none()
    }

    /// The limits of a solution. On Baekjoon, they include the extra that its language gets.
    pub fn limits(&self, language: Option<&Language>) -> Limits {
        let mut seconds = self.time_limit.unwrap_or(DEFAULT_SECONDS);
        let mut megabytes = self.memory_limit.unwrap_or(self.default_memory_mb());
        if let Some(language) = language {
            let on_baekjoon = self.site == Some(Site::Baekjoon);
            if on_baekjoon && self.extra_time != Some(false) {
                seconds = seconds * language.extra_time.0 + language.extra_time.1;
            }
            if on_baekjoon && self.extra_memory.or(self.extra_time) != Some(false) {
                megabytes = megabytes * language.extra_memory.0 + language.extra_memory.1;
            }
            seconds = *self.time_limit_for.get(language.name).unwrap_or(&seconds);
            megabytes = *self
                .memory_limit_for
                .get(language.name)
                .unwrap_or(&megabytes);
        }
        let cpu = whole_milliseconds(seconds).max(Duration::from_millis(1));
        // The wall limit only has to end a program that sleeps or waits, so it is generous.
        let wall = whole_milliseconds(2.0 * seconds) + Duration::from_secs(1);
        let memory = bytes(megabytes);
        let site_stack =
            language.and_then(|language| language.stack_limit(self.site, self.style()));
        Limits {
            cpu,
            wall,
            memory,
            stack: memory.min(site_stack.unwrap_or(memory)),
            output: bytes(self.output_limit.unwrap_or(DEFAULT_OUTPUT_MB)),
        }
    }

    fn default_memory_mb(&self) -> f64 {
        match self.site {
            Some(Site::Programmers) => PROGRAMMERS_MEMORY_MB,
            _ => DEFAULT_MEMORY_MB,
        }
    }

    /// The limits of a checker, interactor, generator, validator or reference, which may be slow
    /// and large.
    pub fn tool_limits(&self) -> Limits {
        let solution = self.limits(None);
        let time = 5 * (solution.cpu + Duration::from_secs(1));
        Limits {
            cpu: time,
            wall: time,
            memory: solution.memory.max(2048 * MB),
            stack: solution.stack.max(256 * MB),
            output: solution.output.max(256 * MB),
        }
    }
}

fn table(limits: &LanguageLimits) -> Value {
    if limits.is_empty() {
        return Value::Null;
    }
    let field = |(name, limit): (&&'static str, &f64)| (*name, Value::Number(limit.to_string()));
    Value::object(limits.iter().map(field))
}

fn whole_milliseconds(seconds: f64) -> Duration {
    Duration::from_millis((1000.0 * seconds).round() as u64)
}

fn bytes(megabytes: f64) -> u64 {
    (megabytes * MB as f64) as u64
}

fn name_among<T: PartialEq>(
    choices: &[(&'static str, T)],
    chosen: Option<T>,
) -> Option<&'static str> {
    let chosen = chosen?;
    let (name, _) = choices.iter().find(|(_, choice)| *choice == chosen)?;
    Some(name)
}

/// One setting as the user wrote it. Each method reads the value as one kind of thing.
struct Written<'a> {
    key: &'a str,
    value: &'a str,
}

impl Written<'_> {
    fn is_not(&self, expected: &str) -> BadSetting {
        let Written { key, value } = self;
        BadSetting(format!("{key} is `{value}`; expected {expected}"))
    }

    fn one_of<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T, BadSetting> {
        if let Some((_, choice)) = choices.iter().find(|(name, _)| *name == self.value) {
            return Ok(*choice);
        }
        let mut names: Vec<&str> = choices.iter().map(|(name, _)| *name).collect();
        let last = names.pop().unwrap_or_default();
        Err(self.is_not(&format!("{} or {last}", names.join(", "))))
    }

    fn amount(&self, unit: &str, most: f64) -> Result<f64, BadSetting> {
        match self.value.parse() {
            Ok(amount) if amount > 0.0 && amount <= most => Ok(amount),
            _ => Err(self.is_not(&format!("a number of {unit} above 0, at most {most}"))),
        }
    }

    fn language(&self) -> Result<&'static Language, BadSetting> {
        if let Some(language) = Language::named(self.value) {
            return Ok(language);
        }
        let names: Vec<&str> = LANGUAGES.iter().map(|language| language.name).collect();
        Err(self.is_not(&format!("an extension, or {}", names.join(", "))))
    }

    /// Reads a table, which comes as JSON.
    fn by_language(&self, unit: &str, most: f64) -> Result<LanguageLimits, BadSetting> {
        let Ok(table @ Value::Object(_)) = json::parse(self.value) else {
            return Err(self.is_not("a table such as { java = 2 }"));
        };
        let key = self.key;
        let mut limits = LanguageLimits::new();
        for (name, limit) in table.fields() {
            let language = Written { key, value: name }.language()?;
            let value = &limit.unquoted();
            limits.insert(language.name, Written { key, value }.amount(unit, most)?);
        }
        Ok(limits)
    }

    fn compare(&self) -> Result<Compare, BadSetting> {
        if let Ok(compare) = self.one_of(COMPARES) {
            return Ok(compare);
        }
        if let Some((kind, epsilon)) = self.value.split_once(':')
            && let Ok(epsilon) = epsilon.parse::<f64>()
            && epsilon.is_finite()
            && epsilon >= 0.0
        {
            match kind {
                "float" => return Ok(Compare::Float(epsilon)),
                "absolute" => return Ok(Compare::Absolute(epsilon)),
                _ => {}
            }
        }
        Err(self.is_not("lines, tokens, exact, absolute:EPS or float:EPS, such as float:1e-6"))
    }
}
