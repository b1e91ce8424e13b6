//! How a problem is judged. The manifest, the flags and an import all state it in this one type.

use std::path::PathBuf;
use std::time::Duration;

use crate::language::{LANGUAGES, Language};
pub use crate::language::{Site, Style};
use crate::process::Limits;
use crate::support::files::{self, MB};
use crate::support::json::Value;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Compare {
    Lines,
    Tokens,
    Exact,
    Float(f64),
}

/// None is "not stated".
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Settings {
    pub source: Option<PathBuf>,
    pub lang: Option<&'static Language>,
    pub url: Option<String>,
    pub site: Option<Site>,
    pub style: Option<Style>,
    /// Seconds of CPU.
    pub time_limit: Option<f64>,
    pub extra_time: Option<bool>,
    /// MB, as is the output limit.
    pub memory_limit: Option<f64>,
    pub output_limit: Option<f64>,
    pub compare: Option<Compare>,
    pub checker: Option<PathBuf>,
    pub interactor: Option<PathBuf>,
}

const SITES: [(&str, Site); 2] = [
    ("baekjoon", Site::Baekjoon),
    ("programmers", Site::Programmers),
];
const STYLES: [(&str, Style); 2] = [("stdin", Style::Stdin), ("function", Style::Function)];
const COMPARES: [(&str, Compare); 3] = [
    ("lines", Compare::Lines),
    ("tokens", Compare::Tokens),
    ("exact", Compare::Exact),
];

fn choice<T: Copy>(choices: &[(&str, T)], name: &str) -> Option<T> {
    choices
        .iter()
        .find(|(known, _)| *known == name)
        .map(|(_, choice)| *choice)
}

fn name<T: PartialEq>(choices: &[(&'static str, T)], choice: Option<T>) -> Option<&'static str> {
    choices
        .iter()
        .find(|(_, known)| Some(known) == choice.as_ref())
        .map(|(name, _)| *name)
}

impl Settings {
    /// Sets one key from its text.
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), String> {
        let wrong = |expected: &str| format!("{key} is `{value}`; expected {expected}");
        let number = |unit: &str, most: f64| {
            let number = value
                .parse()
                .ok()
                .filter(|&number| number > 0.0 && number <= most);
            number.ok_or_else(|| wrong(&format!("a number of {unit} above 0, at most {most}")))
        };
        match key {
            "source" => self.source = Some(value.into()),
            "lang" => {
                let names = LANGUAGES
                    .each_ref()
                    .map(|language| language.name)
                    .join(", ");
                self.lang = Some(
                    Language::named(value).ok_or(wrong(&format!("an extension, or {names}")))?,
                );
            }
            "url" => self.url = Some(value.into()),
            "site" => {
                self.site = Some(choice(&SITES, value).ok_or(wrong("baekjoon or programmers"))?)
            }
            "style" => self.style = Some(choice(&STYLES, value).ok_or(wrong("stdin or function"))?),
            "time-limit" => self.time_limit = Some(number("seconds", 3600.0)?),
            "extra-time" => {
                self.extra_time = Some(value.parse().map_err(|_| wrong("true or false"))?)
            }
            "memory-limit" => self.memory_limit = Some(number("MB", 65536.0)?),
            "output-limit" => self.output_limit = Some(number("MB", 65536.0)?),
            "compare" => {
                let epsilon = value
                    .strip_prefix("float:")
                    .and_then(|text| text.parse().ok());
                let epsilon = epsilon.filter(|epsilon| (0.0..f64::INFINITY).contains(epsilon));
                let compare = choice(&COMPARES, value).or(epsilon.map(Compare::Float));
                let expected = "lines, tokens, exact or float:EPS, such as float:1e-6";
                self.compare = Some(compare.ok_or(wrong(expected))?);
            }
            "checker" => self.checker = Some(value.into()),
            "interactor" => self.interactor = Some(value.into()),
            _ => {
                let keys = self.all().map(|(key, _)| key).join(", ");
                return Err(format!("unknown key `{key}`; the keys are {keys}"));
            }
        }
        Ok(())
    }

    /// Every key with its value, or null.
    fn all(&self) -> [(&'static str, Value); 12] {
        let path = |path: &Option<PathBuf>| path.as_deref().map(files::text_of).into();
        let number = |number: Option<f64>| number.map(|n| Value::Number(n.to_string())).into();
        let compare = match self.compare {
            Some(Compare::Float(epsilon)) => format!("float:{epsilon:e}").into(),
            other => name(&COMPARES, other).into(),
        };
        [
            ("source", path(&self.source)),
            ("lang", self.lang.map(|language| language.name).into()),
            ("url", self.url.as_deref().into()),
            ("site", name(&SITES, self.site).into()),
            ("style", name(&STYLES, self.style).into()),
            ("time-limit", number(self.time_limit)),
            ("extra-time", self.extra_time.map(Value::Bool).into()),
            ("memory-limit", number(self.memory_limit)),
            ("output-limit", number(self.output_limit)),
            ("compare", compare),
            ("checker", path(&self.checker)),
            ("interactor", path(&self.interactor)),
        ]
    }

    /// The keys that are stated, with their values.
    pub fn stated(&self) -> impl Iterator<Item = (&'static str, Value)> + use<> {
        self.all()
            .into_iter()
            .filter(|(_, value)| *value != Value::Null)
    }

    /// Takes over all that `other` states. It fails on a value that is out of range.
    pub fn overlay(&mut self, other: &Settings) -> Result<(), String> {
        other
            .stated()
            .try_for_each(|(key, value)| self.set(key, &value.unquoted()))
    }

    pub fn style(&self) -> Style {
        self.style.unwrap_or(Style::Stdin)
    }

    pub fn compare(&self) -> Compare {
        self.compare.unwrap_or(Compare::Lines)
    }

    /// The limits that apply to a language: with Baekjoon's extra, if that is the site.
    pub fn limits(&self, language: Option<&Language>) -> Limits {
        let (mut seconds, mut megabytes) = (
            self.time_limit.unwrap_or(2.0),
            self.memory_limit.unwrap_or(256.0),
        );
        let has_extra = self.site == Some(Site::Baekjoon) && self.extra_time != Some(false);
        if let Some(Language {
            extra_time,
            extra_memory,
            ..
        }) = language.filter(|_| has_extra)
        {
            seconds = seconds * extra_time.0 + extra_time.1;
            megabytes = megabytes * extra_memory.0 + extra_memory.1;
        }
        let memory = (megabytes * MB as f64) as u64;
        Limits {
            cpu: Duration::from_millis((1000.0 * seconds).round().max(1.0) as u64),
            wall: Duration::from_millis((2000.0 * seconds).round() as u64 + 1000),
            memory,
            stack: memory,
            output: (self.output_limit.unwrap_or(64.0) * MB as f64) as u64,
        }
    }

    /// For a checker, interactor, generator, validator or reference, which may be slow and large.
    pub fn tool_limits(&self) -> Limits {
        let own = self.limits(None);
        let time = 5 * (own.cpu + Duration::from_secs(1));
        Limits {
            cpu: time,
            wall: time,
            memory: own.memory.max(2048 * MB),
            stack: own.stack.max(256 * MB),
            output: own.output.max(256 * MB),
        }
    }
}
