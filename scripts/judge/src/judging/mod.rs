//! From a run and its output to a verdict, with the evidence for it.

#![allow(dead_code, unused_imports)]

pub mod compare;
mod crash;
mod examiner;
mod explain;
mod launch;
mod method;
mod output;
mod stderr;

use std::time::Duration;

pub use crash::{Crash, classify};
pub use examiner::{Entry, Examiner, Terms};
pub use launch::{call_with, launch, without_bom};
pub use method::build_tool;
pub use output::compare_files;

use crate::language::{Language, Submission};
use crate::process::Usage;
use crate::support::text;
use compare::Difference;

#[derive(Clone)]
pub enum Solution {
    Submitted(Submission),
    /// Any program of the user's, with its arguments.
    Command(Vec<String>),
}

impl Solution {
    pub fn submission(&self) -> Option<&Submission> {
        if let Solution::Submitted(submission) = self {
            Some(submission)
        } else {
            None
        }
    }

    pub fn language(&self) -> Option<&'static Language> {
        self.submission().map(|submission| submission.language)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Ac,
    Pe,
    Wa,
    Tle,
    Mle,
    Ole,
    Re,
    Ce,
    Je,
    /// It ran well, but nothing could tell whether its answer is right.
    Na,
}

impl Verdict {
    pub fn code(self) -> String {
        format!("{self:?}").to_uppercase()
    }
}

#[derive(Debug)]
pub struct Finding {
    pub verdict: Verdict,
    /// The cause in a line; for a compile error, the compiler's whole message.
    pub detail: String,
    /// For an RE, and for the JE that blames a helper program for one: how the program died.
    pub crash: Option<Crash>,
    /// Where `detail` says that the machine was busy, this is the detail without that remark.
    pub calm_detail: Option<String>,
    pub usage: Usage,
    /// None if the program never ran.
    pub wall: Option<Duration>,
    /// The end of what the solution wrote there.
    pub stderr: String,
    /// It wrote to stderr or, as a function, to stdout.
    pub chatty: bool,
    /// What the checked build ran into.
    pub trap: Option<Trap>,
    pub difference: Option<Box<Difference>>,
    /// Labelled lines that are safe to print.
    pub evidence: Vec<(&'static str, Vec<String>)>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Trap {
    /// It may be harmless: a right answer clears it.
    Overflow(String),
    /// A bad index or the like, after which a right answer is luck.
    Undefined(String),
}

impl std::fmt::Display for Trap {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let (Trap::Overflow(what) | Trap::Undefined(what)) = self;
        f.write_str(what)
    }
}

/// A value, or the failing verdict that came in its place.
pub type OrFinding<T> = std::result::Result<T, Box<Finding>>;

impl Finding {
    pub fn new(verdict: Verdict, detail: impl Into<String>) -> Finding {
        Finding {
            verdict,
            detail: detail.into(),
            crash: None,
            calm_detail: None,
            usage: Usage::default(),
            wall: None,
            stderr: String::new(),
            chatty: false,
            trap: None,
            difference: None,
            evidence: Vec::new(),
        }
    }

    pub fn passed(&self) -> bool {
        self.verdict == Verdict::Ac
    }

    /// Nothing is known to be wrong.
    pub fn is_clean(&self) -> bool {
        self.passed() || (self.verdict == Verdict::Na && self.trap.is_none())
    }

    /// CPU time or, where that is unavailable, wall time.
    pub fn time(&self) -> Duration {
        self.usage.cpu.or(self.wall).unwrap_or_default()
    }

    pub fn with(mut self, label: &'static str, lines: Vec<String>) -> Finding {
        self.evidence
            .extend((!lines.is_empty()).then_some((label, lines)));
        self
    }

    pub fn add_detail(&mut self, more: &str) {
        self.detail += if self.detail.is_empty() { "" } else { "; " };
        self.detail += more;
    }

    /// Takes back the remark that the machine was busy, for a program that is known to be too slow.
    pub fn drop_busy_remark(&mut self) {
        if let Some(detail) = self.calm_detail.take() {
            self.detail = detail;
        }
    }

    /// JE for a checker, interactor, generator or reference that failed in this way.
    pub fn blame(self, role: &str) -> Finding {
        let mut finding = Finding::new(Verdict::Je, format!("the {role} failed: {}", self.detail));
        finding.crash = self.crash;
        finding.with("it said", text::tail(&self.stderr, 8))
    }
}
